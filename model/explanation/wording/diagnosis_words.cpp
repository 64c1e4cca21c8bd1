#include "model/explanation/wording/diagnosis_words.h"

#include "model/explanation/wording/admission_advice.h"
#include "model/explanation/wording/finding_context.h"
#include "model/explanation/wording/place_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/deadline.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

/// " It has restarted four times, and may try again at 2:35."
std::string restartsText(const FindingContext& context)
{
    const ContainerStatus& status = context.status();
    const Time due = context.program().due;
    const bool waits =
        status.phase == ContainerPhase::BackOff && due > context.frame.now && due != never;
    if (status.restarts == 0) {
        return " The kubelet restarts it.";
    }
    return fmt::format(" It has been restarted {}{}.",
                       status.restarts == 1 ? "once" : counted(status.restarts, "time"),
                       waits ? ", and its back-off ends at " + clockText(due) : "");
}

/// "3 s after it starts", or the time of the exit if the container started long before t = 0.
std::string whenItExits(const ContainerExit& exit)
{
    return exit.ranFor > exit.at && exit.ranFor > 24h
               ? "at " + clockText(exit.at)
               : durationText(exit.ranFor) + " after it starts";
}

Advice adviceOnMemory(const FindingContext& context)
{
    const Resources& limits = context.spec().limits;
    const bool isLimited = limits.has(memoryResource);
    return {context.headline("runs out of memory", "run out of memory"),
            fmt::format("{} is killed {}{}: OOMKilled, exit code {}.{}", context.containerPhrase(),
                        whenItExits(*context.status().lastExit),
                        isLimited ? ", at its limit of " +
                                        quantityText(memoryResource, limits.of(memoryResource))
                                  : "",
                        context.status().lastExit->code(), restartsText(context)),
            fmt::format("{}, or make the program use less.{}",
                        isLimited ? "Raise the memory limit" : "Request the memory that it needs",
                        context.undoSuggestion()),
            containerField(context.spec(), "resources")};
}

Advice adviceOnCrash(const FindingContext& context)
{
    const ContainerExit& exit = *context.status().lastExit;
    return {context.headline("keeps crashing", "keep crashing"),
            fmt::format("{} exits with code {}, {}.{}", context.containerPhrase(), exit.code(),
                        whenItExits(exit), restartsText(context)),
            "Read the log of its last run, and release a fixed image." + context.undoSuggestion(),
            containerField(context.spec(), "image")};
}

/// The ConfigMap that gives a variable its value, with the key; null if the template does.
std::pair<const ConfigMap*, std::string> sourceOfVariable(const FindingContext& context,
                                                          const std::string& name)
{
    std::pair<const ConfigMap*, std::string> source;
    for (const EnvVariable& variable : context.spec().env) {
        const ConfigMap* map =
            variable.from ? context.frame.find<ConfigMap>(variable.from->configMap,
                                                          context.podTemplate().namespaceName)
                          : nullptr;
        if (map != nullptr && variable.from->key.empty()) {
            if (name.starts_with(variable.name.text()) &&
                map->data.contains(name.substr(variable.name.text().size()))) {
                source = {map, name.substr(variable.name.text().size())};
            }
        } else if (variable.name.text() == name) {
            source = {map, variable.from ? variable.from->key : std::string()};
        }
    }
    return source;
}

Advice adviceOnBadConfig(const FindingContext& context)
{
    const std::string& setting = context.status().lastExit->rejectedEnv;
    const std::string name = setting.substr(0, setting.find('='));
    Advice advice{
        context.headline("exits on a bad setting", "exit on a bad setting"),
        fmt::format("The program refuses to run with {}.{}", setting, restartsText(context)),
        fmt::format("Correct {} in the Pod template.{}", name, context.undoSuggestion()),
        containerField(context.spec(), "env")};
    if (const auto [map, key] = sourceOfVariable(context, name); map != nullptr) {
        advice.why += fmt::format(" The value comes from the ConfigMap {}, which is read at each "
                                  "start.",
                                  map->meta.name);
        advice.fix = fmt::format("Correct {} in the ConfigMap. An undo cannot fix it: revisions do "
                                 "not include ConfigMaps.",
                                 key);
        advice.field = Field{"data." + key, map->tree.at({"data", key}).place()};
    }
    return advice;
}

Advice adviceOnMissingConfig(const FindingContext& context)
{
    return {context.headline("lacks a setting", "lack a setting"),
            fmt::format("{} cannot be created: there is no {}.", context.containerPhrase(),
                        context.status().missingConfig),
            "Add it, or mark the reference as optional.",
            containerField(context.spec(), context.spec().tree["env"].isSet() ? "env" : "envFrom")};
}

Advice adviceOnPull(const FindingContext& context)
{
    const std::string& image = context.spec().image;
    const Time due = context.program().due;
    const std::optional<ReportedWait>& reported = context.program().image->wait;
    return {
        context.headline("cannot pull its image", "cannot pull their image"),
        reported && !reported->message.empty()
            ? fmt::format("The kubelet reports “{}”.", reported->message)
            : fmt::format("The node does not have {}, and the registry does not provide it. The "
                          "kubelet tries again {}.",
                          image, due == never ? "later" : "at " + clockText(due)),
        context.frame.simulator.deletedImages.contains(image)
            ? "Push the image again. Keep the images of every revision that you may go back to."
            : "Check the image's name, its tag and the pull secret." + context.undoSuggestion(),
        containerField(context.spec(), "image")};
}

Advice adviceOnNeverServing(const FindingContext& context)
{
    if (context.spec().role == Container::Role::Init) {
        return {context.headline("is stuck in an init container", "are stuck in an init container"),
                fmt::format("{} never finishes, so the containers after it cannot start.",
                            context.containerPhrase()),
                "Find out what it waits for with: " +
                    context.command(
                        fmt::format("logs {} -c {}", context.pod().name, context.spec().name)),
                containerField(context.spec(), "image")};
    }
    const Field probe = containerField(context.spec(), "readinessProbe");
    if (context.finding.areReady) {
        return {context.headline("is Ready, and cannot serve", "are Ready, and cannot serve"),
                context.spec().readinessProbe
                    ? "The readiness probe passes without testing what a request needs."
                    : "With no readiness probe, Kubernetes treats a running process as Ready.",
                "Use a readinessProbe that fails when the program cannot serve, and the rollout "
                "stops by itself." +
                    context.undoSuggestion(),
                probe};
    }
    return {context.headline("fails its readiness probe", "fail their readiness probe"),
            "The process has finished starting and still cannot serve. A failed readiness probe "
            "stops traffic, but restarts nothing.",
            "Check the probe's path and port against the log, and release a fixed image." +
                context.undoSuggestion(),
            probe};
}

Advice adviceOnHang(const FindingContext& context)
{
    const std::optional<Probe>& liveness = context.spec().livenessProbe;
    Advice advice{context.headline("hangs", "hang"),
                  context.finding.areReady
                      ? "The process takes requests and never answers, yet it counts as Ready."
                      : "The process answers nothing, so its readiness probe stops its traffic.",
                  "Wait: the liveness probe will fail, and the kubelet will restart it.",
                  containerField(context.spec(), "livenessProbe")};
    if (!liveness) {
        advice.why += " It has not exited, so nothing replaces it.";
        advice.fix =
            "Add a livenessProbe. For now: " + context.command("delete pod " + context.pod().name);
    } else if (liveness->handler == Probe::Handler::TcpSocket) {
        advice.why += " Its port stays open, which is all that its liveness probe tests.";
        advice.fix = "Probe liveness with a request that the program itself must answer.";
    }
    return advice;
}

Advice adviceOnDependency(const FindingContext& context)
{
    const std::string& name = context.program().image->dependency;
    return {context.headline("cannot reach " + name, "cannot reach " + name),
            context.finding.areReady
                ? "Every request needs it and fails, while the Pod still counts as Ready."
                : "The readiness probe checks it, so the Pod gets no requests until it is back.",
            fmt::format("Bring {} back. Restarting the Pods would not help.", name),
            imageField(context.frame, context.spec().image, "dependency")};
}

Advice adviceOnPort(const FindingContext& context)
{
    const Service& service = *serviceOf(context.frame, context.pod());
    const ServicePort* port = requestPortsOf(service).front();
    const auto index = static_cast<std::size_t>(port - service.ports.data());
    const Value& written = service.tree.at({"spec", "ports"}).items()[index];
    Advice advice{
        context.headline("is Ready, and gets no request", "are Ready, and get no request")};
    advice.field = Field{fmt::format("spec.ports[{}].targetPort", index),
                         (written["targetPort"].isSet() ? written["targetPort"] : written).place()};
    const std::optional<int> number = targetPortOf(*port, context.pod());
    if (!number) {
        const auto& name = std::get<std::string>(port->targetPort);
        const bool hasName = std::ranges::any_of(
            context.pod().podTemplate->containers, [&](const Container& container) {
                return std::ranges::count(container.ports, name, &ContainerPort::name) > 0;
            });
        advice.why =
            fmt::format("The Service {} sends to the port named {}, and no container has a "
                        "{}port of that name.",
                        service.meta.name, name, hasName ? port->protocol + ' ' : "");
        if (hasName) {
            advice.fix = "Give the Service's port and the container's port the same protocol.";
            return advice;
        }
        advice.fix = fmt::format("Name the container's port {}. To rename a port, first give the "
                                 "Service its number as the targetPort.",
                                 name);
        return advice;
    }
    advice.why = fmt::format("The Service {} sends to port {}, where the program does not listen. "
                             "Probes go straight to the Pod, so they pass.",
                             service.meta.name, *number);
    advice.fix = "Set the Service's targetPort to the port that the container listens on.";
    if (context.program().image->ports.empty()) {
        advice.fix += fmt::format(" If it does listen on {}, add that to its ports.", *number);
    }
    return advice;
}

Advice adviceOnErrors(const FindingContext& context)
{
    return {context.headline("is Ready, and fails requests", "are Ready, and fail requests"),
            fmt::format("{:.3g}% of requests get an error. The probes pass, so Kubernetes sees "
                        "nothing wrong and will not stop.",
                        100 * context.program().image->errorRate),
            "Watch the error rate during a rollout, with a canary or a guard." +
                context.undoSuggestion(),
            containerField(context.spec(), "image")};
}

Advice adviceOnSelector(const Service& service)
{
    if (const Value& type = service.tree.at({"spec", "type"}); type.text() == "ExternalName") {
        return {fmt::format("The Service {} selects no Pod", service.meta.name),
                "Its type is ExternalName, so clients are sent to another host and its selector "
                "is ignored.",
                "If these Pods should get the requests, give it the type ClusterIP.",
                Field{"spec.type", type.place()}};
    }
    return {fmt::format("The Service {} selects no Pod", service.meta.name),
            service.selector.empty()
                ? "It has no selector, so requests have nowhere to go."
                : fmt::format("No Pod has the labels {}, so requests have nowhere to go.",
                              Selector::of(service.selector).text()),
            "Make its selector match the labels of the Pod template.",
            Field{"spec.selector", service.tree.at({"spec", "selector"}).place()}};
}

Advice adviceOnLock(const FindingContext& context)
{
    const Frame& frame = context.frame;
    const std::string& lock = context.program().image->exclusive;
    Advice advice{context.headline("waits for a lock", "wait for a lock"),
                  fmt::format("The program cannot start until it holds the lock {}.", lock),
                  "Wait: the lock is about to be free.",
                  imageField(frame, context.spec().image, "exclusive")};
    const auto held = frame.simulator.locks.find(lock);
    if (held == frame.simulator.locks.end()) {
        return advice;
    }
    const Pod& holder = frame.pods[held->second];
    advice.why += fmt::format(" {} has it until it exits.", sentenceCase(namedPod(frame, holder)));
    if (holder.deleted) {
        return advice;
    }
    if (context.replacesOldPods() && context.workload()->hasReplicaSets() &&
        holder.owner != context.finding.revision) {
        advice.fix = "Use the Recreate strategy, so that the old Pod releases it first, or let a "
                     "Pod be Ready while it stands by.";
        advice.field = workloadField(*context.workload(), {"spec", "strategy", "type"});
    } else {
        advice.fix = fmt::format("Run {}, or let a Pod be Ready while it stands by.",
                                 context.pod().slot.node ? "it on one node" : "one replica");
    }
    return advice;
}

Advice adviceOnLostNode(const FindingContext& context)
{
    const Pod& pod = context.pod();
    const NodeState& node = context.frame.nodes[*pod.node];
    Advice advice{context.headline("is on a lost node", "are on a lost node")};
    // A DaemonSet would only create another Pod for that node.
    advice.fix = fmt::format(
        "Bring {} back. If it is gone for good: {}", node.name(),
        pod.slot.node ? "kubectl delete node " + node.name()
                      : context.command("delete pod " + pod.name + " --force --grace-period=0"));
    advice.field = podSpecField(context.podTemplate(), "tolerations");
    if (pod.deleted) {
        advice.why = fmt::format("{} cannot confirm that the Pod has stopped, so it stays "
                                 "Terminating{}.",
                                 node.name(),
                                 pod.slot.ordinal ? ", and no other Pod can take its name" : "");
    } else if (!node.unreachable) {
        advice.why =
            fmt::format("{} stopped reporting at {}, and the control plane has not noticed yet.",
                        node.name(), clockText(context.frame.simulator.silentSince.at(node.id)));
    } else {
        advice.why = fmt::format(
            "{} has been unreachable since {}. {}", node.name(), clockText(node.healthSince),
            pod.slot.node ? "A DaemonSet's Pod stays there, and counts against maxUnavailable."
                          : "A Pod is replaced only when its toleration expires.");
    }
    return advice;
}

Advice adviceOnPause(const FindingContext& context)
{
    const WorkloadObject& workload = *context.workload();
    if (!workload.paused) {
        return adviceOnHold(context.frame, context.frame.workloads[*context.finding.workload]);
    }
    return {fmt::format("The rollout of {} is paused", workload.meta.name),
            "While it is paused, the controller replaces no Pod and no deadline runs.",
            "Resume it with: " + context.command("rollout resume " + workload.reference()),
            workloadField(workload, {"spec", "paused"})};
}

Advice adviceOnRecreate(const FindingContext& context)
{
    return {context.headline("is not created yet", "are not created yet"),
            "Recreate creates no new Pod until the last old one has exited.",
            "If two versions may run side by side, use RollingUpdate.",
            workloadField(*context.workload(), {"spec", "strategy", "type"})};
}

/// Warns if the suggested fix would make the rollout exceed its progress deadline; else empty.
std::string deadlineCaveat(const FindingContext& context)
{
    using enum FindingKind;
    const FindingKind kind = context.finding.kind;
    const bool freesRoom = kind == InsufficientResources || kind == PlacementRules ||
                           kind == OverQuota || kind == ClaimInUse || kind == MultiAttach ||
                           kind == AwaitsLock;
    const bool addsProbe = kind == KilledByProbe || (kind == Starting && context.finding.areReady);
    const WorkloadObject* workload = context.workload();
    if (workload == nullptr || !context.frame.isSimulated() || !(freesRoom || addsProbe)) {
        return {};
    }
    const Duration pause =
        estimatedStall(context.frame.track(), *workload, freesRoom && context.replacesOldPods());
    const std::optional<Duration> deadline = raisedDeadline(*workload, pause);
    return deadline ? fmt::format(" Also raise progressDeadlineSeconds to {}: the rollout can go "
                                  "about {} without progress.",
                                  toSeconds(*deadline), secondsText(pause))
                    : "";
}

/// Under OrderedReady, a new template does not replace a Pod that is not Ready.
void addOrderedReadyAdvice(Advice& advice, const FindingContext& context)
{
    const Finding& finding = context.finding;
    const auto* set = finding.workload ? context.workload()->as<StatefulSet>() : nullptr;
    if (set == nullptr || set->isParallel || finding.pods.empty() ||
        finding.kind == FindingKind::Starting) {
        return;
    }
    // What keeps a Pod off the nodes or from its volume may keep its replacement too.
    const bool waits = finding.rejection || context.pod().volumeWait;
    const Pod* blocking = blockingOldPod(context.frame, context.frame.workloads[*finding.workload]);
    if (blocking != nullptr && std::ranges::count(finding.pods, blocking->id) > 0 &&
        blocking->slot.ordinal >= set->firstUpdatedOrdinal()) {
        advice.fix = (waits ? advice.fix + ' ' : "") +
                     "The template has changed since, but under OrderedReady the StatefulSet waits "
                     "for this Pod to be Ready before it replaces any. Delete it: " +
                     context.command("delete pod " + blocking->name);
        advice.field = workloadField(*set, {"spec", "podManagementPolicy"});
    } else if (waits) {
        advice.fix +=
            " If you change the template, delete this Pod too: OrderedReady waits for it.";
    }
}

} // namespace

Advice adviceOn(const Frame& frame, const Finding& finding)
{
    const FindingContext context{frame, finding};
    Advice advice = adviceOn(context);
    advice.fix += deadlineCaveat(context);
    addOrderedReadyAdvice(advice, context);
    return advice;
}

Advice adviceOn(const FindingContext& context)
{
    switch (context.finding.kind) {
    case FindingKind::NodeLost: return adviceOnLostNode(context);
    case FindingKind::OutOfMemory: return adviceOnMemory(context);
    case FindingKind::Crashes: return adviceOnCrash(context);
    case FindingKind::RejectsConfig: return adviceOnBadConfig(context);
    case FindingKind::LacksConfig: return adviceOnMissingConfig(context);
    case FindingKind::Reported: return adviceOnReportedWait(context);

    case FindingKind::ProbePort: return adviceOnProbePort(context);
    case FindingKind::KilledByProbe: return adviceOnProbeKill(context);
    case FindingKind::PullFails: return adviceOnPull(context);
    case FindingKind::NeverServes: return adviceOnNeverServing(context);
    case FindingKind::GateNeverSet: return adviceOnUnsetGate(context);
    case FindingKind::NotRegistered: return adviceOnLateRegistration(context);
    case FindingKind::Hung: return adviceOnHang(context);
    case FindingKind::DependencyAway: return adviceOnDependency(context);
    case FindingKind::WrongPort: return adviceOnPort(context);
    case FindingKind::FailsRequests: return adviceOnErrors(context);
    case FindingKind::NothingSelected: return adviceOnSelector(*context.finding.service);
    case FindingKind::InsufficientResources: return adviceOnInsufficientResources(context);
    case FindingKind::PlacementRules: return adviceOnPlacement(context);
    case FindingKind::VolumeElsewhere: return adviceOnVolumeZone(context);
    case FindingKind::Gated: return adviceOnSchedulingGate(context);
    case FindingKind::AwaitsVictims: return adviceOnVictims(context);
    case FindingKind::ClaimInUse:
    case FindingKind::MultiAttach: return adviceOnVolume(context);
    case FindingKind::AwaitsLock: return adviceOnLock(context);
    case FindingKind::OverQuota: return adviceOnQuota(context);
    case FindingKind::EvictionBlocked: return adviceOnDisruptionBudget(context);
    case FindingKind::NoCpuRequest:
    case FindingKind::AtMaxReplicas: return adviceOnAutoscaler(context);
    case FindingKind::AwaitsNode: return adviceOnUpcomingNode(context);
    case FindingKind::Paused: return adviceOnPause(context);
    case FindingKind::AwaitsOldPods: return adviceOnRecreate(context);
    case FindingKind::Starting: break;
    }
    if (context.pod().isRejected() && !context.pod().owner) {
        return {context.headline("was rejected by its node", "were rejected by their node"),
                kubeletRejectionText(context.pod()), "Delete the Pod, and create it again."};
    }
    return adviceOnStart(context);
}

std::string stallText(const Frame& frame, WorkloadId workload)
{
    const std::vector<Finding> findings = diagnose(frame).findings;
    const auto mostSerious = std::ranges::find(findings, workload, &Finding::workload);
    return mostSerious == findings.end() ? std::string()
                                         : adviceOn(frame, *mostSerious).headline + ". ";
}

std::string diagnosisSummary(const Frame& frame, const Diagnosis& diagnosis)
{
    const auto mostSerious = std::ranges::find_if(
        diagnosis.findings, [&](const Finding& finding) { return needsAttention(frame, finding); });
    if (mostSerious == diagnosis.findings.end()) {
        return {};
    }
    switch (mostSerious->kind) {
    case FindingKind::NoCpuRequest: return "No CPU request";
    case FindingKind::AtMaxReplicas: return "At maxReplicas";
    case FindingKind::Paused:
        return frame.workloads[*mostSerious->workload].object->paused ? "Rollout paused"
                                                                      : "Rollout held";
    case FindingKind::EvictionBlocked: return "Drain blocked";
    case FindingKind::NothingSelected: return "No endpoints";
    case FindingKind::NotRegistered: return "Pods not registered";
    default: break;
    }
    if (mostSerious->kind == FindingKind::OverQuota && !mostSerious->revision) {
        return "ReplicaSet refused";
    }
    if (diagnosis.notServing == 0) {
        return mostSerious->kind == FindingKind::NodeLost ? "Node lost" : "Pods restarting";
    }
    return fmt::format("{} {} not serving", diagnosis.notServing,
                       agree(diagnosis.notServing, "Pod", "Pods"));
}

} // namespace rollscope::explanation
