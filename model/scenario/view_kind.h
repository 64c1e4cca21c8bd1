#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace rollscope {

enum class ViewKind { Pods, Scheduler, Capacity, Traffic, History };

/// As the command line and scenario files spell them, in the order of ViewKind.
inline constexpr std::array<std::string_view, 5> viewNames{"pods", "scheduler", "capacity",
                                                           "traffic", "history"};

std::optional<ViewKind> viewNamed(std::string_view name);

} // namespace rollscope
