#include "tests/views/pictures.h"

#include "tests/support/scenarios.h"

#include <QPaintEngine>

#include <cmath>

namespace rollscope::testing {

namespace {

/// Keeps the text that is painted on it, and drops the rest.
class TextRecorder : public QPaintEngine {
public:
    TextRecorder() : QPaintEngine(AllFeatures) {}

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/,
                    const QRectF& /*from*/) override
    {
    }

    void drawTextItem(const QPointF& at, const QTextItem& item) override
    {
        const double height = QFontMetricsF(item.font()).capHeight();
        const QRectF box(at.x(), at.y() - height, item.width(), height);
        texts.push_back({item.text(), painter()->transform().mapRect(box)});
    }

    std::vector<DrawnText> texts;
};

class RecordingImage : public QImage {
public:
    explicit RecordingImage(QSize size) : QImage(size, Format_Mono) {}
    int devType() const override { return QInternal::UnknownDevice; }
    QPaintEngine* paintEngine() const override { return &recorder; }

    mutable TextRecorder recorder;
};

} // namespace

std::shared_ptr<const Story> rolloutStory(int replicas, int tracks, const QString& script)
{
    const QStringList variants{
        "- {name: One at a time}",
        "- {name: Recreate, patch: {spec: {strategy: {type: Recreate, rollingUpdate: null}}}}",
        "- {name: Defaults, patch: {spec: {strategy: {rollingUpdate: {maxSurge: 25%, "
        "maxUnavailable: 25%}}}}}",
        "- {name: All at once, patch: {spec: {strategy: {rollingUpdate: {maxSurge: 100%}}}}}"};
    const QString text = R"(
nodes: [{name: node, allocatable: {cpu: 64, memory: 256Gi, pods: 30000}}]
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: REPLICAS
    strategy: {rollingUpdate: {maxSurge: SURGE, maxUnavailable: 0}}
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - name: web
          image: web:v1
          readinessProbe: {httpGet: {path: /ready, port: 80}, periodSeconds: 1}
images:
  web:v1: {drainSeconds: 4}
  web:v2: {drainSeconds: 4}
  web:v3: {drainSeconds: 4, fault: neverReady}
script:
)" + scriptEntry(5, "set image deployment/web web=web:v2") +
                         script + "tracks:\n" + variants.first(tracks).join('\n');
    return storyOf(QString(text)
                       .replace("REPLICAS", QString::number(replicas))
                       .replace("SURGE", replicas > 12 ? "10%" : "1")
                       .toStdString());
}

QString scriptEntry(int seconds, const QString& kubectlArguments)
{
    return QString("- {at: %1, run: \"kubectl %2\"}\n").arg(seconds).arg(kubectlArguments);
}

void showIn(View& view, Scene scene, QSize window)
{
    constexpr double barsAndExplanation = 294;
    scene.scale = std::max(std::min(window.width() / 1440.0, window.height() / 900.0), 0.85);
    view.resize(window.width(), qRound(window.height() - barsAndExplanation * scene.scale));
    view.setScene(std::move(scene));
}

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

QImage pictureOf(View& view)
{
    return view.grab().toImage();
}

std::vector<DrawnText> textsOf(QWidget& widget)
{
    RecordingImage image(widget.size());
    QPainter painter(&image);
    widget.render(&painter);
    return image.recorder.texts;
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
