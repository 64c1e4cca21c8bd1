#include "model/kubernetes/api/read_template.h"

#include "model/base/text.h"
#include "model/kubernetes/api/field_rules.h"
#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/api/pre_stop.h"
#include "model/kubernetes/api/priority.h"
#include "model/kubernetes/api/read_placement.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace rollscope::kubernetes {

namespace {

/// The settings of a Pod that affect the validation of its containers.
struct ContainerContext {
    bool isInit = false;
    bool hostNetwork = false;
    Duration gracePeriod = 30s;
};

/// More probes than fit in the longest run, and safe to multiply by a period.
constexpr int largestThreshold = 10'000'000;

std::string commandLineOf(const Value& handler)
{
    std::string line;
    for (const Value& word : handler.at({"exec", "command"}).items()) {
        line += (line.empty() ? "" : " ") + word.text();
    }
    return line;
}

/// The index of the handler type that a probe or hook uses. Reports an error unless it has exactly
/// one.
std::optional<std::size_t> readHandler(const FieldReader& field,
                                       std::initializer_list<std::string_view> handlerTypes)
{
    std::optional<std::size_t> chosen;
    for (std::size_t index = 0; index < handlerTypes.size(); ++index) {
        const FieldReader handlerType = field[handlerTypes.begin()[index]];
        if (handlerType.expectMap() && std::exchange(chosen, index)) {
            handlerType.error("Forbidden: may not specify more than 1 handler type");
        }
    }
    if (!chosen) {
        field.error("Required value: must specify a handler type");
    } else if (field["exec"].isSet()) {
        expectValue(field["exec"]["command"]);
        field["exec"]["command"].strings();
    }
    return chosen;
}

std::optional<int> readProbePort(const FieldReader& field, const std::vector<ContainerPort>& ports)
{
    if (!expectValue(field)) {
        return std::nullopt;
    }
    if (!field.value().isString()) {
        return readPortNumber(field);
    }
    const std::string name = readName(field, NameRule::PortName);
    const auto named = std::ranges::find(ports, name, &ContainerPort::name);
    if (named == ports.end()) {
        field.warn(fmt::format("the container has no port named \"{}\"", excerpt(name)));
        return std::nullopt;
    }
    return named->number;
}

/// SetDefaults_Probe takes 0 as unset.
int probeNumber(const FieldReader& field, int fallback)
{
    const int number = readCount(field).value_or(0);
    return number == 0 ? fallback : number;
}

std::optional<Probe> readProbe(const FieldReader& container, ProbeKind kind,
                               const std::vector<ContainerPort>& ports)
{
    const FieldReader field = container[probeField(kind)];
    if (!field.expectMap()) {
        return std::nullopt;
    }
    const std::initializer_list<std::string_view> handlerTypes{"httpGet", "tcpSocket", "exec",
                                                               "grpc"};
    const auto handlerType = readHandler(field, handlerTypes);
    if (!handlerType) {
        return std::nullopt;
    }
    Probe probe;
    probe.handler = static_cast<Probe::Handler>(*handlerType);
    const FieldReader handler = field[handlerTypes.begin()[*handlerType]];
    if (probe.handler == Probe::Handler::Exec) {
        probe.path = commandLineOf(field.value());
    } else {
        probe.port = readProbePort(handler["port"], ports);
    }
    if (probe.handler == Probe::Handler::HttpGet) {
        const std::string path = handler["path"].string().value_or("");
        probe.path = path.empty() ? "/" : path;
        readSupported(handler["scheme"], {"HTTP", "HTTPS"});
    }
    probe.initialDelay = clampedSeconds(probeNumber(field["initialDelaySeconds"], 0));
    probe.period = clampedSeconds(probeNumber(field["periodSeconds"], 10));
    probe.timeout = clampedSeconds(probeNumber(field["timeoutSeconds"], 1));
    probe.successThreshold = std::min(probeNumber(field["successThreshold"], 1), largestThreshold);
    probe.failureThreshold = std::min(probeNumber(field["failureThreshold"], 3), largestThreshold);
    if (kind != ProbeKind::Readiness && probe.successThreshold != 1) {
        reportInvalid(field["successThreshold"], "must be 1");
    }
    if (const FieldReader grace = field["terminationGracePeriodSeconds"];
        kind == ProbeKind::Readiness && grace.isSet()) {
        reportInvalid(grace, "must not be set for readinessProbes");
    } else if (grace.value().asNumber() > 0) {
        probe.gracePeriod = clampedSeconds(grace.value().asNumber());
    }
    return probe;
}

std::vector<ContainerPort> readContainerPorts(const FieldReader& field, bool hostNetwork)
{
    std::vector<ContainerPort> ports;
    std::set<std::string> names;
    for (const FieldReader& item : field.items()) {
        ContainerPort port;
        port.name = readName(item["name"], NameRule::PortName);
        if (!port.name.empty() && !names.insert(port.name).second) {
            reportDuplicate(item["name"]);
        }
        expectValue(item["containerPort"]);
        port.number = readPortNumber(item["containerPort"]).value_or(0);
        port.hostPort = item["hostPort"].integer(0, 65535).value_or(0);
        if (hostNetwork && port.hostPort != 0 && port.hostPort != port.number) {
            reportInvalid(item["hostPort"],
                          "must match `containerPort` when `hostNetwork` is true");
        }
        port.hostPort = hostNetwork ? port.number : port.hostPort;
        port.hostIp = item["hostIP"].string().value_or("");
        if (readSupported(item["protocol"], {"SCTP", "TCP", "UDP"})) {
            port.protocol = item["protocol"].value().text();
        }
        ports.push_back(std::move(port));
    }
    return ports;
}

ConfigReference readConfigReference(const FieldReader& field)
{
    return {readRequiredName(field["name"], NameRule::DnsSubdomain),
            field["key"].string().value_or(""), field["optional"].boolean().value_or(false)};
}

EnvVariable readVariable(const FieldReader& item)
{
    expectValue(item["name"]);
    EnvVariable variable{item["name"].string() ? item["name"].value() : Value(),
                         item["value"].string() ? item["value"].value() : Value()};
    if (item["valueFrom"].isSet() && !variable.value.text().empty()) {
        item["valueFrom"].error(
            "Invalid value: \"\": may not be specified when `value` is not empty");
    }
    if (const FieldReader from = item["valueFrom"]["configMapKeyRef"]; from.expectMap()) {
        expectValue(from["key"]);
        variable.from = std::make_shared<const ConfigReference>(readConfigReference(from));
    }
    return variable;
}

std::vector<EnvVariable> readEnv(const FieldReader& container)
{
    std::vector<EnvVariable> env;
    env.reserve(container.value()["env"].items().size());
    for (const FieldReader& item : container["envFrom"].items()) {
        if (item["configMapRef"].expectMap()) {
            env.push_back({Value::string(item["prefix"].string().value_or("")),
                           {},
                           std::make_shared<const ConfigReference>(
                               readConfigReference(item["configMapRef"]))});
        }
    }
    const FieldReader list = container["env"];
    list.expectList();
    for (std::size_t index = 0; const Value& tree : list.value().items()) {
        // A FieldReader for every plain variable would be a tenth of the time to read a dump.
        const bool isPlain = tree["name"].isString() && !tree["name"].text().empty() &&
                             tree["value"].isString() && !tree["valueFrom"].isSet();
        env.push_back(isPlain ? EnvVariable{tree["name"], tree["value"]}
                              : readVariable(list.item(index)));
        ++index;
    }
    return env;
}

Resources readContainerQuantities(const FieldReader& field)
{
    Resources resources = readQuantities(field);
    for (const auto& [name, amount] : resources) {
        if (name != cpuResource && name != memoryResource && name != "ephemeral-storage" &&
            !name.starts_with("hugepages-") && name.find('/') == std::string::npos) {
            field[name].error(fmt::format(
                "Invalid value: \"{}\": must be a standard resource type or fully qualified",
                excerpt(name)));
        }
    }
    return resources;
}

/// Mirrors ValidateResourceRequirements, then SetDefaults_Pod.
void readContainerResources(const FieldReader& field, Container& container)
{
    container.limits = readContainerQuantities(field["limits"]);
    container.requests = readContainerQuantities(field["requests"]);
    for (const auto& [name, request] : container.requests) {
        const bool mustEqual = isExtendedResource(name) || name.starts_with("hugepages-");
        const Amount limit = container.limits.of(name);
        if (!container.limits.has(name)) {
            if (mustEqual) {
                field["limits"].error(
                    "Required value: Limit must be set for non overcommitable resources such as " +
                    excerpt(name));
            }
        } else if (mustEqual ? request != limit : request > limit) {
            // The API server's message names the map, but point at the quantity.
            field.problems().error(
                field["requests"][name].place(),
                fmt::format("{}: Invalid value: \"{}\": must be {} to {} limit of {}",
                            field["requests"].path(), quantityText(name, request),
                            mustEqual ? "equal" : "less than or equal", name,
                            quantityText(name, limit)));
        }
    }
    for (const auto& [name, limit] : container.limits) {
        if (!container.requests.has(name)) {
            container.requests.set(name, limit);
        }
    }
}

Duration readPreStop(const FieldReader& hook, Duration gracePeriod)
{
    if (!hook.expectMap()) {
        return 0s;
    }
    readHandler(hook, {"exec", "httpGet", "tcpSocket", "sleep"});
    const FieldReader seconds = hook["sleep"]["seconds"];
    if (readWholeSeconds(seconds).value_or(0s) > gracePeriod) {
        reportInvalid(seconds, fmt::format("must be non-negative and less than "
                                           "terminationGracePeriodSeconds ({})",
                                           toSeconds(gracePeriod)));
    }
    return assumedHookLength(hook.value());
}

Container::Role readRole(const FieldReader& field, bool isInit)
{
    const auto policy = readSupported(field["restartPolicy"], {"Always", "Never", "OnFailure"});
    if (!isInit) {
        return Container::Role::Main;
    }
    if (policy == 0) {
        return Container::Role::Sidecar;
    }
    for (const char* key : {"lifecycle", "livenessProbe", "readinessProbe", "startupProbe"}) {
        if (field[key].isSet()) {
            field[key].error(
                "Forbidden: may not be set for init containers without restartPolicy=Always");
        }
    }
    return Container::Role::Init;
}

Container readContainer(const FieldReader& field, const ContainerContext& setting)
{
    Container container;
    container.tree = field.value();
    container.name = readRequiredName(field["name"], NameRule::DnsLabel);
    expectValue(field["image"]);
    container.image = field["image"].string().value_or("");
    readSupported(field["imagePullPolicy"], {"Always", "IfNotPresent", "Never"});
    container.role = readRole(field, setting.isInit);
    readContainerResources(field["resources"], container);
    container.ports = readContainerPorts(field["ports"], setting.hostNetwork);
    container.env = readEnv(field);
    container.startupProbe = readProbe(field, ProbeKind::Startup, container.ports);
    container.readinessProbe = readProbe(field, ProbeKind::Readiness, container.ports);
    container.livenessProbe = readProbe(field, ProbeKind::Liveness, container.ports);
    container.postStart =
        statedHookLength(field.value().at({"lifecycle", "postStart"})).value_or(0s);
    container.preStop = readPreStop(field["lifecycle"]["preStop"], setting.gracePeriod);
    return container;
}

Duration readGracePeriod(const FieldReader& field)
{
    if (field.value().asNumber() < 0) {
        field.warn("must be >= 0; negative values are invalid and will be treated as 1");
        return 1s;
    }
    return readWholeSeconds(field).value_or(30s);
}

/// Appends the volumes' PersistentVolumeClaims to `claims`, and returns all volume names.
std::set<std::string> readVolumes(const FieldReader& field, std::vector<std::string>& claims)
{
    std::set<std::string> names;
    for (const FieldReader& volume : field.items()) {
        if (!names.insert(readRequiredName(volume["name"], NameRule::DnsLabel)).second) {
            reportDuplicate(volume["name"]);
        }
        if (const FieldReader claim = volume["persistentVolumeClaim"];
            claim.expectMap() && expectValue(claim["claimName"])) {
            claims.push_back(claim["claimName"].string().value_or(""));
        }
    }
    return names;
}

void checkMounts(const FieldReader& container, const std::set<std::string>& volumes)
{
    for (const FieldReader& mount : container["volumeMounts"].items()) {
        expectValue(mount["mountPath"]);
        const std::string name = mount["name"].value().text();
        if (expectValue(mount["name"]) && !volumes.contains(name)) {
            mount["name"].error(fmt::format("Not found: \"{}\"", excerpt(name)));
        }
    }
}

void readContainers(const FieldReader& spec, std::span<const std::string> otherVolumes,
                    PodTemplate& pod)
{
    std::set<std::string> volumes = readVolumes(spec["volumes"], pod.claims);
    volumes.insert(otherVolumes.begin(), otherVolumes.end());
    const bool hostNetwork = spec["hostNetwork"].boolean().value_or(false);
    std::set<std::string> names;
    std::set<std::string> hostPorts;
    for (const bool isInit : {true, false}) {
        for (const FieldReader& field : spec[isInit ? "initContainers" : "containers"].items()) {
            const Container& container = pod.containers.emplace_back(
                readContainer(field, {isInit, hostNetwork, pod.gracePeriod}));
            if (!container.name.empty() && !names.insert(container.name).second) {
                reportDuplicate(field["name"]);
            }
            checkMounts(field, volumes);
            for (const ContainerPort& port : container.ports) {
                const auto key = fmt::format("{}/{}/{}", port.protocol, port.hostIp, port.hostPort);
                if (!isInit && port.hostPort != 0 && !hostPorts.insert(key).second) {
                    field["ports"].error(fmt::format("Duplicate value: \"{}\"", excerpt(key)));
                }
            }
        }
    }
}

} // namespace

std::shared_ptr<const PodTemplate> readPodTemplate(const FieldReader& field,
                                                   const std::string& namespaceName,
                                                   std::span<const std::string> otherVolumes)
{
    const FieldReader spec = field["spec"];
    auto pod = std::make_shared<PodTemplate>();
    pod->tree = field.value();
    pod->namespaceName = namespaceName;
    pod->labels = readLabels(field["metadata"]["labels"]);
    pod->annotations = readAnnotations(field["metadata"]["annotations"]);
    pod->gracePeriod = readGracePeriod(spec["terminationGracePeriodSeconds"]);
    readContainers(spec, otherVolumes, *pod);
    for (const FieldReader& gate : spec["readinessGates"].items()) {
        pod->readinessGates.push_back(gate["conditionType"].string().value_or(""));
    }
    pod->placement = readPlacement(spec);
    pod->priority = writtenPriority(spec.value());
    pod->deletionCost = deletionCostIn(pod->annotations).value_or(0);
    readPodResources(spec, *pod);
    return pod;
}

} // namespace rollscope::kubernetes
