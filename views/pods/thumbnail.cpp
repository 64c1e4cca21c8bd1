#include "views/pods/thumbnail.h"

#include "views/common/boxes.h"
#include "views/pods/timeline_paint.h"

namespace rollscope::views {

void paintThumbnail(QPainter& painter, QRectF area, const Story& story, const Theme& theme)
{
    constexpr double gap = 10;
    const int tracks = story.trackCount();
    const double width = (area.width() + gap) / tracks - gap;
    const Time end = std::max<Time>(story.end(), 10s);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (int track = 0; track < tracks; ++track) {
        const PlayedTrack& played = story.track(track);
        Timeline timeline{
            .rowsArea = cutLeft(area, width),
            .rows = timelineRows(played, played.trace.lastFrame(), played.trace.events().size()),
            .outages = played.summary.outages};
        cutLeft(area, gap);
        timeline.axis.plot = timeline.rowsArea;
        timeline.axis.scale = {
            {0s, end + end / 8}, timeline.rowsArea.left(), timeline.rowsArea.right()};
        placeRows(timeline, static_cast<double>(timeline.rows.size()));
        drawLives({painter, theme}, timeline);
    }
    painter.restore();
}

} // namespace rollscope::views
