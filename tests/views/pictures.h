#pragma once

#include "tests/support/drawn_text.h"
#include "views/common/view.h"

#include <QImage>

namespace rollscope::testing {

using namespace views;

/// A rollout to v2 at t = 5, in up to four tracks: 1/0 or for many replicas 10%/0; Recreate; the
/// defaults; and 100%/0. v3 never gets ready. `script` is YAML for further entries.
std::shared_ptr<const Story> rolloutStory(int replicas, int tracks, const QString& script = {});

/// One entry for rolloutStory's script.
QString scriptEntry(int seconds, const QString& kubectlArguments);

/// Gives a view the size and the scale that it has in a window of this size.
void showIn(View& view, Scene scene, QSize window);

QImage pictureOf(View& view);

} // namespace rollscope::testing
