#include "views/capacity/budget_card.h"

#include "model/explanation/wording/capacity_words.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/words.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/shapes.h"

#include <algorithm>

namespace rollscope::views {

namespace {

constexpr double termPitch = 20;
constexpr double budgetPadding = 18;

/// The swatch of each of budgetTerms, in the style of the Pods that it counts.
constexpr std::array<PodStyle, 4> termStyles{{{0, PodFill::Ready},
                                              {1, PodFill::Starting},
                                              {0, PodFill::Terminating},
                                              {-1, PodFill::Unbound}}};

QString inputButtonText(const Scenario& scenario, const CapacityCheck& preflight,
                        const BoundsSweep* sweep)
{
    const Budget& budget = preflight.budget;
    // Startup and shutdown times do not matter if no bounds let the rollout complete.
    const bool timesMatter = preflight.figures.duration ||
                             (sweep != nullptr && sweep->safest(budget.resource) != nullptr);
    const auto isAssumed = [&](Note::Topic topic) {
        return timesMatter && std::ranges::count(scenario.notes, topic, &Note::topic) > 0;
    };
    std::vector<std::string> wanted;
    if (isAssumed(Note::Topic::StartTime)) {
        wanted.emplace_back("load time");
    }
    if (isAssumed(Note::Topic::ShutdownTime)) {
        wanted.emplace_back("shutdown time");
    }
    if (!budget.room && isExtendedResource(budget.resource)) {
        wanted.emplace_back("number of GPUs");
    }
    return wanted.empty() ? QString() : "Enter your " + qt(listed(wanted));
}

/// Red only for a release that fails, not for one that waits or lacks its recovery margin.
Tone verdictTone(const CapacityCheck& preflight)
{
    const std::optional<Verdict> verdict = preflight.verdict();
    if (!verdict) {
        return Tone::Plain;
    }
    switch (preflight.failsElsewhere() ? preflight.othersFailure : preflight.failure()) {
    case ReleaseFailure::None: return verdict == Verdict::Fits ? Tone::Good : Tone::Accent;
    case ReleaseFailure::Paused:
    case ReleaseFailure::Unfinished: return Tone::Accent;
    default: return Tone::Harm;
    }
}

QColor shortfallColour(const Theme& theme, const CapacityCheck& preflight)
{
    const bool isHarm =
        preflight.verdict() == Verdict::Deadlocks &&
        (preflight.stallReason == StallReason::Room || preflight.stallReason == StallReason::Quota);
    return isHarm ? theme.harm : theme.ink;
}

void paintBudgetTerms(const Canvas& canvas, const BudgetCard& card, const CapacityCheck& preflight)
{
    const Theme& theme = canvas.theme;
    const CommonUnit unit = unitOf(preflight.budget);
    QRectF rest = card.terms;
    for (std::size_t index = 0; const BudgetTerm& term : budgetTerms(preflight)) {
        QRectF row = cutTop(rest, termPitch);
        drawPodBar(canvas, centred(cutLeft(row, 14), 14, 12), termStyles[index]);
        cutLeft(row, 7);
        const QString amount = (index > 0 ? "+ " : "") + qt(unit.quantity(term.amount));
        cutRight(row, 6 + drawText(canvas, row, amount,
                                   {monoFont(14, QFont::Bold), theme.ink, Qt::AlignRight}));
        if (++index == termStyles.size()) {
            row.setRight(card.recovery.rect.left() - 4);
        }
        const QString label = qt(term.label);
        drawFitted(canvas, row,
                   firstThatFits({label, label.section(' ', 0, 0)}, textFont(11), row.width()),
                   {textFont(14), theme.dim}, 11);
    }
    card.recovery.draw(canvas);
}

void paintBudgetTotals(const Canvas& canvas, const QRectF& box, const CapacityCheck& preflight)
{
    const Theme& theme = canvas.theme;
    const Budget& budget = preflight.budget;
    const CommonUnit unit = unitOf(budget);
    drawPanel(canvas, box);
    QRectF rest = inset(box, 4, 2);
    const auto total = [&](const QString& label, const QString& value, const QColor& colour) {
        drawFitted(canvas, cutTop(rest, 16), label, {textFont(12), theme.dim, Qt::AlignHCenter},
                   10);
        drawFitted(canvas, cutTop(rest, 22), value,
                   {monoFont(20, QFont::Bold), colour, Qt::AlignHCenter}, 11);
    };
    total(firstThatFits({qt(resourceTitle(budget.resource)) + " needed", "Needed"}, textFont(11),
                        rest.width()),
          qt(unit.quantity(budget.needed())), theme.ink);
    total("Schedulable", budget.room ? qt(unit.quantity(budget.room->usable)) : "?",
          shortfallColour(theme, preflight));
}

/// Draws the terms as a stacked bar, with a mark at the schedulable amount.
void paintBudgetBar(const Canvas& canvas, const QRectF& box, const CapacityCheck& preflight)
{
    const Theme& theme = canvas.theme;
    const Budget& budget = preflight.budget;
    const Amount schedulable = budget.room ? budget.room->usable : 0;
    const auto whole = static_cast<double>(std::max<Amount>({budget.needed(), schedulable, 1}));
    const auto widthOf = [&](Amount amount) {
        return box.width() * static_cast<double>(amount) / whole;
    };
    fillRounded(canvas, box, 3, theme.soft);
    QRectF rest = box;
    for (std::size_t index = 0; const BudgetTerm& term : budgetTerms(preflight)) {
        if (const QRectF part = cutLeft(rest, widthOf(term.amount)); part.width() > 1) {
            drawPodBar(canvas, part.adjusted(0, 0, -1, 0), termStyles[index]);
        }
        ++index;
    }
    if (budget.room) {
        const double x = box.left() + widthOf(schedulable);
        drawLine(canvas, {x, box.top() - 4, x, box.bottom() + 5}, theme.ink, 2);
        if (budget.shortfall() > 0) {
            drawLine(canvas, {x + 1, box.bottom() + 3.5, box.right(), box.bottom() + 3.5},
                     shortfallColour(theme, preflight), 3);
        }
    }
}

} // namespace

BudgetCard layOutBudgetCard(const Scenario& scenario, const Trace& trace, const PlanProgress& plan,
                            const QString& notice, const QRectF& room)
{
    BudgetCard card{.rect = room,
                    .track = scenario.tracks.size() > 1 ? qt(trace.track().name) : QString(),
                    .notice = notice};
    QRectF rest = inset(room, budgetPadding, 6);
    card.head = cutTop(rest, 38);
    if (!plan.preflight) {
        card.rect.setHeight(std::min(room.height(), 210.0));
        return card;
    }
    const CapacityCheck& preflight = card.preflight.emplace(*plan.preflight);
    card.terms = cutTop(rest, 4 * termPitch);
    // In a wide card, an amount stays near its label.
    card.terms.setWidth(std::min(card.terms.width(), 460.0));
    card.totals = cutRight(card.terms, 96);
    cutRight(card.terms, 12);
    const double amountWidth = textWidth(
        "+ " + qt(unitOf(preflight.budget).quantity(preflight.budget.needed())), monoFont(14));
    card.recovery = {{card.terms.right() - std::max(amountWidth, 36.0) - 8 - stepperWidth,
                      card.terms.bottom() - termPitch, stepperWidth, termPitch},
                     preflight.budget.recoveryPods,
                     limits::replicas};
    card.bar = inset(cutTop(rest, 32), 0, 9);

    card.ask = inputButtonText(scenario, preflight, plan.sweep.get());
    const double askHeight = card.ask.isEmpty() ? 0 : 32;
    const double wordRoom = std::max(rest.height() - askHeight, 0.0);
    const auto heightOf = [&](const QString& text) {
        return wrappedHeight(text, textFont(card.verdictSize), rest.width()) + 1;
    };
    card.verdict = qt(verdictText(preflight));
    card.tip = qt(budgetText(preflight.budget)) + '\n' + card.verdict;
    const Frame& last = trace.lastFrame();
    for (const std::string& more : {preflight.hasRelease ? missingProbeText(last, last.focus) : "",
                                    remedyText(preflight, plan.sweep.get())}) {
        const QString longer = card.verdict + ' ' + qt(more);
        if (!more.empty()) {
            card.tip += '\n' + qt(more);
            card.verdict = heightOf(longer) <= wordRoom ? longer : card.verdict;
        }
    }
    card.verdictBox = cutTop(rest, std::min(heightOf(card.verdict), wordRoom));
    card.inputButton = cutTop(rest, askHeight).adjusted(0, std::min(askHeight, 6.0), 0, 0);
    card.rect.setBottom(std::min(rest.top() + 10, room.bottom()));
    return card;
}

void growBudgetCard(BudgetCard& card, const QRectF& room)
{
    const double spare = room.bottom() - card.rect.bottom();
    card.rect = room;
    card.verdictBox.adjust(0, 0, 0, spare);
    card.inputButton.translate(0, spare);
    for (int size = 17; size > card.verdictSize; --size) {
        if (wrappedHeight(card.tip, textFont(size), card.verdictBox.width()) <=
            card.verdictBox.height()) {
            card.verdict = card.tip;
            card.verdictSize = size;
        }
    }
}

void paintBudgetCard(const Canvas& canvas, const BudgetCard& card)
{
    drawCard(canvas, card.rect);
    QRectF head = card.head;
    if (!card.preflight) {
        drawTitle(canvas, head, "Preflight budget");
        drawNotice(canvas, card.rect, {}, card.notice);
        return;
    }
    const CapacityCheck& preflight = *card.preflight;
    const QString label = qt(verdictLabel(preflight));
    const QRectF pill = cutRight(head, pillWidth(label));
    drawPill(canvas, centred(pill, pill.width(), pillHeight), label, verdictTone(preflight));
    cutLeft(head, drawTitle(canvas, head, "Preflight budget") + 8);
    drawText(canvas, head.adjusted(0, 3, -6, 0), card.track, {textFont(14), canvas.theme.dim});

    paintBudgetTerms(canvas, card, preflight);
    paintBudgetTotals(canvas, card.totals, preflight);
    paintBudgetBar(canvas, card.bar, preflight);
    drawWrapped(canvas, card.verdictBox, card.verdict,
                {textFont(card.verdictSize), canvas.theme.ink});
    if (!card.ask.isEmpty()) {
        drawPlanButton(canvas, card.inputButton, card.ask);
    }
}

} // namespace rollscope::views
