#pragma once

#include "model/kubernetes/api/placement.h"
#include "model/kubernetes/api/pod_template.h"

#include <array>
#include <string_view>

namespace rollscope::kubernetes {

inline constexpr auto lastAppliedAnnotation = "kubectl.kubernetes.io/last-applied-configuration";
inline constexpr auto revisionAnnotation = "deployment.kubernetes.io/revision";

/// "NoSchedule"
constexpr std::string_view effectName(TaintEffect effect)
{
    constexpr std::array names{"NoSchedule", "PreferNoSchedule", "NoExecute"};
    return names.at(static_cast<std::size_t>(effect));
}

/// "readinessProbe"
constexpr std::string_view probeField(ProbeKind kind)
{
    constexpr std::array names{"startupProbe", "readinessProbe", "livenessProbe"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace rollscope::kubernetes
