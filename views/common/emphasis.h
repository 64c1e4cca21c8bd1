#pragma once

#include "views/common/canvas.h"
#include "views/common/scene.h"

#include <functional>
#include <span>
#include <vector>

namespace rollscope::views {

// What a chapter adds to the views other than Cluster: dimming, labels, and the change of parts.

inline constexpr double dimmedOpacity = 0.7;

/// Whether the nearest chapter shows a part. `byDefault` holds unless it lists its parts.
bool showsPart(const Scene& scene, ViewPart part, bool byDefault);

/// Fades the picture out and in again between two chapters that show different parts or tracks.
/// Call it last.
void fadeChangeOfParts(const Canvas& canvas, const Scene& scene);

/// How far a track's Pods, revisions and nodes stand out or are dimmed, from 0 to 1.
class PodEmphasis {
public:
    PodEmphasis(const Scene& scene, int track);

    /// A Pod is not dimmed if the chapter lights its revision or its node.
    double dimming(PodId pod) const;
    /// These are not dimmed if the chapter lights one of their Pods.
    double dimming(RevisionId revision) const;
    double dimming(NodeId node) const;
    /// Of everything in one hue.
    double dimmingOfHue(int hue) const;
    /// The ring of what the step is about, which a chapter's own highlights replace.
    double stepRingOpacity(PodId pod) const;
    bool isSelected(PodId pod) const;

private:
    double ownDimming(const PictureObject& object) const;
    double leastDimming(const PictureObject& holder, std::span<const PodId> pods) const;

    const Scene& m_scene;
    int m_track = 0;
    const Frame& m_frame;
    bool m_dims = false; ///< something is lit that these views draw
    std::vector<PodId> m_earlierStep;
    std::vector<PodId> m_laterStep;
};

std::vector<ShownLabel> labelsOfTrack(const Scene& scene, int track);

/// How far to open the room for labels, from 0 to 1. It opens before their words fade in.
double labelRoomShare(std::span<const ShownLabel> labels);
/// The width to keep for a column of labels, up to `widest`.
double labelColumnWidth(std::span<const ShownLabel> labels, double widest);

/// Where a view has drawn an object; empty if it has not.
using PlaceOf = std::function<QRectF(const PictureObject&)>;

/// Draws each label in a column, as nearly level with its objects as the other labels allow.
void drawLabelColumn(const Canvas& canvas, std::span<const ShownLabel> labels, const QRectF& column,
                     const PlaceOf& placeOf);

} // namespace rollscope::views
