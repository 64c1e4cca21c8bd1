#include "model/editing/unified_diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <vector>

namespace rollscope::editing {
namespace {

using DiffedLines = std::span<const std::string_view>;

struct MarkedLine {
    char mark = ' '; ///< or '-' or '+'
    std::string_view text;
};

std::vector<std::string_view> linesWithEnds(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

/// How many lines to skip on each side until the two agree again. The search is bounded, so a very
/// long change is reported as all the rest.
std::pair<std::size_t, std::size_t> changedLengths(DiffedLines old, DiffedLines fresh)
{
    constexpr std::size_t mostSkipped = 2000;
    constexpr std::size_t agreeing = 2; // one line, such as "spec:", often agrees by chance
    const auto opening = [&](DiffedLines lines, std::size_t skipped) {
        return lines.subspan(skipped, std::min(agreeing, lines.size() - skipped));
    };
    for (std::size_t skipped = 1; skipped <= mostSkipped; ++skipped) {
        for (std::size_t left = 0; left <= std::min(skipped, old.size()); ++left) {
            if (const std::size_t right = skipped - left;
                right <= fresh.size() &&
                std::ranges::equal(opening(old, left), opening(fresh, right))) {
                return {left, right};
            }
        }
    }
    return {old.size(), fresh.size()};
}

std::vector<MarkedLine> markedLinesOf(DiffedLines old, DiffedLines fresh)
{
    std::vector<MarkedLine> lines;
    const auto take = [&](char mark, DiffedLines& from, std::size_t count) {
        for (const std::string_view text : from.first(count)) {
            lines.push_back({mark, text});
        }
        from = from.subspan(count);
    };
    while (!old.empty() || !fresh.empty()) {
        if (!old.empty() && !fresh.empty() && old.front() == fresh.front()) {
            take(' ', old, 1);
            fresh = fresh.subspan(1);
        } else {
            const auto [removed, added] = changedLengths(old, fresh);
            take('-', old, removed);
            take('+', fresh, added);
        }
    }
    return lines;
}

} // namespace

std::string unifiedDiff(std::string_view path, std::string_view before, std::string_view after)
{
    constexpr std::ptrdiff_t context = 3;
    const std::vector<MarkedLine> lines =
        markedLinesOf(linesWithEnds(before), linesWithEnds(after));
    const auto isChange = [](const MarkedLine& line) { return line.mark != ' '; };
    std::string text;
    for (auto change = std::ranges::find_if(lines, isChange); change != lines.end();) {
        const auto begin = change - std::min(context, change - lines.begin());
        auto last = change;
        while (change != lines.end() && change - last <= 2 * context + 1) {
            last = change;
            change = std::find_if(change + 1, lines.end(), isChange);
        }
        const auto end = last + std::min(context + 1, lines.end() - last);
        const auto rangeWithout = [&](char mark) {
            const auto counts = [&](const MarkedLine& line) { return line.mark != mark; };
            const auto size = std::count_if(begin, end, counts);
            return fmt::format(
                "{},{}", std::count_if(lines.begin(), begin, counts) + (size > 0 ? 1 : 0), size);
        };
        text += fmt::format("@@ -{} +{} @@\n", rangeWithout('+'), rangeWithout('-'));
        for (const MarkedLine& line : std::span(begin, end)) {
            text +=
                fmt::format("{}{}{}", line.mark, line.text,
                            line.text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
        }
    }
    // A tab ends a name that has spaces.
    const std::string_view end = path.find(' ') == std::string_view::npos ? "" : "\t";
    return text.empty() ? text : fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n{2}", path, end, text);
}

} // namespace rollscope::editing
