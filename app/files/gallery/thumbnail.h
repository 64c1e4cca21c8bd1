#pragma once

#include "views/cluster/cluster_pictures.h"

#include <stop_token>

namespace rollscope::app {

/// A small picture of a lesson in the Cluster view, from before its first question or outage.
class Thumbnail {
public:
    /// Plays a built-in scenario. It may run on any thread. Throws InputError or Cancelled.
    Thumbnail(const QString& name, const std::stop_token& stop);

    /// The Cluster view's scene. It never has the future, a chapter's labels or its highlights.
    Scene scene(const Theme& theme) const;
    /// A small box gets fewer rows, and no text.
    void draw(const Canvas& canvas, const QRectF& box);

private:
    std::shared_ptr<const Story> m_story;
    std::shared_ptr<const Snapshot> m_snapshot;
    std::shared_ptr<const ChapterDisplay> m_display;
    std::shared_ptr<const ChapterDisplay> m_smallDisplay;
    ClusterPictures m_pictures;
};

} // namespace rollscope::app
