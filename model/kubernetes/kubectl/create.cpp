#include "model/base/text.h"
#include "model/base/yaml/value.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/exec.h"
#include "model/kubernetes/kubectl/manifests.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::kubernetes::kubectl {
namespace {

/// The start of a manifest, in the namespace that the command works in.
Value newManifest(const CommandCall& call, const char* version, const char* kind,
                  const std::string& name, const Labels& labels = {})
{
    const bool namesSpace = isNamespaced(kindNamed(kind)) &&
                            (call.arguments.has("namespace") || call.namespaceName() != "default");
    return mapOfLabels({{"apiVersion", version}, {"kind", kind}})
        .with("metadata",
              mapOf({{"name", Value::string(name)},
                     {"namespace", namesSpace ? Value::string(call.namespaceName()) : Value()},
                     {"labels", labels.empty() ? Value() : mapOfLabels(labels)}}));
}

/// Reads items of the form "KEY=VALUE".
Labels assignmentsIn(const std::vector<std::string>& items)
{
    Labels entries;
    for (const std::string& item : items) {
        const std::size_t equals = item.find('=');
        if (equals == std::string::npos) {
            throw Failure(fmt::format("error: invalid argument {}, expected key=value", item));
        }
        entries[item.substr(0, equals)] = item.substr(equals + 1);
    }
    return entries;
}

Labels labelsFlag(const CommandCall& call, std::string_view flag)
{
    return assignmentsIn(splitAt(call.arguments.text(flag), ','));
}

Value numberOrName(const std::string& text)
{
    const std::optional<int> number = wholeNumber(text);
    return number ? Value::number(*number) : text.empty() ? Value() : Value::string(text);
}

void requireFlag(const CommandCall& call, std::string_view flag)
{
    if (!call.arguments.has(flag)) {
        throw Failure(fmt::format("error: required flag(s) \"{}\" not set", flag));
    }
}

Value newContainer(const CommandCall& call, const std::string& name, const std::string& image)
{
    const Value port = numberOrName(call.arguments.text("port"));
    std::vector<Value> words;
    std::ranges::transform(call.arguments.trailing(), std::back_inserter(words), Value::string);
    const bool areArguments =
        call.output.result.command.kind == CommandKind::Run && !call.arguments.isOn("command");
    return mapOfLabels({{"name", name}, {"image", image}})
        .with(areArguments ? "args" : "command", words.empty() ? Value() : Value::list(words))
        .with("ports", port.isSet() ? Value::list({mapOf({{"containerPort", port}})}) : Value())
        .with("resources", Value::map({}));
}

Value newDeployment(const CommandCall& call, const std::string& name)
{
    requireFlag(call, "image");
    std::vector<Value> containers;
    for (const std::string& image : call.arguments.every("image")) {
        const std::string last = image.substr(image.rfind('/') + 1);
        std::string container = last.substr(0, last.find_first_of(":@"));
        std::ranges::replace_if(
            container, [](char each) { return each == '_' || each == '.'; }, '-');
        containers.push_back(newContainer(call, container, image));
    }
    const Labels labels{{"app", name}};
    return newManifest(call, "apps/v1", "Deployment", name, labels)
        .withAt({"spec", "replicas"},
                Value::number(static_cast<double>(call.arguments.number("replicas").value_or(1))))
        .withAt({"spec", "selector", "matchLabels"}, mapOfLabels(labels))
        .withAt({"spec", "strategy"}, Value::map({}))
        .withAt({"spec", "template", "metadata", "labels"}, mapOfLabels(labels))
        .withAt({"spec", "template", "spec", "containers"}, Value::list(containers))
        .with("status", Value::map({}));
}

Value newService(const CommandCall& call, const std::string& name, const Labels& labels,
                 const Labels& selector, const std::vector<Value>& ports, const std::string& type)
{
    return newManifest(call, "v1", "Service", name, labels)
        .with("spec", mapOf({{"ports", Value::list(ports)},
                             {"selector", mapOfLabels(selector)},
                             {"type", type.empty() ? Value() : Value::string(type)}}))
        .withAt({"status", "loadBalancer"}, Value::map({}));
}

Value newServiceOfType(const CommandCall& call, const std::string& word, const std::string& name)
{
    const Labels types{
        {"clusterip", "ClusterIP"}, {"nodeport", "NodePort"}, {"loadbalancer", "LoadBalancer"}};
    if (!types.contains(word)) {
        throw notSimulated(fmt::format("\"kubectl create service {}\"", word));
    }
    std::vector<Value> ports;
    for (const std::string& list : call.arguments.every("tcp")) {
        for (std::string pair : splitAt(list, ',')) {
            const Value port = mapOf({{"port", numberOrName(pair.substr(0, pair.find(':')))},
                                      {"targetPort", numberOrName(pair.substr(pair.find(':') + 1))},
                                      {"protocol", Value::string("TCP")}});
            std::ranges::replace(pair, ':', '-');
            ports.push_back(port.with("name", Value::string(pair)));
        }
    }
    return newService(call, name, {{"app", name}}, {{"app", name}}, ports, types.at(word));
}

Value generatedManifest(const CommandCall& call, std::span<const std::string> operands)
{
    const bool isSecret = operands.front() == "secret";
    const ApiKind& kind = isSecret ? kindNamed("Secret") : *kindsNamed(operands.front()).front();
    const std::size_t expected = kind.type == Type::Service || isSecret ? 3 : 2;
    if (operands.size() != expected) {
        throw Failure(fmt::format("error: exactly one NAME is required, got {}",
                                  std::max(operands.size() + 1, expected) - expected));
    }
    const std::string& name = operands.back();
    if (isSecret) {
        return newManifest(call, "v1", "Secret", name)
            .with("stringData", mapOfLabels(assignmentsIn(call.arguments.every("from-literal"))));
    }

    switch (kind.type.value_or(Type::Other)) {
    case Type::Deployment: return newDeployment(call, name);
    case Type::Service: return newServiceOfType(call, operands[1], name);
    case Type::Namespace: return newManifest(call, "v1", "Namespace", name);
    case Type::ConfigMap:
        return newManifest(call, "v1", "ConfigMap", name)
            .with("data", mapOfLabels(assignmentsIn(call.arguments.every("from-literal"))));
    case Type::Quota:
        return newManifest(call, "v1", "ResourceQuota", name)
            .withAt({"spec", "hard"}, mapOfLabels(labelsFlag(call, "hard")));
    case Type::DisruptionBudget:
        requireFlag(call, "selector");
        return newManifest(call, "policy/v1", "PodDisruptionBudget", name)
            .withAt({"spec", "selector", "matchLabels"}, mapOfLabels(labelsFlag(call, "selector")))
            .withAt({"spec", "minAvailable"}, numberOrName(call.arguments.text("min-available")))
            .withAt({"spec", "maxUnavailable"},
                    numberOrName(call.arguments.text("max-unavailable")));
    default: throw Failure("error: must specify one of -f and -k");
    }
}

/// `existsError` precedes the API server's error if there is such an object already.
void createNew(const CommandCall& call, const Value& manifest, std::string_view done,
               std::string_view existsError)
{
    if (call.isClientDryRun()) {
        call.output.lastObject = manifest;
        call.report(referenceTo(manifest), done);
        return;
    }
    const std::optional<Object> object = admit(call, {}, manifest.with("status", {}));
    if (!object) {
        return;
    }
    const std::string& name = metadataOf(*object).name;
    if (findLive(call.frame, manifest) || call.frame.objects.findSame(*object) != nullptr ||
        (kindOf(*object) == "Namespace" &&
         findResource(call.frame, Type::Namespace, name, std::nullopt))) {
        const ApiKind& kind = kindNamed(kindOf(*object));
        call.fail(fmt::format("{}: {}{} \"{}\" already exists", existsError, kind.plural(),
                              kind.group, name));
    } else if (const std::optional<Object> allowed = checkAdmission(call, {}, *object)) {
        call.write(PutObject{*allowed, call.arguments.isOn("save-config") ? manifest : Value()});
        call.report(referenceTo(manifest), done);
    }
}

constexpr std::string_view alreadyExists = "Error from server (AlreadyExists)";

std::vector<Value> exposedPorts(const CommandCall& call, const PodTemplate& podTemplate)
{
    std::vector<Value> numbers;
    for (const Container& container : podTemplate.containers) {
        for (const ContainerPort& port : container.ports) {
            numbers.push_back(Value::number(port.number));
        }
    }
    if (call.arguments.has("port")) {
        numbers = {numberOrName(call.arguments.text("port"))};
    }
    if (numbers.empty()) {
        throw Failure("error: couldn't find port via --port flag or introspection");
    }
    const Value target = numberOrName(call.arguments.text("target-port"));
    std::vector<Value> ports;
    ports.reserve(numbers.size());
    for (const Value& number : numbers) {
        ports.push_back(mapOf(
            {{"name", numbers.size() > 1 ? Value::string(fmt::format("port-{}", ports.size() + 1))
                                         : Value()},
             {"port", number},
             {"protocol", Value::string(call.arguments.text("protocol", "TCP"))},
             {"targetPort", target.isSet() ? target : number}}));
    }
    return ports;
}

} // namespace

void runCreate(const CommandCall& call)
{
    if (call.arguments.has("filename")) {
        for (const Value& manifest : manifestsOf(call)) {
            if (const std::optional<Value> wanted = inGivenNamespace(call, manifest)) {
                createNew(call, *wanted, "created", alreadyExists);
            }
        }
        return;
    }
    if (call.arguments.operands().empty()) {
        throw Failure("error: must specify one of -f and -k");
    }
    const Value manifest = fromCommand(generatedManifest(call, call.arguments.operands()));
    createNew(call, manifest, "created",
              "error: failed to create " + lowerCase(manifest["kind"].text()));
}

void runReplace(const CommandCall& call)
{
    if (!call.arguments.has("filename")) {
        throw Failure("error: must specify one of -f and -k");
    }
    for (const Value& manifest : manifestsOf(call)) {
        const std::optional<Value> wanted = inGivenNamespace(call, manifest);
        if (!wanted) {
            continue;
        }
        for (const Resource& resource : findResources(call, std::vector{referenceTo(*wanted)})) {
            if (update(call, findLive(call.frame, *wanted).value_or(resource), *wanted) !=
                UpdateResult::Refused) {
                call.report(resource.reference(), "replaced");
            }
        }
    }
}

void runExpose(const CommandCall& call)
{
    for (const Resource& resource : findResources(call, call.arguments.operands())) {
        if (resource.isWorkload() && resource.type != Type::Deployment) {
            throw Failure(fmt::format("error: cannot expose a {}.apps", resource.kind().name));
        }
        if (resource.type != Type::Deployment && resource.type != Type::Pod) {
            throw notSimulated(fmt::format("exposing {}", resource.kind().plural()));
        }
        const bool isPod = resource.type == Type::Pod;
        const PodTemplate& podTemplate =
            isPod ? *resource.as<Pod>().podTemplate : *resource.as<Workload>().object->podTemplate;
        Labels selector =
            call.arguments.has("selector") ? labelsFlag(call, "selector") : podTemplate.labels;
        if (!isPod && !call.arguments.has("selector")) {
            const Value& matched =
                resource.as<Workload>().object->tree.at({"spec", "selector", "matchLabels"});
            std::erase_if(selector,
                          [&](const auto& label) { return !matched[label.first].isSet(); });
        }
        Value service =
            newService(call, call.arguments.text("name", resource.name), *resource.labels, selector,
                       exposedPorts(call, podTemplate), call.arguments.text("type"));
        if (resource.namespaceName != namespaceOf(service)) {
            service = service.withAt({"metadata", "namespace"},
                                     Value::string(std::string(resource.namespaceName)));
        }
        createNew(call, fromCommand(service), "exposed", alreadyExists);
    }
}

void runAutoscale(const CommandCall& call)
{
    requireFlag(call, "max");
    const std::int64_t most = *call.arguments.number("max");
    const std::int64_t least = call.arguments.number("min").value_or(-1);
    if (most < 1) {
        throw Failure(
            fmt::format("error: --max=MAXPODS is required and must be at least 1, max: {}", most));
    }
    if (most < least) {
        throw Failure(fmt::format(
            "error: --max=MAXPODS must be larger or equal to --min=MINPODS, max: {}, min: {}", most,
            least));
    }
    std::int64_t percent = call.arguments.number("cpu-percent").value_or(0);
    if (const std::string cpu = call.arguments.text("cpu"); !cpu.empty()) {
        if (!cpu.ends_with('%')) {
            throw notSimulated("a CPU target that is not a percentage", "; try --cpu=50%");
        }
        percent = wholeNumber(cpu.substr(0, cpu.size() - 1)).value_or(0);
        if (percent <= 0) {
            throw Failure("error: invalid cpu percentage value: " + cpu);
        }
    }
    const Value metric =
        mapOfLabels({{"type", "Resource"}})
            .with("resource", mapOfLabels({{"name", "cpu"}}))
            .withAt({"resource", "target"},
                    mapOfLabels({{"type", "Utilization"}})
                        .with("averageUtilization",
                              Value::number(percent > 0 ? static_cast<double>(percent) : 80)));
    for (const Resource& resource : findResources(call, call.arguments.operands())) {
        if (resource.type == Type::DaemonSet) {
            throw Failure("error: cannot autoscale a DaemonSet: could not find scale subresource "
                          "for apps/v1, Resource=daemonsets in discovery information");
        }
        if (!resource.isWorkload()) {
            throw notSimulated(fmt::format("autoscaling {}", resource.kind().plural()));
        }
        const Value target = mapOfLabels({{"apiVersion", "apps/v1"},
                                          {"kind", std::string(resource.kind().name)},
                                          {"name", std::string(resource.name)}});
        const Value manifest =
            newManifest(call, "autoscaling/v2", "HorizontalPodAutoscaler",
                        call.arguments.text("name", resource.name))
                .withAt({"metadata", "namespace"},
                        Value::string(std::string(resource.namespaceName)))
                .with("spec", mapOf({{"maxReplicas", Value::number(static_cast<double>(most))},
                                     {"metrics", Value::list({metric})},
                                     {"minReplicas",
                                      Value::number(least > 0 ? static_cast<double>(least) : 1)},
                                     {"scaleTargetRef", target}}));
        createNew(call, fromCommand(manifest), "autoscaled", alreadyExists);
    }
}

void runRun(const CommandCall& call)
{
    requireFlag(call, "image");
    if (call.arguments.operands().empty()) {
        throw Failure(
            "error: NAME is required for run\nSee 'kubectl run -h' for help and examples");
    }
    const std::string& name = call.arguments.operands().front();
    if (call.arguments.isOn("rm") || call.arguments.isOn("stdin")) {
        runInTemporaryPod(call, name);
        return;
    }
    if (call.arguments.text("restart", "Always") != "Always" && !call.isDryRun()) {
        throw notSimulated("a Pod that is not restarted", "; add --rm -it to run one command");
    }
    std::vector<Value> env;
    for (const auto& [key, value] : assignmentsIn(call.arguments.every("env"))) {
        env.push_back(mapOfLabels({{"name", key}, {"value", value}}));
    }
    const Value container = newContainer(call, name, call.arguments.text("image"))
                                .with("env", env.empty() ? Value() : Value::list(env));
    const Value spec = mapOfLabels({{"dnsPolicy", "ClusterFirst"},
                                    {"restartPolicy", call.arguments.text("restart", "Always")}});
    const Labels labels =
        call.arguments.has("labels") ? labelsFlag(call, "labels") : Labels{{"run", name}};
    createNew(call,
              fromCommand(newManifest(call, "v1", "Pod", name, labels)
                              .with("spec", spec.with("containers", Value::list({container})))
                              .with("status", Value::map({}))),
              "created", alreadyExists);
}

} // namespace rollscope::kubernetes::kubectl
