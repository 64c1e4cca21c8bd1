#include "model/explanation/wording/capacity_words.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/budget.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/analysis/sweep.h"
#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>
#include <array>
#include <random>

using namespace rollscope;
using namespace rollscope::teaching;
using testing::frameAt;
using testing::Sketch;

// The recordings end before any window does. The values here are model-labelled: they were worked
// out from upstream's rules.

namespace {

const QString oneCpuEach = testing::everySecond + "resources: {requests: {cpu: 1}},";
const QString cpuMetric =
    "{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}},";

/// Four replicas of one CPU each, under an autoscaler from 2 to 20 with a target of 50%.
Sketch autoscaled(const QString& more, const QString& behavior = {},
                  const QString& metrics = cpuMetric)
{
    return {
        .spec = "replicas: 4,",
        .container = oneCpuEach,
        .objects =
            QString("{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: "
                    "api}, "
                    "spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, "
                    "minReplicas: 2, maxReplicas: 20, metrics: [%1], %2}},")
                .arg(metrics, behavior.isEmpty() ? "" : "behavior: {" + behavior + '}'),
        .nodes = "",
        .script = "",
        .more = more};
}

/// Each change of the replicas, as "15:8 330:2".
QString rescalesIn(const Trace& trace)
{
    QStringList changes;
    for (const Event& event : trace.events()) {
        const auto* written = event.as<WorkloadWritten>();
        if (written != nullptr && written->object->replicas != written->previous->replicas) {
            changes << QString("%1:%2").arg(event.at / 1s).arg(written->object->replicas);
        }
    }
    return changes.join(' ');
}

/// Each node that a group gains, as "65:node-2".
QString nodesAddedIn(const Trace& trace)
{
    QStringList nodes;
    for (const Event& event : trace.events()) {
        if (const auto* written = event.as<NodeWritten>(); written && written->isProvisioned) {
            nodes << QString("%1:%2").arg(event.at / 1s).arg(written->object->meta.name.c_str());
        }
    }
    return nodes.join(' ');
}

QString printedIn(const Trace& trace)
{
    QString printed;
    for (const Event& event : trace.events()) {
        if (const auto* ran = event.as<CommandRan>()) {
            printed += QString::fromStdString(ran->command->output + '\n');
        }
    }
    return printed.simplified();
}

Sketch randomAutoscaling(unsigned seed)
{
    std::mt19937 random(seed);
    const auto upTo = [&](unsigned most) { return random() % (most + 1); };
    const auto fill = [&](QString text, std::initializer_list<unsigned> maxima) {
        for (const unsigned most : maxima) {
            text = text.arg(upTo(most));
        }
        return text;
    };
    const QString load = fill("load: [{at: 0, cpu: %1}, {at: 1%2, cpu: %3}]", {4, 99, 9});
    const QString behavior = fill(
        "scaleUp: {stabilizationWindowSeconds: %1}, scaleDown: {stabilizationWindowSeconds: 1%2}",
        {40, 99});
    Sketch sketch = autoscaled(load, upTo(1) == 0 ? behavior : "");
    sketch.spec += std::array<QString, 3>{"", testing::noneUnavailable,
                                          "strategy: {type: Recreate},"}[upTo(2)];
    sketch.nodes = fill(
        "{name: node, count: 2, maxCount: 6, provisionSeconds: %1, allocatable: {cpu: 4}},", {90});
    sketch.v2 = fill("startSeconds: %1, startCpu: %2, startCpuSeconds: %3,", {30, 2, 60});
    sketch.v2 += std::array{"", "", "fault: crash", "fault: neverReady"}[upTo(3)];
    sketch.script = "{at: 5, run: kubectl set image deployment/api main=api:v2},";
    sketch.script += fill(std::array{"{at: 1%1, run: kubectl rollout undo deployment/api},",
                                     "{at: 1%1, run: kubectl scale deployment/api --replicas=1},",
                                     "{at: 1%1, event: {nodeLost: node-1}},",
                                     "{at: 1%1, run: kubectl drain node-2},"}[upTo(3)],
                          {99});
    return sketch;
}

/// The first rule that a run breaks; empty if it keeps them all.
std::string_view brokenAutoscalingRule(const Trace& trace)
{
    Frame frame = trace.firstFrame();
    for (const Event& event : trace.events()) {
        const auto* decided = event.as<AutoscalerDecided>();
        if (const AutoscalerDecision* decision = decided ? decided->decision.get() : nullptr) {
            if (event.at % autoscalerPeriod != 0s || decision->to < 2 || decision->to > 20 ||
                decision->from != frame.focused().desired()) {
                return "a decision is off its period, its bounds or the replicas";
            }
            if (decision->utilization &&
                decision->to > std::max(2 * decision->from, decision->from + 4)) {
                return "it scales up too fast";
            }
        }
        if (const auto* requested = event.as<NodeRequested>();
            requested && !frame.pods[requested->pod].unschedulable) {
            return "a node is requested for a Pod that needs none";
        }
        apply(frame, event);
        if (frame.nodes.size() + frame.upcomingNodes.size() > 6) {
            return "the group passes maxCount";
        }
    }
    if (!frame.upcomingNodes.empty() || (!frame.pendingPods.empty() && frame.nodes.size() < 6)) {
        return "it ends with a Pod that waits for a node that it could have";
    }
    return trace.end() > 12h ? "it does not come to rest" : "";
}

/// Adds an init container of 7 s, a needed sidecar, a gate of 9 s, traffic, a Pod of low priority,
/// and a volume that a large node in another zone cannot mount.
Sketch withOtherActors(Sketch sketch)
{
    sketch.pod =
        "priorityClassName: high, readinessGates: [{conditionType: lb}], "
        "initContainers: [{name: migrate, image: tool}, "
        "{name: proxy, image: proxy, restartPolicy: Always, resources: {requests: {cpu: 10m}}}], "
        "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],";
    sketch.v1 += "needs: [proxy],";
    sketch.v2.prepend("needs: [proxy],");
    sketch.images = "tool: {initSeconds: 7}, proxy: {startSeconds: 0},";
    sketch.nodes.replace("cpu: 4}", "cpu: 4}, labels: {topology.kubernetes.io/zone: a}");
    sketch.nodes +=
        "{name: far, allocatable: {cpu: 64}, labels: {topology.kubernetes.io/zone: b}},";
    sketch.objects +=
        "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 9},"
        "{apiVersion: v1, kind: Pod, metadata: {name: batch}, spec: {nodeName: node-1, containers: "
        "[{name: main, image: batch, resources: {requests: {cpu: 1}}}]}},"
        "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, "
        "spec: {accessModes: [ReadWriteMany], volumeName: disk}},"
        "{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk, "
        "labels: {failure-domain.beta.kubernetes.io/zone: a}}, spec: {}},";
    sketch.more += "\ngates: {lb: 9}\ntraffic: {requestsPerSecond: 2, registrationSeconds: 5}";
    return sketch;
}

std::string_view brokenRuleOfOtherActors(const Trace& trace)
{
    Frame frame = trace.firstFrame();
    for (const Event& event : trace.events()) {
        if (const auto* deleted = event.as<PodDeleted>();
            deleted && deleted->preemptor && frame.pods[deleted->pod].name != "batch") {
            return "a Pod of equal priority is preempted";
        }
        apply(frame, event);
        const std::optional<PodId> id = podOf(event);
        if (!id || !frame.pods[*id].owner || !frame.pods[*id].node) {
            continue;
        }
        const Pod& pod = frame.pods[*id];
        if (frame.nodes[*pod.node].name() == "far") {
            return "a Pod runs where its volume is not";
        }
        if (pod.ready && pod.bound >= 0s && pod.created > 0s && event.at < pod.bound + 7s + 9s) {
            return "a Pod is Ready before its init container and its gate";
        }
    }
    const RequestTotals& requests = *trace.requests();
    return requests.arrived == requests.completed + requests.harmed() + requests.unfinished
               ? ""
               : "a request is not counted";
}

} // namespace

class TestAutoscalers : public QObject {
    Q_OBJECT

private slots:
    void scalesAsUpstreamDoes_data()
    {
        QTest::addColumn<QString>("actual");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const Sketch& sketch, const char* expected) {
            QTest::newRow(name) << rescalesIn(sketch.trace()) << expected;
        };
        const QString falls = "load: [{at: 0, cpu: 2}, {at: 100, cpu: 1}]";
        const QString rises = "load: [{at: 0, cpu: 2}, {at: 100, cpu: 4}]";
        const QString memory = QString(cpuMetric).replace("cpu", "memory");
        row("the window runs from the last high recommendation", autoscaled(falls), "390:2");
        row("the replicas at t = 0 count as one", autoscaled("load: [{at: 0, cpu: 1}]"), "300:2");
        row("the window holds it at maxReplicas",
            autoscaled("load: [{at: 0, cpu: 50}, {at: 100, cpu: 1}]"), "0:8 15:16 30:20 390:2");
        row("a shorter window", autoscaled(falls, "scaleDown: {stabilizationWindowSeconds: 60}"),
            "150:2");
        row("a window going up", autoscaled(rises, "scaleUp: {stabilizationWindowSeconds: 60}"),
            "150:8");
        row("scaling down is disabled", autoscaled(falls, "scaleDown: {selectPolicy: Disabled}"),
            "");
        row("a policy counts its whole period",
            autoscaled(rises, "scaleUp: {policies: [{type: Pods, value: 2, periodSeconds: 120}]}"),
            "105:6 225:8");
        row("the smaller of two policies",
            autoscaled(rises,
                       "scaleUp: {selectPolicy: Min, policies: [{type: Pods, value: 3, "
                       "periodSeconds: 60}, {type: Percent, value: 50, periodSeconds: 60}]}"),
            "105:6 165:8");
        row("traffic", autoscaled("traffic: {requestsPerSecond: 40, requestCpuSeconds: 0.1}"),
            "0:8");
        row("no usage is stated", autoscaled("traffic: {requestsPerSecond: 40}"), "");
        row("only another metric", autoscaled(rises, {}, memory), "");
        row("another metric lets it scale up", autoscaled(rises, {}, cpuMetric + memory), "105:8");
        row("another metric keeps it from scaling down", autoscaled(falls, {}, cpuMetric + memory),
            "");
        Sketch sketch = autoscaled({});
        sketch.script = "{at: 20, run: kubectl scale deployment/api --replicas=1},";
        row("the bounds need no metric", sketch, "20:1 30:2");
        sketch.script.replace("=1", "=0");
        row("zero replicas turn it off", sketch, "20:0");
        sketch = autoscaled(rises);
        sketch.script = "{at: 20, run: kubectl delete hpa api},";
        row("deleted", sketch, "");
        sketch.objects.clear();
        sketch.script = "{at: 20, run: kubectl autoscale deployment api --max=7 --cpu=50%},";
        row("created by kubectl", sketch, "105:7");
    }

    void scalesAsUpstreamDoes()
    {
        QFETCH(QString, actual);
        QFETCH(QString, expected);
        QCOMPARE(actual, expected);
    }

    void aGeneratedClusterHasRoomForWhatItAdds()
    {
        const Trace trace = autoscaled("load: [{at: 0, cpu: 50}]").trace();
        QCOMPARE(trace.lastFrame().focused().counts.ready, 20);
        QCOMPARE(diagnose(trace.lastFrame()).findings.at(0).kind, FindingKind::AtMaxReplicas);
    }

    void aRunEndsEvenIfItScalesUpAndDownForEver()
    {
        Sketch sketch =
            autoscaled("load: [{at: 0, cpu: 2}]", "scaleDown: {stabilizationWindowSeconds: 0}");
        sketch.v2 = "startCpu: 1, startCpuSeconds: 40";
        sketch.script = Sketch().script;
        const Trace trace = sketch.trace();
        QVERIFY(rescalesIn(trace).count(' ') >= 6);
        QVERIFY(trace.end() < 1h && trace.lastFrame().focused().rolledOut);
    }

    void kubectlShowsWhatItMeasured()
    {
        Sketch sketch = autoscaled("load: [{at: 0, cpu: 2}, {at: 10, cpu: 3}]");
        sketch.script = "{at: 16, run: kubectl get hpa}, {at: 16, run: kubectl describe hpa api}, "
                        "{at: 16, run: kubectl top pods},";
        const QString printed = printedIn(sketch.trace());
        for (const char* part :
             {"api Deployment/api cpu: 75%/50% 2 20 4", "75% (750m) / 50%", "4 current / 6 desired",
              "New size: 6; reason: cpu", " 750m 0Mi"}) {
            QVERIFY2(printed.contains(part), qPrintable(printed));
        }
    }

    void aMissingRequestIsDiagnosed()
    {
        Sketch sketch = autoscaled("load: [{at: 0, cpu: 9}]");
        sketch.container = testing::everySecond;
        const Trace trace = sketch.trace();
        const Finding finding = diagnose(trace.lastFrame()).findings.at(0);
        QCOMPARE(finding.kind, FindingKind::NoCpuRequest);
        QVERIFY(adviceOn(trace.lastFrame(), finding).fix.find("-c main --requests") !=
                std::string::npos);
    }

    void aGroupGrowsByWhatThePodsNeed_data()
    {
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("pod");
        QTest::addColumn<QString>("added");
        const QString group = "{name: node, count: 1, maxCount: %1, allocatable: {cpu: 2}},";
        QTest::newRow("three Pods share two nodes") << group.arg(9) << "" << "65:node-2 65:node-3";
        QTest::newRow("maxCount") << group.arg(2) << "" << "65:node-2";
        QTest::newRow("a new node would not help") << group.arg(9) << "nodeSelector: {a: b}," << "";
        QTest::newRow("the first group that fits, from zero")
            << group.arg(9) + "{name: big, count: 0, maxCount: 3, provisionSeconds: 20, labels: "
                              "{a: b}, allocatable: {cpu: 4}},"
            << "nodeSelector: {a: b}," << "20:big-1 25:big-2";
        QTest::newRow("no node at all") << QString(group).arg(9).replace("count: 1", "count: 0")
                                        << "" << "60:node-1 65:node-2 65:node-3";
        QTest::newRow("one Pod a node")
            << group.arg(9)
            << "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "
               "[{labelSelector: {}, topologyKey: kubernetes.io/hostname}]}},"
            << "60:node-2 65:node-3 65:node-4 65:node-5";
    }

    void aGroupGrowsByWhatThePodsNeed()
    {
        QFETCH(QString, nodes);
        QFETCH(QString, pod);
        QFETCH(QString, added);
        const Sketch sketch{.spec = "replicas: 2,",
                            .pod = pod,
                            .container = oneCpuEach,
                            .nodes = nodes,
                            .script = "{at: 5, run: kubectl scale deployment/api --replicas=5},"};
        QCOMPARE(nodesAddedIn(sketch.trace()), added);
    }

    void theBudgetTellsTheWaitAndTheNodeMinutes()
    {
        const Trace trace = Sketch{.spec = "replicas: 2,",
                                   .container = oneCpuEach,
                                   .v2 = "startSeconds: 44",
                                   .nodes = "{name: node, maxCount: 2, allocatable: {cpu: 2}},"}
                                .trace();
        QCOMPARE(diagnose(frameAt(trace, 30s)).findings.at(0).kind, FindingKind::AwaitsNode);
        const CapacityCheck check = checkCapacity(trace, summarize(trace), {});
        QVERIFY(check.verdict() == Verdict::Waits);
        QCOMPARE(check.addedNodes.nodeTime, Duration(44s + 44s + 1s));
        const QString text = QString::fromStdString(verdictText(check));
        QVERIFY2(text.contains("60 s") && text.contains("1.5 extra node-minutes"),
                 qPrintable(text));
    }

    void onlyItsOwnStartCpuIsMeasuredAndNeedsANote()
    {
        Sketch sketch = autoscaled({});
        sketch.script = Sketch().script;
        sketch.images = "other: {startCpu: 1},";
        QCOMPARE(rescalesIn(sketch.trace()), "");
        sketch.v2 = "startCpu: 1,";
        QVERIFY(hasDecisiveNote(testing::storyOf(sketch.text())->notes()));
    }

    void thePlanFollowsWhatTheAutoscalerDoes()
    {
        const auto released = [](const QString& load) {
            Sketch sketch = autoscaled(load);
            sketch.script = Sketch().script;
            sketch.nodes = "{name: node, allocatable: {cpu: 6}},";
            return sketch.trace();
        };
        const Trace falls = released("load: [{at: 0, cpu: 1}]");
        QCOMPARE(sweepOf(falls.track()).find(1, 0)->figures.minReady, 4);
        const Trace rises = released("load: [{at: 0, cpu: 2}, {at: 100, cpu: 4}]");
        const CapacityCheck check = checkCapacity(rises, summarize(rises), {});
        QVERIFY(check.budget.steady >= 8000);
        QVERIFY2(verdictText(check).find("still wait") != std::string::npos,
                 verdictText(check).c_str());
    }

    void aNodeOnItsWayIsNoDeadlock()
    {
        const Trace trace = Sketch{.spec = "replicas: 2, progressDeadlineSeconds: 20,",
                                   .container = oneCpuEach,
                                   .nodes = "{name: node, maxCount: 2, allocatable: {cpu: 2}},",
                                   .more = "until: 40"}
                                .trace();
        const CapacityCheck check = checkCapacity(trace, summarize(trace), {});
        QVERIFY(check.verdict() == Verdict::Waits && check.failure() == ReleaseFailure::Unfinished);
    }

    void keepTheirRulesBesideGatesPrioritiesSidecarsAndZones()
    {
        for (unsigned seed = 0; seed < 40; ++seed) {
            const Sketch sketch = withOtherActors(randomAutoscaling(seed));
            const std::string broken(brokenRuleOfOtherActors(sketch.trace()));
            QVERIFY2(broken.empty(), (broken + '\n' + sketch.text()).c_str());
        }
    }

    void keepTheirRulesThroughRolloutsUndoAndFaults()
    {
        for (unsigned seed = 0; seed < 150; ++seed) {
            const Sketch sketch = randomAutoscaling(seed);
            const std::string broken(brokenAutoscalingRule(sketch.trace()));
            QVERIFY2(broken.empty(), (broken + '\n' + sketch.text()).c_str());
        }
    }
};

ROLLSCOPE_SUITE(TestAutoscalers)
#include "autoscaler_test.moc"
