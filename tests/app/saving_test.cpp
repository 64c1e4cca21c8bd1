#include "app/common/document/sources.h"
#include "app/files/saving/banner.h"
#include "app/files/saving/recovery.h"
#include "app/teaching/course/course_guide.h"
#include "app/teaching/interview/answer_sheet.h"
#include "model/editing/knobs.h"
#include "tests/app/programs.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QTest>

#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <functional>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

/// No save or export loses a file: not another program's version, an input, or an older output.
class TestSaving : public WindowFixture {
    Q_OBJECT

    const QByteArray m_original = gpuManifest("llm");
    const QByteArray m_mine = QByteArray(m_original).replace("replicas: 2", "replicas: 3");
    const QByteArray m_theirs = m_original + "# theirs\n";

    /// While the work runs, no file can grow past 2,000 bytes.
    static void onFullDisk(const std::function<void()>& work)
    {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const auto restore = qScopeGuard([&, handler = std::signal(SIGXFSZ, SIG_IGN)] {
            setrlimit(RLIMIT_FSIZE, &usual);
            std::signal(SIGXFSZ, handler);
        });
        const rlimit full{2000, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &full);
        work();
    }

    QString path(const QString& name) const { return m_folder->filePath(name); }
    QString write(const QString& name, const QByteArray& bytes) const
    {
        QDir().mkpath(QFileInfo(path(name)).path());
        return writeFile(*m_folder, name, bytes);
    }
    QByteArray read(const QString& name) const
    {
        return QByteArray::fromStdString(fileText(path(name)));
    }
    QString failure() const { return only<Banner>().details(); }
    bool isModified() const { return m_window->windowTitle().startsWith("•"); }

    void turn(Knob knob, double value) const
    {
        document().apply(Knobs(document().document()).documentWith(knob, {}, {value}), {"Turn"});
    }

    void openAndEdit(const QString& name) const
    {
        QVERIFY(open(path(name)));
        turn(Knob::Replicas, 3);
    }

    void saveAsksFirst(const QString& name)
    {
        answer({"Cancel"});
        trigger(ActionId::Save);
        QVERIFY(hasAnswered() && isModified());
        QCOMPARE(read(name), m_theirs);
        answer({"Overwrite"});
        trigger(ActionId::Save);
        QCOMPARE(read(name), m_mine);
        QVERIFY(!isModified());
    }

    void changeAndCancel(const QString& name)
    {
        answer({"Cancel"});
        write(name, m_theirs);
        QTRY_VERIFY_WITH_TIMEOUT(hasAnswered(), 60'000);
    }

    Finished shell(const QString& line) const
    {
        return finishProgram("sh", {"-c", line}, m_folder->path());
    }

private slots:
    void saveAsksAfterTheConflictWasCancelled()
    {
        write("llm.yaml", m_original);
        openAndEdit("llm.yaml");
        changeAndCancel("llm.yaml");
        saveAsksFirst("llm.yaml");
    }

    void saveAsksAfterTheFolderWasPutBack()
    {
        write("app/llm.yaml", m_original);
        openAndEdit("app/llm.yaml");
        QVERIFY(QDir(path("app")).removeRecursively());
        write("app/llm.yaml", m_theirs);
        saveAsksFirst("app/llm.yaml");
    }

    void saveAsksAfterALinksTargetWasPutBack()
    {
        QVERIFY(QFile::link(write("real/llm.yaml", m_original), path("link.yaml")));
        openAndEdit("link.yaml");
        QVERIFY(QFile::remove(path("real/llm.yaml")));
        write("real/llm.yaml", m_theirs);
        saveAsksFirst("real/llm.yaml");
        QVERIFY(QFileInfo(path("link.yaml")).isSymLink());
    }

    void saveAsksAfterACrashAndAnOutsideChange()
    {
        write("llm.yaml", m_original);
        openAndEdit("llm.yaml");
        QTRY_COMPARE_WITH_TIMEOUT(QDir(path("unsaved")).entryList({"*.json"}).size(), 1, 60'000);
        m_window.reset();
        write("llm.yaml", m_theirs);
        answer({"Restore", "Cancel"});
        showWindow();
        QTRY_VERIFY_WITH_TIMEOUT(hasAnswered(), 60'000);
        saveAsksFirst("llm.yaml");
    }

    void saveAsksIfTheRecoveryCopyDoesNotSayWhatWasRead()
    {
        m_window.reset();
        write("llm.yaml", m_theirs);
        const QByteArray released =
            QByteArray::fromStdString(fileText("tests/released/unsaved.json"));
        QJsonObject copy = QJsonDocument::fromJson(released).object();
        const QJsonObject source{{"name", path("llm.yaml")}, {"text", QString(m_mine)}};
        copy["names"] = QJsonArray{path("llm.yaml")};
        copy["played"] = copy["latest"] = QJsonObject{{"sources", QJsonArray{source}}};
        write("unsaved/work.json", QJsonDocument(copy).toJson());
        answer({"Restore"});
        showWindow();
        QTRY_VERIFY_WITH_TIMEOUT(isModified(), 60'000);
        saveAsksFirst("llm.yaml");
    }

    void aConflictInOneFileDoesNotUndoAChangeToAnother()
    {
        const QByteArray map = "{apiVersion: v1, kind: ConfigMap, metadata: {name: map}}\n";
        write("app/llm.yaml", m_original);
        write("app/map.yaml", map);
        openAndEdit("app");
        answer({"Keep Mine"});
        write("app/llm.yaml", m_theirs);
        write("app/map.yaml", map + "# first\n");
        QTRY_VERIFY_WITH_TIMEOUT(hasAnswered(), 60'000);
        QVERIFY(document().document().sources.back()->text.ends_with("# first\n"));
        write("app/map.yaml", map + "# second\n");
        trigger(ActionId::Save);
        QCOMPARE(read("app/llm.yaml"), m_mine);
        QCOMPARE(read("app/map.yaml"), map + "# second\n");
    }

    void saveAsOntoItsOwnFileAsksToo()
    {
        write("llm.yaml", m_original);
        openAndEdit("llm.yaml");
        changeAndCancel("llm.yaml");
        answer({path("llm.yaml"), "Yes", "Cancel"});
        trigger(ActionId::SaveAs);
        QCOMPARE(read("llm.yaml"), m_theirs);
    }

    void aScenarioDoesNotReplaceItsManifests()
    {
        const Sources manifest = readSources({write("llm.yaml", m_original)});
        const Sources release = readSources({write("new.yaml", m_mine)});
        document().open({path("llm.yaml")}, {manifest, {.rollTo = release}});
        QVERIFY(waitFor(&OpenDocument::opened));
        for (const char* name : {"llm.yaml", "new.yaml"}) {
            answer({"Save as a Scenario…", path(name), "Yes"});
            trigger(ActionId::SaveAs);
            QVERIFY(failure().startsWith(path(name) + ": is part of the input"));
        }
        QCOMPARE(read("llm.yaml"), m_original);
        QCOMPARE(read("new.yaml"), m_mine);
    }

    void theWindowSparesTheFilesOfACourse()
    {
        const QByteArray course = "title: Ours\nlessons: [one.yaml, two.yaml]\n";
        write("one.yaml", m_original);
        QVERIFY(QFile::link(write("two.yaml", m_theirs), path("two.csv")));
        m_window->courses().open({write("our.course.yaml", course)});
        QVERIFY(waitFor(&OpenDocument::opened));
        answer({path("our.course.yaml"), "Yes"});
        trigger(ActionId::SaveAs);
        QCOMPARE(read("our.course.yaml"), course);
        answer({path("two.csv"), "Yes"});
        triggerExport("csv");
        QVERIFY(failure().startsWith(path("two.csv") + ": is part of the input"));
        QCOMPARE(read("two.yaml"), m_theirs);
    }

    void aKnobTurnsBackAcrossSaveAs()
    {
        QVERIFY(open(write("llm.yaml", m_original)));
        turn(Knob::ReadinessProbe, 0);
        answer({path("copy.yaml")});
        trigger(ActionId::SaveAs);
        turn(Knob::ReadinessProbe, 1);
        trigger(ActionId::Save);
        QCOMPARE(read("copy.yaml"), m_original);
    }

    void noCommandReplacesAnInput_data()
    {
        QTest::addColumn<QString>("line");
        for (const char* line :
             {"export app/llm.yaml -o symbolic.png", "export app -o hard.csv",
              "export old.yaml --to app/llm.yaml -o symbolic.png", "export - -o hard.csv <hard.csv",
              "import app -o app/../app/llm.yaml", "import app -o app/skipped.json",
              "import hard.csv --output app/llm.yaml", "import - -o app/llm.yaml <app/llm.yaml",
              "import old.yaml --to - -o hard.csv <hard.csv"}) {
            QTest::newRow(line) << line;
        }
    }

    void noCommandReplacesAnInput()
    {
        QFETCH(QString, line);
        write("old.yaml", m_mine);
        write("app/skipped.json", "{broken");
        QVERIFY(QFile::link(write("app/llm.yaml", m_original), path("symbolic.png")));
        std::filesystem::create_hard_link(path("app/llm.yaml").toStdString(),
                                          path("hard.csv").toStdString());
        const Finished refused = shell("rollscope " + line);
        QCOMPARE(refused.status, 2);
        QVERIFY2(refused.messages.contains("is part of the input"), qPrintable(refused.messages));
        QCOMPARE(read("app/llm.yaml"), m_original);
        QCOMPARE(read("hard.csv"), m_original);
    }

    void aShortWriteLeavesTheOlderOutput_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("name");
        for (const char* name : {"out.png", "out.svg", "out.pdf", "out.gif"}) {
            QTest::newRow(name) << "export --step 1 --size 320x180" << name;
        }
        QTest::newRow("out.csv") << "export" << "out.csv";
        QTest::newRow("out.yaml") << "import" << "out.yaml";
    }

    void aShortWriteLeavesTheOlderOutput()
    {
        QFETCH(QString, command);
        QFETCH(QString, name);
        write("out/" + name, "older");
        const Finished cut =
            shell("ulimit -f 1; rollscope " + command + " gpu-8-on-10 -o out/" + name);
        QCOMPARE(cut.status, 2);
        QVERIFY2(cut.messages.contains(name + ": cannot be written"), qPrintable(cut.messages));
        QCOMPARE(read("out/" + name), "older");
        QCOMPARE(QDir(path("out")).entryList(QDir::Files | QDir::Hidden), QStringList(name));
    }

    void aShortWriteLeavesTheOlderSettings()
    {
        QSettings store(path("new/rollscope.conf"), QSettings::IniFormat);
        Settings settings(store);
        settings.setTheme(ThemeChoice::Dark);
        const QByteArray older = read("new/rollscope.conf");
        QVERIFY(older.contains("theme=dark"));
        const QByteArray docks(3000, 'x');
        onFullDisk([&] {
            settings.setDocks(docks);
            store.sync();
        });
        QCOMPARE(read("new/rollscope.conf"), older);
        QCOMPARE(settings.docks(), docks);
        settings.setPresentingTextPercent(90);
        QCOMPARE(store.value("docks").toByteArray(), docks);
    }

    void settingsAreReadBackAsTheyWereSet()
    {
        QByteArray bytes;
        for (int byte = 0; byte < 256; ++byte) {
            bytes += static_cast<char>(byte);
        }
        const QStringList files{write("a, \"b\";\\x41=é☃\n.yaml ", ""), write("plain.yaml", "")};
        QSettings store(path("rollscope.conf"), QSettings::IniFormat);
        Settings settings(store);
        settings.setGeometry(bytes);
        settings.addRecentFile(files[1]);
        settings.addRecentFile(files[0]);
        Settings(store).setReducesMotion(true);
        settings.setPresentingTextPercent(110);
        settings.setPresentingTextPercent(120);

        QSettings copy(write("copy.conf", read("rollscope.conf")), QSettings::IniFormat);
        Settings later(copy);
        QCOMPARE(later.geometry(), bytes);
        QCOMPARE(later.recentFiles(), files);
        QVERIFY(later.reducesMotion());
        QCOMPARE(later.presentingTextPercent(), 120);
        later.resetAppearance();
        QCOMPARE(copy.allKeys(), QStringList({"recentFiles", "reducedMotion"}));
    }

    void aShortWriteLeavesTheOlderSheetAndRecoveryCopy()
    {
        const Document small = documentOf("a: 1");
        const Document large = documentOf(std::string(5000, '#'));
        CrashRecovery recovery(path("copies"));
        const QSignalSpy failures(&recovery, &CrashRecovery::failed);
        recovery.write({{"test.yaml"}, small, small});
        write("sheet.pdf", "older");
        onFullDisk([&] {
            recovery.write({{"test.yaml"}, large, large});
            QVERIFY_THROWS_EXCEPTION(InputError,
                                     saveSheet({"Title", "Subtitle", {}}, path("sheet.pdf")));
        });
        QCOMPARE(read("sheet.pdf"), "older");
        QCOMPARE(failures.size(), 1);
        recovery.unlock();
        QVERIFY(hasSameContent(recovery.adoptAbandoned().value().latest, small));
    }
};

ROLLSCOPE_SUITE(TestSaving)
#include "saving_test.moc"
