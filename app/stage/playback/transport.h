#pragma once

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/stage/playback/playback.h"
#include "app/stage/playback/scrubber.h"

#include <QAction>
#include <QMenu>

namespace rollscope::app {

/// The Playback menu. The transport's buttons follow the same actions.
struct PlaybackActions {
    PlaybackActions(Playback& playback, QWidget* owner);

    /// Disables the actions while the stage is hidden, so that the visible page gets their keys.
    void update(const Playback& playback, bool isStageVisible) const;

    QMenu* menu = nullptr;
    QAction* play = nullptr;
    QAction* step = nullptr;
    QAction* back = nullptr;
    QAction* nextEvent = nullptr;
    QAction* previousEvent = nullptr;
    QAction* first = nullptr;
    QAction* last = nullptr;
    QMenu* speeds = nullptr;
    QAction* hideFuture = nullptr;
};

/// "1×", "0.5×".
QString speedText(double speed);

/// The playback controls: First, Back, Play, Step, Last, the scrubber, the speed and Hide the
/// Future.
class Transport : public QWidget {
public:
    Transport(Playback& playback, const PlaybackActions& actions);

    void setScene(const Scene& scene);
    /// For presenting: Play and the scrubber, then the buttons that the top bar would have.
    void setCompact(bool isCompact);
    void addCompactButton(const QString& text, QAction* action);

private:
    void restyle(const Look& look);
    void addCompactButton(Button* button, QAction* action);
    void showPlayState();

    const Playback& m_playback;
    QList<QWidget*> m_fullWidgets;
    QList<QWidget*> m_compactWidgets;
    Button* m_first = new Button({}, "bare");
    Button* m_play = new Button({}, "primary");
    Button* m_last = new Button({}, "bare");
    Button* m_compactPlay = new Button({}, "small");
    Scrubber* m_scrubber = new Scrubber;
    Button* m_speed = new Button({});
};

} // namespace rollscope::app
