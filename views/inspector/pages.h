#pragma once

#include "model/simulation/analysis/cause_chain.h"
#include "model/simulation/analysis/pod_lives.h"
#include "views/inspector/page.h"

namespace rollscope::views {

/// The track that a page describes, at the scene's position.
struct PageContext {
    explicit PageContext(const Scene& shown);

    const Scene& scene;
    int track;
    const Frame& frame;
    const Trace& trace;
    std::span<const Event> played;

    Selection select(decltype(Selection::object) object) const { return {track, object}; }
    /// A link to the step that contains an event.
    LinkChip stepChip(EventId event) const;
    LinkChip podChip(PodId pod) const;
};

/// Writes the findings at the current step, and what the rollout is waiting for.
void writeDiagnosisPage(PageWriter& writer, const PageContext& context);

// The object must belong to `context.frame`.
void writePodPage(PageWriter& writer, const PageContext& context, const Pod& pod,
                  std::span<const ContainerLife> lives);
void writeRevisionPage(PageWriter& writer, const PageContext& context, const Revision& revision);
void writeNodePage(PageWriter& writer, const PageContext& context, const NodeState& node);

} // namespace rollscope::views
