#pragma once

#include "app/stage/playback/playback.h"
#include "views/caption/progress_scale.h"

#include <QSlider>

namespace rollscope::app {

/// The input of the caption's progress bar, over which it lies. It counts chapters or, without a
/// lesson, steps. A click on a segment goes to its chapter, and a drag passes through the steps.
class Scrubber : public QSlider {
    Q_OBJECT

public:
    Scrubber(Playback& playback, QWidget* parent);

    void setScene(const Scene& scene);

    /// The points to click to go to a chapter, or to a step if there are no chapters.
    QPoint pointOfChapter(std::size_t chapter) const;
    QPoint pointOf(std::size_t step) const;
    /// Says nothing of what is hidden.
    QString tipAt(int x) const;

protected:
    bool event(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    ProgressScale scale() const;
    void seek(double x);

    Playback& m_playback;
    Scene m_scene;
    std::optional<int> m_pressedAt; ///< until a press has become a drag
};

/// The chapter's headline if it has been reached or the future is shown, and otherwise "Chapter 5".
QString chapterTitle(const Playback& playback, std::size_t chapter, bool hidesFuture);

} // namespace rollscope::app
