#include "app/files/saving/banner.h"
#include "app/files/saving/recovery.h"
#include "app/stage/editor/editor_panel.h"
#include "app/stage/page/stage.h"
#include "app/stage/playback/evidence_panel.h"
#include "model/editing/cluster_dump.h"
#include "model/editing/edits.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "views/capacity/capacity_view.h"
#include "views/inspector/inspector_view.h"

#include <QApplication>
#include <QClipboard>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QStringEncoder>
#include <QTest>

#include <sys/resource.h>

#include <csignal>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

class TestEditing : public WindowFixture {
    Q_OBJECT

    CodeEdit& editor() const { return *m_window->findChild<CodeEdit*>(); }
    Banner& banner() const { return *m_window->findChild<Banner*>(); }
    bool isMarkedModified() const { return m_window->windowTitle().startsWith("•"); }
    int replicas() const { return document().story()->scenario().tracks[0]->focus->replicas; }

    void control(Qt::Key key, Qt::KeyboardModifiers more = {}) const
    {
        press(key, Qt::ControlModifier | more);
    }

    void openInEditor(const QString& name)
    {
        QVERIFY(open(name));
        control(Qt::Key_E);
    }

    void typeReplicas(const QString& text) const
    {
        editor().moveCursor(QTextCursor::Start);
        QVERIFY(editor().find("replicas: 2"));
        QTest::keyClicks(&editor(), "replicas: " + text);
    }

    static QByteArray bytesOf(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QString m_path;

    /// Types over the first problem in the Fix dialog, and plays that. Gives what was marked there.
    QString mendByTyping(const QString& keys)
    {
        QString marked;
        QTimer typist;
        connect(&typist, &QTimer::timeout, this, [&] {
            const QWidget* dialog = QApplication::activeModalWidget();
            auto* draft = dialog ? dialog->findChild<CodeEdit*>() : nullptr;
            if (draft && marked.isEmpty() && draft->textCursor().hasSelection()) {
                marked = draft->extraSelections().constFirst().cursor.selectedText();
                QTest::keyClicks(draft, keys);
            } else if (auto* play = named<Button>("Play It")) {
                play->click();
            }
        });
        typist.start(20ms);
        click("Fix the text");
        return QTest::qWaitFor([this] { return isMarkedModified(); }, 60'000) ? marked : QString();
    }

private slots:
    void init()
    {
        WindowFixture::init();
        m_path = writeFile(*m_folder, "llm.yaml", gpuManifest("llm"));
    }

    void typingIsUndoneRedoneSavedAndReopened_data()
    {
        QTest::addColumn<int>("encoding");
        QTest::newRow("UTF-8 with a mark") << static_cast<int>(QStringConverter::Utf8);
        QTest::newRow("UTF-16 from PowerShell") << static_cast<int>(QStringConverter::Utf16LE);
    }

    void typingIsUndoneRedoneSavedAndReopened()
    {
        QFETCH(int, encoding);
        const auto encoded = [encoding](const QString& text) -> QByteArray {
            return QStringEncoder(static_cast<QStringConverter::Encoding>(encoding),
                                  QStringConverter::Flag::WriteBom)(text);
        };
        QString typed = QString(gpuManifest("llm")).replace("\n", "\r\n") + "# café\u00a0noir\r\n";
        openInEditor(writeFile(*m_folder, "llm.yaml", encoded(typed)));
        playback().goToTime(5s);
        typeReplicas("3");
        QVERIFY(isMarkedModified() && waitFor(&OpenDocument::revised));
        QCOMPARE(replicas(), 3);
        QCOMPARE(playback().position().time, 5s);
        control(Qt::Key_Z);
        QVERIFY(!isMarkedModified() && editor().toPlainText().contains("replicas: 2"));
        control(Qt::Key_Y);
        control(Qt::Key_S);
        QVERIFY(!isMarkedModified());
        QCOMPARE(bytesOf(m_path), encoded(typed.replace("replicas: 2", "replicas: 3")));
        showWindow();
        openInEditor(m_path);
        QCOMPARE(replicas(), 3);
    }

    void brokenTextKeepsThePicture()
    {
        openInEditor(m_path);
        const auto story = document().story();
        typeReplicas("many");
        QVERIFY(waitFor(&OpenDocument::rejected));
        QCOMPARE(views().scene().story, story);
        QCOMPARE(editor().extraSelections().constFirst().cursor.selectedText(), "many");
    }

    void aFileThatIsBrokenIsMendedInPlace()
    {
        const QString path = writeFile(*m_folder, "bad.yaml", badManifest());
        document().open({path});
        const QString marked = mendByTyping("3");
        QVERIFY(!marked.isEmpty());
        QCOMPARE(replicas(), 3);
        QCOMPARE(bytesOf(path), badManifest());
        control(Qt::Key_S);
        QCOMPARE(bytesOf(path), badManifest().replace(marked.toUtf8(), "3"));
    }

    void whatIsTypedToMendAFileSurvivesACrash()
    {
        const QString path = writeFile(*m_folder, "bad.yaml", badManifest());
        document().open({path});
        const QString copies = m_folder->filePath("unsaved");
        QByteArray left;
        QTimer typist;
        connect(&typist, &QTimer::timeout, this, [&] {
            const QWidget* dialog = QApplication::activeModalWidget();
            auto* draft = dialog ? dialog->findChild<CodeEdit*>() : nullptr;
            const QFileInfoList kept = QDir(copies).entryInfoList({"*.json"});
            if (draft && draft->textCursor().hasSelection()) {
                QTest::keyClicks(draft, "3");
            } else if (auto* play = named<Button>("Play It"); play && !kept.isEmpty()) {
                left = bytesOf(kept.front().filePath());
                play->click();
            }
        });
        typist.start(20ms);
        click("Fix the text");
        QTRY_VERIFY_WITH_TIMEOUT(isMarkedModified(), 60'000);
        typist.stop();

        // The next start finds only what a kill in the dialog would have left.
        m_window.reset();
        QVERIFY(QDir(copies).removeRecursively() && QDir().mkpath(copies));
        writeFile(*m_folder, "unsaved/left.json", left);
        answer({"Restore"});
        showWindow();
        QTRY_VERIFY_WITH_TIMEOUT(isMarkedModified(), 60'000);
        QCOMPARE(replicas(), 3);
        QCOMPARE(bytesOf(path), badManifest());
    }

    void aDraftThatIsRestoredBrokenIsKeptUntilItIsMended()
    {
        const QString path = writeFile(*m_folder, "bad.yaml", badManifest());
        const Document draft = documentOf(badManifest().toStdString(), path.toStdString());
        const QString copies = m_folder->filePath("unsaved");
        CrashRecovery(copies).write({{path}, draft, draft});
        answer({"Restore"});
        showWindow();
        QTRY_VERIFY(named("Fix the text"));
        QVERIFY(CrashRecovery(copies).adoptAbandoned());

        QVERIFY(!mendByTyping("3").isEmpty());
        QCOMPARE(replicas(), 3);
        QVERIFY(!CrashRecovery(copies).adoptAbandoned());
    }

    void halfAWordIsNoError()
    {
        openInEditor(m_path);
        const QSignalSpy rejections(&document(), &OpenDocument::rejected);
        typeReplicas("0x");
        QTest::keyClick(&editor(), Qt::Key_Backspace);
        QVERIFY(hasPlayed());
        QCOMPARE(replicas(), 0);
        QVERIFY(rejections.isEmpty());
    }

    void aFailedSaveSaysSoAndKeepsEverything()
    {
        QDir(m_folder->path()).mkdir("gone");
        openInEditor(writeFile(*m_folder, "gone/llm.yaml", gpuManifest("llm")));
        typeReplicas("3");
        QDir(m_folder->filePath("gone")).removeRecursively();
        answer({"Save"});
        QVERIFY(!m_window->close());
        QVERIFY(banner().details().contains("cannot be written"));
        QVERIFY(isMarkedModified() && editor().toPlainText().contains("replicas: 3"));
    }

    void aFullDiskLeavesTheFileWhole()
    {
        openInEditor(m_path);
        typeReplicas("3");
        {
            // A limit on the size of files cuts a write short, as a full disk does.
            rlimit roomy{};
            getrlimit(RLIMIT_FSIZE, &roomy);
            const auto makeRoom = qScopeGuard([&, handler = std::signal(SIGXFSZ, SIG_IGN)] {
                setrlimit(RLIMIT_FSIZE, &roomy);
                std::signal(SIGXFSZ, handler);
            });
            const rlimit full{100, roomy.rlim_max};
            setrlimit(RLIMIT_FSIZE, &full);
            control(Qt::Key_S);
        }
        QTRY_COMPARE(replicas(), 3);
        QCOMPARE(bytesOf(m_path), gpuManifest("llm"));
        QVERIFY(isMarkedModified() && banner().isVisible());
        QCOMPARE(banner().details(), m_path + ": cannot be written: the disk may be full");
        control(Qt::Key_S);
        QVERIFY(!isMarkedModified() && !banner().isVisible());
        QVERIFY(bytesOf(m_path).contains("replicas: 3"));
    }

    void anAddedDumpIsNotSavedOverTheManifest()
    {
        openInEditor(m_path);
        const QString copy = m_folder->filePath("copy.yaml");
        answer({copy});
        control(Qt::Key_S, Qt::ShiftModifier);
        typeReplicas("3");
        const QByteArray dump = clusterDump() + "---\n" + gpuManifest("web");
        document().apply(withClusterDump(document().document(),
                                         std::make_shared<const SourceText>(
                                             SourceText{"cluster.yaml", dump.toStdString()})),
                         {"Add Cluster"});
        answer({"Save the Text Only"});
        control(Qt::Key_S);
        QCOMPARE(bytesOf(copy), gpuManifest("llm").replace("replicas: 2", "replicas: 3"));
    }

    void pastedTextIsSavedAndReverted()
    {
        QApplication::clipboard()->setText(gpuManifest("pasted"));
        control(Qt::Key_V, Qt::ShiftModifier);
        QTRY_VERIFY_WITH_TIMEOUT(isMarkedModified(), 20'000);
        answer({m_folder->filePath("pasted.yaml")});
        control(Qt::Key_S);
        QCOMPARE(bytesOf(m_folder->filePath("pasted.yaml")), gpuManifest("pasted"));
        control(Qt::Key_E);
        typeReplicas("3");
        trigger(ActionId::Revert);
        QVERIFY(!isMarkedModified() && editor().toPlainText().contains("replicas: 2"));
        control(Qt::Key_Z);
        QVERIFY(editor().toPlainText().contains("replicas: 3"));
    }

    void aCellOfTheLastGoodRunLeavesBrokenTextAlone()
    {
        openInEditor(m_path);
        typeReplicas("[");
        emit m_window->findChild<CapacityView*>()->boundsRequested(0, {2, 0, 1});
        QVERIFY(banner().details().contains("Fix that edit"));
        QVERIFY(editor().toPlainText().contains("replicas: ["));
    }

    void theInspectorSaysThatAFieldIsADefault()
    {
        QVERIFY(open(m_path));
        emit m_window->findChild<InspectorView*>()->fieldRequested({"spec.minReadySeconds"}, 0);
        QVERIFY(says("its default applies"));
    }

    void docksOnOneSideTakeTurns()
    {
        openInEditor(m_path);
        control(Qt::Key_T);
        control(Qt::Key_I);
        QVERIFY(!m_window->findChild<QDockWidget*>("Knobs")->isVisible());
        QVERIFY(m_window->findChild<InspectorView*>()->isVisible() && editor().isVisible());
        control(Qt::Key_L);
        QVERIFY(!editor().isVisible());
    }

    void aBuiltInSavesAsACopy()
    {
        openInEditor("one-replica");
        const QString copy = m_folder->filePath("copy.yaml");
        answer({copy});
        control(Qt::Key_S);
        QCOMPARE(document().names(), QStringList(copy));
        QCOMPARE(bytesOf(copy), bytesOf(":/scenarios/one-replica.scenario.yaml"));
    }

    void aManifestBecomesAScenarioOnlyIfAsked()
    {
        openInEditor(m_path);
        document().apply(withTrackRenamed(document().document(), 0, "Mine"), {"Rename"});
        const QString scenario = m_folder->filePath("llm.scenario.yaml");
        answer({"Save as a Scenario…", scenario});
        control(Qt::Key_S);
        QCOMPARE(bytesOf(m_path), gpuManifest("llm"));
        QVERIFY(bytesOf(scenario).contains("name: Mine") && !isMarkedModified());
    }

    void unsavedWorkIsOfferedBack()
    {
        openInEditor(m_path);
        document().apply(withTrackRenamed(document().document(), 0, "Mine"), {"Rename"});
        typeReplicas("[");
        const Document work = document().document();
        QTRY_COMPARE(QDir(m_folder->filePath("unsaved")).entryList({"*.json"}).size(), 1);
        answer({"Restore"});
        showWindow(); // the old one is never closed
        QTRY_VERIFY_WITH_TIMEOUT(isMarkedModified(), 20'000);
        QVERIFY(hasSameContent(document().document(), work));
        answer({"Discard"});
        QVERIFY(m_window->close());
        QVERIFY(QDir(m_folder->filePath("unsaved")).isEmpty());
    }

    void aChangeOnDiskReloadsOrAsks()
    {
        openInEditor(m_path);
        writeFile(*m_folder, "llm.yaml", gpuManifest("other"));
        QTRY_VERIFY(editor().toPlainText().contains("other"));
        QVERIFY(!isMarkedModified());
        typeReplicas("3");
        answer({"Keep Mine"});
        writeFile(*m_folder, "llm.yaml", gpuManifest("third"));
        QTRY_VERIFY(hasAnswered());
        QVERIFY(isMarkedModified() && editor().toPlainText().contains("replicas: 3"));
    }

    void aChangeOnDiskDoesNotCancelTheOpeningOfAnotherFile()
    {
        openInEditor(m_path);
        writeFile(*m_folder, "llm.yaml", gpuManifest("other"));
        reloadDelay().start(0); // so that the reload is due as the opening begins
        QVERIFY(open("gpu-guarded"));
        QCOMPARE(document().names(), QStringList("gpu-guarded"));
    }

    void aFieldOpensWhereItIsWritten()
    {
        control(Qt::Key_N);
        QVERIFY(waitFor(&OpenDocument::opened));
        emit m_window->findChild<EvidencePanel*>()->fieldRequested(
            {"spec.strategy.rollingUpdate.maxSurge"}, 0);
        QCOMPARE(editor().textCursor().selectedText(), "1");
    }
};

ROLLSCOPE_SUITE(TestEditing)
#include "editing_test.moc"
