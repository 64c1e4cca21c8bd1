#pragma once

#include "views/common/shapes.h"
#include "views/common/track_moment.h"

#include <QStringList>

namespace rollscope::views {

/// A row for one ReplicaSet and its Pods, or for several old ReplicaSets combined.
struct Lane {
    ReplicaSetId id{}; ///< the newest, if it combines several
    int hue = -1;
    QStringList title; ///< lists of wordings have the longest first
    QString name;
    QStringList wants;
    Tone wantsTone = Tone::Plain;
    QStringList note; ///< shown if it has no Pods
    QString tip;
    std::vector<PodId> pods;
    int room = 1; ///< how many Pods to leave room for
    bool isCollapsed = false;
    bool isSpotlit = false;
};

/// The Deployments to show, with the focus first: all of them in a small cluster, otherwise those
/// that receive traffic or have changed since `start`.
std::vector<DeploymentId> shownDeployments(const Frame& frame, const Frame& start);

/// Returns at most `most` expanded lanes, oldest first. Empty old ReplicaSets are combined in one
/// extra, collapsed lane at the front.
std::vector<Lane> lanesOf(const TrackMoment& moment, std::span<const DeploymentId> deployments,
                          int most);

} // namespace rollscope::views
