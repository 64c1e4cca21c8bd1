#include "model/input/observed/observation_collector.h"

#include "model/base/limits.h"
#include "model/base/parse_number.h"
#include "model/input/object_list.h"
#include "model/input/observed/pod_status.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace rollscope::input {

namespace {

std::int64_t resourceVersionOf(const Value& object)
{
    return parsedNumber<std::int64_t>(object.at({"metadata", "resourceVersion"}).text())
        .value_or(0);
}

/// The name of the revision that a Pod was made from.
std::string revisionNameOf(const Value& pod, const WorkloadName& owner)
{
    const Value& labels = pod.at({"metadata", "labels"});
    if (owner.kind == "Deployment") {
        const std::span<const Value> owners = pod.at({"metadata", "ownerReferences"}).items();
        return !owners.empty() ? owners.front()["name"].text()
                               : owner.name + '-' + labels[templateHashLabel].text();
    }
    const std::string& hash = labels[revisionHashLabel].text();
    return hash.starts_with(owner.name + '-') ? hash : owner.name + '-' + hash;
}

std::optional<Progress> progressNamed(std::string_view reason)
{
    for (int index = 0; index <= static_cast<int>(Progress::ReplicaSetCreateError); ++index) {
        if (reasonName(static_cast<Progress>(index)) == reason) {
            return static_cast<Progress>(index);
        }
    }
    return std::nullopt;
}

Timed<Conditions> conditionsOf(const Value& deployment)
{
    Timed<Conditions> read;
    for (const Value& condition : deployment.at({"status", "conditions"}).items()) {
        const std::string& type = condition["type"].text();
        const Time updated = timestampOf(condition["lastUpdateTime"]);
        read.at = std::max(read.at, updated);
        if (type == "Progressing") {
            read.fact.progressing = progressNamed(condition["reason"].text());
            read.fact.lastProgress = updated;
        } else if (condition["status"].text() == "True") {
            read.fact.available |= type == "Available";
            read.fact.replicaFailure |= type == "ReplicaFailure";
        }
    }
    if (read.fact.isPastDeadline()) {
        const Value& deadline = deployment.at({"spec", "progressDeadlineSeconds"});
        read.fact.lastProgress -=
            std::chrono::seconds(parsedNumber<int>(deadline.text()).value_or(600));
    }
    return read;
}

void noteRefusal(SeenWorkload& seen, const Value& object)
{
    for (const Value& condition : object.at({"status", "conditions"}).items()) {
        if (!seen.refusal && condition["type"].text() == "ReplicaFailure") {
            seen.refusal = {timestampOf(condition["lastTransitionTime"]),
                            condition["message"].text()};
        }
    }
}

/// The first of these keys that is set. The two APIs for Events name their fields differently.
const Value& firstSet(const Value& map, std::initializer_list<std::string_view> keys)
{
    const auto* found =
        std::ranges::find_if(keys, [&](std::string_view key) { return map[key].isSet(); });
    return map[found != keys.end() ? *found : *keys.begin()];
}

} // namespace

Time timestampOf(const Value& value)
{
    return std::max(parseTimestamp(value.text()).value_or(0s), Time{});
}

bool isWatchEvent(const Value& document)
{
    return document["type"].isString() && document["object"].isMap() && !document["kind"].isSet();
}

void ObservationCollector::add(const Value& object)
{
    take(object, Source::Dump);
}

Value ObservationCollector::addWatchEvent(const Value& entry)
{
    m_isLog = true;
    const Value& object = isWatchEvent(entry) ? entry["object"] : entry;
    const std::string& kind = object["kind"].text();
    const std::string& name = object.at({"metadata", "name"}).text();
    // A bookmark has no name, and an error is a Status.
    if (name.empty() ||
        take(object, entry["type"].text() == "DELETED" ? Source::Deletion : Source::Watch) ||
        kind == "Pod") {
        return {};
    }
    return m_otherWatched.insert(objectKey(kind, namespaceOf(object), name)).second ? object
                                                                                    : Value();
}

/// Returns whether the object is wholly accounted for.
bool ObservationCollector::take(const Value& object, Source source)
{
    const std::string& kind = object["kind"].text();
    m_cluster.end =
        std::max(m_cluster.end, timestampOf(object.at({"metadata", "creationTimestamp"})));
    if (kind == "Pod") {
        return addPod(object, source);
    }
    if (kind == "ReplicaSet" || kind == "ControllerRevision") {
        return addRevision(object);
    }
    if (isWorkloadTree(object)) {
        addWorkload(object, source);
        return true;
    }
    if (kind == "Event") {
        addEvent(object);
    } else if (kind == "Node") {
        addNode(object);
    }
    return kind == "Event";
}

SeenWorkload& ObservationCollector::workloadFor(const std::string& kind, const Value& object,
                                                const std::string& name)
{
    const std::string namespaceName = namespaceOf(object);
    const auto [entry, isNew] = m_workloads.try_emplace(objectKey(kind, namespaceName, name));
    if (isNew) {
        entry->second = {kind, namespaceName, name};
    }
    return entry->second;
}

void ObservationCollector::recordTimestamp(const Value& object, Time time)
{
    m_cluster.end = std::max(m_cluster.end, time);
    if (m_isLog && time > 0s) {
        m_clock.emplace(resourceVersionOf(object), time);
    }
}

Time ObservationCollector::timeOf(std::int64_t resourceVersion) const
{
    // A controller answers a change at once, and its answer has a timestamp.
    const auto next = m_clock.lower_bound(resourceVersion);
    if (next == m_clock.end()) {
        return m_cluster.end;
    }
    return next == m_clock.begin() ? next->second : std::max(next->second, std::prev(next)->second);
}

void ObservationCollector::addWorkload(const Value& object, Source source)
{
    SeenWorkload& seen =
        workloadFor(object["kind"].text(), object, object.at({"metadata", "name"}).text());
    const bool isWatched = source != Source::Dump;
    if (seen.isWatched && !isWatched) {
        return;
    }
    if (!std::exchange(seen.isWatched, isWatched)) {
        seen.objects.clear();
        seen.conditions.clear();
    }
    noteRefusal(seen, object);

    if (seen.objects.empty() || seen.objects.back().fact["spec"] != object["spec"]) {
        seen.objects.push_back({resourceVersionOf(object), object});
    }
    if (const Timed<Conditions> read = conditionsOf(object);
        seen.kind == "Deployment" && object.at({"status", "conditions"}).isSet() &&
        (seen.conditions.empty() || seen.conditions.back().fact != read.fact)) {
        if (seen.conditions.empty() || read.at > seen.conditions.back().at) {
            recordTimestamp(object, read.at);
        }
        seen.conditions.push_back(read);
    }
}

bool ObservationCollector::addRevision(const Value& object)
{
    const std::optional<WorkloadName> owner = owningWorkload(object);
    if (!owner) {
        return false;
    }
    SeenWorkload& workload = workloadFor(owner->kind, object, owner->name);
    noteRefusal(workload, object);
    SeenRevision& seen = workload.revisions[object.at({"metadata", "name"}).text()];
    if (!seen.object.isSet()) {
        seen.object = object;
        if (!object.at({"status", "observedGeneration"}).isSet()) {
            recordTimestamp(object, timestampOf(object.at({"metadata", "creationTimestamp"})));
        }
    }
    const std::optional<int> size = parsedNumber<int>(object.at({"spec", "replicas"}).text());
    if (size && (seen.sizes.empty() || (m_isLog && seen.sizes.back().fact != *size))) {
        seen.sizes.push_back(
            {resourceVersionOf(object), std::clamp(*size, 0, 2 * limits::replicas)});
    }
    return true;
}

bool ObservationCollector::addPod(const Value& object, Source source)
{
    const Value& metadata = object["metadata"];
    const std::string& phase = object.at({"status", "phase"}).text();
    const bool isFinished = phase == "Succeeded" || phase == "Failed";
    const std::optional<WorkloadName> owner = owningWorkload(object);
    if (!owner || phase.empty() || (isFinished && source == Source::Dump)) {
        return false;
    }
    SeenWorkload& workload = workloadFor(owner->kind, object, owner->name);
    const std::string key = metadata["name"].text() + ' ' + metadata["uid"].text();
    if (isFinished && !workload.pods.contains(key)) {
        return true;
    }
    const auto [entry, isNew] = workload.pods.try_emplace(key);
    SeenPod& seen = entry->second;
    if (isNew) {
        seen.revision = revisionNameOf(object, *owner);
        Value& first = workload.revisions[seen.revision].firstPod;
        first = first.isSet() ? first : object;
    }

    const Time newest = observePod(seen.pod, object);
    if (isNew && object.at({"status", "conditions"}).isSet()) {
        // It was there when the watch began, or began again.
        m_newestInitialPodTime = m_firstChange == never ? std::max(m_newestInitialPodTime, newest)
                                                        : m_newestInitialPodTime;
    } else if (source != Source::Dump && newest > seen.newest) {
        m_firstChange = std::min(m_firstChange, newest);
    }
    // Only the node controller makes a Pod unready while its containers are ready.
    const ObservedPod& pod = seen.pod;
    if (source == Source::Dump && pod.containersReady && !pod.isReadyAt(never) &&
        pod.readinessChanged > *pod.containersReady &&
        !object.at({"spec", "readinessGates"}).isSet()) {
        m_cluster.unreachableNodes.try_emplace(pod.node, pod.readinessChanged);
    }

    if (newest > seen.newest) {
        recordTimestamp(object, newest);
        seen.newest = newest;
    }
    // Without --output-watch-events, the last word on a Pod is that its grace period is 0.
    const bool isReleased = metadata["deletionGracePeriodSeconds"].text() == "0" &&
                            metadata["finalizers"].items().empty();
    if (source == Source::Deletion ||
        (source == Source::Watch && (isReleased || (isFinished && !seen.pod.deleted)))) {
        seen.pod.deleted = seen.pod.deleted.value_or(seen.newest);
        seen.pod.gone = seen.pod.gone.value_or(seen.newest);
    }
    return true;
}

void ObservationCollector::addEvent(const Value& event)
{
    const Value& subject = firstSet(event, {"involvedObject", "regarding"});
    const std::string& path = subject["fieldPath"].text();
    const std::size_t brace = path.find('{');
    const Time first =
        timestampOf(firstSet(event, {"firstTimestamp", "deprecatedFirstTimestamp", "eventTime"}));
    const Value& source = firstSet(event, {"source", "deprecatedSource"})["component"];
    const Value& count = event["series"].isSet() ? event["series"]["count"]
                                                 : firstSet(event, {"count", "deprecatedCount"});
    ObservedEvent read{
        .isWarning = event["type"].text() == "Warning",
        .reason = event["reason"].text(),
        .from = (source.isSet() ? source
                                : firstSet(event, {"reportingComponent", "reportingController"}))
                    .text(),
        .message = firstSet(event, {"message", "note"}).text(),
        .container =
            brace == std::string::npos ? "" : path.substr(brace + 1, path.size() - brace - 2),
        .first = first,
        .last = std::max(
            {first, timestampOf(firstSet(event, {"lastTimestamp", "deprecatedLastTimestamp"})),
             timestampOf(event["series"]["lastObservedTime"])}),
        .count = parsedNumber<int>(count.text()).value_or(1)};
    m_cluster.end = std::max(m_cluster.end, read.last);
    m_cluster
        .events[objectKey(subject["kind"].text(), subject["namespace"].text(),
                          subject["name"].text())]
        .push_back(std::move(read));
}

void ObservationCollector::addNode(const Value& node)
{
    for (const Value& condition : node.at({"status", "conditions"}).items()) {
        const Time changed = timestampOf(condition["lastTransitionTime"]);
        m_cluster.end =
            std::max({m_cluster.end, changed, timestampOf(condition["lastHeartbeatTime"])});
        if (condition["type"].text() == "Ready" && condition["status"].text() != "True") {
            m_cluster.unreachableNodes[node.at({"metadata", "name"}).text()] = changed;
        }
    }
}

} // namespace rollscope::input
