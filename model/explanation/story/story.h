#pragma once

#include "model/base/limits.h"
#include "model/explanation/wording/explanation.h"
#include "model/input/scenario.h"
#include "model/input/view_kind.h"
#include "model/kubernetes/trace/event_key.h"
#include "model/kubernetes/trace/trace.h"
#include "model/simulation/analysis/pod_lives.h"
#include "model/simulation/analysis/summary.h"

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace rollscope::explanation {

/// A place on the clock that all tracks share, down to the single event.
struct Position {
    Time time = 0s;
    int track = 0;                                    ///< the one that acted last
    std::array<std::size_t, limits::tracks> played{}; ///< how many events, in each track
    bool operator==(const Position&) const = default;
};

/// One thing that a teacher would say. Tracks that do the very same share a step.
struct Step {
    Position position;              ///< once it has happened
    std::vector<int> tracks;        ///< those that act; all of them in the opening step
    std::optional<EventId> subject; ///< the event that it is about, in `position.track`
};

/// A named place on the scrubber.
struct Moment {
    std::size_t step = 0;
    Time time = 0s;
    std::string label; ///< "set image", "Recreate done", "deadline"
    bool isHarm = false;
};

/// A lesson's chapter, found in this run.
struct ChapterStart {
    std::size_t step = 0;
    std::optional<ViewKind> view;
    std::optional<int> track; ///< the one to select
    std::size_t index = 0;    ///< among the lesson's chapters
    std::optional<ViewTab> tab;
};

/// What a step is about in one track, for a view to ring.
struct Spotlight {
    std::vector<PodId> pods;
    std::vector<ReplicaSetId> replicaSets;
};

/// A position in terms that outlive an edit of the scenario.
struct Bookmark {
    Time time = 0s;
    int track = 0;
    std::optional<EventKey> event;
};

struct StoryProgress;

struct PlayedTrack {
    Trace trace;
    Summary summary; ///< of the focus
    Table<PodId, PodLife> lives;
    std::vector<Summary> others; ///< of the other Deployments that the script changes
};

/// A scenario, played and told in steps. It never changes, so threads may share it.
/// Steps count from 0 here and from 1 wherever people see them; step 0 is the opening.
class Story {
public:
    /// Simulates every track. Throws InputError past a budget, and Cancelled.
    explicit Story(Scenario scenario, const std::stop_token& stop = {},
                   StoryProgress* progress = nullptr);

    const Scenario& scenario() const { return m_scenario; }
    int trackCount() const { return static_cast<int>(m_tracks.size()); }
    const PlayedTrack& track(int index) const { return m_tracks[static_cast<std::size_t>(index)]; }
    /// When the last track ends.
    Time end() const;
    /// The notes of all its tracks, each once, with the decisive ones first.
    const std::vector<Note>& notes() const { return m_notes; }

    std::span<const Step> steps() const { return m_steps; }
    std::span<const Moment> moments() const { return m_moments; }
    std::span<const ChapterStart> chapters() const { return m_chapters; }

    /// After everything that has happened by the end of this instant.
    Position positionAt(Time time) const;
    /// The last step that has begun.
    std::size_t stepAt(const Position& position) const;
    std::size_t stepOf(int track, EventId event) const;
    /// One event on or back; the same position at either end.
    Position nextEvent(const Position& position) const;
    Position previousEvent(const Position& position) const;

    /// With its clock at the position's time.
    Frame frame(int track, const Position& position) const;
    /// What a step holds of one track's events.
    std::span<const Event> eventsOf(std::size_t step, int track) const;
    Spotlight spotlight(std::size_t step, int track) const;

    Explanation explain(std::size_t step) const;
    /// That of its step, or in the middle of a step, that of the last single event.
    Explanation explain(const Position& position) const;

    Bookmark bookmark(const Position& position) const;
    Position find(const Bookmark& bookmark) const;

private:
    Scenario m_scenario;
    std::vector<PlayedTrack> m_tracks;
    std::vector<Note> m_notes;
    std::vector<Step> m_steps;
    std::vector<Moment> m_moments;
    std::vector<ChapterStart> m_chapters;
};

/// The chapter that a step lies in; null before the first.
const ChapterStart* chapterAt(const Story& story, std::size_t step);

} // namespace rollscope::explanation
