#pragma once

#include "model/explanation/review/compared_input.h"

namespace rollscope::explanation {

/// The objects in which two sides differ.
struct ChangeSet {
    ComparedInput before;
    ComparedInput after;
    std::vector<WrittenObject> applied; ///< new or different
    std::vector<WrittenObject> removed;
    /// The new side's Nodes, if the old side describes no cluster. They are there from the start.
    std::vector<Value> nodes;
};

/// What describes the cluster, such as the old side's Nodes, is not removed by being left out.
/// Throws InputError if neither side has a workload.
ChangeSet changeBetween(ComparedInput before, ComparedInput after);

/// Whether applying the object creates a workload or gives one a new template.
bool startsRollout(const ChangeSet& change, const WorkloadObject& applied);

} // namespace rollscope::explanation
