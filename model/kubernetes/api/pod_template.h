#pragma once

#include "model/base/time.h"
#include "model/base/yaml/value.h"
#include "model/kubernetes/api/labels.h"
#include "model/kubernetes/api/placement.h"
#include "model/kubernetes/api/resources.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

enum class ProbeKind { Startup, Readiness, Liveness };

struct Probe {
    enum class Handler { HttpGet, TcpSocket, Exec, Grpc };

    Handler handler = Handler::HttpGet;
    std::string path;        ///< of httpGet; for exec, the command's words joined by spaces
    std::optional<int> port; ///< a named port is resolved
    Duration initialDelay = 0s;
    Duration period = 10s;
    Duration timeout = 1s;
    int successThreshold = 1;
    int failureThreshold = 3;
};

struct ContainerPort {
    std::string name;
    int number = 0;
    int hostPort = 0; ///< 0 for none; under hostNetwork, the same as number
    std::string hostIp;
    std::string protocol = "TCP";
};

/// One key of a ConfigMap, or with no key (envFrom), all of them.
struct ConfigReference {
    std::string configMap;
    std::string key;
    bool optional = false;
};

struct EnvVariable {
    std::string name; ///< for envFrom, the prefix
    std::string value;
    std::shared_ptr<const ConfigReference> from; ///< null for a plain value, which most are
};

struct Container {
    enum class Role { Init, Sidecar, Main };

    std::string name;
    std::string image;
    Role role = Role::Main;
    Resources requests; ///< a missing request defaults to the limit
    Resources limits;
    std::vector<ContainerPort> ports;
    std::vector<EnvVariable> env; ///< envFrom first; a later one wins
    std::optional<Probe> startupProbe;
    std::optional<Probe> readinessProbe;
    std::optional<Probe> livenessProbe;
    Duration preStop = 0s;
    Value tree;

    const std::optional<Probe>& probe(ProbeKind kind) const;
};

/// The metadata and spec that the Pods of one ReplicaSet share. A bare Pod has its own.
struct PodTemplate {
    std::string namespaceName;
    Labels labels;
    Labels annotations;
    std::vector<Container> containers; ///< in order of starting: init containers come first
    Placement placement;
    std::vector<std::string> claims; ///< PersistentVolumeClaims that it mounts
    Duration gracePeriod = 30s;
    Resources requests; ///< what a node must have free (PodRequests), without "pods"
    Resources limits;   ///< summed in the same way, for quotas
    Resources overhead;
    Resources podLevelRequests; ///< spec.resources, with a missing request filled in
    Resources podLevelLimits;
    Value tree; ///< metadata and spec

    /// The first container that is not an init container.
    const Container& mainContainer() const;
    int mainContainerIndex() const;
    bool hasPodLevelResources() const { return !podLevelRequests.empty(); }
};

/// A key that is equal for two templates exactly when the Deployment controller considers them
/// equal: defaults are filled in, quantities are canonical, and the template hash is removed.
std::string templateIdentity(const PodTemplate& podTemplate);

} // namespace rollscope::kubernetes
