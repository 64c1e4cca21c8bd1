#include "views/common/boxes.h"
#include "views/common/text.h"
#include "views/scheduler/scheduler_picture.h"

#include <algorithm>

namespace rollscope::views {

namespace {

struct ScoreShade {
    QColor fill;
    QColor text;
};

/// Score parts are grey, because hues mean templates. The deciding part is the strongest, and parts
/// that are equal on all nodes the faintest.
ScoreShade shadeOf(const Theme& theme, const NodeBoard& board, const Attempt& attempt,
                   std::size_t column)
{
    if (attempt.columns[column].isEqualEverywhere) {
        return {theme.line, theme.tint(theme.ink, 0.78)};
    }
    if (attempt.decider == column) {
        return {theme.ink, theme.card};
    }
    const std::array shades{ScoreShade{theme.dim, theme.card},
                            ScoreShade{theme.tint(theme.dim, 0.52), theme.ink},
                            ScoreShade{theme.tint(theme.ink, 0.82), theme.card},
                            ScoreShade{theme.tint(theme.dim, 0.36), theme.ink}};
    const auto earlier = std::ranges::count_if(board.stack, [&](std::size_t other) {
        return other < column && attempt.decider != other &&
               !attempt.columns[other].isEqualEverywhere;
    });
    return shades[static_cast<std::size_t>(earlier) % shades.size()];
}

struct LegendEntry {
    QString text;
    std::optional<QColor> swatch;
    bool isStrong = false;

    QFont font() const { return textFont(14, isStrong ? QFont::Bold : QFont::Normal); }
    double width() const { return textWidth(text, font()) + (swatch ? 18 : 0) + 22; }
};

std::vector<LegendEntry> scoreLegend(const Theme& theme, const NodeBoard& board,
                                     const Attempt& attempt)
{
    std::vector<LegendEntry> entries;
    QStringList equal;
    for (const std::size_t column : board.stack) {
        const QString title = qt(attempt.columns[column].title);
        const bool decides = attempt.decider == column;
        if (attempt.columns[column].isEqualEverywhere) {
            equal.append(title);
        } else {
            entries.push_back({decides ? title + " decides" : title,
                               shadeOf(theme, board, attempt, column).fill, decides});
        }
    }
    if (!equal.isEmpty()) {
        entries.insert(entries.begin(), {"Same on all nodes: " + equal.join(", "), theme.line});
    }
    if (attempt.decision.byLot) {
        entries.push_back({"A tie, broken at random", std::nullopt, true});
    }
    return entries;
}

} // namespace

void paintScoreStack(const Canvas& canvas, const NodeBoard& board, const Attempt& attempt,
                     const NodeRow& row)
{
    const Theme& theme = canvas.theme;
    const NodeVerdict& verdict = attempt.verdicts[row.node];
    for (const ScoreSegment& segment : row.segments) {
        const ScoreShade shade = shadeOf(theme, board, attempt, segment.column);
        const ScoreColumn& column = attempt.columns[segment.column];
        const bool decides = attempt.decider == segment.column;
        fillRounded(canvas, segment.rect, 5, shade.fill);
        drawFitted(canvas, segment.rect, QString::number(verdict.parts[segment.column].points),
                   {textFont(column.isEqualEverywhere ? 13 : 15,
                             column.isEqualEverywhere ? QFont::Medium : QFont::Bold),
                    shade.text, Qt::AlignHCenter},
                   10);
        const QFont font = textFont(12, decides ? QFont::Bold : QFont::Normal);
        if (!segment.caption.isEmpty() &&
            textWidth(qt(column.title), font) <= segment.caption.width()) {
            drawText(canvas, segment.caption, qt(column.title),
                     {font, decides ? theme.ink : theme.dim, Qt::AlignHCenter});
        }
    }
    drawFitted(canvas, row.total, QString::number(verdict.total),
               {textFont(22, QFont::Bold), board.winner() == row.node ? theme.accent : theme.ink},
               14);
}

void paintScoreLegend(const Canvas& canvas, const NodeBoard& board, const Attempt& attempt,
                      QRectF box)
{
    // Draw from the right, so that the least important entry is the one cut short.
    const std::vector<LegendEntry> entries = scoreLegend(canvas.theme, board, attempt);
    for (auto entry = entries.rbegin(); entry != entries.rend() && box.width() > 60; ++entry) {
        QRectF rest = cutRight(box, entry->width());
        if (entry->swatch) {
            fillRounded(canvas, centred(cutLeft(rest, 12), 12, 12), 3, *entry->swatch);
            cutLeft(rest, 6);
        }
        drawText(canvas, rest, entry->text,
                 {entry->font(), entry->isStrong ? canvas.theme.ink : canvas.theme.dim});
    }
}

} // namespace rollscope::views
