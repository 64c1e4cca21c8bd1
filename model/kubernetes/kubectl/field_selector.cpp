#include "model/kubernetes/kubectl/field_selector.h"

#include "model/kubernetes/kubectl/json_path.h"
#include "model/kubernetes/kubectl/served_tree.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

/// Other than the name and the namespace.
std::string_view selectableFields(Type type)
{
    switch (type) {
    case Type::Pod:
        return "spec.nodeName spec.restartPolicy spec.schedulerName spec.serviceAccountName "
               "spec.hostNetwork status.phase status.podIP status.nominatedNodeName";
    case Type::Event:
        return "involvedObject.kind involvedObject.namespace involvedObject.name "
               "involvedObject.apiVersion "
               "involvedObject.fieldPath reason reportingComponent source type";
    case Type::Service: return "spec.clusterIP spec.type";
    case Type::Node: return "spec.unschedulable";
    case Type::ReplicaSet: return "status.replicas";
    case Type::Namespace: return "status.phase";
    default: return "";
    }
}

} // namespace

FieldSelector::FieldSelector(const Arguments& arguments, const ApiKind& kind)
{
    const std::string text = arguments.text("field-selector");
    const auto refusal = [&](const std::string& why) {
        return Failure(fmt::format(
            R"(Error from server (BadRequest): Unable to find "{}/v1, Resource={}" that match )"
            R"(label selector "{}", field selector "{}": {})",
            kind.group.substr(kind.group.empty() ? 0 : 1), kind.plural(),
            arguments.text("selector"), text, why));
    };
    const std::string_view selectable = selectableFields(kind.type.value_or(Type::Other));
    for (const std::string& term : splitAt(text, ',')) {
        const std::size_t sign = term.find_first_of("!=");
        if (term.find('=') == std::string::npos) {
            throw refusal(fmt::format("invalid selector: '{}'; can't understand '{}'", text, term));
        }
        const std::string field = term.substr(0, sign);
        if (!isListed("metadata.name metadata.namespace", field) &&
            (field.empty() || !isListed(selectable, field))) {
            throw refusal(
                selectable.empty()
                    ? fmt::format(
                          R"("{}" is not a known field selector: only "metadata.name", "metadata.namespace")",
                          field)
                    : "field label not supported: " + field);
        }
        m_terms.push_back({field == "source" ? "source.component" : field,
                           term.substr(term.rfind('=') + 1), term[sign] == '!'});
    }
}

bool FieldSelector::matches(const Frame& frame, const Resource& resource) const
{
    const Value tree = m_terms.empty() ? Value() : servedTree(frame, resource);
    return std::ranges::all_of(m_terms, [&](const Term& term) {
        const std::vector<Value> values = valuesAtPath(tree, term.field);
        const char* unset =
            isListed("spec.unschedulable spec.hostNetwork", term.field) ? "false" : "";
        return ((values.empty() ? unset : values.front().text()) == term.value) != term.isNegated;
    });
}

} // namespace rollscope::kubernetes::kubectl
