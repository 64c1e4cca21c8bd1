#pragma once

#include "app/stage/playback/playback.h"

#include <QAction>
#include <QMenu>

namespace rollscope::app {

/// The Playback menu. The transport's buttons follow the same actions.
struct PlaybackActions {
    PlaybackActions(Playback& playback, QWidget* owner);

    /// While the story is out of sight, the keys are left to the page that is in front.
    void update(const Playback& playback, bool isInSight) const;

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

} // namespace rollscope::app
