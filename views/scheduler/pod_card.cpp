#include "model/explanation/wording/words.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/text.h"
#include "views/scheduler/scheduler_picture.h"

namespace rollscope::views {

namespace {

void paintPodRequests(const Canvas& canvas, const NodeBoard& board, QRectF rest)
{
    const Theme& theme = canvas.theme;
    const bool requestsNothing = board.resources == std::vector{std::string(podsResource)};
    drawText(canvas, cutTop(rest, podFactHeight), requestsNothing ? "requests nothing" : "requests",
             {monoFont(14), theme.dim});
    for (const std::string& resource : board.resources) {
        if (resource != podsResource && rest.height() >= podFactHeight - 0.01) {
            QRectF line = cutTop(rest, podFactHeight);
            const TextStyle style{monoFont(14), theme.ink};
            drawFitted(canvas, cutLeft(line, line.width() * 0.45), gaugeLabel(resource), style, 11);
            drawFitted(canvas, line, qt(quantityText(resource, board.requestFor(resource))), style,
                       11);
        }
    }
}

void paintWaitingPod(const Canvas& canvas, const SchedulerPicture& picture, const Pod& pod)
{
    const SchedulerLayout& layout = picture.layout;
    const Frame& frame = picture.board.frame;
    QRectF title = layout.podTitle;
    cutLeft(title, drawTitle(canvas, title, picture.isBound() ? "Bound" : "Waiting") + 8);
    drawText(canvas, title, "at " + qt(clockText(frame.now)),
             {monoFont(14), canvas.theme.dim, Qt::AlignRight});

    PodLook look = lookOf(frame, pod, frame.now);
    look.status = {"Pending"};
    if (const auto node = picture.board.winner(); node && picture.isBound()) {
        look.style.fill = PodFill::Starting;
        look.status = {"On " + qt(frame.nodes[*node].name()), "Bound"};
    }
    drawPod(canvas, layout.podGlyph, look);
    const bool isSelected = picture.scene.selection == Selection{picture.scene.track, pod.id};
    drawRing(canvas, layout.podGlyph, podRadius(layout.podGlyph),
             isSelected ? Ring::Selection : Ring::Spotlight);
    paintPodRequests(canvas, picture.board, layout.podFacts);
}

void paintAttemptRow(const Canvas& canvas, const SchedulerPicture& picture, const AttemptRow& row)
{
    const Theme& theme = canvas.theme;
    const Frame& names = picture.scene.story->track(picture.scene.track).trace.lastFrame();
    const LoggedAttempt& attempt = picture.log[row.index];
    const Pod& pod = names.pods[attempt.pod];
    const bool isShown = picture.shown == row.index;
    const bool isMade = row.index < picture.made;
    if (isShown) {
        fillRounded(canvas, row.rect, 7, theme.tint(theme.accent, 0.08));
        strokeRounded(canvas, row.rect, 7, QPen(theme.accent, 1.5));
    } else if (picture.scene.selection == Selection{picture.scene.track, pod.id}) {
        fillRounded(canvas, row.rect, 7, theme.soft);
    }

    QRectF rest = inset(row.rect, 8, 0);
    const QColor ink = isMade ? theme.ink : theme.dim;
    drawFitted(canvas, cutLeft(rest, rest.width() > 170 ? 44 : 0), qt(clockText(attempt.at)),
               {monoFont(13), theme.dim}, 10);
    cutLeft(rest, 4);
    const QString version = pod.owner ? qt(versionOf(names, pod)) : "Pod";
    drawFitted(canvas, cutLeft(rest, 30).adjusted(0, 0, -4, 0), version,
               {textFont(13, QFont::Bold), theme.hue(hueOf(names, pod))}, 10);
    drawText(canvas, cutLeft(rest, 48), qt(pod.shortName()), {monoFont(13), ink});
    if (!attempt.node) {
        drawFitted(canvas, rest, "no fit",
                   {textFont(13, QFont::DemiBold), theme.harm, Qt::AlignRight}, 11);
    } else if (!isShown || picture.isBound()) {
        paintNodeName(canvas, rest, names.nodes[*attempt.node],
                      {textFont(13, QFont::Medium), ink, Qt::AlignRight}, 12);
    }
}

} // namespace

void paintPodCard(const Canvas& canvas, const SchedulerPicture& picture)
{
    const SchedulerLayout& layout = picture.layout;
    const TextStyle note{textFont(15), canvas.theme.dim};
    drawCard(canvas, layout.podCard);
    if (const Pod* pod = picture.board.pod()) {
        paintWaitingPod(canvas, picture, *pod);
    } else {
        const bool mayCome = picture.log.size() > 0 || picture.scene.hideFuture;
        drawTitle(canvas, layout.podTitle, mayCome ? "No attempt yet" : "No new Pods");
        drawWrapped(canvas, layout.podFacts.adjusted(0, 6, 0, 0),
                    mayCome ? "The scheduler acts when a Pod is created without a node. Step "
                              "forward to see it filter, score and bind."
                            : "The scheduler acts when a Pod is created without a node, and this "
                              "track never creates one.",
                    note);
    }
    if (!layout.attempts.empty()) {
        drawText(canvas, layout.listTitle, picture.made > 0 ? "Attempts" : "Attempts to come",
                 {textFont(15, QFont::DemiBold), canvas.theme.dim});
    }
    for (const AttemptRow& row : layout.attempts) {
        paintAttemptRow(canvas, picture, row);
    }
}

} // namespace rollscope::views
