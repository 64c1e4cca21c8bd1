#include "model/simulation/analysis/room_holders.h"

#include "model/kubernetes/cluster/stop_plan.h"
#include "model/kubernetes/scheduler/attempt.h"
#include "model/simulation/analysis/resource_use.h"

#include <algorithm>

namespace rollscope::simulation {
namespace {

/// The matching Pods that hold a resource, on nodes where removing them would free enough.
template <typename Predicate>
std::vector<PodId> holdersOfKind(const Frame& frame,
                                 const Table<NodeId, std::optional<Objection>>& objections,
                                 std::string_view resource, Predicate isOfKind)
{
    std::vector<PodId> holders;
    for (const NodeState& node : frame.nodes) {
        const auto* room =
            objections[node.id] ? std::get_if<NoRoom>(&*objections[node.id]) : nullptr;
        const auto wouldBeMet = [&](const NoRoom::Lack& lack) {
            Amount freed = node.free(lack.resource);
            for (const PodId id : node.pods) {
                freed += isOfKind(frame.pods[id])
                             ? requestOf(*frame.pods[id].podTemplate, lack.resource)
                             : 0;
            }
            return freed >= lack.needed;
        };
        if (room != nullptr && std::ranges::all_of(room->lacks, wouldBeMet)) {
            std::ranges::copy_if(node.pods, std::back_inserter(holders), [&](PodId id) {
                return isOfKind(frame.pods[id]) &&
                       requestOf(*frame.pods[id].podTemplate, resource) > 0;
            });
        }
    }
    return holders;
}

} // namespace

std::optional<PodId> roomHolder(const Frame& frame, const Pod& waiting, std::string_view resource)
{
    const auto objections = objectionsTo(frame, *waiting.podTemplate);
    std::vector<PodId> leaving =
        holdersOfKind(frame, objections, resource, [](const Pod& pod) { return !pod.isActive(); });
    std::ranges::stable_sort(leaving, {},
                             [&](PodId id) { return expectedExit(frame, frame.pods[id]); });
    // The scheduler serves the oldest Pod first.
    const auto ahead = std::ranges::count_if(frame.pendingPods, [&](PodId id) {
        return id < waiting.id && frame.pods[id].podTemplate == waiting.podTemplate;
    });
    if (ahead < std::ssize(leaving)) {
        return leaving[static_cast<std::size_t>(ahead)];
    }

    const auto isReplaced = [&](const Pod& pod) {
        return pod.isActive() && pod.owner && pod.owner != waiting.owner &&
               frame.deployments[frame.ownerOf(pod)->owner].current == waiting.owner;
    };
    std::vector<PodId> holders = holdersOfKind(frame, objections, resource, isReplaced);
    if (holders.empty()) {
        holders = holdersOfKind(frame, objections, resource, [](const Pod&) { return true; });
    }
    const auto largest = std::ranges::max_element(holders, {}, [&](PodId id) {
        return std::pair(frame.pods[id].isActive(),
                         requestOf(*frame.pods[id].podTemplate, resource));
    });
    return largest == holders.end() ? std::nullopt : std::optional(*largest);
}

std::optional<PodId> quotaHolder(const Frame& frame, const ReplicaSet& refused)
{
    if (refused.refusal->exceeded.empty()) {
        return std::nullopt;
    }
    std::vector<PodId> holders;
    for (const ReplicaSetId id : frame.deployments[refused.owner].replicaSets) {
        std::ranges::copy_if(
            frame.replicaSets[id].pods, std::back_inserter(holders),
            [&](PodId pod) { return id != refused.id || frame.pods[pod].deleted; });
    }
    const auto first = std::ranges::min_element(
        holders, {}, [&](PodId id) { return expectedExit(frame, frame.pods[id]); });
    return first == holders.end() ? std::nullopt : std::optional(*first);
}

} // namespace rollscope::simulation
