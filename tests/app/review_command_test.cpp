#include "tests/app/programs.h"
#include "tests/app/sample_files.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

class TestReviewCommand : public QObject {
    Q_OBJECT

    Finished review(const QString& arguments) const
    {
        return finishProgram(builtProgram(), ("review " + arguments).split(' '), m_folder->path());
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder.emplace();
        for (const char* folder : {"old/apps/web", "new/web", "empty"}) {
            QVERIFY(QDir(m_folder->path()).mkpath(folder));
        }
        writeFile(*m_folder, "old/apps/web/web.yaml", gpuManifest("web"));
        writeFile(*m_folder, "new/web/web.yaml", gpuManifest("web").replace(":v1", ":v2"));
        writeFile(*m_folder, "new/values.yaml", "colour: blue\n");
    }

    void readsTreesAndTakesTheUsualOptions()
    {
        const Finished done = review("old new --json --start 20");
        QCOMPARE(done.status, 0);
        const QJsonDocument json = QJsonDocument::fromJson(done.output);
        QVERIFY(json["passed"].toBool() && json["notes"].isArray());
        QCOMPARE(json["summaries"][0]["durationSeconds"].toInt(), 40);
        QCOMPARE(review("old new --start 20 --max-duration 39").status, 1);
        QCOMPARE(review("old new --gpus 2").status, 1);
        QVERIFY(review("old new --markdown").output.contains("| Deployment web | template |"));
    }

    void aSideMayBeAnEmptyFolder()
    {
        for (const char* sides : {"empty new", "old empty", "old old"}) {
            QVERIFY2(review(sides).output.startsWith("Passed."), sides);
        }
        QCOMPARE(review("empty new --gpus 1").status, 1);
    }

    void badInputPrintsOnlyAMessage()
    {
        writeFile(*m_folder, "bad.yaml", badManifest());
        for (const char* arguments :
             {"old", "old new new", "old missing", "old bad.yaml", "old new/values.yaml", "- -",
              "empty empty", "old new --json --markdown", "old new --max-downtime soon",
              "old new --to new"}) {
            const Finished done = review(arguments);
            QVERIFY2(done.status == 2 && done.output.isEmpty() && !done.messages.isEmpty(),
                     arguments);
        }
    }
};

ROLLSCOPE_SUITE(TestReviewCommand)

#include "review_command_test.moc"
