#pragma once

#include "views/capacity/plan_controls.h"
#include "views/common/scene.h"
#include "views/common/segmented_control.h"

namespace rollscope::views {

enum class SweepMeasure { TimeTaken, Peak, FewestReady };

/// What the user has set in the card.
struct SweepChoices {
    SweepMeasure measure = SweepMeasure::TimeTaken;
    std::optional<int> fewestReady; ///< if unset, what the workload's strategy allows
    std::optional<Bounds> picked;   ///< the cell clicked last; if unset, Copy Patch uses the best
    bool isCopied = false;
};

struct HeatMapCell {
    QRectF rect;
    Bounds bounds;
    QString text;
    QString tip;
    double heat = 0; ///< 1 for the best value of the measure, 0 for the worst
    bool fails = false;
    bool isUndecided = false;
    bool isAccepted = false; ///< it keeps enough Pods Ready
    bool isPresent = false;
    bool isBest = false;
    bool isPicked = false; ///< clicked last
};

QColor heatColour(const Theme& theme, const HeatMapCell& cell);

struct HeatMapHeading {
    QRectF rect;
    QString text;
};

/// The sweep of maxSurge by maxUnavailable as a heat map, and the best settings.
struct SweepCard {
    QRectF rect;
    QRectF titleBox;
    QString notice; ///< shown while there are no cells
    SegmentedControl measures;
    QRectF captionBox;
    std::vector<HeatMapHeading> headings;
    std::vector<HeatMapCell> cells;
    QRectF bestBox;
    QString best;
    QRectF minReadyBox;
    SpinControl floor;
    QRectF copyButton; ///< empty if there is nothing to copy
    QString copyText;
    QString patch;
};

SweepCard layOutSweepCard(const WorkloadObject& workload, const PlanProgress& plan,
                          const SweepChoices& choices, const QString& notice, const QRectF& rect);

void paintSweepCard(const Canvas& canvas, const SweepCard& card);

} // namespace rollscope::views
