#pragma once

#include "app/files/export/request.h"

#include <QIODevice>

namespace rollscope::app {

/// Fewer, the more pixels a frame has.
std::size_t mostAnimationSteps(const QSize& size);

/// A GIF that moves from step to step as Play does, and holds each long enough to read.
bool writeAnimation(const ExportRequest& request, QIODevice& file, const ExportProgress& progress);

} // namespace rollscope::app
