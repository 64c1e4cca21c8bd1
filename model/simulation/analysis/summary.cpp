#include "model/simulation/analysis/summary.h"

#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/trace/event.h"
#include "model/kubernetes/trace/subjects.h"

#include <algorithm>
#include <cassert>
#include <limits>
#include <map>
#include <set>

namespace rollscope::simulation {
namespace {

/// Counts the endpoints of some workloads' Services while a trace is replayed. It recounts only
/// the Pods that events have changed.
class EndpointCounter {
public:
    struct Counts {
        int serving = 0;   ///< Ready Pods that answer every request
        int answering = 0; ///< Ready Pods that answer at least some requests
        bool operator==(const Counts&) const = default;
    };

    /// `frame` starts at t = 0. The caller applies each event to it.
    EndpointCounter(const Frame& frame, const std::set<WorkloadId>& workloads);

    /// Call it once the event has been applied.
    void follow(const Event& event);
    /// Brings the counts up to date, and gives the workloads whose counts may have changed.
    std::set<WorkloadId> update();

    /// The Service is one of servicesOf(deployment).
    Counts countsOf(WorkloadId workload, const Service* service) const;

private:
    /// The endpoints of one Service, or the Pods of one workload that has none.
    struct Group {
        std::vector<WorkloadId> workloads;
        std::size_t serviceIndex = 0; ///< among the first workload's Services
        std::map<PodId, Counts> pods;
        Counts total;
    };
    using Key = std::pair<std::string, WorkloadId>;

    static Key keyOf(WorkloadId workload, const Service* service);
    const Service* serviceOf(const Group& group) const;
    const std::vector<Group*>& groupsOf(const Pod& pod);
    void recount(Group& group, const Pod& pod, std::set<WorkloadId>& changed);

    const Frame& m_frame;
    std::map<Key, Group> m_groups;
    std::map<const PodTemplate*, std::vector<Group*>> m_groupsByTemplate;
    std::set<PodId> m_changedPods;
    bool m_recountsAll = true;
};

EndpointCounter::Counts countsOfEndpoint(const Frame& frame, const Pod& pod, const Service* service)
{
    if (pod.stage() != PodStage::Ready) {
        return {};
    }
    const auto [answer, container] = responseOf(frame, pod, service);
    const bool answersSome =
        answer == Answer::Errors && frame.programOf(pod, container).image->errorRate < 1;
    return {.serving = answer == Answer::Served ? 1 : 0,
            .answering = answer == Answer::Served || answersSome ? 1 : 0};
}

/// Whether an event that names no Pod can change what Pods answer.
bool affectsEveryEndpoint(const Event& event)
{
    const auto* written = event.as<ObjectWritten>();
    return event.as<FaultInjected>() != nullptr ||
           (written != nullptr &&
            std::holds_alternative<std::shared_ptr<const Service>>(written->object));
}

EndpointCounter::EndpointCounter(const Frame& frame, const std::set<WorkloadId>& workloads)
    : m_frame(frame)
{
    for (const WorkloadId id : workloads) {
        // One that a command creates later has no Service of t = 0.
        const std::vector<const Service*> services =
            frame.workloads.contains(id) ? servicesOf(frame.workloads[id]) : servicesOf({});
        for (std::size_t index = 0; index < services.size(); ++index) {
            m_groups.try_emplace(keyOf(id, services[index]), Group{.serviceIndex = index})
                .first->second.workloads.push_back(id);
        }
    }
}

void EndpointCounter::follow(const Event& event)
{
    if (affectsEveryEndpoint(event)) {
        m_recountsAll = true;
    } else if (const std::optional<PodId> pod = podOf(event)) {
        m_changedPods.insert(*pod);
    }
}

std::set<WorkloadId> EndpointCounter::update()
{
    std::set<WorkloadId> changed;
    if (std::exchange(m_recountsAll, false)) {
        m_groupsByTemplate.clear();
        for (auto& [key, group] : m_groups) {
            group.pods.clear();
            group.total = {};
            changed.insert(group.workloads.begin(), group.workloads.end());
        }
        for (const Pod& pod : m_frame.pods) {
            if (pod.stage() == PodStage::Ready) {
                m_changedPods.insert(m_changedPods.end(), pod.id);
            }
        }
    }
    for (const PodId id : std::exchange(m_changedPods, {})) {
        for (Group* group : groupsOf(m_frame.pods[id])) {
            recount(*group, m_frame.pods[id], changed);
        }
    }
    return changed;
}

EndpointCounter::Counts EndpointCounter::countsOf(WorkloadId workload, const Service* service) const
{
    return m_groups.at(keyOf(workload, service)).total;
}

EndpointCounter::Key EndpointCounter::keyOf(WorkloadId workload, const Service* service)
{
    return service != nullptr ? Key{qualifiedName(service->meta), {}} : Key{"", workload};
}

const Service* EndpointCounter::serviceOf(const Group& group) const
{
    const WorkloadId id = group.workloads.front();
    if (!m_frame.workloads.contains(id) || m_frame.workloads[id].services.empty()) {
        return nullptr;
    }
    return m_frame.workloads[id].services[group.serviceIndex].get();
}

const std::vector<EndpointCounter::Group*>& EndpointCounter::groupsOf(const Pod& pod)
{
    const auto [entry, isNew] = m_groupsByTemplate.try_emplace(pod.podTemplate.get());
    if (isNew) {
        const auto add = [&](const Key& key) {
            if (const auto found = m_groups.find(key); found != m_groups.end()) {
                entry->second.push_back(&found->second);
            }
        };
        for (const auto& service : m_frame.objects.servicesSelecting(*pod.podTemplate)) {
            add(keyOf({}, service.get()));
        }
        if (pod.owner) {
            add(keyOf(m_frame.ownerOf(pod)->owner, nullptr));
        }
    }
    return entry->second;
}

void EndpointCounter::recount(Group& group, const Pod& pod, std::set<WorkloadId>& changed)
{
    const Counts now = countsOfEndpoint(m_frame, pod, serviceOf(group));
    const Counts before = std::exchange(group.pods[pod.id], now);
    if (now != before) {
        group.total.serving += now.serving - before.serving;
        group.total.answering += now.answering - before.answering;
        changed.insert(group.workloads.begin(), group.workloads.end());
    }
}

/// The peak of each resource over the cluster.
class ResourceTally {
public:
    explicit ResourceTally(const Frame& frame) : m_frame(frame)
    {
        for (const Pod& pod : frame.pods) {
            recount(pod);
        }
    }

    void recount(const Pod& pod)
    {
        m_counted.resize(m_frame.pods.size());
        Counted& counted = m_counted[indexOf(pod.id)];
        change(m_demand, pod, counted.demands, !pod.gone);
        change(m_occupied, pod, counted.occupies, !pod.gone && pod.node);
    }

    void endInstant()
    {
        m_peakOccupied.raiseTo(m_occupied);
        m_peakDemand.raiseTo(m_demand);
    }

    std::vector<ResourcePeak> peaks() const
    {
        Resources capacity;
        for (const NodeState& node : m_frame.nodes) {
            capacity += node.object->allocatable;
        }
        Resources named = capacity;
        named.raiseTo(m_peakDemand);
        std::vector<ResourcePeak> found;
        for (const auto& [name, amount] : named) {
            found.push_back(
                {name, capacity.of(name), m_peakOccupied.of(name), m_peakDemand.of(name)});
        }
        return found;
    }

private:
    struct Counted {
        bool demands = false;
        bool occupies = false;
    };

    static void change(Resources& total, const Pod& pod, bool& isCounted, bool counts)
    {
        if (std::exchange(isCounted, counts) == counts) {
            return;
        }
        if (counts) {
            total += pod.podTemplate->requests;
        } else {
            total -= pod.podTemplate->requests;
        }
        total.set(podsResource, total.of(podsResource) + (counts ? 1 : -1));
    }

    const Frame& m_frame;
    std::vector<Counted> m_counted; ///< by Pod
    Resources m_occupied;
    Resources m_demand;
    Resources m_peakOccupied;
    Resources m_peakDemand;
};

/// The sample of a later time, if nothing has changed by then.
WorkloadSample extendedTo(WorkloadSample sample, Time time)
{
    sample.figures = sample.figuresAt(time);
    sample.at = time;
    return sample;
}

/// Makes the samples of one workload.
class WorkloadTally {
public:
    WorkloadTally(const Frame& frame, WorkloadId id) : m_frame(frame) { m_summary.workload = id; }

    /// The Pod is one of this workload's.
    void notePod(const Pod& pod)
    {
        if (m_frame.ownerOf(pod)->counts.running > 0) {
            m_running.insert(*pod.owner);
        } else {
            m_running.erase(*pod.owner);
        }
    }

    /// The event is about this workload, one of its revisions or one of its Pods.
    void follow(const Event& event)
    {
        const auto* written = event.as<WorkloadWritten>();
        const auto* started = event.as<ContainerStarted>();
        const auto* conditions = event.as<ConditionsChanged>();
        if (written != nullptr && (written->templateChanged || !written->previous)) {
            m_firstChange = std::min(m_firstChange, event.at);
        } else if (event.as<RolloutCompleted>() != nullptr) {
            m_lastCompletion = event.at;
        }
        m_restarts += started != nullptr && started->isRestart ? 1 : 0;
        m_deadlineExceeded |= conditions != nullptr && conditions->passesDeadline();
    }

    void endInstant(const EndpointCounter& endpoints)
    {
        const Workload& workload = m_frame.workloads[m_summary.workload];
        std::vector<WorkloadSample>& samples = m_summary.samples;
        const int most = std::numeric_limits<int>::max();
        WorkloadSample sample{.at = m_frame.now,
                              .replicas = workload.desired(),
                              .counts = workload.counts,
                              .versionsRunning = static_cast<int>(m_running.size()),
                              .figures = samples.empty()
                                             ? Figures{.minReady = most, .minServing = most}
                                             : samples.back().figuresAt(m_frame.now)};
        Figures& figures = sample.figures;
        figures.outcome = outcomeOf(workload);
        figures.duration = figures.outcome == Outcome::Complete && m_firstChange != never
                               ? std::optional(m_lastCompletion - m_firstChange)
                               : std::nullopt;
        figures.deadlineExceeded = m_deadlineExceeded;
        figures.minReady = std::min(figures.minReady, workload.counts.ready);
        figures.peakPods = std::max({figures.peakPods, m_podsAtStart, workload.counts.existing()});
        figures.restarts = m_restarts;
        countEndpoints(sample, workload, endpoints);
        if (samples.empty() || sample != extendedTo(samples.back(), sample.at)) {
            samples.push_back(sample);
        }
    }

    /// Call it with the frame of t = 0, before that instant's events.
    void noteStart()
    {
        const Workload& workload = m_frame.workloads[m_summary.workload];
        if (!workload.rolledOut && workload.templateChanged) {
            m_firstChange = *workload.templateChanged;
        }
        m_deadlineExceeded = workload.isPastDeadline();

        m_podsAtStart = m_frame.track().observed ? workload.counts.existing() : 0;

        for (std::size_t index = 0; const Service* service : servicesOf(workload)) {
            if (wantsPods(workload, service)) {
                m_servicesInUse.insert(index);
            }
            ++index;
        }
    }

    Summary finish(Time end) &&
    {
        std::vector<WorkloadSample>& samples = m_summary.samples;
        assert(!samples.empty());
        if (samples.back().at < end) {
            samples.push_back(extendedTo(samples.back(), end));
        }
        m_summary.figures = samples.back().figures;
        bool wasDown = false;
        for (const WorkloadSample& sample : samples) {
            if (sample.figures.downAtEnd && !wasDown) {
                m_summary.outages.push_back({sample.at, end});
            } else if (!sample.figures.downAtEnd && wasDown) {
                m_summary.outages.back().to = sample.at;
            }
            wasDown = sample.figures.downAtEnd;
        }
        return std::move(m_summary);
    }

private:
    /// Whether this workload has replicas, or another that the Service selects, as after a
    /// switch from blue to green.
    bool wantsPods(const Workload& workload, const Service* service) const
    {
        return workload.desired() > 0 ||
               (service != nullptr &&
                std::ranges::any_of(m_frame.workloads, [&](const Workload& other) {
                    return other.desired() > 0 && selectsWorkload(m_frame, *service, other);
                }));
    }

    void countEndpoints(WorkloadSample& sample, const Workload& workload,
                        const EndpointCounter& endpoints)
    {
        Figures& figures = sample.figures;
        figures.downAtEnd = false;
        for (std::size_t index = 0; const Service* service : servicesOf(workload)) {
            const EndpointCounter::Counts counts = endpoints.countsOf(workload.id, service);
            figures.minServing = std::min(figures.minServing, counts.serving);
            if (counts.answering > 0) {
                m_servicesInUse.insert(index);
            } else if (m_servicesInUse.contains(index) && wantsPods(workload, service)) {
                figures.downAtEnd = true;
            }
            ++index;
        }
        sample.isFirstStart = m_servicesInUse.empty();
    }

    const Frame& m_frame;
    Summary m_summary;
    std::set<RevisionId> m_running;
    std::set<std::size_t> m_servicesInUse; ///< past a first start from zero replicas
    Time m_firstChange = never;
    Time m_lastCompletion = 0s;
    int m_restarts = 0;

    int m_podsAtStart = 0; ///< of a dump, which has shown them before any command
    bool m_deadlineExceeded = false;
};

/// Replays a trace once, recounting at each instant only what changed.
class TraceTally {
public:
    TraceTally(const Trace& trace, const std::set<WorkloadId>& workloads)
        : m_frame(trace.firstFrame()), m_resources(m_frame), m_endpoints(m_frame, workloads)
    {
        for (const WorkloadId id : workloads) {
            WorkloadTally& tally = m_tallies.try_emplace(id, m_frame, id).first->second;
            if (m_frame.workloads.contains(id)) {
                tally.noteStart();
            }
        }
        for (const Pod& pod : m_frame.pods) {
            if (WorkloadTally* tally = pod.owner ? find(m_frame.ownerOf(pod)->owner) : nullptr) {
                tally->notePod(pod);
            }
        }
        for (const Event& event : trace.events()) {
            if (event.at > m_frame.now) {
                endInstant();
            }
            follow(event);
        }
        endInstant();
    }

    std::vector<ResourcePeak> peaks() const { return m_resources.peaks(); }
    Summary take(WorkloadId id, Time end) { return std::move(m_tallies.at(id)).finish(end); }

private:
    WorkloadTally* find(WorkloadId id)
    {
        const auto found = m_tallies.find(id);
        return found == m_tallies.end() ? nullptr : &found->second;
    }

    void follow(const Event& event)
    {
        apply(m_frame, event);
        m_endpoints.follow(event);
        const std::optional<PodId> pod = podOf(event);
        if (pod) {
            m_resources.recount(m_frame.pods[*pod]);
        }
        // A command can refuse a release, and another workload's replicas can start an outage.
        m_samplesAll |= event.as<CommandRan>() != nullptr;
        const std::optional<WorkloadId> id = workloadOf(event, m_frame);
        if (WorkloadTally* tally = id ? find(*id) : nullptr) {
            tally->follow(event);
            if (pod) {
                tally->notePod(m_frame.pods[*pod]);
            }
            m_changed.insert(*id);
        }
    }

    void endInstant()
    {
        m_resources.endInstant();
        m_changed.merge(m_endpoints.update());
        if (std::exchange(m_samplesAll, false)) {
            for (const auto& [id, tally] : m_tallies) {
                m_changed.insert(id);
            }
        }
        for (const WorkloadId id : std::exchange(m_changed, {})) {
            if (m_frame.workloads.contains(id)) {
                m_tallies.at(id).endInstant(m_endpoints);
            }
        }
    }

    Frame m_frame;
    ResourceTally m_resources;
    EndpointCounter m_endpoints;
    std::map<WorkloadId, WorkloadTally> m_tallies;
    std::set<WorkloadId> m_changed; ///< in this instant
    bool m_samplesAll = true;
};

std::set<WorkloadId> changedWorkloads(const Trace& trace)
{
    std::set<WorkloadId> changed;
    std::set<std::string> services;
    for (const Event& event : trace.events()) {
        if (const auto* written = event.as<WorkloadWritten>()) {
            changed.insert(written->workload);
        } else if (const auto* ran = event.as<CommandRan>()) {
            for (const RefusedWrite& refused : ran->command->refusedWrites) {
                if (refused.release) {
                    changed.insert(*refused.release);
                }
            }
        } else if (const auto* other = event.as<ObjectWritten>();
                   other != nullptr && kindOf(other->object) == "Service") {
            services.insert(qualifiedName(metadataOf(other->object)));
        }
    }
    const Frame& last = trace.lastFrame();
    for (const Workload& workload : last.workloads) {
        // Its Services of t = 0 include one that has been deleted since.
        if (std::ranges::any_of(workload.services, [&](const auto& service) {
                return services.contains(qualifiedName(service->meta));
            })) {
            changed.insert(workload.id);
        }
    }
    for (const Service* service : last.all<Service>()) {
        if (!services.contains(qualifiedName(service->meta))) {
            continue;
        }
        for (const Workload& workload : last.workloads) {
            if (selectsWorkload(last, *service, workload)) {
                changed.insert(workload.id);
            }
        }
    }
    return changed;
}

/// The number that the workload's template has as a revision, or is about to get.
int templateRevision(const Frame& frame)
{
    return latestRevisionNumber(frame, frame.focused()) + (frame.focused().current ? 0 : 1);
}

std::vector<Summary> summariesOf(const Trace& trace, bool withOthers)
{
    const WorkloadId focus = trace.firstFrame().focus;
    const std::set<WorkloadId> changed = changedWorkloads(trace);
    std::set<WorkloadId> wanted = withOthers ? changed : std::set<WorkloadId>();
    wanted.insert(focus);
    TraceTally tally(trace, wanted);
    const std::vector<ResourcePeak> peaks = tally.peaks();
    std::vector<Summary> summaries;
    for (const WorkloadId id : wanted) {
        Summary& summary = *summaries.insert(id == focus ? summaries.begin() : summaries.end(),
                                             tally.take(id, trace.end()));
        summary.isChanged = changed.contains(id);
        summary.resources = peaks;
    }
    return summaries;
}

} // namespace

std::string_view outcomeName(Outcome outcome)
{
    switch (outcome) {
    case Outcome::Complete: return "complete";
    case Outcome::Stalled: return "stalled";
    case Outcome::Paused: return "paused";
    case Outcome::Running: return "running";
    case Outcome::Refused: return "refused";
    }
    return {};
}

Outcome outcomeOf(const Workload& workload)
{
    if (workload.refusedRelease) {
        return Outcome::Refused;
    }
    if (workload.rolledOut) {
        return Outcome::Complete;
    }
    if (workload.isPastDeadline()) {
        return Outcome::Stalled;
    }
    return workload.isHeld() ? Outcome::Paused : Outcome::Running;
}

int rolloutsUntil(const Trace& trace, const Frame& frame)
{
    return templateRevision(frame) - templateRevision(trace.firstFrame());
}

Figures WorkloadSample::figuresAt(Time time) const
{
    const Duration lasted = std::max<Duration>(time - at, 0s);
    Figures later = figures;
    later.downtime += figures.downAtEnd ? lasted : 0s;
    later.noReady += replicas > 0 && counts.ready == 0 ? lasted : 0s;
    later.overlap += versionsRunning > 1 ? lasted : 0s;
    return later;
}

const WorkloadSample& Summary::sampleAt(Time time) const
{
    const auto next = std::ranges::upper_bound(samples, time, {}, &WorkloadSample::at);
    return next == samples.begin() ? samples.front() : *std::prev(next);
}

Figures Summary::figuresUntil(Time time) const
{
    return sampleAt(time).figuresAt(std::min(time, samples.back().at));
}

Figures Summary::figuresWithin(const Frame& frame) const
{
    const Workload& state = frame.workloads[workload];
    const Figures atItsEnd = figuresUntil(frame.now);
    Figures within = sampleAt(frame.now - 1ms).figuresAt(frame.now);
    within.outcome = outcomeOf(state);
    within.duration = within.outcome != Outcome::Complete ? std::nullopt
                      : atItsEnd.duration                 ? atItsEnd.duration
                                                          : within.duration;
    within.peakPods =
        std::max(within.peakPods, std::min(atItsEnd.peakPods, state.counts.existing()));
    return within;
}

Summary summarize(const Trace& trace)
{
    return std::move(summariesOf(trace, false).front());
}

std::vector<Summary> summarizeAll(const Trace& trace)
{
    return summariesOf(trace, true);
}

} // namespace rollscope::simulation
