#include "model/teaching/drills/drill_setup.h"
#include "model/teaching/drills/generators.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::teaching {
namespace {

std::string peakText(int pods)
{
    return fmt::format("{} Pods", pods);
}

std::vector<DrillChoice> recreatePeakMistakes(DrillSetup plan)
{
    plan.strategy = Strategy::RollingUpdate;
    return {{peakText(2 * plan.replicas), "That starts the new Pods while the old ones shut down. "
                                          "Recreate waits until the last is gone."},
            {peakText(plan.deployment().bounds().ceiling()),
             "That adds the default surge, which only RollingUpdate has."},
            {peakText(plan.replicas + 1), "That lets one new Pod start early. Recreate lets none."},
            {peakText(figuresOf(plan).peakPods),
             "That is the peak of a rolling update. Recreate never mixes old Pods and new."}};
}

std::vector<DrillChoice> rollingPeakMistakes(const DrillSetup& plan)
{
    const Bounds bounds = plan.deployment().bounds();
    std::vector<DrillChoice> mistakes{
        {peakText(bounds.ceiling()),
         "That is replicas + maxSurge. It leaves out terminating Pods, which still exist."}};
    if (plan.drain > plan.grace) {
        DrillSetup longGrace = plan;
        longGrace.grace = plan.drain;
        mistakes.push_back({peakText(figuresOf(longGrace).peakPods),
                            "That lets old Pods finish their work. They are killed when the grace "
                            "period ends."});
    }
    if (std::min(plan.drain, plan.grace) > plan.start) {
        DrillSetup quickStop = plan;
        quickStop.drain = 1;
        mistakes.push_back({peakText(figuresOf(quickStop).peakPods),
                            "That assumes each wave of old Pods is gone before the next. These "
                            "take longer to stop than new ones take to start, so they pile up."});
    }
    mistakes.push_back({peakText(2 * plan.replicas),
                        "That assumes every old Pod still exists when the last new "
                        "one is created. The first are gone by then."});
    mistakes.push_back({peakText(bounds.ceiling() + bounds.unavailable),
                        "That is the first wave. The next one stops more old Pods at once: one for "
                        "each new Pod that became available."});
    mistakes.push_back(
        {peakText(plan.replicas),
         "That treats replicas as a cap. Surge Pods and terminating Pods both add to it."});
    mistakes.push_back({peakText(2 * plan.replicas + bounds.surge),
                        "That adds the surge to a full set of each version. The new ReplicaSet "
                        "never grows past replicas."});
    return mistakes;
}

} // namespace

Drill makePeakDrill(SeededRandom& rng)
{
    DrillSetup plan = randomRollout(rng, 12);
    // No shutdown time is a multiple of a start time, so the order of simultaneous events never
    // affects the answer.
    plan.start = rng.pick({20, 40});
    plan.drain = rng.pick({5, 15, 25, 45, 50, 70, 90});
    plan.grace = rng.pick({DrillSetup::usualGrace, 120, 120});

    Drill drill{.facts = strategyFacts(plan),
                .listing = plan.excerpt(plan.graceYaml()),
                .settings = plan.excerpt(),
                .document = plan.document(DrillTopic::PeakPods)};
    drill.facts.push_back({"A new Pod", fmt::format("is Ready after {} s", plan.start)});
    std::ranges::copy(stoppingFacts(plan), std::back_inserter(drill.facts));
    drill.question = "You roll out a new image, on a cluster with room to spare. What is the most "
                     "Pods that kubectl get pods lists at once, terminating ones included?";

    const Story story(readScenario(drill.document));
    const WorkloadSample& busiest = peakSample(story.track(0).summary);
    const PodCounts& counts = busiest.counts;
    drill.choices =
        choicesOf(rng, peakText(counts.existing()),
                  plan.isRecreate() ? recreatePeakMistakes(plan) : rollingPeakMistakes(plan));
    drill.why =
        plan.isRecreate()
            ? "Recreate creates no Pod until every old one is gone, so there are never more than "
              "replicas."
            : fmt::format(
                  "A Pod stops counting against maxSurge once it is deleted, so its replacement "
                  "starts while it spends {} s terminating. The peak comes at {}.",
                  std::min(plan.drain, plan.grace), clockText(busiest.at));
    drill.arithmetic = boundsLines(plan.deployment());
    drill.arithmetic.push_back(
        {"peak", fmt::format("{} active + {} terminating", counts.active(), counts.terminating),
         std::to_string(counts.existing())});
    drill.step = lastStepAt(story, busiest.at);
    return drill;
}

} // namespace rollscope::teaching
