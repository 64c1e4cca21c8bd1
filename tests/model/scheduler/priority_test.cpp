#include "model/editing/knobs.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/simulation/analysis/summary.h"
#include "tests/model/scheduler/cycles.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QRandomGenerator>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

const QString oneCpu = "resources: {requests: {cpu: 1}},";

QString classText(const QString& name, int value, const QString& more = {})
{
    return QString("{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %1}, "
                   "%2 value: %3},")
        .arg(name, more)
        .arg(value);
}

QString stepText(int at, const QString& words)
{
    return QString("{at: %1, run: \"kubectl %2\"},").arg(at).arg(words);
}

QString templatePatch(const QString& spec)
{
    return "patch deployment/api -p 'spec: {template: {spec: {" + spec + "}}}'";
}

std::vector<std::string> outputsOf(const Trace& trace)
{
    std::vector<std::string> outputs;
    for (const Event& event : trace.events()) {
        if (const auto* ran = event.as<CommandRan>()) {
            outputs.push_back(ran->command->output);
        }
    }
    return outputs;
}

/// A crowded cluster, in which releases change the priority between undos, drains and faults.
std::string crowdedCluster(quint32 seed)
{
    QRandomGenerator random(seed);
    const auto oneOf = [&](const QStringList& all) { return all[random.bounded(all.size())]; };
    const auto anyClass = [&] {
        return "priorityClassName: " + oneOf({"low", "high", "top", "polite"}) + ',';
    };
    Sketch sketch{
        .spec = QString("replicas: %1, strategy: {rollingUpdate: {maxSurge: %2}},")
                    .arg(random.bounded(1, 6))
                    .arg(oneOf({"1", "2", "100%"})),
        .pod = anyClass() +
               oneOf({"", "",
                      "affinity: {podAntiAffinity: "
                      "{requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: "
                      "kubernetes.io/hostname, labelSelector: {matchLabels: {app: api}}}]}},"}),
        .container = everySecond + oneCpu,
        .objects = classText("low", -5) + classText("high", 10) + classText("top", 20) +
                   classText("polite", 30, "preemptionPolicy: Never,") +
                   "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: api}, "
                   "spec: {maxUnavailable: 1, selector: {matchLabels: {app: api}}}}," +
                   sampleDeployment("web", "replicas: 2,", anyClass(),
                                    "resources: {requests: {cpu: 1500m}},") +
                   ',' + tenant("batch", "node-1", anyClass(), oneCpu),
        .nodes = "{name: node, count: 3, allocatable: {cpu: " + oneOf({"2", "3"}) + "}},",
        .script = {},
        .more = "focus: api"};
    for (int at = 5; at < 45; at += random.bounded(8)) {
        const QString release = stepText(at, templatePatch(anyClass()));
        sketch.script +=
            oneOf({release, release, release, stepText(at, "rollout undo deployment/api"),
                   stepText(at, "scale deployment/web --replicas=" + oneOf({"0", "4"})),
                   stepText(at, "drain node-2"), stepText(at, "uncordon node-2"),
                   stepText(at, "annotate pods -l app=api --overwrite "
                                "controller.kubernetes.io/pod-deletion-cost=-1"),
                   QString("{at: %1, event: {%2: node-3}},")
                       .arg(at)
                       .arg(oneOf({"nodeLost", "nodeBack"}))});
    }
    return sketch.text();
}

/// The first rule that an event breaks; empty if it keeps them all.
std::string_view brokenRule(const Frame& before, const Event& event)
{
    if (const auto* deleted = event.as<PodDeleted>(); deleted && deleted->preemptor) {
        const Pod& victim = before.pods[deleted->pod];
        const Pod& preemptor = before.pods[*deleted->preemptor];
        return victim.priority() < preemptor.priority() && victim.isActive() &&
                       victim.node == preemptor.nominatedNode &&
                       preemptor.podTemplate->priority.preempts
                   ? ""
                   : "a Pod that may not be preempted was";
    }
    if (const auto* failed = event.as<PodUnschedulable>()) {
        const Attempt attempt = explainAttempt(before, before.pods[failed->pod], {});
        const auto& candidates = attempt.preemption.candidates;
        if (failed->preemption &&
            (candidates.empty() || candidates.front().victims != failed->preemption->victims)) {
            return "other victims are explained than were chosen";
        }
        return attempt.decision.node ? "a Pod that fits was refused" : "";
    }
    if (const auto* bound = event.as<PodBound>()) {
        const Pod& pod = before.pods[bound->pod];
        Amount needed = pod.podTemplate->requests.of(cpuResource);
        for (const Pod& other : before.pods) {
            if (other.nominatedNode == bound->node && other.id != pod.id &&
                other.priority() >= pod.priority()) {
                needed += other.podTemplate->requests.of(cpuResource);
            }
        }
        return needed > before.nodes[bound->node].free(cpuResource)
                   ? "a Pod took room that was held or kept"
                   : "";
    }
    return "";
}

} // namespace

class TestPriority : public QObject {
    Q_OBJECT

private slots:
    void rulesHoldInCrowdedClusters()
    {
        int victims = 0;
        for (quint32 seed = 0; seed < 60; ++seed) {
            const std::string text = crowdedCluster(seed);
            const auto story = storyOf(text);
            const Trace& trace = story->track(0).trace;
            Frame frame = trace.firstFrame();
            for (const Event& event : trace.events()) {
                const std::string_view broken = brokenRule(frame, event);
                QVERIFY2(broken.empty(), (std::string(broken) + '\n' + text).c_str());
                apply(frame, event);
            }
            for (const PodId id : queueOrder(frame)) {
                const Attempt left = explainAttempt(frame, frame.pods[id], {});
                QVERIFY2(!left.decision.node &&
                             (left.preemption.candidates.empty() || frame.pods[id].nominatedNode),
                         text.c_str());
            }
            for (std::size_t step = 0; seed % 4 == 0 && step < story->steps().size(); ++step) {
                QVERIFY(!story->explain(step).headline.empty());
            }
            victims += static_cast<int>(std::ranges::count_if(frame.pods, &Pod::isPreempted));
        }
        QVERIFY(victims > 60);
    }

    void theLessonShowsWhatPreemptionCosts()
    {
        const auto story = builtInStory("preemption");
        const auto victimsIn = [](const Trace& trace) {
            return std::ranges::count_if(trace.lastFrame().pods, &Pod::isPreempted);
        };
        QCOMPARE(summarize(story->track(0).trace).figures.minReady, 2);
        QCOMPARE(summarize(story->track(1).trace).figures.downtime, 30s);
        QCOMPARE(victimsIn(story->track(1).trace), 3);
        QCOMPARE(victimsIn(story->track(2).trace), 0);
        QCOMPARE(story->explain(stepOf(*story, {"podNominated"}, 1)).headline,
                 "Three v2 Pods preempt three v1 Pods");

        const Document polite =
            Knobs(builtInDocument("preemption")).documentWith(Knob::Preemption, {}, {1});
        QCOMPARE(Knobs(polite).value(Knob::Preemption, {}), KnobValue{1});
    }

    void aGivenPodIsPreemptedOnlyOnceTheRunHasBegun()
    {
        const Trace trace =
            Sketch{.pod = "priorityClassName: system-cluster-critical,",
                   .container = oneCpu,
                   .images = "other: {drainSeconds: 5},",
                   .objects = tenant("batch", "node", {}, oneCpu),
                   .nodes = "{name: node, allocatable: {cpu: 1}},",
                   .script = stepText(1, "describe pod batch") +
                             stepText(1, "get pods -l app=api -o jsonpath={..nominatedNodeName}")}
                .trace();
        QVERIFY(trace.firstFrame().pods[PodId{0}].isActive());
        QCOMPARE(trace.lastFrame().pods[PodId{0}].deleted, Time{});
        QVERIFY(outputsOf(trace)[0].find("Preempted by pod api-") != std::string::npos);
        QCOMPARE(outputsOf(trace)[1], "node");
        QCOMPARE(diagnose(frameAt(trace, 1s)).findings.at(0).kind, FindingKind::AwaitsVictims);
    }

    void aGateHoldsAPodUntilItIsRemoved()
    {
        Sketch sketch{.spec = noneUnavailable,
                      .script = stepText(5, templatePatch("schedulingGates: [{name: quota}]"))};
        const Frame held = sketch.trace().lastFrame();
        const Pod& pod = held.pods[*held.pendingPods.begin()];
        QCOMPARE(podStatusText(pod, held.now), "SchedulingGated");
        QCOMPARE(causesAt(held), "placement");

        const QString patch = "patch pod " + QString::fromStdString(pod.name) + " -p 'spec: {%1}'";
        sketch.script += stepText(20, patch.arg("schedulingGates: [{name: other}]")) +
                         stepText(25, patch.arg("hostNetwork: true")) +
                         stepText(30, patch.arg("schedulingGates: null"));
        const Trace trace = sketch.trace();
        QVERIFY(outputsOf(trace)[1].find("only deletion is allowed") != std::string::npos);
        QVERIFY(outputsOf(trace)[2].find("not simulated") != std::string::npos);
        QCOMPARE(trace.lastFrame().pods[pod.id].bound, 30s);
    }

    void aVolumeKeepsItsPodInItsZone_data()
    {
        QTest::addColumn<QString>("volume");
        QTest::addColumn<QString>("message");
        QTest::newRow("node affinity")
            << "metadata: {name: disk}, spec: {claimRef: {namespace: default, name: data}, "
               "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: "
               "topology.kubernetes.io/zone, operator: In, values: [b]}]}]}}}"
            << "1 node(s) didn't match PersistentVolume's node affinity";
        QTest::newRow("zone label")
            << "metadata: {name: disk, labels: {topology.kubernetes.io/zone: b__c}}, spec: "
               "{claimRef: {namespace: default, name: data}}"
            << "1 node(s) had no available volume zone";
    }

    void aVolumeKeepsItsPodInItsZone()
    {
        QFETCH(QString, volume);
        QFETCH(QString, message);
        const QString node =
            "{name: %1, labels: {topology.kubernetes.io/zone: %1}, allocatable: {cpu: 4}},";
        const Trace trace =
            Sketch{.pod = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],",
                   .objects = "{apiVersion: v1, kind: PersistentVolume, " + volume + "},",
                   .nodes = node.arg("a") + node.arg("b"),
                   .script = stepText(5, "drain b")}
                .trace();
        QCOMPARE(trace.firstFrame().pods[PodId{0}].node, NodeId{1});
        const Frame& last = trace.lastFrame();
        QVERIFY(
            QString::fromStdString(last.pods[PodId{1}].unschedulable->message()).contains(message));
        // The node that can mount it is cordoned.
        QCOMPARE(causesAt(last), "placement volume");
    }
};

ROLLSCOPE_SUITE(TestPriority)
#include "priority_test.moc"
