#include "model/scenario/notes.h"

#include "model/api/namespaces.h"
#include "model/api/read_container.h"
#include "model/api/read_object.h"
#include "model/base/text.h"
#include "model/scenario/script_reach.h"
#include "model/scenario/trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope {
namespace {

Note assumption(Note::Topic topic, std::string text, Field field)
{
    return {Note::Kind::Assumed, topic, std::move(text), std::move(field)};
}

Note omission(std::string text, Field field)
{
    return {Note::Kind::NotSimulated, Note::Topic::Other, std::move(text), std::move(field)};
}

/// Like things that one sentence tells of, and where the first of them stands.
struct Mentions {
    std::vector<std::string> names;
    std::set<std::string> seen;
    Field first;

    void add(const std::string& name, const Field& field)
    {
        if (names.empty()) {
            first = field;
        }
        if (seen.insert(name).second) {
            names.push_back(name);
        }
    }

    std::string_view agreeing(std::string_view one, std::string_view many) const
    {
        return names.size() == 1 ? one : many;
    }
};

std::string machineText(const Node& node)
{
    std::vector<std::string> parts{
        quantityText(cpuResource, node.allocatable.of(cpuResource)) + " CPUs",
        quantityText(memoryResource, node.allocatable.of(memoryResource))};
    for (const auto& [resource, amount] : node.allocatable) {
        if (isExtendedResource(resource)) {
            parts.push_back(resource == gpuResource
                                ? fmt::format("{} GPU{}", amount, amount == 1 ? "" : "s")
                                : fmt::format("{} {}", amount, resource));
        }
    }
    return someNames(parts);
}

std::string clusterText(const Nodes& nodes)
{
    std::set<std::string> machines;
    std::set<std::string> zones;
    for (const auto& node : nodes) {
        machines.insert(machineText(*node));
        if (const auto zone = node->meta.labels.find(zoneLabel); zone != node->meta.labels.end()) {
            zones.insert(zone->second);
        }
    }
    return (nodes.size() == 1 ? "one node" : groupedDigits(std::ssize(nodes)) + " nodes") +
           (machines.size() == 1 ? " of " + *machines.begin() : "") +
           (zones.size() > 1 ? fmt::format(", in {} zones", zones.size()) : "");
}

/// `key` is the image's setting, and `does` what a container does in that time.
void noteUnknownTime(std::vector<Note>& notes, const Scenario& scenario, Note::Topic topic,
                     std::string_view key, const std::string& does)
{
    Mentions unknown;
    bool isAnyKnown = false;
    for (const auto& track : scenario.tracks) {
        Problems ignored;
        const auto reaches = reachOf(*track, ignored);
        for (const std::string& image : reaches.at(qualifiedName(track->focus->meta)).images) {
            const Value& described = track->image(image).tree;
            if (described[key].isSet()) {
                isAnyKnown = true;
            } else {
                unknown.add(image, {fmt::format("images.{}.{}", image, key), described.place()});
            }
        }
    }
    if (!unknown.names.empty()) {
        const std::string subject =
            isAnyKnown ? "A container of " + someNames(unknown.names) : "Each container";
        notes.push_back(
            assumption(topic, fmt::format("{} takes {}.", subject, does), unknown.first));
    }
}

/// Every track's objects, each once, with the focus first.
std::vector<Object> objectsByInterest(const Scenario& scenario)
{
    std::vector<Object> objects;
    std::set<Object> seen;
    const auto add = [&](const Object& object) {
        if (seen.insert(object).second) {
            objects.push_back(object);
        }
    };
    for (const auto& track : scenario.tracks) {
        add(track->focus);
    }
    for (const auto& track : scenario.tracks) {
        std::ranges::for_each(track->objects, add);
    }
    return objects;
}

/// Gathers the objects that Pod templates name and that are not given.
class AbsentReferences {
public:
    explicit AbsentReferences(const std::vector<Object>& objects)
    {
        for (const Object& object : objects) {
            m_given.insert(kindOf(object) + '/' + qualifiedName(metadataOf(object)));
        }
    }

    void search(const PodTemplate& podTemplate)
    {
        m_namespace = podTemplate.namespaceName;
        for (const Container& container : podTemplate.containers) {
            for (const Value& variable : container.tree["env"].items()) {
                refer("ConfigMap", variable.at({"valueFrom", "configMapKeyRef", "name"}));
                refer("Secret", variable.at({"valueFrom", "secretKeyRef", "name"}));
            }
            for (const Value& source : container.tree["envFrom"].items()) {
                refer("ConfigMap", source.at({"configMapRef", "name"}));
                refer("Secret", source.at({"secretRef", "name"}));
            }
        }
        const Value& spec = podTemplate.tree["spec"];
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

    void addNotes(std::vector<Note>& notes) const
    {
        for (const auto& [kind, absent] : m_absent) {
            notes.push_back(
                assumption(Note::Topic::Reference,
                           fmt::format("The {}{} {} {} and {}.", kind, absent.agreeing("", "s"),
                                       someNames(absent.names), absent.agreeing("exists", "exist"),
                                       kind == "PersistentVolumeClaim"
                                           ? "can be mounted on any number of nodes"
                                           : absent.agreeing("works", "work")),
                           absent.first));
        }
    }

private:
    void refer(const std::string& kind, const Value& name)
    {
        if (name.isString() &&
            !m_given.contains(fmt::format("{}/{}/{}", kind, m_namespace, name.text()))) {
            m_absent[kind].add(name.text(), {"spec.template.spec", name.place()});
        }
    }

    std::set<std::string> m_given;
    std::map<std::string, Mentions> m_absent;
    std::string m_namespace;
};

void noteDeployments(std::vector<Note>& notes, const std::vector<Object>& objects)
{
    AbsentReferences references(objects);
    Mentions hooks;
    Mentions paused;
    for (const Object& object : objects) {
        const auto* found = std::get_if<std::shared_ptr<const Deployment>>(&object);
        if (!found) {
            continue;
        }
        const Deployment& deployment = **found;
        references.search(*deployment.podTemplate);
        if (deployment.paused) {
            paused.add(deployment.meta.name,
                       {"spec.paused", deployment.tree.at({"spec", "paused"}).place()});
        }
        for (const Container& container : deployment.podTemplate->containers) {
            const Value& hook = container.tree.at({"lifecycle", "preStop"});
            if (hook.isSet() && !statedHookLength(hook)) {
                hooks.add(container.name, {"lifecycle.preStop", hook.place()});
            }
        }
    }
    if (!hooks.names.empty()) {
        notes.push_back(assumption(
            Note::Topic::DrainTime,
            fmt::format("The preStop hook of {} takes no time: only a sleep says how long it is.",
                        someNames(hooks.names)),
            hooks.first));
    }
    if (!paused.names.empty()) {
        notes.push_back(
            assumption(Note::Topic::Other,
                       fmt::format("{} {} had rolled out before {} paused.",
                                   paused.agreeing("The Deployment", "The Deployments"),
                                   someNames(paused.names), paused.agreeing("it was", "they were")),
                       paused.first));
    }
    references.addNotes(notes);
}

void noteOmissions(std::vector<Note>& notes, const std::vector<Object>& objects)
{
    static const std::set<std::string_view> autoscalerKinds{"HorizontalPodAutoscaler",
                                                            "ScaledObject"};
    static const std::set<std::string_view> workloadKinds{
        "DaemonSet",  "StatefulSet",           "Job",    "CronJob",
        "ReplicaSet", "ReplicationController", "Rollout"};
    Mentions autoscalers;
    Mentions workloads;
    Mentions otherKinds;
    Mentions fields;
    for (const Object& object : objects) {
        if (std::holds_alternative<std::shared_ptr<const OtherObject>>(object)) {
            const std::string& kind = kindOf(object);
            Mentions& group = autoscalerKinds.contains(kind) ? autoscalers
                              : workloadKinds.contains(kind) ? workloads
                                                             : otherKinds;
            group.add(kind, {"kind", treeOf(object)["kind"].place()});
        }
        for (const Field& field : fieldsNotSimulated(object)) {
            // A preStop of unknown length has a note of its own.
            if (!field.path.ends_with(".preStop")) {
                fields.add(field.path.substr(field.path.rfind('.') + 1), field);
            }
        }
    }
    if (!autoscalers.names.empty()) {
        notes.push_back(
            omission(fmt::format("The {} {} not act: replicas change only by command.",
                                 someNames(autoscalers.names), autoscalers.agreeing("does", "do")),
                     autoscalers.first));
    }
    if (!fields.names.empty()) {
        notes.push_back(
            omission(fmt::format("The field{} {} {} no effect here.", fields.agreeing("", "s"),
                                 someNames(fields.names), fields.agreeing("has", "have")),
                     fields.first));
    }
    if (!workloads.names.empty()) {
        notes.push_back(
            omission(fmt::format("{} objects make no Pods here.", someNames(workloads.names)),
                     workloads.first));
    }
    if (!otherKinds.names.empty()) {
        notes.push_back(
            omission(fmt::format("Objects of kind {} play no part.", someNames(otherKinds.names)),
                     otherKinds.first));
    }
}

} // namespace

std::vector<Note> clusterNotes(const FittedCluster& cluster, std::optional<int> gpus)
{
    const std::string shape = clusterText(cluster.nodes);
    std::vector<Note> notes{
        assumption(Note::Topic::Cluster,
                   gpus ? fmt::format("The cluster's GPUs, {} in all, are on {}.", *gpus, shape)
                        : fmt::format("The cluster is made to fit: {}.", shape),
                   {"nodes"})};
    if (cluster.keepsPodsApart) {
        notes.push_back(
            assumption(Note::Topic::Cluster,
                       "A node or zone is spare for each new Pod, since anti-affinity or a host "
                       "port keeps Pods apart. With none spare, a surge would stall.",
                       {"nodes"}));
    }
    if (!cluster.companionsWanted.empty()) {
        notes.push_back(
            assumption(Note::Topic::Reference,
                       fmt::format("Every node runs a Pod with {}, as a Pod affinity requires.",
                                   someNames(cluster.companionsWanted)),
                       {"nodes"}));
    }
    return notes;
}

std::vector<Note> notesOn(const Scenario& scenario, const Overlay& overlay, std::vector<Note> made)
{
    const ImageBehaviour usual;
    std::vector<Note> notes;
    if (!overlay.start) {
        const bool isProbed = std::ranges::any_of(scenario.tracks, [](const auto& track) {
            return waitsForAProbe(*track->focus->podTemplate);
        });
        noteUnknownTime(
            notes, scenario, Note::Topic::StartTime, "startSeconds",
            secondsText(usual.start) + " to start" +
                (isProbed ? "" : ", but with no readiness probe a Pod counts as Ready at once"));
    }
    if (!overlay.drain) {
        noteUnknownTime(notes, scenario, Note::Topic::DrainTime, "drainSeconds",
                        secondsText(usual.drain) + " to exit after SIGTERM");
    }
    std::ranges::move(made, std::back_inserter(notes));
    const std::vector<Object> objects = objectsByInterest(scenario);
    noteDeployments(notes, objects);
    noteOmissions(notes, objects);
    return notes;
}

} // namespace rollscope
