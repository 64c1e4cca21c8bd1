#include "views/capacity/capacity_view.h"

#include "model/wording/capacity_words.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QClipboard>
#include <QGuiApplication>

#include <algorithm>
#include <array>

namespace rollscope {

namespace {

/// In the order that Tab visits them.
enum FocusGroup {
    PageGroup = 1,
    ResourceGroup,
    StayGroup,
    BudgetGroup,
    MeasureGroup,
    CellGroup,
    FloorGroup,
    CopyGroup
};

} // namespace

CapacityView::CapacityView(QWidget* parent) : PaintedView(parent)
{
    setAccessibleName("Capacity");
}

void CapacityView::finishWork()
{
    if (m_story) {
        planWork().finish();
        invalidate();
    }
}

bool CapacityView::isWorking()
{
    return m_story && planWork().isRunning();
}

bool CapacityView::isSweeping() const
{
    return std::ranges::any_of(m_plans, [](const auto& plan) { return plan.second.isRunning(); });
}

void CapacityView::hideEvent(QHideEvent* /*event*/)
{
    if (isSweeping()) {
        m_plans.clear();
        invalidate();
    }
}

void CapacityView::sceneChanged()
{
    if (scene().story && scene().story != m_story) {
        followStory();
    } else if (scene().story && scene().theme != m_theme) {
        measureUses();
    }
    PaintedView::sceneChanged();
}

/// What the user has chosen outlives an edit, but not the opening of another scenario.
void CapacityView::followStory()
{
    const bool isEdit = m_story && m_story->scenario().title == scene().story->scenario().title;
    m_story = scene().story;
    m_plans.clear();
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
    measureUses();
}

void CapacityView::measureUses()
{
    m_theme = scene().theme;
    m_useCard = {};
    m_uses.clear();
    for (int track = 0; track < m_story->trackCount(); ++track) {
        const PlayedTrack& played = m_story->track(track);
        m_uses.emplace_back(played, m_resource ? *m_resource : scarcestResource(played.trace),
                            *m_theme);
    }
}

PlanWork& CapacityView::planWork()
{
    const auto advanced = [this] {
        QMetaObject::invokeMethod(this, [this] { invalidate(); }, Qt::QueuedConnection);
    };
    return m_plans.try_emplace(scene().track, m_story, scene().track, advanced).first->second;
}

QSizeF CapacityView::leastArea() const
{
    return {1, 540};
}

Controls CapacityView::layOut(const QRectF& area)
{
    QRectF rest = area;
    m_pages = {};
    m_planTracks = {};
    m_useCard = {};
    m_lanesCard = {};
    m_budgetCard = {};
    m_sweepCard = {};
    Controls controls;
    const bool hasRoomForBoth = area.width() >= 1100;
    if (hasRoomForBoth) {
        layOutPlan(cutRight(rest, std::clamp(area.width() * 0.3, 390.0, 430.0)));
        cutRight(rest, cardGap);
    } else {
        layOutPages(cutTop(rest, 38).adjusted(0, 0, 0, -6), controls.targets);
    }
    if (hasRoomForBoth || !m_prefersPlan) {
        layOutUse(rest);
        addUseControls(controls);
    } else {
        layOutPlan(rest);
    }
    addPlanTargets(controls.targets);
    return controls;
}

/// Beside a dock, the two columns take turns.
void CapacityView::layOutPages(QRectF row, std::vector<Target>& targets)
{
    m_pages = {{"Held and wanted", "Budget and what if"}, m_prefersPlan ? 1 : 0, row};
    m_pages.addChoices(targets, PageGroup, [this](int index) {
        m_prefersPlan = index == 1;
        invalidate();
    });
    if (m_prefersPlan) {
        cutLeft(row, m_pages.rect.width() + cardGap);
        m_planTracks = TrackSwitch(scene(), row);
        m_planTracks.addTargets(*this, targets);
    }
}

void CapacityView::layOutUse(QRectF column)
{
    const TrackUse& use = m_uses[static_cast<std::size_t>(scene().track)];
    // A row for each Pod of a node says less than a lane for each GPU, and so gives way sooner.
    const bool hasDevices =
        std::ranges::any_of(m_uses, [](const TrackUse& each) { return each.lanes.areDevices; });
    const double charts =
        74 + std::max(hasDevices ? 120.0 : 210.0, 78.0 * static_cast<double>(m_uses.size()));
    const double spare = std::max(column.height() - charts - cardGap, column.height() * 0.36);
    // The same for every track, so that nothing jumps when another is selected.
    double lanes = column.height() * 0.3;
    for (const TrackUse& each : m_uses) {
        lanes = std::min(std::max(lanes, lanesCardHeight(each, scene().horizon())), spare);
    }
    m_lanesCard = layOutLanesCard(scene(), use, cutBottom(column, lanes), m_laneRows);
    cutBottom(column, cardGap);
    m_useCard = layOutUseCard(scene(), m_uses, m_resources, column);
}

void CapacityView::layOutPlan(QRectF column)
{
    const Track& track = m_story->track(scene().track).trace.track();
    const Sweep grid = sweepGrid(track);
    PlanProgress plan = planWork().progress();
    QString notice = plan.failure.empty()
                         ? QString("Playing other settings: %1 of %2. Leaving this view stops it.")
                               .arg(plan.cellsPlayed)
                               .arg(grid.cells.size())
                         : qt(plan.failure);
    if (scene().horizon() < m_story->end()) {
        plan = {};
        notice = "This tells how the run ends, so Hide the Future keeps it until then.";
    }
    if (plan.preflight) {
        plan.preflight->budget.recoveryPods = m_recoveryPods;
    }
    m_budgetCard = layOutBudgetCard(
        m_story->scenario(), track, plan, notice,
        column.adjusted(0, 0, 0,
                        -std::min(sweepCardHeight(grid) + cardGap, column.height() * 0.52)));
    cutTop(column, m_budgetCard.rect.height() + cardGap);
    m_sweepCard = layOutSweepCard(*track.focus, plan, m_choices, notice, column);
}

void CapacityView::addUseControls(Controls& controls)
{
    std::vector<Target>& targets = controls.targets;
    m_useCard.picker.addChoices(targets, ResourceGroup, [this](int index) {
        m_resource = m_resources[static_cast<std::size_t>(index)];
        measureUses();
        invalidate();
    });
    for (int track = 0; const UseStrip& strip : m_useCard.strips) {
        controls.axes.push_back(strip.axis);
        if (!strip.name.isEmpty()) {
            targets.push_back({.rect = strip.gutter,
                               .action = [this, track] { emit trackRequested(track); },
                               .tip = "Show the lanes and the budget of " + strip.name,
                               .takesFocus = false});
        }
        ++track;
    }
    m_lanesCard.tracks.addTargets(*this, targets);
    for (const StayBox& stay : m_lanesCard.stays) {
        targets.push_back({.rect = stay.rect,
                           .selection = Selection{scene().track, stay.pod},
                           .tip = stay.tip,
                           .group = StayGroup,
                           .takesFocus = stay.isPresent});
    }
    controls.axes.push_back(m_lanesCard.axis);
    controls.regions.push_back(&m_laneRows);
}

void CapacityView::addPlanTargets(std::vector<Target>& targets)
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
        targets.push_back({.rect = m_budgetCard.askButton,
                           .action = [this] { emit assumptionsRequested(); },
                           .tip = "A manifest does not hold these, so they are assumed.",
                           .group = BudgetGroup});
    }
    if (m_sweepCard.cells.empty()) {
        return;
    }
    m_sweepCard.measures.addChoices(targets, MeasureGroup, [this](int index) {
        choose({static_cast<SweepMeasure>(index), m_choices.fewestReady, m_choices.picked});
    });
    for (const HeatCell& cell : m_sweepCard.cells) {
        const auto play = [this, bounds = cell.bounds] {
            choose({m_choices.measure, m_choices.fewestReady, bounds});
            emit boundsRequested(scene().track, bounds);
        };
        targets.push_back({.rect = cell.rect, .action = play, .tip = cell.tip, .group = CellGroup});
    }
    targets.push_back({.rect = m_sweepCard.bestBox, .tip = m_sweepCard.best, .group = FloorGroup});
    m_sweepCard.floor.addTargets(targets, FloorGroup, "the fewest Ready Pods that you accept",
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
    for (const SegmentedControl* control :
         std::array<const SegmentedControl*, 2>{&m_pages, &m_planTracks}) {
        if (!control->segments.empty()) {
            control->draw(canvas);
            // On the window's background, its own ground would not show.
            strokeRounded(canvas, control->rect, 9, QPen(canvas.theme.line, 1));
        }
    }
    if (!m_useCard.rect.isEmpty()) {
        paintUseCard(canvas, m_useCard);
        paintLanesCard(canvas, m_lanesCard);
        m_laneRows.drawBar(canvas);
    }
    if (!m_budgetCard.rect.isEmpty()) {
        paintBudgetCard(canvas, m_budgetCard);
        paintSweepCard(canvas, m_sweepCard);
    }
}

QString CapacityView::tipAt(const QPointF& point) const
{
    const QString reading = m_useCard.readingAt(point);
    return reading.isEmpty() ? PaintedView::tipAt(point) : reading;
}

} // namespace rollscope
