#pragma once

#include "views/cluster/cluster_picture.h"

namespace rollscope::views {

/// A new value for the replicas, one bound or the partition of a workload.
struct SettingChange {
    int track = 0;
    WorkloadId workload{};
    WorkloadSetting setting = WorkloadSetting::Replicas;
    Bounds wanted; ///< only the number that the setting stands for is new
    int partition = 0;

    /// Moves a handle's setting up or down.
    static SettingChange of(const SettingHandle& handle, int by);

    /// "At most 6 Pods (maxSurge 2)"
    QString text() const;
    /// Why the change cannot be made; empty if it can.
    QString refusal() const;
};

} // namespace rollscope::views
