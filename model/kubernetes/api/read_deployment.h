#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/deployment.h"

namespace rollscope::kubernetes {

/// Mirrors SetDefaults_Deployment and ValidateDeploymentSpec.
Deployment readDeployment(const FieldReader& written, const Metadata& meta);

} // namespace rollscope::kubernetes
