#include "model/kubernetes/kubectl/pod_labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::kubernetes::kubectl {
namespace {

using LabelKeys = std::set<std::string>;

/// Adds the labels that an object's selectors of Pods look at.
void addSelectedKeys(LabelKeys& keys, const Value& tree)
{
    for (const Value& item : tree.items()) {
        addSelectedKeys(keys, item);
    }
    for (const Member& member : tree.members()) {
        const Value& value = member.value;
        if (isListed("selector labelSelector", member.key)) {
            const Value& pairs = value["matchLabels"].isSet() ? value["matchLabels"] : value;
            for (const Member& pair : pairs.members()) {
                keys.insert(pair.key);
            }
            for (const Value& expression : value["matchExpressions"].items()) {
                keys.insert(expression["key"].text());
            }
        } else if (isListed("matchLabelKeys mismatchLabelKeys", member.key)) {
            for (const Value& key : value.items()) {
                keys.insert(key.text());
            }
        } else {
            addSelectedKeys(keys, value);
        }
    }
}

LabelKeys selectedKeysIn(const Frame& frame)
{
    LabelKeys keys{std::string(templateHashLabel), std::string(revisionHashLabel)};
    for (const Workload& workload : frame.workloads) {
        if (!workload.deleted) {
            addSelectedKeys(keys, workload.object->tree);
        }
    }
    for (const Service* service : frame.all<Service>()) {
        addSelectedKeys(keys, service->tree);
    }
    for (const DisruptionBudget* budget : frame.all<DisruptionBudget>()) {
        addSelectedKeys(keys, budget->tree);
    }
    std::set<const PodTemplate*> seen;
    for (const Pod& pod : frame.pods) {
        if (!pod.gone && seen.insert(pod.podTemplate.get()).second) {
            addSelectedKeys(keys, pod.podTemplate->tree);
        }
    }
    return keys;
}

/// The first of the keys that is added, removed or has another value.
std::optional<std::string> firstChangedKey(const LabelKeys& keys, const Labels& before,
                                           const Labels& after)
{
    for (const std::string& key : keys) {
        if (before.contains(key) != after.contains(key) ||
            (before.contains(key) && before.at(key) != after.at(key))) {
            return key;
        }
    }
    return std::nullopt;
}

} // namespace

const Labels& labelsOf(const Pod& pod)
{
    return pod.edit ? pod.edit->labels : pod.podTemplate->labels;
}

void refuseEditOfSelectedLabels(const Frame& frame, const Pod& pod, const Labels& labels)
{
    if (labels == labelsOf(pod)) {
        return;
    }
    if (const auto key = firstChangedKey(selectedKeysIn(frame), pod.podTemplate->labels, labels)) {
        throw notSimulated(
            fmt::format("changing a Pod's label \"{}\", which a selector uses,", *key));
    }
}

void refuseSelectorOnEditedLabels(const Frame& frame, const Object& object)
{
    LabelKeys keys;
    addSelectedKeys(keys, treeOf(object)["spec"]);
    if (keys.empty()) {
        return;
    }
    for (const Pod& pod : frame.pods) {
        if (!pod.edit || pod.gone) {
            continue;
        }
        if (const auto key = firstChangedKey(keys, pod.podTemplate->labels, pod.edit->labels)) {
            throw notSimulated(fmt::format(
                "selecting by the label \"{}\", which was changed on Pod {},", *key, pod.name));
        }
    }
}

} // namespace rollscope::kubernetes::kubectl
