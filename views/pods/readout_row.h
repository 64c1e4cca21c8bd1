#pragma once

#include "views/common/scene.h"
#include "views/common/shapes.h"

#include <QStringList>

#include <array>

namespace rollscope::views {

struct Readout {
    QString value;
    QStringList label; ///< longest wording first
    QString tip;
    Tone tone = Tone::Plain;
    QString briefValue{}; ///< a long duration as "11:45", for a narrow row
    bool isPaused = false;
};

/// Time to finish, time down, time with two versions (or extra Pods), and Pods at peak.
using ReadoutRow = std::array<Readout, 4>;

ReadoutRow finalFigures(const PlayedTrack& track);
/// The final figures, but a stall that has not happened by this frame is worded as a future one.
ReadoutRow upcomingFigures(const PlayedTrack& track, const Frame& frame);
/// The figures up to a snapshot, for Hide the Future.
ReadoutRow figuresSoFar(const PlayedTrack& track, const TrackSnapshot& state);

/// Shows a paused rollout as merely unfinished, for challenges.
void hidePause(ReadoutRow& figures);

/// The height that the figures need in this width: one row, or two if it is narrow.
double figuresHeight(double width);
/// In an area higher than that, the figures are large.
QRectF figureRect(const QRectF& area, std::size_t index);
void drawFigures(const Canvas& canvas, const QRectF& area, const ReadoutRow& figures);

} // namespace rollscope::views
