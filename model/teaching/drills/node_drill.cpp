#include "model/explanation/wording/scheduling_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/scheduler/attempt.h"
#include "model/teaching/drills/drill_setup.h"
#include "model/teaching/drills/generators.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::teaching {
namespace {

/// Nodes and requests have this many Gi to a CPU, so that the balance score, which is hard to
/// calculate by hand, is the same wherever the Pod fits.
constexpr int gibibytesPerCpu = 2;
constexpr int minimumLead = 5;

enum class NodeCondition { Plain, Tainted, SoftTainted, Cordoned, NoCpu, NoMemory };
enum class DiskRule { None, Required, Preferred };

struct DrillNode {
    std::string name;
    NodeCondition condition = NodeCondition::Plain;
    int cpus = 0;
    int usedCpus = 0;
    int usedGibibytes = 0;
    bool hasSsd = false;
};

struct DrillPod {
    int cpus = 0;
    DiskRule diskRule = DiskRule::None;
    bool tolerates = false;
};

DrillNode randomNode(SeededRandom& rng, int index, const DrillPod& pod)
{
    using enum NodeCondition;
    DrillNode node{fmt::format("node-{}", index + 1)};
    node.condition =
        rng.pick({Plain, Plain, Plain, Tainted, Tainted, SoftTainted, Cordoned, NoCpu, NoMemory});
    node.cpus = rng.pick({8, 8, 16});
    // Keep a node that is otherwise ruled out mostly empty, so that it looks like a good answer.
    node.usedCpus = rng.between(1, node.condition == Plain ? node.cpus - pod.cpus : 3);
    node.usedGibibytes = gibibytesPerCpu * node.usedCpus;
    if (node.condition == NoCpu) {
        node.usedCpus = node.cpus - pod.cpus + 1;
    } else if (node.condition == NoMemory) {
        node.usedGibibytes = gibibytesPerCpu * (node.cpus - pod.cpus) + 1;
    }
    node.hasSsd = !rng.oneIn(3);
    return node;
}

std::string_view taintEffect(NodeCondition condition)
{
    return condition == NodeCondition::Tainted       ? "NoSchedule"
           : condition == NodeCondition::SoftTainted ? "PreferNoSchedule"
                                                     : "";
}

void addNode(DrillSetup& plan, std::vector<DrillFact>& facts, const DrillNode& node,
             DiskRule diskRule)
{
    const int gibibytes = gibibytesPerCpu * node.cpus;
    plan.nodes += fmt::format("- name: {}\n  allocatable: {{cpu: {}, memory: {}Gi}}\n", node.name,
                              node.cpus, gibibytes);
    std::string fact = fmt::format("{} of {} CPUs and {} of {}Gi requested", node.usedCpus,
                                   node.cpus, node.usedGibibytes, gibibytes);
    if (diskRule != DiskRule::None) {
        const std::string_view disk = node.hasSsd ? "ssd" : "hdd";
        plan.nodes += fmt::format("  labels: {{disk: {}}}\n", disk);
        fact += fmt::format("; label disk={}", disk);
    }
    if (const std::string_view effect = taintEffect(node.condition); !effect.empty()) {
        plan.nodes += fmt::format("  taints: [{{key: team, value: batch, effect: {}}}]\n", effect);
        fact += fmt::format("; taint team=batch:{}", effect);
    } else if (node.condition == NodeCondition::Cordoned) {
        plan.nodes += "  unschedulable: true\n";
        fact += "; cordoned";
    }
    facts.push_back({node.name, fact});
    plan.otherPods += fmt::format(R"(- apiVersion: v1
  kind: Pod
  metadata: {{name: other-on-{0}}}
  spec:
    nodeName: {0}
    containers:
      - name: main
        image: other:v1
        resources:
          requests: {{cpu: {1}, memory: {2}Gi}}
)",
                                  node.name, node.usedCpus, node.usedGibibytes);
}

void addPod(DrillSetup& plan, std::vector<DrillFact>& facts, const DrillPod& pod)
{
    const int gibibytes = gibibytesPerCpu * pod.cpus;
    plan.resources = fmt::format("requests: {{cpu: {}, memory: {}Gi}}\n", pod.cpus, gibibytes);
    std::string fact = fmt::format("requests {} CPUs and {}Gi", pod.cpus, gibibytes);
    if (pod.diskRule == DiskRule::Required) {
        plan.placement = "nodeSelector: {disk: ssd}\n";
        fact += "; nodeSelector disk=ssd";
    } else if (pod.diskRule == DiskRule::Preferred) {
        plan.placement = R"(affinity:
  nodeAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 50
        preference:
          matchExpressions:
            - {key: disk, operator: In, values: [ssd]}
)";
        fact += "; preferred node affinity for disk=ssd";
    }
    if (pod.tolerates) {
        plan.placement += "tolerations: [{key: team, value: batch}]\n";
        fact += "; tolerates team=batch";
    }
    facts.push_back({"The Pod", fact, true});
}

struct NodeLoss {
    std::string brief; ///< for the arithmetic
    std::string mistake;
};

NodeLoss filteredOut(const FilterFailure& filterFailure)
{
    if (std::holds_alternative<NodeCordoned>(filterFailure)) {
        return {"cordoned", "That overlooks the cordon. A cordoned node keeps its Pods and takes "
                            "no new one, however empty it is."};
    }
    if (std::holds_alternative<UntoleratedTaint>(filterFailure)) {
        return {"taint not tolerated", "That overlooks the taint. NoSchedule rules a node out, "
                                       "before any scoring, for a Pod that does not tolerate it."};
    }
    if (const auto* room = std::get_if<InsufficientResources>(&filterFailure)) {
        const std::string lack = "too little " + resourceNoun(room->lacks.front().resource);
        return {lack, "That checks only one resource. Every request must fit, and this node has " +
                          lack + " left."};
    }
    return {"wrong label", "That treats the nodeSelector as a preference. It is a filter: a node "
                           "without the label is never scored."};
}

/// Explains a node's loss by the plugin in which it is furthest behind the winner.
NodeLoss outscored(const Attempt& attempt, const NodeVerdict& loser, const NodeVerdict& winner)
{
    std::size_t worst = 0;
    const auto gap = [&](std::size_t at) {
        return winner.parts[at].points - loser.parts[at].points;
    };
    for (std::size_t column = 1; column < attempt.columns.size(); ++column) {
        worst = gap(column) > gap(worst) ? column : worst;
    }
    const std::string brief =
        fmt::format("{} behind on {}", gap(worst), attempt.columns[worst].title);
    const ScoreInputs& basis = loser.parts[worst].basis;
    if (std::holds_alternative<UntoleratedTaints>(basis)) {
        return {brief, "That ignores the PreferNoSchedule taint. It rules nothing out, but it "
                       "costs more points than room or affinity can win."};
    }
    if (std::holds_alternative<PreferredLabels>(basis)) {
        return {brief, "That ignores the preferred affinity. It is only a score, but one that "
                       "outweighs any difference in room."};
    }
    return {brief, "That node fits, but by default the scheduler spreads. It prefers the largest "
                   "share left free: not the tightest fit, nor the most CPUs."};
}

void answerFrom(Drill& drill, const Frame& before, const Attempt& attempt,
                std::optional<NodeId> won)
{
    for (const NodeVerdict& verdict : attempt.verdicts) {
        const std::string& name = before.nodes[verdict.node].name();
        const NodeLoss loss = verdict.filterFailure ? filteredOut(*verdict.filterFailure)
                              : verdict.node == won
                                  ? NodeLoss{"wins", {}}
                                  : outscored(attempt, verdict, attempt.verdicts[*won]);
        drill.choices.push_back({name, loss.mistake});
        drill.arithmetic.push_back(
            {name, loss.brief, verdict.parts.empty() ? "" : std::to_string(verdict.total)});
    }
    drill.choices.push_back({"None: the Pod stays Pending",
                             won ? "That rules out too much. One node that passes every filter is "
                                   "enough, and preferences never rule a node out."
                                 : ""});
    drill.why = won ? explainScore(before, attempt).why
                    : "Every node fails a filter, so there is nothing to score. The Pod waits "
                      "until something changes.";
}

} // namespace

Drill makeNodeDrill(SeededRandom& rng)
{
    using enum DiskRule;
    const DrillPod pod{rng.between(2, 3), rng.pick({None, None, Required, Preferred}),
                       rng.oneIn(4)};
    DrillSetup plan{.replicas = 0, .versions = 1, .nodes = {}};
    plan.commands = {fmt::format("kubectl scale deploy/{} --replicas=1", plan.name)};
    Drill drill{.question = "The first Pod of a Deployment is created. Which node does the default "
                            "scheduler give it?",
                .view = ViewKind::Scheduler};
    addPod(plan, drill.facts, pod);
    drill.listing =
        "# The Pod's spec\n" + plan.placement + "containers:\n- resources:\n    " + plan.resources;
    for (int index = 0, count = rng.between(3, 4); index < count; ++index) {
        addNode(plan, drill.facts, randomNode(rng, index, pod), pod.diskRule);
    }
    drill.document = plan.document(DrillTopic::NodeChoice);

    const Story story(readScenario(drill.document));
    const Trace& trace = story.track(0).trace;
    const Event& decision = *std::ranges::find_if(trace.events(), [](const Event& event) {
        return event.as<PodBound>() != nullptr || event.as<PodUnschedulable>() != nullptr;
    });
    const auto* bound = decision.as<PodBound>();
    const Frame before = trace.frameBefore(decision.id);
    const Attempt attempt = explainAttempt(
        before, before.pods[bound ? bound->pod : decision.as<PodUnschedulable>()->pod], NodeId{});
    if (attempt.runnerUp &&
        attempt.verdicts[bound->node].total - attempt.verdicts[*attempt.runnerUp].total <
            minimumLead) {
        return {};
    }
    answerFrom(drill, before, attempt, bound ? std::optional(bound->node) : std::nullopt);
    drill.step = story.stepOf(0, decision.id);
    return drill;
}

} // namespace rollscope::teaching
