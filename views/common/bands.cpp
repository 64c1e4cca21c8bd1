#include "views/common/bands.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>

namespace rollscope::views {

namespace {

constexpr double bandLabelHeight = 17;
constexpr double bandLabelMargin = 5;

QFont bandFont()
{
    return textFont(16, QFont::DemiBold);
}

/// Finds the tallest box of the given width inside `run` and between `left` and `right`. Of boxes
/// of similar height it returns the leftmost.
std::optional<QRectF> thickestPart(std::span<const QRectF> run, double width, double left,
                                   double right)
{
    std::optional<QRectF> thickest;
    right = std::min(right, run.back().right());
    for (auto first = run.begin(); first != run.end(); ++first) {
        const double start = std::max(first->left(), left);
        if (start >= first->right() || start + width > right) {
            continue;
        }
        double top = first->top();
        double bottom = first->bottom();
        for (auto next = first; next != run.end() && next->left() < start + width; ++next) {
            top = std::max(top, next->top());
            bottom = std::min(bottom, next->bottom());
        }
        // A slope or a noisy edge would otherwise move the label at every step.
        if (bottom - top >= (thickest ? thickest->height() * 1.3 : bandLabelHeight)) {
            thickest = QRectF(start, top, width, bottom - top);
        }
    }
    return thickest;
}

std::optional<BandLabel> labelOfRun(const Band& band, std::span<const QRectF> run,
                                    const TimeAxis& axis, double fadeX)
{
    if (run.back().right() - run.front().left() < 3 * bandLabelMargin) {
        return std::nullopt;
    }
    const std::array edges{axis.plot.left(), axis.future().left(), fadeX, axis.plot.right()};
    for (std::size_t zone = 1; zone < edges.size(); ++zone) {
        const double right = std::min(edges[zone], axis.scale.x(axis.horizon));
        const bool isFaded = right > fadeX && axis.horizon == never;
        // On a short run, a label would cover the hatching.
        for (const QString& text : band.isHatched ? band.wordings.mid(0, 1) : band.wordings) {
            const double width = textWidth(text, bandFont()) + 2 * bandLabelMargin;
            if (auto part = thickestPart(run, width, edges[zone - 1], right)) {
                // Near the top, because areas that are not stacked overlap further down.
                const QRectF box =
                    centred(cutTop(*part, 2 * bandLabelHeight), width, bandLabelHeight);
                return BandLabel{box, text, band.isSolid && !isFaded, band.isHatched};
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<BandLabel> layOutBandLabels(std::span<const Band> bands, const TimeAxis& axis,
                                        double fadeX)
{
    std::vector<BandLabel> labels;
    const auto isClear = [&](const BandLabel& label) {
        return std::ranges::none_of(
            labels, [&](const BandLabel& other) { return other.box.intersects(label.box); });
    };
    for (const Band& band : bands) {
        for (auto first = band.columns.begin(); first != band.columns.end();) {
            const auto last =
                std::adjacent_find(first, band.columns.end(), std::not_fn(columnsTouch));
            const auto end = last == band.columns.end() ? last : std::next(last);
            if (const auto label = labelOfRun(band, {first, end}, axis, fadeX);
                label && isClear(*label)) {
                labels.push_back(*label);
            }
            first = end;
        }
    }
    return labels;
}

void drawBandLabels(const Canvas& canvas, std::span<const Band> bands, const TimeAxis& axis,
                    double fadeX)
{
    const Theme& theme = canvas.theme;
    for (const BandLabel& label : layOutBandLabels(bands, axis, fadeX)) {
        if (label.needsBackground) {
            fillRounded(canvas, inset(label.box, 2, 0), 3, theme.card);
        }
        drawText(canvas, label.box, label.text,
                 {bandFont(), label.isOnSolid ? theme.onAccent : theme.ink, Qt::AlignHCenter});
    }
}

void drawBandSeparator(const Canvas& canvas, std::span<const QRectF> columns, double plotBottom)
{
    QList<QLineF> lines;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const QRectF& column = columns[index];
        const bool isContiguous = index > 0 && columnsTouch(columns[index - 1], column);
        const double from = isContiguous ? columns[index - 1].bottom() : column.top();
        if (from != column.bottom()) {
            lines.append({column.left(), from, column.left(), column.bottom()});
        }
        if (column.bottom() < plotBottom - 0.5) {
            lines.append({column.bottomLeft(), column.bottomRight()});
        }
        if (index + 1 == columns.size() || !columnsTouch(column, columns[index + 1])) {
            lines.append({column.topRight(), column.bottomRight()});
        }
    }
    canvas.painter.setPen(QPen(canvas.theme.card, 1.4, Qt::SolidLine, Qt::SquareCap));
    canvas.painter.drawLines(lines);
}

bool columnsTouch(const QRectF& column, const QRectF& next)
{
    return next.left() <= column.right() + 0.01;
}

} // namespace rollscope::views
