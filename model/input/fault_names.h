#pragma once

#include "model/base/layers.h"

#include <array>
#include <string_view>

namespace rollscope::input {

/// As a file spells them, in the order of ImageFault.
inline constexpr auto imageFaultNames =
    std::to_array<std::string_view>({"none", "neverReady", "imagePull", "crash", "oom", "errors"});

} // namespace rollscope::input
