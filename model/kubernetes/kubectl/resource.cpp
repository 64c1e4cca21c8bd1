#include "model/kubernetes/kubectl/resource.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

Type typeNamed(std::string_view word)
{
    const std::string name = lowerCase(word.substr(0, word.find('.')));
    for (const ApiKind& kind : apiKinds()) {
        const bool hasShortName = !kind.shortName.empty();
        const bool isNamed = name == kind.singular() || name == kind.plural() ||
                             (hasShortName && name == kind.shortName);
        if (isNamed && kind.type) {
            return *kind.type;
        }
        if (isNamed || (hasShortName && name == std::string(kind.shortName) + 's')) {
            throw notSimulated(fmt::format("the resource type \"{}\"", word));
        }
    }
    throw Failure(fmt::format("error: the server doesn't have a resource type \"{}\"", word));
}

/// Calls `visit` with each resource of a type, in order of creation.
template <typename Visit>
void visitResources(const Frame& frame, Type type, Visit visit)
{
    const auto visitNamed = [&](const Metadata& meta, auto* held) {
        const std::string_view space = meta.namespaceName;
        visit(Resource{type, meta.name, type == Type::Node ? "" : space, &meta.labels, held});
    };
    const auto visitTemplated = [&](const auto& held) {
        const PodTemplate& podTemplate = *held.podTemplate;
        visit(Resource{type, held.name, podTemplate.namespaceName, &podTemplate.labels, &held});
    };
    if (type == Type::Pod) {
        std::ranges::for_each(frame.pods, [&](const Pod& pod) {
            if (!pod.gone) {
                visitTemplated(pod);
            }
        });
    } else if (type == Type::ReplicaSet) {
        for (const Workload& deployment : frame.workloads) {
            for (const RevisionId id : deployment.revisions) {
                visitTemplated(frame.revisions[id]);
            }
        }
    } else if (type == Type::Deployment) {
        for (const Workload& deployment : frame.workloads) {
            visitNamed(deployment.object->meta, &deployment);
        }
    } else if (type == Type::Node) {
        for (const NodeState& node : frame.nodes) {
            visitNamed(node.object->meta, &node);
        }
    } else {
        const std::string_view kind = kindOf(type == Type::Endpoints ? Type::Service : type).name;
        for (const std::vector<Object>& objects : frame.objects.byKind()) {
            if (!objects.empty() && kindOf(objects.front()) == kind &&
                !std::holds_alternative<std::shared_ptr<const OtherObject>>(objects.front())) {
                for (const Object& object : objects) {
                    visitNamed(metadataOf(object), &object);
                }
            }
        }
    }
}

/// Without `-n`, a name that the context's namespace lacks is looked for in the others.
void addNamed(const CommandCall& call, Type type, std::string_view name,
              std::vector<Resource>& found)
{
    std::optional<Resource> named = findResource(call.frame, type, name, call.namespaceName());
    if (!named && !call.arguments.has("namespace")) {
        named = findResource(call.frame, type, name, std::nullopt);
    }
    if (named) {
        found.push_back(*named);
        return;
    }
    const CommandKind command = call.output.result.command.kind;
    if (command == CommandKind::Logs) {
        call.fail(
            fmt::format("error: error from server (NotFound): {} not found in namespace \"{}\"",
                        quotedReference(type, name), call.namespaceName()));
        return;
    }
    const bool scales = command == CommandKind::Scale;
    call.fail(
        fmt::format("{} {} not found",
                    scales ? "error: no objects passed to scale" : "Error from server (NotFound):",
                    quotedReference(type, name)));
}

void addListed(const CommandCall& call, Type type, std::vector<Resource>& found)
{
    const Selector selector = parseSelector(call.arguments.text("selector"));
    const std::string space = call.namespaceName();
    const bool anySpace = type == Type::Node || call.arguments.isOn("all-namespaces");
    std::ranges::copy_if(allOf(call.frame, type), std::back_inserter(found),
                         [&](const Resource& resource) {
                             return (anySpace || resource.namespaceName == space) &&
                                    selector.matches(*resource.labels);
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
            addNamed(call, typeNamed(operand.substr(0, slash)), operand.substr(slash + 1), found);
        }
        return found;
    }
    if (std::ranges::any_of(operands, hasSlash)) {
        throw Failure("error: there is no need to specify a resource type as a separate argument "
                      "when passing arguments in resource/name form (e.g. 'kubectl get "
                      "resource/<resource_name>' instead of 'kubectl get resource "
                      "resource/<resource_name>'");
    }
    const bool selects = call.arguments.has("selector") || call.arguments.isOn("all");
    if (selects && operands.size() > 1) {
        throw Failure("error: name cannot be provided when a selector is specified");
    }
    for (const Type type : typesNamed(operands.front())) {
        for (const std::string& name : operands.subspan(1)) {
            addNamed(call, type, name, found);
        }
        if (operands.size() == 1 && !selects && bareType == TypeWithoutName::NeedsName) {
            throw Failure("error: resource(s) were provided, but no name was specified");
        }
        if (operands.size() == 1) {
            addListed(call, type, found);
        }
    }
    return found;
}

} // namespace

std::vector<Type> typesNamed(std::string_view word)
{
    std::vector<Type> types;
    for (const std::string& name : splitAt(word, ',')) {
        const std::vector<Type> named =
            name == "all"
                ? std::vector{Type::Pod, Type::Service, Type::Deployment, Type::ReplicaSet}
                : std::vector{typeNamed(name)};
        for (const Type type : named) {
            if (std::ranges::count(types, type) == 0) {
                types.push_back(type);
            }
        }
    }
    return types.empty() ? std::vector{typeNamed(word)} : types;
}

std::string Resource::reference() const
{
    return fmt::format("{}{}/{}", kindOf(type).singular(), kindOf(type).group, name);
}

std::string quotedReference(Type type, std::string_view name)
{
    return fmt::format("{}{} \"{}\"", kindOf(type).plural(), kindOf(type).group, name);
}

std::vector<Resource> allOf(const Frame& frame, Type type)
{
    std::vector<Resource> all;
    visitResources(frame, type, [&](const Resource& resource) { all.push_back(resource); });
    std::ranges::stable_sort(
        all, {}, [](const Resource& each) { return std::pair(each.namespaceName, each.name); });
    return all;
}

std::optional<Resource> findResource(const Frame& frame, Type type, std::string_view name,
                                     std::optional<std::string_view> namespaceName)
{
    std::optional<Resource> found;
    visitResources(frame, type, [&](const Resource& resource) {
        if (!found && resource.name == name &&
            (type == Type::Node || !namespaceName || resource.namespaceName == namespaceName)) {
            found = resource;
        }
    });
    return found;
}

std::vector<Resource> findResources(const CommandCall& call, std::span<const std::string> operands,
                                    TypeWithoutName bareType)
{
    if (operands.empty()) {
        throw Failure("error: required resource not specified");
    }
    std::vector<Resource> found = findOperands(call, operands, bareType);
    if (found.size() == 1 && found.front().type == Type::Deployment) {
        call.output.result.command.workload = found.front().as<Workload>().id;
    }
    if (found.empty() && !call.output.failed) {
        const bool inNamespace = !call.arguments.isOn("all-namespaces") &&
                                 typesNamed(operands.front()) != std::vector{Type::Node};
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
