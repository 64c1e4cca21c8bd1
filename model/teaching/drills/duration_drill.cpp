#include "model/explanation/wording/words.h"
#include "model/teaching/drills/drill_setup.h"
#include "model/teaching/drills/generators.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::teaching {
namespace {

/// The waves in which a rollout replaced its Pods. Times are in seconds.
struct Waves {
    int count = 0;
    int wait = 0;  ///< in each wave, for old Pods to exit
    int ready = 0; ///< from a container's start
    int minReady = 0;

    int each() const { return wait + ready + minReady; }
    int total() const { return count * each(); }
};

Waves wavesOf(const Trace& trace, const DrillSetup& plan)
{
    std::set<Time> starts;
    std::set<Time> readies;
    for (const Event& event : trace.events()) {
        if (event.as<ContainerStarted>() != nullptr) {
            starts.insert(event.at);
        } else if (const auto* change = event.as<ReadinessChanged>(); change && change->ready) {
            readies.insert(event.at);
        }
    }
    return {.count = static_cast<int>(starts.size()),
            .wait = static_cast<int>(*starts.begin() / 1s) - DrillSetup::releaseAt,
            .ready = static_cast<int>((*readies.begin() - *starts.begin()) / 1s),
            .minReady = plan.minReady};
}

std::vector<DrillChoice> durationMistakes(const DrillSetup& plan, const Waves& waves)
{
    std::vector<DrillChoice> mistakes;
    const auto add = [&](int seconds, const char* mistake) {
        mistakes.push_back({secondsText(seconds * 1s), mistake});
    };
    const auto withEach = [&](int change) { return waves.count * (waves.each() + change); };
    const Bounds bounds = plan.deployment().bounds();
    if (bounds.surge > 0) {
        add((plan.replicas + bounds.surge - 1) / bounds.surge * waves.each(),
            "That replaces only maxSurge Pods at a time. A wave is maxSurge + maxUnavailable.");
    }
    add(withEach(-waves.wait),
        plan.isRecreate()
            ? "That starts the new Pods at once. Recreate first waits until every old Pod is gone."
            : "That starts each new Pod at once. On a full cluster it is Pending until a "
              "terminating Pod frees its resources.");
    add(withEach(-waves.minReady), "That leaves out minReadySeconds. A Pod counts only once it "
                                   "has been Ready for that long.");
    add(withEach(plan.start - waves.ready), "That counts a Pod as Ready as soon as it can serve. "
                                            "It is Ready at the next probe after that.");
    if (waves.wait > 0) {
        add(withEach(plan.drain - waves.wait),
            "That lets old Pods finish their work. They are killed when the grace period ends.");
        add(withEach(plan.grace - waves.wait), "That waits out the grace period. It is a limit: a "
                                               "Pod is removed as soon as it exits.");
    } else {
        const int stop = std::min(plan.drain, plan.grace);
        add(withEach(stop), "That waits for old Pods to stop in every wave. The controller stops "
                            "counting a Pod as soon as it is deleted.");
        add(waves.total() + stop, "That waits for the last old Pod to stop. A rollout is complete "
                                  "even while old Pods are still terminating.");
    }
    add(plan.replicas * waves.each(),
        "That replaces one Pod at a time. Here several are replaced together.");
    add(waves.each(), "That is one wave. The limits do not let every Pod be replaced at once.");
    return mistakes;
}

std::vector<CalculationLine> durationLines(const DrillSetup& plan, const Waves& waves,
                                           Duration duration)
{
    std::vector<CalculationLine> lines = boundsLines(plan.deployment());
    std::string parts = waves.wait > 0 ? fmt::format("{} to stop + ", waves.wait) : "";
    parts += fmt::format("{} to Ready", waves.ready);
    parts += waves.minReady > 0 ? fmt::format(" + {} minReady", waves.minReady) : "";
    if (plan.isRecreate()) {
        return {{"duration", parts, secondsText(duration)}};
    }
    const Bounds bounds = plan.deployment().bounds();
    lines.push_back(
        {"waves",
         fmt::format("{} Pods, {} + {} at a time", plan.replicas, bounds.surge, bounds.unavailable),
         std::to_string(waves.count)});
    lines.push_back({"each", parts, secondsText(waves.each() * 1s)});
    lines.push_back(
        {"duration", fmt::format("{} × {}", waves.count, waves.each()), secondsText(duration)});
    return lines;
}

} // namespace

Drill makeDurationDrill(SeededRandom& rng)
{
    DrillSetup plan = randomRollout(rng, 12);
    plan.probePeriod = rng.pick({1, 1, 5, 10});
    plan.start = plan.probePeriod == 1 ? rng.pick({10, 20, 30, 60}) : rng.pick({12, 22, 28, 43});
    plan.minReady = rng.pick({0, 0, 10, 15, 30});
    plan.drain = rng.pick({5, 15, 20, 45});
    const bool isFull = !plan.isRecreate() && plan.deployment().bounds().surge == 0 && rng.oneIn(2);
    if (isFull) {
        plan.nodes = fmt::format("- {{name: node, allocatable: {{cpu: {}m, memory: 64Gi}}}}\n",
                                 500 * plan.replicas);
    }

    Drill drill{
        .facts = strategyFacts(plan),
        .listing = plan.excerpt(
            plan.graceYaml() + fmt::format("containers:\n- readinessProbe: {{periodSeconds: {}}}\n",
                                           plan.probePeriod)),
        .settings = plan.excerpt(),
        .document = plan.document(DrillTopic::RolloutTime)};
    drill.facts.push_back({"A new Pod", fmt::format("can serve {} s after it starts", plan.start)});
    drill.facts.push_back(
        {"Readiness probe", fmt::format("at the start, then every {} s", plan.probePeriod)});
    std::ranges::copy(stoppingFacts(plan), std::back_inserter(drill.facts));
    drill.facts.push_back(
        {"The cluster", isFull ? fmt::format("has room for exactly {} Pods", plan.replicas)
                               : "has room to spare"});
    drill.question = "You roll out a new image, which takes no time to pull. How long until "
                     "kubectl rollout status reports success?";

    const Story story(readScenario(drill.document));
    const Duration duration = *story.track(0).summary.figures.duration;
    const Waves waves = wavesOf(story.track(0).trace, plan);
    drill.choices = choicesOf(rng, secondsText(duration), durationMistakes(plan, waves));
    drill.why =
        plan.isRecreate()
            ? "All the old Pods stop together, and then all the new ones start together."
            : fmt::format("The Pods are replaced in {}, and a wave ends when its Pods are "
                          "available. {}",
                          counted(waves.count, "wave"),
                          isFull ? "Each wave first waits for old Pods to free their resources."
                                 : "Old Pods stop in parallel and delay nothing.");
    drill.arithmetic = durationLines(plan, waves, duration);
    drill.step = lastStepAt(story, DrillSetup::releaseAt * 1s + duration);
    return drill;
}

} // namespace rollscope::teaching
