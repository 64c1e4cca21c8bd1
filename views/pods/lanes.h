#pragma once

#include "views/common/shapes.h"
#include "views/common/track_moment.h"

#include <QStringList>

namespace rollscope::views {

/// A ReplicaSet and its Pods, or several old ones that have been folded together.
struct Lane {
    ReplicaSetId id{}; ///< of the newest in it
    int hue = -1;
    QStringList title; ///< longest wording first, like `wants`
    QString name;
    QStringList wants;
    Tone wantsTone = Tone::Plain;
    QString note; ///< stands in for Pods while it has none
    QString tip;
    std::vector<PodId> pods;
    int room = 1; ///< how many Pods to leave room for
    bool isCollapsed = false;
    bool isSpotlit = false;
};

/// The focus first, then the others that bear on the story: in a small cluster all of them, and
/// in a large one those that take the traffic or have been changed since the `start`.
std::vector<DeploymentId> shownDeployments(const Frame& frame, const Frame& start);

/// At most `most` full lanes, oldest first. Empty old ReplicaSets collapse into one more, on top.
std::vector<Lane> lanesOf(const TrackMoment& moment, std::span<const DeploymentId> deployments,
                          int most);

} // namespace rollscope::views
