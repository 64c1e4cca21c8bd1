#pragma once

#include "views/common/shapes.h"
#include "views/common/track_moment.h"

#include <QStringList>

#include <array>

namespace rollscope::views {

struct RowFigure {
    QString value;
    QStringList label; ///< longest wording first
    QString tip;
    Tone tone = Tone::Plain;
    QString briefValue{}; ///< a long duration as "11:45", for a narrow row
    bool tellsOfPause = false;
};

/// Time to finish, time down, time with two versions (or extra Pods), and Pods at peak.
using FigureRow = std::array<RowFigure, 4>;

FigureRow finalFigures(const PlayedTrack& track);
/// The final figures, but a stall that has not happened by this frame is worded as a future one.
FigureRow figuresAhead(const PlayedTrack& track, const Frame& frame);
/// The figures up to a snapshot, for Hide the Future.
FigureRow figuresSoFar(const PlayedTrack& track, const TrackMoment& moment);

/// Shows a paused rollout as merely unfinished, for challenges.
void concealPause(FigureRow& figures);

QRectF figureRect(const QRectF& area, std::size_t index);
void drawFigures(const Canvas& canvas, const QRectF& area, const FigureRow& figures);

} // namespace rollscope::views
