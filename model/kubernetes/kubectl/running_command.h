#pragma once

#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/trace/trace.h"

#include <stop_token>

namespace rollscope::kubernetes::kubectl {

/// A blocking command, such as `rollout status`. What it prints and when it ends depend only on the
/// trace and on its start, and not on the steps in which it is advanced.
class RunningCommand {
public:
    struct Printed {
        Time at = 0s;
        std::string text; ///< whole lines
        bool isError = false;
    };

    /// Starts after the events of an instant. The trace must outlive it.
    RunningCommand(const Trace& trace, Time start, Watch watch, ShellState shell);

    /// Runs until that time or its own end, and returns what it printed. Throws Cancelled.
    std::vector<Printed> advanceTo(Time time, const std::stop_token& stop = {});
    /// For the end of the run: a command with a time limit behaves as if that had passed.
    std::vector<Printed> expire();

    Time now() const { return m_frame.now; }
    bool hasEnded() const { return m_hasEnded; }
    bool hasFailed() const { return m_hasFailed; }
    const Watch& watch() const { return m_watch; }
    /// With the variables, files and jobs as the command has left them so far.
    const ShellState& shell() const { return m_shell; }
    RequestPath served() const { return m_served; }

private:
    void poll(std::vector<Printed>& printed);

    const Trace& m_trace;
    std::size_t m_played;
    Frame m_frame;
    Watch m_watch;
    ShellState m_shell;
    Time m_deadline;
    Time m_nextPeriod;
    RequestPath m_served = RequestPath::None;
    bool m_hasEnded = false;
    bool m_hasFailed = false;
};

} // namespace rollscope::kubernetes::kubectl
