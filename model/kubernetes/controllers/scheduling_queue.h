#pragma once

#include "model/kubernetes/runtime/simulation.h"
#include "model/kubernetes/scheduler/scheduler.h"

#include <map>
#include <set>

namespace rollscope::kubernetes {

/// Schedules the pending Pods whenever a change might let one fit, and preempts for those that
/// do not.
class SchedulingQueue : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    void act();

private:
    /// Caches failures by template and node: until the cluster changes, all its Pods fail for the
    /// same reason.
    struct Failure {
        std::shared_ptr<const FitFailure> fit;
        bool cannotPreempt = false;
    };
    using Failures = std::map<std::pair<const PodTemplate*, std::optional<NodeId>>, Failure>;

    void attempt(const Pod& pod, Failures& failures);
    bool tryToPreempt(const Pod& pod, const std::shared_ptr<const FitFailure>& failure);
    bool bindToNextNode(const Pod& pod);

    std::shared_ptr<const FitFailure> unexplainedFailure(const Pod& pod, bool fits);

    std::shared_ptr<const FitFailure> tryToBind(const Pod& pod);
    std::shared_ptr<const FitFailure> bindToNamedNode(const Pod& pod, const NodeState& node);

    Scheduler m_scheduler{frame()};
    NodeId m_resumeAt{};

    std::optional<bool> m_isAnyNodeAsGood; ///< for the Pods of t = 0
    std::optional<EventId> m_lastClusterChange;
    /// By revision: the message of a real scheduler that the given objects do not explain, or null.
    std::map<RevisionId, std::shared_ptr<const FitFailure>> m_unexplained;

    std::set<const PodTemplate*> m_admitted; ///< of the Pods that a dump shows on their nodes
};

} // namespace rollscope::kubernetes
