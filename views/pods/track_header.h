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
/// Gives its bounds only as they are written.
void concealBounds(TrackHeader& header, const Deployment& deployment);

/// An area of 48 units or more has the settings on a line of their own.
void drawHeader(const Canvas& canvas, const QRectF& area, const TrackHeader& header);

} // namespace rollscope::views
