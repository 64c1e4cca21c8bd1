#include "app/stage/playback/playback.h"

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

bool isSameRest(const Playback::Rest& one, const Playback::Rest& other)
{
    return one.chapter == other.chapter && one.isClosing == other.isClosing &&
           one.scene.now->position == other.scene.now->position &&
           one.scene.part == other.scene.part;
}

} // namespace

Explanation explanationShownBy(const View& view)
{
    if (std::optional<Explanation> own = view.explanation()) {
        return std::move(*own);
    }
    return view.scene().story->explain(view.scene().now->position);
}

SchedulingPart lastPartOf(const View& view, const Story& story, std::size_t step)
{
    const std::vector<SchedulingPart> parts = view.partsOf(story, step);
    return parts.empty() ? SchedulingPart::Bind : parts.back();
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
    if (m_story && !m_rest.chapter) {
        m_rest.scene.part = lastPartOf(*m_view, *m_story, step());
    }
}

void Playback::setStory(std::shared_ptr<const Story> story, const Position& position,
                        PlayedLesson lesson, std::optional<std::size_t> chapter)
{
    m_story = std::move(story);
    m_lesson = std::move(lesson);
    m_stops.clear();
    cutTo(chapter ? restAtChapter(*chapter) : restAt(position));
}

void Playback::setLesson(PlayedLesson lesson)
{
    m_lesson = std::move(lesson);
    cutTo(restAt(position()));
}

void Playback::setHidesCause(bool hides)
{
    if (std::exchange(m_hidesCause, hides) != hides && m_story) {
        cutTo(restAt(position()));
    }
}

void Playback::setSpeed(double speed)
{
    m_speed = speed;
    publish();
}

void Playback::setContinues(bool backwards, bool forwards)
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
    const Scene shown = m_movement ? m_movement->at(m_moved) : m_rest.scene;
    scene.story = shown.story;
    scene.now = shown.now;
    scene.from = shown.from;
    scene.blend = shown.blend;
    scene.part = shown.part;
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
    if (m_rest.fold) {
        return explainStop(*m_story, *m_rest.fold);
    }
    const Scene& shown = m_view->scene();
    const bool isShown = shown.story == m_story && shown.now->position == position();
    return isShown ? explanationShownBy(*m_view) : m_story->explain(position());
}

double Playback::movedShare() const
{
    return m_movement ? m_moved / m_movement->duration() : 1;
}

double Playback::closingShare() const
{
    constexpr WallTime fadeTime{350};
    if (!m_movement || m_origin.isClosing == m_rest.isClosing) {
        return m_rest.isClosing ? 1 : 0;
    }
    const WallTime fromClosing = m_rest.isClosing ? m_movement->duration() - m_moved : m_moved;
    return std::max(0.0, 1 - fromClosing / std::min(fadeTime, m_movement->duration()));
}

bool Playback::isAtStart() const
{
    return !adjacentPart(-1) && !stepBehind();
}

bool Playback::isAtEnd() const
{
    return !adjacentPart(+1) && !stepAhead();
}

bool Playback::canGoBack() const
{
    return m_lesson.chapters.empty() ? m_rest.isClosing || !isAtStart()
                                     : m_continuesBackwards || chapterBehind();
}

bool Playback::canGoOn() const
{
    return m_continuesForwards || hasRestAhead();
}

/// Without a lesson, several tracks end with their comparison.
bool Playback::hasRestAhead() const
{
    if (!m_lesson.chapters.empty()) {
        return chapterAhead().has_value();
    }
    return !isAtEnd() || (m_story->trackCount() > 1 && !m_rest.isClosing && !m_hidesCause);
}

bool Playback::hasPassed(const Barrier& barrier) const
{
    return m_rest.chapter && barrier.chapter > 0 ? *m_rest.chapter >= barrier.chapter
                                                 : step() >= barrier.step;
}

std::optional<std::size_t> Playback::chapterAhead() const
{
    for (std::size_t index = 0; index < m_lesson.chapters.size(); ++index) {
        const PlayedChapter& each = m_lesson.chapters[index];
        if (m_rest.chapter ? index > *m_rest.chapter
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
        if (m_rest.chapter ? index < *m_rest.chapter
                           : !each.isClosing && !isBefore(position(), each.position)) {
            return index;
        }
    }
    return std::nullopt;
}

void Playback::play()
{
    const bool startsAgain = !hasRestAhead();
    if (startsAgain) {
        goToFirst();
    }
    m_isPlaying = true;
    m_rested = {};
    // Otherwise, what is on the screen has been read.
    m_toRead = startsAgain ? WallTime(2000) : WallTime();
    publish();
}

void Playback::pause()
{
    // The stage pauses when it is hidden, which can be before anything has been opened.
    if (!m_story) {
        return;
    }
    m_isPlaying = false;
    m_movement.reset();
    publish();
}

void Playback::togglePlay()
{
    if (std::exchange(m_isPlaying, false)) {
        publish();
    } else {
        play();
    }
}

void Playback::resume()
{
    (this->*m_barred)();
}

void Playback::next()
{
    m_isPlaying = false;
    if (hasRestAhead()) {
        moveOn();
        return;
    }
    // A closing chapter is shown before it is left.
    const bool wasMoving = m_movement && m_rest.isClosing;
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
    } else if (m_rest.isClosing) {
        moveTo(restAt(position()));
    } else if (adjacentPart(-1)) {
        stepBack();
    } else {
        const Stop* stop = &stopOf(*stepBehind());
        if (stop->step != *stepBehind()) {
            stop = &stopOf(stop->firstStep - 1);
        }
        Rest target = enterStep(stop->step, Entry::LastPart);
        target.fold = stop->isFold() ? std::optional(*stop) : std::nullopt;
        moveTo(std::move(target));
    }
}

void Playback::stepForward()
{
    m_isPlaying = false;
    if (const auto laterPart = adjacentPart(+1)) {
        moveTo(restAtPart(*laterPart));
    } else if (const auto later = stepAhead(); !later) {
        pause();
    } else if (isBarred(*later)) {
        stopAtBarrier(&Playback::stepForward);
    } else {
        moveTo(enterStep(*later, Entry::FirstPart));
    }
}

void Playback::stepBack()
{
    m_isPlaying = false;
    if (const auto earlierPart = adjacentPart(-1)) {
        moveTo(restAtPart(*earlierPart));
    } else if (const auto earlier = stepBehind()) {
        moveTo(enterStep(*earlier, Entry::LastPart));
    } else {
        pause();
    }
}

void Playback::nextEvent()
{
    m_isPlaying = false;
    const Position later = m_story->nextEvent(position());
    isBarred(m_story->stepAt(later)) ? stopAtBarrier(&Playback::nextEvent) : moveTo(restAt(later));
}

void Playback::previousEvent()
{
    m_isPlaying = false;
    moveTo(restAt(m_story->previousEvent(position())));
}

void Playback::moveToChapter(std::size_t chapter)
{
    m_isPlaying = false;
    m_followed.reset();
    moveTo(restAtChapter(chapter));
}

void Playback::goToFirst()
{
    m_lesson.chapters.empty() ? cutTo(enterStep(0, Entry::FirstPart)) : goToChapter(0);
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
    cutTo(restAtChapter(std::min(chapter, m_lesson.chapters.size() - 1)));
}

void Playback::goToStep(std::size_t step)
{
    cutTo(restAt(m_story->steps()[std::min(step, m_story->steps().size() - 1)].position));
}

void Playback::goToPart(SchedulingPart part)
{
    cutTo(restAtPart(part));
}

void Playback::goToTime(Time time)
{
    cutTo(restAt(m_story->positionAt(std::clamp(time, Time(0s), m_story->end()))));
}

void Playback::advance(WallTime elapsed)
{
    if (m_movement) {
        m_moved += elapsed * m_speed;
        if (m_moved >= m_movement->duration()) {
            m_movement.reset();
            m_isPlaying = m_isPlaying && hasRestAhead();
        }
    } else if (m_isPlaying) {
        m_rested += elapsed * m_speed;
        if (m_rested >= m_toRead) {
            moveOn();
            return;
        }
    }
    publish();
}

Playback::Rest Playback::restAt(const Position& position) const
{
    auto snapshot = std::make_shared<const Snapshot>(*m_story, position, m_hidesCause);
    const SchedulingPart last = lastPartOf(*m_view, *m_story, snapshot->step);
    return {
        .scene = {
            .story = m_story, .now = std::move(snapshot), .hideCause = m_hidesCause, .part = last}};
}

Playback::Rest Playback::restAtChapter(std::size_t chapter) const
{
    return {.scene = sceneOfChapter({.story = m_story}, m_lesson.chapters[chapter]),
            .chapter = chapter,
            .isClosing = m_lesson.chapters[chapter].isClosing};
}

Playback::Rest Playback::restAtPart(SchedulingPart part) const
{
    return {
        .scene = {
            .story = m_story, .now = m_rest.scene.now, .hideCause = m_hidesCause, .part = part}};
}

Playback::Rest Playback::enterStep(std::size_t step, Entry entry)
{
    if (const auto track = m_view->trackFor(*m_story, step)) {
        emit trackWanted(*track);
    }
    Rest entered = restAt(m_story->steps()[step].position);
    const std::vector<SchedulingPart> parts = m_view->partsOf(*m_story, step);
    if (entry == Entry::FirstPart && !parts.empty()) {
        entered.scene.part = parts.front();
    }
    return entered;
}

std::optional<SchedulingPart> Playback::adjacentPart(int offset) const
{
    if (position().time != m_story->steps()[step()].position.time) {
        return std::nullopt;
    }
    const std::vector<SchedulingPart> parts = m_view->partsOf(*m_story, step());
    const auto current = std::ranges::find(parts, part());
    const std::ptrdiff_t index = current - parts.begin() + offset;
    if (current == parts.end() || index < 0 || index >= std::ssize(parts)) {
        return std::nullopt;
    }
    return parts[static_cast<std::size_t>(index)];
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

const Stop& Playback::stopOf(std::size_t step) const
{
    if (m_stops.empty()) {
        m_stops = stopsOf(*m_story);
    }
    return *std::ranges::lower_bound(m_stops, step, {}, &Stop::step);
}

bool Playback::isBarred(std::size_t target) const
{
    return m_barrier && target >= m_barrier->step;
}

void Playback::stopAtBarrier(Command command)
{
    const bool wasPlaying = m_isPlaying;
    m_barred = wasPlaying ? &Playback::play : command;
    pause();
    emit barrierReached(wasPlaying);
}

void Playback::moveOn()
{
    const std::optional<std::size_t> later = chapterAhead();
    if (!later) {
        moveOnByStops();
        return;
    }
    if (m_barrier && m_barrier->chapter > 0 && *later >= m_barrier->chapter) {
        stopAtBarrier(&Playback::next);
    } else if (m_barrier && m_barrier->chapter == 0 && isBarred(m_lesson.chapters[*later].step)) {
        isBarred(step() + 1) ? stopAtBarrier(&Playback::next)
                             : moveTo(enterStep(m_barrier->step - 1, Entry::LastPart));
    } else {
        m_followed.reset();
        moveTo(restAtChapter(*later));
    }
}

void Playback::moveOnByStops()
{
    if (const auto laterPart = adjacentPart(+1)) {
        moveTo(restAtPart(*laterPart));
        return;
    }
    const std::optional<std::size_t> later = stepAhead();
    if (!later) {
        moveTo({.scene = m_rest.scene, .isClosing = m_story->trackCount() > 1});
    } else if (isBarred(*later)) {
        stopAtBarrier(&Playback::next);
    } else if (const Stop stop = stopOf(*later); isBarred(stop.step)) {
        moveTo(enterStep(m_barrier->step - 1, Entry::LastPart));
    } else {
        Rest target = enterStep(stop.step, stop.isFold() ? Entry::LastPart : Entry::FirstPart);
        target.fold = stop.isFold() ? std::optional(stop) : std::nullopt;
        moveTo(std::move(target));
    }
}

void Playback::moveTo(Rest target)
{
    // A movement that is turned round goes back from where it has got to.
    const WallTime skipped =
        m_movement && isSameRest(target, m_origin) ? m_movement->duration() - m_moved : WallTime();
    m_origin = std::exchange(m_rest, std::move(target));
    ++m_moveCount;
    m_movement.reset();
    if (!m_isMotionReduced && !isSameRest(m_origin, m_rest)) {
        m_movement.emplace(m_origin.scene, m_rest.scene);
        m_moved = skipped;
    } else {
        m_isPlaying = m_isPlaying && hasRestAhead();
    }
    if (m_isPlaying) {
        m_rested = {};
        m_toRead = readingTime(m_rest.chapter ? m_lesson.chapters[*m_rest.chapter].caption
                                              : captionOf(explanation()));
    }
    publish();
}

void Playback::cutTo(Rest target)
{
    m_rest = std::move(target);
    ++m_moveCount;
    pause();
}

/// Asks once for the view and the track of each chapter, so that the user can then choose others.
void Playback::followDisplay()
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

void Playback::publish()
{
    constexpr auto frameTime = 16ms;
    m_sinceTick.start();
    if (m_movement) {
        m_timer.start(frameTime);
    } else if (m_isPlaying) {
        m_timer.start(std::chrono::ceil<std::chrono::milliseconds>(
            std::max(m_toRead - m_rested, WallTime()) / m_speed));
    } else {
        m_timer.stop();
    }
    followDisplay();
    emit changed();
}

} // namespace rollscope::app
