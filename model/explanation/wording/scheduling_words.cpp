#include "model/explanation/wording/scheduling_words.h"

#include "model/explanation/wording/capacity_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/cluster/limit_range.h"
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

bool areOfOneWorkload(const Frame& frame, const Pod& left, const Pod& right)
{
    return left.owner && right.owner &&
           frame.revisions[*left.owner].owner == frame.revisions[*right.owner].owner;
}

bool lacksResource(const NodeVerdict& verdict, const std::string& resource)
{
    const auto* room = verdict.filterFailure
                           ? std::get_if<InsufficientResources>(&*verdict.filterFailure)
                           : nullptr;
    return room && std::ranges::count(room->lacks, resource,
                                      &InsufficientResources::Shortage::resource) > 0;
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
        holders.capacity += !frame.isDown(node.id) ? allocatable : 0;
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
                const bool isOwn = areOfOneWorkload(frame, pod, frame.pods[attempt.pod]);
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
            return areOfOneWorkload(frame, pod, waiting) && pod.owner != waiting.owner &&
                   frame.workloads[frame.ownerOf(pod)->owner].bounds().surge > 0;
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
std::string unusableText(const Frame& frame, const Pod& waiting, const std::string& resource)
{
    const Workload& focus = frame.focused();
    if (waiting.owner != focus.current ||
        requestOf(*nextPodTemplate(frame, focus), resource) == 0) {
        return {};
    }
    const FreeCapacity room = freeCapacity(frame, resource);
    return room.unusable.empty() || room.unusable.front().why == UnusableReason::Fragmented
               ? ""
               : fmt::format("What is free cannot be used: {}.", unusableCapacityText(room));
}

std::vector<CalculationLine> demandLines(const RoomHolders& holders)
{
    const CommonUnit unit(holders.resource,
                          {holders.active, holders.terminating, holders.waiting, holders.capacity});
    std::vector<CalculationLine> lines{{"held", "by active Pods", unit.quantity(holders.active)}};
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

/// Explains an attempt that failed for lack of a resource: sets the headline and the calculation,
/// and says which Pods hold the resource.
void explainLackOfRoom(Explanation& result, const Frame& frame, const Attempt& attempt,
                       const std::string& resource)
{
    const Pod& pod = frame.pods[attempt.pod];
    const RoomHolders holders = roomHolders(frame, attempt, resource);
    const Amount needed = requestOf(*pod.podTemplate, resource);
    const CommonUnit unit(resource, {needed, holders.largestNode, holders.free, holders.mostFree});
    if (needed > holders.largestNode) {
        result.headline =
            fmt::format("No node that could take the Pod has {}", amountText(resource, needed));
        result.why = "It would not fit even on an empty one, so waiting will not help.";
        result.arithmetic = {{"largest node", "allocatable", unit.quantity(holders.largestNode)},
                             {"this Pod", "requests", unit.quantity(needed)}};
        return;
    }
    const std::string unusable = holders.leaving.empty() ? unusableText(frame, pod, resource) : "";
    result.why = unusable.empty() ? holdersText(frame, pod, holders) : unusable;
    if (holders.demand() > holders.capacity) {
        result.headline = fmt::format(
            "Demand is {} and the cluster has {}", amountText(resource, holders.demand()),
            CommonUnit(resource, {holders.demand(), holders.capacity}).quantity(holders.capacity));
        result.arithmetic = demandLines(holders);
        return;
    }
    if (holders.free >= needed) {
        result.headline =
            fmt::format("Enough {}{} free, but not on any one node", resourceNoun(resource),
                        isExtendedResource(resource) ? "s are" : " is");
    } else {
        result.headline = fmt::format("No node that could take the Pod has {} free",
                                      amountText(resource, needed));
    }
    result.arithmetic = {
        {"free", "on those nodes together", unit.quantity(holders.free)},
        {"free", "on the best one", unit.quantity(holders.mostFree)},
        {"this Pod", "requests",
         fmt::format("{} > {}", unit.quantity(needed), unit.quantity(holders.mostFree))}};
}

constexpr std::size_t mostSchedulingLines = 4;

Explanation schedulerExplanation(std::string_view part)
{
    Explanation result;
    result.actor = fmt::format("Scheduler · {}", part);
    return result;
}

template <typename Predicate>
std::vector<std::string> nodeNamesWhere(const Frame& frame, const Attempt& attempt, Predicate holds)
{
    std::vector<std::string> names;
    for (const NodeVerdict& verdict : attempt.verdicts) {
        if (holds(verdict)) {
            names.push_back(frame.nodes[verdict.node].name());
        }
    }
    return names;
}

bool isRejectedNode(const NodeVerdict& verdict)
{
    return verdict.filterFailure.has_value();
}

std::string firstRejectionText(const Frame& frame, const Attempt& attempt)
{
    for (const NodeVerdict& verdict : attempt.verdicts) {
        if (verdict.filterFailure) {
            return rejectionText(frame, verdict.node, *verdict.filterFailure);
        }
    }
    return {};
}

/// The calculation: nodes examined - nodes that each filter rejects = nodes that fit.
std::vector<CalculationLine> filterLines(const Attempt& attempt)
{
    std::vector<std::pair<std::string, int>> rejections;
    int examined = 0;
    for (const NodeVerdict& verdict : attempt.verdicts) {
        examined += verdict.examined ? 1 : 0;
        if (!verdict.filterFailure) {
            continue;
        }
        const std::string title = filterFailureTitle(*verdict.filterFailure);
        auto same = std::ranges::find(rejections, title, &std::pair<std::string, int>::first);
        if (same == rejections.end()) {
            same = rejections.emplace(same, title, 0);
        }
        ++same->second;
    }
    while (rejections.size() >= mostSchedulingLines) {
        const int folded = rejections.back().second;
        rejections.pop_back();
        rejections.back() = {"other reasons", rejections.back().second + folded};
    }

    std::vector<CalculationLine> lines;
    std::string sum = std::to_string(examined);
    for (const auto& [title, nodes] : rejections) {
        lines.push_back({"ruled out", title, std::to_string(nodes)});
        sum += fmt::format(" - {}", nodes);
    }
    lines.push_back({"nodes that fit", rejections.empty() ? "all that were tried" : sum,
                     std::to_string(attempt.decision.feasibleNodes)});
    return lines;
}

Explanation explainOnlyNode(const Frame& before, const Attempt& attempt, const NodeState& node)
{
    Explanation result = schedulerExplanation("score");
    result.headline = fmt::format("{} is the only node for {}", node.name(),
                                  podByVersion(before, before.pods[attempt.pod], "the"));
    result.why = "With one node to choose from, the scheduler does not score it.";
    if (before.nodes.size() > 1) {
        result.why += " " + firstRejectionText(before, attempt);
        result.arithmetic = filterLines(attempt);
    }
    return result;
}

Explanation explainTie(const Frame& before, const Attempt& attempt, const NodeVerdict& winner)
{
    const std::vector<std::string> tied =
        nodeNamesWhere(before, attempt, [&](const NodeVerdict& verdict) {
            return verdict.passed() && verdict.total == winner.total;
        });
    const std::string& name = before.nodes[winner.node].name();
    Explanation result = schedulerExplanation("score");
    result.headline =
        fmt::format("{} tie at {}, and {} is chosen",
                    sentenceCase(counted(std::ssize(tied), "node")), winner.total, name);
    result.why = fmt::format("Kubernetes breaks ties at random {} {}. Rollscope takes the "
                             "first, so that every run is the same.",
                             tied.size() == 2 ? "between" : "among", listed(tied, 3));
    result.arithmetic = {{name, scoreSumText(winner), std::to_string(winner.total)}};
    return result;
}

/// The reason from the latest filter that rejected a node, which is the most useful one.
const FitFailure::Reason* furthestReason(const FitFailure& failure)
{
    const auto found =
        std::ranges::max_element(failure.reasons, {}, [](const FitFailure::Reason& reason) {
            return std::tuple(reason.filter, reason.nodes, isExtendedResource(reason.resource));
        });
    return found == failure.reasons.end() ? nullptr : &*found;
}

} // namespace

Explanation explainFilter(const Frame& before, const Attempt& attempt)
{
    if (!attempt.decision.node) {
        return explainNoFit(before, attempt);
    }
    const int fit = attempt.decision.feasibleNodes;
    const int nodes = static_cast<int>(before.nodes.size());
    const auto rejected = std::ranges::count_if(attempt.verdicts, isRejectedNode);
    const std::string pod = podByVersion(before, before.pods[attempt.pod], "the");

    Explanation result = schedulerExplanation("filter");
    result.arithmetic = filterLines(attempt);
    if (fit + rejected < nodes) {
        result.headline = fmt::format("{} nodes can take {}, and that is enough", fit, pod);
        result.why = fmt::format(
            "In a large cluster the scheduler stops once it has found enough. It tried {} of {} "
            "nodes, and the next Pod starts where it left off.",
            fit + rejected, nodes);
    } else if (rejected == 0) {
        result.headline =
            fmt::format("{} can take {}", nodes == 1 ? "The only node" : "Every node", pod);
        result.why = "First the scheduler rules out the nodes that cannot run the Pod: for a "
                     "cordon, a taint, labels, ports, resources or other Pods. Here all pass.";
    } else {
        result.headline = fmt::format("{} of {} can take {}", sentenceCase(numberWord(fit)),
                                      counted(nodes, "node"), pod);
        result.why = firstRejectionText(before, attempt) +
                     " A node that fails one filter is out, however well it would score.";
    }
    return result;
}

Explanation explainScore(const Frame& before, const Attempt& attempt)
{
    if (!attempt.decision.node) {
        return explainNoFit(before, attempt);
    }
    const NodeVerdict& winner = attempt.verdicts[*attempt.decision.node];
    if (!attempt.runnerUp) {
        return explainOnlyNode(before, attempt, before.nodes[winner.node]);
    }
    if (!attempt.decidingColumn) {
        return explainTie(before, attempt, winner);
    }
    const std::size_t column = *attempt.decidingColumn;
    const NodeVerdict& second = attempt.verdicts[*attempt.runnerUp];
    Explanation result = schedulerExplanation("score");
    result.headline = fmt::format("{} scores highest: {}", before.nodes[winner.node].name(),
                                  scoreAdvantage(winner.parts[column].basis));
    result.why = fmt::format("It beats {} by {} to {}. Its biggest lead is in {}: {} against {}.",
                             before.nodes[second.node].name(), winner.total, second.total,
                             attempt.columns[column].name, winner.parts[column].points,
                             second.parts[column].points);
    if (std::holds_alternative<LeastAllocated>(winner.parts[column].basis)) {
        result.why += " Requests decide, not what the Pods really use.";
    }
    result.arithmetic = scoreCalculation(attempt, winner.node, column);
    return result;
}

Explanation explainBind(const Frame& before, const Attempt& attempt)
{
    if (!attempt.decision.node) {
        return explainNoFit(before, attempt);
    }
    const Pod& pod = before.pods[attempt.pod];
    const NodeState& node = before.nodes[*attempt.decision.node];
    Explanation result = schedulerExplanation("bind");
    result.headline =
        sentenceCase(fmt::format("{} is bound to {}", podByVersion(before, pod, "a"), node.name()));
    for (const Resources::Entry& request : pod.podTemplate->requests) {
        if (request.amount > 0 && result.arithmetic.size() < mostSchedulingLines) {
            const Amount free = node.free(request.name);
            const CommonUnit unit(request.name, {free, request.amount});
            result.arithmetic.push_back(
                {resourceNoun(request.name) + " free",
                 fmt::format("{} - {}", unit.number(free), unit.number(request.amount)),
                 unit.quantity(free - request.amount)});
        }
    }
    result.why = fmt::format(
        "The scheduler only writes the node's name into the Pod; the kubelet there starts it. {}",
        result.arithmetic.empty() ? "The Pod requests nothing, so nothing is reserved for it."
                                  : "What it requests is reserved until it is gone, used or not.");
    if (pod.unschedulable && before.now > pod.created && pod.created >= 0s) {
        result.why += fmt::format(" It had waited {}.", durationText(before.now - pod.created));
    }
    return result;
}

Explanation explainNoFit(const Frame& before, const Attempt& attempt)
{
    const Pod& pod = before.pods[attempt.pod];
    Explanation result = schedulerExplanation("filter");
    result.headline = fmt::format("No node can take {}", podByVersion(before, pod, "the"));
    const std::string message = fmt::format("“{}”", attempt.decision.failure.message());
    result.why = message;
    result.arithmetic = filterLines(attempt);

    const FitFailure::Reason* reason = furthestReason(attempt.decision.failure);
    if (const std::string remark = priorityRemark(before, attempt); !remark.empty()) {
        result.why = remark + " " + message;
        return result;
    }
    if (!reason) {
        return result;
    }
    if (reason->filter == Filter::NodeResourcesFit && reason->resource != podsResource) {
        explainLackOfRoom(result, before, attempt, reason->resource);
        result.why += " " + message;
        return result;
    }
    for (const NodeVerdict& verdict : attempt.verdicts) {
        if (verdict.filterFailure &&
            reasonsOf(*verdict.filterFailure).front().text == reason->text) {
            result.why =
                rejectionText(before, verdict.node, *verdict.filterFailure) + " " + message;
            break;
        }
    }
    return result;
}

} // namespace rollscope::explanation
