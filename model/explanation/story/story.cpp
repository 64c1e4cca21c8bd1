#include "model/explanation/story/story.h"

#include "model/explanation/story/markers.h"
#include "model/explanation/story/steps.h"
#include "model/explanation/wording/observed_words.h"
#include "model/explanation/wording/snapshot_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/words.h"
#include "model/input/read_script.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/engine/simulate.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <set>

namespace rollscope::explanation {
namespace {

std::size_t& playedIn(Position& position, int track)
{
    return position.played[track];
}

std::size_t playedIn(const Position& position, int track)
{
    return position.played[track];
}

/// The sort key of a position: its time, then the total number of events played.
std::pair<Time, std::size_t> sortKey(const Position& position)
{
    return {position.time, std::reduce(position.played.begin(), position.played.end())};
}

/// The number of completed steps at a position. At least 1, for the opening.
std::size_t stepsDone(std::span<const Step> steps, const Position& position)
{
    const auto next = std::ranges::upper_bound(
        steps, sortKey(position), {}, [](const Step& step) { return sortKey(step.position); });
    return static_cast<std::size_t>(next - steps.begin());
}

std::vector<TrackSnapshot> snapshotsAt(const Story& story, const Position& position,
                                       std::span<const int> leftOut = {})
{
    std::vector<TrackSnapshot> snapshots;
    for (int track = 0; track < story.trackCount(); ++track) {
        if (std::ranges::count(leftOut, track) == 0) {
            const PlayedTrack& played = story.track(track);
            snapshots.push_back({story.frame(track, position), &played.summary, played.others,
                                 played.trace.requests().value_or(RequestTotals{}).harmed()});
        }
    }
    return snapshots;
}

void nameTracks(Explanation& result, const Story& story, const Position& position,
                std::span<const int> actors)
{
    if (story.trackCount() == 1) {
        return;
    }
    std::vector<std::string> names;
    for (const int track : actors) {
        names.push_back(story.track(track).trace.track().name);
    }
    nameTracksIn(result, names, story.trackCount());
    result.meanwhile = meanwhileText(snapshotsAt(story, position, actors));
}

/// What can be worked out about a real rollout.
std::vector<Note> analysisOf(std::span<const PlayedTrack> tracks, const std::stop_token& stop)
{
    const PlayedTrack& first = tracks.front();
    const Track& track = first.trace.track();
    std::vector<std::string> texts;
    if (track.observationOf(*track.focus) == nullptr) {
        return {};
    }
    for (const PlayedTrack& other : track.isRecorded ? tracks.subspan(1) : tracks.first(0)) {
        texts.push_back(modelAccuracyText(
            first.summary.figures,
            other.summary.figuresUntil(first.summary.figures.duration ? never : first.trace.end()),
            other.trace.track().name));
    }
    texts.push_back(rolloutTimeBreakdownText(first.trace));
    if (const std::optional<RollbackCost> rollback = rollbackCostOf(first.trace, stop)) {
        texts.push_back(rollbackText(*rollback, first.trace));
    }
    std::vector<Note> notes;
    for (std::string& text : texts) {
        if (!text.empty()) {
            notes.push_back({.kind = Note::Kind::Analysis,
                             .topic = Note::Topic::Other,
                             .text = std::move(text)});
        }
    }
    return notes;
}

/// Appends the requests that have failed since the previous step of the same track.
void addFailedRequests(Explanation& result, const Story& story, std::size_t step)
{
    const Step& current = story.steps()[step];
    for (const int track : current.tracks) {
        std::size_t last = step - 1;
        while (last > 0 && std::ranges::count(story.steps()[last].tracks, track) == 0) {
            --last;
        }
        const Trace& trace = story.track(track).trace;
        const std::string harm =
            requestHarmText(trace, {story.steps()[last].position.time, current.position.time});
        if (!harm.empty()) {
            const std::string where =
                current.tracks.size() > 1 ? "in “" + trace.track().name + "”, " : "";
            result.why += " " + sentenceCase(where + harm) + ".";
            return;
        }
    }
}

} // namespace

bool isBefore(const Position& one, const Position& other)
{
    return sortKey(one) < sortKey(other);
}

Story::Story(Scenario scenario, const std::stop_token& stop, StoryProgress* progress)
    : m_scenario(std::move(scenario))
{
    assert(!m_scenario.tracks.empty() && m_scenario.tracks.size() <= limits::tracks);
    StoryProgress unused;
    StoryProgress& soFar = progress != nullptr ? *progress : unused;
    soFar.tracks = static_cast<int>(m_scenario.tracks.size());
    for (const auto& track : m_scenario.tracks) {
        Trace trace = simulate(track, stop, &soFar.reached);
        std::vector<Summary> summaries = summarizeAll(trace);
        Summary focus = std::move(summaries.front());
        summaries.erase(summaries.begin());
        Table<PodId, PodLife> lives = podLives(trace);
        m_tracks.push_back(
            {std::move(trace), std::move(focus), std::move(lives), std::move(summaries)});
        soFar.reached = 0s;
        ++soFar.tracksPlayed;
    }
    std::vector<const Trace*> traces(m_tracks.size());
    std::ranges::transform(m_tracks, traces.begin(),
                           [](const PlayedTrack& played) { return &played.trace; });
    m_notes = notesOf(m_scenario, traces);

    const std::vector<Note> analysis = analysisOf(m_tracks, stop);
    m_notes.insert(std::ranges::find(m_notes, false, &Note::decisive), analysis.begin(),
                   analysis.end());
    m_steps = mergeSteps(m_tracks, stop);
    assert(!m_steps.empty() && !m_steps.front().subject);
    m_markers = markersOf(*this);
}

Time Story::end() const
{
    return m_steps.back().position.time;
}

Position Story::positionAt(Time time) const
{
    Position position{std::clamp(time, Time{}, end())};
    for (int index = 0; index < trackCount(); ++index) {
        playedIn(position, index) = track(index).trace.eventCountAt(position.time);
    }
    position.track = m_steps[stepsDone(m_steps, position) - 1].position.track;
    return position;
}

std::size_t Story::stepAt(const Position& position) const
{
    const std::size_t next = stepsDone(m_steps, position);
    if (next == m_steps.size() || m_steps[next].position.time != position.time) {
        return next - 1;
    }
    const bool hasBegun = std::ranges::any_of(m_steps[next].tracks, [&](int index) {
        const std::span<const Event> events = eventsOf(next, index);
        return !events.empty() && playedIn(position, index) > indexOf(events.front().id);
    });
    return hasBegun ? next : next - 1;
}

std::size_t Story::stepOf(int track, EventId event) const
{
    const auto holder = std::ranges::partition_point(m_steps, [&](const Step& step) {
        return playedIn(step.position, track) <= indexOf(event);
    });
    return static_cast<std::size_t>(holder - m_steps.begin());
}

Position Story::nextEvent(const Position& position) const
{
    const std::size_t next = stepsDone(m_steps, position);
    if (next == m_steps.size()) {
        return position;
    }
    // The earliest event on the way to the next step; at one time, the first track's.
    const Position& goal = m_steps[next].position;
    Position moved = goal;
    Time soonest = never;
    for (int index = 0; index < trackCount(); ++index) {
        const std::size_t played = playedIn(position, index);
        if (played < playedIn(goal, index) && track(index).trace.events()[played].at < soonest) {
            soonest = track(index).trace.events()[played].at;
            moved = {soonest, index, position.played};
            ++playedIn(moved, index);
        }
    }
    return sortKey(moved) == sortKey(goal) ? goal : moved;
}

Position Story::previousEvent(const Position& position) const
{
    const std::size_t done = stepsDone(m_steps, position);
    const bool isAtStep = sortKey(m_steps[done - 1].position) == sortKey(position);
    if (isAtStep && done == 1) {
        return position;
    }
    // Walking forwards from the step before makes the two directions visit the same positions.
    Position previous = m_steps[done - (isAtStep ? 2 : 1)].position;
    for (Position next = nextEvent(previous); sortKey(next) < sortKey(position);
         next = nextEvent(next)) {
        previous = next;
    }
    return previous;
}

Frame Story::frame(int track, const Position& position) const
{
    Frame found = this->track(track).trace.frameAfter(playedIn(position, track));
    found.now = position.time;
    return found;
}

std::span<const Event> Story::eventsOf(std::size_t step, int track) const
{
    const Step& current = m_steps[step];
    if (!current.subject || std::ranges::count(current.tracks, track) == 0) {
        return {};
    }
    const Trace& trace = this->track(track).trace;
    const std::size_t begin = std::max(playedIn(m_steps[step - 1].position, track),
                                       trace.eventCountAt(current.position.time - 1ms));
    return trace.events().subspan(begin, playedIn(current.position, track) - begin);
}

StepHighlight Story::highlight(std::size_t step, int track) const
{
    const std::span<const Event> events = eventsOf(step, track);
    if (events.empty()) {
        return {};
    }
    const Event& subject = this->track(m_steps[step].position.track).trace[*m_steps[step].subject];
    const Frame& names = this->track(track).trace.lastFrame();
    const bool isAboutPods = podOf(subject).has_value();
    std::set<PodId> pods;
    std::set<RevisionId> revisions;
    for (const Event& event : events) {
        const bool isLikeSubject = event.change.index() == subject.change.index();
        const bool follows =
            event.as<PodCreated>() != nullptr || event.as<PodDeleted>() != nullptr ||
            (subject.as<RolloutCompleted>() != nullptr && event.as<ReadinessChanged>() != nullptr);
        if (const auto pod = podOf(event)) {
            if (isAboutPods ? isLikeSubject : follows) {
                pods.insert(*pod);
            }
        } else if (const auto revision = revisionOf(event, names); revision && !isAboutPods) {
            revisions.insert(*revision);
        }
    }
    return {{pods.begin(), pods.end()}, {revisions.begin(), revisions.end()}};
}

Explanation Story::explain(std::size_t step) const
{
    const Step& current = m_steps[step];
    if (!current.subject) {
        const std::vector<TrackSnapshot> snapshots = snapshotsAt(*this, current.position);
        Explanation result = step == 0 ? explainOpening(snapshots) : explainEnding(snapshots);
        const std::string harm = requestHarmText(track(0).trace, {0s, current.position.time});
        if (trackCount() == 1 && !harm.empty()) {
            result.why += " " + sentenceCase(harm) + ".";
        }
        return result;
    }
    const int lead = current.position.track;
    Explanation result =
        explainStep(StepFacts(track(lead).trace, eventsOf(step, lead), *current.subject));
    addFailedRequests(result, *this, step);
    nameTracks(result, *this, current.position, current.tracks);
    return result;
}

Explanation Story::explain(const Position& position) const
{
    const std::size_t step = stepAt(position);
    const Trace& trace = track(position.track).trace;
    const std::size_t played = playedIn(position, position.track);
    const bool isAtEvent = played > 0 && trace.events()[played - 1].at == position.time;
    if (!isAtEvent || sortKey(position) == sortKey(m_steps[step].position)) {
        return explain(step);
    }
    // These explanations describe the event's effects, so they need the whole step.
    const Event& event = trace.events()[played - 1];
    std::span<const Event> events(&event, 1);
    if (event.as<CommandRan>() != nullptr || event.as<RevisionCreated>() != nullptr) {
        events = eventsOf(stepOf(position.track, event.id), position.track);
    }
    Explanation result = explainStep(StepFacts(trace, events, event.id));
    nameTracks(result, *this, position, std::span(&position.track, 1));
    return result;
}

Bookmark Story::bookmark(const Position& position) const
{
    const Step& step = m_steps[stepAt(position)];
    Bookmark mark{position.time, step.position.track};
    if (step.subject && step.position.time == position.time) {
        mark.event = keyOf(track(mark.track).trace, *step.subject);
    } else if (m_steps.size() > 1 && position == m_steps.back().position) {
        mark.time = never;
    }
    return mark;
}

Position Story::find(const Bookmark& bookmark) const
{
    if (bookmark.event && bookmark.track < trackCount()) {
        if (const auto event = findEvent(track(bookmark.track).trace, *bookmark.event)) {
            return m_steps[stepOf(bookmark.track, *event)].position;
        }
    }
    return bookmark.time == 0s ? m_steps.front().position : positionAt(bookmark.time);
}

ComparisonTable compareTracks(const Story& story)
{
    std::vector<ComparedTrack> tracks;
    tracks.reserve(static_cast<std::size_t>(story.trackCount()));
    for (int track = 0; track < story.trackCount(); ++track) {
        const PlayedTrack& played = story.track(track);
        tracks.push_back({&played.trace, played.summary.figures, played.others});
    }
    return comparisonTable(tracks);
}

Position matchingPositionIn(const Story& edited, const Story& original, const Position& position)
{
    Bookmark mark = original.bookmark(position);
    const Position found = edited.find(mark);
    if (found.time == position.time || mark.track >= edited.trackCount() ||
        std::ranges::equal(original.track(mark.track).trace.track().script,
                           edited.track(mark.track).trace.track().script, {}, scriptEntryTree,
                           scriptEntryTree)) {
        return found;
    }
    mark.event.reset();
    return edited.find(mark);
}

} // namespace rollscope::explanation
