#pragma once

#include "model/input/document.h"
#include "model/input/fitted_cluster.h"

#include <set>

namespace rollscope::input {

/// The distinct names that one note lists, and the field where the first was written.
struct NameList {
    std::vector<std::string> names;
    std::set<std::string> seen;
    Field first;

    void add(const std::string& name, const Field& field);
    std::string_view singularOrPlural(std::string_view one, std::string_view many) const
    {
        return names.size() == 1 ? one : many;
    }
};

std::vector<Note> clusterNotes(const GeneratedCluster& cluster, std::optional<int> gpus);

/// The assumptions made in reading a scenario, most important first. `made` are the notes on the
/// generated cluster and release.
std::vector<Note> assumptionNotes(const Scenario& scenario, const Overlay& overlay,
                                  std::vector<Note> made);

} // namespace rollscope::input
