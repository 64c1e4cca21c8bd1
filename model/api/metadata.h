#pragma once

#include "model/api/labels.h"

#include <string>

namespace rollscope {

struct Metadata {
    std::string name;
    std::string namespaceName = "default";
    Labels labels;
    Labels annotations;
};

} // namespace rollscope
