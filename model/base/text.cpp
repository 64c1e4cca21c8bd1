#include "model/base/text.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <ranges>

namespace rollscope {
namespace {

std::string normalizedName(std::string_view name)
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
std::size_t editDistance(std::string_view one, std::string_view other)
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

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    std::ranges::transform(text, lower.begin(), [](unsigned char c) { return std::tolower(c); });
    return lower;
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
    const std::string folded = normalizedName(word);
    std::size_t allowed = folded.size() >= longWord ? 2 : folded.size() > 2 ? 1 : 0;
    std::optional<std::string_view> closest;
    for (const std::string_view name : names) {
        const std::string candidate = normalizedName(name);
        if (folded.size() > candidate.size() + allowed) {
            continue;
        }
        // "start" also matches "startSeconds".
        const std::size_t distance =
            candidate == folded + "seconds" ? 0 : editDistance(folded, candidate);
        if (distance < allowed || (distance == allowed && !closest)) {
            closest = name;
            allowed = distance;
        }
    }
    return closest;
}

std::vector<std::string> alignColumns(std::vector<TextRow> rows, std::size_t padding,
                                      std::size_t minWidth)
{
    for (std::size_t column = 0;; ++column) {
        const auto hasColumn = [&](const TextRow& row) { return column + 1 < row.size(); };
        auto first = std::ranges::find_if(rows, hasColumn);
        if (first == rows.end()) {
            break;
        }
        while (first != rows.end()) {
            const auto last = std::find_if_not(first, rows.end(), hasColumn);
            std::size_t width = minWidth;
            for (const TextRow& row : std::span(first, last)) {
                width = std::max(width, charactersIn(row[column]) + padding);
            }
            for (TextRow& row : std::span(first, last)) {
                row[column].append(width - charactersIn(row[column]), ' ');
            }
            first = std::find_if(last, rows.end(), hasColumn);
        }
    }
    std::vector<std::string> lines;
    lines.reserve(rows.size());
    for (const TextRow& row : rows) {
        lines.push_back(std::accumulate(row.begin(), row.end(), std::string()));
    }
    return lines;
}

std::string textTable(std::vector<TextRow> rows)
{
    std::size_t columns = 0;
    for (const TextRow& row : rows) {
        columns = std::max(columns, row.size());
    }
    // With an extra empty cell, every real cell is in a column that spans all rows.
    for (TextRow& row : rows) {
        row.resize(columns + 1);
    }
    std::string text;
    for (const std::string& line : alignColumns(std::move(rows), 2)) {
        text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    }
    return text;
}

std::vector<std::string> wrappedLines(std::string_view text, std::size_t width)
{
    std::vector<std::string> lines;
    for (const auto part : std::views::split(text, ' ')) {
        const std::string_view word(part.begin(), part.end());
        if (lines.empty() || charactersIn(lines.back()) + 1 + charactersIn(word) > width) {
            // Keep a number and its unit, as in "90 s", on one line.
            const bool isUnit = word.substr(0, word.find_first_of(".,;:")) == "s";
            const std::size_t last =
                isUnit && !lines.empty() ? lines.back().rfind(' ') : std::string::npos;
            std::string line;
            if (last != std::string::npos) {
                line = lines.back().substr(last + 1) + ' ';
                lines.back().resize(last);
            }
            lines.push_back(line.append(word));
        } else {
            lines.back().append(" ").append(word);
        }
    }
    return lines;
}

} // namespace rollscope
