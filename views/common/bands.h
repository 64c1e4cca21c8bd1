#pragma once

#include "views/common/time_axis.h"

#include <QStringList>

#include <span>
#include <vector>

namespace rollscope::views {

// Colour alone is not enough to tell versions apart, so the bands of a stacked chart get separator
// lines and labels.

/// One layer of a stacked chart.
struct Band {
    std::vector<QRectF> columns; ///< left to right, omitting those of zero height
    QStringList wordings;        ///< label texts, longest first; empty for no label
    bool isSolid = false;
    bool isHatched = false;
};

struct BandLabel {
    QRectF box;
    QString text;
    bool isOnSolid = false; ///< drawn on a solid colour that is not faded
    bool needsBackground = false;
};

/// Lays out one label for each contiguous part of a band that has room, where the band is thickest.
/// Positions before the playhead are preferred. No label crosses the playhead, the horizon, or
/// `fadeX`, where the faded future begins.
std::vector<BandLabel> layOutBandLabels(std::span<const Band> bands, const TimeAxis& axis,
                                        double fadeX);

/// Call this after fadeFuture.
void drawBandLabels(const Canvas& canvas, std::span<const Band> bands, const TimeAxis& axis,
                    double fadeX);

/// Draws a line along the bottom and the ends of a band, except where it touches `plotBottom`.
void drawBandSeparator(const Canvas& canvas, std::span<const QRectF> columns, double plotBottom);

/// Whether a column begins where the one before it ends.
bool columnsTouch(const QRectF& column, const QRectF& next);

} // namespace rollscope::views
