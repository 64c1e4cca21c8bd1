#include "app/stage/playback/playback.h"

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

bool isSameState(const Playback::PlayheadState& one, const Playback::PlayheadState& other)
{
    return one.chapter == other.chapter && one.isClosing == other.isClosing &&
           one.scene.now->position == other.scene.now->position &&
           one.scene.phase == other.scene.phase;
}

} // namespace

Explanation explanationShownBy(const View& view)
{
    if (std::optional<Explanation> own = view.explanation()) {
        return std::move(*own);
    }
    return view.scene().story->explain(view.scene().now->position);
}

SchedulingPhase lastPhaseOf(const View& view, const Story& story, std::size_t step)
{
    const std::vector<SchedulingPhase> phases = view.phasesOf(story, step);
    return phases.empty() ? SchedulingPhase::Bind : phases.back();
}

WallTime readingTime(const Caption& caption)
{
    // About 250 words a minute.
    constexpr WallTime perCharacter{40};
    constexpr WallTime toLookAtThePicture{1000};
    return toLookAtThePicture + perCharacter * static_cast<double>(characterCount(caption));
}

Playback::Playback(QObject* parent) : QObject(parent)
{
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, [this] { advance(WallTime(m_sinceTick.restart())); });
}

void Playback::setView(const View* view)
{
    m_view = view;
    if (m_story && !m_targetState.chapter) {
        m_targetState.scene.phase = lastPhaseOf(*m_view, *m_story, step());
    }
}

void Playback::setStory(std::shared_ptr<const Story> story, const Position& position,
                        PlayedLesson lesson, std::optional<std::size_t> chapter)
{
    m_story = std::move(story);
    m_lesson = std::move(lesson);
    m_stops.clear();
    cutTo(chapter ? stateAtChapter(*chapter) : stateAt(position));
}

void Playback::setLesson(PlayedLesson lesson)
{
    m_lesson = std::move(lesson);
    cutTo(stateAt(position()));
}

void Playback::setHidesCause(bool hides)
{
    if (std::exchange(m_hidesCause, hides) != hides && m_story) {
        cutTo(stateAt(position()));
    }
}

void Playback::setSpeed(double speed)
{
    m_speed = speed;
    updateTimerAndNotify();
}

void Playback::setContinuesPastEnds(bool backwards, bool forwards)
{
    const bool isNew = backwards != m_continuesBackwards || forwards != m_continuesForwards;
    m_continuesBackwards = backwards;
    m_continuesForwards = forwards;
    if (isNew && m_story) {
        emit changed();
    }
}

void Playback::applyTo(Scene& scene) const
{
    const Scene shown = m_movement ? m_movement->at(m_moved) : m_targetState.scene;
    scene.story = shown.story;
    scene.now = shown.now;
    scene.from = shown.from;
    scene.blend = shown.blend;
    scene.phase = shown.phase;
    scene.hideCause = m_hidesCause;
    scene.display = shown.display;
    scene.displayFrom = shown.displayFrom;
    scene.displayBlend = shown.displayBlend;
    scene.emphasis = shown.emphasis;
    scene.emphasisFrom = shown.emphasisFrom;
}

Explanation Playback::explanation() const
{
    if (m_hidesCause) {
        return {.headline = "Find the cause",
                .why = "Investigate with kubectl. The explanations return once it is fixed."};
    }
    if (m_targetState.fold) {
        return explainStop(*m_story, *m_targetState.fold);
    }
    const Scene& shown = m_view->scene();
    const bool isShown = shown.story == m_story && shown.now->position == position();
    return isShown ? explanationShownBy(*m_view) : m_story->explain(position());
}

double Playback::movementProgress() const
{
    return m_movement ? m_moved / m_movement->duration() : 1;
}

double Playback::closingOpacity() const
{
    constexpr WallTime fadeTime{350};
    if (!m_movement || m_origin.isClosing == m_targetState.isClosing) {
        return m_targetState.isClosing ? 1 : 0;
    }
    const WallTime fromClosing =
        m_targetState.isClosing ? m_movement->duration() - m_moved : m_moved;
    return std::max(0.0, 1 - fromClosing / std::min(fadeTime, m_movement->duration()));
}

bool Playback::isAtStart() const
{
    return !adjacentPhase(-1) && !stepBehind();
}

bool Playback::isAtEnd() const
{
    return !adjacentPhase(+1) && !stepAhead();
}

bool Playback::canGoBack() const
{
    return m_lesson.chapters.empty() ? m_targetState.isClosing || !isAtStart()
                                     : m_continuesBackwards || chapterBehind();
}

bool Playback::canGoOn() const
{
    return m_continuesForwards || hasNextState();
}

/// Without a lesson, several tracks end with their comparison.
bool Playback::hasNextState() const
{
    if (!m_lesson.chapters.empty()) {
        return chapterAhead().has_value();
    }
    return !isAtEnd() || (m_story->trackCount() > 1 && !m_targetState.isClosing && !m_hidesCause);
}

bool Playback::hasPassed(const QuestionPosition& question) const
{
    return m_targetState.chapter && question.chapter > 0
               ? *m_targetState.chapter >= question.chapter
               : step() >= question.step;
}

std::optional<std::size_t> Playback::chapterAhead() const
{
    for (std::size_t index = 0; index < m_lesson.chapters.size(); ++index) {
        const PlayedChapter& each = m_lesson.chapters[index];
        if (m_targetState.chapter ? index > *m_targetState.chapter
                                  : each.isClosing || isBefore(position(), each.position)) {
            return index;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> Playback::chapterBehind() const
{
    for (std::size_t index = m_lesson.chapters.size(); index-- > 0;) {
        const PlayedChapter& each = m_lesson.chapters[index];
        if (m_targetState.chapter ? index < *m_targetState.chapter
                                  : !each.isClosing && !isBefore(position(), each.position)) {
            return index;
        }
    }
    return std::nullopt;
}

void Playback::play()
{
    const bool startsAgain = !hasNextState();
    if (startsAgain) {
        goToFirst();
    }
    m_isPlaying = true;
    m_timeOnCaption = {};
    // Otherwise, what is on the screen has been read.
    m_toRead = startsAgain ? WallTime(2000) : WallTime();
    updateTimerAndNotify();
}

void Playback::pause()
{
    // The stage pauses when it is hidden, which can be before anything has been opened.
    if (!m_story) {
        return;
    }
    m_isPlaying = false;
    m_movement.reset();
    updateTimerAndNotify();
}

void Playback::togglePlay()
{
    if (std::exchange(m_isPlaying, false)) {
        updateTimerAndNotify();
    } else {
        play();
    }
}

void Playback::resumeAfterQuestion()
{
    (this->*m_interruptedCommand)();
}

void Playback::next()
{
    m_isPlaying = false;
    if (hasNextState()) {
        moveOn();
        return;
    }
    // A closing chapter is shown before it is left.
    const bool wasMoving = m_movement && m_targetState.isClosing;
    pause();
    if (m_continuesForwards && !wasMoving) {
        emit endPassed();
    }
}

void Playback::back()
{
    m_isPlaying = false;
    if (const std::optional<std::size_t> earlier = chapterBehind()) {
        moveToChapter(*earlier);
    } else if (!canGoBack()) {
        pause();
    } else if (!m_lesson.chapters.empty()) {
        emit startPassed();
    } else if (m_targetState.isClosing) {
        moveTo(stateAt(position()));
    } else if (adjacentPhase(-1)) {
        stepBack();
    } else {
        const PlaybackStop* stop = &stopOf(*stepBehind());
        if (stop->step != *stepBehind()) {
            stop = &stopOf(stop->firstStep - 1);
        }
        PlayheadState target = enterStep(stop->step, Entry::LastPhase);
        target.fold = stop->hasRepeatedSteps() ? std::optional(*stop) : std::nullopt;
        moveTo(std::move(target));
    }
}

void Playback::stepForward()
{
    m_isPlaying = false;
    if (const auto laterPhase = adjacentPhase(+1)) {
        moveTo(stateAtPhase(*laterPhase));
    } else if (const auto later = stepAhead(); !later) {
        pause();
    } else if (reachesQuestion(*later)) {
        stopForQuestion(&Playback::stepForward);
    } else {
        moveTo(enterStep(*later, Entry::FirstPhase));
    }
}

void Playback::stepBack()
{
    m_isPlaying = false;
    if (const auto earlierPhase = adjacentPhase(-1)) {
        moveTo(stateAtPhase(*earlierPhase));
    } else if (const auto earlier = stepBehind()) {
        moveTo(enterStep(*earlier, Entry::LastPhase));
    } else {
        pause();
    }
}

void Playback::nextEvent()
{
    m_isPlaying = false;
    const Position later = m_story->nextEvent(position());
    reachesQuestion(m_story->stepAt(later)) ? stopForQuestion(&Playback::nextEvent)
                                            : moveTo(stateAt(later));
}

void Playback::previousEvent()
{
    m_isPlaying = false;
    moveTo(stateAt(m_story->previousEvent(position())));
}

void Playback::moveToChapter(std::size_t chapter)
{
    m_isPlaying = false;
    m_followed.reset();
    moveTo(stateAtChapter(chapter));
}

void Playback::goToFirst()
{
    m_lesson.chapters.empty() ? cutTo(enterStep(0, Entry::FirstPhase)) : goToChapter(0);
    emit restarted();
}

void Playback::goToLast()
{
    m_lesson.chapters.empty() ? goToStep(m_story->steps().size() - 1)
                              : goToChapter(m_lesson.chapters.size() - 1);
}

void Playback::goToChapter(std::size_t chapter)
{
    m_followed.reset();
    cutTo(stateAtChapter(std::min(chapter, m_lesson.chapters.size() - 1)));
}

void Playback::goToStep(std::size_t step)
{
    cutTo(stateAt(m_story->steps()[std::min(step, m_story->steps().size() - 1)].position));
}

void Playback::goToPhase(SchedulingPhase phase)
{
    cutTo(stateAtPhase(phase));
}

void Playback::goToTime(Time time)
{
    cutTo(stateAt(m_story->positionAt(std::clamp(time, Time(0s), m_story->end()))));
}

void Playback::advance(WallTime elapsed)
{
    if (m_movement) {
        m_moved += elapsed * m_speed;
        if (m_moved >= m_movement->duration()) {
            m_movement.reset();
            m_isPlaying = m_isPlaying && hasNextState();
        }
    } else if (m_isPlaying) {
        m_timeOnCaption += elapsed * m_speed;
        if (m_timeOnCaption >= m_toRead) {
            moveOn();
            return;
        }
    }
    updateTimerAndNotify();
}

Playback::PlayheadState Playback::stateAt(const Position& position) const
{
    auto snapshot = std::make_shared<const Snapshot>(*m_story, position, m_hidesCause);
    const SchedulingPhase last = lastPhaseOf(*m_view, *m_story, snapshot->step);
    return {.scene = {.story = m_story,
                      .now = std::move(snapshot),
                      .hideCause = m_hidesCause,
                      .phase = last}};
}

Playback::PlayheadState Playback::stateAtChapter(std::size_t chapter) const
{
    return {.scene = sceneOfChapter({.story = m_story}, m_lesson.chapters[chapter]),
            .chapter = chapter,
            .isClosing = m_lesson.chapters[chapter].isClosing};
}

Playback::PlayheadState Playback::stateAtPhase(SchedulingPhase phase) const
{
    return {.scene = {.story = m_story,
                      .now = m_targetState.scene.now,
                      .hideCause = m_hidesCause,
                      .phase = phase}};
}

Playback::PlayheadState Playback::enterStep(std::size_t step, Entry entry)
{
    if (const auto track = m_view->trackFor(*m_story, step)) {
        emit trackWanted(*track);
    }
    PlayheadState entered = stateAt(m_story->steps()[step].position);
    const std::vector<SchedulingPhase> phases = m_view->phasesOf(*m_story, step);
    if (entry == Entry::FirstPhase && !phases.empty()) {
        entered.scene.phase = phases.front();
    }
    return entered;
}

std::optional<SchedulingPhase> Playback::adjacentPhase(int offset) const
{
    if (position().time != m_story->steps()[step()].position.time) {
        return std::nullopt;
    }
    const std::vector<SchedulingPhase> phases = m_view->phasesOf(*m_story, step());
    const auto current = std::ranges::find(phases, phase());
    const std::ptrdiff_t index = current - phases.begin() + offset;
    if (current == phases.end() || index < 0 || index >= std::ssize(phases)) {
        return std::nullopt;
    }
    return phases[static_cast<std::size_t>(index)];
}

/// The next step, or the current one if the playhead is partway through its events.
std::optional<std::size_t> Playback::stepAhead() const
{
    if (isBefore(position(), m_story->steps()[step()].position)) {
        return step();
    }
    return step() + 1 < m_story->steps().size() ? std::optional(step() + 1) : std::nullopt;
}

/// The previous step, or the current one if the playhead is in the idle time after it.
std::optional<std::size_t> Playback::stepBehind() const
{
    if (isBefore(m_story->steps()[step()].position, position())) {
        return step();
    }
    return step() > 0 ? std::optional(step() - 1) : std::nullopt;
}

const PlaybackStop& Playback::stopOf(std::size_t step) const
{
    if (m_stops.empty()) {
        m_stops = stopsOf(*m_story);
    }
    return *std::ranges::lower_bound(m_stops, step, {}, &PlaybackStop::step);
}

bool Playback::reachesQuestion(std::size_t target) const
{
    return m_nextQuestion && target >= m_nextQuestion->step;
}

void Playback::stopForQuestion(Command command)
{
    const bool wasPlaying = m_isPlaying;
    m_interruptedCommand = wasPlaying ? &Playback::play : command;
    pause();
    emit questionReached(wasPlaying);
}

void Playback::moveOn()
{
    const std::optional<std::size_t> later = chapterAhead();
    if (!later) {
        moveOnByStops();
        return;
    }
    if (m_nextQuestion && m_nextQuestion->chapter > 0 && *later >= m_nextQuestion->chapter) {
        stopForQuestion(&Playback::next);
    } else if (m_nextQuestion && m_nextQuestion->chapter == 0 &&
               reachesQuestion(m_lesson.chapters[*later].step)) {
        reachesQuestion(step() + 1) ? stopForQuestion(&Playback::next)
                                    : moveTo(enterStep(m_nextQuestion->step - 1, Entry::LastPhase));
    } else {
        m_followed.reset();
        moveTo(stateAtChapter(*later));
    }
}

void Playback::moveOnByStops()
{
    if (const auto laterPhase = adjacentPhase(+1)) {
        moveTo(stateAtPhase(*laterPhase));
        return;
    }
    const std::optional<std::size_t> later = stepAhead();
    if (!later) {
        moveTo({.scene = m_targetState.scene, .isClosing = m_story->trackCount() > 1});
    } else if (reachesQuestion(*later)) {
        stopForQuestion(&Playback::next);
    } else if (const PlaybackStop stop = stopOf(*later); reachesQuestion(stop.step)) {
        moveTo(enterStep(m_nextQuestion->step - 1, Entry::LastPhase));
    } else {
        PlayheadState target =
            enterStep(stop.step, stop.hasRepeatedSteps() ? Entry::LastPhase : Entry::FirstPhase);
        target.fold = stop.hasRepeatedSteps() ? std::optional(stop) : std::nullopt;
        moveTo(std::move(target));
    }
}

void Playback::moveTo(PlayheadState target)
{
    // A movement that is turned round goes back from where it has got to.
    const WallTime skipped =
        m_movement && isSameState(target, m_origin) ? m_movement->duration() - m_moved : WallTime();
    m_origin = std::exchange(m_targetState, std::move(target));
    ++m_moveCount;
    m_movement.reset();
    if (!m_isMotionReduced && !isSameState(m_origin, m_targetState)) {
        m_movement.emplace(m_origin.scene, m_targetState.scene);
        m_moved = skipped;
    } else {
        m_isPlaying = m_isPlaying && hasNextState();
    }
    if (m_isPlaying) {
        m_timeOnCaption = {};
        m_toRead =
            readingTime(m_targetState.chapter ? m_lesson.chapters[*m_targetState.chapter].caption
                                              : captionOf(explanation()));
    }
    updateTimerAndNotify();
}

void Playback::cutTo(PlayheadState target)
{
    m_targetState = std::move(target);
    ++m_moveCount;
    pause();
}

/// Asks once for the view and the track of each chapter, so that the user can then choose others.
void Playback::requestChapterViewAndTrack()
{
    Scene shown;
    applyTo(shown);
    const ChapterDisplay* display = shown.nearestDisplay();
    if (!display) {
        return;
    }
    const std::pair wanted(display->view, display->track);
    if (std::exchange(m_followed, wanted) != wanted) {
        emit trackWanted(wanted.second);
        emit viewWanted(wanted.first);
    }
}

void Playback::updateTimerAndNotify()
{
    constexpr auto frameTime = 16ms;
    m_sinceTick.start();
    if (m_movement) {
        m_timer.start(frameTime);
    } else if (m_isPlaying) {
        m_timer.start(std::chrono::ceil<std::chrono::milliseconds>(
            std::max(m_toRead - m_timeOnCaption, WallTime()) / m_speed));
    } else {
        m_timer.stop();
    }
    requestChapterViewAndTrack();
    emit changed();
}

} // namespace rollscope::app
