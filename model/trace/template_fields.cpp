#include "model/trace/template_fields.h"

#include <fmt/format.h>

namespace rollscope {

Field containerField(const Container& container, std::string_view key)
{
    return {fmt::format("containers[{}].{}", container.name, key), container.tree[key].place()};
}

Field podSpecField(const PodTemplate& podTemplate, std::string_view key)
{
    return {std::string(key), podTemplate.tree.at({"spec", key}).place()};
}

std::string_view probeKey(ProbeKind kind)
{
    switch (kind) {
    case ProbeKind::Startup: return "startupProbe";
    case ProbeKind::Readiness: return "readinessProbe";
    case ProbeKind::Liveness: return "livenessProbe";
    }
    return {};
}

} // namespace rollscope
