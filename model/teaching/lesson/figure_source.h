#pragma once

#include "model/base/time.h"
#include "model/explanation/story/resolved_position.h"
#include "model/input/figure.h"
#include "model/kubernetes/scheduler/attempt.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "model/simulation/analysis/budget.h"
#include "model/simulation/analysis/comparison.h"

#include <concepts>
#include <map>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>

namespace rollscope::teaching {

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

/// Caches expensive results by track, for reuse between figures.
struct FigureCache {
    std::stop_token stop; ///< stops a calculation, which then throws Cancelled
    std::map<int, Preflight> preflights;
    std::map<int, TrackCosts> costs;
    std::map<std::pair<int, std::size_t>, Frame> frames; ///< by track and step
};

/// The data that figures are read from: one track at one step. Any accessor may throw NoFigure.
/// `detail` is the version or resource named in the formula, if any.
class FigureSource {
public:
    FigureSource(const Story& story, const ResolvedPosition& resolved, std::string detail,
                 FigureCache& cache);

    const Story& story() const { return m_story; }

    // Of the whole run.
    const Trace& trace() const { return m_story.track(m_resolved.track).trace; }
    const Summary& summary() const { return m_story.track(m_resolved.track).summary; }
    const Figures& figures() const { return summary().figures; }
    const TrackCosts& costs() const;
    RequestTotals requests() const;
    const Preflight& preflight() const;
    const Budget& budget() const { return preflight().budget; }
    /// The resource that `detail` names, or else the scarcest.
    std::string resource() const;
    ResourcePeak peak() const;

    // At the step.
    const Frame& frame() const;
    /// The events up to and including the step.
    std::span<const Event> past() const;
    const Deployment& deployment() const { return *frame().focused().object; }
    /// The Deployment; throws NoFigure unless it uses RollingUpdate.
    const Deployment& rolling() const;
    /// Of the version that the detail names, or else of the focus Deployment.
    PodCounts counts() const;
    /// Of the version that the detail names, or else the one that the Deployment asks for.
    const PodTemplate& podTemplate() const;
    const ImageBehaviour& image() const;
    const TrafficSettings& traffic() const;
    TrafficMark trafficSoFar() const;

    // Of the step's event.
    const Pod& pod() const;
    const ReplicaSet& replicaSet() const;
    /// The latest scheduling attempt for the event's Pod.
    Attempt attempt() const;

private:
    std::vector<const ReplicaSet*> setsOfVersion() const;
    const Event& event() const;

    const Story& m_story;
    ResolvedPosition m_resolved;
    std::string m_detail;
    FigureCache& m_cache;
};

/// A figure's raw value: a number (in seconds, or in the units of Amount) or text.
struct FigureReading {
    FigureReading(std::integral auto count) : number(static_cast<double>(count)) {}
    FigureReading(double rate) : number(rate) {}
    FigureReading(Duration duration) : number(toSeconds(duration)) {}
    FigureReading(std::string text) : words(std::move(text)) {}
    FigureReading(std::string_view text) : words(text) {}

    double number = 0;
    std::string words;
};

/// Throws NoFigure.
FigureReading readFigure(const LessonFigure& figure, const FigureSource& source);

} // namespace rollscope::teaching
