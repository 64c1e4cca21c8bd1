#pragma once

#include "views/cluster/cluster_pictures.h"

#include <stop_token>

namespace rollscope::app {

/// A small picture of a lesson in the Cluster view, from before its first question.
class Thumbnail {
public:
    /// Plays a built-in scenario. It may run on any thread. Throws InputError or Cancelled.
    Thumbnail(const QString& name, const std::stop_token& stop);

    /// The Cluster view's scene. It never has the future, a chapter's labels or its highlights.
    Scene scene(const Theme& theme) const;
    /// Leaves out the text that would be too small to read.
    void draw(const Canvas& canvas, const QRectF& box);

private:
    std::shared_ptr<const Story> m_story;
    std::shared_ptr<const Snapshot> m_snapshot;
    std::shared_ptr<const ChapterDisplay> m_display;
    ClusterPictures m_pictures;
};

} // namespace rollscope::app
