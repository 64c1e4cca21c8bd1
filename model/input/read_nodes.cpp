#include "model/input/read_nodes.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <set>

namespace rollscope::input {
namespace {

Value withGpuCount(const Value& tree, std::string_view resource, Amount gpus)
{
    const std::string_view room =
        tree.at({"status", "allocatable"}).isSet() ? "allocatable" : "capacity";
    return tree.withAt({"status", room, resource}, Value::string(std::to_string(gpus)));
}

/// Stops at the first invalid node, since its copies would repeat the errors.
NodeList readNodeEntry(const FieldReader& entry, std::size_t nodesBefore)
{
    Problems& problems = entry.problems();
    const std::size_t errorsBefore = problems.errors.size();
    entry.checkKeys({"name", "count", "allocatable", "labels", "taints", "unschedulable",
                     "maxCount", "provisionSeconds"});
    const auto name = entry["name"].required().string();
    entry["allocatable"].required().expectMap();
    entry["labels"].stringMap();
    const auto count = entry["count"].integer();
    checkNodeCount(static_cast<std::int64_t>(nodesBefore) + count.value_or(1),
                   entry["count"].place());
    NodeList nodes;
    for (int number = 1; number <= count.value_or(1) && problems.errors.size() == errorsBefore;
         ++number) {
        const Value numbered = Value::string(count ? fmt::format("{}-{}", *name, number) : *name)
                                   .withPlace(entry["name"].place(), Origin::Written);
        if (auto node = readNode(nodeTree(numbered, entry.value()), problems)) {
            nodes.push_back(std::move(node));
        }
    }
    return nodes;
}

std::optional<NodeGroup> readNodeGroup(const FieldReader& entry, const NodeList& nodes)
{
    const auto maxCount = entry["maxCount"].integer(0, limits::nodes);
    const auto provisionTime = entry["provisionSeconds"].seconds();
    if (!maxCount) {
        if (provisionTime) {
            entry["provisionSeconds"].warn("has no effect without maxCount");
        }
        return std::nullopt;
    }
    if (*maxCount < std::ssize(nodes)) {
        entry["maxCount"].warn("is less than count, so the group does not grow");
    }
    const Value& name = entry.value()["name"];
    NodeGroup group{.name = name.text(), .maxCount = *maxCount, .tree = entry.value()};
    group.provisionTime = provisionTime.value_or(group.provisionTime);
    group.pattern =
        nodes.empty() ? readNode(nodeTree(name, entry.value()), entry.problems()) : nodes.front();
    for (const auto& node : nodes) {
        group.members.push_back(node->meta.name);
    }
    return group.pattern ? std::optional(group) : std::nullopt;
}

} // namespace

NodeList readNodes(const FieldReader& nodes, std::vector<NodeGroup>& groups)
{
    groups.clear();
    checkNodeCount(std::ssize(nodes.value().items()), nodes.place());
    NodeList all;
    std::set<std::string> names;
    for (const FieldReader& entry : nodes.items()) {
        if (!entry.required().expectMap()) {
            continue;
        }
        NodeList ofEntry = readNodeEntry(entry, all.size());
        if (auto group = readNodeGroup(entry, ofEntry)) {
            groups.push_back(std::move(*group));
        }
        for (auto& node : ofEntry) {
            if (!names.insert(node->meta.name).second) {
                entry["name"].error(
                    fmt::format("there is already a node named \"{}\"", node->meta.name));
                break;
            }
            all.push_back(std::move(node));
        }
    }
    return all;
}

std::shared_ptr<const Node> readNode(const Value& tree, Problems& problems)
{
    const auto object = readObject(tree, problems);
    return object ? std::get<std::shared_ptr<const Node>>(*object) : nullptr;
}

Value nodeTree(const Value& name, const Value& entry)
{
    return mapOf({{"apiVersion", Value::string("v1")},
                  {"kind", Value::string("Node")},
                  {"metadata", mapOf({{"name", name}, {"labels", entry["labels"]}})},
                  {"spec",
                   mapOf({{"taints", entry["taints"]}, {"unschedulable", entry["unschedulable"]}})},
                  {"status", mapOf({{"allocatable", entry["allocatable"]}})}})
        .withPlace(entry.place(), entry.origin());
}

Value nodeEntry(const Node& node)
{
    const Value& status = node.tree["status"];
    const Value& room = status[status["allocatable"].isSet() ? "allocatable" : "capacity"];
    Labels labels = node.meta.labels;
    if (const auto host = labels.find(hostnameLabel);
        host != labels.end() && host->second == node.meta.name) {
        labels.erase(host);
    }
    return mapOf({{"allocatable", room.isSet() ? room : Value::map({})},
                  {"labels", labels.empty() ? Value() : mapOfLabels(labels)},
                  {"taints", node.tree.at({"spec", "taints"})},
                  {"unschedulable", node.tree.at({"spec", "unschedulable"})}});
}

void checkNodeCount(std::int64_t count, const Place& place)
{
    if (count > limits::nodes) {
        throw InputError(place,
                         fmt::format("The cluster would have {} nodes, past the limit of {} nodes.",
                                     groupedDigits(count), groupedDigits(limits::nodes)));
    }
}

NodeList withGpus(NodeList nodes, std::string_view resource, int gpus, Problems& problems)
{
    assert(!nodes.empty());
    const bool hasAny = std::ranges::any_of(
        nodes, [&](const auto& node) { return node->allocatable.of(resource) > 0; });
    const Amount evenShare = (gpus + std::ssize(nodes) - 1) / std::ssize(nodes);
    Amount left = gpus;
    std::shared_ptr<const Node> last;
    for (auto& node : nodes) {
        if (const Amount size = hasAny ? node->allocatable.of(resource) : evenShare; size > 0) {
            last = node;
            node = readNode(withGpuCount(node->tree, resource, std::min(size, left)), problems);
            left -= std::min(size, left);
        }
    }
    if (left > 0) {
        const Amount size = last->allocatable.of(resource);
        checkNodeCount(std::ssize(nodes) + (left + size - 1) / size, {});
        for (int number = 1; left > 0; ++number, left -= size) {
            const Value name = Value::string(fmt::format("added-gpu-{}", number));
            const Value copy = last->tree.withAt({"metadata", "name"}, name)
                                   .withAt({"metadata", "labels", hostnameLabel}, name);
            nodes.push_back(readNode(withGpuCount(copy, resource, std::min(size, left)), problems));
        }
    }
    return nodes;
}

} // namespace rollscope::input
