#pragma once

#include "views/common/scene.h"

#include <QSize>

#include <functional>

namespace rollscope::app {

struct ExportRequest {
    /// What one picture shows, and where a handout, an animation or the states end.
    Scene scene;
    std::optional<ViewKind> view; ///< nothing for the one that the lesson asks for at each step
    QSize size;
    std::size_t firstStep = 0; ///< of a handout or an animation

    /// The scene's, or the one before it if the scene stands among a step's single events.
    std::size_t lastStep() const;
    std::size_t stepCount() const { return lastStep() + 1 - firstStep; }
    ViewKind viewAt(std::size_t step) const;
    /// A still scene of another step, which hides what this one hides.
    Scene sceneOf(std::size_t step) const;
};

/// Told often how far an export has come. It may throw Cancelled to end the export.
using ExportProgress = std::function<void(std::size_t done, std::size_t total)>;

} // namespace rollscope::app
