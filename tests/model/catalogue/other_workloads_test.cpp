#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using testing::builtInStory;
using testing::frameAt;

namespace {

/// The versions of the focus's Ready Pods, by name: "v1 v1 v2".
QString readyVersions(const Frame& frame)
{
    QMap<std::string, QString> versions;
    for (const Pod& pod : frame.pods) {
        if (pod.isActive() && pod.ready) {
            versions[pod.name] = QString::fromStdString(frame.ownerOf(pod)->version.label);
        }
    }
    return versions.values().join(' ');
}

} // namespace

class TestOtherWorkloads : public QObject {
    Q_OBJECT

private slots:
    void onlyTheDeploymentAddsAPod()
    {
        const auto story = builtInStory("three-kinds");
        for (int track = 0; track < 3; ++track) {
            const Figures& figures = story->track(track).summary.figures;
            QCOMPARE(figures.outcome, Outcome::Complete);
            QCOMPARE(figures.minReady, track == 0 ? 3 : 2);
            QCOMPARE(figures.peakPods > 3, track == 0);
        }
    }

    void aPodBelowThePartitionComesBackOld()
    {
        const auto story = builtInStory("canary-by-partition");
        const Trace& trace = story->track(0).trace;
        QCOMPARE(readyVersions(frameAt(trace, 39s)), "v1 v1 v1 v2");
        QCOMPARE(readyVersions(frameAt(trace, 41s)), "v1 v1 v2");
        QCOMPARE(readyVersions(frameAt(trace, 69s)), "v1 v1 v1 v2");
        QCOMPARE(readyVersions(trace.lastFrame()), "v2 v2 v2 v2");
    }

    void undoAloneRescuesOnlyAParallelStatefulSet()
    {
        const auto story = builtInStory("statefulset-undo");
        QCOMPARE(readyVersions(frameAt(story->track(0).trace, 109s)), "v1 v1");
        QCOMPARE(readyVersions(frameAt(story->track(1).trace, 109s)), "v1 v1 v1");
        QCOMPARE(readyVersions(story->track(0).trace.lastFrame()), "v1 v1 v1");
    }

    void surgeKeepsEveryDriverUnlessItNeedsAHostPort()
    {
        const auto story = builtInStory("gpu-driver");
        QCOMPARE(story->track(0).summary.figures.minReady, 2);
        QCOMPARE(story->track(1).summary.figures.minReady, 3);
        QCOMPARE(readyVersions(story->track(1).trace.lastFrame()), "v2 v2 v2");
        QCOMPARE(readyVersions(story->track(2).trace.lastFrame()), "v1 v1 v1");
        QCOMPARE(testing::causesAt(story->track(2).trace.lastFrame()), "placement");
    }
};

ROLLSCOPE_SUITE(TestOtherWorkloads)
#include "other_workloads_test.moc"
