#pragma once

#include "model/base/problem.h"
#include "model/base/time.h"

#include <string>
#include <variant>

namespace rollscope::kubernetes {

/// A scripted failure, recovery or change of load, written as `"event": {"nodeLost": "gpu-1"}`.
struct Fault {
    enum class Kind {
        NodeLost,
        NodeBack,
        DependencyAway,
        DependencyBack,
        PodHangs,     ///< the subject is a Pod, or a Deployment for its oldest Ready Pod
        ImageDeleted, ///< from the registry and from every node
        Load,         ///< `{"load": 20}`
    };

    Kind kind = Kind::NodeLost;
    std::string subject;
    double requestsPerSecond = 0;
    bool operator==(const Fault&) const = default;
};

struct KubectlLine {
    std::string text;
};

struct ScriptEntry {
    Time at = 0s;
    std::variant<KubectlLine, Fault> action;
    Place place;
};

} // namespace rollscope::kubernetes
