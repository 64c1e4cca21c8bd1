#include "app/files/export/gif_writer.h"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <limits>
#include <new>
#include <span>
#include <string_view>
#include <vector>

namespace rollscope::app {

namespace {

/// The 256th index stands for "as in the frame before".
constexpr qsizetype paletteSize = 255;

struct SeenColour {
    QRgb colour = 0;
    qint64 pixels = 0;
    qint64 error = std::numeric_limits<qint64>::max(); ///< summed over its pixels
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
    // The hues repeat, so stop at the first repetition.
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

namespace {

constexpr int gifTableBits = 8;
constexpr int gifTableSize = 1 << gifTableBits;
constexpr GifPixelType unchangedIndex = gifTableSize - 1;

std::span<const uchar> indexRow(const QImage& indexed, int y)
{
    return {indexed.constScanLine(y), static_cast<std::size_t>(indexed.width())};
}

/// The smallest rectangle that holds every difference. A GIF's frame has at least one pixel.
QRect changedArea(const QImage& before, const QImage& after)
{
    QRect area;
    for (int y = 0; y < after.height(); ++y) {
        const auto was = indexRow(before, y);
        const auto now = indexRow(after, y);
        if (std::ranges::equal(was, now)) {
            continue;
        }
        const auto first = std::ranges::mismatch(now, was).in1;
        const auto end = std::mismatch(now.rbegin(), now.rend(), was.rbegin()).first.base();
        area |= QRect(static_cast<int>(first - now.begin()), y, static_cast<int>(end - first), 1);
    }
    return area.isNull() ? QRect(0, 0, 1, 1) : area;
}

} // namespace

GifWriter::GifWriter(QIODevice& file, const QSize& size, QList<QRgb> colours)
    : m_file(file), m_colours(std::move(colours)), m_previous(size, QImage::Format_Indexed8),
      m_gif(EGifOpen(this, write, nullptr), [](GifFileType* gif) { EGifCloseFile(gif, nullptr); })
{
    Q_ASSERT(m_colours.size() <= unchangedIndex);
    if (!m_gif) {
        throw std::bad_alloc();
    }
    m_previous.fill(unchangedIndex); // no colour has it, so all of the first frame differs

    std::array<GifColorType, gifTableSize> table{};
    std::ranges::transform(m_colours, table.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)),
                            static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });
    const ColorMapObject map{
        .ColorCount = gifTableSize, .BitsPerPixel = gifTableBits, .Colors = table.data()};
    EGifSetGifVersion(m_gif.get(), true);
    check(EGifPutScreenDesc(m_gif.get(), size.width(), size.height(), gifTableBits, 0, &map));

    // Looping is an extension of Netscape's: sub-block 1, with a 16-bit count of 0 for "for ever".
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
    check(EGifPutExtensionLeader(m_gif.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(m_gif.get(), application.size(), application.data()));
    check(EGifPutExtensionBlock(m_gif.get(), forEver.size(), forEver.data()));
    check(EGifPutExtensionTrailer(m_gif.get()));
}

void GifWriter::add(const QImage& frame, std::chrono::duration<double> shownFor)
{
    using GifTicks = std::chrono::duration<int, std::centi>;
    const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                       .DelayTime = std::chrono::round<GifTicks>(shownFor).count(),
                                       .TransparentColor = unchangedIndex};
    std::array<GifByteType, 4> encoded{};
    EGifGCBToExtension(&control, encoded.data());
    check(EGifPutExtension(m_gif.get(), GRAPHICS_EXT_FUNC_CODE, encoded.size(), encoded.data()));

    const QImage indexed = frame.convertToFormat(QImage::Format_Indexed8, m_colours);
    const QRect area = changedArea(m_previous, indexed);
    check(EGifPutImageDesc(m_gif.get(), area.x(), area.y(), area.width(), area.height(), false,
                           nullptr));
    std::vector<GifPixelType> line(static_cast<std::size_t>(area.width()));
    for (int y = area.top(); y <= area.bottom() && !m_failed; ++y) {
        const uchar* now = indexed.constScanLine(y) + area.x();
        std::transform(now, now + area.width(), m_previous.constScanLine(y) + area.x(),
                       line.begin(),
                       [](uchar is, uchar was) { return is == was ? unchangedIndex : is; });
        check(EGifPutLine(m_gif.get(), line.data(), area.width()));
    }
    m_previous = indexed;
}

bool GifWriter::finish()
{
    m_gif.reset();
    return !m_failed;
}

// giflib does not look at the result of every write, so failures are noted here.
int GifWriter::write(GifFileType* gif, const uchar* bytes, int count)
{
    auto* self = static_cast<GifWriter*>(gif->UserData);
    const qint64 written = self->m_file.write(reinterpret_cast<const char*>(bytes), count);
    self->m_failed = self->m_failed || written != count;
    return static_cast<int>(written);
}

void GifWriter::check(int status)
{
    m_failed = m_failed || status != GIF_OK;
}

} // namespace rollscope::app
