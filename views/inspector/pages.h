#pragma once

#include "model/simulation/analysis/container_lives.h"
#include "views/inspector/sections.h"

namespace rollscope::views {

/// The findings of the present step, and what the rollout waits for.
void writeDiagnosisPage(PageWriter& writer, const Inspected& inspected);

// Each takes an object of the present frame.
void writePodPage(PageWriter& writer, const Inspected& inspected, const Pod& pod,
                  std::span<const ContainerLife> lives);
void writeReplicaSetPage(PageWriter& writer, const Inspected& inspected,
                         const ReplicaSet& replicaSet);
void writeNodePage(PageWriter& writer, const Inspected& inspected, const NodeState& node);

} // namespace rollscope::views
