#pragma once

#include "views/common/scene.h"
#include "views/common/shapes.h"

#include <QStringList>

namespace rollscope::views {

/// One revision of the focus workload.
struct HistoryEntry {
    RevisionId id{};
    int hue = 0;
    QStringList title; ///< "Revision 2 → 4", and shorter wordings
    QString image;
    QString changeCause;
    QStringList desired;    ///< longest wording first; empty if it is deleted
    bool isResized = false; ///< in this step
    bool isCurrent = false;
    bool isDeleted = false;
    std::vector<PodId> pods;
    QString verdict; ///< its state, or why it is stuck
    QString detail;
    Tone tone = Tone::Plain;
};

/// A template change that led from one revision to another, or a failed undo (without `to`).
struct RevisionChange {
    int from = 0; ///< an index into RevisionHistory::revisions
    std::optional<int> to;
    CommandKind command = CommandKind::Unknown;
    bool isReturn = false; ///< to a revision that was already there
    int times = 1;
    QString tip;

    QString label() const;
    /// Whether it leads to a new revision on the next card.
    bool isAdjacent() const { return !isReturn && to == from + 1; }
};

struct RevisionHistory {
    std::vector<HistoryEntry> revisions; ///< in order of creation
    std::vector<RevisionChange> changes; ///< the latest last
    int replicas = 0;
    QString availability; ///< a summary of availability so far
    Tone availabilityTone = Tone::Plain;
};

RevisionHistory revisionHistoryOf(const PlayedTrack& track, const TrackSnapshot& state);

} // namespace rollscope::views
