#pragma once

#include "model/input/view_kind.h"

#include <cstddef>
#include <optional>

namespace rollscope::app {

class MainWindow;

/// Once the next file has opened, goes to `step` or `chapter`, and shows the lesson's track and
/// view there. `view` overrides the lesson's view.
void goOnceOpened(MainWindow& window, std::optional<std::size_t> step, std::optional<ViewKind> view,
                  std::optional<std::size_t> chapter = {});

} // namespace rollscope::app
