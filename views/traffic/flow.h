#pragma once

#include "model/kubernetes/cluster/services.h"
#include "views/common/pod_group.h"

#include <set>

namespace rollscope::views {

/// The Service, the Pods that it sends requests to, and those that it does not.
struct FlowLayout {
    /// The way to one Pod, from the line that leaves the Service.
    struct Drop {
        QLineF line;
        int hue = -1;
        bool isHarm = false; ///< requests that take it fail
        int active = 0;      ///< unless the Pod's glyph says it
        double room = 0;     ///< for that number, beside the line
    };
    struct Lane {
        QRectF rect;
        QRectF caption;
        QStringList wordings; ///< longest first
        PodGroup pods;
    };

    /// Leads to the inspector's ruler for the Pod that has been draining longest.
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
    QLineF trunk;
    std::vector<Drop> drops; ///< only while the Pods stand in one row
};

FlowLayout layOutFlow(const PlayedTrack& track, const std::set<DeploymentId>& scope,
                      const Frame& frame, const QRectF& area);

void addFlowTargets(const FlowLayout& flow, int track, std::vector<Target>& targets);

/// Part of the way from one layout to another. Requests move along with the playhead.
void drawFlow(const Canvas& canvas, const FlowLayout& earlier, const FlowLayout& later,
              const Scene& scene, int track);

} // namespace rollscope::views
