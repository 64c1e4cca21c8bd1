#pragma once

#include "model/explanation/story/story.h"
#include "views/common/theme.h"

#include <QPainter>

namespace rollscope::views {

/// Each track's Pod timeline, without text, for the gallery. It paints no background.
void paintThumbnail(QPainter& painter, QRectF area, const Story& story, const Theme& theme);

} // namespace rollscope::views
