#pragma once

#include "views/capacity/track_use.h"
#include "views/common/track_switch.h"

namespace rollscope::views {

/// One stretch of one Pod's stay.
struct StayBar {
    QRectF rect;
    PodStyle style;
    QStringList wordings;
    bool isUnderWay = false; ///< at the playhead, and it is not Ready
    bool isSpotlit = false;
};

struct StayBox {
    QRectF rect;
    PodId pod{};
    QString tip;
    bool isPresent = false; ///< at the playhead
    bool isSelected = false;
};

struct LaneLabel {
    QRectF box;
    QString name;
    QString note; ///< how full its node is, or that it is lost
    bool isHarm = false;
};

/// Who holds each GPU of one track, under the Pods that wait for one.
struct LanesCard {
    QRectF rect;
    QRectF titleBox;
    QString title;
    TrackSwitch tracks;
    TimeAxis axis;
    std::vector<LaneLabel> labels;
    std::vector<QRectF> grooves; ///< one for each lane of a node that is in view
    std::vector<StayBar> bars;
    std::vector<StayBox> stays;
    QRectF footBox;
    QString foot; ///< nominal against usable free
    bool isFootHarm = false;
};

/// "Each GPU", "Each node"
QString lanesTitle(const TrackUse& use);

/// The height at which every lane can be read.
double lanesCardHeight(const TrackUse& use, Time horizon);

LanesCard layOutLanesCard(const Scene& scene, const TrackUse& use, const QRectF& rect,
                          ScrollRegion& rows);

void paintLanesCard(const Canvas& canvas, const LanesCard& card);

} // namespace rollscope::views
