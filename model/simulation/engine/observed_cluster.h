#pragma once

#include "model/simulation/engine/observed_pods.h"

#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace rollscope::simulation {

/// Turns a track's observations into events: those before t = 0 for every track, and the rest for
/// a recorded one.
class ObservedClusterPlayer {
public:
    /// The track's nodes and objects must have been written.
    explicit ObservedClusterPlayer(Simulation& simulation);

    /// Records how the cluster stood at t = 0.
    void restore();
    void replay();

private:
    struct ReplayedWorkload {
        const ObservedWorkload& observed;
        WorkloadId id{};
        std::vector<std::optional<RevisionId>> revisions{};
        /// What the Pods of each revision share.
        std::vector<std::shared_ptr<const PodTemplate>> podTemplates{};
        std::optional<std::size_t> current{};
    };

    const Frame& frame() const { return m_simulation.frame(); }

    void addReplayActions(ReplayedWorkload& subject);
    void createRevision(ReplayedWorkload& subject, std::size_t index);
    void resize(RevisionId revision, int size);
    std::optional<PodCreated> podCreation(ReplayedWorkload& subject, const ObservedPod& pod);
    void writeVersion(ReplayedWorkload& subject, const ObservedVersion& version);
    void setCurrent(const ReplayedWorkload& subject,
                    const std::shared_ptr<const WorkloadObject>& object, bool isNewTemplate);
    void recordInitialStatus(const ReplayedWorkload& subject);
    void recordStatusChanges(const ReplayedWorkload& subject);

    Simulation& m_simulation;
    const Observations& m_observed;
    std::deque<ReplayedWorkload> m_subjects;
    std::deque<ObservedPodPlayer> m_pods;
    std::vector<std::pair<ReplayAction, const ReplayedWorkload*>> m_entries;
    std::size_t m_next = 0;
};

} // namespace rollscope::simulation
