#include "model/kubernetes/api/validation/rules.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <set>

namespace rollscope::kubernetes::validation {
namespace {

void checkDns(const Cursor& spec)
{
    const Cursor config = spec["dnsConfig"];
    const Cursor servers = config["nameservers"];
    spec["dnsPolicy"].oneOf({"", "ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"});
    if (spec["dnsPolicy"].is({"None"})) {
        servers.require("when dnsPolicy is None");
    }
    if (servers.value().items().size() > 3) {
        servers.refuse("has more than 3 addresses");
    }
    for (const Cursor& server : servers.items()) {
        server.ipAddress();
    }
    if (config["searches"].value().items().size() > 32) {
        config["searches"].refuse("has more than 32 domains");
    }
    for (const Cursor& search : config["searches"].items()) {
        // Underscores and a final dot are allowed here.
        std::string domain = search.text().substr(search.text().starts_with('_') ? 1 : 0);
        std::ranges::replace(domain, '_', 'x');
        domain.resize(domain.size() - (domain.ends_with('.') ? 1 : 0));
        if (!search.is({"."}) && nameError(domain, NameRule::DnsSubdomain)) {
            search.refuseValue("is not a domain name in lower case");
        }
    }
    for (const Cursor& option : config["options"].items()) {
        option["name"].require();
    }
    spec["hostname"].name(NameRule::DnsLabel);
    spec["subdomain"].name(NameRule::DnsLabel);
    for (const Cursor& alias : spec["hostAliases"].items()) {
        if (alias["ip"].require()) {
            alias["ip"].ipAddress();
        }
        for (const Cursor& hostname : alias["hostnames"].items()) {
            hostname.require();
            hostname.name(NameRule::DnsSubdomain);
        }
    }
}

/// `matchLabelKeys` or `mismatchLabelKeys`, which add to the selector beside them.
void checkLabelKeys(const Cursor& keys, const Cursor& selector)
{
    if (!selector.isSet()) {
        keys.forbid("without a labelSelector");
    }
    for (const Cursor& key : keys.items()) {
        key.require();
        key.name(NameRule::LabelKey);
    }
}

void checkPodAffinityTerm(const Cursor& term)
{
    checkSelector(term["labelSelector"]);
    checkSelector(term["namespaceSelector"]);
    for (const Cursor& name : term["namespaces"].items()) {
        name.require();
        name.name(NameRule::DnsLabel);
    }
    checkLabelKeys(term["matchLabelKeys"], term["labelSelector"]);
    checkLabelKeys(term["mismatchLabelKeys"], term["labelSelector"]);
    std::set<std::string_view> mismatched;
    for (const Value& key : term["mismatchLabelKeys"].value().items()) {
        mismatched.insert(key.text());
    }
    for (const Cursor& key : term["matchLabelKeys"].items()) {
        if (mismatched.contains(key.text())) {
            key.refuseValue("is in mismatchLabelKeys too");
        }
    }
}

void checkNodeFields(const Cursor& term)
{
    for (const Cursor& requirement : term["matchFields"].items()) {
        requirement["key"].oneOf({"metadata.name"});
        requirement["operator"].oneOf({"In", "NotIn"});
        const std::vector<Cursor> names = requirement["values"].items();
        if (names.size() != 1) {
            requirement["values"].refuse("needs exactly one node's name");
        } else if (names.front().require()) {
            names.front().name(NameRule::DnsSubdomain);
        }
    }
}

void checkAffinity(const Cursor& affinity)
{
    constexpr std::string_view required = "requiredDuringSchedulingIgnoredDuringExecution";
    constexpr std::string_view preferred = "preferredDuringSchedulingIgnoredDuringExecution";
    for (const Cursor& term : affinity["nodeAffinity"][required]["nodeSelectorTerms"].items()) {
        checkNodeFields(term);
        for (const Cursor& requirement : term["matchExpressions"].items()) {
            for (const Cursor& value : requirement["values"].items()) {
                value.name(NameRule::LabelValue);
            }
        }
    }
    for (const Cursor& term : affinity["nodeAffinity"][preferred].items()) {
        checkNodeFields(term["preference"]);
    }
    for (const Cursor& pods : {affinity["podAffinity"], affinity["podAntiAffinity"]}) {
        for (const Cursor& term : pods[required].items()) {
            checkPodAffinityTerm(term);
        }
        for (const Cursor& term : pods[preferred].items()) {
            checkPodAffinityTerm(term["podAffinityTerm"]);
        }
    }
}

void checkScheduling(const Cursor& spec)
{
    checkAffinity(spec["affinity"]);
    for (const Cursor& constraint : spec["topologySpreadConstraints"].items()) {
        checkSelector(constraint["labelSelector"]);
        checkLabelKeys(constraint["matchLabelKeys"], constraint["labelSelector"]);
        constraint["nodeAffinityPolicy"].oneOf({"Honor", "Ignore"});
        constraint["nodeTaintsPolicy"].oneOf({"Honor", "Ignore"});
    }
    spec["priorityClassName"].name(NameRule::DnsSubdomain);
    spec["preemptionPolicy"].oneOf({"PreemptLowerPriority", "Never"});
    spec["schedulingGates"].requireUnique("name");
    for (const Cursor& gate : spec["schedulingGates"].items()) {
        gate["name"].require();
        gate["name"].name(NameRule::LabelKey);
    }
}

void checkReferences(const Cursor& spec)
{
    spec[spec["serviceAccountName"].isGiven() ? "serviceAccountName" : "serviceAccount"].name(
        NameRule::DnsSubdomain);
    if (const Cursor runtime = spec["runtimeClassName"];
        runtime.isSet() && runtime.require("to be a name, or left out")) {
        runtime.name(NameRule::DnsSubdomain);
    }
    for (const Cursor& gate : spec["readinessGates"].items()) {
        gate["conditionType"].require();
        gate["conditionType"].name(NameRule::LabelKey);
    }
    spec["resourceClaims"].requireUnique("name");
    for (const Cursor& claim : spec["resourceClaims"].items()) {
        claim["name"].require();
        claim.requireOneKeyOf({"resourceClaimName", "resourceClaimTemplateName"});
        for (const Cursor& name : claim.members()) {
            name.name(name.key() == "name" ? NameRule::DnsLabel : NameRule::DnsSubdomain);
            if (name.isSet() && name.key() != "name") {
                name.require("to be a name, or left out");
            }
        }
    }
}

void checkPodAnnotations(const Cursor& pod)
{
    const Cursor annotations = pod["metadata"]["annotations"];
    if (const Cursor cost = annotations["controller.kubernetes.io/pod-deletion-cost"];
        cost.isSet()) {
        const std::string_view text = cost.text();
        int number = 0;
        const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
        if (error != std::errc() || end != text.end() || (text.starts_with('0') && text != "0")) {
            cost.refuseValue("is not a whole number of 32 bits, without \"+\" or leading zeros");
        }
    }
    if (const Cursor tolerations = annotations["scheduler.alpha.kubernetes.io/tolerations"];
        tolerations.isGiven() &&
        !nlohmann::json::parse(tolerations.text(), nullptr, false).is_array()) {
        tolerations.refuse("is not a list in JSON");
    }
    if (annotations["kubernetes.io/config.mirror"].isSet()) {
        pod["spec"]["nodeName"].require("in a mirror Pod");
    }
}

} // namespace

void checkPod(const Cursor& pod)
{
    const Cursor spec = pod["spec"];
    std::vector<Cursor> containers = spec["initContainers"].items();
    std::ranges::copy(spec["containers"].items(), std::back_inserter(containers));
    for (const Cursor& container : containers) {
        checkContainer(container, spec);
    }
    spec["ephemeralContainers"].forbid("in a manifest: `kubectl debug` adds them to a running Pod");
    checkLabelsAndAnnotations(pod["metadata"]);
    checkPodAnnotations(pod);
    checkVolumes(spec, containers);
    checkSecurity(pod, containers);
    checkPodResources(spec);
    checkDns(spec);
    checkScheduling(spec);
    checkReferences(spec);
}

} // namespace rollscope::kubernetes::validation
