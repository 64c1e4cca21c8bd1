#include "model/explanation/wording/room_words.h"

#include "model/explanation/wording/capacity_words.h"
#include "model/explanation/wording/common_unit.h"
#include "model/explanation/wording/durations.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "model/kubernetes/cluster/stop_plan.h"
#include "model/simulation/analysis/resource_use.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {

namespace {

/// How a resource that a Pending Pod lacks is used in the cluster.
struct RoomHolders {
    std::string resource;
    Amount capacity = 0; ///< of the whole cluster, like the three below
    Amount active = 0;
    Amount terminating = 0;
    Amount waiting = 0;

    // On the nodes that lack it:
    Amount largestNode = 0;
    Amount free = 0;
    Amount mostFree = 0;
    std::vector<PodId> own; ///< of the waiting Pod's Deployment
    std::vector<PodId> others;
    std::vector<PodId> leaving;

    Amount demand() const { return active + terminating + waiting; }
};

bool areOfOneDeployment(const Frame& frame, const Pod& left, const Pod& right)
{
    return left.owner && right.owner &&
           frame.replicaSets[*left.owner].owner == frame.replicaSets[*right.owner].owner;
}

bool lacksResource(const NodeVerdict& verdict, const std::string& resource)
{
    const auto* room = verdict.objection ? std::get_if<NoRoom>(&*verdict.objection) : nullptr;
    return room && std::ranges::count(room->lacks, resource, &NoRoom::Lack::resource) > 0;
}

RoomHolders roomHolders(const Frame& frame, const Attempt& attempt, const std::string& resource)
{
    RoomHolders holders;
    holders.resource = resource;
    for (const PodId pod : frame.pendingPods) {
        holders.waiting += requestOf(*frame.pods[pod].podTemplate, resource);
    }
    for (const NodeState& node : frame.nodes) {
        const Amount allocatable = node.object->allocatable.of(resource);
        const bool isShort = lacksResource(attempt.verdicts[node.id], resource);
        holders.capacity += node.health == NodeHealth::Healthy ? allocatable : 0;
        if (isShort) {
            holders.largestNode = std::max(holders.largestNode, allocatable);
            holders.free += std::max<Amount>(node.free(resource), 0);
            holders.mostFree = std::max(holders.mostFree, node.free(resource));
        }
        for (const PodId id : node.pods) {
            const Pod& pod = frame.pods[id];
            const Amount share = requestOf(*pod.podTemplate, resource);
            (pod.deleted ? holders.terminating : holders.active) += share;
            if (isShort && share > 0) {
                const bool isOwn = areOfOneDeployment(frame, pod, frame.pods[attempt.pod]);
                (pod.deleted ? holders.leaving
                 : isOwn     ? holders.own
                             : holders.others)
                    .push_back(id);
            }
        }
    }
    return holders;
}

/// "for another 90 s", until the first of these terminating Pods exits.
std::string holdTimeText(const Frame& frame, std::span<const PodId> leaving)
{
    Time first = never;
    Time last = Time::min();
    for (const PodId id : leaving) {
        const Time exit = expectedExit(frame, frame.pods[id]);
        first = std::min(first, exit);
        last = std::max(last, exit);
    }
    if (first == never || first <= frame.now) {
        return fmt::format("until {} gone", agree(std::ssize(leaving), "it has", "they have"));
    }
    return fmt::format("for {}another {}", first == last ? "" : "at least ",
                       durationText(first - frame.now));
}

std::string holdersText(const Frame& frame, const Pod& waiting, const RoomHolders& holders)
{
    if (const auto leaving = std::ssize(holders.leaving); leaving > 0) {
        const bool areReplaced = std::ranges::all_of(holders.leaving, [&](PodId id) {
            const Pod& pod = frame.pods[id];
            return areOfOneDeployment(frame, pod, waiting) && pod.owner != waiting.owner &&
                   frame.deployments[frame.ownerOf(pod)->owner].object->bounds().surge > 0;
        });
        const bool isPlural =
            isExtendedResource(holders.resource) &&
            (leaving > 1 ||
             requestOf(*frame.pods[holders.leaving.front()].podTemplate, holders.resource) > 1);
        const std::string held = resourceNoun(holders.resource) + (isPlural ? "s" : "");
        return fmt::format("{} {}, but {} {} {}.", sentenceCase(podsPhrase(frame, holders.leaving)),
                           areReplaced ? agree(leaving, "no longer counts against maxSurge",
                                               "no longer count against maxSurge")
                                       : agree(leaving, "is terminating", "are terminating"),
                           agree(leaving, "holds its", "hold their"), held,
                           holdTimeText(frame, holders.leaving));
    }
    std::vector<std::string> groups;
    if (!holders.own.empty()) {
        groups.push_back(podsPhrase(frame, holders.own));
    }
    if (!holders.others.empty()) {
        groups.push_back(counted(std::ssize(holders.others), "other Pod"));
    }
    return fmt::format("The resource is held by {}, and no Pod there is terminating.",
                       listed(groups));
}

/// What is free on nodes that the Pod cannot go to, or in another MIG profile; else empty.
std::string outOfReachText(const Frame& frame, const Pod& waiting, const std::string& resource)
{
    const DeploymentState& focus = frame.focused();
    if (waiting.owner != focus.current || requestOf(*newPodOf(frame, focus), resource) == 0) {
        return {};
    }
    const FreeRoom room = freeRoom(frame, resource);
    return room.stranded.empty() || room.stranded.front().why == Stranding::Scattered
               ? ""
               : fmt::format("What is free cannot be used: {}.", strandedText(room));
}

std::vector<Working> demandWorkings(const RoomHolders& holders)
{
    const CommonUnit unit(holders.resource,
                          {holders.active, holders.terminating, holders.waiting, holders.capacity});
    std::vector<Working> lines{{"held", "by active Pods", unit.quantity(holders.active)}};
    std::string sum = unit.number(holders.active);
    if (holders.terminating > 0) {
        lines.push_back({"held", "by terminating Pods", unit.quantity(holders.terminating)});
        sum += " + " + unit.number(holders.terminating);
    }
    lines.push_back({"needed", "by Pending Pods", unit.quantity(holders.waiting)});
    lines.push_back(
        {"demand", sum + " + " + unit.number(holders.waiting),
         fmt::format("{} > {}", unit.number(holders.demand()), unit.quantity(holders.capacity))});
    return lines;
}

} // namespace

void explainLackOfRoom(Explanation& explanation, const Frame& frame, const Attempt& attempt,
                       const std::string& resource)
{
    const Pod& pod = frame.pods[attempt.pod];
    const RoomHolders holders = roomHolders(frame, attempt, resource);
    const Amount needed = requestOf(*pod.podTemplate, resource);
    const CommonUnit unit(resource, {needed, holders.largestNode, holders.free, holders.mostFree});
    if (needed > holders.largestNode) {
        explanation.headline =
            fmt::format("No node that could take the Pod has {}", amountText(resource, needed));
        explanation.why += " It would not fit even on an empty one, so waiting will not help.";
        explanation.arithmetic = {
            {"largest node", "allocatable", unit.quantity(holders.largestNode)},
            {"this Pod", "requests", unit.quantity(needed)}};
        return;
    }
    const std::string outOfReach =
        holders.leaving.empty() ? outOfReachText(frame, pod, resource) : "";
    explanation.why += " " + (outOfReach.empty() ? holdersText(frame, pod, holders) : outOfReach);
    if (holders.demand() > holders.capacity) {
        explanation.headline = fmt::format(
            "Demand is {} and the cluster has {}", amountText(resource, holders.demand()),
            CommonUnit(resource, {holders.demand(), holders.capacity}).quantity(holders.capacity));
        explanation.arithmetic = demandWorkings(holders);
        return;
    }
    if (holders.free >= needed) {
        explanation.headline =
            fmt::format("Enough {}{} free, but not on any one node", resourceNoun(resource),
                        isExtendedResource(resource) ? "s are" : " is");
    } else {
        explanation.headline = fmt::format("No node that could take the Pod has {} free",
                                           amountText(resource, needed));
    }
    explanation.arithmetic = {
        {"free", "on those nodes together", unit.quantity(holders.free)},
        {"free", "on the best one", unit.quantity(holders.mostFree)},
        {"this Pod", "requests",
         fmt::format("{} > {}", unit.quantity(needed), unit.quantity(holders.mostFree))}};
}

} // namespace rollscope::explanation
