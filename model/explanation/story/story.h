#pragma once

#include "model/base/limits.h"
#include "model/base/time.h"
#include "model/explanation/wording/comparison_words.h"
#include "model/explanation/wording/explanation.h"
#include "model/explanation/wording/step_topic.h"
#include "model/input/scenario.h"
#include "model/input/view_kind.h"
#include "model/kubernetes/trace/event.h"
#include "model/kubernetes/trace/trace.h"
#include "model/simulation/analysis/pod_lives.h"
#include "model/simulation/analysis/summary.h"

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace rollscope::explanation {

/// A point in a story: a time, and how many events each track has played.
struct Position {
    Time time = 0s;
    int track = 0;                                    ///< the track of the latest event
    std::array<std::size_t, limits::tracks> played{}; ///< events played in each track
    bool operator==(const Position&) const = default;
};

/// The order in which positions are played.
bool isBefore(const Position& one, const Position& other);

/// A group of events with one explanation. Tracks that do exactly the same share a step.
struct Step {
    Position position;              ///< just after the step
    std::vector<int> tracks;        ///< the tracks that take part; all in the opening step
    std::optional<EventId> subject; ///< the event that it is about, in `position.track`
    std::optional<StepTopic> topic; ///< set if there is a subject
};

/// A labelled marker on the timeline.
struct TimelineMarker {
    std::size_t step = 0;
    Time time = 0s;
    std::string label; ///< "set image", "Recreate done", "deadline"
    bool isHarm = false;
    bool isDivergence = false; ///< two tracks start to differ here
};

/// The objects that a view highlights for a step.
struct StepHighlight {
    std::vector<PodId> pods;
    std::vector<RevisionId> revisions;
};

/// A position that can be found again after the scenario is edited.
struct Bookmark {
    Time time = 0s;
    int track = 0;
    std::optional<EventKey> event;
};

/// The progress of Story's constructor. Another thread may read it.
struct StoryProgress {
    std::atomic<int> tracks = 0; ///< 0 until the scenario has been read
    std::atomic<int> tracksPlayed = 0;
    std::atomic<Time> reached = Time(0); ///< in the track that is being simulated
};

struct PlayedTrack {
    Trace trace;
    Summary summary; ///< of the focus
    Table<PodId, PodLife> lives;
    std::vector<Summary> others; ///< of the other workloads that the script changes
};

/// The simulated tracks of a scenario, divided into steps. Immutable, so threads may share it.
/// Steps count from 0 here and from 1 in the user interface; step 0 is the opening.
class Story {
public:
    /// Simulates every track. Throws InputError if a run exceeds its limits, or Cancelled.
    explicit Story(Scenario scenario, const std::stop_token& stop = {},
                   StoryProgress* progress = nullptr);

    const Scenario& scenario() const { return m_scenario; }
    int trackCount() const { return static_cast<int>(m_tracks.size()); }
    const PlayedTrack& track(int index) const { return m_tracks[index]; }
    /// When the last track ends.
    Time end() const;
    /// The notes of all its tracks, each once, with the decisive ones first.
    const std::vector<Note>& notes() const { return m_notes; }

    std::span<const Step> steps() const { return m_steps; }
    std::span<const TimelineMarker> markers() const { return m_markers; }

    /// The position after all events up to and including this time.
    Position positionAt(Time time) const;
    /// The last step that has begun.
    std::size_t stepAt(const Position& position) const;
    std::size_t stepOf(int track, EventId event) const;
    /// Moves by one event. Returns the same position at either end.
    Position nextEvent(const Position& position) const;
    Position previousEvent(const Position& position) const;

    /// A track's state at a position, with Frame::now set to the position's time.
    Frame frame(int track, const Position& position) const;
    /// The events of one track that belong to a step.
    std::span<const Event> eventsOf(std::size_t step, int track) const;
    StepHighlight highlight(std::size_t step, int track) const;

    Explanation explain(std::size_t step) const;
    /// Explains the step at a position or, in the middle of a step, the last event played.
    Explanation explain(const Position& position) const;

    Bookmark bookmark(const Position& position) const;
    Position find(const Bookmark& bookmark) const;

private:
    Scenario m_scenario;
    std::vector<PlayedTrack> m_tracks;
    std::vector<Note> m_notes;
    std::vector<Step> m_steps;
    std::vector<TimelineMarker> m_markers;
};

/// Maps a position in `original` to the matching one in `edited`. Matches by event, or by time if
/// the script changed, since a similar event at another time then has a different cause.
Position matchingPositionIn(const Story& edited, const Story& original, const Position& position);

/// The table that compares the tracks' results.
ComparisonTable compareTracks(const Story& story);

} // namespace rollscope::explanation
