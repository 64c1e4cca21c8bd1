#include "model/explanation/wording/rollout_words.h"

#include "model/explanation/wording/words.h"

#include <fmt/format.h>

namespace rollscope::explanation {

std::string newVersionName(const Frame& frame, const Workload& workload)
{
    return workload.current ? frame.revisions[*workload.current].version.label : "new";
}

std::string oldVersionName(const Frame& frame, const Workload& workload)
{
    std::vector<std::string> labels;
    for (const RevisionId id : workload.revisions) {
        if (id != workload.current && !frame.revisions[id].pods.empty()) {
            labels.push_back(frame.revisions[id].version.label);
        }
    }
    return labels.size() == 1 ? labels.front() : "old";
}

std::string strategyText(const WorkloadObject& workload)
{
    if (const auto* set = workload.as<StatefulSet>(); set != nullptr && set->partition > 0) {
        return fmt::format("partition {}", *set->partition);
    }
    if (!workload.rollingUpdate()) {
        return std::string(workload.strategyType());
    }
    return fmt::format("maxSurge {}, maxUnavailable {}", workload.rollingUpdate()->maxSurge.text(),
                       workload.rollingUpdate()->maxUnavailable.text());
}

CalculationLine maxPodsLine(const Bounds& bounds)
{
    return countLine("at most", fmt::format("{} + maxSurge {}", bounds.replicas, bounds.surge),
                     bounds.ceiling());
}

CalculationLine minAvailableLine(const Bounds& bounds)
{
    return countLine("required",
                     fmt::format("{} - maxUnavailable {}", bounds.replicas, bounds.unavailable),
                     bounds.floor());
}

std::string versionPodsText(std::int64_t count, std::string_view label)
{
    return counted(count, fmt::format("{} Pod", label));
}

std::string bothOrAll(std::int64_t count)
{
    return count == 2 ? "both" : "all " + numberWord(count);
}

std::string_view shortImage(std::string_view image)
{
    const std::string_view named = image.substr(0, image.find('@'));
    return named.substr(named.rfind('/') + 1);
}

CalculationLine countLine(std::string label, std::string sum, std::int64_t result)
{
    return {std::move(label), std::move(sum), std::to_string(result)};
}

CalculationLine timeLine(std::string label, Time from, Duration wait)
{
    return {std::move(label), fmt::format("{} + {}", clockText(from), secondsText(wait)),
            clockText(from + wait)};
}

} // namespace rollscope::explanation
