#include "model/base/text.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace rollscope {
namespace {

std::string foldedName(std::string_view name)
{
    std::string folded;
    for (const unsigned char character : name) {
        if (character != '_' && character != '-' && character != ' ') {
            folded += static_cast<char>(std::tolower(character));
        }
    }
    return folded;
}

/// How many letters must be added, removed, changed or swapped to turn one text into the other.
std::size_t slipsBetween(std::string_view one, std::string_view other)
{
    std::vector<std::vector<std::size_t>> cost(one.size() + 1,
                                               std::vector<std::size_t>(other.size() + 1));
    std::iota(cost[0].begin(), cost[0].end(), 0);
    for (std::size_t i = 1; i <= one.size(); ++i) {
        cost[i][0] = i;
        for (std::size_t j = 1; j <= other.size(); ++j) {
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                   cost[i - 1][j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost.back().back();
}

} // namespace

std::size_t charactersIn(std::string_view utf8)
{
    return static_cast<std::size_t>(
        std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string excerpt(std::string_view text)
{
    constexpr std::size_t most = 80;
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    std::size_t end = std::min({text.find_first_of("\r\n"), text.size(), most});
    while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) {
        --end;
    }
    return std::string(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

std::string groupedDigits(std::int64_t number)
{
    std::string text = std::to_string(number);
    for (auto at = std::ssize(text) - 3; at > (number < 0 ? 1 : 0); at -= 3) {
        text.insert(at, ",");
    }
    return text;
}

std::optional<std::string_view> closestName(std::string_view word,
                                            std::span<const std::string_view> names)
{
    constexpr std::size_t longWord = 6;
    const std::string folded = foldedName(word);
    std::size_t allowed = folded.size() >= longWord ? 2 : folded.size() > 2 ? 1 : 0;
    std::optional<std::string_view> closest;
    for (const std::string_view name : names) {
        const std::string candidate = foldedName(name);
        if (folded.size() > candidate.size() + allowed) {
            continue;
        }
        // "start" also matches "startSeconds".
        const std::size_t slips =
            candidate == folded + "seconds" ? 0 : slipsBetween(folded, candidate);
        if (slips < allowed || (slips == allowed && !closest)) {
            closest = name;
            allowed = slips;
        }
    }
    return closest;
}

} // namespace rollscope
