#include "model/base/yaml/plain_scalar.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>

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
std::optional<double> wholeTextAs(std::string_view text, Format... format)
{
    Number number = 0;
    const char* const last = std::to_address(text.end());
    const auto [end, error] =
        std::from_chars(std::to_address(text.begin()), last, number, format...);
    return error == std::errc() && end == last ? std::optional<double>(number) : std::nullopt;
}

/// "0x1f", "0o17", "017" and "0b11".
std::optional<double> inAnotherBase(std::string_view digits)
{
    if (digits.size() < 2 || digits[0] != '0') {
        return std::nullopt;
    }
    switch (digits[1]) {
    case 'x': return wholeTextAs<std::uint64_t>(digits.substr(2), 16);
    case 'o': return wholeTextAs<std::uint64_t>(digits.substr(2), 8);
    case 'b': return wholeTextAs<std::uint64_t>(digits.substr(2), 2);
    default: return wholeTextAs<std::uint64_t>(digits.substr(1), 8);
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
    if (const auto number = inAnotherBase(digits)) {
        return Value::number(sign * *number);
    }
    if (const auto number = wholeTextAs<double>(digits)) {
        return isGrouped ? Value::number(sign * *number) : Value::number(sign * *number, text);
    }
    return std::nullopt;
}

} // namespace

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
