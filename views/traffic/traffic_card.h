#pragma once

#include "model/kubernetes/cluster/services.h"
#include "views/common/shapes.h"

#include <QStringList>

namespace rollscope::views {

/// The parts of one track's card. Those that a card has no use or no room for are empty.
struct TrafficCard {
    QRectF card;
    QRectF title;
    QRectF levels;
    QRectF flow;
    QRectF guards;
    QRectF notice; ///< why there are no requests to show
    QRectF plots;  ///< the clock times go under it
};

TrafficCard layOutTrafficCard(const QRectF& card, bool hasGuardStrip, bool hasTraffic);

/// What has become of a track's requests so far.
struct RequestTally {
    QStringList wordings; ///< longest first; none without traffic
    Tone tone = Tone::Plain;
    QString tip;
};

RequestTally tallyAt(const Trace& trace, Time time);

void drawTrafficTitle(const Canvas& canvas, const QRectF& area, const QString& name,
                      const RequestTally& tally);

/// Desired, ready and serving.
void drawLevels(const Canvas& canvas, const QRectF& area, const ServiceLevel& level);
QString describeLevels(const ServiceLevel& level);

} // namespace rollscope::views
