#pragma once

#include "views/common/time_axis.h"

#include <QStringList>

#include <span>
#include <vector>

namespace rollscope::views {

// Hue alone must not tell one version from another, so the bands of a chart are parted by a seam
// and carry their names.

/// One layer of a chart.
struct Band {
    std::vector<QRectF> columns; ///< from left to right, wherever it has some height
    QStringList wordings;        ///< longest first; none for a band with no name
    bool isSolid = false;
    bool isHatched = false;
};

struct BandLabel {
    QRectF box;
    QString text;
    bool isOnSolid = false; ///< on a solid hue that is not veiled
    bool needsGround = false;
};

/// A label for each unbroken run of a band that has room for one, where the run is at its
/// thickest: before the playhead, or failing that, after it. None crosses the playhead, the
/// place where the `veil` begins, or the horizon.
std::vector<BandLabel> layOutBandLabels(std::span<const Band> bands, const TimeAxis& axis,
                                        double veil);

/// Draw them after veilFuture.
void drawBandLabels(const Canvas& canvas, std::span<const Band> bands, const TimeAxis& axis,
                    double veil);

/// Along the underside and the ends of a band, but not along the plot's `foot`.
void drawSeam(const Canvas& canvas, std::span<const QRectF> columns, double foot);

/// Whether a column begins where the one before it ends.
bool touches(const QRectF& column, const QRectF& next);

} // namespace rollscope::views
