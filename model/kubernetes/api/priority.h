#pragma once

#include "model/kubernetes/api/objects.h"

#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace rollscope::kubernetes {

/// What a Pod's spec itself says. Only a Pod that was admitted has a value there.
Priority writtenPriority(const Value& podSpec);

/// The class of that name among `objects`, or one of the two that every cluster has. An empty name
/// finds the global default.
std::optional<Priority> findPriority(std::string_view className, std::span<const Object> objects);

/// Fills in the priority from the PriorityClasses among `objects`, as the Priority admission plugin
/// does. Returns the same pointer if nothing changes, as when the class is not given.
std::shared_ptr<const PodTemplate> withPriority(const std::shared_ptr<const PodTemplate>& pod,
                                                std::span<const Object> objects);
/// The same for a Pod object. Any other object is returned unchanged.
Object withPriority(const Object& object, std::span<const Object> objects);

/// The `pod-deletion-cost`: 0 if there is none, and nothing if it is not a 32-bit integer.
std::optional<int> deletionCostIn(const Labels& annotations);

} // namespace rollscope::kubernetes
