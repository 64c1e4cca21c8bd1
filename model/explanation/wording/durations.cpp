#include "model/explanation/wording/durations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

namespace rollscope::explanation {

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

} // namespace rollscope::explanation
