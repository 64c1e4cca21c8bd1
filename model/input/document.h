#pragma once

#include "model/base/problem.h"
#include "model/base/time.h"
#include "model/input/scenario.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rollscope::editing {
struct KnobHistory;
}

namespace rollscope::input {

/// Settings that plain manifests cannot hold. They override the sources without changing them.
struct Overlay {
    std::optional<std::string> workload;                   ///< --deployment
    std::optional<Duration> start;                         ///< --start
    std::optional<Duration> drain;                         ///< --drain
    std::optional<int> gpus;                               ///< --gpus
    std::vector<std::shared_ptr<const SourceText>> rollTo; ///< --to
    Value scenario; ///< scenario keys (script, images, nodes, tracks) that replace the sources' own

    bool operator==(const Overlay&) const = default;
};

/// The user's input: one scenario file, or any number of manifests.
struct Document {
    std::vector<std::shared_ptr<const SourceText>> sources;
    Overlay overlay;
    /// Used to restore the original text when a knob is set back. It is not saved.
    std::shared_ptr<const editing::KnobHistory> knobHistory;
    std::vector<Problem> warnings; ///< from reading the files, such as which were left out
    /// Plain manifests then have only the track as written. It is neither saved nor an edit.
    bool omitsOtherStrategy = false;
};

} // namespace rollscope::input
