#pragma once

#include "model/explanation/story/story.h"
#include "model/simulation/analysis/sweep.h"
#include "model/teaching/lesson/chapter_display.h"
#include "views/common/theme.h"

#include <QRectF>
#include <QStringList>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rollscope::views {

/// A frame as a challenge shows it: without simulator state, and without the reasons for a wait
/// that `kubectl describe` gives. A wrong image tag may be the cause, so versions are named by
/// revision.
Frame withoutCauses(Frame frame);

/// A position in the story with every track's frame there, computed once and shared by all views.
struct Snapshot {
    Snapshot(const Story& story, const Position& at, bool hidesCause = false);

    Position position;
    std::size_t step = 0;
    std::vector<Frame> frames;
};

/// The object that the user selected. Every view marks it, and the inspector describes it.
struct Selection {
    int track = 0;
    std::variant<PodId, RevisionId, NodeId> object;
    bool operator==(const Selection&) const = default;
};

/// One track's capacity budget and sweep, as far as they have been computed.
struct PlanProgress {
    std::optional<CapacityCheck> preflight;
    std::shared_ptr<const BoundsSweep> sweep;
    int cellsPlayed = 0;
    std::string failure; ///< the error that stopped the work, if any
};

/// A chapter's label, and how far it has faded in.
struct ShownLabel {
    const PlayedLabel* label = nullptr;
    double opacity = 1;
};

/// Everything that a view needs in order to draw, on screen or in an export.
struct Scene {
    int documentId = 0; ///< stays the same across edits, and changes when a document is opened
    std::shared_ptr<const Story> story;
    std::shared_ptr<const Snapshot> now;

    /// During an animation, the snapshot that it starts from, and the eased progress towards `now`.
    /// Going from A to B at 0.3 draws the same as going from B to A at 0.7.
    std::shared_ptr<const Snapshot> from;
    double blend = 1;

    const Theme* theme = &Theme::light();
    double scale = 1;          ///< of fonts and spacing; 1 suits a 1440 x 900 window
    bool showsControls = true; ///< false in an export, where a click would do nothing
    bool hideFuture = false;
    bool hideCause = false;       ///< in a challenge: nothing may say why a Pod is not ready
    bool hideBounds = false;      ///< while a lesson asks for the rollout's bounds
    std::optional<Interval> zoom; ///< the time range of every axis; nothing for the whole run
    int track = 0;                ///< the one that single-track views show
    std::optional<Selection> selection;
    SchedulingPhase phase = SchedulingPhase::Bind;
    std::shared_ptr<const PlanProgress> plan; ///< of `track`, for the Capacity view; may be null

    /// What the chapter shows. Null outside a lesson, or if the user has left the chapter's view;
    /// views then choose for themselves.
    std::shared_ptr<const ChapterDisplay> display;
    /// In a movement between two chapters, the earlier one's display, whichever way it is played.
    /// `display` is then the later one's.
    std::shared_ptr<const ChapterDisplay> displayFrom;
    double displayBlend = 1; ///< from the parts and tracks of `displayFrom` to those of `display`
    /// The strength of the highlights and labels of `display` and of `displayFrom`. They are true
    /// only where a chapter rests, so they fade in a movement's first and last stretch, and are 0
    /// between.
    double emphasis = 1;
    double emphasisFrom = 0;

    /// The closer of the two displays, for what cannot be blended, such as the view. May be null.
    const ChapterDisplay* nearestDisplay() const;
    /// The tracks to draw, in order: those of the nearest display, or else all.
    std::vector<int> drawnTracks() const;
    /// How visible a part is, from 0 to 1. `byDefault` is the view's own choice, which holds
    /// unless a chapter lists its parts.
    double visibility(ViewPart viewPart, bool byDefault) const;
    /// Whether to keep room for a part, because this chapter or a like one shows it.
    bool reserves(ViewPart viewPart, bool byDefault) const;
    /// How far the chapter's own highlights replace the step's, from 0 to 1.
    double highlightShare() const;
    /// How far the chapter lights an object, and how far it dims it, from 0 to 1.
    double lighting(const PictureObject& object) const;
    double dimming(const PictureObject& object) const;
    std::vector<ShownLabel> labels() const;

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

/// The two snapshots of an animated scene in time order, so that an animation looks the same when
/// played backwards. Without an animation both are Scene::now.
struct Motion {
    const Snapshot* earlier = nullptr;
    const Snapshot* later = nullptr;
    double share = 1; ///< progress from `earlier` (0) to `later` (1)

    bool isStatic() const { return earlier == later; }
    /// The closer snapshot, for things that cannot be interpolated, such as text.
    const Snapshot& nearest() const { return share < 0.5 ? *earlier : *later; }
};

Motion motionOf(const Scene& scene);

QRectF between(const QRectF& from, const QRectF& to, double share);

/// An item before and after an animation. If it appears or disappears, both pointers are the same
/// and `opacity` fades it.
template <typename Item>
struct AnimatedItem {
    const Item* before = nullptr;
    const Item* after = nullptr;
    double opacity = 1;
};

/// Matches the items of two layouts by key. Disappearing items come first, so that they are drawn
/// underneath.
template <typename Item, typename KeyOf>
std::vector<AnimatedItem<Item>> matchItems(const std::vector<Item>& earlier,
                                           const std::vector<Item>& later, double share,
                                           KeyOf keyOf)
{
    const auto find = [&](const std::vector<Item>& items, const Item& like) -> const Item* {
        const auto found = std::ranges::find(items, std::invoke(keyOf, like), keyOf);
        return found == items.end() ? nullptr : &*found;
    };
    std::vector<AnimatedItem<Item>> pairs;
    for (const Item& item : earlier) {
        if (!find(later, item)) {
            pairs.push_back({&item, &item, 1 - share});
        }
    }
    for (const Item& item : later) {
        const Item* before = find(earlier, item);
        pairs.push_back({before ? before : &item, &item, before ? 1 : share});
    }
    return pairs;
}

/// One track at one snapshot: its frame and the events so far, but nothing from the future.
struct TrackSnapshot {
    TrackSnapshot(const Story& story, const Snapshot& snapshot, int trackIndex);

    int track = 0;
    const Frame& frame;
    std::span<const Event> past;       ///< every event that has been played
    std::span<const Event> stepEvents; ///< the played events of the current step
    StepHighlight highlight;

    /// The size that a revision had before this step, if the step changed it.
    std::optional<int> previousSize(const Revision& revision) const;
    /// A revision's desired size, longest wording first: "3 desired" and "3". In the step that
    /// changed it, "4 → 3 desired" and "4 → 3".
    QStringList desiredWordings(const Revision& revision) const;
};

} // namespace rollscope::views
