#pragma once

#include "model/input/document.h"
#include "model/input/fitted_cluster.h"

#include <set>

namespace rollscope::input {

/// The things that one note names, each once, and where the first of them was written.
struct Mentions {
    std::vector<std::string> names;
    std::set<std::string> seen;
    Field first;

    void add(const std::string& name, const Field& field);
    std::string_view agreeing(std::string_view one, std::string_view many) const
    {
        return names.size() == 1 ? one : many;
    }
};

std::vector<Note> clusterNotes(const FittedCluster& cluster, std::optional<int> gpus);

/// What was assumed in reading a scenario, most important first.
/// `made` are the notes on what the reader made up: the cluster and the release.
std::vector<Note> notesOn(const Scenario& scenario, const Overlay& overlay, std::vector<Note> made);

} // namespace rollscope::input
