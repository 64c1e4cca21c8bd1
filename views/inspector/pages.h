#pragma once

#include "model/simulation/analysis/container_lives.h"
#include "views/inspector/sections.h"

namespace rollscope::views {

/// Writes the findings at the current step, and what the rollout is waiting for.
void writeDiagnosisPage(PageWriter& writer, const Inspected& inspected);

// The object must belong to `inspected.frame`.
void writePodPage(PageWriter& writer, const Inspected& inspected, const Pod& pod,
                  std::span<const ContainerLife> lives);
void writeReplicaSetPage(PageWriter& writer, const Inspected& inspected,
                         const ReplicaSet& replicaSet);
void writeNodePage(PageWriter& writer, const Inspected& inspected, const NodeState& node);

} // namespace rollscope::views
