#pragma once

#include <QPaintEngine>
#include <QPainter>

namespace rollscope::views {

/// A paint engine that keeps text as text. drawShaped gives it whole lines, and saves the time of
/// shaping them.
class TextRecorder : public QPaintEngine {
public:
    using QPaintEngine::QPaintEngine;

    /// The line is in the painter's pen, opacity and transform.
    virtual void recordText(const QPainter& painter, const QPointF& baseline, const QString& text,
                            const QFont& font) = 0;
};

/// Whether the picture is for a web page, where nothing in it can be dragged or clicked.
inline bool isRecorded(const QPainter& painter)
{
    return dynamic_cast<const TextRecorder*>(painter.paintEngine()) != nullptr;
}

} // namespace rollscope::views
