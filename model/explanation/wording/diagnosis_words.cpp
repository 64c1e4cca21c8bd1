#include "model/explanation/wording/diagnosis_words.h"

#include "model/explanation/wording/admission_advice.h"
#include "model/explanation/wording/durations.h"
#include "model/explanation/wording/patient.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/cluster/queries.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/kubernetes/trace/template_fields.h"
#include "model/simulation/analysis/deadline.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

/// " It has restarted four times, and may try again at 2:35."
std::string restartStory(const Patient& patient)
{
    const ContainerStatus& status = patient.status();
    const bool waits = status.phase == ContainerPhase::BackOff && status.due > patient.frame.now;
    if (status.restarts == 0) {
        return " The kubelet restarts it.";
    }
    return fmt::format(" It has been restarted {}{}.",
                       status.restarts == 1 ? "once" : counted(status.restarts, "time"),
                       waits ? ", and its back-off ends at " + clockText(status.due) : "");
}

/// "3 s after it starts", or the time of the exit if the container started before t = 0.
std::string whenItExits(const ContainerExit& exit)
{
    return exit.ranFor > exit.at ? "at " + clockText(exit.at)
                                 : durationText(exit.ranFor) + " after it starts";
}

Advice adviceOnMemory(const Patient& patient)
{
    const Resources& limits = patient.spec().limits;
    const bool isLimited = limits.has(memoryResource);
    return {patient.headline("runs out of memory", "run out of memory"),
            fmt::format("{} is killed {}{}: OOMKilled, exit code {}.{}", patient.theContainer(),
                        whenItExits(*patient.status().lastExit),
                        isLimited ? ", at its limit of " +
                                        quantityText(memoryResource, limits.of(memoryResource))
                                  : "",
                        patient.status().lastExit->code(), restartStory(patient)),
            fmt::format("{}, or make the program use less.{}",
                        isLimited ? "Raise the memory limit" : "Request the memory that it needs",
                        patient.undoOffer()),
            containerField(patient.spec(), "resources")};
}

Advice adviceOnCrash(const Patient& patient)
{
    const ContainerExit& exit = *patient.status().lastExit;
    return {patient.headline("keeps crashing", "keep crashing"),
            fmt::format("{} exits with code {}, {}.{}", patient.theContainer(), exit.code(),
                        whenItExits(exit), restartStory(patient)),
            "Read the log of its last run, and release a fixed image." + patient.undoOffer(),
            containerField(patient.spec(), "image")};
}

/// The ConfigMap that gives a variable its value, with the key; null if the template does.
std::pair<const ConfigMap*, std::string> sourceOfVariable(const Patient& patient,
                                                          const std::string& name)
{
    std::pair<const ConfigMap*, std::string> source;
    for (const EnvVariable& variable : patient.spec().env) {
        const ConfigMap* map =
            variable.from ? patient.frame.find<ConfigMap>(variable.from->configMap,
                                                          patient.podTemplate().namespaceName)
                          : nullptr;
        if (map != nullptr && variable.from->key.empty()) {
            if (name.starts_with(variable.name) &&
                map->data.contains(name.substr(variable.name.size()))) {
                source = {map, name.substr(variable.name.size())};
            }
        } else if (variable.name == name) {
            source = {map, variable.from ? variable.from->key : std::string()};
        }
    }
    return source;
}

Advice adviceOnBadConfig(const Patient& patient)
{
    const std::string& setting = patient.status().lastExit->rejectedEnv;
    const std::string name = setting.substr(0, setting.find('='));
    Advice advice{
        patient.headline("exits on a bad setting", "exit on a bad setting"),
        fmt::format("The program refuses to run with {}.{}", setting, restartStory(patient)),
        fmt::format("Correct {} in the Pod template.{}", name, patient.undoOffer()),
        containerField(patient.spec(), "env")};
    if (const auto [map, key] = sourceOfVariable(patient, name); map != nullptr) {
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

Advice adviceOnMissingConfig(const Patient& patient)
{
    return {patient.headline("lacks a setting", "lack a setting"),
            fmt::format("{} cannot be created: there is no {}.", patient.theContainer(),
                        patient.status().missingConfig),
            "Add the key to the ConfigMap, or mark the reference as optional.",
            containerField(patient.spec(), "env")};
}

Advice adviceOnPull(const Patient& patient)
{
    const std::string& image = patient.spec().image;
    return {patient.headline("cannot pull its image", "cannot pull their image"),
            fmt::format("The node does not have {}, and the registry does not provide it. The "
                        "kubelet tries again at {}.",
                        image, clockText(patient.status().due)),
            patient.frame.deletedImages.contains(image)
                ? "Push the image again. Keep the images of every revision that you may go back to."
                : "Check the image's name, its tag and the pull secret." + patient.undoOffer(),
            containerField(patient.spec(), "image")};
}

Advice adviceOnNeverServing(const Patient& patient)
{
    if (patient.spec().role == Container::Role::Init) {
        return {patient.headline("is stuck in an init container", "are stuck in an init container"),
                fmt::format("{} never finishes, so the containers after it cannot start.",
                            patient.theContainer()),
                "Find out what it waits for with: " +
                    patient.command(
                        fmt::format("logs {} -c {}", patient.pod().name, patient.spec().name)),
                containerField(patient.spec(), "image")};
    }
    const Field probe = containerField(patient.spec(), "readinessProbe");
    if (patient.finding.areReady) {
        return {patient.headline("is Ready, and cannot serve", "are Ready, and cannot serve"),
                patient.spec().readinessProbe
                    ? "The readiness probe passes without testing what a request needs."
                    : "With no readiness probe, Kubernetes treats a running process as Ready.",
                "Use a readinessProbe that fails when the program cannot serve, and the rollout "
                "stops by itself." +
                    patient.undoOffer(),
                probe};
    }
    return {patient.headline("fails its readiness probe", "fail their readiness probe"),
            "The process has finished starting and still cannot serve. A failed readiness probe "
            "stops traffic, but restarts nothing.",
            "Check the probe's path and port against the log, and release a fixed image." +
                patient.undoOffer(),
            probe};
}

Advice adviceOnHang(const Patient& patient)
{
    const std::optional<Probe>& liveness = patient.spec().livenessProbe;
    Advice advice{patient.headline("hangs", "hang"),
                  patient.finding.areReady
                      ? "The process takes requests and never answers, yet it counts as Ready."
                      : "The process answers nothing, so its readiness probe stops its traffic.",
                  "Wait: the liveness probe will fail, and the kubelet will restart it.",
                  containerField(patient.spec(), "livenessProbe")};
    if (!liveness) {
        advice.why += " It has not exited, so nothing replaces it.";
        advice.fix =
            "Add a livenessProbe. For now: " + patient.command("delete pod " + patient.pod().name);
    } else if (liveness->handler == Probe::Handler::TcpSocket) {
        advice.why += " Its port stays open, which is all that its liveness probe tests.";
        advice.fix = "Probe liveness with a request that the program itself must answer.";
    }
    return advice;
}

Advice adviceOnDependency(const Patient& patient)
{
    const std::string& name = patient.status().image->dependency;
    return {patient.headline("cannot reach " + name, "cannot reach " + name),
            patient.finding.areReady
                ? "Every request needs it and fails, while the Pod still counts as Ready."
                : "The readiness probe checks it, so the Pod gets no requests until it is back.",
            fmt::format("Bring {} back. Restarting the Pods would not help.", name),
            imageField(patient.frame, patient.spec().image, "dependency")};
}

Advice adviceOnPort(const Patient& patient)
{
    const Service& service = *serviceOf(patient.frame, patient.pod());
    const ServicePort* port = requestPortsOf(service).front();
    const auto index = static_cast<std::size_t>(port - service.ports.data());
    const Value& written = service.tree.at({"spec", "ports"}).items()[index];
    Advice advice{
        patient.headline("is Ready, and gets no request", "are Ready, and get no request")};
    advice.field = Field{fmt::format("spec.ports[{}].targetPort", index),
                         (written["targetPort"].isSet() ? written["targetPort"] : written).place()};
    const std::optional<int> number = targetPortOf(*port, patient.pod());
    if (!number) {
        const auto& name = std::get<std::string>(port->targetPort);
        advice.why =
            fmt::format("The Service {} sends to the port named {}, and no container has a "
                        "port of that name.",
                        service.meta.name, name);
        advice.fix = fmt::format("Name the container's port {}. To rename a port, first give the "
                                 "Service its number as the targetPort.",
                                 name);
        return advice;
    }
    advice.why = fmt::format("The Service {} sends to port {}, where the program does not listen. "
                             "Probes go straight to the Pod, so they pass.",
                             service.meta.name, *number);
    advice.fix = "Set the Service's targetPort to the port that the container listens on.";
    if (patient.status().image->ports.empty()) {
        advice.fix += fmt::format(" If it does listen on {}, add that to its ports.", *number);
    }
    return advice;
}

Advice adviceOnErrors(const Patient& patient)
{
    return {patient.headline("is Ready, and fails requests", "are Ready, and fail requests"),
            fmt::format("{:.3g}% of requests get an error. The probes pass, so Kubernetes sees "
                        "nothing wrong and will not stop.",
                        100 * patient.status().image->errorRate),
            "Watch the error rate during a rollout, with a canary or a guard." +
                patient.undoOffer(),
            containerField(patient.spec(), "image")};
}

Advice adviceOnSelector(const Service& service)
{
    return {fmt::format("The Service {} selects no Pod", service.meta.name),
            service.selector.empty()
                ? "It has no selector, so requests have nowhere to go."
                : fmt::format("No Pod has the labels {}, so requests have nowhere to go.",
                              Selector::of(service.selector).text()),
            "Make its selector match the labels of the Pod template.",
            Field{"spec.selector", service.tree.at({"spec", "selector"}).place()}};
}

Advice adviceOnLock(const Patient& patient)
{
    const Frame& frame = patient.frame;
    const std::string& lock = patient.status().image->exclusive;
    Advice advice{patient.headline("waits for a lock", "wait for a lock"),
                  fmt::format("The program cannot start until it holds the lock {}.", lock),
                  "Wait: the lock is about to be free.",
                  imageField(frame, patient.spec().image, "exclusive")};
    const auto held = frame.locks.find(lock);
    if (held == frame.locks.end()) {
        return advice;
    }
    const Pod& holder = frame.pods[held->second.pod];
    advice.why += fmt::format(" {} has it until it exits.", sentenceCase(namedPod(frame, holder)));
    if (holder.deleted) {
        return advice;
    }
    if (patient.replacesOldPods() && holder.owner != patient.finding.replicaSet) {
        advice.fix = "Use the Recreate strategy, so that the old Pod releases it first, or let a "
                     "Pod be Ready while it stands by.";
        advice.field = deploymentField(*patient.deployment(), {"spec", "strategy", "type"});
    } else {
        advice.fix = "Run one replica, or let a Pod be Ready while it stands by.";
    }
    return advice;
}

Advice adviceOnLostNode(const Patient& patient)
{
    const Pod& pod = patient.pod();
    const NodeState& node = patient.frame.nodes[*pod.node];
    Advice advice{patient.headline("is on a lost node", "are on a lost node")};
    advice.fix =
        fmt::format("Bring {} back. If it is gone for good: {}", node.name(),
                    patient.command("delete pod " + pod.name + " --force --grace-period=0"));
    advice.field = podSpecField(patient.podTemplate(), "tolerations");
    if (pod.deleted) {
        advice.why = fmt::format("{} cannot confirm that the Pod has stopped, so it stays "
                                 "Terminating.",
                                 node.name());
    } else if (node.health == NodeHealth::Silent) {
        advice.why =
            fmt::format("{} stopped reporting at {}, and the control plane has not noticed yet.",
                        node.name(), clockText(node.healthSince));
    } else {
        advice.why = fmt::format(
            "{} has been unreachable since {}. A Pod is replaced only when its toleration expires.",
            node.name(), clockText(node.healthSince));
    }
    return advice;
}

Advice adviceOnPause(const Patient& patient)
{
    const Deployment& deployment = *patient.deployment();
    return {fmt::format("The rollout of {} is paused", deployment.meta.name),
            "While it is paused, the controller replaces no Pod and no deadline runs.",
            "Resume it with: " +
                patient.command("rollout resume deployment/" + deployment.meta.name),
            deploymentField(deployment, {"spec", "paused"})};
}

Advice adviceOnRecreate(const Patient& patient)
{
    return {patient.headline("is not created yet", "are not created yet"),
            "Recreate creates no new Pod until the last old one has exited.",
            "If two versions may run side by side, use RollingUpdate.",
            deploymentField(*patient.deployment(), {"spec", "strategy", "type"})};
}

/// Warns if the suggested fix would make the rollout exceed its progress deadline; else empty.
std::string deadlineCaveat(const Patient& patient)
{
    using enum Trouble;
    const Trouble trouble = patient.finding.trouble;
    const bool freesRoom = trouble == NoRoom || trouble == NoPlace || trouble == OverQuota ||
                           trouble == ClaimInUse || trouble == MultiAttach || trouble == AwaitsLock;
    const bool addsProbe =
        trouble == KilledByProbe || (trouble == Starting && patient.finding.areReady);
    const Deployment* deployment = patient.deployment();
    if (deployment == nullptr || !(freesRoom || addsProbe)) {
        return {};
    }
    const Duration pause =
        estimatedPause(*patient.frame.track, *deployment, freesRoom && patient.replacesOldPods());
    const std::optional<Duration> deadline = raisedDeadline(*deployment, pause);
    return deadline ? fmt::format(" Also raise progressDeadlineSeconds to {}: the rollout can go "
                                  "about {} without progress.",
                                  toSeconds(*deadline), secondsText(pause))
                    : "";
}

} // namespace

Advice adviceOn(const Frame& frame, const Finding& finding)
{
    const Patient patient{frame, finding};
    Advice advice = adviceOn(patient);
    advice.fix += deadlineCaveat(patient);
    return advice;
}

Advice adviceOn(const Patient& patient)
{
    switch (patient.finding.trouble) {
    case Trouble::NodeLost: return adviceOnLostNode(patient);
    case Trouble::OutOfMemory: return adviceOnMemory(patient);
    case Trouble::Crashes: return adviceOnCrash(patient);
    case Trouble::RejectsConfig: return adviceOnBadConfig(patient);
    case Trouble::LacksConfig: return adviceOnMissingConfig(patient);
    case Trouble::ProbePort: return adviceOnProbePort(patient);
    case Trouble::KilledByProbe: return adviceOnProbeKill(patient);
    case Trouble::PullFails: return adviceOnPull(patient);
    case Trouble::NeverServes: return adviceOnNeverServing(patient);
    case Trouble::Hung: return adviceOnHang(patient);
    case Trouble::DependencyAway: return adviceOnDependency(patient);
    case Trouble::WrongPort: return adviceOnPort(patient);
    case Trouble::FailsRequests: return adviceOnErrors(patient);
    case Trouble::NothingSelected: return adviceOnSelector(*patient.finding.service);
    case Trouble::NoRoom: return adviceOnRoom(patient);
    case Trouble::NoPlace: return adviceOnPlacement(patient);
    case Trouble::ClaimInUse:
    case Trouble::MultiAttach: return adviceOnVolume(patient);
    case Trouble::AwaitsLock: return adviceOnLock(patient);
    case Trouble::OverQuota: return adviceOnQuota(patient);
    case Trouble::EvictionBlocked: return adviceOnBudget(patient);
    case Trouble::Paused: return adviceOnPause(patient);
    case Trouble::AwaitsOldPods: return adviceOnRecreate(patient);
    case Trouble::Starting: break;
    }
    if (patient.pod().isRejected() && !patient.pod().owner) {
        return {patient.headline("was rejected by its node", "were rejected by their node"),
                kubeletRejectionText(patient.pod()), "Delete the Pod, and create it again."};
    }
    return adviceOnStart(patient);
}

std::string stallText(const Frame& frame, DeploymentId deployment)
{
    const std::vector<Finding> findings = diagnose(frame).findings;
    const auto gravest = std::ranges::find(findings, deployment, &Finding::deployment);
    return gravest == findings.end() ? std::string() : adviceOn(frame, *gravest).headline + ". ";
}

std::string diagnosisCue(const Frame& frame, const Diagnosis& diagnosis)
{
    const auto gravest = std::ranges::find_if(
        diagnosis.findings, [&](const Finding& finding) { return needsAttention(frame, finding); });
    if (gravest == diagnosis.findings.end()) {
        return {};
    }
    switch (gravest->trouble) {
    case Trouble::Paused: return "Rollout paused";
    case Trouble::EvictionBlocked: return "Drain blocked";
    case Trouble::NothingSelected: return "No endpoints";
    default: break;
    }
    if (gravest->trouble == Trouble::OverQuota && !gravest->replicaSet) {
        return "ReplicaSet refused";
    }
    if (diagnosis.notServing == 0) {
        return gravest->trouble == Trouble::NodeLost ? "Node lost" : "Pods restarting";
    }
    return fmt::format("{} {} not serving", diagnosis.notServing,
                       agree(diagnosis.notServing, "Pod", "Pods"));
}

} // namespace rollscope::explanation
