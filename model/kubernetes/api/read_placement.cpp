#include "model/kubernetes/api/read_placement.h"

#include "model/kubernetes/api/field_rules.h"

#include <array>
#include <set>

namespace rollscope::kubernetes {
namespace {

constexpr std::string_view requiredTerms = "requiredDuringSchedulingIgnoredDuringExecution";
constexpr std::string_view preferredTerms = "preferredDuringSchedulingIgnoredDuringExecution";

enum class Selects { Pods, Nodes };

Requirement readRequirement(const FieldReader& field, Selects selects)
{
    using enum Requirement::Operator;
    Requirement requirement;
    requirement.key = readRequiredName(field["key"], NameRule::LabelKey);
    const FieldReader op = field["operator"];
    const FieldReader values = field["values"];
    requirement.values = values.strings();
    if (!expectValue(op)) {
        return requirement;
    }
    const auto index =
        selects == Selects::Nodes
            ? readSupported(op, {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"})
            : readSupported(op, {"In", "NotIn", "Exists", "DoesNotExist"});
    if (!index) {
        return requirement;
    }
    requirement.op = std::array{In, NotIn, Exists, DoesNotExist, Gt, Lt}.at(*index);
    if (requirement.op == In || requirement.op == NotIn) {
        expectValue(values, "must be specified when `operator` is 'In' or 'NotIn'");
    } else if (requirement.op == Gt || requirement.op == Lt) {
        if (requirement.values.size() != 1) {
            values.error("Required value: must be specified single value when `operator` is 'Lt' "
                         "or 'Gt'");
        }
    } else if (!requirement.values.empty()) {
        values.error("Forbidden: may not be specified when `operator` is 'Exists' or "
                     "'DoesNotExist'");
    }
    return requirement;
}

Selector withExpressions(Selector selector, const FieldReader& expressions, Selects selects)
{
    for (const FieldReader& expression : expressions.items()) {
        selector.requirements.push_back(readRequirement(expression, selects));
    }
    return selector;
}

std::optional<TaintEffect> readEffect(const FieldReader& field)
{
    const auto index = readSupported(field, {"NoSchedule", "PreferNoSchedule", "NoExecute"});
    return index ? std::optional(static_cast<TaintEffect>(*index)) : std::nullopt;
}

Toleration readToleration(const FieldReader& field)
{
    Toleration toleration;
    toleration.key = readName(field["key"], NameRule::LabelKey);
    toleration.effect = readEffect(field["effect"]);
    const std::string value = readName(field["value"], NameRule::LabelValue);
    const FieldReader op = field["operator"];
    if (readSupported(op, {"Equal", "Exists"}) != 1) {
        toleration.value = value;
        if (toleration.key.empty()) {
            reportInvalid(op, "operator must be Exists when `key` is empty, which means \"match "
                              "all values and all keys\"");
        }
    } else if (!value.empty()) {
        reportInvalid(field["value"], "value must be empty when `operator` is 'Exists'");
    }
    using Seconds = std::numeric_limits<std::int64_t>;
    if (const auto seconds = field["tolerationSeconds"].integer64(Seconds::min(), Seconds::max())) {
        toleration.lasts = clampedSeconds(static_cast<double>(*seconds));
        if (toleration.effect != TaintEffect::NoExecute) {
            reportInvalid(field["effect"],
                          "effect must be 'NoExecute' when `tolerationSeconds` is set");
        }
    }
    return toleration;
}

NodeSelectorTerm readNodeTerm(const FieldReader& field)
{
    return {withExpressions({}, field["matchExpressions"], Selects::Nodes),
            withExpressions({}, field["matchFields"], Selects::Nodes)};
}

PodAffinityTerm readPodTerm(const FieldReader& field)
{
    return {.selector = readSelector(field["labelSelector"]),
            .topologyKey = readRequiredName(field["topologyKey"], NameRule::LabelKey),
            .namespaces = field["namespaces"].strings(),
            .namespaceSelector = readSelector(field["namespaceSelector"]),
            .matchLabelKeys = field["matchLabelKeys"].strings(),
            .mismatchLabelKeys = field["mismatchLabelKeys"].strings()};
}

int readWeight(const FieldReader& field)
{
    return field["weight"].required().integer(1, 100).value_or(1);
}

Affinity<NodeSelectorTerm> readNodeAffinity(const FieldReader& field)
{
    Affinity<NodeSelectorTerm> affinity;
    affinity.required = readNodeTerms(field[requiredTerms]);
    for (const FieldReader& term : field[preferredTerms].items()) {
        affinity.preferred.push_back({readWeight(term), readNodeTerm(term["preference"])});
    }
    return affinity;
}

Affinity<PodAffinityTerm> readPodAffinity(const FieldReader& field)
{
    Affinity<PodAffinityTerm> affinity;
    for (const FieldReader& term : field[requiredTerms].items()) {
        affinity.required.push_back(readPodTerm(term));
    }
    for (const FieldReader& term : field[preferredTerms].items()) {
        affinity.preferred.push_back({readWeight(term), readPodTerm(term["podAffinityTerm"])});
    }
    return affinity;
}

SpreadConstraint readSpreadConstraint(const FieldReader& field)
{
    SpreadConstraint spread;
    spread.maxSkew = field["maxSkew"].required().integer(1).value_or(1);
    spread.topologyKey = readRequiredName(field["topologyKey"], NameRule::LabelKey);
    expectValue(field["whenUnsatisfiable"]);
    spread.isHard =
        readSupported(field["whenUnsatisfiable"], {"DoNotSchedule", "ScheduleAnyway"}) != 1;
    spread.selector = readSelector(field["labelSelector"]);
    spread.minDomains = field["minDomains"].integer(1).value_or(1);
    if (field["minDomains"].isSet() && !spread.isHard) {
        reportInvalid(field["minDomains"], "can only use minDomains if "
                                           "whenUnsatisfiable=DoNotSchedule, not ScheduleAnyway");
    }
    spread.honorsNodeAffinity =
        readSupported(field["nodeAffinityPolicy"], {"Honor", "Ignore"}) != 1;
    spread.honorsNodeTaints = readSupported(field["nodeTaintsPolicy"], {"Honor", "Ignore"}) == 0;
    spread.matchLabelKeys = field["matchLabelKeys"].strings();
    return spread;
}

std::vector<SpreadConstraint> readSpread(const FieldReader& field)
{
    std::vector<SpreadConstraint> constraints;
    std::set<std::pair<std::string, bool>> seen;
    for (const FieldReader& item : field.items()) {
        const SpreadConstraint& spread = constraints.emplace_back(readSpreadConstraint(item));
        if (!seen.emplace(spread.topologyKey, spread.isHard).second) {
            reportDuplicate(item["topologyKey"]);
        }
    }
    return constraints;
}

} // namespace

std::optional<Selector> readSelector(const FieldReader& field)
{
    if (!field.expectMap()) {
        return std::nullopt;
    }
    return withExpressions(Selector::of(readLabels(field["matchLabels"])),
                           field["matchExpressions"], Selects::Pods);
}

std::vector<Taint> readTaints(const FieldReader& field)
{
    std::vector<Taint> taints;
    std::set<std::pair<std::string, TaintEffect>> seen;
    for (const FieldReader& item : field.items()) {
        expectValue(item["effect"]);
        Taint taint{readRequiredName(item["key"], NameRule::LabelKey),
                    readName(item["value"], NameRule::LabelValue),
                    readEffect(item["effect"]).value_or(TaintEffect::NoSchedule)};
        if (!seen.emplace(taint.key, taint.effect).second) {
            reportInvalid(item["key"], "taints must be unique by key and effect pair");
        }
        taints.push_back(std::move(taint));
    }
    return taints;
}

std::vector<NodeSelectorTerm> readNodeTerms(const FieldReader& required)
{
    const FieldReader field = required["nodeSelectorTerms"];
    if (required.value().isMap()) {
        expectValue(field, "must have at least one node selector term");
    }
    std::vector<NodeSelectorTerm> terms;
    for (const FieldReader& term : field.items()) {
        terms.push_back(readNodeTerm(term));
    }
    return terms;
}

Placement readPlacement(const FieldReader& podSpec)
{
    Placement placement;
    placement.nodeName = readName(podSpec["nodeName"], NameRule::DnsSubdomain);
    placement.nodeSelector = readLabels(podSpec["nodeSelector"]);
    for (const FieldReader& toleration : podSpec["tolerations"].items()) {
        placement.tolerations.push_back(readToleration(toleration));
    }
    const FieldReader affinity = podSpec["affinity"];
    placement.nodeAffinity = readNodeAffinity(affinity["nodeAffinity"]);
    placement.podAffinity = readPodAffinity(affinity["podAffinity"]);
    placement.podAntiAffinity = readPodAffinity(affinity["podAntiAffinity"]);
    placement.spread = readSpread(podSpec["topologySpreadConstraints"]);
    for (const Value& gate : podSpec.value()["schedulingGates"].items()) {
        placement.gates.push_back(gate["name"].text());
    }
    return placement;
}

} // namespace rollscope::kubernetes
