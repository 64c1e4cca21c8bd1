#include "app/files/export/gif_writer.h"
#include "tests/support/suites.h"

#include <QBuffer>
#include <QImageReader>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace std::chrono_literals;

namespace {

/// Takes so many bytes and then fails, as a disk that fills up does.
class FillingDevice : public QBuffer {
public:
    explicit FillingDevice(qint64 room) : m_room(room) {}

protected:
    qint64 writeData(const char* data, qint64 count) override
    {
        return pos() + count > m_room ? -1 : QBuffer::writeData(data, count);
    }

private:
    qint64 m_room;
};

} // namespace

class TestGifWriter : public QObject {
    Q_OBJECT

    static constexpr QRgb white = 0xffffffff;
    static constexpr QRgb red = 0xffff0000;

    /// A blank frame, the same again, and then changes at the corners and in the middle.
    static QList<QImage> frames()
    {
        QImage frame(7, 5, QImage::Format_RGB32);
        frame.fill(white);
        QList<QImage> all{frame, frame};
        frame.setPixel(6, 0, red);
        frame.setPixel(0, 4, red);
        all << frame;
        frame.setPixel(3, 2, red);
        all << frame;
        frame.setPixel(6, 0, white);
        return all << frame;
    }

    static bool writeFrames(QIODevice& file)
    {
        GifWriter gif(file, frames().front().size(), {white, red});
        for (const QImage& frame : frames()) {
            gif.add(frame, 250ms);
        }
        return gif.finish();
    }

private slots:
    void everyFrameReadsBackExactly()
    {
        QBuffer file;
        QVERIFY(file.open(QIODevice::ReadWrite) && writeFrames(file) && file.seek(0));
        QImageReader reader(&file, "gif");
        QCOMPARE(reader.imageCount(), frames().size());
        QCOMPARE(reader.loopCount(), -1);
        for (const QImage& frame : frames()) {
            QCOMPARE(reader.read().convertToFormat(QImage::Format_RGB32), frame);
            QCOMPARE(reader.nextImageDelay(), 250);
        }
    }

    void aFailedWriteIsReportedWhereverItComes()
    {
        QBuffer whole;
        QVERIFY(whole.open(QIODevice::WriteOnly) && writeFrames(whole));
        for (qint64 room = 0; room <= whole.size(); ++room) {
            FillingDevice file(room);
            QVERIFY(file.open(QIODevice::WriteOnly));
            QCOMPARE(writeFrames(file), room == whole.size());
        }
    }
};

ROLLSCOPE_SUITE(TestGifWriter)
#include "gif_writer_test.moc"
