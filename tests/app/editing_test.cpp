#include "app/editor/editor_panel.h"
#include "app/widgets/explanation_panel.h"
#include "app/window/banner.h"
#include "app/window/main_window.h"
#include "app/window/stage.h"
#include "model/edit/cluster_dump.h"
#include "model/edit/edits.h"
#include "tests/app/sample_files.h"
#include "tests/support/suites.h"
#include "views/capacity/capacity_view.h"
#include "views/inspector/inspector_view.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QStringEncoder>
#include <QTest>

#include <sys/resource.h>

#include <csignal>

using namespace rollscope;
using namespace rollscope::testing;

class TestEditing : public QObject {
    Q_OBJECT

    OpenDocument& document() const { return m_window->document(); }
    CodeEdit& editor() const { return *m_window->findChild<CodeEdit*>(); }
    Banner& banner() const { return *m_window->findChild<Banner*>(); }
    bool isMarkedModified() const { return m_window->windowTitle().startsWith("•"); }
    int replicas() const { return document().story()->scenario().tracks[0]->focus->replicas; }

    bool waitFor(void (OpenDocument::*signal)()) const
    {
        return QSignalSpy(&document(), signal).wait(20'000);
    }

    void control(Qt::Key key, Qt::KeyboardModifiers more = {}) const
    {
        m_window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
        QTest::keyClick(m_window->windowHandle(), key, Qt::ControlModifier | more);
    }

    void showWindow()
    {
        m_window.reset();
        m_window = std::make_unique<MainWindow>(*m_settings);
        m_window->show();
    }

    void openInEditor(const QString& name)
    {
        document().open({name});
        QVERIFY(waitFor(&OpenDocument::opened));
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
        file.open(QIODevice::ReadOnly);
        return file.readAll();
    }

    /// Gives the next answer to a dialog: the text of a button, or a path.
    void answerDialog()
    {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog) {
            return;
        }
        const QString answer = m_answers.isEmpty() ? "Cancel" : m_answers.takeFirst();
        if (auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
            name && answer != "Cancel") {
            dialog->findChild<QAbstractItemView*>("listView")->clearSelection();
            name->setText(answer);
            QTest::keyClick(dialog, Qt::Key_Return);
        }
        for (QAbstractButton* button : dialog->findChildren<QAbstractButton*>()) {
            if (button->text().remove('&') == answer) {
                button->click();
            }
        }
    }

    std::optional<QTemporaryDir> m_folder;
    std::optional<QSettings> m_settings;
    std::unique_ptr<MainWindow> m_window;
    QStringList m_answers;
    QTimer m_user;
    QString m_path;

private slots:
    void initTestCase() { connect(&m_user, &QTimer::timeout, this, &TestEditing::answerDialog); }

    void init()
    {
        m_folder.emplace();
        m_settings.emplace(m_folder->filePath("settings.ini"), QSettings::IniFormat);
        m_path = writeFile(*m_folder, "llm.yaml", gpuManifest("llm"));
        m_user.start(20);
        showWindow();
    }

    void cleanup()
    {
        m_user.stop();
        m_window.reset();
        m_settings.reset();
        QCOMPARE(std::exchange(m_answers, {}), QStringList());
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
        QString text = QString(gpuManifest("llm")).replace("\n", "\r\n") + "# café\u00a0noir\r\n";
        openInEditor(writeFile(*m_folder, "llm.yaml", encoded(text)));
        m_window->stage().playback().goToTime(5s);
        typeReplicas("3");
        QVERIFY(isMarkedModified() && waitFor(&OpenDocument::revised));
        QCOMPARE(replicas(), 3);
        QCOMPARE(m_window->stage().playback().position().time, 5s);
        control(Qt::Key_Z);
        QVERIFY(!isMarkedModified() && editor().toPlainText().contains("replicas: 2"));
        control(Qt::Key_Y);
        control(Qt::Key_S);
        QVERIFY(!isMarkedModified());
        QCOMPARE(bytesOf(m_path), encoded(text.replace("replicas: 2", "replicas: 3")));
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
        QCOMPARE(m_window->stage().views().scene().story, story);
        QCOMPARE(editor().extraSelections().constFirst().cursor.selectedText(), "many");
    }

    void aFailedSaveSaysSoAndKeepsEverything()
    {
        QDir(m_folder->path()).mkdir("gone");
        openInEditor(writeFile(*m_folder, "gone/llm.yaml", gpuManifest("llm")));
        typeReplicas("3");
        QDir(m_folder->filePath("gone")).removeRecursively();
        m_answers << "Save";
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
        m_answers << copy;
        control(Qt::Key_S, Qt::ShiftModifier);
        typeReplicas("3");
        const QByteArray dump = clusterDump() + "---\n" + gpuManifest("web");
        document().apply(withClusterDump(document().document(),
                                         std::make_shared<const SourceText>(
                                             SourceText{"cluster.yaml", dump.toStdString()})),
                         {"Add Cluster"});
        m_answers << "Save the Text Only";
        control(Qt::Key_S);
        QCOMPARE(bytesOf(copy), gpuManifest("llm").replace("replicas: 2", "replicas: 3"));
    }

    void pastedTextIsSavedAndReverted()
    {
        QApplication::clipboard()->setText(gpuManifest("pasted"));
        control(Qt::Key_V, Qt::ShiftModifier);
        QTRY_VERIFY_WITH_TIMEOUT(isMarkedModified(), 20'000);
        m_answers << m_folder->filePath("pasted.yaml");
        control(Qt::Key_S);
        QCOMPARE(bytesOf(m_folder->filePath("pasted.yaml")), gpuManifest("pasted"));
        control(Qt::Key_E);
        typeReplicas("3");
        const auto actions = m_window->findChildren<QAction*>();
        (*std::ranges::find(actions, "Re&vert", &QAction::text))->trigger();
        QVERIFY(!isMarkedModified() && editor().toPlainText().contains("replicas: 2"));
        control(Qt::Key_Z);
        QVERIFY(editor().toPlainText().contains("replicas: 3"));
    }

    void aCellOfTheLastGoodRunLeavesBrokenTextAlone()
    {
        openInEditor(m_path);
        typeReplicas("[");
        emit m_window->findChild<CapacityView*>()->boundsRequested(0, {2, 0, 1});
        QVERIFY(banner().details().contains("Mend that edit"));
        QVERIFY(editor().toPlainText().contains("replicas: ["));
    }

    void theInspectorSaysThatAFieldIsADefault()
    {
        document().open({m_path});
        QVERIFY(waitFor(&OpenDocument::opened));
        emit m_window->findChild<InspectorView*>()->fieldRequested({"spec.minReadySeconds"}, 0);
        QVERIFY(std::ranges::any_of(m_window->findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().contains("its default applies");
        }));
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
        m_answers << copy;
        control(Qt::Key_S);
        QCOMPARE(document().names(), QStringList(copy));
        QCOMPARE(bytesOf(copy), bytesOf(":/scenarios/one-replica.scenario.yaml"));
    }

    void aManifestBecomesAScenarioOnlyIfAsked()
    {
        openInEditor(m_path);
        document().apply(withTrackRenamed(document().document(), 0, "Mine"), {"Rename"});
        const QString scenario = m_folder->filePath("llm.scenario.yaml");
        m_answers << "Save as a Scenario…" << scenario;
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
        m_answers << "Restore";
        showWindow(); // the old one is never closed
        QTRY_VERIFY_WITH_TIMEOUT(isMarkedModified(), 20'000);
        QVERIFY(saysTheSame(document().document(), work));
        m_answers << "Discard";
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
        m_answers << "Keep Mine";
        writeFile(*m_folder, "llm.yaml", gpuManifest("third"));
        QTRY_VERIFY(m_answers.isEmpty());
        QVERIFY(isMarkedModified() && editor().toPlainText().contains("replicas: 3"));
    }

    void aFieldOpensWhereItIsWritten()
    {
        control(Qt::Key_N);
        QVERIFY(waitFor(&OpenDocument::opened));
        emit m_window->findChild<ExplanationPanel*>()->fieldRequested(
            {"spec.strategy.rollingUpdate.maxSurge"});
        QCOMPARE(editor().textCursor().selectedText(), "1");
    }
};

ROLLSCOPE_SUITE(TestEditing)
#include "editing_test.moc"
