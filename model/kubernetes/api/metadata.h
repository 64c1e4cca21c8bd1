#pragma once

#include "model/base/layers.h"
#include "model/base/yaml/value.h"

#include <map>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

using Labels = std::map<std::string, std::string, std::less<>>;

inline constexpr auto hostnameLabel = "kubernetes.io/hostname";
inline constexpr auto zoneLabel = "topology.kubernetes.io/zone";
inline constexpr auto templateHashLabel = "pod-template-hash";
inline constexpr auto revisionHashLabel = "controller-revision-hash";
inline constexpr auto changeCauseAnnotation = "kubernetes.io/change-cause";
inline constexpr auto restartedAtAnnotation = "kubectl.kubernetes.io/restartedAt";

struct Requirement {
    enum class Operator { In, NotIn, Exists, DoesNotExist, Gt, Lt };

    std::string key;
    Operator op = Operator::In;
    std::vector<std::string> values;

    bool matches(const Labels& labels) const;
    bool operator==(const Requirement&) const = default;
};

/// All requirements must hold, so an empty selector matches everything.
struct Selector {
    std::vector<Requirement> requirements;

    static Selector of(const Labels& labels);
    bool matches(const Labels& labels) const;
    /// As kubectl writes it: "app=web,tier in (a,b)".
    std::string text() const;
    bool operator==(const Selector&) const = default;
};

struct Metadata {
    std::string name;
    std::string namespaceName = "default";
    Labels labels;
    Labels annotations;
};

/// The namespace in an object's metadata, or "default" if it has none.
std::string namespaceOf(const Value& tree);

/// "shop/api"
std::string qualifiedName(const Metadata& meta);

/// The flag to append to a kubectl command: " -n shop", or "" for the default namespace.
std::string namespaceFlag(const std::string& namespaceName);

} // namespace rollscope::kubernetes
