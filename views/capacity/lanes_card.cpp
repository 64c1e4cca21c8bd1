#include "views/capacity/lanes_card.h"

#include "model/explanation/wording/capacity_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace rollscope::views {

namespace {

constexpr double lanesHead = 50;
constexpr double maxLaneHeight = 76;
constexpr double queueGap = 20;
constexpr double laneNameHeight = 20;

struct ShownLane {
    const CapacityLane* lane = nullptr;
    double presence = 1; ///< it grows as its first Pod arrives
};

/// With the future hidden, a lane that only a later Pod uses is left out.
std::vector<ShownLane> shownLanes(const Scene& scene, const std::vector<CapacityLane>& lanes,
                                  bool areDevices)
{
    const Motion motion = motionOf(scene);
    std::vector<ShownLane> shown;
    for (const CapacityLane& lane : lanes) {
        const auto isIn = [&](const Snapshot& snapshot) {
            if (!scene.hideFuture || (lane.node && (areDevices || lane.number == 0))) {
                return 1.0;
            }
            const Frame& frame = snapshot.frames[scene.track];
            const PodId first = lane.stays.front().pod;
            return frame.pods.contains(first) && (!lane.node || frame.pods[first].node) ? 1.0 : 0.0;
        };
        if (const double presence =
                std::lerp(isIn(*motion.earlier), isIn(*motion.later), motion.share);
            presence > 0) {
            shown.push_back({&lane, presence});
        }
    }
    return shown;
}

double rowCountOf(std::span<const ShownLane> lanes)
{
    double count = 0;
    for (const ShownLane& shown : lanes) {
        count += shown.presence;
    }
    return count;
}

/// Adds the rows of a card one by one.
class LaneRows {
public:
    LaneRows(const Scene& scene, const TrackUsage& use, LanesCard& card)
        : m_scene(scene), m_use(use), m_card(card),
          m_last(scene.story->track(scene.track).trace.lastFrame()),
          m_frame(motionOf(scene).nearest().frames[scene.track])
    {
    }

    bool opensGroup(const CapacityLane& lane) const
    {
        return m_card.groups.empty() || m_card.groups.back().node != lane.node;
    }

    void add(const CapacityLane& lane, const QRectF& row)
    {
        if (opensGroup(lane)) {
            m_card.groups.push_back(lane.node ? groupOf(*lane.node) : LaneGroup{.name = "waiting"});
        }
        m_card.groups.back().rect |= row;
        if (row.height() < minBarPitch - 0.01) {
            return;
        }
        if (lane.node) {
            m_card.laneBackgrounds.push_back(
                m_card.axis.stretch(m_card.axis.scale.window, row.top(), row.height()));
        }
        for (const LaneInterval& stay : lane.stays) {
            addStay(stay, lane.node.has_value(), row);
        }
    }

private:
    LaneGroup groupOf(NodeId id) const
    {
        LaneGroup group{.node = id, .name = qt(m_last.nodes[id].name())};
        if (!m_frame.nodes.contains(id)) {
            return group;
        }
        group.isLost = m_frame.isDown(id);
        if (group.isLost) {
            group.note = "lost";
        } else if (!m_use.lanes.areDevices) {
            const Amount used = m_frame.nodes[id].used(m_use.resource);
            const Amount whole = m_frame.nodes[id].object->allocatable.of(m_use.resource);
            const Amount each =
                requestOf(*nextPodTemplate(m_frame, m_frame.focused()), m_use.resource);
            const CommonUnit unit(m_use.resource, {used, whole, each});
            group.note = qt(unit.number(used) + " of " + unit.quantity(whole));
        }
        return group;
    }

    void reword(LifeBar& bar) const
    {
        const Pod& pod = m_last.pods[bar.pod];
        if (bar.style.isHarm || !pod.owner) {
            return;
        }
        const QString version = qt(versionOf(m_last, pod));
        if (bar.style.fill == PodFill::Ready) {
            bar.wordings = {version + " serving", version};
        } else if (bar.style.fill == PodFill::Starting && m_use.lanes.areDevices) {
            bar.wordings = {version + " loading the model", version + " loading", version};
        }
    }

    void addStay(const LaneInterval& stay, bool isOnNode, const QRectF& row)
    {
        const std::span<const PodSpan> life = knownSpans(m_scene, m_scene.track, stay.pod);
        const auto bound = std::ranges::find_if(
            life, [](const PodSpan& span) { return span.stage != PodStage::Pending; });
        const auto spans = isOnNode ? std::span(bound, life.end()) : std::span(life.begin(), bound);
        LanePod shown{.pod = stay.pod, .tip = qt(m_last.pods[stay.pod].name)};
        for (LifeBar& bar : lifeBarsOf(m_scene, m_scene.track, stay.pod, spans, m_card.axis, row)) {
            reword(bar);
            shown.rect |= bar.rect;
            shown.isPresent = shown.isPresent || bar.isCurrent;
            m_card.bars.push_back(std::move(bar));
        }
        if (shown.rect.isEmpty()) {
            return;
        }
        for (const PodSpan& span : spans) {
            if (span.from < span.to) {
                shown.tip +=
                    '\n' + podStateLabel(styleOf(span, 0)) + " from " + qt(clockText(span.from));
            }
        }
        m_card.stays.push_back(std::move(shown));
    }

    const Scene& m_scene;
    const TrackUsage& m_use;
    LanesCard& m_card;
    const Frame& m_last;
    const Frame& m_frame;
};

void describeRoom(LanesCard& card, const TrackUsage& use, const Frame& frame)
{
    const std::optional<FreeCapacity> room = use.freeCapacityIn(frame);
    const UsageLevel level = use.levelIn(frame);
    if (frame.track().nodesAreGenerated) {
        card.reason = "These nodes were sized to fit the Pods. Your own may have less room.";
    } else if (!room) {
        card.reason = "The workload's Pods request none of this.";
    } else if (room->usable < room->nominal) {
        card.status = qt(freeCapacityLabel(*room));
        card.statusTone =
            room->usable == 0 && isStalledWithPendingPods(frame) ? Tone::Harm : Tone::Plain;
        card.reason = room->unusable.empty() ? QString() : qt(unusableCapacityText(*room));
    } else {
        const CommonUnit unit(use.resource, {level.demanded, level.capacity});
        card.status = qt(unit.quantity(level.demanded) + " wanted, " +
                         unit.quantity(level.capacity) + " exist");
        card.statusTone = level.demanded > level.capacity ? Tone::Harm : Tone::Plain;
    }
}

double laneNamesWidth(const Frame& frame, bool areDevices)
{
    double width = areDevices ? 84 : 136;
    for (const NodeState& node : frame.nodes | std::views::take(50)) {
        width = std::max(width, textWidth(qt(node.name()), textFont(18)));
    }
    return std::min(width + 18, 200.0);
}

/// The waiting Pods do not scroll. Of a long queue, only the first lanes are shown.
void addQueue(LaneRows& adder, LanesCard& card, std::span<const ShownLane> waiting, QRectF room,
              double pitch)
{
    std::size_t shown = 0;
    for (; shown < waiting.size() && room.height() >= waiting[shown].presence * pitch - 0.01;
         ++shown) {
        adder.add(*waiting[shown].lane, cutTop(room, waiting[shown].presence * pitch));
    }
    if (shown > 0 && shown < waiting.size()) {
        card.groups.back().note = QString("+%1 more").arg(waiting.size() - shown);
    }
}

/// A name is left out if it would touch the one above.
void paintLaneNames(const Canvas& canvas, const LanesCard& card)
{
    const Theme& theme = canvas.theme;
    double edge = card.head.bottom() - laneNameHeight;
    for (const LaneGroup& group : card.groups) {
        const bool hasNote = !group.note.isEmpty() && group.rect.height() >= 2 * laneNameHeight - 4;
        QRectF box = centred(group.rect, 0, (hasNote ? 2 : 1) * laneNameHeight);
        box.setCoords(card.gutter.left(), box.top(), card.gutter.right() - 10, box.bottom());
        if (box.top() < edge - 4 || group.rect.height() < minBarPitch - 0.01) {
            continue;
        }
        edge = box.bottom();
        const QColor colour = group.isLost ? theme.harm : theme.dim;
        if (hasNote) {
            drawIfFits(canvas, cutBottom(box, laneNameHeight), {group.note},
                       {textFont(16), colour});
        }
        if (group.isLost) {
            drawIcon(canvas, centred(cutRight(box, 14), 14, 14), Icon::Cross, colour);
        }
        drawText(canvas, box, elidedLeft(group.name, textFont(18), box.width()),
                 {textFont(18), colour});
    }
}

} // namespace

QString lanesTitle(const TrackUsage& use)
{
    return "Each " + (use.lanes.areDevices ? qt(resourceNoun(use.resource)) : "node");
}

double lanesCardHeight(const TrackUsage& use)
{
    const auto lanes = static_cast<double>(use.lanes.held.size() + 2);
    return lanesHead + tickLabelHeight + queueGap + 24 + std::max(lanes * 19, 80.0);
}

LanesCard layOutLanesCard(const Scene& scene, const TrackUsage& use, const QRectF& rect,
                          ScrollRegion& rows, std::optional<double> gutter)
{
    const Frame& frame = motionOf(scene).nearest().frames[scene.track];
    LanesCard card{.rect = rect,
                   .title = use.lanes.areDevices
                                ? "Who holds each " + qt(resourceNoun(use.resource))
                                : "The Pods on each node"};
    if (scene.nearestDisplay() && scene.story->trackCount() > 1) {
        card.track = qt(scene.story->track(scene.track).trace.track().name);
    }
    describeRoom(card, use, frame);
    QRectF rest = inset(rect, cardPadding, 6);
    card.head = cutTop(rest, lanesHead);
    cutTop(rest, 10);
    cutBottom(rest, tickLabelHeight + 2);
    card.gutter = cutLeft(rest, gutter.value_or(laneNamesWidth(frame, use.lanes.areDevices)));
    card.axis = TimeAxis(scene, plotBesideLabels(scene, rest));
    card.labelColumn = labelColumnOf(card.axis, rest.right());
    rest = card.axis.plot;

    const std::vector<ShownLane> waiting = shownLanes(scene, use.lanes.waiting, false);
    const std::vector<ShownLane> held = shownLanes(scene, use.lanes.held, use.lanes.areDevices);
    const double queued = rowCountOf(waiting);
    const double gap = std::min(queued, 1.0) * queueGap;
    const double lanes = std::max(queued + rowCountOf(held), 1.0);
    const auto nodes = static_cast<double>(std::ranges::count_if(
        held, [](const ShownLane& shown) { return shown.lane->number == 0; }));
    const double nodeGap =
        std::clamp((rest.height() - gap - 20 * lanes) / std::max(nodes, 1.0), 0.0, 6.0);
    const double pitch =
        std::clamp((rest.height() - gap - nodes * nodeGap) / lanes, minBarPitch, maxLaneHeight);

    LaneRows adder(scene, use, card);
    const double spare =
        std::max(rest.height() / 4, rest.height() - gap - pitch * rowCountOf(held));
    addQueue(adder, card, waiting, cutTop(rest, std::min(queued * pitch, spare)), pitch);
    cutTop(rest, gap);
    const bool overflows = pitch * rowCountOf(held) > rest.height() + 0.01;
    rows.setItems(rest, overflows ? static_cast<int>(held.size()) : 0, pitch);
    if (overflows) {
        for (int row = rows.first(); row < rows.end(); ++row) {
            adder.add(*held[row].lane, rows.itemRect(row));
        }
        card.reason =
            QString("%1 of %2 lanes are shown").arg(rows.end() - rows.first()).arg(held.size());
        return card;
    }
    for (const ShownLane& shown : held) {
        cutTop(rest, adder.opensGroup(*shown.lane) && &shown != held.data() ? nodeGap : 0);
        adder.add(*shown.lane, cutTop(rest, shown.presence * pitch));
    }
    return card;
}

void paintLanesCard(const Canvas& canvas, const LanesCard& card, const Scene& scene)
{
    const Theme& theme = canvas.theme;
    drawCard(canvas, card.rect);
    QRectF head = card.head;
    if (!card.status.isEmpty()) {
        drawPillAtRight(canvas, head, {card.status}, card.statusTone, head.width());
    }
    cutLeft(head, drawTitle(canvas, head, card.title) + 14);
    cutLeft(head,
            drawIfFits(canvas, head.translated(0, 2), {card.track}, {textFont(18), theme.dim}) +
                14);
    drawIfFits(canvas, head, {card.reason}, {textFont(16), theme.dim, Qt::AlignRight});
    if (card.groups.empty()) {
        drawNotice(canvas, card.axis.plot, "No node offers this resource",
                   "Pods that request it would wait here.");
        return;
    }

    drawTicks(canvas, card.axis);
    paintLaneNames(canvas, card);
    for (const QRectF& background : card.laneBackgrounds) {
        fillRounded(canvas, lifeBarBand(background), 4, theme.soft);
    }
    for (const LaneGroup& group : card.groups) {
        if (!group.node) {
            const double y = group.rect.bottom() + std::min(group.rect.height(), queueGap) / 2;
            drawLine(canvas, {card.gutter.left(), y, card.axis.scale.x(card.axis.horizon), y},
                     theme.line);
        }
    }
    drawLifeBars(canvas, card.bars, card.axis, PodEmphasis(scene, scene.track));
    drawPlayhead(canvas, card.axis);
    drawLabelColumn(
        canvas, labelsOfTrack(scene, scene.track), card.labelColumn,
        [&](const PictureObject& object) {
            const auto group = std::ranges::find_if(card.groups, [&](const LaneGroup& each) {
                return each.node && object == PictureObject{scene.track, *each.node};
            });
            return group != card.groups.end()
                       ? group->rect
                       : currentBarsRect(card.bars, motionOf(scene).nearest().frames[scene.track],
                                         object);
        });
}

} // namespace rollscope::views
