#pragma once

#include "model/base/ids.h"
#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/cluster/pod.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

struct OtherNodeNamed {
    std::string name;
    bool isByAffinity = false; ///< as a DaemonSet's Pod is tied to its node
};

struct NodeCordoned {};

struct UntoleratedTaint {
    Taint taint;
};

struct WrongNodeLabels {
    std::optional<Requirement> unmet;  ///< nothing if the Pod's term is empty, and matches no node
    std::optional<std::string> actual; ///< the node's value for that key
};

struct HostPortTaken {
    ContainerPort port;
    PodId holder{};
};

struct InsufficientResources {
    struct Shortage {
        std::string resource;
        Amount needed = 0;
        Amount free = 0;
    };
    std::vector<Shortage> lacks;
};

struct ClaimInUse {
    std::string claim;
    PodId holder{};
};

struct VolumeElsewhere {
    std::string claim;
    std::string volume;
    WrongNodeLabels labels;
    bool isByZoneLabel = false; ///< the volume's label decides, and not its nodeAffinity
};

struct NoTopologyLabel {
    std::string topologyKey;
};

struct TooSkewed {
    std::string topologyKey;
    std::string domain;
    int matches = 0; ///< Pods in this domain
    int self = 0;    ///< 1 if the new Pod would count too
    int least = 0;   ///< in any domain
    int maxSkew = 1;

    int skew() const { return matches + self - least; }
};

struct PodAffinityUnmet {
    std::string topologyKey;
    std::optional<Selector> wanted;
};

struct AntiAffinityConflict {
    PodId pod{};
    std::string topologyKey;
    bool isExistingPodsRule = false; ///< the anti-affinity is that Pod's, and not the new one's
};

/// Why a filter rejects a node.
using FilterFailure =
    std::variant<OtherNodeNamed, NodeCordoned, UntoleratedTaint, WrongNodeLabels, HostPortTaken,
                 InsufficientResources, ClaimInUse, VolumeElsewhere, NoTopologyLabel, TooSkewed,
                 PodAffinityUnmet, AntiAffinityConflict>;

/// The scheduler's messages for one node's failure. Only a lack of resources can give several.
std::vector<FitFailure::Reason> reasonsOf(const FilterFailure& filterFailure);

} // namespace rollscope::kubernetes
