#pragma once

#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/api/resources.h"

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

/// A plugin's measure of a node, before it is scaled to between 0 and 100.
using RawScore = std::int64_t;

/// The raw score of a node that a plugin ignores. It scores 0.
inline constexpr RawScore unscored = std::numeric_limits<RawScore>::min();

inline constexpr int fullScore = 100;

/// The lowest and highest raw score among the scored nodes.
struct RawRange {
    RawScore lowest = 0;
    RawScore highest = 0;
};

/// A node's cpu or memory, with the new Pod on it.
struct ResourceUse {
    std::string_view resource;
    Amount requested = 0;
    Amount allocatable = 0;

    Amount left() const;
    RawScore percentLeft() const { return left() * fullScore / allocatable; }
    double fraction() const;
};

struct UntoleratedTaints {
    std::vector<Taint> untolerated;
    RawScore raw() const;
};

struct PreferredLabels {
    std::vector<int> weights; ///< of the terms that the node matches
    RawScore raw() const;
};

struct LeastAllocated {
    std::vector<ResourceUse> uses; ///< an unset request counts as 100m or 200Mi
    RawScore raw() const;
};

struct ResourceBalance {
    std::vector<ResourceUse> uses;
    RawScore raw() const;
};

struct SpreadCounts {
    struct Term {
        std::string topologyKey;
        int matches = 0; ///< Pods in the node's domain
        int domains = 0; ///< among the nodes that are scored
        int maxSkew = 1;
    };
    std::vector<Term> terms; ///< for the keys that the node has
};

struct PodAffinityWeights {
    RawScore attraction = 0;
    RawScore repulsion = 0;
};

/// The numbers behind a raw score.
using ScoreInputs = std::variant<UntoleratedTaints, PreferredLabels, LeastAllocated,
                                 ResourceBalance, SpreadCounts, PodAffinityWeights>;

} // namespace rollscope::kubernetes
