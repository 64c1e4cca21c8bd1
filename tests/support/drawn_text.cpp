#include "tests/support/drawn_text.h"

#include <QPaintEngine>
#include <QPainterPath>

#include <algorithm>
#include <cmath>

namespace rollscope::testing {
namespace {

/// Keeps the text and the rounded boxes that are painted on it, and drops the rest.
class TextRecorder : public QPaintEngine {
public:
    TextRecorder() : QPaintEngine(AllFeatures) {}

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPath(const QPainterPath& path) override
    {
        const bool isRounded = path.elementCount() > 1 && path.elementAt(1).isCurveTo();
        if (isRounded && painter()->brush().style() != Qt::NoBrush) {
            bars.push_back(painter()->transform().mapRect(path.boundingRect()));
        }
    }
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/,
                    const QRectF& /*from*/) override
    {
    }

    void drawTextItem(const QPointF& at, const QTextItem& item) override
    {
        const double height = QFontMetricsF(item.font()).capHeight();
        const QRectF box(at.x(), at.y() - height, item.width(), height);
        QColor colour = painter()->pen().color();
        colour.setAlphaF(colour.alphaF() * static_cast<float>(painter()->opacity()));
        const bool isClippedAway = painter()->hasClipping() &&
                                   !painter()->clipPath().intersects(box.adjusted(1, 1, -1, -1));
        texts.push_back({item.text(), painter()->transform().mapRect(box), colour, isClippedAway,
                         item.font().pixelSize() * painter()->transform().m22()});
    }

    std::vector<DrawnText> texts;
    std::vector<QRectF> bars;
};

class RecordingImage : public QImage {
public:
    explicit RecordingImage(QSize size) : QImage(size, Format_Mono) {}
    int devType() const override { return QInternal::UnknownDevice; }
    QPaintEngine* paintEngine() const override { return &recorder; }

    mutable TextRecorder recorder;
};

} // namespace

double contrastOf(const QColor& one, const QColor& other)
{
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
               0.0722 * linear(colour.blueF()) + 0.05;
    };
    return std::max(luminance(one) / luminance(other), luminance(other) / luminance(one));
}

std::vector<DrawnText> textsOf(QWidget& widget, QWidget::RenderFlags flags)
{
    RecordingImage image(widget.size());
    QPainter painter(&image);
    widget.render(&painter, {}, {}, flags);
    return image.recorder.texts;
}

std::vector<QRectF> barsOf(QWidget& widget)
{
    RecordingImage image(widget.size());
    QPainter painter(&image);
    widget.render(&painter);
    return image.recorder.bars;
}

QString wordsOf(QWidget& widget)
{
    QString words = "|";
    QRectF last;
    for (const DrawnText& drawn : textsOf(widget)) {
        // A line that needs a second font for one of its signs arrives in pieces.
        if (std::abs(drawn.box.left() - last.right()) < 0.5 &&
            std::abs(drawn.box.bottom() - last.bottom()) < 0.5) {
            words.chop(1);
        }
        words += drawn.text + '|';
        last = drawn.box;
    }
    return words;
}

QString misplacedText(QWidget& widget)
{
    const std::vector<DrawnText> texts = textsOf(widget);
    for (auto one = texts.begin(); one != texts.end(); ++one) {
        if (!QRectF(widget.rect()).contains(one->box)) {
            return QString("\"%1\" leaves the view").arg(one->text);
        }
        for (auto other = one + 1; other != texts.end(); ++other) {
            if (one->box.adjusted(0.5, 0, -0.5, 0).intersects(other->box)) {
                return QString("\"%1\" overlaps \"%2\"").arg(one->text, other->text);
            }
        }
    }
    return {};
}

} // namespace rollscope::testing
