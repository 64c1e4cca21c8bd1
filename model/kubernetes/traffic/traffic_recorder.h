#pragma once

#include "model/kubernetes/traffic/traffic_log.h"

namespace rollscope::kubernetes {

enum class TryOutcome { Failed, Cut, Retried };

/// How long a served request took, in the terms of RequestCounts.
struct RequestTiming {
    Duration latency = 0s;
    Duration firstToken = 0s;
    double tokenGap = 0;
};

/// Counts what happens to requests, and writes the TrafficLog.
class TrafficRecorder {
public:
    TrafficRecorder() { m_log.intervals.emplace_back(); }

    void arrived(int count) { m_totals.arrived += count; }
    void sent(TargetRevision revision, int count);
    void served(TargetRevision revision, const RequestTiming& timing, int count);
    void recordError(TargetRevision revision, TryOutcome outcome, int count);
    /// Records that a Pod's active requests changed by `change`, to a total of `active`.
    void loadChanged(PodId pod, TargetRevision revision, int change, int active);
    void interrupted(Interruption interruption);

    /// samplePodLoad() samples a Pod's load at one of its events; sampleTotals() samples the totals
    /// after an instant.
    void samplePodLoad(PodId pod, Time time, int active);
    void sampleTotals(Time time, int queued);

    Time intervalEnd() const;
    void beginNextInterval(int queued);
    TrafficLog finish(Time end, int queued) &&;

    RequestTotals totals() const;
    /// The revision's counts since t = 0.
    RequestCounts countsOf(TargetRevision revision) const;

private:
    RequestCounts& current(TargetRevision revision)
    {
        return m_log.intervals.back().revisions[revision];
    }
    void closeInterval(Time end, int queued);
    void halveIntervals();

    TrafficLog m_log;
    RequestTotals m_totals;
    std::map<TargetRevision, RequestCounts> m_closed; ///< the sum of the intervals that have ended
    std::vector<int> m_active;                        ///< by Pod; -1 if unchanged in this interval
    std::vector<PodId> m_changed;
    std::vector<TrafficSample> m_intervalMarks;
};

} // namespace rollscope::kubernetes
