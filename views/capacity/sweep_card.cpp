#include "views/capacity/sweep_card.h"

#include "model/explanation/wording/capacity_words.h"
#include "model/explanation/wording/words.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <set>

namespace rollscope::views {

namespace {

constexpr double minCellHeight = 24;

QFont bestFont()
{
    return textFont(16);
}

/// Lower is better.
Amount measureOf(const SweepCell& cell, SweepMeasure measure, const std::string& resource)
{
    switch (measure) {
    case SweepMeasure::TimeTaken: return cell.figures.duration.value_or(0s).count();
    case SweepMeasure::Peak: return cell.peakDemand(resource);
    case SweepMeasure::FewestReady: break;
    }
    return -cell.figures.minReady;
}

/// Formats a duration for a cell. If any run is long, all use the short form of the time axis.
QString cellTime(Duration takes, Duration longest)
{
    const auto rounded = std::chrono::round<std::chrono::seconds>(takes);
    if (longest < longDuration) {
        return qt(secondsText(takes < 10s ? takes : rounded));
    }
    return takes < 10h ? qt(clockText(rounded))
                       : QString("%1 h").arg(std::chrono::round<std::chrono::hours>(takes).count());
}

QString measureText(Amount value, Amount worst, SweepMeasure measure, const CommonUnit& unit)
{
    switch (measure) {
    case SweepMeasure::TimeTaken: return cellTime(Duration(value), Duration(worst));
    case SweepMeasure::Peak: return qt(unit.quantity(value));
    case SweepMeasure::FewestReady: break;
    }
    return QString::number(-value);
}

/// Whether the run was not played to its end, so that its outcome is unknown.
bool isUndecided(const SweepCell& cell)
{
    return !cell.wasPlayed ||
           (cell.figures.outcome == Outcome::Running && !isDeadlock(cell.stallReason));
}

/// Colours cells by rank, not by value, so that one very slow run does not make all the others look
/// alike.
std::vector<HeatMapCell> heatCells(const BoundsSweep& sweep, SweepMeasure measure,
                                   const std::string& resource, int fewestReady)
{
    std::set<Amount> values;
    for (const SweepCell& cell : sweep.cells) {
        if (cell.completes()) {
            values.insert(measureOf(cell, measure, resource));
        }
    }
    const SweepCell* best = sweep.best(fewestReady, resource);
    const CommonUnit unit = peakUnit(sweep, resource);
    std::vector<HeatMapCell> cells;
    for (const SweepCell& cell : sweep.cells) {
        const Amount value = measureOf(cell, measure, resource);
        const auto better =
            static_cast<double>(std::distance(values.begin(), values.lower_bound(value)));
        const double heat =
            values.size() > 1 ? 1 - better / static_cast<double>(values.size() - 1) : 0.5;
        cells.push_back(
            {.bounds = cell.bounds,
             .text = cell.completes() ? measureText(value, *values.rbegin(), measure, unit)
                                      : qt(sweepFailureLabel(cell)),
             .tip = qt(boundsText(cell.bounds) + ": it " + sweepCellText(cell, resource) +
                       ".\nClick to play it beside this track."),
             .heat = cell.completes() ? heat : 0,
             .fails = !cell.completes() && !isUndecided(cell) &&
                      cell.figures.outcome != Outcome::Complete,
             .isUndecided = isUndecided(cell),
             .isAccepted = cell.completes() && cell.figures.minReady >= fewestReady,
             .isBest = &cell == best});
    }
    return cells;
}

void layOutHeatCells(SweepCard& card, const BoundsSweep& sweep, QRectF grid)
{
    const QRectF top = cutTop(grid, 22);
    const QRectF side = cutLeft(grid, sweep.surges.back() < 100 ? 26 : 46);
    const QSizeF size(grid.width() / static_cast<double>(sweep.unavailables.size()),
                      grid.height() / static_cast<double>(sweep.surges.size()));
    const auto positionOf = [](const std::vector<int>& values, int value) {
        return static_cast<double>(std::ranges::find(values, value) - values.begin());
    };
    const auto cornerOf = [&](int surge, int unavailable) {
        return grid.topLeft() + QPointF(positionOf(sweep.unavailables, unavailable) * size.width(),
                                        positionOf(sweep.surges, surge) * size.height());
    };
    for (const int unavailable : sweep.unavailables) {
        card.headings.push_back(
            {{cornerOf(0, unavailable).x(), top.y(), size.width(), top.height()},
             QString::number(unavailable)});
    }
    for (const int surge : sweep.surges) {
        card.headings.push_back(
            {{side.x(), cornerOf(surge, 0).y(), side.width() - 4, size.height()},
             QString::number(surge)});
    }
    for (HeatMapCell& cell : card.cells) {
        cell.rect = inset({cornerOf(cell.bounds.surge, cell.bounds.unavailable), size}, 1);
    }
}

void paintHeatCell(const Canvas& canvas, const HeatMapCell& cell)
{
    const Theme& theme = canvas.theme;
    fillRounded(canvas, cell.rect, 4, heatColour(theme, cell));
    if (cell.isAccepted && !cell.isPresent) {
        strokeRounded(canvas, inset(cell.rect, 0.5), 4, QPen(theme.accent, 1));
    }
    QRectF rest = inset(cell.rect, 1, 0);
    const double size =
        std::clamp(std::min(cell.rect.height() * 0.4, cell.rect.width() / 5), 16.0, 24.0);
    const QFont font = textFont(size, cell.isAccepted ? QFont::Bold : QFont::Normal);
    const bool needsSign =
        (cell.isUndecided || cell.fails) && textWidth(cell.text, font) > rest.width();
    if (needsSign && cell.isUndecided) {
        drawText(canvas, rest, "?", {font, theme.dim, Qt::AlignHCenter});
    } else if (needsSign) {
        drawIcon(canvas, centred(rest, size, size), Icon::Cross, theme.harm);
    } else {
        drawIfFits(canvas, rest, {cell.text},
                   {font, cell.fails ? theme.harm : theme.ink, Qt::AlignHCenter});
    }
    if (cell.isPresent) {
        strokeRounded(canvas, cell.rect, 4, QPen(theme.ink, 1.5, Qt::DashLine));
    }
    if (cell.isPicked) {
        drawRing(canvas, cell.rect, 4, Ring::Selection);
    } else if (cell.isBest) {
        strokeRounded(canvas, inset(cell.rect, -1.5), 5, QPen(theme.good, 2));
    }
}

void paintHeatCaption(const Canvas& canvas, QRectF rest)
{
    const Theme& theme = canvas.theme;
    const TextStyle style{textFont(16), theme.dim};
    const auto key = [&](const QString& word, const QPen& pen) {
        drawText(canvas, cutRight(rest, textWidth(word, style.font) + 1), word, style);
        strokeRounded(canvas, centred(cutRight(rest, 24), 16, 11), 3, pen);
        cutRight(rest, 6);
    };
    key("best", QPen(theme.good, 2));
    key("now", QPen(theme.ink, 1.2, Qt::DashLine));
    drawText(canvas, rest, "↓ maxSurge  → maxUnavailable", style);
}

} // namespace

QColor heatColour(const Theme& theme, const HeatMapCell& cell)
{
    // Even the strongest colour leaves text a contrast of 4.5:1.
    return cell.fails ? theme.tint(theme.harm, 0.1)
                      : theme.tint(theme.accent, 0.04 + 0.52 * cell.heat);
}

SweepCard layOutSweepCard(const WorkloadObject& workload, const PlanProgress& plan,
                          const SweepChoices& choices, const QString& notice, const QRectF& rect)
{
    SweepCard card{.rect = rect, .notice = notice};
    QRectF rest = inset(rect, 18, 6);
    QRectF head = cutTop(rest, 42);
    card.titleBox = cutLeft(head, 96);
    if (!plan.sweep || !plan.preflight) {
        return card;
    }
    if (plan.preflight->failure() == ReleaseFailure::Refused) {
        card.notice = "The release is refused, whatever maxSurge and maxUnavailable are.";
        return card;
    }
    if (!hasBounds(*plan.preflight->workload)) {
        card.notice = "A " + qt(plan.preflight->workload->kind()) +
                      " has no maxSurge or maxUnavailable to try. It replaces one Pod at a time, "
                      "and needs no extra room.";
        return card;
    }
    if (!plan.preflight->hasRelease) {
        card.notice = "The script starts no rollout of this workload, so there is nothing to "
                      "try with other values of maxSurge and maxUnavailable.";
        return card;
    }
    const BoundsSweep& sweep = *plan.sweep;
    const std::string& resource = plan.preflight->budget.resource;
    const int fewestReady =
        std::min(choices.fewestReady.value_or(minReadyAllowed(workload)), workload.replicas);
    card.measures = {{"Time", "Peak", "Fewest Ready"}, static_cast<int>(choices.measure), head};
    card.captionBox = cutTop(rest, 24);

    card.minReadyBox = inset(cutBottom(rest, 40), 0, 5);
    card.minReadyBox.setWidth(std::min(card.minReadyBox.width(), 480.0));
    const QRectF button = cutRight(card.minReadyBox, 166);
    card.floor = {cutRight(card.minReadyBox, stepperWidth + 14).adjusted(0, 0, -14, 0), fewestReady,
                  workload.replicas};
    const SweepCell* best = sweep.advised(fewestReady, resource);
    const SweepCell* picked =
        choices.picked ? sweep.find(choices.picked->surge, choices.picked->unavailable) : nullptr;
    if (const SweepCell* copied = picked != nullptr ? picked : best) {
        card.copyButton = button;
        card.patch = qt(patchCommand(workload, *copied));
        card.copyText = QString("%1 %2/%3")
                            .arg(choices.isCopied ? "Copied" : "Copy Patch")
                            .arg(copied->bounds.surge)
                            .arg(copied->bounds.unavailable);
    }

    // The cells have priority: the best cell's figures are added only if there is space left.
    const double spare =
        rest.height() - 26 - minCellHeight * static_cast<double>(sweep.surges.size());
    const auto heightOf = [&](const QString& text) {
        return wrappedHeight(text, bestFont(), rest.width()) + 1;
    };
    const QString span = best != nullptr ? qt(sweepScopeText(*plan.preflight)) : QString();
    card.best =
        (span.isEmpty() ? span : span + ' ') + qt(bestSettingsText(sweep, fewestReady, resource));
    if (best != nullptr) {
        const QString longer = card.best + ' ' + qt(bestFiguresText(*best, resource));
        card.best = heightOf(longer) <= spare ? longer : card.best;
    }
    card.bestBox = cutBottom(rest, std::clamp(spare, 0.0, heightOf(card.best)));
    cutBottom(rest, 4);
    card.cells = heatCells(sweep, choices.measure, resource, fewestReady);
    for (HeatMapCell& cell : card.cells) {
        cell.isPresent = cell.bounds == workload.bounds();
        cell.isPicked = cell.bounds == choices.picked && !cell.isBest;
    }
    layOutHeatCells(card, sweep, rest);
    return card;
}

void paintSweepCard(const Canvas& canvas, const SweepCard& card)
{
    const Theme& theme = canvas.theme;
    drawCard(canvas, card.rect);
    drawTitle(canvas, card.titleBox, "What if");
    if (card.cells.empty()) {
        drawNotice(canvas, card.rect, {}, card.notice);
        return;
    }
    card.measures.draw(canvas);
    paintHeatCaption(canvas, card.captionBox);
    for (const HeatMapHeading& heading : card.headings) {
        drawText(canvas, heading.rect, heading.text,
                 {monoFont(16, QFont::DemiBold), theme.dim, Qt::AlignHCenter});
    }
    for (const HeatMapCell& cell : card.cells) {
        paintHeatCell(canvas, cell);
    }
    drawWrapped(canvas, card.bestBox, card.best, {bestFont(), theme.ink});
    drawText(canvas, card.minReadyBox.adjusted(0, 0, -6, 0),
             firstThatFits({"Fewest Ready accepted", "Fewest Ready"}, textFont(16),
                           card.minReadyBox.width() - 6),
             {textFont(16), theme.dim});
    card.floor.draw(canvas);
    if (!card.copyButton.isEmpty()) {
        drawPlanButton(canvas, card.copyButton, card.copyText);
    }
}

} // namespace rollscope::views
