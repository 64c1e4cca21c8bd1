#pragma once

#include "views/common/scene.h"

#include <QSize>

#include <functional>

namespace rollscope::app {

struct ExportRequest {
    /// The scene of a single picture, or the last one of a handout, an animation or a CSV file.
    Scene scene;
    std::optional<ViewKind> view; ///< if empty, the lesson's view at each step
    QSize size;
    std::size_t firstStep = 0; ///< of a handout or an animation

    /// The scene's step, or the previous one if the scene is partway through a step's events.
    std::size_t lastStep() const;
    std::size_t stepCount() const { return lastStep() + 1 - firstStep; }
    ViewKind viewAt(std::size_t step) const;
    /// The scene at another step, with the same hideFuture.
    Scene sceneOf(std::size_t step) const;
};

/// Called regularly during an export. It may throw Cancelled to stop it.
using ExportProgress = std::function<void(std::size_t done, std::size_t total)>;

} // namespace rollscope::app
