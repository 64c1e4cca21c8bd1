#pragma once

#include "model/input/observed/observation_collector.h"

#include <memory>
#include <optional>

namespace rollscope::input {

/// Puts a workload's revisions, Pods and versions together from what was seen of them. `given` is
/// the workload among the other objects of the input; it may be null. Returns nothing if there is
/// no revision, or after an error.
std::optional<ObservedWorkload> historyOf(SeenWorkload& seen,
                                          const std::shared_ptr<const WorkloadObject>& given,
                                          const ObservationCollector& collector,
                                          Problems& problems);

/// Drops the versions before t = 0, and judges the state at that time.
void beginHistoryAt(ObservedWorkload& workload, const Observations& observations);

} // namespace rollscope::input
