#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/objects.h"

namespace rollscope::kubernetes {

// Each mirrors the kind's SetDefaults and ValidateSpec.
Deployment readDeployment(const FieldReader& written, const Metadata& meta);
StatefulSet readStatefulSet(const FieldReader& written, const Metadata& meta);
DaemonSet readDaemonSet(const FieldReader& written, const Metadata& meta);

} // namespace rollscope::kubernetes
