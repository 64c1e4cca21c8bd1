#pragma once

#include "model/explanation/story/story.h"
#include "views/common/theme.h"

#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace rollscope::views {

/// A position with each track's frame, looked up once for all who draw it.
struct Snapshot {
    Snapshot(const Story& story, const Position& at);

    Position position;
    std::size_t step = 0;
    std::vector<Frame> frames;
};

/// What the user clicked. It is marked in every view, and shown in the inspector.
struct Selection {
    int track = 0;
    std::variant<PodId, ReplicaSetId, NodeId> object;
    bool operator==(const Selection&) const = default;
};

/// The parts of a step that holds a scheduling attempt, which the Scheduler view walks through.
enum class SchedulingPart { Filter, Score, Bind };

/// All that a picture depends on, on the screen or in a file.
struct Scene {
    std::shared_ptr<const Story> story;
    std::shared_ptr<const Snapshot> now;

    /// In motion, the snapshot being left, and the eased share of the way to `now`.
    /// Leaving A for B at 0.3 draws the same as leaving B for A at 0.7.
    std::shared_ptr<const Snapshot> from;
    double blend = 1;

    const Theme* theme = &Theme::light();
    double scale = 1; ///< of type and spacing; 1 suits a 1440 x 900 window
    bool hideFuture = false;
    bool hideCause = false;       ///< in a challenge: nothing may say why a Pod is not ready
    std::optional<Interval> zoom; ///< the stretch of time on every axis; nothing for all of it
    int track = 0;                ///< the one that single-track views show
    std::optional<Selection> selection;
    SchedulingPart part = SchedulingPart::Bind;

    /// Where the playhead is drawn: it slides while in motion.
    Time playhead() const;
    /// Nothing later than this may be revealed.
    Time horizon() const;
    /// The zoom, or else all that may be revealed with a margin after it.
    Interval timeWindow() const;
};

/// The object of this kind that is selected in a track, if one is.
template <typename Id>
std::optional<Id> selectedIn(const Scene& scene, int track)
{
    if (scene.selection && scene.selection->track == track) {
        if (const Id* id = std::get_if<Id>(&scene.selection->object)) {
            return *id;
        }
    }
    return std::nullopt;
}

/// A still scene at one step.
Scene sceneAt(const std::shared_ptr<const Story>& story, std::size_t step, const Theme& theme);

} // namespace rollscope::views
