#pragma once

#include "model/input/view_kind.h"

#include <cstddef>
#include <optional>

namespace rollscope::app {

class MainWindow;

/// Has the next file open at a step, in the track and the view that its lesson shows there.
/// A view given here comes before the lesson's.
void goOnceOpened(MainWindow& window, std::optional<std::size_t> step,
                  std::optional<ViewKind> view);

} // namespace rollscope::app
