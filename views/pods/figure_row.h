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
    QString briefValue{}; ///< a long time as on the axis, for a narrow row
    bool tellsOfPause = false;
};

/// Time to finish, time down, time with two versions (or extra Pods), and Pods at peak.
using FigureRow = std::array<RowFigure, 4>;

FigureRow finalFigures(const PlayedTrack& track);
/// The same, worded as what is to come while that differs from this frame.
FigureRow figuresAhead(const PlayedTrack& track, const Frame& frame);
/// For Hide the Future.
FigureRow figuresSoFar(const PlayedTrack& track, const TrackMoment& moment);

/// A paused rollout then reads as any that has not finished.
void concealPause(FigureRow& figures);

QRectF figureRect(const QRectF& area, std::size_t index);
void drawFigures(const Canvas& canvas, const QRectF& area, const FigureRow& figures);

} // namespace rollscope::views
