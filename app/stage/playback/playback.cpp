#include "app/stage/playback/playback.h"

#include <QEasingCurve>

#include <algorithm>
#include <numeric>

namespace rollscope::app {
namespace {

/// Orders the positions of one story.
std::pair<std::size_t, Time> progressOf(const Position& position)
{
    return {std::reduce(position.played.begin(), position.played.end()), position.time};
}

} // namespace

Explanation explanationShownBy(const View& view)
{
    if (view.scene().hideCause) {
        return {.actor = "Challenge",
                .headline = "Find the cause",
                .why = "Investigate with kubectl. The explanations return once it is fixed."};
    }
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

Playback::Playback(QObject* parent) : QObject(parent)
{
    m_timer.setSingleShot(true);
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, [this] { advance(WallTime(m_sinceTick.restart())); });
}

void Playback::setView(const View* view)
{
    m_view = view;
    if (m_story) {
        m_part = lastPartOf(*m_view, *m_story, step());
    }
}

void Playback::setStory(std::shared_ptr<const Story> story, const Position& position)
{
    m_story = std::move(story);
    jumpTo(position, Motion::Cut);
}

void Playback::setHidesCause(bool hides)
{
    if (std::exchange(m_hidesCause, hides) != hides && m_story) {
        moveTo(position(), Motion::Cut);
    }
}

void Playback::setSpeed(double speed)
{
    m_speed = speed;
    publish();
}

void Playback::applyTo(Scene& scene) const
{
    scene.story = m_story;
    scene.now = m_now;
    scene.hideCause = m_hidesCause;
    scene.part = m_part;
    scene.from = m_from;
    // A curve that is symmetric about its middle looks the same backwards.
    scene.blend =
        m_from ? QEasingCurve(QEasingCurve::InOutQuad).valueForProgress(m_moved / motionTime) : 1;
}

bool Playback::isAtStart() const
{
    return !adjacentPart(-1) && !stepBehind();
}

bool Playback::isAtEnd() const
{
    return !adjacentPart(+1) && !stepAhead();
}

void Playback::play()
{
    m_isPlaying = true;
    if (isAtEnd()) {
        enterStep(0, Entry::FirstPart);
        dwell();
    } else {
        m_dwellLeft = {}; // what is on the screen has been read
    }
    publish();
}

void Playback::pause()
{
    stopPlaying();
    publish();
}

void Playback::stepForward()
{
    stopPlaying();
    walkForward();
    publish();
}

void Playback::stepBack()
{
    stopPlaying();
    if (const auto earlierPart = adjacentPart(-1)) {
        moveToPart(*earlierPart);
    } else if (const auto earlierStep = stepBehind()) {
        enterStep(*earlierStep, Entry::LastPart);
    }
    publish();
}

void Playback::nextEvent()
{
    const Position next = m_story->nextEvent(position());
    stopPlaying();
    pausesAtBarrier(m_story->stepAt(next)) ? publish() : jumpTo(next, Motion::Eased);
}

void Playback::previousEvent()
{
    jumpTo(m_story->previousEvent(position()), Motion::Eased);
}

void Playback::goToFirst()
{
    stopPlaying();
    enterStep(0, Entry::FirstPart);
    publish();
}

void Playback::goToLast()
{
    goToStep(m_story->steps().size() - 1);
}

void Playback::goToStep(std::size_t step)
{
    jumpTo(m_story->steps()[std::min(step, m_story->steps().size() - 1)].position, Motion::Eased);
}

void Playback::goToPart(SchedulingPart part)
{
    m_part = part;
    pause();
}

void Playback::goToTime(Time time)
{
    jumpTo(m_story->positionAt(std::clamp(time, Time(0s), m_story->end())), Motion::Cut);
}

void Playback::advance(WallTime elapsed)
{
    m_moved += elapsed;
    if (m_moved >= motionTime) {
        m_from.reset();
    }
    if (m_isPlaying) {
        playOn(elapsed * m_speed);
    }
    publish();
}

std::optional<SchedulingPart> Playback::adjacentPart(int offset) const
{
    if (position().time != m_story->steps()[step()].position.time) {
        return std::nullopt;
    }
    const std::vector<SchedulingPart> parts = m_view->partsOf(*m_story, step());
    const auto current = std::ranges::find(parts, m_part);
    const std::ptrdiff_t index = current - parts.begin() + offset;
    if (current == parts.end() || index < 0 || index >= std::ssize(parts)) {
        return std::nullopt;
    }
    return parts[static_cast<std::size_t>(index)];
}

/// The next step, or the current one if the playhead is partway through its events.
std::optional<std::size_t> Playback::stepAhead() const
{
    if (progressOf(position()) < progressOf(m_story->steps()[step()].position)) {
        return step();
    }
    return step() + 1 < m_story->steps().size() ? std::optional(step() + 1) : std::nullopt;
}

/// The previous step, or the current one if the playhead is in the idle time after it.
std::optional<std::size_t> Playback::stepBehind() const
{
    if (progressOf(position()) > progressOf(m_story->steps()[step()].position)) {
        return step();
    }
    return step() > 0 ? std::optional(step() - 1) : std::nullopt;
}

bool Playback::pausesAtBarrier(std::optional<std::size_t> next)
{
    if (!next || next != m_barrier) {
        return false;
    }
    const bool wasPlaying = m_isPlaying;
    stopPlaying();
    emit barrierReached(wasPlaying);
    return true;
}

void Playback::walkForward()
{
    if (const auto laterPart = adjacentPart(+1)) {
        moveToPart(*laterPart);
    } else if (const auto laterStep = stepAhead(); laterStep && !pausesAtBarrier(laterStep)) {
        enterStep(*laterStep, Entry::FirstPart);
    }
}

void Playback::enterStep(std::size_t step, Entry entry)
{
    const ChapterStart* left = chapterAt(*m_story, m_now->step);
    const ChapterStart* entered = chapterAt(*m_story, step);
    moveTo(m_story->steps()[step].position, Motion::Eased);
    const ChapterStart begun = entered && entered != left ? *entered : ChapterStart();
    if (begun.view) {
        emit viewWanted(*begun.view);
    }
    if (const auto track = begun.track ? begun.track : m_view->trackFor(*m_story, step)) {
        emit trackWanted(*track);
    }
    const std::vector<SchedulingPart> parts = m_view->partsOf(*m_story, step);
    if (entry == Entry::FirstPart && !parts.empty()) {
        m_part = parts.front();
    }
}

void Playback::moveTo(const Position& position, Motion motion)
{
    const bool isEased =
        motion == Motion::Eased && !m_isMotionReduced && position != m_now->position;
    m_from = isEased ? m_now : nullptr;
    m_moved = {};
    m_now = std::make_shared<const Snapshot>(*m_story, position, m_hidesCause);
    m_part = lastPartOf(*m_view, *m_story, step());
}

void Playback::moveToPart(SchedulingPart part)
{
    m_from = m_isMotionReduced ? nullptr : m_now;
    m_moved = {};
    m_part = part;
}

void Playback::jumpTo(const Position& position, Motion motion)
{
    stopPlaying();
    moveTo(position, motion);
    publish();
}

void Playback::playOn(WallTime elapsed)
{
    if (m_fastForward) {
        m_fastForward->elapsed += elapsed;
    } else if (m_dwellLeft -= elapsed; m_dwellLeft > WallTime{}) {
        return;
    } else if (const auto next = stepAhead(); next && !adjacentPart(+1)) {
        // Pause before the idle time, because the question may be how long it lasts.
        if (pausesAtBarrier(next)) {
            return;
        }
        m_fastForward = FastForward{position().time, m_story->steps()[*next].position.time};
    }

    if (m_fastForward) {
        const Duration idle = m_fastForward->to - m_fastForward->from;
        if (m_fastForward->elapsed < fastForwardTime(idle)) {
            Position passing = position();
            passing.time =
                m_fastForward->from + std::chrono::floor<Duration>(
                                          idle * (m_fastForward->elapsed / fastForwardTime(idle)));
            moveTo(passing, Motion::Cut);
            return;
        }
        m_fastForward.reset();
    }
    walkForward();
    if (isAtEnd()) {
        stopPlaying();
    } else {
        dwell();
    }
}

void Playback::dwell()
{
    emit changed(); // the view's words depend on its scene
    m_dwellLeft = readingTime(*m_story, step(), explanationShownBy(*m_view));
}

void Playback::stopPlaying()
{
    m_isPlaying = false;
    m_fastForward.reset();
}

void Playback::publish()
{
    scheduleTick();
    emit changed();
}

void Playback::scheduleTick()
{
    constexpr auto frameTime = 16ms;
    m_sinceTick.start();
    if (m_from || m_fastForward) {
        m_timer.start(frameTime);
    } else if (m_isPlaying) {
        m_timer.start(std::chrono::ceil<std::chrono::milliseconds>(m_dwellLeft / m_speed));
    } else {
        m_timer.stop();
    }
}

} // namespace rollscope::app
