#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/objects.h"

#include <memory>
#include <span>
#include <string_view>

namespace rollscope::kubernetes {

/// Reads a map of quantities, skipping invalid ones. Validation reports those.
Resources validQuantities(const Value& amounts);

/// Reads a Pod's overhead and Pod-level resources, and adds up its requests and limits. Its
/// containers must have been read.
void readPodResources(const FieldReader& spec, PodTemplate& pod);

/// The sum over the running containers, or the peak during initialization if that is higher.
Resources containerTotal(const PodTemplate& pod, Resources Container::* amounts);

/// "Guaranteed", "Burstable" or "BestEffort" (ComputePodQOS).
std::string_view qosClass(const PodTemplate& pod);

/// Fills in missing requests and limits from the LimitRanges among `objects`. Returns the same
/// pointer if nothing changes.
std::shared_ptr<const PodTemplate> withLimitDefaults(const std::shared_ptr<const PodTemplate>& pod,
                                                     std::span<const Object> objects);
/// The same for a Pod object. Any other object is returned unchanged.
Object withLimitDefaults(const Object& object, std::span<const Object> objects);

} // namespace rollscope::kubernetes
