#include "model/kubernetes/kubelet/environment.h"

#include <fmt/format.h>

namespace rollscope::kubernetes {

Environment Environment::of(const Frame& frame, const PodTemplate& podTemplate,
                            const Container& container)
{
    Environment environment;
    for (const EnvVariable& variable : container.env) {
        if (!variable.from) {
            environment.variables[variable.name] = variable.value;
            continue;
        }
        const ConfigReference& reference = *variable.from;
        const auto* source = frame.find<ConfigMap>(reference.configMap, podTemplate.namespaceName);
        if (source == nullptr) {
            continue; // A ConfigMap that is not in the scenario is assumed to exist and be valid.
        }
        if (reference.key.empty()) {
            for (const auto& [key, value] : source->data) {
                environment.variables[variable.name + key] = value;
            }
        } else if (const auto found = source->data.find(reference.key);
                   found != source->data.end()) {
            environment.variables[variable.name] = found->second;
        } else if (!reference.optional) {
            environment.missing = fmt::format("key {} in ConfigMap {}/{}", reference.key,
                                              podTemplate.namespaceName, reference.configMap);
        }
    }
    return environment;
}

std::string Environment::rejectedBy(const ImageBehaviour& image) const
{
    for (const auto& [name, value] : image.rejectsEnv) {
        if (const auto found = variables.find(name);
            found != variables.end() && found->second == value) {
            return fmt::format("{}={}", name, value);
        }
    }
    return {};
}

} // namespace rollscope::kubernetes
