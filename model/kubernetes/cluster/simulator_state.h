#pragma once

#include "model/base/ids.h"
#include "model/base/table.h"
#include "model/kubernetes/cluster/track.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

namespace rollscope::kubernetes {

/// The state of the program in a running container, in startup order.
enum class Process {
    Unknown, ///< in a frame without simulator state
    AwaitingLock,
    Fetching, ///< its model, over the shared link
    Loading,
    Broken, ///< it has started, and will never serve
    Cold,   ///< it serves, slowly
    Warm,
};

/// The steps of stopping one container (killContainer).
struct StopPlan {
    Time began = 0s;       ///< preStop runs from here
    Duration preStop = 0s; ///< after it, a sidecar also waits for the containers that stop first
    Time sigterm = 0s;     ///< the process shuts down from here
    Time sigkill = 0s;
    Time unforcedExit = 0s; ///< when it would exit without SIGKILL; never, if it hangs
    std::optional<ProbeKind> failedProbe;

    Time exit() const { return std::min(unforcedExit, sigkill); }
};

/// What goes on inside one container.
struct Program {
    const ImageBehaviour* image = nullptr; ///< owned by the track
    Time due = never;                      ///< when the pull, back-off or process state ends

    // While it runs:
    std::optional<StopPlan> stop;
    Time postStartEnds = never;
    Process process = Process::Loading;
    bool listening = false;
    bool hung = false;
    bool signalled = false; ///< it has had SIGTERM

    /// Whether it has loaded and can serve, warm or not.
    bool canServe() const { return process == Process::Cold || process == Process::Warm; }
};

/// The part of a frame that Kubernetes does not know. It is empty in a frame that was not
/// simulated.
struct SimulatorState {
    struct PodEntry {
        std::uint32_t firstProgram = 0; ///< its other containers follow in `programs`
        bool routed = false;            ///< with traffic: the gateway sends it requests
    };

    std::shared_ptr<const Track> track;

    bool isRecorded = false; ///< then everything below is empty
    Table<PodId, PodEntry> pods;
    Table<std::size_t, Program> programs;
    std::map<NodeId, Time> silentSince; ///< nodes that are down, until the control plane notices
    std::map<std::string, PodId, std::less<>> locks; ///< the holder of each `exclusive` lock
    std::set<std::string, std::less<>> dependenciesAway;
    std::set<std::string, std::less<>> deletedImages;

    std::set<std::string> writtenObjects; ///< the names of those that commands have written
    double requestsPerSecond = 0;
};

} // namespace rollscope::kubernetes
