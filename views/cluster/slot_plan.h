#pragma once

#include "model/explanation/story/story.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace rollscope::views {

/// The node that a Pod is on. A DaemonSet's Pod is drawn on its node even while it is Pending.
std::optional<NodeId> drawnNodeOf(const Pod& pod);

/// The nodes that one card stands for: a single node, or a pool of equal ones.
struct NodeGroup {
    std::string name;
    std::vector<NodeId> nodes; ///< of the whole run, in the order that they join

    /// The group with only the nodes that have joined.
    NodeGroup presentIn(const Frame& frame) const;
};

/// One way to put a cluster's nodes on cards, with the slot that each Pod has on its card.
struct NodeGrouping {
    std::vector<NodeGroup> groups;
    Table<NodeId, int> groupOfNode;
    Table<PodId, int> slotOfPod;
    int slotCount = 1;         ///< of the fullest card, at its fullest
    bool mergesOthers = false; ///< the Pods of workloads that are not drawn share slot 0
};

/// The columns in which one workload's revisions are drawn. After a few releases, a new revision
/// takes the column of an empty one.
struct RevisionColumns {
    struct Change {
        std::size_t played = 0; ///< the number of events after which it holds
        int column = 0;
        RevisionId revision{};
    };

    WorkloadId workload{};
    int count = 1;
    std::vector<Change> changes;

    /// The revision in each column after this many events.
    std::vector<std::optional<RevisionId>> at(std::size_t played) const;
};

/// Where everything in one track is drawn during the whole run, as numbers that do not depend on
/// the size of the view. A Pod takes the first free slot, and keeps it until it has gone.
struct SlotPlan {
    explicit SlotPlan(const PlayedTrack& track);

    std::vector<RevisionColumns> workloads; ///< those that are drawn, the focus first
    NodeGrouping byNode;
    NodeGrouping byPool;
    Table<PodId, int> queueSlotOfPod;
    int queueSlotCount = 1;
    std::vector<int> ordinals;    ///< that the focus ever has or wants, in order; empty without any
    std::set<PodId> numberedPods; ///< those that have them
    bool hasClaims = false;       ///< it has claim templates
    bool podsWait = false;        ///< at some time, a Pod fits no node
    bool hasReplicaSets = true;   ///< the focus does
    bool prioritiesDiffer = false;
    bool hasAutoscaler = false; ///< at some time, the focus has one
    int containerCount = 1;     ///< the most that run side by side in a Pod of the focus
    bool containersNeedEachOther = false;
    /// The one or two resources that decide where Pods fit; none if the nodes were generated.
    std::vector<std::string> resources;
    /// The devices that each Pod holds on its node, if the first resource is an extended one.
    Table<PodId, std::vector<int>> devicesOfPod;

    /// Whether the Pod belongs to a workload that is drawn.
    bool isOwn(const Frame& frame, const Pod& pod) const;
};

/// The most devices of one node that are drawn one by one.
inline constexpr int maxDrawnDevices = 16;

} // namespace rollscope::views
