#pragma once

#include "model/kubernetes/runtime/simulation.h"
#include "model/kubernetes/scheduler/scheduler.h"

#include <map>
#include <set>

namespace rollscope::kubernetes {

/// Offers the waiting Pods to the scheduler, oldest first, whenever one of them might fit.
class SchedulingQueue : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    void act();

private:
    /// Like Pods fail alike until the cluster changes, so one attempt stands for them all.
    using Failures = std::map<const PodTemplate*, std::shared_ptr<const FitFailure>>;

    void attempt(const Pod& pod, Failures& failures);
    std::shared_ptr<const FitFailure> place(const Pod& pod);
    std::shared_ptr<const FitFailure> placeOnNamedNode(const Pod& pod, const NodeState& node);

    Scheduler m_scheduler{frame()};
    NodeId m_resumeAt{};
    std::optional<EventId> m_roomMadeBy;
    std::set<const PodTemplate*> m_admitted; ///< of the Pods that a dump shows on their nodes
};

} // namespace rollscope::kubernetes
