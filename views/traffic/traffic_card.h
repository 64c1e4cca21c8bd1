#pragma once

#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/trace/trace.h"
#include "views/common/shapes.h"

#include <QStringList>

namespace rollscope::views {

/// The areas of one track's card. An area is empty if it is not needed or does not fit.
struct TrafficCard {
    QRectF card;
    QRectF title;
    QRectF levels;
    QRectF flow;
    QRectF guards;
    QRectF notice; ///< why there are no requests to show
    QRectF plots;  ///< the clock times go under it
};

/// What a card is to show.
struct TrafficParts {
    std::optional<bool> flow; ///< if unset, it is shown if there is room
    bool plots = true;
    bool guards = false;
    bool hasTraffic = false;
};

TrafficCard layOutTrafficCard(const QRectF& card, const TrafficParts& wanted);

/// A summary of a track's requests so far: how many failed, were cut or were retried.
struct RequestSummary {
    QStringList wordings; ///< longest first; none without traffic
    Tone tone = Tone::Plain;
    QString tip;
};

RequestSummary requestSummaryAt(const Trace& trace, Time time);

void drawTrafficTitle(const Canvas& canvas, const QRectF& area, const QString& name,
                      const RequestSummary& tally);

/// Draws the numbers of desired, ready and serving Pods.
void drawPodCounts(const Canvas& canvas, const QRectF& area, const ServicePodCounts& level,
                   bool knowsAnswers);
QString describePodCounts(const ServicePodCounts& level);

} // namespace rollscope::views
