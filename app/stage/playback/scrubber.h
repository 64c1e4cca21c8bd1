#pragma once

#include "model/explanation/story/story.h"
#include "views/common/canvas.h"
#include "views/common/scene.h"

#include <QFont>
#include <QRectF>
#include <QSlider>

#include <span>
#include <vector>

namespace rollscope::app {

/// Lays a story along the scrubber, partly by time and partly by step. So a wait looks long, and
/// yet each of the steps of one instant has a place of its own.
struct StepScale {
    std::span<const Step> steps;
    double left = 0;
    double right = 1;
    /// For Hide the Future: each step takes a share of what is left, however many are to come.
    bool hidesLength = false;

    double x(std::size_t step) const;
    /// At a step, or in the idle time after it.
    double x(std::size_t step, Time time) const;
    std::size_t nearestStep(double position) const;
    Time timeAt(double position) const;

private:
    std::size_t stepBefore(double position) const;
};

struct MomentMark {
    const Moment* moment = nullptr;
    double x = 0;
    QRectF label; ///< empty where there is no room for it
};

QFont momentFont();

/// Labels stand under the track or, failing that, over it, and never overlap. Harm chooses first.
std::vector<MomentMark> layOutMoments(std::span<const Moment> moments, const StepScale& scale,
                                      const QRectF& area);

/// The whole story as a slider with its named moments, then the clock and the step's number.
class Scrubber : public QSlider {
    Q_OBJECT

public:
    explicit Scrubber(QWidget* parent = nullptr);

    void setScene(const Scene& scene);
    /// From the next scene on, its moments have marks and no names.
    void setThin(bool isThin) { m_isThin = isThin; }

    /// Where a click goes to a step.
    QPoint pointOf(std::size_t step) const;
    /// Those that may be seen.
    std::vector<MomentMark> marks() const;
    /// "Step 9 of 27", or "Step 9" while the future is hidden.
    QString stepText() const;

signals:
    void stepRequested(std::size_t step);
    void timeRequested(rollscope::Time time);

protected:
    bool event(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Parts {
        QRectF track;
        QRectF clock;
        QRectF counter;
    };

    Parts parts() const;
    StepScale stepScale() const;
    double handleX() const;
    QString tipAt(double x) const;
    void seek(double x);
    void drawTrack(const Canvas& canvas, const QRectF& area) const;

    Scene m_scene;
    bool m_isThin = false;
};

} // namespace rollscope::app
