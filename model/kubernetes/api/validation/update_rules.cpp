#include "model/kubernetes/api/validation/rules.h"

namespace rollscope::kubernetes::validation {
namespace {

/// Warns if an immutable field changed. `usual` is the default of a string field.
void requireUnchanged(const Value& before, const Cursor& after, std::string_view key,
                      std::string_view defaultText = {})
{
    const auto isDefault = [&](const Value& value) {
        return value.members().empty() && value.items().empty() &&
               isAmong(value.text(), {"", defaultText});
    };
    const Cursor field = after[key];
    if (before[key] != field.value() && !(isDefault(before[key]) && isDefault(field.value()))) {
        field.refuse("cannot change once the object exists");
    }
}

/// For a field that the cluster fills in, and keeps if a manifest leaves it out.
void requireUnchangedIfSet(const Value& before, const Cursor& after, std::string_view key)
{
    if (before[key].isSet() && after[key].isGiven()) {
        requireUnchanged(before, after, key);
    }
}

void checkServiceUpdate(const Value& before, const Cursor& spec)
{
    if (before["type"].text() != "ExternalName" && !spec["type"].is({"ExternalName"})) {
        // Unless it was headless, it has had an address since it was made.
        spec["clusterIP"].is({"None"}) ? requireUnchanged(before, spec, "clusterIP")
                                       : requireUnchangedIfSet(before, spec, "clusterIP");
    }
    if (before["type"].text() == "LoadBalancer" && spec["type"].is({"LoadBalancer"})) {
        requireUnchangedIfSet(before, spec, "loadBalancerClass");
    }
}

void checkClaimUpdate(const Value& before, const Cursor& spec)
{
    requireUnchangedIfSet(before, spec, "storageClassName");
    requireUnchangedIfSet(before, spec, "volumeName");
    requireUnchanged(before, spec, "volumeMode", "Filesystem");
    requireUnchanged(before, spec, "selector");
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
            requireUnchanged(before, after, key);
        }
    }
    if (kind.is({"ReplicaSet"})) {
        requireUnchanged(before["spec"], spec, "selector");
    } else if (kind.is({"Service"})) {
        checkServiceUpdate(before["spec"], spec);
    } else if (kind.is({"PersistentVolumeClaim"})) {
        checkClaimUpdate(before["spec"], spec);
    } else if (kind.is({"ResourceQuota"})) {
        requireUnchanged(before["spec"], spec, "scopes");
    } else if (kind.is({"Secret"})) {
        requireUnchanged(before, after, "type", "Opaque");
    } else if (kind.is({"PriorityClass"})) {
        requireUnchanged(before, after, "value", "0");
        requireUnchanged(before, after, "preemptionPolicy", "PreemptLowerPriority");
    }
}

} // namespace rollscope::kubernetes::validation
