#pragma once

#include "model/kubernetes/runtime/simulation.h"

namespace rollscope::kubernetes {

/// Counts a Pod as available once it has been Ready for its ReplicaSet's minReadySeconds.
class Availability : public Component {
public:
    using Component::Component;

    void notice(const Event& event) override;
    void act();
};

} // namespace rollscope::kubernetes
