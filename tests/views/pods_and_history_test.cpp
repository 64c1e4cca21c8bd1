#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "tests/views/pictures.h"
#include "views/history/history_view.h"
#include "views/pods/pods_view.h"
#include "views/pods/timeline.h"
#include "views/traffic/traffic_view.h"

#include <QAccessible>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::views;
using namespace rollscope::testing;

namespace {

constexpr QSize designWindow(1440, 900);
constexpr std::array<QSize, 4> testedWindows{
    {{1280, 720}, {1440, 900}, {1920, 1080}, {3840, 2160}}};

QString stallAndUndo()
{
    return scriptEntry(60, "set image deployment/web web=web:v3") +
           scriptEntry(700, "rollout status deployment/web --watch=false") +
           scriptEntry(710, "rollout undo deployment/web");
}

Scene sceneAtTime(const std::shared_ptr<const Story>& story, Time time)
{
    Scene scene = sceneAt(story, 0, Theme::light());
    scene.now = std::make_shared<const Snapshot>(*story, story->positionAt(time));
    return scene;
}

/// The first, the last, and a few between.
std::vector<std::size_t> someSteps(const Story& story, std::size_t count)
{
    std::vector<std::size_t> steps;
    steps.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        steps.push_back((story.steps().size() - 1) * index / (count - 1));
    }
    return steps;
}

std::unique_ptr<View> podsOrHistory(bool isHistory)
{
    return isHistory ? std::unique_ptr<View>(std::make_unique<HistoryView>())
                     : std::make_unique<PodsView>();
}

void addBothViews()
{
    QTest::addColumn<bool>("isHistory");
    QTest::newRow("Pods") << false;
    QTest::newRow("History") << true;
}

/// Where a Pod is first offered to the mouse.
QPoint firstPodIn(PaintedView& view)
{
    const auto found = std::ranges::find_if(view.controls().targets, [](const HitArea& target) {
        return target.selection && std::holds_alternative<PodId>(target.selection->object);
    });
    return (found->rect.center() * view.scene().scale).toPoint();
}

} // namespace

#define VERIFY_WORDS(view, words) QVERIFY2(wordsOf(view).contains(words), qPrintable(wordsOf(view)))

class TestPodsAndHistory : public QObject {
    Q_OBJECT

private slots:
    void nothingOverlaps_data()
    {
        QTest::addColumn<int>("replicas");
        QTest::addColumn<int>("tracks");
        for (const int replicas : {1, 4, 12, 200}) {
            for (int tracks = 1; tracks <= limits::tracks; ++tracks) {
                QTest::addRow("%d replicas, %d tracks", replicas, tracks) << replicas << tracks;
            }
        }
    }

    void nothingOverlaps()
    {
        QFETCH(int, replicas);
        QFETCH(int, tracks);
        const auto story = rolloutStory(replicas, tracks, stallAndUndo());
        PodsView pods;
        HistoryView history;
        for (const std::size_t step : someSteps(*story, 5)) {
            Scene scene = sceneAt(story, step, Theme::light());
            scene.hideFuture = step % 2 == 1;
            for (const QSize window : testedWindows) {
                const QString place =
                    QString(" at step %1, width %2").arg(step).arg(window.width());
                for (View* view : std::array<View*, 2>{&pods, &history}) {
                    showIn(*view, scene, window);
                    QCOMPARE(misplacedText(*view) + place, place);
                }
            }
        }
    }

    void aMoveIsTheSameBackwards_data() { addBothViews(); }

    void aMoveIsTheSameBackwards()
    {
        QFETCH(bool, isHistory);
        const auto view = podsOrHistory(isHistory);
        const auto story = rolloutStory(2, 2, stallAndUndo());
        for (std::size_t step = 1; step < story->steps().size(); step += 2) {
            Scene forwards = sceneAt(story, step, Theme::dark());
            forwards.from = sceneAt(story, step - 1, Theme::dark()).now;
            forwards.blend = 0.3;
            forwards.hideFuture = step % 4 == 1;
            Scene backwards = forwards;
            std::swap(backwards.from, backwards.now);
            backwards.blend = 0.7;
            showIn(*view, forwards, testedWindows.front());
            const QImage picture = pictureOf(*view);
            showIn(*view, backwards, testedWindows.front());
            QCOMPARE(pictureOf(*view), picture);
        }
    }

    void aHiddenFutureLeavesNoTrace_data() { addBothViews(); }

    void aHiddenFutureLeavesNoTrace()
    {
        QFETCH(bool, isHistory);
        const auto view = podsOrHistory(isHistory);
        const QString upset =
            scriptEntry(17, "scale deployment/web --replicas=300") + stallAndUndo();
        for (const int replicas : {4, 100}) {
            const auto calm = rolloutStory(replicas, 2);
            const auto eventful = rolloutStory(replicas, 2, upset);
            const auto picture = [&](const auto& story, std::size_t step, bool hides) {
                Scene scene = sceneAt(story, step, Theme::light());
                scene.hideFuture = hides;
                showIn(*view, scene, testedWindows.front());
                return pictureOf(*view);
            };
            for (std::size_t step = 0; calm->steps()[step].position.time < 17s; ++step) {
                const QImage expected = picture(calm, step, true);
                const QString words = wordsOf(*view);
                const QImage actual = picture(eventful, step, true);
                QCOMPARE(wordsOf(*view), words);
                QCOMPARE(actual, expected);
            }
            // History never shows the future; Pods does, unless it is hidden.
            QCOMPARE(picture(calm, 1, false) == picture(eventful, 1, false), isHistory);
        }
    }

    void podsSaysHowEachTrackStands()
    {
        PodsView view;
        Scene scene = sceneAtTime(rolloutStory(4, 2), 15s);
        showIn(view, scene, designWindow);
        VERIFY_WORDS(view, "|4 of 4 serving|");
        VERIFY_WORDS(view, "|Down: 0 of 4 serving|");
        VERIFY_WORDS(view, "|40 s|to finish|0 s|down|44 s|two versions|6|Pods at peak|");

        scene.hideFuture = true;
        showIn(view, scene, designWindow);
        VERIFY_WORDS(view, "|Not yet|finished|10 s|down|");
    }

    void podsSaysNothingThatItsNeighboursDeny_data()
    {
        QTest::addColumn<QString>("scenario");
        QTest::addColumn<int>("seconds");
        QTest::addColumn<QString>("said");
        QTest::addColumn<QString>("unsaid");
        QTest::newRow("several rollouts")
            << "tour" << 0 << "|2 min 10 s|for 3 rollouts|" << "to finish";
        QTest::newRow("a stall to come")
            << "leader-lock" << 0 << "|Stalls|in the end|" << "Stalled";
        QTest::newRow("a stall") << "leader-lock" << 606 << "|Stalled|past deadline|" << "Stalls";
        QTest::newRow("Ready is not down")
            << "ready-but-failing" << 0 << "|4 ready, 0 serving|" << "Down";
        QTest::newRow("a first start from zero")
            << "filter-score-bind" << 15 << "|Starting: 0 of 1 serving|" << "Down";
        QTest::newRow("a first start is no downtime")
            << "filter-score-bind" << 60 << "|0 s|down|" << "|10 s|";
        QTest::newRow("a long rollout in a narrow card")
            << "gpu-guarded" << 0 << "|20 min 30 s|to finish|" << "…";
        QTest::newRow("a long rollout") << "gpu-deadlock" << 0 << "|44 min|to finish|" << "2640";
        QTest::newRow("short of Pods with no rollout")
            << "six-desired-four-ready" << 0 << "|no rollout|" << "Stall";
    }

    void podsSaysNothingThatItsNeighboursDeny()
    {
        QFETCH(QString, scenario);
        QFETCH(int, seconds);
        QFETCH(QString, said);
        QFETCH(QString, unsaid);
        PodsView view;
        showIn(view, sceneAtTime(builtInStory(scenario), seconds * 1s), testedWindows.front());
        VERIFY_WORDS(view, said);
        QVERIFY(!wordsOf(view).contains(unsaid));
    }

    void stackedPodsCarryTheirVersion()
    {
        PodsView view;
        showIn(view, sceneAtTime(rolloutStory(200, 1), 50s), designWindow);
        for (const QString version : {"v1 ready", "v2 ready"}) {
            VERIFY_WORDS(view, '|' + version + '|');
        }
    }

    void presentingShrinksNoView_data()
    {
        QTest::addColumn<int>("tracks");
        QTest::addColumn<int>("width");
        QTest::newRow("one track") << 1 << 1000;
        QTest::newRow("three tracks") << 3 << 1000;
        QTest::newRow("four tracks") << 4 << 1000;
        QTest::newRow("four tracks on a wide screen") << 4 << 1219;
    }

    void presentingShrinksNoView()
    {
        QFETCH(int, tracks);
        QFETCH(int, width);
        PodsView pods;
        HistoryView history;
        TrafficView traffic;
        for (PaintedView* view : std::array<PaintedView*, 3>{&pods, &history, &traffic}) {
            view->resize(width, 380);
            view->setScene(sceneAtTime(rolloutStory(4, tracks), 16s));
            QCOMPARE(view->drawnScale(), 1.0);
            QCOMPARE(misplacedText(*view), QString());
            QVERIFY2(!wordsOf(*view).contains("…"), qPrintable(wordsOf(*view)));
        }
    }

    void trafficCountsItsEndpointsByVersion()
    {
        TrafficView view;
        showIn(view, sceneAtTime(builtInStory("gpu-guarded"), 335s), designWindow);
        view.resize(2400, 700); // wide enough for four flow diagrams
        VERIFY_WORDS(view, "6 v1 · 2 v2");
    }

    void aPodThatStillLoadsHasNoRequests()
    {
        const auto story = builtInStory("gpu-under-load");
        TrafficView view;
        showIn(view, sceneAt(story, 15, Theme::light()), designWindow);
        view.controls();
        const QStringList& wordings = view.panels().at(1).later.others.wordings;
        QVERIFY2(wordings.first().contains("loading") && !wordings.first().contains("active"),
                 qPrintable(wordings.first()));
    }

    void aSlimTrafficCardKeepsItsNumbers()
    {
        TrafficView view;
        view.resize(1000, 380);
        view.setScene(sceneAtTime(rolloutStory(20, 4), 0s));
        VERIFY_WORDS(view, "|20|ready|20|serving|");
    }

    void historyWordsTheOddStates()
    {
        HistoryView view;
        showIn(view, sceneAtTime(builtInStory("filter-score-bind"), 0s), designWindow);
        VERIFY_WORDS(view, "|Scaled to zero|");

        showIn(view, sceneAtTime(builtInStory("wedged-process"), 20s), designWindow);
        VERIFY_WORDS(view, "|1 of its 4 Pods|");

        Scene recreating = sceneAtTime(rolloutStory(4, 2), 6s);
        recreating.track = 1;
        showIn(view, recreating, designWindow);
        VERIFY_WORDS(view, "|No new revision yet|");
    }

    void aRevisionShowsTheChangeOfItsSize()
    {
        const auto story = rolloutStory(4, 1);
        const auto events = story->track(0).trace.events();
        const auto shrinks = std::ranges::find_if(events, [](const Event& event) {
            const auto* resized = event.as<RevisionResized>();
            return resized && resized->to < resized->from;
        });
        const std::size_t step = story->stepOf(0, shrinks->id);
        HistoryView view;
        showIn(view, sceneAt(story, step, Theme::light()), designWindow);
        VERIFY_WORDS(view, "|4 → 3 desired|Revision 1|");
        showIn(view, sceneAt(story, step + 1, Theme::light()), designWindow);
        VERIFY_WORDS(view, "|3 desired|Revision 1|");
    }

    void aClickSelectsAndTheAxisSeeks()
    {
        PodsView view;
        showIn(view, sceneAtTime(rolloutStory(4, 1), 0s), testedWindows[2]);
        std::optional<Selection> selection;
        Time sought = never;
        connect(&view, &View::selectionRequested, [&](auto chosen) { selection = chosen; });
        connect(&view, &View::timeRequested, [&](Time time) { sought = time; });

        QTest::mouseClick(&view, Qt::LeftButton, {}, firstPodIn(view));
        QCOMPARE(selection, (Selection{0, PodId{0}}));

        const TimeAxis axis = view.controls().axes.front();
        const QPointF point(axis.scale.x(20s), axis.plot.bottom() + 10);
        QTest::mouseClick(&view, Qt::LeftButton, {}, (point * view.scene().scale).toPoint());
        QVERIFY(std::chrono::abs(sought - 20s) < 200ms);
    }

    void theKeyboardSelectsAndLeavesTheTransportItsKeys()
    {
        PodsView view;
        showIn(view, sceneAtTime(rolloutStory(4, 1), 0s), designWindow);
        std::optional<Selection> selection;
        connect(&view, &View::selectionRequested, [&](auto chosen) { selection = chosen; });
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Return}) {
            QTest::keyClick(&view, key);
        }
        QCOMPARE(selection, (Selection{0, PodId{0}}));
        const QAccessibleInterface* focused =
            QAccessible::queryAccessibleInterface(&view)->child(*view.focusedTarget());
        QVERIFY(focused->text(QAccessible::Name).contains("Ready"));

        for (const Qt::Key key : {Qt::Key_Space, Qt::Key_Left, Qt::Key_Right, Qt::Key_Home,
                                  Qt::Key_End, Qt::Key_PageUp, Qt::Key_PageDown}) {
            QKeyEvent press(QEvent::KeyPress, key, {});
            QCoreApplication::sendEvent(&view, &press);
            QVERIFY(!press.isAccepted());
        }
    }

    void historyTellsOfTheStallAndTheUndo()
    {
        const auto story = rolloutStory(4, 1, stallAndUndo());
        HistoryView view;
        showIn(view, sceneAtTime(story, 705s), designWindow);
        VERIFY_WORDS(view, "|ProgressDeadlineExceeded|");
        QVERIFY(!wordsOf(view).contains("rollout undo"));

        showIn(view, sceneAtTime(story, 710s), designWindow);
        VERIFY_WORDS(view, "|Revision 2 → 4|");
        VERIFY_WORDS(view, "|Never became ready|");
        VERIFY_WORDS(view, "|set image|set image|rollout undo|");
        VERIFY_WORDS(view, "|4 of 4 ready throughout|");
    }

    void historyTellsOfAnUndoWithNowhereToGo()
    {
        const QString script =
            scriptEntry(50, "patch deployment/web -p 'spec: {revisionHistoryLimit: 0}'") +
            scriptEntry(60, "rollout undo deployment/web");
        HistoryView view;
        showIn(view, sceneAtTime(rolloutStory(2, 1, script), 60s), designWindow);
        VERIFY_WORDS(view, "|revisionHistoryLimit 0|");
        VERIFY_WORDS(view, "|rollout undo failed|");
    }

    void manyUndosLeaveRoomForThePods()
    {
        QString script = scriptEntry(40, "set env deployment/web MODE=fast") +
                         scriptEntry(80, "rollout undo deployment/web --to-revision=1");
        for (const int seconds : {120, 160, 200}) {
            script += scriptEntry(seconds, "rollout undo deployment/web");
        }
        HistoryView view;
        showIn(view,
               sceneAtTime(
                   rolloutStory(
                       1, 1,
                       script + scriptEntry(240, "rollout undo deployment/web --to-revision=99")),
                   240s),
               testedWindows.front());
        QCOMPARE(misplacedText(view), QString());
        VERIFY_WORDS(view, "|rollout undo × 2|");
        VERIFY_WORDS(view, "|v2b|");
    }

    void thePodsViewShrinksBetweenDocks()
    {
        for (const int tracks : {1, 2, 4}) {
            PodsView view;
            showIn(view, sceneAtTime(rolloutStory(4, tracks), 15s), testedWindows.front());
            view.resize(480, 190);
            QCOMPARE(misplacedText(view), QString());
        }
    }

    void anOutageThatNeverEndsCoversTheRestOfTheAxis()
    {
        const auto story = std::make_shared<const Story>(readScenario(
            {documentOf(fileText("tests/cases/verdicts/two.yaml")).sources,
             {.rollTo = documentOf(fileText("tests/cases/verdicts/two-label.to.yaml")).sources}}));
        const Scene scene = sceneAtTime(story, 20s);
        const Timeline recreate = layOutTimeline(scene, 1, {0, 0, 600, 200});
        QCOMPARE(recreate.outages.size(), 1U);
        QCOMPARE(recreate.outages.front().from, 5s);
        QCOMPARE(recreate.outages.front().to, scene.timeWindow().to);
    }

    void aLongHistoryShowsItsEndAndScrollsBack()
    {
        QString script;
        for (int release = 4; release <= 20; ++release) {
            script += scriptEntry(release * 20,
                                  QString("set image deployment/web web=web:v%1").arg(release));
        }
        HistoryView view;
        showIn(view, sceneAtTime(rolloutStory(1, 1, script), 400s), testedWindows.front());
        QCOMPARE(misplacedText(view), QString());
        VERIFY_WORDS(view, "|Revision 19|");
        VERIFY_WORDS(view, "web=web:v20|");
        QVERIFY(!wordsOf(view).contains("|Revision 1|"));

        for (int press = 0; press < 20; ++press) {
            QTest::keyClick(&view, press == 0 ? Qt::Key_Down : Qt::Key_Up);
        }
        VERIFY_WORDS(view, "|Revision 1|");
    }
};

ROLLSCOPE_SUITE(TestPodsAndHistory)
#include "pods_and_history_test.moc"
