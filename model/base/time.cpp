#include "model/base/time.h"

#include "model/base/parse_number.h"

#include <fmt/format.h>

namespace rollscope {

double toSeconds(Duration duration)
{
    return std::chrono::duration<double>(duration).count();
}

Duration fromSeconds(double seconds)
{
    return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

std::string clockText(Time time)
{
    if (time < 0s) {
        return '-' + clockText(-time);
    }

    const std::chrono::hh_mm_ss parts(time);
    const auto minutes = parts.minutes().count();
    const auto seconds = parts.seconds().count();
    std::string text = parts.hours() > 0h
                           ? fmt::format("{}:{:02}:{:02}", parts.hours().count(), minutes, seconds)
                           : fmt::format("{}:{:02}", minutes, seconds);
    if (parts.subseconds() > 0ms) {
        text += fmt::format("{}", toSeconds(parts.subseconds())).substr(1);
    }
    return text;
}

std::optional<Time> parseTimestamp(std::string_view text)
{
    using namespace std::chrono;
    constexpr std::string_view shortest = "2026-01-31T09:00:00Z";
    if (text.size() < shortest.size()) {
        return std::nullopt;
    }
    bool isValid = true;
    const auto number = [&](std::size_t at, std::size_t digits) {
        const std::optional<unsigned> parsed = parsedNumber<unsigned>(text.substr(at, digits));
        isValid = isValid && parsed;
        return parsed.value_or(0);
    };
    const year_month_day date =
        year(static_cast<int>(number(0, 4))) / month(number(5, 2)) / day(number(8, 2));
    Time time = hours(number(11, 2)) + minutes(number(14, 2)) + seconds(number(17, 2));
    if (const std::size_t sign = text.find_first_of("+-", shortest.size() - 1);
        sign != std::string_view::npos) {
        const Duration offset = hours(number(sign + 1, 2)) + minutes(number(text.size() - 2, 2));
        time += text[sign] == '-' ? offset : -offset;
    }
    return isValid && date.ok() ? std::optional(sys_days(date).time_since_epoch() + time)
                                : std::nullopt;
}

std::string secondsText(Duration duration)
{
    return fmt::format("{} s", toSeconds(duration));
}

} // namespace rollscope
