#include "model/kubernetes/kubelet/container_worker.h"

#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

namespace rollscope::kubernetes {

namespace {

/// A container's variables as the kubelet resolves them at each start (makeEnvironmentVariables).
struct Environment {
    Labels variables;
    std::string
        missing; ///< "key MODE in ConfigMap default/settings", if that keeps it from starting

    /// Without `needsValues`, only `missing` is complete.
    static Environment of(const Frame& frame, const PodTemplate& podTemplate,
                          const Container& container, bool needsValues);
    /// "MODE=turbo", if the image's program refuses to run with it.
    std::string rejectedBy(const ImageBehaviour& image) const;
};

Environment Environment::of(const Frame& frame, const PodTemplate& podTemplate,
                            const Container& container, bool needsValues)
{
    Environment environment;
    for (const EnvVariable& variable : container.env) {
        if (!variable.from) {
            if (needsValues) {
                environment.variables[variable.name.text()] = variable.value.text();
            }
            continue;
        }
        const ConfigReference& reference = *variable.from;
        const auto* source = frame.find<ConfigMap>(reference.configMap, podTemplate.namespaceName);
        if (source == nullptr) {
            // A ConfigMap that was never in the scenario is assumed to exist and be valid.
            if (!reference.optional &&
                frame.deletedObjects.find<ConfigMap>(reference.configMap,
                                                     podTemplate.namespaceName) != nullptr) {
                environment.missing =
                    fmt::format("ConfigMap {}/{}", podTemplate.namespaceName, reference.configMap);
            }
            continue;
        }
        if (reference.key.empty()) {
            for (const auto& [key, value] : source->data) {
                environment.variables[variable.name.text() + key] = value;
            }
        } else if (const auto found = source->data.find(reference.key);
                   found != source->data.end()) {
            environment.variables[variable.name.text()] = found->second;
        } else if (!reference.optional) {
            environment.missing = fmt::format("key {} in ConfigMap {}/{}", reference.key,
                                              podTemplate.namespaceName, reference.configMap);
        }
    }
    return environment;
}

std::string Environment::rejectedBy(const ImageBehaviour& image) const
{
    for (const auto& [name, value] : image.rejectsEnv) {
        if (const auto found = variables.find(name);
            found != variables.end() && found->second == value) {
            return fmt::format("{}={}", name, value);
        }
    }
    return {};
}

/// Whether a command has written an object that a real kubelet's message names.
bool isAnswered(const Frame& frame, const ReportedWait& wait)
{
    return std::ranges::any_of(frame.simulator.writtenObjects, [&](const std::string& name) {
        return wait.message.find('"' + name + '"') != std::string::npos ||
               wait.message.ends_with('/' + name);
    });
}

Time listensAt(const ContainerStatus& container, const Program& program)
{
    return program.image->listen ? container.since + *program.image->listen : never;
}

Time nextProcessChange(const ContainerStatus& container, const Program& program)
{
    return program.hung
               ? never
               : std::min(program.due, program.listening ? never : listensAt(container, program));
}

} // namespace

Duration backOffAfter(int failures)
{
    return failures == 0 ? 0s : std::min<Duration>(10s * (1 << std::min(failures - 1, 5)), 300s);
}

RestartBackOff::RestartBackOff(const ContainerStatus& status)
    : m_failures(status.restarts + (status.phase == ContainerPhase::BackOff ? 1 : 0))
{
    if (status.lastExit) {
        m_previousExit = status.lastExit->at;
    }
}

Time RestartBackOff::restartAfter(const ContainerExit& exit)
{
    if (exit.ranFor > 600s) {
        m_failures = 0;
    }
    // After a failed probe the kubelet kills and restarts in one sync, in which it sees only the
    // previous exit. If that holds the restart back, the next sync sees this one.
    const std::optional<Time> previous = std::exchange(m_previousExit, exit.at);
    if (exit.failedProbe && !previous) {
        return exit.at;
    }
    const Duration delay = backOffAfter(m_failures++);
    return exit.failedProbe && exit.at - *previous >= delay ? exit.at : exit.at + delay;
}

ContainerWorker::ContainerWorker(Simulation& simulation, Downloads& downloads, ProbeLog& log,
                                 PodId pod, int index)
    : m_simulation(&simulation), m_downloads(&downloads), m_probeLog(&log), m_pod(pod),
      m_index(index), m_backOff(status())
{
    // A dump's container runs already.
    if (status().isRunning()) {
        m_reported = status().since;
        scheduleCrash(status().since);
    }
}

void ContainerWorker::step()
{
    const ContainerStatus& container = status();
    switch (container.phase) {
    case ContainerPhase::NotStarted:
    case ContainerPhase::ConfigError: tryToStart(); break;
    case ContainerPhase::Pulling:
    case ContainerPhase::PullBackOff:
    case ContainerPhase::BackOff:
        if (program().due <= m_simulation->now()) {
            tryToStart();
        }
        break;
    case ContainerPhase::Finished:
        if (pod().deleted && prober(ProbeKind::Readiness)) {
            runProbe(ProbeKind::Readiness);
        } else if (!pod().deleted && container.lastExit->cause == ExitCause::NodeLost) {
            tryToStart();
        }
        break;
    case ContainerPhase::Running:
        if (m_failsAt <= m_simulation->now()) {
            exit(m_failure);
        } else if (m_simulation->isDue(program().postStartEnds)) {
            m_simulation->record(PostStartFinished{m_pod, m_index, !spec().startupProbe,
                                                   !spec().startupProbe && !spec().readinessProbe});
        } else if (!stepStop() && !stepProcess()) {
            stepProbes();
        }
        break;
    }
}

Time ContainerWorker::nextDue() const
{
    const ContainerStatus& container = status();
    Time due = program().due;
    if (container.isRunning()) {
        due = std::min({m_failsAt, program().postStartEnds,
                        canAdvanceProcess() ? nextProcessChange(container, program()) : never});
    }
    if (const std::optional<StopPlan>& stop = program().stop) {
        due = std::min(due, program().signalled ? stop->exit() : stop->sigterm);
    }
    for (const std::optional<Prober>& running : m_probers) {
        due = std::min(due, running ? running->nextStateChange() : never);
    }
    return due;
}

void ContainerWorker::finishProbes()
{
    countProbesBefore(m_simulation->now() + 1ms);
}

const Prober* ContainerWorker::runningProber(ProbeKind kind) const
{
    const std::optional<Prober>& running = m_probers[static_cast<std::size_t>(kind)];
    return running ? &*running : nullptr;
}

void ContainerWorker::countProbesBefore(Time end)
{
    for (std::optional<Prober>& running : m_probers) {
        if (running) {
            running->countTicksBefore(end);
        }
    }
}

void ContainerWorker::stopLivenessAndStartup()
{
    for (const ProbeKind kind : {ProbeKind::Startup, ProbeKind::Liveness}) {
        if (std::optional<Prober>& running = prober(kind)) {
            running->countTicksBefore(m_simulation->now() + 1ms);
            running.reset();
        }
    }
}

void ContainerWorker::beginStop(Duration grace, Time turn, std::optional<ProbeKind> failedProbe)
{
    StopPlan plan = planStop(spec(), program(), m_simulation->now(), grace, turn);
    plan.failedProbe = failedProbe;
    stopLivenessAndStartup();
    m_downloads->stopFetching({m_pod, m_index});
    m_simulation->record(StopBegan{m_pod, m_index, plan});
}

Time ContainerWorker::exitTime() const
{
    return std::min(m_failsAt, program().stop->exit());
}

void ContainerWorker::exit(ExitCause cause)
{
    const Time now = m_simulation->now();
    countProbesBefore(now);
    // While the rest of its Pod stops, only the readiness probe can report that a container has
    // gone. An exec probe cannot run then, which is no result.
    const bool isReported = !pod().deleted && cause != ExitCause::NodeLost;
    prober(ProbeKind::Startup).reset();
    prober(ProbeKind::Liveness).reset();
    if (!pod().deleted || cause == ExitCause::NodeLost ||
        (spec().readinessProbe && spec().readinessProbe->handler == Probe::Handler::Exec)) {
        prober(ProbeKind::Readiness).reset();
    }
    ContainerExit exit{.at = now, .ranFor = now - status().since, .cause = cause};
    if (const std::optional<StopPlan>& stop = program().stop; stop && stop->failedProbe) {
        exit.failedProbe = stop->failedProbe;
        exit.probedFor = stop->began - status().since;
    }
    if (cause == ExitCause::BadConfig) {
        exit.rejectedEnv = m_rejectedEnv;
    } else if (status().lastExit && status().lastExit->cause == cause) {
        exit.reportedCode = status().lastExit->reportedCode;
    }
    const bool restarts = isReported && cause != ExitCause::Completed;
    m_downloads->stopFetching({m_pod, m_index});
    m_simulation->record(
        ContainerExited{m_pod, m_index, std::make_shared<const ContainerExit>(exit),
                        restarts ? std::optional(m_backOff.restartAfter(exit)) : std::nullopt,
                        program().process != Process::AwaitingLock, isReported});
}

const Container& ContainerWorker::spec() const
{
    return pod().podTemplate->containers[m_index];
}

const ContainerStatus& ContainerWorker::status() const
{
    return pod().containers[m_index];
}

std::optional<Prober>& ContainerWorker::prober(ProbeKind kind)
{
    return m_probers[static_cast<std::size_t>(kind)];
}

void ContainerWorker::tryToStart()
{
    const Time now = m_simulation->now();
    const ContainerStatus& container = status();
    const std::optional<Time> arrival =
        m_downloads->pull(*pod().node, spec().image, *program().image);
    if (!arrival) {
        m_simulation->record(
            PullFailed{m_pod, m_index, now + backOffAfter(container.failedPulls + 1)});
        return;
    }
    if (*arrival > now) {
        m_simulation->record(PullStarted{m_pod, m_index, *arrival});
        return;
    }
    if (const std::optional<ReportedWait>& wait = program().image->wait;
        wait && !wait->isPullFailure() && !isAnswered(m_simulation->frame(), *wait)) {
        if (container.phase != ContainerPhase::ConfigError) {
            m_simulation->record(ConfigMissing{m_pod, m_index, wait->message, wait->reason});
        }
        return;
    }

    const Environment environment = Environment::of(m_simulation->frame(), *pod().podTemplate,
                                                    spec(), !program().image->rejectsEnv.empty());
    if (!environment.missing.empty()) {
        if (container.phase != ContainerPhase::ConfigError) {
            m_simulation->record(ConfigMissing{m_pod, m_index, environment.missing});
        }
        return;
    }

    const ImageBehaviour& image = *program().image;
    m_rejectedEnv = environment.rejectedBy(image);
    scheduleCrash(std::max(now, Time{}));
    const ProcessChanged first = image.exclusive.empty()
                                     ? firstProcessState()
                                     : ProcessChanged{.process = Process::AwaitingLock};
    const bool hasHook = spec().postStart > 0s;
    const bool started = !spec().startupProbe && !hasHook;
    m_reported.reset();
    m_simulation->record(ContainerStarted{
        m_pod, m_index, container.lastExit != nullptr, first.process, first.due, started,
        started && !spec().readinessProbe, hasHook ? now + spec().postStart : never});
}

void ContainerWorker::scheduleCrash(Time started)
{
    const ImageBehaviour& image = *program().image;
    const bool runsOutOfMemory =
        image.fault == ImageFault::Oom || image.exceedsMemoryLimit(*pod().podTemplate, spec());
    const bool isFaulty = image.fault == ImageFault::Crash || runsOutOfMemory;
    m_failsAt = isFaulty || !m_rejectedEnv.empty() ? started + image.faultAfter : never;
    if (started < 0s) {
        m_failsAt = std::max<Time>(m_failsAt, 1s);
    }
    if (!m_rejectedEnv.empty()) {
        m_failure = ExitCause::BadConfig;
    } else {
        m_failure = runsOutOfMemory ? ExitCause::OutOfMemory : ExitCause::Crashed;
    }
}

bool ContainerWorker::stepStop()
{
    const std::optional<StopPlan>& plan = program().stop;
    const Time now = m_simulation->now();
    if (plan && !program().signalled && plan->sigterm <= now) {
        m_simulation->record(SigtermSent{m_pod, m_index});
        return true;
    }
    if (plan && plan->exit() <= now) {
        exit(plan->unforcedExit <= plan->sigkill ? ExitCause::Stopped : ExitCause::Killed);
        return true;
    }
    return false;
}

/// A program that is being stopped goes on loading, but takes no lock and fetches no model.
bool ContainerWorker::canAdvanceProcess() const
{
    return !program().hung && (!program().stop || (spec().role != Container::Role::Init &&
                                                   program().process != Process::AwaitingLock &&
                                                   program().process != Process::Fetching));
}

bool ContainerWorker::stepProcess()
{
    if (!canAdvanceProcess()) {
        return false;
    }
    if (spec().role == Container::Role::Init && program().process == Process::Loading &&
        program().image->fault != ImageFault::NeverReady && m_simulation->isDue(program().due)) {
        exit(ExitCause::Completed);
        return true;
    }
    ProcessChanged next = nextProcessState();
    next.listening = next.process == Process::Cold || next.process == Process::Warm ||
                     m_simulation->isDue(listensAt(status(), program()));
    if (next.process == program().process && next.listening == program().listening &&
        next.due == program().due) {
        return false;
    }
    next.acquiresLock =
        program().process == Process::AwaitingLock && next.process != Process::AwaitingLock;
    m_simulation->record(next);
    return true;
}

/// The state of a program that has just started, or has just got its lock.
ProcessChanged ContainerWorker::firstProcessState() const
{
    const ImageBehaviour& image = *program().image;
    return image.modelGigabytes > 0 ? ProcessChanged{m_pod, m_index, Process::Fetching}
                                    : ProcessChanged{m_pod, m_index, Process::Loading, false,
                                                     m_simulation->now() + image.startOf(spec())};
}

ProcessChanged ContainerWorker::nextProcessState()
{
    const ImageBehaviour& image = *program().image;
    const Time now = m_simulation->now();
    const auto state = [&](Process process, Time due = never) {
        return ProcessChanged{m_pod, m_index, process, false, due};
    };
    switch (program().process) {
    case Process::AwaitingLock:
        if (m_simulation->frame().simulator.locks.contains(image.exclusive)) {
            break;
        }
        return firstProcessState();
    case Process::Fetching:
        if (const Time arrival = m_downloads->fetch({m_pod, m_index}, image.modelGigabytes);
            arrival > now) {
            return state(Process::Fetching, arrival);
        }
        m_downloads->stopFetching({m_pod, m_index});
        return state(Process::Loading, now + image.startOf(spec()));
    case Process::Loading:
        if (!m_simulation->isDue(program().due)) {
            break;
        }
        if (image.fault == ImageFault::NeverReady) {
            return state(Process::Broken);
        }
        return image.warmUp > 0s ? state(Process::Cold, now + image.warmUp) : state(Process::Warm);
    case Process::Cold:
        if (m_simulation->isDue(program().due)) {
            return state(Process::Warm);
        }
        break;
    case Process::Unknown:
    case Process::Broken:
    case Process::Warm: break;
    }
    return state(program().process, program().due);
}

void ContainerWorker::stepProbes()
{
    if (!m_reported && pod().awaitsPostStart(m_index)) {
        return;
    }
    m_reported = m_reported.value_or(m_simulation->now());
    const bool isStopping = program().stop || pod().deleted;
    if (isStopping) {
        stopLivenessAndStartup();
    }
    if (status().started) {
        prober(ProbeKind::Startup).reset();
        if (!runProbe(ProbeKind::Readiness) && !isStopping) {
            runProbe(ProbeKind::Liveness);
        }
    } else if (!isStopping) {
        runProbe(ProbeKind::Startup);
    }
}

/// Returns whether the probe's state changed.
bool ContainerWorker::runProbe(ProbeKind kind)
{
    const std::optional<Probe>& probe = spec().probe(kind);
    if (!probe || namesUnknownPort(*probe) || awaitsOtherContainer(*probe)) {
        return false;
    }
    const Time now = m_simulation->now();
    const bool answer = probeWouldPass(m_simulation->frame(), pod(), m_index, kind);
    std::optional<Prober>& running = prober(kind);
    const bool followsStartup = !running && kind == ProbeKind::Readiness && spec().startupProbe;
    if (!running) {
        // A Pod's probe workers last through restarts. Reporting a container resets the ticker of
        // its readiness probe (UpdatePodStatus).
        const bool isReadiness = kind == ProbeKind::Readiness;
        running.emplace(*probe, kind, isReadiness ? *m_reported : pod().bound + probe->period,
                        status().since, std::max(now, isReadiness ? Time{} : m_probesFrom),
                        (*m_probeLog)[{m_pod, m_index, kind}]);
        if (isReadiness && status().ready) {
            running->setInitialResult(true);
        }
    }
    if (!answer) {
        running->setFault(now, probeFaultOf(m_simulation->frame(), pod(), m_index, *probe));
    }
    std::optional<bool> newState;
    if (m_simulation->isSetup()) {
        newState = running->setInitialResult(answer);
    } else {
        newState =
            followsStartup ? running->updateAndProbeNow(now, answer) : running->update(now, answer);
    }
    if (!newState) {
        return false;
    }
    bool ready = kind == ProbeKind::Readiness ? *newState : status().ready;
    if (kind == ProbeKind::Startup && *newState) {
        ready = !spec().readinessProbe;
    }
    m_simulation->record(
        ProbeDecided{m_pod, m_index, kind, *newState, status().started || *newState, ready});
    if (!*newState && kind != ProbeKind::Readiness) {
        m_probesFrom = now + 1ms;
        beginStop(probe->gracePeriod.value_or(pod().podTemplate->gracePeriod), now, kind);
    }
    return true;
}

/// Whether another container answers this probe, and has a change due now that must come first.
bool ContainerWorker::awaitsOtherContainer(const Probe& probe) const
{
    const Frame& frame = m_simulation->frame();
    const int index = containerProbed(frame, pod(), m_index, probe).value_or(m_index);
    const ContainerStatus& other = pod().containers[index];
    return index != m_index && pod().hasRun() && other.isRunning() &&
           !frame.programOf(pod(), index).stop &&
           nextProcessChange(other, frame.programOf(pod(), index)) <= m_simulation->now();
}

} // namespace rollscope::kubernetes
