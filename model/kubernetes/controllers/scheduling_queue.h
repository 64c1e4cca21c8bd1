#pragma once

#include "model/kubernetes/runtime/simulation.h"
#include "model/kubernetes/scheduler/scheduler.h"

#include <map>
#include <set>

namespace rollscope::kubernetes {

/// Schedules the pending Pods, oldest first, whenever a change might let one fit.
class SchedulingQueue : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    void act();

private:
    /// Caches failures by template: until the cluster changes, all its Pods fail for the same
    /// reason.
    using Failures = std::map<const PodTemplate*, std::shared_ptr<const FitFailure>>;

    void attempt(const Pod& pod, Failures& failures);
    std::shared_ptr<const FitFailure> tryToBind(const Pod& pod);
    std::shared_ptr<const FitFailure> bindToNamedNode(const Pod& pod, const NodeState& node);

    Scheduler m_scheduler{frame()};
    NodeId m_resumeAt{};
    std::optional<EventId> m_lastClusterChange;
    std::set<const PodTemplate*> m_admitted; ///< of the Pods that a dump shows on their nodes
};

} // namespace rollscope::kubernetes
