#pragma once

#include "model/base/layers.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace rollscope::input {

/// Settings store these by number, so a new view goes at the end.
enum class ViewKind { Pods, Scheduler, Capacity, Traffic, History, Cluster };

/// As the command line and scenario files spell them, in the order of ViewKind.
inline constexpr std::array<std::string_view, 6> viewNames{"pods",    "scheduler", "capacity",
                                                           "traffic", "history",   "cluster"};

/// A row, card or chart of a view, which a chapter can show or leave out.
enum class ViewPart {
    Deployment,
    Bounds,
    ReplicaSets,
    Scheduler,
    Nodes,
    Resources,
    Service,
    Names,
    Autoscaler,
    Containers,

    Lives,
    Figures,

    Held,
    Lanes,
    Budget,
    WhatIf,

    Flow,
    Requests,
    Queue,
    Latency,
    FirstToken,
    TokenGap,
    LoadAndDrain,

    Path,
    Commands,
};

struct ViewPartEntry {
    std::string_view name; ///< as a lesson spells it
    ViewKind view = ViewKind::Cluster;
};

/// In the order of ViewPart.
inline constexpr auto viewParts = std::to_array<ViewPartEntry>({
    {"deployment", ViewKind::Cluster},   {"bounds", ViewKind::Cluster},
    {"replicaSets", ViewKind::Cluster},  {"scheduler", ViewKind::Cluster},
    {"nodes", ViewKind::Cluster},        {"resources", ViewKind::Cluster},
    {"service", ViewKind::Cluster},      {"names", ViewKind::Cluster},
    {"autoscaler", ViewKind::Cluster},   {"containers", ViewKind::Cluster},

    {"lives", ViewKind::Pods},           {"figures", ViewKind::Pods},
    {"held", ViewKind::Capacity},        {"lanes", ViewKind::Capacity},
    {"budget", ViewKind::Capacity},      {"whatIf", ViewKind::Capacity},
    {"flow", ViewKind::Traffic},         {"requests", ViewKind::Traffic},
    {"queue", ViewKind::Traffic},        {"latency", ViewKind::Traffic},
    {"firstToken", ViewKind::Traffic},   {"tokenGap", ViewKind::Traffic},
    {"loadAndDrain", ViewKind::Traffic}, {"path", ViewKind::History},
    {"commands", ViewKind::History},
});
static_assert(viewParts.size() == static_cast<std::size_t>(ViewPart::Commands) + 1);

constexpr const ViewPartEntry& entryOf(ViewPart part)
{
    return viewParts[static_cast<std::size_t>(part)];
}

/// The phases of a scheduling attempt.
enum class SchedulingPhase { Filter, Score, Bind };

/// In the order of SchedulingPhase.
inline constexpr std::array<std::string_view, 3> schedulingPartNames{"filter", "score", "bind"};

inline std::optional<ViewKind> viewNamed(std::string_view name)
{
    const auto* const found = std::ranges::find(viewNames, name);
    if (found == viewNames.end()) {
        return std::nullopt;
    }
    return static_cast<ViewKind>(found - viewNames.begin());
}

} // namespace rollscope::input
