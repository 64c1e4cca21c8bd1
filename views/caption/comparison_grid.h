#pragma once

#include "model/explanation/wording/comparison_words.h"
#include "views/common/canvas.h"

#include <QFont>
#include <QString>

namespace rollscope::views {

/// Lays out and draws the table that compares the tracks at the end of a story, in the largest
/// font that fits.
class ComparisonGrid {
public:
    ComparisonGrid(const ComparisonTable& table, const QRectF& area);

    /// Row 0 has the titles, and column 0 the tracks' names.
    QRectF cellRect(std::size_t row, std::size_t column) const;
    double fontSize() const { return m_fontSize; }
    /// The description of the column at this point.
    QString tipAt(const QPointF& point) const;
    void draw(const Canvas& canvas) const;

private:
    double rowHeight() const;
    QFont titleFont() const;
    std::vector<double> neededWidths() const;
    void drawCell(const Canvas& canvas, QRectF box, const ComparisonTable::Cell& cell) const;

    const ComparisonTable& m_table;
    QRectF m_area;
    QRectF m_inside;
    double m_fontSize = 0;
    std::vector<double> m_edges;
};

/// A line for each track, for a screen reader.
QString describeComparison(const ComparisonTable& table);

} // namespace rollscope::views
