#pragma once

#include "model/base/time.h"
#include "model/kubernetes/api/labels.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

enum class TaintEffect { NoSchedule, PreferNoSchedule, NoExecute };

inline constexpr auto cordonTaintKey = "node.kubernetes.io/unschedulable";
inline constexpr auto unreachableTaintKey = "node.kubernetes.io/unreachable";

struct Taint {
    std::string key;
    std::string value;
    TaintEffect effect = TaintEffect::NoSchedule;

    /// "team=ml:NoSchedule"
    std::string text() const;
    bool operator==(const Taint&) const = default;
};

struct Toleration {
    std::string key;                   ///< empty: any key
    std::optional<std::string> value;  ///< nothing: operator Exists
    std::optional<TaintEffect> effect; ///< nothing: any effect
    std::optional<Duration> lasts;     ///< tolerationSeconds

    bool tolerates(const Taint& taint) const;
};

/// A term with no requirement matches no node.
struct NodeSelectorTerm {
    Selector labels; ///< matchExpressions
    Selector fields; ///< matchFields, on the key "metadata.name"
};

struct PodAffinityTerm {
    std::optional<Selector> selector; ///< nothing matches no Pod
    std::string topologyKey;
    std::vector<std::string> namespaces; ///< with no namespaceSelector either, the Pod's own
    std::optional<Selector> namespaceSelector;
    std::vector<std::string> matchLabelKeys;
    std::vector<std::string> mismatchLabelKeys;
};

template <typename Term>
struct Weighted {
    int weight = 1;
    Term term;
};

template <typename Term>
struct Affinity {
    std::vector<Term> required;
    std::vector<Weighted<Term>> preferred;
};

struct SpreadConstraint {
    int maxSkew = 1;
    std::string topologyKey;
    bool isHard = true;               ///< DoNotSchedule rather than ScheduleAnyway
    std::optional<Selector> selector; ///< nothing matches no Pod
    int minDomains = 1;
    bool honorsNodeAffinity = true;
    bool honorsNodeTaints = false;
    std::vector<std::string> matchLabelKeys;
};

/// A Pod's scheduling constraints, other than resource requests.
struct Placement {
    std::string nodeName;
    Labels nodeSelector;
    std::vector<Toleration> tolerations;
    Affinity<NodeSelectorTerm> nodeAffinity; ///< any one required term is enough
    Affinity<PodAffinityTerm> podAffinity;
    Affinity<PodAffinityTerm> podAntiAffinity;
    std::vector<SpreadConstraint> spread;

    bool tolerates(const Taint& taint) const;
};

} // namespace rollscope::kubernetes
