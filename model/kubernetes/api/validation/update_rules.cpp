#include "model/kubernetes/api/validation/rules.h"

namespace rollscope::kubernetes::validation {
namespace {

/// Warns if an immutable field changed. `usual` is the default of a string field.
void keep(const Value& before, const Cursor& after, std::string_view key,
          std::string_view usual = {})
{
    const auto isUsual = [&](const Value& value) {
        return value.members().empty() && value.items().empty() &&
               isAmong(value.text(), {"", usual});
    };
    const Cursor field = after[key];
    if (before[key] != field.value() && !(isUsual(before[key]) && isUsual(field.value()))) {
        field.refuse("cannot change once the object exists");
    }
}

/// For a field that the cluster fills in, and keeps if a manifest leaves it out.
void keepIfBothGive(const Value& before, const Cursor& after, std::string_view key)
{
    if (before[key].isSet() && after[key].isGiven()) {
        keep(before, after, key);
    }
}

void checkServiceUpdate(const Value& before, const Cursor& spec)
{
    if (before["type"].text() != "ExternalName" && !spec["type"].is({"ExternalName"})) {
        // Unless it was headless, it has had an address since it was made.
        spec["clusterIP"].is({"None"}) ? keep(before, spec, "clusterIP")
                                       : keepIfBothGive(before, spec, "clusterIP");
    }
    if (before["type"].text() == "LoadBalancer" && spec["type"].is({"LoadBalancer"})) {
        keepIfBothGive(before, spec, "loadBalancerClass");
    }
}

void checkClaimUpdate(const Value& before, const Cursor& spec)
{
    keepIfBothGive(before, spec, "storageClassName");
    keepIfBothGive(before, spec, "volumeName");
    keep(before, spec, "volumeMode", "Filesystem");
    keep(before, spec, "selector");
    const Cursor size = spec["resources"]["requests"]["storage"];
    if (size.isSet() &&
        quantityOf(size.value()) < quantityOf(before.at({"resources", "requests", "storage"}))) {
        size.refuseValue("is less than before, and a claim cannot shrink");
    }
}

} // namespace

void checkUpdate(const Value& before, const Cursor& after)
{
    if (after["apiVersion"].value() != before["apiVersion"] ||
        !after["apiVersion"].is({"v1", "apps/v1", "scheduling.k8s.io/v1"})) {
        return;
    }
    const Cursor kind = after["kind"];
    const Cursor spec = after["spec"];
    if (before["immutable"].asBool()) {
        for (const std::string_view key : {"immutable", "data", "binaryData", "stringData"}) {
            keep(before, after, key);
        }
    }
    if (kind.is({"DaemonSet", "ReplicaSet", "StatefulSet"})) {
        keep(before["spec"], spec, "selector");
        keep(before["spec"], spec, "serviceName");
        keep(before["spec"], spec, "podManagementPolicy", "OrderedReady");
    } else if (kind.is({"Service"})) {
        checkServiceUpdate(before["spec"], spec);
    } else if (kind.is({"PersistentVolumeClaim"})) {
        checkClaimUpdate(before["spec"], spec);
    } else if (kind.is({"ResourceQuota"})) {
        keep(before["spec"], spec, "scopes");
    } else if (kind.is({"Secret"})) {
        keep(before, after, "type", "Opaque");
    } else if (kind.is({"PriorityClass"})) {
        keep(before, after, "value", "0");
        keep(before, after, "preemptionPolicy", "PreemptLowerPriority");
    }
}

} // namespace rollscope::kubernetes::validation
