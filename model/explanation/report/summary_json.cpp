#include "model/explanation/report/summary_json.h"

#include "model/explanation/wording/diagnosis_words.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace rollscope::explanation {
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

Json diagnosisJson(const Frame& frame, const Diagnosis& diagnosis, WorkloadId workload)
{
    Json entries = Json::array();
    for (const Finding& finding : diagnosis.findings) {
        const std::string_view cause = causeName(frame, finding);
        if (finding.workload == workload && !cause.empty()) {
            const Advice advice = adviceOn(frame, finding);
            entries.push_back(
                {{"cause", cause}, {"message", advice.message()}, {"fix", advice.fix}});
        }
    }
    return entries;
}

Json requestsJson(const RequestTotals& requests)
{
    return {{"arrived", requests.arrived},        {"completed", requests.completed},
            {"failed", requests.failed},          {"cut", requests.cut},
            {"unfinished", requests.unfinished},  {"retries", requests.retries},
            {"interrupted", requests.interrupted}};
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

nlohmann::ordered_json summaryJson(const Trace& trace, const Summary& summary,
                                   const Diagnosis& diagnosis)
{
    const bool existsAtStart = trace.firstFrame().workloads.contains(summary.workload);
    const Frame& first = existsAtStart ? trace.firstFrame() : trace.lastFrame();
    const WorkloadObject& atStart = *first.workloads[summary.workload].object;
    const bool rolls = atStart.strategy == Strategy::RollingUpdate;
    const Figures& figures = summary.figures;
    Json json{
        {"kind", atStart.kind()},
        {"deployment", atStart.meta.name},
        {"namespace", atStart.meta.namespaceName},
        {"replicas", atStart.replicas},
        {"strategy", atStart.strategyType()},
        {"maxSurge", rolls ? Json(atStart.bounds().surge) : Json()},
        {"maxUnavailable", rolls ? Json(atStart.bounds().unavailable) : Json()},
        {"outcome", outcomeName(figures.outcome)},
        {"durationSeconds", figures.duration ? secondsJson(*figures.duration) : Json()},
        {"deadlineExceeded", figures.deadlineExceeded},
        {"downtimeSeconds", secondsJson(figures.downtime)},
        {"downAtEnd", figures.downAtEnd},
        {"noReadySeconds", secondsJson(figures.noReady)},
        {"overlapSeconds", secondsJson(figures.overlap)},
        {"minReady", figures.minReady},
        {"peakPods", figures.peakPods},
        {"restarts", figures.restarts},
        {"resources", resourcesJson(summary.resources)},
        {"diagnosis", diagnosisJson(trace.lastFrame(), diagnosis, summary.workload)},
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

} // namespace rollscope::explanation
