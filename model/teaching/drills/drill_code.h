#pragma once

#include "model/teaching/drills/exercise.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rollscope::teaching {

enum class DrillTopic { TwoBounds, PeakPods, RolloutTime, WinningNode, GpuBudget, History };

struct DrillTopicEntry {
    DrillTopic topic = DrillTopic::TwoBounds;
    char letter = ' '; ///< that its codes begin with
    std::string_view title;
    std::string_view summary;
};

/// In the order of DrillTopic.
inline constexpr std::array<DrillTopicEntry, 6> drillTopics{{
    {DrillTopic::TwoBounds, 'B', "The two bounds", "How high and how low may it go?"},
    {DrillTopic::PeakPods, 'P', "Peak Pods", "How many Pods exist at once?"},
    {DrillTopic::RolloutTime, 'D', "Duration", "How long does it take?"},
    {DrillTopic::WinningNode, 'N', "The winning node", "Where does the Pod land?"},
    {DrillTopic::GpuBudget, 'G', "GPU budget", "How many GPUs does it need?"},
    {DrillTopic::History, 'H', "History after an undo", "Which revisions are left?"},
}};

/// Names one drill, and all that follow it. People share these, so what a code gives is kept.
struct DrillCode {
    static constexpr std::uint32_t seeds = 1U << 20U;

    std::optional<DrillTopic> only; ///< nothing for every topic in turn
    std::uint32_t seed = 0;         ///< less than `seeds`

    const DrillTopicEntry& topic() const;
    DrillCode next() const { return {only, (seed + 1) % seeds}; }
    /// "B-7K2Q"; of mixed drills, "M-7K2Q".
    std::string text() const;
    Exercise exercise() const;
    bool operator==(const DrillCode&) const = default;
};

/// As people type it: in either case, with any spacing, and with O for 0 and I or L for 1.
std::optional<DrillCode> readDrillCode(std::string_view text);

} // namespace rollscope::teaching
