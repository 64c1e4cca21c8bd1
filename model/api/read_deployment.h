#pragma once

#include "model/api/deployment.h"
#include "model/source/field_reader.h"

namespace rollscope {

/// Mirrors SetDefaults_Deployment and ValidateDeploymentSpec.
Deployment readDeployment(const FieldReader& written, const Metadata& meta);

} // namespace rollscope
