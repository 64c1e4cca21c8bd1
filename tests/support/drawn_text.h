#pragma once

#include "model/base/layers.h"

#include <QWidget>

#include <vector>

namespace rollscope::testing {

using namespace teaching;

/// The ratio of WCAG, from 1 to 21.
double contrastOf(const QColor& one, const QColor& other);

struct DrawnText {
    QString text;
    QRectF box; ///< from the capitals' top to the baseline, in the widget's pixels
    QColor colour;
    bool isClippedAway = false; ///< as the plain copy of a text field's selected text is
    double size = 0;            ///< of its font, in the widget's pixels
};

std::vector<DrawnText> textsOf(QWidget& widget, QWidget::RenderFlags flags = QWidget::DrawChildren);

/// The rounded boxes that are filled, in the widget's pixels.
std::vector<QRectF> barsOf(QWidget& widget);

/// All the texts, each between bars: "|Revision 1|4 desired|".
QString wordsOf(QWidget& widget);

/// Names a text that overlaps another or leaves the widget; empty if none does.
QString misplacedText(QWidget& widget);

} // namespace rollscope::testing
