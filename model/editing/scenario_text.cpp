#include "model/editing/scenario_text.h"

#include "model/base/yaml/parse.h"
#include "model/base/yaml/parse_json.h"
#include "model/editing/path.h"
#include "model/editing/rewrite.h"
#include "model/input/combined_input.h"
#include "model/input/fitted_cluster.h"
#include "model/input/read_nodes.h"
#include "model/kubernetes/api/trees.h"
#include "model/simulation/load/read_scenario.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::editing {
namespace {

struct ImageUse {
    bool isMain = false;
    bool isInit = false; ///< or a sidecar
};

std::map<std::string, ImageUse> imagesUsed(const Scenario& scenario)
{
    std::map<std::string, ImageUse> images;
    for (const auto& track : scenario.tracks) {
        for (const auto& [name, demand] : track->demands) {
            if (name.starts_with("Pod/")) {
                continue;
            }
            for (const auto& version : demand.templates) {
                for (const Container& container : version->containers) {
                    ImageUse& use = images[container.image];
                    (container.role == Container::Role::Main ? use.isMain : use.isInit) = true;
                }
            }
        }
        for (const auto& [name, behaviour] : track->images) {
            images.try_emplace(name);
        }
    }
    return images;
}

/// `--start` is for main containers, so an image that also runs before them keeps its time there.
Value withTimes(Value images, const std::map<std::string, ImageUse>& uses, const Overlay& overlay)
{
    for (const auto& [name, use] : uses) {
        if (overlay.start && use.isInit && use.isMain && !images[name]["initSeconds"].isSet()) {
            const Value written = images[name]["startSeconds"];
            images = images.withAt(
                {name, "initSeconds"},
                written.isSet() ? written : Value::number(toSeconds(ImageBehaviour{}.start)));
        }
        if (overlay.start && (use.isMain || !use.isInit)) {
            images =
                images.withAt({name, "startSeconds"}, Value::number(toSeconds(*overlay.start)));
        }
        if (overlay.drain) {
            images =
                images.withAt({name, "drainSeconds"}, Value::number(toSeconds(*overlay.drain)));
        }
    }
    return images;
}

/// Identical nodes named `name-1` to `name-n` become one entry with a count.
Value nodeEntries(const Track& track)
{
    std::vector<Value> entries;
    const auto& nodes = track.nodes;
    for (std::size_t first = 0; first < nodes.size();) {
        const Value entry = nodeEntry(*nodes[first]);
        const std::string stem = withoutGeneratedSuffix(nodes[first]->meta.name);
        std::size_t count = 0;
        while (first + count < nodes.size() && nodeEntry(*nodes[first + count]) == entry &&
               nodes[first + count]->meta.name == fmt::format("{}-{}", stem, count + 1)) {
            ++count;
        }
        Value named =
            mapOf({{"name", Value::string(count > 1 ? stem : nodes[first]->meta.name)},
                   {"count", count > 1 ? Value::number(static_cast<double>(count)) : Value()}});
        for (const Member& member : entry.members()) {
            named = named.with(member.key, member.value);
        }
        const auto group = std::ranges::find(track.nodeGroups, stem, &NodeGroup::name);
        if (group != track.nodeGroups.end() && count > 0) {
            named = named.with("name", Value::string(stem))
                        .with("count", Value::number(static_cast<double>(count)))
                        .with("maxCount", group->tree["maxCount"])
                        .with("provisionSeconds", group->tree["provisionSeconds"]);
        }
        entries.push_back(named);
        first += std::max<std::size_t>(count, 1);
    }
    return Value::list(std::move(entries));
}

/// Replaces the nodes with those that `--gpus` generated.
Value withSimulatedNodes(Value keys, const Scenario& scenario)
{
    const Value shared = nodeEntries(*scenario.tracks.front());
    for (std::size_t index = 0; index < keys["tracks"].items().size(); ++index) {
        const Value own = nodeEntries(*scenario.tracks[index]);
        keys =
            withValueAt(keys, ValuePath{"tracks", index, "nodes"}, own == shared ? Value() : own);
    }
    std::vector<Value> objects;
    for (const Object& object : scenario.tracks.front()->objects) {
        if (isPlaceholderPod(object)) {
            objects.push_back(treeOf(object));
        }
    }
    std::ranges::copy_if(keys["objects"].items(), std::back_inserter(objects),
                         [](const Value& tree) { return tree["kind"].text() != "Node"; });
    return keys.with("nodes", shared).with("objects", Value::list(std::move(objects)));
}

Value keysWithOverlay(const Document& document, const CombinedInput& combined)
{
    const Scenario scenario = readScenario(document);
    const Overlay& overlay = document.overlay;
    const auto images = imagesUsed(scenario);
    Value keys =
        combined.tree.with("objects", Value::list(combined.observed ? writtenObjects(document)
                                                                    : combined.objects.trees()));
    for (std::size_t index = 0; index < keys["tracks"].items().size(); ++index) {
        Value track = keys["tracks"].items()[index];
        if (track["images"].kind() != Value::Kind::Absent) {
            track = track.with("images", withTimes(track["images"], images, overlay));
        }
        keys = withValueAt(keys, ValuePath{"tracks", index},
                           overlay.workload ? track.with("focus", {}) : track);
    }
    keys = keys.with("images", withTimes(keys["images"], images, overlay));
    if (overlay.workload) {
        keys = keys.with("focus", Value::string(*overlay.workload));
    }
    if (!combined.written.isSet() && scenario.workloads.size() == 1) {
        keys = keys.with("focus", {});
    }
    return overlay.gpus ? withSimulatedNodes(keys, scenario) : keys;
}

/// Writes the keys in the order that the built-in scenarios use, with a blank line before each map
/// or list.
std::string newScenarioText(const Value& keys, Syntax syntax)
{
    Value ordered = mapOf({{"format", Value::number(1)}});
    for (const char* key :
         {"title", "description", "focus", "until", "linkGigabytesPerSecond", "lesson", "nodes",
          "objects", "images", "load", "traffic", "gates", "guards", "script", "files", "tracks"}) {
        ordered = keys[key].isSet() ? ordered.with(key, keys[key]) : ordered;
    }
    if (syntax == Syntax::Json) {
        return indentedJson(ordered, 0) + '\n';
    }
    std::string text;
    for (const Member& member : ordered.members()) {
        text += (hasEntries(member.value) ? "\n" : "") + blockText(Value::map({member}), 0) + '\n';
    }
    return text;
}

} // namespace

std::string scenarioText(const Document& document, Syntax syntax)
{
    Problems problems;
    const CombinedInput combined = combineInput(document, problems);
    const Value keys = keysWithOverlay(document, combined);
    const auto& source = combined.written.place().source;
    const bool keepsText = source && startsLikeJson(source->text) == (syntax == Syntax::Json) &&
                           parseDocuments(source, problems).size() == 1;
    return keepsText ? rewritten(combined.written, keys)->text : newScenarioText(keys, syntax);
}

} // namespace rollscope::editing
