#include "model/kubernetes/api/validation/cursor.h"

#include "model/base/text.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <set>

namespace rollscope::kubernetes::validation {
namespace {

constexpr std::size_t maxWarnings = 50;

template <typename Number>
std::optional<Number> wholeTextAs(std::string_view text)
{
    Number number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

} // namespace

bool ValidationState::isFull() const
{
    return warnings.size() >= maxWarnings;
}

void ValidationState::add(const Place& place, std::string_view text)
{
    if (!isFull()) {
        warnings.push_back({place, fmt::format("{}{} kubectl would refuse this.", text,
                                               text.ends_with('?') ? "" : ".")});
    }
}

Cursor::Cursor(const Value& object, ValidationState& state) : m_state(&state)
{
    state.steps.assign(1, {.value = &object});
}

Cursor Cursor::child(const Value& value, std::string_view key, int index) const
{
    m_state->steps.push_back({&value, m_step, key, index});
    return {m_state, m_state->steps.size() - 1};
}

bool Cursor::isGiven() const
{
    return value().isString() ? !text().empty()
           : value().isList() ? !value().items().empty()
                              : isSet();
}

bool Cursor::is(WordList words) const
{
    return isAmong(text(), words);
}

Cursor Cursor::operator[](std::string_view key) const
{
    return child(value()[key], key, -1);
}

std::vector<Cursor> Cursor::items() const
{
    std::vector<Cursor> cursors;
    cursors.reserve(value().items().size());
    for (const Value& item : value().items()) {
        cursors.push_back(child(item, {}, static_cast<int>(cursors.size())));
    }
    return cursors;
}

std::vector<Cursor> Cursor::members() const
{
    std::vector<Cursor> cursors;
    cursors.reserve(value().members().size());
    for (const Member& member : value().members()) {
        cursors.push_back(child(member.value, member.key, -1));
    }
    return cursors;
}

std::string Cursor::path() const
{
    if (m_step == 0) {
        return {};
    }
    const std::string above = parent().path();
    return step().index >= 0
               ? fmt::format("{}[{}]", above, step().index)
               : fmt::format("{}{}{}", above, above.empty() ? "" : ".", excerpt(key()));
}

void Cursor::warnAt(const Place& place, std::string_view rule) const
{
    if (m_state->isFull()) {
        return;
    }
    // A missing field is reported at its nearest existing ancestor.
    Cursor there = *this;
    while (there.value().kind() == Value::Kind::Absent && there.m_step != 0) {
        there = there.parent();
    }
    m_state->add(place.source ? place : there.value().place(), fmt::format("{}: {}", path(), rule));
}

void Cursor::refuse(std::string_view rule) const
{
    warnAt({}, rule);
}

void Cursor::refuseKey(std::string_view rule) const
{
    if (!m_state->isFull()) {
        const auto siblings = parent().value().members();
        const auto member = std::ranges::find(siblings, key(), &Member::key);
        warnAt(member == siblings.end() ? Place() : member->keyPlace, rule);
    }
}

void Cursor::refuseValue(std::string_view rule) const
{
    const std::string_view quote = value().isNumber() ? "" : "\"";
    refuse(fmt::format("{0}{1}{0} {2}", quote, excerpt(text()),
                       isPlaceholder(text()) ? "is a placeholder that is not filled in" : rule));
}

bool Cursor::require(std::string_view when) const
{
    if (!isGiven()) {
        refuse(fmt::format("is required{}{}", when.empty() ? "" : " ", when));
    }
    return isGiven();
}

void Cursor::forbid(std::string_view when) const
{
    if (isGiven()) {
        refuseKey(fmt::format("cannot be set {}", when));
    }
}

void Cursor::requireExactlyIf(bool holds, std::string_view condition) const
{
    if (holds != isGiven()) {
        refuse(fmt::format("{} when {}", holds ? "is required" : "can be set only", condition));
    }
}

void Cursor::requireOneKeyOf(WordList keys) const
{
    if (std::ranges::count_if(keys, [&](auto each) { return value()[each].isSet(); }) != 1) {
        refuse(fmt::format("needs exactly one of {}", fmt::join(keys.begin(), keys.end(), ", ")));
    }
}

void Cursor::requireUnique(std::string_view itemKey) const
{
    std::set<std::string_view> seen;
    for (const Cursor& item : items()) {
        const Cursor field = itemKey.empty() ? item : item[itemKey];
        if (field.isGiven() && !seen.insert(field.text()).second) {
            field.refuseValue("is given twice");
        }
    }
}

void Cursor::oneOf(WordList supported) const
{
    if (!isSet() || is(supported)) {
        return;
    }
    std::vector<std::string_view> names(supported);
    std::erase(names, "");
    const auto meant = closestName(text(), names);
    refuseValue(meant ? fmt::format("is not supported; did you mean \"{}\"?", *meant)
                      : fmt::format("is not one of {}", fmt::join(names, ", ")));
}

void Cursor::between(double least, double most) const
{
    if (value().isNumber() && (number() < least || number() > most)) {
        refuseValue(fmt::format("is not from {} to {}", least, most));
    }
}

void Cursor::atLeast(double least) const
{
    if (isSet() && quantityOf(value()).value_or(least) < least) {
        refuseValue(fmt::format("is less than {}", least));
    }
}

void Cursor::name(NameRule rule) const
{
    if (const auto broken = text().empty() ? std::nullopt : nameError(text(), rule)) {
        refuseValue("is not valid: " + *broken);
    }
}

void Cursor::keyName(NameRule rule) const
{
    if (const auto broken = nameError(key(), rule)) {
        refuseKey("the key is not valid: " + *broken);
    }
}

void Cursor::relativePath() const
{
    if (text().starts_with('/')) {
        refuseValue("is not a relative path");
    }
    forbidParentFolder();
}

void Cursor::forbidParentFolder() const
{
    if (isSet() && ('/' + text() + '/').find("/../") != std::string::npos) {
        refuseValue("has \"..\" in it");
    }
}

void Cursor::ipAddress() const
{
    if (isSet() && !ipVersion(text())) {
        refuseValue("is not an IP address");
    }
}

void Cursor::cidr() const
{
    if (isSet() && !isCidr(text())) {
        refuseValue("is not a range of addresses such as 10.0.0.0/8");
    }
}

bool isAmong(std::string_view text, WordList words)
{
    return std::ranges::find(words, text) != words.end();
}

bool isAlphanumericOr(std::string_view text, std::string_view others)
{
    return !text.empty() && std::ranges::all_of(text, [&](char c) {
        return (c > 0 && std::isalnum(c) != 0) || others.find(c) != others.npos;
    });
}

std::optional<int> ipVersion(std::string_view text)
{
    // The API server still takes leading zeros, which inet_pton does not.
    std::string plain;
    for (const char c : text) {
        if ((plain == "0" || plain.ends_with(".0")) && c >= '0' && c <= '9') {
            plain.pop_back();
        }
        plain += c;
    }
    const bool isSix = text.find(':') != text.npos;
    in6_addr address{};
    return inet_pton(isSix ? AF_INET6 : AF_INET, plain.c_str(), &address) == 1
               ? std::optional(isSix ? 6 : 4)
               : std::nullopt;
}

bool isCidr(std::string_view text)
{
    const std::size_t slash = text.find('/');
    const auto version = ipVersion(text.substr(0, slash));
    const auto bits = wholeTextAs<unsigned>(text.substr(slash + 1));
    return version && bits && *bits <= (version == 4 ? 32U : 128U);
}

std::optional<double> quantityOf(const Value& value)
{
    if (!value.isString()) {
        return value.isNumber() ? std::optional(value.asNumber()) : std::nullopt;
    }
    std::string_view text = value.text();
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    const double sign = text.starts_with('-') ? -1 : 1;
    text.remove_prefix(text.find_first_of("+-") == 0 ? 1 : 0);
    const std::size_t length = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto number = wholeTextAs<double>(text.substr(0, length));
    const auto scale = scaleOfSuffix(text.substr(length));
    if (!number || !scale) {
        return std::nullopt;
    }
    return sign * *number * std::pow(10, scale->powerOfTen) * std::pow(1024, scale->powerOf1024);
}

bool isLargerQuantity(const Cursor& left, const Cursor& right)
{
    constexpr double roundingError = 1e-14;
    const auto more = quantityOf(left.value());
    const auto less = quantityOf(right.value());
    return more && less && *more - *less > std::abs(*less) * roundingError;
}

} // namespace rollscope::kubernetes::validation
