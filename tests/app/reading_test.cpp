#include "app/common/document/sources.h"
#include "model/simulation/load/read_scenario.h"
#include "tests/app/programs.h"
#include "tests/app/sample_files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

/// Folders and encodings on the way in, and control characters on the way out.
class TestReading : public QObject {
    Q_OBJECT

    Finished runProgram(const QStringList& arguments, const QByteArray& input = {}) const
    {
        return finishProgram(builtProgram(), arguments, m_folder->path(), input);
    }

    void write(const QString& name, const QByteArray& bytes) const
    {
        QVERIFY(QDir(m_folder->path()).mkpath(QFileInfo(name).path()));
        writeFile(*m_folder, name, bytes);
    }

    QStringList filesRead(const Document& document) const
    {
        QStringList names;
        for (const auto& source : document.sources) {
            names << QDir(m_folder->path()).relativeFilePath(QString::fromStdString(source->name));
        }
        return names;
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder.emplace();
        write("k8s/web.yaml", gpuManifest("web"));
    }

    void subfoldersAreReadOrMentioned()
    {
        write("k8s/apps/back/api.yaml", gpuManifest("api"));
        write("k8s/docs/data.json", "{}");
        const Finished plain = runProgram({"check", "k8s"});
        QCOMPARE(plain.status, 0);
        QVERIFY(plain.messages.contains(
            "k8s: warning: The manifests in k8s/apps/back were not read. Add --recursive"));
        QVERIFY(!runProgram({"check", "k8s", "k8s/apps/back/"}).messages.contains("--recursive"));

        QCOMPARE(runProgram({"check", "k8s", "--deployment", "api"}).status, 2);
        const Finished deep = runProgram({"-R", "check", "k8s", "--deployment", "api"});
        QCOMPARE(deep.status, 0);
        QVERIFY(!deep.messages.contains("--recursive"));
    }

    void errorNamesRecursiveIfTheDeploymentIsFurtherDown()
    {
        for (const char* beside : {"notes.txt", "values.yaml"}) {
            write(beside, "a: 1");
            const Finished plain = runProgram({"check", "."});
            QCOMPARE(plain.status, 2);
            QVERIFY2(plain.messages.contains("--recursive"), qPrintable(plain.messages));
            QCOMPARE(runProgram({"check", ".", "--recursive"}).status, 0);
        }
    }

    void recursiveHoldsForTo()
    {
        write("next/apps/web.yaml", gpuManifest("web").replace("web:v1", "web:v7"));
        QVERIFY(runProgram({"import", "k8s", "--to", "next"}).messages.contains("--recursive"));
        QVERIFY(runProgram({"import", "k8s", "--to", "next", "-R"}).output.contains("web:v7"));
    }

    void linksAreFollowedOnceAndNeverUpwards()
    {
        write("k8s/a/api.yaml", gpuManifest("api"));
        write("shared/db.yaml", gpuManifest("db"));
        write("outside.yaml", gpuManifest("outside"));
        for (const auto& [target, link] : {std::pair{"k8s", "k8s/a/loop"},
                                           {"k8s/a", "k8s/b"},
                                           {".", "k8s/up"},
                                           {"shared", "k8s/c"}}) {
            QVERIFY(QFile::link(m_folder->filePath(target), m_folder->filePath(link)));
        }
        const Document document = readDocument(withSubfolders({m_folder->filePath("k8s")}));
        QCOMPARE(filesRead(document),
                 QStringList({"k8s/web.yaml", "k8s/a/api.yaml", "k8s/c/db.yaml"}));
        QVERIFY(document.warnings.empty());
    }

    void unrelatedBrokenFileInAFolderIsAWarning()
    {
        write("k8s/tsconfig.json", "{\n\"a\": 1,\n}");
        write("k8s/report.json", R"({"metadata": {"tool": "x"}})");
        const Finished folder = runProgram({"check", "k8s"});
        QCOMPARE(folder.status, 0);
        QVERIFY(folder.messages.contains("k8s/tsconfig.json:2:7: warning: Skipped this file"));
        QCOMPARE(runProgram({"check", "k8s/web.yaml", "k8s/tsconfig.json"}).status, 2);
    }

    void brokenFileThatTakesPartIsAnError()
    {
        for (const QByteArray& text :
             {gpuManifest("api") + "  x: [", QByteArray("kind: ResourceQuota\nspec: [\n")}) {
            write("k8s/other.yaml", text);
            const Finished folder = runProgram({"check", "k8s"});
            QCOMPARE(folder.status, 2);
            QVERIFY(folder.messages.startsWith("k8s/other.yaml:"));
        }
    }

    void textThatIsNotUtf8IsReadWithAWarning()
    {
        const Finished check = runProgram({"check", "-"}, "#\n# caf\xE9\n" + gpuManifest("web"));
        QCOMPARE(check.status, 0);
        QVERIFY(check.messages.contains("<stdin>:2:6: warning: This is not UTF-8"));
    }

    void controlCharactersAreEscapedWithoutLoss()
    {
        const QString title = "a\x1b]0;b\x07\x7f\u009b2J\rc";
        const QString name = "x\x1b[2J.yaml";
        write(name, "title: \"a\\e]0;b\\a\x7f\xC2\x9B"
                    "2J\\rc\"\n\"odd\\e\": 1\ntracks: [{name: \"t\\e\"}]\n"
                    "script: [{at: 1, run: \"kubectl get pod p\\e\"}]\nobjects:\n- " +
                        gpuManifest("web").replace("\n", "\n  "));
        const QRegularExpression control(R"([\x00-\x08\x0b-\x1f\x7f-\x9f])");
        const QList<QStringList> commands{
            {"run", name},    {"run", name, "--json"}, {"check", name},  {"plan", name},
            {"import", name}, {"run", "gone\x1b"},     {"run", "--\x1b"}};
        for (const QStringList& command : commands) {
            const Finished done = runProgram(command);
            const QString printed = QString::fromUtf8(done.output) + done.messages;
            QVERIFY2(printed.contains("\\u001b") && !printed.contains(control),
                     qPrintable(command.front()));
        }
        QVERIFY(QJsonDocument::fromJson(runProgram({"run", name, "--json"}).output).isObject());
        write("again.yaml", runProgram({"import", name}).output);
        const Scenario again = readScenario(readDocument({m_folder->filePath("again.yaml")}));
        QCOMPARE(QString::fromStdString(again.title), title);
    }
};

ROLLSCOPE_SUITE(TestReading)

#include "reading_test.moc"
