#pragma once

#include "model/base/ids.h"
#include "model/input/view_kind.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rollscope::teaching {

/// The things in a track's picture that have no id.
enum class SingletonObject {
    Deployment,
    Image,
    Bounds,
    Scheduler,
    Service,
    Autoscaler,
    NodeAutoscaler
};

/// Something that a view draws, and that a chapter can light or label.
struct PictureObject {
    int track = 0;
    std::variant<SingletonObject, PodId, RevisionId, NodeId> object;
    auto operator<=>(const PictureObject&) const = default;
};

/// Words to draw once, beside some objects of one track.
struct PlayedLabel {
    std::vector<PictureObject> objects; ///< never empty
    std::string text;
    std::string note; ///< a second, quieter line; may be empty
    bool operator==(const PlayedLabel&) const = default;
};

/// What a chapter shows in one run, with everything that it keeps from earlier chapters.
struct ChapterDisplay {
    std::size_t chapter = 0; ///< its place in the lesson, which orders chapters at one position
    ViewKind view = ViewKind::Cluster;
    int track = 0;           ///< the one that single-track views show; always among `tracks`
    std::vector<int> tracks; ///< those that are drawn, ascending; never empty
    /// The parts of `view` to show. If empty, the view chooses.
    std::vector<ViewPart> parts;
    /// The parts of all chapters with the same view and tracks.
    std::vector<ViewPart> reservedParts;
    bool reservesDefaultParts = true; ///< one of those chapters lets the view choose
    /// If set, the position is a scheduling attempt, to be shown at this phase.
    std::optional<SchedulingPhase> phase;
    /// Sorted. If not set, the view lights the step's actor and what it changes. If empty, nothing
    /// is lit or dimmed.
    std::optional<std::vector<PictureObject>> highlights;
    std::vector<PlayedLabel> labels;
    std::string question; ///< the lesson's, in its first chapter, for a picture that has room
    bool operator==(const ChapterDisplay&) const = default;
};

} // namespace rollscope::teaching
