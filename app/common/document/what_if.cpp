#include "app/common/document/what_if.h"

#include "model/base/limits.h"
#include "model/editing/edits.h"
#include "model/simulation/analysis/sweep.h"

#include <algorithm>

namespace rollscope::app {
namespace {

/// "10 GPUs at 4/0", also for a copy of "10 GPUs at 1/1".
std::string whatIfName(std::string_view original, const Bounds& bounds)
{
    constexpr std::string_view joint = " at ";
    const std::size_t tail = original.rfind(joint);
    if (tail != std::string_view::npos &&
        original.find_first_not_of("0123456789/", tail + joint.size()) == std::string_view::npos) {
        original = original.substr(0, tail);
    }
    // The name of a manifest's track is its strategy, which the copy does not keep.
    const bool namesStrategy = original.starts_with(strategyName(Strategy::RollingUpdate)) ||
                               original.starts_with(strategyName(Strategy::Recreate));
    return std::string(namesStrategy ? strategyName(Strategy::RollingUpdate) : original)
        .append(joint)
        .append(std::to_string(bounds.surge) + '/' + std::to_string(bounds.unavailable));
}

Value whatIfTrack(const Value& written, const Track& track, const Bounds& bounds)
{
    Value files;
    for (const auto& [name, trees] : filesWithBounds(track, bounds)) {
        files = files.with(name, Value::list(trees));
    }
    return written.with("name", Value::string(whatIfName(track.name, bounds)))
        .withAt({"patch", "spec", track.focus->strategyKey()},
                boundsPatch(*track.focus, bounds).at({"spec", track.focus->strategyKey()}))
        .with("files", files);
}

} // namespace

Document withWhatIfTrack(const Document& document, const Scenario& scenario, std::size_t track,
                         const Bounds& bounds)
{
    const Value written = scenarioKeys(document)["tracks"];
    std::vector<Value> tracks(written.items().begin(), written.items().end());
    if (tracks.empty()) {
        tracks.push_back(Value().with("name", Value::string(scenario.tracks.front()->name)));
    }
    const Value added = whatIfTrack(tracks[track], *scenario.tracks[track], bounds);
    const auto namesake = std::ranges::find_if(
        tracks, [&](const Value& each) { return each["name"] == added["name"]; });
    if (namesake != tracks.end()) {
        *namesake = added;
    } else {
        tracks.resize(std::min<std::size_t>(tracks.size(), limits::tracks - 1));
        tracks.push_back(added);
    }
    return withScenarioValue(document, {"tracks"}, Value::list(tracks));
}

} // namespace rollscope::app
