#include "model/explanation/wording/durations.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "model/simulation/analysis/comparison.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/text.h"
#include "views/traffic/flow.h"

#include <algorithm>
#include <map>

namespace rollscope::views {

namespace {

constexpr double laneCaptionHeight = 19;
constexpr double dropHeight = 14;
constexpr double ringRoom = 4;

struct SortedPods {
    std::vector<PodId> routed;
    std::vector<PodId> others;
};

/// Without traffic there is no gateway, and the endpoints are the Ready Pods that are selected.
SortedPods sortByRoute(const std::set<DeploymentId>& scope, const Frame& frame)
{
    SortedPods pods;
    for (const Pod& pod : frame.pods) {
        const ReplicaSet* owner = frame.ownerOf(pod);
        const bool isInScope = owner && scope.contains(owner->owner);
        const bool isRouted = frame.track->traffic ? pod.routed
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
    QStringList said;
    for (const auto& [version, count] : counts) {
        said << QString::number(count) + ' ' + (version.empty() ? "other" : qt(version));
    }
    return said;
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
QStringList bystanderWordings(const Frame& frame, const std::vector<PodId>& pods, int active)
{
    std::optional<Duration> loading;
    std::optional<Duration> unready;
    std::optional<Duration> draining;
    for (const PodId id : pods) {
        const Pod& pod = frame.pods[id];
        if (pod.deleted) {
            draining = std::max(draining.value_or(0s), frame.now - *pod.deleted);
        } else if (pod.stage() == PodStage::Starting && !pod.wasEverReady && pod.bound >= 0s) {
            std::optional<Duration>& age = pod.isFailing() ? unready : loading;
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
    if (draining) {
        ages << "terminating " + flooredDuration(*draining);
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
    flow.serviceKind = service ? "Service" : "No Service";
    flow.serviceName = qt(service ? service->meta.name : frame.focused().object->meta.name);
    QStringList tip{service ? "Service " + flow.serviceName
                            : "With no Service, requests go to the Pods of " + flow.serviceName};
    for (const auto& [key, value] : service ? service->selector : Labels()) {
        tip << "selects " + qt(key) + '=' + qt(value);
    }
    if (const TrafficLog* log = track.trace.traffic()) {
        const TrafficMark mark = log->markAt(frame.now);
        const int queued = mark.queued;
        flow.active = QString("%1 active").arg(mark.totals.unfinished - queued);
        flow.rate = QString("%1/s").arg(frame.requestsPerSecond);
        flow.queue = queued > 0 ? QString("%1 queued").arg(queued) : QString();
        flow.isFlowing = frame.requestsPerSecond > 0;
        tip << QString("%1 requests per second; %2 queued").arg(frame.requestsPerSecond).arg(queued)
            << "Routes follow the endpoints after " +
                   qt(secondsText(frame.track->traffic->endpointLag));
    }
    flow.tip = tip.join('\n');
}

void layOutDrops(FlowLayout& flow, const Trace& trace, const Frame& frame, double y)
{
    const std::vector<PodGroup::Glyph>& glyphs = flow.endpoints.pods.glyphs;
    flow.trunk = {flow.service.right(), y, flow.endpoints.rect.left(), y};
    if (glyphs.empty() || glyphs.front().rect.top() != glyphs.back().rect.top()) {
        return;
    }
    for (const PodGroup::Glyph& glyph : glyphs) {
        const double x = glyph.rect.center().x();
        const bool saysItsLoad = showsStatus(glyph.rect.size()) && !glyph.look.style.isHarm;
        flow.drops.push_back({{x, y, x, glyph.rect.top() - 1},
                              glyph.look.style.hue,
                              answerOf(frame, frame.pods[glyph.pod]) != Answer::Served,
                              saysItsLoad ? 0 : activeAmong({&glyph.pod, 1}, trace, frame),
                              glyph.rect.width() - 8});
        flow.trunk.setP2({x, y});
    }
}

void layOutTimersLink(FlowLayout& flow, const Frame& frame, const SortedPods& pods)
{
    const Pod* oldest = nullptr;
    for (const std::vector<PodId>* lane : {&pods.routed, &pods.others}) {
        for (const PodId id : *lane) {
            const Pod& pod = frame.pods[id];
            if (pod.deleted && pod.mainContainer().isRunning() && pod.mainContainer().stop &&
                (!oldest || pod.deleted < oldest->deleted)) {
                oldest = &pod;
            }
        }
    }
    if (oldest) {
        QRectF& caption = flow.others.caption;
        const QString text = caption.width() > 380 ? "Show shutdown timers ›" : "Timers ›";
        flow.timers = {cutRight(caption, textWidth(text, textFont(12, QFont::DemiBold)) + 8), text,
                       oldest->id};
    }
}

} // namespace

FlowLayout layOutFlow(const PlayedTrack& track, const std::set<DeploymentId>& scope,
                      const Frame& frame, const QRectF& area)
{
    const SortedPods pods = sortByRoute(scope, frame);
    FlowLayout flow;
    describeService(flow, track, frame);
    flow.isDown = flow.isFlowing && pods.routed.empty();

    QRectF rest = area;
    const QRectF left = cutLeft(rest, std::clamp(area.width() * 0.17, 66.0, 110.0));
    cutLeft(rest, std::clamp(area.width() * 0.05, 16.0, 40.0));
    flow.endpoints.rect = cutTop(rest, (rest.height() + dropHeight - ringRoom - 6) / 2);
    cutTop(rest, 6);
    flow.others.rect = rest;
    flow.service = left.height() < 240
                       ? left
                       : QRectF(left.topLeft(), QSizeF(left.width(), flow.endpoints.rect.height()));

    // Both lanes have the same number of slots, so that a Pod keeps its size when it moves.
    const int room = std::max(serviceLevel(frame, trafficService(frame), frame.focus).desired + 1,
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
    fill(flow.endpoints, pods.routed, dropHeight);
    fill(flow.others, pods.others, ringRoom);
    flow.endpoints.wordings = endpointWordings(frame, pods.routed);
    flow.others.wordings =
        bystanderWordings(frame, pods.others, activeAmong(pods.others, track.trace, frame));
    layOutTimersLink(flow, frame, pods);
    layOutDrops(flow, track.trace, frame, flow.endpoints.caption.bottom() + 3);
    return flow;
}

void addFlowTargets(const FlowLayout& flow, int track, std::vector<Target>& targets)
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

} // namespace rollscope::views
