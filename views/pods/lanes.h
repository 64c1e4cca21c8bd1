#pragma once

#include "views/common/pod_group.h"
#include "views/common/scene.h"
#include "views/common/shapes.h"

#include <QStringList>

namespace rollscope::views {

/// A row for one revision and its Pods, or for several old revisions combined.
struct Lane {
    RevisionId id{}; ///< the newest, if it combines several
    int hue = -1;
    QStringList title; ///< lists of wordings have the longest first
    QString name;
    QStringList desiredLabel;
    Tone desiredTone = Tone::Plain;
    QStringList note; ///< shown if it has no Pods
    QString tip;
    std::vector<PodId> pods;
    int room = 1; ///< how many Pods to leave room for
    bool isCollapsed = false;
    bool isHighlighted = false;
};

/// The workloads to show, with the focus first: all of them in a small cluster, otherwise those
/// that receive traffic or have changed since `start`.
std::vector<WorkloadId> shownWorkloads(const Frame& frame, const Frame& start);

/// Returns at most `most` expanded lanes, oldest first. Empty old revisions are combined in one
/// extra, collapsed lane at the front.
std::vector<Lane> lanesOf(const TrackSnapshot& state, std::span<const WorkloadId> workloads,
                          int most);

struct LaneLayout {
    Lane lane;
    QRectF rect;
    QRectF title;
    QRectF name; ///< empty where there is no room for it
    QRectF desiredLabel;
    QRectF podArea;
    double typeSize = 15;
    PodGroup pods;
};

struct LaneStack {
    std::vector<LaneLayout> lanes;
    QRectF placeholder;              ///< space reserved for a second lane, if there is only one
    bool hasDeletedRevision = false; ///< revisionHistoryLimit has deleted a revision
    std::vector<PodId> highlight;
};

/// How many expanded lanes fit in this height.
int maxLanes(double height);

/// The height that shows the Pods as cards of the usual size, or as chips if there are many.
double preferredHeight(std::span<const Lane> lanes, int minLanes, double width);

/// Reserves space for `minLanes` expanded lanes, even if there are fewer.
LaneStack layOutLanes(const TrackSnapshot& state, std::vector<Lane> lanes, int minLanes,
                      const QRectF& area);

/// Draws the animation between two layouts of a track's lanes, at `share` from 0 to 1.
void drawLanes(const Canvas& canvas, const LaneStack& earlier, const LaneStack& later, double share,
               const Scene& scene, int track);

} // namespace rollscope::views
