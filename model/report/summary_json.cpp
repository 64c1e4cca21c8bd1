#include "model/report/summary_json.h"

#include "model/wording/diagnosis_words.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace rollscope {
namespace {

using Json = nlohmann::ordered_json;

Json resourcesJson(const std::vector<ResourcePeak>& peaks)
{
    Json resources = Json::object();
    for (const ResourcePeak& peak : peaks) {
        const auto whole = [&](Amount amount) {
            return numberJson(inWholeUnits(peak.resource, amount));
        };
        resources[peak.resource] = {{"capacity", whole(peak.capacity)},
                                    {"peakOccupied", whole(peak.peakOccupied)},
                                    {"peakDemand", whole(peak.peakDemand)}};
    }
    return resources;
}

Json diagnosisJson(const Frame& frame)
{
    Json entries = Json::array();
    for (const Finding& finding : diagnose(frame).findings) {
        const std::string_view cause = causeName(frame, finding);
        if (finding.deployment == frame.focus && !cause.empty()) {
            const Advice advice = adviceOn(frame, finding);
            entries.push_back(
                {{"cause", cause}, {"message", advice.message()}, {"fix", advice.fix}});
        }
    }
    return entries;
}

Json requestsJson(const RequestTotals& requests)
{
    return {{"arrived", requests.arrived},       {"completed", requests.completed},
            {"failed", requests.failed},         {"cut", requests.cut},
            {"unfinished", requests.unfinished}, {"retries", requests.retries}};
}

} // namespace

nlohmann::ordered_json numberJson(double number)
{
    return number == std::floor(number) ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

nlohmann::ordered_json secondsJson(Duration duration)
{
    return numberJson(toSeconds(duration));
}

nlohmann::ordered_json summaryJson(const Trace& trace, const Summary& summary)
{
    const Deployment& atStart = *trace.firstFrame().focused().object;
    const bool rolls = atStart.strategy == Strategy::RollingUpdate;
    const Figures& figures = summary.figures;
    Json json{
        {"deployment", atStart.meta.name},
        {"replicas", atStart.replicas},
        {"strategy", strategyName(atStart.strategy)},
        {"maxSurge", rolls ? Json(atStart.bounds().surge) : Json()},
        {"maxUnavailable", rolls ? Json(atStart.bounds().unavailable) : Json()},
        {"outcome", outcomeName(figures.outcome)},
        {"durationSeconds", figures.duration ? secondsJson(*figures.duration) : Json()},
        {"downtimeSeconds", secondsJson(figures.downtime)},
        {"overlapSeconds", secondsJson(figures.overlap)},
        {"minReady", figures.minReady},
        {"peakPods", figures.peakPods},
        {"restarts", summary.restarts},
        {"resources", resourcesJson(summary.resources)},
        {"diagnosis", diagnosisJson(trace.lastFrame())},
    };
    if (trace.requests()) {
        json["requests"] = requestsJson(*trace.requests());
    }
    return json;
}

std::string jsonText(const nlohmann::ordered_json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace rollscope
