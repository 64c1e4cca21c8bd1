#include "model/edit/futures.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope {
namespace {

std::string unusedForkName(const Scenario& scenario)
{
    std::string name = "What if";
    for (int number = 2; std::ranges::count(scenario.tracks, name, &Track::name) > 0; ++number) {
        name = fmt::format("What if {}", number);
    }
    return name;
}

/// An anchor that is in use cannot be removed, but one that changes has its aliases written out.
/// So this changes each object of a track that is about to go.
Document withAnchorsLetGo(const Document& document, std::size_t track)
{
    const ValuePath path{"tracks", track, "objects"};
    const Value objects = valueAt(scenarioKeys(document), path);
    std::vector<Value> changed;
    for (const Value& object : objects.items()) {
        changed.push_back(object.with("replaced", Value::boolean(true)));
    }
    return changed.empty() ? document : withScenarioValue(document, path, Value::list(changed));
}

} // namespace

Document withIntervention(const Document& document, const Scenario& scenario, TrackChoice track,
                          const ScriptEntry& entry)
{
    const auto hasEnded = [&](const std::shared_ptr<const Track>& each) {
        return each->until.value_or(never) <= entry.at;
    };
    const Document scripted = withScriptEntry(document, track, entry);
    const bool isPastEnd =
        track ? hasEnded(scenario.tracks[*track]) : std::ranges::any_of(scenario.tracks, hasEnded);
    return isPastEnd ? withTrackValue(scripted, track, {"until"}, Value()) : scripted;
}

Document withFork(const Document& document, const Scenario& scenario, std::size_t original,
                  TrackChoice replaced)
{
    const std::string name = unusedForkName(scenario);
    if (!replaced) {
        return withTrackAdded(document, name, original);
    }
    const Value copy = valueAt(scenarioKeys(document), ValuePath{"tracks", original});
    return withScenarioValue(withAnchorsLetGo(document, *replaced), {"tracks", *replaced},
                             copy.with("name", Value::string(name)));
}

} // namespace rollscope
