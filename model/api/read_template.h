#pragma once

#include "model/api/pod_template.h"
#include "model/source/field_reader.h"

#include <memory>

namespace rollscope {

/// Reads the `metadata` and `spec` of a Deployment's template, or of a Pod.
std::shared_ptr<const PodTemplate> readPodTemplate(const FieldReader& field,
                                                   const std::string& namespaceName);

} // namespace rollscope
