#include "views/capacity/lanes_card.h"

#include "model/explanation/wording/capacity_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "views/capacity/use_card.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/shapes.h"

#include <algorithm>
#include <map>

namespace rollscope::views {

namespace {

constexpr double lanesHead = 42;
constexpr double lanesFoot = 26;
constexpr double minLaneHeight = 4;
constexpr double maxLaneHeight = 34;
constexpr double laneLabelHeight = 11;

QString stageWord(const PodSpan& span)
{
    switch (span.stage) {
    case PodStage::Pending: return "waiting";
    case PodStage::Starting: return span.failing ? "failing" : "loading";
    case PodStage::Ready: return span.failing ? "not serving" : "ready";
    case PodStage::Terminating:
    case PodStage::Gone: break;
    }
    return "terminating";
}

/// The lanes that exist by the horizon. Showing a lane that only a later Pod uses would reveal the
/// future.
std::vector<const CapacityLane*> lanesUntil(const std::vector<CapacityLane>& lanes, bool areDevices,
                                            Time horizon)
{
    std::vector<const CapacityLane*> known;
    for (const CapacityLane& lane : lanes) {
        const bool isAlwaysThere = lane.node && (areDevices || lane.number == 0);
        if (isAlwaysThere || lane.stays.front().during.from <= horizon) {
            known.push_back(&lane);
        }
    }
    return known;
}

/// Adds the rows of a card one by one.
class LaneRows {
public:
    LaneRows(const Scene& scene, const TrackUsage& use, LanesCard& card)
        : m_scene(scene), m_use(use), m_card(card), m_played(scene.story->track(scene.track)),
          m_frame(scene.now->frames[scene.track]),
          m_highlight(scene.story->highlight(scene.now->step, scene.track))
    {
    }

    void add(const CapacityLane& lane, const QRectF& row, bool opensGroup)
    {
        const QRectF background = inset(row, 0, std::min(row.height() * 0.09, 2.5));
        if (lane.node) {
            m_card.laneBackgrounds.push_back(background);
        }
        addLabel(lane, row, opensGroup);
        for (const LaneInterval& stay : lane.stays) {
            const QRectF box = m_card.axis.stretch(stay.during, row.top(), row.height());
            if (!box.isEmpty()) {
                addStay(stay, box, background);
            }
        }
    }

private:
    /// Thin lanes get one label per node. Labels that would overlap are omitted.
    void addLabel(const CapacityLane& lane, const QRectF& row, bool opensGroup)
    {
        const bool namesDevice =
            lane.node && m_use.lanes.areDevices && row.height() >= laneLabelHeight + 2;
        const double height = std::max(row.height(), laneLabelHeight);
        const bool isClear =
            m_card.labels.empty() || m_card.labels.back().box.bottom() <= row.top() + 0.01;
        if (!(opensGroup || namesDevice) || !isClear ||
            row.top() + height > m_card.axis.plot.bottom() + 1) {
            return;
        }
        LaneLabel label{{row.left() - capacityGutter, row.top(), capacityGutter - 8, height},
                        "waiting"};
        if (lane.node) {
            label.name = qt(m_played.trace.lastFrame().nodes[*lane.node].name()) +
                         (namesDevice ? QString(" / %1").arg(lane.number) : QString());
        }
        if (lane.node && m_frame.nodes.contains(*lane.node)) {
            const NodeState& node = m_frame.nodes[*lane.node];
            label.isHarm = m_frame.isDown(node.id);
            if (label.isHarm) {
                label.note = "lost";
            } else if (!namesDevice) {
                const Amount used = node.used(m_use.resource);
                const Amount whole = node.object->allocatable.of(m_use.resource);
                const Amount each =
                    requestOf(*nextPodTemplate(m_frame, m_frame.focused()), m_use.resource);
                const CommonUnit unit(m_use.resource, {used, whole, each});
                label.note = qt(unit.number(used) + " of " + unit.quantity(whole));
            }
        }
        m_card.labels.push_back(label);
    }

    void addStay(const LaneInterval& stay, const QRectF& box, const QRectF& background)
    {
        const Frame& last = m_played.trace.lastFrame();
        const Pod& pod = last.pods[stay.pod];
        const QString version = pod.owner ? qt(versionOf(last, pod)) : qt(pod.name);
        const Time now = m_scene.now->position.time;
        const auto holdsNow = [&](Interval time) { return time.from <= now && now < time.to; };
        const bool isHighlighted = std::ranges::count(m_highlight.pods, pod.id) > 0;
        QStringList tipLines{qt(pod.name)};
        const auto addBar = [&](Interval time, const PodStyle& style, const QString& word,
                                double thinning) {
            if (time.from >= time.to || time.from > m_card.axis.horizon) {
                return;
            }
            tipLines << QString("%1 from %2").arg(word, qt(clockText(time.from)));
            const QRectF rect = m_card.axis.stretch(time, background.top(), background.height());
            // Never the version alone on a terminating bar: it would cover a short bar's hatching.
            const QStringList wordings{version + ' ' + word, style.fill == PodFill::Terminating
                                                                 ? version + " stopping"
                                                                 : version};
            if (!rect.isEmpty()) {
                m_card.bars.push_back({inset(rect, 0, rect.height() * thinning), style, wordings,
                                       holdsNow(time) && style.fill != PodFill::Ready,
                                       isHighlighted && holdsNow(time)});
            }
        };
        for (const PodSpan& span : m_played.lives[pod.id].spans) {
            Interval time{std::max(span.from, stay.during.from), std::min(span.to, stay.during.to)};
            const PodStyle style = styleOf(span, hueOf(last, pod));
            if (span.stage == PodStage::Starting && !span.failing && time.from < stay.started) {
                addBar({time.from, std::min(time.to, stay.started)}, style, "scheduled", 0.3);
                time.from = stay.started;
            }
            addBar(time, style, stageWord(span), 0);
        }
        m_card.stays.push_back({box, pod.id, tipLines.join('\n'), holdsNow(stay.during),
                                m_scene.selection == Selection{m_scene.track, pod.id}});
    }

    const Scene& m_scene;
    const TrackUsage& m_use;
    LanesCard& m_card;
    const PlayedTrack& m_played;
    const Frame& m_frame;
    StepHighlight m_highlight;
};

void addLanesFooter(LanesCard& card, const TrackUsage& use, const Frame& frame)
{
    const std::optional<FreeCapacity> room = use.roomIn(frame);
    if (frame.track().nodesAreGenerated) {
        card.footer = "These nodes were sized to fit the Pods. Your own may have less room.";
    } else if (!room) {
        card.footer = "The Deployment's Pods request none of this.";
    } else if (room->nominal == 0) {
        card.footer = "None is free now.";
    } else if (room->usable == room->nominal) {
        card.footer =
            "Free now: " + qt(amountText(room->resource, room->nominal)) + ", all usable.";
    } else {
        card.footer = "Now " + qt(freeCapacityLabel(*room)) +
                      (room->unusable.empty() ? "." : ": " + qt(unusableCapacityText(*room)) + '.');
        card.isFooterHarm = room->usable == 0 && isStalledWithPendingPods(frame);
    }
}

/// Labels a Ready bar that extends past the playhead with its version: before the playhead, or
/// after it if that part is too short.
void paintFadedBarLabel(const Canvas& canvas, const LaneBar& bar, double playhead)
{
    QRectF past = bar.rect;
    const QRectF future = cutRight(past, bar.rect.right() - playhead);
    const QFont font = textFont(std::clamp(bar.rect.height() * 0.45, 11.0, 13.0), QFont::DemiBold);
    const QString& version = bar.wordings.last();
    const double width = textWidth(version, font) + 10;
    const bool isPast = past.width() >= std::min(future.width(), 3 * width);
    if (const QRectF& box = isPast ? past : future; width <= box.width()) {
        drawText(canvas, box, version,
                 {font, isPast ? canvas.theme.onAccent : canvas.theme.ink, Qt::AlignHCenter});
    }
}

/// If the lanes are too thin for text, tags the longest Ready bar of each version.
void paintVersionTags(const Canvas& canvas, const LanesCard& card)
{
    std::map<int, const LaneBar*> longest;
    for (const LaneBar& bar : card.bars) {
        if (bar.style == PodStyle{bar.style.hue} && bar.style.hue >= 0 &&
            bar.rect.height() < minLabelledBarHeight) {
            const LaneBar*& held = longest.try_emplace(bar.style.hue, &bar).first->second;
            held = bar.rect.width() > held->rect.width() ? &bar : held;
        }
    }
    std::vector<QRectF> taken;
    for (const auto& [hue, bar] : longest) {
        const QString& version = bar->wordings.last();
        const double width = textWidth(version, textFont(11, QFont::DemiBold)) + 12;
        const QRectF tag = centred(bar->rect, width, 15);
        if (width <= bar->rect.width() && std::ranges::none_of(taken, [&](const QRectF& other) {
                return other.intersects(tag);
            })) {
            fillRounded(canvas, inset(taken.emplace_back(tag), -1.5), 5, canvas.theme.card);
            drawPodBand(canvas, tag, bar->style, {version});
        }
    }
}

void paintLaneLabel(const Canvas& canvas, const LaneLabel& label)
{
    const Theme& theme = canvas.theme;
    const QFont font = monoFont(std::clamp(label.box.height() - 1, 11.0, 13.0));
    QRectF rest = label.box;
    cutRight(rest, 6 + drawText(canvas, rest, label.note,
                                {font, label.isHarm ? theme.harm : theme.ink, Qt::AlignRight}));
    drawText(canvas, rest, elidedLeft(label.name, font, rest.width()),
             {font, label.isHarm ? theme.harm : theme.dim});
}

} // namespace

QString lanesTitle(const TrackUsage& use)
{
    return "Each " + (use.lanes.areDevices ? qt(resourceNoun(use.resource)) : "node");
}

double lanesCardHeight(const TrackUsage& use, Time horizon)
{
    const auto lanes =
        static_cast<double>(lanesUntil(use.lanes.waiting, false, horizon).size() +
                            lanesUntil(use.lanes.held, use.lanes.areDevices, horizon).size());
    return lanesHead + lanesFoot + 12 + std::max(lanes * 18, 80.0);
}

LanesCard layOutLanesCard(const Scene& scene, const TrackUsage& use, const QRectF& rect,
                          ScrollRegion& rows)
{
    LanesCard card{.rect = rect, .title = lanesTitle(use)};
    QRectF rest = inset(rect, cardPadding, 6);
    QRectF head = cutTop(rest, lanesHead).adjusted(0, 0, 0, -6);
    card.titleBox = cutLeft(head, capacityGutter).adjusted(0, 0, -8, 0);
    card.tracks = TrackSwitch(scene, head);
    card.footerBox = cutBottom(rest, lanesFoot).adjusted(0, 4, 0, 0);
    addLanesFooter(card, use, scene.now->frames[scene.track]);
    cutLeft(rest, capacityGutter);
    card.axis = TimeAxis(scene, rest);

    LaneRows adder(scene, use, card);
    const auto waiting = lanesUntil(use.lanes.waiting, false, scene.horizon());
    const auto held = lanesUntil(use.lanes.held, use.lanes.areDevices, scene.horizon());
    const auto queued = static_cast<double>(waiting.size());
    const double pitch =
        std::clamp(rest.height() / std::max(queued + static_cast<double>(held.size()), 1.0),
                   minLaneHeight, maxLaneHeight);
    // The waiting Pods do not scroll. A long queue is compressed, and of a very long one only every
    // nth lane is shown.
    const double spare =
        std::max(rest.height() / 4, rest.height() - pitch * static_cast<double>(held.size()));
    const QRectF queue = cutTop(rest, std::min(queued * pitch, spare));
    const auto shownCount = static_cast<int>(std::min(queued, queue.height()));
    for (int index = 0; index < shownCount; ++index) {
        const double height = queue.height() / shownCount;
        adder.add(*waiting[static_cast<std::size_t>(index * queued / shownCount)],
                  {queue.left(), queue.top() + index * height, queue.width(), height}, index == 0);
    }

    const auto count = static_cast<int>(held.size());
    rows.setItems(rest, count, pitch);
    for (int row = rows.first(); row < rows.end(); ++row) {
        const CapacityLane& lane = *held[row];
        adder.add(lane, rows.itemRect(row), lane.number == 0 || row == rows.first());
    }
    return card;
}

void paintLanesCard(const Canvas& canvas, const LanesCard& card)
{
    const Theme& theme = canvas.theme;
    drawCard(canvas, card.rect);
    drawTitle(canvas, card.titleBox, card.title);
    card.tracks.draw(canvas);
    QRectF footer = card.footerBox;
    if (card.isFooterHarm) {
        drawIcon(canvas, centred(cutLeft(footer, 15), 15, 15), Icon::Warning, theme.harm);
        cutLeft(footer, 7);
    }
    drawFitted(canvas, footer, card.footer,
               {textFont(14, card.isFooterHarm ? QFont::DemiBold : QFont::Normal),
                card.isFooterHarm ? theme.harm : theme.dim},
               12);
    if (card.labels.empty()) {
        drawNotice(canvas, card.axis.plot, "No node offers this resource",
                   "Pods that request it would wait here.");
        return;
    }

    for (const LaneLabel& label : card.labels) {
        paintLaneLabel(canvas, label);
    }
    for (const QRectF& background : card.laneBackgrounds) {
        fillRounded(canvas, background, background.height() < 6 ? 0 : 3, theme.line);
    }
    for (const LaneBar& bar : card.bars) {
        if (bar.rect.right() <= card.axis.future().left()) {
            drawPodBand(canvas, bar.rect, bar.style, bar.wordings);
        } else {
            drawPodBar(canvas, bar.rect, bar.style, 4);
        }
    }
    fadeFuture(canvas, card.axis);
    for (const LaneBar& bar : card.bars) {
        // A wait, startup or shutdown that is in progress is drawn unfaded to its end.
        if (bar.isInProgress) {
            drawPodBand(canvas, bar.rect, bar.style, bar.wordings);
        } else if (bar.style.fill == PodFill::Ready && !bar.style.isHarm &&
                   bar.rect.height() >= minLabelledBarHeight &&
                   bar.rect.right() > card.axis.future().left()) {
            paintFadedBarLabel(canvas, bar, card.axis.future().left());
        }
    }
    paintVersionTags(canvas, card);
    for (const LaneBar& bar : card.bars) {
        if (bar.isHighlighted && bar.rect.height() >= 6) {
            strokeRounded(canvas, inset(bar.rect, -1), 5, QPen(theme.ink, 1.5));
        }
    }
    for (const LanePod& stay : card.stays) {
        if (stay.isSelected) {
            drawRing(canvas, stay.rect, 4, Ring::Selection);
        }
    }
    drawPlayhead(canvas, card.axis);
}

} // namespace rollscope::views
