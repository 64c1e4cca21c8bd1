#include "app/files/web/shape_recording.h"

#include "views/common/text.h"
#include "views/common/text_recorder.h"

#include <QPainterPath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace rollscope::app {
namespace {

/// One line of text, or the fill or the outline of one path.
struct RecordedShape {
    std::string form; ///< as JSON: what stays the same while the shape moves
    QRgb colour = 0;
    int opacity = 100;
    std::vector<int> lengths;
    bool isText = false;
};

int quarterPixels(double length)
{
    return qRound(length * 4);
}

double scaleOf(const QTransform& transform)
{
    return std::hypot(transform.m11(), transform.m12());
}

/// The radius, if QPainterPath::addRoundedRect made the path with round corners.
std::optional<double> cornerRadiusOf(const QPainterPath& path)
{
    constexpr int elementsOfARoundedRect = 17;
    if (path.elementCount() != elementsOfARoundedRect) {
        return std::nullopt;
    }
    const QRectF box = path.controlPointRect();
    const double radius = path.elementAt(0).y - box.top();
    QPainterPath rounded;
    rounded.addRoundedRect(box, radius, radius);
    for (int index = 0; index < elementsOfARoundedRect; ++index) {
        if (rounded.elementCount() != elementsOfARoundedRect ||
            (QPointF(rounded.elementAt(index)) - path.elementAt(index)).manhattanLength() > 0.01) {
            return std::nullopt;
        }
    }
    return radius;
}

/// Like Canvas, it has no clipping, images or patterns.
class ShapeEngine : public TextRecorder {
public:
    ShapeEngine() : TextRecorder(AllFeatures) {}

    std::vector<RecordedShape> takeShapes() { return std::move(m_shapes); }

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}
    void drawPixmap(const QRectF& /*to*/, const QPixmap& /*image*/, const QRectF& /*from*/) override
    {
    }

    void recordText(const QPainter& painter, const QPointF& baseline, const QString& text,
                    const QFont& font) override
    {
        const nlohmann::json form{{"text", text.toStdString()},
                                  {"weight", static_cast<int>(font.weight())},
                                  {"isMono", font.styleHint() == QFont::Monospace}};
        const QTransform& transform = painter.deviceTransform();
        const QPointF start = transform.map(baseline);
        add(form.dump(), painter.pen().color(), painter.opacity(),
            {quarterPixels(font.pixelSize() * scaleOf(transform)), quarterPixels(start.x()),
             quarterPixels(start.y()), quarterPixels(textWidth(text, font) * scaleOf(transform))},
            true);
    }

    void drawTextItem(const QPointF& baseline, const QTextItem& item) override
    {
        recordText(*painter(), baseline, item.text(), item.font());
    }

    using TextRecorder::drawRects;
    void drawRects(const QRectF* rects, int count) override
    {
        for (const QRectF& rect : std::span(rects, static_cast<std::size_t>(count))) {
            addBox(rect, 0);
        }
    }

    using TextRecorder::drawEllipse;
    void drawEllipse(const QRectF& rect) override
    {
        qFuzzyCompare(rect.width(), rect.height()) ? addBox(rect, rect.width() / 2)
                                                   : TextRecorder::drawEllipse(rect);
    }

    using TextRecorder::drawLines;
    void drawLines(const QLineF* lines, int count) override
    {
        QPainterPath path;
        for (const QLineF& line : std::span(lines, static_cast<std::size_t>(count))) {
            path.moveTo(line.p1());
            path.lineTo(line.p2());
        }
        addPath(path, false);
    }

    using TextRecorder::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override
    {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        if (mode != PolylineMode) {
            path.closeSubpath();
        }
        addPath(path, mode != PolylineMode);
    }

    void drawPath(const QPainterPath& path) override
    {
        const std::optional<double> radius = cornerRadiusOf(path);
        radius ? addBox(path.controlPointRect(), *radius) : addPath(path, true);
    }

private:
    void add(std::string form, const QColor& colour, double opacity, std::vector<int> lengths,
             bool isText = false)
    {
        if (const int percent = qRound(100 * opacity * colour.alphaF()); percent > 0) {
            m_shapes.push_back(
                {std::move(form), colour.rgb(), percent, std::move(lengths), isText});
        }
    }

    void addBox(const QRectF& rect, double radius)
    {
        const QTransform transform = state->transform();
        const QRectF box = transform.mapRect(rect);
        addFillAndOutline("box",
                          {0, quarterPixels(box.x()), quarterPixels(box.y()),
                           quarterPixels(box.width()), quarterPixels(box.height()),
                           quarterPixels(radius * scaleOf(transform))},
                          true);
    }

    /// Each point is relative to the one before, so that a path that has moved compresses well.
    void addPath(const QPainterPath& path, bool isFilled)
    {
        const QTransform transform = state->transform();
        std::string verbs;
        std::vector<int> lengths{0};
        QPoint before;
        for (int index = 0; index < path.elementCount(); ++index) {
            const QPainterPath::Element element = path.elementAt(index);
            if (element.type != QPainterPath::CurveToDataElement) {
                verbs += element.isMoveTo() ? 'm' : element.isLineTo() ? 'l' : 'c';
            }
            const QPointF exact = transform.map(QPointF(element));
            const QPoint point(quarterPixels(exact.x()), quarterPixels(exact.y()));
            lengths.insert(lengths.end(), {point.x() - before.x(), point.y() - before.y()});
            before = point;
        }
        addFillAndOutline(verbs, std::move(lengths), isFilled);
    }

    /// The first of `lengths` is kept for the width of the line.
    void addFillAndOutline(const std::string& path, std::vector<int> lengths, bool isFilled)
    {
        if (isFilled && state->brush().style() != Qt::NoBrush) {
            add(R"({"path":")" + path + "\"}", state->brush().color(), state->opacity(), lengths);
        }
        const QPen pen = state->pen();
        if (pen.style() != Qt::NoPen) {
            const double width = std::max(pen.widthF(), 0.5) * scaleOf(state->transform());
            lengths.front() = quarterPixels(width);
            add(fmt::format(R"({{"path":"{}","cap":"{}","dashes":[{}]}})", path,
                            pen.capStyle() == Qt::RoundCap    ? "round"
                            : pen.capStyle() == Qt::SquareCap ? "square"
                                                              : "butt",
                            fmt::join(pen.dashPattern(), ",")),
                pen.color(), state->opacity(), std::move(lengths));
        }
    }

    std::vector<RecordedShape> m_shapes;
};

class ShapeDevice : public QPaintDevice {
public:
    ShapeDevice(const QSize& size, ShapeEngine& engine) : m_size(size), m_engine(engine) {}

    QPaintEngine* paintEngine() const override { return &m_engine; }

protected:
    int metric(PaintDeviceMetric asked) const override
    {
        constexpr int cssPixelsPerInch = 96;
        switch (asked) {
        case PdmWidth: return m_size.width();
        case PdmHeight: return m_size.height();
        case PdmDepth: return 32;
        case PdmDpiX:
        case PdmDpiY:
        case PdmPhysicalDpiX:
        case PdmPhysicalDpiY: return cssPixelsPerInch;
        case PdmDevicePixelRatio: return 1;
        case PdmDevicePixelRatioScaled: return static_cast<int>(devicePixelRatioFScale());
        default: return 0;
        }
    }

private:
    QSize m_size;
    ShapeEngine& m_engine;
};

std::vector<RecordedShape> shapesOf(const QSize& size, const ShapeRecording::Painting& paint,
                                    const Theme& theme)
{
    ShapeEngine engine;
    ShapeDevice device(size, engine);
    QPainter painter(&device);
    paint(painter, theme);
    painter.end();
    return engine.takeShapes();
}

} // namespace

int JsonTable::indexOf(const std::string& item)
{
    const auto [entry, isNew] = m_indices.try_emplace(item, static_cast<int>(m_indices.size()));
    if (isNew) {
        m_items += m_items.empty() ? "" : ",";
        m_items += item;
    }
    return entry->second;
}

int ShapeRecording::addFrame(const QSize& size, const Painting& paint)
{
    const std::vector<RecordedShape> shapes = shapesOf(size, paint, Theme::light());
    std::vector<RecordedShape> dark;
    std::vector<int> differences;
    differences.reserve(shapes.size());
    int before = 0;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const RecordedShape& shape = shapes[index];
        const std::pair colour(shape.colour, shape.isText);
        if (!m_colourIndices.contains(colour)) {
            // A theme changes only colours, so the shapes of both are in the same order.
            if (dark.empty()) {
                dark = shapesOf(size, paint, Theme::dark());
            }
            m_colourIndices[colour] = m_colours.indexOf(
                fmt::format("[{},{}]", shape.colour & RGB_MASK, dark.at(index).colour & RGB_MASK));
        }
        const int found = m_shapes.indexOf(fmt::format("[{},{},{},{}]", m_forms.indexOf(shape.form),
                                                       m_colourIndices[colour], shape.opacity,
                                                       fmt::join(shape.lengths, ",")));
        differences.push_back(found - before);
        before = found;
    }
    return m_frames.indexOf(fmt::format("[{}]", fmt::join(differences, ",")));
}

std::string ShapeRecording::json() const
{
    return fmt::format(R"({{"forms":{},"colours":{},"shapes":{},"frames":{}}})", m_forms.json(),
                       m_colours.json(), m_shapes.json(), m_frames.json());
}

} // namespace rollscope::app
