#pragma once

#include "model/base/layers.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace rollscope::input {

enum class ViewKind { Pods, Scheduler, Capacity, Traffic, History };

/// As the command line and scenario files spell them, in the order of ViewKind.
inline constexpr std::array<std::string_view, 5> viewNames{"pods", "scheduler", "capacity",
                                                           "traffic", "history"};

/// A chart of the Traffic view or a card of the Capacity view. They become tabs in a small window.
enum class ViewTab {
    Requests,
    Queue,
    Latency,
    FirstToken,
    TokenGap,
    LoadAndDrain,
    Held,
    Lanes,
    Budget,
    WhatIf
};

/// In the order of ViewTab.
inline constexpr std::array<std::string_view, 10> viewTabNames{
    "requests",     "queue", "latency", "firstToken", "tokenGap",
    "loadAndDrain", "held",  "lanes",   "budget",     "whatIf"};

inline std::optional<ViewKind> viewNamed(std::string_view name)
{
    const auto* const found = std::ranges::find(viewNames, name);
    if (found == viewNames.end()) {
        return std::nullopt;
    }
    return static_cast<ViewKind>(found - viewNames.begin());
}

} // namespace rollscope::input
