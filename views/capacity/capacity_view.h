#pragma once

#include "views/capacity/budget_card.h"
#include "views/capacity/lanes_card.h"
#include "views/capacity/sweep_card.h"
#include "views/capacity/use_card.h"
#include "views/common/view.h"

namespace rollscope::views {

/// Shows which Pods use a resource and which wait for it, next to the capacity budget and the sweep
/// of maxSurge and maxUnavailable.
class CapacityView : public PaintedView {
    Q_OBJECT

public:
    explicit CapacityView(QWidget* parent = nullptr);

    // As last laid out. A card that is not shown has an empty rect.
    const std::vector<SegmentedControl>& tabs() const { return m_tabs; }
    const UsageCard& usageCard() const { return m_usageCard; }
    const LanesCard& lanesCard() const { return m_lanesCard; }
    const BudgetCard& budgetCard() const { return m_budgetCard; }
    const SweepCard& sweepCard() const { return m_sweepCard; }

signals:
    /// Requests a copy of a track with other bounds, to play next to it.
    void boundsRequested(int track, rollscope::kubernetes::Bounds bounds);
    /// Requests the editor for values that a manifest does not contain, such as the startup time.
    void assumptionsRequested();

protected:
    QSizeF minimumArea() const override;
    HitAreas layOut(const QRectF& area) override;
    void paint(const Canvas& canvas) const override;
    QString tipAt(const QPointF& point) const override;
    void sceneChanged() override;

private:
    void updateForStory();
    void computeUsage();
    /// Adds a tab for each card at the top of a column, and returns the rest of their row.
    QRectF addTabs(QRectF& column, const std::vector<ViewPart>& parts, ViewPart chosen,
                   std::vector<HitArea>& targets);
    void layOutWithTabs(QRectF area, std::vector<HitArea>& targets);
    void layOutChapter(QRectF area);
    void layOutUse(QRectF column, bool hasChart, bool hasLanes);
    void layOutPlan(ViewPart part, const QRectF& rect);
    bool fitsChartAndLanes(double height) const;
    void addUseControls(HitAreas& controls);
    void addPlanTargets(std::vector<HitArea>& targets);
    void choose(const SweepChoices& choices);

    std::shared_ptr<const Story> m_story;
    int m_documentId = 0;
    const Theme* m_theme = nullptr;
    std::vector<std::string> m_resources;
    std::optional<std::string> m_resource; ///< if unset, each track's scarcest
    std::vector<TrackUsage> m_uses;
    int m_recoveryPods = usualRecoveryPods;
    SweepChoices m_choices;
    // The tabs that the user chose: in each column, and last of all.
    ViewPart m_useTab = ViewPart::Held;
    ViewPart m_planTab = ViewPart::Budget;
    ViewPart m_lastTab = ViewPart::Held;

    std::vector<SegmentedControl> m_tabs;
    TrackSwitch m_tracks;
    UsageCard m_usageCard;
    LanesCard m_lanesCard;
    BudgetCard m_budgetCard;
    SweepCard m_sweepCard;
    ScrollRegion m_laneRows;
};

} // namespace rollscope::views
