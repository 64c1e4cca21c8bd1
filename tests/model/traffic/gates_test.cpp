#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/step_topic.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/diagnosis.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/analysis/summary.h"
#include "model/simulation/engine/simulate.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/model/traffic/traffic_facts.h"
#include "tests/support/suites.h"

#include <QRandomGenerator>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

/// Pods that start in 10 s roll to v2 from t = 5, one at a time.
struct GatedRollout {
    QString gates{};
    QString traffic{};
    QString pod = "readinessGates: [{conditionType: lb}],";
    int replicas = 1;
    QString v2{};
    QString script{};
    QString more{};

    std::string text() const
    {
        const QString deployment = sampleDeployment(
            "api",
            QString("replicas: %1, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}},")
                .arg(replicas),
            pod,
            "ports: [{containerPort: 80}], readinessProbe: {httpGet: {port: 80}, periodSeconds: 1},"
            "lifecycle: {preStop: {sleep: {seconds: 6}}},");
        return QString("objects: [%1]\ngates: {%2}\nimages: {'api:v2': {%3}}\n%4\n%5\n"
                       "script: [{at: 5, run: 'kubectl set image deploy/api main=api:v2'}, %6]\n")
            .arg(deployment, gates, v2, traffic.isEmpty() ? "" : "traffic: {" + traffic + "}", more,
                 script)
            .toStdString();
    }
};

const QString lateBalancer =
    "requestsPerSecond: 10, endpointLagSeconds: 3, registrationSeconds: 20";

} // namespace

Q_DECLARE_METATYPE(GatedRollout)

class TestGates : public QObject {
    Q_OBJECT

private slots:
    void routes_data()
    {
        QTest::addColumn<GatedRollout>("rollout");
        QTest::addColumn<QString>("changes");
        QTest::addColumn<int>("failed");
        QTest::newRow("without a gate, the old Pod is dropped first")
            << GatedRollout{"", lateBalancer, ""} << "18 off, 35 on" << 170;
        QTest::newRow("a gate that follows registration closes the gap")
            << GatedRollout{"lb: registered", lateBalancer} << "35 on, 38 off" << 0;
        QTest::newRow("a gate that passes early leaves a part of it")
            << GatedRollout{"lb: 10", lateBalancer} << "28 off, 35 on" << 70;
        QTest::newRow("a Pod gets no requests before its gate passes")
            << GatedRollout{"lb: 30", lateBalancer} << "45 on, 48 off" << 0;
        QTest::newRow("a Pod that is deleted while it is registered is never added")
            << GatedRollout{.traffic = lateBalancer,
                            .pod = "",
                            .script = "{at: 16, run: 'kubectl rollout undo deploy/api'}"}
            << "18 off, 46 on" << 280;
    }

    void routes()
    {
        QFETCH(GatedRollout, rollout);
        const Trace trace = traceOf(rollout.text());
        QStringList changes;
        for (const Event& event : trace.events()) {
            if (const auto* route = event.as<RouteChanged>()) {
                changes
                    << QString("%1 %2").arg(toSeconds(event.at)).arg(route->routed ? "on" : "off");
            }
        }
        QTEST(changes.join(", "), "changes");
        QTEST(static_cast<int>(trace.requests()->failed), "failed");
    }

    void anUnnamedGatePassesAtOnceWithANote()
    {
        const auto noteOn = [](const GatedRollout& rollout) {
            const Scenario scenario = readScenario(documentOf(rollout.text()));
            for (const Note& note : notesOf(scenario, simulate(scenario.tracks.front()))) {
                if (note.field.path == "readinessGates") {
                    return QString(note.decisive ? "decisive" : "assumed");
                }
            }
            return QString();
        };
        QCOMPARE(summarize(traceOf(GatedRollout().text())).figures.duration, Duration(10s));
        QCOMPARE(noteOn({}), "assumed");
        QCOMPARE(noteOn({"lb: 3"}), "");
        QCOMPARE(noteOn({.pod = "",
                         .script = "{at: 6, run: \"kubectl patch deploy/api -p 'spec: {template: "
                                   "{spec: {readinessGates: [{conditionType: lb}]}}}'\"}"}),
                 "decisive");
    }

    void kubectlShowsAGateThatHasNotPassed()
    {
        const Trace trace = traceOf(GatedRollout{
            .gates = "lb: 20",
            .script =
                "{at: 20, run: kubectl get pods -o wide}, {at: 20, run: kubectl describe pods}"}
                                        .text());
        QString output;
        for (const Event& event : trace.events()) {
            if (const auto* ran = event.as<CommandRan>()) {
                output += QString::fromStdString(ran->command->output).simplified() + ' ';
            }
        }
        for (const char* part :
             {"<none> 0/1", "<none> 1/1", "Readiness Gates: Type Status lb <none>",
              "Ready False ContainersReady True", "lb True Initialized True"}) {
            QVERIFY2(output.contains(part), part);
        }
    }

    void aLateLoadBalancerWantsAGate()
    {
        const Document document = documentOf(GatedRollout{"", lateBalancer, ""}.text());
        const Trace trace = simulate(readScenario(document).tracks.front());
        const auto findingsAt = [&](Time time) {
            return diagnose(trace.frameAfter(trace.eventCountAt(time))).findings;
        };
        QCOMPARE(findingsAt(20s).at(0).kind, FindingKind::NotRegistered);
        QVERIFY(findingsAt(35s).empty());

        const std::vector<Pitfall> pitfalls = pitfallsOf(trace);
        QCOMPARE(pitfalls.size(), std::size_t{1});
        QCOMPARE(pitfalls.front().kind, Pitfall::Kind::NoReadinessGate);
        QCOMPARE(pitfalls.front().comparison.value().harmAsWritten, 170);
        const Trace fixed =
            simulate(readScenario(withComparisonTracks(document, pitfalls.front())).tracks.back());
        QCOMPARE(fixed.requests()->harmed(), 0);
        QVERIFY(pitfallsOf(fixed).empty());
    }

    void aNeededContainerThatStopsFirstIsExplainedAndFixed()
    {
        const QString text =
            QString::fromStdString(fileText("tests/cases/pressure/proxy-exits-first.yaml"));
        const auto story = storyOf(text.toStdString());
        const Trace& trace = story->track(0).trace;
        const EventId exit = findEvent(trace, {"containerExited"}).value();
        QCOMPARE(topicOf(trace, trace[exit], trace.frameBefore(exit)),
                 StepTopic::NeededContainerExited);
        const Pitfall last = pitfallsOf(trace).back();
        QCOMPARE(last.kind, Pitfall::Kind::NeededContainerStopsFirst);
        QCOMPARE(last.comparison.value().harmAsWritten, trace.requests()->cut);
        QCOMPARE(last.comparison.value().harmWithFix, 0);

        const Scenario misspelt =
            readScenario(documentOf(QString(text).replace("[db-proxy]", "[db]").toStdString()));
        QVERIFY(std::ranges::any_of(
            notesOf(misspelt, simulate(misspelt.tracks.front())),
            [](const Note& note) { return note.field.path == "images.shop:v1.needs"; }));
    }

    void aNeededContainerThatStartsLateIsGivenAProbe()
    {
        const Document document = documentOf(
            QString::fromStdString(fileText("scenarios/sidecar-stops-first.scenario.yaml"))
                .section("\nlesson:", 0, 0)
                .replace("db-proxy:v3: {startSeconds: 2,", "db-proxy:v3: {startSeconds: 60,")
                .toStdString());
        for (const auto& track : readScenario(document).tracks) {
            const Trace trace = simulate(track);
            const Pitfall first = pitfallsOf(trace).at(0);
            QCOMPARE(first.kind, Pitfall::Kind::NeededContainerStartsLate);
            QCOMPARE(first.containers, std::vector<std::string>{"proxy"});
            QVERIFY(first.comparison.value().harmAsWritten > 100);
            QVERIFY(first.comparison.value().harmWithFix <
                    first.comparison.value().harmAsWritten / 10);

            const Frame frame = trace.frameAfter(trace.eventCountAt(30s));
            const Advice advice = adviceOn(frame, diagnose(frame).findings.at(0));
            QVERIFY(advice.fix.find("startupProbe to the container proxy") != std::string::npos);
        }
    }

    /// A gate and a preStop hook lose no request, whether the release is good, bad or undone.
    void gatesHoldThroughRolloutsAndUndo()
    {
        QRandomGenerator random(11);
        for (int run = 0; run < 80; ++run) {
            const bool isBad = random.bounded(3) == 0;
            const bool isUndone = random.bounded(2) == 0;
            const GatedRollout rollout{
                QString("lb: registered, warm: %1").arg(random.bounded(40)),
                QString("requestsPerSecond: %1, endpointLagSeconds: %2, registrationSeconds: %3")
                    .arg(run % 2 == 0 ? 2 : 5000)
                    .arg(random.bounded(6))
                    .arg(random.bounded(40)),
                "readinessGates: [{conditionType: lb}, {conditionType: warm}],",
                random.bounded(1, 5),
                !isBad        ? ""
                : run % 4 < 2 ? "fault: neverReady"
                              : "fault: crash",
                isUndone ? QString("{at: %1, run: kubectl rollout undo deploy/api}")
                               .arg(random.bounded(6, 90))
                         : "",
                "until: 400"};
            const Trace trace = traceOf(rollout.text());
            Frame frame = trace.firstFrame();
            for (const Event& event : trace.events()) {
                apply(frame, event);
                QVERIFY(std::ranges::none_of(frame.pods, [&](const Pod& pod) {
                    return (pod.ready || frame.isRouted(pod)) && pod.awaitedGate();
                }));
                QVERIFY(frame.focused().counts.available >= rollout.replicas);
            }
            QVERIFY2(trace.requests()->harmed() == 0, rollout.text().c_str());
            QCOMPARE(frame.focused().rolledOut, !isBad || isUndone);
        }
    }

    /// The same traffic is played singly at 1,000 a second, and in batches just above that.
    void batchesAgreeWithSingleRequests_data()
    {
        QTest::addColumn<QString>("traffic");
        QTest::addColumn<QString>("v2");
        QTest::newRow("a long lag") << "requestSeconds: 0.3, endpointLagSeconds: 9" << "";
        QTest::newRow("retries") << "endpointLagSeconds: 9, retries: 1" << "";
        QTest::newRow("cut requests") << "requestSeconds: 12, retries: 1" << "";
        QTest::newRow("errors") << "retries: 0" << "fault: errors, errorRate: 0.3";
        QTest::newRow("errors that are retried") << "retries: 1" << "fault: errors, errorRate: 0.3";
        QTest::newRow("an outage") << "registrationSeconds: 45" << "";
        QTest::newRow("a queue") << "requestSeconds: 0.3, podConcurrency: 50" << "warmSeconds: 8";
        QTest::newRow("timeouts")
            << "requestSeconds: 2, podConcurrency: 300, queueTimeoutSeconds: 3" << "";
    }

    void batchesAgreeWithSingleRequests()
    {
        QFETCH(QString, traffic);
        QFETCH(QString, v2);
        const auto play = [&](const QString& rate) {
            return traceOf(GatedRollout{"", "requestsPerSecond: " + rate + ", " + traffic, "", 4,
                                        v2, "", "until: 60"}
                               .text());
        };
        const RequestTotals single = *play("1000").requests();
        const Trace trace = play("1000.001");
        const RequestTotals& batched = *trace.requests();
        for (const auto count :
             {&RequestTotals::arrived, &RequestTotals::completed, &RequestTotals::failed,
              &RequestTotals::cut, &RequestTotals::unfinished, &RequestTotals::retries}) {
            QVERIFY2(std::abs(batched.*count - single.*count) <= 5 + single.*count / 20,
                     qPrintable(QString("%1 against %2").arg(batched.*count).arg(single.*count)));
        }
        const RequestCounts counted = countsOver(trace);
        QCOMPARE(batched.arrived, counted.served + counted.failed + counted.cut + counted.active +
                                      trace.traffic()->intervals.back().queued);
    }

    void aMonthOfHeavyTrafficIsCountedExactly()
    {
        const Trace trace = traceOf(
            GatedRollout{"", "requestsPerSecond: 20000", "", 3, "", "", "until: 2592000"}.text());
        // From -1 s to the end, but for the millisecond at each end.
        QVERIFY(std::abs(trace.requests()->arrived - 20'000LL * 2'592'001) <= 2 * 20LL);
        QCOMPARE(trace.requests()->harmed(), 0);
        QVERIFY(std::abs(trace.requests()->unfinished - 20'000) <= 20);
    }
};

ROLLSCOPE_SUITE(TestGates)
#include "gates_test.moc"
