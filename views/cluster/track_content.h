#pragma once

#include "model/kubernetes/scheduler/attempt.h"
#include "views/cluster/cluster_layout.h"
#include "views/cluster/cluster_picture.h"
#include "views/cluster/step_cause.h"

#include <algorithm>
#include <optional>

namespace rollscope::views {

/// Everything that the picture of one track at one position is made from.
struct TrackContent {
    const Scene& scene; ///< for the story, the theme and what is hidden; not for the position
    const TrackSnapshot& snapshot;
    /// The snapshot's frame or, before the bind phase of an attempt, the frame before that attempt.
    const Frame& frame;
    const SlotPlan& plan;
    const ClusterLayout& layout;
    const ClusterParts& parts; ///< those that are shown
    const StepCause& cause;
    std::optional<SchedulingPhase> phase; ///< set if the scheduler is at work
    std::optional<Attempt> attempt;       ///< set if nodes show their verdicts
    bool isCompared = false;              ///< other tracks are drawn beside it

    const Theme& theme() const { return *scene.theme; }
    const PlayedTrack& played() const { return scene.story->track(snapshot.track); }
    bool shows(ViewPart part) const { return parts.contains(part); }
    /// Whether the image and the settings are drawn as controls.
    bool isEditable() const { return scene.showsControls && !scene.hideCause; }

    template <typename Id>
    ItemKey key(ClusterItem item, Id id, int index = 0) const
    {
        return itemKey(item, snapshot.track, id, index);
    }
    /// The key of the card that a node is on.
    ItemKey cardKey(NodeId node) const
    {
        const auto group = static_cast<std::size_t>(layout.grouping->groupOfNode[node]);
        return key(ClusterItem::Node, layout.grouping->groups[group].nodes.front());
    }
    /// The card on which the next node will join or, once all have, that of the last.
    ItemKey nextNodeKey() const
    {
        const NodeId next{static_cast<int>(
            std::min(frame.nodes.size(), layout.grouping->groupOfNode.size() - 1))};
        ItemKey card = cardKey(next);
        card.item = frame.nodes.contains(NodeId{card.id}) ? card.item : ClusterItem::AbsentNode;
        return card;
    }
    PictureBox card(const ItemKey& itsKey, const QRectF& rect) const
    {
        return {.key = itsKey, .rect = rect, .fill = theme().card, .outline = theme().line};
    }
    /// Tab moves from one row of a track to the next.
    int focusGroup(ClusterItem row) const { return snapshot.track * 100 + static_cast<int>(row); }
};

/// Adds the workloads with their bounds and revisions, and the scheduler.
void addControllerCards(ClusterPicture& picture, const TrackContent& content);

/// Adds the HorizontalPodAutoscaler of the focus, with what it last measured.
void addAutoscalerCard(ClusterPicture& picture, const TrackContent& content);

/// Adds the place of a node that has not joined yet, if the node autoscaler could add it.
void addAbsentNodeCard(ClusterPicture& picture, const TrackContent& content, NodeId node,
                       const QRectF& rect);

std::vector<PodDetailLine> podDetailLines(const TrackContent& content, const Pod& pod);

/// Adds the nodes and the Pods, Pending ones too.
void addNodeCards(ClusterPicture& picture, const TrackContent& content);

/// Adds one Pod where the layout has it.
void addPod(ClusterPicture& picture, const TrackContent& content, const Pod& pod, ClusterItem row);
/// Adds a StatefulSet's places with their Pods and disks, and its partition.
void addPlaceCards(ClusterPicture& picture, const TrackContent& content);
/// Adds the Service with its wires.
void addServiceCard(ClusterPicture& picture, const TrackContent& content);

/// Lights and dims the track's shapes, and adds its arrows and labels. Call it last. `chapter` is
/// the one that rests at this position, or null.
void addAnnotations(ClusterPicture& picture, const TrackContent& content,
                    const ChapterDisplay* chapter);

} // namespace rollscope::views
