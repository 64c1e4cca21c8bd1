#include "app/common/widgets/view_list.h"
#include "model/base/limits.h"
#include "tests/app/programs.h"
#include "tests/app/sample_files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

QJsonObject summaryIn(const Finished& run)
{
    return QJsonDocument::fromJson(run.output)["tracks"][0]["summary"].toObject();
}

} // namespace

class TestCommandLine : public QObject {
    Q_OBJECT

    /// In the test's own folder, and with no display.
    Finished runProgram(const QStringList& arguments, const QByteArray& input = {}) const
    {
        return finishProgram(builtProgram(), arguments, m_folder->path(), input);
    }

    QImage exported(const QStringList& options) const
    {
        QFile::remove(m_folder->filePath("out.png"));
        runProgram(QStringList{"export", "one-replica", "-o", "out.png"} + options);
        return QImage(m_folder->filePath("out.png"));
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder.emplace();
        writeFile(*m_folder, "web.yaml", gpuManifest("web"));
    }

    void helpNamesEveryCommandAndOption()
    {
        const Finished help = runProgram({"--help"});
        QCOMPARE(help.status, 0);
        for (const char* word : {"list", "run FILE", "check FILE", "export FILE", "--json", "--to",
                                 "--gpus", "--step", "--size"}) {
            QVERIFY2(help.output.contains(word), word);
        }
        QVERIFY(runProgram({"run", "--help"}).output.startsWith("Usage: rollscope run FILE"));
        QVERIFY(runProgram({"--version"}).output.startsWith("rollscope "));
    }

    void listNamesEveryBuiltInFile()
    {
        QStringList listed;
        for (const QByteArray& line : runProgram({"list"}).output.trimmed().split('\n')) {
            listed << line.left(line.indexOf(' ')) + ".scenario.yaml";
        }
        QStringList files = QDir("scenarios").entryList({"*.scenario.yaml"});
        files.sort();
        listed.sort();
        QCOMPARE(listed, files);
    }

    void aCourseIsCheckedAndNotRun()
    {
        writeFile(*m_folder, "week.course.yaml", "title: Week 1\nlessons: [scaling, web.yaml]");
        QCOMPARE(runProgram({"check", "week.course.yaml"}).status, 0);
        const Finished run = runProgram({"run", "week.course.yaml"});
        QCOMPARE(run.status, 2);
        QVERIFY(run.messages.contains("the course “Week 1”") && run.messages.contains("web.yaml"));
    }

    void runsABuiltInByName()
    {
        const Finished json = runProgram({"run", "rolling-vs-recreate", "--json"});
        QCOMPARE(json.status, 0);
        QCOMPARE(json.messages, "");
        QCOMPARE(summaryIn(json)["durationSeconds"], 40);
        QVERIFY(!json.output.contains("\"scheduling\""));
        QVERIFY(runProgram({"run", "rolling-vs-recreate", "--json", "--scheduling"})
                    .output.contains("\"scheduling\""));
        QVERIFY(runProgram({"run", "rolling-vs-recreate"}).output.contains("Recreate"));
    }

    void anImportPlaysAsItsManifests_data()
    {
        QTest::addColumn<QStringList>("input");
        QTest::addColumn<QString>("out");
        QTest::newRow("to a new tag") << QStringList{"web.yaml"} << "out.yaml";
        QTest::newRow("as JSON") << QStringList{"web.yaml"} << "out.JSON";
        QTest::newRow("to a second manifest")
            << QStringList{"web.yaml", "--to", "new.yaml"} << "out.yml";
        QTest::newRow("with what a manifest cannot say")
            << QStringList{"web.yaml", "--start=40", "--drain=7", "--gpus=3"} << "out.json";
        QTest::newRow("on a dumped cluster") << QStringList{"web.yaml", "dump.yaml"} << "out.yaml";
    }

    void anImportPlaysAsItsManifests()
    {
        QFETCH(QStringList, input);
        QFETCH(QString, out);
        writeFile(*m_folder, "new.yaml", gpuManifest("web").replace("web:v1", "web:next"));
        writeFile(*m_folder, "dump.yaml", clusterDump());
        const Finished imported = runProgram(QStringList{"import", "-o", out} + input);
        QCOMPARE(imported.status, 0);
        QCOMPARE(imported.output, "");
        QFile file(m_folder->filePath(out));
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(QJsonDocument::fromJson(file.readAll()).isObject(),
                 out.endsWith(".json", Qt::CaseInsensitive));
        const Finished played = runProgram({"run", "--json", out});
        QCOMPARE(played.status, 0);
        // The notes differ: the scenario states the release and the nodes that were assumed.
        const auto tracksOf = [](const Finished& run) {
            return QJsonDocument::fromJson(run.output)["tracks"];
        };
        QVERIFY(tracksOf(played).isArray());
        QCOMPARE(tracksOf(played), tracksOf(runProgram(QStringList{"run", "--json"} + input)));
    }

    void anImportSaysWhatItAssumedAndSparesItsInput()
    {
        const Finished piped = runProgram({"import", "-"}, gpuManifest("web"));
        QVERIFY(piped.output.startsWith("format: 1\n"));
        QVERIFY(piped.messages.startsWith("assumed: "));

        writeFile(*m_folder, "bad.yaml", badManifest());
        for (const QStringList& words : {QStringList{"web.yaml", "-o", "./web.yaml"},
                                         {"web.yaml", "-o", "missing/out.yaml"},
                                         {"bad.yaml", "-o", "out.yaml"}}) {
            const Finished refused = runProgram(QStringList{"import"} + words);
            QCOMPARE(refused.status, 2);
            QCOMPARE(refused.output, "");
        }
        QCOMPARE(QFileInfo(m_folder->filePath("web.yaml")).size(), gpuManifest("web").size());
        QVERIFY(!QFileInfo::exists(m_folder->filePath("out.yaml")));
    }

    void aFileIsNotTakenForAMisspeltCommand()
    {
        writeFile(*m_folder, "plans", gpuManifest("web"));
        QVERIFY(runProgram({"plans"}).messages.contains("no display"));
    }

    void aFileComesBeforeABuiltInOfItsName()
    {
        writeFile(*m_folder, "rounding", gpuManifest("mine"));
        QCOMPARE(summaryIn(runProgram({"run", "rounding", "--json"}))["deployment"], "mine");
    }

    void everyWayOfSavingGivesTheSameRun_data()
    {
        const QByteArray plain = gpuManifest("web");
        const auto withMark = [&](QStringEncoder::Encoding encoding) {
            return QByteArray(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)
                                  .encode(QString::fromUtf8(plain)));
        };
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("CRLF") << QByteArray(plain).replace("\n", "\r\n");
        QTest::newRow("UTF-8 with a mark") << withMark(QStringEncoder::Utf8);
        QTest::newRow("UTF-16 from PowerShell") << withMark(QStringEncoder::Utf16LE);
        QTest::newRow("big-endian UTF-16") << withMark(QStringEncoder::Utf16BE);
    }

    void everyWayOfSavingGivesTheSameRun()
    {
        QFETCH(QByteArray, bytes);
        const QByteArray expected = runProgram({"run", "web.yaml", "--json"}).output;
        QVERIFY(!expected.isEmpty());
        QDir(m_folder->path()).mkdir("Übung 課");
        writeFile(*m_folder, "Übung 課/web.yml", bytes);
        QCOMPARE(runProgram({"run", "Übung 課", "--json"}).output, expected);
        QCOMPARE(runProgram({"run", "-", "--json"}, bytes).output, expected);
    }

    void optionsSayWhatAManifestCannot()
    {
        writeFile(*m_folder, "api.yaml", gpuManifest("api"));
        writeFile(*m_folder, "notes.txt", "not a manifest: [");
        QCOMPARE(summaryIn(runProgram({"run", ".", "--json"}))["deployment"], "api");
        QCOMPARE(summaryIn(runProgram({"--deployment", "web", "run", ".", "--json"}))["deployment"],
                 "web");
        const auto summaryWith = [&](const QStringList& options) {
            return summaryIn(runProgram(QStringList{"run", "web.yaml", "--json"} + options));
        };
        QCOMPARE(summaryWith({"--start", "30"})["durationSeconds"], 60);
        QCOMPARE(summaryWith({"--start", "30", "--drain", "7", "--gpus", "3"})["durationSeconds"],
                 67);
        QCOMPARE(summaryWith({"--gpus", "2"})["outcome"], "stalled");

        writeFile(*m_folder, "next.yaml", gpuManifest("web").replace("web:v1", "web:canary"));
        QVERIFY(runProgram({"run", "web.yaml", "--to", "next.yaml", "--json"})
                    .output.contains("web:canary"));
    }

    void warningsGoToStandardError()
    {
        writeFile(*m_folder, "old.yaml", gpuManifest("web").replace("apps/v1", "apps/v1beta1"));
        const Finished run = runProgram({"run", "old.yaml", "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(summaryIn(run)["outcome"], "complete");
        QVERIFY2(run.messages.startsWith("old.yaml:1:13: warning: "), qPrintable(run.messages));
        QVERIFY(runProgram({"check", "old.yaml"})
                    .output.endsWith("\nold.yaml: no errors, one warning\n"));
    }

    void checkWarnsOfWhatALessonCannotSay()
    {
        writeFile(*m_folder, "lapsed.yaml",
                  "lesson:\n"
                  "  chapters:\n"
                  "    - {title: Fine}\n"
                  "    - {title: Never, from: podEvicted}\n"
                  "  predict:\n"
                  "    - {before: podEvicted}\n"
                  "  remember:\n"
                  "    - {text: Many., when: replicas > 9}\n"
                  "objects:\n  - " +
                      gpuManifest("web").replace('\n', "\n    "));
        writeFile(*m_folder, "week.course.yaml", "lessons: [lapsed.yaml]");
        for (const char* file : {"lapsed.yaml", "week.course.yaml"}) {
            const Finished check = runProgram({"check", file});
            QCOMPARE(check.status, 0);
            QVERIFY2(check.output.endsWith("three warnings\n"), qPrintable(check.messages));
            for (const char* warning : {"lapsed.yaml:4:15: warning: this chapter does not apply: ",
                                        "lapsed.yaml:6:7: warning: this question does not apply: ",
                                        "lapsed.yaml:8:14: warning: this point to remember does "
                                        "not apply: the number of replicas is 2"}) {
                QVERIFY2(check.messages.contains(warning), qPrintable(check.messages));
            }
        }
    }

    void refusals_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("says");
        QTest::newRow("a bad value, by run") << "run bad.yaml" << "bad.yaml:5:13: ";
        QTest::newRow("a bad value, by check") << "check bad.yaml" << "bad.yaml:5:13: ";
        QTest::newRow("no file named") << "run" << "FILE is missing";
        QTest::newRow("no such file") << "run nothing.yaml" << "nothing.yaml: there is no such";
        QTest::newRow("a misspelt command") << "rnu web.yaml" << "Did you mean \"run\"?";
        QTest::newRow("a misspelt command with its options")
            << "exprot web.yaml -o out.png" << "Did you mean \"export\"?";
        QTest::newRow("a word that is near no command") << "zebra" << "zebra: there is no such";
        QTest::newRow("an empty folder") << "run empty" << "holds no .yaml";
        QTest::newRow("a file for list") << "list web.yaml" << "takes no FILE";
        QTest::newRow("another command's option") << "check web.yaml --json" << "'json'";
        QTest::newRow("seconds with a unit") << "run web.yaml --start 4m" << "--start takes";
        QTest::newRow("negative seconds") << "run web.yaml --drain -1" << "--drain takes";
        QTest::newRow("seconds that are no number") << "run web.yaml --start nan" << "--start";
        QTest::newRow("half a GPU") << "run web.yaml --gpus 1.5" << "--gpus takes";
        QTest::newRow("no output") << "export web.yaml" << "-o OUT";
        QTest::newRow("an unknown format") << "export web.yaml -o out.doc" << ".png";
        QTest::newRow("an unknown view") << "export web.yaml -o out.png --view map" << "pods";
        QTest::newRow("step 0") << "export web.yaml -o out.png --step 0" << "counted from 1";
        QTest::newRow("a step past the end") << "export web.yaml -o out.png --step 999" << "1 to ";
        QTest::newRow("steps the wrong way round")
            << "export web.yaml -o out.pdf --first-step 5 --step 2" << "1 to 2";
        QTest::newRow("a first step for one picture")
            << "export web.yaml -o out.png --first-step 2" << ".pdf and .gif";
        QTest::newRow("one side") << "export web.yaml -o out.png --size 800" << "WxH";
        QTest::newRow("a missing folder") << "export web.yaml -o no/out.png" << "cannot be written";
        QTest::newRow("the window with no display") << "web.yaml" << "no display";
    }

    void refusals()
    {
        QFETCH(QString, line);
        QFETCH(QString, says);
        writeFile(*m_folder, "bad.yaml", badManifest());
        QDir(m_folder->path()).mkdir("empty");
        const Finished refused = runProgram(line.split(' '));
        QCOMPARE(refused.status, 2);
        QCOMPARE(refused.output, "");
        QVERIFY2(refused.messages.contains(says), qPrintable(refused.messages));
        QVERIFY(!QFile::exists(m_folder->filePath("out.png")));
    }

    void limitsThatOnlyASumPasses_data()
    {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("says");
        const auto large = [](const char* name) {
            return gpuManifest(name).replace("replicas: 2", "replicas: 6000") + "---\n";
        };
        QByteArray nodes = gpuManifest("web");
        for (int index = 0; index <= limits::nodes; ++index) {
            nodes += "---\n{apiVersion: v1, kind: Node, metadata: {name: n" +
                     QByteArray::number(index) + "}}\n";
        }
        QString merges = "a0: &a0 {x: 1}\n";
        for (int level = 1; level < 25; ++level) {
            merges +=
                QString("a%1: &a%1 {p: {<<: *a%2}, q: {<<: *a%2}}\n").arg(level).arg(level - 1);
        }
        QTest::newRow("replicas of two Deployments")
            << large("a") + large("b") << "10,000 replicas";
        QTest::newRow("Node objects") << nodes << "limit of 5,000 nodes";
        QTest::newRow("merge keys that double") << merges.toUtf8() << "limit of 1,000,000 values";
        QTest::newRow("two starts in a row") << gpuManifest("web") << "30 simulated days";
    }

    void limitsThatOnlyASumPasses()
    {
        QFETCH(QByteArray, input);
        QFETCH(QString, says);
        const Finished refused = runProgram({"run", "-", "--start=2000000"}, input);
        QCOMPARE(refused.status, 2);
        QCOMPARE(refused.output, "");
        QVERIFY2(refused.messages.contains(says), qPrintable(refused.messages));
    }

    void theLimitOnInputHoldsForAllOfIt()
    {
        constexpr auto overHalf = static_cast<qint64>(limits::inputBytes) / 2 + 1;
        QFile::resize(writeFile(*m_folder, "a.yaml", {}), overHalf);
        QFile::resize(writeFile(*m_folder, "b.yaml", {}), overHalf);
        for (const Finished& refused :
             {runProgram({"run", "."}), runProgram({"run", "-"}, QByteArray(2 * overHalf, ' '))}) {
            QCOMPARE(refused.status, 2);
            QVERIFY2(refused.messages.contains("64 MiB"), qPrintable(refused.messages));
        }
    }

    void exportFollowsItsOptions()
    {
        const QImage usual = exported({});
        QCOMPARE(usual.size(), QSize(1440, 900));
        const QImage dark = exported({"--theme", "dark", "--size", "1280x720"});
        QCOMPARE(dark.size(), QSize(1280, 720));
        QCOMPARE(usual.pixelColor(2, 400), Theme::light().background);
        QCOMPARE(dark.pixelColor(2, 400), Theme::dark().background);
        QVERIFY(exported({"--step", "1"}) != usual);

        QList<QImage> seen;
        for (const ViewEntry& view : viewList()) {
            const QImage picture = exported({"--view", view.name(), "--step", "last"});
            QVERIFY2(!picture.isNull() && !seen.contains(picture), qPrintable(view.name()));
            seen << picture;
        }
    }
};

ROLLSCOPE_SUITE(TestCommandLine)
#include "command_line_test.moc"
