#include "model/simulation/analysis/warning_notes.h"

#include "model/base/text.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/api/validation.h"
#include "model/simulation/analysis/left_out_kinds.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace rollscope::simulation {
namespace {

/// Autoscalers with a CPU utilization target whose Pods, at the end, lack a request to compare
/// with.
std::vector<Problem> autoscalersWithoutRequests(const Frame& frame)
{
    std::vector<Problem> warnings;
    for (const Autoscaler* autoscaler : frame.all<Autoscaler>()) {
        const Workload* workload =
            frame.findWorkload(autoscaler->target, autoscaler->meta.namespaceName);
        if (!autoscaler->targetUtilization || workload == nullptr || !workload->current ||
            frame.revisions[*workload->current].pods.empty()) {
            continue;
        }
        // A Pod has the requests that a LimitRange adds.
        const PodTemplate& pod =
            *frame.pods[frame.revisions[*workload->current].pods.front()].podTemplate;
        const auto lacking = std::ranges::find_if(pod.containers, [](const Container& each) {
            return each.role != Container::Role::Init && !each.requests.has(cpuResource);
        });
        if (lacking != pod.containers.end() && !pod.podLevelRequests.has(cpuResource)) {
            warnings.push_back(
                {autoscaler->tree.at({"spec", "scaleTargetRef"}).place(),
                 fmt::format("spec.scaleTargetRef: the HorizontalPodAutoscaler {} cannot scale {} "
                             "on CPU, because the container {} has no CPU request.",
                             autoscaler->meta.name, workload->name(), lacking->name)});
        }
    }
    return warnings;
}

/// Services whose selector matches no Pod or Pod template at any time in the run.
std::vector<Problem> servicesWithoutPods(const RunScope& scope)
{
    PodLabelIndex pods;
    for (const Object& object : scope.objects()) {
        const Value& tree = treeOf(object);
        if (const auto workload = workloadIn(object)) {
            pods.add(workload->meta.namespaceName, workload->podTemplate->labels);
        } else if (kindOf(object) == "Service") {
            continue;
        } else if (const Value& pod = kindOf(object) == "Pod" ? tree : podTemplateIn(tree);
                   pod.isSet()) {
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

        if (!service.selector.empty() && !pods.hasMatch(service) && !service.isExternalName) {
            warnings.push_back(
                {service.tree.at({"spec", "selector"}).place(),
                 fmt::format("spec.selector: the Service {} selects no Pod. No workload given in "
                             "the namespace {} has the labels {}.",
                             service.meta.name, service.meta.namespaceName,
                             excerpt(Selector::of(service.selector).text()))});
        }
    }
    return warnings;
}

bool declaresPortNamed(const PodTemplate& pod, const std::string& name)
{
    return std::ranges::any_of(pod.containers, [&](const Container& container) {
        return std::ranges::count(container.ports, name, &ContainerPort::name) > 0;
    });
}

/// Warns about named ports that a Service targets and a release renames or removes. This does not
/// count as downtime while another port of the Service works.
std::vector<Problem> removedPorts(const RunScope& scope)
{
    std::map<std::string, const Service*> services;
    for (const Object& object : scope.objects()) {
        if (const auto* service = std::get_if<std::shared_ptr<const Service>>(&object)) {
            services[qualifiedName((*service)->meta)] = service->get();
        }
    }
    std::vector<Problem> warnings;
    for (const std::string& qualified : scope.underTest()) {
        const PodTemplate& first = *scope.versionsOf(qualified).front()->podTemplate;
        const PodTemplate& last = *scope.versionsOf(qualified).back()->podTemplate;
        for (const auto& [key, service] : services) {
            for (const ServicePort& port : service->ports) {
                const auto* name = std::get_if<std::string>(&port.targetPort);
                if (name != nullptr && serviceSelects(*service, last) &&
                    declaresPortNamed(first, *name) && !declaresPortNamed(last, *name)) {
                    warnings.push_back({last.mainContainer().tree.place(),
                                        fmt::format("The new Pods have no port named {}, so port "
                                                    "{} of the Service {} no longer reaches them.",
                                                    *name, port.port, service->meta.name)});
                }
            }
        }
    }
    return warnings;
}

/// Warns about a port that the run takes away from a Service, or moves to another protocol.
std::vector<Problem> removedServicePorts(const Trace& trace)
{
    const auto portsOf = [](const Service& service) {
        std::set<std::string> ports;
        for (const ServicePort& port : service.ports) {
            ports.insert(fmt::format("{}/{}", port.port, port.protocol));
        }
        return ports;
    };
    std::vector<Problem> warnings;
    for (const Workload& workload : trace.firstFrame().workloads) {
        for (std::size_t index = 0; index < workload.services.size(); ++index) {
            const Service& last = *trace.lastFrame().workloads[workload.id].services[index];
            if (&last == workload.services[index].get()) {
                continue;
            }
            const std::set<std::string> kept = portsOf(last);
            for (const std::string& port : portsOf(*workload.services[index])) {
                if (!kept.contains(port)) {
                    warnings.push_back({last.tree.at({"spec", "ports"}).place(),
                                        fmt::format("The Service {} loses its port {}. Clients "
                                                    "that still use it get no answer. That alone "
                                                    "does not count as downtime.",
                                                    last.meta.name, port)});
                }
            }
        }
    }
    return warnings;
}

struct RefusalWarning {
    Problem problem;
    bool isDecisive = false;
};

/// The objects that a command could not write. A refused release is reported as an outcome instead.
/// A partly applied file is decisive, unless the focus's own release was refused with it.
std::vector<RefusalWarning> refusedObjects(const Trace& trace)
{
    const WorkloadId focus = trace.firstFrame().focused().id;
    std::vector<RefusalWarning> refusals;
    for (const Event& event : trace.events()) {
        const auto* ran = event.as<CommandRan>();
        if (ran == nullptr) {
            continue;
        }
        const Command& command = *ran->command;
        const bool isDecisive =
            command.kind == CommandKind::Apply &&
            std::ranges::none_of(command.refusedWrites,
                                 [&](const RefusedWrite& write) { return write.release == focus; });
        for (const RefusedWrite& refused : command.refusedWrites) {
            if (!refused.release) {
                const std::string text =
                    fmt::format("The run goes on although kubectl {} fails for the {} {}: {}.",
                                commandWords(command.kind), refused.kind, excerpt(refused.name),
                                refused.reason);
                refusals.push_back({{ran->place, text}, isDecisive});
            }
        }
    }
    return refusals;
}

/// The latest tree of each given Secret and ConfigMap, by "Kind namespace/name".
using SecretsAndConfigMaps = std::map<std::string, Value>;

/// False for a Secret or ConfigMap with no keys at all, which a controller is assumed to fill.
bool lacksKey(const Value& settings, const std::string& key)
{
    bool hasAny = false;
    for (const char* field : {"data", "stringData", "binaryData"}) {
        if (std::ranges::count(settings[field].members(), key, &Member::key) > 0) {
            return false;
        }
        hasAny = hasAny || !settings[field].members().empty();
    }
    return hasAny;
}

/// Mistakes that the API server accepts and that are not simulated, but keep a real container from
/// starting.
std::vector<Problem> startFailures(const PodTemplate& pod, const Container& container,
                                   const SecretsAndConfigMaps& given)
{
    std::vector<Problem> failures;
    const auto add = [&](const Value& field, const std::string& reason) {
        failures.push_back(
            {field.place(),
             fmt::format("The container {} starts in this run, but would not on a cluster: {}.",
                         excerpt(container.name), reason)});
    };
    const auto requireKey = [&](std::string_view kind, const Value& reference, const Value& name,
                                const Value& key) {
        const auto found =
            given.find(fmt::format("{} {}/{}", kind, pod.namespaceName, name.text()));
        if (found != given.end() && !reference["optional"].asBool() &&
            lacksKey(found->second, key.text())) {
            add(key, fmt::format("the {} {} has no key {}", kind, excerpt(name.text()),
                                 excerpt(key.text())));
        }
    };
    for (const Value& variable : container.tree["env"].items()) {
        const Value& from = variable.at({"valueFrom", "secretKeyRef"});
        requireKey("Secret", from, from["name"], from["key"]);
    }
    for (const Value& volume : pod.tree.at({"spec", "volumes"}).items()) {
        if (std::ranges::none_of(container.tree["volumeMounts"].items(), [&](const Value& mount) {
                return mount["name"].text() == volume["name"].text();
            })) {
            continue;
        }
        const bool isSecret = volume["secret"].isSet();
        const Value& source = volume[isSecret ? "secret" : "configMap"];
        for (const Value& item : source["items"].items()) {
            requireKey(isSecret ? "Secret" : "ConfigMap", source,
                       source[isSecret ? "secretName" : "name"], item["key"]);
        }
    }
    const auto security = [&](const char* key) -> const Value& {
        const Value& own = container.tree.at({"securityContext", key});
        return own.isSet() ? own : pod.tree.at({"spec", "securityContext", key});
    };
    if (security("runAsNonRoot").asBool() && security("runAsUser").text() == "0") {
        add(security("runAsUser"), "runAsNonRoot forbids runAsUser 0");
    }
    const Value& limit = container.tree.at({"resources", "limits", "memory"});
    if (const Amount memory = container.limits.of("memory");
        memory > 0 && memory < parseQuantity("memory", "1Mi")) {
        add(limit, fmt::format("its memory limit of {} is less than 1Mi (write Mi for mebibytes)",
                               excerpt(limit.text())));
    }
    return failures;
}

/// Checks the last template of each workload under test.
std::vector<Problem> startFailures(const RunScope& scope)
{
    SecretsAndConfigMaps given;
    for (const Object& object : scope.objects()) {
        if (const std::string& kind = kindOf(object); kind == "Secret" || kind == "ConfigMap") {
            given[kind + ' ' + qualifiedName(metadataOf(object))] = treeOf(object);
        }
    }
    std::vector<Problem> failures;
    for (const std::string& qualified : scope.underTest()) {
        const PodTemplate& pod = *scope.versionsOf(qualified).back()->podTemplate;
        for (const Container& container : pod.containers) {
            const std::vector<Problem> found = startFailures(pod, container, given);
            failures.insert(failures.end(), found.begin(), found.end());
        }
    }
    return failures;
}

struct Write {
    Object object;
    Value applied;
};

std::optional<Write> writeIn(const Event& event)
{
    if (const auto* workload = event.as<WorkloadWritten>()) {
        return Write{objectOf(workload->object), workload->applied};
    }
    if (const auto* node = event.as<NodeWritten>()) {
        return Write{node->object, node->applied};
    }
    const auto* other = event.as<ObjectWritten>();
    return other != nullptr ? std::optional(Write{other->object, other->applied}) : std::nullopt;
}

Note warningNote(const Problem& warning)
{
    return {
        .kind = Note::Kind::Warning, .text = warning.message, .field = {.place = warning.place}};
}

} // namespace

WarningNotes::WarningNotes(const std::vector<Problem>& warnings)
{
    for (const Problem& warning : warnings) {
        m_byText.try_emplace(warning.message, m_notes.size());
        m_notes.push_back(warningNote(warning));
    }
}

void WarningNotes::search(const RunScope& scope, const Trace& trace)
{
    searchWrites(scope, trace);
    for (const Problem& failure : startFailures(scope)) {
        add(failure, true);
    }
    for (const RefusalWarning& refusal : refusedObjects(trace)) {
        add(refusal.problem, refusal.isDecisive);
    }
    for (const Problem& warning : removedPorts(scope)) {
        add(warning, false);
    }
    for (const Problem& warning : removedServicePorts(trace)) {
        add(warning, false);
    }
    for (const Problem& warning : autoscalersWithoutRequests(trace.lastFrame())) {
        add(warning, false);
    }
    for (const Problem& warning : servicesWithoutPods(scope)) {
        add(warning, false);
    }
}

std::vector<Note> WarningNotes::take(std::size_t most) &&
{
    std::ranges::stable_partition(m_notes, &Note::decisive);
    if (m_notes.size() > most + 1) {
        m_notes[most] = warningNote(
            {m_notes[most].field.place,
             fmt::format("There are {} more warnings.", groupedDigits(m_notes.size() - most))});
        m_notes.resize(most + 1);
    }
    return std::move(m_notes);
}

void WarningNotes::add(const Problem& warning, bool isDecisive)
{
    const auto [found, isNew] = m_byText.try_emplace(warning.message, m_notes.size());
    Note& note = isNew ? m_notes.emplace_back(warningNote(warning)) : m_notes[found->second];
    if (isDecisive) {
        note.decisive = true;
        note.remedy = "For a verdict, correct it.";
    }
}

/// Warns about invalid writes. A mistake that the object already had at t = 0 is not decisive,
/// since the cluster must have accepted it.
void WarningNotes::searchWrites(const RunScope& scope, const Trace& trace)
{
    std::map<std::array<std::string_view, 3>, Value> latest; // of the objects that are written
    const auto keyOf = [](const Object& object) -> std::array<std::string_view, 3> {
        return {metadataOf(object).name, metadataOf(object).namespaceName, kindOf(object)};
    };
    for (const Event& event : trace.events()) {
        if (const std::optional<Write> write = writeIn(event)) {
            latest.try_emplace(keyOf(write->object));
        }
    }
    for (const Object& object : scope.starting()) {
        if (const auto found = latest.find(keyOf(object)); found != latest.end()) {
            found->second = treeOf(object);
        }
    }
    const auto searchWrite = [&](const Object& object, const Value& applied) {
        const Value before = std::exchange(latest.at(keyOf(object)), treeOf(object));
        const bool matters = scope.affectsUnderTest(object);
        // Unknown fields are only in what was applied: the stored object has lost them.
        for (const Value& tree : {applied, treeOf(object)}) {
            const std::vector<Problem> found = validationWarnings(tree);
            const std::vector<Problem> known = found.empty() ? found : validationWarnings(before);
            for (const Problem& warning : found) {
                add(warning,
                    matters && std::ranges::count(known, warning.message, &Problem::message) == 0);
            }
        }
        for (const Problem& warning : updateWarnings(before, treeOf(object))) {
            add(warning, matters);
        }
    };
    for (const Event& event : trace.events()) {
        if (const std::optional<Write> write = writeIn(event)) {
            searchWrite(write->object, write->applied);
        }
    }
}

} // namespace rollscope::simulation
