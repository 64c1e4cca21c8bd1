#pragma once

#include "model/kubernetes/runtime/simulation.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::simulation {

/// The order of what is observed within one second. One Pod's events keep their own order.
enum class ReplayOrder {
    Container,
    Gone,
    Workload,
    Revision,
    Size,
    Deleted,
    Created,
    Bound,
    Status
};

/// Something that was observed, and how to record it.
struct ReplayAction {
    Time at = 0s; ///< on the scenario's clock
    ReplayOrder order = ReplayOrder::Container;
    std::function<void()> record;
};

/// Turns what was observed of one Pod into events.
class ObservedPodPlayer {
public:
    /// Gives the event that creates the Pod, or nothing if the Pod has no place in this cluster.
    using Creator = std::function<std::optional<PodCreated>()>;

    ObservedPodPlayer(Simulation& simulation, const ObservedPod& observed)
        : m_simulation(simulation), m_observed(observed)
    {
    }

    /// The entries refer to this object.
    std::vector<ReplayAction> entries(Creator creator, Duration minReady);
    /// Sets what the programs in its containers are doing at t = 0, which is not observed.
    void handOverToKubelet();

private:
    const Frame& frame() const { return m_simulation.frame(); }
    const Pod& pod() const { return frame().pods[*m_id]; }
    Time toScenarioTime(Time observed) const
    {
        return frame().track().observed->toScenarioTime(observed);
    }

    void add(Time at, ReplayOrder order, std::function<void()> record);
    /// For an event that needs the Pod to be on a node.
    void addOnNode(Time at, std::function<void()> record);
    void addContainer(const std::string& name, const ObservedContainer& container);
    std::optional<int> containerIndex(std::string_view name) const;

    void bind();
    void start(int index, int restarts);
    void exit(int index, const ObservedContainer& container, int restarts);
    void wait(int index, const ReportedWait& reported);
    void setReady(bool isReady);
    void setContainerReady(int index, bool isReady);
    void setProcess(int index);

    Simulation& m_simulation;
    const ObservedPod& m_observed;
    std::optional<PodId> m_id;
    std::vector<ReplayAction> m_entries;
};

} // namespace rollscope::simulation
