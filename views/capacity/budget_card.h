#pragma once

#include "model/simulation/analysis/budget.h"
#include "views/capacity/plan_controls.h"
#include "views/common/scene.h"

namespace rollscope::views {

/// The card for the capacity budget: its terms, a bar, the verdict, and a button for entering the
/// values that were assumed.
struct BudgetCard {
    QRectF rect;
    QRectF head;
    QString track;  ///< the track's name; empty if there is only one track
    QString notice; ///< shown while there is no preflight
    std::optional<CapacityCheck> preflight;
    QRectF terms;
    QRectF totals;
    SpinControl recovery;
    QRectF bar;
    QRectF verdictBox;
    double fontSize = 16;
    QString verdict;    ///< as many whole sentences as fit
    QString tip;        ///< the complete text
    QRectF inputButton; ///< empty if nothing relevant was assumed
    QString ask;
};

/// The larger the card, the larger its text. The preflight in `plan` must already have the user's
/// recovery margin.
BudgetCard layOutBudgetCard(const Scenario& scenario, const Trace& trace, const PlanProgress& plan,
                            const QString& notice, const QRectF& rect, bool hasVerdictText);

void paintBudgetCard(const Canvas& canvas, const BudgetCard& card, bool showsControls);

} // namespace rollscope::views
