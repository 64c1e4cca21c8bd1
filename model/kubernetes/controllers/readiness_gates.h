#pragma once

#include "model/kubernetes/runtime/simulation.h"

namespace rollscope::kubernetes {

/// The controllers outside Kubernetes that set the conditions of readiness gates, each its delay
/// after a Pod's containers are ready. A gate that has passed stays so.
class GateController : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    /// Returns whether a gate passed.
    bool act();
};

} // namespace rollscope::kubernetes
