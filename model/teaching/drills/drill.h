#pragma once

#include "model/explanation/wording/explanation.h"
#include "model/input/view_kind.h"
#include "model/simulation/load/read_scenario.h"
#include "model/teaching/drills/exercise.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::teaching {

enum class DrillTopic { RolloutLimits, PeakPods, RolloutTime, NodeChoice, GpuBudget, History };

struct DrillTopicEntry {
    DrillTopic topic = DrillTopic::RolloutLimits;
    char letter = ' '; ///< the first letter of its codes
    std::string_view title;
    std::string_view summary;
};

/// In the order of DrillTopic.
inline constexpr std::array<DrillTopicEntry, 6> drillTopics{{
    {DrillTopic::RolloutLimits, 'B', "Rollout limits", "How far can the Pod count move?"},
    {DrillTopic::PeakPods, 'P', "Peak Pods", "How many Pods exist at once?"},
    {DrillTopic::RolloutTime, 'D', "Duration", "How long does it take?"},
    {DrillTopic::NodeChoice, 'N', "Node choice", "Which node gets the Pod?"},
    {DrillTopic::GpuBudget, 'G', "GPU budget", "How many GPUs does it need?"},
    {DrillTopic::History, 'H', "History after an undo", "Which revisions are left?"},
}};

/// Identifies a drill and the sequence after it. Users share codes, so a code must always give the
/// same drill.
struct DrillCode {
    static constexpr std::uint32_t seeds = 1U << 20U;

    std::optional<DrillTopic> only; ///< nothing to cycle through all topics
    std::uint32_t seed = 0;         ///< less than `seeds`

    const DrillTopicEntry& topic() const;
    DrillCode next() const { return {only, (seed + 1) % seeds}; }
    /// "B-7K2Q"; of mixed drills, "M-7K2Q".
    std::string text() const;
    Exercise exercise() const;
    bool operator==(const DrillCode&) const = default;
};

/// Parses a code. Ignores case and spacing, and reads O as 0 and I or L as 1.
std::optional<DrillCode> readDrillCode(std::string_view text);

/// One given value of a drill: "maxSurge", "25%".
struct DrillFact {
    std::string label;
    std::string value;
    bool isInListing = false;
};

struct DrillChoice {
    std::string text;
    std::string mistake; ///< the error behind this choice; empty for the right one

    bool isRight() const { return mistake.empty(); }
};

/// A question that can be solved by hand from its facts, and the scenario that shows the answer.
struct Drill {
    std::vector<DrillFact> facts;
    std::string listing;    ///< YAML or commands, shown in place of the facts that they state
    std::string settings{}; ///< the Deployment's replicas and strategy, if it asks about those
    std::string question;
    std::vector<DrillChoice> choices;

    std::string why;
    std::vector<CalculationLine> arithmetic;
    Document document;
    std::size_t step = 0; ///< the step of the scenario that shows the answer
    ViewKind view = ViewKind::Pods;

    const DrillChoice& answer() const;
    AnswerSheetEntry sheetEntry(const DrillCode& code, std::optional<std::size_t> chosen) const;
};

Drill makeDrill(const DrillCode& code);

/// The next code whose drill repeats neither this one's settings nor its answer.
DrillCode drillAfter(const DrillCode& code);

/// The drill to ask for an exercise. One that is revisited keeps its topic and has other numbers.
DrillCode drillToAsk(const Exercise& exercise);

} // namespace rollscope::teaching
