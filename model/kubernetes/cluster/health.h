#pragma once

#include "model/kubernetes/cluster/frame.h"

namespace rollscope::kubernetes {

/// What a probe really checks in this image.
ProbeTest testOf(const Probe& probe, const ImageBehaviour& image);

/// The answer that a container's probe would get if it ran now.
bool probeWouldPass(const Frame& frame, const Pod& pod, int container, ProbeKind kind);

/// What a request that reached a Pod now would meet, from the best to the worst.
enum class Answer {
    Served,
    Errors,         ///< the image's errorRate of requests fail
    DependencyAway, ///< every request fails
    Hangs,          ///< taken, and never answered
    WrongPort,      ///< the Service's targetPort is not where it listens
    Refused,        ///< a container that it needs is not running, has had SIGTERM, or cannot serve
};

/// The worst answer among the containers that a request needs, and the container that gives it.
struct Response {
    Answer answer = Answer::Served;
    int container = 0;
};

/// For a request that comes through this Service; with null, straight to the first container.
Response responseOf(const Frame& frame, const Pod& pod, const Service* service);
Answer answerOf(const Frame& frame, const Pod& pod, const Service* service);
/// For a request that comes through serviceOf the Pod.
Answer answerOf(const Frame& frame, const Pod& pod);

/// A Service that selects the Pod: of its Deployment's, one that misses its port, or else the
/// first. Null if none selects it.
const Service* serviceOf(const Frame& frame, const Pod& pod);

/// Ready, not terminating, and able to answer: the third of desired, ready and serving.
bool isServing(const Frame& frame, const Pod& pod);

/// The Service that the scenario's traffic goes to: the first. Null if there is none.
const Service* entryService(const Frame& frame);

/// Whether traffic is meant for this Pod: the entry Service's, or without one, the focus's.
bool isTrafficTarget(const Frame& frame, const Pod& pod);

} // namespace rollscope::kubernetes
