#pragma once

#include "model/editing/knobs.h"
#include "model/editing/pitfalls.h"
#include "model/simulation/analysis/diagnosis.h"

#include <set>
#include <span>

// How each kind of pitfall is detected, fixed and measured.
namespace rollscope::editing {

/// What a run shows of one workload that it releases.
struct ReleasedWorkload {
    const Trace* trace = nullptr;
    WorkloadId id{};
    std::shared_ptr<const WorkloadObject> before; ///< null if the run creates it
    std::set<FindingKind> findingKinds;           ///< at the end
    bool isKilledByLiveness = false;
    std::optional<Duration> overduePause;

    const Track& track() const { return trace->track(); }
    const Frame& frame() const { return trace->lastFrame(); }
    const Workload& state() const { return frame().workloads[id]; }
    const WorkloadObject& workload() const { return *state().object; }
    const PodTemplate& podTemplate() const { return *workload().podTemplate; }
};

std::vector<ReleasedWorkload> releasedWorkloads(const Trace& trace);

const Service* serviceSelecting(std::span<const Object> objects, const PodTemplate& podTemplate);

/// Where the first container listens, as far as the manifests say.
int portToProbe(const ReleasedWorkload& released);

void addRolloutCommand(const ReleasedWorkload& released, Pitfall& pitfall, std::string_view verb);

std::int64_t pastDeadlineCount(const Trace& trace);

struct PitfallRule {
    const char* trackName = ""; ///< of the track with the fix
    ViewKind view = ViewKind::Pods;
    bool (*detect)(const ReleasedWorkload&, Pitfall&) = nullptr;
    KnobSettings (*fix)(const Pitfall&,
                        const WorkloadObject&) = nullptr; ///< other than the deadline
    std::int64_t (*harm)(const Trace&) = nullptr;
    /// The harm may have another cause, so the advice is dropped if the fix does not reduce it.
    bool mustHelp = false;
};

const PitfallRule& pitfallRule(Pitfall::Kind kind);

} // namespace rollscope::editing
