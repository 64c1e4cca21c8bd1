#pragma once

#include "model/kubernetes/trace/trace.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace rollscope::kubernetes {

/// A Kubernetes Event. Its repetitions are counted.
struct ApiEvent {
    bool isWarning = false;
    std::string_view reason; ///< "FailedScheduling"
    std::string_view from;   ///< "kubelet"
    std::string message;
    std::optional<int> container;
    Time first = 0s;
    Time last = 0s;
    std::int64_t count = 1;
    /// It expires an hour after this. `never` during a wait that a real cluster keeps reporting.
    Time end = 0s;
};

/// The Kubernetes Events of a trace. It reads each event of the trace once, and only when asked.
class EventLog {
public:
    /// The HorizontalPodAutoscaler of the workload with this index.
    enum class AutoscalerId : std::int32_t {};
    using InvolvedObject = std::variant<PodId, RevisionId, WorkloadId, NodeId, AutoscalerId>;
    using ProbeSource = std::function<std::vector<ProbeRun>(const ProbeKey&)>;

    /// For a finished trace, after this many of its events.
    EventLog(const Trace& trace, std::size_t played);
    /// For a trace that is still growing, whose probe results the kubelet holds.
    EventLog(const Trace& trace, ProbeSource probes);

    /// The Events that have not expired, by when they were last seen. `frame` is the cluster after
    /// the played events, and its time must not go back between calls.
    std::vector<ApiEvent> eventsOf(const Frame& frame, const InvolvedObject& subject);

private:
    struct Record {
        struct Similar {
            std::set<std::string> messages;
            Time last = 0s;
        };

        bool isBegun = false;
        std::vector<EventId> unread;
        std::vector<ApiEvent> upcoming; ///< not yet in `events`, and perhaps not yet due
        std::vector<ApiEvent> events;
        std::map<std::string_view, Similar> similar; ///< by reason

        void advanceTo(Time now);
        void add(ApiEvent event);
    };
    class ApiEventBuilder;

    /// The Events that a dump or a log holds of the subject.
    static std::vector<ApiEvent> observedEvents(const Frame& frame, const InvolvedObject& subject);

    Record& recordOf(const InvolvedObject& subject);
    void assignToSubjects(const Frame& frame, const Event& event);

    const Trace& m_trace;
    std::optional<std::size_t> m_played;
    ProbeSource m_probes;
    std::size_t m_assigned = 0;
    std::array<std::vector<Record>, std::variant_size_v<InvolvedObject>>
        m_records; ///< by kind, then id
};

} // namespace rollscope::kubernetes
