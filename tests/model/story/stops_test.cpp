#include "model/explanation/story/caption.h"
#include "model/explanation/story/movement.h"
#include "model/explanation/story/stops.h"
#include "tests/support/documents.h"
#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>
#include <ranges>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

std::shared_ptr<const Story> oneAtATimeStory(int replicas, const QString& v2 = {})
{
    return storyOf(
        Sketch{.spec = QString("replicas: %1,").arg(replicas) + noneUnavailable, .v2 = v2}.text());
}

} // namespace

class TestStops : public QObject {
    Q_OBJECT

private slots:
    void moreRoundsTakeNoMoreStops()
    {
        const auto story = oneAtATimeStory(20);
        const std::vector<PlaybackStop> stops = stopsOf(*story);
        QCOMPARE(stops.size(), stopsOf(*oneAtATimeStory(5)).size());
        // The opening, the command, seven for the first round, the fold, and three at the end.
        QCOMPARE(stops.size(), 13);
        const auto fold = std::ranges::find_if(stops, &PlaybackStop::hasRepeatedSteps);
        QVERIFY(fold != stops.end());
        // The first round has been seen in full.
        QVERIFY(fold->firstStep > stepOf(*story, {"podGone"}));
        QCOMPARE(explainStop(*story, *fold).why,
                 "19 v2 Pods become Ready and 19 v1 Pods are deleted.");
    }

    void aCrashLoopFolds()
    {
        const auto story = oneAtATimeStory(2, "fault: crash");
        const std::vector<PlaybackStop> stops = stopsOf(*story);
        const auto fold = std::ranges::find_if(stops, &PlaybackStop::hasRepeatedSteps);
        QVERIFY(fold != stops.end() && explainStop(*story, *fold).isHarm);
        const std::size_t deadline = stepOf(*story, {"deadlineExceeded"});
        QCOMPARE(std::ranges::count(stops, PlaybackStop{deadline, deadline}), 1);
    }

    void everyStopHasAShortCaption_data() { addBuiltInRows(); }

    void everyStopHasAShortCaption()
    {
        QFETCH(QString, name);
        const auto story = builtInStory(name);
        std::size_t next = 0;
        for (const PlaybackStop& stop : stopsOf(*story)) {
            QCOMPARE(stop.firstStep, std::exchange(next, stop.step + 1));
            const Caption caption = captionOf(explainStop(*story, stop));
            const std::string said = plainText(caption.headline) + ": " + plainText(caption.text);
            QVERIFY2(characterCount(caption) <= mostCaptionCharacters, said.c_str());
            QVERIFY2(!caption.text.empty() || next == story->steps().size(), said.c_str());
            // The picture shows versions and a StatefulSet's names, and not generated names.
            for (const Pod& pod : story->track(0).trace.lastFrame().pods) {
                QVERIFY2(!pod.owner || pod.slot.ordinal ||
                             said.find(pod.shortName()) == std::string::npos,
                         said.c_str());
            }
        }
        QCOMPARE(next, story->steps().size());
    }

    void aQuotedMessageIsOneSentence()
    {
        QCOMPARE(sentencesOf("“No node. None.” It runs v1.2 now. Why? So!").size(), 4);
    }

    void aCommandIsToldAsWhatItChanged_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("headline");
        const auto patch = [](const QString& json) {
            return "{at: 5, run: \"kubectl patch service api -p '" + json + "'\"},";
        };
        QTest::newRow("a targetPort")
            << patch(R"({\"spec\":{\"ports\":[{\"port\":80,\"targetPort\":81}]}})")
            << "You change the targetPort of the Service api to 81";
        QTest::newRow("a selector") << patch(R"({\"spec\":{\"selector\":{\"app\":\"b\"}}})")
                                    << "You point the Service api at app=b";
        QTest::newRow("a label") << patch(R"({\"metadata\":{\"labels\":{\"a\":\"b\"}}})")
                                 << "You edit the Service api";
        QTest::newRow("a dry run")
            << "{at: 5, run: kubectl set image deploy/api main=api:v2 --dry-run=client},"
            << "A dry run changes nothing";
        QTest::newRow("a node that is up")
            << "{at: 5, event: {nodeBack: node-1}}," << "The node node-1 is already up";
    }

    void aCommandIsToldAsWhatItChanged()
    {
        QFETCH(QString, script);
        const Sketch sketch{.objects = "{apiVersion: v1, kind: Service, metadata: {name: api}, "
                                       "spec: {selector: {app: api}, ports: [{port: 80}]}},",
                            .script = script};
        QTEST(QString::fromStdString(storyOf(sketch.text())->explain(1).headline), "headline");
    }

    void scalingFromZeroIsNoRollout()
    {
        for (const QString strategy : {"RollingUpdate", "Recreate"}) {
            const auto story =
                storyOf(Sketch{.spec = "replicas: 0, strategy: {type: " + strategy + "},",
                               .script = "{at: 5, run: kubectl scale deployment/api --replicas=1},"}
                            .text());
            const Explanation explained = story->explain(stepOf(*story, {"scaledUp"}));
            QCOMPARE(explained.headline, "The v1 ReplicaSet adds one Pod");
            QCOMPARE(explained.field.value().path, "spec.replicas");
        }
    }

    void aMovementIsShortAndTheSameBackwards()
    {
        const auto story = oneAtATimeStory(20);
        const Position& start = story->steps().front().position;
        for (const Step& step : story->steps()) {
            const Movement forth(*story, start, step.position);
            const Movement back(*story, step.position, start);
            QVERIFY(forth.duration() >= 300ms && forth.duration() <= 5s);
            QVERIFY(forth.positions().size() <= 17 && forth.positions().back() == step.position);
            QVERIFY(std::ranges::is_sorted(forth.positions(), isBefore));
            QVERIFY(std::ranges::equal(forth.positions(), back.positions() | std::views::reverse));
            const Movement::Moment there = forth.at(forth.duration() * 0.31);
            const Movement::Moment here = back.at(back.duration() * 0.69);
            QVERIFY(forth.positions()[there.from] == back.positions()[here.to]);
            QVERIFY(std::abs(there.share + here.share - 1) < 1e-9);
            QVERIFY(forth.at(-1s).share == 0 && forth.at(9s).share == 1);
        }
    }

    void aWaitPassesBeforeWhatEndsIt()
    {
        const auto story = oneAtATimeStory(2);
        const std::size_t ready = stepOf(*story, {"podReady"});
        const Movement movement(*story, story->steps()[ready - 1].position,
                                story->steps()[ready].position);
        QCOMPARE(movement.positions().size(), 3);
        QCOMPARE(movement.positions()[1].time, 14999ms);
    }
};

ROLLSCOPE_SUITE(TestStops)
#include "stops_test.moc"
