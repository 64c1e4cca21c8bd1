#include "app/common/widgets/action_id.h"
#include "app/common/widgets/view_list.h"
#include "app/files/gallery/cards.h"
#include "app/files/saving/banner.h"
#include "app/stage/page/assumptions_bar.h"
#include "app/stage/page/result_bar.h"
#include "app/stage/page/stage.h"
#include "app/stage/page/top_bar.h"
#include "app/stage/playback/caption_panel.h"
#include "app/stage/playback/scrubber.h"
#include "app/stage/playback/step_list.h"
#include "model/simulation/engine/simulate.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/suites.h"
#include "views/common/text.h"
#include "views/inspector/inspector_view.h"

#include <QApplication>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QSignalSpy>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

class TestWindow : public WindowFixture {
    Q_OBJECT

    const Scene& scene() const { return views().scene(); }

    void drop(const QStringList& paths)
    {
        QMimeData data;
        data.setUrls(QUrl::fromStringList(paths, QUrl::TolerantMode));
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&*m_window, &enter);
        QDropEvent release({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&*m_window, &release);
    }

    static QString urlOf(const QString& path) { return QUrl::fromLocalFile(path).toString(); }

    QImage settledFrame()
    {
        playback().pause();
        // The Next button comes and goes, and each layout asks the one around it in turn.
        for (int depth = 0; depth < 6; ++depth) {
            QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        }
        return m_window->grab().toImage();
    }

private slots:
    void aFindingOrASelectionOpensTheInspector()
    {
        ignoreLessons();
        QVERIFY(open("leader-lock"));
        auto* inspector = m_window->findChild<InspectorView*>();
        auto* cue = m_window->findChild<DiagnosisButton*>();
        QVERIFY(!inspector->isVisible() && !cue->isVisible());

        views().setTrack(1);
        press(Qt::Key_End);
        QCOMPARE(cue->text(), "1 Pod not serving: why?");
        QTest::mouseClick(cue, Qt::LeftButton);
        QVERIFY(inspector->isVisible());
        QCOMPARE(inspector->scene().track, 0);

        press(Qt::Key_I, Qt::ControlModifier);
        QVERIFY(!inspector->isVisible());
        emit views().view().selectionRequested(Selection{0, PodId{1}});
        QVERIFY(inspector->isVisible());
        emit inspector->stepRequested(2);
        QCOMPARE(playback().step(), 2U);
    }

    void theGalleryLeadsToAScenarioAndBack()
    {
        ignoreLessons();
        const QList<ScenarioCard*> cards = m_window->findChildren<ScenarioCard*>();
        QCOMPARE(QApplication::focusWidget(), cards[0]);
        press(Qt::Key_Down);
        QVERIFY(QApplication::focusWidget()->y() > cards[0]->y());
        press(Qt::Key_Up);
        press(Qt::Key_Right);
        press(Qt::Key_Return);
        QVERIFY(waitFor(&OpenDocument::opened));
        QCOMPARE(qt(story().scenario().title), cards[1]->accessibleName());
        QVERIFY(m_window->stage().isVisible());
        QVERIFY(!only<AssumptionsBar>().isVisible());

        press(Qt::Key_Space);
        QVERIFY(playback().isPlaying());
        click("Back to Scenarios");
        QVERIFY(!playback().isPlaying());
        QCOMPARE(QApplication::focusWidget(), cards[1]);
        QTest::mouseClick(cards[2], Qt::LeftButton);
        QVERIFY(waitFor(&OpenDocument::opened));
        QVERIFY(m_window->windowTitle().startsWith(cards[2]->accessibleName()));
    }

    void keysAndButtonsMoveThePlayhead()
    {
        ignoreLessons();
        QVERIFY(open("rolling-vs-recreate"));
        const std::size_t last = story().steps().size() - 1;
        const std::vector<std::pair<Qt::Key, std::size_t>> presses{
            {Qt::Key_Right, 1},  {Qt::Key_PageDown, 2}, {Qt::Key_Left, 1},     {Qt::Key_PageUp, 0},
            {Qt::Key_PageUp, 0}, {Qt::Key_End, last},   {Qt::Key_Right, last}, {Qt::Key_Home, 0}};
        for (const auto& [key, step] : presses) {
            press(key);
            QCOMPARE(playback().step(), step);
        }
        const std::vector<std::pair<QString, std::size_t>> clicks{{"Next", 1}, {"Back", 0}};
        for (const auto& [button, step] : clicks) {
            click(button);
            QCOMPARE(playback().step(), step);
        }
        const Position opening = playback().position();
        press(Qt::Key_Right, Qt::AltModifier);
        QVERIFY(playback().position() == story().nextEvent(opening));
        press(Qt::Key_Left, Qt::AltModifier);
        press(Qt::Key_Right, Qt::ShiftModifier);
        QVERIFY(playback().position() == story().steps()[1].position);
    }

    void playRunsByItselfAndPauseStopsEveryTimer()
    {
        ignoreLessons();
        QVERIFY(open("one-replica"));
        click("Play");
        QTRY_VERIFY_WITH_TIMEOUT(playback().step() > 0, 60'000);
        click("Pause");
        QTRY_VERIFY(!playback().isTicking());
    }

    void everyWayToAStepPaintsTheSameFrame()
    {
        ignoreLessons();
        QVERIFY(open("rolling-vs-recreate"));
        std::vector<QImage> forwards;
        for (std::size_t step = 0; step < story().steps().size(); ++step) {
            forwards.push_back(settledFrame());
            press(Qt::Key_Right, Qt::ShiftModifier);
        }
        QVERIFY(forwards[0] != forwards[1]);
        for (std::size_t step = forwards.size(); step-- > 0;) {
            QCOMPARE(settledFrame(), forwards[step]);
            press(Qt::Key_Left, Qt::ShiftModifier);
        }
        auto& scrubber = only<Scrubber>();
        for (std::size_t step = 0; step < forwards.size(); ++step) {
            press(step % 2 == 0 ? Qt::Key_End : Qt::Key_Home);
            QTest::mouseClick(&scrubber, Qt::LeftButton, {}, scrubber.pointOf(step));
            QCOMPARE(settledFrame(), forwards[step]);
        }
    }

    void theViewNeverJumpsAndEachStepCanBeReadOut()
    {
        ignoreLessons();
        QVERIFY(open("surge-and-unavailable"));
        const QRect view = views().geometry();
        const QRect scrubber = only<Scrubber>().geometry();
        for (; !playback().isAtEnd(); press(Qt::Key_Right, Qt::ShiftModifier)) {
            QApplication::processEvents();
            QCOMPARE(views().geometry(), view);
            QCOMPARE(only<Scrubber>().geometry(), scrubber);
            QVERIFY(only<CaptionPanel>().accessibleDescription().contains(
                qt(story().explain(playback().step()).headline)));
        }
    }

    void numbersAndTabsChooseTheView()
    {
        QVERIFY(open("stalled-v3"));
        for (const ViewEntry& entry : viewList()) {
            press(QKeySequence(entry.key())[0].key());
            QCOMPARE(views().kind(), entry.kind);
            QVERIFY(named<Button>(entry.title())->isChecked() && views().view().isVisible());
        }
        click("Pods");
        click("Pods");
        QCOMPARE(views().kind(), ViewKind::Pods);
        QVERIFY(named<Button>("Pods")->isChecked() && !named<Button>("History")->isChecked());
    }

    void theWindowAnswersTheView()
    {
        QVERIFY(open("rolling-vs-recreate"));
        View& view = views().view();
        emit view.selectionRequested(Selection{1, PodId{0}});
        emit view.timeRequested(12s);
        QVERIFY(view.scene().selection && view.scene().track == 1);
        QVERIFY(view.scene().playhead() == 12s);
        press(Qt::Key_Plus);
        QVERIFY(view.scene().zoom && view.scene().zoom->from <= 12s && view.scene().zoom->to > 12s);
        ignoreLessons();
        QVERIFY(open("stalled-v3"));
        QVERIFY(!scene().selection && !scene().zoom && scene().track == 0);
    }

    void hideTheFutureHidesMomentsTheTotalAndLaterSteps()
    {
        ignoreLessons();
        QVERIFY(open("stalled-v3"));
        const auto& scrubber = only<Scrubber>();
        const auto& marks = only<CaptionPanel>().bar().marks;
        const auto& list = only<StepList>();
        QCOMPARE(scrubber.maximum(), std::ssize(story().steps()));
        QVERIFY(!list.isVisible() && !marks.empty());
        press(Qt::Key_L, Qt::ControlModifier);
        trigger(ActionId::HideFuture);
        QVERIFY(list.isVisible() && scene().hideFuture && marks.empty());
        QCOMPARE(scrubber.maximum(), 2);
        QCOMPARE(list.model()->rowCount(), 1);

        press(Qt::Key_End);
        QCOMPARE(marks.size(), story().markers().size());
        press(Qt::Key_Home);
        press(Qt::Key_H);
        QApplication::processEvents();
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualRect(list.model()->index(3, 0)).center());
        QCOMPARE(playback().step(), 3);
    }

    void droppedManifestsShowWhatWasAssumedAndTakeAnswers()
    {
        drop({urlOf(writeFile(*m_folder, "api.yaml", gpuManifest("api"))),
              urlOf(writeFile(*m_folder, "web.yaml", gpuManifest("web")))});
        QVERIFY(waitFor(&OpenDocument::opened));
        auto& bar = only<AssumptionsBar>();
        QVERIFY(bar.isVisible());
        QTest::mouseClick(bar.findChild<Button*>(), Qt::LeftButton);
        QVERIFY(bar.notes().isVisible() && bar.notes().count() > 0);
        QCOMPARE(bar.notes().count(), std::ssize(story().notes()));

        playback().goToTime(story().steps()[1].position.time + 10s);
        const std::string headline = playback().explanation().headline;
        auto* start = named<QLineEdit>("Seconds until a container can serve");
        start->setFocus();
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_5, Qt::Key_Return}) {
            press(key);
        }
        QVERIFY(waitFor(&OpenDocument::revised));
        QVERIFY(story().track(0).summary.figures.duration == 30s);
        QCOMPARE(playback().explanation().headline, headline);
        QCOMPARE(views().kind(), ViewKind::Cluster);

        QTest::keyClick(named<QComboBox>("Workload"), Qt::Key_Down);
        QVERIFY(waitFor(&OpenDocument::revised));
        QCOMPARE(story().scenario().tracks.front()->focus->meta.name, "web");
        QCOMPARE(start->text(), "15");
    }

    void aManifestOpensOnItsResultAndOneTrack()
    {
        QVERIFY(open(writeFile(*m_folder, "api.yaml", gpuManifest("api"))));
        QCOMPARE(views().kind(), ViewKind::Cluster);
        QCOMPARE(story().trackCount(), 1);
        QVERIFY(says("Rolls out in 20 s, with no downtime"));
        QVERIFY(only<ResultBar>().y() < only<AssumptionsBar>().y());

        click("Compare with Recreate");
        QTRY_COMPARE_WITH_TIMEOUT(story().trackCount(), 2, 60'000);
        QVERIFY(!m_window->windowTitle().startsWith("•") && !document().undoStack().canUndo());
        click("Hide Recreate");
        QTRY_COMPARE_WITH_TIMEOUT(story().trackCount(), 1, 60'000);
        press(Qt::Key_H);
        QVERIFY(!only<ResultBar>().isVisible());
    }

    void aBadFileKeepsWhatWasOpen()
    {
        ignoreLessons();
        QVERIFY(open("one-replica"));
        press(Qt::Key_Right);
        const Story* before = &story();
        const QString path = writeFile(*m_folder, "bad.yaml", badManifest());
        drop({urlOf(m_folder->path())});
        QTRY_VERIFY_WITH_TIMEOUT(only<Banner>().details().startsWith(path + ":5:13: "), 60'000);
        QVERIFY(only<Banner>().isVisible());
        QCOMPARE(scene().story.get(), before);
        QCOMPARE(playback().step(), 1);
        press(Qt::Key_Escape);
        QTRY_VERIFY(!only<Banner>().isVisible());
    }

    void aNewerRequestCancelsAnOlder()
    {
        const QSignalSpy failures(&document(), &OpenDocument::failed);
        document().open({"no-such-scenario"});
        document().open({"one-replica"});
        QVERIFY(open("rounding"));
        QCOMPARE(document().names(), QStringList("rounding"));
        QVERIFY(failures.isEmpty());
    }

    void aRunTellsHowFarItHasCome()
    {
        QCOMPARE(progressMessage({}), "Reading…");
        QCOMPARE(progressMessage({1, 0, 200'500ms}), "Simulating: 3:20 played…");
        QCOMPARE(progressMessage({2, 1, 5'000ms}), "Simulating track 2 of 2: 0:05 played…");
        QVERIFY(open("rolling-vs-recreate"));
        QCOMPARE(document().progress().tracksPlayed, 2);
        QCOMPARE(progressMessage(document().progress()), "Ordering the steps…");

        std::atomic<Time> reached;
        const Trace trace = simulate(story().scenario().tracks.front(), {}, &reached);
        QCOMPARE(reached.load(), trace.events().back().at);
    }

    void aNewScenarioGivesTheKeysToTheEditor()
    {
        trigger(ActionId::New);
        QVERIFY(waitFor(&OpenDocument::opened));
        QVERIFY(only<QDockWidget>("Editor").isAncestorOf(QApplication::focusWidget()));
    }

    void theSchedulerTurnsToTheTrackThatActs()
    {
        ignoreLessons();
        QVERIFY(open("gpu-guarded"));
        playback().goToStep(18);
        views().showView(ViewKind::Scheduler);
        views().setTrack(1);
        playback().stepForward();
        QCOMPARE(story().steps()[playback().step()].position.track, 3);
        QCOMPARE(views().scene().track, 3);
    }

    void noButtonIsSqueezedInASmallWindow()
    {
        m_window->resize(1280, 720);
        QVERIFY(open("gpu-drain-timers"));
        for (int step = 0; step < 12; ++step) {
            press(Qt::Key_Right);
            QCoreApplication::processEvents();
            for (const auto* button : m_window->findChildren<QAbstractButton*>()) {
                QVERIFY2(!button->isVisible() || button->width() >= button->sizeHint().width(),
                         qPrintable(button->text()));
            }
        }
    }

    void theMenuExportsThePicture()
    {
        QVERIFY(open("one-replica"));
        const QString path = m_folder->filePath("picture.png");
        answer({path});
        press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QImage(path).size(), m_window->size());
    }

    void settingsOutliveTheWindow()
    {
        const QString path = writeFile(*m_folder, "a&b.yaml", gpuManifest("web"));
        QVERIFY(open(path));
        trigger(ActionId::SetTheme, static_cast<int>(ThemeChoice::Dark));
        trigger(ActionId::ReduceMotion);
        m_window->close();

        showWindow();
        trigger(ActionId::OpenRecent);
        QVERIFY(waitFor(&OpenDocument::opened));
        QCOMPARE(scene().theme, &Theme::dark());
        press(Qt::Key_Right);
        QVERIFY(playback().step() == 1 && !scene().from);
    }

    void controlsHaveOurTypeBeforeAnyResize()
    {
        QApplication::setFont(QFont("serif"));
        m_window.emplace(*m_settings);
        m_window->show();
        QVERIFY(open("one-replica"));
        QCOMPARE(named<Button>("Play")->font().family(), textFont(14).family());
        QCOMPARE(m_window->menuWidget()->font().family(), textFont(14).family());
    }

    void everyActionInTheMenusHasAnId()
    {
        QList<QAction*> pending = m_window->menuBar()->actions();
        QVERIFY(!pending.isEmpty());
        while (!pending.isEmpty()) {
            const QAction* each = pending.takeLast();
            QVERIFY2(each->isSeparator() || idOf(*each), qPrintable(each->text()));
            if (const QMenu* menu = each->menu()) {
                pending << menu->actions();
            }
        }
    }

    void noShortcutIsBoundTwice()
    {
        QSet<QKeySequence> bound;
        for (const QAction* each : m_window->findChildren<QAction*>()) {
            for (const QKeySequence& keys : each->shortcuts()) {
                QVERIFY2(!bound.contains(keys), qPrintable(keys.toString()));
                bound << keys;
            }
        }
        QVERIFY(bound.contains(Qt::Key_Space));
    }
};

ROLLSCOPE_SUITE(TestWindow)
#include "window_test.moc"
