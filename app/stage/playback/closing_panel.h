#pragma once

#include "app/stage/playback/playback.h"
#include "views/caption/closing_picture.h"

namespace rollscope::app {

/// The comparison and what to remember. It lies over the view, and fades in at the end.
class ClosingPanel : public QWidget {
    Q_OBJECT

public:
    explicit ClosingPanel(QWidget* parent);

    /// It is hidden at an opacity of 0.
    void setScene(const Scene& scene, const PlayedLesson& lesson, double opacity);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    ClosingLayout layOut() const;

    Scene m_scene;
    ClosingPicture m_picture;
    double m_opacity = 0;
};

} // namespace rollscope::app
