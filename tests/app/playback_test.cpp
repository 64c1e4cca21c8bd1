#include "app/stage/playback/playback.h"
#include "model/input/lesson.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QSignalSpy>
#include <QTest>

#include <algorithm>
#include <map>
#include <ranges>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

constexpr std::size_t stepWithPhases = 2;
constexpr WallTime longestMovement{5000};

class ViewWithPhases : public View {
public:
    std::vector<SchedulingPhase> phasesOf(const Story& /*story*/, std::size_t step) const override
    {
        using enum SchedulingPhase;
        return step == stepWithPhases ? std::vector{Filter, Score, Bind}
                                      : std::vector<SchedulingPhase>();
    }
};

/// Three chapters, of which the last two share a position, and then the closing one.
PlayedLesson threeChaptersOf(const Story& story)
{
    const auto chapter = [](const std::string& title, const LessonPosition& position) {
        return Chapter{{title, {title}}, position};
    };
    const LessonPosition ready{
        LessonPosition::Anchor::Event, {"podReady", "v2"}, {}, {}, ViewKind::History};
    LessonEvaluator evaluator(story);
    return playLesson({.chapters = {chapter("Before", {.view = ViewKind::Pods}),
                                    chapter("After", ready), chapter("Still after", ready)}},
                      evaluator);
}

/// A playback that keeps a view's scene up to date, as the window does.
struct Player {
    explicit Player(std::shared_ptr<const Story> played) : story(std::move(played))
    {
        QObject::connect(&playback, &Playback::changed, [this] {
            Scene scene;
            playback.applyTo(scene);
            view.setScene(scene);
        });
        playback.setView(&view);
        playback.setStory(story, story->steps().front().position);
    }

    void beginLesson()
    {
        playback.setLesson(threeChaptersOf(*story));
        playback.goToFirst();
    }

    std::pair<std::size_t, SchedulingPhase> place() const
    {
        return {playback.step(), playback.phase()};
    }

    std::shared_ptr<const Story> story;
    ViewWithPhases view;
    Playback playback;
};

std::size_t stepAfterLongestWait(const Story& story)
{
    const auto waitBefore = [&](std::size_t step) {
        return story.steps()[step].position.time - story.steps()[step - 1].position.time;
    };
    return std::ranges::max(std::views::iota(std::size_t{1}, story.steps().size()), {}, waitBefore);
}

} // namespace

class TestPlayback : public QObject {
    Q_OBJECT

private slots:
    void pausingBeforeAnythingIsOpenDoesNothing()
    {
        Playback playback;
        int changes = 0;
        connect(&playback, &Playback::changed, &playback, [&] { ++changes; });
        playback.pause();
        QCOMPARE(changes, 0);
    }

    void nextMovesToTheNextChapterAndStops()
    {
        Player player(builtInStory("one-replica"));
        player.beginLesson();
        const Position goal = player.playback.lesson().chapters[1].position;
        player.playback.next();
        QCOMPARE(player.playback.chapter(), 1U);
        player.playback.advance(WallTime(100));
        QVERIFY(isBefore(player.view.scene().now->position, goal));
        QVERIFY(player.playback.isTicking());

        player.playback.advance(longestMovement);
        QVERIFY(player.view.scene().now->position == goal && !player.view.scene().from);
        QCOMPARE(player.view.scene().display, player.playback.lesson().chapters[1].display);
        QVERIFY(!player.playback.isTicking());
    }

    void noPressIsLostDuringAMovement()
    {
        Player player(builtInStory("one-replica"));
        player.beginLesson();
        for (std::size_t chapter = 1; chapter <= 3; ++chapter) {
            player.playback.next();
            QCOMPARE(player.playback.chapter(), chapter);
            QCOMPARE(player.playback.origin()->chapter, chapter - 1);
        }
        QVERIFY(player.playback.targetState().isClosing && !player.playback.canGoOn());
    }

    void backTurnsAMovementRoundWhereItIs()
    {
        Player player(builtInStory("one-replica"));
        player.beginLesson();
        player.playback.next();
        player.playback.advance(WallTime(500));
        const Scene forwards = player.view.scene();
        player.playback.back();
        QCOMPARE(player.playback.chapter(), 0U);
        QVERIFY(player.view.scene().now->position == forwards.now->position);
        QCOMPARE(player.view.scene().blend, forwards.blend);
        player.playback.advance(WallTime(501));
        QVERIFY(!player.playback.isTicking() && !player.playback.canGoBack());
    }

    void betweenChaptersNextAndBackGoToThoseEitherSide()
    {
        Player player(builtInStory("one-replica"));
        player.beginLesson();
        player.playback.stepForward();
        player.playback.advance(longestMovement);
        QVERIFY(!player.playback.chapter() && !player.view.scene().display);
        player.playback.next();
        QCOMPARE(player.playback.chapter(), 1U);
        player.playback.goToStep(1);
        player.playback.back();
        QCOMPARE(player.playback.chapter(), 0U);
    }

    void aChapterAsksForItsView()
    {
        Player player(builtInStory("one-replica"));
        player.beginLesson();
        std::optional<ViewKind> asked;
        connect(&player.playback, &Playback::viewWanted, [&asked](ViewKind view) { asked = view; });
        player.playback.next();
        player.playback.advance(longestMovement);
        QCOMPARE(std::exchange(asked, std::nullopt), ViewKind::History);
        player.playback.pause();
        QVERIFY(!asked);
        player.playback.back();
        player.playback.advance(longestMovement);
        QCOMPARE(asked, ViewKind::Pods);
    }

    void theEndIsShownBeforeItIsLeft()
    {
        Player player(builtInStory("one-replica"));
        player.beginLesson();
        const QSignalSpy passes(&player.playback, &Playback::endPassed);
        player.playback.setContinuesPastEnds(false, true);
        player.playback.goToChapter(2);
        player.playback.next();
        QCOMPARE(player.playback.closingOpacity(), 0.0);
        player.playback.next();
        QVERIFY(passes.isEmpty() && player.playback.closingOpacity() == 1);
        player.playback.next();
        QCOMPARE(passes.size(), 1);
    }

    void withoutALessonRepeatedRoundsFold()
    {
        Player player(builtInStory("rollout-time"));
        const std::vector<PlaybackStop> stops = stopsOf(*player.story);
        QVERIFY(stops.size() < player.story->steps().size());
        std::vector<std::size_t> visited{0};
        while (!player.playback.isAtEnd()) {
            player.playback.next();
            if (player.playback.step() != visited.back()) {
                visited.push_back(player.playback.step());
            }
        }
        QVERIFY(std::ranges::equal(visited, stops, {}, {}, &PlaybackStop::step));
        while (player.playback.canGoBack()) {
            QCOMPARE(player.playback.step(), visited.back());
            player.playback.back();
            if (player.playback.step() != visited.back()) {
                visited.pop_back();
            }
        }
        QCOMPARE(visited.size(), 1U);
    }

    void withoutALessonSeveralTracksEndWithTheirComparison()
    {
        Player player(builtInStory("one-replica"));
        player.playback.goToLast();
        QVERIFY(!player.playback.targetState().isClosing);
        player.playback.next();
        QVERIFY(player.playback.targetState().isClosing && !player.playback.canGoOn());
        player.playback.back();
        QVERIFY(!player.playback.targetState().isClosing && player.playback.isAtEnd());
    }

    void backRetracesEveryStepAndPhase()
    {
        Player player(builtInStory("one-replica"));
        std::vector places{player.place()};
        while (!player.playback.isAtEnd()) {
            player.playback.stepForward();
            places.push_back(player.place());
        }
        QCOMPARE(places.size(), player.story->steps().size() + 2);
        QVERIFY(places[stepWithPhases] == std::pair(stepWithPhases, SchedulingPhase::Filter));
        for (; !places.empty(); places.pop_back()) {
            QVERIFY(player.place() == places.back());
            player.playback.stepBack();
        }
        QVERIFY(player.playback.isAtStart());
    }

    void playRestsOnEachChapterUntilItIsRead()
    {
        constexpr WallTime tick{50};
        Player player(builtInStory("one-replica"));
        player.beginLesson();
        std::map<std::size_t, WallTime> rested;
        for (player.playback.play(); player.playback.isPlaying(); player.playback.advance(tick)) {
            rested[*player.playback.chapter()] += player.playback.origin() ? WallTime() : tick;
        }
        QVERIFY(player.playback.targetState().isClosing);
        // The first was read before Play was pressed, and the last one stays.
        for (const std::size_t chapter : {1U, 2U}) {
            QVERIFY(rested[chapter] >=
                    readingTime(player.playback.lesson().chapters[chapter].caption));
        }
        player.playback.play();
        QCOMPARE(player.playback.chapter(), 0U);
    }

    void speedShortensPlay()
    {
        const auto ticksAt = [](double speed) {
            Player player(builtInStory("one-replica"));
            player.beginLesson();
            player.playback.setSpeed(speed);
            int ticks = 0;
            for (player.playback.play(); player.playback.isPlaying(); ++ticks) {
                player.playback.advance(WallTime(20));
            }
            return ticks;
        };
        QCOMPARE(qRound(1.0 * ticksAt(1) / ticksAt(4)), 4);
    }

    void fromIdleTimeBackAndStepGoToTheStepsEitherSide()
    {
        Player player(builtInStory("stalled-v3"));
        const std::size_t after = stepAfterLongestWait(*player.story);
        const Time idle = player.story->steps()[after].position.time - 1s;
        player.playback.goToTime(idle);
        player.playback.stepBack();
        QVERIFY(player.playback.position() == player.story->steps()[after - 1].position);
        player.playback.goToTime(idle);
        player.playback.stepForward();
        QVERIFY(player.playback.position() == player.story->steps()[after].position);
    }

    void stepFinishesAStepThatSingleEventsBegan()
    {
        Player player(builtInStory("stalled-v3"));
        const std::span<const Step> steps = player.story->steps();
        while (player.playback.position().played == steps[player.playback.step()].position.played) {
            QVERIFY(!player.playback.isAtEnd());
            player.playback.nextEvent();
        }
        const std::size_t begun = player.playback.step();
        player.playback.stepForward();
        QVERIFY(player.playback.position() == steps[begun].position);
    }

    void reducedMotionCuts()
    {
        Player player(builtInStory("one-replica"));
        player.beginLesson();
        player.playback.setReducedMotion(true);
        player.playback.next();
        QVERIFY(!player.view.scene().from && player.playback.chapter() == 1U);
        QVERIFY(!player.playback.isTicking());
    }
};

ROLLSCOPE_SUITE(TestPlayback)
#include "playback_test.moc"
