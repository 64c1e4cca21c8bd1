#pragma once

#include "model/kubernetes/cluster/frame.h"

namespace rollscope::kubernetes {

/// What a probe really checks in this image.
ProbeCriterion probeCriterionOf(const Probe& probe, const ImageBehaviour& image);

/// Whether a container's probe would pass if it ran now.
bool probeWouldPass(const Frame& frame, const Pod& pod, int container, ProbeKind kind);

enum class ProbeFault { Refused, TimedOut, BadAnswer };

/// How a container's probe that does not pass would fail if it ran now.
ProbeFault probeFaultOf(const Frame& frame, const Pod& pod, int container, const Probe& probe);

/// When one of a Pod's readiness gates passes. `never` while its containers are not ready, if
/// nothing sets the gate, or without simulator state.
Time gatePassesAt(const Frame& frame, const Pod& pod, int gate);

/// When the gateway begins to route to a Pod that is an endpoint from `since` on. With
/// registrationSeconds, it registers a Pod while that waits for its readiness gates.
Time registeredAt(const TrafficSettings& traffic, const Pod& pod, Time since);

/// The result of sending a request to a Pod, ordered from best to worst.
enum class Answer {
    Served,
    Errors,         ///< the image's errorRate of requests fail
    DependencyAway, ///< every request fails
    Hangs,          ///< accepted, but never answered
    WrongPort,      ///< the Service's targetPort is not where it listens
    Refused,        ///< a container that it needs is not running, has had SIGTERM, or cannot serve
};

/// The worst answer among the containers that a request needs, and the container that gives it.
struct Response {
    Answer answer = Answer::Served;
    int container = 0;
};

/// The result of a request through this Service or, if null, directly to the first container.
Response responseOf(const Frame& frame, const Pod& pod, const Service* service);
Answer requestResultOf(const Frame& frame, const Pod& pod, const Service* service);
/// The result of a request through serviceOf(frame, pod).
Answer requestResultOf(const Frame& frame, const Pod& pod);

/// A Service that selects the Pod: of its workload's, one that misses its port, or else the
/// first. Null if none selects it.
const Service* serviceOf(const Frame& frame, const Pod& pod);

/// Whether the Pod is Ready, is not terminating, and answers every request. Without simulator
/// state, a ready container is taken to answer.
bool isServing(const Frame& frame, const Pod& pod);

/// The Service that the scenario's traffic goes to: the first. Null if there is none.
const Service* entryService(const Frame& frame);

/// Whether the entry Service selects the Pod or, without a Service, the focus workload owns it.
bool isTrafficTarget(const Frame& frame, const Pod& pod);

} // namespace rollscope::kubernetes
