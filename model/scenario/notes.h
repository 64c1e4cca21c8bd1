#pragma once

#include "model/scenario/document.h"
#include "model/scenario/fitted_cluster.h"

namespace rollscope {

std::vector<Note> clusterNotes(const FittedCluster& cluster, std::optional<int> gpus);

/// All that a scenario assumes or leaves out, most important first.
/// `made` are the notes on what the reader made up: the cluster and the release.
std::vector<Note> notesOn(const Scenario& scenario, const Overlay& overlay, std::vector<Note> made);

} // namespace rollscope
