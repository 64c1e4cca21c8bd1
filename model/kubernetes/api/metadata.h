#pragma once

#include "model/kubernetes/api/labels.h"

#include <string>

namespace rollscope::kubernetes {

struct Metadata {
    std::string name;
    std::string namespaceName = "default";
    Labels labels;
    Labels annotations;
};

} // namespace rollscope::kubernetes
