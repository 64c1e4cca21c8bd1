#pragma once

#include "app/stage/console/playhead_edits.h"
#include "views/common/painted_view.h"

namespace rollscope::app {

/// Gives a view's Pods and nodes their menus. In the Cluster view, it also turns the image, the
/// replicas and the bounds into controls. Each change applies to one track, at the playhead.
void connectPictureMenus(PaintedView& view, PlayheadEdits& edits, ViewStack& views,
                         Playback& playback);

} // namespace rollscope::app
