#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/pod_template.h"

namespace rollscope::kubernetes {

/// The settings of a Pod that affect the validation of its containers.
struct ContainerSetting {
    bool isInit = false;
    bool hostNetwork = false;
    Duration gracePeriod = 30s;
};

Container readContainer(const FieldReader& field, const ContainerSetting& setting);

} // namespace rollscope::kubernetes
