#include "views/traffic/flow.h"

#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "model/simulation/analysis/comparison.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/scene.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace rollscope::views {

namespace {

constexpr double laneCaptionHeight = 24;
constexpr double branchHeight = 18;
constexpr double ringRoom = 4;

struct SortedPods {
    std::vector<PodId> routed;
    std::vector<PodId> others;
};

/// Without traffic there is no gateway, and the endpoints are the Ready Pods that are selected.
SortedPods sortByRoute(const std::set<WorkloadId>& scope, const Frame& frame)
{
    SortedPods pods;
    for (const Pod& pod : frame.pods) {
        const Revision* owner = frame.ownerOf(pod);
        const bool isInScope = owner && scope.contains(owner->owner);
        const bool isRouted = frame.track().traffic ? frame.isRouted(pod)
                                                    : isInScope && pod.stage() == PodStage::Ready &&
                                                          takesTraffic(frame, *owner);
        if (isRouted) {
            pods.routed.push_back(pod.id);
        } else if (isInScope && !pod.gone) {
            pods.others.push_back(pod.id);
        }
    }
    return pods;
}

int activeAmong(std::span<const PodId> pods, const Trace& trace, const Frame& frame)
{
    int active = 0;
    for (const PodId pod : pods) {
        // The log has only the state after all events at one time, and the Pod may become Ready in
        // a later step at that time.
        active += trace.traffic() && frame.pods[pod].wasEverReady
                      ? trace.traffic()->activeOn(pod, frame.now)
                      : 0;
    }
    return active;
}

QString flooredDuration(Duration duration)
{
    return qt(durationText(std::chrono::floor<std::chrono::seconds>(duration)));
}

/// Counts such as "6 v1" and "2 v2", because small glyphs do not show their version.
QStringList countsByVersion(const Frame& frame, const std::vector<PodId>& pods)
{
    std::map<std::string, int> counts;
    for (const PodId pod : pods) {
        ++counts[versionOf(frame, frame.pods[pod])];
    }
    QStringList labels;
    for (const auto& [version, count] : counts) {
        labels << QString::number(count) + ' ' + (version.empty() ? "other" : qt(version));
    }
    return labels;
}

QStringList endpointWordings(const Frame& frame, const std::vector<PodId>& pods)
{
    if (pods.empty()) {
        return {"No endpoint"};
    }
    const auto stale = std::ranges::count_if(
        pods, [&](PodId id) { return frame.pods[id].stage() != PodStage::Ready; });
    const QString count = QString("%1 endpoint%2").arg(pods.size()).arg(pods.size() > 1 ? "s" : "");
    if (stale == 0) {
        const QStringList versions = countsByVersion(frame, pods);
        return versions.size() > 1
                   ? QStringList{count + ": " + versions.join(" · "), versions.join(" · "), count}
                   : QStringList{count};
    }
    return {count + QString(" · %1 terminating or unready, still routed to").arg(stale),
            count + QString(" · %1 stale").arg(stale), count};
}

/// The caption of the Pods that get no requests, with the longest startup and shutdown times among
/// them.
QStringList unroutedWordings(const Frame& frame, const std::vector<PodId>& pods, int active)
{
    std::optional<Duration> loading;
    std::optional<Duration> unready;
    std::optional<Duration> terminating;
    for (const PodId id : pods) {
        const Pod& pod = frame.pods[id];
        if (pod.deleted) {
            terminating = std::max(terminating.value_or(0s), frame.now - *pod.deleted);
        } else if (pod.stage() == PodStage::Starting && !pod.wasEverReady && pod.bound >= 0s) {
            std::optional<Duration>& age = isFailing(frame, pod) ? unready : loading;
            age = std::max(age.value_or(0s), frame.now - pod.bound);
        }
    }
    QStringList ages;
    if (loading) {
        ages << "loading " + flooredDuration(*loading);
    }
    if (unready) {
        ages << "unready " + flooredDuration(*unready);
    }
    if (terminating) {
        ages << "terminating " + flooredDuration(*terminating);
    }
    if (active > 0) {
        ages << QString("%1 active").arg(active);
    }
    const QString title = pods.empty() ? "No other Pod" : QString("%1 not routed").arg(pods.size());
    const QString brief = pods.empty() ? "None" : QString("%1 out").arg(pods.size());
    return ages.empty() ? QStringList{title, brief}
                        : QStringList{title + " · " + ages.join(" · "), ages.join(" · "),
                                      ages.last(), title, brief};
}

/// Replaces each Pod's status with its number of active requests, unless it is failing.
void showLoads(PodGroup& group, const Frame& frame, const TrafficLog& log)
{
    for (PodGroup::Glyph& glyph : group.glyphs) {
        const Pod& pod = frame.pods[glyph.pod];
        const int active = log.activeOn(pod.id, frame.now);
        if (pod.gone) {
            glyph.look.status = {"Gone"};
            glyph.look.style.fill = PodFill::Unbound;
        } else if (active > 0 && !glyph.look.style.isHarm) {
            glyph.look.status = {QString("%1 active").arg(active), QString::number(active)};
        }
    }
}

void describeService(FlowLayout& flow, const PlayedTrack& track, const Frame& frame)
{
    const Service* service = entryService(frame);
    flow.serviceKind = service ? "Service" : frame.track().observed ? "Clients of" : "No Service";
    flow.serviceName = qt(service ? service->meta.name : frame.focused().name());
    QStringList tip{service ? "Service " + flow.serviceName
                            : "With no Service, requests go to the Pods of " + flow.serviceName};
    for (const auto& [key, value] : service ? service->selector : Labels()) {
        tip << "selects " + qt(key) + '=' + qt(value);
    }
    if (const TrafficLog* log = track.trace.traffic(); log && frame.isSimulated()) {
        const TrafficSample mark = log->sampleAt(frame.now);
        const int queued = mark.queued;
        flow.active = QString("%1 active").arg(mark.totals.unfinished - queued);
        flow.rate = QString("%1/s").arg(frame.simulator.requestsPerSecond);
        flow.queue = queued > 0 ? QString("%1 queued").arg(queued) : QString();
        flow.isFlowing = frame.simulator.requestsPerSecond > 0;
        tip << QString("%1 requests per second; %2 queued")
                   .arg(frame.simulator.requestsPerSecond)
                   .arg(queued)
            << QString("Adding a Pod takes %1, and dropping one %2")
                   .arg(qt(secondsText(frame.track().traffic->registrationTime())),
                        qt(secondsText(frame.track().traffic->endpointLag)));
    }
    flow.tip = tip.join('\n');
}

void layOutBranches(FlowLayout& flow, const Trace& trace, const Frame& frame, double y)
{
    const std::vector<PodGroup::Glyph>& glyphs = flow.endpoints.pods.glyphs;
    flow.mainLine = {flow.service.right(), y, flow.endpoints.rect.left(), y};
    if (glyphs.empty() || glyphs.front().rect.top() != glyphs.back().rect.top()) {
        return;
    }
    for (const PodGroup::Glyph& glyph : glyphs) {
        const double x = glyph.rect.center().x();
        const bool showsLoad = showsStatus(glyph.rect.size()) && !glyph.look.style.isHarm;
        flow.branches.push_back({{x, y, x, glyph.rect.top() - 1},
                                 glyph.look.style.hue,
                                 requestResultOf(frame, frame.pods[glyph.pod]) != Answer::Served,
                                 showsLoad ? 0 : activeAmong({&glyph.pod, 1}, trace, frame),
                                 glyph.rect.width() - 8});
        flow.mainLine.setP2({x, y});
    }
}

void layOutTimersLink(FlowLayout& flow, const Frame& frame, const SortedPods& pods)
{
    const Pod* oldest = nullptr;
    for (const std::vector<PodId>* lane : {&pods.routed, &pods.others}) {
        for (const PodId id : *lane) {
            const Pod& pod = frame.pods[id];
            if (pod.deleted && pod.mainContainer().isRunning() && frame.mainProgramOf(pod).stop &&
                (!oldest || pod.deleted < oldest->deleted)) {
                oldest = &pod;
            }
        }
    }
    if (oldest) {
        QRectF& caption = flow.others.caption;
        const QString text = caption.width() > 560 ? "Show shutdown timers ›" : "Timers ›";
        flow.timers = {cutRight(caption, textWidth(text, textFont(16, QFont::DemiBold)) + 8), text,
                       oldest->id};
    }
}

void drawService(const Canvas& canvas, const FlowLayout& flow)
{
    const Theme& theme = canvas.theme;
    fillRounded(canvas, flow.service, 8, theme.tint(theme.accent, 0.08));
    strokeRounded(canvas, flow.service, 8, QPen(theme.accent, 1.5));
    const int lines = flow.rate.isEmpty() ? 2 : 5;
    constexpr double pitch = 22;
    QRectF rest = centred(flow.service, flow.service.width() - 8, pitch * lines);
    const auto line = [&](const QString& text, const QFont& font, const QColor& colour) {
        if (!text.isEmpty()) {
            drawFitted(canvas, cutTop(rest, pitch), text, {font, colour, Qt::AlignHCenter});
        }
    };
    line(flow.serviceKind, textFont(16), theme.dim);
    line(flow.serviceName, textFont(16, QFont::Bold), theme.ink);
    line(flow.rate, textFont(16), theme.ink);
    line(flow.active, textFont(16), theme.dim);
    line(flow.queue, textFont(16, QFont::Bold), theme.ink);
}

void drawFlowLane(const Canvas& canvas, const FlowLayout::Lane& lane, const QColor& colour)
{
    drawPanel(canvas, lane.rect);
    const QFont font = textFont(16, QFont::DemiBold);
    drawText(canvas, lane.caption, firstThatFits(lane.wordings, font, lane.caption.width()),
             {font, colour});
}

void drawRoutes(const Canvas& canvas, const FlowLayout& flow, Time playhead)
{
    const Theme& theme = canvas.theme;
    const QColor colour = flow.isDown ? theme.harm : (flow.isFlowing ? theme.accent : theme.dim);
    drawLine(canvas, flow.mainLine, colour, 1.5);
    if (flow.isDown) {
        drawIcon(canvas, {flow.mainLine.p2() + QPointF(6, -7), QSizeF(14, 14)}, Icon::Cross,
                 colour);
    } else if (flow.branches.empty()) {
        drawArrowHead(canvas, flow.mainLine, 8, colour);
    }
    for (const FlowLayout::Branch& branch : flow.branches) {
        const QColor ends = flow.isFlowing && branch.isHarm ? theme.harm : theme.hue(branch.hue);
        drawLine(canvas, {branch.line.p1(), branch.line.p2() - QPointF(0, 3)}, ends, 1.5);
        if (flow.isFlowing && branch.isHarm) {
            drawIcon(canvas, {branch.line.p2() - QPointF(5, 10), QSizeF(10, 10)}, Icon::Cross,
                     ends);
        } else {
            drawArrowHead(canvas, branch.line, 6, ends);
        }
        const QString active = QString::number(branch.active);
        if (branch.active > 0 && branch.room >= std::max(textWidth(active, textFont(16)), 30.0)) {
            drawText(canvas, {branch.line.p2() + QPointF(6, -14), QSizeF(branch.room, 14)}, active,
                     {textFont(16), theme.ink});
        }
    }
    constexpr double spacing = 22;
    const double offset = std::fmod(toSeconds(playhead) * 0.7, 1.0) * spacing + 4;
    for (int dot = 0; flow.isFlowing && offset + dot * spacing < flow.mainLine.dx() - 6; ++dot) {
        const QPointF at = flow.mainLine.p1() + QPointF(offset + dot * spacing, 0);
        fillRounded(canvas, {at - QPointF(2.5, 2.5), QSizeF(5, 5)}, 2.5, colour);
    }
}

/// Combines both lanes in one group, so that a Pod slides from one to the other.
PodGroup glyphsOfBothLanes(const FlowLayout& flow)
{
    PodGroup both{flow.endpoints.pods.glyphs};
    const std::vector<PodGroup::Glyph>& others = flow.others.pods.glyphs;
    both.glyphs.insert(both.glyphs.end(), others.begin(), others.end());
    return both;
}

} // namespace

FlowLayout layOutFlow(const PlayedTrack& track, const std::set<WorkloadId>& scope,
                      const Frame& frame, const QRectF& area)
{
    const SortedPods pods = sortByRoute(scope, frame);
    FlowLayout flow;
    describeService(flow, track, frame);
    flow.isDown = flow.isFlowing && pods.routed.empty();

    QRectF rest = area;
    const QRectF left = cutLeft(rest, std::clamp(area.width() * 0.17, 100.0, 150.0));
    cutLeft(rest, std::clamp(area.width() * 0.05, 16.0, 40.0));
    flow.endpoints.rect = cutTop(rest, (rest.height() + branchHeight - ringRoom - 6) / 2);
    cutTop(rest, 6);
    flow.others.rect = rest;
    flow.service = left.height() < 240
                       ? left
                       : QRectF(left.topLeft(), QSizeF(left.width(), flow.endpoints.rect.height()));

    // Both lanes have the same number of slots, so that a Pod keeps its size when it moves.
    const int room =
        std::max(servicePodCounts(frame, trafficService(frame), frame.focus).desired + 1,
                 static_cast<int>(std::max(pods.routed.size(), pods.others.size())));
    const auto fill = [&](FlowLayout::Lane& lane, const std::vector<PodId>& ids, double above) {
        QRectF inside = inset(lane.rect, 8, 2).adjusted(0, 0, 0, -4);
        lane.caption = cutTop(inside, laneCaptionHeight);
        cutTop(inside, above);
        cutTop(inside, inside.height() > 60 ? 3 : 0);
        lane.pods = layOutPods(frame, ids, room, inside);
        if (const TrafficLog* log = track.trace.traffic()) {
            showLoads(lane.pods, frame, *log);
        }
    };
    fill(flow.endpoints, pods.routed, branchHeight);
    fill(flow.others, pods.others, ringRoom);
    flow.endpoints.wordings = endpointWordings(frame, pods.routed);
    flow.others.wordings =
        unroutedWordings(frame, pods.others, activeAmong(pods.others, track.trace, frame));
    layOutTimersLink(flow, frame, pods);
    layOutBranches(flow, track.trace, frame, flow.endpoints.caption.bottom() + 3);
    return flow;
}

void addFlowTargets(const FlowLayout& flow, int track, std::vector<HitArea>& targets)
{
    targets.push_back({.rect = flow.service, .tip = flow.tip, .group = track});
    for (const FlowLayout::Lane* lane : {&flow.endpoints, &flow.others}) {
        targets.push_back({.rect = lane->caption, .tip = lane->wordings.first(), .group = track});
        lane->pods.addTargets(track, targets);
    }
    if (flow.timers) {
        targets.push_back(
            {.rect = flow.timers->rect,
             .selection = Selection{track, flow.timers->pod},
             .tip = "Compare the gateway lag, preStop, shutdown time and grace period",
             .group = track});
    }
}

QRectF placeInFlow(const FlowLayout& flow, const PictureObject& object)
{
    const PodGroup both = glyphsOfBothLanes(flow);
    for (const PodGroup::Glyph& glyph : both.glyphs) {
        if (object == PictureObject{object.track, glyph.pod}) {
            return glyph.rect;
        }
    }
    return flow.endpoints.rect;
}

void drawFlow(const Canvas& canvas, const FlowLayout& earlier, const FlowLayout& later,
              const Scene& scene, int track)
{
    const Motion motion = motionOf(scene);
    const FlowLayout& nearest = motion.share < 0.5 ? earlier : later;
    drawFlowLane(canvas, nearest.endpoints, nearest.isDown ? canvas.theme.harm : canvas.theme.ink);
    drawFlowLane(canvas, nearest.others, canvas.theme.dim);
    if (nearest.timers && scene.showsControls) {
        drawText(canvas, nearest.timers->rect, nearest.timers->text,
                 {textFont(16, QFont::DemiBold), canvas.theme.accent, Qt::AlignRight});
    }
    drawRoutes(canvas, nearest, scene.playhead());
    drawService(canvas, nearest);

    const PodEmphasis marks(scene, track);
    drawPods(canvas, glyphsOfBothLanes(earlier), glyphsOfBothLanes(later), motion.share, marks);
    for (const auto lane : {&FlowLayout::endpoints, &FlowLayout::others}) {
        drawPods(canvas, {.bands = (earlier.*lane).pods.bands}, {.bands = (later.*lane).pods.bands},
                 motion.share, marks);
    }
}

} // namespace rollscope::views
