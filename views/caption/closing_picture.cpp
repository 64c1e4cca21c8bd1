#include "views/caption/closing_picture.h"

#include "model/simulation/analysis/comparison.h"
#include "views/caption/comparison_grid.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <set>

namespace rollscope::views {
namespace {

constexpr double closingPointIndent = 38;
constexpr double closingTableGap = 30;

/// Whether the first of several lines ends with one of these marks.
bool breaksAfter(const StyledLines& lines, const QString& marks)
{
    const auto last =
        std::ranges::adjacent_find(lines.pieces, [](const auto& one, const auto& next) {
            return one.box.top() < next.box.top();
        });
    const QString line = last == lines.pieces.end() ? QString() : last->text.trimmed();
    return !line.isEmpty() && marks.contains(line.back());
}

double widthOfLines(const StyledLines& lines)
{
    double width = 0;
    for (const StyledLines::Piece& piece : lines.pieces) {
        width = std::max(width, piece.box.left() + textWidth(piece.text.trimmed(), piece.font));
    }
    return width;
}

/// Wraps a point in the fewest lines. It breaks after a sentence or a clause if it can, and
/// otherwise makes the lines about equally long, so that the last is not a single word.
StyledLines wrapPoint(const StyledText& point, int size, double width)
{
    constexpr int mostLines = 4;
    std::vector<StyledLines> ways{wrapStyled(point, size, QFont::Medium, width, mostLines)};
    const int lineCount = ways.front().lineCount;
    while (lineCount > 1 && !ways.back().isCut) {
        width = std::min(width, widthOfLines(ways.back())) - size / 2.0;
        StyledLines narrower = wrapStyled(point, size, QFont::Medium, width, lineCount);
        if (narrower.isCut || width <= 0) {
            break;
        }
        ways.push_back(std::move(narrower));
    }
    for (const char* marks : {".?", ",:"}) {
        const auto found = std::ranges::find_if(
            ways, [&](const StyledLines& lines) { return breaksAfter(lines, marks); });
        if (found != ways.end()) {
            return *found;
        }
    }
    return ways.back();
}

/// Wraps the points in one size, from (0, 0) on, and returns their height with the gaps after them.
double wrapPoints(const ClosingPicture& picture, int size, double width,
                  std::vector<StyledLines>& points)
{
    points.clear();
    double height = 0;
    for (const StyledText& point : picture.remember) {
        StyledLines& lines = points.emplace_back(wrapPoint(point, size, width));
        lines.moveBy({0, height});
        height += lines.height() + size * (picture.comparison.tracks.empty() ? 1.0 : 0.55);
    }
    return height;
}

/// Whether some tracks have a release and others have none, so that their figures do not compare.
bool mixesKindsOfRun(const Story& story)
{
    std::set<bool> kinds;
    for (int track = 0; track < story.trackCount(); ++track) {
        kinds.insert(costsOf(story.track(track).trace).hasRelease);
    }
    return kinds.size() > 1;
}

/// Beside points to remember, a table keeps only what tells the tracks apart or shows harm.
ComparisonTable withoutIdleColumns(ComparisonTable table, const Story& story)
{
    const bool isMixed = mixesKindsOfRun(story);
    std::erase_if(table.columns, [&](const ComparisonTable::Column& column) {
        const bool isAlike = std::ranges::all_of(
            column.cells, [&](const auto& cell) { return cell.text == column.cells.front().text; });
        return (isAlike || isMixed) &&
               std::ranges::none_of(column.cells, &ComparisonTable::Cell::isHarm);
    });
    return table.columns.empty() ? ComparisonTable() : table;
}

} // namespace

ClosingPicture closingPictureOf(const Story& story, const PlayedLesson& lesson)
{
    ClosingPicture picture;
    picture.comparison = lesson.remember.empty() ? compareTracks(story)
                                                 : withoutIdleColumns(compareTracks(story), story);
    for (const FilledText& point : lesson.remember) {
        if (!point.styled.empty()) {
            picture.remember.push_back(point.styled);
        }
    }
    return picture;
}

ClosingLayout layOutClosingPicture(const ClosingPicture& picture, const QRectF& area)
{
    ClosingLayout layout{.area = area, .card = inset(area, 24, 16)};
    QRectF rest = inset(layout.card, 24, 20);
    const std::size_t tracks = picture.comparison.tracks.size();
    const auto rows = static_cast<double>(tracks > 0 ? tracks + 1 : 0);
    if (picture.remember.empty()) {
        layout.table = centred(rest, rest.width(), std::min(rest.height(), rows * 110));
        return layout;
    }
    // The table and the points shrink together until both fit.
    const double width = rest.width() - closingPointIndent - 12;
    double pointsHeight = 0;
    double tableHeight = 0;
    for (int size = tracks > 0 ? 32 : 40; size >= 16; --size) {
        pointsHeight = closingTableGap + wrapPoints(picture, size, width, layout.points);
        tableHeight = rows * size * 1.9 + 12;
        if (tableHeight + pointsHeight <= rest.height()) {
            break;
        }
    }
    const double spare = std::max(rest.height() - tableHeight - pointsHeight, 0.0);
    layout.table = cutTop(rest, tableHeight + std::min(spare / 2, rows * 20));
    cutTop(rest, closingTableGap + std::max(rest.height() - pointsHeight, 0.0) / 2);
    double widest = 0;
    for (const StyledLines& point : layout.points) {
        widest = std::max(widest, widthOfLines(point));
    }
    // Points start under a table's first column, and are centred if there is none.
    const double margin = tracks > 0 ? 0 : std::max(width - widest, 0.0) / 2;
    for (StyledLines& point : layout.points) {
        point.moveBy({rest.left() + margin + closingPointIndent, rest.top()});
    }
    std::erase_if(layout.points, [&](const StyledLines& point) {
        return point.pieces.empty() || point.pieces.back().box.bottom() > layout.card.bottom();
    });
    return layout;
}

void drawClosingPicture(const Canvas& canvas, const ClosingPicture& picture,
                        const ClosingLayout& layout)
{
    const Theme& theme = canvas.theme;
    canvas.painter.fillRect(layout.area, theme.background);
    drawCard(canvas, layout.card);
    if (!picture.comparison.tracks.empty()) {
        ComparisonGrid(picture.comparison, layout.table).draw(canvas);
    }
    for (const StyledLines& point : layout.points) {
        const QRectF& first = point.pieces.front().box;
        fillRounded(canvas,
                    {first.left() - closingPointIndent + 12, first.center().y() - 5, 10, 10}, 5,
                    theme.accent);
        drawStyled(canvas, point, theme.ink, theme.ink);
    }
}

QString describeClosingPicture(const ClosingPicture& picture)
{
    QString text = describeComparison(picture.comparison);
    if (!picture.remember.empty()) {
        text += "\nWhat to remember";
    }
    for (const StyledText& point : picture.remember) {
        text += '\n' + qt(plainText(point));
    }
    return text;
}

} // namespace rollscope::views
