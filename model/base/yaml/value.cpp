#include "model/base/yaml/value.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <optional>
#include <variant>

namespace rollscope {

namespace {

using namespace std::string_view_literals;

constexpr std::array nullWords{""sv, "~"sv, "null"sv, "Null"sv, "NULL"sv};
constexpr std::array trueWords{"true"sv, "True"sv, "TRUE"sv, "yes"sv, "Yes"sv, "YES"sv,
                               "y"sv,    "Y"sv,    "on"sv,   "On"sv,  "ON"sv};
constexpr std::array falseWords{"false"sv, "False"sv, "FALSE"sv, "no"sv,  "No"sv, "NO"sv,
                                "n"sv,     "N"sv,     "off"sv,   "Off"sv, "OFF"sv};

bool isAmong(std::span<const std::string_view> words, std::string_view text)
{
    return std::ranges::find(words, text) != words.end();
}

template <typename Number, typename... Format>
std::optional<double> parseNumber(std::string_view text, Format... format)
{
    Number number = 0;
    const char* const last = std::to_address(text.end());
    const auto [end, error] =
        std::from_chars(std::to_address(text.begin()), last, number, format...);
    return error == std::errc() && end == last ? std::optional<double>(number) : std::nullopt;
}

/// "0x1f", "0o17", "017" and "0b11".
std::optional<double> parseNonDecimal(std::string_view digits)
{
    if (digits.size() < 2 || digits[0] != '0') {
        return std::nullopt;
    }
    switch (digits[1]) {
    case 'x': return parseNumber<std::uint64_t>(digits.substr(2), 16);
    case 'o': return parseNumber<std::uint64_t>(digits.substr(2), 8);
    case 'b': return parseNumber<std::uint64_t>(digits.substr(2), 2);
    default: return parseNumber<std::uint64_t>(digits.substr(1), 8);
    }
}

std::optional<Value> plainNumber(const std::string& text)
{
    const bool isSigned = text[0] == '-' || text[0] == '+';
    const char first = text[isSigned ? 1 : 0];
    if (first != '.' && (first < '0' || first > '9')) {
        return std::nullopt;
    }
    const double sign = text[0] == '-' ? -1 : 1;
    std::string digits = text.substr(isSigned ? 1 : 0);
    const bool isGrouped = std::erase(digits, '_') > 0;
    if (const auto number = parseNonDecimal(digits)) {
        return Value::number(sign * *number);
    }
    if (const auto number = parseNumber<double>(digits)) {
        return isGrouped ? Value::number(sign * *number) : Value::decimal(text);
    }
    return std::nullopt;
}

} // namespace

/// A cluster's dump has a million of these, so it is kept small: a number has only its spelling,
/// and the kind and origin go in the variant's padding.
struct Value::Node {
    Place place;
    [[no_unique_address]] std::variant<std::string, std::vector<Value>, std::vector<Member>>
        content;
    Kind kind = Kind::Null;
    Origin origin = Origin::Written;

    template <typename Content>
    static Value holding(Kind kind, Content content)
    {
        Value value;
        value.m_node = std::make_shared<Node>();
        value.m_node->content = std::move(content);
        value.m_node->kind = kind;
        return value;
    }
};

Value Value::null()
{
    return Node::holding(Kind::Null, std::string());
}

Value Value::boolean(bool value)
{
    return Node::holding(Kind::Bool, std::string(value ? "true" : "false"));
}

Value Value::number(double value)
{
    return decimal(fmt::format("{}", value));
}

Value Value::decimal(std::string spelling)
{
    return Node::holding(Kind::Number, std::move(spelling));
}

Value Value::string(std::string text)
{
    return Node::holding(Kind::String, std::move(text));
}

Value Value::list(std::vector<Value> items)
{
    return Node::holding(Kind::List, std::move(items));
}

Value Value::map(std::vector<Member> members)
{
    return Node::holding(Kind::Map, std::move(members));
}

Value::Kind Value::kind() const
{
    return m_node ? m_node->kind : Kind::Absent;
}

bool Value::isSet() const
{
    return kind() != Kind::Absent && kind() != Kind::Null;
}

bool Value::asBool() const
{
    return kind() == Kind::Bool && text() == "true";
}

double Value::asNumber() const
{
    if (!isNumber()) {
        return 0;
    }
    const std::string_view spelling = text();
    // Only a number that is too close to 0 fails. Adding 0 turns -0 into 0.
    return parseNumber<double>(spelling.substr(spelling.starts_with('+') ? 1 : 0)).value_or(0) +
           0.0;
}

const std::string& Value::text() const
{
    static const std::string none;
    const auto* string = m_node ? std::get_if<std::string>(&m_node->content) : nullptr;
    return string ? *string : none;
}

std::span<const Value> Value::items() const
{
    if (!isList()) {
        return {};
    }
    return std::get<std::vector<Value>>(m_node->content);
}

std::span<const Member> Value::members() const
{
    if (!isMap()) {
        return {};
    }
    return std::get<std::vector<Member>>(m_node->content);
}

const Value& Value::operator[](std::string_view key) const
{
    static const Value absent;
    for (const Member& member : members()) {
        if (member.key == key) {
            return member.value;
        }
    }
    return absent;
}

const Value& Value::at(std::initializer_list<std::string_view> path) const
{
    const Value* value = this;
    for (const std::string_view key : path) {
        value = &(*value)[key];
    }
    return *value;
}

Value Value::with(std::string_view key, Value value) const
{
    std::vector<Member> changed;
    changed.reserve(members().size() + ((*this)[key].kind() == Kind::Absent ? 1 : 0));
    changed.assign(members().begin(), members().end());
    const auto found = std::ranges::find(changed, key, &Member::key);
    if (value.kind() == Kind::Absent) {
        if (found == changed.end()) {
            return *this;
        }
        changed.erase(found);
    } else if (found != changed.end()) {
        found->value = std::move(value);
    } else {
        Place keyPlace = value.place();
        changed.push_back({std::string(key), std::move(value), std::move(keyPlace)});
    }
    return map(std::move(changed)).withPlace(place(), origin());
}

Value Value::withAt(std::initializer_list<std::string_view> path, Value value) const
{
    std::vector<const Value*> parents;
    const Value* parent = this;
    for (const std::string_view key : path) {
        parents.push_back(parent);
        parent = &(*parent)[key];
    }
    for (std::size_t level = parents.size(); level-- > 0;) {
        value = parents[level]->with(path.begin()[level], std::move(value));
    }
    return value;
}

const Place& Value::place() const
{
    static const Place nowhere;
    return m_node ? m_node->place : nowhere;
}

Origin Value::origin() const
{
    return m_node ? m_node->origin : Origin::Default;
}

Value Value::withPlace(Place place, Origin origin) const&
{
    return Value(*this).withPlace(std::move(place), origin);
}

Value Value::withPlace(Place place, Origin origin) &&
{
    if (!m_node) {
        return {};
    }
    if (m_node.use_count() > 1) {
        m_node = std::make_shared<Node>(*m_node);
    }
    m_node->place = std::move(place);
    m_node->origin = origin;
    return std::move(*this);
}

bool operator==(const Value& left, const Value& right)
{
    if (left.m_node == right.m_node) {
        return true;
    }
    if (left.kind() != right.kind()) {
        return false;
    }
    switch (left.kind()) {
    case Value::Kind::Number: return left.asNumber() == right.asNumber();
    case Value::Kind::List: return std::ranges::equal(left.items(), right.items());
    case Value::Kind::Map:
        return std::ranges::equal(sortedMembers(left), sortedMembers(right),
                                  [](const Member* one, const Member* other) {
                                      return one->key == other->key && one->value == other->value;
                                  });
    default: return left.text() == right.text();
    }
}

Value plainScalar(std::string text)
{
    if (text.size() <= "false"sv.size()) {
        if (isAmong(nullWords, text)) {
            return Value::null();
        }
        if (isAmong(trueWords, text) || isAmong(falseWords, text)) {
            return Value::boolean(isAmong(trueWords, text));
        }
    }
    if (auto number = plainNumber(text)) {
        return std::move(*number);
    }
    return Value::string(std::move(text));
}

} // namespace rollscope
