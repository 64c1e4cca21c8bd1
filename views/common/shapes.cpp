#include "views/common/shapes.h"

#include "views/common/boxes.h"
#include "views/common/device_pixels.h"
#include "views/common/text.h"

#include <QCache>
#include <QImage>
#include <QPainterPath>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace rollscope::views {

namespace {

QFont pillFont()
{
    return textFont(16, QFont::DemiBold);
}

QPen roundPen(const QColor& colour, double width)
{
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

/// A rounded box, which is filled unless `border` is less than `radius`. The quarters of the
/// smallest one are the corners of larger boxes.
QImage roundedImage(QSize size, int radius, int border, QRgb colour)
{
    using Key = std::pair<std::pair<QSize, std::pair<int, int>>, QRgb>;
    thread_local QCache<Key, QImage> images(500);
    const Key key{{size, {radius, border}}, colour};
    if (const QImage* known = images.object(key)) {
        return *known;
    }
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainterPath ring;
    ring.addRoundedRect(image.rect(), radius, radius);
    if (border < radius) {
        ring.addRoundedRect(inset(image.rect(), border), radius - border, radius - border);
    }
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(ring, QColor::fromRgba(colour));
    painter.end();
    images.insert(key, new QImage(image));
    return image;
}

/// Draws a rounded box on whole pixels from four cached corners and a few rectangles, which is much
/// quicker than antialiasing its outline. With no `lineWidth`, the box is filled. Returns false,
/// having drawn nothing, if the box is so small that rounding would show.
bool drawFromCorners(QPainter& painter, const QRectF& rect, double radius, const QColor& colour,
                     double lineWidth = 0)
{
    const double scale = painter.deviceTransform().m11();
    const bool isSmall = std::min(rect.width(), rect.height()) * scale < 6 ||
                         std::max(rect.width(), rect.height()) * scale < 9;
    if (!canUseImages(painter) || isSmall || radius * scale < std::max(lineWidth * scale, 1.0)) {
        return false;
    }
    const ScopedDevicePixels pixels(painter);
    const QRect box = pixels.map(rect);
    const int corner = std::min({qRound(radius * scale), box.width() / 2, box.height() / 2});
    const int border = lineWidth > 0 ? std::clamp(qRound(lineWidth * scale), 1, corner) : corner;
    constexpr int largestDot = 40;
    if (std::max(box.width(), box.height()) <= largestDot && (lineWidth == 0 || border < corner)) {
        painter.drawImage(box.topLeft(), roundedImage(box.size(), corner, border, colour.rgba()));
        return true;
    }
    const QImage image = roundedImage({2 * corner, 2 * corner}, corner, border, colour.rgba());
    const QRect inner = box.adjusted(corner, corner, -corner, -corner);
    for (const int x : {0, corner}) {
        for (const int y : {0, corner}) {
            painter.drawImage(box.x() + (x == 0 ? 0 : corner + inner.width()),
                              box.y() + (y == 0 ? 0 : corner + inner.height()), image, x, y, corner,
                              corner);
        }
    }
    const auto fill = [&](const QRect& part) {
        if (!part.isEmpty()) {
            painter.fillRect(part, colour);
        }
    };
    fill({inner.x(), box.y(), inner.width(), border});
    fill({inner.x(), box.bottom() + 1 - border, inner.width(), border});
    if (lineWidth > 0) {
        fill({box.x(), inner.y(), border, inner.height()});
        fill({box.right() + 1 - border, inner.y(), border, inner.height()});
    } else {
        fill({box.x(), inner.y(), box.width(), inner.height()});
    }
    return true;
}

} // namespace

void fillRounded(const Canvas& canvas, const QRectF& rect, double radius, const QColor& colour)
{
    if (radius <= 0) {
        canvas.painter.fillRect(rect, colour);
        return;
    }
    if (drawFromCorners(canvas.painter, rect, radius, colour)) {
        return;
    }
    const double corner = std::min({radius, rect.width() / 2, rect.height() / 2});
    canvas.painter.setPen(Qt::NoPen);
    canvas.painter.setBrush(colour);
    canvas.painter.drawRoundedRect(rect, corner, corner);
}

void strokeRounded(const Canvas& canvas, const QRectF& rect, double radius, const QPen& pen)
{
    if (pen.style() == Qt::SolidLine &&
        drawFromCorners(canvas.painter, rect, radius, pen.color(), pen.widthF())) {
        return;
    }
    const QRectF path = inset(rect, pen.widthF() / 2);
    const double corner =
        std::min({radius - pen.widthF() / 2, path.width() / 2, path.height() / 2});
    canvas.painter.setPen(pen);
    canvas.painter.setBrush(Qt::NoBrush);
    canvas.painter.drawRoundedRect(path, corner, corner);
}

void drawLine(const Canvas& canvas, const QLineF& line, const QColor& colour, double width)
{
    canvas.painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::FlatCap));
    canvas.painter.drawLine(line);
}

void drawCard(const Canvas& canvas, const QRectF& rect)
{
    fillRounded(canvas, rect, 12, canvas.theme.card);
    strokeRounded(canvas, rect, 12, QPen(canvas.theme.line, 1));
}

void drawPanel(const Canvas& canvas, const QRectF& rect)
{
    fillRounded(canvas, rect, 10, canvas.theme.soft);
}

double drawTitle(const Canvas& canvas, const QRectF& box, const QString& title)
{
    return drawFitted(canvas, box, title, {textFont(22, QFont::Bold), canvas.theme.ink});
}

void drawHatching(const Canvas& canvas, const QRectF& rect, double radius, const QColor& colour)
{
    const double pitch = std::clamp(rect.height() * 0.6, 5.0, 9.0);
    const double width = pitch * 0.27;
    const QRectF box = inset(rect, width * 0.4);
    // Each line is x + y = sum. A rounded corner is approximated by a diagonal cut inside it.
    const double cut = std::min({radius, box.width() / 2, box.height() / 2}) * 0.6;
    const double first = std::ceil((box.left() + box.top() + cut) / pitch) * pitch;
    const auto count = static_cast<int>((box.right() + box.bottom() - cut - first) / pitch + 1);
    QList<QLineF> lines;
    for (int index = 0; index < count; ++index) {
        const double sum = first + index * pitch;
        const double left =
            std::max({box.left(), sum - box.bottom(), (sum + box.left() - box.bottom() + cut) / 2});
        const double right =
            std::min({box.right(), sum - box.top(), (sum + box.right() - box.top() - cut) / 2});
        if (left < right) {
            lines.append(QLineF(left, sum - left, right, sum - right));
        }
    }
    canvas.painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::FlatCap));
    canvas.painter.drawLines(lines);
}

QColor colourOf(const Theme& theme, Tone tone)
{
    switch (tone) {
    case Tone::Good: return theme.good;
    case Tone::Harm: return theme.harm;
    case Tone::Accent: return theme.accent;
    case Tone::Plain: break;
    }
    return theme.ink;
}

double pillWidth(const QString& text)
{
    return textWidth(text, pillFont()) + 28;
}

void drawPill(const Canvas& canvas, const QRectF& rect, const QString& text, Tone tone)
{
    const QColor colour = colourOf(canvas.theme, tone);
    fillRounded(canvas, rect, rect.height() / 2,
                tone == Tone::Plain ? canvas.theme.soft : canvas.theme.tint(colour, 0.11));
    drawText(canvas, inset(rect, 10, 0), text, {pillFont(), colour, Qt::AlignHCenter});
}

void drawPillAtRight(const Canvas& canvas, QRectF& rest, const QStringList& wordings, Tone tone,
                     double widest)
{
    if (wordings.isEmpty()) {
        return;
    }
    const QString text = firstThatFits(wordings, pillFont(), widest - pillWidth({}));
    const QRectF slot = cutRight(rest, pillWidth(text));
    drawPill(canvas, centred(slot, slot.width(), pillHeight), text, tone);
    cutRight(rest, 8);
}

void drawIcon(const Canvas& canvas, const QRectF& box, Icon icon, const QColor& colour)
{
    const auto at = [&box](double x, double y) {
        return box.topLeft() + QPointF(x * box.width(), y * box.height());
    };
    QPainterPath path;
    const auto stroke = [&path](const QPolygonF& points) { path.addPolygon(points); };
    double weight = 0.16;
    switch (icon) {
    case Icon::Tick: stroke({at(0.1, 0.54), at(0.38, 0.8), at(0.9, 0.22)}); break;
    case Icon::Cross:
        stroke({at(0.18, 0.18), at(0.82, 0.82)});
        stroke({at(0.82, 0.18), at(0.18, 0.82)});
        break;
    case Icon::Disk:
        weight = 0.1;
        path.addEllipse({at(0.1, 0.06), at(0.9, 0.36)});
        path.moveTo(at(0.1, 0.21));
        path.lineTo(at(0.1, 0.79));
        path.arcTo({at(0.1, 0.64), at(0.9, 0.94)}, 180, 180);
        path.lineTo(at(0.9, 0.21));
        break;
    case Icon::Warning:
        weight = 0.11;
        stroke({at(0.5, 0.06), at(0.98, 0.9), at(0.02, 0.9), at(0.5, 0.06)});
        stroke({at(0.5, 0.4), at(0.5, 0.57)});
        stroke({at(0.5, 0.73), at(0.5, 0.74)});
        break;
    }
    canvas.painter.strokePath(path, roundPen(colour, box.width() * weight));
}

void drawProgressRing(const Canvas& canvas, const QRectF& box, double share, const QColor& colour)
{
    const double width = box.width() * 0.17;
    const QRectF circle = inset(box, width / 2);
    canvas.painter.setBrush(Qt::NoBrush);
    canvas.painter.setPen(QPen(canvas.theme.tint(colour, 0.4), width));
    canvas.painter.drawEllipse(circle);
    canvas.painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::FlatCap));
    constexpr int fullTurn = 360 * 16;
    canvas.painter.drawArc(circle, fullTurn / 4,
                           -static_cast<int>(std::clamp(share, 0.0, 1.0) * fullTurn));
}

void drawArrowHead(const Canvas& canvas, const QLineF& direction, double size, const QColor& colour)
{
    const QLineF unit = direction.unitVector();
    const QPointF along(unit.dx() * size, unit.dy() * size);
    const QPointF across(-along.y() * 0.55, along.x() * 0.55);
    const QPointF point = direction.p2();
    canvas.painter.setPen(Qt::NoPen);
    canvas.painter.setBrush(colour);
    canvas.painter.drawPolygon(QPolygonF{point, point - along + across, point - along - across});
}

void drawRing(const Canvas& canvas, const QRectF& rect, double radius, Ring ring)
{
    const double offset = std::clamp(std::min(rect.width(), rect.height()) * 0.075, 1.0, 4.0);
    const QRectF outside = inset(rect, -offset);
    QPen pen(canvas.theme.ink, std::max(offset * 0.55, 1.0));
    if (ring == Ring::Focus) {
        pen = QPen(canvas.theme.ink, 2, Qt::DotLine);
    } else if (ring == Ring::Selection) {
        // The halo keeps the ring visible around a Pod that has the accent colour.
        pen.setColor(canvas.theme.accent);
        const ScopedOpacity halo(canvas, 0.3);
        strokeRounded(canvas, inset(outside, -3), radius + offset + 3, QPen(pen.color(), 3));
    }
    strokeRounded(canvas, outside, radius + offset, pen);
}

void drawNotice(const Canvas& canvas, const QRectF& box, const QString& headline,
                const QString& why)
{
    const QFont font = textFont(16);
    const double width =
        std::clamp(box.width() - 2 * cardPadding, std::min(box.width(), 240.0), 560.0);
    QRectF rest = centred(box, width, std::min(box.height(), 32 + wrappedHeight(why, font, width)));
    drawFitted(canvas, cutTop(rest, 32), headline,
               {textFont(18, QFont::DemiBold), canvas.theme.ink, Qt::AlignHCenter});
    drawWrapped(canvas, rest, why, {font, canvas.theme.dim, Qt::AlignHCenter});
}

std::vector<QRectF> trackGrid(const QRectF& area, int tracks, double narrowest)
{
    assert(tracks > 0);
    const auto share = [](double length, int parts) {
        return (length - cardGap * (parts - 1)) / parts;
    };
    int columns = tracks;
    if (share(area.width(), columns) < narrowest) {
        const bool stacks =
            share(area.width(), 2) < narrowest && area.height() > area.width() * 0.7;
        columns = stacks ? 1 : (tracks == 4 ? 2 : tracks);
    }
    const QSizeF size(share(area.width(), columns),
                      share(area.height(), (tracks + columns - 1) / columns));
    std::vector<QRectF> cards;
    for (int track = 0; track < tracks; ++track) {
        const int row = track / columns;
        cards.emplace_back(area.topLeft() + QPointF((track % columns) * (size.width() + cardGap),
                                                    row * (size.height() + cardGap)),
                           size);
    }
    return cards;
}

} // namespace rollscope::views
