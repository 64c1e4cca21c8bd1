#include "model/editing/futures.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::editing {
namespace {

std::string unusedForkName(const Scenario& scenario)
{
    std::string name(forkName);
    for (int number = 2; std::ranges::count(scenario.tracks, name, &Track::name) > 0; ++number) {
        name = fmt::format("{} {}", forkName, number);
    }
    return name;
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

Document withoutLaterLines(const Document& document, TrackChoice track, Time time,
                           const std::set<std::string>& lines)
{
    const auto stays = [&](const Value& entry) {
        return entry["at"].asNumber() <= toSeconds(time) || !lines.contains(entry["run"].text());
    };
    const auto shortened = [&](const Value& keys) {
        const auto entries = keys["script"].items();
        std::vector<Value> kept;
        std::ranges::copy_if(entries, std::back_inserter(kept), stays);
        return kept.size() == entries.size() ? keys : keys.with("script", Value::list(kept));
    };
    Value keys = scenarioKeys(document);
    const Value tracks = keys["tracks"];
    const bool isForAll = !track || tracks.items().size() < 2;
    for (std::size_t index = 0; index < tracks.items().size(); ++index) {
        Value own = tracks.items()[index];
        if (!isForAll && index == *track && own["script"].kind() == Value::Kind::Absent) {
            own = own.with("script", keys["script"]);
        }
        if (isForAll || index == *track) {
            keys = withValueAt(keys, ValuePath{"tracks", index}, shortened(own));
        }
    }
    return withScenarioKeys(document, isForAll ? shortened(keys) : keys);
}

Document withFork(const Document& document, const Scenario& scenario, std::size_t original,
                  TrackChoice replaced)
{
    const std::string name = unusedForkName(scenario);
    if (!replaced) {
        return withTrackAdded(document, name, original);
    }
    const Value copy = valueAt(scenarioKeys(document), ValuePath{"tracks", original});
    return withScenarioValue(document, {"tracks", *replaced},
                             copy.with("name", Value::string(name)));
}

} // namespace rollscope::editing
