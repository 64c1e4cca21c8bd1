#include "model/teaching/lesson/figure_source.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/run_notes.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::teaching {
namespace {

template <typename Key, typename Kept, typename Make>
const Kept& keptOrMade(std::map<Key, Kept>& kept, const Key& key, Make make)
{
    const auto found = kept.find(key);
    return found != kept.end() ? found->second : kept.emplace(key, make()).first->second;
}

} // namespace

FigureSource::FigureSource(const Story& story, const CueSpot& spot, std::string detail,
                           FigureCache& cache)
    : m_story(story), m_spot(spot), m_detail(std::move(detail)), m_cache(cache)
{
}

const TrackCosts& FigureSource::costs() const
{
    return keptOrMade(m_cache.costs, m_spot.track, [&] { return costsOf(trace()); });
}

RequestTotals FigureSource::requests() const
{
    return needed(trace().requests(), "there is no traffic");
}

const Preflight& FigureSource::preflight() const
{
    try {
        return keptOrMade(m_cache.preflights, m_spot.track, [&] {
            return preflightOf(trace(), summary(), notesOf(m_story.scenario(), trace()),
                               m_cache.stop);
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
    return keptOrMade(m_cache.frames, std::pair(m_spot.track, m_spot.step), [&] {
        return m_story.frame(m_spot.track, m_story.steps()[m_spot.step].position);
    });
}

std::span<const Event> FigureSource::past() const
{
    const Position& position = m_story.steps()[m_spot.step].position;
    return trace().events().first(position.played[static_cast<std::size_t>(m_spot.track)]);
}

const Deployment& FigureSource::rolling() const
{
    if (deployment().strategy != Strategy::RollingUpdate) {
        throw NoFigure("Recreate has no maxSurge and no maxUnavailable");
    }
    return deployment();
}

PodCounts FigureSource::counts() const
{
    if (m_detail.empty()) {
        return frame().focused().counts;
    }
    PodCounts counts;
    for (const ReplicaSet* set : setsOfVersion()) {
        if (frame().replicaSets.contains(set->id)) {
            counts += frame().replicaSets[set->id].counts;
        }
    }
    return counts;
}

const PodTemplate& FigureSource::podTemplate() const
{
    return m_detail.empty() ? *deployment().podTemplate : *setsOfVersion().front()->podTemplate;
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

TrafficMark FigureSource::trafficSoFar() const
{
    if (!trace().traffic()) {
        throw NoFigure("there is no traffic");
    }
    return trace().traffic()->markAt(frame().now);
}

const Pod& FigureSource::pod() const
{
    return frame().pods[needed(podOf(event()), "this step is not about a Pod")];
}

const ReplicaSet& FigureSource::replicaSet() const
{
    const bool hasOwn = m_spot.event && m_spot.eventTrack == m_spot.track;
    const auto own = hasOwn ? replicaSetOf(event(), frame()) : std::nullopt;
    return frame().replicaSets[needed(own ? own : frame().focused().current,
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

/// Reads the last frame, in which all ReplicaSets have been created.
std::vector<const ReplicaSet*> FigureSource::setsOfVersion() const
{
    std::vector<const ReplicaSet*> sets;
    for (const ReplicaSet& set : trace().lastFrame().replicaSets) {
        if (set.version.label == m_detail) {
            sets.push_back(&set);
        }
    }
    if (sets.empty()) {
        throw NoFigure(fmt::format("there is no version {}", m_detail));
    }
    return sets;
}

const Event& FigureSource::event() const
{
    if (!m_spot.event || m_spot.eventTrack != m_spot.track) {
        throw NoFigure("this step is not about a Pod");
    }
    return trace()[*m_spot.event];
}

} // namespace rollscope::teaching
