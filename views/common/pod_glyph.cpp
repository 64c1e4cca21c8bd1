#include "views/common/pod_glyph.h"

#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <cassert>

namespace rollscope::views {

namespace {

bool isSolid(const PodStyle& style)
{
    return style.fill == PodFill::Ready && !style.isHarm;
}

QColor backgroundOf(const Theme& theme, const PodStyle& style)
{
    const QColor hue = theme.hue(style.hue);
    if (style.isHarm && style.fill != PodFill::Unbound) {
        return theme.tint(theme.harm, 0.1);
    }
    switch (style.fill) {
    case PodFill::Ready: return hue;
    case PodFill::NotYetAvailable: return theme.tint(hue, 0.36);
    case PodFill::Starting: return theme.tint(hue, 0.2);
    case PodFill::Terminating: return theme.tint(hue, 0.08);
    case PodFill::Unbound: break;
    }
    return theme.card;
}

QColor textColourOn(const Theme& theme, const PodStyle& style)
{
    return isSolid(style) ? theme.onAccent : theme.ink;
}

/// Marks a Pod that is Ready but not filled solid with a solid strip along its bottom.
void drawReadyStrip(const Canvas& canvas, const QRectF& rect, double radius, const QColor& hue)
{
    QRectF rest = inset(rect, radius * 0.3, 0);
    fillRounded(canvas, cutBottom(rest, std::min(rect.height() * 0.4, 5.0)), radius, hue);
}

void drawFill(const Canvas& canvas, const QRectF& rect, const PodStyle& style, double radius)
{
    const Theme& theme = canvas.theme;
    const QColor hue = theme.hue(style.hue);
    const double side = std::min(rect.width(), rect.height());
    if (side < 4) {
        fillRounded(canvas, rect, 0, flatColour(theme, style));
        return;
    }
    fillRounded(canvas, rect, radius, backgroundOf(theme, style));
    if (isSolid(style)) {
        return;
    }
    QPen outline(style.isHarm ? theme.harm : hue, side < 12 ? 1 : 1.5);
    if (style.fill == PodFill::Unbound) {
        outline.setDashPattern({2.5, 2.5});
        outline.setCapStyle(Qt::FlatCap);
    } else if (style.fill == PodFill::Terminating) {
        drawHatching(canvas, rect, radius, hue);
    } else if (style.fill != PodFill::Starting) {
        drawReadyStrip(canvas, rect, radius, hue);
    }
    strokeRounded(canvas, rect, radius, outline);
}

void drawBadge(const Canvas& canvas, const QRectF& box, const PodLook& look)
{
    const Theme& theme = canvas.theme;
    if (look.style.isHarm) {
        drawIcon(canvas, box, Icon::Cross, theme.harm);
    } else if (look.style.fill == PodFill::Ready) {
        drawIcon(canvas, box, Icon::Tick, theme.onAccent);
    } else if (look.progress) {
        drawProgressRing(canvas, inset(box, -1), *look.progress, theme.hue(look.style.hue));
    }
}

void drawStatus(const Canvas& canvas, const QRectF& box, const PodLook& look, double size)
{
    const bool isHarm = look.style.isHarm;
    const QFont font = textFont(size, isHarm ? QFont::DemiBold : QFont::Medium);
    // Accept a slightly smaller font to get a longer wording.
    drawFitted(canvas, box, firstThatFits(look.status, font, box.width() * 1.1),
               {font, isHarm ? canvas.theme.harm : textColourOn(canvas.theme, look.style)},
               static_cast<int>(size * 0.8));
}

void drawCardFace(const Canvas& canvas, const QRectF& rect, const PodLook& look)
{
    const double zoom =
        std::min(rect.height() / podCardSize.height(), 1.1 * rect.width() / podCardSize.width());
    QRectF rest = inset(rect, 9.5 * zoom, rect.height() * 0.1);
    const double height = rest.height();
    QRectF head = cutTop(rest, height * 0.42);
    drawBadge(canvas, centred(cutRight(head, 16 * zoom), 16 * zoom, 16 * zoom), look);
    drawVersionLabel(canvas, head.adjusted(0, 0, -3, 0), look.version,
                     {textFont(18 * zoom, QFont::Bold), textColourOn(canvas.theme, look.style)});
    drawText(canvas, cutTop(rest, height * 0.28), look.name,
             {monoFont(std::max(12 * zoom, 11.0)), textColourOn(canvas.theme, look.style)});
    drawStatus(canvas, rest, look, std::max(12 * zoom, 11.0));
}

void drawChipFace(const Canvas& canvas, const QRectF& rect, const PodLook& look)
{
    QRectF head = inset(rect, rect.width() < 60 ? 5 : 7, 3);
    if (showsStatus(rect.size())) {
        drawStatus(canvas, cutBottom(head, head.height() * 0.46), look, 11);
    }
    const double size = std::min(head.height() * 0.8, 15.0);
    const double badge = std::min(size, 13.0);
    drawBadge(canvas, centred(cutRight(head, badge), badge, badge), look);
    drawVersionLabel(
        canvas, head.adjusted(0, 0, -1, 0), look.version,
        {textFont(std::max(size, 12.0), QFont::Bold), textColourOn(canvas.theme, look.style)});
}

} // namespace

PodForm podFormFor(const QSizeF& size)
{
    if (size.width() >= 76 && size.height() >= 50) {
        return PodForm::Card;
    }
    return size.width() >= 40 && size.height() >= 20 ? PodForm::Chip : PodForm::Dot;
}

bool showsStatus(const QSizeF& size)
{
    return size.height() >= 36 && size.width() >= 70;
}

double podRadius(const QRectF& rect)
{
    const double side = std::min(rect.width(), rect.height());
    return std::min(side * 0.25, 4 + side * 0.07);
}

void drawPodBar(const Canvas& canvas, const QRectF& rect, const PodStyle& style, double radius)
{
    drawFill(canvas, rect, style, radius);
    const double side = std::min(rect.width(), rect.height());
    if (style.isHarm && side >= 6) {
        const double size = std::min(side * 0.62, 14.0);
        const QRectF end(rect.topLeft(), QSizeF(std::min(rect.width(), size + 10), rect.height()));
        drawIcon(canvas, centred(rect.width() < 2 * side ? rect : end, size, size), Icon::Cross,
                 canvas.theme.harm);
    }
}

void drawPod(const Canvas& canvas, const QRectF& rect, const PodLook& look)
{
    const double radius = podRadius(rect);
    const PodForm form = podFormFor(rect.size());
    if (form == PodForm::Dot) {
        drawPodBar(canvas, rect, look.style, radius);
        return;
    }
    drawFill(canvas, rect, look.style, radius);
    if (look.style.fill == PodFill::Terminating) {
        // Cover most of the hatching, except at the edges, so that the text is readable.
        const ScopedOpacity opacity(canvas, 0.88);
        fillRounded(canvas, inset(rect, std::min(rect.height() * 0.09, 6.0)), radius * 0.5,
                    canvas.theme.card);
    }
    if (form == PodForm::Card) {
        drawCardFace(canvas, rect, look);
    } else {
        drawChipFace(canvas, rect, look);
    }
}

void drawPodBand(const Canvas& canvas, const QRectF& rect, const PodStyle& style,
                 const QStringList& wordings)
{
    assert(!wordings.isEmpty());
    if (rect.width() < 14 || rect.height() < minLabelledBarHeight) {
        drawPodBar(canvas, rect, style, 4);
        return;
    }
    QFont font = textFont(std::clamp(rect.height() * 0.45, 11.0, 17.0), QFont::DemiBold);
    if (textWidth(wordings.first(), font) > rect.width() - 10) {
        font.setPixelSize(std::min(font.pixelSize(), 13));
    }
    const QString words = firstThatFits(wordings, font, rect.width() - 10);
    const double width = textWidth(words, font);
    // In a thin bar, the solid strip of a Ready Pod that is failing would cross the text.
    const double stripHeight = style.isHarm && style.fill == PodFill::Ready ? 7 : 0;
    if (rect.height() - stripHeight < minLabelledBarHeight || width > rect.width() - 6) {
        drawPodBar(canvas, rect, style, 4);
        return;
    }
    drawFill(canvas, rect, style, 4);
    if (style.fill == PodFill::Terminating) {
        fillRounded(canvas,
                    centred(rect, width + 6, std::min(font.pixelSize() + 5.0, rect.height() - 3)),
                    3, canvas.theme.card);
    }
    drawText(canvas, rect, words,
             {font, style.isHarm ? canvas.theme.harm : textColourOn(canvas.theme, style),
              Qt::AlignHCenter});
}

QColor flatColour(const Theme& theme, const PodStyle& style)
{
    constexpr std::array strengths{1.0, 0.7, 0.35, 0.15, 0.5};
    const double strength = strengths[static_cast<std::size_t>(style.fill)];
    return style.isHarm ? theme.tint(theme.harm, 0.6) : theme.tint(theme.hue(style.hue), strength);
}

void drawVersionLabel(const Canvas& canvas, const QRectF& box, const QString& version,
                      const TextStyle& style)
{
    QFont smallest = style.font;
    smallest.setPixelSize(std::max(style.font.pixelSize() * 2 / 3, 10));
    drawFitted(canvas, box, elidedLeft(version, smallest, box.width()), style,
               smallest.pixelSize());
}

QString podStateLabel(const PodStyle& style)
{
    switch (style.fill) {
    case PodFill::Ready: return style.isHarm ? "not serving" : "ready";
    case PodFill::NotYetAvailable: return style.isHarm ? "not serving" : "not yet available";
    case PodFill::Starting: return style.isHarm ? "failing" : "starting";
    case PodFill::Unbound: return "pending";
    case PodFill::Terminating: break;
    }
    return "terminating";
}

} // namespace rollscope::views
