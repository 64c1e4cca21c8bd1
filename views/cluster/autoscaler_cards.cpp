#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/autoscaling.h"
#include "views/cluster/track_content.h"
#include "views/common/boxes.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::views {
namespace {

/// What the last sync measured, or why it measured nothing.
QStringList measurementWordings(const AutoscalerDecision& decision)
{
    using enum AutoscalerDecision::Basis;
    if (decision.utilization) {
        const QString used = QString("CPU %1%").arg(*decision.utilization);
        const QString target = QString(", target %1%").arg(decision.target);
        return {used + " of requests" + target, used + target, used};
    }
    switch (decision.basis) {
    case MissingRequest: return {"No CPU request to compare with", "No CPU request"};
    case NoSamples: return {"No Ready Pod to measure", "No samples"};
    case UnknownMetric: return {"Its metric is not simulated", "Not simulated"};
    case Ambiguous: return {"Another autoscaler has this target", "Ambiguous"};
    case OutOfBounds:
    case ZeroReplicas:
    case WithinTolerance:
    case Damped:
    case Ratio: break;
    }
    return {};
}

void addBar(ClusterPicture& picture, const TrackContent& content, const ItemKey& card,
            const QRectF& bar, double share, const QColor& colour)
{
    for (const auto& [item, part] :
         {std::pair(ClusterItem::Bar, 1.0), {ClusterItem::BarUsed, std::clamp(share, 0.0, 1.0)}}) {
        // Negative indexes keep these apart from a node's resource bars.
        picture.boxes.push_back({.key = content.key(item, card.id, -static_cast<int>(card.item)),
                                 .parent = card,
                                 .rect = {bar.topLeft(), QSizeF(bar.width() * part, bar.height())},
                                 .radius = 4,
                                 .fill = item == ClusterItem::Bar ? content.theme().soft : colour});
    }
}

} // namespace

void addAutoscalerCard(ClusterPicture& picture, const TrackContent& content)
{
    const Workload& workload = content.frame.focused();
    const Autoscaler* autoscaler = autoscalerOf(content.frame, workload);
    const QRectF& rect = content.layout.autoscaler;
    if (!content.shows(ViewPart::Autoscaler) || rect.isEmpty() || !autoscaler) {
        return;
    }
    const Theme& theme = content.theme();
    const AutoscalerDecision& decision = *workload.autoscaling;
    const QFont font = textFont(clusterTextSize);
    const bool isWide = rect.width() >= 900;
    PictureBox box = content.card(content.key(ClusterItem::Autoscaler, 0), rect);
    QRectF row = inset(rect, rect.width() < 400 ? 12 : 18, 0);
    addPhrase(box, row,
              {{isWide ? "HorizontalPodAutoscaler" : "Autoscaler"},
               textFont(18, QFont::Bold),
               theme.ink});
    const QString range =
        QString("%1 to %2").arg(autoscaler->minReplicas).arg(autoscaler->maxReplicas);
    if (rect.width() >= 500) {
        addPhrase(box, row, {{isWide ? range + " replicas" : range}, font, theme.dim},
                  Qt::AlignRight);
    }
    if (isWide && decision.utilization) {
        // The target is at a third of the bar, so that three times as much still fits.
        cutLeft(row, 20);
        const QRectF bar = centred(cutLeft(row, 240), 240, 16);
        cutLeft(row, 14);
        addBar(picture, content, box.key, bar, *decision.utilization / (3.0 * decision.target),
               theme.tint(theme.dim, 0.62));
        picture.boxes.push_back(
            {.key = content.key(ClusterItem::BarRequest, 0, -1),
             .parent = box.key,
             .rect = {bar.left() + bar.width() / 3 - 1.5, bar.top() - 5, 3, bar.height() + 10},
             .radius = 1.5,
             .fill = theme.ink});
    }
    const QStringList measured = measurementWordings(decision);
    addPhrase(box, row, {measured, textFont(clusterTextSize, QFont::DemiBold), theme.ink});
    const QStringList tip{"HorizontalPodAutoscaler " + qt(autoscaler->meta.name),
                          range + " replicas", measured.value(0)};
    picture.targets.push_back({.rect = rect,
                               .tip = tip.join('\n').trimmed(),
                               .group = content.focusGroup(ClusterItem::Autoscaler)});
    picture.boxes.push_back(std::move(box));
}

void addAbsentNodeCard(ClusterPicture& picture, const TrackContent& content, NodeId node,
                       const QRectF& rect)
{
    const Theme& theme = content.theme();
    const Frame& frame = content.frame;
    const std::string& name = content.played().trace.lastFrame().nodes[node].name();
    const auto upcoming = std::ranges::find_if(frame.upcomingNodes, [&](const UpcomingNode& each) {
        return each.object->meta.name == name;
    });
    const bool isRequested = upcoming != frame.upcomingNodes.end();
    if (!isRequested && frame.track().nodeGroups.empty()) {
        return;
    }
    PictureBox box{.key = content.key(ClusterItem::AbsentNode, node),
                   .rect = rect,
                   .outline = theme.tint(theme.dim, isRequested ? 1 : 0.45),
                   .outlineWidth = 2,
                   .isDashed = true};
    QStringList title{"Node autoscaler", "Autoscaler", "Spare"};
    QStringList status{"can add a node here", "can add one"};
    QRectF rest =
        centred(rect, rect.width() - 12, std::min(rect.height(), isRequested ? 76.0 : 52.0));
    QRectF upper = cutTop(rest, 26);
    QRectF lower = cutTop(rest, 26);
    if (isRequested) {
        const QString left = qt(durationText(upcoming->due - frame.now));
        title = {qt(name), "New node"};
        status = {"Provisioning, " + left + " to go", left + " to go", left};
        if (rest.height() >= 20) {
            addBar(picture, content, box.key, centred(rest, rest.width() * 0.7, 12),
                   toSeconds(frame.now - upcoming->requested) /
                       toSeconds(std::max<Duration>(upcoming->due - upcoming->requested, 1ms)),
                   theme.accent);
        }
    }
    addPhrase(box, upper,
              {title, textFont(rect.width() >= 220 ? 18 : clusterTextSize, QFont::DemiBold),
               isRequested ? theme.ink : theme.dim},
              Qt::AlignHCenter);
    addPhrase(box, lower, {status, textFont(clusterTextSize), theme.dim}, Qt::AlignHCenter);
    picture.targets.push_back({.rect = rect,
                               .tip = title.first() + '\n' + status.first(),
                               .group = content.focusGroup(ClusterItem::Node)});
    picture.boxes.push_back(std::move(box));
}

} // namespace rollscope::views
