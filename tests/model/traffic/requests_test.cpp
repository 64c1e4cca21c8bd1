#include "model/explanation/wording/guard_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "model/simulation/analysis/comparison.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/model/traffic/traffic_facts.h"
#include "tests/support/suites.h"

#include <QRandomGenerator>
#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

class TestTraffic : public QObject {
    Q_OBJECT

private slots:
    void fates_data();
    void fates();
    void routesFollowEndpointsAfterTheLag();
    void queueingAddsToLatency();
    void aColdPodSlowsItsTokens();
    void failuresKeepTheirShare();
    void aLongRunKeepsFewIntervals();
    void refusesTooManyRequests();
    void saysWhatRequestsSuffered();
    void everyRequestIsAccountedFor();
    void aCarefulReleaseLosesNothing();

    void guardsHoldEachBatchAndGoOn();
    void guardsResumeBeforeTheyUndo();
    void guardsLeaveAnUndoAlone();
    void guardsLeaveYourPauseAlone();
    void aQueueOverItsCeilingEndsTheRunPaused();
    void guardsLetTheNextReleaseStart();
    void guardsNeedNoTraffic();

    void aRollbackIsTimedUntilTheRoutesGo();
    void aPromotedCanaryIsNoRollback();
};

namespace {

/// A Deployment named api, with whatever a test adds at each level.
struct TrafficCase {
    QString traffic = "requestsPerSecond: 10";
    QString spec = "replicas: 1,";
    QString pod{};
    QString container{};
    QString v1{};
    QString v2{};
    QStringList script{};
    QString more = "until: 20";
    QString objects{};

    Trace play() const
    {
        const QString probe = "readinessProbe: {httpGet: {path: /r, port: 80}, periodSeconds: 1},";
        return traceOf(QString("objects: [%1, %2]\nimages: {'api:v1': {%3}, 'api:v2': {%4}}\n%5\n"
                               "script: [%6]\n%7\n")
                           .arg(sampleDeployment("api", spec, pod, probe + container), objects, v1,
                                v2, traffic.isEmpty() ? "" : "traffic: {" + traffic + "}",
                                script.join(", "), more)
                           .toStdString());
    }
};

QString kubectlAt(double seconds, const QString& line)
{
    return QString("{at: %1, run: 'kubectl %2'}").arg(seconds).arg(line);
}

QString shipV2()
{
    return kubectlAt(5, "set image deployment/api main=api:v2");
}

QString oneAtATime(int replicas)
{
    return QString("replicas: %1, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}},")
        .arg(replicas);
}

TrafficCase guardedRelease(const QString& guards, const QString& v2 = {})
{
    return {
        .spec = oneAtATime(3), .v2 = v2, .script = {shipV2()}, .more = "guards: {" + guards + "}"};
}

QStringList commandsByGuards(const Trace& trace)
{
    QStringList commands;
    for (const Event& event : trace.events()) {
        if (const auto* ran = event.as<CommandRan>(); ran && ran->byGuard) {
            commands << QString("%1 %2%3")
                            .arg(toSeconds(event.at))
                            .arg(QString::fromStdString(ran->command->line).section(' ', 2, 2),
                                 ran->command->ok ? "" : " refused");
        }
    }
    return commands;
}

QString fateText(const RequestTotals& totals)
{
    return QString("%1 completed, %2 failed, %3 cut, %4 unfinished, %5 retries")
        .arg(totals.completed)
        .arg(totals.failed)
        .arg(totals.cut)
        .arg(totals.unfinished)
        .arg(totals.retries);
}

} // namespace

Q_DECLARE_METATYPE(TrafficCase)

void TestTraffic::fates_data()
{
    QTest::addColumn<TrafficCase>("workload");
    QTest::addColumn<QString>("fates");
    const QStringList emptied{kubectlAt(10, "scale deployment/api --replicas=0")};
    const QString slow = "requestsPerSecond: 1, requestSeconds: 5";

    QTest::newRow("those in flight at the end are unfinished")
        << TrafficCase{} << "200 completed, 0 failed, 0 cut, 9 unfinished, 0 retries";
    QTest::newRow("one that ends as its container exits is completed")
        << TrafficCase{.traffic = slow, .v1 = "drainSeconds: 4", .script = emptied}
        << "14 completed, 10 failed, 0 cut, 0 unfinished, 0 retries";
    QTest::newRow("one that needs a moment more is cut")
        << TrafficCase{.traffic = slow, .v1 = "drainSeconds: 3.999", .script = emptied}
        << "13 completed, 10 failed, 1 cut, 0 unfinished, 0 retries";
    QTest::newRow("a request counts by its last try")
        << TrafficCase{.traffic = slow + ", retries: 2",
                       .v1 = "drainSeconds: 3.999",
                       .script = emptied}
        << "13 completed, 11 failed, 0 cut, 0 unfinished, 22 retries";
    QTest::newRow("with no ready endpoint, a terminating one serves until SIGTERM")
        << TrafficCase{.traffic = "requestsPerSecond: 1",
                       .container = "lifecycle: {preStop: {sleep: {seconds: 6}}},",
                       .script = emptied}
        << "16 completed, 4 failed, 0 cut, 0 unfinished, 0 retries";
    QTest::newRow("a full Pod makes requests wait")
        << TrafficCase{.traffic = slow + ", podConcurrency: 1"}
        << "4 completed, 0 failed, 0 cut, 17 unfinished, 0 retries";
    QTest::newRow("a request that waits too long fails")
        << TrafficCase{.traffic = slow + ", podConcurrency: 1, queueTimeoutSeconds: 0"}
        << "4 completed, 16 failed, 0 cut, 1 unfinished, 0 retries";
    QTest::newRow("a hung Pod keeps what it has and takes more until it is unready")
        << TrafficCase{.traffic = slow, .script = {"{at: 10, event: {podHangs: api}}"}}
        << "10 completed, 7 failed, 0 cut, 7 unfinished, 0 retries";
    QTest::newRow("the load changes from its instant on")
        << TrafficCase{.script = {"{at: 10, event: {load: 0}}", "{at: 15, event: {load: 2}}"}}
        << "118 completed, 0 failed, 0 cut, 1 unfinished, 0 retries";
    QTest::newRow("a request may take no time")
        << TrafficCase{.traffic = "requestsPerSecond: 3000, requestSeconds: 0, podConcurrency: 1"}
        << "60000 completed, 0 failed, 0 cut, 0 unfinished, 0 retries";
}

void TestTraffic::fates()
{
    QFETCH(TrafficCase, workload);
    QTEST(fateText(*workload.play().requests()), "fates");
}

void TestTraffic::routesFollowEndpointsAfterTheLag()
{
    const Trace trace =
        TrafficCase{.traffic = "requestsPerSecond: 1, endpointLagSeconds: 3", .script = {shipV2()}}
            .play();
    QVERIFY(trace.firstFrame().simulator.pods[PodId{0}].routed);
    QStringList changes;
    for (const Event& event : trace.events()) {
        if (const auto* route = event.as<RouteChanged>()) {
            changes << QString("%1 %2").arg(toSeconds(event.at)).arg(route->routed ? "on" : "off");
        }
    }
    QCOMPARE(changes, QStringList({"18 on", "18 off"}));
    QCOMPARE(trace.requests()->failed, 3);
}

void TestTraffic::queueingAddsToLatency()
{
    const Trace trace =
        TrafficCase{.traffic = "requestsPerSecond: 1, requestSeconds: 5, podConcurrency: 1"}.play();
    QCOMPARE(countsOver(trace).latency, 5.0 + 6 + 10 + 14);
    QCOMPARE(trace.traffic()->sampleAt(12s).queued, 9);
    QCOMPARE(trace.traffic()->activeOn(PodId{0}, 12s), 1);
}

void TestTraffic::aColdPodSlowsItsTokens()
{
    const Trace trace =
        TrafficCase{.traffic =
                        "requestsPerSecond: 1, requestSeconds: 2, tokens: 11, firstTokenSeconds: 1",
                    .v1 = "drainSeconds: 2",
                    .v2 = "warmSeconds: 100, coldSlowdown: 3",
                    .script = {shipV2()},
                    .more = "until: 21"}
            .play();
    const RequestCounts cold = countsOver(trace, RevisionId{1});
    QCOMPARE(cold.served, 1);
    QCOMPARE(cold.latency, 6.0);
    QCOMPARE(cold.firstToken, 3.0);
    QCOMPARE(cold.tokenGap, 0.3);
}

void TestTraffic::failuresKeepTheirShare()
{
    const Trace trace = TrafficCase{.traffic = "requestsPerSecond: 100",
                                    .spec = "replicas: 20,",
                                    .v1 = "fault: errors, errorRate: 0.25"}
                            .play();
    for (const TrafficInterval& interval : trace.traffic()->intervals) {
        QVERIFY(std::abs(interval.revisions.begin()->second.failed - 25) <= 2);
    }
}

void TestTraffic::aLongRunKeepsFewIntervals()
{
    const Trace trace =
        TrafficCase{.traffic = "requestsPerSecond: 0.7", .more = "until: 50000"}.play();
    const TrafficLog& log = *trace.traffic();
    QCOMPARE(log.intervalLength, Duration(64s));
    QCOMPARE(log.intervalsUntil(1024s).length, Duration(1s));
    QCOMPARE(log.intervalsUntil(1025s).length, Duration(2s));
    QCOMPARE(log.intervalsUntil(never).length, Duration(64s));
    // Each of the six doublings adds half as many samples as the first stretch has.
    QVERIFY(log.marks.size() <= TrafficLog::mostIntervals * 4);
    QVERIFY(log.loads.at(PodId{0}).size() <= TrafficLog::mostIntervals * 4);
    QCOMPARE(countsOver(trace).served, trace.requests()->completed);
    QCOMPARE(log.sampleAt(6400s).totals.arrived, 4480);
}

void TestTraffic::refusesTooManyRequests()
{
    try {
        TrafficCase{.traffic = "requestsPerSecond: 1000000, podConcurrency: 1",
                    .more = "until: 2000"}
            .play();
        QFAIL("it was played");
    } catch (const InputError& error) {
        QVERIFY(QString(error.what()).contains("limit of 1000000000 requests active or queued"));
    }
}

void TestTraffic::saysWhatRequestsSuffered()
{
    const Trace trace = TrafficCase{.traffic = "requestsPerSecond: 1, requestSeconds: 5",
                                    .script = {kubectlAt(10, "scale deployment/api --replicas=0")}}
                            .play();
    QCOMPARE(requestHarmText(trace, {0s, 10s}), "");
    QCOMPARE(requestHarmText(trace, {10s, 11s}),
             "since 0:10, 1 request has failed and 3 have been cut");
}

void TestTraffic::everyRequestIsAccountedFor()
{
    QRandomGenerator random(4);
    const auto pick = [&](const QStringList& choices) {
        return choices[random.bounded(int(choices.size()))];
    };
    for (int run = 0; run < 60; ++run) {
        const int rate = random.bounded(1, 12);
        const Trace trace =
            TrafficCase{.traffic =
                            QString("requestsPerSecond: %1, requestSeconds: %2, retries: %3, "
                                    "endpointLagSeconds: %4, %5")
                                .arg(rate)
                                .arg(random.bounded(80) / 10.0)
                                .arg(random.bounded(3))
                                .arg(random.bounded(6))
                                .arg(pick({"", "podConcurrency: 3",
                                           "podConcurrency: 2, queueTimeoutSeconds: 2"})),
                        .spec = pick({oneAtATime(3), "replicas: 4, strategy: {type: Recreate},"}),
                        .v2 = pick({"", "fault: crash, faultAfterSeconds: 14", "warmSeconds: 9",
                                    "fault: errors, errorRate: 0.4", "fault: neverReady"}),
                        .script = {shipV2(), pick({"{at: 20, event: {podHangs: api}}",
                                                   kubectlAt(30, "rollout undo deployment/api")})},
                        .more = pick({"until: 70", "until: 70\nguards: {maxQueue: 2}"})}
                .play();
        const RequestCounts counted = countsOver(trace);
        const RequestTotals& totals = *trace.requests();
        const int open = counted.active + trace.traffic()->intervals.back().queued;
        int inFlightAtStart = 0;
        for (const Pod& pod : trace.firstFrame().pods) {
            inFlightAtStart += trace.traffic()->activeOn(pod.id, 0s);
        }
        QCOMPARE(totals.arrived, inFlightAtStart + rate * 70);
        QVERIFY(totals.interrupted >= totals.cut);
        QCOMPARE(totals.arrived, counted.served + counted.failed + counted.cut + open);
        QCOMPARE(fateText(totals),
                 fateText({0, counted.served, counted.failed, counted.cut, open, counted.retried}));
    }
}

void TestTraffic::aCarefulReleaseLosesNothing()
{
    QRandomGenerator random(7);
    for (int run = 0; run < 60; ++run) {
        const int lag = random.bounded(6);
        const int preStop = lag + random.bounded(1, 4);
        const int request = random.bounded(1, 20);
        const int drain = request + random.bounded(3);
        const QString image =
            QString("startSeconds: %1, drainSeconds: %2").arg(random.bounded(15)).arg(drain);
        const Trace trace =
            TrafficCase{
                .traffic =
                    QString("requestsPerSecond: %1, requestSeconds: %2, endpointLagSeconds: %3")
                        .arg(random.bounded(1, 60) / 10.0)
                        .arg(request)
                        .arg(lag),
                .spec = QString("replicas: %1, strategy: {rollingUpdate: {maxSurge: %2, "
                                "maxUnavailable: 0}},")
                            .arg(random.bounded(1, 7))
                            .arg(random.bounded(1, 4)),
                .pod = QString("terminationGracePeriodSeconds: %1,")
                           .arg(preStop + drain + random.bounded(1, 4)),
                .container = QString("lifecycle: {preStop: {sleep: {seconds: %1}}},").arg(preStop),
                .v1 = image,
                .v2 = image,
                .script = {shipV2()},
                .more = ""}
                .play();
        QVERIFY(trace.lastFrame().focused().rolledOut);
        QVERIFY(trace.requests()->completed > 0);
        QCOMPARE(trace.requests()->harmed(), 0);
    }
}

void TestTraffic::guardsHoldEachBatchAndGoOn()
{
    const Trace trace = guardedRelease("windowSeconds: 5, healthyWindows: 2").play();
    QCOMPARE(commandsByGuards(trace),
             QStringList({"15 pause", "25 resume", "35 pause", "45 resume"}));
    QVERIFY(trace.lastFrame().focused().rolledOut);
    QCOMPARE(trace.frameAfter(trace.eventCountAt(24s)).revisions[RevisionId{0}].counts.ready, 3);
}

void TestTraffic::guardsResumeBeforeTheyUndo()
{
    const Trace trace = guardedRelease("", "fault: errors").play();
    QCOMPARE(commandsByGuards(trace), QStringList({"15 pause", "35 resume", "35 undo"}));
    const Event& tripped = *decisionsIn(trace).back();
    const Explanation said =
        explainGuard(trace.frameBefore(tripped.id), *tripped.as<GuardDecided>()->decision);
    QCOMPARE(said.headline, "v2 fails 100% of its requests, and the guard rolls it back");
    QCOMPARE(said.arithmetic.front().sum, "old 0% + tolerance 5%");
    QCOMPARE(said.arithmetic.back().sum, "2 windows × 10 s");
}

void TestTraffic::guardsLeaveAnUndoAlone()
{
    TrafficCase workload = guardedRelease("healthyWindows: 0, maxReadySeconds: 20");
    workload.v1 = "startSeconds: 50";
    workload.script << kubectlAt(100, "rollout undo deployment/api");
    const Trace trace = workload.play();
    QCOMPARE(commandsByGuards(trace), QStringList());
    QCOMPARE(trace.lastFrame().focused().current, RevisionId{0});
}

void TestTraffic::guardsLeaveYourPauseAlone()
{
    TrafficCase workload = guardedRelease("");
    workload.script << kubectlAt(6, "rollout pause deployment/api");
    QCOMPARE(commandsByGuards(workload.play()), QStringList());
}

void TestTraffic::aQueueOverItsCeilingEndsTheRunPaused()
{
    TrafficCase workload = guardedRelease("maxQueue: 5");
    workload.traffic += ", podConcurrency: 1";
    const Trace trace = workload.play();
    QCOMPARE(commandsByGuards(trace), QStringList{"15 pause"});
    QCOMPARE(trace.end(), Time(135s));
}

void TestTraffic::guardsLetTheNextReleaseStart()
{
    TrafficCase workload = guardedRelease("");
    workload.script << kubectlAt(20, "set image deployment/api main=api:v3");
    const Trace trace = workload.play();
    QCOMPARE(commandsByGuards(trace).mid(0, 3), QStringList({"15 pause", "20 resume", "30 pause"}));
    QVERIFY(trace.lastFrame().focused().rolledOut);
}

void TestTraffic::guardsNeedNoTraffic()
{
    TrafficCase workload = guardedRelease("maxReadySeconds: 45", "fault: neverReady");
    workload.traffic.clear();
    QCOMPARE(commandsByGuards(workload.play()), QStringList{"50 undo"});
}

void TestTraffic::aRollbackIsTimedUntilTheRoutesGo()
{
    TrafficCase workload{.traffic = "requestsPerSecond: 1, endpointLagSeconds: 3",
                         .spec = oneAtATime(2),
                         .script = {shipV2(), kubectlAt(60, "rollout undo deployment/api")},
                         .more = ""};
    QCOMPARE(costsOf(workload.play()).rollback.value().took, Duration(23s));
    QCOMPARE(costsOf(workload.play()).timeToFinish, Duration(20s));
    workload.traffic.clear();
    QCOMPARE(costsOf(workload.play()).rollback.value().took, Duration(20s));
    workload.more = "until: 70";
    QVERIFY(!costsOf(workload.play()).rollback.value().took);
}

void TestTraffic::aPromotedCanaryIsNoRollback()
{
    const QString canary =
        sampleDeployment("canary", "replicas: 0,").replace("app: canary", "app: api, line: canary");
    const TrackCosts costs = costsOf(
        TrafficCase{.spec = oneAtATime(2),
                    .script = {kubectlAt(1, "scale deployment/canary --replicas=1"), shipV2(),
                               kubectlAt(40, "scale deployment/canary --replicas=0")},
                    .more = "",
                    .objects = canary + ", {apiVersion: v1, kind: Service, metadata: {name: "
                                        "api}, spec: {selector: {app: api}, ports: [{port: 80}]}}"}
            .play());
    QVERIFY(!costs.rollback);
    QCOMPARE(costs.extraPods(), 3);
    QCOMPARE(costs.timeToFinish, Duration(39s));
}

ROLLSCOPE_SUITE(TestTraffic)
#include "requests_test.moc"
