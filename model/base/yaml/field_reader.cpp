#include "model/base/yaml/field_reader.h"

#include "model/base/limits.h"
#include "model/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace rollscope {
namespace {

std::string describeValue(const Value& value)
{
    switch (value.kind()) {
    case Value::Kind::Absent:
    case Value::Kind::Null: return "empty";
    case Value::Kind::List: return "a list";
    case Value::Kind::Map: return "a map";
    case Value::Kind::String: return fmt::format("the text \"{}\"", excerpt(value.text()));
    default: return excerpt(value.text());
    }
}

} // namespace

FieldReader::FieldReader(Value value, std::string path, Problems& problems)
    : m_value(std::move(value)), m_path(std::move(path)), m_place(m_value.place()),
      m_problems(&problems)
{
}

FieldReader FieldReader::child(const Value& value, std::string path) const
{
    FieldReader reader(value, std::move(path), *m_problems);
    if (!reader.m_place.source) {
        reader.m_place = m_place;
    }
    return reader;
}

std::string FieldReader::pathTo(std::string_view key) const
{
    std::string path;
    path.reserve(m_path.size() + 1 + key.size());
    path.append(m_path).append(m_path.empty() ? 0 : 1, '.').append(key);
    return path;
}

std::string FieldReader::message(std::string_view rule) const
{
    return m_path.empty() ? std::string(rule) : fmt::format("{}: {}", m_path, rule);
}

void FieldReader::error(std::string_view rule) const
{
    // Each lookup in a value that is not a map gives the same error, so drop recent duplicates.
    constexpr std::size_t lookBack = 32;
    std::string text = message(rule);
    const std::span<const Problem> errors = m_problems->errors;
    const bool isKnown = std::ranges::any_of(
        errors.last(std::min(lookBack, errors.size())), [&](const Problem& each) {
            return each.place.offset == m_place.offset && each.place.source == m_place.source &&
                   each.message == text;
        });
    if (!isKnown) {
        m_problems->error(m_place, std::move(text));
    }
}

void FieldReader::warn(std::string_view remark) const
{
    m_problems->warn(m_place, message(remark));
}

FieldReader FieldReader::required() const
{
    if (!isSet()) {
        error("Required value");
    }
    return *this;
}

void FieldReader::refuse(std::string_view wanted) const
{
    const std::string& text = m_value.text();
    if (isPlaceholder(text)) {
        error(fmt::format("{} is a placeholder, where {} belongs. Fill it in first, as with {}.",
                          excerpt(text), wanted,
                          text.find("{{") == std::string::npos ? "envsubst" : "helm template"));
    } else {
        const bool isQuotedNumber = m_value.isString() && plainScalar(text).isNumber() &&
                                    wanted.find("number") != std::string_view::npos;
        error(fmt::format("must be {}, not {}{}", wanted, describeValue(m_value),
                          isQuotedNumber ? " (remove the quotes)" : ""));
    }
}

FieldReader FieldReader::operator[](std::string_view key) const
{
    expectMap();
    return child(m_value[key], pathTo(key));
}

bool FieldReader::expectMap() const
{
    if (isSet() && !m_value.isMap()) {
        refuse("a map of keys and values");
    }
    return m_value.isMap();
}

bool FieldReader::expectList() const
{
    if (isSet() && !m_value.isList()) {
        refuse("a list");
    }
    return m_value.isList();
}

std::vector<FieldReader> FieldReader::items() const
{
    expectList();
    std::vector<FieldReader> readers;
    readers.reserve(m_value.items().size());
    for (std::size_t index = 0; index < m_value.items().size(); ++index) {
        readers.push_back(item(index));
    }
    return readers;
}

FieldReader FieldReader::item(std::size_t index) const
{
    return child(m_value.items()[index], fmt::format("{}[{}]", m_path, index));
}

std::vector<std::pair<std::string, FieldReader>> FieldReader::members() const
{
    expectMap();
    std::vector<std::pair<std::string, FieldReader>> readers;
    readers.reserve(m_value.members().size());
    for (const Member& member : m_value.members()) {
        readers.emplace_back(member.key, child(member.value, pathTo(member.key)));
    }
    return readers;
}

std::optional<bool> FieldReader::boolean() const
{
    if (m_value.kind() == Value::Kind::Bool) {
        return m_value.asBool();
    }
    if (isSet()) {
        refuse("true or false");
    }
    return std::nullopt;
}

std::optional<std::string> FieldReader::string() const
{
    if (m_value.isString()) {
        return m_value.text();
    }
    if (isSet()) {
        refuse(m_value.text().empty() ? "a string" : "a string (put it in quotes)");
    }
    return std::nullopt;
}

std::optional<int> FieldReader::integer(int least, int most) const
{
    return integer64(least, most);
}

std::optional<std::int64_t> FieldReader::integer64(std::int64_t least, std::int64_t most) const
{
    const double value = m_value.asNumber();
    const auto top = static_cast<double>(most);
    if (!isSet()) {
        return std::nullopt;
    }
    if (!m_value.isNumber() || value != std::floor(value)) {
        refuse("a whole number");
    } else if (value < static_cast<double>(least)) {
        refuse(fmt::format("greater than or equal to {}", least));
    } else if (value > top) {
        refuse(fmt::format("at most {}", groupedDigits(most)));
    } else {
        return value == top ? most : static_cast<std::int64_t>(value);
    }
    return std::nullopt;
}

std::optional<double> FieldReader::number(double least, double most) const
{
    if (m_value.isNumber() && m_value.asNumber() >= least && m_value.asNumber() <= most) {
        return m_value.asNumber();
    }
    if (isSet()) {
        refuse(m_value.isNumber() ? fmt::format("from {} to {}", least, most) : "a number");
    }
    return std::nullopt;
}

std::optional<Duration> FieldReader::seconds() const
{
    const double value = m_value.asNumber();
    if (!isSet()) {
        return std::nullopt;
    }
    if (!m_value.isNumber()) {
        refuse("a number of seconds");
    } else if (value < 0) {
        refuse("0 seconds or more");
    } else if (value > toSeconds(limits::simulatedTime)) {
        refuse(fmt::format("within the limit of {} simulated days ({})",
                           limits::simulatedTime / std::chrono::days(1),
                           secondsText(limits::simulatedTime)));
    } else {
        return fromSeconds(value);
    }
    return std::nullopt;
}

std::vector<std::string> FieldReader::strings() const
{
    std::vector<std::string> texts;
    for (const FieldReader& item : items()) {
        texts.push_back(item.string().value_or(""));
    }
    return texts;
}

std::map<std::string, std::string, std::less<>> FieldReader::stringMap() const
{
    std::map<std::string, std::string, std::less<>> texts;
    for (const auto& [key, member] : members()) {
        texts[key] = member.string().value_or("");
    }
    return texts;
}

std::optional<std::size_t> FieldReader::oneOf(std::span<const std::string_view> names) const
{
    if (!isSet()) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(names, m_value.text());
    if (found != names.end() && m_value.isString()) {
        return found - names.begin();
    }
    if (const auto meant = closestName(m_value.text(), names)) {
        error(
            fmt::format("Unsupported value \"{}\": did you mean \"{}\"?", m_value.text(), *meant));
    } else {
        refuse(fmt::format("one of {}", fmt::join(names, ", ")));
    }
    return std::nullopt;
}

void FieldReader::checkKeys(std::span<const std::string_view> known) const
{
    for (const Member& member : m_value.members()) {
        if (std::ranges::find(known, member.key) != known.end()) {
            continue;
        }
        const std::string path = pathTo(excerpt(member.key));
        const Place& where = member.keyPlace.source ? member.keyPlace : m_place;
        const auto meant = closestName(member.key, known);
        if (!meant) {
            m_problems->warn(where, fmt::format("{}: unknown key, which is ignored", path));
            continue;
        }
        m_problems->error(where,
                          fmt::format("{}: unknown key; did you mean \"{}\"?", path, *meant));
    }
}

void FieldReader::checkKeys(std::initializer_list<std::string_view> known) const
{
    checkKeys(std::span(known.begin(), known.size()));
}

bool isPlaceholder(std::string_view text)
{
    const std::size_t dollar = text.find('$');
    if (dollar != std::string_view::npos && dollar + 1 < text.size()) {
        const auto next = static_cast<unsigned char>(text[dollar + 1]);
        return next == '{' || next == '(' || next == '_' || std::isalpha(next) != 0;
    }
    return text.find("{{") != std::string_view::npos ||
           (text.starts_with('<') && text.ends_with('>')) ||
           (text.size() > 4 && text.starts_with("__") && text.ends_with("__"));
}

} // namespace rollscope
