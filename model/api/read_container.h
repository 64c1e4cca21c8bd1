#pragma once

#include "model/api/pod_template.h"
#include "model/source/field_reader.h"

namespace rollscope {

/// What a container's rules need to know of its Pod.
struct ContainerSetting {
    bool isInit = false;
    bool hostNetwork = false;
    Duration gracePeriod = 30s;
};

Container readContainer(const FieldReader& field, const ContainerSetting& setting);

} // namespace rollscope
