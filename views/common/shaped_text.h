#pragma once

#include "model/base/layers.h"

#include <QFont>
#include <QPainter>
#include <QString>

namespace rollscope::views {

// Shaping text would take half of the painting time, and most text is the same in every frame, so
// these functions cache it. Call them only from the GUI thread.

double textWidth(const QString& text, const QFont& font);

/// Like QPainter::drawText, with the painter's pen.
void drawShaped(QPainter& painter, const QPointF& baseline, const QString& text, const QFont& font);

void forgetShapedText();

} // namespace rollscope::views
