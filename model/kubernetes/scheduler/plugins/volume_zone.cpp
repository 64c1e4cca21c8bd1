#include "model/kubernetes/scheduler/default_plugins.h"

#include <algorithm>
#include <array>

namespace rollscope::kubernetes {

namespace {

/// Each label, and the one that a node may have in its place.
constexpr auto volumeTopologyKeys = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"failure-domain.beta.kubernetes.io/zone", zoneLabel},
     {"failure-domain.beta.kubernetes.io/region", "topology.kubernetes.io/region"},
     {zoneLabel, zoneLabel},
     {"topology.kubernetes.io/region", "topology.kubernetes.io/region"}});

/// A volume's label may list several zones, as "a__b". A node without any such label passes.
std::optional<WrongNodeLabels> unmetZoneLabel(const PersistentVolume& volume, const Node& node)
{
    const Labels& has = node.meta.labels;
    if (std::ranges::none_of(volumeTopologyKeys,
                             [&](auto keys) { return has.contains(keys.first); })) {
        return std::nullopt;
    }
    for (const auto& [key, successor] : volumeTopologyKeys) {
        const auto wanted = volume.meta.labels.find(key);
        const auto actual = has.find(has.contains(key) ? key : successor);
        if (wanted != volume.meta.labels.end() &&
            (actual == has.end() ||
             ("__" + wanted->second + "__").find("__" + actual->second + "__") ==
                 std::string::npos)) {
            return WrongNodeLabels{Selector::of({*wanted}).requirements.front(),
                                   actual == has.end() ? std::nullopt
                                                       : std::optional(actual->second)};
        }
    }
    return std::nullopt;
}

} // namespace

bool canMount(const Node& node, const PersistentVolume& volume)
{
    return !unmetNodeTerms(volume.nodeAffinity, node) && !unmetZoneLabel(volume, node);
}

const PersistentVolume* volumeOf(const Frame& frame, const std::string& claim,
                                 const std::string& namespaceName)
{
    if (const auto* given = frame.find<VolumeClaim>(claim, namespaceName);
        given != nullptr && !given->volumeName.empty()) {
        return frame.find<PersistentVolume>(given->volumeName, "default");
    }
    const std::vector<const PersistentVolume*> volumes = frame.all<PersistentVolume>();
    const auto reserved =
        std::ranges::find(volumes, namespaceName + '/' + claim, &PersistentVolume::claim);
    return reserved == volumes.end() ? nullptr : *reserved;
}

/// Mirrors VolumeBinding, for bound claims, and then VolumeZone. Generated nodes are in no
/// particular zone, so every volume reaches them.
FilterPointer volumeZoneFilter(const Frame& frame, const PodTemplate& pod)
{
    std::vector<std::pair<std::string, PersistentVolume>> mounts;
    for (const std::string& claim : pod.claims) {
        if (const PersistentVolume* volume = volumeOf(frame, claim, pod.namespaceName)) {
            mounts.emplace_back(claim, *volume);
        }
    }
    if (mounts.empty() || frame.track().nodesAreGenerated || frame.track().onlyGpusAreGiven) {
        return nullptr;
    }
    return nodeFilter(frame, [mounts](const NodeInfo& node) -> std::optional<FilterFailure> {
        for (const bool isByZoneLabel : {false, true}) {
            for (const auto& [claim, volume] : mounts) {
                if (const auto unmet = isByZoneLabel
                                           ? unmetZoneLabel(volume, node.object)
                                           : unmetNodeTerms(volume.nodeAffinity, node.object)) {
                    return VolumeElsewhere{claim, volume.meta.name, *unmet, isByZoneLabel};
                }
            }
        }
        return std::nullopt;
    });
}

} // namespace rollscope::kubernetes
