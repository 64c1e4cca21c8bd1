#pragma once

#include "views/common/theme.h"

#include <QHash>
#include <QIODevice>
#include <QImage>
#include <QList>

#include <chrono>
#include <memory>

struct GifFileType;

namespace rollscope::app {

/// Chooses the one table of colours that all the frames of a GIF share.
class GifPalette {
public:
    /// Counts the colours of a typical frame, which is in Format_RGB32.
    void sample(const QImage& frame);

    /// The theme's colours, followed by the sampled colours that most reduce the total error: in
    /// practice flat tints, then the antialiased edges of text.
    QList<QRgb> colours(const Theme& theme) const;

private:
    QHash<QRgb, qint64> m_pixels;
};

/// Writes a GIF that loops for ever. Each frame keeps only what differs from the one before.
class GifWriter {
public:
    /// At most 255 colours: one more index stands for "as in the frame before".
    GifWriter(QIODevice& file, const QSize& size, QList<QRgb> colours);
    Q_DISABLE_COPY_MOVE(GifWriter)

    /// Each pixel takes the nearest colour: dithering would blur text and spoil the differences.
    void add(const QImage& frame, std::chrono::duration<double> shownFor);
    /// Whether everything was written.
    bool finish();

private:
    static int write(GifFileType* gif, const uchar* bytes, int count);
    void check(int status);

    QIODevice& m_file;
    QList<QRgb> m_colours;
    QImage m_previous;
    bool m_failed = false;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> m_gif; ///< last, since closing it writes
};

} // namespace rollscope::app
