#pragma once

#include "model/input/document.h"
#include "model/input/view_kind.h"
#include "model/kubernetes/trace/trace.h"

#include <cstdint>
#include <stop_token>

// Finds common misconfigurations in the workloads that a run releases, and tests a fix for each.
namespace rollscope::editing {

/// A misconfiguration of a workload after its release, and the fix.
struct Pitfall {
    enum class Kind {
        NoReadinessProbe,
        NeededContainerStartsLate,
        NoReadinessGate,
        NoPreStop,
        NeededContainerStopsFirst,
        NoRoomToSurge,
        LivenessKillsStart,
        ShortGracePeriod,
        SingleWriterVolume,
        NoHistory,
        ShortDeadline,
        ShortDeadlineAfterFixes, ///< exceeded only if all the other fixes are applied
    };

    /// What is added to both runs of a comparison to expose the problem.
    struct Setup {
        std::optional<double> requestsPerSecond;
        std::optional<Duration> endpointLag; ///< if the scenario gives none
        bool addsGate = false;               ///< to `gates`, if none there follows the gateway
        bool addsNode = false;
        std::optional<ScriptEntry> command; ///< after the rollout
    };

    /// The result of two runs: as written, and with the fix. Harm counts failed requests, killed
    /// containers or refused undos, and is 1 for a rollout that never ends or passes its deadline.
    struct Comparison {
        std::int64_t harmAsWritten = 0;
        std::int64_t harmWithFix = 0;
        Duration durationWithFix = 0s;
        double requestsPerSecond = 0;
    };

    Kind kind = Kind::NoReadinessProbe;
    std::shared_ptr<const WorkloadObject> workload;
    std::shared_ptr<const WorkloadObject>
        fixed;                           ///< with the fix, and a longer deadline if it needs one
    std::vector<std::string> containers; ///< those that the fix changes
    Duration start = 0s;                 ///< of the first container, or of a needed one
    Duration stop = 0s;                  ///< preStop and shutdown
    Duration endpointLag = 0s;
    Duration registration = 0s;
    Duration neededFor = 0s; ///< how long after deletion the first container needs the others
    std::string gate;        ///< the name of a new readiness gate
    int port = 0;            ///< for a new probe
    std::optional<Duration> raisedDeadline;

    Setup setup;
    /// Nothing if the runs are too large to simulate, or if another fault hides the difference.
    std::optional<Comparison> comparison;
    /// Whether withComparisonTracks can show it: tracks and traffic cover only one workload.
    bool canBeShown = false;
};

/// Whether a Service selects its Pods, or they declare a port.
bool takesRequests(const Frame& frame, const WorkloadObject& workload);

/// Checks each workload whose template the run changes, the focus first. The comparisons share a
/// fixed work limit, so this is quick for any run. Throws Cancelled.
std::vector<Pitfall> pitfallsOf(const Trace& trace, const std::stop_token& stop = {});

/// The document with its tracks replaced by two: the first track as it is, and with the fix. Throws
/// InputError if they cannot be written.
Document withComparisonTracks(const Document& document, const Pitfall& pitfall);

/// The view in which those tracks differ.
ViewKind viewOf(const Pitfall& pitfall);

} // namespace rollscope::editing
