#pragma once

#include "views/capacity/track_use.h"
#include "views/common/life_bars.h"
#include "views/common/scroll_region.h"

namespace rollscope::views {

struct LanePod {
    QRectF rect;
    PodId pod{};
    QString tip;
    bool isPresent = false; ///< the Pod is in this lane at the playhead
};

/// The lanes of one node, or of the Pods that wait.
struct LaneGroup {
    std::optional<NodeId> node;
    QRectF rect;
    QString name;
    QString note; ///< how full its node is, or how many of its lanes are left out
    bool isLost = false;
};

/// The card that shows which Pod uses each GPU or node over time, below the Pods that are waiting.
struct LanesCard {
    QRectF rect;
    QRectF head;
    QString title;
    QString track;  ///< its name, where a chapter has chosen one of several
    QString status; ///< how much is wanted or free
    Tone statusTone = Tone::Plain;
    QString reason; ///< why what is free may be of no use
    QRectF gutter;
    TimeAxis axis;
    QRectF labelColumn;
    std::vector<LaneGroup> groups;
    std::vector<QRectF> laneBackgrounds; ///< of each visible lane of a node
    std::vector<LifeBar> bars;
    std::vector<LanePod> stays;
};

/// "Each GPU", "Each node"
QString lanesTitle(const TrackUsage& use);

/// The height at which the nodes' lanes and a short queue have room for their words.
double lanesCardHeight(const TrackUsage& use);

/// `gutter` is the width of the names, if the axis must line up with another.
LanesCard layOutLanesCard(const Scene& scene, const TrackUsage& use, const QRectF& rect,
                          ScrollRegion& rows, std::optional<double> gutter = {});

void paintLanesCard(const Canvas& canvas, const LanesCard& card, const Scene& scene);

} // namespace rollscope::views
