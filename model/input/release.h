#pragma once

#include "model/input/scenario.h"
#include "model/kubernetes/cluster/observations.h"

namespace rollscope::input {

/// The manifests of one file that `kubectl apply -f` reads.
struct AppliedFile {
    std::string name;
    std::vector<Value> trees;
};

/// The scenario keys that are generated to roll out a change.
struct Release {
    Value script;
    Value files;
    Value tracks; ///< one with the strategy as written, and one with the other strategy
    std::optional<Note> note;

    std::string image; ///< that of a new tag
};

/// The tag is not one that an observed revision has had.
Release releaseOfNewTag(const WorkloadObject& focus, const ObservedWorkload* observed);
Release releaseOfFiles(const WorkloadObject& focus, const std::vector<AppliedFile>& files);

/// The tracks of a watch log: the recording, and a model whose script makes the same changes.
Release releaseOfLog(const Observations& log);

/// The tree in those files that would replace a workload; absent if none would.
Value replacementOf(const WorkloadObject& workload, const std::vector<AppliedFile>& files);

/// "api:v1.2.27" gives "api:v1.2.28"; an image with no version in its tag gives "api:v2".
std::string withNextTag(std::string_view image);

} // namespace rollscope::input
