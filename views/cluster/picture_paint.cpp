#include "views/cluster/picture_paint.h"

#include "views/cluster/cluster_layout.h"
#include "views/cluster/free_space.h"
#include "views/cluster/pod_motion.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/scene.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {
namespace {

/// Calls `visit(before, after)` for each key of two sorted lists, with null where a list lacks it.
template <typename Shape, typename Visitor>
void forEachPair(const std::vector<Shape>& earlier, const std::vector<Shape>& later, Visitor visit)
{
    auto before = earlier.begin();
    auto after = later.begin();
    while (before != earlier.end() || after != later.end()) {
        const bool hasBefore =
            before != earlier.end() && (after == later.end() || before->key <= after->key);
        const bool hasAfter =
            after != later.end() && (before == earlier.end() || after->key <= before->key);
        visit(hasBefore ? &*before++ : nullptr, hasAfter ? &*after++ : nullptr);
    }
}

// What goes fades in the first half and what comes in the second, so that texts never overlap.
double leavingOpacity(double share)
{
    return 1 - shareWithin(share, 0.05, 0.5);
}

double arrivingOpacity(double share)
{
    return shareWithin(share, 0.5, 0.95);
}

QPen outlinePen(const QColor& colour, double width, bool isDashed)
{
    QPen pen(colour, width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (isDashed) {
        pen.setDashPattern({2.6, 2});
    }
    return pen;
}

void paintPlacedText(const Canvas& canvas, const PlacedText& text, const QColor& colour,
                     const QPointF& shift, double opacity)
{
    if (opacity <= 0) {
        return;
    }
    const ScopedOpacity faded(canvas, opacity);
    QRectF box = text.box.translated(shift);
    if (text.icon) {
        const double side = text.font.pixelSize() * 0.85;
        const QRectF room = cutLeft(box, iconAdvance(text.font));
        drawIcon(canvas, {room.left(), room.center().y() - side / 2, side, side}, *text.icon,
                 colour);
    }
    if (!text.text.isEmpty()) {
        drawText(canvas, box.adjusted(0, 0, 1, 0), text.text, {text.font, colour});
    }
    if (text.isAdjustable) {
        canvas.painter.setPen(QPen(canvas.theme.accent, 1.5, Qt::DotLine, Qt::RoundCap));
        canvas.painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()).translated(0, 2));
    }
}

/// Text that stays moves with its box. Text that changes rolls upwards, like a counter.
void paintTexts(const Canvas& canvas, const PictureBox& before, const PictureBox& after,
                double share)
{
    constexpr double roll = 7;
    const auto counterpart = [](const PictureBox& box,
                                const PlacedText& text) -> const PlacedText* {
        const PlacedText* found = nullptr;
        for (const PlacedText& each : box.texts) {
            const auto distance = [&](const PlacedText& to) {
                return (to.box.center() - text.box.center()).manhattanLength();
            };
            if (each.text == text.text && each.icon == text.icon && each.font == text.font &&
                (!found || distance(each) < distance(*found))) {
                found = &each;
            }
        }
        return found;
    };
    const QPointF way = after.rect.center() - before.rect.center();
    for (const PlacedText& text : before.texts) {
        if (!counterpart(after, text)) {
            const double opacity = leavingOpacity(share);
            paintPlacedText(canvas, text, text.colour,
                            way * share - QPointF(0, roll * (1 - opacity)), opacity);
        }
    }
    for (const PlacedText& text : after.texts) {
        if (const PlacedText* former = counterpart(before, text)) {
            // Drawn text is cached by colour, so the colour changes in a few steps.
            paintPlacedText(canvas, text,
                            blendColours(former->colour, text.colour, std::round(share * 3) / 3),
                            (former->box.topLeft() - text.box.topLeft()) * (1 - share), 1);
        } else {
            const double opacity = arrivingOpacity(share);
            paintPlacedText(canvas, text, text.colour,
                            QPointF(0, roll * (1 - opacity)) - way * (1 - share), opacity);
        }
    }
}

void paintBoxShape(const Canvas& canvas, const PictureBox& box)
{
    if (box.rect.isEmpty()) {
        return;
    }
    if (box.style) {
        drawPodBar(canvas, box.rect, *box.style, box.radius);
        return;
    }
    if (box.fill.alpha() > 0) {
        fillRounded(canvas, box.rect, box.radius, box.fill);
    }
    if (box.outline.alpha() > 0) {
        strokeRounded(canvas, box.rect, box.radius,
                      outlinePen(box.outline, box.outlineWidth, box.isDashed));
    }
    if (box.hasMenu) {
        const QPointF tip(box.rect.right() - 14, box.rect.center().y() + 4);
        drawArrowHead(canvas, {tip - QPointF(0, 1), tip}, 7, canvas.theme.dim);
    }
}

void paintBoxBetween(const Canvas& canvas, const PictureBox* before, const PictureBox* after,
                     double share)
{
    if (!before || !after) {
        // A new revision is there before its first Pod comes out of it.
        const bool comesEarly = after && after->key.item == ClusterItem::Revision;
        const double opacity =
            after ? arrivingOpacity(comesEarly ? 0.5 + share * 2 : share) : leavingOpacity(share);
        if (opacity > 0) {
            const ScopedOpacity faded(canvas, opacity);
            paintPictureBox(canvas, after ? *after : *before);
        }
        return;
    }
    if (before == after) {
        paintPictureBox(canvas, *after);
        return;
    }
    PictureBox box{.rect = between(before->rect, after->rect, share),
                   .radius = after->radius,
                   .fill = blendColours(before->fill, after->fill, share),
                   .outline = blendColours(before->outline, after->outline, share),
                   .outlineWidth = std::lerp(before->outlineWidth, after->outlineWidth, share),
                   .isDashed = (share < 0.5 ? before : after)->isDashed,
                   .style = before->style,
                   .hasMenu = after->hasMenu};
    paintBoxShape(canvas, box);
    if (before->style != after->style) {
        const ScopedOpacity faded(canvas, share);
        box.style = after->style;
        paintBoxShape(canvas, box);
    }
    paintTexts(canvas, *before, *after, share);
}

/// Draws the first part of a line, with its end mark at the tip.
void paintLineUpTo(const Canvas& canvas, const PictureLine& line, const QColor& colour,
                   double share)
{
    constexpr double headSize = 13;
    QPolygonF path = pathUpTo(line.path, share);
    if (path.size() < 2) {
        return;
    }
    const QPointF tip = path.last();
    if (line.end == PictureLine::End::Arrow) {
        while (path.size() > 1 && QLineF(path.last(), tip).length() < headSize * 0.8) {
            path.removeLast();
        }
        QLineF shaft(tip, path.last());
        if (shaft.length() < 1) {
            return;
        }
        drawArrowHead(canvas, {path.last(), tip}, headSize, colour);
        shaft.setLength(std::min(shaft.length(), headSize * 0.8));
        path.append(shaft.p2());
    }
    canvas.painter.setPen(outlinePen(colour, line.width, line.isDashed));
    canvas.painter.drawPolyline(path);

    const QRectF mark = centred({tip - QPointF(0, 11), QSizeF(0, 0)}, 10, 10);
    if (line.end == PictureLine::End::Request && share >= 1) {
        fillRounded(canvas, mark, 5, colour);
    } else if (line.end == PictureLine::End::Cross && share >= 1) {
        fillRounded(canvas, inset(mark, -3), 8, colour);
        drawIcon(canvas, mark, Icon::Cross, canvas.theme.onAccent);
    }
}

/// A wire grows once its Pod has arrived, and is drawn back before its Pod goes.
void paintWireBetween(const Canvas& canvas, const PictureLine* before, const PictureLine* after,
                      double share)
{
    if (before && after && before->path == after->path) {
        paintLineUpTo(canvas, share < 0.5 ? *before : *after,
                      blendColours(before->colour, after->colour, share), 1);
        return;
    }
    if (before) {
        paintLineUpTo(canvas, *before, before->colour, 1 - shareWithin(share, 0.05, 0.5));
    }
    if (after) {
        paintLineUpTo(canvas, *after, after->colour, shareWithin(share, 0.75, 1));
    }
}

/// An arrow grows from its actor towards what it changes.
void paintArrowBetween(const Canvas& canvas, const PictureLine* before, const PictureLine* after,
                       double share)
{
    if (before && after && before->path == after->path) {
        paintLineUpTo(canvas, *after, blendColours(before->colour, after->colour, share), 1);
        return;
    }
    if (before && share < 0.3) {
        const ScopedOpacity faded(canvas, 1 - share / 0.3);
        paintPictureLine(canvas, *before);
    }
    if (after) {
        paintLineUpTo(canvas, *after, after->colour, shareWithin(share, 0.3, 0.85));
    }
}

bool isSolidPod(const PicturePod& pod, const PodStyle& style)
{
    return style.fill == PodFill::Ready && !style.isHarm && !pod.isOther;
}

void paintPodFill(const Canvas& canvas, const PicturePod& pod, const PodStyle& style,
                  const QRectF& rect, double progress)
{
    const Theme& theme = canvas.theme;
    const QColor hue = pod.dimmedHue.value_or(theme.hue(style.hue));
    const double radius = podRadius(rect);
    const double side = std::min(rect.width(), rect.height());
    if (side < 9) {
        canvas.painter.fillRect(rect, flatColour(theme, style));
        return;
    }
    if (style.fill == PodFill::Ready && !style.isHarm) {
        fillRounded(canvas, rect, radius, pod.isOther ? theme.tint(theme.dim, 0.13) : hue);
        return;
    }
    if (podDetailFor(rect.size()) < PodDetail::Version) {
        drawPodBar(canvas, rect, style, radius);
        return;
    }
    const bool isUnbound = style.fill == PodFill::Unbound;
    const bool isStarting = style.fill == PodFill::Starting;
    if (style.fill == PodFill::Terminating) {
        fillRounded(canvas, rect, radius, paleFill(theme, hue, 0.08));
        drawHatching(canvas, rect, radius, hue);
        const ScopedOpacity mostly(canvas, 0.9);
        fillRounded(canvas, inset(rect, std::min(side * 0.1, 6.0)), radius * 0.5, theme.card);
    } else {
        fillRounded(canvas, rect, radius,
                    isUnbound ? theme.card
                              : (style.isHarm ? theme.tint(theme.harm, 0.1)
                                              : paleFill(theme, hue, isStarting ? 0.12 : 0.36)));
    }
    if (isStarting && !style.isHarm && progress * rect.width() >= 2) {
        QRectF rest = rect;
        fillRounded(canvas, cutLeft(rest, progress * rect.width()), radius,
                    paleFill(theme, hue, 0.32));
    } else if (!isUnbound && !isStarting && style.fill != PodFill::Terminating) {
        QRectF rest = inset(rect, radius * 0.4, 0);
        // A low Pod's status reaches almost to its edge.
        fillRounded(canvas, cutBottom(rest, rect.height() < 56 ? 3 : 5), 2, hue);
    }
    strokeRounded(canvas, rect, radius, outlinePen(style.isHarm ? theme.harm : hue, 2, isUnbound));
}

/// The first wording that fits; empty if none does.
QString wordingWithin(const QStringList& wordings, const QFont& font, double width)
{
    const QString wording = firstThatFits(wordings, font, width);
    return textWidth(wording, font) <= width ? wording : QString();
}

/// Paints the lines at the bottom of a Pod, if there is room, and returns what is left of it.
QRectF paintPodDetails(const Canvas& canvas, const PicturePod& pod, QRectF rect)
{
    const double height = podDetailLineHeight * static_cast<double>(pod.details.size());
    if (pod.details.empty() ||
        podDetailFor(rect.size() - QSizeF(0, height + 4)) < PodDetail::Status) {
        return rect;
    }
    const Theme& theme = canvas.theme;
    const QFont font = textFont(clusterTextSize, QFont::Medium);
    QRectF rest = inset(cutBottom(rect, height + 4), 6, 0);
    for (const PodDetailLine& line : pod.details) {
        const QRectF box = cutTop(rest, podDetailLineHeight).adjusted(0, 0, 0, -4);
        fillRounded(canvas, box, 6, theme.card);
        strokeRounded(canvas, box, 6,
                      outlinePen(line.isActive ? theme.ink : theme.dim, 1.5, !line.isActive));
        drawText(canvas, box, wordingWithin(line.wordings, font, box.width() - 4),
                 {font, line.isActive ? theme.ink : theme.dim, Qt::AlignHCenter});
    }
    return rect;
}

void paintPodWords(const Canvas& canvas, const PicturePod& pod, const PodStyle& style,
                   const QStringList& statuses, const QRectF& whole)
{
    const PodDetail detail = podDetailFor(whole.size());
    if (detail < PodDetail::Version || pod.titles.isEmpty()) {
        return;
    }
    const QRectF rect = paintPodDetails(canvas, pod, whole);
    const Theme& theme = canvas.theme;
    const bool isQuiet = pod.isOther && style.fill == PodFill::Ready;
    const QColor ink = isSolidPod(pod, style) ? theme.onAccent : (isQuiet ? theme.dim : theme.ink);
    const QFont small = textFont(clusterTextSize, style.isHarm ? QFont::DemiBold : QFont::Medium);
    const double width = rect.width() - (rect.width() < 60 ? 4 : 10);
    const bool hasName = !pod.name.isEmpty() && detail >= PodDetail::ShortStatus;
    const QString status =
        detail >= PodDetail::ShortStatus ? wordingWithin(statuses, small, width) : QString();
    const int lines = 1 + (status.isEmpty() ? 0 : 1) + (hasName && rect.height() >= 68 ? 1 : 0);

    const double room = rect.height() - 10 - (lines - 1) * 20;
    const double size =
        pod.isOther ? clusterTextSize : std::clamp(room * 0.76, clusterTextSize, 26.0);
    QFont font = textFont(size, QFont::Bold);
    if (textWidth(pod.titles.first(), font) > width) {
        font = textFont(clusterTextSize, QFont::Bold);
    }
    QString title = wordingWithin(pod.titles, font, width);
    if (hasName && rect.height() < 68) {
        font = textFont(clusterTextSize, QFont::Bold);
        title = wordingWithin({title + ' ' + pod.name, pod.name, title}, font, width);
    } else if (lines == 1 && rect.width() >= 96) {
        title = wordingWithin({title + ' ' + statuses.value(statuses.size() - 1), title}, font,
                              width - 8);
    }
    QRectF rest = centred(rect, width, font.pixelSize() + 4 + (lines - 1) * 20);
    QRectF head = cutTop(rest, font.pixelSize() + 4);
    if (style.isHarm) {
        const double spare = head.width() - textWidth(title, font);
        title = spare < 18 ? QString() : title;
        head = centred(head, textWidth(title, font) + (title.isEmpty() ? 14 : 18), head.height());
        drawIcon(canvas, centred(cutLeft(head, 14), 14, 14), Icon::Cross, theme.harm);
    }
    drawText(canvas, head.adjusted(-1, 0, 1, 0), title,
             {font, ink, style.isHarm ? Qt::AlignRight : Qt::AlignHCenter});
    if (hasName && rect.height() >= 68) {
        drawText(canvas, cutTop(rest, 20), pod.name,
                 {monoFont(clusterTextSize), ink, Qt::AlignHCenter});
    }
    if (!status.isEmpty()) {
        drawText(canvas, rest, status, {small, style.isHarm ? theme.harm : ink, Qt::AlignHCenter});
    }
}

void paintPodRing(const Canvas& canvas, const QRectF& rect, double offset, double opacity)
{
    if (opacity > 0 && std::min(rect.width(), rect.height()) >= 14) {
        const ScopedOpacity faded(canvas, opacity);
        strokeRounded(canvas, inset(rect, -offset), podRadius(rect) + offset,
                      QPen(canvas.theme.accent, std::max(offset * 0.55, 1.5)));
    }
}

void paintMovingPod(const Canvas& canvas, const MovingPod& moving, double share)
{
    if (moving.opacity <= 0 || moving.rect.isEmpty()) {
        return;
    }
    const ScopedOpacity faded(canvas, moving.opacity);
    const PicturePod& after = *moving.after;
    const PicturePod& before = moving.before ? *moving.before : after;
    const PodStyle earlierStyle =
        moving.before ? before.style : PodStyle{after.style.hue, PodFill::Unbound};
    const bool changes = earlierStyle != after.style || before.dimmedHue != after.dimmedHue;
    if (changes && moving.change < 1) {
        paintPodFill(canvas, before, earlierStyle, moving.rect, moving.progress);
    }
    if (!changes || moving.change > 0) {
        const ScopedOpacity arriving(canvas, changes ? moving.change : 1);
        const bool isSameFill = !moving.before || earlierStyle.fill == after.style.fill;
        paintPodFill(canvas, after, after.style, moving.rect,
                     isSameFill ? moving.progress : after.progress);
    }
    if (moving.change < 0.5) {
        paintPodWords(canvas, before, earlierStyle,
                      moving.before ? before.status : QStringList{"Pending"}, moving.rect);
    } else {
        paintPodWords(canvas, after, after.style, after.status, moving.rect);
    }
    paintPodRing(canvas, moving.rect, after.ringOffset,
                 std::lerp(before.isLit ? 1.0 : 0.0, after.isLit ? 1.0 : 0.0, share));
}

} // namespace

void paintPictureBox(const Canvas& canvas, const PictureBox& box)
{
    paintBoxShape(canvas, box);
    for (const PlacedText& text : box.texts) {
        paintPlacedText(canvas, text, text.colour, {}, 1);
    }
}

void paintPictureLine(const Canvas& canvas, const PictureLine& line)
{
    paintLineUpTo(canvas, line, line.colour, 1);
}

void paintCluster(const Canvas& canvas, const ClusterPicture& earlier, const ClusterPicture& later,
                  double share)
{
    forEachPair(earlier.boxes, later.boxes, [&](const PictureBox* before, const PictureBox* after) {
        paintBoxBetween(canvas, before, after, share);
    });
    forEachPair(earlier.wires, later.wires,
                [&](const PictureLine* before, const PictureLine* after) {
                    paintWireBetween(canvas, before, after, share);
                });
    std::vector<MovingPod> travelling;
    forEachPair(earlier.pods, later.pods, [&](const PicturePod* before, const PicturePod* after) {
        const MovingPod moving = podInMotion(before, after, share);
        if (moving.isTravelling) {
            travelling.push_back(moving);
        } else {
            paintMovingPod(canvas, moving, share);
        }
    });
    forEachPair(earlier.arrows, later.arrows,
                [&](const PictureLine* before, const PictureLine* after) {
                    paintArrowBetween(canvas, before, after, share);
                });
    // A label does not slide from one subject to the next.
    forEachPair(earlier.callouts, later.callouts,
                [&](const PictureBox* before, const PictureBox* after) {
                    if (before && after && before->rect != after->rect) {
                        paintBoxBetween(canvas, before, nullptr, share);
                        before = nullptr;
                    }
                    paintBoxBetween(canvas, before, after, share);
                });
    for (const MovingPod& moving : travelling) {
        paintMovingPod(canvas, moving, share);
    }
}

} // namespace rollscope::views
