#include "model/teaching/lesson/lesson_knobs.h"

#include "model/base/parse_number.h"
#include "model/editing/knobs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <utility>

namespace rollscope::teaching {
namespace {

constexpr auto lessonKnobNames = std::to_array<std::pair<std::string_view, Knob>>({
    {"replicas", Knob::Replicas},
    {"strategy", Knob::Strategy},
    {"maxSurge", Knob::MaxSurge},
    {"maxUnavailable", Knob::MaxUnavailable},
    {"minReadySeconds", Knob::MinReady},
    {"preStop", Knob::PreStop},
    {"terminationGracePeriodSeconds", Knob::GracePeriod},
    {"startSeconds", Knob::StartTime},
    {"drainSeconds", Knob::ShutdownTime},
    {"nodes", Knob::Nodes},
    {"gpus", Knob::Gpus},
    {"provisionSeconds", Knob::ProvisionTime},
    {"startCpuSeconds", Knob::StartCpuTime},
    {"requestsPerSecond", Knob::RequestRate},
    {"endpointLagSeconds", Knob::EndpointLag},
    {"registrationSeconds", Knob::Registration},
});

struct KnobChoices {
    Knob knob = Knob::Replicas;
    TrackChoice track;
    std::vector<KnobValue> values;
};

std::optional<KnobValue> knobValueOf(const KnobSpec& spec, std::string_view text)
{
    if (spec.unit == KnobSpec::Unit::Choice) {
        const auto found = std::ranges::find(spec.choices, text);
        return found == spec.choices.end()
                   ? std::nullopt
                   : std::optional(KnobValue{static_cast<double>(found - spec.choices.begin())});
    }
    KnobValue value{.isPercent =
                        spec.unit == KnobSpec::Unit::CountOrPercent && text.ends_with('%')};
    text.remove_suffix(value.isPercent ? 1 : 0);
    value.number = parsedNumber<double>(text).value_or(-1);
    const bool isNumber = value.number >= 0 && value.number <= 1e6 &&
                          (spec.takesFractions() || value.number == std::floor(value.number));
    return isNumber ? std::optional(value) : std::nullopt;
}

std::string knobValueText(const KnobSpec& spec, const KnobValue& value)
{
    using Unit = KnobSpec::Unit;
    if (spec.unit == Unit::Choice) {
        return std::string(spec.choices.at(static_cast<std::size_t>(value.number)));
    }
    const bool isTime = spec.unit == Unit::Seconds || spec.unit == Unit::WholeSeconds;
    return fmt::format("{}{}", value.number, value.isPercent ? "%" : (isTime ? " s" : ""));
}

/// Without its track.
KnobChoices readKnobChoices(const LessonKnob& written, Problems& problems)
{
    const auto* named = std::ranges::find_if(
        lessonKnobNames, [&](const auto& entry) { return entry.first == written.name; });
    if (named == lessonKnobNames.end()) {
        problems.error(written.place,
                       fmt::format("There is no knob \"{}\". Use one of {}.", written.name,
                                   fmt::join(std::views::keys(lessonKnobNames), ", ")));
        return {};
    }
    KnobChoices choices{.knob = named->second};
    for (const std::string& text : written.values) {
        const std::optional<KnobValue> value = knobValueOf(knobSpec(choices.knob), text);
        if (!value) {
            problems.error(written.place, fmt::format("{} cannot be \"{}\".", written.name, text));
        } else if (std::ranges::count(choices.values, *value) == 0) {
            choices.values.push_back(*value);
        }
    }
    return choices;
}

using KnobSteps = std::vector<std::pair<const KnobChoices*, KnobValue>>;

Scenario withKnobsSet(Knobs knobs, const KnobSteps& steps)
{
    for (const auto& [choices, value] : steps) {
        knobs = knobs.withValue(choices->knob, choices->track, value);
    }
    return knobs.scenario();
}

/// The way to a valid combination may pass one that is not, such as both bounds at 0. So both
/// orders are tried.
std::variant<Scenario, std::string> scenarioOrRefusal(const Knobs& knobs, KnobSteps steps)
{
    std::string refusal;
    for (std::size_t order = 0; order < steps.size(); ++order) {
        try {
            return withKnobsSet(knobs, steps);
        } catch (const InputError& error) {
            refusal = error.problems().front().message;
        }
        std::ranges::reverse(steps);
    }
    return refusal;
}

} // namespace

KnobCombinations knobCombinations(const Document& document)
{
    const Knobs knobs(document);
    const Scenario& scenario = knobs.scenario();
    KnobCombinations found;
    std::vector<KnobChoices> all;
    for (const LessonKnob& written : scenario.lesson->knobs) {
        Problems problems;
        KnobChoices& choices = all.emplace_back(readKnobChoices(written, problems));
        problems.throwIfAnyError();
        for (std::size_t track = 0; track < scenario.tracks.size(); ++track) {
            if (!written.track.empty() && scenario.tracks[track]->name == written.track) {
                choices.track = track;
            }
        }
        const std::optional<KnobValue> own = knobs.value(choices.knob, choices.track);
        if (!own) {
            throw InputError(written.place, written.name + " does not apply to this scenario.");
        }
        if (std::ranges::count(choices.values, *own) == 0) {
            const auto isLarger = [&](const KnobValue& value) {
                return std::pair(value.isPercent, value.number) >
                       std::pair(own->isPercent, own->number);
            };
            choices.values.insert(std::ranges::find_if(choices.values, isLarger), *own);
        }
        const KnobSpec& spec = knobSpec(choices.knob);
        OfferedKnob& offered = found.knobs.emplace_back();
        offered.label = spec.label + (choices.track ? " in “" + written.track + "”" : "");
        for (const KnobValue& value : choices.values) {
            offered.written = value == *own ? offered.values.size() : offered.written;
            offered.values.push_back(knobValueText(spec, value));
        }
    }

    std::vector<KnobSteps> combinations(all.empty() ? 0 : 1);
    for (const KnobChoices& choices : all) {
        std::vector<KnobSteps> longer;
        for (const KnobSteps& start : combinations) {
            for (const KnobValue& value : choices.values) {
                longer.emplace_back(start).emplace_back(&choices, value);
            }
        }
        combinations = std::move(longer);
    }
    found.runs.reserve(combinations.size());
    for (const KnobSteps& steps : combinations) {
        found.runs.push_back(scenarioOrRefusal(knobs, steps));
    }
    return found;
}

std::vector<Problem> knobProblems(const Lesson& lesson)
{
    Problems problems;
    for (const LessonKnob& written : lesson.knobs) {
        readKnobChoices(written, problems);
    }
    return problems.errors;
}

} // namespace rollscope::teaching
