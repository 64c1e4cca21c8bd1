#include "model/kubernetes/cluster/observations.h"

#include "model/kubernetes/api/resources.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes {

bool ObservedPod::isReadyAt(Time time) const
{
    const auto next = std::ranges::upper_bound(readiness, time, {}, &Timed<bool>::at);
    return next != readiness.begin() && std::prev(next)->fact;
}

std::shared_ptr<const PodTemplate>
ObservedRevision::withInjected(const std::shared_ptr<const PodTemplate>& own) const
{
    if (injected.empty()) {
        return own;
    }
    const auto pod = std::make_shared<PodTemplate>(*own);
    for (const Container& container : injected) {
        if (std::ranges::count(pod->containers, container.name, &Container::name) == 0) {
            pod->containers.insert(container.role == Container::Role::Main
                                       ? pod->containers.end()
                                       : pod->containers.begin(),
                                   container);
        }
    }
    return pod;
}

std::vector<std::string> lackingResources(std::string_view message)
{
    message = message.substr(0, message.find("preemption:"));
    std::vector<std::string> resources;
    if (message.find("Too many pods") != std::string_view::npos) {
        resources.emplace_back(podsResource);
    }
    constexpr std::string_view lead = "Insufficient ";
    for (std::size_t at = message.find(lead); at != std::string_view::npos;
         at = message.find(lead)) {
        message.remove_prefix(at + lead.size());
        const std::string_view word = message.substr(0, message.find_first_of(", "));
        resources.emplace_back(word.substr(0, word.find_last_not_of('.') + 1));
    }
    return resources;
}

std::string objectKey(std::string_view kind, std::string_view namespaceName, std::string_view name)
{
    return fmt::format("{}/{}/{}", kind, namespaceName, name);
}

} // namespace rollscope::kubernetes
