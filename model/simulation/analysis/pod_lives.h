#pragma once

#include "model/kubernetes/trace/trace.h"

#include <array>
#include <optional>
#include <vector>

namespace rollscope::simulation {

/// A period in which a Pod is in one state. It may have zero length.
struct PodSpan {
    Time from = 0s;
    Time to = never;
    std::size_t played = 0; ///< the number of events applied when it begins
    PodStage stage = PodStage::Pending;
    bool available = false;
    bool failing = false;
};

struct PodLife {
    PodId pod{};
    std::vector<PodSpan> spans; ///< from t = 0 or its creation, until it has gone
};

/// The states over time of every Pod in a run.
Table<PodId, PodLife> podLives(const Trace& trace);

enum class ContainerActivity {
    Pulling,
    Blocked, ///< by a pull that failed, or by missing configuration
    Starting,
    Serving,
    Unhealthy, ///< it runs, and hangs or will never serve
    Stopping,
    BackOff,
};

struct ContainerSpan {
    Time from = 0s;
    Time to = never;
    ContainerActivity activity = ContainerActivity::Starting;
};

/// The history of one container from t = 0 on.
struct ContainerLife {
    std::vector<ContainerSpan> spans;
    std::vector<Time> restarts;
    std::array<std::vector<ProbeRun>, 3> probes; ///< by ProbeKind
    std::optional<StopPlan> finalStop;           ///< the shutdown that followed its Pod's deletion

    const std::vector<ProbeRun>& runsOf(ProbeKind kind) const
    {
        return probes[static_cast<std::size_t>(kind)];
    }
};

/// One for each container of the Pod.
std::vector<ContainerLife> containerLives(const Trace& trace, PodId pod);

} // namespace rollscope::simulation
