#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/pod_template.h"

#include <memory>
#include <span>

namespace rollscope::kubernetes {

/// Reads the `metadata` and `spec` of a workload's template, or of a Pod. Containers may also mount
/// `otherVolumes`, which a controller adds.
std::shared_ptr<const PodTemplate> readPodTemplate(const FieldReader& field,
                                                   const std::string& namespaceName,
                                                   std::span<const std::string> otherVolumes = {});

} // namespace rollscope::kubernetes
