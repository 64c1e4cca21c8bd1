#pragma once

#include "model/explanation/story/story.h"
#include "views/common/theme.h"

#include <QPainter>

namespace rollscope::views {

/// Draws each track's Pod timeline without text or background, for the gallery.
void paintThumbnail(QPainter& painter, QRectF area, const Story& story, const Theme& theme);

} // namespace rollscope::views
