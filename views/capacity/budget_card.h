#pragma once

#include "model/simulation/analysis/budget.h"
#include "views/capacity/plan_controls.h"
#include "views/capacity/plan_work.h"

namespace rollscope::views {

/// The preflight budget: its terms, a bar, the verdict, and a request for what was assumed.
struct BudgetCard {
    QRectF rect;
    QRectF head;
    QString track;  ///< empty if there is no other
    QString notice; ///< why there is nothing else, if there is not
    std::optional<Preflight> preflight;
    QRectF terms;
    QRectF totals;
    Stepper recovery;
    QRectF bar;
    QRectF verdictBox;
    int verdictSize = 13;
    QString verdict;  ///< as many whole sentences as fit
    QString tip;      ///< all of them
    QRectF askButton; ///< empty unless something must be asked
    QString ask;
};

/// From the top of `room`, as tall as its words need and the room allows.
/// The plan's preflight already has the recovery margin that the user chose.
BudgetCard layOutBudgetCard(const Scenario& scenario, const Trace& trace, const PlanProgress& plan,
                            const QString& notice, const QRectF& room);

/// For a card that has a column to itself: it says all, in larger type, where that fits.
void growBudgetCard(BudgetCard& card, const QRectF& room);

void paintBudgetCard(const Canvas& canvas, const BudgetCard& card);

} // namespace rollscope::views
