#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/pod_template.h"

#include <memory>

namespace rollscope::kubernetes {

/// Reads the `metadata` and `spec` of a Deployment's template, or of a Pod.
std::shared_ptr<const PodTemplate> readPodTemplate(const FieldReader& field,
                                                   const std::string& namespaceName);

} // namespace rollscope::kubernetes
