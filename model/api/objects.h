#pragma once

#include "model/api/deployment.h"

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rollscope {

struct Node {
    Metadata meta;
    Resources allocatable; ///< always has "pods"
    std::vector<Taint> taints;
    bool unschedulable = false;
    Value tree;
};

/// A Pod that no simulated controller owns.
struct BarePod {
    Metadata meta;
    std::shared_ptr<const PodTemplate> podTemplate;
    std::string ownerKind; ///< in a dump, as "DaemonSet"; empty if it has no controller
    Value tree;
};

struct ServicePort {
    std::string name;
    int port = 0;
    std::variant<int, std::string> targetPort; ///< a number, or a container port's name
};

struct Service {
    Metadata meta;
    Labels selector; ///< empty selects no Pod
    std::vector<ServicePort> ports;
    Value tree;
};

struct ResourceQuota {
    enum class Counts { Pods, Requests, Limits };
    struct Limit {
        std::string key; ///< as written: "pods", "cpu", "requests.memory", "limits.cpu"
        Counts counts = Counts::Pods;
        std::string resource;
        Amount hard = 0;
    };

    Metadata meta;
    std::vector<Limit> limits; ///< those that Pods use, in order of key
    Value tree;
};

struct DisruptionBudget {
    Metadata meta;
    std::optional<Selector> selector;
    std::optional<CountOrPercent> minAvailable;
    std::optional<CountOrPercent> maxUnavailable;
    Value tree;
};

struct VolumeClaim {
    enum class Access { ManyNodes, OneNode, OnePod };

    Metadata meta;
    Access access = Access::OneNode;
    Value tree;
};

struct ConfigMap {
    Metadata meta;
    Labels data;
    Value tree;
};

/// A kind that plays no part. It is kept, and listed as not simulated.
struct OtherObject {
    Metadata meta;
    Value tree;
};

using Object =
    std::variant<std::shared_ptr<const Deployment>, std::shared_ptr<const Node>,
                 std::shared_ptr<const BarePod>, std::shared_ptr<const Service>,
                 std::shared_ptr<const ResourceQuota>, std::shared_ptr<const DisruptionBudget>,
                 std::shared_ptr<const VolumeClaim>, std::shared_ptr<const ConfigMap>,
                 std::shared_ptr<const OtherObject>>;

const Metadata& metadataOf(const Object& object);
const Value& treeOf(const Object& object);
/// "Deployment", "Service"
const std::string& kindOf(const Object& object);
/// The same kind, namespace and name.
bool isSameObject(const Object& left, const Object& right);

} // namespace rollscope
