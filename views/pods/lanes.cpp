#include "views/pods/lanes.h"

#include "model/kubernetes/cluster/health.h"
#include "views/common/boxes.h"
#include "views/common/scene.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {

namespace {

using Revisions = std::vector<const Revision*>;

bool takesTraffic(const Frame& frame, const Workload& workload)
{
    return frame.track().traffic && std::ranges::any_of(workload.revisions, [&](RevisionId id) {
               const std::vector<PodId>& pods = frame.revisions[id].pods;
               return !pods.empty() && isTrafficTarget(frame, frame.pods[pods.front()]);
           });
}

bool isInUse(const Frame& frame, const Revision& revision)
{
    return !revision.pods.empty() || revision.desired > 0 || frame.focused().current == revision.id;
}

QStringList laneNote(const Frame& frame, const Revision& revision)
{
    if (revision.refusal) {
        return {"No Pod can be created: " + qt(revision.refusal->message())};
    }
    const Workload& owner = frame.workloads[revision.owner];
    if (owner.current != revision.id && revision.desired == 0) {
        return {"No Pods; kept for undo", "No Pods"};
    }
    return {owner.desired() == 0 ? "No Pods; scaled to zero" : "No Pods yet", "No Pods"};
}

Lane laneOf(const TrackSnapshot& state, const Revision& revision, bool namesOwner)
{
    const WorkloadObject& owner = *state.frame.workloads[revision.owner].object;
    const QString number = QString::number(revision.number);
    const QStringList wordings = state.desiredWordings(revision);
    const QString& size = wordings.first();
    Lane lane{.id = revision.id,
              .hue = revision.version.hue,
              .title = {"Revision " + number},
              .name = qt(revision.name),
              .desiredLabel = wordings,
              .desiredTone = state.previousSize(revision) ? Tone::Accent : Tone::Plain,
              .note = laneNote(state.frame, revision),
              .tip = QString("ReplicaSet %1\nRevision %2, %3\n%4")
                         .arg(qt(revision.name), number, size,
                              qt(revision.podTemplate->mainContainer().image)),
              .pods = revision.pods,
              .room = owner.replicas,
              .isHighlighted = std::ranges::count(state.highlight.revisions, revision.id) > 0};
    if (namesOwner) {
        lane.title = {qt(owner.meta.name) + " · rev " + number, qt(owner.meta.name)};
    }
    if (revision.deleted) {
        lane.desiredLabel = {"ReplicaSet deleted", "deleted"};
        lane.tip += "\nIt has been deleted, and its last Pods are still terminating.";
    } else if (revision.refusal) {
        lane.desiredLabel = {size + ", over quota", size + ": quota", "quota"};
        lane.desiredTone = Tone::Harm;
        lane.tip += '\n' + qt(revision.refusal->message());
    }
    return lane;
}

Lane combinedLane(const TrackSnapshot& state, const Revisions& revisions, bool namesOwner)
{
    if (revisions.size() == 1) {
        return laneOf(state, *revisions.front(), namesOwner);
    }
    const QString count = QString::number(revisions.size());
    Lane lane{.id = revisions.back()->id,
              .title = {count + " older revisions", count + " older"},
              .note = {"No Pods; kept for undo", "No Pods"},
              .tip = count + " older ReplicaSets. The History view shows each of them."};
    int desired = 0;
    for (const Revision* revision : revisions) {
        desired += revision->desired;
        lane.pods.insert(lane.pods.end(), revision->pods.begin(), revision->pods.end());
    }
    lane.desiredLabel = {QString("%1 desired").arg(desired), QString::number(desired)};
    lane.room = state.frame.focused().desired();
    return lane;
}

constexpr double narrowLane = 560; ///< under this, the label goes above the Pods if it can
constexpr double laneHeadHeight = 16;
constexpr double laneGap = 8;
constexpr double collapsedLaneHeight = 24;

int fullLaneCount(std::span<const Lane> lanes)
{
    return static_cast<int>(std::ranges::count(lanes, false, &Lane::isCollapsed));
}

int slotCountOf(const Lane& lane)
{
    return std::max(lane.room, static_cast<int>(lane.pods.size()));
}

/// Title, name and size on one line.
void layOutLabelInLine(LaneLayout& layout, QRectF line)
{
    const double size = layout.typeSize;
    const QFont font = textFont(size, QFont::DemiBold);
    const double desiredLabel = textWidth(layout.lane.desiredLabel.first(), font);
    layout.title =
        cutLeft(line, std::min(textWidth(layout.lane.title.first(), font), line.width() * 0.55));
    cutLeft(line, size * 0.7);
    layout.desiredLabel = cutLeft(line, desiredLabel);
    cutLeft(line, size);
    const double name = textWidth(layout.lane.name, monoFont(size * 0.8));
    if (name <= line.width()) {
        layout.name = cutRight(line, name);
    }
}

void layOutLabelInColumn(LaneLayout& layout, const QRectF& column)
{
    const bool hasName = column.height() >= 54;
    const double line = std::min(column.height() / (hasName ? 3 : 2), layout.typeSize * 1.4);
    QRectF rest = centred(column, column.width(), line * (hasName ? 3 : 2));
    layout.title = cutTop(rest, line);
    layout.desiredLabel = cutBottom(rest, line);
    if (hasName) {
        layout.name = rest;
    }
}

LaneLayout layOutLane(const Frame& frame, Lane lane, const QRectF& rect)
{
    LaneLayout layout{.lane = std::move(lane), .rect = rect};
    const double height = rect.height();
    const bool isNarrow = rect.width() < narrowLane;
    QRectF rest = inset(rect, isNarrow ? 10 : 14, std::clamp(height * 0.1, 3.0, 10.0));
    if (height < 38) {
        layout.typeSize = 13;
        layOutLabelInLine(layout, cutLeft(rest, std::clamp(rect.width() * 0.5, 136.0, 180.0)));
        cutLeft(rest, 4);
    } else if (height >= 150 || (isNarrow && height >= 66)) {
        layout.typeSize = std::clamp(height * 0.1, 14.0, 20.0);
        rest.setTop(rect.top() + height * 0.03);
        layOutLabelInLine(layout, cutTop(rest, layout.typeSize * 1.8));
        cutTop(rest, height >= 150 ? 4 : 0);
        rest.translate(0, 2); // keeps a Pod's ring off the label
    } else {
        layout.typeSize = isNarrow || height < 60 ? 14 : 15;
        layOutLabelInColumn(layout, cutLeft(rest, isNarrow ? 100 : 142));
        cutLeft(rest, 8);
    }
    layout.podArea = rest;
    layout.pods = layOutPods(frame, layout.lane.pods, layout.lane.room, rest);
    return layout;
}

using LaneMove = AnimatedItem<LaneLayout>;

QStringList placeholderWordings(const LaneStack& stack)
{
    if (stack.hasDeletedRevision) {
        return {"No old ReplicaSet is kept, so undo is not possible", "No old ReplicaSet is kept"};
    }
    return {"A new Pod template gets a ReplicaSet of its own",
            "A new template gets its own ReplicaSet", "One ReplicaSet so far"};
}

void drawPlaceholder(const Canvas& canvas, const LaneStack& stack, const QRectF& rect,
                     double opacity)
{
    if (rect.isEmpty() || opacity <= 0) {
        return;
    }
    const ScopedOpacity faded(canvas, opacity);
    strokeRounded(canvas, rect, 10, QPen(canvas.theme.line, 1.5));
    const QFont font = textFont(std::clamp(rect.height() * 0.1, 13.0, 17.0));
    const QRectF box = inset(rect, 12, 0);
    drawText(canvas, box, firstThatFits(placeholderWordings(stack), font, box.width()),
             {font, canvas.theme.dim, Qt::AlignHCenter});
}

void drawLaneNote(const Canvas& canvas, const LaneLayout& layout, const QRectF& area)
{
    const bool isHarm = layout.lane.desiredTone == Tone::Harm;
    const TextStyle style{textFont(layout.typeSize * 0.9),
                          isHarm ? canvas.theme.harm : canvas.theme.dim};
    const double room = std::max(area.height(), lineHeight(style.font));
    const auto heightOf = [&](const QString& text) {
        return wrappedHeight(text, style.font, area.width());
    };
    const QStringList& wordings = layout.lane.note;
    const QString& note = heightOf(wordings.first()) <= room ? wordings.first() : wordings.last();
    drawWrapped(canvas, centred(area, area.width(), std::min(heightOf(note), room)), note, style);
}

void drawLaneLabel(const Canvas& canvas, const LaneMove& move, double share)
{
    const Theme& theme = canvas.theme;
    const LaneLayout& layout = share < 0.5 ? *move.before : *move.after;
    const Lane& lane = layout.lane;
    const auto interpolated = [&](const QRectF LaneLayout::* part) {
        const QRectF slid = between(move.before->*part, move.after->*part, share);
        const QRectF& own = layout.*part;
        return QRectF(slid.left(), slid.center().y() - own.height() / 2, own.width(), own.height());
    };
    const QFont font = textFont(layout.typeSize, QFont::DemiBold);
    drawFitted(canvas, interpolated(&LaneLayout::title),
               firstThatFits(lane.title, font, layout.title.width() * 1.1),
               {font, theme.hue(lane.hue)}, 12);
    drawFitted(canvas, interpolated(&LaneLayout::desiredLabel),
               firstThatFits(lane.desiredLabel, font,
                             layout.desiredLabel.width() * std::min(1.15, layout.typeSize / 12)),
               {font, colourOf(theme, lane.desiredTone)}, 12);
    if (!move.before->name.isEmpty() && !move.after->name.isEmpty()) {
        // Keep the hash at the end, which is what distinguishes revisions.
        const QFont mono = monoFont(layout.typeSize * 0.8);
        drawText(canvas, interpolated(&LaneLayout::name),
                 elidedLeft(lane.name, mono, layout.name.width()), {mono, theme.dim});
    }
    if (lane.pods.empty()) {
        const ScopedOpacity faded(canvas,
                                  move.before->lane.pods.empty() == move.after->lane.pods.empty()
                                      ? 1
                                      : std::abs(2 * share - 1));
        drawLaneNote(canvas, layout, interpolated(&LaneLayout::podArea));
    }
}

/// A lane gets the spotlight ring only if none of its Pods does.
double ringStrength(const LaneLayout& layout, const LaneStack& stack)
{
    return layout.lane.isHighlighted && !layout.pods.highlightsAnyOf(stack.highlight) ? 1 : 0;
}

} // namespace

std::vector<WorkloadId> shownWorkloads(const Frame& frame, const Frame& start)
{
    constexpr std::size_t smallCluster = 3;
    std::vector<WorkloadId> shown{frame.focus};
    for (const Workload& workload : frame.workloads) {
        const bool isChanged = !start.workloads.contains(workload.id) ||
                               start.workloads[workload.id].object != workload.object;
        if (workload.id != frame.focus && (frame.workloads.size() <= smallCluster || isChanged ||
                                           takesTraffic(frame, workload))) {
            shown.push_back(workload.id);
        }
    }
    return shown;
}

std::vector<Lane> lanesOf(const TrackSnapshot& state, std::span<const WorkloadId> workloads,
                          int most)
{
    const Frame& frame = state.frame;
    Revisions full;
    Revisions idle;
    for (const Revision& revision : frame.revisions) {
        if (std::ranges::count(workloads, revision.owner) == 0 ||
            (revision.deleted && revision.pods.empty())) {
            continue;
        }
        if (isInUse(frame, revision)) {
            full.push_back(&revision);
        } else if (revision.owner == frame.focus) {
            idle.push_back(&revision);
        }
    }
    // The previous revision keeps its lane until another needs the space.
    if (full.size() < 2 && !idle.empty()) {
        const auto previous = std::ranges::max_element(idle, {}, &Revision::number);
        full.push_back(*previous);
        idle.erase(previous);
        std::ranges::sort(full, {}, &Revision::id);
    }
    const bool namesOwner = std::ranges::any_of(
        full, [&](const Revision* revision) { return revision->owner != frame.focus; });

    std::vector<Lane> lanes;
    if (!idle.empty()) {
        lanes.emplace_back(combinedLane(state, idle, namesOwner)).isCollapsed = true;
    }
    if (std::ssize(full) > most) {
        const auto firstKept = full.end() - (most - 1);
        lanes.push_back(combinedLane(state, {full.begin(), firstKept}, namesOwner));
        full.erase(full.begin(), firstKept);
    }
    for (const Revision* revision : full) {
        lanes.push_back(laneOf(state, *revision, namesOwner));
    }
    return lanes;
}

int maxLanes(double height)
{
    return std::max(2, static_cast<int>((height - collapsedLaneHeight) / (26 + laneGap)));
}

double preferredHeight(std::span<const Lane> lanes, int minLanes, double width)
{
    int room = 1;
    for (const Lane& lane : lanes) {
        room = std::max(room, slotCountOf(lane));
    }
    const bool isNarrow = width < narrowLane;
    const double across = width - (isNarrow ? 20 : 178);
    const double head = isNarrow ? laneHeadHeight : 0;
    double lane = head + 108; // large cards for one or two Pods; several rows for many
    if (room > 2 && room * 94 - 10 <= across) {
        lane = head + 84;
    } else if (room > 2 && room * 79 - 7 <= across) {
        lane = head + 68;
    }
    const int full = std::max(fullLaneCount(lanes), minLanes);
    const bool hasCollapsed = !lanes.empty() && lanes.front().isCollapsed;
    return full * (lane + laneGap) - laneGap + (hasCollapsed ? collapsedLaneHeight + laneGap : 0);
}

LaneStack layOutLanes(const TrackSnapshot& state, std::vector<Lane> lanes, int minLanes,
                      const QRectF& area)
{
    LaneStack stack{.highlight = state.highlight.pods};
    const int full = fullLaneCount(lanes);
    const int laneCount = std::max(full, minLanes);
    const double gap = area.height() < 170 ? 5 : laneGap;
    const double collapsed = full < std::ssize(lanes) ? collapsedLaneHeight + gap : 0;
    const double height = (area.height() - collapsed + gap) / laneCount - gap;
    QRectF rest = area;
    for (Lane& lane : lanes) {
        const QRectF rect = cutTop(rest, lane.isCollapsed ? collapsedLaneHeight : height);
        cutTop(rest, gap);
        stack.lanes.push_back(layOutLane(state.frame, std::move(lane), rect));
    }
    if (full < laneCount) {
        stack.placeholder = rest;
        stack.hasDeletedRevision = std::ranges::any_of(state.frame.revisions, &Revision::deleted);
    }
    return stack;
}

void drawLanes(const Canvas& canvas, const LaneStack& earlier, const LaneStack& later, double share,
               const Scene& scene, int track)
{
    if (earlier.placeholder.isEmpty() || later.placeholder.isEmpty()) {
        drawPlaceholder(canvas, earlier, earlier.placeholder, 1 - share);
        drawPlaceholder(canvas, later, later.placeholder, share);
    } else {
        drawPlaceholder(canvas, share < 0.5 ? earlier : later,
                        between(earlier.placeholder, later.placeholder, share), 1);
    }
    const PodHighlights marks{earlier.highlight, later.highlight, selectedIn<PodId>(scene, track)};
    const auto key = [](const LaneLayout& layout) { return layout.lane.id; };
    for (const LaneMove& move : matchItems(earlier.lanes, later.lanes, share, key)) {
        const ScopedOpacity faded(canvas, move.opacity);
        const QRectF rect = between(move.before->rect, move.after->rect, share);
        drawPanel(canvas, rect);
        if (selectedIn<RevisionId>(scene, track) == move.after->lane.id) {
            strokeRounded(canvas, rect, 10, QPen(canvas.theme.accent, 3));
        } else {
            const ScopedOpacity ring(canvas, std::lerp(ringStrength(*move.before, earlier),
                                                       ringStrength(*move.after, later), share));
            strokeRounded(canvas, rect, 10, QPen(canvas.theme.ink, 2));
        }
        drawLaneLabel(canvas, move, share);
        drawPods(canvas, move.before->pods, move.after->pods, share, marks);
    }
}

} // namespace rollscope::views
