#include "model/explanation/wording/words.h"
#include "model/simulation/analysis/budget.h"
#include "model/teaching/drills/drill_setup.h"
#include "model/teaching/drills/generators.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::teaching {
namespace {

struct GpuSetup {
    DrillSetup rollout;
    int each = 1; ///< GPUs a Pod
    int nodes = 0;
    int perNode = 0;

    int podsThatFit() const { return nodes * (perNode / each); }
};

std::string gpusText(Amount gpus)
{
    return amountText(gpuResource, gpus);
}

Drill gpuDrillOf(GpuSetup plan)
{
    DrillSetup& rollout = plan.rollout;
    rollout.resources = fmt::format("limits: {{{}: {}}}\n", gpuResource, plan.each);
    rollout.nodes =
        fmt::format("- name: gpu\n  count: {}\n  allocatable: {{cpu: 64, memory: 512Gi, {}: {}}}\n",
                    plan.nodes, gpuResource, plan.perNode);
    Drill drill{.facts = strategyFacts(rollout),
                .listing = rollout.excerpt(rollout.graceYaml() + "containers:\n- resources:\n    " +
                                           rollout.resources),
                .settings = rollout.excerpt(),
                .arithmetic = boundsLines(rollout.deployment()),
                .document = rollout.document(DrillTopic::GpuBudget),
                .view = ViewKind::Capacity};
    drill.facts.push_back({"Each Pod", "takes " + gpusText(plan.each), true});
    drill.facts.push_back({"A new Pod", fmt::format("is Ready after {} s", rollout.start)});
    drill.facts.push_back({"An old Pod", fmt::format("takes {} s to shut down", rollout.drain)});
    return drill;
}

std::vector<DrillChoice> budgetMistakes(const GpuSetup& plan, const Budget& budget)
{
    const Amount needed = budget.needed();
    return {
        {gpusText(needed - budget.terminating),
         "That leaves out terminating Pods. They no longer count against maxSurge, but they hold "
         "their GPUs until they exit."},
        {gpusText(needed / plan.each), "That counts Pods. Each of them takes several GPUs."},
        {gpusText(2 * budget.steady + budget.recovery()),
         "That is a second full set, as blue/green needs. Here the two versions are never both "
         "at full size."},
        {gpusText(budget.steady + budget.recovery()),
         "That is enough between rollouts. During the rollout, old and new Pods hold GPUs "
         "together."},
        {gpusText(needed - budget.recovery()),
         "That is the peak itself, with nothing left for the spare Pod."}};
}

Drill askForBudget(SeededRandom& rng, GpuSetup plan)
{
    plan.perNode = std::max(4, 2 * plan.each);
    plan.nodes = 2 * plan.rollout.replicas * plan.each / plan.perNode + 1;
    Drill drill = gpuDrillOf(plan);
    drill.question = "You roll out a new model. How many GPUs do you need so that no new Pod ever "
                     "waits for one, with room for one spare Pod even at the peak?";
    const Story story(readScenario(drill.document));
    const PlayedTrack& played = story.track(0);
    const WorkloadSample& busiest = peakSample(played.summary);
    const Amount peak = Amount{busiest.counts.existing()} * plan.each;
    const Budget budget = checkCapacity(played.trace, played.summary, story.notes()).budget;
    // The Capacity view adds up worst cases. Skip drills where they do not coincide.
    if (budget.needed() - budget.recovery() != peak) {
        return {};
    }
    drill.choices = choicesOf(rng, gpusText(budget.needed()), budgetMistakes(plan, budget));
    drill.why = fmt::format("A Pod holds its GPUs until it has exited, so terminating Pods add to "
                            "replicas and surge. The peak comes at {}.",
                            clockText(busiest.at));
    drill.arithmetic.push_back(
        {"Pods",
         fmt::format("{} + {} surge + {} stopping + {} spare", plan.rollout.replicas,
                     budget.surge / plan.each, budget.terminating / plan.each, budget.recoveryPods),
         std::to_string(budget.needed() / plan.each)});
    drill.arithmetic.push_back({"GPUs",
                                fmt::format("{} × {}", budget.needed() / plan.each, plan.each),
                                std::to_string(budget.needed())});
    drill.step = lastStepAt(story, busiest.at);
    return drill;
}

std::vector<DrillChoice> outcomeChoices(const GpuSetup& plan, Verdict verdict)
{
    const bool isScattered = plan.nodes * plan.perNode / plan.each > plan.podsThatFit();
    const std::string scattered =
        isScattered ? " A Pod's GPUs must be on one node, so those left over cannot be used." : "";
    std::vector<DrillChoice> choices{
        {"It completes, and no Pod waits for a GPU",
         "That finds room for every Pod at once. Surge Pods need GPUs of their own, and "
         "terminating Pods hold theirs until they exit." +
             scattered},
        {"It completes, but new Pods wait for GPUs on the way",
         verdict != Verdict::Deadlocks
             ? "That counts more Pods than ever exist together. Even the peak fits."
             : "That expects an old Pod to make room. With no Pod allowed to be unavailable, none "
               "stops until a new one is available." +
                   scattered},
        {"It never completes: the new Pods stay Pending",
         plan.podsThatFit() > plan.rollout.replicas
             ? "That only happens on a full cluster. Room for one Pod is enough to continue."
             : "That makes old Pods wait for new ones. This strategy removes some first, and their "
               "GPUs are freed."},
        {"The scheduler evicts old Pods to make room",
         "That expects preemption, which only evicts Pods of lower priority. Old and new Pods "
         "have the same."}};
    // The question does not ask about the margin, so "tight" is the first answer too.
    const std::size_t waits = verdict == Verdict::Waits ? 1 : 0;
    choices[verdict == Verdict::Deadlocks ? 2 : waits].mistake.clear();
    return choices;
}

Drill askForOutcome(SeededRandom& rng, GpuSetup plan)
{
    plan.perNode = plan.each == 1 ? rng.pick({1, 2, 4}) : rng.pick({4, 6, 8});
    const int podsPerNode = plan.perNode / plan.each;
    const int spare = rng.pick({0, 0, 0, 0, 1, 2, 4});
    plan.nodes = (plan.rollout.replicas + spare + podsPerNode - 1) / podsPerNode;
    if (!plan.rollout.isRecreate() && rng.oneIn(2)) {
        plan.rollout.maxSurge = CountOrPercent{rng.between(1, 2)};
        plan.rollout.maxUnavailable = CountOrPercent{};
    }
    Drill drill = gpuDrillOf(plan);
    drill.facts.push_back(
        {"The cluster", fmt::format("{} {} of {}, used by nothing else", plan.nodes,
                                    agree(plan.nodes, "node", "nodes"), gpusText(plan.perNode))});
    drill.question = "You roll out a new model. What happens?";
    const Story story(readScenario(drill.document));
    const PlayedTrack& played = story.track(0);
    const Verdict verdict =
        checkCapacity(played.trace, played.summary, story.notes()).verdict().value();
    drill.choices = outcomeChoices(plan, verdict);

    const auto& samples = played.summary.samples;
    const auto waiting = std::ranges::find_if(
        samples, [](const WorkloadSample& each) { return each.counts.pending > 0; });
    const WorkloadSample& shown = waiting == samples.end() ? peakSample(played.summary) : *waiting;
    drill.why = verdict == Verdict::Deadlocks
                    ? "A new Pod needs GPUs that an old one holds, and no old Pod "
                      "can stop until a new one is available. This is a deadlock."
                : verdict == Verdict::Waits
                    ? fmt::format("At {} there are more Pods than fit. Old Pods do "
                                  "stop, so each new one gets its GPUs in the end.",
                                  clockText(shown.at))
                    : "Even at the peak, every Pod fits, terminating ones included.";
    drill.arithmetic.push_back({"Pods that fit",
                                fmt::format("{} × {} a node", plan.nodes, podsPerNode),
                                std::to_string(plan.podsThatFit())});
    drill.arithmetic.push_back(
        {"Pods",
         fmt::format("{} active + {} terminating", shown.counts.active(), shown.counts.terminating),
         std::to_string(shown.counts.existing())});
    drill.step = lastStepAt(story, shown.at);
    return drill;
}

} // namespace

Drill makeGpuDrill(SeededRandom& rng)
{
    GpuSetup plan{randomRollout(rng, 10)};
    if (plan.rollout.isRecreate() && !rng.oneIn(4)) {
        return {}; // its answer is always the same, so keep it rare
    }
    plan.rollout.name = "llm";
    plan.rollout.start = rng.pick({120, 240});
    plan.rollout.drain = rng.pick({30, 60, 90, 150, 300});
    plan.rollout.grace = plan.rollout.drain + DrillSetup::usualGrace;
    plan.each = rng.pick({1, 1, 2, 2, 4});
    // Do not ask for Recreate's budget: it counts terminating Pods, though no new Pod runs next to
    // them.
    return plan.rollout.isRecreate() || rng.oneIn(4) ? askForOutcome(rng, plan)
                                                     : askForBudget(rng, plan);
}

} // namespace rollscope::teaching
