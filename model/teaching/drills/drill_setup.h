#pragma once

#include "model/explanation/story/story.h"
#include "model/kubernetes/api/objects.h"
#include "model/teaching/drills/drill.h"
#include "model/teaching/drills/seeded_random.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::teaching {

/// The settings from which a drill's scenario is generated. Times are in seconds.
struct DrillSetup {
    static constexpr int releaseAt = 5;
    static constexpr int usualGrace = 30;

    std::string name = "web";
    int replicas = 1;
    Strategy strategy = Strategy::RollingUpdate;
    std::optional<CountOrPercent> maxSurge; ///< nothing if left to the default
    std::optional<CountOrPercent> maxUnavailable;
    std::optional<int> historyLimit;
    int minReady = 0;
    int start = 10;
    int probePeriod = 1;
    int drain = 4;
    int grace = usualGrace;
    bool isNewVersionBroken = false;
    int versions = 2;

    // YAML fragments, without indentation.
    std::string nodes = "- {name: node, count: 3, allocatable: {cpu: 16, memory: 64Gi}}\n";
    std::string resources = "requests: {cpu: 500m, memory: 1Gi}\n";
    std::string placement;
    std::string otherPods;

    std::vector<std::string> commands; ///< run 40 s apart; if empty, one `set image`

    bool isRecreate() const { return strategy == Strategy::Recreate; }
    /// A Deployment with only the strategy and the replicas set.
    Deployment deployment() const;
    std::string setImage(int version) const;
    /// The Deployment's YAML, cut down to its rollout settings and these lines of its Pod's spec.
    std::string excerpt(const std::string& podSpec = {}) const;
    std::string graceYaml() const;
    Document document(DrillTopic topic) const;
};

/// Random replicas and strategy: counts, percentages, the defaults or, rarely, Recreate.
DrillSetup randomRollout(SeededRandom& rng, int mostReplicas);

std::vector<DrillFact> strategyFacts(const DrillSetup& plan);
/// An old Pod's shutdown time and grace period.
std::vector<DrillFact> stoppingFacts(const DrillSetup& plan);
/// The calculation of maxSurge and maxUnavailable in Pods; empty for Recreate.
std::vector<CalculationLine> boundsLines(const Deployment& deployment);

/// Simulates the settings. Used for wrong answers that correspond to other settings.
Figures figuresOf(const DrillSetup& plan);
/// The last step at or before a time.
std::size_t lastStepAt(const Story& story, Time time);
/// The first sample with the most Pods.
const WorkloadSample& peakSample(const Summary& summary);

} // namespace rollscope::teaching
