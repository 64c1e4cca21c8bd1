#pragma once

#include "model/explanation/story/stops.h"
#include "views/common/chapter_scene.h"
#include "views/common/view.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include <memory>
#include <optional>

namespace rollscope::app {

/// The view's own explanation of its scene if it has one, otherwise the story's.
Explanation explanationShownBy(const View& view);

/// The final phase of a step. Jumping to a step shows this phase.
SchedulingPhase lastPhaseOf(const View& view, const Story& story, std::size_t step);

/// How long Play rests on a caption.
WallTime readingTime(const Caption& caption);

/// The position in a story and its lesson, and the commands that move it. Call setView() and
/// setStory() first.
class Playback : public QObject {
    Q_OBJECT

public:
    /// Where the playhead is or, during a movement, where it is going.
    struct PlayheadState {
        Scene scene;
        std::optional<std::size_t> chapter;
        std::optional<PlaybackStop> fold; ///< the steps that one press passed, without a lesson
        bool isClosing = false;           ///< the comparison is shown in place of the view
    };

    /// Where a question is asked. Playing and stepping stop before it; a jump may pass it.
    struct QuestionPosition {
        std::size_t step = 0;
        std::size_t chapter = 0; ///< 0 if it belongs to no chapter
    };

    explicit Playback(QObject* parent = nullptr);

    /// The current view determines a step's phases.
    void setView(const View* view);
    /// Starts paused, at a chapter if one is given, and otherwise at the position.
    void setStory(std::shared_ptr<const Story> story, const Position& position,
                  PlayedLesson lesson = {}, std::optional<std::size_t> chapter = {});
    /// Keeps the story and the position, which is then between chapters.
    void setLesson(PlayedLesson lesson);
    /// For a challenge: the frames then leave out why a rollout fails.
    void setHidesCause(bool hides);
    void setSpeed(double speed);
    void setReducedMotion(bool isReduced) { m_isMotionReduced = isReduced; }
    void setNextQuestion(std::optional<QuestionPosition> question) { m_nextQuestion = question; }
    /// Whether something comes before the first chapter and after the end, so that back() and
    /// next() emit startPassed() and endPassed() there.
    void setContinuesPastEnds(bool backwards, bool forwards);

    /// Writes the story, the position, the motion and the chapter's display into a scene.
    void applyTo(Scene& scene) const;
    const PlayedLesson& lesson() const { return m_lesson; }
    const PlayheadState& targetState() const { return m_targetState; }
    const Position& position() const { return m_targetState.scene.now->position; }
    std::size_t step() const { return m_targetState.scene.now->step; }
    std::optional<std::size_t> chapter() const { return m_targetState.chapter; }
    SchedulingPhase phase() const { return m_targetState.scene.phase; }
    /// Counts the changes of targetState().
    int moveCount() const { return m_moveCount; }
    /// The explanation of the step or the fold at targetState().
    Explanation explanation() const;

    /// Where the movement began; null if there is none.
    const PlayheadState* origin() const { return m_movement ? &m_origin : nullptr; }
    /// How much of the movement has been played, from 0 to 1.
    double movementProgress() const;
    /// How far the closing picture covers the view, from 0 to 1.
    double closingOpacity() const;

    double speed() const { return m_speed; }
    bool isPlaying() const { return m_isPlaying; }
    /// False once it is paused and the last movement has ended.
    bool isTicking() const { return m_timer.isActive(); }
    /// Whether there is no earlier step, or no later one.
    bool isAtStart() const;
    bool isAtEnd() const;
    bool canGoBack() const;
    bool canGoOn() const;
    bool hasPassed(const QuestionPosition& question) const;
    std::optional<std::size_t> chapterAhead() const;
    std::optional<std::size_t> chapterBehind() const;

    /// From the beginning, if it is at the end.
    void play();
    /// Also cuts a movement short.
    void pause();
    /// Plays, or stops playing once the movement has ended.
    void togglePlay();
    /// Repeats the command that the question interrupted.
    void resumeAfterQuestion();

    // Each of these pauses, finishes the movement under way, and starts another.
    /// To the next chapter or, without a lesson, the next stop.
    void next();
    void back();
    void stepForward();
    void stepBack();
    void nextEvent();
    void previousEvent();
    void moveToChapter(std::size_t chapter);

    // Each of these pauses and cuts.
    void goToFirst();
    void goToLast();
    void goToChapter(std::size_t chapter);
    void goToStep(std::size_t step);
    void goToPhase(SchedulingPhase phase);
    void goToTime(Time time);

    /// Advances the movement and Play. Called by the timer.
    void advance(WallTime elapsed);

signals:
    void changed();
    /// A chapter asks for its view or its track.
    void viewWanted(rollscope::input::ViewKind view);
    void trackWanted(int track);
    /// A command stopped before the next question.
    void questionReached(bool wasPlaying);
    void startPassed();
    void endPassed();
    /// It has gone back to the beginning.
    void restarted();

private:
    enum class Entry { FirstPhase, LastPhase };
    using Command = void (Playback::*)();

    PlayheadState stateAt(const Position& position) const;
    PlayheadState stateAtChapter(std::size_t chapter) const;
    PlayheadState stateAtPhase(SchedulingPhase phase) const;
    /// Also turns to the track that the step is in, if the view needs that.
    PlayheadState enterStep(std::size_t step, Entry entry);
    std::optional<SchedulingPhase> adjacentPhase(int offset) const;
    std::optional<std::size_t> stepAhead() const;
    std::optional<std::size_t> stepBehind() const;
    const PlaybackStop& stopOf(std::size_t step) const;
    bool hasNextState() const;

    bool reachesQuestion(std::size_t target) const;
    void stopForQuestion(Command command);
    void moveOn();
    void moveOnByStops();
    void moveTo(PlayheadState target);
    void cutTo(PlayheadState target);
    void requestChapterViewAndTrack();
    void updateTimerAndNotify();

    const View* m_view = nullptr;
    std::shared_ptr<const Story> m_story;
    PlayedLesson m_lesson;
    mutable std::vector<PlaybackStop> m_stops; ///< found when first needed
    bool m_hidesCause = false;
    PlayheadState m_targetState;
    int m_moveCount = 0;
    std::optional<std::pair<ViewKind, int>> m_followed; ///< the view and track last asked for

    PlayheadState m_origin;
    std::optional<SceneMovement> m_movement;
    WallTime m_moved{};
    bool m_isMotionReduced = false;

    std::optional<QuestionPosition> m_nextQuestion;
    Command m_interruptedCommand = &Playback::next;
    bool m_continuesBackwards = false;
    bool m_continuesForwards = false;
    bool m_isPlaying = false;
    double m_speed = 1;
    WallTime m_timeOnCaption{}; ///< since the last movement ended, during Play
    WallTime m_toRead{};

    QTimer m_timer;
    QElapsedTimer m_sinceTick;
};

} // namespace rollscope::app
