#include "app/files/export/gif_palette.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace rollscope::app {
namespace {

/// The 256th index stands for "as in the frame before".
constexpr qsizetype paletteSize = 255;

struct SeenColour {
    QRgb colour = 0;
    qint64 pixels = 0;
    qint64 error = std::numeric_limits<qint64>::max(); ///< over them all, with the table so far
};

qint64 squaredDistance(QRgb one, QRgb other)
{
    const qint64 red = qRed(one) - qRed(other);
    const qint64 green = qGreen(one) - qGreen(other);
    const qint64 blue = qBlue(one) - qBlue(other);
    return red * red + green * green + blue * blue;
}

QList<QRgb> ownColoursOf(const Theme& theme)
{
    QList<QRgb> colours;
    for (const QColor& colour : {theme.background, theme.card, theme.soft, theme.line, theme.ink,
                                 theme.dim, theme.accent, theme.onAccent, theme.harm, theme.good}) {
        colours << colour.rgb();
    }
    // The hues come round again.
    for (int index = 0; index == 0 || theme.hue(index) != theme.hue(0); ++index) {
        colours << theme.hue(index).rgb();
    }
    return colours;
}

} // namespace

void GifPalette::sample(const QImage& frame)
{
    const auto* pixel = reinterpret_cast<const QRgb*>(frame.constBits());
    const QRgb* end = pixel + qsizetype{frame.width()} * frame.height();
    while (pixel != end) {
        const QRgb* run = pixel;
        while (pixel != end && *pixel == *run) {
            ++pixel;
        }
        m_pixels[*run] += pixel - run;
    }
}

QList<QRgb> GifPalette::colours(const Theme& theme) const
{
    std::vector<SeenColour> seen;
    seen.reserve(static_cast<std::size_t>(m_pixels.size()));
    for (const auto& [colour, pixels] : m_pixels.asKeyValueRange()) {
        seen.push_back({colour, pixels});
    }
    // A hash's order differs from run to run, and must not break ties.
    std::ranges::sort(seen, {}, &SeenColour::colour);

    QList<QRgb> table = ownColoursOf(theme);
    for (qsizetype next = 0; next < table.size() && table.size() < paletteSize; ++next) {
        const QRgb added = table[next];
        SeenColour worst{.error = 0};
        for (SeenColour& each : seen) {
            each.error = std::min(each.error, each.pixels * squaredDistance(each.colour, added));
            if (each.error > worst.error) {
                worst = each;
            }
        }
        if (next + 1 == table.size() && worst.error > 0) {
            table << worst.colour;
        }
    }
    return table;
}

} // namespace rollscope::app
