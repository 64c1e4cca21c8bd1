#pragma once

#include "views/capacity/budget_card.h"
#include "views/capacity/lanes_card.h"
#include "views/capacity/sweep_card.h"
#include "views/capacity/use_card.h"
#include "views/common/chapter_tabs.h"

#include <functional>
#include <map>

namespace rollscope::views {

/// Who holds a resource and who waits for it, beside the preflight budget and the sweep.
class CapacityView : public PaintedView {
    Q_OBJECT

public:
    explicit CapacityView(QWidget* parent = nullptr);

    void finishWork() override;
    bool isWorking() override;

    // As last laid out. A card that is not shown has an empty rect.
    const std::vector<SegmentedControl>& tabs() const { return m_tabs; }
    const UseCard& useCard() const { return m_useCard; }
    const LanesCard& lanesCard() const { return m_lanesCard; }
    const BudgetCard& budgetCard() const { return m_budgetCard; }
    const SweepCard& sweepCard() const { return m_sweepCard; }

signals:
    /// Asks for a copy of a track that has other bounds, to play beside it.
    void boundsRequested(int track, rollscope::kubernetes::Bounds bounds);
    /// Asks for the fields that take what a manifest cannot say.
    void assumptionsRequested();

protected:
    QSizeF leastArea() const override;
    Controls layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;
    QString tipAt(const QPointF& point) const override;
    void sceneChanged() override;
    /// Cancels the sweeps that are still running.
    void hideEvent(QHideEvent* event) override;

private:
    /// Which of a column's two cards: the plots over the lanes, or the budget over the sweep.
    enum class Shown { Upper, Lower, Both };

    void followStory();
    void turnTo(ViewTab tab);
    QStringList useTabNames() const;
    void measureUses();
    PlanWork& planWork();
    /// Adds tabs at the top of a column, and gives what is left of their row.
    QRectF addTabs(QRectF& column, const QStringList& names, int chosen,
                   const std::function<void(int)>& pick, std::vector<Target>& targets);
    void layOutPages(QRectF area, bool isLow, std::vector<Target>& targets);
    void layOutUse(QRectF column, Shown shown);
    void layOutPlan(QRectF column, Shown shown);
    void addUseControls(Controls& controls);
    void addPlanTargets(std::vector<Target>& targets);
    void choose(const SweepChoices& choices);

    std::shared_ptr<const Story> m_story;
    const Theme* m_theme = nullptr;
    std::vector<std::string> m_resources;
    std::optional<std::string> m_resource; ///< else each track shows its scarcest
    std::vector<TrackUse> m_uses;
    int m_recoveryPods = usualRecoveryPods;
    SweepChoices m_choices;
    ChapterTabs m_chapterTabs;
    bool m_prefersPlan = false;      ///< where there is room for only one of the two columns
    Shown m_useShown = Shown::Upper; ///< where there is room for only one card in a column
    Shown m_planShown = Shown::Upper;

    std::vector<SegmentedControl> m_tabs;
    TrackSwitch m_tracks;
    UseCard m_useCard;
    LanesCard m_lanesCard;
    BudgetCard m_budgetCard;
    SweepCard m_sweepCard;
    ScrollRegion m_laneRows;
    std::map<int, PlanWork> m_plans; ///< by track, begun when it is first shown
};

} // namespace rollscope::views
