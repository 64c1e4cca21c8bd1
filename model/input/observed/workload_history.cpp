#include "model/input/observed/workload_history.h"

#include "model/base/limits.h"
#include "model/base/parse_number.h"
#include "model/base/yaml/field_reader.h"
#include "model/input/observed/pod_status.h"
#include "model/kubernetes/api/patch.h"
#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/read_template.h"
#include "model/kubernetes/api/trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rollscope::input {

namespace {

/// A controller's answer to a change comes within this time, as timestamps count whole seconds.
constexpr Duration reactionTime = 2s;

int countIn(const Value& value)
{
    return std::clamp(parsedNumber<int>(value.text()).value_or(0), 0, limits::replicas);
}

/// Absent if only the revision's Pods were seen.
Value storedTemplateOf(const SeenRevision& revision)
{
    const Value& object = revision.object;
    const Value stored =
        (object["data"].isSet() ? object["data"] : object).at({"spec", "template"});
    return stored.isMap()
               ? stored.with("$patch", {}).withAt({"metadata", "labels", templateHashLabel}, {})
               : Value();
}

/// Whether Pods like this one come from the template. Admission may have added to them.
bool isMadeFrom(const PodTemplate& pod, const PodTemplate& podTemplate)
{
    const auto isAmongPods = [&](const Container& wanted) {
        const auto found = std::ranges::find(pod.containers, wanted.name, &Container::name);
        return found != pod.containers.end() && found->image == wanted.image &&
               found->tree["command"] == wanted.tree["command"] &&
               found->tree["args"] == wanted.tree["args"] &&
               std::ranges::includes(
                   found->requests, wanted.requests, {},
                   [](const Resources::Entry& each) { return std::pair(each.name, each.amount); },
                   [](const Resources::Entry& each) {
                       return std::pair(each.name, each.amount);
                   }) &&
               std::ranges::all_of(wanted.env, [&](const EnvVariable& variable) {
                   return std::ranges::any_of(found->env, [&](const EnvVariable& own) {
                       return own.name == variable.name && own.value == variable.value;
                   });
               });
    };
    const auto restart = [](const PodTemplate& each) {
        return each.tree.at({"metadata", "annotations", restartedAtAnnotation});
    };
    return restart(pod) == restart(podTemplate) &&
           std::ranges::all_of(podTemplate.containers, isAmongPods);
}

/// Only a Deployment has a condition for it. Other kinds report it in an Event.
std::optional<Timed<std::string>> refusalOf(const SeenWorkload& seen, const Observations& cluster)
{
    Time lastPod = 0s;
    for (const auto& [key, pod] : seen.pods) {
        lastPod = std::max(lastPod, pod.pod.created);
    }
    std::optional<Timed<std::string>> refusal = seen.refusal;
    std::vector<std::string> subjects{objectKey(seen.kind, seen.namespaceName, seen.name)};
    for (const auto& [name, revision] : seen.revisions) {
        subjects.push_back(objectKey("ReplicaSet", seen.namespaceName, name));
    }
    for (const std::string& subject : subjects) {
        const auto found = cluster.events.find(subject);
        for (const ObservedEvent& event :
             found != cluster.events.end() ? found->second : std::span<const ObservedEvent>()) {
            if (event.reason == "FailedCreate" && event.last >= lastPod &&
                (!refusal || refusal->fact.empty())) {
                refusal = {event.last, event.message};
            }
        }
    }
    return refusal;
}

class HistoryBuilder {
public:
    HistoryBuilder(SeenWorkload& seen, const ObservationCollector& collector, Problems& problems)
        : m_seen(seen), m_collector(collector), m_problems(problems)
    {
    }

    std::optional<ObservedWorkload> build(const std::shared_ptr<const WorkloadObject>& given) &&;

private:
    void addRevisions(const WorkloadObject* given);
    void addPods();
    void addAssumedPods(std::size_t revision);

    void addInjectedContainers(const ObservedPod& pod);
    void numberRevisions(const WorkloadObject* given);
    void addSizesFromPods(std::size_t revision);
    std::optional<std::size_t> revisionNamed(std::string_view name) const;
    std::optional<std::size_t> revisionOf(const WorkloadObject& object, Time at) const;
    std::optional<std::size_t> dumpedRevisionOf(const WorkloadObject& object) const;
    std::vector<Timed<std::size_t>> releasesInPods() const;
    int activePods(std::size_t revision, Time at) const;
    int guessReplicas() const;
    Value guessObject(std::size_t revision) const;
    void addVersion(Time at, const Value& tree, std::optional<std::size_t> revision);

    SeenWorkload& m_seen;
    const ObservationCollector& m_collector;
    Problems& m_problems;
    ObservedWorkload m_observed;
    std::vector<const SeenRevision*> m_revisions; ///< parallel to the observed ones
    std::vector<Value> m_stored;                  ///< their templates, likewise
};

void HistoryBuilder::addRevisions(const WorkloadObject* given)
{
    std::vector<std::string> claims;
    for (const Value& claim : given ? given->tree.at({"spec", "volumeClaimTemplates"}).items()
                                    : std::span<const Value>()) {
        claims.push_back(claim.at({"metadata", "name"}).text());
    }
    std::map<std::string_view, Time> firstPods;
    for (const auto& [key, pod] : m_seen.pods) {
        Time& first = firstPods.try_emplace(pod.revision, never).first->second;
        first = std::min(first, pod.pod.created);
    }
    std::vector<std::pair<ObservedRevision, const SeenRevision*>> found;
    for (const auto& [name, seen] : m_seen.revisions) {
        const Value& metadata = seen.object["metadata"];
        const Value stored = storedTemplateOf(seen);
        const auto firstPod = firstPods.find(name);
        if (!stored.isSet() && firstPod == firstPods.end()) {
            continue;
        }
        Problems invalid;
        ObservedRevision revision{
            .name = name,
            .created =
                std::min(seen.object.isSet() ? timestampOf(metadata["creationTimestamp"]) : never,
                         firstPod != firstPods.end() ? firstPod->second : never),
            .number = parsedNumber<int>((seen.object["revision"].isSet()
                                             ? seen.object["revision"]
                                             : metadata.at({"annotations", revisionAnnotation}))
                                            .text())
                          .value_or(0),
            .podTemplate =
                given && stored == given->tree.at({"spec", "template"})
                    ? given->podTemplate
                    : readPodTemplate({stored.isSet() ? stored : templateOfPod(seen.firstPod),
                                       stored.isSet() ? "spec.template" : "", invalid},
                                      m_seen.namespaceName, claims)};
        if (revision.podTemplate->containers.empty() && invalid.errors.empty()) {
            invalid.error((stored.isSet() ? seen.object : seen.firstPod).place(),
                          "spec.containers: Required value");
        }
        if (!invalid.errors.empty()) {
            m_problems.add({.errors = firstPod != firstPods.end() ? std::move(invalid.errors)
                                                                  : std::vector<Problem>()});
            continue;
        }
        for (const Member& annotation : metadata["annotations"].members()) {
            if (!annotation.key.starts_with("deployment.kubernetes.io/")) {
                revision.annotations[annotation.key] = annotation.value.text();
            }
        }
        for (const Versioned<int>& size : seen.sizes) {
            revision.sizes.push_back({revision.sizes.empty()
                                          ? revision.created
                                          : m_collector.timeOf(size.resourceVersion),
                                      size.fact});
        }
        found.emplace_back(std::move(revision), &seen);
    }
    std::ranges::stable_sort(found, {}, [](const auto& each) {
        return std::pair(each.first.created, each.first.number);
    });
    for (auto& [revision, seen] : found) {
        m_observed.revisions.push_back(std::move(revision));
        m_revisions.push_back(seen);
        m_stored.push_back(storedTemplateOf(*seen));
    }
}

std::optional<std::size_t> HistoryBuilder::revisionNamed(std::string_view name) const
{
    const auto& all = m_observed.revisions;
    const auto found = std::ranges::find(all, name, &ObservedRevision::name);
    return found == all.end() ? std::nullopt : std::optional<std::size_t>(found - all.begin());
}

void HistoryBuilder::addPods()
{
    const auto& events = m_collector.cluster().events;
    for (auto& [key, seen] : m_seen.pods) {
        if (const std::optional<std::size_t> revision = revisionNamed(seen.revision)) {
            ObservedPod& pod = m_observed.pods.emplace_back(std::move(seen.pod));
            pod.revision = *revision;
            const auto own = events.find(objectKey("Pod", m_seen.namespaceName, pod.name));
            observeEvents(pod, own != events.end() ? own->second : std::span<const ObservedEvent>(),
                          m_collector.cluster().end);
            addInjectedContainers(pod);
        }
    }
    std::ranges::stable_sort(m_observed.pods, {}, &ObservedPod::created);
    // A name is used again only once its Pod is gone.
    std::map<std::string_view, ObservedPod*> byName;
    for (ObservedPod& pod : m_observed.pods) {
        if (ObservedPod* earlier = std::exchange(byName[pod.name], &pod)) {
            earlier->gone = std::min(earlier->gone.value_or(never), pod.created);
            earlier->deleted = std::min(earlier->deleted.value_or(never), *earlier->gone);
        }
    }
    for (std::size_t index = 0; m_seen.pods.empty() && index < m_revisions.size(); ++index) {
        addAssumedPods(index);
    }
    for (std::size_t index = 0; m_seen.kind == "Deployment" && index < m_revisions.size();
         ++index) {
        if (m_observed.revisions[index].sizes.empty()) {
            addSizesFromPods(index);
        }
    }
}

void HistoryBuilder::addInjectedContainers(const ObservedPod& pod)
{
    ObservedRevision& revision = m_observed.revisions[pod.revision];
    for (const auto& [name, container] : pod.containers) {
        const bool hasFailed = (container.wait && !container.wait->fact.message.empty()) ||
                               container.runs.size() > 1 ||
                               (!container.runs.empty() &&
                                container.runs.rbegin()->second.exitCode != 0 && !pod.deleted);
        const bool isUnready = !container.isReady && !container.runs.empty() &&
                               !container.runs.rbegin()->second.finished;
        if (pod.isReadyAt(never) || !(hasFailed || isUnready) ||
            std::ranges::count(revision.podTemplate->containers, name, &Container::name) > 0 ||
            std::ranges::count(revision.injected, name, &Container::name) > 0) {
            continue;
        }
        Problems ignored;
        const auto whole =
            readPodTemplate({templateOfPod(m_revisions[pod.revision]->firstPod), "", ignored},
                            m_seen.namespaceName);
        if (const auto spec = std::ranges::find(whole->containers, name, &Container::name);
            spec != whole->containers.end()) {
            revision.injected.push_back(*spec);
        }
    }
}

/// Stands in for the Pods that a ReplicaSet's status counts.
void HistoryBuilder::addAssumedPods(std::size_t revision)
{
    const Value& status = m_revisions[revision]->object["status"];
    const ObservedRevision& replicaSet = m_observed.revisions[revision];
    for (int index = 0; index < countIn(status["replicas"]); ++index) {
        const bool isReady = index < countIn(status["readyReplicas"]);
        const Time created =
            isReady || m_seen.conditions.empty()
                ? replicaSet.created
                : std::max(replicaSet.created, m_seen.conditions.back().fact.lastProgress);
        ObservedPod pod{.name = fmt::format("{}-{:05}", replicaSet.name, index + 1),
                        .revision = revision,
                        .created = created,
                        .bound = created};
        if (isReady) {
            pod.readiness.push_back({created, true});
        } else {
            for (const Container& container : replicaSet.podTemplate->containers) {
                pod.containers[container.name].runs[0] = {
                    created, container.role == Container::Role::Init ? std::optional(created)
                                                                     : std::nullopt};
            }
        }
        m_observed.pods.push_back(std::move(pod));
        m_observed.lacksPods = true;
    }
}

void HistoryBuilder::addSizesFromPods(std::size_t revision)
{
    std::map<Time, int> changes;
    for (const ObservedPod& pod : m_observed.pods) {
        if (pod.revision == revision) {
            ++changes[pod.created];
            changes[pod.deleted.value_or(pod.created)] -= pod.deleted ? 1 : 0;
        }
    }
    int size = 0;
    for (const auto& [at, change] : changes) {
        size += change;
        m_observed.revisions[revision].sizes.push_back({at, size});
    }
}

/// Revisions that are known only from their Pods count up to the workload's own number.
void HistoryBuilder::numberRevisions(const WorkloadObject* given)
{
    std::vector<ObservedRevision*> unnumbered;
    int last = 0;
    for (ObservedRevision& revision : m_observed.revisions) {
        last = std::max(last, std::min(revision.number, std::numeric_limits<int>::max() / 2));
        revision.number = std::min(revision.number, last);
        if (revision.number <= 0) {
            unnumbered.push_back(&revision);
        }
    }
    if (const auto current = m_observed.versions.front().revision;
        current && !m_collector.isLog()) {
        std::ranges::stable_partition(unnumbered, [&](const ObservedRevision* each) {
            return each != &m_observed.revisions[*current];
        });
        const int own =
            given ? countIn(given->tree.at({"metadata", "annotations", revisionAnnotation})) : 0;
        last = std::max(last, own - static_cast<int>(unnumbered.size()));
    }
    for (ObservedRevision* revision : unnumbered) {
        revision->number = ++last;
    }
}

int HistoryBuilder::activePods(std::size_t revision, Time at) const
{
    return static_cast<int>(std::ranges::count_if(m_observed.pods, [&](const ObservedPod& pod) {
        return pod.revision == revision && pod.isActiveAt(at);
    }));
}

/// Of several revisions that may have the template, the newest that existed by about that time.
std::optional<std::size_t> HistoryBuilder::revisionOf(const WorkloadObject& object, Time at) const
{
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < m_revisions.size(); ++index) {
        const ObservedRevision& revision = m_observed.revisions[index];
        const bool matches = m_stored[index].isSet()
                                 ? m_stored[index] == object.tree.at({"spec", "template"})
                                 : isMadeFrom(*revision.podTemplate, *object.podTemplate);
        if (matches && (!found || revision.created - reactionTime <= at)) {
            found = index;
        }
    }
    return found;
}

/// A manifest lacks the defaults of a stored template, and an edit may have changed it.
std::optional<std::size_t> HistoryBuilder::dumpedRevisionOf(const WorkloadObject& object) const
{
    const Value& status = object.dumpedStatus;
    if (status["updateRevision"].isSet()) {
        return revisionNamed(status["updateRevision"].text());
    }
    const bool hasUpdatedPods =
        countIn(status["updatedReplicas"]) + countIn(status["updatedNumberScheduled"]) > 0;
    if (const std::optional<std::size_t> found = revisionOf(object, never)) {
        const bool isContradicted = !m_stored[*found].isSet() &&
                                    status["observedGeneration"].isSet() && !hasUpdatedPods &&
                                    activePods(*found, never) > 0;
        return isContradicted ? std::nullopt : found;
    }
    std::optional<std::size_t> newest;
    for (std::size_t index = 0; index < m_revisions.size(); ++index) {
        const ObservedRevision& revision = m_observed.revisions[index];
        const bool mayMatch = status.isSet() ? hasUpdatedPods
                                             : revision.podTemplate->mainContainer().image ==
                                                   object.podTemplate->mainContainer().image;
        if (mayMatch && (!newest || revision.number >= m_observed.revisions[*newest].number)) {
            newest = index;
        }
    }
    return newest;
}

/// When the template changed, and to which revision, as the Pods alone show it.
std::vector<Timed<std::size_t>> HistoryBuilder::releasesInPods() const
{
    std::multimap<Time, const ObservedPod*> deletions;
    std::multimap<Time, const ObservedPod*> removals;
    for (const ObservedPod& pod : m_observed.pods) {
        if (pod.deleted) {
            deletions.emplace(*pod.deleted, &pod);
            removals.emplace(pod.gone.value_or(never), &pod);
        }
    }
    const auto near = [](const auto& byTime, Time time) {
        return std::ranges::subrange(byTime.lower_bound(time - reactionTime),
                                     byTime.upper_bound(time));
    };
    std::vector<Timed<std::size_t>> releases;
    for (const ObservedPod& pod : m_observed.pods) {
        const auto isReplaced = [&](const auto& entry) {
            return entry.second->revision == pod.revision && entry.second != &pod;
        };
        if (releases.empty()) {
            releases.push_back({0s, pod.revision});
        } else if (pod.revision != releases.back().fact &&
                   std::ranges::none_of(
                       near(m_seen.kind == "Deployment" ? deletions : removals, pod.created),
                       isReplaced)) {
            // The release may have begun by deleting the Pods that this one has waited for.
            Time began = pod.created;
            for (const auto& [gone, old] : near(removals, pod.created)) {
                began =
                    old->revision == releases.back().fact ? std::min(began, *old->deleted) : began;
            }
            releases.push_back({std::max(began, releases.back().at), pod.revision});
        }
    }
    return releases;
}

int HistoryBuilder::guessReplicas() const
{
    const Time at = m_collector.isLog() ? m_collector.newestInitialPodTime() : never;
    int total = 0;
    int revisionsInUse = 0;
    int stated = 0;
    for (std::size_t index = 0; index < m_revisions.size(); ++index) {
        const int pods = activePods(index, at);
        total += pods;
        revisionsInUse += pods > 0 ? 1 : 0;
        if (pods > 0) {
            stated = countIn(m_revisions[index]->object.at(
                {"metadata", "annotations", "deployment.kubernetes.io/desired-replicas"}));
        }
    }
    if (stated > 0) {
        return stated;
    }
    if (total == 0) {
        return activePods(m_revisions.size() - 1, never);
    }
    // In mid-rollout, the default maxSurge has added a quarter.
    return revisionsInUse > 1 && m_seen.kind == "Deployment" ? std::max(total * 4 / 5, 1) : total;
}

Value HistoryBuilder::guessObject(std::size_t revision) const
{
    const PodTemplate& podTemplate = *m_observed.revisions[revision].podTemplate;
    Labels selector = podTemplate.labels;
    for (const ObservedRevision& other : m_observed.revisions) {
        std::erase_if(selector, [&](const auto& label) {
            return std::ranges::count(other.podTemplate->labels, label) == 0;
        });
    }
    // Under Recreate, a new Pod never exists beside an old one.
    const bool recreates =
        m_seen.kind == "Deployment" && m_revisions.size() > 1 && m_collector.isLog() &&
        std::ranges::all_of(m_observed.pods, [&](const ObservedPod& pod) {
            return pod.revision + 1 == m_revisions.size() ||
                   pod.gone.value_or(never) <= m_observed.revisions[pod.revision + 1].created;
        });
    const Value spec =
        mapOf({{"replicas", m_seen.kind == "DaemonSet" ? Value() : Value::number(guessReplicas())},
               {"selector", Value().with("matchLabels", mapOfLabels(selector))},
               {"strategy", recreates ? Value().with("type", Value::string("Recreate")) : Value()},
               {"template", podTemplate.tree}});
    const SeenRevision& seen = *m_revisions[revision];
    return mapOfLabels({{"apiVersion", "apps/v1"}, {"kind", m_seen.kind}})
        .with("metadata", mapOfLabels({{"name", m_seen.name}, {"namespace", m_seen.namespaceName}}))
        .with("spec", spec)
        .withPlace({(seen.object.isSet() ? seen.object : seen.firstPod).place().source},
                   Origin::Default);
}

void HistoryBuilder::addVersion(Time at, const Value& tree, std::optional<std::size_t> revision)
{
    Problems found;
    if (const std::optional<Object> object = readObject(tree, found)) {
        const std::shared_ptr<const WorkloadObject> workload = workloadIn(*object);
        m_observed.versions.push_back(
            {at, workload, revision ? revision : revisionOf(*workload, at)});
    }
    m_problems.add({.errors = std::move(found.errors)});
}

std::optional<ObservedWorkload>
HistoryBuilder::build(const std::shared_ptr<const WorkloadObject>& given) &&
{
    addRevisions(given.get());
    if (m_revisions.empty()) {
        return std::nullopt;
    }
    addPods();
    m_observed.conditions = m_seen.conditions;

    m_observed.refusal = refusalOf(m_seen, m_collector.cluster());
    m_observed.lacksObject = !given && !m_seen.isWatched;
    if (m_seen.isWatched) {
        for (const Versioned<Value>& object : m_seen.objects) {
            addVersion(m_observed.versions.empty() ? 0s
                                                   : m_collector.timeOf(object.resourceVersion),
                       object.fact, std::nullopt);
        }
    } else if (m_collector.isLog()) {
        m_observed.conditions.clear();
        for (const Timed<std::size_t>& release : releasesInPods()) {
            const bool isGiven = given && dumpedRevisionOf(*given) == release.fact;
            const Value tree = given ? given->tree : guessObject(release.fact);
            addVersion(release.at,
                       isGiven ? tree
                               : tree.withAt({"spec", "template"},
                                             m_observed.revisions[release.fact].podTemplate->tree),
                       release.fact);
        }
    } else if (given) {
        m_observed.versions.push_back({0s, given, dumpedRevisionOf(*given)});
        m_observed.settledRevision = revisionNamed(given->dumpedStatus["currentRevision"].text());
    } else {
        const auto& all = m_observed.revisions;
        const auto newest = static_cast<std::size_t>(
            std::ranges::max_element(
                all, {},
                [](const ObservedRevision& each) { return std::pair(each.number, each.created); }) -
            all.begin());
        addVersion(0s, guessObject(newest), newest);
    }
    if (m_observed.versions.empty()) {
        return std::nullopt;
    }
    numberRevisions(given.get());
    return std::move(m_observed);
}

} // namespace

std::optional<ObservedWorkload> historyOf(SeenWorkload& seen,
                                          const std::shared_ptr<const WorkloadObject>& given,
                                          const ObservationCollector& collector, Problems& problems)
{
    return HistoryBuilder(seen, collector, problems).build(given);
}

void beginHistoryAt(ObservedWorkload& workload, const Observations& observations)
{
    const Time start = observations.isLog ? observations.zero - 1ms : observations.zero;
    std::vector<ObservedVersion>& versions = workload.versions;
    while (versions.size() > 1 && versions[1].at <= start) {
        versions.erase(versions.begin());
    }
    const std::optional<std::size_t> current = versions.front().revision;
    int active = 0;
    bool areCurrent = current && workload.revisions[*current].created <= start;
    bool areReady = true;
    std::optional<std::size_t> oldest;
    for (const ObservedPod& pod : workload.pods) {
        if (pod.isActiveAt(start)) {
            ++active;
            areCurrent = areCurrent && pod.revision == current;
            areReady = areReady && pod.isReadyAt(start);
            oldest = std::min(oldest.value_or(pod.revision), pod.revision);
        }
    }
    if (workload.object().as<StatefulSet>() != nullptr && !workload.settledRevision) {
        workload.settledRevision = oldest;
    }
    std::optional<Progress> progress;
    for (const Timed<Conditions>& change : workload.conditions) {
        progress = change.at <= start ? change.fact.progressing : progress;
    }
    const WorkloadObject& object = workload.object();
    const bool lacksPods =
        object.isScalable() && active < object.replicas && (isDump(object.tree) || active == 0);
    const bool hasReportedCompletion = progress == Progress::NewReplicaSetAvailable;
    workload.isRolledOut = areCurrent && (hasReportedCompletion ||
                                          (areReady && !lacksPods && (!progress || object.paused)));
    workload.isHealthy = workload.isRolledOut && areReady;
}

} // namespace rollscope::input
