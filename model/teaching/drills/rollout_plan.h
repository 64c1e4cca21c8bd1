#pragma once

#include "model/explanation/story/story.h"
#include "model/kubernetes/api/deployment.h"
#include "model/teaching/drills/dice.h"
#include "model/teaching/drills/drill.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::teaching {

/// The Deployment of a drill and what is done to it. Times are in seconds.
struct RolloutPlan {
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

    // YAML, each line without the indent of its place.
    std::string nodes = "- {name: node, count: 3, allocatable: {cpu: 16, memory: 64Gi}}\n";
    std::string resources = "requests: {cpu: 500m, memory: 1Gi}\n";
    std::string placement;
    std::string tenants;

    std::vector<std::string> commands; ///< far enough apart for a short rollout; none for set image

    bool isRecreate() const { return strategy == Strategy::Recreate; }
    /// Its strategy and replicas alone.
    Deployment deployment() const;
    std::string setImage(int version) const;
    Document document(DrillTopic topic) const;
};

/// Replicas and a strategy: counts, percentages, the defaults, or now and then Recreate.
RolloutPlan drawRollout(Dice& dice, int mostReplicas);

std::vector<DrillFact> strategyFacts(const RolloutPlan& plan);
/// How long an old Pod takes to stop, and may take.
std::vector<DrillFact> stoppingFacts(const RolloutPlan& plan);
/// How the two bounds come to be counts of Pods; nothing under Recreate.
std::vector<Working> boundsWorking(const Deployment& deployment);

/// The figures of a plan, for a mistake that amounts to other settings.
Figures figuresOf(const RolloutPlan& plan);
/// The step at which everything of one instant has happened.
std::size_t stepEnding(const Story& story, Time time);
/// The first instant with the most Pods in existence.
const Sample& busiestSample(const Summary& summary);

} // namespace rollscope::teaching
