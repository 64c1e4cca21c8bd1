#include "model/kubernetes/api/objects.h"

#include "model/base/text.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace rollscope::kubernetes {

namespace {

/// Far more Pods than any run has, yet small enough to add to without overflow.
constexpr std::int64_t largestPodCount = 1'000'000'000;

int scaledCount(const CountOrPercent& count, int total, int rounding)
{
    const std::int64_t value = count.value;
    const std::int64_t pods = count.isPercent ? (value * total + rounding) / 100 : value;
    return static_cast<int>(std::min(pods, largestPodCount));
}

} // namespace

int CountOrPercent::roundedUp(int total) const
{
    return scaledCount(*this, total, 99);
}

int CountOrPercent::roundedDown(int total) const
{
    return scaledCount(*this, total, 0);
}

std::string CountOrPercent::text() const
{
    return std::to_string(value) + (isPercent ? "%" : "");
}

std::string_view strategyName(Strategy strategy)
{
    constexpr std::array names{"RollingUpdate", "Recreate", "OnDelete"};
    return names.at(static_cast<std::size_t>(strategy));
}

std::string WorkloadObject::reference() const
{
    return lowerCase(kind()) + '/' + meta.name;
}

std::shared_ptr<WorkloadObject> Deployment::copy() const
{
    return std::make_shared<Deployment>(*this);
}

std::optional<RollingUpdate> Deployment::rollingUpdate() const
{
    return recreates() ? std::nullopt : std::optional(RollingUpdate{maxSurge, maxUnavailable});
}

Bounds Deployment::bounds() const
{
    if (strategy == Strategy::Recreate) {
        return {replicas, 0, 0};
    }
    const int surge = maxSurge.roundedUp(replicas);
    const int unavailable = maxUnavailable.roundedDown(replicas);
    return {replicas, surge, std::min(surge == 0 && unavailable == 0 ? 1 : unavailable, replicas)};
}

const Deployment& asDeployment(const WorkloadObject& workload)
{
    return dynamic_cast<const Deployment&>(workload);
}

std::shared_ptr<WorkloadObject> StatefulSet::copy() const
{
    return std::make_shared<StatefulSet>(*this);
}

Bounds StatefulSet::bounds() const
{
    return {replicas, 0, strategy == Strategy::OnDelete ? 0 : std::min(replicas, 1)};
}

int StatefulSet::firstUpdatedOrdinal() const
{
    return firstOrdinal + std::min(partition.value_or(0), replicas);
}

std::string StatefulSet::podName(int ordinal) const
{
    return meta.name + '-' + std::to_string(ordinal);
}

std::string StatefulSet::claimName(const Value& claimTemplate, int ordinal) const
{
    return claimTemplate.at({"metadata", "name"}).text() + '-' + podName(ordinal);
}

std::shared_ptr<WorkloadObject> DaemonSet::copy() const
{
    return std::make_shared<DaemonSet>(*this);
}

std::optional<RollingUpdate> DaemonSet::rollingUpdate() const
{
    return strategy == Strategy::OnDelete ? std::nullopt
                                          : std::optional(RollingUpdate{maxSurge, maxUnavailable});
}

Bounds DaemonSet::bounds() const
{
    if (strategy == Strategy::OnDelete) {
        return {replicas, 0, 0};
    }
    return {replicas, maxSurge.roundedUp(replicas),
            std::min(maxUnavailable.roundedUp(replicas), replicas)};
}

bool BarePod::wasAdmitted() const
{
    return !podTemplate->placement.nodeName.empty() &&
           (!ownerKind.empty() || tree.at({"status", "phase"}).isSet());
}

std::shared_ptr<const WorkloadObject> workloadIn(const Object& object)
{
    return std::visit(
        [](const auto& typed) -> std::shared_ptr<const WorkloadObject> {
            if constexpr (std::is_convertible_v<decltype(typed.get()), const WorkloadObject*>) {
                return typed;
            } else {
                return nullptr;
            }
        },
        object);
}

Object objectOf(const std::shared_ptr<const WorkloadObject>& workload)
{
    if (auto set = std::dynamic_pointer_cast<const StatefulSet>(workload)) {
        return set;
    }
    if (auto set = std::dynamic_pointer_cast<const DaemonSet>(workload)) {
        return set;
    }
    return std::dynamic_pointer_cast<const Deployment>(workload);
}

std::shared_ptr<WorkloadObject> withReplicas(const WorkloadObject& workload, int replicas)
{
    auto scaled = workload.copy();
    scaled->replicas = replicas;
    if (!workload.isScalable()) {
        return scaled;
    }
    const Value& written = workload.tree.at({"spec", "replicas"});
    scaled->tree = workload.tree.withAt(
        {"spec", "replicas"}, Value::number(replicas).withPlace(written.place(), Origin::Command));
    return scaled;
}

const Metadata& metadataOf(const Object& object)
{
    return std::visit([](const auto& typed) -> const Metadata& { return typed->meta; }, object);
}

const Value& treeOf(const Object& object)
{
    return std::visit([](const auto& typed) -> const Value& { return typed->tree; }, object);
}

const std::string& kindOf(const Object& object)
{
    // In the order of Object, without the last: an OtherObject has its kind in its tree.
    static const std::array<std::string, std::variant_size_v<Object> - 1> kinds{
        "Deployment",
        "StatefulSet",
        "DaemonSet",
        "Node",
        "Pod",
        "Service",
        "ResourceQuota",
        "PodDisruptionBudget",
        "PersistentVolumeClaim",
        "ConfigMap",
        "LimitRange",
        "HorizontalPodAutoscaler",
        "PersistentVolume",
        "PriorityClass"};
    return object.index() < kinds.size() ? kinds[object.index()] : treeOf(object)["kind"].text();
}

bool isSameObject(const Object& left, const Object& right)
{
    return metadataOf(left).name == metadataOf(right).name &&
           metadataOf(left).namespaceName == metadataOf(right).namespaceName &&
           kindOf(left) == kindOf(right);
}

} // namespace rollscope::kubernetes
