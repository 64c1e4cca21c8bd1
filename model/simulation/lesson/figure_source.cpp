#include "model/simulation/lesson/figure_source.h"

#include "model/kubernetes/api/pod_template.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/run_notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace rollscope::simulation {
namespace {

template <typename Key, typename Kept, typename Make>
const Kept& cached(std::map<Key, Kept>& kept, const Key& key, Make make)
{
    const auto found = kept.find(key);
    return found != kept.end() ? found->second : kept.emplace(key, make()).first->second;
}

} // namespace

FigureSource::FigureSource(FigureContext& context, const FigurePosition& position,
                           std::string detail)
    : m_context(context), m_position(position), m_detail(std::move(detail))
{
}

const TrackCosts& FigureSource::costs() const
{
    return cached(m_context.costs, m_position.track, [&] { return costsOf(trace()); });
}

RequestTotals FigureSource::requests() const
{
    return valueOrThrow(trace().requests(), "there is no traffic");
}

const CapacityCheck& FigureSource::capacityCheck() const
{
    try {
        return cached(m_context.capacityChecks, m_position.track, [&] {
            return checkCapacity(trace(), summary(), notesOf(*m_context.scenario, trace()),
                                 m_context.stop);
        });
    } catch (const InputError&) {
        throw NoFigure("the run is too large for a budget");
    }
}

std::string FigureSource::resource() const
{
    if (m_detail.empty()) {
        return scarcestResource(trace());
    }
    return m_detail == "gpu" ? std::string(gpuResource) : m_detail;
}

ResourcePeak FigureSource::peak() const
{
    const std::string name = resource();
    const auto found = std::ranges::find(summary().resources, name, &ResourcePeak::resource);
    if (found == summary().resources.end()) {
        throw NoFigure(fmt::format("the cluster has no {}", resourceNoun(name)));
    }
    return *found;
}

const Frame& FigureSource::frame() const
{
    const std::tuple key(m_position.track, m_position.played, m_position.time);
    return cached(m_context.frames, key, [&] {
        Frame found = trace().frameAfter(m_position.played);
        found.now = m_position.time;
        return found;
    });
}

const WorkloadObject& FigureSource::rollingUpdateWorkload() const
{
    if (!workload().rollingUpdate()) {
        const bool isRolling = workload().strategy == Strategy::RollingUpdate;
        throw NoFigure(fmt::format("{}{} has no maxSurge and no maxUnavailable",
                                   isRolling ? "a " : "",
                                   isRolling ? workload().kind() : workload().strategyType()));
    }
    return workload();
}

PodCounts FigureSource::counts() const
{
    if (m_detail.empty()) {
        return frame().focused().counts;
    }
    PodCounts counts;
    for (const Revision* set : revisionsOfVersion()) {
        if (frame().revisions.contains(set->id)) {
            counts += frame().revisions[set->id].counts;
        }
    }
    return counts;
}

int FigureSource::routedPods() const
{
    const auto sets = m_detail.empty() ? std::vector<const Revision*>() : revisionsOfVersion();
    return static_cast<int>(std::ranges::count_if(frame().pods, [&](const Pod& pod) {
        return frame().isRouted(pod) &&
               (sets.empty() ||
                (pod.owner && std::ranges::count(sets, *pod.owner, &Revision::id) > 0));
    }));
}

const PodTemplate& FigureSource::podTemplate() const
{
    return m_detail.empty() ? *workload().podTemplate : *revisionsOfVersion().front()->podTemplate;
}

const ImageBehaviour& FigureSource::image() const
{
    return trace().track().image(podTemplate().mainContainer().image);
}

const TrafficSettings& FigureSource::traffic() const
{
    if (!trace().track().traffic) {
        throw NoFigure("there is no traffic");
    }
    return *trace().track().traffic;
}

TrafficSample FigureSource::trafficSoFar() const
{
    if (!trace().traffic()) {
        throw NoFigure("there is no traffic");
    }
    return trace().traffic()->sampleAt(frame().now);
}

const Pod& FigureSource::pod() const
{
    const auto id = m_position.event ? podOf(trace()[*m_position.event]) : std::nullopt;
    return frame().pods[valueOrThrow(id, "this step is not about a Pod")];
}

const Revision& FigureSource::revision() const
{
    const auto own =
        m_position.event ? revisionOf(trace()[*m_position.event], frame()) : std::nullopt;
    return frame().revisions[valueOrThrow(own ? own : frame().focused().current,
                                          "the new template has no ReplicaSet yet")];
}

Attempt FigureSource::attempt() const
{
    const PodId id = pod().id;
    for (std::size_t left = past().size(); left > 0;) {
        const Event& earlier = trace().events()[--left];
        const auto* bound = earlier.as<PodBound>();
        if ((bound || earlier.as<PodUnschedulable>()) && podOf(earlier) == id) {
            const Frame before = trace().frameBefore(earlier.id);
            return explainAttempt(before, before.pods[id], bound ? bound->firstNode : NodeId{});
        }
    }
    throw NoFigure("the scheduler has not tried this Pod in the run");
}

/// Reads the last frame, in which all revisions have been created.
std::vector<const Revision*> FigureSource::revisionsOfVersion() const
{
    std::vector<const Revision*> sets;
    for (const Revision& set : trace().lastFrame().revisions) {
        if (set.version.label == m_detail) {
            sets.push_back(&set);
        }
    }
    if (sets.empty()) {
        throw NoFigure(fmt::format("there is no version {}", m_detail));
    }
    return sets;
}

} // namespace rollscope::simulation
