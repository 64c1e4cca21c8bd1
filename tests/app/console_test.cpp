#include "app/files/saving/banner.h"
#include "app/stage/console/edit_dialog.h"
#include "app/stage/console/kubectl_console.h"
#include "app/stage/page/stage.h"
#include "model/editing/scenario_text.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/common/painted_view.h"
#include "views/common/text.h"

#include <QApplication>
#include <QComboBox>
#include <QMessageBox>
#include <QPushButton>
#include <QSignalSpy>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

class TestConsole : public WindowFixture {
    Q_OBJECT

    const Track& track(int index) const { return story().track(index).trace.track(); }
    QString printed() const { return only<QPlainTextEdit>("transcript").toPlainText(); }
    bool played() const { return waitFor(&OpenDocument::revised); }

    void enter(const QString& line) const
    {
        type(line);
        press(Qt::Key_Return);
    }

    ConsoleSession& session() const { return only<ConsoleSession>(); }

    /// Passes time, as the timer would, until the clock stops.
    void runClock() const
    {
        for (int tick = 0; tick < 1000 && session().isClockRunning(); ++tick) {
            session().advance(250ms);
        }
    }

    void addCluster(const QByteArray& dump)
    {
        answer({writeFile(*m_folder, "cluster.yaml", dump)});
        trigger(ActionId::AddCluster);
    }

private slots:
    void aTypedUndoEndsTheStallAndCtrlZTakesItBack()
    {
        QVERIFY(open("stalled-v3"));
        const QByteArray written = text();
        QVERIFY(!only<CommandPrompt>().isVisible());
        press(Qt::Key_K, Qt::ControlModifier);
        playback().goToTime(680s);
        enter("k rollout status deploy/api");
        QVERIFY(printed().endsWith("✗ error: deployment \"api\" exceeded its progress deadline"));

        enter("k rollout undo deploy/api");
        QVERIFY(played());
        QVERIFY(printed().contains("deployment.apps/api rolled back"));
        QVERIFY(text().contains("kubectl rollout undo deploy/api"));
        const Step& step = story().steps()[playback().step()];
        QCOMPARE(step.position.time, 680s);
        QCOMPARE(story().track(0).trace[*step.subject].as<CommandRan>()->command->kind,
                 CommandKind::RolloutUndo);
        playback().goToTime(690s);
        enter("k rollout status deploy/api");
        QVERIFY(printed().endsWith("successfully rolled out"));

        press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(played());
        QCOMPARE(text(), written);
        QCOMPARE(only<CommandPrompt>().text(), "");
    }

    void onlyWhatFailedIsShownAsAnError()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        enter("k get pods -n other | grep api");
        QVERIFY2(printed().endsWith("\nNo resources found in other namespace."),
                 qPrintable(printed()));
        enter("k get pods nope | grep api");
        QVERIFY(printed().contains("✗ Error from server (NotFound)"));
    }

    void twoExclamationMarksStandForTheLastLine()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        enter("k get deploy");
        enter("!! -o name");
        QVERIFY(printed().endsWith("\ndeployment.apps/api"));
    }

    void aLineInAContainerHasThePodsPrompt()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        enter("k exec -it deploy/api -- sh");
        enter("hostname");
        const QString pod = printed().section('\n', -1);
        QVERIFY(pod.startsWith("api-") && printed().contains('\n' + pod + " $ hostname"));
        enter("exit");
        enter("k port-forward deploy/api 9000:8080 &");
        enter("curl localhost:9000");
        QVERIFY2(printed().contains("\n$ curl") && printed().endsWith(": ok"),
                 qPrintable(printed()));
    }

    void aBlockingCommandMovesThePlayheadUntilItEnds()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        playback().goToTime(100s);
        enter("k rollout undo deploy/api && k rollout status deploy/api && sleep 20; echo after");
        QVERIFY(played());
        runClock();
        QVERIFY2(printed().endsWith("successfully rolled out\nafter"), qPrintable(printed()));
        const TypedLine& line = session().typedLines().back();
        QCOMPARE(line.at, 100s);
        QVERIFY(line.endedAt >= 120s);
        QCOMPARE(playback().position().time, line.endedAt);
        QCOMPARE(line.commands.size(), 4U);
        QVERIFY(!text().contains("sleep"));
    }

    void aWatchEndsWithCtrlCOrWhenThePlayheadIsMoved()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        playback().goToTime(100s);
        enter("k get pods -w; echo after");
        session().advance(1s);
        QVERIFY(session().isBusy() && playback().position().time > 100s);
        press(Qt::Key_C, Qt::ControlModifier);
        QVERIFY(printed().endsWith("^C") && !session().isClockRunning());
        QVERIFY(session().typedLines().back().wasInterrupted);

        enter("watch k get deploy");
        session().advance(2s);
        QCOMPARE(printed().count("Every 2.0s"), 1);
        playback().goToTime(5s);
        runClock();
        QVERIFY(!session().isBusy());
        QCOMPARE(playback().position().time, 5s);
    }

    void aWatchThatTheRunCutsOffHasNotFailed()
    {
        QVERIFY(open("one-replica"));
        press(Qt::Key_K, Qt::ControlModifier);
        enter("watch k get pods; echo after");
        runClock();
        QVERIFY(!session().isBusy());
        QCOMPARE(playback().position().time, story().end());
        QCOMPARE(session().typedLines().back().commands.size(), 1U);
        QVERIFY(session().typedLines().back().commands.front().ok);
    }

    void warningsComeFirstAndAContainersShellShowsNoExitCode()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        enter("k logs deploy/api");
        QVERIFY(printed().indexOf("using pod/") < printed().indexOf("[simulated]"));
        enter("k exec -it deploy/api -- sh");
        enter("curl nope");
        QVERIFY2(printed().endsWith("Could not resolve host: nope"), qPrintable(printed()));
    }

    void whatIsTypedHasNoLigatures()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        QCOMPARE(only<CommandPrompt>().font().styleStrategy(), QFont::PreferNoShaping);
        QCOMPARE(only<QPlainTextEdit>("transcript").font().styleStrategy(), QFont::PreferNoShaping);
    }

    void theClockCanRunWithThePromptFree()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        playback().goToTime(100s);
        const QSignalSpy stops(&session(), &ConsoleSession::clockStopped);
        session().runClockUntil(130s);
        enter("k get deploy");
        QVERIFY(printed().contains("UP-TO-DATE"));
        runClock();
        QCOMPARE(playback().position().time, 130s);
        QCOMPARE(stops.size(), 1);
    }

    void oneCtrlWTooManyClosesNothing()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        type("k");
        press(Qt::Key_W, Qt::ControlModifier);
        press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(m_window->stage().isVisible());
    }

    void aLargeClusterIsAskedOnAnotherThread()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        enter("k scale deploy/api --replicas=201");
        QVERIFY(played());
        session().enter("k get deploy -o name");
        QVERIFY(session().isBusy());
        QTRY_VERIFY(printed().endsWith("deployment.apps/api"));
    }

    void editReopensUntilTheTextIsValid()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        enter("k edit deploy api");
        const auto save = [&](const QString& from, const QString& to) {
            auto* dialog = m_window->findChildren<EditDialog*>().constLast();
            dialog->findChild<CodeEdit*>()->setPlainText(dialog->text().replace(from, to));
            dialog->accept();
        };
        save("\nspec:\n", "\nspec:\n  minReadySeconds: -7\n");
        QVERIFY(session().isBusy() && says("is invalid"));
        save("-7", "7");
        QVERIFY(played());
        QVERIFY(printed().contains("deployment.apps/api edited"));
        QCOMPARE(story().track(0).trace.lastFrame().focused().object->minReady, 7s);
    }

    void aTypedManifestGoesIntoTheScript()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        for (const char* line : {"cat <<EOF > a.yaml", "apiVersion: v1", "kind: ConfigMap",
                                 "metadata:", "  name: typed", "EOF", "k apply -f a.yaml"}) {
            enter(line);
        }
        QVERIFY(played());
        QVERIFY(story().track(0).trace.lastFrame().find<ConfigMap>("typed", "default"));
    }

    void theConsoleCanFillTheWindow()
    {
        QVERIFY(open("stalled-v3"));
        trigger(ActionId::FillConsole);
        QVERIFY(!views().isVisible());
        QTRY_VERIFY(only<QPlainTextEdit>("transcript").height() > m_window->height() * 3 / 4);
        QVERIFY(only<CommandPrompt>().hasFocus());
        press(Qt::Key_K, Qt::ControlModifier);
        QVERIFY(views().isVisible() && !action(ActionId::FillConsole)->isChecked());
    }

    void takingACommandBackKeepsTheMoment()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        playback().goToTime(680s);
        enter("k rollout undo deploy/api");
        QVERIFY(played());
        press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(played());
        QCOMPARE(playback().position().time, 680s);
        QVERIFY(!named("Drop later changes"));
    }

    void laterChangesAreNamedAndCanBeDropped()
    {
        QVERIFY(open("stalled-v3"));
        const std::size_t entries = track(0).script.size();
        press(Qt::Key_K, Qt::ControlModifier);
        playback().goToTime(680s);
        enter("k rollout undo deploy/api");
        QVERIFY(played());
        QVERIFY(printed().endsWith("still runs “kubectl rollout undo deployment/api” at 11:50."));
        click("Drop later changes");
        QVERIFY(played());
        QCOMPARE(track(0).script.size(), entries);
        QCOMPARE(playback().position().time, 680s);
        const Frame last = story().track(0).trace.lastFrame();
        QCOMPARE(last.focused().object->podTemplate->mainContainer().image, "api:v2");
    }

    void readingFailingAndTypingChangeNothing()
    {
        ignoreLessons();
        QVERIFY(open("rolling-vs-recreate"));
        views().showView(ViewKind::Pods);
        playback().goToStep(3);
        press(Qt::Key_K, Qt::ControlModifier);
        const QSignalSpy edits(&document(), &OpenDocument::started);
        enter("get pods -l h=2 0");
        enter("kubectl scale deploy/none --replicas=1");
        enter("kubectl apply -f <b>.yaml");
        enter("kubectl apply -f new.yaml");
        QVERIFY(printed().endsWith("It has none."));
        QVERIFY(printed().contains("<b>.yaml"));
        for (const Qt::Key key : {Qt::Key_Home, Qt::Key_End, Qt::Key_Left, Qt::Key_PageDown}) {
            press(key);
        }
        type("k rollout pau");
        press(Qt::Key_Tab);
        press(Qt::Key_Up);
        QCOMPARE(only<CommandPrompt>().text(), "kubectl apply -f new.yaml");
        press(Qt::Key_Down);
        QCOMPARE(only<CommandPrompt>().text(), "k rollout pause ");
        QCOMPARE(edits.size(), 0);
        QCOMPARE(playback().step(), 3U);
        QCOMPARE(views().kind(), ViewKind::Pods);
        QVERIFY(!playback().isPlaying() && !views().scene().hideFuture);
        press(Qt::Key_K, Qt::ControlModifier);
        QVERIFY(!only<CommandPrompt>().isVisible());
    }

    void pastedLinesEachSeeTheOneBefore()
    {
        QVERIFY(open("stalled-v3"));
        press(Qt::Key_K, Qt::ControlModifier);
        only<CommandPrompt>().setText(
            "$ kubectl rollout pause \\\n deploy/api\r\nk rollout pause deploy/api");
        press(Qt::Key_Return);
        QVERIFY(played());
        QVERIFY2(printed().endsWith("is already paused"), qPrintable(printed()));
    }

    void aForkKeepsThePresentFuture()
    {
        QVERIFY(open("stalled-v3"));
        const std::size_t entries = track(0).script.size();
        playback().goToTime(100s);
        press(Qt::Key_K, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(played());
        QVERIFY(views().editedTrack() == 1U);
        QCOMPARE(playback().position().time, 100s);

        press(Qt::Key_K, Qt::ControlModifier);
        enter("kubectl rollout undo deployment/api");
        QVERIFY(played());
        QCOMPARE(track(0).script.size(), entries);
        QCOMPARE(track(1).script.size(), entries + 1);
        const auto mark =
            std::ranges::find(story().markers(), "tracks differ", &TimelineMarker::label);
        QVERIFY(mark != story().markers().end());
        QCOMPARE(mark->step, playback().step());
    }

    void aFifthTrackReplacesTheChosenOne()
    {
        QVERIFY(open("four-strategies"));
        const std::string kept = track(3).name;
        const QString replaced = qt(track(2).name);
        press(Qt::Key_K, Qt::ControlModifier | Qt::ShiftModifier);
        const QList<QAbstractButton*> choices = only<QMessageBox>().buttons();
        QCOMPARE(choices.size(), 4);
        (*std::ranges::find(choices, replaced, &QAbstractButton::text))->click();
        QVERIFY(played());
        QCOMPARE(track(2).name, "What if");
        QVERIFY(track(2).focus->tree == track(0).focus->tree);
        QCOMPARE(track(3).name, kept);
        QVERIFY(views().editedTrack() == 2U);
    }

    void aPodsMenuMakesItHang_data()
    {
        QTest::addColumn<bool>("byKey");
        QTest::newRow("by mouse") << false;
        QTest::newRow("by keyboard") << true;
    }

    void aPodsMenuMakesItHang()
    {
        QFETCH(bool, byKey);
        QVERIFY(open("rolling-vs-recreate"));
        playback().goToTime(2s);
        auto& view = static_cast<PaintedView&>(views().view());
        const Selection pod{1, PodId{}};
        if (byKey) {
            views().setSelection(pod);
            press(Qt::Key_F10, Qt::ShiftModifier);
        } else {
            const std::vector<HitArea>& targets = view.controls().targets;
            const QPointF point =
                std::ranges::find(targets, pod, &HitArea::selection)->rect.center();
            QContextMenuEvent click(QContextMenuEvent::Mouse,
                                    (point * views().scene().scale).toPoint(), {});
            QApplication::sendEvent(&view, &click);
        }
        trigger(ActionId::Intervene, 1);
        QVERIFY(played());
        QCOMPARE(playback().position().time, 2s);
        const Frame hanging = views().scene().now->frames[1];
        QVERIFY(hanging.mainProgramOf(hanging.pods[PodId{}]).hung);
        QCOMPARE(track(1).script.size(), track(0).script.size() + 1);
    }

    void thePickerNamesTheFocusAmongNamesakes()
    {
        QVERIFY(open(writeFile(*m_folder, "web.yaml", gpuManifest("web"))));
        addCluster(clusterDump() + "- " +
                   testing::sampleDeployment("web")
                       .replace("{name: web}", "{name: web, namespace: lab}")
                       .toUtf8());
        QVERIFY(played());
        QStringList shown;
        for (const QComboBox* box : m_window->findChildren<QComboBox*>()) {
            if (box->accessibleName() == "Workload") {
                shown << box->currentText();
            }
        }
        QCOMPARE(shown, QStringList{"default/web"});
    }

    void anEditWhileAClusterIsReadIsKept()
    {
        QVERIFY(open(writeFile(*m_folder, "web.yaml", gpuManifest("web"))));
        addCluster(clusterDump());
        document().apply(documentOf(gpuManifest("other").toStdString()), {});
        QVERIFY(played());
        QVERIFY(only<Banner>().details().contains("Add it again"));
        QCOMPARE(text(), gpuManifest("other"));
        QCOMPARE(document().undoStack().count(), 1);
    }

    void addClusterIsOneEdit_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("beside a manifest") << gpuManifest("web");
        Document withNodes = documentOf(gpuManifest("web").toStdString());
        withNodes.overlay.gpus = 8;
        QTest::newRow("into a scenario, for its nodes")
            << QByteArray::fromStdString(scenarioText(withNodes));
    }

    void addClusterIsOneEdit()
    {
        QFETCH(QByteArray, file);
        QVERIFY(open(writeFile(*m_folder, "web.yaml", file)));
        addCluster(gpuManifest("other"));
        QTRY_VERIFY(only<Banner>().details().contains("no Nodes or Pods"));

        addCluster(clusterDump());
        QVERIFY(played());
        const Frame start = story().frame(0, story().positionAt(0s));
        QCOMPARE(start.nodes.size(), 2U);
        QCOMPARE(start.pods.size(), 3U);
        QCOMPARE(start.findNode("small")->free("nvidia.com/gpu"), 0);
        QCOMPARE(start.findNode("large")->free("nvidia.com/gpu"), 0);

        press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(played());
        QVERIFY(story().track(0).trace.firstFrame().findNode("small") == nullptr);
        QCOMPARE(text(), file);
    }
};

ROLLSCOPE_SUITE(TestConsole)

#include "console_test.moc"
