#include "app/files/saving/settings.h"
#include "app/stage/page/stage.h"
#include "app/teaching/challenges/exercise_files.h"
#include "model/teaching/drills/progress.h"
#include "tests/app/programs.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

QStringList releasedLines(const QString& name)
{
    return QString::fromStdString(fileText("tests/released/" + name)).trimmed().split('\n');
}

/// As `run.tracks.summary.outcome`. A list adds nothing to the path of its items.
void addKeyPaths(const QJsonValue& value, const QString& path, QSet<QString>& paths)
{
    paths << path;
    for (const QJsonValue item : value.toArray()) {
        addKeyPaths(item, path, paths);
    }
    const QJsonObject members = value.toObject();
    for (const QString& key : members.keys()) {
        addKeyPaths(members[key], path + '.' + key, paths);
    }
}

} // namespace

/// tests/released holds what users have saved or scripted. Its files may grow, and never change.
class TestReleased : public WindowFixture {
    Q_OBJECT

    void copyToFolder(const QString& name, const QString& copyName) const
    {
        QDir(m_folder->path()).mkpath(QFileInfo(copyName).path());
        writeFile(*m_folder, copyName,
                  QByteArray::fromStdString(fileText("tests/released/" + name)));
    }

    Finished runReleased(const QStringList& arguments) const
    {
        for (const char* name : {"every-key.scenario.yaml", "every-lesson.course.yaml"}) {
            copyToFolder(name, name);
        }
        writeFile(*m_folder, "web.yaml", gpuManifest("web"));
        return finishProgram(builtProgram(), arguments, m_folder->path());
    }

private slots:
    void aCommandKeepsItsStatus_data()
    {
        QTest::addColumn<QStringList>("words");
        for (const QString& line : releasedLines("commands.txt")) {
            QTest::newRow(qPrintable(line)) << line.split(' ');
        }
    }

    void aCommandKeepsItsStatus()
    {
        QFETCH(QStringList, words);
        const Finished run = runReleased(words.mid(1));
        QVERIFY2(run.status == words.first().toInt(), qPrintable(run.messages));
    }

    void noKeyOrColumnOfAReportIsLost()
    {
        QSet<QString> paths;
        for (const QString line :
             {"run every-key.scenario.yaml --scheduling", "plan gpu-8-on-10"}) {
            const QStringList words = line.split(' ') << "--json";
            addKeyPaths(QJsonDocument::fromJson(runReleased(words).output).object(), words.first(),
                        paths);
        }
        runReleased({"export", "tour", "-o", "out.csv"});
        const QString csv = QString::fromStdString(fileText(m_folder->filePath("out.csv")));
        for (int place = 0; const QString& column : csv.section("\r\n", 0, 0).split(',')) {
            paths << QString("csv.%1.%2").arg(++place).arg(column);
        }
        QStringList lost = releasedLines("report-keys.txt");
        lost.removeIf([&](const QString& path) { return paths.contains(path); });
        QCOMPARE(lost, QStringList());
    }

    void aScenarioWithEveryKeyPlaysWithoutAWarning()
    {
        QCOMPARE(runReleased({"check", "every-key.scenario.yaml"}).messages, "");
    }

    void aLessonMayNameEveryFigureAndEvent()
    {
        const Scenario scenario =
            readScenario(documentOf(fileText("tests/released/every-name.scenario.yaml")));
        QVERIFY(scenario.warnings.empty());
    }

    void progressStillNamesItsExercises()
    {
        const InterviewProgress progress =
            readProgress(documentOf(fileText("tests/released/interview-progress.json")).sources[0]);
        std::size_t found = 0;
        for (const Exercise& exercise : listedExercises()) {
            found += progress.find(exercise.kind, exercise.id) ? 1 : 0;
        }
        QCOMPARE(found, progress.records().size());
    }

    void settingsAreTakenUp()
    {
        m_window.reset();
        copyToFolder("settings.conf", "released.conf");
        m_settings.emplace(m_folder->filePath("released.conf"), QSettings::IniFormat);
        const Settings settings(*m_settings);
        QCOMPARE(settings.theme(), ThemeChoice::Dark);
        QCOMPARE(settings.presentingTextPercent(), 120);
        QVERIFY(settings.reducesMotion());
        showWindow();
        QVERIFY(open("tour"));
        QVERIFY(only<QDockWidget>("Knobs").isVisible());
    }

    void unsavedWorkIsRestored()
    {
        copyToFolder("unsaved.json", "unsaved/work.json");
        answer({"Restore"});
        showWindow();
        QTRY_VERIFY_WITH_TIMEOUT(document().story() && text().contains("replicas: 3"), 60'000);
    }
};

ROLLSCOPE_SUITE(TestReleased)
#include "released_test.moc"
