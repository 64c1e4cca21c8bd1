#include "model/explanation/report/run_report.h"
#include "model/explanation/story/story.h"
#include "model/explanation/wording/words.h"
#include "model/input/lesson.h"
#include "model/kubernetes/trace/event_kinds.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/comparison.h"
#include "model/simulation/lesson/read_lesson.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/golden.h"
#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;

namespace {

QStringList scenarioFiles(const QString& folder, const QString& pattern)
{
    QStringList paths;
    for (const QString& file : QDir(folder).entryList({pattern})) {
        paths << folder + file;
    }
    return paths;
}

/// Empty if it is fit to be said aloud, and fits the panel.
QString flawIn(const Explanation& said)
{
    const QString headline = QString::fromStdString(said.headline);
    const QString why = QString::fromStdString(said.why);
    const bool isFit = !said.actor.empty() && !headline.isEmpty() && !why.isEmpty() &&
                       headline.size() <= 100 && why.size() <= 280 && said.arithmetic.size() <= 4 &&
                       !headline.endsWith('.') && !(headline + " " + why).contains("  ");
    return isFit ? QString() : headline + " | " + why;
}

QString wordsOfEveryStep(const Story& story)
{
    std::string words;
    for (std::size_t step = 0; step < story.steps().size(); ++step) {
        const Explanation said = story.explain(step);
        words += said.headline + " | " + said.why + " " + said.meanwhile + "\n";
    }
    return QString::fromStdString(words);
}

QStringList linesOf(const std::vector<CalculationLine>& arithmetic)
{
    QStringList lines;
    for (const CalculationLine& line : arithmetic) {
        lines << QString::fromStdString(line.label + ": " + line.sum + " = " + line.result);
    }
    return lines;
}

} // namespace

class TestStory : public QObject {
    Q_OBJECT

private slots:
    void everyStepIsFitToSay_data()
    {
        QTest::addColumn<QString>("path");
        for (const QString& path :
             scenarioFiles("scenarios/", "*.scenario.yaml") +
                 scenarioFiles("tests/conformance/cases/", "*.scenario.json")) {
            QTest::newRow(qPrintable(path)) << path;
        }
    }

    void everyStepIsFitToSay()
    {
        QFETCH(QString, path);
        const auto story = testing::storyOf(testing::fileText(path));
        for (std::size_t step = 0; step < story->steps().size(); ++step) {
            QCOMPARE(flawIn(story->explain(step)), QString());
            QCOMPARE(story->stepAt(story->steps()[step].position), step);
        }
        for (const Event& event : story->track(0).trace.events()) {
            QCOMPARE(std::ranges::count(eventKindNames, eventKindName(event)), 1);
        }
    }

    void aPodThatGoesAndAProcessThatOutlivedItsPodHaveAStepEach()
    {
        for (const int forced : {0, 1}) {
            testing::Sketch sketch{.spec = "replicas: 2,", .script = ""};
            const Trace start = sketch.trace();
            for (const Pod& pod : start.firstFrame().pods) {
                sketch.script +=
                    QString("{at: 5, run: kubectl delete pod %1 %2},")
                        .arg(QString::fromStdString(pod.name),
                             pod.id == PodId(forced) ? "--force --grace-period=0" : "");
            }
            const auto story = testing::storyOf(sketch.text());
            QList<Time> removed;
            QList<Time> exited;
            for (const Step& step : story->steps()) {
                const Event* event = step.subject ? &story->track(0).trace[*step.subject] : nullptr;
                if (event != nullptr && event->as<PodRemoved>() != nullptr) {
                    removed << event->at;
                } else if (event != nullptr && event->as<ContainerExited>() != nullptr) {
                    exited << event->at;
                }
            }
            QVERIFY(removed == QList<Time>{6s});
            QVERIFY(exited == removed);
        }
    }

    void runPrintsTheGoldenText_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"rolling-vs-recreate", "surge-and-unavailable", "rounding", "stalled-v3",
              "no-history", "filter-score-bind", "no-room-to-surge", "disruption-budget",
              "single-writer-volume", "six-desired-four-ready", "four-strategies", "gpu-node-lost",
              "gpu-guarded"}) {
            QTest::newRow(name) << name;
        }
    }

    void runPrintsTheGoldenText()
    {
        QFETCH(QString, name);
        testing::compareWithGolden("tests/golden/" + name + ".txt",
                                   runTable(*testing::builtInStory(name), false));
    }

    void singleEventsGoTheSameWayBack_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"one-replica", "tour", "no-history", "no-room-to-surge"}) {
            QTest::newRow(name) << name;
        }
    }

    void singleEventsGoTheSameWayBack()
    {
        QFETCH(QString, name);
        const auto story = testing::builtInStory(name);
        std::size_t events = 0;
        for (int track = 0; track < story->trackCount(); ++track) {
            events += story->track(track).trace.events().size();
        }
        std::size_t moves = 0;
        for (Position at = story->steps().front().position; at != story->steps().back().position;
             ++moves) {
            const Position next = story->nextEvent(at);
            QVERIFY(next != at);
            QVERIFY(story->previousEvent(next) == at);
            QCOMPARE(flawIn(story->explain(next)), QString());
            at = next;
        }
        QCOMPARE(moves, events + 1);
    }

    void theArithmeticIsTheDecisionsOwn()
    {
        const auto story = testing::builtInStory("rolling-vs-recreate");
        const std::size_t step = testing::stepOf(*story, {"scaledDown"});
        const Explanation said = story->explain(step);
        QCOMPARE(story->steps()[step].position.time, Time(15s));
        QCOMPARE(linesOf(said.arithmetic),
                 (QStringList{"available: 4 v1 + 1 v2 = 5", "required: 4 - maxUnavailable 0 = 4",
                              "can stop: 5 available - 4 required = 1"}));
        QVERIFY(said.meanwhile.find("no Pod has served for 10 s") != std::string::npos);
        const Place& place = said.field->place;
        QCOMPARE(place.source->text.substr(place.offset - 16, 17), "maxUnavailable: 0");
        QCOMPARE(story->highlight(step, 0).pods.size(), 1U);
        QVERIFY(story->highlight(step, 1).pods.empty());
    }

    void saysWhatIsSo_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("sentence");
        const auto builtIn = [](const QString& name) {
            return QString::fromStdString(
                testing::fileText("scenarios/" + name + ".scenario.yaml"));
        };
        const auto pair = [](const QString& container) {
            return testing::sampleDeployment("api", "replicas: 2,", {}, container);
        };
        const auto scripted = [&](const QString& line) {
            return QString("{format: 1, objects: [%1], images: {\"api:v2\": {startSeconds: 0}}, "
                           "script: [{at: 5, run: kubectl %2}]}")
                .arg(pair({}), line);
        };
        QTest::newRow("two are both") << pair({}) << "Both replicas run v2";
        QTest::newRow("a bare version does not run into a count")
            << pair({}).replace("api:v1", "api:1.27") << "Two v1.27 Pods of api are Ready";
        QTest::newRow("a tag is not read as an adjective")
            << pair({}).replace("api:v1", "api") << "The :latest ReplicaSet";
        QTest::newRow("a probe that must pass twice")
            << pair("readinessProbe: {httpGet: {port: 80}, periodSeconds: 1, successThreshold: 2},")
            << "The readiness probe has passed two times in a row.";
        QTest::newRow("no probe has passed where there is none")
            << scripted("set image deployment/api main=api:v2") << "having started is enough";
        QTest::newRow("a status that fails for another reason than the deadline")
            << scripted("rollout status deployment/api --watch=false --revision=7")
            << "The command fails";
        QTest::newRow("a percentage too large to multiply as an int")
            << builtIn("min-ready").replace("maxSurge: 1", "maxSurge: 2000000001%")
            << "2000000001% of 4 is 80000000.04, rounded up to 80000001.";
    }

    void saysWhatIsSo()
    {
        QFETCH(QString, text);
        QFETCH(QString, sentence);
        const QString words = wordsOfEveryStep(*testing::storyOf(text.toStdString()));
        QVERIFY2(words.contains(sentence), qPrintable(words));
    }

    void momentsNameTheVersionThatIsDone()
    {
        const auto story = testing::builtInStory("stalled-v3");
        QCOMPARE(story->markers()[1].label, "v2 done");
        const auto two = testing::builtInStory("no-readiness-probe");
        QCOMPARE(std::ranges::count(two->markers(), "v2 done in “Without”", &TimelineMarker::label),
                 1);
    }

    void longDurationsAreToldInMinutes()
    {
        QCOMPARE(durationText(119'500ms), "119.5 s");
        QCOMPARE(durationText(120s), "2 min");
        QCOMPARE(durationText(1230s), "20 min 30 s");
        QCOMPARE(durationText(3900s), "1 h 5 min");
    }

    void aFirstStartFromZeroIsNotDown()
    {
        const auto story = testing::builtInStory("filter-score-bind");
        const PlayedTrack& played = story->track(0);
        QCOMPARE(played.summary.figures.downtime, 0s);
        QCOMPARE(played.summary.figures.noReady, 10s);
        QCOMPARE(played.summary.figures.peakPods, 6);
    }

    void theClosingTableHasOnlyColumnsThatSaySomething()
    {
        const ComparisonTable plain = compareTracks(*testing::builtInStory("one-replica"));
        QStringList titles;
        for (const ComparisonTable::Column& column : plain.columns) {
            titles << QString::fromStdString(column.title);
        }
        QCOMPARE(titles.join(", "),
                 "Downtime, Both versions ran, Extra capacity, Time to roll out");
        QCOMPARE(plain.caption, "The result of each track");
        const ComparisonTable undone = compareTracks(*testing::builtInStory("no-history"));
        QCOMPARE(undone.columns.back().cells.at(1).text, "undo failed");
        QVERIFY(undone.columns.back().cells.at(0).isBest);
    }

    void likeEventsAreOneStepAndLikeTracksShareIt()
    {
        const auto story = testing::builtInStory("rolling-vs-recreate");
        QCOMPARE(story->steps()[1].tracks, (std::vector{0, 1}));
        const std::size_t gone = testing::stepOf(*story, {"podGone", "v1"}, 1);
        QCOMPARE(story->highlight(gone, 1).pods.size(), 4U);
    }

    void theRunningClockKeepsTheStepsWords()
    {
        const auto story = testing::builtInStory("stalled-v3");
        const std::size_t step = testing::stepOf(*story, {"command", "", 5});
        const Position later = story->positionAt(300s);
        QCOMPARE(story->stepAt(later), step);
        QCOMPARE(story->explain(later).headline, story->explain(step).headline);
    }

    void aBookmarkFollowsItsEventThroughAnEdit()
    {
        QString text =
            QString::fromStdString(testing::fileText("scenarios/stalled-v3.scenario.yaml"));
        const auto story = testing::storyOf(text.toStdString());
        const Step& ready = story->steps()[testing::stepOf(*story, {"podReady", "v2"})];
        const auto edited =
            testing::storyOf(text.replace("startSeconds: 10", "startSeconds: 12").toStdString());
        const Position found = edited->find(story->bookmark(ready.position));
        QCOMPARE(found.time, ready.position.time + 2s);
        QCOMPARE(edited->stepAt(found), testing::stepOf(*edited, {"podReady", "v2"}));
    }

    void theNthPodHasOneNameInEveryTrack()
    {
        const auto story = testing::builtInStory("surge-and-unavailable");
        for (int track = 1; track < story->trackCount(); ++track) {
            for (const Pod& pod : story->track(0).trace.lastFrame().pods) {
                QCOMPARE(story->track(track).trace.lastFrame().pods[pod.id].name, pod.name);
            }
        }
        QCOMPARE(runJson(*testing::builtInStory("surge-and-unavailable"), true),
                 runJson(*story, true));
    }

    void theTourTellsTheWholeStory()
    {
        const auto story = testing::builtInStory("tour");
        const Trace& trace = story->track(0).trace;
        const auto isBind = [](const Event& event) { return event.as<PodBound>() != nullptr; };
        const auto& fourth = *std::ranges::find_if(trace.events(), isBind)->as<PodBound>();
        QCOMPARE(fourth.feasibleNodes, 2);
        QVERIFY(std::ranges::none_of(trace.events(), [&](const Event& event) {
            return isBind(event) && event.as<PodBound>()->tieBroken;
        }));
        const Summary& summary = story->track(0).summary;
        QCOMPARE(summary.figuresUntil(140s).outcome, Outcome::Stalled);
        QCOMPARE(summary.figures.outcome, Outcome::Complete);
        QCOMPARE(summary.figures.downtime, Duration(0s));
        const Frame& last = trace.lastFrame();
        QCOMPARE(last.revisions[*last.focused().current].version.label, "v2");
    }
};

ROLLSCOPE_SUITE(TestStory)
#include "story_test.moc"
