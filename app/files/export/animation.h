#pragma once

#include "app/files/export/request.h"

#include <QIODevice>

namespace rollscope::app {

/// The limit on an animation's steps, which is lower for larger frames.
std::size_t maxAnimationSteps(const QSize& size);

/// A GIF that moves from step to step as Play does, and holds each long enough to read.
bool writeAnimation(const ExportRequest& request, QIODevice& file, const ExportProgress& progress);

} // namespace rollscope::app
