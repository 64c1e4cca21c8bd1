#pragma once

#include "app/stage/playback/pacing.h"
#include "views/common/view.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include <memory>
#include <optional>

namespace rollscope::app {

/// The view's own explanation of its scene if it has one, otherwise the story's.
Explanation explanationShownBy(const View& view);

/// The final part of a step. Jumping to a step shows this part.
SchedulingPart lastPartOf(const View& view, const Story& story, std::size_t step);

/// The position in a story, and the commands that move it. Call setView() and setStory() first.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(QObject* parent = nullptr);

    /// The current view determines a step's parts and its reading time.
    void setView(const View* view);
    /// Starts paused, at a position of that story.
    void setStory(std::shared_ptr<const Story> story, const Position& position);
    void setSpeed(double speed);
    void setReducedMotion(bool isReduced) { m_isMotionReduced = isReduced; }
    /// Play, Step and Next Event stop short of this step. A jump may pass it.
    void setBarrier(std::optional<std::size_t> step) { m_barrier = step; }

    /// Writes the story, the position, the motion and the part into a scene.
    void applyTo(Scene& scene) const;
    void setHidesCause(bool hides);
    const Position& position() const { return m_now->position; }
    std::size_t step() const { return m_now->step; }
    SchedulingPart part() const { return m_part; }
    double speed() const { return m_speed; }
    bool isPlaying() const { return m_isPlaying; }
    bool isAtStart() const;
    bool isAtEnd() const;
    /// False once it is paused and the last motion has ended.
    bool isTicking() const { return m_timer.isActive(); }

    /// From the beginning, if it is at the end.
    void play();
    void pause();

    // Each of these pauses.
    void stepForward();
    void stepBack();
    void nextEvent();
    void previousEvent();
    void goToFirst();
    void goToLast();
    void goToStep(std::size_t step);
    void goToPart(SchedulingPart part);
    void goToTime(Time time);

    /// Advances animation and playback. Called by the timer.
    void advance(WallTime elapsed);

signals:
    void changed();
    /// A chapter requests a view. The view that is then set determines the parts of its first step.
    void viewWanted(rollscope::input::ViewKind view);
    void trackWanted(int track);
    /// Playback paused before the step given to setBarrier().
    void barrierReached(bool wasPlaying);

private:
    enum class Entry { FirstPart, LastPart };
    enum class Motion { Eased, Cut };

    /// The state of fast-forwarding through the idle time before the next step.
    struct FastForward {
        Time from = 0s;
        Time to = 0s;
        WallTime elapsed{};
    };

    std::optional<SchedulingPart> adjacentPart(int offset) const;
    std::optional<std::size_t> stepAhead() const;
    std::optional<std::size_t> stepBehind() const;

    bool pausesAtBarrier(std::optional<std::size_t> next);
    void walkForward();
    void enterStep(std::size_t step, Entry entry);
    void moveTo(const Position& position, Motion motion);
    void moveToPart(SchedulingPart part);
    void jumpTo(const Position& position, Motion motion);
    void playOn(WallTime elapsed);
    void dwell();
    void stopPlaying();
    void publish();
    void scheduleTick();

    const View* m_view = nullptr;
    std::shared_ptr<const Story> m_story;
    std::shared_ptr<const Snapshot> m_now;
    bool m_hidesCause = false;
    SchedulingPart m_part = SchedulingPart::Bind;

    std::shared_ptr<const Snapshot> m_from;
    WallTime m_moved{};
    bool m_isMotionReduced = false;

    std::optional<std::size_t> m_barrier;
    bool m_isPlaying = false;
    double m_speed = 1;
    WallTime m_dwellLeft{};
    std::optional<FastForward> m_fastForward;

    QTimer m_timer;
    QElapsedTimer m_sinceTick;
};

} // namespace rollscope::app
