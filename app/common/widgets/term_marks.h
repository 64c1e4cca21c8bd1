#pragma once

#include "model/explanation/wording/glossary.h"
#include "views/common/text.h"

#include <QLabel>

#include <vector>

namespace rollscope::app {

/// Draws plain text with a dotted line under the first use of each term of the glossary, and
/// remembers where they are. Start each paint with a fresh one.
class TermMarks {
public:
    /// Where nothing can be hovered, as in an exported picture, it draws the text alone.
    explicit TermMarks(bool canBeHovered = true) : m_canBeHovered(canBeHovered) {}

    // Like the functions of the same names in text.h, for left-aligned text.
    double drawFitted(const Canvas& canvas, const QRectF& box, const QString& text,
                      const TextStyle& style, int smallest);
    double drawWrapped(const Canvas& canvas, const QRectF& box, const QString& text,
                       const TextStyle& style);

    /// Marks a line that the painter has just drawn from `baseline` on, as far as `right`.
    void mark(QPainter& painter, const QPointF& baseline, double right, const QString& line);

    /// The definition of the term at a point, for QToolTip; empty if there is none.
    QString tipAt(const QPointF& point) const;

private:
    struct Mark {
        QRectF box;
        const Term* term = nullptr;
    };

    bool m_canBeHovered;
    std::vector<Mark> m_marks;
};

/// A wrapping label of plain text whose terms give their definition on hover.
class TermLabel : public QLabel {
public:
    explicit TermLabel(const QString& text = {}, const char* role = "");

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    TermMarks m_terms;
};

} // namespace rollscope::app
