#include "model/explanation/wording/scheduling_words.h"

#include "model/explanation/wording/common_unit.h"
#include "model/explanation/wording/durations.h"
#include "model/explanation/wording/room_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {

namespace {

constexpr std::size_t mostSchedulingLines = 4;

Explanation schedulerSays(std::string_view part)
{
    Explanation explanation;
    explanation.actor = fmt::format("Scheduler · {}", part);
    return explanation;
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
    return verdict.objection.has_value();
}

std::string firstRejectionText(const Frame& frame, const Attempt& attempt)
{
    for (const NodeVerdict& verdict : attempt.verdicts) {
        if (verdict.objection) {
            return rejectionText(frame, verdict.node, *verdict.objection);
        }
    }
    return {};
}

/// The calculation: nodes examined - nodes that each filter rejects = nodes that fit.
std::vector<Working> filterWorkings(const Attempt& attempt)
{
    std::vector<std::pair<std::string, int>> rejections;
    int examined = 0;
    for (const NodeVerdict& verdict : attempt.verdicts) {
        examined += verdict.examined ? 1 : 0;
        if (!verdict.objection) {
            continue;
        }
        const std::string title = objectionTitle(*verdict.objection);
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

    std::vector<Working> lines;
    std::string sum = std::to_string(examined);
    for (const auto& [title, nodes] : rejections) {
        lines.push_back({"ruled out", title, std::to_string(nodes)});
        sum += fmt::format(" - {}", nodes);
    }
    lines.push_back({"nodes that fit", rejections.empty() ? "all that were tried" : sum,
                     std::to_string(attempt.decision.feasibleNodes)});
    return lines;
}

Explanation explainLoneNode(const Frame& before, const Attempt& attempt, const NodeState& node)
{
    Explanation explanation = schedulerSays("score");
    explanation.headline = fmt::format("{} is the only node for {}", node.name(),
                                       namedPod(before, before.pods[attempt.pod]));
    explanation.why = "With one node to choose from, the scheduler does not score it.";
    if (before.nodes.size() > 1) {
        explanation.why += " " + firstRejectionText(before, attempt);
        explanation.arithmetic = filterWorkings(attempt);
    }
    return explanation;
}

Explanation explainTie(const Frame& before, const Attempt& attempt, const NodeVerdict& winner)
{
    const std::vector<std::string> tied =
        nodeNamesWhere(before, attempt, [&](const NodeVerdict& verdict) {
            return verdict.passed() && verdict.total == winner.total;
        });
    const std::string& name = before.nodes[winner.node].name();
    Explanation explanation = schedulerSays("score");
    explanation.headline =
        fmt::format("{} tie at {}, and {} is chosen",
                    sentenceCase(counted(std::ssize(tied), "node")), winner.total, name);
    explanation.why = fmt::format("Kubernetes breaks ties at random {} {}. Rollscope takes the "
                                  "first, so that every run is the same.",
                                  tied.size() == 2 ? "between" : "among", listed(tied, 3));
    explanation.arithmetic = {{name, scoreSumText(winner), std::to_string(winner.total)}};
    return explanation;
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
    const std::string pod = namedPod(before, before.pods[attempt.pod]);

    Explanation explanation = schedulerSays("filter");
    explanation.arithmetic = filterWorkings(attempt);
    if (fit + rejected < nodes) {
        explanation.headline = fmt::format("{} nodes can take {}, and that is enough", fit, pod);
        explanation.why = fmt::format(
            "In a large cluster the scheduler stops once it has found enough. It tried {} of {} "
            "nodes, and the next Pod starts where it left off.",
            fit + rejected, nodes);
    } else if (rejected == 0) {
        explanation.headline =
            fmt::format("{} can take {}", nodes == 1 ? "The only node" : "Every node", pod);
        explanation.why = "First the scheduler rules out the nodes that cannot run the Pod: for a "
                          "cordon, a taint, labels, ports, resources or other Pods. Here all pass.";
    } else {
        explanation.headline = fmt::format("{} of {} can take {}", sentenceCase(numberWord(fit)),
                                           counted(nodes, "node"), pod);
        explanation.why = firstRejectionText(before, attempt) +
                          " A node that fails one filter is out, however well it would score.";
    }
    return explanation;
}

Explanation explainScore(const Frame& before, const Attempt& attempt)
{
    if (!attempt.decision.node) {
        return explainNoFit(before, attempt);
    }
    const NodeVerdict& winner = attempt.verdicts[*attempt.decision.node];
    if (!attempt.runnerUp) {
        return explainLoneNode(before, attempt, before.nodes[winner.node]);
    }
    if (!attempt.decider) {
        return explainTie(before, attempt, winner);
    }
    const std::size_t column = *attempt.decider;
    const NodeVerdict& second = attempt.verdicts[*attempt.runnerUp];
    Explanation explanation = schedulerSays("score");
    explanation.headline = fmt::format("{} scores highest: {}", before.nodes[winner.node].name(),
                                       scoreMerit(winner.parts[column].basis));
    explanation.why = fmt::format(
        "It beats {} by {} to {}. Its biggest lead is in {}: {} against {}.",
        before.nodes[second.node].name(), winner.total, second.total, attempt.columns[column].name,
        winner.parts[column].points, second.parts[column].points);
    if (std::holds_alternative<RoomLeft>(winner.parts[column].basis)) {
        explanation.why += " Requests decide, not what the Pods really use.";
    }
    explanation.arithmetic = scoreWorkings(attempt, winner.node, column);
    return explanation;
}

Explanation explainBind(const Frame& before, const Attempt& attempt)
{
    if (!attempt.decision.node) {
        return explainNoFit(before, attempt);
    }
    const Pod& pod = before.pods[attempt.pod];
    const NodeState& node = before.nodes[*attempt.decision.node];
    Explanation explanation = schedulerSays("bind");
    explanation.headline =
        sentenceCase(fmt::format("{} is bound to {}", namedPod(before, pod), node.name()));
    for (const Resources::Entry& request : pod.podTemplate->requests) {
        if (request.amount > 0 && explanation.arithmetic.size() < mostSchedulingLines) {
            const Amount free = node.free(request.name);
            const CommonUnit unit(request.name, {free, request.amount});
            explanation.arithmetic.push_back(
                {resourceNoun(request.name) + " free",
                 fmt::format("{} - {}", unit.number(free), unit.number(request.amount)),
                 unit.quantity(free - request.amount)});
        }
    }
    explanation.why = fmt::format(
        "The scheduler only writes the node's name into the Pod; the kubelet there starts it. {}",
        explanation.arithmetic.empty()
            ? "The Pod requests nothing, so nothing is reserved for it."
            : "What it requests is reserved until it is gone, used or not.");
    if (pod.unschedulable && before.now > pod.created && pod.created >= 0s) {
        explanation.why +=
            fmt::format(" It had waited {}.", durationText(before.now - pod.created));
    }
    return explanation;
}

Explanation explainNoFit(const Frame& before, const Attempt& attempt)
{
    const Pod& pod = before.pods[attempt.pod];
    Explanation explanation = schedulerSays("filter");
    explanation.headline = fmt::format("No node can take {}", namedPod(before, pod));
    explanation.why = fmt::format("“{}”", attempt.decision.failure.message());
    explanation.arithmetic = filterWorkings(attempt);

    const FitFailure::Reason* reason = furthestReason(attempt.decision.failure);
    if (!reason) {
        return explanation;
    }
    if (reason->filter == Filter::NodeResourcesFit && reason->resource != podsResource) {
        explainLackOfRoom(explanation, before, attempt, reason->resource);
        return explanation;
    }
    for (const NodeVerdict& verdict : attempt.verdicts) {
        if (verdict.objection && reasonsOf(*verdict.objection).front().text == reason->text) {
            explanation.why += " " + rejectionText(before, verdict.node, *verdict.objection);
            break;
        }
    }
    return explanation;
}

} // namespace rollscope::explanation
