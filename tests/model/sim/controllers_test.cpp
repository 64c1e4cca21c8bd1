#include "model/kubernetes/controllers/deletion_order.h"
#include "model/kubernetes/controllers/sizing.h"
#include "model/kubernetes/runtime/names.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/summary.h"
#include "model/simulation/engine/simulate.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using testing::sampleDeployment;

namespace {

const QString probed = "readinessProbe: {httpGet: {port: 80}, periodSeconds: 1},";
const QString oneCpu = "resources: {requests: {cpu: 1}},";

QString scenarioOf(const QStringList& objects, const QString& script, const QString& rest = {})
{
    return QString("{objects: [%1], script: [%2], %3}").arg(objects.join(","), script, rest);
}

Trace played(const QStringList& objects, const QString& script, const QString& rest = {})
{
    return testing::traceOf(scenarioOf(objects, script, rest).toStdString());
}

QString release(const QString& name, int at = 5)
{
    return QString("{at: %2, run: kubectl set image deploy/%1 main=%1:v2},").arg(name).arg(at);
}

ReplicaSetSize sized(int id, int desired, int available, SizeAnnotations sizeAnnotations = {})
{
    return {static_cast<RevisionId>(id), desired, available, sizeAnnotations};
}

QList<int> targetsOf(const Resizes& resizes)
{
    QList<int> targets;
    for (const Resize& resize : resizes) {
        targets << static_cast<int>(resize.revision) << resize.to;
    }
    return targets;
}

} // namespace

class TestControllers : public QObject {
    Q_OBJECT

private slots:
    void surge_data()
    {
        QTest::addColumn<int>("oldPods");
        QTest::addColumn<int>("newPods");
        QTest::addColumn<QList<int>>("targets");
        QTest::newRow("opens with the whole surge") << 6 << 0 << QList{1, 2};
        QTest::newRow("waits at the ceiling") << 6 << 2 << QList<int>{};
        QTest::newRow("never overshoots replicas") << 0 << 5 << QList{1, 6};
        QTest::newRow("is cut back to replicas") << 0 << 7 << QList{1, 6};
    }

    void surge()
    {
        QFETCH(int, oldPods);
        QFETCH(int, newPods);
        const ReplicaSetSizes sets{sized(1, newPods, 0), {sized(0, oldPods, oldPods)}};
        QTEST(targetsOf(growNewSet({6, 2, 1}, sets)), "targets");
    }

    void unavailableOldPodsGoBeforeHealthyOnes()
    {
        const ReplicaSetSizes sets{sized(2, 0, 0), {sized(0, 8, 8), sized(1, 5, 0)}};
        QCOMPARE(targetsOf(shrinkOldSets({10, 3, 2}, sets)), (QList{1, 0}));
    }

    void unreadyNewPodsUseUpTheAllowance()
    {
        const ReplicaSetSizes sets{sized(1, 5, 0), {sized(0, 8, 8)}};
        QVERIFY(shrinkOldSets({10, 3, 2}, sets).empty());
    }

    void scalingIsSharedOutBySize()
    {
        const ReplicaSetSizes sets{sized(1, 5, 0, {10, 13}), {sized(0, 8, 8, {10, 13})}};
        const Bounds bounds{15, 3, 2};
        QVERIFY(isScalingEvent(bounds, sets));
        QCOMPARE(targetsOf(scaleSets(bounds, Strategy::RollingUpdate, sets)), (QList{0, 11, 1, 7}));
    }

    void deploymentsCompeteForOneCluster()
    {
        const Trace trace =
            played({sampleDeployment("api", {}, {}, probed + oneCpu),
                    sampleDeployment("batch", "replicas: 2,", {}, oneCpu)},
                   release("api") + "{at: 100, run: kubectl scale deploy/batch --replicas=1}",
                   "nodes: [{name: node, allocatable: {cpu: 3}}]");
        // One second to drain the other Deployment's Pod, then ten to start.
        QCOMPARE(summarize(trace).figures.duration, std::optional<Duration>(100s + 1s + 10s - 5s));
    }

    void theCrowdedNodeLosesItsPodFirst()
    {
        const Trace trace =
            played({sampleDeployment("api", "replicas: 3,")},
                   "{at: 5, run: kubectl scale deploy/api --replicas=2}",
                   "nodes: [{name: a, allocatable: {pods: 2}}, {name: b, allocatable: {pods: 1}}]");
        QCOMPARE(trace.lastFrame().findNode("a")->pods.size(), 1U);
        QCOMPARE(trace.lastFrame().findNode("b")->pods.size(), 1U);
    }

    void eachRoundTakesFromTheFullestNodeThatHasAnOldPod()
    {
        const QString bounds = "strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}},";
        const Trace trace =
            played({sampleDeployment("api", "replicas: 30," + bounds, probed)}, release("api"),
                   "nodes: [{name: small, count: 3, allocatable: {pods: 4}}, "
                   "{name: large, count: 3, allocatable: {pods: 9}}]");
        int deleted = 0;
        for (const Event& event : trace.events()) {
            if (const auto* deletion = event.as<PodDeleted>()) {
                const Frame frame = trace.frameBefore(event.id);
                const auto crowdBeside = [&](const Pod& pod) {
                    return std::ranges::count_if(frame.nodes[*pod.node].pods, [&](PodId id) {
                        return frame.pods[id].isActive();
                    });
                };
                const Pod& victim = frame.pods[deletion->pod];
                for (const PodId id : frame.ownerOf(victim)->pods) {
                    const Pod& sibling = frame.pods[id];
                    QVERIFY(!sibling.isActive() || crowdBeside(sibling) <= crowdBeside(victim));
                }
                ++deleted;
            }
        }
        QCOMPARE(deleted, 30);
    }

    void aScaleDownCostsOnlyTheLooksThatItTakes()
    {
        const Frame frame = played({sampleDeployment("api", "replicas: 9,")}, "",
                                   "nodes: [{name: large, allocatable: {pods: 4}}, "
                                   "{name: small, count: 5, allocatable: {pods: 1}}]")
                                .lastFrame();
        PodsPerNode podsPerNode;
        for (const Pod& pod : frame.pods) {
            podsPerNode.follow(frame, pod);
        }
        const Revision& replicaSet = *frame.revisions.begin();
        QCOMPARE(choosePodsToDelete(frame, replicaSet, podsPerNode, 1).workUnits,
                 frame.nodes.size() + 4);
        QCOMPARE(choosePodsToDelete(frame, replicaSet, podsPerNode, 4).workUnits,
                 frame.nodes.size() + 9);
    }

    void eachReasonToDeleteOutranksTheOneBefore()
    {
        Frame frame = played({sampleDeployment("api", "replicas: 2,")}, "").lastFrame();
        frame.now = 1000s;
        PodsPerNode podsPerNode;
        for (const Pod& pod : frame.pods) {
            podsPerNode.follow(frame, pod);
        }
        const auto isNext = [&](int pod, DeleteReason reason) {
            const PodToDelete victim =
                choosePodsToDelete(frame, *frame.revisions.begin(), podsPerNode, 1).victims.front();
            return victim.pod == static_cast<PodId>(pod) && victim.reason == reason;
        };
        QVERIFY(isNext(1, DeleteReason::Tie));
        frame.pods[PodId{0}].created = 900s;
        QVERIFY(isNext(0, DeleteReason::Newer));
        frame.pods[PodId{1}].containers.front().restarts = 1;
        QVERIFY(isNext(1, DeleteReason::MoreRestarts));
        frame.pods[PodId{0}].readySince = 990s;
        QVERIFY(isNext(0, DeleteReason::ReadyForLessTime));
        frame.pods[PodId{1}].ready = false;
        QVERIFY(isNext(1, DeleteReason::NotReady));
        frame.pods[PodId{0}].node.reset();
        QVERIFY(isNext(0, DeleteReason::Unbound));
    }

    void podsThatDidNotFitHaveADeadlineFromZero()
    {
        const Trace trace = played({sampleDeployment("api", "replicas: 2,", {}, oneCpu)}, {},
                                   "nodes: [{name: node, allocatable: {cpu: 1}}]");
        QCOMPARE(trace.firstFrame().focused().counts.pending, 1);
        QCOMPARE(trace[*findEvent(trace, {"deadlineExceeded"})].at, Time(600s));
    }

    void aDeploymentWrittenAsPausedHasItsPods()
    {
        const Trace trace =
            played({sampleDeployment("api", "replicas: 2, paused: true,")}, release("api"));
        QCOMPARE(trace.firstFrame().focused().counts.available, 2);
        QCOMPARE(trace.lastFrame().revisions.size(), 1U);
        QCOMPARE(summarize(trace).figures.outcome, Outcome::Paused);
    }

    void everyEventLeadsBackToTheCommand()
    {
        const Trace trace =
            played({sampleDeployment("api", "replicas: 3,", {}, probed)}, release("api"));
        for (const Event& event : trace.events()) {
            const Event* root = &event;
            while (root->cause) {
                QVERIFY(*root->cause < root->id);
                root = &trace[*root->cause];
            }
            QVERIFY2(root->as<CommandRan>() != nullptr, std::string(eventKindName(*root)).c_str());
        }
    }

    void lookedUpFramesEqualPlayedOnes()
    {
        const Trace trace =
            played({sampleDeployment("api", "replicas: 120,", {}, probed)}, release("api"));
        QVERIFY(trace.events().size() > 1000);
        Frame frame = trace.firstFrame();
        for (const Event& event : trace.events()) {
            apply(frame, event);
            if (indexOf(event.id) % 37 == 0) {
                const Frame found = trace.frameAfter(indexOf(event.id) + 1);
                QCOMPARE(found.focused().counts, frame.focused().counts);
                QCOMPARE(found.pods.size(), frame.pods.size());
            }
        }
    }

    void aReplayChangesNoOtherFrame()
    {
        const Trace trace =
            played({sampleDeployment("api", "replicas: 120,", {}, probed)}, release("api"));
        std::vector<Frame> copies(2, trace.firstFrame());
        const Frame& untouched = copies.front();
        Frame& frame = copies.back();
        QCOMPARE(&std::as_const(frame).pods[PodId{119}], &untouched.pods[PodId{119}]);
        for (const Event& event : trace.events()) {
            apply(frame, event);
        }
        QCOMPARE(std::ranges::count_if(frame.pods, &Pod::gone), 120);
        QVERIFY(
            std::ranges::equal(frame.pods, trace.lastFrame().pods, {}, &Pod::stage, &Pod::stage));
        for (const Frame* first : {&untouched, &trace.firstFrame()}) {
            QCOMPARE(first->pods.size(), 120U);
            QCOMPARE(std::ranges::count(first->pods, PodStage::Ready, &Pod::stage), 120);
            QCOMPARE(first->revisions.size(), 1U);
            QCOMPARE(first->focused().revisions.size(), 1U);
        }
    }

    void podNamesNeverRepeat()
    {
        std::set<std::string> names;
        for (int ordinal = 0; ordinal < 20'000; ++ordinal) {
            QVERIFY(names.insert(podName("api-7f9c8d6b5", ordinal)).second);
        }
        QCOMPARE(podName(std::string(80, 'a'), 0).size(), 63U);
    }

    void aRunPastThirtyDaysIsRefused()
    {
        const QString slow = "images: {'api:v2': {startSeconds: 2000000}}";
        QVERIFY_THROWS_EXCEPTION(
            InputError,
            played({sampleDeployment("api", "replicas: 2,", {}, probed)}, release("api"), slow));
    }

    void aStopRequestCancels()
    {
        const Scenario scenario = readScenario(testing::manifestsOf({sampleDeployment("api")}));
        std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, simulate(scenario.tracks.front(), source.get_token()));
    }
};

ROLLSCOPE_SUITE(TestControllers)
#include "controllers_test.moc"
