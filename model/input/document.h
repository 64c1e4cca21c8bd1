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

/// What a plain manifest cannot hold. It is laid over the sources, which stay as they are.
struct Overlay {
    std::optional<std::string> deployment;                 ///< --deployment
    std::optional<Duration> start;                         ///< --start
    std::optional<Duration> drain;                         ///< --drain
    std::optional<int> gpus;                               ///< --gpus
    std::vector<std::shared_ptr<const SourceText>> rollTo; ///< --to
    Value scenario; ///< scenario keys (script, images, nodes, tracks) that replace the sources' own

    bool operator==(const Overlay&) const = default;
};

/// What is open: one scenario file, or any number of manifests.
struct Document {
    std::vector<std::shared_ptr<const SourceText>> sources;
    Overlay overlay;
    /// What lets a knob be turned back to the same text. It is not saved.
    std::shared_ptr<const editing::KnobHistory> knobHistory;
    std::vector<Problem> warnings; ///< from reading the files, such as which were left out
};

} // namespace rollscope::input
