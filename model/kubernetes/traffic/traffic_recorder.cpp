#include "model/kubernetes/traffic/traffic_recorder.h"

#include <algorithm>
#include <utility>

namespace rollscope::kubernetes {

namespace {

constexpr int unchangedLoad = -1;

} // namespace

void TrafficRecorder::sent(TargetRevision revision, int count)
{
    current(revision).sent += count;
}

void TrafficRecorder::served(TargetRevision revision, const RequestTiming& timing, int count)
{
    RequestCounts& counts = current(revision);
    counts.served += count;
    counts.latency += count * toSeconds(timing.latency);
    counts.firstToken += count * toSeconds(timing.firstToken);
    counts.tokenGap += count * timing.tokenGap;
    m_totals.completed += count;
}

void TrafficRecorder::recordError(TargetRevision revision, TryOutcome outcome, int count)
{
    RequestCounts& counts = current(revision);
    switch (outcome) {
    case TryOutcome::Failed:
        counts.failed += count;
        m_totals.failed += count;
        break;
    case TryOutcome::Cut:
        counts.cut += count;
        m_totals.cut += count;
        break;
    case TryOutcome::Retried:
        counts.retried += count;
        m_totals.retries += count;
        break;
    }
}

void TrafficRecorder::loadChanged(PodId pod, TargetRevision revision, int change, int active)
{
    current(revision).active += change;
    if (indexOf(pod) >= m_active.size()) {
        m_active.resize(indexOf(pod) + 1, unchangedLoad);
    }
    if (std::exchange(m_active[indexOf(pod)], active) == unchangedLoad) {
        m_changed.push_back(pod);
    }
}

void TrafficRecorder::interrupted(Interruption interruption)
{
    m_totals.interrupted += interruption.requests;
    m_log.interruptions.push_back(interruption);
}

void TrafficRecorder::samplePodLoad(PodId pod, Time time, int active)
{
    if (m_log.activeOn(pod, time) != active) {
        m_log.loads[pod].push_back({time, active});
    }
}

void TrafficRecorder::sampleTotals(Time time, int queued)
{
    m_log.marks.push_back({time, totals(), queued});
}

Time TrafficRecorder::intervalEnd() const
{
    return m_log.intervalLength * static_cast<std::int64_t>(m_log.intervals.size());
}

void TrafficRecorder::beginNextInterval(int queued)
{
    closeInterval(intervalEnd(), queued);
    TrafficInterval next;
    for (const auto& [revision, counts] : m_log.intervals.back().revisions) {
        if (counts.active > 0) {
            next.revisions[revision].active = counts.active;
        }
    }
    if (m_log.intervals.size() == TrafficLog::mostIntervals) {
        halveIntervals();
    }
    m_log.intervals.push_back(std::move(next));
}

TrafficLog TrafficRecorder::finish(Time end, int queued) &&
{
    closeInterval(end, queued);
    const auto ofIntervals =
        m_log.marks.insert(m_log.marks.end(), m_intervalMarks.begin(), m_intervalMarks.end());
    std::ranges::inplace_merge(m_log.marks, ofIntervals, {}, &TrafficSample::at);
    return std::move(m_log);
}

RequestTotals TrafficRecorder::totals() const
{
    RequestTotals totals = m_totals;
    totals.unfinished = totals.arrived - totals.completed - totals.harmed();
    return totals;
}

RequestCounts TrafficRecorder::countsOf(TargetRevision revision) const
{
    RequestCounts sum;
    for (const auto* part : {&m_closed, &m_log.intervals.back().revisions}) {
        if (const auto found = part->find(revision); found != part->end()) {
            sum.extend(found->second);
        }
    }
    return sum;
}

void TrafficRecorder::closeInterval(Time end, int queued)
{
    TrafficInterval& interval = m_log.intervals.back();
    interval.queued = queued;
    for (const auto& [revision, counts] : interval.revisions) {
        m_closed[revision].extend(counts);
    }
    for (const PodId pod : std::exchange(m_changed, {})) {
        const int active = std::exchange(m_active[indexOf(pod)], unchangedLoad);
        std::vector<PodLoad>& loads = m_log.loads[pod];
        if (loads.empty() || loads.back().active != active) {
            loads.push_back({end, active});
        }
    }
    m_intervalMarks.push_back({end, totals(), queued});
}

void TrafficRecorder::halveIntervals()
{
    std::vector<TrafficInterval> halved;
    for (std::size_t index = 0; index < m_log.intervals.size(); index += 2) {
        halved.emplace_back(m_log.intervals[index]).extend(m_log.intervals[index + 1]);
    }
    m_log.finer.push_back(std::exchange(m_log.intervals, std::move(halved)));
    m_log.intervalLength *= 2;
}

} // namespace rollscope::kubernetes
