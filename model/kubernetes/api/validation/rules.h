#pragma once

#include "model/kubernetes/api/validation/cursor.h"

// The API server's validation of values, except what the readers in model/kubernetes/api already
// report as errors. These functions assume that checkFields found no value of the wrong type.
namespace rollscope::kubernetes::validation {

// object_rules.cpp
void checkValues(const Cursor& object);
void checkLabels(const Cursor& labels);
void checkLabelsAndAnnotations(const Cursor& metadata);
void checkSelector(const Cursor& selector);
/// A key of a ConfigMap or a Secret, as this field names it.
void checkDataKey(const Cursor& field, std::string_view key);
void checkClaimSpec(const Cursor& spec);
/// For a value that the API server takes only when this feature gate is on.
void requireFeatureGate(const Cursor& field, std::string_view gate);

// update_rules.cpp
void checkUpdate(const Value& before, const Cursor& after);

// service_rules.cpp
void checkService(const Cursor& service);

// autoscaler_rules.cpp
void checkAutoscaler(const Cursor& autoscaler);

// resource_rules.cpp
void checkContainerResources(const Cursor& resources, const Cursor& podSpec);
void checkPodResources(const Cursor& podSpec);
void checkQuota(const Cursor& quota);
void checkLimitRange(const Cursor& limitRange);
void checkNodeResources(const Cursor& status);

// pod_rules.cpp
/// A Pod or a template.
void checkPod(const Cursor& pod);

// security_rules.cpp
void checkSecurity(const Cursor& pod, const std::vector<Cursor>& containers);

// container_rules.cpp
void checkContainer(const Cursor& container, const Cursor& podSpec);
enum class FieldExposure { AsVariable, AsFile };
void checkFieldRef(const Cursor& reference, FieldExposure exposed);
void checkResourceFieldRef(const Cursor& reference, FieldExposure exposed);

// volume_rules.cpp
void checkVolumes(const Cursor& podSpec, const std::vector<Cursor>& containers);

} // namespace rollscope::kubernetes::validation
