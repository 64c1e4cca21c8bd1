#pragma once

#include "model/kubernetes/cluster/services.h"
#include "views/common/pod_group.h"

#include <set>

namespace rollscope::views {

/// The diagram of a Service, the Pods that it sends requests to, and the other Pods.
struct FlowLayout {
    /// The arrow from the Service's main line to one Pod.
    struct Branch {
        QLineF line;
        int hue = -1;
        bool isHarm = false; ///< requests to this Pod fail
        int active = 0;      ///< active requests; 0 if the Pod's glyph shows them
        double room = 0;     ///< width available for that number
    };
    struct Lane {
        QRectF rect;
        QRectF caption;
        QStringList wordings; ///< longest first
        PodGroup pods;
    };

    /// A link that shows the shutdown timers of the longest-terminating Pod in the inspector.
    struct TimersLink {
        QRectF rect;
        QString text;
        PodId pod{};
    };

    QRectF service;
    QString serviceName;
    QString serviceKind;
    QString rate;
    QString active;
    QString queue; ///< empty if no request waits
    QString tip;
    bool isFlowing = false;
    bool isDown = false; ///< requests arrive, and there is no Pod to send them to

    Lane endpoints;
    Lane others;
    std::optional<TimersLink> timers;
    QLineF mainLine;
    std::vector<Branch> branches; ///< empty unless the Pods fit in one row
};

FlowLayout layOutFlow(const PlayedTrack& track, const std::set<WorkloadId>& scope,
                      const Frame& frame, const QRectF& area);

void addFlowTargets(const FlowLayout& flow, int track, std::vector<HitArea>& targets);

/// Where a Pod is drawn. Anything else is placed with the endpoints.
QRectF placeInFlow(const FlowLayout& flow, const PictureObject& object);

/// Draws the animation between two layouts. The request dots move with the playhead.
void drawFlow(const Canvas& canvas, const FlowLayout& earlier, const FlowLayout& later,
              const Scene& scene, int track);

} // namespace rollscope::views
