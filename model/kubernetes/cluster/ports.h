#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>
#include <set>
#include <vector>

// Which container of a Pod listens on which port. Kubernetes does not know: a declared port is only
// a hint. So a port is taken to be open unless there is good evidence that it is not.
namespace rollscope::kubernetes {

/// The probe names a port that its container does not declare. The kubelet then discards each
/// result, so it neither passes nor fails.
bool namesUnknownPort(const Probe& probe);
/// A probe's port as it is written: a number or a name.
const Value& writtenPortOf(const Container& container, ProbeKind kind);

/// The container that a probe's connection reaches: its own, or another of the Pod. Nothing if no
/// container listens there, or if the probe names a port that its container does not declare.
std::optional<int> containerProbed(const Frame& frame, const Pod& pod, int container,
                                   const Probe& probe);

/// The first of a container's startup, liveness and readiness probes that can never pass because of
/// its port. A liveness probe with an unknown port name is skipped, since it never fails either.
std::optional<ProbeKind> probeOnWrongPort(const Frame& frame, const Pod& pod, int container);

/// The ports of a Service that take requests: those for metrics, health checks and the like are
/// left out, unless it has no others.
std::vector<const ServicePort*> requestPortsOf(const Service& service);

/// The container at which a request through this Service enters the Pod; without a Service, the
/// first container. Nothing if none of the Service's request ports leads to one.
std::optional<int> entryContainer(const Frame& frame, const Pod& pod, const Service* service);

/// Ports that are assumed to be open: a Service target that nothing in the Pod mentions, and a
/// probe's port when its container declares only other ports.
std::set<int> assumedPorts(const Frame& frame, const Pod& pod, const Service* service);

/// The containers that a request through this Service needs: the one at which it enters, the first
/// container, and those that their images list in `needs`.
std::vector<int> requestPath(const Frame& frame, const Pod& pod, const Service* service);

} // namespace rollscope::kubernetes
