#include "model/kubernetes/api/resources.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ranges>

namespace rollscope::kubernetes {
namespace {

/// 256Ti. Thirty thousand of these still add up within an Amount.
constexpr Amount largestAmount = Amount{1} << 48;
constexpr int digitsOfLargestAmount = 15;

constexpr std::string_view binaryPrefixes = "KMGTPE";
constexpr std::string_view decimalPrefixes = "num kMGTPE";

/// Long multiplication, so that "0.1Gi" is exact however many digits it has.
void multiplyDigitsBy1024(std::string& digits)
{
    int carry = 0;
    for (char& digit : std::views::reverse(digits)) {
        carry += (digit - '0') * 1024;
        digit = static_cast<char>('0' + carry % 10);
        carry /= 10;
    }
    digits.insert(0, std::to_string(carry));
}

std::optional<Amount> digitsRoundedUp(std::string digits, int powerOfTen)
{
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.empty()) {
        return 0;
    }
    const int wholeDigits = std::max(static_cast<int>(digits.size()) + powerOfTen, 0);
    if (wholeDigits > digitsOfLargestAmount) {
        return std::nullopt;
    }
    const bool hasFraction = digits.find_first_not_of('0', wholeDigits) != std::string::npos;
    digits.resize(wholeDigits, '0');
    const Amount amount = std::stoll("0" + digits) + (hasFraction ? 1 : 0);
    return amount <= largestAmount ? std::optional(amount) : std::nullopt;
}

std::string withLargestPrefix(Amount amount, Amount base, std::string_view prefixes)
{
    std::size_t steps = 0;
    for (; amount != 0 && amount % base == 0 && steps < prefixes.size(); ++steps) {
        amount /= base;
    }
    if (steps == 0) {
        return std::to_string(amount);
    }
    return fmt::format("{}{}{}", amount, prefixes[steps - 1], base == 1024 ? "i" : "");
}

} // namespace

std::optional<QuantityScale> scaleOfSuffix(std::string_view suffix)
{
    if (suffix.empty()) {
        return QuantityScale{};
    }
    if (const auto index = decimalPrefixes.find(suffix);
        suffix.size() == 1 && suffix != " " && index != std::string_view::npos) {
        return QuantityScale{3 * static_cast<int>(index) - 9, 0};
    }
    if (const auto index = binaryPrefixes.find(suffix.front());
        suffix.substr(1) == "i" && index != std::string_view::npos) {
        return QuantityScale{0, static_cast<int>(index) + 1};
    }
    if (suffix.front() != 'e' && suffix.front() != 'E') {
        return std::nullopt;
    }
    suffix.remove_prefix(suffix.substr(1).starts_with('+') ? 2 : 1);
    std::int16_t exponent = 0;
    const auto [stop, error] = std::from_chars(suffix.begin(), suffix.end(), exponent);
    if (error != std::errc() || stop != suffix.end()) {
        return std::nullopt;
    }
    return QuantityScale{exponent, 0};
}

bool isExtendedResource(std::string_view resource)
{
    return resource.find('/') != std::string_view::npos &&
           resource.find("kubernetes.io/") == std::string_view::npos;
}

std::optional<Amount> parseQuantity(std::string_view resource, std::string_view text)
{
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    const std::size_t length = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto scale = scaleOfSuffix(text.substr(length));
    std::string digits(text.substr(0, length));
    const std::size_t point = digits.find('.');
    if (!scale || std::erase(digits, '.') > 1 || digits.empty()) {
        return std::nullopt;
    }
    const int decimals = point == std::string::npos ? 0 : static_cast<int>(digits.size() - point);
    for (int step = 0; step < scale->powerOf1024; ++step) {
        multiplyDigitsBy1024(digits);
    }
    return digitsRoundedUp(std::move(digits),
                           scale->powerOfTen - decimals + (resource == cpuResource ? 3 : 0));
}

std::string quantityText(std::string_view resource, Amount amount)
{
    if (resource == cpuResource) {
        return amount % 1000 == 0 ? std::to_string(amount / 1000) : fmt::format("{}m", amount);
    }
    if (resource == podsResource || isExtendedResource(resource)) {
        return std::to_string(amount);
    }
    // The original suffix is not stored. The shorter form is nearly always the one that was
    // written.
    std::string binary = withLargestPrefix(amount, 1024, binaryPrefixes);
    std::string decimal = withLargestPrefix(amount, 1000, "kMGTPE");
    return binary.size() <= decimal.size() ? binary : decimal;
}

std::string resourceNoun(std::string_view resource)
{
    if (resource.starts_with(migPrefix)) {
        return fmt::format("{} slice", resource.substr(migPrefix.size()));
    }
    if (resource.ends_with("/gpu")) {
        return "GPU";
    }
    if (resource == podsResource) {
        return "Pod slot";
    }
    return resource == cpuResource ? "CPU" : std::string(resource);
}

double inWholeUnits(std::string_view resource, Amount amount)
{
    return static_cast<double>(amount) / (resource == cpuResource ? 1000 : 1);
}

Amount Resources::of(std::string_view resource) const
{
    for (const Entry& entry : m_entries) {
        if (entry.name == resource) {
            return entry.amount;
        }
    }
    return 0;
}

bool Resources::has(std::string_view resource) const
{
    return std::ranges::find(m_entries, resource, &Entry::name) != m_entries.end();
}

void Resources::set(std::string_view resource, Amount amount)
{
    const auto entry = std::ranges::lower_bound(m_entries, resource, std::less<>(), &Entry::name);
    if (entry != m_entries.end() && entry->name == resource) {
        entry->amount = amount;
    } else {
        m_entries.insert(entry, {std::string(resource), amount});
    }
}

Resources& Resources::operator+=(const Resources& other)
{
    for (const auto& [name, amount] : other) {
        set(name, of(name) + amount);
    }
    return *this;
}

Resources& Resources::operator-=(const Resources& other)
{
    for (const auto& [name, amount] : other) {
        set(name, of(name) - amount);
    }
    return *this;
}

void Resources::raiseTo(const Resources& other)
{
    for (const auto& [name, amount] : other) {
        set(name, std::max(of(name), amount));
    }
}

} // namespace rollscope::kubernetes
