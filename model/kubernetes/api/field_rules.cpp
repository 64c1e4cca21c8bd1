#include "model/kubernetes/api/field_rules.h"

#include "model/base/text.h"
#include "model/base/time.h"
#include "model/base/yaml/print.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace rollscope::kubernetes {
namespace {

constexpr std::string_view digitCharacters = "0123456789";
constexpr std::string_view lowerLetters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::string_view lowerAlphanumerics = "abcdefghijklmnopqrstuvwxyz0123456789";
constexpr std::string_view alphanumerics =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// Whether a text starts and ends with one of `edges`, and holds only those and `joiners`.
bool isWordOf(std::string_view text, std::string_view edges, std::string_view joiners)
{
    const auto isIn = [](std::string_view set, char c) { return set.find(c) != set.npos; };
    return !text.empty() && isIn(edges, text.front()) && isIn(edges, text.back()) &&
           std::ranges::all_of(text, [&](char c) { return isIn(edges, c) || isIn(joiners, c); });
}

bool isSubdomain(std::string_view text)
{
    return isWordOf(text, lowerAlphanumerics, "-.") && text.find("..") == text.npos &&
           text.find(".-") == text.npos && text.find("-.") == text.npos;
}

std::optional<std::string> errorUnless(bool holds, std::string_view text, std::size_t longest,
                                       std::string_view rule)
{
    if (text.size() > longest) {
        return fmt::format("must be no more than {} characters", longest);
    }
    return holds ? std::nullopt : std::optional<std::string>(rule);
}

std::optional<std::string> labelKeyError(std::string_view key)
{
    if (const std::size_t slash = key.find('/'); slash != key.npos) {
        if (const auto broken = nameError(key.substr(0, slash), NameRule::DnsSubdomain)) {
            return "prefix part " + *broken;
        }
        key.remove_prefix(slash + 1);
    }
    return errorUnless(isWordOf(key, alphanumerics, "-_."), key, 63,
                       "name part must consist of alphanumeric characters, '-', '_' or '.', and "
                       "must start and end with an alphanumeric character");
}

void checkName(const FieldReader& field, std::string_view text, NameRule rule)
{
    if (const auto broken = nameError(text, rule)) {
        field.error(fmt::format("Invalid value: \"{}\": {}", excerpt(text),
                                isPlaceholder(text)
                                    ? "this is a placeholder; fill it in first, as with `envsubst`"
                                    : *broken));
    }
}

std::string shownValue(const Value& value)
{
    return value.isString() ? '"' + excerpt(value.text()) + '"' : excerpt(canonicalJson(value));
}

std::optional<int> readInt32(const FieldReader& field)
{
    return field.integer(std::numeric_limits<int>::min());
}

bool expectNotNegative(const FieldReader& field)
{
    const bool isNegative = field.value().asNumber() < 0;
    if (isNegative) {
        reportInvalid(field, "must be greater than or equal to 0");
    }
    return !isNegative;
}

} // namespace

void reportInvalid(const FieldReader& field, std::string_view rule)
{
    field.error(fmt::format("Invalid value: {}: {}", shownValue(field.value()), rule));
}

void reportDuplicate(const FieldReader& field)
{
    field.error("Duplicate value: " + shownValue(field.value()));
}

bool expectValue(const FieldReader& field, std::string_view detail)
{
    const Value& value = field.value();
    const bool isMissing = !value.isSet() || (value.isString() && value.text().empty()) ||
                           (value.isList() && value.items().empty());
    if (isMissing) {
        field.error(fmt::format("Required value{}{}", detail.empty() ? "" : ": ", detail));
    }
    return !isMissing;
}

std::optional<std::string> nameError(std::string_view text, NameRule rule)
{
    const bool isLabel = isWordOf(text, lowerAlphanumerics, "-");
    switch (rule) {
    case NameRule::DnsLabel:
        return errorUnless(isLabel, text, 63,
                           "a lowercase RFC 1123 label must consist of lower case alphanumeric "
                           "characters or '-', and must start and end with an alphanumeric "
                           "character");
    case NameRule::DnsSubdomain:
        return errorUnless(isSubdomain(text), text, 253,
                           "a lowercase RFC 1123 subdomain must consist of lower case "
                           "alphanumeric characters, '-' or '.', and must start and end with an "
                           "alphanumeric character");
    case NameRule::ServiceName:
        return errorUnless(isLabel && text.find_first_of(lowerLetters) == 0, text, 63,
                           "a DNS-1035 label must consist of lower case alphanumeric characters "
                           "or '-', start with an alphabetic character, and end with an "
                           "alphanumeric character");
    case NameRule::PortName:
        return errorUnless(isLabel && text.find_first_of(lowerLetters) != text.npos &&
                               text.find("--") == text.npos,
                           text, 15,
                           "must contain only alpha-numeric characters (a-z, 0-9) and single "
                           "inner hyphens (-), and at least one letter");
    case NameRule::LabelKey: return labelKeyError(text);
    case NameRule::LabelValue: break;
    }
    return errorUnless(text.empty() || isWordOf(text, alphanumerics, "-_."), text, 63,
                       "a valid label must be an empty string or consist of alphanumeric "
                       "characters, '-', '_' or '.', and must start and end with an alphanumeric "
                       "character");
}

std::string readName(const FieldReader& field, NameRule rule)
{
    std::string name = field.string().value_or("");
    if (!name.empty()) {
        checkName(field, name, rule);
    }
    return name;
}

std::string readRequiredName(const FieldReader& field, NameRule rule)
{
    return expectValue(field) ? readName(field, rule) : "";
}

Labels readLabels(const FieldReader& field)
{
    Labels labels;
    for (const auto& [key, value] : field.members()) {
        checkName(value, key, NameRule::LabelKey);
        if (value.isSet()) {
            labels[key] = readName(value, NameRule::LabelValue);
        }
    }
    return labels;
}

Labels readAnnotations(const FieldReader& field)
{
    for (const auto& [key, value] : field.members()) {
        checkName(value, lowerCase(key), NameRule::LabelKey);
    }
    return field.value().isMap() ? field.stringMap() : Labels();
}

std::optional<std::size_t> readSupported(const FieldReader& field,
                                         std::initializer_list<std::string_view> supported)
{
    const std::string text = field.string().value_or("");
    if (text.empty()) {
        return std::nullopt;
    }
    const auto* found = std::ranges::find(supported, text);
    if (found == supported.end()) {
        field.error(fmt::format("Unsupported value: {}: supported values: \"{}\"",
                                shownValue(field.value()),
                                fmt::join(supported.begin(), supported.end(), "\", \"")));
        return std::nullopt;
    }
    return found - supported.begin();
}

std::optional<int> readCount(const FieldReader& field)
{
    return expectNotNegative(field) ? field.integer() : std::nullopt;
}

std::optional<int> readPortNumber(const FieldReader& field)
{
    const auto port = readInt32(field);
    if (port && (*port < 1 || *port > 65535)) {
        reportInvalid(field, "must be between 1 and 65535, inclusive");
        return std::nullopt;
    }
    return port;
}

std::optional<CountOrPercent> readCountOrPercent(const FieldReader& field)
{
    const std::string& text = field.value().text();
    if (!field.value().isString() || isPlaceholder(text)) {
        const auto count = readCount(field);
        return count ? std::optional(CountOrPercent{*count, false}) : std::nullopt;
    }
    if (text.size() < 2 || !text.ends_with('%') ||
        text.find_first_not_of(digitCharacters) != text.size() - 1) {
        reportInvalid(field, "a valid percent string must be a numeric string followed by an "
                             "ending '%' (e.g. '1%',  or '93%', regex used for validation is "
                             "'[0-9]+%')");
        return std::nullopt;
    }
    int percent = std::numeric_limits<int>::max(); // stays if the digits overflow
    std::from_chars(text.data(), text.data() + text.size(), percent);
    return CountOrPercent{percent, true};
}

std::optional<CountOrPercent> readCountOrPercentUpTo100(const FieldReader& field)
{
    const auto share = readCountOrPercent(field);
    if (share && share->isPercent && share->value > 100) {
        reportInvalid(field, "must not be greater than 100%");
    }
    return share;
}

Duration clampedSeconds(double seconds)
{
    const double longest = toSeconds(std::chrono::years(10));
    return fromSeconds(std::clamp(seconds, 0.0, longest));
}

std::optional<Duration> readWholeSeconds(const FieldReader& field)
{
    if (!expectNotNegative(field) ||
        !field.integer64(0, std::numeric_limits<std::int64_t>::max())) {
        return std::nullopt;
    }
    return clampedSeconds(field.value().asNumber());
}

std::optional<Amount> readQuantity(const FieldReader& field, std::string_view resource)
{
    if (!field.isSet()) {
        return std::nullopt;
    }
    const std::string& text = field.value().text();
    const auto amount = parseQuantity(resource, text);
    if (!amount && text.starts_with('-')) {
        reportInvalid(field, "must be greater than or equal to 0");
    } else if (!amount) {
        field.refuse("a quantity such as 500m, 2 or 512Mi, of at most 256Ti");
    } else if (isExtendedResource(resource) &&
               parseQuantity(cpuResource, text).value_or(0) % 1000 != 0) {
        reportInvalid(field, "must be an integer");
    }
    return amount;
}

Resources readQuantities(const FieldReader& field)
{
    Resources resources;
    for (const auto& [name, quantity] : field.members()) {
        if (const auto amount = readQuantity(quantity, name)) {
            resources.set(name, *amount);
        }
    }
    return resources;
}

} // namespace rollscope::kubernetes
