#include "model/input/observed/pod_status.h"

#include "model/base/parse_number.h"
#include "model/input/observed/observation_collector.h"
#include "model/kubernetes/api/trees.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rollscope::input {

namespace {

/// Reads timestamps, and remembers the newest.
class TimestampReader {
public:
    Time operator()(const Value& value) { return note(timestampOf(value)); }
    Time note(Time time)
    {
        m_newest = std::max(m_newest, time);
        return time;
    }
    Time newest() const { return m_newest; }

private:
    Time m_newest = 0s;
};

void observeExit(ObservedContainer& container, int restarts, const Value& terminated,
                 TimestampReader& read)
{
    const Time finished = read(terminated["finishedAt"]);
    if (finished > 0s && restarts >= 0) {
        // A container that could not be started has no start time.
        const Time started = read(terminated["startedAt"]);
        container.runs[restarts] = {started > 0s ? started : finished, finished,
                                    parsedNumber<int>(terminated["exitCode"].text()).value_or(0),
                                    terminated["reason"].text() == "OOMKilled"};
    }
}

void observeContainer(ObservedContainer& container, const Value& status, TimestampReader& read)
{
    constexpr int mostRestarts = 1'000'000;
    const int restarts =
        std::clamp(parsedNumber<int>(status["restartCount"].text()).value_or(0), 0, mostRestarts);
    const Value& state = status["state"];
    const Value& waiting = state["waiting"];
    observeExit(container, waiting.isSet() ? restarts : restarts - 1,
                status.at({"lastState", "terminated"}), read);
    observeExit(container, restarts, state["terminated"], read);
    if (state["running"].isSet()) {
        container.runs.try_emplace(restarts, ObservedRun{read(state["running"]["startedAt"])});
    }
    const std::string& reason = waiting["reason"].text();
    const ReportedWait wait{reason, waiting["message"].text()};
    container.isWaiting =
        reason.find("Image") != std::string::npos || reason.starts_with("CreateContainer");
    if (container.isWaiting && !container.wait) {
        container.wait = {read.newest(), wait};
    }
    container.hasStarted = status["started"].asBool();
    container.isReady = status["ready"].asBool();
}

void observeCondition(ObservedPod& pod, const Value& condition)
{
    const std::string& type = condition["type"].text();
    const bool isTrue = condition["status"].text() == "True";
    const Time changed = std::max(timestampOf(condition["lastTransitionTime"]), pod.created);
    if (type == "Ready") {
        pod.readinessChanged = changed;
    }

    if (type == "PodScheduled" && isTrue) {
        pod.bound = pod.bound.value_or(changed);
    } else if (type == "PodScheduled" && condition["reason"].text() == "Unschedulable") {
        const std::string& message = condition["message"].text();
        pod.unschedulable = {pod.unschedulable ? pod.unschedulable->at : changed,
                             message.empty()
                                 ? "Unschedulable"
                                 : message.substr(0, std::min(message.find(" preemption:"),
                                                              message.find(" no new claims")))};
    } else if (type == "Ready" && isTrue != pod.isReadyAt(never)) {
        // It cannot be Ready before its containers have started, whatever the timestamps say.
        Time at = pod.readiness.empty() ? changed : std::max(changed, pod.readiness.back().at);
        for (const auto& [name, container] : pod.containers) {
            at = isTrue && !container.runs.empty()
                     ? std::max(at, container.runs.rbegin()->second.started)
                     : at;
        }
        pod.readiness.push_back({at, isTrue});
    } else if (type == "ContainersReady") {
        pod.containersReady = isTrue ? std::optional(changed) : std::nullopt;
    }
}

/// The node that a DaemonSet has made a Pod for.
const std::string& nodeOfDaemon(const Value& spec)
{
    for (const Value& term :
         spec.at({"affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution",
                  "nodeSelectorTerms"})
             .items()) {
        for (const Value& field : term["matchFields"].items()) {
            if (field["values"].items().size() == 1) {
                return field["values"].items().front().text();
            }
        }
    }
    return spec["nodeName"].text();
}

/// "4.002s", "1m2.5s" or "350ms", as Go prints a duration.
Duration goDuration(std::string_view text)
{
    double seconds = 0;
    while (!text.empty()) {
        const std::size_t unitAt = std::min(text.find_first_not_of("0123456789."), text.size());
        const std::size_t end = std::min(text.find_first_of("0123456789", unitAt), text.size());
        const std::string_view unit = text.substr(unitAt, end - unitAt);
        const double scale = unit == "h"    ? 3600
                             : unit == "m"  ? 60
                             : unit == "s"  ? 1
                             : unit == "ms" ? 0.001
                                            : 0;
        seconds += scale * parsedNumber<double>(text.substr(0, unitAt)).value_or(0);
        text.remove_prefix(end);
    }
    return fromSeconds(std::min(seconds, toSeconds(24h)));
}

template <typename Predicate>
Value withoutItems(const Value& list, Predicate isAdded)
{
    std::vector<Value> kept;
    std::ranges::remove_copy_if(list.items(), std::back_inserter(kept), isAdded);
    return kept.empty() ? Value() : Value::list(std::move(kept));
}

} // namespace

Time observePod(ObservedPod& pod, const Value& object)
{
    const Value& metadata = object["metadata"];
    const Value& status = object["status"];
    TimestampReader read;
    pod.name = metadata["name"].text();
    pod.created = read(metadata["creationTimestamp"]);
    for (const Value& condition : status["conditions"].items()) {
        read(condition["lastTransitionTime"]);
    }
    for (const char* key : {"initContainerStatuses", "containerStatuses"}) {
        for (const Value& container : status[key].items()) {
            observeContainer(pod.containers[container["name"].text()], container, read);
        }
    }
    for (const Value& condition : status["conditions"].items()) {
        observeCondition(pod, condition);
    }

    const std::string& node = object.at({"spec", "nodeName"}).text();
    pod.node = node.empty() ? nodeOfDaemon(object["spec"]) : node;
    if (!node.empty()) {
        pod.bound = pod.bound.value_or(pod.created);
    }

    // Tools that shorten a dump may leave only the phase.
    if (status["phase"].text() == "Running" && !status["conditions"].isSet() &&
        pod.readiness.empty() &&
        std::ranges::all_of(status["containerStatuses"].items(),
                            [](const Value& each) { return each["ready"].asBool(); })) {
        pod.readiness.push_back({read.newest(), true});
    }
    // deletionTimestamp is when the grace period ends.
    if (const Time ends = timestampOf(metadata["deletionTimestamp"]); ends > 0s) {
        const std::chrono::seconds grace(std::max(
            parsedNumber<int>(metadata["deletionGracePeriodSeconds"].text()).value_or(0), 0));
        const Time began = read.note(std::max(ends - grace, pod.created));
        if (!pod.deleted) {
            pod.deleted = began;
            pod.gracePeriod = grace;
        }
    }
    return read.newest();
}

void observeEvents(ObservedPod& pod, std::span<const ObservedEvent> events, Time end)
{
    const bool isCreating =
        std::ranges::all_of(pod.containers,
                            [](const auto& entry) {
                                return entry.second.runs.empty() &&
                                       (!entry.second.wait ||
                                        entry.second.wait->fact.reason == "ContainerCreating");
                            }) &&
        std::ranges::count(events, "Pulling", &ObservedEvent::reason) == 0;
    for (const ObservedEvent& event : events) {
        const std::string_view message = event.message;
        const auto found = pod.containers.find(event.container);
        if (event.last < pod.created) {
            continue;
        }
        if (found == pod.containers.end()) {
            const bool blocks = event.reason == "FailedMount" ||
                                event.reason == "FailedAttachVolume" ||
                                event.reason == "FailedCreatePodSandBox";
            for (auto& [name, container] : pod.containers) {
                if (blocks && isCreating && !container.wait) {
                    container.wait = {event.first, {"ContainerCreating", event.message}};
                    container.isWaiting = true;
                }
            }
        } else if (const std::size_t at = message.find("\" in ");
                   event.reason == "Pulled" && at != std::string_view::npos) {
            const std::string_view rest = message.substr(at + 5);
            found->second.pull = goDuration(rest.substr(0, rest.find(' ')));
        } else if (message.starts_with("Failed to pull image") && found->second.wait) {
            found->second.wait->fact.message = event.message;

        } else if (message.find("failed liveness probe") != std::string_view::npos) {
            found->second.killedBy = ProbeKind::Liveness;
        } else if (message.find("failed startup probe") != std::string_view::npos) {
            found->second.killedBy = ProbeKind::Startup;
        }
    }
    constexpr Duration longestCreation = 2min;
    for (auto& [name, container] : pod.containers) {
        if (isCreating && !container.wait && pod.bound &&
            pod.deleted.value_or(end) - *pod.bound > longestCreation) {
            container.wait = {*pod.bound + longestCreation, {"ContainerCreating", ""}};
            container.isWaiting = true;
        }
    }
}

Value templateOfPod(const Value& object)
{
    Value labels = object.at({"metadata", "labels"});
    for (const char* key : {templateHashLabel, revisionHashLabel, "pod-template-generation",
                            "statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index"}) {
        labels = labels.with(key, {});
    }
    Value spec = object["spec"];
    std::set<std::string> added;
    const std::string ownClaim = '-' + object.at({"metadata", "name"}).text();
    spec = spec.with("volumes", withoutItems(spec["volumes"], [&](const Value& volume) {
                         const std::string& name = volume["name"].text();
                         const bool isAdded =
                             name.starts_with("kube-api-access-") ||
                             volume.at({"persistentVolumeClaim", "claimName"}).text() ==
                                 name + ownClaim;
                         if (isAdded) {
                             added.insert(name);
                         }
                         return isAdded;
                     }));
    for (const char* key : {"initContainers", "containers"}) {
        std::vector<Value> containers;
        for (const Value& container : spec[key].items()) {
            containers.push_back(container.with(
                "volumeMounts", withoutItems(container["volumeMounts"], [&](const Value& mount) {
                    return added.contains(mount["name"].text());
                })));
        }
        spec = spec.with(key, containers.empty() ? Value() : Value::list(std::move(containers)));
    }
    spec = spec.with("tolerations", withoutItems(spec["tolerations"], [](const Value& toleration) {
                         return toleration["key"].text().starts_with("node.kubernetes.io/") &&
                                toleration["tolerationSeconds"].asNumber() == 300;
                     }));
    if (object.at({"metadata", "labels", "pod-template-generation"}).isSet()) {
        const Value affinity = spec["affinity"].with("nodeAffinity", {});
        spec = spec.with("affinity", affinity.members().empty() ? Value() : affinity);
    }
    for (const char* key : {"nodeName", "hostname", "subdomain", "ephemeralContainers",
                            "preemptionPolicy", "enableServiceLinks"}) {
        spec = spec.with(key, {});
    }
    if (spec["priority"].asNumber() == 0) {
        spec = spec.with("priority", {});
    }
    const Value& restarted = object.at({"metadata", "annotations", restartedAtAnnotation});
    return mapOf({{"metadata",
                   mapOf({{"labels", labels},
                          {"annotations", restarted.isSet()
                                              ? Value().with(restartedAtAnnotation, restarted)
                                              : Value()}})},
                  {"spec", spec}})
        .withPlace(object.place(), Origin::Written);
}

} // namespace rollscope::input
