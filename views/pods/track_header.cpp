#include "views/pods/track_header.h"

#include "model/kubernetes/cluster/services.h"
#include "views/common/boxes.h"
#include "views/common/text.h"

namespace rollscope::views {

namespace {

QStringList settingsOf(const Deployment& deployment)
{
    if (deployment.strategy == Strategy::Recreate) {
        return {"strategy Recreate: old Pods stop first", "Recreate: old Pods stop first",
                "old Pods stop first"};
    }
    const auto worked = [](const CountOrPercent& written, int pods) {
        return qt(written.text()) + (written.isPercent ? QString(" = %1").arg(pods) : QString());
    };
    const Bounds bounds = deployment.bounds();
    const QString surge = worked(deployment.maxSurge, bounds.surge);
    const QString unavailable = worked(deployment.maxUnavailable, bounds.unavailable);
    QStringList wordings{
        QString("maxSurge %1 · maxUnavailable %2").arg(surge, unavailable),
        QString("surge %1 · unavailable %2").arg(surge, unavailable),
        QString("surge %1 · unavailable %2").arg(bounds.surge).arg(bounds.unavailable)};
    if (deployment.minReady > 0s) {
        const QString seconds = QString::number(toSeconds(deployment.minReady));
        wordings = {wordings[0] + " · minReadySeconds " + seconds,
                    wordings[2] + " · minReadySeconds " + seconds, "minReadySeconds " + seconds};
    }
    return wordings;
}

void drawHeaderPill(const Canvas& canvas, QRectF& rest, const QString& text, Tone tone)
{
    const QRectF slot = cutRight(rest, pillWidth(text));
    drawPill(canvas, centred(slot, slot.width(), pillHeight), text, tone);
    cutRight(rest, 8);
}

} // namespace

TrackHeader headerOf(const PlayedTrack& track, const Frame& frame)
{
    const DeploymentState& deployment = frame.focused();
    const ServiceLevel level = serviceLevel(frame, frame.focus);
    const int serving = level.serving;
    const int wanted = level.desired;
    const QString share = QString("%1 of %2").arg(serving).arg(wanted);
    TrackHeader header{.name = qt(frame.track->name),
                       .settings = settingsOf(*deployment.object),
                       .serving = {share + " serving", share}};
    if (wanted == 0 && serving == 0) {
        header.serving = {"Scaled to zero"};
    } else if (serving == 0 && track.summary.sampleAt(frame.now - 1ms).isFirstStart) {
        header.serving = {"Starting: " + share + " serving", "Starting: " + share};
    } else if (serving == 0 && level.ready > 0) {
        header.serving = {QString("%1 ready, 0 serving").arg(level.ready), "0 serving"};
        header.servingTone = Tone::Harm;
    } else if (serving == 0) {
        header.serving = {"Down: " + share + " serving", "Down: " + share};
        header.servingTone = Tone::Harm;
    } else if (serving > wanted) {
        header.serving = {QString("%1 serving, %2 desired").arg(serving).arg(wanted),
                          QString("%1 serving").arg(serving)};
        header.servingTone = Tone::Good;
    } else if (serving == wanted) {
        header.servingTone = Tone::Good;
    }
    if (deployment.refusedRelease) {
        header.alert = "Refused";
        header.alertTone = Tone::Harm;
    } else if (deployment.conditions.progressing == Progress::ProgressDeadlineExceeded) {
        header.alert = "Stalled";
        header.alertTone = Tone::Harm;
    } else if (deployment.object->paused) {
        header.alert = "Paused";
        header.alertTone = Tone::Accent;
    }
    return header;
}

void concealBounds(TrackHeader& header, const Deployment& deployment)
{
    if (deployment.strategy == Strategy::RollingUpdate) {
        const QString surge = qt(deployment.maxSurge.text());
        const QString unavailable = qt(deployment.maxUnavailable.text());
        header.settings = {QString("maxSurge %1 · maxUnavailable %2").arg(surge, unavailable),
                           QString("surge %1 · unavailable %2").arg(surge, unavailable)};
    }
}

void drawHeader(const Canvas& canvas, const QRectF& area, const TrackHeader& header)
{
    QRectF line = area;
    QRectF below = area.height() >= 48 ? cutBottom(line, 20) : QRectF();
    const double nameWidth = textWidth(header.name, textFont(17, QFont::Bold));
    const double alertWidth = header.alert.isEmpty() ? 0 : pillWidth(header.alert) + 8;
    const bool isTight = nameWidth + alertWidth + pillWidth(header.serving.first()) > line.width();
    drawHeaderPill(canvas, line, isTight ? header.serving.last() : header.serving.first(),
                   header.servingTone);
    if (!header.alert.isEmpty()) {
        drawHeaderPill(canvas, line, header.alert, header.alertTone);
    }
    cutLeft(line, drawTitle(canvas, line, header.name) + 14);

    const QRectF box = below.isEmpty() ? line.translated(0, 2) : below;
    const QFont font = textFont(13);
    const QString settings = firstThatFits(header.settings, font, box.width());
    if (textWidth(settings, font) <= box.width()) {
        drawText(canvas, box, settings, {font, canvas.theme.dim});
    }
}

} // namespace rollscope::views
