#pragma once

#include "model/base/time.h"

namespace rollscope {

/// To the nearest millisecond. The number must be within what a Duration holds.
inline Duration fromSeconds(double seconds)
{
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

} // namespace rollscope
