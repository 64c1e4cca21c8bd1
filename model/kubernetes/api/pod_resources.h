#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/objects.h"

#include <memory>
#include <span>
#include <string_view>

namespace rollscope::kubernetes {

/// The amounts of a map that can be read. Validation reports the others.
Resources validQuantities(const Value& amounts);

/// Reads a Pod's overhead and Pod-level resources, and adds up its requests and limits. Its
/// containers must have been read.
void readPodResources(const FieldReader& spec, PodTemplate& pod);

/// What the containers need together, or at the peak of starting if that is more.
Resources containerTotal(const PodTemplate& pod, Resources Container::* amounts);

/// "Guaranteed", "Burstable" or "BestEffort" (ComputePodQOS).
std::string_view qosClass(const PodTemplate& pod);

/// A new Pod of this template, once the LimitRanges among `objects` have filled in the requests
/// and limits that it lacks. The same pointer if they add nothing.
std::shared_ptr<const PodTemplate> withLimitDefaults(const std::shared_ptr<const PodTemplate>& pod,
                                                     std::span<const Object> objects);
/// Likewise for a Pod object. Any other object is returned as it is.
Object withLimitDefaults(const Object& object, std::span<const Object> objects);

} // namespace rollscope::kubernetes
