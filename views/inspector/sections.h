#pragma once

#include "model/simulation/analysis/cause_chain.h"
#include "views/inspector/page_writer.h"

namespace rollscope::views {

/// One track at the scene's position, which is what a page is about.
struct Inspected {
    explicit Inspected(const Scene& shown);

    const Scene& scene;
    int track;
    const Frame& frame;
    const Trace& trace;
    std::span<const Event> played;

    Selection select(decltype(Selection::object) object) const { return {track, object}; }
    /// Leads to the step that holds an event.
    Chip stepChip(EventId event) const;
    Chip podChip(PodId pod) const;
};

/// Nothing is written for an empty chain.
void writeChain(PageWriter& writer, const Inspected& inspected, const QString& title,
                const std::vector<CauseLink>& chain);

/// On a Pod's own page the list of Pods is left out, and so is a why that its chain has given.
void writeFinding(PageWriter& writer, const Inspected& inspected, const Finding& finding,
                  bool isOnPodPage = false);

/// A row for each, or for as many as are of use.
void writePodList(PageWriter& writer, const Inspected& inspected, std::span<const PodId> pods);

} // namespace rollscope::views
