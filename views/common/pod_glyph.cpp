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
    const double width = std::min(rect.height() * 0.3, 4.0);
    const QRectF ends = inset(rect, radius * 0.4, width / 2);
    drawLine(canvas, {ends.bottomLeft(), ends.bottomRight()}, hue, width);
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

void drawPodFace(const Canvas& canvas, const QRectF& rect, const PodLook& look)
{
    const QColor colour = textColourOn(canvas.theme, look.style);
    const bool isCard = podFormFor(rect.size()) == PodForm::Card;
    const double size = isCard ? std::clamp(rect.height() * 0.2, 16.0, 20.0) : minFontPixelSize;
    QRectF rest = inset(rect, rect.width() < 130 ? 7 : 12, std::max(rect.height() * 0.1 - 3, 0.0));
    const double line = rest.height() / (isCard ? 3.1 : 2);
    if (showsStatus(rect.size())) {
        drawIfFits(canvas, cutBottom(rest, line), look.status,
                   {textFont(size), look.style.isHarm ? canvas.theme.harm : colour});
    }
    if (isCard) {
        drawText(canvas, cutBottom(rest, line), look.name, {monoFont(size), colour});
    }
    const QFont font = textFont(isCard ? size * 1.15 : size, QFont::Bold);
    if (look.style.isHarm || textWidth(look.version, font) + 18 <= rest.width()) {
        drawBadge(canvas, centred(cutRight(rest, 15), 15, 15), look);
    }
    drawVersionLabel(canvas, rest, look.version, {font, colour});
}

} // namespace

PodForm podFormFor(const QSizeF& size)
{
    if (size.width() >= podCardSize.width() && size.height() >= podCardSize.height()) {
        return PodForm::Card;
    }
    return size.width() >= 40 && size.height() >= 20 ? PodForm::Chip : PodForm::Dot;
}

bool showsStatus(const QSizeF& size)
{
    return size.height() >= 42 && size.width() >= 80;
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
        drawIcon(canvas, centred(rect.width() < std::min(2 * side, 40.0) ? rect : end, size, size),
                 Icon::Cross, canvas.theme.harm);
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
    drawPodFace(canvas, rect, look);
}

void drawPodBand(const Canvas& canvas, const QRectF& rect, const PodStyle& style,
                 const QStringList& wordings)
{
    assert(!wordings.isEmpty());
    const QFont font = textFont(minFontPixelSize, QFont::DemiBold);
    const QString words = firstThatFits(wordings, font, rect.width() - 10);
    const double width = textWidth(words, font);
    // In a thin bar, the solid strip of a Ready Pod that is failing would cross the text.
    const double stripHeight = style.isHarm && style.fill == PodFill::Ready ? 5 : 0;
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
    constexpr qsizetype fewestLetters = 6;
    const QString shown = elidedLeft(version, style.font, box.width());
    if (shown == version || shown.size() > fewestLetters) {
        drawText(canvas, box, shown, style);
    }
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
