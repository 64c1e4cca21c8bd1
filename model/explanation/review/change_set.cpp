#include "model/explanation/review/change_set.h"

#include "model/input/manifest_errors.h"
#include "model/input/starting_objects.h"
#include "model/kubernetes/api/patch.h"

#include <algorithm>
#include <set>

namespace rollscope::explanation {
namespace {

bool hasAnyWorkload(const ComparedInput& side)
{
    return std::ranges::any_of(
        side.objects, [](const WrittenObject& each) { return workloadIn(each.object) != nullptr; });
}

void requireWorkloadOnOneSide(const ComparedInput& before, const ComparedInput& after)
{
    if (!hasAnyWorkload(before) && !hasAnyWorkload(after)) {
        const ComparedInput& side = after.documents.empty() ? before : after;
        if (side.documents.empty()) {
            throw InputError({}, "There is nothing to review: both OLD and NEW are empty.");
        }
        throw InputError({explainNoWorkload(side.documents, {})});
    }
}

bool isWrittenAlike(const WrittenObject& left, const WrittenObject& right)
{
    const auto compared = [](const Value& tree) {
        return tree.withAt({"metadata", "namespace"}, {});
    };
    return compared(left.tree) == compared(right.tree);
}

/// Whether an object that only the old side has is a fact about the cluster, and not a manifest
/// that the change removes.
bool describesCluster(const WrittenObject& written, const ComparedInput& before, bool keepsNodes)
{
    static const std::set<std::string_view> clusterKinds{
        "Pod", "ResourceQuota", "LimitRange", "PriorityClass", "PersistentVolume", "Namespace"};
    const std::string& kind = kindOf(written.object);
    if (kind == "Node") {
        return keepsNodes;
    }
    const bool isInScenario =
        before.scenario.isSet() && before.scenario.place().source == written.tree.place().source;
    return (kind == "Pod" && written.tree.at({"spec", "nodeName"}).isSet()) ||
           written.tree.at({"metadata", "ownerReferences"}).isSet() ||
           (clusterKinds.contains(kind) && (isInScenario || isDump(written.tree)));
}

} // namespace

ChangeSet changeBetween(ComparedInput before, ComparedInput after)
{
    requireWorkloadOnOneSide(before, after);
    ChangeSet change{std::move(before), std::move(after)};
    const bool hasCluster =
        change.before.hasKind("Node") || change.before.scenario["nodes"].isSet();
    for (const WrittenObject& written : change.after.objects) {
        const WrittenObject* old = change.before.find(objectKeyOf(written.object));
        if (!hasCluster && kindOf(written.object) == "Node") {
            change.nodes.push_back(written.tree);
        } else if (old == nullptr || !isWrittenAlike(*old, written)) {
            change.applied.push_back(written);
        }
    }
    const bool keepsNodes = !change.after.hasKind("Node");
    for (const WrittenObject& written : change.before.objects) {
        if (change.after.find(objectKeyOf(written.object)) == nullptr &&
            !isHelmHook(written.tree) && !describesCluster(written, change.before, keepsNodes)) {
            change.removed.push_back(written);
        }
    }
    return change;
}

bool startsRollout(const ChangeSet& change, const WorkloadObject& applied)
{
    const WrittenObject* old = change.before.find(objectKeyOf(applied));
    const auto previous = old != nullptr ? workloadIn(old->object) : nullptr;
    return !previous ||
           templateIdentity(*previous->podTemplate) != templateIdentity(*applied.podTemplate);
}

} // namespace rollscope::explanation
