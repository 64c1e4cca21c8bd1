#pragma once

#include "model/input/object_list.h"
#include "model/input/observed/observation_collector.h"

#include <memory>

namespace rollscope::input {

/// Finishes what was seen. A workload that `objects` lacks is added to it, as it stood at t = 0, if
/// it is in a log or if `objects` has no workload at all. Returns null if there is no revision or
/// Pod of any workload.
std::shared_ptr<const Observations> observationsOf(ObservationCollector collector,
                                                   const Place& place, ObjectList& objects,
                                                   Problems& problems);

/// The workload to follow if none is named: one that a log releases, or that is in trouble. Null if
/// there is no such one.
const ObservedWorkload* defaultFocusWorkload(const Observations& observations,
                                             const ObjectList& objects);

} // namespace rollscope::input
