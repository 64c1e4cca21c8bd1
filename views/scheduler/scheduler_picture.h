#pragma once

#include "views/common/text.h"
#include "views/scheduler/scheduler_layout.h"

namespace rollscope::views {

/// All that one painting of the Scheduler view depends on.
struct SchedulerPicture {
    const Scene& scene;
    const SchedulerLayout& layout;
    const NodeBoard& board;
    const AttemptLog& log;
    std::optional<std::size_t> shown; ///< the board's attempt, in the log
    std::size_t made = 0;             ///< how many attempts the playhead has passed
    SchedulingPart part = SchedulingPart::Bind;
    double progress = 2; ///< the part as a number, which lies between two while in motion

    double scoresShown() const { return std::min(progress, 1.0); }
    double wayToNode() const { return std::max(progress - 1, 0.0); }
    bool isBound() const { return board.winner() && part == SchedulingPart::Bind; }
};

/// The Pod being placed, and the list of attempts.
void paintPodCard(const Canvas& canvas, const SchedulerPicture& picture);

/// The nodes, each through filter, score and bind.
void paintNodesCard(const Canvas& canvas, const SchedulerPicture& picture);

/// Who holds a node's resource, and what the Pod would add.
void paintRoomGauge(const Canvas& canvas, const SchedulerPicture& picture, NodeId node,
                    const RoomGauge& gauge);

void paintScoreStack(const Canvas& canvas, const NodeBoard& board, const Attempt& attempt,
                     const NodeRow& row);
void paintScoreLegend(const Canvas& canvas, const NodeBoard& board, const Attempt& attempt,
                      QRectF box);

/// A name that is too long loses its start, since the nodes of a pool differ at the end.
void paintNodeName(const Canvas& canvas, const QRectF& box, const NodeState& node, TextStyle style,
                   int smallest);

/// "GPU", "cpu": short enough for a gauge.
QString gaugeLabel(const std::string& resource);

} // namespace rollscope::views
