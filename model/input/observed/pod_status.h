#pragma once

#include "model/base/yaml/value.h"
#include "model/kubernetes/cluster/observations.h"

#include <span>

namespace rollscope::input {

/// Adds what one Pod object says to what is known of that Pod. Returns its newest timestamp.
Time observePod(ObservedPod& pod, const Value& object);

/// Adds what only a Pod's Events say: how long a pull took, which probe killed a container, and why
/// its containers are not created. If none says so long after the binding, the wait has no message.
void observeEvents(ObservedPod& pod, std::span<const ObservedEvent> events, Time end);

/// A Pod's labels and spec without what its controller, the scheduler and admission have added.
Value templateOfPod(const Value& object);

} // namespace rollscope::input
