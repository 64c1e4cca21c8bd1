#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/objects.h"

namespace rollscope::kubernetes {

/// Reads any version of a HorizontalPodAutoscaler (SetDefaults_HorizontalPodAutoscaler). It reports
/// no error: validation warns of what the API server would refuse.
Autoscaler readAutoscaler(const FieldReader& root, const Metadata& meta);

} // namespace rollscope::kubernetes
