#pragma once

#include "model/teaching/lesson/played_lesson.h"
#include "views/caption/styled_text.h"

namespace rollscope::views {

/// What the closing chapter shows in place of a view.
struct ClosingPicture {
    ComparisonTable comparison; ///< empty if it would say nothing about a lesson's only track
    std::vector<StyledText> remember;
};

ClosingPicture closingPictureOf(const Story& story, const PlayedLesson& lesson);

struct ClosingLayout {
    QRectF area;
    QRectF card;
    QRectF table;
    std::vector<StyledLines> points;
};

ClosingLayout layOutClosingPicture(const ClosingPicture& picture, const QRectF& area);
void drawClosingPicture(const Canvas& canvas, const ClosingPicture& picture,
                        const ClosingLayout& layout);

/// For a screen reader.
QString describeClosingPicture(const ClosingPicture& picture);

} // namespace rollscope::views
