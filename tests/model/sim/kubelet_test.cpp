#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/pod_lives.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QRandomGenerator>
#include <QTest>

#include <algorithm>
#include <map>

using namespace rollscope;
using namespace rollscope::teaching;
using testing::frameAt;
using testing::Sketch;

namespace {

// With one replica.
constexpr PodId oldPod{0};
constexpr PodId newPod{1};

/// The seconds at which a kind of event happens to a Pod, as "8 11 24".
QString timesOf(const Trace& trace, PodId pod, std::string_view kind)
{
    QStringList times;
    for (const Event& event : trace.events()) {
        if (podOf(event) == pod && eventKindName(event) == kind) {
            times << QString::number(toSeconds(event.at));
        }
    }
    return times.join(' ');
}

QString statusAt(const Trace& trace, PodId pod, Time time)
{
    return QString::fromStdString(podStatusText(frameAt(trace, time).pods[pod], time));
}

QString probeOf(const QString& kind, const QString& settings, const QString& path = "/x")
{
    return QString("%1Probe: {httpGet: {path: %2, port: 80}, %3},").arg(kind, path, settings);
}

QString budgetOf(const QString& rule)
{
    return QString("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: api}, "
                   "spec: {%1, selector: {matchLabels: {app: api}}}},")
        .arg(rule);
}

const QString modeFromConfigMap =
    "env: [{name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: MODE}}}],";

QString settingsOf(const QString& data)
{
    return QString("{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {%1}},")
        .arg(data);
}

QString setMode(int at, const QString& mode)
{
    return QString("{at: %1, run: \"kubectl patch configmap settings -p "
                   "'{\\\"data\\\":{\\\"MODE\\\":\\\"%2\\\"}}'\"},")
        .arg(at)
        .arg(mode);
}

/// Two sidecars and two main containers with random hooks and times. The release may crash or start
/// too slowly for its liveness probe, a Pod may hang, and an undo comes at any stage.
Sketch randomPods(QRandomGenerator& random)
{
    const auto seconds = [&](int most) { return random.bounded(2) * random.bounded(most + 1); };
    const auto hooks = [&] {
        const int postStart = seconds(9);
        return QString("lifecycle: {postStart: {exec: {command: [sleep, '%1']}}, "
                       "preStop: {exec: {command: [sleep, '%2']}}},")
            .arg(postStart)
            .arg(seconds(25));
    };
    const auto image = [&] {
        const int pull = seconds(15);
        const int start = random.bounded(25);
        return QString("pullSeconds: %1, startSeconds: %2, drainSeconds: %3,")
            .arg(pull)
            .arg(start)
            .arg(seconds(25));
    };
    Sketch sketch{.spec = "replicas: 3,", .more = "until: 600"};
    sketch.pod = QString("terminationGracePeriodSeconds: %1,").arg(random.bounded(1, 40));
    sketch.pod += "initContainers: [";
    for (const QString name : {"logs", "proxy"}) {
        sketch.pod +=
            QString("{name: %1, image: %1, restartPolicy: Always, %2},").arg(name, hooks());
        sketch.images += QString("%1: {%2},").arg(name, image());
    }
    sketch.pod += "],";
    sketch.container = hooks() + "name: cache, image: cache}, {";
    sketch.container += hooks() + testing::everySecond + probeOf("liveness", "");
    sketch.images += QString("cache: {%1},").arg(image());
    sketch.v1 = "drainSeconds: 6";
    sketch.v2 = image();
    sketch.v2 += random.bounded(3) == 0 ? "fault: crash, faultAfterSeconds: 5" : "";
    sketch.script += random.bounded(3) == 0 ? "{at: 5, event: {podHangs: api}}," : "";
    sketch.script +=
        QString("{at: %1, run: kubectl rollout undo deployment/api},").arg(random.bounded(6, 90));
    return sketch;
}

/// The rule of starting or stopping that an event breaks, given the frame before it.
std::string_view brokenOrder(const Frame& frame, const Event& event)
{
    if (const auto* changed = event.as<ReadinessChanged>(); changed && changed->ready) {
        const Pod& pod = frame.pods[changed->pod];
        return std::ranges::any_of(pod.containers, &ContainerStatus::isBeingStarted)
                   ? "Ready during a pull or a postStart"
                   : "";
    }
    const auto* sent = event.as<SigtermSent>();
    if (sent == nullptr || !frame.pods[sent->pod].deleted) {
        return "";
    }
    const Pod& pod = frame.pods[sent->pod];
    const StopPlan& plan = *frame.programOf(pod, sent->container).stop;
    if (pod.podTemplate->containers[sent->container].role != Container::Role::Sidecar ||
        event.at == plan.began + pod.gracePeriod) {
        return "";
    }
    for (std::size_t later = sent->container + 1; later < pod.containers.size(); ++later) {
        if (pod.containers[later].isRunning() &&
            frame.programOf(pod, later).stop->exit() > event.at) {
            return "a sidecar stops before a later container";
        }
    }
    return "";
}

} // namespace

class TestKubelet : public QObject {
    Q_OBJECT

private slots:
    void readyTime_data();
    void readyTime();
    void livenessKillsAfterItsThreshold();
    void tickThatKillsIsNotRepeated();
    void initContainersOfOneImageHaveTheirOwnTimes();
    void deletionWaitsForThePullAndThePostStart();
    void exitedContainerFailsOnlyAProbeThatCanRun();
    void startupProbeHoldsLivenessOff();
    void ticksFollowTheTrace();
    void backOffDoublesToFiveMinutes();
    void longRunResetsBackOff();
    void outOfMemoryIsExitCode137();
    void nodePullsOneImageAtATime();
    void failedPullBacksOff();
    void initContainersRunInTurn();
    void sidecarStartsFirstAndStopsLast();
    void readyWhenEveryContainerIs();
    void termination_data();
    void termination();
    void volumeWaitsForTheOtherNode();
    void startCountsFromWinningTheLock();
    void configMapIsReadAtStart();
    void missingKeyBlocksUntilItIsThere();
    void drain_data();
    void drain();
    void twoDrainsEndTogether();
    void lostNode();
    void lastNodeLosesNoPod();
    void tolerationOfAnOldTaintRunsOut();
    void faultComesAfterItsInstantsProbe();
    void hungProcessNeedsSigkill();
    void livenessKillWaitsThePodsOwnGracePeriod();
    void minReadyCountsAgainAfterARestart();
    void deletedImageCannotBePulled();
    void endlessLoopsEndAtTheHorizon();
    void randomPodsStartAndStopInOrder();
};

void TestKubelet::readyTime_data()
{
    QTest::addColumn<QString>("probes");
    QTest::addColumn<QString>("image");
    QTest::addColumn<QString>("ready");
    const QString slow = "startSeconds: 12,";
    QTest::newRow("no probe: as it starts") << "" << slow << "5";
    QTest::newRow("the first tick after the start") << probeOf("readiness", "") << slow << "25";
    QTest::newRow("a tick at the very instant")
        << probeOf("readiness", "periodSeconds: 4") << slow << "17";
    QTest::newRow("a delay only skips ticks")
        << probeOf("readiness", "initialDelaySeconds: 21") << slow << "35";
    QTest::newRow("a startup probe first ticks a period in")
        << probeOf("startup", "") << "startSeconds: 0," << "15";
    const QString postStart = "lifecycle: {postStart: {sleep: {seconds: 7}}},";
    QTest::newRow("no probe: when postStart returns") << postStart << slow << "12";
    QTest::newRow("ticks count from the end of postStart")
        << postStart + probeOf("readiness", "") << slow << "22";
    QTest::newRow("successThreshold counts in a row")
        << probeOf("readiness", "periodSeconds: 4, successThreshold: 3") << slow << "25";
    QTest::newRow("probed at once when startup passes")
        << probeOf("readiness", "periodSeconds: 60") + probeOf("startup", "periodSeconds: 7")
        << slow << "19";
    QTest::newRow("a startup probe alone")
        << probeOf("startup", "periodSeconds: 7") << slow << "19";
    QTest::newRow("an open port is enough for tcpSocket")
        << "readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 1},"
        << slow + "listenSeconds: 2," << "7";
    QTest::newRow("a path can wait for warm-up")
        << probeOf("readiness", "periodSeconds: 1")
        << slow + "warmSeconds: 8, probePaths: {/x: warm}," << "25";
}

void TestKubelet::readyTime()
{
    QFETCH(QString, probes);
    QFETCH(QString, image);
    QFETCH(QString, ready);
    QCOMPARE(timesOf(Sketch{.container = probes, .v2 = image}.trace(), newPod, "podReady"), ready);
}

void TestKubelet::livenessKillsAfterItsThreshold()
{
    const Trace trace = Sketch{.container = testing::everySecond + probeOf("liveness", ""),
                               .v2 = "startSeconds: 90, drainSeconds: 4",
                               .more = "until: 200"}
                            .trace();
    QCOMPARE(timesOf(trace, newPod, "sigterm"), "35 65 95 125 155");
    // At once, until the back-off of 40 s outlasts the 30 s between two exits.
    QCOMPARE(timesOf(trace, newPod, "containerRestarted"), "39 69 99 129 199");
}

void TestKubelet::tickThatKillsIsNotRepeated()
{
    const Trace trace = Sketch{.container = probeOf("liveness", "failureThreshold: 1"),
                               .v2 = "startSeconds: 90, drainSeconds: 0",
                               .more = "until: 30"}
                            .trace();
    QCOMPARE(timesOf(trace, newPod, "containerRestarted"), "15 25");
}

void TestKubelet::initContainersOfOneImageHaveTheirOwnTimes()
{
    const Trace trace =
        Sketch{.pod = "initContainers: [{name: a, image: sh}, {name: b, image: sh}, "
                      "{name: c, image: sh}],",
               .images = "sh: {startSeconds: 2, initSeconds: {a: 30, c: 7}},"}
            .trace();
    QCOMPARE(timesOf(trace, newPod, "containerStarted"), "5 35 37 44");
}

void TestKubelet::deletionWaitsForThePullAndThePostStart()
{
    const Trace trace =
        Sketch{.container = "lifecycle: {postStart: {sleep: {seconds: 7}}},",
               .v2 = "pullSeconds: 20, drainSeconds: 99",
               .script = Sketch().script + "{at: 8, run: kubectl rollout undo deployment/api},"}
            .trace();
    QCOMPARE(timesOf(trace, newPod, "sigterm"), "32");
    QCOMPARE(timesOf(trace, newPod, "podGone"), "62");
    for (const Time time : {8s, 26s, 40s}) {
        const Frame frame = frameAt(trace, time);
        QCOMPARE(toSeconds(expectedExit(frame, frame.pods[newPod])), 62);
    }
}

void TestKubelet::exitedContainerFailsOnlyAProbeThatCanRun()
{
    Sketch sketch{.container = testing::everySecond, .images = "proxy: {drainSeconds: 20},"};
    sketch.pod = "initContainers: [{name: proxy, image: proxy, restartPolicy: Always}],";
    // Deleted at 15 s, the main container exits at 16 s and its sidecar at 36 s.
    QCOMPARE(timesOf(sketch.trace(), oldPod, "podUnready"), "18");
    sketch.container = "readinessProbe: {exec: {command: [check]}, periodSeconds: 1},";
    QCOMPARE(timesOf(sketch.trace(), oldPod, "podUnready"), "");
}

void TestKubelet::startupProbeHoldsLivenessOff()
{
    Sketch sketch{.container = probeOf("liveness", "") + probeOf("startup", "failureThreshold: 10"),
                  .v2 = "startSeconds: 90"};
    QCOMPARE(timesOf(sketch.trace(), newPod, "podReady"), "95");
    QCOMPARE(timesOf(sketch.trace(), newPod, "containerRestarted"), "");
    sketch.v2 = "startSeconds: 101";
    sketch.more = "until: 110";
    QCOMPARE(timesOf(sketch.trace(), newPod, "sigterm"), "105");
}

void TestKubelet::ticksFollowTheTrace()
{
    const Trace trace = Sketch{.container = probeOf("readiness", "periodSeconds: 4") +
                                            probeOf("liveness", "periodSeconds: 5") +
                                            probeOf("startup", "periodSeconds: 7"),
                               .v2 = "startSeconds: 12, drainSeconds: 4",
                               .script = Sketch().script + "{at: 40, event: {podHangs: api}},",
                               .more = "until: 90"}
                            .trace();
    const ContainerLife life = containerLives(trace, newPod).front();
    using Runs = std::vector<ProbeRun>;
    QCOMPARE(life.restarts, std::vector<Time>{85s});
    QCOMPARE(life.runsOf(ProbeKind::Startup),
             (Runs{{12s, 1, false}, {19s, 1, true}, {89s, 1, false}}));
    QCOMPARE(life.runsOf(ProbeKind::Readiness),
             (Runs{{19s, 1, true}, {21s, 5, true}, {41s, 11, false, ProbeFault::TimedOut}}));
    QCOMPARE(life.runsOf(ProbeKind::Liveness),
             (Runs{{20s, 5, true}, {45s, 3, false, ProbeFault::TimedOut}}));
}

void TestKubelet::backOffDoublesToFiveMinutes()
{
    const Trace trace = Sketch{.v2 = "fault: crash", .more = "until: 1000"}.trace();
    QCOMPARE(timesOf(trace, newPod, "containerRestarted"), "6 17 38 79 160 321 622 923");
    QCOMPARE(statusAt(trace, newPod, 7s), "Error");
    QCOMPARE(statusAt(trace, newPod, 8s), "CrashLoopBackOff");
}

void TestKubelet::longRunResetsBackOff()
{
    Sketch sketch{.v2 = "fault: crash, faultAfterSeconds: 600", .more = "until: 1300"};
    QCOMPARE(timesOf(sketch.trace(), newPod, "containerRestarted"), "605 1215");
    sketch.v2 = "fault: crash, faultAfterSeconds: 601";
    QCOMPARE(timesOf(sketch.trace(), newPod, "containerRestarted"), "606 1207");
}

void TestKubelet::outOfMemoryIsExitCode137()
{
    const Trace trace = Sketch{.v2 = "fault: oom, faultAfterSeconds: 3"}.trace();
    QCOMPARE(statusAt(trace, newPod, 11s), "OOMKilled");
    QCOMPARE(trace.lastFrame().pods[newPod].mainContainer().lastExit->code(), 137);
}

void TestKubelet::nodePullsOneImageAtATime()
{
    const Trace trace =
        Sketch{.v2 = "pullSeconds: 8",
               .images = "'web:v2': {pullSeconds: 5},",
               .objects = testing::sampleDeployment("web", "replicas: 2,") + ",",
               .nodes = "{name: node, allocatable: {cpu: 4, memory: 8Gi}},",
               .script =
                   Sketch().script + "{at: 6, run: kubectl set image deployment/web main=web:v2},"}
            .trace();
    QCOMPARE(statusAt(trace, PodId{3}, 12s), "ContainerCreating");
    QCOMPARE(timesOf(trace, PodId{3}, "containerStarted"), "13");
    QCOMPARE(timesOf(trace, PodId{4}, "containerStarted"), "18");
    // The node has it by then.
    QCOMPARE(timesOf(trace, PodId{5}, "containerStarted"), "18");
}

void TestKubelet::failedPullBacksOff()
{
    const Trace trace = Sketch{.v2 = "fault: imagePull", .more = "until: 1000"}.trace();
    QCOMPARE(timesOf(trace, newPod, "pullFailed"), "5 15 35 75 155 315 615 915");
    QCOMPARE(statusAt(trace, newPod, 5s), "ErrImagePull");
    QCOMPARE(statusAt(trace, newPod, 6s), "ImagePullBackOff");
}

void TestKubelet::initContainersRunInTurn()
{
    const Trace trace = Sketch{.pod = "initContainers: [{name: a, image: a}, {name: b, image: b}],",
                               .v2 = "pullSeconds: 2",
                               .images = "a: {startSeconds: 3}, b: {startSeconds: 4},"}
                            .trace();
    QCOMPARE(timesOf(trace, newPod, "containerStarted"), "5 8 14");
    QCOMPARE(statusAt(trace, newPod, 6s), "Init:0/2");
    QCOMPARE(statusAt(trace, newPod, 9s), "Init:1/2");
    QCOMPARE(statusAt(trace, newPod, 13s), "PodInitializing");
    QCOMPARE(timesOf(trace, newPod, "podReady"), "24");
}

void TestKubelet::sidecarStartsFirstAndStopsLast()
{
    const Trace trace =
        Sketch{.pod = "initContainers: [{name: proxy, image: proxy, restartPolicy: Always, " +
                      probeOf("startup", "periodSeconds: 1, failureThreshold: 9") + "}],",
               .v1 = "drainSeconds: 4",
               .images = "proxy: {startSeconds: 3, drainSeconds: 2},"}
            .trace();
    QCOMPARE(timesOf(trace, newPod, "containerStarted"), "5 8");
    QCOMPARE(timesOf(trace, oldPod, "sigterm"), "18 22");
    QCOMPARE(timesOf(trace, oldPod, "podGone"), "24");
}

void TestKubelet::readyWhenEveryContainerIs()
{
    const Trace trace = Sketch{.container = testing::everySecond + "name: cache, image: cache}, {" +
                                            testing::everySecond,
                               .images = "cache: {startSeconds: 25, drainSeconds: 7},"}
                            .trace();
    QCOMPARE(timesOf(trace, newPod, "containerStarted"), "5 5");
    QCOMPARE(timesOf(trace, newPod, "podReady"), "30");
    QCOMPARE(timesOf(trace, oldPod, "containerExited"), "31 37");
}

void TestKubelet::termination_data()
{
    QTest::addColumn<int>("preStop");
    QTest::addColumn<int>("drain");
    QTest::addColumn<int>("grace");
    QTest::addColumn<int>("exit");
    QTest::addColumn<int>("code");
    QTest::newRow("drains in time") << 0 << 4 << 30 << 4 << 0;
    QTest::newRow("preStop comes first") << 5 << 4 << 30 << 9 << 0;
    QTest::newRow("drains to the last instant") << 5 << 25 << 30 << 30 << 0;
    QTest::newRow("preStop counts against the grace period") << 5 << 26 << 30 << 30 << 137;
    QTest::newRow("two seconds after a preStop that is cut short") << 50 << 9 << 30 << 32 << 137;
    QTest::newRow("two seconds at least") << 0 << 9 << 1 << 2 << 137;
    QTest::newRow("no grace: gone at once") << 5 << 9 << 0 << 0 << 137;
}

void TestKubelet::termination()
{
    QFETCH(int, preStop);
    QFETCH(int, drain);
    QFETCH(int, grace);
    QFETCH(int, exit);
    QFETCH(int, code);
    const Trace trace =
        Sketch{.pod = QString("terminationGracePeriodSeconds: %1,").arg(grace),
               .container =
                   QString("lifecycle: {preStop: {exec: {command: [sleep, '%1']}}},").arg(preStop),
               .v1 = QString("drainSeconds: %1").arg(drain)}
            .trace();
    QCOMPARE(timesOf(trace, oldPod, "podGone"), QString::number(5 + exit));
    QCOMPARE(trace.lastFrame().pods[oldPod].mainContainer().lastExit->code(), code);
}

void TestKubelet::volumeWaitsForTheOtherNode()
{
    const Trace trace =
        Sketch{.spec = "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}},",
               .pod = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],",
               .v1 = "drainSeconds: 20",
               .objects = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, "
                          "spec: {accessModes: [ReadWriteOnce]}},"}
            .trace();
    QCOMPARE(statusAt(trace, newPod, 24s), "ContainerCreating");
    QCOMPARE(timesOf(trace, newPod, "containerStarted"), "25");
}

void TestKubelet::startCountsFromWinningTheLock()
{
    const Trace trace =
        Sketch{.spec = "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}},",
               .v1 = "exclusive: leader, drainSeconds: 20",
               .v2 = "exclusive: leader"}
            .trace();
    QCOMPARE(timesOf(trace, newPod, "containerStarted"), "5");
    QCOMPARE(timesOf(trace, newPod, "podReady"), "35");
}

void TestKubelet::configMapIsReadAtStart()
{
    const Trace trace = Sketch{.container = testing::everySecond + modeFromConfigMap,
                               .v1 = "rejectsEnv: {MODE: bad}",
                               .v2 = "rejectsEnv: {MODE: bad}",
                               .objects = settingsOf("MODE: good"),
                               .script = setMode(1, "bad") + Sketch().script + setMode(20, "good")}
                            .trace();
    QCOMPARE(timesOf(trace, newPod, "containerExited"), "6 7 18");
    QCOMPARE(timesOf(trace, newPod, "podReady"), "48");
    QCOMPARE(timesOf(trace, oldPod, "containerExited"), "49");
}

void TestKubelet::missingKeyBlocksUntilItIsThere()
{
    const Trace trace = Sketch{.container = testing::everySecond + modeFromConfigMap,
                               .objects = settingsOf("OTHER: x"),
                               .script = setMode(20, "good")}
                            .trace();
    QCOMPARE(statusAt(trace, oldPod, 19s), "CreateContainerConfigError");
    QCOMPARE(timesOf(trace, oldPod, "podReady"), "30");
}

void TestKubelet::drain_data()
{
    QTest::addColumn<QString>("budget");
    QTest::addColumn<QString>("evictions");
    QTest::newRow("no budget: all at once") << "" << "5 5";
    QTest::newRow("one at a time, as replacements get Ready")
        << budgetOf("minAvailable: 3") << "5 15";
    QTest::newRow("maxUnavailable rounds up") << budgetOf("maxUnavailable: 30%") << "5 5";
    QTest::newRow("minAvailable rounds up") << budgetOf("minAvailable: 80%") << "";
}

void TestKubelet::drain()
{
    QFETCH(QString, budget);
    QFETCH(QString, evictions);
    const Trace trace = Sketch{.spec = "replicas: 4,",
                               .objects = budget,
                               .script = "{at: 5, run: kubectl drain node-1}"}
                            .trace();
    QStringList times;
    for (const Event& event : trace.events()) {
        if (event.as<PodDeleted>() != nullptr) {
            times << QString::number(toSeconds(event.at));
        }
    }
    QCOMPARE(times.join(' '), evictions);
    QCOMPARE(trace.lastFrame().nodes[NodeId{0}].draining, evictions.isEmpty());
}

void TestKubelet::twoDrainsEndTogether()
{
    const Trace trace =
        Sketch{.spec = "replicas: 2,",
               .nodes = "{name: node, count: 4, allocatable: {cpu: 4, memory: 8Gi}},",
               .script = "{at: 5, run: kubectl drain node-1}, {at: 5, run: kubectl drain node-2}"}
            .trace();
    QVERIFY(std::ranges::none_of(trace.lastFrame().nodes, &NodeState::draining));
    QCOMPARE(trace.lastFrame().focused().counts.ready, 2);
}

void TestKubelet::lostNode()
{
    const Trace trace =
        Sketch{.objects = budgetOf("minAvailable: 1"),
               .script = "{at: 5, event: {nodeLost: node-1}}, {at: 500, event: {nodeBack: node-1}}"}
            .trace();
    const Frame unnoticed = frameAt(trace, 54s);
    QCOMPARE(unnoticed.focused().counts.ready, 1);
    QCOMPARE(servicePodCounts(unnoticed, unnoticed.focus).serving, 0);
    QCOMPARE(timesOf(trace, oldPod, "podUnready"), "55");
    QCOMPARE(timesOf(trace, newPod, "podCreated"), "355");
    QCOMPARE(statusAt(trace, oldPod, 499s), "Terminating");
    QCOMPARE(timesOf(trace, oldPod, "podGone"), "500");
    QVERIFY(trace.lastFrame().nodes[NodeId{0}].object->taints.empty());
}

void TestKubelet::lastNodeLosesNoPod()
{
    const Trace trace =
        Sketch{.nodes = "{name: node, allocatable: {cpu: 4, memory: 8Gi}},",
               .script = "{at: 5, event: {nodeLost: node}}, {at: 900, event: {nodeBack: node}}"}
            .trace();
    QCOMPARE(trace.lastFrame().pods.size(), 1U);
    QCOMPARE(timesOf(trace, oldPod, "podReady"), "910");
}

void TestKubelet::tolerationOfAnOldTaintRunsOut()
{
    const Trace trace = Sketch{.pod = "tolerations: [{key: spot, operator: Exists, effect: "
                                      "NoExecute, tolerationSeconds: 60}],",
                               .nodes = "{name: node, allocatable: {cpu: 4, memory: 8Gi}, taints: "
                                        "[{key: spot, effect: NoExecute}]},",
                               .more = "until: 100"}
                            .trace();
    QCOMPARE(timesOf(trace, newPod, "sigterm"), "65");
}

void TestKubelet::faultComesAfterItsInstantsProbe()
{
    const Trace trace =
        Sketch{.container = probeOf("readiness", ""),
               .v1 = "dependency: db, probePaths: {/x: dependency}",
               .script =
                   "{at: 10, event: {dependencyAway: db}}, {at: 70, event: {dependencyBack: db}}"}
            .trace();
    QCOMPARE(timesOf(trace, oldPod, "podUnready"), "40");
    QCOMPARE(timesOf(trace, oldPod, "podReady"), "80");
    QCOMPARE(timesOf(trace, oldPod, "containerRestarted"), "");
}

void TestKubelet::hungProcessNeedsSigkill()
{
    const Trace trace =
        Sketch{.container = probeOf("liveness", ""), .script = "{at: 5, event: {podHangs: api}}"}
            .trace();
    QCOMPARE(timesOf(trace, oldPod, "sigterm"), "30");
    QCOMPARE(timesOf(trace, oldPod, "containerRestarted"), "60");
    QVERIFY(isServing(trace.lastFrame(), trace.lastFrame().pods[oldPod]));
}

void TestKubelet::livenessKillWaitsThePodsOwnGracePeriod()
{
    const Trace trace = Sketch{.pod = "terminationGracePeriodSeconds: 7,",
                               .container = probeOf("liveness", ""),
                               .script = "{at: 5, event: {podHangs: api}}"}
                            .trace();
    QCOMPARE(timesOf(trace, oldPod, "sigterm"), "30");
    QCOMPARE(timesOf(trace, oldPod, "containerRestarted"), "37");
}

void TestKubelet::minReadyCountsAgainAfterARestart()
{
    const Trace trace = Sketch{.spec = "minReadySeconds: 20,",
                               .container = probeOf("liveness", ""),
                               .script = "{at: 5, event: {podHangs: api}}",
                               .more = "until: 100"}
                            .trace();
    QVERIFY(frameAt(trace, 60s).pods[oldPod].ready);
    QVERIFY(!frameAt(trace, 79s).pods[oldPod].available);
    QVERIFY(frameAt(trace, 80s).pods[oldPod].available);
}

void TestKubelet::deletedImageCannotBePulled()
{
    const Trace trace = Sketch{.script = "{at: 1, event: {imageDeleted: 'api:v1'}}, "
                                         "{at: 5, run: kubectl scale deployment/api --replicas=2}"}
                            .trace();
    QCOMPARE(statusAt(trace, oldPod, 6s), "Running");
    QCOMPARE(statusAt(trace, newPod, 6s), "ImagePullBackOff");
}

void TestKubelet::endlessLoopsEndAtTheHorizon()
{
    QRandomGenerator random(4);
    const QStringList loops{"fault: crash", "fault: oom", "fault: imagePull", "startSeconds: 500"};
    for (int round = 0; round < 60; ++round) {
        const int deadline = random.bounded(100, 6000);
        const bool getsReady = round % 3 == 0;
        const int crashAfter = random.bounded(1, 9) + (getsReady ? 60 : 0);
        const Sketch sketch{.spec = QString("replicas: %1, progressDeadlineSeconds: %2,")
                                        .arg(random.bounded(1, 5))
                                        .arg(deadline),
                            .container = testing::everySecond + probeOf("liveness", ""),
                            .v2 = QString("%1, faultAfterSeconds: %2")
                                      .arg(loops[random.bounded(getsReady ? 2 : 4)])
                                      .arg(crashAfter)};
        const Trace trace = sketch.trace();

        // The last thing that would have happened without any restart.
        Time settled = 5s + std::chrono::seconds(deadline);
        if (getsReady) {
            settled = 0s;
            for (const Pod& pod : trace.lastFrame().pods) {
                settled = std::max(settled,
                                   pod.gone ? 0s : pod.created + std::chrono::seconds(crashAfter));
            }
        }
        const Time horizon = settled + 60s + std::chrono::seconds(std::min(deadline, 3600));
        QVERIFY2(
            trace.end() == horizon,
            (sketch.text() + secondsText(trace.end()) + ", not " + secondsText(horizon)).c_str());
    }
}

void TestKubelet::randomPodsStartAndStopInOrder()
{
    QRandomGenerator random(17);
    for (int round = 0; round < 150; ++round) {
        const Sketch sketch = randomPods(random);
        const Trace trace = sketch.trace();
        Frame frame = trace.firstFrame();
        std::map<PodId, Time> expected;
        for (const Event& event : trace.events()) {
            const std::string broken(brokenOrder(frame, event));
            QVERIFY2(broken.empty(), (sketch.text() + broken).c_str());
            apply(frame, event);
            if (const auto* stop = event.as<StopBegan>(); stop && frame.pods[stop->pod].deleted) {
                expected[stop->pod] = expectedExit(frame, frame.pods[stop->pod]);
            } else if (const auto* removed = event.as<PodRemoved>();
                       removed && expected.contains(removed->pod) && !sketch.v2.contains("crash")) {
                QVERIFY2(event.at == expected[removed->pod], sketch.text().c_str());
            }
        }
        QVERIFY2(frame.focused().counts.ready == 3 && frame.focused().counts.existing() == 3,
                 sketch.text().c_str());
    }
}

ROLLSCOPE_SUITE(TestKubelet)
#include "kubelet_test.moc"
