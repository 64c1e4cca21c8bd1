#include "views/capacity/capacity_view.h"

#include "model/explanation/wording/capacity_words.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QClipboard>
#include <QGuiApplication>

#include <algorithm>
#include <utility>

namespace rollscope::views {

namespace {

/// In the order that Tab visits them.
enum FocusGroup {
    PageGroup = 1,
    PlanPageGroup,
    ResourceGroup,
    StayGroup,
    BudgetGroup,
    MeasureGroup,
    CellGroup,
    MinReadyGroup,
    CopyGroup
};

constexpr double twoCardsHeight = 480;

QStringList planTabNames()
{
    return {"Budget", "What if"};
}

} // namespace

CapacityView::CapacityView(QWidget* parent) : PaintedView(parent)
{
    setAccessibleName("Capacity");
}

void CapacityView::sceneChanged()
{
    if (scene().story && scene().story != m_story) {
        updateForStory();
    } else if (scene().story && scene().theme != m_theme) {
        computeUsage();
    }
    PaintedView::sceneChanged();
}

/// Keeps the user's choices after an edit, and resets them when another scenario is opened.
void CapacityView::updateForStory()
{
    const bool isEdit = std::exchange(m_documentId, scene().documentId) == scene().documentId;
    m_story = scene().story;
    m_resources.clear();
    for (int track = 0; track < m_story->trackCount(); ++track) {
        for (const std::string& resource : requestedResources(m_story->track(track).trace)) {
            if (std::ranges::count(m_resources, resource) == 0) {
                m_resources.push_back(resource);
            }
        }
    }
    std::ranges::stable_partition(m_resources, isExtendedResource);
    if (!isEdit || std::ranges::count(m_resources, m_resource.value_or("")) == 0) {
        m_resource.reset();
    }
    if (!isEdit) {
        m_choices = {};
        m_recoveryPods = usualRecoveryPods;
        m_laneRows = {};
    }
    computeUsage();
}

void CapacityView::showTab(ViewPart tab)
{
    using enum ViewPart;
    if (tab == Held || tab == Lanes || tab == Budget || tab == WhatIf) {
        m_prefersPlan = tab == Budget || tab == WhatIf;
        (m_prefersPlan ? m_planShown : m_useShown) =
            tab == Held || tab == Budget ? Shown::Upper : Shown::Lower;
    }
}

QStringList CapacityView::useTabNames() const
{
    return {"Use and demand", lanesTitle(m_uses[scene().track])};
}

void CapacityView::computeUsage()
{
    m_theme = scene().theme;
    m_usageCard = {};
    m_uses.clear();
    for (int track = 0; track < m_story->trackCount(); ++track) {
        const PlayedTrack& played = m_story->track(track);
        m_uses.emplace_back(played, m_resource ? *m_resource : scarcestResource(played.trace),
                            *m_theme);
    }
}

QSizeF CapacityView::minimumArea() const
{
    return {1, presentedHeight};
}

HitAreas CapacityView::layOut(const QRectF& area)
{
    if (const auto tab = m_chapterTabs.takeRequest(scene())) {
        showTab(*tab);
    }
    m_tabs.clear();
    m_tracks = {};
    m_usageCard = {};
    m_lanesCard = {};
    m_budgetCard = {};
    m_sweepCard = {};
    HitAreas controls;
    const bool isLow = area.height() < twoCardsHeight;
    if (area.width() < 1100) {
        layOutPages(area, isLow, controls.targets);
    } else {
        QRectF use = area;
        QRectF plan = cutRight(use, std::clamp(area.width() * 0.3, 390.0, 430.0));
        cutRight(use, cardGap);
        if (isLow) {
            const QRectF row = addTabs(
                use, useTabNames(), static_cast<int>(m_useShown),
                [this](int index) { m_useShown = static_cast<Shown>(index); }, controls.targets);
            addTabs(
                plan, planTabNames(), static_cast<int>(m_planShown),
                [this](int index) { m_planShown = static_cast<Shown>(index); }, controls.targets);
            m_tracks = m_useShown == Shown::Upper ? TrackSwitch(scene(), row) : TrackSwitch();
        }
        layOutUse(use, isLow ? m_useShown : Shown::Both);
        layOutPlan(plan, isLow ? m_planShown : Shown::Both);
    }
    m_tracks.addTargets(*this, controls.targets);
    addUseControls(controls);
    addPlanTargets(controls.targets);
    return controls;
}

QRectF CapacityView::addTabs(QRectF& column, const QStringList& names, int chosen,
                             const std::function<void(int)>& pick, std::vector<HitArea>& targets)
{
    QRectF row = cutTop(column, 38).adjusted(0, 0, 0, -6);
    const int group = m_tabs.empty() ? PageGroup : PlanPageGroup;
    m_tabs.emplace_back(names, chosen, row).addChoices(targets, group, [this, pick](int index) {
        pick(index);
        invalidate();
    });
    cutLeft(row, m_tabs.back().rect.width() + cardGap);
    return row;
}

/// The layout for a narrow view: each column is a tab, or each card if the view is also low.
void CapacityView::layOutPages(QRectF area, bool isLow, std::vector<HitArea>& targets)
{
    const int perColumn = isLow ? 2 : 1;
    const Shown shown = !isLow ? Shown::Both : (m_prefersPlan ? m_planShown : m_useShown);
    const QStringList names = isLow ? useTabNames() + planTabNames()
                                    : QStringList{"Use and demand", "Budget and what if"};
    const int chosen = (m_prefersPlan ? perColumn : 0) + (shown == Shown::Lower ? 1 : 0);
    const auto pick = [this, perColumn](int index) {
        m_prefersPlan = index >= perColumn;
        (m_prefersPlan ? m_planShown : m_useShown) = static_cast<Shown>(index % perColumn);
    };
    const QRectF row = addTabs(area, names, chosen, pick, targets);
    // The lanes card has its own track switch.
    if (m_prefersPlan || shown == Shown::Upper) {
        m_tracks = TrackSwitch(scene(), row);
    }
    if (m_prefersPlan) {
        layOutPlan(area, shown);
    } else {
        layOutUse(area, shown);
    }
}

void CapacityView::layOutUse(QRectF column, Shown shown)
{
    const TrackUsage& use = m_uses[scene().track];
    if (shown == Shown::Lower) {
        m_lanesCard = layOutLanesCard(scene(), use, column, m_laneRows);
        return;
    }
    if (shown == Shown::Both) {
        const double spare =
            std::max(column.height() - useCardHeight(m_story->trackCount()) - cardGap,
                     column.height() * 0.36);
        // The same for every track, so that nothing jumps when another is selected.
        double lanes = column.height() * 0.3;
        for (const TrackUsage& each : m_uses) {
            lanes = std::min(std::max(lanes, lanesCardHeight(each, scene().horizon())), spare);
        }
        m_lanesCard = layOutLanesCard(scene(), use, cutBottom(column, lanes), m_laneRows);
        cutBottom(column, cardGap);
    }
    m_usageCard = layOutUseCard(scene(), m_uses, m_resources, column);
}

void CapacityView::layOutPlan(QRectF column, Shown shown)
{
    const Trace& trace = m_story->track(scene().track).trace;
    const Track& track = trace.track();
    const BoundsSweep grid = sweepGrid(track);
    PlanProgress plan = scene().plan ? *scene().plan : PlanProgress();
    QString notice = plan.failure.empty()
                         ? QString("Playing other settings: %1 of %2. Leaving this view stops it.")
                               .arg(plan.cellsPlayed)
                               .arg(grid.cells.size())
                         : qt(plan.failure);
    if (scene().horizon() < m_story->end()) {
        plan = {};
        notice = "This shows how the run ends, so Hide the Future hides it until then.";
    }
    if (plan.preflight) {
        plan.preflight->budget.recoveryPods = m_recoveryPods;
    }
    if (shown == Shown::Upper) {
        m_budgetCard = layOutBudgetCard(m_story->scenario(), trace, plan, notice, column);
        growBudgetCard(m_budgetCard, column);
        return;
    }
    if (shown == Shown::Both) {
        const double sweep = std::min(sweepCardHeight(grid) + cardGap, column.height() * 0.52);
        m_budgetCard = layOutBudgetCard(m_story->scenario(), trace, plan, notice,
                                        column.adjusted(0, 0, 0, -sweep));
        cutTop(column, m_budgetCard.rect.height() + cardGap);
    }
    m_sweepCard = layOutSweepCard(*track.focus, plan, m_choices, notice, column);
}

void CapacityView::addUseControls(HitAreas& controls)
{
    std::vector<HitArea>& targets = controls.targets;
    m_usageCard.picker.addChoices(targets, ResourceGroup, [this](int index) {
        m_resource = m_resources[index];
        computeUsage();
        invalidate();
    });
    const auto addTrack = [&](const QRectF& rect, int track, const QString& name) {
        targets.push_back({.rect = rect,
                           .action = [this, track] { emit trackRequested(track); },
                           .tip = "Show " + name,
                           .takesFocus = false});
    };
    for (int track = 0; const UsageSummary& summary : m_usageCard.summaries) {
        addTrack(summary.rect, track++, summary.name);
    }
    for (const UsageChart& strip : m_usageCard.strips) {
        controls.axes.push_back(strip.axis);
        if (m_usageCard.strips.size() > 1) {
            addTrack(strip.gutter, strip.track, "the lanes and the budget of " + strip.name);
        }
    }
    if (m_lanesCard.rect.isEmpty()) {
        return;
    }
    m_lanesCard.tracks.addTargets(*this, targets);
    for (const LanePod& stay : m_lanesCard.stays) {
        targets.push_back({.rect = stay.rect,
                           .selection = Selection{scene().track, stay.pod},
                           .tip = stay.tip,
                           .group = StayGroup,
                           .takesFocus = stay.isPresent});
    }
    controls.axes.push_back(m_lanesCard.axis);
    controls.regions.push_back(&m_laneRows);
}

void CapacityView::addPlanTargets(std::vector<HitArea>& targets)
{
    if (m_budgetCard.preflight) {
        targets.push_back({.rect = m_budgetCard.bar.united(m_budgetCard.verdictBox),
                           .tip = m_budgetCard.tip,
                           .group = BudgetGroup});
        m_budgetCard.recovery.addTargets(targets, BudgetGroup, "the recovery margin, in Pods",
                                         [this](int pods) {
                                             m_recoveryPods = pods;
                                             invalidate();
                                         });
    }
    if (!m_budgetCard.ask.isEmpty()) {
        targets.push_back({.rect = m_budgetCard.inputButton,
                           .action = [this] { emit assumptionsRequested(); },
                           .tip = "Manifests do not contain these, so they are assumed.",
                           .group = BudgetGroup});
    }
    if (m_sweepCard.cells.empty()) {
        return;
    }
    m_sweepCard.measures.addChoices(targets, MeasureGroup, [this](int index) {
        choose({static_cast<SweepMeasure>(index), m_choices.fewestReady, m_choices.picked});
    });
    for (const HeatMapCell& cell : m_sweepCard.cells) {
        const auto play = [this, bounds = cell.bounds] {
            choose({m_choices.measure, m_choices.fewestReady, bounds});
            emit boundsRequested(scene().track, bounds);
        };
        targets.push_back({.rect = cell.rect, .action = play, .tip = cell.tip, .group = CellGroup});
    }
    targets.push_back(
        {.rect = m_sweepCard.bestBox, .tip = m_sweepCard.best, .group = MinReadyGroup});
    m_sweepCard.floor.addTargets(targets, MinReadyGroup, "the fewest Ready Pods that you accept",
                                 [this](int pods) { choose({m_choices.measure, pods}); });
    if (!m_sweepCard.copyButton.isEmpty()) {
        const auto copy = [this, patch = m_sweepCard.patch] {
            QGuiApplication::clipboard()->setText(patch);
            choose({m_choices.measure, m_choices.fewestReady, m_choices.picked, true});
        };
        targets.push_back({.rect = m_sweepCard.copyButton,
                           .action = copy,
                           .tip = "Copy " + m_sweepCard.patch,
                           .group = CopyGroup});
    }
}

void CapacityView::choose(const SweepChoices& choices)
{
    m_choices = choices;
    invalidate();
}

void CapacityView::paint(const Canvas& canvas) const
{
    const auto drawSwitch = [&](const SegmentedControl& control) {
        if (!control.segments.empty()) {
            control.draw(canvas);
            // Add an outline, because the control's fill is invisible on the window's background.
            strokeRounded(canvas, control.rect, 9, QPen(canvas.theme.line, 1));
        }
    };
    std::ranges::for_each(m_tabs, drawSwitch);
    drawSwitch(m_tracks);
    if (!m_usageCard.rect.isEmpty()) {
        paintUseCard(canvas, m_usageCard);
    }
    if (!m_lanesCard.rect.isEmpty()) {
        paintLanesCard(canvas, m_lanesCard);
        m_laneRows.drawBar(canvas);
    }
    if (!m_budgetCard.rect.isEmpty()) {
        paintBudgetCard(canvas, m_budgetCard);
    }
    if (!m_sweepCard.rect.isEmpty()) {
        paintSweepCard(canvas, m_sweepCard);
    }
}

QString CapacityView::tipAt(const QPointF& point) const
{
    const QString reading = m_usageCard.readingAt(point);
    return reading.isEmpty() ? PaintedView::tipAt(point) : reading;
}

} // namespace rollscope::views
