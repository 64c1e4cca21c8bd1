#pragma once

#include "views/common/scene.h"
#include "views/common/shapes.h"

#include <QStringList>

namespace rollscope::views {

/// The top of a track's card. Lists of wordings have the longest first.
struct TrackHeader {
    QString name;
    QStringList settings;
    QStringList serving;
    Tone servingTone = Tone::Plain;
    QStringList alert; ///< "Stalled" or "Paused", if it is
    Tone alertTone = Tone::Plain;
};

TrackHeader trackHeaderOf(const Scene& scene, int track);

/// If the area is at least 48 units high, the name gets its own line.
void drawHeader(const Canvas& canvas, const QRectF& area, const TrackHeader& header);

} // namespace rollscope::views
