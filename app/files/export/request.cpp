#include "app/files/export/request.h"

namespace rollscope::app {

std::size_t ExportRequest::lastStep() const
{
    const Snapshot& now = *scene.now;
    const bool isUnfinished = now.position.played < scene.story->steps()[now.step].position.played;
    return isUnfinished && now.step > 0 ? now.step - 1 : now.step;
}

ViewKind ExportRequest::viewAt(std::size_t step) const
{
    ViewKind chosen = ViewKind::Cluster;
    for (const ChapterStart& chapter : scene.story->chapters()) {
        if (chapter.step <= step) {
            chosen = chapter.view.value_or(chosen);
        }
    }
    return view.value_or(chosen);
}

Scene ExportRequest::sceneOf(std::size_t step) const
{
    Scene other = sceneAt(scene.story, step, *scene.theme);
    if (const ChapterStart* chapter = chapterAt(*scene.story, step)) {
        other.track = chapter->track.value_or(other.track);
    }
    other.hideFuture = scene.hideFuture;
    return other;
}

} // namespace rollscope::app
