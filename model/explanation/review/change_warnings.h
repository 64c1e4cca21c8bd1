#pragma once

#include "model/explanation/review/change_set.h"

namespace rollscope::explanation {

/// Warnings on a dropped `replicas` and on removed probes. `running` is the workload at t = 0.
std::vector<Note> droppedFieldWarnings(const WorkloadObject& running, const WrittenObject& applied);

/// Decisive notes on the parts of a change that its run cannot show: an edited Kustomization, an
/// object that a later one of the same name hides, and Pods of an unknown kind that are removed.
std::vector<Note> unseenChangeNotes(const ChangeSet& change);

} // namespace rollscope::explanation
