#pragma once

#include "model/base/layers.h"

#include <array>
#include <string_view>

namespace rollscope::input {

/// The values of an image's `fault` key, in the order of ImageFault.
inline constexpr auto imageFaultNames =
    std::to_array<std::string_view>({"none", "neverReady", "imagePull", "crash", "oom", "errors"});

} // namespace rollscope::input
