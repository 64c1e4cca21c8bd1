#include "model/kubernetes/kubectl/layout.h"

#include "model/base/text.h"
#include "model/kubernetes/kubectl/command_line.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

std::string alignTabbedLines(std::string_view text, std::size_t padding, std::size_t minWidth)
{
    std::vector<TextRow> rows;
    for (const std::string& line : splitAt(text, '\n')) {
        rows.push_back(splitAt(line + '\t', '\t'));
    }
    std::string aligned;
    for (const std::string& line : alignColumns(std::move(rows), padding, minWidth)) {
        aligned.append(line) += '\n';
    }
    return aligned;
}

std::tm calendarTime(Time time)
{
    using namespace std::chrono;
    constexpr sys_seconds start = sys_days(2025y / December / 15) + 9h;
    return fmt::gmtime(system_clock::to_time_t(start + floor<seconds>(time)));
}

std::string twoUnits(std::int64_t amount, std::int64_t perLarge, char large, char small)
{
    const std::string rest = fmt::format("{}{}", amount % perLarge, small);
    return fmt::format("{}{}{}", amount / perLarge, large, amount % perLarge == 0 ? "" : rest);
}

} // namespace

std::string alignedTable(std::string_view text)
{
    return alignTabbedLines(text, 3, 6);
}

std::string alignedDescription(std::string_view text)
{
    return alignTabbedLines(text, 2, 0);
}

std::string orNone(std::string text)
{
    return text.empty() ? "<none>" : std::move(text);
}

std::vector<std::string> pairsOf(const Labels& labels, std::string_view joiner)
{
    std::vector<std::string> pairs;
    for (const auto& [key, value] : labels) {
        pairs.push_back(fmt::format("{}{}{}", key, joiner, value));
    }
    return pairs;
}

std::string commaList(const std::vector<std::string>& items)
{
    return orNone(fmt::format("{}", fmt::join(items, ",")));
}

std::string listField(std::string_view title, const std::vector<std::string>& items)
{
    return fmt::format("{}:\t{}\n", title, orNone(fmt::format("{}", fmt::join(items, "\n\t"))));
}

std::string ageText(Duration age)
{
    const std::int64_t seconds = std::max<std::int64_t>(age / 1s, 0);
    const std::int64_t minutes = seconds / 60;
    const std::int64_t hours = minutes / 60;
    if (age < 2min) {
        return fmt::format("{}s", seconds);
    }
    if (age < 3h) {
        return age < 10min ? twoUnits(seconds, 60, 'm', 's') : fmt::format("{}m", minutes);
    }
    if (age < 48h) {
        return age < 8h ? twoUnits(minutes, 60, 'h', 'm') : fmt::format("{}h", hours);
    }
    return age < 8 * 24h ? twoUnits(hours, 24, 'd', 'h') : fmt::format("{}d", hours / 24);
}

std::string timestampText(Time time)
{
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", calendarTime(time));
}

std::string dateText(Time time)
{
    return fmt::format("{:%a, %d %b %Y %H:%M:%S} +0000", calendarTime(time));
}

} // namespace rollscope::kubernetes::kubectl
