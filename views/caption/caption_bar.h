#pragma once

#include "model/teaching/lesson/played_lesson.h"
#include "views/caption/styled_text.h"
#include "views/common/scene.h"

#include <QMarginsF>

namespace rollscope::views {

/// In design units: a sixth of a 1280x720 screen.
inline constexpr double captionBarHeight = 120;
/// The row with the progress bar and the clock.
inline constexpr double captionFootHeight = 32;

/// What the bar under the picture shows.
struct CaptionBar {
    /// A moment such as a command or a missed deadline, on the progress bar.
    struct Mark {
        double share = 0;
        bool isHarm = false;
        bool operator==(const Mark&) const = default;
    };

    Caption caption;
    bool showsText = true;   ///< false while moving; the headline keeps its place
    QString remark;          ///< a few words beside the headline, such as a question's answer
    QString link = "Why? ›"; ///< may be empty
    int segments = 1;
    double progress = 0; ///< from 0 to 1, over all segments
    std::vector<Mark> marks;
    Time clock = 0s;
};

CaptionBar barOfChapter(const Story& story, const PlayedLesson& lesson, std::size_t chapter);

/// The bar at a scene that is between chapters, or has no lesson. It hides what the scene hides.
CaptionBar barOfStep(const Scene& scene, const PlayedLesson& lesson,
                     const Explanation& explanation);

/// The bar `to`, a share of the way from a bar whose progress was `progressFrom`.
CaptionBar barInMovement(CaptionBar to, double progressFrom, double share, Time clock);

struct CaptionBarLayout {
    QRectF area;
    StyledLines headline;
    StyledLines text;
    QRectF remark;
    QRectF link;
    QRectF track; ///< the progress bar
    QRectF clock;
};

/// `footMargins` keeps room on each side of the progress bar, for the window's buttons. An area
/// of captionFootHeight has the foot alone.
CaptionBarLayout layOutCaptionBar(const CaptionBar& bar, const QRectF& area,
                                  const QMarginsF& footMargins = {});

void drawCaptionBar(const Canvas& canvas, const CaptionBar& bar, const CaptionBarLayout& layout);

} // namespace rollscope::views
