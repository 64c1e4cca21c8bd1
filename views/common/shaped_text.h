#pragma once

#include "model/base/layers.h"

#include <QFont>
#include <QPainter>
#include <QString>

namespace rollscope::views {

// Shaping text would be half of all painting, and most of it is the same from frame to frame.
// These keep what they have shaped lately, and are for the window's thread alone.

double textWidth(const QString& text, const QFont& font);

/// As QPainter::drawText, with the painter's pen.
void drawShaped(QPainter& painter, const QPointF& baseline, const QString& text, const QFont& font);

void forgetShapedText();

} // namespace rollscope::views
