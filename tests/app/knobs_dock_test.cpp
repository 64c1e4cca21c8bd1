#include "app/stage/console/kubectl_console.h"
#include "app/stage/editor/code_edit.h"
#include "app/stage/knobs/knobs_panel.h"
#include "app/stage/page/assumptions_bar.h"
#include "app/stage/page/stage.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/suites.h"

#include <QApplication>
#include <QClipboard>
#include <QTest>
#include <QTextBlock>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

class TestKnobsDock : public WindowFixture {
    Q_OBJECT

    const Scenario& scenario() { return document().story()->scenario(); }

    void enter(const QString& name, const QString& typed)
    {
        auto* field = named<QLineEdit>(name);
        QVERIFY(field);
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, typed);
        press(Qt::Key_Return);
        QVERIFY(hasPlayed());
    }

    void openManifest(const QByteArray& manifest)
    {
        m_path = writeFile(*m_folder, "web.yaml", manifest);
        QVERIFY(open(m_path));
    }

    QString m_path;

private slots:
    void init()
    {
        WindowFixture::init();
        openManifest(gpuManifest("web"));
    }

    void aKnobIsUndoneRedoneSavedAndReopened()
    {
        const QByteArray turned = gpuManifest("web").replace("replicas: 2", "replicas: 5");
        click("Knobs");
        enter("Replicas", "5");
        QCOMPARE(text(), turned);
        QCOMPARE(scenario().tracks[0]->focus->replicas, 5);
        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(text(), gpuManifest("web"));
        QCOMPARE(named<QLineEdit>("Replicas")->text(), "2");
        press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(text(), turned);

        press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(open(m_path));
        QCOMPARE(text(), turned);
        QCOMPARE(named<QLineEdit>("Replicas")->text(), "5");
    }

    void aDragIsOneStepAndAnArrowAnother()
    {
        click("Knobs");
        QApplication::processEvents();
        auto* slider = named<QSlider>("Replicas");
        QTest::mousePress(slider, Qt::LeftButton, {}, {slider->width() / 4, 5});
        QTRY_VERIFY(text() != gpuManifest("web"));
        QTest::mouseMove(slider, {slider->width() / 2, 5});
        QTest::mouseRelease(slider, Qt::LeftButton, {}, {slider->width() / 2, 5});
        QVERIFY(text().contains("replicas: 12"));
        QCOMPARE(document().undoStack().count(), 1);
        slider->setFocus();
        press(Qt::Key_Right);
        QVERIFY(text().contains("replicas: 13"));
        QCOMPARE(document().undoStack().count(), 2);
    }

    void aNewTrackTakesTheNextTurn()
    {
        click("Compare with Recreate");
        QTRY_COMPARE_WITH_TIMEOUT(story().trackCount(), 2, 60'000);
        click("Knobs");
        click("Add a track");
        QTRY_COMPARE(views().editedTrack(), TrackChoice(2));
        enter("maxSurge", "100%");
        QCOMPARE(scenario().tracks[2]->focus->bounds().surge, 2);
        QCOMPARE(scenario().tracks[0]->focus->bounds().surge, 1);
        QVERIFY(says("This track only"));
        enter("Name of track 3", "All at once");
        enter("New script entry", "scale deploy/web --replicas=3");
        QCOMPARE(scenario().tracks[2]->name, "All at once");
        QCOMPARE(scenario().tracks[2]->script.size(), std::size_t{2});
        click("Remove script entry 1");
        click("Remove track 2");
        QVERIFY(hasPlayed());
        QCOMPARE(scenario().tracks.back()->script.size(), std::size_t{1});
        QCOMPARE(scenario().tracks.size(), std::size_t{2});
        QCOMPARE(text(), gpuManifest("web"));
    }

    void aTrackIsCopiedAsADiffAndAppliedAsOneEdit()
    {
        click("Knobs");
        click("Add a track");
        QTRY_COMPARE(views().editedTrack(), TrackChoice(1));
        click("Apply to manifest");
        QVERIFY(says("changes nothing"));
        enter("Replicas", "5");
        click("Copy as diff");
        QVERIFY(QApplication::clipboard()->text().contains("-  replicas: 2\n+  replicas: 5\n"));
        QCOMPARE(text(), gpuManifest("web"));

        click("Apply to manifest");
        QVERIFY(hasPlayed());
        QCOMPARE(text(), gpuManifest("web").replace("replicas: 2", "replicas: 5"));
        QCOMPARE(story().trackCount(), 1);
        document().undoStack().undo();
        QVERIFY(hasPlayed());
        QCOMPARE(text(), gpuManifest("web"));
        QCOMPARE(scenario().tracks.at(1)->focus->replicas, 5);
    }

    void aSliderTellsItsValueToAScreenReader()
    {
        click("Knobs");
        enter("Shutdown", "45");
        QCOMPARE(named<QSlider>("Shutdown")->accessibleDescription(), "45 s");
    }

    void anAssumptionKeepsAnEditThatIsStillBeingPlayed()
    {
        auto* start = named<QLineEdit>("Seconds until a container can serve");
        Document edited = document().document();
        edited.overlay.drain = 20s;
        document().apply(edited, {"Shutdown"});
        start->setText("30");
        start->setModified(true);
        emit start->editingFinished();
        QVERIFY(hasPlayed());
        QCOMPARE(scenario().tracks[0]->image("web:v1").start, 30s);
        QCOMPARE(scenario().tracks[0]->image("web:v1").drain, 20s);
    }

    void theKnobsAndTheInspectorTakeTurns()
    {
        const auto* inspector = m_window->findChild<QDockWidget*>("Inspector");
        click("Knobs");
        press(Qt::Key_I, Qt::ControlModifier);
        QVERIFY(inspector->isVisible() && !named<QLineEdit>("Replicas"));
        press(Qt::Key_T, Qt::ControlModifier);
        QVERIFY(!inspector->isVisible() && named<QLineEdit>("Replicas"));
    }

    void aValueThatCannotBeIsRefused()
    {
        click("Knobs");
        enter("maxUnavailable", "0");
        enter("maxSurge", "0");
        QVERIFY(says("cannot both be 0"));
        enter("Replicas", "many");
        QVERIFY(says("Replicas takes a whole number"));
        QCOMPARE(document().undoStack().count(), 1);
    }

    void anAssumptionLeadsToItsKnob()
    {
        QTest::mouseClick(m_window->findChild<AssumptionsBar*>()->findChild<Button*>(),
                          Qt::LeftButton);
        click("Change: Shutdown");
        QCOMPARE(QApplication::focusWidget(), named<QLineEdit>("Shutdown"));
        enter("Shutdown", "20");
        QCOMPARE(scenario().tracks[0]->image("web:v1").drain, 20s);
        QVERIFY(!named("Change: Shutdown"));
    }

    void anAssumptionWithoutAKnobLeadsToItsLine()
    {
        openManifest(gpuManifest("web").replace(
            "readinessProbe",
            "envFrom: [{configMapRef: {name: absent}}]\n          readinessProbe"));
        QTest::mouseClick(only<AssumptionsBar>().findChild<Button*>(), Qt::LeftButton);
        const auto note =
            std::ranges::find(document().story()->notes(), Note::Topic::Reference, &Note::topic);
        click("Show in the text: " + QString::fromStdString(note->text));
        QVERIFY(only<CodeEdit>().textCursor().block().text().contains("absent"));
    }

    void aLargeDocumentIsChangedOffTheWindowsThread()
    {
        const QByteArray padding = QByteArray("# a long dump\n").repeated(10'000);
        openManifest(gpuManifest("web") + padding);
        click("Knobs");
        QTRY_VERIFY_WITH_TIMEOUT(!says("Reading a large text"), 60'000);
        auto* field = named<QLineEdit>("Replicas");
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "5\r");
        QVERIFY(!field->isEnabled() && document().undoStack().count() == 0);
        QVERIFY(waitFor(&OpenDocument::revised));
        QCOMPARE(text(), gpuManifest("web").replace("replicas: 2", "replicas: 5") + padding);
        QCOMPARE(QApplication::focusWidget(), field);
    }

    void aFieldLeavesTheWindowItsKeys()
    {
        press(Qt::Key_T, Qt::ControlModifier);
        QTRY_VERIFY(named<QLineEdit>("Replicas"));
        named<QLineEdit>("Replicas")->setFocus();
        press(Qt::Key_Escape);
        QCOMPARE(QApplication::focusWidget(), &views().view());
        named<QLineEdit>("Replicas")->setFocus();
        press(Qt::Key_K, Qt::ControlModifier);
        QVERIFY(only<CommandPrompt>().isVisible());
    }

    void typingKnobsAndCommandsShareOneHistory()
    {
        ignoreLessons();
        QVERIFY(open("stalled-v3"));
        QList<QByteArray> texts{text()};
        const auto keep = [&] {
            QVERIFY(hasPlayed() && text() != texts.back());
            texts << text();
        };
        press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(only<CodeEdit>().find("replicas: 4"));
        type("replicas: 3");
        keep();
        press(Qt::Key_T, Qt::ControlModifier);
        for (const char* knob :
             {"Readiness period", "Readiness failure threshold", "Requests", "A request takes",
              "Endpoint lag", "Seconds until script entry 1"}) {
            enter(knob, "2");
            keep();
        }
        press(Qt::Key_K, Qt::ControlModifier);
        QTest::keyClicks(&only<CommandPrompt>(), "k cordon node-1\r");
        keep();
        const Track& track = *scenario().tracks[0];
        QCOMPARE(track.traffic->requestTime, 2s);
        QCOMPARE(track.traffic->endpointLag, 2s);
        QCOMPARE(track.script[1].at, 2s);
        while (texts.size() > 1) {
            texts.removeLast();
            press(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(text(), texts.back());
        }
    }

    void adviceOpensItsTwoRunsAsOneEdit()
    {
        openManifest(
            gpuManifest("web").replace("readinessProbe", "ports: [{containerPort: 80}] #"));
        QTest::mouseClick(m_window->findChild<AssumptionsBar*>()->findChild<Button*>(),
                          Qt::LeftButton);
        click("Show me: Deployment web has no readiness probe");
        QVERIFY(hasPlayed());
        QCOMPARE(document().undoStack().count(), 1);
        QVERIFY(document().story()->track(0).trace.requests().value().failed > 0);
        QCOMPARE(document().story()->track(1).trace.requests().value().failed, 0);
    }

    void upInAKnobsNumberTurnsIt()
    {
        QVERIFY(open("rolling-vs-recreate"));
        only<QDockWidget>("Knobs").show();
        QTRY_VERIFY(named<QLineEdit>("Replicas"));
        named<QLineEdit>("Replicas")->setFocus();
        press(Qt::Key_Up);
        QVERIFY(hasPlayed());
        QCOMPARE(scenario().tracks.front()->focus->replicas, 5);
    }
};

ROLLSCOPE_SUITE(TestKnobsDock)
#include "knobs_dock_test.moc"
