#pragma once

#include "model/base/time.h"
#include "model/input/scenario.h"
#include "model/kubernetes/scheduler/attempt.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "model/simulation/analysis/budget.h"
#include "model/simulation/analysis/comparison.h"
#include "model/simulation/analysis/summary.h"

#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace rollscope::simulation {

/// Thrown when a figure has no value in this run. The message says why: "the rollout does not
/// complete".
struct NoFigure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <typename Kind>
Kind valueOrThrow(const std::optional<Kind>& value, const char* otherwise)
{
    if (!value) {
        throw NoFigure(otherwise);
    }
    return *value;
}

struct TrackRun {
    const Trace* trace = nullptr;
    const Summary* summary = nullptr;
};

/// The simulated tracks of a scenario, and expensive results that their figures share.
struct FigureContext {
    const Scenario* scenario = nullptr;
    std::stop_token stop; ///< stops a calculation, which then throws Cancelled
    std::vector<TrackRun> tracks;
    std::map<std::size_t, CapacityCheck> capacityChecks; ///< by track, as are the costs
    std::map<std::size_t, TrackCosts> costs;
    std::map<std::tuple<std::size_t, std::size_t, Time>, Frame> frames;
};

/// Where in a track a figure is read.
struct FigurePosition {
    std::size_t track = 0;
    std::size_t played = 0; ///< the number of events up to and including the step
    Time time = 0s;
    std::optional<EventId> event; ///< the step's event, if it is in this track
};

/// The data that figures are read from: one track at one step. Any accessor may throw NoFigure.
/// `detail` is the version or resource named in the formula, if any.
class FigureSource {
public:
    FigureSource(FigureContext& context, const FigurePosition& position, std::string detail);

    std::span<const TrackRun> tracks() const { return m_context.tracks; }

    // Of the whole run.
    const Trace& trace() const { return *tracks()[m_position.track].trace; }
    const Summary& summary() const { return *tracks()[m_position.track].summary; }
    const Figures& figures() const { return summary().figures; }
    const TrackCosts& costs() const;
    RequestTotals requests() const;
    const CapacityCheck& capacityCheck() const;
    const Budget& budget() const { return capacityCheck().budget; }
    /// The resource that `detail` names, or else the scarcest.
    std::string resource() const;
    ResourcePeak peak() const;

    // At the step.
    const Frame& frame() const;
    /// The events up to and including the step.
    std::span<const Event> past() const { return trace().events().first(m_position.played); }
    const WorkloadObject& workload() const { return *frame().focused().object; }
    /// The workload; throws NoFigure unless it uses RollingUpdate.
    const WorkloadObject& rollingUpdateWorkload() const;
    /// Of the version that the detail names, or else of the focus workload.
    PodCounts counts() const;
    /// The Pods that the gateway routes to: of the version that the detail names, or else all.
    int routedPods() const;
    /// Of the version that the detail names, or else the one that the workload asks for.
    const PodTemplate& podTemplate() const;
    const ImageBehaviour& image() const;
    const TrafficSettings& traffic() const;
    TrafficSample trafficSoFar() const;

    // Of the step's event.
    const Pod& pod() const;
    const Revision& revision() const;
    /// The latest scheduling attempt for the event's Pod.
    Attempt attempt() const;

private:
    std::vector<const Revision*> revisionsOfVersion() const;

    FigureContext& m_context;
    FigurePosition m_position;
    std::string m_detail;
};

} // namespace rollscope::simulation
