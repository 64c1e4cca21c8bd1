#include "views/cluster/setting_change.h"

#include "model/base/limits.h"

#include <algorithm>

namespace rollscope::views {

SettingChange SettingChange::of(const SettingHandle& handle, int by)
{
    SettingChange change{handle.track, handle.workload, handle.setting, handle.bounds,
                         handle.partition};
    switch (handle.setting) {
    case WorkloadSetting::Replicas: change.wanted.replicas += by; break;
    case WorkloadSetting::MinAvailable: change.wanted.unavailable -= by; break;
    case WorkloadSetting::MaxPods: change.wanted.surge += by; break;
    case WorkloadSetting::Partition:
        change.partition = std::clamp(change.partition + by, 0, handle.bounds.replicas);
        break;
    }
    return change;
}

QString SettingChange::text() const
{
    switch (setting) {
    case WorkloadSetting::Replicas: break;
    case WorkloadSetting::Partition:
        return QString("Update %1 of %2 Pods (partition %3)")
            .arg(std::max(wanted.replicas - partition, 0))
            .arg(wanted.replicas)
            .arg(partition);
    case WorkloadSetting::MinAvailable:
        return QString("At least %1 available (maxUnavailable %2)")
            .arg(wanted.floor())
            .arg(wanted.unavailable);
    case WorkloadSetting::MaxPods:
        return QString(wanted.ceiling() == 1 ? "At most %1 Pod (maxSurge %2)"
                                             : "At most %1 Pods (maxSurge %2)")
            .arg(wanted.ceiling())
            .arg(wanted.surge);
    }
    return QString(wanted.replicas == 1 ? "%1 replica" : "%1 replicas").arg(wanted.replicas);
}

QString SettingChange::refusal() const
{
    if (setting == WorkloadSetting::Replicas) {
        if (wanted.replicas > limits::replicas) {
            return QString("Rollscope simulates at most %1 replicas").arg(limits::replicas);
        }
        return wanted.replicas < 0 ? "The replicas cannot be negative" : "";
    }
    if (setting == WorkloadSetting::Partition) {
        return {};
    }
    if (wanted.surge < 0) {
        return QString("Not below %1: maxSurge cannot be negative").arg(wanted.replicas);
    }
    if (wanted.unavailable < 0) {
        return QString("Not above %1: maxUnavailable cannot be negative").arg(wanted.replicas);
    }
    if (wanted.floor() < 0) {
        return "Not below 0: all Pods may already be unavailable";
    }
    if (wanted.surge == 0 && wanted.unavailable == 0) {
        return "The bounds cannot meet: no Pod could start or stop";
    }
    return {};
}

} // namespace rollscope::views
