#include "model/kubernetes/kubectl/resource.h"

#include "model/base/text.h"
#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/kubectl/field_selector.h"
#include "model/kubernetes/kubectl/pod_labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace rollscope::kubernetes::kubectl {
namespace {

/// Those of a real cluster that are not in the table of kinds.
constexpr std::string_view otherRealTypes =
    "apiservice binding certificatesigningrequest componentstatus componentstatuse cs csidriver "
    "csinode "
    "csistoragecapacitie csistoragecapacity csr deviceclass deviceclasse flowschema ip ipaddress "
    "ipaddresse "
    "podtemplate prioritylevelconfiguration rc replicationcontroller resourceclaim "
    "resourceclaimtemplate "
    "resourceslice runtimeclass runtimeclasse servicecidr vac validatingadmissionpolicybinding "
    "volumeattachment volumeattributesclass volumeattributesclasse";

const ApiKind& kindCalled(std::string_view word)
{
    for (const ApiKind& kind : apiKinds()) {
        if (kind.isCalled(word)) {
            return kind;
        }
    }
    const std::string name = lowerCase(word.substr(0, word.find('.')));
    if (isListed(otherRealTypes, name) ||
        (name.ends_with('s') && isListed(otherRealTypes, name.substr(0, name.size() - 1)))) {
        throw notSimulated(fmt::format("the resource type \"{}\"", word));
    }
    throw Failure(fmt::format("error: the server doesn't have a resource type \"{}\"", word));
}

/// Looks like the random end of a generated name, but depends only on the seed.
std::string nameSuffix(std::string_view seed, std::size_t length)
{
    constexpr std::string_view alphabet = "bcdfghjklmnpqrstvwxz2456789";
    std::uint64_t hash = 0;
    for (const unsigned char character : seed) {
        hash = (hash + character) * 0x9E3779B97F4A7C15U;
    }
    std::string suffix;
    for (; suffix.size() < length; hash /= alphabet.size()) {
        suffix += alphabet[hash % alphabet.size()];
    }
    return suffix;
}

Resource derivedResource(Type type, Metadata meta, const Object* held)
{
    const auto owned = std::make_shared<const Metadata>(std::move(meta));
    return {type, owned->name, owned->namespaceName, &owned->labels, held, owned};
}

/// The namespaces of every cluster, those that are given, and those that objects are in.
std::vector<Resource> namespacesIn(const Frame& frame)
{
    std::map<std::string, const Object*> spaces{{"default", nullptr},
                                                {"kube-node-lease", nullptr},
                                                {"kube-public", nullptr},
                                                {"kube-system", nullptr}};
    for (const Workload& workload : frame.workloads) {
        spaces.emplace(workload.object->meta.namespaceName, nullptr);
    }
    for (const std::vector<Object>& objects : frame.objects.byKind()) {
        for (const Object& object : objects) {
            spaces.emplace(metadataOf(object).namespaceName, nullptr);
            if (kindOf(object) == "Namespace") {
                spaces[metadataOf(object).name] = &object;
            }
        }
    }
    for (const Object& object : frame.deletedObjects.ofKind<OtherObject>()) {
        if (kindOf(object) == "Namespace") {
            spaces.erase(metadataOf(object).name);
        }
    }
    std::vector<Resource> all;
    all.reserve(spaces.size());
    for (const auto& [name, object] : spaces) {
        Labels labels = object != nullptr ? metadataOf(*object).labels : Labels();
        labels["kubernetes.io/metadata.name"] = name;
        all.push_back(derivedResource(Type::Namespace, {name, "", labels, {}}, object));
    }
    return all;
}

/// The Endpoints or the EndpointSlice that a controller keeps for a Service.
Resource endpointsResource(Type type, const Object& service)
{
    const Metadata& own = metadataOf(service);
    Metadata meta{own.name, own.namespaceName, own.labels, {}};
    if (type == Type::Endpoints) {
        meta.labels["endpoints.kubernetes.io/managed-by"] = "endpoint-controller";
    } else {
        meta.name = own.name + '-' + nameSuffix(own.name, 5);
        meta.labels["endpointslice.kubernetes.io/managed-by"] = "endpointslice-controller.k8s.io";
        meta.labels["kubernetes.io/service-name"] = own.name;
    }
    return derivedResource(type, std::move(meta), &service);
}

/// Calls `visit` with each resource of a type, in order of creation.
template <typename Visit>
void visitResources(const Frame& frame, const ApiKind& kind, Visit visit)
{
    const Type type = kind.type.value_or(Type::Other);
    const bool hasNamespace = isNamespaced(kind);
    const auto visitNamed = [&](const Metadata& meta, auto* held) {
        const std::string_view space = meta.namespaceName;
        visit(Resource{type, meta.name, hasNamespace ? space : "", &meta.labels, held});
    };
    const auto visitTemplated = [&](const auto& held, const Labels& labels) {
        visit(Resource{type, held.name, held.podTemplate->namespaceName, &labels, &held});
    };
    if (type == Type::Pod) {
        std::ranges::for_each(frame.pods, [&](const Pod& pod) {
            if (!pod.gone) {
                visitTemplated(pod, labelsOf(pod));
            }
        });
    } else if (type == Type::ReplicaSet || type == Type::ControllerRevision) {
        for (const Workload& workload : frame.workloads) {
            for (const RevisionId id : workload.revisions) {
                if (!workload.deleted && frame.revisions[id].kind() == kind.name) {
                    visitTemplated(frame.revisions[id], frame.revisions[id].podTemplate->labels);
                }
            }
        }
    } else if (kind.isWorkload()) {
        for (const Workload& workload : frame.workloads) {
            if (!workload.deleted && workload.object->kind() == kind.name) {
                visitNamed(workload.object->meta, &workload);
            }
        }
    } else if (type == Type::Node) {
        for (const NodeState& node : frame.nodes) {
            if (!node.deleted) {
                visitNamed(node.object->meta, &node);
            }
        }
    } else if (type == Type::Namespace) {
        std::ranges::for_each(namespacesIn(frame), visit);
    } else if (type == Type::Endpoints || type == Type::EndpointSlice) {
        for (const Object& service : frame.objects.ofKind<Service>()) {
            if (!std::get<std::shared_ptr<const Service>>(service)->selector.empty()) {
                visit(endpointsResource(type, service));
            }
        }
    } else if (type == Type::Other) {
        for (const Object& object : frame.objects.ofKind<OtherObject>()) {
            if (kindOf(object) == kind.name) {
                visitNamed(metadataOf(object), &object);
            }
        }
    } else {
        for (const std::vector<Object>& objects : frame.objects.byKind()) {
            if (!objects.empty() && kindOf(objects.front()) == kind.name &&
                !std::holds_alternative<std::shared_ptr<const OtherObject>>(objects.front())) {
                for (const Object& object : objects) {
                    visitNamed(metadataOf(object), &object);
                }
            }
        }
    }
}

std::vector<Resource> allOfKind(const Frame& frame, const ApiKind& kind)
{
    std::vector<Resource> all;
    visitResources(frame, kind, [&](const Resource& resource) { all.push_back(resource); });
    std::ranges::stable_sort(
        all, {}, [](const Resource& each) { return std::pair(each.namespaceName, each.name); });
    return all;
}

std::optional<Resource> findOfKind(const Frame& frame, const ApiKind& kind, std::string_view name,
                                   std::optional<std::string_view> namespaceName)
{
    std::optional<Resource> found;
    visitResources(frame, kind, [&](const Resource& resource) {
        if (!found && resource.name == name &&
            (resource.namespaceName.empty() || !namespaceName ||
             resource.namespaceName == namespaceName)) {
            found = resource;
        }
    });
    return found;
}

/// Objects of a kind that is not simulated can only be looked at.
void requireSimulated(const CommandCall& call, const ApiKind& kind)
{
    const CommandKind command = call.output.result.command.kind;
    if ((!kind.type || kind.type == Type::Event || kind.type == Type::ControllerRevision) &&
        command != CommandKind::Get && command != CommandKind::Describe &&
        command != CommandKind::Events) {
        throw notSimulated(fmt::format("the resource type \"{}\"", kind.plural()));
    }
}

/// Without `-n`, a name that the context's namespace lacks is looked for in the others.
void addNamed(const CommandCall& call, const ApiKind& kind, std::string_view name,
              std::vector<Resource>& found)
{
    requireSimulated(call, kind);
    std::optional<Resource> named = findOfKind(call.frame, kind, name, call.namespaceName());
    if (!named && !call.arguments.has("namespace")) {
        named = findOfKind(call.frame, kind, name, std::nullopt);
    }
    for (const Resource& event :
         kind.type == Type::Event ? allEvents(call) : std::vector<Resource>()) {
        named = event.name == name ? event : named;
    }
    if (named) {
        found.push_back(*named);
        return;
    }
    if (call.arguments.isOn("ignore-not-found")) {
        return;
    }
    const std::string quoted = fmt::format("{}{} \"{}\"", kind.plural(), kind.group, name);
    const CommandKind command = call.output.result.command.kind;
    if (command == CommandKind::Logs) {
        call.fail(
            fmt::format("error: error from server (NotFound): {} not found in namespace \"{}\"",
                        quoted, call.namespaceName()));
        return;
    }
    const bool scales = command == CommandKind::Scale;
    call.fail(fmt::format(
        "{} {} not found",
        scales ? "error: no objects passed to scale" : "Error from server (NotFound):", quoted));
}

void addListed(const CommandCall& call, const ApiKind& kind, std::vector<Resource>& found)
{
    requireSimulated(call, kind);
    const Selector selector = parseSelector(call.arguments.text("selector"));
    const FieldSelector fields(call.arguments, kind);
    const std::string space = call.namespaceName();
    const bool anySpace = !isNamespaced(kind) || call.arguments.isOn("all-namespaces");
    std::ranges::copy_if(kind.type == Type::Event ? allEvents(call) : allOfKind(call.frame, kind),
                         std::back_inserter(found), [&](const Resource& resource) {
                             return (anySpace || resource.namespaceName == space) &&
                                    selector.matches(*resource.labels) &&
                                    fields.matches(call.frame, resource);
                         });
}

std::vector<Resource> findOperands(const CommandCall& call, std::span<const std::string> operands,
                                   TypeWithoutName bareType)
{
    std::vector<Resource> found;
    const auto hasSlash = [](const std::string& word) { return word.find('/') != word.npos; };
    if (std::ranges::all_of(operands, hasSlash)) {
        for (const std::string_view operand : operands) {
            const std::size_t slash = operand.find('/');
            addNamed(call, kindCalled(operand.substr(0, slash)), operand.substr(slash + 1), found);
        }
        return found;
    }
    if (std::ranges::any_of(operands, hasSlash)) {
        throw Failure("error: there is no need to specify a resource type as a separate argument "
                      "when passing arguments in resource/name form (e.g. 'kubectl get "
                      "resource/<resource_name>' instead of 'kubectl get resource "
                      "resource/<resource_name>'");
    }
    const bool selects = call.arguments.has("selector") || call.arguments.has("field-selector") ||
                         call.arguments.isOn("all");
    if (selects && operands.size() > 1) {
        throw Failure("error: name cannot be provided when a selector is specified");
    }
    for (const ApiKind* kind : kindsNamed(operands.front())) {
        for (const std::string& name : operands.subspan(1)) {
            addNamed(call, *kind, name, found);
        }
        if (operands.size() == 1 && !selects && bareType == TypeWithoutName::NeedsName) {
            throw Failure("error: resource(s) were provided, but no name was specified");
        }
        if (operands.size() == 1) {
            addListed(call, *kind, found);
        }
    }
    return found;
}

} // namespace

std::vector<const ApiKind*> kindsNamed(std::string_view word)
{
    std::vector<const ApiKind*> kinds;
    for (const std::string& given : splitAt(word, ',')) {
        for (const std::string& name :
             splitAt(given == "all" ? "po svc ds deploy rs sts hpa" : given, ' ')) {
            if (const ApiKind* kind = &kindCalled(name); std::ranges::count(kinds, kind) == 0) {
                kinds.push_back(kind);
            }
        }
    }
    return kinds.empty() ? std::vector{&kindCalled(word)} : kinds;
}

bool isNamespaced(const ApiKind& kind)
{
    return !isListed(
        "ClusterRole ClusterRoleBinding CustomResourceDefinition IngressClass "
        "MutatingWebhookConfiguration "
        "Namespace Node PersistentVolume PriorityClass StorageClass ValidatingAdmissionPolicy "
        "ValidatingWebhookConfiguration",
        kind.name);
}

const ApiKind& Resource::kind() const
{
    return type == Type::Other ? kindNamed(kindOf(as<Object>())) : kindOf(type);
}

std::string Resource::reference() const
{
    return fmt::format("{}{}/{}", kind().singular(), kind().group, name);
}

Type typeOf(const WorkloadObject& workload)
{
    return *kindNamed(workload.kind()).type;
}

std::string quotedReference(Type type, std::string_view name)
{
    return fmt::format("{}{} \"{}\"", kindOf(type).plural(), kindOf(type).group, name);
}

std::vector<Resource> allOf(const Frame& frame, Type type)
{
    return allOfKind(frame, kindOf(type));
}

/// Events outlive their objects, so this includes removed Pods and ReplicaSets.
std::vector<Resource> allEvents(const CommandCall& call)
{
    std::vector<Resource> all;
    const auto add = [&](Type type, auto id, const std::string& name, const std::string& space,
                         const PodTemplate* pod = nullptr) {
        for (ApiEvent& event : call.events->eventsOf(call.frame, id)) {
            const std::string suffix =
                nameSuffix(fmt::format("{}{}", event.first.count(), event.message), 12);
            const std::string container =
                pod != nullptr && event.container ? pod->containers[*event.container].name : "";
            all.push_back(derivedResource(
                Type::Event, {fmt::format("{}.{}", name, suffix), space, {}, {}}, nullptr));
            all.back().event = std::make_shared<const ListedEvent>(
                ListedEvent{type, name, container, std::move(event)});
        }
    };
    if (call.events == nullptr) {
        return all;
    }
    for (const NodeState& node : call.frame.nodes) {
        add(Type::Node, node.id, node.name(), "default");
    }
    for (const Workload& workload : call.frame.workloads) {
        add(typeOf(*workload.object), workload.id, workload.name(),
            workload.object->meta.namespaceName);
        if (const Autoscaler* autoscaler = autoscalerOf(call.frame, workload)) {
            add(Type::Autoscaler, static_cast<EventLog::AutoscalerId>(workload.id),
                autoscaler->meta.name, autoscaler->meta.namespaceName);
        }
    }
    for (const Revision& set : call.frame.revisions) {
        add(Type::ReplicaSet, set.id, set.name, set.podTemplate->namespaceName);
    }
    for (const Pod& pod : call.frame.pods) {
        add(Type::Pod, pod.id, pod.name, pod.podTemplate->namespaceName, pod.podTemplate.get());
    }
    std::ranges::stable_sort(all, {}, [](const Resource& each) { return each.event->event.last; });
    return all;
}

std::optional<Resource> findResource(const Frame& frame, Type type, std::string_view name,
                                     std::optional<std::string_view> namespaceName)
{
    return findOfKind(frame, kindOf(type), name, namespaceName);
}

std::vector<Resource> findResourcesIgnoringMissing(const CommandCall& call,
                                                   std::span<const std::string> operands)
{
    CommandOutput ignored;
    ignored.result.command.kind = CommandKind::Get;
    return findResources({call.frame, call.arguments, ignored, call.events, call.shell}, operands,
                         TypeWithoutName::MeansAll);
}

std::vector<Resource> findResources(const CommandCall& call, std::span<const std::string> operands,
                                    TypeWithoutName bareType)
{
    if (operands.empty()) {
        throw Failure("error: required resource not specified");
    }
    std::vector<Resource> found = findOperands(call, operands, bareType);
    if (found.size() == 1 && found.front().isWorkload()) {
        call.output.result.command.workload = found.front().as<Workload>().id;
    }
    call.output.result.command.readsPods |= std::ranges::any_of(found, [](const Resource& each) {
        constexpr std::array types{Type::Pod, Type::ReplicaSet, Type::Endpoints,
                                   Type::EndpointSlice};
        return each.isWorkload() || std::ranges::count(types, each.type) > 0;
    });
    const CommandKind command = call.output.result.command.kind;
    const bool printsObjects =
        command == CommandKind::Get && call.arguments.text("output", "wide") != "wide";
    if (found.empty() && !call.output.failed && !printsObjects &&
        !call.arguments.isOn("ignore-not-found") &&
        !(call.shell.mayBlock && call.arguments.isOn("watch"))) {
        const bool inNamespace = !call.arguments.isOn("all-namespaces") &&
                                 command != CommandKind::Delete &&
                                 isNamespaced(*kindsNamed(operands.front()).front());
        call.warn(inNamespace
                      ? fmt::format("No resources found in {} namespace.", call.namespaceName())
                      : "No resources found");
    }
    return found;
}

EditOperands editOperands(const CommandCall& call)
{
    EditOperands split;
    for (const std::string& word : call.arguments.operands()) {
        if (const std::size_t equals = word.find('='); equals != word.npos) {
            split.edits.emplace_back(word.substr(0, equals), word.substr(equals + 1));
        } else if (word.size() > 1 && word.ends_with('-')) {
            split.edits.emplace_back(word.substr(0, word.size() - 1), std::nullopt);
        } else if (split.edits.empty()) {
            split.resources.push_back(word);
        } else {
            throw Failure("error: all resources must be specified before the changes: " + word);
        }
    }
    return split;
}

} // namespace rollscope::kubernetes::kubectl
