#pragma once

#include "model/kubernetes/api/objects.h"
#include "model/kubernetes/cluster/demand.h"
#include "model/kubernetes/cluster/image.h"
#include "model/kubernetes/cluster/script.h"
#include "model/kubernetes/cluster/traffic_settings.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rollscope::kubernetes {

/// One variant of a scenario with its overrides applied: all that a simulation needs.
struct Track {
    std::string name;
    std::vector<std::shared_ptr<const Node>> nodes;
    bool nodesAreInvented = false; ///< generated to fit, so they say nothing about capacity
    bool onlyGpusAreGiven = false; ///< generated to fit, except for the GPUs
    bool hasUnlimitedRoom = false; ///< every Pod is bound to the first node, whatever it asks for
    std::vector<Object> objects;   ///< in file order, without the nodes
    std::shared_ptr<const Deployment> focus; ///< one of the objects
    std::map<std::string, ImageBehaviour, std::less<>> images;
    ImageBehaviour defaultImage;
    std::vector<ScriptEntry> script; ///< by time, then as written
    std::map<std::string, std::vector<Value>, std::less<>> files;
    std::optional<Time> until;
    double linkGigabytesPerSecond = 1; ///< shared by all the Pods that fetch a model at once
    std::optional<TrafficSettings> traffic;
    std::optional<GuardSettings> guards;
    Demands demands; ///< the peak needs of its workloads over the script

    const ImageBehaviour& image(std::string_view reference) const;
    const Demand& focusDemand() const { return demands.at(demandKey(*focus)); }
};

} // namespace rollscope::kubernetes
