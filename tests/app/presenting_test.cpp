#include "app/common/widgets/view_list.h"
#include "app/files/saving/file_controller.h"
#include "app/stage/console/kubectl_console.h"
#include "app/stage/editor/code_edit.h"
#include "app/stage/lesson/lesson_guide.h"
#include "app/stage/page/stage.h"
#include "app/stage/playback/caption_panel.h"
#include "app/teaching/present/speaker_notes.h"
#include "model/editing/knobs.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/drawn_text.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/text.h"

#include <QApplication>
#include <QFileInfo>
#include <QLabel>
#include <QMenuBar>
#include <QSignalSpy>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

class TestPresenting : public WindowFixture {
    Q_OBJECT

    /// The offscreen platform's own screen is smaller than any projector's.
    void present()
    {
        press(Qt::Key_F5);
        QApplication::processEvents();
        QVERIFY(m_window->isFullScreen());
        m_window->showNormal();
        m_window->resize(1280, 720);
        QApplication::processEvents();
    }

    bool isPresenting() const { return m_window->menuBar()->isHidden(); }

    void runKubectl(const QString& line)
    {
        if (!prompt()) {
            press(Qt::Key_K, Qt::ControlModifier);
        }
        prompt()->setFocus();
        type(line);
        press(Qt::Key_Return);
        QVERIFY(hasPlayed());
    }

    /// Gives the path of a file whose text in the window is no longer that on disk.
    QString openAndEdit()
    {
        QString path = writeFile(*m_folder, "web.yaml", gpuManifest("web"));
        if (open(path)) {
            trigger(ActionId::EditorDock);
            only<CodeEdit>().appendPlainText("# mine");
        }
        return hasPlayed() ? path : QString();
    }

    QDockWidget& dock(const QString& title) const { return only<QDockWidget>(title); }
    CommandPrompt* prompt() const { return named<CommandPrompt>("kubectl command"); }

private slots:
    void onlyTheStageIsLeftAndAllComesBack()
    {
        QVERIFY(!action(ActionId::Present)->isEnabled());
        QVERIFY(open("one-replica"));
        press(Qt::Key_L, Qt::ControlModifier);
        m_window->stage().docks().resizeDocks({&dock("Steps")}, {333}, Qt::Horizontal);
        QApplication::processEvents();
        const QRect geometry = m_window->geometry();
        const double scale = views().scene().scale;

        press(Qt::Key_F5);
        QApplication::processEvents();
        QVERIFY(m_window->isFullScreen() && isPresenting() && !named("Back to Scenarios"));
        QVERIFY(!dock("Steps").isVisible() && only<CaptionPanel>().isVisible());
        QVERIFY(says("Esc leaves"));
        press(Qt::Key_2);
        QVERIFY(views().kind() == ViewKind::Scheduler && !says("Esc leaves"));
        QVERIFY(QApplication::overrideCursor());

        press(Qt::Key_T, Qt::ControlModifier);
        press(Qt::Key_Escape);
        QVERIFY(isPresenting() && !dock("Knobs").isVisible());
        press(Qt::Key_Escape);
        QTRY_COMPARE(m_window->geometry(), geometry);
        QVERIFY(m_window->menuBar()->isVisible() && dock("Steps").isVisible());
        QTRY_COMPARE(dock("Steps").width(), 333);
        QCOMPARE(views().scene().scale, scale);
        QVERIFY(!QApplication::overrideCursor());
    }

    void theConsoleGetsItsKeysBack()
    {
        QVERIFY(open("one-replica"));
        press(Qt::Key_K, Qt::ControlModifier);
        present();
        press(Qt::Key_Escape);
        QVERIFY(!isPresenting());
        QTRY_COMPARE(QApplication::focusWidget(), prompt());
    }

    void aRemoteStepsWhereverTheFocusIs()
    {
        ignoreLessons();
        QVERIFY(open("rolling-vs-recreate"));
        press(Qt::Key_F5, Qt::ShiftModifier);
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Up}) {
            press(key);
        }
        QCOMPARE(playback().step(), 2U);
        press(Qt::Key_K, Qt::ControlModifier);
        for (const Qt::Key key : {Qt::Key_PageDown, Qt::Key_Up, Qt::Key_B, Qt::Key_Period}) {
            press(key);
        }
        QCOMPARE(playback().step(), 3U);
        QCOMPARE(prompt()->text(), "b.");
    }

    void theKeyThatEndsABlankScreenDoesNothingElse()
    {
        ignoreLessons();
        QVERIFY(open("rolling-vs-recreate"));
        present();
        for (const Qt::Key key : {Qt::Key_PageDown, Qt::Key_Down, Qt::Key_Escape, Qt::Key_B}) {
            press(key == Qt::Key_B ? Qt::Key_Period : Qt::Key_B);
            QCOMPARE(m_window->grab().toImage().pixelColor(640, 700), QColor(Qt::black));
            press(key);
            QVERIFY(!named("Blank screen") && isPresenting());
            QCOMPARE(playback().step(), 0U);
        }
    }

    void theTextSizeIsRemembered()
    {
        QVERIFY(open("one-replica"));
        present();
        const double usual = views().scene().scale;
        QVERIFY(usual > scaleFor(m_window->size()));
        press(Qt::Key_Plus, Qt::ControlModifier);
        const double larger = views().scene().scale;
        QVERIFY(larger > usual);

        showWindow();
        QVERIFY(open("one-replica"));
        present();
        QCOMPARE(views().scene().scale, larger);
        press(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(views().scene().scale, usual);
        press(Qt::Key_Minus, Qt::ControlModifier);
        QVERIFY(views().scene().scale < usual);
    }

    void resetTakesBackEveryWhatIfAndKeepsTheMoment()
    {
        QVERIFY(open("rolling-vs-recreate"));
        const QByteArray opened = text();
        present();
        QVERIFY(!action(ActionId::ResetWhatIfs)->isEnabled());
        playback().goToStep(4);
        const Time moment = playback().position().time;
        runKubectl("kubectl scale deployment/api --replicas=6");
        runKubectl("kubectl rollout pause deployment/api");
        QVERIFY(text() != opened);

        trigger(ActionId::ResetWhatIfs);
        QVERIFY(hasPlayed());
        QCOMPARE(text(), opened);
        QVERIFY(playback().position().time == moment);
    }

    void resetReturnsToAStepThatTheWhatIfHadRemoved()
    {
        QVERIFY(open("gpu-8-on-10"));
        present();
        playback().goToStep(10);
        document().apply(Knobs(document().document()).documentWith(Knob::Replicas, {}, {9}),
                         {"Turn"});
        QVERIFY(hasPlayed());
        QVERIFY(playback().step() != 10);
        trigger(ActionId::ResetWhatIfs);
        QVERIFY(hasPlayed());
        QCOMPARE(playback().step(), 10U);
    }

    void leavingTakesWhatIfsBackUndoably()
    {
        QVERIFY(open("rolling-vs-recreate"));
        const QByteArray opened = text();
        present();
        runKubectl("kubectl scale deployment/api --replicas=6");
        const QByteArray whatIf = text();
        press(Qt::Key_F5);
        QCOMPARE(text(), opened);
        QVERIFY(!only<FileController>().isModified() && says("Ctrl+Z"));
        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(text(), whatIf);
    }

    void unsavedWorkOutlivesAnotherLesson()
    {
        const QString path = openAndEdit();
        const QByteArray work = text();
        present();
        runKubectl("kubectl scale deployment/web --replicas=1");
        only<FileController>().open({"one-replica"});
        QVERIFY(waitFor(&OpenDocument::opened));
        QVERIFY(isPresenting() && says(m_window->stage().lesson().title()));

        QVERIFY(!m_window->close());
        QVERIFY(waitFor(&OpenDocument::opened));
        QCOMPARE(text(), work);
        QCOMPARE(document().names(), QStringList(path));
        answer({"Save"});
        QVERIFY(m_window->close());
        QVERIFY(QFileInfo(path).size() == work.size());
    }

    void unsavedWorkOutlivesAKillInAnotherLesson()
    {
        openAndEdit();
        const QByteArray work = text();
        present();
        only<FileController>().open({"one-replica"});
        QVERIFY(waitFor(&OpenDocument::opened));
        runKubectl("kubectl rollout restart deployment/api");

        answer({"Restore"});
        showWindow();
        QTRY_VERIFY_WITH_TIMEOUT(document().story(), 60'000);
        QCOMPARE(text(), work);
    }

    void aChangeOnDiskWaitsForTheEnd()
    {
        openAndEdit();
        present();
        answer({"Reload"});
        writeFile(*m_folder, "web.yaml", gpuManifest("api"));
        QVERIFY(QSignalSpy(&reloadDelay(), &QTimer::timeout).wait(60'000));
        QVERIFY(!hasAnswered());
        press(Qt::Key_Escape);
        QTRY_COMPARE(text(), gpuManifest("api"));
    }

    void noTextOverlapsOnAProjector_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("replicas");
        QTest::newRow("one replica") << "one-replica" << 0;
        QTest::newRow("one track") << "tour" << 0;
        QTest::newRow("four tracks") << "four-strategies" << 0;
        QTest::newRow("four tracks of 200") << "four-strategies" << 200;
        QTest::newRow("GPUs under guard") << "gpu-guarded" << 0;
    }

    void noTextOverlapsOnAProjector()
    {
        QFETCH(QString, name);
        QFETCH(int, replicas);
        QVERIFY(open(name));
        if (replicas > 0) {
            const QByteArray many = "replicas: " + QByteArray::number(replicas) + "\n";
            QVERIFY(open(writeFile(
                *m_folder, "many.scenario.yaml",
                text().replace("replicas: 20\n", many).replace("count: 3", "count: 30"))));
        }
        present();
        trigger(ActionId::ReduceMotion);
        for (const ViewEntry& entry : viewList()) {
            for (const std::size_t step : {story().steps().size() / 3, story().steps().size()}) {
                playback().goToStep(step);
                views().showView(entry.kind);
                if (replicas == 0) {
                    views().planner().wait();
                }
                QApplication::processEvents();
                QCOMPARE(m_window->size(), QSize(1280, 720));
                QCOMPARE(misplacedText(views().view()), QString());
                QCOMPARE(misplacedText(only<CaptionPanel>()), QString());
            }
        }
    }

    void thePictureHasFiveSixthsAndTheCaptionTheRest()
    {
        QVERIFY(open("tour"));
        present();
        const auto placeOf = [this](const QWidget& widget) {
            return QRect(widget.mapTo(&*m_window, QPoint()), widget.size());
        };
        QCOMPARE(views().scene().scale, 1.0);
        for (; !playback().targetState().isClosing; press(Qt::Key_PageDown)) {
            QApplication::processEvents();
            QCOMPARE(placeOf(views()), QRect(0, 0, 1280, 600));
            const QWidget* below = named("Caption") ? named("Caption") : named("Question");
            QCOMPARE(placeOf(*below), QRect(0, 600, 1280, 120));
            QVERIFY(!named("Play"));
        }
    }

    void theButtonsComeWithThePointer()
    {
        QVERIFY(open("tour"));
        present();
        QVERIFY(!named("Stop Presenting"));
        QTest::mouseMove(m_window->windowHandle(), {600, 690});
        click("Stop Presenting");
        QVERIFY(!isPresenting());
    }

    void theNextLessonOpensWithItsQuestion()
    {
        QVERIFY(open("tour"));
        present();
        QVERIFY(open("stalled-v3"));
        const QLabel* title = nullptr;
        for (const QLabel* label : m_window->findChildren<QLabel*>(Qt::FindDirectChildrenOnly)) {
            title = label->isVisible() ? label : title;
        }
        QVERIFY(title);
        QCOMPARE(title->text(), "What happens when a release is broken?");
        QCOMPARE(title->geometry(), m_window->rect());
        press(Qt::Key_PageDown);
        QVERIFY(title->isHidden());
    }

    void theNotesNeverShareTheClasssScreen()
    {
        const QRect laptop(0, 0, 1920, 1080);
        const QRect projector(1920, 0, 1280, 720);
        const QRect mirror(0, 0, 1280, 720);
        QVERIFY(!chooseScreens({laptop}, 0).notes);
        QVERIFY(!chooseScreens({laptop, mirror}, 1).notes);
        QVERIFY((chooseScreens({laptop, projector}, 0) == PresentingScreens{1, 0}));
        QVERIFY((chooseScreens({laptop, projector}, 1) == PresentingScreens{1, 0}));
        QVERIFY((chooseScreens({laptop, mirror, projector}, 0) == PresentingScreens{2, 0}));

        QVERIFY(open("tour"));
        present();
        QVERIFY(std::ranges::none_of(QApplication::topLevelWidgets(), [](const QWidget* each) {
            return each->isVisible() && qobject_cast<const SpeakerNotes*>(each);
        }));
    }

    void theLayoutIsRememberedAndCanBeReset()
    {
        QVERIFY(open("one-replica"));
        trigger(ActionId::SetTheme, static_cast<int>(ThemeChoice::Dark));
        DockArea& docks = m_window->stage().docks();
        docks.addDockWidget(Qt::RightDockWidgetArea, &dock("Steps"));
        trigger(ActionId::StepsDock);
        docks.resizeDocks({&dock("Steps")}, {333}, Qt::Horizontal);
        QApplication::processEvents();
        present();
        QVERIFY(m_window->close());

        showWindow();
        QVERIFY(open("one-replica"));
        QVERIFY(!m_window->isFullScreen() && dock("Steps").isVisible() && dock("Steps").x() > 0);
        QCOMPARE(dock("Steps").width(), 333);

        trigger(ActionId::ResetLayout);
        QVERIFY(!dock("Steps").isVisible() &&
                action(ActionId::SetTheme, static_cast<int>(ThemeChoice::System))->isChecked());
        QCOMPARE(m_window->stage().docks().dockWidgetArea(&dock("Steps")), Qt::LeftDockWidgetArea);
        QVERIFY(!m_settings->contains("theme") && !m_settings->contains("docks"));
    }
};

ROLLSCOPE_SUITE(TestPresenting)
#include "presenting_test.moc"
