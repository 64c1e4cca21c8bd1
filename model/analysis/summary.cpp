#include "model/analysis/summary.h"

#include "model/analysis/outcome.h"
#include "model/cluster/queries.h"
#include "model/trace/subjects.h"

#include <algorithm>
#include <limits>

namespace rollscope {
namespace {

bool isOutage(const Sample& sample)
{
    return sample.replicas > 0 && sample.counts.ready == 0;
}

/// Follows a trace event by event, so that an instant costs only what changed in it.
class Tally {
public:
    explicit Tally(const Trace& trace) : m_frame(trace.firstFrame())
    {
        for (const Pod& pod : m_frame.pods) {
            noteRunning(pod);
            add(m_demand, pod, 1);
            if (pod.node) {
                add(m_occupied, pod, 1);
            }
        }
    }

    Time now() const { return m_frame.now; }

    void follow(const Event& event)
    {
        apply(m_frame, event);
        if (const std::optional<PodId> id = podOf(event)) {
            followPod(event, m_frame.pods[*id]);
        } else if (deploymentOf(event, m_frame) == m_frame.focus) {
            const auto* written = event.as<DeploymentWritten>();
            if (written != nullptr && written->templateChanged && m_firstChange == never) {
                m_firstChange = event.at;
            } else if (event.as<RolloutCompleted>() != nullptr) {
                m_lastCompletion = event.at;
            }
        }
    }

    Sample endInstant()
    {
        m_peakOccupied.raiseTo(m_occupied);
        m_peakDemand.raiseTo(m_demand);
        const DeploymentState& deployment = m_frame.focused();
        Sample sample{m_frame.now, deployment.object->replicas, deployment.counts,
                      static_cast<int>(m_running.size()), outcomeOf(deployment)};
        if (deployment.rolledOut && m_firstChange != never) {
            sample.duration = m_lastCompletion - m_firstChange;
        }
        return sample;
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
    static void add(Resources& total, const Pod& pod, int sign)
    {
        if (sign > 0) {
            total += pod.podTemplate->requests;
        } else {
            total -= pod.podTemplate->requests;
        }
        total.set(podsResource, total.of(podsResource) + sign);
    }

    void followPod(const Event& event, const Pod& pod)
    {
        noteRunning(pod);
        if (event.as<PodCreated>() != nullptr) {
            add(m_demand, pod, 1);
        } else if (event.as<PodBound>() != nullptr) {
            add(m_occupied, pod, 1);
        } else if (event.as<PodRemoved>() != nullptr) {
            add(m_demand, pod, -1);
            if (pod.node) {
                add(m_occupied, pod, -1);
            }
        }
    }

    void noteRunning(const Pod& pod)
    {
        const ReplicaSet* owner = m_frame.ownerOf(pod);
        if (owner == nullptr || owner->owner != m_frame.focus) {
            return;
        }
        if (owner->counts.running > 0) {
            m_running.insert(owner->id);
        } else {
            m_running.erase(owner->id);
        }
    }

    Frame m_frame;
    std::set<ReplicaSetId> m_running;
    Resources m_occupied;
    Resources m_demand;
    Resources m_peakOccupied;
    Resources m_peakDemand;
    Time m_firstChange = never;
    Time m_lastCompletion = 0s;
};

std::vector<Interval> outagesOf(const std::vector<Sample>& samples, Time end)
{
    std::vector<Interval> outages;
    bool wasDown = false;
    for (const Sample& sample : samples) {
        if (isOutage(sample) && !wasDown) {
            outages.push_back({sample.at, end});
        } else if (!isOutage(sample) && wasDown) {
            outages.back().to = sample.at;
        }
        wasDown = isOutage(sample);
    }
    return outages;
}

} // namespace

std::string_view outcomeName(Outcome outcome)
{
    switch (outcome) {
    case Outcome::Complete: return "complete";
    case Outcome::Stalled: return "stalled";
    case Outcome::Paused: return "paused";
    case Outcome::Running: return "running";
    }
    return {};
}

Figures Summary::figuresUntil(Time time) const
{
    Figures until{.minReady = std::numeric_limits<int>::max()};
    for (auto sample = samples.begin(); sample != samples.end() && sample->at <= time; ++sample) {
        const auto next = std::next(sample);
        const Duration lasts = next == samples.end() ? 0s : std::min(next->at, time) - sample->at;
        until.outcome = sample->outcome;
        until.duration = sample->duration;
        until.downtime += isOutage(*sample) ? lasts : 0s;
        until.overlap += sample->versionsRunning > 1 ? lasts : 0s;
        until.minReady = std::min(until.minReady, sample->counts.ready);
        until.peakPods = std::max(until.peakPods, sample->counts.existing());
    }
    return until;
}

Summary summarize(const Trace& trace)
{
    Summary summary;
    Tally tally(trace);
    for (const Event& event : trace.events()) {
        if (event.at > tally.now()) {
            summary.samples.push_back(tally.endInstant());
        }
        tally.follow(event);
    }
    summary.samples.push_back(tally.endInstant());
    if (trace.end() > tally.now()) {
        summary.samples.emplace_back(Sample(summary.samples.back())).at = trace.end();
    }

    summary.figures = summary.figuresUntil(trace.end());
    summary.outages = outagesOf(summary.samples, trace.end());
    summary.resources = tally.peaks();
    const Frame& last = trace.lastFrame();
    for (const Pod& pod : last.pods) {
        if (belongsTo(last, pod, last.focus)) {
            summary.restarts += pod.restarts();
        }
    }
    return summary;
}

} // namespace rollscope
