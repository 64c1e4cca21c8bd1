#include "model/explanation/wording/words.h"
#include "model/teaching/drills/drill_setup.h"
#include "model/teaching/drills/generators.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::teaching {
namespace {

struct WrongBounds {
    Bounds bounds;
    std::string mistake;
};

/// Common miscalculations of the bounds, the most likely first.
std::vector<WrongBounds> wrongBoundsOf(const DrillSetup& plan)
{
    const Deployment deployment = plan.deployment();
    const Bounds right = deployment.bounds();
    const int replicas = right.replicas;
    const int surgeDown = deployment.maxSurge.roundedDown(replicas);
    const int unavailableUp = deployment.maxUnavailable.roundedUp(replicas);
    std::vector<WrongBounds> readings;
    if (right.surge == 0 && deployment.maxUnavailable.roundedDown(replicas) == 0) {
        readings.push_back({{replicas, 0, 0},
                            "Both values round to 0, but then the rollout could not start, so the "
                            "controller allows one unavailable Pod."});
        readings.push_back({{replicas, 1, 0},
                            "When both values are 0 it is maxUnavailable that becomes 1, not "
                            "maxSurge: there may be no room for an extra Pod."});
    }
    readings.push_back({{replicas, surgeDown, right.unavailable},
                        "That rounds maxSurge down. A percentage of surge rounds up."});
    readings.push_back({{replicas, right.surge, unavailableUp},
                        "That rounds maxUnavailable up. It rounds down, to be safe."});
    if (!plan.maxSurge) {
        readings.push_back({{replicas, 1, 1},
                            fmt::format("That assumes defaults of one Pod each. Both are {}.",
                                        deployment.maxSurge.text())});
    }
    readings.push_back({{replicas, surgeDown, unavailableUp},
                        "That rounds both the wrong way. Surge rounds up, and unavailable down."});
    readings.push_back({{replicas, right.surge, 0},
                        "That makes every old Pod wait for a Ready replacement. maxUnavailable "
                        "lets some stop at once."});
    readings.push_back({{replicas, right.unavailable, right.surge},
                        "That swaps the two. maxSurge is the room above replicas, and "
                        "maxUnavailable the room below."});
    readings.push_back({{replicas, 0, right.unavailable},
                        "That treats replicas as a cap. maxSurge allows Pods beyond it."});
    return readings;
}

std::string limitsText(int most, int fewest)
{
    return fmt::format("At most {}, at least {}", most, fewest);
}

void askForLimits(Drill& drill, SeededRandom& rng, const DrillSetup& plan, const Bounds& bounds)
{
    drill.question = "You roll out a new image. At most how many Pods may there be, not counting "
                     "terminating ones, and at least how many must stay available?";
    std::vector<DrillChoice> mistakes;
    for (const auto& [wrong, mistake] : wrongBoundsOf(plan)) {
        mistakes.push_back({limitsText(wrong.ceiling(), wrong.floor()), mistake});
    }
    drill.choices = choicesOf(rng, limitsText(bounds.ceiling(), bounds.floor()), mistakes);
    drill.why = "The maximum is replicas + maxSurge, and the minimum is replicas - maxUnavailable. "
                "The controller reaches both at once.";
    drill.arithmetic.push_back({"at most", fmt::format("{} + {}", bounds.replicas, bounds.surge),
                                std::to_string(bounds.ceiling())});
    drill.arithmetic.push_back({"at least",
                                fmt::format("{} - {}", bounds.replicas, bounds.unavailable),
                                std::to_string(bounds.floor())});
}

std::string sizesText(int oldPods, int newPods)
{
    return fmt::format("{} of v1 and {} of v2", oldPods, newPods);
}

std::vector<DrillChoice> stallMistakes(const DrillSetup& plan, const Bounds& bounds)
{
    const int replicas = bounds.replicas;
    std::vector<DrillChoice> mistakes{{sizesText(replicas, 0),
                                       "That expects a rollback. The progress deadline only sets a "
                                       "condition: nothing is undone until you undo it."}};
    if (plan.isRecreate()) {
        mistakes.push_back({sizesText(replicas, replicas),
                            "That keeps the old Pods until the new ones work. Recreate removes "
                            "them all before it creates any."});
        mistakes.push_back({sizesText(0, 1), "That tries one Pod first. Recreate scales the new "
                                             "ReplicaSet straight to replicas."});
        return mistakes;
    }
    if (bounds.unavailable > 0) {
        mistakes.push_back({sizesText(bounds.floor(), bounds.surge),
                            "That counts only the surge. Each old Pod that is deleted makes room "
                            "for one more new Pod."});
    }
    for (const auto& [wrong, mistake] : wrongBoundsOf(plan)) {
        const int newPods = std::min(replicas, wrong.surge + wrong.unavailable);
        mistakes.push_back({sizesText(wrong.floor(), newPods), mistake});
    }
    return mistakes;
}

void askForStall(Drill& drill, SeededRandom& rng, const DrillSetup& plan, const Frame& last)
{
    const Bounds bounds = last.focused().bounds();
    const int oldPods = last.revisions[last.focused().revisions.front()].desired;
    const int newPods = last.revisions[*last.focused().current].desired;
    drill.question = "You roll out v2, whose Pods run but never become Ready. Nobody intervenes. "
                     "How many Pods of each version are there an hour later?";
    drill.choices = choicesOf(rng, sizesText(oldPods, newPods), stallMistakes(plan, bounds));
    if (plan.isRecreate()) {
        drill.why = "Recreate removes every old Pod and then creates every new one, so a broken "
                    "release leaves nothing serving. Kubernetes never rolls back by itself.";
        drill.arithmetic = {{"v1", "all removed first", std::to_string(oldPods)},
                            {"v2", "replicas", std::to_string(newPods)}};
        return;
    }
    drill.why = fmt::format("v1 stays at the minimum, and v2 fills up to replicas + maxSurge. No "
                            "new Pod is available, so neither changes and {} serving.",
                            counted(oldPods, "old Pod") + (oldPods == 1 ? " keeps" : " keep"));
    drill.arithmetic.push_back(
        {"v1", fmt::format("at least {} - {}", bounds.replicas, bounds.unavailable),
         std::to_string(oldPods)});
    drill.arithmetic.push_back({"v2",
                                fmt::format("at most {} - {} of v1", bounds.ceiling(), oldPods),
                                std::to_string(newPods)});
}

} // namespace

Drill makeBoundsDrill(SeededRandom& rng)
{
    DrillSetup plan = randomRollout(rng, 15);
    plan.isNewVersionBroken = plan.isRecreate() || rng.oneIn(3);
    Drill drill{.facts = strategyFacts(plan),
                .listing = plan.excerpt(),
                .settings = plan.excerpt(),
                .document = plan.document(DrillTopic::RolloutLimits)};
    const Story story(readScenario(drill.document));
    const Frame& last = story.track(0).trace.lastFrame();
    const Deployment& deployment = asDeployment(*last.focused().object);
    drill.arithmetic = boundsLines(deployment);

    if (plan.isNewVersionBroken) {
        askForStall(drill, rng, plan, last);
        drill.step = story.steps().size() - 1;
    } else {
        askForLimits(drill, rng, plan, deployment.bounds());
        drill.step = lastStepAt(story, DrillSetup::releaseAt * 1s);
    }
    return drill;
}

} // namespace rollscope::teaching
