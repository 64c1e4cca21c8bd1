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

bool isPlanPart(ViewPart part)
{
    return part == ViewPart::Budget || part == ViewPart::WhatIf;
}

double planColumnWidth(const QRectF& area)
{
    return std::clamp(area.width() * 0.34, 450.0, 520.0);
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
    return {1, minPresentingViewHeight};
}

HitAreas CapacityView::layOut(const QRectF& area)
{
    m_tabs.clear();
    m_tracks = {};
    m_usageCard = {};
    m_lanesCard = {};
    m_budgetCard = {};
    m_sweepCard = {};
    HitAreas controls;
    if (scene().nearestDisplay()) {
        layOutChapter(area);
    } else {
        layOutWithTabs(area, controls.targets);
    }
    m_tracks.addTargets(*this, controls.targets);
    addUseControls(controls);
    addPlanTargets(controls.targets);
    return controls;
}

QRectF CapacityView::addTabs(QRectF& column, const std::vector<ViewPart>& parts, ViewPart chosen,
                             std::vector<HitArea>& targets)
{
    const std::map<ViewPart, QString> titles{{ViewPart::Held, "Use and demand"},
                                             {ViewPart::Lanes, lanesTitle(m_uses[scene().track])},
                                             {ViewPart::Budget, "Budget"},
                                             {ViewPart::WhatIf, "What if"}};
    QStringList names;
    for (const ViewPart part : parts) {
        names << titles.at(part);
    }
    QRectF row = cutTop(column, 38).adjusted(0, 0, 0, -6);
    const int group = m_tabs.empty() ? PageGroup : PlanPageGroup;
    m_tabs
        .emplace_back(names, static_cast<int>(std::ranges::find(parts, chosen) - parts.begin()),
                      row)
        .addChoices(targets, group, [this, parts](int index) {
            m_lastTab = parts[index];
            (isPlanPart(m_lastTab) ? m_planTab : m_useTab) = m_lastTab;
            invalidate();
        });
    cutLeft(row, m_tabs.back().rect.width() + cardGap);
    return row;
}

bool CapacityView::fitsChartAndLanes(double height) const
{
    // Every track counts, so that nothing moves when another is selected.
    const double charts = useCardHeight(static_cast<int>(scene().drawnTracks().size()));
    return std::ranges::all_of(m_uses, [&](const TrackUsage& use) {
        return charts + cardGap + lanesCardHeight(use) <= height;
    });
}

void CapacityView::layOutWithTabs(QRectF area, std::vector<HitArea>& targets)
{
    using enum ViewPart;
    if (area.width() < 1200) {
        m_tracks =
            TrackSwitch(scene(), addTabs(area, {Held, Lanes, Budget, WhatIf}, m_lastTab, targets));
        if (isPlanPart(m_lastTab)) {
            layOutPlan(m_lastTab, area);
        } else {
            layOutUse(area, m_lastTab == Held, m_lastTab == Lanes);
        }
        return;
    }
    QRectF plan = cutRight(area, planColumnWidth(area));
    cutRight(area, cardGap);
    if (m_story->trackCount() == 1 && fitsChartAndLanes(area.height())) {
        layOutUse(area, true, true);
    } else {
        m_tracks = TrackSwitch(scene(), addTabs(area, {Held, Lanes}, m_useTab, targets));
        layOutUse(area, m_useTab == Held, m_useTab == Lanes);
    }
    addTabs(plan, {Budget, WhatIf}, m_planTab, targets);
    layOutPlan(m_planTab, plan);
}

void CapacityView::layOutChapter(QRectF area)
{
    const bool hasChart = showsPart(scene(), ViewPart::Held, true);
    const bool hasLanes = showsPart(scene(), ViewPart::Lanes, fitsChartAndLanes(area.height()));
    std::vector<ViewPart> plans{ViewPart::Budget, ViewPart::WhatIf};
    std::erase_if(plans, [this](ViewPart part) { return !showsPart(scene(), part, false); });
    QRectF rest = area;
    if (hasChart || hasLanes) {
        rest = cutRight(area, plans.empty() ? 0 : planColumnWidth(area));
        cutRight(area, plans.empty() ? 0 : cardGap);
        layOutUse(area, hasChart, hasLanes);
    }
    if (!plans.empty()) {
        const std::vector<QRectF> cards = trackGrid(rest, static_cast<int>(plans.size()));
        for (std::size_t index = 0; index < plans.size(); ++index) {
            layOutPlan(plans[index], cards[index]);
        }
    }
}

void CapacityView::layOutUse(QRectF column, bool hasChart, bool hasLanes)
{
    const TrackUsage& use = m_uses[scene().track];
    if (hasLanes && hasChart) {
        const double height =
            std::clamp(lanesCardHeight(use), column.height() * 0.45, column.height() * 0.6);
        m_lanesCard =
            layOutLanesCard(scene(), use, cutBottom(column, height), m_laneRows, capacityGutter);
        cutBottom(column, cardGap);
    } else if (hasLanes) {
        m_lanesCard = layOutLanesCard(scene(), use, column, m_laneRows);
    }
    if (hasChart) {
        m_usageCard = layOutUseCard(scene(), m_uses, m_resources, column);
    }
}

void CapacityView::layOutPlan(ViewPart part, const QRectF& rect)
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
    // A chapter that names the card means to show it.
    if (scene().horizon() < m_story->end() && !scene().nearestDisplay()) {
        plan = {};
        notice = "This shows how the run ends, so Hide the Future hides it until then.";
    }
    if (track.isRecorded) {
        plan = {};
        notice = "A recording cannot be played with other settings. Compare with Model, and choose "
                 "that track.";
    }
    if (plan.preflight && plan.preflight->workload->isScalable()) {
        plan.preflight->budget.recoveryPods = m_recoveryPods;
    }
    if (part == ViewPart::Budget) {
        // A chapter's caption takes the place of the verdict's sentences.
        m_budgetCard = layOutBudgetCard(m_story->scenario(), trace, plan, notice, rect,
                                        !scene().nearestDisplay());
    } else {
        m_sweepCard = layOutSweepCard(*track.focus, plan, m_choices, notice, rect);
    }
}

void CapacityView::addUseControls(HitAreas& controls)
{
    std::vector<HitArea>& targets = controls.targets;
    m_usageCard.picker.addChoices(targets, ResourceGroup, [this](int index) {
        m_resource = m_resources[index];
        computeUsage();
        invalidate();
    });
    for (const UsageChart& strip : m_usageCard.strips) {
        controls.axes.push_back(strip.axis);
        if (!m_tracks.segments.empty()) {
            targets.push_back(
                {.rect = strip.gutter,
                 .action = [this, track = strip.track] { emit trackRequested(track); },
                 .tip = "Show the lanes and the budget of " + strip.name,
                 .takesFocus = false});
        }
    }
    if (m_lanesCard.rect.isEmpty()) {
        return;
    }
    targets.push_back({.rect = m_lanesCard.head,
                       .tip = QStringList{m_lanesCard.title, m_lanesCard.status, m_lanesCard.reason}
                                  .join('\n')
                                  .trimmed(),
                       .group = StayGroup});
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
        if (m_budgetCard.preflight->workload->isScalable()) {
            m_budgetCard.recovery.addTargets(targets, BudgetGroup, "the recovery margin, in Pods",
                                             [this](int pods) {
                                                 m_recoveryPods = pods;
                                                 invalidate();
                                             });
        }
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
        paintUseCard(canvas, m_usageCard, scene());
    }
    if (!m_lanesCard.rect.isEmpty()) {
        paintLanesCard(canvas, m_lanesCard, scene());
        m_laneRows.drawBar(canvas);
    }
    if (!m_budgetCard.rect.isEmpty()) {
        paintBudgetCard(canvas, m_budgetCard, scene().showsControls);
    }
    if (!m_sweepCard.rect.isEmpty()) {
        paintSweepCard(canvas, m_sweepCard);
    }
    fadeChangeOfParts(canvas, scene());
}

QString CapacityView::tipAt(const QPointF& point) const
{
    const QString reading = m_usageCard.valuesTextAt(point);
    return reading.isEmpty() ? PaintedView::tipAt(point) : reading;
}

} // namespace rollscope::views
