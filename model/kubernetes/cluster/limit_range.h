#pragma once

#include "model/kubernetes/cluster/frame.h"

#include <optional>

namespace rollscope::kubernetes {

/// A template with the LimitRanges' defaults and the priority of its class filled in.
std::shared_ptr<const PodTemplate>
admittedTemplate(const Frame& frame, const std::shared_ptr<const PodTemplate>& written);
/// The same for a workload's next Pod.
std::shared_ptr<const PodTemplate> nextPodTemplate(const Frame& frame, const Workload& workload);

/// Why a LimitRange would keep a Pod from being created, if one would. `pod` is `written` with the
/// LimitRanges' defaults filled in.
std::optional<CreationRefusal> checkLimitRanges(const Frame& frame, const PodTemplate& written,
                                                const PodTemplate& pod);

std::optional<CreationRefusal> checkLimitRanges(const Frame& frame, const VolumeClaim& claim);

} // namespace rollscope::kubernetes
