#pragma once

#include "app/common/widgets/term_marks.h"
#include "views/common/text.h"

#include <QLabel>

namespace rollscope::app {

/// Sizes are in design units.
struct FontRange {
    int largest = 17;
    int smallest = 13;
    QFont::Weight weight = QFont::Normal;
};

/// Draws wrapped paragraphs, vertically centred, in the largest font that fits. Returns whether all
/// the text fitted.
bool drawFittedParagraphs(const Canvas& canvas, const QRectF& box, const QString& text,
                          const FontRange& type, const QColor& colour, TermMarks* terms = nullptr);

double heightOfParagraphs(const QString& text, const QFont& font, double width);

/// A label that shrinks its font to fit and never requests space. Glossary terms have tooltips.
class FittedText : public QLabel {
public:
    explicit FittedText(const FontRange& type);

    void setContent(const QString& text, QColor Theme::* colour = &Theme::ink);
    QSize sizeHint() const override { return {0, 0}; }
    QSize minimumSizeHint() const override { return {0, 0}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    FontRange m_type;
    TermMarks m_terms;
    bool m_isWhole = true;
    QColor Theme::* m_colour = &Theme::ink;
};

} // namespace rollscope::app
