#pragma once

#include "model/kubernetes/trace/trace.h"

#include <optional>
#include <span>
#include <string>

namespace rollscope::teaching {

/// A message if the user changed something that the challenge does not allow. Only the Deployment,
/// Services, ConfigMaps and PodDisruptionBudgets may change. `neededEnv` lists the variables that
/// must stay set.
std::optional<std::string> foulIn(const Trace& played, const Trace& given,
                                  std::span<const std::string> neededEnv);

} // namespace rollscope::teaching
