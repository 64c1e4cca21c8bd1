#pragma once

#include "views/capacity/track_use.h"
#include "views/common/segmented_control.h"

namespace rollscope::views {

/// A period in which one Pod in a lane has one state.
struct LaneBar {
    QRectF rect;
    PodStyle style;
    QStringList wordings;
    bool isInProgress = false; ///< it contains the playhead and the Pod is not Ready
    bool isHighlighted = false;
};

struct LanePod {
    QRectF rect;
    PodId pod{};
    QString tip;
    bool isPresent = false; ///< the Pod is in this lane at the playhead
    bool isSelected = false;
};

struct LaneLabel {
    QRectF box;
    QString name;
    QString note; ///< how full its node is, or that it is lost
    bool isHarm = false;
};

/// The card that shows which Pod uses each GPU or node over time, below the Pods that are waiting.
struct LanesCard {
    QRectF rect;
    QRectF titleBox;
    QString title;
    TrackSwitch tracks;
    TimeAxis axis;
    std::vector<LaneLabel> labels;
    std::vector<QRectF> laneBackgrounds; ///< the background of each visible lane of a node
    std::vector<LaneBar> bars;
    std::vector<LanePod> stays;
    QRectF footerBox;
    QString footer; ///< how much is free, and how much of that is usable
    bool isFooterHarm = false;
};

/// "Each GPU", "Each node"
QString lanesTitle(const TrackUsage& use);

/// The height at which every lane is readable.
double lanesCardHeight(const TrackUsage& use, Time horizon);

LanesCard layOutLanesCard(const Scene& scene, const TrackUsage& use, const QRectF& rect,
                          ScrollRegion& rows);

void paintLanesCard(const Canvas& canvas, const LanesCard& card);

} // namespace rollscope::views
