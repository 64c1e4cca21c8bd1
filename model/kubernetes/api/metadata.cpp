#include "model/kubernetes/api/metadata.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <optional>

namespace rollscope::kubernetes {

namespace {

std::optional<std::int64_t> labelNumber(const std::string& text)
{
    std::int64_t number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::string requirementText(const Requirement& requirement)
{
    using enum Requirement::Operator;
    std::vector<std::string> sorted = requirement.values;
    std::ranges::sort(sorted);
    const std::string& key = requirement.key;
    const std::string values = fmt::format("{}", fmt::join(sorted, ","));
    switch (requirement.op) {
    case In: return sorted.size() == 1 ? key + "=" + values : key + " in (" + values + ")";
    case NotIn: return key + " notin (" + values + ")";
    case Exists: return key;
    case DoesNotExist: return "!" + key;
    case Gt: return key + ">" + values;
    case Lt: return key + "<" + values;
    }
    return {};
}

} // namespace

bool Requirement::matches(const Labels& labels) const
{
    const auto label = labels.find(key);
    if (label == labels.end()) {
        return op == Operator::NotIn || op == Operator::DoesNotExist;
    }
    switch (op) {
    case Operator::In: return std::ranges::find(values, label->second) != values.end();
    case Operator::NotIn: return std::ranges::find(values, label->second) == values.end();
    case Operator::Exists: return true;
    case Operator::DoesNotExist: return false;
    case Operator::Gt:
    case Operator::Lt: break;
    }
    const auto actual = labelNumber(label->second);
    const auto bound = values.size() == 1 ? labelNumber(values.front()) : std::nullopt;
    return actual && bound && (op == Operator::Gt ? *actual > *bound : *actual < *bound);
}

Selector Selector::of(const Labels& labels)
{
    Selector selector;
    for (const auto& [key, value] : labels) {
        selector.requirements.push_back({key, Requirement::Operator::In, {value}});
    }
    return selector;
}

bool Selector::matches(const Labels& labels) const
{
    return std::ranges::all_of(
        requirements, [&](const Requirement& requirement) { return requirement.matches(labels); });
}

std::string Selector::text() const
{
    std::vector<Requirement> sorted = requirements;
    std::ranges::stable_sort(sorted, {}, &Requirement::key);
    std::string joined;
    for (const Requirement& requirement : sorted) {
        joined += (joined.empty() ? "" : ",") + requirementText(requirement);
    }
    return joined;
}

std::string namespaceOf(const Value& tree)
{
    const std::string& name = tree.at({"metadata", "namespace"}).text();
    return name.empty() ? Metadata().namespaceName : name;
}

std::string qualifiedName(const Metadata& meta)
{
    return meta.namespaceName + '/' + meta.name;
}

std::string namespaceFlag(const std::string& namespaceName)
{
    return namespaceName == Metadata().namespaceName ? "" : " -n " + namespaceName;
}

} // namespace rollscope::kubernetes
