#pragma once

#include "model/base/id_map.h"
#include "model/kubernetes/cluster/frame.h"

#include <map>
#include <set>
#include <string>

namespace rollscope::kubernetes {

/// The `pod-template-hash` of a template, from its templateIdentity: "7f9c8d6b5".
std::string templateHash(std::string_view identity);

/// The nth generated name with this prefix. It is the same in every track, and never repeats.
std::string podName(std::string_view revisionName, int ordinal);

/// "registry/api" for "registry/api:v2".
std::string_view imageRepository(std::string_view image);

/// Gives each new revision its hue and label; those it had before, if its name is not new.
class VersionNamer {
public:
    Version versionFor(WorkloadId owner, const PodTemplate& podTemplate,
                       const std::string& revisionName);

private:
    struct History {
        std::map<std::string, Version> versions; ///< by the name of the revision
        std::set<std::string> labels;
        std::map<std::string, std::size_t> tagUses;
        int nextHue = 0;
    };

    IdMap<WorkloadId, History> m_histories;
    std::map<std::string, int> m_nextHues; ///< by image repository
};

} // namespace rollscope::kubernetes
