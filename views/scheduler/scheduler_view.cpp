#include "views/scheduler/scheduler_view.h"

#include "model/explanation/wording/explanation.h"
#include "model/explanation/wording/scheduling_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "views/common/emphasis.h"
#include "views/common/text.h"
#include "views/scheduler/scheduler_picture.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {

namespace {

/// The tooltip of a node: its free resources before and after the attempt, and its verdict or
/// score.
QString describeNodeVerdict(const NodeTable& table, NodeId id)
{
    const NodeState& node = table.frame.nodes[id];
    const NodeVerdict* verdict = table.verdictOn(id);
    QStringList lines{"Node " + qt(node.name())};
    for (const std::string& resource : table.resources) {
        const Amount free = std::max<Amount>(node.free(resource), 0);
        const Amount added = table.requestFor(resource);
        const CommonUnit unit(resource, {free, added});
        QString line = qt(resource + ": " + unit.quantity(free) + " free");
        if (verdict && verdict->passed()) {
            line += qt(" before, " + unit.quantity(free - added) + " after");
        }
        lines.append(line);
    }
    if (verdict && verdict->filterFailure) {
        for (const FitFailure::Reason& reason : reasonsOf(*verdict->filterFailure)) {
            lines.append(qt("“" + reason.text + "”"));
        }
        lines.append(qt(filterFailureText(table.frame, *verdict->filterFailure)));
        if (const PreemptionCandidate* candidate = table.candidateOn(id)) {
            lines.append(qt("It would fit without " + victimsText(table.frame, *candidate)));
        }
    } else if (verdict && !verdict->parts.empty()) {
        lines.append(QString("Score: %1 = %2").arg(qt(scoreSumText(*verdict))).arg(verdict->total));
    }
    return lines.join('\n');
}

QString describeScorePhase(const Attempt& attempt, NodeId node, std::size_t column)
{
    QStringList lines{qt(attempt.columns[column].name)};
    for (const CalculationLine& line : scoreCalculation(attempt, node, column)) {
        lines.append(qt(calculationText(line)));
    }
    if (attempt.columns[column].isEqualEverywhere) {
        lines.append("The same on every node, so it does not affect the choice.");
    }
    return lines.join('\n');
}

/// The frame must contain the attempt's Pod and node.
QString describeAttempt(const Frame& frame, const LoggedAttempt& attempt)
{
    const std::string when = attempt.event ? "At " + clockText(attempt.at) : "From the start";
    const std::string outcome = attempt.node       ? "bound to " + frame.nodes[*attempt.node].name()
                                : attempt.preempts ? "no node fits, so it preempts"
                                                   : "no node fits";
    return qt(frame.pods[attempt.pod].name + "\n" + when + ": " + outcome);
}

enum SchedulerFocusGroup : int { AttemptGroup, HeadingGroup, VerdictChipGroup, NodeGroup };

} // namespace

SchedulerView::SchedulerView(QWidget* parent) : PaintedView(parent)
{
    setAccessibleName("Scheduler");
}

std::vector<SchedulingPhase> SchedulerView::phasesOf(const Story& story, std::size_t step) const
{
    // Playback may ask about a story that this view has not been shown yet.
    const int track = std::min(scene().track, story.trackCount() - 1);
    const bool isKnown = &story == m_story.get();
    const AttemptLog unknown = isKnown ? AttemptLog() : AttemptLog(story.track(track).trace);
    const AttemptLog& log = isKnown ? m_log : unknown;

    std::optional<std::size_t> featured = log.mainAttemptInStep(story, step, track);
    if (isKnown && m_pick && m_pick->step == step && m_pick->attempt) {
        featured = m_pick->attempt;
    }
    if (!featured || !log[*featured].node) {
        return {};
    }
    return {SchedulingPhase::Filter, SchedulingPhase::Score, SchedulingPhase::Bind};
}

std::optional<int> SchedulerView::trackFor(const Story& story, std::size_t step) const
{
    const auto schedules = [&](int track) {
        return std::ranges::any_of(story.eventsOf(step, track), [](const Event& event) {
            return event.as<PodBound>() || event.as<PodUnschedulable>();
        });
    };
    const int acting = story.steps()[step].position.track;
    const int selected = std::min(scene().track, story.trackCount() - 1);
    return schedules(acting) && !schedules(selected) ? std::optional(acting) : std::nullopt;
}

std::optional<Explanation> SchedulerView::explanation() const
{
    if (!m_now.isOfStep) {
        return std::nullopt;
    }
    const std::array explainers{explainFilter, explainScore, explainBind};
    Explanation explanation =
        m_now.table->preemption()
            ? explainPreemption(m_now.table->frame, *m_now.table->attempt)
            : explainers[static_cast<std::size_t>(phaseOf(m_now, scene().phase))](
                  m_now.table->frame, *m_now.table->attempt);
    if (m_story->trackCount() > 1) {
        explanation.tracks = m_story->track(m_track).trace.track().name;
    }
    return explanation;
}

void SchedulerView::sceneChanged()
{
    if (scene().story != m_story || scene().track != m_track) {
        m_story = scene().story;
        m_track = scene().track;
        m_log = m_story ? AttemptLog(m_story->track(m_track).trace) : AttemptLog();
        m_selectedPod.reset();
        m_pick.reset();
        m_now = m_from = {};
    }
    if (m_story) {
        if (const auto pod = selectedIn<PodId>(scene(), m_track); pod != m_selectedPod) {
            m_selectedPod = pod;
            if (!pod) {
                m_pick.reset();
            } else if (!m_pick || m_pick->pod != *pod) {
                m_pick = Pick{scene().now->step, *pod, std::nullopt};
            }
        }
        const Shown now = shownAt(*scene().now);
        m_from = scene().from && scene().blend < 1 ? shownAt(*scene().from) : now;
        if (std::exchange(m_now, now).table != now.table) {
            emit explanationChanged();
        }
    }
    PaintedView::sceneChanged();
}

/// The attempt that the user chose at this step, else the step's own, else the latest.
std::optional<std::size_t> SchedulerView::attemptAt(const Snapshot& snapshot) const
{
    const std::size_t played = snapshot.position.played[m_track];
    const std::size_t made = m_log.countAfterEvents(played);
    if (m_pick && m_pick->step == snapshot.step) {
        const auto picked = m_pick->attempt ? m_pick->attempt : m_log.latestOf(m_pick->pod, made);
        if (picked && *picked < made) {
            return picked;
        }
    }
    const bool isWholeStep = played == m_story->steps()[snapshot.step].position.played[m_track];
    if (const auto featured = m_log.mainAttemptInStep(*m_story, snapshot.step, m_track);
        featured && isWholeStep) {
        return featured;
    }
    return made > 0 ? std::optional(made - 1) : std::nullopt;
}

SchedulerView::Shown SchedulerView::shownAt(const Snapshot& snapshot) const
{
    Shown shown{.attempt = attemptAt(snapshot), .played = snapshot.position.played[m_track]};
    for (const Shown* known : {&m_now, &m_from}) {
        if (known->table && known->attempt == shown.attempt &&
            (shown.attempt || known->played == shown.played)) {
            shown.table = known->table;
        }
    }
    if (!shown.table) {
        shown.table = shown.attempt ? std::make_shared<const NodeTable>(
                                          m_story->track(m_track).trace, m_log[*shown.attempt])
                                    : std::make_shared<const NodeTable>(snapshot.frames[m_track]);
    }
    if (shown.attempt) {
        const LoggedAttempt& attempt = m_log[*shown.attempt];
        const bool isPicked = m_pick && m_pick->attempt == shown.attempt;
        shown.isOfStep = (attempt.event || isPicked) && attempt.at == snapshot.position.time &&
                         stepOfAttempt(*m_story, m_track, attempt) == snapshot.step;
    }
    return shown;
}

const SchedulerView::Shown& SchedulerView::nearestShown() const
{
    return &motionOf(scene()).nearest() == scene().now.get() ? m_now : m_from;
}

SchedulingPhase SchedulerView::phaseOf(const Shown& shown, SchedulingPhase wanted)
{
    if (!shown.table->winner()) {
        return SchedulingPhase::Filter;
    }
    return shown.isOfStep ? wanted : SchedulingPhase::Bind;
}

double SchedulerView::partProgress() const
{
    const Scene& shown = scene();
    const SchedulingPhase former = shown.displayFrom && shown.emphasisFrom > 0
                                       ? shown.displayFrom->phase.value_or(SchedulingPhase::Bind)
                                       : SchedulingPhase::Bind;
    const auto after = static_cast<double>(phaseOf(m_now, shown.phase));
    if (!shown.from || shown.from->position != shown.now->position || !m_now.isOfStep) {
        return &nearestShown() == &m_now ? after : static_cast<double>(phaseOf(m_from, former));
    }
    // A movement within one position goes from phase to phase.
    const double before =
        shown.displayFrom ? static_cast<double>(phaseOf(m_now, former)) : std::max(after - 1, 0.0);
    return std::lerp(before, after, shown.blend);
}

void SchedulerView::pickAttempt(std::size_t index)
{
    const std::size_t step = stepOfAttempt(*m_story, m_track, m_log[index]);
    m_pick = Pick{step, m_log[index].pod, index};
    emit stepRequested(step);
    // setScene is not called if the playhead was already at that step.
    sceneChanged();
    emit explanationChanged();
}

void SchedulerView::pickPhase(SchedulingPhase phase)
{
    if (m_now.attempt) {
        pickAttempt(*m_now.attempt);
        emit phaseRequested(phase);
    }
}

HitAreas SchedulerView::layOut(const QRectF& area)
{
    const Shown& shown = nearestShown();
    std::size_t listed = scene().hideFuture ? m_log.countAfterEvents(shown.played) : m_log.size();
    if (scene().nearestDisplay()) {
        listed = 0;
    }
    m_layout = layOutScheduler(scene(), *shown.table, listed, area, m_scroll);
    if (std::exchange(m_scrolledFor, shown.table) != shown.table) {
        m_scroll.attempts.reveal(static_cast<int>(shown.attempt.value_or(0)));
        m_scroll.nodes.reveal(0);
        m_layout = layOutScheduler(scene(), *shown.table, listed, area, m_scroll);
    }

    HitAreas offered;
    m_layout.trackSwitch.addTargets(*this, offered.targets);
    addAttemptTargets(offered.targets);
    addNodeTargets(*shown.table, offered.targets);
    offered.regions = {&m_scroll.nodes, &m_scroll.attempts};
    return offered;
}

void SchedulerView::addAttemptTargets(std::vector<HitArea>& targets)
{
    const Frame& names = m_story->track(m_track).trace.lastFrame();
    const std::optional<std::size_t> shown = nearestShown().attempt;
    if (shown) {
        targets.push_back({.rect = m_layout.podGlyph,
                           .selection = Selection{m_track, m_log[*shown].pod},
                           .group = AttemptGroup});
    }
    for (const AttemptRow& row : m_layout.attempts) {
        const auto pick = [this, index = row.index] {
            const Selection pod{m_track, m_log[index].pod};
            pickAttempt(index);
            emit selectionRequested(pod);
        };
        targets.push_back({.rect = row.rect,
                           .action = pick,
                           .tip = describeAttempt(names, m_log[row.index]),
                           .group = AttemptGroup});
    }
    if (!shown || !m_log[*shown].node) {
        return;
    }
    const std::array<QString, 3> tips{"Filter: rule out the nodes that cannot run the Pod",
                                      "Score: rank the nodes that are left",
                                      "Bind: assign the Pod to the best one"};
    for (std::size_t index = 0; index < tips.size(); ++index) {
        QRectF heading = m_layout.headings[index];
        heading.setWidth(std::min(heading.width(), 90.0));
        targets.push_back(
            {.rect = heading,
             .action = [this, index] { pickPhase(static_cast<SchedulingPhase>(index)); },
             .tip = tips[index],
             .group = HeadingGroup});
    }
}

void SchedulerView::addNodeTargets(const NodeTable& table, std::vector<HitArea>& targets)
{
    for (std::size_t index = 0; index < m_layout.groupChips.size(); ++index) {
        const VerdictGroup& group = table.groups[index];
        const auto scrollThere = [this, first = group.first] {
            m_scroll.nodes.scrollBy(first - m_scroll.nodes.first());
            invalidate();
        };
        targets.push_back({.rect = m_layout.groupChips[index],
                           .action = scrollThere,
                           .tip = "Scroll to these nodes: " + groupLabel(group),
                           .group = VerdictChipGroup});
    }
    for (const NodeRow& row : m_layout.rows) {
        targets.push_back({.rect = row.panel,
                           .selection = Selection{m_track, row.node},
                           .tip = describeNodeVerdict(table, row.node),
                           .group = NodeGroup});
        if (!table.attempt || phaseOf(nearestShown(), scene().phase) == SchedulingPhase::Filter) {
            continue;
        }
        for (const ScoreSegment& segment : row.segments) {
            targets.push_back({.rect = segment.rect,
                               .tip = describeScorePhase(*table.attempt, row.node, segment.column),
                               .group = NodeGroup});
        }
        if (!row.slot.isEmpty() &&
            phaseOf(nearestShown(), scene().phase) == SchedulingPhase::Score) {
            targets.push_back({.rect = row.slot,
                               .action = [this] { pickPhase(SchedulingPhase::Bind); },
                               .tip = "Bind the Pod to this node",
                               .group = NodeGroup});
        }
    }
}

void SchedulerView::paint(const Canvas& canvas) const
{
    const Shown& shown = nearestShown();
    const Motion motion = motionOf(scene());
    const bool isChanging = m_from.attempt != m_now.attempt || m_from.isOfStep != m_now.isOfStep;
    const SchedulerPicture picture{
        .scene = scene(),
        .layout = m_layout,
        .table = *shown.table,
        .log = m_log,
        .shown = shown.attempt,
        .made = m_log.countAfterEvents(shown.played),
        .now = motion.nearest().frames[m_track],
        .isPast = shown.attempt && !shown.isOfStep &&
                  (m_log[*shown.attempt].event || motion.nearest().step > 0),
        .progress = partProgress(),
        .opacity = isChanging ? std::max(std::abs(2 * motion.share - 1), 0.25) : 1};
    paintPodCard(canvas, picture);
    paintNodesCard(canvas, picture);
    m_scroll.attempts.drawBar(canvas);
    m_scroll.nodes.drawBar(canvas);
    fadeChangeOfParts(canvas, scene());
}

} // namespace rollscope::views
