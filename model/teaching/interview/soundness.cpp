#include "model/teaching/interview/soundness.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/cluster/services.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace rollscope::teaching {
namespace {

using Objection = std::optional<std::string>;

/// A probe that tolerates failure for longer than this protects nothing.
constexpr Duration longestTolerance = 10min;

Duration toleranceOf(const Probe& probe)
{
    return probe.initialDelay +
           std::max(probe.period, probe.timeout) * std::min(probe.failureThreshold, 100'000);
}

std::string tooTolerant(ProbeKind kind)
{
    return fmt::format("It runs, but its {} would take over {} to notice a failure.",
                       probeField(kind), durationText(longestTolerance));
}

Objection checkProbe(const Container& played, const Container& given, ProbeKind kind)
{
    const std::optional<Probe>& before = given.probe(kind);
    const std::optional<Probe>& after = played.probe(kind);
    if (!before) {
        const bool delaysLiveness = kind == ProbeKind::Startup && after && given.livenessProbe &&
                                    toleranceOf(*after) > longestTolerance;
        return delaysLiveness ? Objection(tooTolerant(kind)) : std::nullopt;
    }
    if (!after) {
        return fmt::format("It runs, but without its {}. Keep the probe, and make it right.",
                           probeField(kind));
    }
    if (after->handler != before->handler || namesUnknownPort(*after)) {
        return fmt::format("It runs, but its {} no longer asks the program what it did before.",
                           probeField(kind));
    }
    if (toleranceOf(*after) > std::max(toleranceOf(*before), longestTolerance)) {
        return tooTolerant(kind);
    }
    return std::nullopt;
}

Objection checkLimits(const Frame& frame, const Container& played, const Container& given)
{
    for (const Resources::Entry& limit : given.limits) {
        const Amount amount = played.limits.of(limit.name);
        if (amount == 0) {
            return fmt::format("It runs, but with no {} limit. Keep a limit, of the right size.",
                               resourceNoun(limit.name));
        }
        if (std::ranges::none_of(frame.nodes, [&](const NodeState& node) {
                return amount <= node.object->allocatable.of(limit.name);
            })) {
            return fmt::format("It runs, but no node has {}, so that limit limits nothing.",
                               amountText(limit.name, amount));
        }
    }
    return std::nullopt;
}

/// Each variable that the container asks for, and whether it gets a value.
std::map<std::string, bool> variablesOf(const Frame& frame, const Container& container)
{
    std::map<std::string, bool> variables;
    for (const EnvVariable& variable : container.env) {
        const std::string& name = variable.name.text();
        if (!variable.from) {
            variables[name] = !variable.value.text().empty();
            continue;
        }
        const auto* source = frame.find<ConfigMap>(variable.from->configMap,
                                                   frame.focused().object->meta.namespaceName);
        const Labels data = source != nullptr ? source->data : Labels();
        if (variable.from->key.empty()) {
            for (const auto& [key, value] : data) {
                variables[name + key] = !value.empty();
            }
        } else {
            const auto found = data.find(variable.from->key);
            variables[name] = found != data.end() && !found->second.empty();
        }
    }
    return variables;
}

Objection checkVariables(std::map<std::string, bool> played,
                         const std::map<std::string, bool>& given)
{
    for (const auto& [name, hasValue] : given) {
        if (!played[name]) {
            return fmt::format("The Pod starts that way, but the program needs a value for {}.",
                               name);
        }
    }
    return std::nullopt;
}

Objection checkServices(const Frame& played, const Frame& given)
{
    for (const Service* before : given.all<Service>()) {
        const auto* after = played.find<Service>(before->meta.name, before->meta.namespaceName);
        for (const ServicePort& port : before->ports) {
            if (after == nullptr || !selectsWorkload(played, *after, played.focused()) ||
                std::ranges::count(after->ports, port.port, &ServicePort::port) == 0) {
                return fmt::format("Clients call {}:{}, so that must still lead to the Pods.",
                                   before->meta.name, port.port);
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> findUnsoundChange(const Frame& played, const Frame& given)
{
    const std::vector<Container>& containers = played.focused().object->podTemplate->containers;
    for (const Container& before : given.focused().object->podTemplate->containers) {
        const auto after = std::ranges::find(containers, before.name, &Container::name);
        if (after == containers.end()) {
            return fmt::format("The Pod must keep its container {}.", before.name);
        }
        for (const Objection& objection :
             {checkProbe(*after, before, ProbeKind::Readiness),
              checkProbe(*after, before, ProbeKind::Liveness),
              checkProbe(*after, before, ProbeKind::Startup), checkLimits(played, *after, before),
              checkVariables(variablesOf(played, *after), variablesOf(given, before))}) {
            if (objection) {
                return objection;
            }
        }
    }
    return checkServices(played, given);
}

} // namespace rollscope::teaching
