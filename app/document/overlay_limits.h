#pragma once

#include "model/base/limits.h"

namespace rollscope {

// The most that an option or a field of the window may put in an Overlay.
inline constexpr int mostOverlaySeconds = static_cast<int>(limits::simulatedTime / 1s);
inline constexpr int mostOverlayGpus = 1'000'000;

} // namespace rollscope
