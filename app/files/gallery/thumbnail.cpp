#include "app/files/gallery/thumbnail.h"

#include "app/common/document/sources.h"
#include "model/simulation/load/read_scenario.h"
#include "model/teaching/lesson/played_lesson.h"
#include "views/cluster/picture_paint.h"

#include <algorithm>
#include <numeric>

namespace rollscope::app {

namespace {

bool hasBeenDown(const Story& story, Time time)
{
    for (int track = 0; track < story.trackCount(); ++track) {
        const std::vector<Interval>& outages = story.track(track).summary.outages;
        if (!outages.empty() && outages.front().from <= time) {
            return true;
        }
    }
    return false;
}

} // namespace

Thumbnail::Thumbnail(const QString& name, const std::stop_token& stop)
    : m_story(
          std::make_shared<const Story>(readScenario({{readResource(builtInPath(name))}}), stop))
{
    const PlayedLesson lesson = playLesson(*m_story, stop);
    std::size_t shown = lesson.chapters.size() / 3;
    for (const PlayedQuestion& question : lesson.questions) {
        shown = std::min(shown, question.chapter - 1);
    }
    while (shown > 0 && hasBeenDown(*m_story, lesson.chapters[shown].position.time)) {
        --shown;
    }
    m_snapshot = std::make_shared<const Snapshot>(*m_story, lesson.chapters.empty()
                                                                ? m_story->steps().front().position
                                                                : lesson.chapters[shown].position);
    std::vector<int> tracks(static_cast<std::size_t>(std::min(m_story->trackCount(), 2)));
    std::iota(tracks.begin(), tracks.end(), 0);
    const auto displayOf = [&](const std::vector<ViewPart>& parts) {
        return std::make_shared<const ChapterDisplay>(
            ChapterDisplay{.tracks = tracks,
                           .parts = parts,
                           .reservedParts = parts,
                           .reservesDefaultParts = false,
                           .highlights = std::vector<PictureObject>()});
    };
    using enum ViewPart;
    m_display = displayOf({Deployment, ReplicaSets, Nodes, Service});
    m_smallDisplay = displayOf({ReplicaSets, Nodes, Service});
}

Scene Thumbnail::scene(const Theme& theme) const
{
    return {.story = m_story,
            .now = m_snapshot,
            .theme = &theme,
            .showsControls = false,
            .hideFuture = true,
            .hideBounds = true,
            .display = m_display};
}

void Thumbnail::draw(const Canvas& canvas, const QRectF& box)
{
    const bool isSmall = box.width() < 500;
    const double scale = isSmall ? std::min(box.width() / 640, box.height() / 320)
                                 : std::clamp(box.height() / 330, 0.8, 1.0);
    Scene shown = scene(canvas.theme);
    shown.display = isSmall ? m_smallDisplay : m_display;
    ClusterPicture picture = m_pictures.at(shown, {QPointF(), box.size() / scale}).nearest();
    picture.callouts.clear();
    picture.arrows.clear();
    if (isSmall) {
        for (PictureBox& each : picture.boxes) {
            each.texts.clear();
            each.hasMenu = false;
            each.outlineWidth = std::max(each.outlineWidth, 1 / scale);
        }
        for (PicturePod& pod : picture.pods) {
            pod.titles = pod.status = {QString()};
            pod.name.clear();
        }
    }
    canvas.painter.save();
    canvas.painter.translate(box.topLeft());
    canvas.painter.scale(scale, scale);
    paintCluster(canvas, picture, picture, 1);
    canvas.painter.restore();
}

} // namespace rollscope::app
