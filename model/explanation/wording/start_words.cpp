#include "model/base/time.h"
#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

namespace rollscope::explanation {
namespace {

/// The container that a step is about, in the step's first Pod.
struct StartingContainer {
    explicit StartingContainer(const StepFacts& stepFacts)
        : facts(stepFacts), spec(facts.pod().podTemplate->containers[facts.containerIndex()]),
          status(facts.pod().containers[facts.containerIndex()]),
          program(facts.after.programOf(facts.pod(), facts.containerIndex())), image(*program.image)
    {
    }

    /// "One v2 Pod has ..."
    std::string headline(std::string_view one, std::string_view many, std::string_view rest) const
    {
        return sentenceCase(fmt::format("{} {} {}", facts.podsText(), facts.verb(one, many), rest));
    }

    const StepFacts& facts;
    const Container& spec;
    const ContainerStatus& status;
    const Program& program;
    const ImageBehaviour& image;
};

/// "It gets requests from now on"
std::string getsRequestsText(const StepFacts& facts)
{
    const auto& traffic = facts.after.track().traffic;
    const Time now = facts.subject.at;
    const Duration lag = traffic ? registeredAt(*traffic, facts.pod(), now) - now : 0s;
    return fmt::format("{} requests {}", facts.verb("It gets", "They get"),
                       lag > 0s ? "after the gateway's lag of " + secondsText(lag) : "from now on");
}

std::string readinessRuleText(const Container& spec)
{
    if (!spec.readinessProbe) {
        return "With no readiness probe, having started is enough.";
    }
    const int passes = spec.readinessProbe->successThreshold;
    return passes == 1 ? "One passed readiness probe is enough."
                       : fmt::format("The readiness probe has passed {} times in a row.",
                                     numberWord(passes));
}

std::string readyWhy(const StartingContainer& container)
{
    const StepFacts& facts = container.facts;
    const Pod& pod = facts.pod();
    if (facts.after.isSimulated() && !container.program.canServe()) {
        return container.spec.readinessProbe
                   ? "The readiness probe checks only that the port is open. The program is still "
                     "loading, so requests that arrive now will fail."
                   : "With no readiness probe, a container is Ready as soon as it starts. The "
                     "program cannot serve yet, and Kubernetes has no way to know.";
    }
    if (const Revision* owner = facts.after.ownerOf(pod);
        owner != nullptr && owner->minReady > 0s) {
        return fmt::format("{}, but the rollout does not count {} as available "
                           "until minReadySeconds have passed, at {}.",
                           getsRequestsText(facts), facts.verb("it", "them"),
                           clockText(pod.readySince + owner->minReady));
    }
    if (requestResultOf(facts.after, pod) == Answer::WrongPort) {
        return container.spec.readinessProbe
                   ? "The probe goes straight to the container's port and "
                     "passes. Requests go to the "
                     "Service's targetPort, where nothing listens."
                   : "Kubernetes does not check the Service's targetPort, and "
                     "nothing listens there.";
    }
    if (requestResultOf(facts.after, pod) == Answer::Errors) {
        return "The probe passes, and that is all Kubernetes checks. It does not see that real "
               "requests fail.";
    }
    if (facts.before.pods[pod.id].wasEverReady) {
        return fmt::format(
            "The readiness check passes again, so {} back among the Service's endpoints.",
            facts.verb("it is", "they are"));
    }
    if (const Time since = pod.containersReadySince.value_or(never); since < facts.subject.at) {
        return fmt::format("The readiness gate has passed, {} after the containers were ready. {}.",
                           durationText(facts.subject.at - since), getsRequestsText(facts));
    }
    if (const auto& traffic = facts.after.track().traffic;
        traffic && traffic->registersLate() && isTrafficTarget(facts.after, pod)) {
        return fmt::format("Kubernetes does not know that the load balancer takes {} to register a "
                           "Pod, and sends it no requests until then.",
                           secondsText(traffic->registrationTime()));
    }
    if (container.spec.postStart > 0s &&
        facts.subject.at == container.status.since + container.spec.postStart) {
        return fmt::format("The postStart hook took {}, and no container is Ready before its hook "
                           "has returned.",
                           secondsText(container.spec.postStart));
    }
    if (const auto cause = facts.subject.cause) {
        const int main = pod.podTemplate->mainContainerIndex();
        if (const int last = containerOf(facts.trace[*cause]).value_or(main); last != main) {
            return fmt::format(
                "A Pod is Ready when all its containers are, and {} was the last. {}.",
                pod.podTemplate->containers[last].name, getsRequestsText(facts));
        }
    }
    const Duration late =
        facts.subject.at - container.status.since - container.image.startOf(container.spec);
    if (facts.after.isSimulated() && container.spec.readinessProbe &&
        container.spec.readinessProbe->successThreshold == 1 && late > 0s &&
        container.image.modelGigabytes == 0 && container.image.exclusive.empty() &&
        container.image.warmUp == 0s) {
        const Probe& probe = *container.spec.readinessProbe;
        if (probe.initialDelay > container.image.startOf(container.spec)) {
            return fmt::format("The program could serve {} ago, but the readiness probe has an "
                               "initialDelaySeconds of {}.",
                               secondsText(late), secondsText(probe.initialDelay));
        }
        return fmt::format("The program could serve {} ago, but the kubelet learns that only from "
                           "the next probe, which comes every {}.",
                           secondsText(late), secondsText(probe.period));
    }
    const Revision* owner = facts.after.ownerOf(pod);
    const int replicas = facts.workload().desired();
    if (owner != nullptr && owner->counts.ready > std::ssize(facts.pods) &&
        owner->counts.ready <= replicas) {
        if (owner->counts.ready == replicas) {
            return fmt::format("Now {} {} Pods that the {} asks for are Ready.",
                               bothOrAll(replicas), owner->version.label,
                               facts.workload().object->kind());
        }
        return fmt::format(
            "That makes {} of the {} that the {} asks for.", numberWord(owner->counts.ready),
            versionPodsText(replicas, owner->version.label), facts.workload().object->kind());
    }
    const int ready = facts.workload().counts.ready;
    return fmt::format("{} {}, which makes {} Ready in all.", readinessRuleText(container.spec),
                       getsRequestsText(facts), counted(ready, "Pod"));
}

} // namespace

Explanation explainReady(const StepFacts& facts)
{
    const StartingContainer container(facts);
    const Time now = facts.subject.at;
    Explanation result{.headline = container.headline("becomes", "become", "Ready"),
                       .why = readyWhy(container)};
    if (container.status.since >= 0s && container.status.since < now) {
        result.arithmetic = {
            {"started", "", clockText(container.status.since)},
            timeLine("Ready", container.status.since, now - container.status.since)};
    }
    if (container.spec.readinessProbe &&
        now - container.status.since == container.image.startOf(container.spec)) {
        result.field = imageField(facts.after, container.spec.image, "startSeconds");
    }
    return result;
}

Explanation explainNeverReady(const StepFacts& facts)
{
    const StartingContainer container(facts);
    if (container.spec.role == Container::Role::Init) {
        return {.headline = container.headline(
                    "is", "are", "stuck in the init container " + container.spec.name),
                .why = "It never finishes. Kubernetes sets no time limit, and starts no main "
                       "container meanwhile.",
                .isHarm = true};
    }
    if (facts.pod().ready) {
        return {.headline = container.headline("counts", "count", "as Ready, and will never serve"),
                .why = "The program has started and does not work. No probe checks that, so "
                       "Kubernetes sends it requests and treats the release as healthy.",
                .isHarm = true};
    }
    const Workload& workload = facts.workload();
    const bool isHeld = workload.wait == RolloutWait::Bounds;
    return {
        .headline = container.headline("runs,", "run,", "but the readiness probe keeps failing"),
        .why = isHeld ? fmt::format("A Pod that is not Ready gets no requests and is not "
                                    "available, so no more {} Pods can stop. The rollout is stuck.",
                                    oldVersionName(facts.after, workload))
                      : "A Pod that is not Ready gets no requests. It is not restarted either: "
                        "a failed readiness probe kills nothing.",
        .isHarm = true};
}

Explanation explainLoaded(const StepFacts& facts)
{
    const StartingContainer container(facts);
    const PodId id = facts.pod().id;
    const auto index = static_cast<std::size_t>(facts.subject.as<ProcessChanged>()->container);
    const Duration ready = facts.subject.at - facts.pod().readySince;
    if (facts.before.programOf(facts.before.pods[id], index).process == Process::Cold) {
        return {.headline = container.headline("is", "are", "warmed up"),
                .why =
                    fmt::format("Readiness did not wait for the warm-up, so for {} requests took "
                                "{} times as long.",
                                secondsText(std::min(ready, container.image.warmUp)),
                                container.image.coldSlowdown)};
    }
    return {.headline = fmt::format("Only now can {} serve", facts.podsText()),
            .why = fmt::format("{} counted as Ready for {} already. A readiness probe that tests "
                               "the program itself would have closed that gap.",
                               facts.verb("It has", "They have"), durationText(ready))};
}

Explanation explainLock(const StepFacts& facts)
{
    const StartingContainer container(facts);
    const std::string& lock = container.image.exclusive;
    if (facts.topic == StepTopic::LockAcquired) {
        return {.headline = container.headline("gets", "get", fmt::format("the lock {}", lock)),
                .why = fmt::format("Its holder has exited. Starting takes {} from now.",
                                   secondsText(container.image.startOf(container.spec)))};
    }
    const Pod& holder = facts.before.pods[facts.before.simulator.locks.at(lock)];
    return {
        .headline = container.headline("starts, and waits", "start, and wait",
                                       fmt::format("for the lock {}", lock)),
        .why = fmt::format(
            "{} holds it until it exits. {}", sentenceCase(podByVersion(facts.before, holder, "a")),
            holder.deleted
                ? "That Pod is already terminating."
                : "If that Pod can stop only after a new one is Ready, each waits for the other."),
        .field = imageField(facts.after, container.spec.image, "exclusive")};
}

Explanation explainVolume(const StepFacts& facts)
{
    const StartingContainer container(facts);
    if (facts.topic == StepTopic::VolumeFreed) {
        return {
            .headline = container.headline("gets", "get", "the volume"),
            .why =
                "The last Pod that used it on the other node is gone, so it can be attached here."};
    }
    const VolumeWait& wait = *facts.subject.as<VolumeChecked>()->wait;
    const Pod& holder = facts.after.pods[wait.holder];
    return {.headline = container.headline("cannot", "cannot",
                                           fmt::format("mount the volume {}", wait.claim)),
            .why = fmt::format(
                "ReadWriteOnce means one node at a time, and {} uses it on {}. Until "
                "that Pod is gone, this is a Multi-Attach error in ContainerCreating.",
                podByVersion(facts.after, holder, "a"), facts.after.nodes[*holder.node].name()),
            .isHarm = true};
}

Explanation explainPull(const StepFacts& facts)
{
    const StartingContainer container(facts);
    const std::string_view image = shortImage(container.spec.image);
    if (const auto* failed = facts.subject.as<PullFailed>()) {
        return {.headline = container.headline("cannot", "cannot", fmt::format("pull {}", image)),
                .why = fmt::format(
                    "That was try number {}. The Pod stays on the node and shows ErrImagePull, "
                    "then ImagePullBackOff; the kubelet tries again in {}, and never gives up.",
                    container.status.failedPulls, durationText(failed->retry - facts.subject.at)),
                .isHarm = true};
    }
    if (facts.pod().deleted) {
        return {.headline = container.headline("has its", "have their", "image, and can stop"),
                .why = "A deletion does not interrupt a pull. The kubelet starts the container, "
                       "and only then stops it, with the whole grace period.",
                .field = imageField(facts.after, container.spec.image, "pullSeconds")};
    }
    return {.headline = container.headline("has its", "have their", "image, and can start"),
            .why = fmt::format("The node did not have {}, and the pull took {}. Each node pulls it "
                               "once; the program then takes {} to start.",
                               image, secondsText(facts.subject.at - facts.pod().bound),
                               secondsText(container.image.startOf(container.spec))),
            .field = imageField(facts.after, container.spec.image, "pullSeconds")};
}

Explanation explainFetched(const StepFacts& facts)
{
    const StartingContainer container(facts);
    const double link = facts.after.track().linkGigabytesPerSecond;
    const Duration alone = fromSeconds(container.image.modelGigabytes / link);
    const Duration took = facts.subject.at - container.status.since;
    return {.headline = container.headline("has", "have", "fetched the model"),
            .why = took > alone ? "Pods that load together share one link, so each takes longer: "
                                  "more surge does not finish proportionally sooner."
                                : "It had the link to itself. Now the program has to load it.",
            .arithmetic = {{"alone",
                            fmt::format("{} GB at {} GB/s", container.image.modelGigabytes, link),
                            secondsText(alone)},
                           {"took", "", secondsText(took)}},
            .field = imageField(facts.after, container.spec.image, "modelGigabytes")};
}

Explanation explainMissingConfig(const StepFacts& facts)
{
    const StartingContainer container(facts);
    if (!container.status.reportedReason.empty()) {
        return {.headline = container.headline("cannot", "cannot", "start"),
                .why = fmt::format("The real Pods stayed in {}. {}",
                                   container.status.reportedReason, container.status.missingConfig),
                .isHarm = true};
    }

    return {.headline = container.headline("cannot", "cannot", "start: a setting is missing"),
            .why = fmt::format("There is no {}. The Pod shows CreateContainerConfigError until "
                               "there is.",
                               container.status.missingConfig),
            .isHarm = true};
}

Explanation explainInitDone(const StepFacts& facts)
{
    const StartingContainer container(facts);
    return {.headline = container.headline(
                "finishes", "finish", fmt::format("the init container {}", container.spec.name)),
            .why = "Init containers run one at a time, each to its end, before any main "
                   "container may start."};
}

Explanation explainStartupPassed(const StepFacts& facts)
{
    const StartingContainer container(facts);
    return {.headline = container.headline("passes", "pass", "the startup probe"),
            .why = fmt::format("It delayed the other probes for the {} that starting took. "
                               "Readiness and liveness run from now on.",
                               durationText(facts.subject.at - container.status.since))};
}

} // namespace rollscope::explanation
