#include "app/stage/playback/playback.h"
#include "app/stage/playback/view_stack.h"
#include "model/explanation/wording/words.h"
#include "model/input/lesson.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>
#include <ranges>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

constexpr std::size_t stepWithParts = 2;

class ViewWithParts : public View {
public:
    std::vector<SchedulingPart> partsOf(const Story& /*story*/, std::size_t step) const override
    {
        using enum SchedulingPart;
        return step == stepWithParts ? std::vector{Filter, Score, Bind}
                                     : std::vector<SchedulingPart>();
    }
};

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

    std::pair<std::size_t, SchedulingPart> place() const
    {
        return {playback.step(), playback.part()};
    }

    std::shared_ptr<const Story> story;
    ViewWithParts view;
    Playback playback;
};

std::shared_ptr<const Story> storyWithChapters()
{
    Scenario scenario = readScenario(builtInDocument("one-replica"));
    const LessonPosition ready{
        LessonPosition::Anchor::Event, {"podReady", "v2"}, {}, {}, ViewKind::History};
    scenario.lesson = std::make_shared<Lesson>(
        Lesson{.chapters = {{{"Before"}, {.view = ViewKind::Pods}}, {{"After"}, ready}}});
    return std::make_shared<const Story>(std::move(scenario));
}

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
    void backRetracesEveryStepAndPart()
    {
        Player player(builtInStory("one-replica"));
        std::vector places{player.place()};
        while (!player.playback.isAtEnd()) {
            player.playback.stepForward();
            places.push_back(player.place());
        }
        QCOMPARE(places.size(), player.story->steps().size() + 2);
        QVERIFY(places[stepWithParts] == std::pair(stepWithParts, SchedulingPart::Filter));
        for (; !places.empty(); places.pop_back()) {
            QVERIFY(player.place() == places.back());
            player.playback.stepBack();
        }
        QVERIFY(player.playback.isAtStart());
    }

    void playStaysOnEachStepAndPartUntilItIsRead()
    {
        constexpr WallTime tick{50};
        Player player(builtInStory("one-replica"));
        std::map<std::pair<std::size_t, SchedulingPart>, WallTime> stayed;
        player.playback.play();
        while (player.playback.isPlaying()) {
            stayed[player.place()] += tick;
            player.playback.advance(tick);
        }
        QVERIFY(player.playback.isAtEnd());
        // The opening was read before Play was pressed, and the last step stays.
        QCOMPARE(stayed.size(), player.story->steps().size() + 1);
        stayed.erase(stayed.begin());
        for (const auto& [place, time] : stayed) {
            QVERIFY(time >=
                    readingTime(*player.story, place.first, player.story->explain(place.first)));
        }
        player.playback.play();
        QCOMPARE(player.playback.step(), 0);
    }

    void onlyTheFirstStepOfAKindIsReadInFull()
    {
        const auto story = builtInStory("rollout-time");
        const Explanation words{.headline = "A headline", .why = std::string(150, 'x')};
        const WallTime inFull = readingTime(*story, 0, words);
        QVERIFY(inFull > 4s);
        QVERIFY(readingTime(*story, 1, words) == inFull);
        QVERIFY(readingTime(*story, story->steps().size() / 2, words) < 1s);
    }

    void theTourPlaysInAboutTwoMinutes()
    {
        constexpr WallTime tick{100};
        Playback playback;
        ViewStack views(playback);
        const auto story = builtInStory("tour");
        views.setStory(story, story->steps().front().position);
        std::set<ViewKind> shown;
        WallTime played{};
        for (playback.play(); playback.isPlaying(); played += tick) {
            playback.advance(tick);
            shown.insert(views.kind());
        }
        QVERIFY2(played > 100s && played < 150s, qPrintable(QString::number(played / 1s)));
        QVERIFY(shown.size() > 1);
    }

    void speedShortensPlay()
    {
        const auto ticksAt = [](double speed) {
            Player player(builtInStory("one-replica"));
            player.playback.setSpeed(speed);
            int ticks = 0;
            for (player.playback.play(); player.playback.isPlaying(); ++ticks) {
                player.playback.advance(WallTime(20));
            }
            return ticks;
        };
        QCOMPARE(qRound(1.0 * ticksAt(1) / ticksAt(4)), 4);
    }

    void playHurriesThroughALongWaitAndSaysSo()
    {
        Player player(builtInStory("stalled-v3"));
        const Story& story = *player.story;
        const std::size_t after = stepAfterLongestWait(story);
        const Time from = story.steps()[after - 1].position.time;
        const Time to = story.steps()[after].position.time;
        player.playback.goToStep(after - 1);
        player.playback.play();
        player.playback.advance({});
        player.playback.advance(WallTime(1000));

        const Time now = player.playback.position().time;
        QVERIFY(now > from + 60s && now < to);
        QCOMPARE(player.playback.step(), after - 1);
        QCOMPARE(explanationShownBy(player.view).headline, story.explain(after - 1).headline);
        QVERIFY(waitLabel(story, after - 1, now).starts_with("Waiting"));

        player.playback.advance(WallTime(2000));
        QCOMPARE(player.playback.step(), after);
        QCOMPARE(waitLabel(story, after, to), "After a wait of " + durationText(to - from));
        QCOMPARE(waitLabel(story, 1, story.steps()[1].position.time), "");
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

    void motionIsTheSameBackwardsAndThenNothingTicks()
    {
        Player player(builtInStory("one-replica"));
        QVERIFY(!player.playback.isTicking());
        player.playback.stepForward();
        player.playback.advance(motionTime * 0.3);
        const Scene forwards = player.view.scene();
        QVERIFY(forwards.blend > 0 && forwards.blend < 0.3);
        QVERIFY(player.playback.isTicking());

        player.playback.stepBack();
        player.playback.advance(motionTime * 0.7);
        QVERIFY(player.view.scene().from->position == forwards.now->position);
        QCOMPARE(player.view.scene().blend, 1 - forwards.blend);

        player.playback.advance(motionTime);
        QVERIFY(!player.view.scene().from);
        QVERIFY(!player.playback.isTicking());
    }

    void reducedMotionCuts()
    {
        Player player(builtInStory("one-replica"));
        player.playback.setReducedMotion(true);
        player.playback.stepForward();
        QVERIFY(!player.view.scene().from);
        QVERIFY(!player.playback.isTicking());
    }

    void aChapterAsksForItsViewOnceAsItIsEntered()
    {
        Player player(storyWithChapters());
        QCOMPARE(player.story->chapters().size(), 2);
        const std::size_t second = player.story->chapters().back().step;
        std::vector<std::pair<std::size_t, ViewKind>> asked;
        connect(&player.playback, &Playback::viewWanted,
                [&asked, &playback = player.playback](ViewKind view) {
                    asked.emplace_back(playback.step(), view);
                });
        while (!player.playback.isAtEnd()) {
            player.playback.stepForward();
        }
        while (!player.playback.isAtStart()) {
            player.playback.stepBack();
        }
        QVERIFY(asked ==
                decltype(asked)({{second, ViewKind::History}, {second - 1, ViewKind::Pods}}));
        QCOMPARE(lessonViewAt(*player.story, second), ViewKind::History);
        QCOMPARE(chapterAt(*player.story, second - 1), &player.story->chapters().front());
    }
};

ROLLSCOPE_SUITE(TestPlayback)
#include "playback_test.moc"
