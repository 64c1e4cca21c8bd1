#include "model/kubernetes/kubectl/describe_template.h"

#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/kubectl/layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

std::string describePorts(const Container& container)
{
    std::vector<std::string> ports;
    std::vector<std::string> hostPorts;
    for (const ContainerPort& port : container.ports) {
        const std::string name = port.name.empty() ? "" : " (" + port.name + ")";
        ports.push_back(fmt::format("{}/{}{}", port.number, port.protocol, name));
        hostPorts.push_back(fmt::format("{}/{}{}", port.hostPort, port.protocol, name));
    }
    return fmt::format("    Port{0}:\t{1}\n    Host Port{0}:\t{2}\n", ports.size() > 1 ? "s" : "",
                       orNone(fmt::format("{}", fmt::join(ports, ", "))),
                       orNone(fmt::format("{}", fmt::join(hostPorts, ", "))));
}

std::string describeWords(std::string_view title, const Value& words)
{
    std::string text;
    for (const Value& word : words.items()) {
        for (const std::string& line : splitAt(word.text(), '\n')) {
            text += fmt::format("      {}\n", line);
        }
    }
    return text.empty() ? "" : fmt::format("    {}:\n{}", title, text);
}

std::string describeAmounts(std::string_view title, const Resources& amounts, const Value* written)
{
    std::string text;
    for (const auto& [name, amount] : amounts) {
        if (!written || (*written)[name].isSet()) {
            text += fmt::format("      {}:\t{}\n", name, quantityText(name, amount));
        }
    }
    return text.empty() ? "" : fmt::format("    {}:\n{}", title, text);
}

std::string probeAction(const Probe& probe, const Value& tree)
{
    switch (probe.handler) {
    case Probe::Handler::Exec: return fmt::format("exec [{}]", probe.path);
    case Probe::Handler::TcpSocket:
        return fmt::format("tcp-socket {}:{}", tree.at({"tcpSocket", "host"}).text(),
                           tree.at({"tcpSocket", "port"}).text());
    case Probe::Handler::Grpc:
        return fmt::format("grpc <pod>:{} {}", probe.port.value_or(0),
                           tree.at({"grpc", "service"}).text());
    case Probe::Handler::HttpGet: break;
    }
    const Value& get = tree["httpGet"];
    return fmt::format("http-get {}://{}:{}{}{}",
                       get["scheme"].text() == "HTTPS" ? "https" : "http", get["host"].text(),
                       get["port"].text(), probe.path.starts_with('/') ? "" : "/", probe.path);
}

std::string describeProbe(std::string_view title, const Container& container, ProbeKind kind)
{
    const std::optional<Probe>& probe = container.probe(kind);
    if (!probe) {
        return {};
    }
    return fmt::format("    {}:\t{} delay={}s timeout={}s period={}s #success={} #failure={}\n",
                       title, probeAction(*probe, container.tree[probeField(kind)]),
                       probe->initialDelay / 1s, probe->timeout / 1s, probe->period / 1s,
                       probe->successThreshold, probe->failureThreshold);
}

std::string variableValue(const Value& variable)
{
    const Value& from = variable["valueFrom"];
    if (const Value& field = from["fieldRef"]; field.isSet()) {
        return fmt::format(" (v1:{})", field["fieldPath"].text());
    }
    const bool isSecret = from["secretKeyRef"].isSet();
    if (const Value& source = from[isSecret ? "secretKeyRef" : "configMapKeyRef"]; source.isSet()) {
        return fmt::format("<set to the key '{}' {} '{}'>\tOptional: {}", source["key"].text(),
                           isSecret ? "in secret" : "of config map", source["name"].text(),
                           source["optional"].asBool());
    }
    return fmt::format("{}", fmt::join(splitAt(variable["value"].text(), '\n'), "\n      \t"));
}

std::string describeEnv(const Value& container)
{
    std::string text =
        container["envFrom"].items().empty() ? "" : "    Environment Variables from:\n";
    for (const Value& item : container["envFrom"].items()) {
        const bool isSecret = item["secretRef"].isSet();
        const Value& source = item[isSecret ? "secretRef" : "configMapRef"];
        const std::string& prefix = item["prefix"].text();
        text += fmt::format("      {}\t{}{}\tOptional: {}\n", source["name"].text(),
                            isSecret ? "Secret" : "ConfigMap",
                            prefix.empty() ? "" : " with prefix '" + prefix + "'",
                            source["optional"].asBool());
    }
    text += container["env"].items().empty() ? "    Environment:\t<none>\n" : "    Environment:\n";
    for (const Value& variable : container["env"].items()) {
        text += fmt::format("      {}:\t{}\n", variable["name"].text(), variableValue(variable));
    }
    return text;
}

std::string describeMounts(const Value& container)
{
    std::vector<std::string> mounts;
    for (const Value& mount : container["volumeMounts"].items()) {
        const std::string& subPath = mount["subPath"].text();
        mounts.push_back(fmt::format("      {} from {} ({}{})\n", mount["mountPath"].text(),
                                     mount["name"].text(), mount["readOnly"].asBool() ? "ro" : "rw",
                                     subPath.empty() ? "" : ",path=\"" + subPath + '"'));
    }
    std::ranges::sort(mounts);
    return fmt::format("    Mounts:{}\n{}", mounts.empty() ? "\t<none>" : "",
                       fmt::join(mounts, ""));
}

/// `state` is null for a template, where missing requests do not yet default to limits.
std::string describeContainer(const Container& container, const std::string* state)
{
    const Value& tree = container.tree;
    return fmt::format("  {}{}:\n    Image:\t{}\n", state ? "" : " ", container.name,
                       container.image) +
           describePorts(container) + describeWords("Command", tree["command"]) +
           describeWords("Args", tree["args"]) + (state ? *state : "") +
           describeAmounts("Limits", container.limits, nullptr) +
           describeAmounts("Requests", container.requests,
                           state ? nullptr : &tree.at({"resources", "requests"})) +
           describeProbe("Liveness", container, ProbeKind::Liveness) +
           describeProbe("Readiness", container, ProbeKind::Readiness) +
           describeProbe("Startup", container, ProbeKind::Startup) + describeEnv(tree) +
           describeMounts(tree);
}

std::string describeVolumeSource(const Value& volume)
{
    if (const Value& claim = volume["persistentVolumeClaim"]; claim.isSet()) {
        return fmt::format(
            "    Type:\tPersistentVolumeClaim (a reference to a PersistentVolumeClaim "
            "in the same namespace)\n    ClaimName:\t{}\n    ReadOnly:\t{}\n",
            claim["claimName"].text(), claim["readOnly"].asBool());
    }
    if (const Value& config = volume["configMap"]; config.isSet()) {
        return fmt::format("    Type:\tConfigMap (a volume populated by a ConfigMap)\n    "
                           "Name:\t{}\n    Optional:\t{}\n",
                           config["name"].text(), config["optional"].asBool());
    }
    if (const Value& secret = volume["secret"]; secret.isSet()) {
        return fmt::format("    Type:\tSecret (a volume populated by a Secret)\n    "
                           "SecretName:\t{}\n    Optional:\t{}\n",
                           secret["secretName"].text(), secret["optional"].asBool());
    }
    if (const Value& folder = volume["emptyDir"]; folder.isSet()) {
        return fmt::format("    Type:\tEmptyDir (a temporary directory that shares a pod's "
                           "lifetime)\n    Medium:\t{}\n    SizeLimit:\t{}\n",
                           folder["medium"].text(),
                           folder["sizeLimit"].isSet() ? folder["sizeLimit"].text() : "<unset>");
    }
    const Value source = volume.with("name", {});
    return fmt::format("    Type:\t{}\n",
                       source.members().empty() ? "EmptyDir" : source.members().front().key);
}

} // namespace

std::string describeTemplate(const PodTemplate& podTemplate, const std::string& changeCause)
{
    std::string text = "Pod Template:\n" + listField("  Labels", pairsOf(podTemplate.labels));
    Labels annotations = podTemplate.annotations;
    if (!changeCause.empty()) {
        annotations[changeCauseAnnotation] = changeCause;
    }
    if (!annotations.empty()) {
        text += listField("  Annotations", pairsOf(annotations, ": "));
    }
    if (const Value& account = podTemplate.tree.at({"spec", "serviceAccountName"});
        account.isSet()) {
        text += fmt::format("  Service Account:\t{}\n", account.text());
    }
    const Placement& placement = podTemplate.placement;
    return text + describeContainers(podTemplate) + describeVolumes(podTemplate, "  ") +
           describeSpread(placement, "  ") +
           listField("  Node-Selectors", pairsOf(placement.nodeSelector)) +
           listField("  Tolerations", tolerationLines(placement.tolerations));
}

std::string describeContainers(const PodTemplate& podTemplate,
                               const std::vector<std::string>& states)
{
    const std::size_t firstMain = podTemplate.mainContainerIndex();
    std::string text;
    for (std::size_t index = 0; index < podTemplate.containers.size(); ++index) {
        if (index == 0 || index == firstMain) {
            text += fmt::format("{}{}Containers:\n", states.empty() ? "  " : "",
                                index == firstMain ? "" : "Init ");
        }
        text += describeContainer(podTemplate.containers[index],
                                  states.empty() ? nullptr : &states.at(index));
    }
    return text;
}

std::string describeVolumes(const PodTemplate& podTemplate, std::string_view margin)
{
    const auto volumes = podTemplate.tree.at({"spec", "volumes"}).items();
    std::string text = fmt::format("{}Volumes:{}\n", margin, volumes.empty() ? "\t<none>" : "");
    for (const Value& volume : volumes) {
        text += fmt::format("  {}{}:\n{}", margin.empty() ? "" : " ", volume["name"].text(),
                            describeVolumeSource(volume));
    }
    return text;
}

std::vector<std::string> tolerationLines(const std::vector<Toleration>& tolerations)
{
    std::vector<std::string> lines;
    for (const Toleration& toleration : tolerations) {
        std::string line = toleration.key;
        if (!toleration.value.value_or("").empty()) {
            line += '=' + *toleration.value;
        }
        if (toleration.effect) {
            line += fmt::format(":{}", effectName(*toleration.effect));
        }
        if (!toleration.value) {
            line += line.empty() ? "op=Exists" : " op=Exists";
        }
        if (toleration.lasts) {
            line += fmt::format(" for {}s", *toleration.lasts / 1s);
        }
        lines.push_back(std::move(line));
    }
    std::ranges::sort(lines);
    return lines;
}

std::string describeSpread(const Placement& placement, std::string_view margin)
{
    std::vector<std::string> lines;
    lines.reserve(placement.spread.size());
    for (const SpreadConstraint& spread : placement.spread) {
        lines.push_back(
            fmt::format("{}:{} when max skew {} is exceeded{}", spread.topologyKey,
                        spread.isHard ? "DoNotSchedule" : "ScheduleAnyway", spread.maxSkew,
                        spread.selector ? " for selector " + spread.selector->text() : ""));
    }
    std::ranges::sort(lines);
    return lines.empty() ? ""
                         : listField(fmt::format("{}Topology Spread Constraints", margin), lines);
}

} // namespace rollscope::kubernetes::kubectl
