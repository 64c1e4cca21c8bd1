#include "model/teaching/drills/drill_setup.h"

#include "model/simulation/engine/simulate.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace rollscope::teaching {
namespace {

constexpr int secondsBetweenCommands = 40;

constexpr std::string_view drillScenario = R"(format: 1
title: "Drill: {title}"

nodes:
{nodes}
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {name}
    spec:
{settings}      selector:
        matchLabels: {{app: {name}}}
      template:
        metadata:
          labels: {{app: {name}}}
        spec:
{podSettings}          containers:
            - name: {name}
              image: {name}:v1
              resources:
{resources}              readinessProbe:
                httpGet: {{path: /ready, port: 8080}}
                periodSeconds: {period}
{otherPods}
images:
{images}
script:
{script})";

std::string indentedBy(std::size_t spaces, const std::string& lines)
{
    std::istringstream stream(lines);
    std::string text;
    for (std::string line; std::getline(stream, line);) {
        text += std::string(spaces, ' ') + line + '\n';
    }
    return text;
}

std::string settingsYaml(const DrillSetup& plan)
{
    std::string yaml = fmt::format("replicas: {}\n", plan.replicas);
    if (plan.minReady > 0) {
        yaml += fmt::format("minReadySeconds: {}\n", plan.minReady);
    }
    if (plan.historyLimit) {
        yaml += fmt::format("revisionHistoryLimit: {}\n", *plan.historyLimit);
    }
    if (plan.isRecreate()) {
        yaml += "strategy:\n  type: Recreate\n";
    } else if (plan.maxSurge) {
        yaml +=
            fmt::format("strategy:\n  rollingUpdate:\n    maxSurge: {}\n    maxUnavailable: {}\n",
                        plan.maxSurge->text(), plan.maxUnavailable->text());
    }
    return yaml;
}

std::string imagesYaml(const DrillSetup& plan)
{
    std::string yaml;
    for (int version = 1; version <= plan.versions; ++version) {
        yaml += fmt::format("  {}:v{}: {{startSeconds: {}, drainSeconds: {}{}}}\n", plan.name,
                            version, plan.start, plan.drain,
                            version > 1 && plan.isNewVersionBroken ? ", fault: neverReady" : "");
    }
    return yaml;
}

std::string scriptYaml(const DrillSetup& plan)
{
    std::string yaml;
    int at = DrillSetup::releaseAt;
    for (const std::string& command :
         plan.commands.empty() ? std::vector{plan.setImage(2)} : plan.commands) {
        yaml += fmt::format("  - at: {}\n    run: {}\n", at, command);
        at += secondsBetweenCommands;
    }
    return yaml;
}

CountOrPercent randomBound(SeededRandom& rng, int replicas)
{
    if (rng.oneIn(4)) {
        return {};
    }
    if (rng.oneIn(3)) {
        return {rng.between(1, std::min(3, replicas - 1))};
    }
    return {rng.pick({10, 15, 20, 25, 30, 40, 50}), true};
}

/// Whether the rollout takes more than one wave. False if both bounds are 0, which is invalid.
bool rollsInWaves(const DrillSetup& plan)
{
    const Bounds bounds = plan.deployment().bounds();
    return plan.maxSurge->value + plan.maxUnavailable->value > 0 &&
           bounds.surge + bounds.unavailable < plan.replicas;
}

CalculationLine boundLine(std::string label, const CountOrPercent& bound, int replicas,
                          std::string_view direction, int pods)
{
    if (!bound.isPercent) {
        return {std::move(label), "as written", std::to_string(pods)};
    }
    const int hundredths = bound.value * replicas;
    return {std::move(label),
            hundredths % 100 == 0 ? fmt::format("{} of {}", bound.text(), replicas)
                                  : fmt::format("{} of {} is {}, rounded {}", bound.text(),
                                                replicas, hundredths / 100.0, direction),
            std::to_string(pods)};
}

} // namespace

Deployment DrillSetup::deployment() const
{
    Deployment result;
    result.replicas = replicas;
    result.strategy = strategy;
    result.maxSurge = maxSurge.value_or(result.maxSurge);
    result.maxUnavailable = maxUnavailable.value_or(result.maxUnavailable);
    return result;
}

std::string DrillSetup::setImage(int version) const
{
    return fmt::format("kubectl set image deploy/{0} {0}={0}:v{1}", name, version);
}

std::string DrillSetup::excerpt(const std::string& podSpec) const
{
    return "kind: Deployment\nspec:\n" + indentedBy(2, settingsYaml(*this)) +
           (podSpec.empty() ? "" : "  template:\n    spec:\n" + indentedBy(6, podSpec));
}

std::string DrillSetup::graceYaml() const
{
    return fmt::format("terminationGracePeriodSeconds: {}\n", grace);
}

Document DrillSetup::document(DrillTopic topic) const
{
    std::string text = fmt::format(
        drillScenario, fmt::arg("title", drillTopics[static_cast<std::size_t>(topic)].title),
        fmt::arg("nodes", indentedBy(2, nodes)), fmt::arg("name", name),
        fmt::arg("settings", indentedBy(6, settingsYaml(*this))),
        fmt::arg("podSettings",
                 indentedBy(10, (grace == usualGrace ? "" : graceYaml()) + placement)),
        fmt::arg("resources", indentedBy(16, resources)), fmt::arg("period", probePeriod),
        fmt::arg("otherPods", indentedBy(2, otherPods)), fmt::arg("images", imagesYaml(*this)),
        fmt::arg("script", scriptYaml(*this)));
    return {{makeSource("drill.scenario.yaml", std::move(text))}};
}

DrillSetup randomRollout(SeededRandom& rng, int mostReplicas)
{
    DrillSetup plan;
    plan.name = rng.pick({"web", "api", "shop", "search"});
    plan.replicas = rng.between(3, mostReplicas);
    if (rng.oneIn(8)) {
        plan.strategy = Strategy::Recreate;
    } else if (!rng.oneIn(6)) {
        do {
            plan.maxSurge = randomBound(rng, plan.replicas);
            plan.maxUnavailable = randomBound(rng, plan.replicas);
        } while (!rollsInWaves(plan));
    }
    return plan;
}

std::vector<DrillFact> strategyFacts(const DrillSetup& plan)
{
    std::vector<DrillFact> facts{{"replicas", std::to_string(plan.replicas)},
                                 {"strategy", std::string(strategyName(plan.strategy))}};
    if (!plan.isRecreate()) {
        facts.push_back({"maxSurge", plan.maxSurge ? plan.maxSurge->text() : "not set"});
        facts.push_back(
            {"maxUnavailable", plan.maxUnavailable ? plan.maxUnavailable->text() : "not set"});
    }
    if (plan.minReady > 0) {
        facts.push_back({"minReadySeconds", std::to_string(plan.minReady)});
    }
    for (DrillFact& fact : facts) {
        fact.isInListing = true;
    }
    return facts;
}

std::vector<DrillFact> stoppingFacts(const DrillSetup& plan)
{
    return {{"An old Pod", fmt::format("needs {} s to finish its work after SIGTERM", plan.drain)},
            {"Grace period", fmt::format("{} s", plan.grace), true}};
}

std::vector<CalculationLine> boundsLines(const Deployment& deployment)
{
    if (deployment.strategy == Strategy::Recreate) {
        return {};
    }
    const Bounds bounds = deployment.bounds();
    const int rounded = deployment.maxUnavailable.roundedDown(bounds.replicas);
    std::vector<CalculationLine> lines{
        boundLine("surge", deployment.maxSurge, bounds.replicas, "up", bounds.surge),
        boundLine("unavailable", deployment.maxUnavailable, bounds.replicas, "down", rounded)};
    if (rounded != bounds.unavailable) {
        lines.push_back({"both are 0", "so unavailable", std::to_string(bounds.unavailable)});
    }
    return lines;
}

Figures figuresOf(const DrillSetup& plan)
{
    return summarize(simulate(readScenario(plan.document({})).tracks.front())).figures;
}

std::size_t lastStepAt(const Story& story, Time time)
{
    return story.stepAt(story.positionAt(time));
}

const WorkloadSample& peakSample(const Summary& summary)
{
    // Skip the time before the release, which under Recreate has as many Pods as the peak.
    const auto released =
        std::ranges::find(summary.samples, Time(DrillSetup::releaseAt * 1s), &WorkloadSample::at);
    return *std::ranges::max_element(
        released, summary.samples.end(), {},
        [](const WorkloadSample& each) { return each.counts.existing(); });
}

} // namespace rollscope::teaching
