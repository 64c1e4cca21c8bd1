#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <string>

namespace rollscope::kubernetes {

/// A container's variables as the kubelet resolves them at each start (makeEnvironmentVariables).
struct Environment {
    Labels variables;
    std::string
        missing; ///< "key MODE in ConfigMap default/settings", if that keeps it from starting

    static Environment of(const Frame& frame, const PodTemplate& podTemplate,
                          const Container& container);
    /// "MODE=turbo", if the image's program refuses to run with it.
    std::string rejectedBy(const ImageBehaviour& image) const;
};

} // namespace rollscope::kubernetes
