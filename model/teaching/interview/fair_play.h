#pragma once

#include "model/kubernetes/trace/trace.h"

#include <optional>
#include <span>
#include <string>

namespace rollscope::teaching {

/// Why a run answers an easier question than the one that was set, in kind words. The Deployment,
/// its Services, ConfigMaps and budgets are the user's to change; all else is the world.
/// `neededEnv` names the variables that the program cannot do without.
std::optional<std::string> foulIn(const Trace& played, const Trace& given,
                                  std::span<const std::string> neededEnv);

} // namespace rollscope::teaching
