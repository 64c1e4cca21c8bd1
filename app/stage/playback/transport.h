#pragma once

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/stage/playback/playback.h"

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
    QAction* next = nullptr;
    QAction* back = nullptr;
    QAction* nextStep = nullptr;
    QAction* previousStep = nullptr;
    QAction* nextEvent = nullptr;
    QAction* previousEvent = nullptr;
    QAction* first = nullptr;
    QAction* last = nullptr;
    QAction* why = nullptr;
    QMenu* speeds = nullptr;
    QAction* hideFuture = nullptr;
};

/// The buttons Back, Play and Next.
class Transport : public QWidget {
public:
    Transport(const Playback& playback, const PlaybackActions& actions);

private:
    void restyle(const Look& look);

    const Playback& m_playback;
    Button* m_back = new Button({}, "small");
    Button* m_play = new Button({}, "small");
    Button* m_next = new Button({}, "small");
};

} // namespace rollscope::app
