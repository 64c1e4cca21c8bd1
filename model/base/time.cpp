#include "model/base/time.h"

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

std::string secondsText(Duration duration)
{
    return fmt::format("{} s", toSeconds(duration));
}

} // namespace rollscope
