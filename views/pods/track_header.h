#pragma once

#include "model/explanation/story/story.h"
#include "model/kubernetes/trace/trace.h"
#include "views/common/shapes.h"

#include <QStringList>

namespace rollscope::views {

/// The top of a track's card. Lists of wordings have the longest first.
struct TrackHeader {
    QString name;
    QStringList settings;
    QStringList serving;
    Tone servingTone = Tone::Plain;
    QString alert; ///< "Stalled" or "Paused"
    Tone alertTone = Tone::Plain;
};

TrackHeader headerOf(const PlayedTrack& track, const Frame& frame);
/// Shows maxSurge and maxUnavailable as written, without converting percentages to Pods.
void concealBounds(TrackHeader& header, const Deployment& deployment);

/// If the area is at least 48 units high, the settings get their own line.
void drawHeader(const Canvas& canvas, const QRectF& area, const TrackHeader& header);

} // namespace rollscope::views
