#pragma once

#include <QPaintEngine>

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

} // namespace rollscope::views
