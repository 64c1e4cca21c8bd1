#include "app/export/gif_writer.h"

#include <cgif.h>

#include <cstdint>
#include <vector>

namespace rollscope {
namespace {

int writeGifBytes(void* file, const std::uint8_t* bytes, std::size_t count)
{
    const auto size = static_cast<qint64>(count);
    const qint64 written =
        static_cast<QIODevice*>(file)->write(reinterpret_cast<const char*>(bytes), size);
    return written == size ? 0 : -1;
}

CGIF* beginGif(QIODevice& file, const QSize& size, const QList<QRgb>& colours)
{
    std::vector<std::uint8_t> table;
    for (const QRgb colour : colours) {
        for (const int channel : {qRed(colour), qGreen(colour), qBlue(colour)}) {
            table.push_back(static_cast<std::uint8_t>(channel));
        }
    }
    CGIF_Config config{.pGlobalPalette = table.data(),
                       .attrFlags = CGIF_ATTR_IS_ANIMATED,
                       .width = static_cast<std::uint16_t>(size.width()),
                       .height = static_cast<std::uint16_t>(size.height()),
                       .numGlobalPaletteEntries = static_cast<std::uint16_t>(colours.size()),
                       .numLoops = CGIF_INFINITE_LOOP,
                       .pWriteFn = writeGifBytes,
                       .pContext = &file};
    return cgif_newgif(&config);
}

} // namespace

GifWriter::GifWriter(QIODevice& file, const QSize& size, QList<QRgb> colours)
    : m_colours(std::move(colours)), m_gif(beginGif(file, size, m_colours), cgif_close),
      m_isSound(m_gif != nullptr)
{
}

void GifWriter::add(const QImage& frame, std::chrono::duration<double> shownFor)
{
    const QImage indexed = frame.convertToFormat(QImage::Format_Indexed8, m_colours);
    // Qt pads its rows, and cgif does not.
    std::vector<std::uint8_t> indices;
    indices.reserve(static_cast<std::size_t>(indexed.sizeInBytes()));
    for (int y = 0; y < indexed.height(); ++y) {
        const uchar* row = indexed.constScanLine(y);
        indices.insert(indices.end(), row, row + indexed.width());
    }
    using GifTicks = std::chrono::duration<std::uint16_t, std::centi>;
    CGIF_FrameConfig config{.pImageData = indices.data(),
                            .genFlags =
                                CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                            .delay = std::chrono::round<GifTicks>(shownFor).count()};
    m_isSound = m_isSound && cgif_addframe(m_gif.get(), &config) == CGIF_OK;
}

bool GifWriter::finish()
{
    return m_isSound && cgif_close(m_gif.release()) == CGIF_OK;
}

} // namespace rollscope
