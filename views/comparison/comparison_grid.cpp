#include "views/comparison/comparison_grid.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <numeric>

namespace rollscope::views {

namespace {

constexpr double smallestTableType = 10;
constexpr double tableColumnGap = 14;
constexpr double tableIconRoom = 17;
constexpr double widestTrackName = 220;

double sumOfWidths(const std::vector<double>& widths)
{
    return std::accumulate(widths.begin(), widths.end(), 0.0);
}

} // namespace

ComparisonGrid::ComparisonGrid(const ComparisonTable& table, const QRectF& area)
    : m_table(table), m_area(area), m_inside(inset(area, 14, 4))
{
    while (m_typeSize > smallestTableType && sumOfWidths(neededWidths()) > m_inside.width()) {
        --m_typeSize;
    }
    const std::vector<double> widths = neededWidths();
    const double stretch = m_inside.width() / sumOfWidths(widths);
    m_edges.push_back(m_inside.left());
    for (const double width : widths) {
        m_edges.push_back(m_edges.back() + width * stretch);
    }
}

std::vector<double> ComparisonGrid::neededWidths() const
{
    const QFont bold = textFont(m_typeSize, QFont::Bold);
    double names = 0;
    for (const std::string& name : m_table.tracks) {
        names = std::max(names, textWidth(qt(name), bold));
    }
    std::vector<double> widths{std::min(names, widestTrackName) + tableColumnGap};
    for (const ComparisonTable::Column& column : m_table.columns) {
        double width = textWidth(qt(column.title), textFont(m_typeSize - 2, QFont::DemiBold));
        for (const ComparisonTable::Cell& cell : column.cells) {
            const double icon = cell.isBest || cell.isHarm ? tableIconRoom : 0;
            width = std::max(width, textWidth(qt(cell.text), bold) + icon);
        }
        widths.push_back(width + tableColumnGap);
    }
    return widths;
}

QRectF ComparisonGrid::cellRect(std::size_t row, std::size_t column) const
{
    const double height = m_inside.height() / static_cast<double>(m_table.tracks.size() + 1);
    return {m_edges[column], m_inside.top() + height * static_cast<double>(row),
            m_edges[column + 1] - m_edges[column], height};
}

QString ComparisonGrid::tipAt(const QPointF& point) const
{
    for (std::size_t index = 0; index < m_table.columns.size(); ++index) {
        if (m_area.contains(point) && point.x() >= m_edges[index + 1] &&
            point.x() < m_edges[index + 2]) {
            return qt(m_table.columns[index].meaning);
        }
    }
    return {};
}

void ComparisonGrid::drawCell(const Canvas& canvas, QRectF box,
                              const ComparisonTable::Cell& cell) const
{
    const Theme& theme = canvas.theme;
    const QColor colour = cell.isHarm ? theme.harm : theme.ink;
    const QFont font = textFont(m_typeSize, cell.isBest ? QFont::Bold : QFont::Normal);
    cutRight(box, drawText(canvas, box, qt(cell.text), {font, colour, Qt::AlignRight}));
    if (cell.isBest || cell.isHarm) {
        drawIcon(canvas, centred(cutRight(box, tableIconRoom + 2), 12, 12),
                 cell.isBest ? Icon::Tick : Icon::Warning, cell.isBest ? theme.good : theme.harm);
    }
}

void ComparisonGrid::draw(const Canvas& canvas) const
{
    drawPanel(canvas, m_area);
    const double rule = cellRect(0, 0).bottom();
    drawLine(canvas, {m_inside.left(), rule, m_inside.right(), rule}, canvas.theme.line);
    for (std::size_t row = 0; row < m_table.tracks.size(); ++row) {
        drawText(canvas, cellRect(row + 1, 0), qt(m_table.tracks[row]),
                 {textFont(m_typeSize, QFont::Bold), canvas.theme.ink});
    }
    for (std::size_t index = 0; index < m_table.columns.size(); ++index) {
        const ComparisonTable::Column& column = m_table.columns[index];
        drawText(canvas, cellRect(0, index + 1), qt(column.title),
                 {textFont(m_typeSize - 2, QFont::DemiBold), canvas.theme.dim, Qt::AlignRight});
        for (std::size_t row = 0; row < column.cells.size(); ++row) {
            drawCell(canvas, cellRect(row + 1, index + 1), column.cells[row]);
        }
    }
}

QString describeComparison(const ComparisonTable& table)
{
    QStringList lines;
    for (std::size_t row = 0; row < table.tracks.size(); ++row) {
        QStringList cells;
        for (const ComparisonTable::Column& column : table.columns) {
            cells << qt(column.title).toLower() + ' ' + qt(column.cells[row].text);
        }
        lines << qt(table.tracks[row]) + ": " + cells.join(", ");
    }
    return lines.join('\n');
}

} // namespace rollscope::views
