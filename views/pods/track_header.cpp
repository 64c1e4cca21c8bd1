#include "views/pods/track_header.h"

#include "model/explanation/wording/rollout_words.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "views/common/boxes.h"
#include "views/common/scene.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::views {

namespace {

/// With `hidesBounds`, percentages are not converted to Pods.
QStringList settingsOf(const WorkloadObject& workload, bool hidesBounds)
{
    if (workload.recreates()) {
        return {"strategy Recreate: old Pods stop first", "old Pods stop first"};
    }
    if (workload.strategy == Strategy::OnDelete) {
        return {"OnDelete: you delete each Pod", "OnDelete"};
    }
    if (!workload.rollingUpdate()) {
        return {qt(strategyText(workload)) + ": one Pod at a time", qt(strategyText(workload))};
    }
    const auto settingText = [hidesBounds](const CountOrPercent& written, int pods) {
        return qt(written.text()) +
               (written.isPercent && !hidesBounds ? QString(" = %1").arg(pods) : QString());
    };
    const Bounds bounds = workload.bounds();
    const QString surge = settingText(workload.rollingUpdate()->maxSurge, bounds.surge);
    const QString unavailable =
        settingText(workload.rollingUpdate()->maxUnavailable, bounds.unavailable);
    QStringList wordings{QString("maxSurge %1 · maxUnavailable %2").arg(surge, unavailable),
                         QString("surge %1 · unavailable %2").arg(surge, unavailable)};
    if (hidesBounds) {
        return wordings;
    }
    wordings << QString("surge %1 · unavailable %2").arg(bounds.surge).arg(bounds.unavailable);
    if (workload.minReady > 0s) {
        const QString seconds = QString::number(toSeconds(workload.minReady));
        wordings = {wordings[0] + " · minReadySeconds " + seconds,
                    wordings[2] + " · minReadySeconds " + seconds, "minReadySeconds " + seconds};
    }
    return wordings;
}

} // namespace

TrackHeader trackHeaderOf(const Scene& scene, int track)
{
    const PlayedTrack& played = scene.story->track(track);
    const Frame& frame = motionOf(scene).nearest().frames[track];
    const Workload& workload = frame.focused();
    const ServicePodCounts level = servicePodCounts(frame, frame.focus);
    const int serving = level.serving;
    const int wanted = level.desired;
    const QString share = QString("%1 of %2").arg(serving).arg(wanted);
    const QString word = frame.isSimulated() ? " serving" : " ready";
    TrackHeader header{.name = qt(played.trace.track().name),
                       .settings = settingsOf(*workload.object, scene.hideBounds),
                       .serving = {share + word, share}};
    if (wanted == 0 && serving == 0) {
        header.serving = {"Scaled to zero"};
    } else if (serving == 0 && played.summary.sampleAt(frame.now - 1ms).isFirstStart) {
        header.serving = {"Starting: " + share + " serving", "Starting: " + share};
    } else if (serving == 0 && level.ready > 0) {
        header.serving = {QString("%1 ready, 0 serving").arg(level.ready), "0 serving"};
        header.servingTone = Tone::Harm;
    } else if (serving == 0) {
        header.serving = {"Down: " + share + " serving", "Down: " + share};
        header.servingTone = Tone::Harm;
    } else if (serving > wanted) {
        const QString count = QString::number(serving) + word;
        header.serving = {QString("%1, %2 desired").arg(count).arg(wanted), count};
        header.servingTone = Tone::Good;
    } else if (serving == wanted) {
        header.servingTone = Tone::Good;
    }
    const TrafficLog* log = played.trace.traffic();
    if (header.servingTone == Tone::Good && log && log->sampleAt(frame.now).totals.harmed() > 0) {
        header.servingTone = Tone::Plain;
    }
    if (workload.refusedRelease) {
        header.alert = {"Refused"};
        header.alertTone = Tone::Harm;
    } else if (workload.isPastDeadline()) {
        header.alert = {"Stalled"};
        header.alertTone = Tone::Harm;
    } else if ((workload.object->paused || workload.isHeld()) && !scene.hideCause) {
        header.alert = {workload.object->paused ? "Paused" : "Held"};
        header.alertTone = Tone::Accent;
    } else if (std::ranges::any_of(frame.nodes,
                                   [&](const NodeState& node) { return frame.isDown(node.id); })) {
        header.alert = {"Node lost"};
        header.alertTone = Tone::Harm;
    }
    return header;
}

void drawHeader(const Canvas& canvas, const QRectF& area, const TrackHeader& header)
{
    QRectF line = area;
    QRectF pills = area.height() >= 48 ? cutBottom(line, pillHeight) : QRectF();
    QRectF& rest = pills.isEmpty() ? line : pills;
    const double nameWidth =
        pills.isEmpty() ? textWidth(header.name, textFont(18, QFont::Bold)) + 8 : 0;
    const double alertWidth = header.alert.isEmpty() ? 0 : pillWidth(header.alert.first()) + 8;
    drawPillAtRight(canvas, rest, header.serving, header.servingTone,
                    area.width() - nameWidth - alertWidth);
    drawPillAtRight(canvas, rest, header.alert, header.alertTone, alertWidth);
    cutLeft(line, drawTitle(canvas, line, header.name) + 14);
    drawIfFits(canvas, rest.translated(0, 2), header.settings, {textFont(16), canvas.theme.dim});
}

} // namespace rollscope::views
