#include "model/kubernetes/api/validation/rules.h"

#include <fmt/format.h>

#include <set>

namespace rollscope::kubernetes::validation {
namespace {

bool isHeadless(const Cursor& spec)
{
    return spec["clusterIP"].is({"None"});
}

void checkNodePort(const Cursor& port)
{
    if (port.number() != 0 && (port.number() < 30000 || port.number() > 32767)) {
        port.refuseValue("is outside a cluster's usual range of node ports, 30000 to 32767");
    }
}

void checkServicePorts(const Cursor& spec)
{
    const Cursor list = spec["ports"];
    if (!isHeadless(spec) && !spec["type"].is({"ExternalName"})) {
        list.require("unless clusterIP is None");
    }
    list.requireUnique("name");
    std::set<std::string> taken;
    for (const Cursor& port : list.items()) {
        if (list.value().items().size() > 1) {
            port["name"].require("when a Service has several ports");
        }
        if (const Cursor protocol = port["appProtocol"];
            protocol.isSet() && protocol.require("to be a name, or left out")) {
            protocol.name(NameRule::LabelKey);
        }
        const Cursor nodePort = port["nodePort"];
        if (spec["type"].is({"", "ClusterIP"}) && nodePort.number() != 0) {
            nodePort.forbid("unless type is NodePort or LoadBalancer");
        } else if (!spec["type"].is({"ExternalName"})) {
            checkNodePort(nodePort);
        }
        const std::string protocol = port["protocol"].isGiven() ? port["protocol"].text() : "TCP";
        for (const Cursor& number : {port["port"], nodePort}) {
            if (number.number() != 0 &&
                !taken.insert(fmt::format("{} {} {}", number.key(), number.number(), protocol))
                     .second) {
                number.refuseValue("is given twice for one protocol");
            }
        }
    }
}

void checkClusterAddresses(const Cursor& spec)
{
    const Cursor address = spec["clusterIP"];
    if (spec["type"].is({"ExternalName"})) {
        for (const std::string_view key :
             {"clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"}) {
            spec[key].forbid("when type is ExternalName");
        }
        const Cursor name = spec["externalName"];
        const std::string_view text = name.text();
        if (name.require("when type is ExternalName") &&
            nameError(text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0)),
                      NameRule::DnsSubdomain)) {
            name.refuseValue("is not a domain name in lower case");
        }
        return;
    }
    if (!address.is({"", "None"}) && !ipVersion(address.text())) {
        address.refuseValue("is neither None nor an IP address");
    } else if (isHeadless(spec) && spec["type"].is({"NodePort", "LoadBalancer"})) {
        address.refuse("can be None only when type is ClusterIP");
    }
    const std::vector<Cursor> all = spec["clusterIPs"].items();
    if (!all.empty() && (!address.isGiven() || all.front().text() != address.text())) {
        all.front().refuseValue("is not the same as clusterIP");
    } else if (all.size() > 2 || (all.size() == 2 && ipVersion(all[1].text()).value_or(0) +
                                                             ipVersion(all[0].text()).value_or(0) !=
                                                         4 + 6)) {
        spec["clusterIPs"].refuse("may hold one IPv4 and one IPv6 address, or only None");
    }
    spec["ipFamilyPolicy"].oneOf({"SingleStack", "PreferDualStack", "RequireDualStack"});
    spec["ipFamilies"].requireUnique();
    for (const Cursor& family : spec["ipFamilies"].items()) {
        family.oneOf({"IPv4", "IPv6"});
    }
    if (spec["ipFamilies"].value().items().size() > 1 &&
        spec["ipFamilyPolicy"].is({"SingleStack"})) {
        spec["ipFamilyPolicy"].refuseValue("does not allow two ipFamilies");
    }
}

void checkSourceRanges(const Cursor& service)
{
    const bool isBalanced = service["spec"]["type"].is({"LoadBalancer"});
    const Cursor field = service["spec"]["loadBalancerSourceRanges"];
    const Cursor annotation = service["metadata"]["annotations"]
                                     ["service.beta.kubernetes.io/load-balancer-source-ranges"];
    const Cursor ranges = field.isGiven() ? field : annotation;
    if (!isBalanced) {
        ranges.forbid("unless type is LoadBalancer");
        return;
    }
    std::string text = ranges.text();
    for (const Value& range : ranges.value().items()) {
        text += range.text() + ',';
    }
    std::erase(text, ' ');
    for (std::size_t at = 0; at < text.size();) {
        const std::string range = text.substr(at, text.find(',', at) - at);
        at += range.size() + 1;
        if (!isCidr(range)) {
            ranges.refuse("may hold only ranges of addresses, such as 10.0.0.0/8");
            return;
        }
    }
}

void checkExternalAccess(const Cursor& spec)
{
    for (const Cursor& address : spec["externalIPs"].items()) {
        address.ipAddress();
        if (address.is({"0.0.0.0", "::", "::1"}) || address.text().starts_with("127.") ||
            address.text().starts_with("169.254.") || address.text().starts_with("224.0.0.") ||
            address.text().starts_with("fe80:")) {
            address.refuseValue("is an unspecified, loopback or link-local address");
        }
    }
    const bool isBalanced = spec["type"].is({"LoadBalancer"});
    const Cursor policy = spec["externalTrafficPolicy"];
    if (isBalanced || spec["type"].is({"NodePort"}) ||
        (spec["type"].is({"", "ClusterIP"}) && spec["externalIPs"].isGiven())) {
        policy.oneOf({"", "Cluster", "Local"});
    } else {
        policy.forbid("unless type is NodePort or LoadBalancer, or there are externalIPs");
    }
    if (const Cursor port = spec["healthCheckNodePort"]; isBalanced && policy.is({"Local"})) {
        checkNodePort(port);
    } else if (port.number() != 0) {
        port.forbid("unless type is LoadBalancer and externalTrafficPolicy is Local");
    }
    if (const Cursor balancer = spec["loadBalancerClass"]; !isBalanced) {
        balancer.forbid("unless type is LoadBalancer");
        spec["allocateLoadBalancerNodePorts"].forbid("unless type is LoadBalancer");
    } else if (balancer.isSet() && balancer.require("to be a name, or left out")) {
        balancer.name(NameRule::LabelKey);
    }
}

void checkRouting(const Cursor& service)
{
    const Cursor spec = service["spec"];
    spec["internalTrafficPolicy"].oneOf({"Cluster", "Local"});
    spec["trafficDistribution"].oneOf({"PreferClose", "PreferSameZone", "PreferSameNode"});
    spec["sessionAffinity"].oneOf({"", "None", "ClientIP"});
    if (spec["sessionAffinity"].is({"ClientIP"})) {
        spec["sessionAffinityConfig"]["clientIP"]["timeoutSeconds"].between(1, 86400);
    }
    const Cursor annotations = service["metadata"]["annotations"];
    const Cursor mode = annotations["service.kubernetes.io/topology-mode"];
    const Cursor hints = annotations["service.kubernetes.io/topology-aware-hints"];
    if (mode.isSet() && hints.isSet() && mode.text() != hints.text()) {
        mode.refuseValue("differs from the annotation topology-aware-hints, which it replaces");
    }
}

} // namespace

void checkService(const Cursor& service)
{
    checkServicePorts(service["spec"]);
    checkClusterAddresses(service["spec"]);
    checkExternalAccess(service["spec"]);
    checkSourceRanges(service);
    checkRouting(service);
}

} // namespace rollscope::kubernetes::validation
