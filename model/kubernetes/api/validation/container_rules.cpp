#include "model/base/text.h"
#include "model/kubernetes/api/validation/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::kubernetes::validation {
namespace {

void checkVariableName(const Cursor& name)
{
    if (std::ranges::any_of(name.text(), [](char c) { return c < ' ' || c > '~' || c == '='; })) {
        name.refuseValue("may hold only printable ASCII characters other than \"=\"");
    }
}

void checkVariableSource(const Cursor& source)
{
    if (source["fileKeyRef"].isSet() && source.value().members().size() == 1) {
        requireFeatureGate(source["fileKeyRef"], "EnvFiles");
    } else {
        source.requireOneKeyOf({"configMapKeyRef", "secretKeyRef", "fieldRef", "resourceFieldRef"});
    }
    checkFieldRef(source["fieldRef"], FieldExposure::AsVariable);
    checkResourceFieldRef(source["resourceFieldRef"], FieldExposure::AsVariable);
    for (const Cursor& reference : {source["configMapKeyRef"], source["secretKeyRef"]}) {
        if (reference.isSet()) {
            reference["name"].require();
            reference["name"].name(NameRule::DnsSubdomain);
            if (const Cursor key = reference["key"]; key.require()) {
                checkDataKey(key, key.text());
            }
        }
    }
}

void checkEnvironment(const Cursor& container)
{
    for (const Cursor& variable : container["env"].items()) {
        checkVariableName(variable["name"]);
        if (const Cursor source = variable["valueFrom"]; source.isSet()) {
            checkVariableSource(source);
        }
    }
    for (const Cursor& source : container["envFrom"].items()) {
        checkVariableName(source["prefix"]);
        source.requireOneKeyOf({"configMapRef", "secretRef"});
        if (const Cursor secret = source["secretRef"]; secret.isSet() && secret["name"].require()) {
            secret["name"].name(NameRule::DnsSubdomain);
        }
    }
}

/// Checks the httpGet and tcpSocket actions of a probe or a hook.
void checkNetworkHandlers(const Cursor& handler)
{
    const Cursor http = handler["httpGet"];
    for (const Cursor& action : {http, handler["tcpSocket"]}) {
        if (const Cursor port = action["port"]; action.isSet() && port.require()) {
            port.value().isString() ? port.name(NameRule::PortName) : port.between(1, 65535);
        }
    }
    http["scheme"].oneOf({"", "HTTP", "HTTPS"});
    for (const Cursor& header : http["httpHeaders"].items()) {
        if (const Cursor name = header["name"];
            name.require() && !isAlphanumericOr(name.text(), "-")) {
            name.refuseValue("may hold only letters, digits and \"-\"");
        }
    }
}

void checkHook(const Cursor& hook, const Cursor& podSpec)
{
    if (!hook.isSet()) {
        return;
    }
    hook.requireOneKeyOf({"exec", "httpGet", "sleep", "tcpSocket"});
    checkNetworkHandlers(hook);
    if (hook["exec"].isSet()) {
        hook["exec"]["command"].require();
    }
    const Cursor grace = podSpec["terminationGracePeriodSeconds"];
    const double longest = !grace.isSet() ? 30 : grace.number() < 0 ? 1 : grace.number();
    if (const Cursor seconds = hook["sleep"]["seconds"];
        seconds.number() < 0 || seconds.number() > longest) {
        seconds.refuseValue(fmt::format("is not from 0 to the grace period of {} s", longest));
    }
}

void checkResizePolicy(const Cursor& container, const Cursor& podSpec)
{
    const Cursor resizing = container["resizePolicy"];
    resizing.requireUnique("resourceName");
    for (const Cursor& rule : resizing.items()) {
        const Cursor restart = rule["restartPolicy"];
        if (rule["resourceName"].require() && restart.require()) {
            rule["resourceName"].oneOf({"cpu", "memory"});
            restart.oneOf({"NotRequired", "RestartContainer"});
        }
        if (restart.is({"RestartContainer"}) && podSpec["restartPolicy"].is({"Never"})) {
            restart.refuse("must be NotRequired in a Pod whose restartPolicy is Never");
        }
    }
}

/// Checks an init container's host ports. readPodTemplate checks those of the main containers.
void checkInitHostPorts(const Cursor& container)
{
    std::set<std::string> taken;
    for (const Cursor& port : container["ports"].items()) {
        const Cursor number = port["hostPort"];
        const std::string protocol = port["protocol"].isGiven() ? port["protocol"].text() : "TCP";
        if (number.number() != 0 &&
            !taken.insert(fmt::format("{} {} {}", number.number(), protocol, port["hostIP"].text()))
                 .second) {
            number.refuseValue("is given twice");
        }
    }
}

} // namespace

void checkFieldRef(const Cursor& reference, FieldExposure exposed)
{
    const Cursor field = reference["fieldPath"];
    if (!reference.isSet() || !field.require()) {
        return;
    }
    reference["apiVersion"].oneOf({"", "v1"});
    const std::string& path = field.text();
    for (const std::string_view start : {"metadata.labels['", "metadata.annotations['"}) {
        if (path.starts_with(start) && path.ends_with("']") && path.size() >= start.size() + 2) {
            const std::string key = path.substr(start.size(), path.size() - start.size() - 2);
            const bool isLabel = start.starts_with("metadata.labels");
            if (const auto broken = nameError(isLabel ? key : lowerCase(key), NameRule::LabelKey)) {
                field.refuseValue("has a key that is not valid: " + *broken);
            }
            return;
        }
    }
    if (exposed == FieldExposure::AsFile) {
        field.oneOf({"metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels",
                     "metadata.annotations"});
    } else if (path != "spec.host") { // an old name of spec.nodeName
        field.oneOf({"metadata.name", "metadata.namespace", "metadata.uid",
                     "metadata.labels['KEY']", "metadata.annotations['KEY']", "spec.nodeName",
                     "spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP",
                     "status.podIPs"});
    }
}

void checkResourceFieldRef(const Cursor& reference, FieldExposure exposed)
{
    const Cursor resource = reference["resource"];
    if (!reference.isSet() || !resource.require()) {
        return;
    }
    if (exposed == FieldExposure::AsFile) {
        reference["containerName"].require("in a volume");
    }
    if (!resource.text().starts_with("limits.hugepages-") &&
        !resource.text().starts_with("requests.hugepages-")) {
        resource.oneOf({"limits.cpu", "limits.memory", "limits.ephemeral-storage", "requests.cpu",
                        "requests.memory", "requests.ephemeral-storage"});
    }
    const Cursor divisor = reference["divisor"];
    const double amount = quantityOf(divisor.value()).value_or(0);
    const bool isCpu = resource.text().ends_with(".cpu");
    const WordList units = {"1k",  "1M",  "1G",  "1T",  "1P",  "1E",
                            "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"};
    const auto equals = [&](std::string_view unit) {
        return quantityOf(Value::string(std::string(unit))) == amount;
    };
    if (amount != 0 && amount != 1 &&
        !(isCpu ? equals("1m") : std::ranges::any_of(units, equals))) {
        divisor.refuseValue(isCpu ? "is neither 1 nor 1m"
                                  : "is not one unit, such as 1, 1k or 1Mi");
    }
}

void checkContainer(const Cursor& container, const Cursor& podSpec)
{
    checkEnvironment(container);
    checkContainerResources(container["resources"], podSpec);
    checkResizePolicy(container, podSpec);
    if (container.parent().key() == "initContainers") {
        checkInitHostPorts(container);
    }
    container["terminationMessagePolicy"].oneOf({"", "File", "FallbackToLogsOnError"});
    for (const std::string_view kind : {"startupProbe", "readinessProbe", "livenessProbe"}) {
        if (const Cursor probe = container[kind]; probe.isSet()) {
            checkNetworkHandlers(probe);
            probe["terminationGracePeriodSeconds"].atLeast(1);
        }
    }
    checkHook(container["lifecycle"]["postStart"], podSpec);
    checkHook(container["lifecycle"]["preStop"], podSpec);
}

} // namespace rollscope::kubernetes::validation
