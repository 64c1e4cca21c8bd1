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
    switch (preflight.failsDueToOtherWorkload() ? preflight.othersFailure : preflight.failure()) {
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

void paintBudgetTerms(const Canvas& canvas, const BudgetCard& card, const CapacityCheck& preflight,
                      bool showsControls)
{
    const Theme& theme = canvas.theme;
    const CommonUnit unit = unitOf(preflight.budget);
    const double size = card.fontSize;
    // A DaemonSet's Pod is not made up for on another node, so it has no margin to set.
    const bool hasMargin = preflight.workload->isScalable();
    QRectF rest = card.terms;
    for (std::size_t index = 0; const BudgetTerm& term : budgetTerms(preflight)) {
        QRectF row = cutTop(rest, card.terms.height() / 4);
        drawPodBar(canvas, centred(cutLeft(row, size), size, size), termStyles[index]);
        cutLeft(row, size / 2);
        const QString amount = (index > 0 ? "+ " : "") + qt(unit.quantity(term.amount));
        cutRight(row, 6 + drawText(canvas, row, amount,
                                   {textFont(size, QFont::Bold), theme.ink, Qt::AlignRight}));
        if (++index == termStyles.size() && hasMargin) {
            row.setRight(card.recovery.rect.left() - 4);
        }
        const QString label = qt(term.label);
        drawText(canvas, row,
                 firstThatFits({label, label.section(' ', 0, 0)}, textFont(size), row.width()),
                 {textFont(size), theme.dim});
    }
    if (hasMargin && showsControls) {
        card.recovery.draw(canvas);
    }
}

void paintBudgetTotals(const Canvas& canvas, const BudgetCard& card, const CapacityCheck& preflight)
{
    const Theme& theme = canvas.theme;
    const Budget& budget = preflight.budget;
    const CommonUnit unit = unitOf(budget);
    drawPanel(canvas, card.totals);
    QRectF rest = inset(card.totals, 4, card.totals.height() * 0.05);
    const double half = rest.height() / 2;
    const QFont font = textFont(std::max(card.fontSize * 0.85, 16.0));
    const auto total = [&](const QString& label, const QString& value, const QColor& colour) {
        drawText(canvas, cutTop(rest, half * 0.42), label, {font, theme.dim, Qt::AlignHCenter});
        drawFitted(canvas, cutTop(rest, half * 0.58), value,
                   {textFont(std::min(half * 0.5, card.fontSize * 2.4), QFont::Bold), colour,
                    Qt::AlignHCenter});
    };
    total(firstThatFits({qt(resourceTitle(budget.resource)) + " needed", "Needed"}, font,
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
                            const QString& notice, const QRectF& rect, bool hasVerdictText)
{
    BudgetCard card{.rect = rect,
                    .track = scenario.tracks.size() > 1 ? qt(trace.track().name) : QString(),
                    .notice = notice};
    QRectF rest = inset(rect, budgetPadding, 6);
    card.head = cutTop(rest, 46);
    if (!plan.preflight) {
        return card;
    }
    const CapacityCheck& preflight = card.preflight.emplace(*plan.preflight);
    const double size = card.fontSize =
        std::round(std::clamp(std::min(rect.width() / 30, rect.height() / 22), 16.0, 26.0));
    const double pitch = hasVerdictText
                             ? std::clamp(rect.height() / 15, 24.0, 50.0) + (size - 16) * 2.4
                             : std::min((rest.height() - 36) / 5, size * 3.6);
    card.terms = cutTop(rest, 4 * pitch);
    card.totals = cutRight(card.terms, std::max(size * 7, rect.width() * 0.24));
    cutRight(card.terms, 12 + (size - 16) * 6);
    const double amountWidth =
        textWidth("+ " + qt(unitOf(preflight.budget).quantity(preflight.budget.needed())),
                  textFont(size, QFont::Bold));
    const QRectF stepper(card.terms.right() - amountWidth - 8 - stepperWidth,
                         card.terms.bottom() - pitch, stepperWidth, pitch);
    card.recovery = {centred(stepper, stepperWidth, 24), preflight.budget.recoveryPods,
                     limits::replicas};
    card.bar = inset(cutTop(rest, pitch + 24), 0, pitch * 0.2 + 12);

    if (!hasVerdictText) {
        card.tip = qt(budgetText(preflight.budget));
        return card;
    }
    card.ask = inputButtonText(scenario, preflight, plan.sweep.get());
    const double askHeight = card.ask.isEmpty() ? 0 : 46;
    const double wordRoom = std::max(rest.height() - askHeight, 0.0);
    const auto heightOf = [&](const QString& text) {
        return wrappedHeight(text, textFont(size), rest.width()) + 1;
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
    card.inputButton = inset(cutBottom(rest, askHeight), 0, 7);
    return card;
}

void paintBudgetCard(const Canvas& canvas, const BudgetCard& card, bool showsControls)
{
    drawCard(canvas, card.rect);
    QRectF head = card.head;
    if (!card.preflight) {
        drawTitle(canvas, head, "Preflight budget");
        drawNotice(canvas, card.rect, {}, card.notice);
        return;
    }
    const CapacityCheck& preflight = *card.preflight;
    drawPillAtRight(canvas, head, {qt(verdictLabel(preflight))}, verdictTone(preflight),
                    head.width());
    cutLeft(head, drawTitle(canvas, head, "Preflight budget") + 8);
    drawIfFits(canvas, head.adjusted(4, 4, -6, 0), {card.track}, {textFont(16), canvas.theme.dim});

    paintBudgetTerms(canvas, card, preflight, showsControls);
    paintBudgetTotals(canvas, card, preflight);
    paintBudgetBar(canvas, card.bar, preflight);
    drawWrapped(canvas, card.verdictBox, card.verdict, {textFont(card.fontSize), canvas.theme.ink});
    if (!card.ask.isEmpty() && showsControls) {
        drawPlanButton(canvas, card.inputButton,
                       firstThatFits({card.ask, "Enter what is assumed"},
                                     textFont(16, QFont::DemiBold), card.inputButton.width() - 16));
    }
}

} // namespace rollscope::views
