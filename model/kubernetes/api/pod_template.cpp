#include "model/kubernetes/api/pod_template.h"

#include "model/base/yaml/print.h"
#include "model/kubernetes/api/template_defaults.h"

#include <algorithm>

namespace rollscope::kubernetes {

const std::optional<Probe>& Container::probe(ProbeKind kind) const
{
    switch (kind) {
    case ProbeKind::Startup: return startupProbe;
    case ProbeKind::Readiness: return readinessProbe;
    case ProbeKind::Liveness: break;
    }
    return livenessProbe;
}

const Container& PodTemplate::mainContainer() const
{
    return containers.at(mainContainerIndex());
}

int PodTemplate::mainContainerIndex() const
{
    const auto main = std::ranges::find(containers, Container::Role::Main, &Container::role);
    return static_cast<int>(main - containers.begin());
}

std::string templateIdentity(const PodTemplate& podTemplate)
{
    return canonicalJson(
        storedTemplate(podTemplate.tree.withAt({"metadata", "labels", templateHashLabel}, {})));
}

} // namespace rollscope::kubernetes
