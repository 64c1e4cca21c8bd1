#include "model/simulation/engine/observed_pods.h"

#include "model/kubernetes/kubelet/container_worker.h"
#include "model/kubernetes/scheduler/daemon_placement.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

namespace rollscope::simulation {

namespace {

/// Nothing that a dump shows as under way ends in its first instant.
constexpr Time earliestChange = 1s;

/// A node for a Pod whose own is not known.
const NodeState* nodeWithRoomFor(const Frame& frame, const Pod& pod)
{
    const auto fits = [&](const NodeState& node) {
        return node.free(podsResource) > 0 &&
               eligibilityOf(pod.podTemplate->placement, *node.object) == Eligibility::NeedsPod &&
               std::ranges::all_of(pod.podTemplate->requests, [&](const Resources::Entry& request) {
                   return request.amount <= node.free(request.name);
               });
    };
    for (std::size_t tried = 0; tried < frame.nodes.size(); ++tried) {
        const NodeState& node =
            frame.nodes[static_cast<NodeId>((indexOf(pod.id) + tried) % frame.nodes.size())];
        if (fits(node)) {
            return &node;
        }
    }
    return nullptr;
}

ExitCause causeOfExit(const Pod& pod, const Container& spec, const ObservedRun& run, bool byProbe)
{
    if (run.isOutOfMemory) {
        return ExitCause::OutOfMemory;
    }
    if (pod.deleted || byProbe) {
        return run.exitCode == ContainerExit{.cause = ExitCause::Killed}.code()
                   ? ExitCause::Killed
                   : ExitCause::Stopped;
    }
    return spec.role == Container::Role::Init && run.exitCode == 0 ? ExitCause::Completed
                                                                   : ExitCause::Crashed;
}

} // namespace

std::vector<ReplayAction> ObservedPodPlayer::entries(Creator creator, Duration minReady)
{
    using enum ReplayOrder;
    m_entries.push_back(
        {toScenarioTime(m_observed.created), Created, [this, create = std::move(creator)] {
             if (std::optional<PodCreated> created = create()) {
                 m_id = created->pod;
                 m_simulation.record(std::move(*created));
             }
         }});
    if (const auto& failed = m_observed.unschedulable) {
        add(std::min(failed->at, m_observed.bound.value_or(never)), Bound, [this] {
            const FitFailure failure{.reported = m_observed.unschedulable->fact};
            m_simulation.record(
                PodUnschedulable{*m_id, std::make_shared<const FitFailure>(failure)});
        });
    }
    if (m_observed.bound) {
        add(*m_observed.bound, Bound, [this] { bind(); });
    }
    for (const auto& [name, container] : m_observed.containers) {
        addContainer(name, container);
    }
    for (const Timed<bool>& change : m_observed.readiness) {
        addOnNode(change.at, [this, isReady = change.fact] { setReady(isReady); });
        if (change.fact && m_observed.bound &&
            change.at + minReady <= frame().track().observed->end) {
            addOnNode(change.at + minReady,
                      [this, since = std::max(toScenarioTime(change.at),
                                              toScenarioTime(*m_observed.bound))] {
                          if (pod().stage() == PodStage::Ready && pod().readySince <= since &&
                              !pod().available) {
                              m_simulation.record(AvailabilityChanged{*m_id, true});
                          }
                      });
        }
    }
    if (m_observed.deleted) {
        // An exit in the same second follows from the deletion.
        const auto later =
            std::ranges::find_if(
                m_entries, [&](const ReplayAction& entry) { return entry.order == Container; }) -
            m_entries.begin();
        add(*m_observed.deleted, Deleted, [this] {
            m_simulation.record(PodDeleted{*m_id, DeleteReason::Unknown, m_observed.gracePeriod});
        });
        std::rotate(m_entries.begin() + later, m_entries.end() - 1, m_entries.end());
    }
    if (m_observed.gone) {
        add(*m_observed.gone, Gone, [this] { m_simulation.record(PodRemoved{*m_id}); });
    }
    std::ranges::stable_sort(m_entries, {}, &ReplayAction::at);
    for (std::size_t index = 1; index < m_entries.size(); ++index) {
        if (m_entries[index].at == m_entries[index - 1].at) {
            m_entries[index].order = std::max(m_entries[index].order, m_entries[index - 1].order);
        }
    }
    return std::exchange(m_entries, {});
}

/// The clocks of nodes can differ from the API server's, so times are kept within the Pod's life.
void ObservedPodPlayer::add(Time at, ReplayOrder order, std::function<void()> record)
{
    at = std::max(std::min(at, m_observed.gone.value_or(never)), m_observed.created);
    m_entries.push_back({toScenarioTime(at), order, [this, act = std::move(record)] {
                             if (m_id && !pod().gone) {
                                 act();
                             }
                         }});
}

void ObservedPodPlayer::addOnNode(Time at, std::function<void()> record)
{
    add(std::max(at, m_observed.bound.value_or(at)), ReplayOrder::Container,
        [this, act = std::move(record)] {
            if (pod().node) {
                act();
            }
        });
}

void ObservedPodPlayer::addContainer(const std::string& name, const ObservedContainer& container)
{
    const auto addFor = [&](Time at, std::function<void(int)> record) {
        addOnNode(at, [this, &name, act = std::move(record)] {
            if (const std::optional<int> index = containerIndex(name)) {
                act(*index);
            }
        });
    };
    const auto addWait = [&](Time at) {
        addFor(at, [this, &container](int index) { wait(index, container.wait->fact); });
    };
    if (container.wait && !container.isWaiting) {
        addWait(container.wait->at);
    }
    Time last = 0s;
    for (const auto& [restarts, run] : container.runs) {
        last = std::max(last, run.started);
        addFor(last, [this, count = restarts](int index) { start(index, count); });
        if (run.finished) {
            last = std::max(last, *run.finished);
            addFor(last, [this, &container, count = restarts](int index) {
                exit(index, container, count);
            });
        }
    }
    if (container.wait && container.isWaiting) {
        addWait(std::max(last, container.wait->at));
    }
}

std::optional<int> ObservedPodPlayer::containerIndex(std::string_view name) const
{
    const std::vector<Container>& all = pod().podTemplate->containers;
    const auto found = std::ranges::find(all, name, &Container::name);
    return found == all.end() ? std::nullopt : std::optional(static_cast<int>(found - all.begin()));
}

void ObservedPodPlayer::bind()
{
    const NodeState* node = frame().findNode(m_observed.node);
    if (node == nullptr) {
        m_simulation.chargeWork(frame().nodes.size());
        node = nodeWithRoomFor(frame(), pod());
    }
    if (node != nullptr) {
        m_simulation.record(
            PodBound{.pod = *m_id, .node = node->id, .hadWaited = pod().unschedulable != nullptr});
    }
}

void ObservedPodPlayer::start(int index, int restarts)
{
    if (!pod().hasVolumes()) {
        m_simulation.record(VolumeChecked{*m_id, std::nullopt});
    }
    const Container& spec = pod().podTemplate->containers[index];
    const int newRestarts = restarts - pod().containers[index].restarts;
    m_simulation.record(ContainerStarted{.pod = *m_id,
                                         .container = index,
                                         .isRestart = newRestarts > 0,
                                         .started = !spec.startupProbe,
                                         .ready = !spec.startupProbe && !spec.readinessProbe,
                                         .unseenRestarts = std::max(newRestarts - 1, 0)});
}

void ObservedPodPlayer::exit(int index, const ObservedContainer& container, int restarts)
{
    const ObservedRun& run = container.runs.at(restarts);
    const Container& spec = pod().podTemplate->containers[index];
    const bool byProbe = container.killedBy && spec.probe(*container.killedBy) &&
                         !run.isOutOfMemory && !pod().deleted;
    const Duration ranFor = std::max<Duration>(*run.finished - run.started, 0s);
    const ContainerExit exited{.at = toScenarioTime(*run.finished),
                               .ranFor = ranFor,
                               .cause = causeOfExit(pod(), spec, run, byProbe),
                               .failedProbe = byProbe ? container.killedBy : std::nullopt,
                               .probedFor = byProbe ? ranFor : 0s,
                               .reportedCode = run.exitCode};
    std::optional<Time> restart;
    if (!pod().deleted && exited.cause != ExitCause::Completed) {
        restart = std::max(exited.at + backOffAfter(restarts), earliestChange);
    }
    m_simulation.record(
        ContainerExited{*m_id, index, std::make_shared<const ContainerExit>(exited), restart});
}

void ObservedPodPlayer::wait(int index, const ReportedWait& reported)
{
    if (reported.isPullFailure()) {
        m_simulation.record(
            PullFailed{*m_id, index, std::max(m_simulation.now(), Time{}) + backOffAfter(1)});
    } else {
        m_simulation.record(ConfigMissing{*m_id, index, reported.message, reported.reason});
    }
}

void ObservedPodPlayer::setContainerReady(int index, bool isReady)
{
    const ContainerStatus& status = pod().containers[index];
    if (status.isRunning() && status.ready != isReady) {
        m_simulation.record(ProbeDecided{*m_id, index, ProbeKind::Readiness, isReady,
                                         status.started || isReady, isReady});
    }
}

void ObservedPodPlayer::setReady(bool isReady)
{
    if (isReady == pod().ready) {
        return;
    }
    for (int index = 0; index < std::ssize(pod().containers); ++index) {
        const Container& spec = pod().podTemplate->containers[index];
        const auto seen = m_observed.containers.find(spec.name);
        if (isReady && pod().containers[index].phase == ContainerPhase::NotStarted) {
            // The input has no status for it, or the template has been edited since.
            start(index, 0);
            if (spec.role == Container::Role::Init) {
                m_simulation.record(ContainerExited{
                    *m_id, index,
                    std::make_shared<const ContainerExit>(ContainerExit{m_simulation.now()}),
                    std::nullopt});
            }
        }
        const bool staysReady = seen != m_observed.containers.end() && seen->second.isReady &&
                                pod().containers.size() > 1;
        if (isReady || (spec.readinessProbe && !staysReady)) {
            setContainerReady(index, isReady);
        }
    }
    if (!pod().gatesPassed.empty()) {
        m_simulation.record(ContainersReadyChanged{*m_id, isReady});
    }
    while (isReady && pod().awaitedGate()) {
        m_simulation.record(GatePassed{*m_id, *pod().awaitedGate()});
    }
    m_simulation.record(ReadinessChanged{*m_id, isReady});
}

void ObservedPodPlayer::handOverToKubelet()
{
    if (!m_id || pod().gone) {
        return;
    }
    for (int index = 0; index < std::ssize(pod().containers); ++index) {
        const Container& spec = pod().podTemplate->containers[index];
        if (!pod().containers[index].isRunning()) {
            continue;
        }
        if (const auto seen = m_observed.containers.find(spec.name);
            seen != m_observed.containers.end() && !frame().track().observed->isLog &&
            !pod().ready) {
            if (seen->second.hasStarted && !pod().containers[index].started) {
                m_simulation.record(ProbeDecided{*m_id, index, ProbeKind::Startup, true, true,
                                                 !spec.readinessProbe});
            }
            if (spec.readinessProbe) {
                setContainerReady(index, seen->second.isReady);
            }
        }
        setProcess(index);
        if (pod().deleted) {
            const Time began = *pod().deleted;
            StopPlan plan =
                planStop(spec, frame().programOf(pod(), index), began, pod().gracePeriod, began);
            plan.unforcedExit = std::max(plan.unforcedExit, earliestChange);
            plan.sigkill = std::max(plan.sigkill, earliestChange);
            m_simulation.record(StopBegan{*m_id, index, plan});
            if (plan.sigterm <= 0s) {
                m_simulation.record(SigtermSent{*m_id, index});
            }
        }
    }
}

void ObservedPodPlayer::setProcess(int index)
{
    const Container& spec = pod().podTemplate->containers[index];
    const ContainerStatus& status = pod().containers[index];
    const ImageBehaviour& image = *frame().programOf(pod(), index).image;
    const Time loaded = status.since + image.startOf(spec);
    const bool isProbed = spec.readinessProbe || spec.startupProbe;
    const bool hasPassed = status.ready || (spec.startupProbe && status.started && loaded <= 0s);

    ProcessChanged change{*m_id, index, Process::Loading, false, std::max(loaded, earliestChange)};
    if (spec.role != Container::Role::Init) {
        if (image.fault == ImageFault::NeverReady && loaded <= 0s) {
            change = {*m_id, index, Process::Broken};
        } else if (isProbed ? hasPassed : loaded <= 0s) {
            change = {*m_id, index, Process::Warm, true};
        }
    }
    change.acquiresLock =
        !image.exclusive.empty() && !frame().simulator.locks.contains(image.exclusive);
    m_simulation.record(change);
}

} // namespace rollscope::simulation
