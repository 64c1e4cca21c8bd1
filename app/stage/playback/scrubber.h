#pragma once

#include "app/stage/playback/scrubber_layout.h"
#include "views/common/canvas.h"
#include "views/common/scene.h"

#include <QSlider>

namespace rollscope::app {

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
