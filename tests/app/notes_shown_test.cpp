#include "app/stage/page/assumptions_bar.h"
#include "tests/app/programs.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/suites.h"

#include <QImage>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

class TestNotesShown : public WindowFixture {
    Q_OBJECT

    static QByteArray volcanoManifest()
    {
        return gpuManifest("web").replace("      containers:",
                                          "      schedulerName: volcano\n      containers:");
    }

    /// The field arrives only with the release.
    Finished release(const QString& command, const QStringList& options = {})
    {
        writeFile(*m_folder, "old.yaml", gpuManifest("web"));
        writeFile(*m_folder, "new.yaml", volcanoManifest());
        return finishProgram(builtProgram(),
                             QStringList{command, "old.yaml", "--to", "new.yaml"} + options,
                             m_folder->path());
    }

private slots:
    void everyCommandSaysWhatWasLeftOut()
    {
        for (const char* command : {"run", "plan", "check"}) {
            QVERIFY2(release(command).output.contains("schedulerName"), command);
        }
        QVERIFY(release("run", {"--json"}).output.contains(R"("decisive":true)"));
        QVERIFY(release("import").messages.contains("schedulerName is not simulated"));
    }

    void checkWarnsOfARefusedRelease()
    {
        const QByteArray manifest = gpuManifest("web");
        writeFile(*m_folder, "old.yaml", manifest);
        writeFile(*m_folder, "new.yaml", QByteArray(manifest).replace("app: web", "app: other"));
        const Finished check = finishProgram(
            builtProgram(), {"check", "old.yaml", "--to", "new.yaml"}, m_folder->path());
        QVERIFY2(check.messages.contains(
                     "warning: The API server refused the release of web: spec.selector"),
                 qPrintable(check.messages));
        QVERIFY(check.output.endsWith("one warning\n"));
    }

    void everyExportSaysItToo()
    {
        for (const QString suffix : {"csv", "png", "svg", "pdf", "gif", "html"}) {
            const Finished done = release("export", {"-o", "out." + suffix, "--step", "1"});
            QCOMPARE(done.status, 0);
            QVERIFY2(done.messages.contains("schedulerName"), qPrintable(suffix));
        }
        QVERIFY(
            QImage(m_folder->filePath("out.png")).text("Description").contains("schedulerName"));
        QFile svg(m_folder->filePath("out.svg"));
        QVERIFY(svg.open(QIODevice::ReadOnly));
        QVERIFY(svg.readAll().contains(">Could change the result</text>"));
        QVERIFY(finishProgram("pdftotext", {m_folder->filePath("out.pdf"), "-"})
                    .output.contains("schedulerName"));
    }

    void aPictureStatesItsSettingsAndAssumptions()
    {
        for (const QString suffix : {"png", "svg", "pdf"}) {
            QCOMPARE(release("export", {"-o", "out." + suffix, "--start", "45"}).status, 0);
        }
        QFile svg(m_folder->filePath("out.svg"));
        QVERIFY(svg.open(QIODevice::ReadOnly));
        const QString drawn = QString(svg.readAll()).section("</desc>", 1);
        const QString printed =
            finishProgram("pdftotext", {m_folder->filePath("out.pdf"), "-"}).output.simplified();
        const QString described = QImage(m_folder->filePath("out.png")).text("Description");
        for (const QString& words : {drawn, printed, described}) {
            for (const char* stated : {"2 replicas, start 45 s", "maxSurge 25%", "made to fit"}) {
                QVERIFY2(words.contains(stated), stated);
            }
        }
    }

    void aServiceWithoutPodsIsWarnedOfOnce()
    {
        writeFile(*m_folder, "web.yaml",
                  gpuManifest("web") +
                      "---\n{apiVersion: v1, kind: Service, metadata: {name: web}, "
                      "spec: {selector: {app: wbe}, ports: [{port: 80}]}}\n");
        for (const char* command : {"run", "check"}) {
            const Finished done =
                finishProgram(builtProgram(), {command, "web.yaml"}, m_folder->path());
            QCOMPARE(done.messages.count("selects no Pod"), 1);
        }
    }

    void theWindowShowsADecisiveNoteWithoutAClick()
    {
        QVERIFY(open(writeFile(*m_folder, "web.yaml", volcanoManifest())));
        QVERIFY(!only<AssumptionsBar>().notes().isVisible());
        QVERIFY(says("Could change the result") && says("schedulerName is not simulated"));
    }

    void aLessonShowsOneAfterACommand()
    {
        QVERIFY(open("one-replica"));
        QVERIFY(!only<AssumptionsBar>().isVisible());
        press(Qt::Key_K, Qt::ControlModifier);
        type(QString(R"(patch deployment %1 -p '{"spec":{"template":{"spec":)"
                     R"({"runtimeClassName":"kata"}}}}')")
                 .arg(story().scenario().tracks[0]->focus->meta.name.c_str()));
        press(Qt::Key_Return);
        QVERIFY(waitFor(&OpenDocument::revised));
        QVERIFY(says("runtimeClassName is not simulated"));
    }
};

ROLLSCOPE_SUITE(TestNotesShown)
#include "notes_shown_test.moc"
