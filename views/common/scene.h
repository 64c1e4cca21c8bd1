#pragma once

#include "model/explanation/story/story.h"
#include "views/common/theme.h"

#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace rollscope::views {

/// A position in the story with every track's frame there, computed once and shared by all views.
struct Snapshot {
    Snapshot(const Story& story, const Position& at);

    Position position;
    std::size_t step = 0;
    std::vector<Frame> frames;
};

/// The object that the user selected. Every view marks it, and the inspector describes it.
struct Selection {
    int track = 0;
    std::variant<PodId, ReplicaSetId, NodeId> object;
    bool operator==(const Selection&) const = default;
};

/// The phases of a scheduling attempt, which the Scheduler view steps through.
enum class SchedulingPart { Filter, Score, Bind };

/// Everything that a view needs in order to draw, on screen or in an export.
struct Scene {
    std::shared_ptr<const Story> story;
    std::shared_ptr<const Snapshot> now;

    /// During an animation, the snapshot that it starts from, and the eased progress towards `now`.
    /// Going from A to B at 0.3 draws the same as going from B to A at 0.7.
    std::shared_ptr<const Snapshot> from;
    double blend = 1;

    const Theme* theme = &Theme::light();
    double scale = 1; ///< of fonts and spacing; 1 suits a 1440 x 900 window
    bool hideFuture = false;
    bool hideCause = false;       ///< in a challenge: nothing may say why a Pod is not ready
    std::optional<Interval> zoom; ///< the time range of every axis; nothing for the whole run
    int track = 0;                ///< the one that single-track views show
    std::optional<Selection> selection;
    SchedulingPart part = SchedulingPart::Bind;

    /// The time at which the playhead is drawn, interpolated during an animation.
    Time playhead() const;
    /// The latest time that views may show: `never` unless the future is hidden.
    Time horizon() const;
    /// The time range of the axes: the zoom, or else everything up to the horizon plus a margin.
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

/// A scene at one step, without an animation.
Scene sceneAt(const std::shared_ptr<const Story>& story, std::size_t step, const Theme& theme);

} // namespace rollscope::views
