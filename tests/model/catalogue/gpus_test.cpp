#include "model/explanation/wording/capacity_words.h"
#include "model/input/lesson.h"
#include "model/simulation/analysis/budget.h"
#include "model/simulation/analysis/resource_use.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

/// How long each track's rollout takes, in seconds; -1 if it does not complete.
QList<double> rolloutSeconds(const Story& story)
{
    QList<double> seconds;
    for (int track = 0; track < story.trackCount(); ++track) {
        seconds << toSeconds(story.track(track).summary.figures.duration.value_or(-1s));
    }
    return seconds;
}

UsageOverTime gpuUse(const Story& story, int track)
{
    return usageOverTime(story.track(track).trace, story.track(track).lives, gpuResource);
}

CapacityCheck preflightOfTrack(const Story& story, int track)
{
    return checkCapacity(story.track(track).trace, story.track(track).summary, story.notes());
}

} // namespace

class TestGpuScenarios : public QObject {
    Q_OBJECT

private slots:
    void eachOpensOnItsViewAndAssumesNothing()
    {
        for (const char* name : {"gpu-8-on-10", "gpu-deadlock", "gpu-free-but-unusable", "gpu-undo",
                                 "gpu-shared-bandwidth", "gpu-node-lost"}) {
            const auto story = builtInStory(name);
            const Scenario& scenario = story->scenario();
            QVERIFY2(scenario.notes.empty() && scenario.warnings.empty(), name);
        }
    }

    void eightOnTen()
    {
        const auto story = builtInStory("gpu-8-on-10");
        QCOMPARE(rolloutSeconds(*story), (QList<double>{1230, 960, 1920}));
        QList<Amount> peaks;
        for (int track = 0; track < story->trackCount(); ++track) {
            peaks << gpuUse(*story, track).peakUntil(never).demanded;
        }
        QCOMPARE(peaks, (QList<Amount>{12, 12, 10}));
        QCOMPARE(budgetText(preflightOfTrack(*story, 0).budget),
                 "It needs 8 + 2 + 2 + 1 = 13 GPUs, and 10 are schedulable.");
        QCOMPARE(preflightOfTrack(*story, 0).verdict(), Verdict::Waits);
        QCOMPARE(preflightOfTrack(*story, 1).verdict(), Verdict::Fits);
        QCOMPARE(preflightOfTrack(*story, 2).verdict(), Verdict::Tight);
    }

    void aPendingPodBuysANodeEvenWithoutASurge()
    {
        const auto story = builtInStory("gpu-surge-buys-a-node");
        // 300 s for the node, then four Pods of 120 s each.
        QCOMPARE(rolloutSeconds(*story), (QList<double>{780, 540, 150}));
        QList<int> added;
        for (int track = 0; track < story->trackCount(); ++track) {
            added << addedNodesOf(story->track(track).trace).count;
        }
        QCOMPARE(added, (QList<int>{1, 1, 0}));
    }

    void deadlock()
    {
        const auto story = builtInStory("gpu-deadlock");
        QCOMPARE(rolloutSeconds(*story), (QList<double>{-1, 8 * (90 + 240)}));
        QCOMPARE(story->track(0).summary.figures.minReady, 8);
        QCOMPARE(story->track(1).summary.figures.minReady, 7);
        QCOMPARE(preflightOfTrack(*story, 0).verdict(), Verdict::Deadlocks);
    }

    void freeButUnusable()
    {
        const auto story = builtInStory("gpu-free-but-unusable");
        const std::array causes{UnusableReason::Fragmented, UnusableReason::OtherLabel,
                                UnusableReason::OtherProfile};
        for (int track = 0; const UnusableReason cause : causes) {
            const PlayedTrack& played = story->track(track++);
            QCOMPARE(played.summary.figures.outcome, Outcome::Stalled);
            const FreeCapacity room =
                freeCapacity(played.trace.lastFrame(), scarcestResource(played.trace));
            QCOMPARE(freeCapacityLabel(room), "4 free, 0 usable");
            QCOMPARE(room.unusable.size(), 1U);
            QCOMPARE(room.unusable.front().why, cause);
        }
    }

    void undo()
    {
        const auto story = builtInStory("gpu-undo");
        const Frame& kept = story->track(0).trace.lastFrame();
        QVERIFY(std::ranges::any_of(kept.pods, [](const Pod& pod) {
            return pod.created >= 200s && pod.bound > pod.created;
        }));
        QCOMPARE(story->track(0).summary.figures.outcome, Outcome::Complete);
        QCOMPARE(kept.focused().object->podTemplate->mainContainer().image, "llm:v1");

        QCOMPARE(story->track(1).summary.figures.outcome, Outcome::Stalled);
        QVERIFY(std::ranges::any_of(story->track(1).trace.lastFrame().pods, [](const Pod& pod) {
            return pod.stage() == PodStage::Starting && pod.mainContainer().failedPulls > 0;
        }));
    }

    void sharedBandwidth()
    {
        // Eight rounds of one download and a load, against two rounds of four downloads and a load.
        QCOMPARE(rolloutSeconds(*builtInStory("gpu-shared-bandwidth")),
                 (QList<double>{8 * (180 + 60), 2 * (4 * 180 + 60)}));
    }

    void aLostNodeIsNoPartOfWhatTheClusterHas()
    {
        const auto story = builtInStory("gpu-node-lost");
        const std::size_t step = stepOf(*story, {"podUnschedulable", "", 3});
        QCOMPARE(story->steps()[step].position.time, Time(575s));
        const std::string said = story->explain(step).headline;
        QVERIFY2(said.find("12 GPUs") != std::string::npos && said.ends_with(" 8"), said.c_str());
    }

    void nodeLost()
    {
        const auto story = builtInStory("gpu-node-lost");
        QCOMPARE(story->track(0).summary.figures.outcome, Outcome::Stalled);
        QCOMPARE(story->track(1).summary.figures.outcome, Outcome::Complete);
        QCOMPARE(gpuUse(*story, 0).levelAt(0s).capacity, 10);
        QCOMPARE(gpuUse(*story, 0).levelAt(never).capacity, 8);
    }
};

ROLLSCOPE_SUITE(TestGpuScenarios)
#include "gpus_test.moc"
