#pragma once

#include "model/simulation/load/read_scenario.h"

#include <QStringList>

#include <string>

namespace rollscope::benchmarks {

using namespace app;

struct Rollout {
    int replicas = 4;
    int nodes = 3;
    std::string maxSurge = "25%";
    std::string maxUnavailable = "25%";
    int requests = 0;          ///< in all, spread over a fixed time
    int tracks = 1;            ///< each later one takes one more Pod away at a time
    int requestsPerSecond = 0; ///< in place of `requests`: until the run ends, with an endpoint lag
};

/// A Deployment that rolls from v1 to v2 on nodes with room for it.
Document documentFor(const Rollout& rollout);

/// A DaemonSet that rolls from v1 to v2, one node at a time.
Document daemonSetRollout(int nodes);

/// What `kubectl get deployments,nodes,pods -A -o yaml` prints, with some 10 kB for each Pod.
Document clusterDump(int pods);

/// The same objects as JSON.
Document asJson(const Document& document);

/// A script that gives one Deployment a new image this many times.
Document manyReleases(int releases);

/// Deployments with a Service each, and no nodes.
Document manyDeployments(int workloads);

/// An operator's install file: one Deployment, and 3 MB of CustomResourceDefinitions.
Document installFile();

QStringList builtInsWithoutTraffic();

} // namespace rollscope::benchmarks
