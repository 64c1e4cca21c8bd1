#pragma once

#include "views/cluster/cluster_layout.h"
#include "views/cluster/cluster_picture.h"
#include "views/common/scene.h"

#include <map>
#include <memory>

namespace rollscope::views {

/// The two pictures that a scene lies between. At rest they are the same one.
struct ClusterMotion {
    std::shared_ptr<const ClusterPicture> earlier;
    std::shared_ptr<const ClusterPicture> later;
    double share = 1;

    const ClusterPicture& nearest() const { return share < 0.5 ? *earlier : *later; }
};

/// Makes the pictures of scenes, and keeps what the next frame is likely to need again.
class ClusterPictures {
public:
    ClusterMotion at(const Scene& scene, const QRectF& area);

private:
    /// All that a picture depends on, besides the story.
    struct Request {
        std::shared_ptr<const Snapshot> snapshot;
        std::shared_ptr<const ChapterDisplay> display; ///< may be null
        bool isAtRest = false; ///< the chapter rests here, so its highlights and labels are true
        QRectF area;
        const Theme* theme = nullptr;
        bool hideCause = false;
        bool hideBounds = false;
        bool operator==(const Request&) const = default;
    };

    struct LaidOut {
        std::vector<int> tracks;
        ClusterParts reserved;
        QRectF area;
        std::vector<ClusterLayout> layouts;
    };

    std::shared_ptr<const ClusterPicture> pictureFor(const Scene& scene, const Request& request);

    std::shared_ptr<const Story> m_story;
    std::map<int, SlotPlan> m_plans; ///< by track
    LaidOut m_laidOut;
    std::vector<std::pair<Request, std::shared_ptr<const ClusterPicture>>> m_recent;
};

} // namespace rollscope::views
