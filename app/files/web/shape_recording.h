#pragma once

#include "views/common/theme.h"

#include <QHash>
#include <QPainter>

#include <functional>
#include <string>
#include <unordered_map>
#include <utility>

namespace rollscope::app {

/// The items of a JSON array, each stored once.
class JsonTable {
public:
    /// The item's index. It is added if it is new.
    int indexOf(const std::string& item);
    std::string json() const { return '[' + m_items + ']'; }

private:
    std::unordered_map<std::string, int> m_indices;
    std::string m_items;
};

/// Keeps what views paint as lists of shapes, for the web page to draw again. Frames share the
/// shapes that they have in common. `Pictures` in resources/web/lesson.d.ts describes the format.
class ShapeRecording {
public:
    using Painting = std::function<void(QPainter&, const views::Theme&)>;

    /// Returns the frame's index. It paints in the light theme, and again in the dark one if that
    /// meets a colour for the first time.
    int addFrame(const QSize& size, const Painting& paint);
    std::string json() const;

private:
    JsonTable m_forms;
    JsonTable m_colours;
    JsonTable m_shapes;
    JsonTable m_frames;
    /// By the light theme's colour and whether it is of text: a card and the text on a Pod are both
    /// white, but differ in the dark theme.
    QHash<std::pair<QRgb, bool>, int> m_colourIndices;
};

} // namespace rollscope::app
