#pragma once

#include "app/stage/console/playhead_edits.h"

namespace rollscope::app {

/// Pops up what can be done to a Pod or a node at the playhead, in the track where it was picked.
void showInterventions(PlayheadEdits& edits, const Scene& scene, const Selection& subject,
                       const QPoint& onScreen, QWidget* parent);

/// Forks the track in sight. If there is no room for another, it first asks which to replace.
void forkOrAsk(PlayheadEdits& edits, const Scene& scene, QWidget* parent);

} // namespace rollscope::app
