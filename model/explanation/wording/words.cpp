#include "model/explanation/wording/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace rollscope::explanation {

std::string numberWord(std::int64_t number)
{
    static constexpr std::array words{"no",    "one",   "two",  "three", "four",   "five",  "six",
                                      "seven", "eight", "nine", "ten",   "eleven", "twelve"};
    return number >= 0 && number < std::ssize(words) ? words[static_cast<std::size_t>(number)]
                                                     : std::to_string(number);
}

std::string counted(std::int64_t number, std::string_view noun)
{
    return fmt::format("{} {}{}", numberWord(number), noun, agree(number, "", "s"));
}

std::string_view agree(std::int64_t number, std::string_view one, std::string_view many)
{
    return number == 1 ? one : many;
}

std::string sentenceCase(std::string text)
{
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    return text;
}

std::string listed(std::span<const std::string> items, std::size_t most)
{
    if (items.size() <= 1) {
        return items.empty() ? std::string() : items.front();
    }
    if (items.size() > most) {
        const std::size_t named = std::max<std::size_t>(most, 2) - 1;
        return fmt::format("{} and {} more", fmt::join(items.first(named), ", "),
                           items.size() - named);
    }
    return fmt::format("{} and {}", fmt::join(items.first(items.size() - 1), ", "), items.back());
}

std::string amountText(std::string_view resource, Amount amount)
{
    // A profile begins with a digit, which must not follow the amount's.
    if (resource.starts_with(migPrefix)) {
        return fmt::format("{} slice{} of {}", amount, agree(amount, "", "s"),
                           resource.substr(migPrefix.size()));
    }
    if (isExtendedResource(resource) || resource == podsResource) {
        return fmt::format("{} {}{}", amount, resourceNoun(resource), agree(amount, "", "s"));
    }
    if (constexpr Amount core = 1000; resource == cpuResource && amount % core == 0) {
        return fmt::format("{} CPU{}", amount / core, agree(amount / core, "", "s"));
    }
    return fmt::format("{} of {}", quantityText(resource, amount), resourceNoun(resource));
}

std::string versionOf(const Frame& frame, const Pod& pod)
{
    return pod.owner ? frame.ownerOf(pod)->version.label : std::string();
}

std::string podsPhrase(const Frame& frame, std::span<const PodId> pods)
{
    const auto labelOf = [&](PodId id) { return versionOf(frame, frame.pods[id]); };
    const std::string label = pods.empty() ? std::string() : labelOf(pods.front());
    const bool isShared =
        !label.empty() && std::ranges::all_of(pods, [&](PodId id) { return labelOf(id) == label; });
    return counted(std::ssize(pods), isShared ? label + " Pod" : "Pod");
}

std::string durationText(Duration duration)
{
    if (duration < longDuration) {
        return secondsText(duration);
    }
    std::vector<std::string> parts;
    if (duration >= 1h) {
        parts.push_back(fmt::format("{} h", duration / 1h));
    }
    if (duration % 1h >= 1min) {
        parts.push_back(fmt::format("{} min", duration % 1h / 1min));
    }
    if (duration % 1min > 0s) {
        parts.push_back(secondsText(duration % 1min));
    }
    return fmt::format("{}", fmt::join(parts, " "));
}

CommonUnit::CommonUnit(std::string_view resource, const std::vector<Amount>& amounts)
{
    const auto divides = [&](Amount size) {
        return std::ranges::all_of(amounts, [size](Amount amount) { return amount % size == 0; });
    };
    constexpr Amount core = 1000;
    constexpr Amount mebibyte = Amount{1} << 20;
    constexpr Amount gibibyte = Amount{1} << 30;
    const bool isBytes = resource != podsResource && !isExtendedResource(resource);
    if (resource == cpuResource) {
        // "175500m" is hard to read, so a large cluster is in cores, with decimals.
        const bool isInCores = divides(core) || std::ranges::max(amounts) >= 100 * core;
        m_size = isInCores ? core : 1;
        m_suffix = isInCores ? "" : "m";
    } else if (isBytes &&
               std::ranges::any_of(amounts, [](Amount amount) { return amount >= mebibyte; })) {
        m_size = divides(gibibyte) ? gibibyte : mebibyte;
        m_suffix = divides(gibibyte) ? "Gi" : "Mi";
    }
}

std::string CommonUnit::number(Amount amount) const
{
    if (amount % m_size == 0) {
        return std::to_string(amount / m_size);
    }
    const double units = static_cast<double>(amount) / static_cast<double>(m_size);
    // Cores have at most three decimals, and no suffix.
    return m_suffix.empty() ? fmt::format("{}", units) : fmt::format("{:.1f}", units);
}

std::string CommonUnit::quantity(Amount amount) const
{
    return number(amount).append(m_suffix);
}

} // namespace rollscope::explanation
