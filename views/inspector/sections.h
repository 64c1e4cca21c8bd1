#pragma once

#include "model/simulation/analysis/cause_chain.h"
#include "views/inspector/page_writer.h"

namespace rollscope::views {

/// The track that a page describes, at the scene's position.
struct Inspected {
    explicit Inspected(const Scene& shown);

    const Scene& scene;
    int track;
    const Frame& frame;
    const Trace& trace;
    std::span<const Event> played;

    Selection select(decltype(Selection::object) object) const { return {track, object}; }
    /// A link to the step that contains an event.
    Chip stepChip(EventId event) const;
    Chip podChip(PodId pod) const;
};

/// Nothing is written for an empty chain.
void writeChain(PageWriter& writer, const Inspected& inspected, const QString& title,
                const std::vector<CauseLink>& chain);

/// With `isOnPodPage`, omits the list of Pods, and the reason if the cause chain already gives it.
void writeFinding(PageWriter& writer, const Inspected& inspected, const Finding& finding,
                  bool isOnPodPage = false);

/// Writes a row for each Pod, up to a limit.
void writePodList(PageWriter& writer, const Inspected& inspected, std::span<const PodId> pods);

} // namespace rollscope::views
