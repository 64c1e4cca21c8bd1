#include "model/simulation/analysis/run_notes.h"

#include "model/base/text.h"
#include "model/input/notes.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/pre_stop.h"
#include "model/kubernetes/api/priority.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/left_out_kinds.h"
#include "model/simulation/analysis/warning_notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

namespace rollscope::simulation {
namespace {

/// How many fields or kinds one note lists, and how many warnings a run adds.
constexpr std::size_t mostListed = 30;

/// "Deployment shop"
std::string kindAndName(const Object& object)
{
    return fmt::format("{} {}", excerpt(kindOf(object)), excerpt(metadataOf(object).name));
}

bool isDecisiveField(const RunScope& scope, const Object& object, const UnsimulatedFeature& feature)
{
    const bool affectsUnderTest = scope.affectsUnderTest(object);
    if (&feature == &sidecarInjection() && kindOf(object) == "Namespace") {
        return scope.isInjectable(metadataOf(object).name);
    }
    switch (feature.affects) {
    case UnsimulatedFeature::Affects::Details: return false;
    case UnsimulatedFeature::Affects::OwnPods: return affectsUnderTest;
    case UnsimulatedFeature::Affects::PendingPods: return scope.hasUnschedulablePods();
    case UnsimulatedFeature::Affects::Room: break;
    }
    const auto other = workloadIn(object);
    if (affectsUnderTest || other == nullptr) {
        return affectsUnderTest;
    }
    const Value& pod = other->podTemplate->tree["spec"];
    return other->replicas > 0 && requestsResources(pod) &&
           scope.sharesRoom(pod, other->meta.namespaceName);
}

/// Collects what the runs do not simulate, with one note for each reason.
class LeftOutNotes {
public:
    void search(const RunScope& scope, const Trace& trace)
    {
        for (const Object& object : scope.objects()) {
            searchFields(scope, object);
        }
        for (const auto& [object, feature, part] : leftOutObjects(scope)) {
            const Value& tree = treeOf(*object);
            const Field field{"kind", tree["kind"].place()};
            if (feature != nullptr) {
                groupFor(feature).what.add(part + kindAndName(*object), field);
            } else if (const std::string& kind = kindOf(*object);
                       kind == "Service" || kindNamed(kind).isWorkload()) {
                m_kinds.add(fmt::format("{} ({})", kind, excerpt(tree["apiVersion"].text())),
                            field);
            } else {
                const Value& target = tree.at({"spec", "scaleTargetRef", "name"});
                m_kinds.add(kind == "HorizontalPodAutoscaler" &&
                                    !scope.lastFrame().findWorkload(
                                        target.text(), metadataOf(*object).namespaceName)
                                ? kind + " (without its workload)"
                                : excerpt(kind),
                            field);
            }
        }
        searchQuotas(scope, trace);
        searchCommands(trace);
    }

    void addNotes(std::vector<Note>& notes) const
    {
        for (const auto& [feature, what, owners] : m_decisive) {
            const std::string subject = owners.names.empty()
                                            ? joinNames(what.names)
                                            : fmt::format("In {}, {}", joinNames(owners.names),
                                                          joinNames(what.names, mostListed));
            notes.push_back(
                {.kind = Note::Kind::NotSimulated,
                 .text = fmt::format("{} {} not simulated. {}", subject,
                                     what.singularOrPlural("is", "are"), feature->effect),
                 .field = what.first,
                 .decisive = true,
                 .remedy = std::string(feature->remedy)});
        }
        const auto add = [&](const NameList& what, std::string_view pattern) {
            if (!what.names.empty()) {
                notes.push_back(
                    {.kind = Note::Kind::NotSimulated,
                     .text = fmt::format(fmt::runtime(pattern), joinNames(what.names, mostListed),
                                         what.singularOrPlural("is", "are")),
                     .field = what.first});
            }
        };
        add(m_fields, "In the rollout's own objects, {} {} not simulated.");
        add(m_otherFields, "In other objects, {} {} not simulated.");
        add(m_kinds, "Objects of kind {0} are not simulated.");
    }

private:
    struct Group {
        const UnsimulatedFeature* feature = nullptr;
        NameList what;
        NameList owners; ///< the objects that have those fields
    };

    Group& groupFor(const UnsimulatedFeature* feature)
    {
        const auto found = std::ranges::find(m_decisive, feature, &Group::feature);
        return found != m_decisive.end() ? *found : m_decisive.emplace_back(Group{feature});
    }

    void searchFields(const RunScope& scope, const Object& object)
    {
        const auto [entry, isNew] = m_fieldsByObject.try_emplace(object);
        if (isNew) {
            entry->second = unsimulatedFields(object);
        }
        for (const auto& [feature, name, field] : entry->second) {
            if (isDecisiveField(scope, object, *feature)) {
                Group& group = groupFor(feature);
                group.what.add(name, field);
                group.owners.add(kindAndName(object), field);
            } else if (kindOf(object) != "Node" && scope.affectsUnderTest(object)) {
                m_fields.add(name, field);
            } else {
                m_otherFields.add(name, field);
            }
        }
    }

    /// In a dump, a quota says how much of it is used, also by objects that were not given.
    void searchQuotas(const RunScope& scope, const Trace& trace)
    {
        static constexpr UnsimulatedFeature countedOthers{
            .effect = "With the objects that were not given, the quota may refuse a new one.",
            .remedy = "For a verdict, raise the quota or remove its status."};
        static constexpr UnsimulatedFeature usedByOthers{
            .effect = "Pods that were not given already use a part of the quota.",
            .remedy = "For a verdict, add the namespace's Pods (kubectl get pods -o yaml)."};
        for (const Object& object : scope.track().objects) {
            const auto* quota = std::get_if<std::shared_ptr<const ResourceQuota>>(&object);
            if (quota == nullptr || !scope.affectsUnderTest(object)) {
                continue;
            }
            for (const ResourceQuota::Limit& limit : (*quota)->limits) {
                const Value& used = (*quota)->tree.at({"status", "used", limit.key});
                const Amount given = quotaUsed(trace.firstFrame(), **quota, limit);
                const Amount stated = parseQuantity(limit.resource, used.text()).value_or(0);
                const bool countsObjects = limit.counts == ResourceQuota::Counts::Objects;
                // A rollout needs one more revision, even if it deletes an old one afterwards.
                const Amount added =
                    std::max<Amount>(quotaUsed(trace.lastFrame(), **quota, limit) - given,
                                     limit.key == replicaSetCountKey ? 1 : 0);
                if (stated > given &&
                    (!countsObjects || (added > 0 && stated + added > limit.hard))) {
                    Group& group = groupFor(countsObjects ? &countedOthers : &usedByOthers);
                    group.what.add("status.used", {"status.used", used.place()});
                    group.owners.add(kindAndName(object), {});
                }
            }
        }
    }

    void searchCommands(const Trace& trace)
    {
        static constexpr UnsimulatedFeature skipped{
            .effect = "The run goes on without the change.",
            .remedy = "For a verdict, make it with apply, patch, set or scale."};
        for (const Event& event : trace.events()) {
            const auto* ran = event.as<CommandRan>();
            if (ran != nullptr && ran->command->skipsChange) {
                groupFor(&skipped).what.add('"' + excerpt(ran->command->line) + '"',
                                            {"script", ran->place});
            }
        }
    }

    /// Tracks share most of their objects.
    std::unordered_map<Object, std::vector<UnsimulatedField>> m_fieldsByObject;
    std::vector<Group> m_decisive;
    NameList m_fields;
    NameList m_otherFields;
    NameList m_kinds;
};

/// The ports that the workload's newest Pod is assumed to listen on. Nothing if it has no Pod.
std::optional<std::set<int>> portsAssumedFor(const Frame& frame, WorkloadId id)
{
    const auto current = frame.workloads.contains(id) ? frame.workloads[id].current : std::nullopt;
    if (!current || frame.revisions[*current].pods.empty()) {
        return std::nullopt;
    }
    const Pod& pod = frame.pods[frame.revisions[*current].pods.back()];
    std::set<int> ports;
    for (const Service* service : servicesOf(frame.workloads[id])) {
        ports.merge(assumedPorts(frame, pod, service));
    }
    return ports;
}

/// Collects the assumptions that the runs make about their objects.
class AssumptionNotes {
public:
    void search(const RunScope& scope)
    {
        m_given.clear();
        for (const Object& object : scope.objects()) {
            if (const std::string& kind = kindOf(object);
                kind == "ConfigMap" || kind == "Secret" || kind == "PersistentVolumeClaim") {
                m_given.insert(kind + '/' + qualifiedName(metadataOf(object)));
            }
        }
        for (const Object& object : scope.objects()) {
            if (const auto workload = workloadIn(object)) {
                searchReferences(*workload->podTemplate);
                if (scope.affectsUnderTest(object)) {
                    searchHooks(*workload->podTemplate, scope.track());
                    searchClaimTemplates(*workload);
                }
            }
        }
        for (const Object& object : scope.track().objects) {
            const auto workload = workloadIn(object);
            if (workload && scope.track().observationOf(*workload) == nullptr) {
                searchStartingState(*workload, workload == scope.track().focus);
            }
        }
        searchNodes(scope.track());
        for (const NodeGroup& group : scope.track().nodeGroups) {
            m_nodeGroups.add(
                fmt::format("{} after {}", excerpt(group.name), secondsText(group.provisionTime)),
                {"nodes.maxCount", group.tree["maxCount"].place()});
        }
    }

    /// Finds names in an image's `needs` that none of the Pods with that image has.
    void searchNeeds(const RunScope& scope)
    {
        std::map<std::pair<std::string, std::string>, bool> isFound; // by image and name
        for (const Object& object : scope.objects()) {
            const auto workload = workloadIn(object);
            if (workload == nullptr) {
                continue;
            }
            const std::vector<Container>& all = workload->podTemplate->containers;
            for (const Container& container : all) {
                for (const std::string& name : scope.track().image(container.image).needs) {
                    const auto needed = std::ranges::find(all, name, &Container::name);
                    isFound[{container.image, name}] |=
                        needed != all.end() && needed->role != Container::Role::Init;
                }
            }
        }
        for (const auto& [need, found] : isFound) {
            if (!found) {
                m_unknownNeeds.add(excerpt(need.second),
                                   {fmt::format("images.{}.needs", need.first),
                                    scope.track().image(need.first).tree["needs"].place()});
            }
        }
    }

    /// Finds names in an image's `initSeconds` that no init container with that image has.
    void searchInitTimes(const RunScope& scope)
    {
        for (const auto& [name, image] : scope.track().images) {
            std::map<std::string, Duration, std::less<>> unused = image.initByContainer;
            for (const Object& object :
                 unused.empty() ? std::span<const Object>() : scope.objects()) {
                if (const auto workload = workloadIn(object)) {
                    for (const Container& container : workload->podTemplate->containers) {
                        if (container.image == name && container.role != Container::Role::Main) {
                            unused.erase(container.name);
                        }
                    }
                }
            }
            for (const auto& entry : unused) {
                m_unknownInits.add(excerpt(entry.first),
                                   {fmt::format("images.{}.initSeconds", name),
                                    image.tree["initSeconds"].place()});
            }
        }
    }

    /// A gate that Pods have at t = 0 is known to pass. For a new one, the note is decisive.
    void searchGates(const RunScope& scope)
    {
        std::set<std::string_view> inUse;
        for (const Object& object : scope.starting()) {
            if (const auto workload = workloadIn(object)) {
                const std::vector<std::string>& gates = workload->podTemplate->readinessGates;
                inUse.insert(gates.begin(), gates.end());
            }
        }
        for (const Object& object : scope.objects()) {
            const auto workload = workloadIn(object);
            if (workload == nullptr) {
                continue;
            }
            for (const std::string& gate : workload->podTemplate->readinessGates) {
                if (!scope.track().gates.contains(gate)) {
                    m_gates.add(excerpt(gate),
                                podSpecField(*workload->podTemplate, "readinessGates"));
                    m_hasNewGate |= !inUse.contains(gate) && scope.affectsUnderTest(object);
                }
            }
        }
    }

    /// A port that is in use at t = 0 is known to work. For a new port, the note is decisive.
    void searchPorts(const RunScope& scope, const Trace& trace)
    {
        for (const Workload& workload : trace.lastFrame().workloads) {
            const Metadata& meta = workload.object->meta;
            if (!scope.isUnderTest(qualifiedName(meta))) {
                continue;
            }
            const auto before = portsAssumedFor(trace.firstFrame(), workload.id);
            const auto after = portsAssumedFor(trace.lastFrame(), workload.id);
            for (const int port : after.value_or(std::set<int>())) {
                (before && !before->contains(port) ? m_newPorts : m_ports)
                    .add(fmt::format("{} in {}", port, meta.name),
                         {"ports", workload.object->podTemplate->mainContainer().tree.place()});
            }
        }
    }

    void addNotes(std::vector<Note>& notes) const
    {
        const auto add = [&](const NameList& what, Note::Topic topic, std::string text) {
            if (!what.names.empty()) {
                notes.push_back({Note::Kind::Assumed, topic, std::move(text), what.first});
            }
        };
        add(m_emptyNodes, Note::Topic::Other,
            fmt::format("No other Pods run on the node{} {}, since none were given. To count them, "
                        "add the output of kubectl get pods -A -o yaml.",
                        m_emptyNodes.singularOrPlural("", "s"), joinNames(m_emptyNodes.names)));
        add(m_nodeGroups, Note::Topic::Other,
            fmt::format("Node groups grow by Rollscope's own simple model: for a Pod that finds no "
                        "room, a node joins {}. No node is removed.",
                        joinNames(m_nodeGroups.names)));
        add(m_hooks, Note::Topic::Other,
            fmt::format(
                "A preStop hook does not say how long it takes, so it is assumed to take {}. To "
                "state its length, set preStopSeconds under images in a scenario.",
                joinNames(m_hooks.names)));
        add(m_ports, Note::Topic::Other,
            fmt::format(
                "Something listens on the port{} {}, which a Service or a probe uses and no "
                "container declares. To be sure, add it to the container's ports.",
                m_ports.singularOrPlural("", "s"), joinNames(m_ports.names)));
        if (!m_newPorts.names.empty()) {
            notes.push_back(
                {.text = fmt::format(
                     "After the release, a Service or a probe uses the port{} {}, which no "
                     "container declares. The run assumes that something listens there.",
                     m_newPorts.singularOrPlural("", "s"), joinNames(m_newPorts.names)),
                 .field = m_newPorts.first,
                 .decisive = true,
                 .remedy = "For a verdict, correct the port, or add it to the container's ports."});
        }
        add(m_unknownNeeds, Note::Topic::Other,
            fmt::format("An image needs {}, and no container of that name runs beside it. Its "
                        "requests are assumed to work all the same.",
                        joinNames(m_unknownNeeds.names)));
        add(m_unknownInits, Note::Topic::Other,
            fmt::format("initSeconds names {}, and no init container with that image has that "
                        "name. That time is not used.",
                        joinNames(m_unknownInits.names)));
        if (!m_gates.names.empty()) {
            notes.push_back(
                {.text = fmt::format(
                     "The readiness gate{} {} {} assumed to pass at once. To state a "
                     "delay, or \"registered\" for the load balancer's, set gates in a scenario.",
                     m_gates.singularOrPlural("", "s"), joinNames(m_gates.names),
                     m_gates.singularOrPlural("is", "are")),
                 .field = m_gates.first,
                 .decisive = m_hasNewGate,
                 .remedy =
                     m_hasNewGate ? "A verdict needs it, since a new gate may never pass." : ""});
        }
        add(m_paused, Note::Topic::Other,
            fmt::format("The Deployment{} {} had rolled out before {} paused.",
                        m_paused.singularOrPlural("", "s"), joinNames(m_paused.names),
                        m_paused.singularOrPlural("it was", "they were")));
        add(m_claimTemplates, Note::Topic::Other,
            fmt::format("The claims that {} make{} from volumeClaimTemplates can be mounted on any "
                        "node. A real volume may keep its Pod in one zone.",
                        joinNames(m_claimTemplates.names),
                        m_claimTemplates.singularOrPlural("s", "")));
        add(m_midRollout, Note::Topic::Other,
            fmt::format("The run starts with {} fully rolled out, although {} status shows Pods "
                        "that are old or unavailable.",
                        joinNames(m_midRollout.names),
                        m_midRollout.singularOrPlural("its", "their")));

        if (m_isFocusMidRollout) {
            notes.back().decisive = true;
            notes.back().remedy =
                "To start from the real state, add the output of kubectl get rs,pods -o yaml.";
        }
        for (const auto& [kind, absent] : m_absent) {
            add(absent, Note::Topic::Reference,
                fmt::format("The {}{} {} {} and {}.", kind, absent.singularOrPlural("", "s"),
                            joinNames(absent.names), absent.singularOrPlural("exists", "exist"),
                            kind == "PersistentVolumeClaim"
                                ? "can be mounted on any number of nodes"
                                : absent.singularOrPlural("works", "work")));
        }
    }

private:
    void searchStartingState(const WorkloadObject& workload, bool isFocus)
    {
        if (workload.paused) {
            m_paused.add(workload.meta.name,
                         {"spec.paused", workload.tree.at({"spec", "paused"}).place()});
        }
        const Value& status = workload.dumpedStatus;
        const double replicas = status["replicas"].asNumber();
        if (status["numberUnavailable"].asNumber() > 0 ||
            status["updatedNumberScheduled"].asNumber() <
                status["desiredNumberScheduled"].asNumber() ||
            status["updatedReplicas"].asNumber() < replicas ||
            status["availableReplicas"].asNumber() < replicas ||
            status["unavailableReplicas"].asNumber() > 0) {
            m_midRollout.add(workload.meta.name, {"status", status.place()});

            m_isFocusMidRollout |= isFocus && status["updatedReplicas"].asNumber() < replicas;
        }
    }

    void searchClaimTemplates(const WorkloadObject& workload)
    {
        const Value& claims = workload.tree.at({"spec", "volumeClaimTemplates"});
        if (!claims.items().empty()) {
            m_claimTemplates.add(workload.meta.name, {"spec.volumeClaimTemplates", claims.place()});
        }
    }

    void searchReferences(const PodTemplate& pod)
    {
        const auto refer = [&](const std::string& kind, const Value& name) {
            if (name.isString() &&
                !m_given.contains(fmt::format("{}/{}/{}", kind, pod.namespaceName, name.text()))) {
                m_absent[kind].add(excerpt(name.text()), {"spec.template.spec", name.place()});
            }
        };
        for (const Container& container : pod.containers) {
            for (const Value& variable : container.tree["env"].items()) {
                refer("ConfigMap", variable.at({"valueFrom", "configMapKeyRef", "name"}));
                refer("Secret", variable.at({"valueFrom", "secretKeyRef", "name"}));
            }
            for (const Value& source : container.tree["envFrom"].items()) {
                refer("ConfigMap", source.at({"configMapRef", "name"}));
                refer("Secret", source.at({"secretRef", "name"}));
            }
        }
        const Value& spec = pod.tree["spec"];
        for (const Value& volume : spec["volumes"].items()) {
            refer("ConfigMap", volume.at({"configMap", "name"}));
            refer("Secret", volume.at({"secret", "secretName"}));
            refer("PersistentVolumeClaim", volume.at({"persistentVolumeClaim", "claimName"}));
            for (const Value& source : volume.at({"projected", "sources"}).items()) {
                refer("ConfigMap", source.at({"configMap", "name"}));
                refer("Secret", source.at({"secret", "name"}));
            }
        }
        for (const Value& secret : spec["imagePullSecrets"].items()) {
            refer("Secret", secret["name"]);
        }
    }

    void searchHooks(const PodTemplate& pod, const Track& track)
    {
        for (const Container& container : pod.containers) {
            const Value& hook = container.tree.at({"lifecycle", "preStop"});
            if (hook.isSet() && !statedHookLength(hook) && !track.image(container.image).preStop) {
                m_hooks.add(fmt::format("{} in the container {}", secondsText(container.preStop),
                                        container.name),
                            {"lifecycle.preStop", hook.place()});
            }
        }
    }

    /// Finds Node objects that were given without their Pods. Entries of `nodes` need no note.
    void searchNodes(const Track& track)
    {
        const bool hasPods = std::ranges::any_of(track.objects, [](const Object& object) {
            const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object);
            return pod != nullptr && !(*pod)->podTemplate->placement.nodeName.empty();
        });
        for (const auto& node : track.nodes) {
            if (const Place& place = node->tree["kind"].place();
                place.source && !hasPods && !track.observed) {
                m_emptyNodes.add(node->meta.name, {"kind", place});
            }
        }
    }

    std::set<std::string> m_given; ///< of the kinds that searchReferences looks for
    std::map<std::string, NameList> m_absent;
    NameList m_hooks;
    NameList m_ports;
    NameList m_gates;
    NameList m_unknownNeeds;
    NameList m_unknownInits;
    bool m_hasNewGate = false;
    NameList m_newPorts;
    NameList m_paused;
    NameList m_claimTemplates;
    NameList m_midRollout;

    bool m_isFocusMidRollout = false;
    NameList m_emptyNodes;
    NameList m_nodeGroups;
};

/// Notes on classes that are not given, and on scheduling gates that still hold a Pod at the end.
void addSchedulingNotes(const RunScope& scope, const Frame& last, std::vector<Note>& notes)
{
    NameList classes;
    NameList gates;
    bool isOwnClass = false;
    bool isOwnGate = false;
    const auto isOwn = [&](const Pod& pod) {
        return pod.owner && scope.isUnderTest(qualifiedName(
                                last.workloads[last.ownerOf(pod)->owner].object->meta));
    };
    std::set<const PodTemplate*> seen;
    for (const Pod& pod : last.pods) {
        const PodTemplate& podTemplate = *pod.podTemplate;
        const std::string& name = podTemplate.priority.className;
        if (seen.insert(&podTemplate).second && !name.empty() && pod.priority() == 0 &&
            !podTemplate.tree.at({"spec", "priority"}).isSet() &&
            !findPriority(name, last.objects.ofKind<PriorityClass>())) {
            isOwnClass = isOwnClass || isOwn(pod);
            classes.add(excerpt(name), podSpecField(podTemplate, "priorityClassName"));
        }
        if (pod.isActive() && pod.isGated()) {
            isOwnGate = isOwnGate || isOwn(pod);
            gates.add(excerpt(pod.schedulingGates().front()),
                      podSpecField(podTemplate, "schedulingGates"));
        }
    }
    const auto add = [&](const NameList& what, Note note) {
        note.field = what.first;
        note.remedy = note.decisive ? note.remedy : "";
        if (!what.names.empty() && std::ranges::count(notes, note.text, &Note::text) == 0) {
            notes.push_back(std::move(note));
        }
    };
    // On generated nodes, whether a Pod would have to wait is not known.
    add(classes,
        {.text = fmt::format("The priorityClassName {} stands for the value 0. With another, a Pod "
                             "that finds no room may preempt others, old replicas too.",
                             joinNames(classes.names)),
         .decisive =
             scope.hasUnschedulablePods() || (isOwnClass && scope.track().nodesAreGenerated),
         .remedy = "For a verdict, add the output of kubectl get priorityclasses -o yaml."});
    add(gates, {.text = fmt::format("Nothing removes {} from schedulingGates. In a cluster, "
                                    "another controller decides when such a Pod may be scheduled.",
                                    joinNames(gates.names)),
                .decisive = isOwnGate,
                .remedy = "For a verdict on Pods that are let through, remove schedulingGates."});
}

/// A generated cluster of one node hides that Pods on two nodes cannot share a ReadWriteOnce claim.
std::optional<Note> sharedClaimNote(const RunScope& scope, const Frame& last)
{
    const Track& track = scope.track();
    if (!(track.nodesAreGenerated || track.onlyGpusAreGiven) || track.nodes.size() > 1) {
        return std::nullopt;
    }
    for (const std::string& qualified : scope.underTest()) {
        const WorkloadObject& workload = *scope.versionsOf(qualified).back();
        const bool keepsOldPod = !workload.recreates() && workload.bounds().floor() > 0 &&
                                 workload.as<StatefulSet>() == nullptr;
        if (workload.replicas <= 1 && !keepsOldPod) {
            continue;
        }
        for (const std::string& name : workload.podTemplate->claims) {
            const auto* claim = last.find<VolumeClaim>(name, workload.meta.namespaceName);
            if (claim != nullptr && claim->access == VolumeClaim::Access::OneNode) {
                return Note{
                    .text = fmt::format(
                        "Under {}, the Pods of {} share the ReadWriteOnce claim {} on one node. "
                        "A Pod on a second node could not mount it, and the rollout would stall.",
                        workload.strategyType(), excerpt(workload.meta.name), excerpt(name)),
                    .field = {.place = claim->tree.at({"spec", "accessModes"}).place()},
                    .remedy = fmt::format(
                        "For a verdict, add your nodes{}.",
                        workload.hasReplicaSets() ? ", or use one replica with Recreate" : "")};
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Note> notesOf(const Scenario& scenario, std::span<const Trace* const> traces)
{
    WarningNotes warnings(scenario.warnings);
    AssumptionNotes assumptions;
    LeftOutNotes leftOut;
    std::optional<Note> sharedClaim;
    std::vector<Note> scheduling;
    for (const Trace* trace : traces) {
        if (trace->track().isRecorded) {
            continue;
        }
        const RunScope scope(*trace);
        assumptions.search(scope);
        assumptions.searchPorts(scope, *trace);
        assumptions.searchGates(scope);
        assumptions.searchNeeds(scope);
        assumptions.searchInitTimes(scope);
        leftOut.search(scope, *trace);
        warnings.search(scope, *trace);
        addSchedulingNotes(scope, trace->lastFrame(), scheduling);
        if (!sharedClaim) {
            sharedClaim = sharedClaimNote(scope, trace->lastFrame());
            // A track that is only there for comparison does not withhold the first one's verdict.
            if (sharedClaim && trace == traces.front()) {
                sharedClaim->decisive = true;
            } else if (sharedClaim) {
                sharedClaim->remedy.clear();
            }
        }
    }
    std::vector<Note> notes = std::move(warnings).take(scenario.warnings.size() + mostListed);
    notes.insert(notes.end(), scenario.notes.begin(), scenario.notes.end());
    if (sharedClaim) {
        notes.push_back(std::move(*sharedClaim));
    }
    notes.insert(notes.end(), scheduling.begin(), scheduling.end());
    assumptions.addNotes(notes);
    leftOut.addNotes(notes);
    std::ranges::stable_partition(notes, &Note::decisive);
    return notes;
}

std::vector<Note> notesOf(const Scenario& scenario, const Trace& trace)
{
    return notesOf(scenario, std::array{&trace});
}

std::vector<Note> withoutReadingWarnings(std::vector<Note> notes, const Scenario& scenario)
{
    std::erase_if(notes, [&](const Note& note) {
        return note.kind == Note::Kind::Warning &&
               std::ranges::count(scenario.warnings, note.text, &Problem::message) > 0;
    });
    return notes;
}

bool hasDecisiveNote(std::span<const Note> notes)
{
    return std::ranges::any_of(notes, &Note::decisive);
}

} // namespace rollscope::simulation
