#pragma once

#include "app/files/export/request.h"

#include <QIODevice>

namespace rollscope::app {

/// The limit on an animation's slides, which is lower for larger frames.
std::size_t maxAnimationSlides(const ExportRequest& request);

/// A GIF that moves from slide to slide as Play does, and holds each long enough to read.
bool writeAnimation(const ExportRequest& request, QIODevice& file, const ExportProgress& progress);

} // namespace rollscope::app
