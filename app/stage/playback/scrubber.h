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

/// Maps steps to x, partly by time and partly by index, so that a wait looks long and simultaneous
/// steps stay apart.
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
    const TimelineMarker* moment = nullptr;
    double x = 0;
    QRectF label; ///< empty where there is no room for it
};

QFont momentFont();

/// Puts each label below the track, or else above it, without overlaps. Labels of failures have
/// priority.
std::vector<MomentMark> layOutMoments(std::span<const TimelineMarker> markers,
                                      const StepScale& scale, const QRectF& area);

/// The whole story as a slider with its named moments, then the clock and the step's number.
class Scrubber : public QSlider {
    Q_OBJECT

public:
    explicit Scrubber(QWidget* parent = nullptr);

    void setScene(const Scene& scene);
    /// Hides the labels of moments, from the next setScene() on.
    void setCompact(bool isCompact) { m_isCompact = isCompact; }

    /// The point to click to go to a step.
    QPoint pointOf(std::size_t step) const;
    /// The marks that hideFuture and hideCause leave visible.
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
    bool m_isCompact = false;
};

} // namespace rollscope::app
