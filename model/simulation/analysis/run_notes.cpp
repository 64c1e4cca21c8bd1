#include "model/simulation/analysis/run_notes.h"

#include "model/base/text.h"
#include "model/input/notes.h"
#include "model/kubernetes/api/namespaces.h"
#include "model/kubernetes/api/pre_stop.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/api/validation.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/kubernetes/cluster/quota.h"
#include "model/kubernetes/cluster/services.h"
#include "model/simulation/analysis/left_out_kinds.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <sstream>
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

const Deployment* deploymentIn(const Object& object)
{
    const auto* found = std::get_if<std::shared_ptr<const Deployment>>(&object);
    return found != nullptr ? found->get() : nullptr;
}

bool isDecisiveField(const RunScope& scope, const Object& object, const Omission& omission)
{
    const bool concernsJudged = scope.concernsJudged(object);
    if (&omission == &sidecarInjection() && kindOf(object) == "Namespace") {
        return scope.isInjectable(metadataOf(object).name);
    }
    switch (omission.affects) {
    case Omission::Affects::Details: return false;
    case Omission::Affects::OwnPods: return concernsJudged;
    case Omission::Affects::Preemption: return concernsJudged || scope.hasUnschedulablePods();
    case Omission::Affects::PendingPods: return scope.hasUnschedulablePods();
    case Omission::Affects::Room: break;
    }
    const Deployment* other = deploymentIn(object);
    if (concernsJudged || other == nullptr) {
        return concernsJudged;
    }
    const Value& pod = other->podTemplate->tree["spec"];
    return other->replicas > 0 && requestsResources(pod) &&
           scope.sharesRoom(pod, other->meta.namespaceName);
}

/// Whether a kubectl line is one of those that change nothing.
bool onlyReads(const Command& command)
{
    static const std::set<std::string> verbs{"get",     "describe", "logs",    "top",
                                             "wait",    "diff",     "events",  "status",
                                             "history", "explain",  "version", "port-forward"};
    std::istringstream words(command.line);
    for (std::string word; words >> word;) {
        if (verbs.contains(word)) {
            return true;
        }
    }
    return false;
}

/// Gathers what some runs leave out, so that one note tells of all things of one sort.
class LeftOutNotes {
public:
    void search(const RunScope& scope, const Trace& trace)
    {
        for (const Object& object : scope.objects()) {
            searchFields(scope, object);
        }
        for (const auto& [object, omission] : leftOutObjects(scope)) {
            const Value& tree = treeOf(*object);
            const Field field{"kind", tree["kind"].place()};
            if (omission != nullptr) {
                groupFor(omission).what.add(kindAndName(*object), field);
            } else if (const std::string& kind = kindOf(*object);
                       kind == "Service" || kind == "Deployment") {
                m_kinds.add(fmt::format("{} ({})", kind, excerpt(tree["apiVersion"].text())),
                            field);
            } else {
                m_kinds.add(excerpt(kind), field);
            }
        }
        searchQuotas(scope, trace);
        searchCommands(trace);
    }

    void addNotes(std::vector<Note>& notes) const
    {
        for (const auto& [omission, what, owners] : m_decisive) {
            const std::string subject = owners.names.empty()
                                            ? someNames(what.names)
                                            : fmt::format("In {}, {}", someNames(owners.names),
                                                          someNames(what.names, mostListed));
            notes.push_back({.kind = Note::Kind::NotSimulated,
                             .text = fmt::format("{} {} not simulated. {}", subject,
                                                 what.agreeing("is", "are"), omission->effect),
                             .field = what.first,
                             .decisive = true,
                             .remedy = std::string(omission->remedy)});
        }
        const auto add = [&](const Mentions& what, std::string_view pattern) {
            if (!what.names.empty()) {
                notes.push_back(
                    {.kind = Note::Kind::NotSimulated,
                     .text = fmt::format(fmt::runtime(pattern), someNames(what.names, mostListed),
                                         what.agreeing("is", "are")),
                     .field = what.first});
            }
        };
        add(m_fields, "In the rollout's own objects, {} {} not simulated.");
        add(m_otherFields, "In other objects, {} {} not simulated.");
        add(m_kinds, "Objects of kind {0} are not simulated.");
    }

private:
    struct Group {
        const Omission* omission = nullptr;
        Mentions what;
        Mentions owners; ///< the objects that have those fields
    };

    Group& groupFor(const Omission* omission)
    {
        const auto found = std::ranges::find(m_decisive, omission, &Group::omission);
        return found != m_decisive.end() ? *found : m_decisive.emplace_back(Group{omission});
    }

    void searchFields(const RunScope& scope, const Object& object)
    {
        for (const auto& [omission, name, field] : leftOutFields(object)) {
            if (isDecisiveField(scope, object, *omission)) {
                Group& group = groupFor(omission);
                group.what.add(name, field);
                group.owners.add(kindAndName(object), field);
            } else if (kindOf(object) != "Node" && scope.concernsJudged(object)) {
                m_fields.add(name, field);
            } else {
                m_otherFields.add(name, field);
            }
        }
    }

    /// In a dump, a quota says how much of it is used, also by objects that were not given.
    void searchQuotas(const RunScope& scope, const Trace& trace)
    {
        static constexpr Omission countedOthers{
            .effect = "With the objects that were not given, the quota may refuse a new one.",
            .remedy = "For a verdict, raise the quota or remove its status."};
        static constexpr Omission usedByOthers{
            .effect = "Pods that were not given already use a part of the quota.",
            .remedy = "For a verdict, add the namespace's Pods (kubectl get pods -o yaml)."};
        for (const Object& object : scope.track().objects) {
            const auto* quota = std::get_if<std::shared_ptr<const ResourceQuota>>(&object);
            if (quota == nullptr || !scope.concernsJudged(object)) {
                continue;
            }
            for (const ResourceQuota::Limit& limit : (*quota)->limits) {
                const Value& used = (*quota)->tree.at({"status", "used", limit.key});
                const Amount given = quotaUsed(trace.firstFrame(), **quota, limit);
                const Amount stated = parseQuantity(limit.resource, used.text()).value_or(0);
                const bool countsObjects = limit.counts == ResourceQuota::Counts::Objects;
                // A rollout needs one more ReplicaSet, even if it deletes an old one afterwards.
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
        static constexpr Omission skipped{
            .effect = "The run goes on without the change.",
            .remedy = "For a verdict, make it with apply, patch, set or scale."};
        static constexpr Omission forbidden{
            .effect = "A quota or a LimitRange refuses an object, and Pods that need it would not "
                      "start.",
            .remedy = "For a verdict, raise that limit."};
        for (const Event& event : trace.events()) {
            const auto* ran = event.as<CommandRan>();
            if (ran != nullptr && ran->command->output.find("(Forbidden): error when creating") !=
                                      std::string::npos) {
                groupFor(&forbidden)
                    .what.add(fmt::format("The effect of the error in \"{}\"",
                                          excerpt(ran->command->line)),
                              {"script", ran->place});
            }
            if (ran != nullptr && !ran->command->ok &&
                ran->command->output.find(" is not simulated") != std::string::npos &&
                !onlyReads(*ran->command)) {
                groupFor(&skipped).what.add('"' + excerpt(ran->command->line) + '"',
                                            {"script", ran->place});
            }
        }
    }

    std::vector<Group> m_decisive;
    Mentions m_fields;
    Mentions m_otherFields;
    Mentions m_kinds;
};

/// Gathers what the runs had to assume about their objects.
class AssumptionNotes {
public:
    void search(const RunScope& scope)
    {
        m_given.clear();
        for (const Object& object : scope.objects()) {
            m_given.insert(kindOf(object) + '/' + qualifiedName(metadataOf(object)));
        }
        for (const Object& object : scope.objects()) {
            if (const Deployment* deployment = deploymentIn(object)) {
                searchReferences(*deployment->podTemplate);
                if (scope.concernsJudged(object)) {
                    searchHooks(*deployment->podTemplate, scope.track());
                }
            }
        }
        for (const Object& object : scope.track().objects) {
            if (const Deployment* deployment = deploymentIn(object)) {
                searchStartingState(*deployment);
            }
        }
        searchNodes(scope.track());
    }

    /// The newest Pod of each judged Deployment stands for the rest.
    void searchPorts(const RunScope& scope, const Frame& frame)
    {
        for (const DeploymentState& deployment : frame.deployments) {
            const Metadata& meta = deployment.object->meta;
            if (!scope.isJudged(qualifiedName(meta)) || !deployment.current ||
                frame.replicaSets[*deployment.current].pods.empty()) {
                continue;
            }
            const Pod& pod = frame.pods[frame.replicaSets[*deployment.current].pods.back()];
            for (const Service* service : servicesOf(deployment)) {
                for (const int port : assumedPorts(frame, pod, service)) {
                    m_ports.add(fmt::format("{} in {}", port, meta.name),
                                {"ports", pod.podTemplate->mainContainer().tree.place()});
                }
            }
        }
    }

    void addNotes(std::vector<Note>& notes) const
    {
        const auto add = [&](const Mentions& what, Note::Topic topic, std::string text) {
            if (!what.names.empty()) {
                notes.push_back({Note::Kind::Assumed, topic, std::move(text), what.first});
            }
        };
        add(m_emptyNodes, Note::Topic::Other,
            fmt::format("No other Pods run on the node{} {}, since none were given. To count them, "
                        "add the output of kubectl get pods -A -o yaml.",
                        m_emptyNodes.agreeing("", "s"), someNames(m_emptyNodes.names)));
        add(m_hooks, Note::Topic::Other,
            fmt::format("A preStop hook does not say how long it takes, so it is played as {}. To "
                        "state its length, set preStopSeconds under images in a scenario.",
                        someNames(m_hooks.names)));
        add(m_ports, Note::Topic::Other,
            fmt::format(
                "Something listens on the port{} {}, which a Service or a probe uses and no "
                "container declares. To be sure, add it to the container's ports.",
                m_ports.agreeing("", "s"), someNames(m_ports.names)));
        add(m_paused, Note::Topic::Other,
            fmt::format("The Deployment{} {} had rolled out before {} paused.",
                        m_paused.agreeing("", "s"), someNames(m_paused.names),
                        m_paused.agreeing("it was", "they were")));
        add(m_unsettled, Note::Topic::Other,
            fmt::format("The run starts with {} fully rolled out, although {} status shows Pods "
                        "that are old or unavailable.",
                        someNames(m_unsettled.names), m_unsettled.agreeing("its", "their")));
        for (const auto& [kind, absent] : m_absent) {
            add(absent, Note::Topic::Reference,
                fmt::format("The {}{} {} {} and {}.", kind, absent.agreeing("", "s"),
                            someNames(absent.names), absent.agreeing("exists", "exist"),
                            kind == "PersistentVolumeClaim"
                                ? "can be mounted on any number of nodes"
                                : absent.agreeing("works", "work")));
        }
    }

private:
    void searchStartingState(const Deployment& deployment)
    {
        if (deployment.paused) {
            m_paused.add(deployment.meta.name,
                         {"spec.paused", deployment.tree.at({"spec", "paused"}).place()});
        }
        const Value& status = deployment.dumpedStatus;
        const double replicas = status["replicas"].asNumber();
        if (status["updatedReplicas"].asNumber() < replicas ||
            status["availableReplicas"].asNumber() < replicas ||
            status["unavailableReplicas"].asNumber() > 0) {
            m_unsettled.add(deployment.meta.name, {"status", status.place()});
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

    /// A scenario's `nodes` describe a whole cluster, but Node objects come from a real one.
    void searchNodes(const Track& track)
    {
        const bool hasPods = std::ranges::any_of(track.objects, [](const Object& object) {
            const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object);
            return pod != nullptr && !(*pod)->podTemplate->placement.nodeName.empty();
        });
        for (const auto& node : track.nodes) {
            if (const Place& place = node->tree["kind"].place(); place.source && !hasPods) {
                m_emptyNodes.add(node->meta.name, {"kind", place});
            }
        }
    }

    std::set<std::string> m_given;
    std::map<std::string, Mentions> m_absent;
    Mentions m_hooks;
    Mentions m_ports;
    Mentions m_paused;
    Mentions m_unsettled;
    Mentions m_emptyNodes;
};

/// Services whose selector matches no Pod or Pod template at any time in the run.
std::vector<Problem> servicesWithoutPods(const RunScope& scope)
{
    PodLabelIndex pods;
    for (const Object& object : scope.objects()) {
        const Value& tree = treeOf(object);
        const Value& pod = kindOf(object) == "Pod" ? tree : podTemplateIn(tree);
        if (pod.isSet()) {
            Labels labels;
            for (const Member& label : pod.at({"metadata", "labels"}).members()) {
                labels.emplace(label.key, label.value.text());
            }
            pods.add(metadataOf(object).namespaceName, std::move(labels));
        }
    }
    std::vector<Problem> warnings;
    for (const Object& object : scope.objects()) {
        const auto* found = std::get_if<std::shared_ptr<const Service>>(&object);
        if (found == nullptr) {
            continue;
        }
        const Service& service = **found;
        const Value& spec = service.tree["spec"];
        if (!service.selector.empty() && spec["type"].text() != "ExternalName" &&
            !pods.hasMatch(service)) {
            warnings.push_back(
                {spec["selector"].place(),
                 fmt::format("spec.selector: the Service {} selects no Pod. No workload given in "
                             "the namespace {} has the labels {}.",
                             service.meta.name, service.meta.namespaceName,
                             excerpt(Selector::of(service.selector).text()))});
        }
    }
    return warnings;
}

/// Adds those of a run that are not among the warnings already.
void addRunWarnings(std::vector<Problem>& warnings, std::set<std::string>& seen,
                    const RunScope& scope)
{
    const auto add = [&](const std::vector<Problem>& found) {
        std::ranges::copy_if(found, std::back_inserter(warnings),
                             [&](const Problem& each) { return seen.insert(each.message).second; });
    };
    for (const Object& object : scope.written()) {
        add(validationWarnings(object));
    }
    std::map<std::pair<std::string, std::string>, Value> latest;
    for (const Object& object : scope.objects()) {
        Value& before = latest[{kindOf(object), qualifiedName(metadataOf(object))}];
        add(updateWarnings(std::exchange(before, treeOf(object)), treeOf(object)));
    }
    add(servicesWithoutPods(scope));
}

} // namespace

std::vector<Note> notesOf(const Scenario& scenario, std::span<const Trace* const> traces)
{
    std::vector<Problem> warnings = scenario.warnings;
    std::set<std::string> seen;
    std::ranges::transform(warnings, std::inserter(seen, seen.end()), &Problem::message);
    AssumptionNotes assumptions;
    LeftOutNotes leftOut;
    for (const Trace* trace : traces) {
        const RunScope scope(*trace);
        assumptions.search(scope);
        assumptions.searchPorts(scope, trace->lastFrame());
        leftOut.search(scope, *trace);
        addRunWarnings(warnings, seen, scope);
    }
    if (const std::size_t most = scenario.warnings.size() + mostListed;
        warnings.size() > most + 1) {
        warnings[most].message =
            fmt::format("There are {} more warnings.", groupedDigits(warnings.size() - most));
        warnings.resize(most + 1);
    }

    std::vector<Note> notes;
    for (Problem& warning : warnings) {
        notes.push_back({.kind = Note::Kind::Warning,
                         .text = std::move(warning.message),
                         .field = {.place = warning.place}});
    }
    notes.insert(notes.end(), scenario.notes.begin(), scenario.notes.end());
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

bool hasDecisive(std::span<const Note> notes)
{
    return std::ranges::any_of(notes, &Note::decisive);
}

} // namespace rollscope::simulation
