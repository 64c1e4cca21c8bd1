#include "model/input/notes.h"

#include "model/base/text.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::input {
namespace {

Note assumption(Note::Topic topic, std::string text, Field field)
{
    return {Note::Kind::Assumed, topic, std::move(text), std::move(field)};
}

std::string machineText(const Node& node)
{
    std::vector<std::string> parts{
        quantityText(cpuResource, node.allocatable.of(cpuResource)) + " CPUs",
        quantityText(memoryResource, node.allocatable.of(memoryResource))};
    for (const auto& [resource, amount] : node.allocatable) {
        if (isExtendedResource(resource)) {
            parts.push_back(resource == gpuResource
                                ? fmt::format("{} GPU{}", amount, amount == 1 ? "" : "s")
                                : fmt::format("{} {}", amount, resource));
        }
    }
    return joinNames(parts);
}

std::string clusterText(const NodeList& nodes)
{
    std::set<std::string> machines;
    std::set<std::string> zones;
    for (const auto& node : nodes) {
        machines.insert(machineText(*node));
        if (const auto zone = node->meta.labels.find(zoneLabel); zone != node->meta.labels.end()) {
            zones.insert(zone->second);
        }
    }
    return (nodes.size() == 1 ? "one node" : groupedDigits(std::ssize(nodes)) + " nodes") +
           (machines.size() == 1 ? " of " + *machines.begin() : "") +
           (zones.size() > 1 ? fmt::format(", in {} zones", zones.size()) : "");
}

/// Adds a note for the images that do not set `key`. `does` describes the assumed time.
void noteUnknownTime(std::vector<Note>& notes, const Scenario& scenario, Note::Topic topic,
                     std::string_view key, const std::string& does)
{
    NameList unknown;
    bool isAnyKnown = false;
    for (const auto& track : scenario.tracks) {
        if (track->isRecorded) {
            continue;
        }
        std::set<std::string> images;
        for (const auto& version : track->focusDemand().templates) {
            for (const Container& container : version->containers) {
                images.insert(container.image);
            }
        }
        for (const std::string& image : images) {
            const Value& described = track->image(image).tree;
            if (described[key].isSet()) {
                isAnyKnown = true;
            } else {
                unknown.add(image, {fmt::format("images.{}.{}", image, key), described.place()});
            }
        }
    }
    if (!unknown.names.empty()) {
        const std::string subject =
            isAnyKnown ? "A container of " + joinNames(unknown.names) : "Each container";
        notes.push_back(
            assumption(topic, fmt::format("{} takes {}.", subject, does), unknown.first));
    }
}

} // namespace

void NameList::add(const std::string& name, const Field& field)
{
    if (names.empty()) {
        first = field;
    }
    if (seen.insert(name).second) {
        names.push_back(name);
    }
}

std::vector<Note> clusterNotes(const GeneratedCluster& cluster, std::optional<int> gpus)
{
    const std::string shape = clusterText(cluster.nodes);
    std::vector<Note> notes{
        assumption(Note::Topic::Cluster,
                   gpus ? fmt::format("The cluster's GPUs, {} in all, are on {}.", *gpus, shape)
                        : fmt::format("The cluster is made to fit: {}.", shape),
                   {"nodes"})};
    if (cluster.keepsPodsApart) {
        notes.push_back(
            assumption(Note::Topic::Cluster,
                       "Each new Pod has a spare node or zone, since anti-affinity or a host "
                       "port keeps Pods apart. Without one, the rollout would stall.",
                       {"nodes"}));
    }
    if (!cluster.placeholderSelectors.empty()) {
        notes.push_back(
            assumption(Note::Topic::Reference,
                       fmt::format("Every node runs a Pod with {}, as a Pod affinity requires.",
                                   joinNames(cluster.placeholderSelectors)),
                       {"nodes"}));
    }
    return notes;
}

std::vector<Note> assumptionNotes(const Scenario& scenario, const Overlay& overlay,
                                  std::vector<Note> made)
{
    const ImageBehaviour usual;
    std::vector<Note> notes;
    if (!overlay.start) {
        const bool isProbed = std::ranges::any_of(scenario.tracks, [](const auto& track) {
            return waitsForAProbe(*track->focus->podTemplate);
        });
        noteUnknownTime(
            notes, scenario, Note::Topic::StartTime, "startSeconds",
            secondsText(usual.start) + " to start" +
                (isProbed ? "" : ", but with no readiness probe a Pod counts as Ready at once"));
    }
    if (!overlay.drain) {
        noteUnknownTime(notes, scenario, Note::Topic::ShutdownTime, "drainSeconds",
                        secondsText(usual.drain) + " to exit after SIGTERM");
    }
    std::ranges::move(made, std::back_inserter(notes));
    return notes;
}

} // namespace rollscope::input
