#include "model/base/text.h"
#include "model/explanation/report/plan_report.h"
#include "model/explanation/wording/capacity_words.h"
#include "model/simulation/analysis/resource_use.h"
#include "model/simulation/engine/simulate.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/suites.h"

#include <QRandomGenerator>
#include <QTest>

#include <nlohmann/json.hpp>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

QString gpuNode(const QString& keys, int gpus)
{
    return QString("{%1, allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: %2}}")
        .arg(keys)
        .arg(gpus);
}

QString llm(const QString& spec, int gpus, const QString& pod = {}, const QString& container = {})
{
    return sampleDeployment("llm", spec, pod,
                            QString("%1 readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 1}, "
                                    "resources: {limits: {cpu: 1, nvidia.com/gpu: %2}},")
                                .arg(container)
                                .arg(gpus));
}

QString boundsSpec(int replicas, int surge, int unavailable)
{
    return QString("replicas: %1, strategy: {rollingUpdate: {maxSurge: %2, maxUnavailable: %3}},")
        .arg(replicas)
        .arg(surge)
        .arg(unavailable);
}

QString oneToANode(const QString& keys = {})
{
    return QString("affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "
                   "[{%1 topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: "
                   "llm}}}]}},")
        .arg(keys);
}

std::string gpuScenario(const QString& nodes, const QString& objects, const QString& script = {})
{
    return QString("{nodes: [%1], objects: [%2], script: [{at: 5, run: kubectl set image "
                   "deployment/llm main=llm:v2}, %3], images: {\"llm:v1\": {startSeconds: 20, "
                   "drainSeconds: 9}, \"llm:v2\": {startSeconds: 20, drainSeconds: 9}}}")
        .arg(nodes, objects, script)
        .toStdString();
}

CapacityCheck preflightOfText(const std::string& text)
{
    const Trace trace = traceOf(text);
    return checkCapacity(trace, summarize(trace), {});
}

std::string randomGpuScenario(QRandomGenerator& random)
{
    QStringList nodes;
    for (int node = random.bounded(1, 6); node > 0; --node) {
        nodes << gpuNode(QString("name: n%1").arg(node), random.bounded(9));
    }
    const int surge = random.bounded(4);
    const QStringList twists{"", "{at: 31, run: kubectl rollout undo deployment/llm}",
                             "{at: 17, event: {nodeLost: n1}}",
                             "{at: 25, run: kubectl scale deployment/llm --replicas=9}"};
    const QString spec =
        boundsSpec(random.bounded(1, 8), surge, random.bounded(surge == 0 ? 1 : 0, 3));
    const QString objects = llm(spec, random.bounded(1, 4));
    return gpuScenario(nodes.join(','), objects, twists[random.bounded(4)]);
}

/// Names the first rule of the lanes that a run breaks.
QString laneFault(const PlayedTrack& played)
{
    const Frame& last = played.trace.lastFrame();
    const CapacityLanes lanes = capacityLanes(played.trace, played.lives, gpuResource);
    const UsageOverTime use = usageOverTime(played.trace, played.lives, gpuResource);
    for (const CapacityLane& lane : lanes.held) {
        if (!lane.node ||
            lane.number >= last.nodes[*lane.node].object->allocatable.of(gpuResource)) {
            return "a lane for a GPU that the node does not have";
        }
        const auto overlaps = [](const LaneInterval& earlier, const LaneInterval& later) {
            return earlier.during.to > later.during.from;
        };
        if (std::ranges::adjacent_find(lane.stays, overlaps) != lane.stays.end()) {
            return "two Pods on one GPU";
        }
    }
    for (const UsageLevel& level : use.levels) {
        const auto isTaken = [&](const CapacityLane& lane) {
            return std::ranges::any_of(lane.stays, [&](const LaneInterval& stay) {
                return stay.during.from <= level.at && level.at < stay.during.to;
            });
        };
        if (std::ranges::count_if(lanes.held, isTaken) != level.occupied) {
            return "the lanes and the chart disagree";
        }
    }
    return {};
}

} // namespace

class TestCapacity : public QObject {
    Q_OBJECT

private slots:
    void planOfEightOnTen()
    {
        const Scenario scenario = readScenario(builtInDocument("gpu-8-on-10"));
        const PlanReport report = planReport(scenario, {.isJson = true});
        QVERIFY(!report.passes);
        const auto plan = nlohmann::json::parse(report.text);
        QCOMPARE(plan["budget"].dump(),
                 R"({"fits":false,"needed":13,"recovery":1,"resource":"nvidia.com/gpu",)"
                 R"("schedulable":10,"steady":8,"surge":2,"terminating":2})");
        QCOMPARE(plan["verdict"].get<std::string>(), "waits");
        QCOMPARE(plan["sweep"].size(), 6U * 6U - 1U);
        for (const auto& row : plan["sweep"]) {
            QVERIFY(row["summary"]["maxSurge"] == row["maxSurge"]);
            QVERIFY(row["summary"]["maxUnavailable"] == row["maxUnavailable"]);
            if (row["maxSurge"] == 1 && row["maxUnavailable"] == 0) {
                QCOMPARE(row["summary"]["durationSeconds"].get<int>(), 1920);
            }
        }
    }

    void oneGpuDeadlocksAndThePlanSaysWhatWouldWork()
    {
        Document document = manifestsOf({llm("", 1)});
        document.overlay = {.start = 240s, .drain = 20s, .gpus = 1};
        const PlanReport report = planReport(readScenario(document), {});
        const QString text = QString::fromStdString(report.text).simplified();
        QVERIFY(!report.passes);
        QVERIFY(
            text.contains("deadlocks It never completes: a new Pod needs 1 GPU and none is free"));
        QVERIFY(text.contains("maxSurge 0, maxUnavailable 1, which is down for 4 min 20 s"));
        QVERIFY(text.contains("kubectl patch deployment/llm"));
        QVERIFY(!text.contains("--start"));
    }

    void verdictAndStatus_data()
    {
        QTest::addColumn<int>("gpus");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<bool>("passes");
        QTest::addColumn<QString>("said");
        const QString spec = boundsSpec(4, 1, 0);
        const QString plain = llm(spec, 1);
        const auto changed = [&](const QString& before, const QString& after) {
            return QString(plain).replace(before, after);
        };
        const QString labelled = changed("labels: {app: llm}", "labels: {app: llm, tier: web}");
        const QString served = labelled +
                               "\n---\n{apiVersion: v1, kind: Service, metadata: {name: "
                               "llm}, spec: {selector: {tier: web}, ports: [{port: 80}]}}";
        const QString reselected = changed("{app: llm}", "{app: other}");
        const QString foreign = llm(spec, 1, "schedulerName: other,");
        const auto row = [](const char* name, int gpus, const QString& from, const QString& to,
                            const QString& verdict, bool passes, const QString& said) {
            QTest::newRow(name) << gpus << from << to << verdict << passes << said;
        };
        row("room and a margin", 7, plain, plain, "fits", true, "fits exactly");
        row("no margin", 6, plain, plain, "tight", false, "no Pod has to wait");
        row("no room for a terminating Pod", 5, plain, plain, "waits", false, "for room");
        row("no room to surge", 4, plain, plain, "deadlocks", false, "never completes");
        row("another selector", 7, plain, reselected, "refused", false, "field is immutable");
        row("refused, with no nodes", 0, plain, reselected, "null", false, "is refused");
        row("no nodes", 0, plain, plain, "null", true, "--gpus N");
        row("another scheduler", 4, plain, foreign, "null", true, "schedulerName");
        row("room, but never Ready", 9, plain,
            changed("image:", "livenessProbe: {tcpSocket: {port: 80}, periodSeconds: 1}, image:"),
            "deadlocks", false, "do not become Ready");
        row("room, but the Service is left", 9, served, plain, "fits", false, "ends down");
        row("room, but past the deadline", 9, plain, llm(spec + "progressDeadlineSeconds: 5,", 1),
            "fits", false, "raise progressDeadlineSeconds");
        const QString other = sampleDeployment("cart");
        row("room, but another release is refused", 9, plain + "\n---\n" + other,
            plain + "\n---\n" + QString(other).replace("{app: cart}", "{app: other}"), "refused",
            false, "cart has its release refused");
        row("room, but another release stalls", 9, plain + "\n---\n" + other,
            plain + "\n---\n" +
                sampleDeployment("cart", "", "", "resources: {limits: {nvidia.com/gpu: 16}},"),
            "deadlocks", false, "cart stalls");
        const QString large = sampleDeployment("cart", "replicas: 2,", "",
                                               "resources: {limits: {nvidia.com/gpu: 3}},");
        const QString idle = llm("replicas: 0,", 1) + "\n---\n";
        row("room, but another's Pods wait", 10, idle + large,
            idle + QString(large).replace("cart:v1", "cart:v2"), "waits", false,
            "Pods of another workload wait");
        const QString gpuless = sampleDeployment("llm");
        row("GPUs that it does not use", 9, gpuless, gpuless, "null", true, "made to fit");
        row("a field that kubectl would refuse", 9, plain, llm(spec, 1, "colour: red,"), "null",
            true, "kubectl would refuse");
    }

    void verdictAndStatus()
    {
        QFETCH(int, gpus);
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, verdict);
        QFETCH(bool, passes);
        QFETCH(QString, said);
        Document document = manifestsOf({from});
        document.overlay.rollTo = manifestsOf({to.replace("llm:v1", "llm:v2")}).sources;
        document.overlay.gpus = gpus > 0 ? std::optional(gpus) : std::nullopt;
        const PlanReport report = planReport(readScenario(document), {.isJson = true});
        const auto plan = nlohmann::json::parse(report.text);
        const QString message = QString::fromStdString(plan["message"].get<std::string>());
        QCOMPARE(QString::fromStdString(plan["verdict"].dump()).remove('"'), verdict);
        QCOMPARE(plan["budget"]["fits"].is_null(), verdict == "null");
        QCOMPARE(plan["budget"]["fits"] == true, verdict == "fits");
        QCOMPARE(report.passes, passes);
        QCOMPARE(plan["passed"].get<bool>(), passes);
        QVERIFY2(message.contains(said), qPrintable(message));
        QVERIFY(!plan["notes"].empty());
    }

    void theBestSettingsStayWithinTheDeadlineIfAnyDo()
    {
        // A Pod that waits 9 s for an old one and starts in 20 s passes a deadline of 25 s.
        const Trace trace = traceOf(gpuScenario(
            gpuNode("name: a", 6), llm(boundsSpec(4, 2, 0) + "progressDeadlineSeconds: 25,", 1)));
        const BoundsSweep sweep = sweepOf(trace.track());
        QVERIFY(sweep.find(2, 0)->figures.deadlineExceeded);
        QVERIFY(sweep.find(2, 0)->figures.duration < sweep.find(1, 0)->figures.duration);
        QCOMPARE(sweep.best(4, gpuResource)->bounds, (Bounds{4, 1, 0}));
    }

    void theBestSettingsAreNotDownForLongerToBeFaster()
    {
        BoundsSweep sweep;
        for (const auto& [duration, downtime] : {std::pair(10s, 30s), {5s, 35s}}) {
            Figures& figures = sweep.cells.emplace_back().figures;
            figures.minReady = 2;
            figures.duration = duration;
            figures.downtime = downtime;
        }
        QVERIFY(sweep.best(2, gpuResource) == &sweep.cells.front());
    }

    void otherwiseTheirPatchRaisesTheDeadlineAndTheirDowntimeIsSaid()
    {
        const QString nodes = gpuNode("name: a", 1);
        const QString objects = llm("progressDeadlineSeconds: 25,", 1);
        const Trace trace = traceOf(gpuScenario(nodes, objects));
        const BoundsSweep sweep = sweepOf(trace.track());
        QCOMPARE(bestSettingsText(sweep, 0, gpuResource),
                 "Best with at least 0 Ready: maxSurge 0, maxUnavailable 1, with "
                 "progressDeadlineSeconds raised to 60, which is down for 29 s.");
        const std::string patch = patchCommand(*trace.track().focus, *sweep.best(0, gpuResource));
        const QString entry = QString("{at: 1, run: %1}").arg(nlohmann::json(patch).dump().c_str());
        const Figures patched = summarize(traceOf(gpuScenario(nodes, objects, entry))).figures;
        QCOMPARE(patched.duration, std::optional<Duration>(29s));
        QVERIFY(!patched.deadlineExceeded);
    }

    void theVerdictNamesWhatIsInTheWay_data()
    {
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("objects");
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<QString>("remedy");
        const QString quota = ", {apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: "
                              "{hard: {requests.nvidia.com/gpu: %1}}}";
        QTest::newRow("too few for the replicas alone")
            << gpuNode("name: a", 2) << llm(boundsSpec(3, 1, 1), 1)
            << "No strategy helps: the replicas alone are 1 GPU short."
            << "What would work: adding 1 GPU that its Pods can use (";
        QTest::newRow("a wait that other bounds avoid")
            << gpuNode("name: a", 6) << llm(boundsSpec(4, 2, 0), 1)
            << "two Pods wait up to 9 s for room."
            << "the wait: maxSurge 1, maxUnavailable 0, which takes 80 s; or adding 2 GPUs that "
               "its Pods can use (3 GPUs for the whole budget).";
        QTest::newRow("a quota that stops it")
            << gpuNode("name: a", 8) << llm(boundsSpec(2, 1, 0), 1) + quota.arg(2)
            << "a quota refuses the new Pod" << "a quota that allows one more Pod";
        const QString roomy = llm(boundsSpec(2, 1, 0), 1);
        QTest::newRow("a quota on ReplicaSets")
            << gpuNode("name: a", 8)
            << roomy + quota.arg(1).replace("requests.nvidia.com/gpu", "count/replicasets.apps")
            << "the quota q allows no more ReplicaSets." << "";
        QTest::newRow("a quota that demands a limit")
            << gpuNode("name: a", 8)
            << roomy + quota.arg("9Gi").replace("requests.nvidia.com/gpu", "limits.memory")
            << "the quota q refuses the new Pod, which must set limits.memory" << "";
        QTest::newRow("a LimitRange")
            << gpuNode("name: a", 8)
            << roomy + ", {apiVersion: v1, kind: LimitRange, metadata: {name: small}, spec: "
                       "{limits: [{type: Container, max: {cpu: 500m}}]}}"
            << "the LimitRange small refuses the new Pod (maximum cpu" << "";
        QTest::newRow("a quota that delays it")
            << gpuNode("name: a", 8) << llm(boundsSpec(2, 1, 0), 1) + quota.arg(3)
            << "a quota holds new Pods back"
            << "a quota that allows one more Pod (two more Pods for the whole budget)";
        QTest::newRow("more room, and a Pod still waits past the deadline")
            << gpuNode("name: a", 2) << llm(boundsSpec(2, 1, 0) + "progressDeadlineSeconds: 25,", 1)
            << "none is free" << "whole budget), with progressDeadlineSeconds raised to 60.";
        QTest::newRow("anti-affinity")
            << gpuNode("name: a, count: 2", 4) << llm(boundsSpec(2, 1, 0), 1, oneToANode())
            << "maxUnavailable 0 lets no old Pod stop." << "other nodes for one more Pod";
        QTest::newRow("Recreate needs no room for the terminating")
            << gpuNode("name: a", 2) << llm("replicas: 2, strategy: {type: Recreate},", 1)
            << "the terminating Pods are gone before the new ones start." << "";
    }

    void theVerdictNamesWhatIsInTheWay()
    {
        QFETCH(QString, nodes);
        QFETCH(QString, objects);
        QFETCH(QString, verdict);
        QFETCH(QString, remedy);
        const Trace trace = traceOf(gpuScenario(nodes, objects));
        const CapacityCheck preflight = checkCapacity(trace, summarize(trace), {});
        const BoundsSweep sweep = sweepOf(trace.track());
        const QString said = QString::fromStdString(verdictText(preflight));
        const QString advised = QString::fromStdString(remedyText(preflight, &sweep));
        QVERIFY2(said.contains(verdict), qPrintable(said));
        QVERIFY2(advised.contains(remedy), qPrintable(advised));
        QCOMPARE(advised.isEmpty(), remedy.isEmpty());
    }

    void aRolloutThatWasNotPlayedIsNotSaidToGoAhead()
    {
        const QString text = QString("{nodes: [%1], objects: [%2], script: []}")
                                 .arg(gpuNode("name: a", 2), llm(boundsSpec(2, 1, 0), 1));
        QCOMPARE(verdictText(preflightOfText(text.toStdString())),
                 "It is 2 GPUs short. The Pod template does not change, so no rollout was tried.");
    }

    void scalingUpIsJudgedAtItsLargestSize()
    {
        const auto scaledTo = [](int replicas) {
            return preflightOfText(QString("{nodes: [%1], objects: [%2], script: [{at: 5, run: "
                                           "kubectl scale deployment/llm --replicas=%3}]}")
                                       .arg(gpuNode("name: a", 6), llm(boundsSpec(2, 1, 0), 1))
                                       .arg(replicas)
                                       .toStdString());
        };
        QCOMPARE(scaledTo(4).verdict(), std::optional(Verdict::Fits));
        QCOMPARE(scaledTo(5).verdict(), std::optional(Verdict::Tight));
        const CapacityCheck tooMany = scaledTo(8);
        QCOMPARE(tooMany.budget.steady, 8);
        QCOMPARE(tooMany.verdict(), std::optional(Verdict::Deadlocks));
        QVERIFY(verdictText(tooMany).ends_with("the replicas alone are 2 GPUs short."));
    }

    void anOldPodLeavesRoomWhereOnlyLikeRevisionsKeepApart()
    {
        const Trace trace = traceOf(gpuScenario(
            gpuNode("name: a, count: 3", 4),
            llm(boundsSpec(3, 1, 0), 1, oneToANode("matchLabelKeys: [pod-template-hash],"))));
        QCOMPARE(freeCapacity(trace.frameAfter(trace.eventCountAt(5s)), gpuResource).usable, 2);
        QCOMPARE(checkCapacity(trace, summarize(trace), {}).verdict(),
                 std::optional(Verdict::Fits));
    }

    void aWaitingPodIsToldOfTheFreeGpusThatItCannotUse()
    {
        const auto story = builtInStory("gpu-free-but-unusable");
        QVERIFY(std::ranges::any_of(story->steps(), [&](const Step& step) {
            return story->explain(step.position)
                .why.starts_with(
                    "What is free cannot be used: 4 on L4 nodes, which the Pod does not select.");
        }));
    }

    void scalingFromNothingIsNotCalledARollout()
    {
        const auto story = builtInStory("filter-score-bind");
        QVERIFY(story->explain(story->steps()[2].position)
                    .why.ends_with("Scaling is not a rollout, so maxSurge does not apply."));
    }

    void aLineDoesNotBreakBeforeAUnit()
    {
        QCOMPARE(wrappedLines("it waits 90 s.", 11),
                 (std::vector<std::string>{"it waits", "90 s."}));
    }

    void anInventedClusterGetsQuestionsAndNoVerdict()
    {
        const Scenario scenario = readScenario(manifestsOf({llm("", 1)}));
        const PlanReport report = planReport(scenario, {.isJson = true});
        const auto plan = nlohmann::json::parse(report.text);
        QVERIFY(report.passes);
        QVERIFY(plan["verdict"].is_null() && plan["budget"]["schedulable"].is_null() &&
                plan["budget"]["fits"].is_null());
        const QString text = QString::fromStdString(planReport(scenario, {}).text);
        QVERIFY(text.contains("--start") && text.contains("--drain") && text.contains("--gpus"));
    }

    void aPlanWarnsThatAnUnprobedPodIsReadyTooSoon()
    {
        Document document =
            manifestsOf({sampleDeployment("llm", "", "", "ports: [{containerPort: 80}],")});
        document.overlay.start = 240s;
        QVERIFY(QString::fromStdString(planReport(readScenario(document), {}).text)
                    .simplified()
                    .contains("counts as Ready 240 s before it can serve"));
    }

    void schedulable_data()
    {
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("objects");
        QTest::addColumn<int>("gpus");
        const QString spec = boundsSpec(2, 1, 0);
        const QString three = gpuNode("name: a, count: 3", 4);
        const QString selector = "labelSelector: {matchLabels: {app: llm}}";
        QTest::newRow("all that there is") << three << llm(spec, 1) << 12;
        QTest::newRow("whole Pods only") << three << llm(spec, 3) << 9;
        QTest::newRow("not behind a taint")
            << three + ',' + gpuNode("name: b, taints: [{key: team, effect: NoSchedule}]", 4)
            << llm(spec, 1) << 12;
        QTest::newRow("not on a cordoned node")
            << three + ',' + gpuNode("name: b, unschedulable: true", 4) << llm(spec, 1) << 12;
        QTest::newRow("less what a neighbour holds")
            << three
            << llm(spec, 1) + ',' +
                   sampleDeployment("other", "", "", "resources: {limits: {nvidia.com/gpu: 3}},")
            << 9;
        QTest::newRow("one to a node with a host port")
            << three << llm(spec, 1, "", "ports: [{containerPort: 80, hostPort: 80}],") << 3;
        QTest::newRow("one to a node under anti-affinity")
            << three << llm(spec, 1, oneToANode()) << 3;
        QTest::newRow("no further ahead than the skew")
            << gpuNode("name: a", 6) + ',' + gpuNode("name: b", 1)
            << llm(spec, 1,
                   "topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, "
                   "topologyKey: kubernetes.io/hostname, " +
                       selector + "}],")
            << 3;
        QTest::newRow("one node under affinity to each other")
            << three << llm(spec, 1, oneToANode().replace("podAntiAffinity", "podAffinity")) << 4;
        QTest::newRow("anti-affinity to another namespace is no limit")
            << three << llm(spec, 1, oneToANode("namespaces: [shop],")) << 12;
        QTest::newRow("within a quota")
            << three
            << llm(spec, 1) + ", {apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, "
                              "spec: {hard: {requests.nvidia.com/gpu: 5}}}"
            << 5;
    }

    void schedulable()
    {
        QFETCH(QString, nodes);
        QFETCH(QString, objects);
        QFETCH(int, gpus);
        const Budget budget = preflightOfText(gpuScenario(nodes, objects)).budget;
        QCOMPARE(budget.resource, std::string(gpuResource));
        QCOMPARE(budget.room.value_or(FreeCapacity()).usable, gpus);
    }

    void theScarcestResourceNeedNotBeTheGpu()
    {
        const Budget budget =
            preflightOfText(gpuScenario(gpuNode("name: a", 16), llm(boundsSpec(6, 1, 0), 1)))
                .budget;
        QCOMPARE(budgetText(budget), "It needs 6 + 1 + 1 + 1 = 9 CPUs, and 8 are schedulable.");
    }

    void eachTermHasTheShapeOfItsPods()
    {
        const Budget budget =
            preflightOfText(gpuScenario(gpuNode("name: a, count: 4", 4),
                                        llm(boundsSpec(3, 1, 0), 1),
                                        "{at: 5, run: kubectl set resources deployment/llm "
                                        "--limits=nvidia.com/gpu=2}"))
                .budget;
        QCOMPARE(budgetText(budget), "It needs 6 + 2 + 1 + 2 = 11 GPUs, and 16 are schedulable.");
    }

    void aSmallerReleaseIsBudgetedWithTheOldReplicas()
    {
        const Budget budget =
            preflightOfText(gpuScenario(gpuNode("name: a, count: 4", 4),
                                        llm(boundsSpec(3, 1, 0), 2),
                                        "{at: 5, run: kubectl set resources deployment/llm "
                                        "--limits=nvidia.com/gpu=1}"))
                .budget;
        QCOMPARE((QList{budget.steady, budget.surge, budget.recovery()}), (QList<Amount>{6, 1, 2}));
    }

    void theBestSettingsKeepEnoughReadyAndTheirPatchPlays()
    {
        const QString nodes = gpuNode("name: a", 5);
        const QString objects = llm(boundsSpec(4, 1, 0), 1);
        const Scenario scenario = readScenario(documentOf(gpuScenario(nodes, objects)));
        const BoundsSweep sweep = sweepOf(*scenario.tracks.front());
        QCOMPARE(sweep.best(4, gpuResource)->bounds, (Bounds{4, 1, 0}));
        QVERIFY(sweep.best(5, gpuResource) == nullptr);
        const SweepCell& best = *sweep.best(2, gpuResource);
        QVERIFY(best.figures.duration < sweep.best(4, gpuResource)->figures.duration);

        const std::string patch = patchCommand(*scenario.tracks.front()->focus, best);
        const QString entry = QString("{at: 1, run: %1}").arg(nlohmann::json(patch).dump().c_str());
        QCOMPARE(summarize(traceOf(gpuScenario(nodes, objects, entry))).figures.duration,
                 best.figures.duration);
    }

    void theSweepOutlivesAnAppliedManifest()
    {
        Document document = manifestsOf({llm(boundsSpec(4, 1, 0), 1)});
        document.overlay.rollTo =
            manifestsOf({llm(boundsSpec(4, 1, 0), 1).replace("llm:v1", "llm:v2")}).sources;
        const BoundsSweep sweep = sweepOf(*readScenario(document).tracks.front());
        QCOMPARE(sweep.find(1, 0)->figures.duration, std::optional<Duration>(40s));
        QCOMPARE(sweep.find(4, 0)->figures.duration, std::optional<Duration>(10s));
    }

    void theSweepLeavesANamesakeInAnotherNamespaceAlone()
    {
        Track track = *readScenario(builtInDocument("one-replica")).tracks.front();
        const Value own = track.focus->tree;
        const Value namesake = own.withAt({"metadata", "namespace"}, Value::string("shop"));
        track.files["next.yaml"] = {own, namesake};
        const std::vector<Value> swept = filesWithBounds(track, {.surge = 3}).at("next.yaml");
        QCOMPARE(swept[0].at({"spec", "strategy", "rollingUpdate", "maxSurge"}).asNumber(), 3);
        QVERIFY(swept[1] == namesake);
    }

    void aSweepCanBeCancelled()
    {
        const Scenario scenario = readScenario(builtInDocument("gpu-8-on-10"));
        std::stop_source stop;
        QVERIFY_THROWS_EXCEPTION(Cancelled, sweepOf(*scenario.tracks.front(), stop.get_token(),
                                                    [&](std::size_t, const Trace&, const Summary&) {
                                                        stop.request_stop();
                                                    }));
    }

    void randomClustersKeepTheRules()
    {
        QRandomGenerator random(2026);
        for (int round = 0; round < 80; ++round) {
            const std::string text = randomGpuScenario(random);
            const auto story = storyOf(text);
            const PlayedTrack& played = story->track(0);
            QVERIFY2(laneFault(played).isEmpty(), qPrintable(laneFault(played) + text.c_str()));
            for (const ResourcePeak& peak : played.summary.resources) {
                const UsageOverTime use = usageOverTime(played.trace, played.lives, peak.resource);
                QVERIFY2(use.peakUntil(never).demanded == peak.peakDemand, text.c_str());
                QVERIFY2(std::ranges::max(use.levels, {}, &UsageLevel::occupied).occupied ==
                             peak.peakOccupied,
                         text.c_str());
            }
            const Frame& last = played.trace.lastFrame();
            const FreeCapacity room = freeCapacity(last, gpuResource);
            Amount explained = room.usable;
            for (const UnusableCapacity& part : room.unusable) {
                explained += part.amount;
            }
            QVERIFY2(explained == room.nominal, text.c_str());
            QVERIFY2(last.focused().counts.pending == 0 || room.usable == 0, text.c_str());
        }
    }
};

ROLLSCOPE_SUITE(TestCapacity)
#include "capacity_test.moc"
