#pragma once

#include <QIODevice>
#include <QImage>

#include <chrono>
#include <memory>

struct st_gif;

namespace rollscope {

/// Writes a GIF that loops for ever. Each frame keeps only what differs from the one before.
class GifWriter {
public:
    GifWriter(QIODevice& file, const QSize& size, QList<QRgb> colours);

    /// Each pixel takes the nearest colour: dithering would blur text and spoil the differences.
    void add(const QImage& frame, std::chrono::duration<double> shownFor);
    /// Whether everything was written.
    bool finish();

private:
    QList<QRgb> m_colours;
    std::unique_ptr<st_gif, int (*)(st_gif*)> m_gif;
    bool m_isSound;
};

} // namespace rollscope
