#pragma once

#include "model/base/time.h"
#include "model/base/yaml/value.h"

#include <optional>

namespace rollscope::kubernetes {

/// How long a lifecycle hook lasts, if it says: its `sleep.seconds`, or the sum of the `sleep N` in
/// a plain command. Nothing for a loop, a conditional, a request or a command without a sleep.
std::optional<Duration> statedHookLength(const Value& hook);

/// The stated length, or else a guess: each `sleep N` of the command runs once.
Duration assumedHookLength(const Value& hook);

} // namespace rollscope::kubernetes
