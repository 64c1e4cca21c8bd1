#pragma once

#include "model/cluster/frame.h"

namespace rollscope {

/// What a probe really checks in this image.
ProbeTest testOf(const Probe& probe, const ImageBehaviour& image);

/// The answer that a container's probe would get if it ran now.
bool probeWouldPass(const Frame& frame, const Pod& pod, int container, ProbeKind kind);

/// What a request that reached a Pod now would meet.
enum class Answer {
    Served,
    Refused,        ///< nothing is running, it has had SIGTERM, or it cannot serve yet or ever
    WrongPort,      ///< the Service's targetPort is not where it listens
    Hangs,          ///< taken, and never answered
    Errors,         ///< the image's errorRate of requests fail
    DependencyAway, ///< every request fails
};

Answer answerOf(const Frame& frame, const Pod& pod);

/// Ready, not terminating, and able to answer: the third of desired, ready and serving.
bool isServing(const Frame& frame, const Pod& pod);
int servingPods(const Frame& frame, DeploymentId deployment);

/// The Service that the scenario's traffic goes to: the first. Null if there is none.
const Service* entryService(const Frame& frame);

/// Whether traffic is meant for this Pod: the entry Service's, or without one, the focus's.
bool isTrafficTarget(const Frame& frame, const Pod& pod);

} // namespace rollscope
