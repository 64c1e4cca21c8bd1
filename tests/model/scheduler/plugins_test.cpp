#include "model/explanation/wording/scheduling_words.h"
#include "model/explanation/wording/verdict_words.h"
#include "tests/model/scheduler/cycles.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

Q_DECLARE_METATYPE(ScaleUp)

class TestSchedulerPlugins : public QObject {
    Q_OBJECT

private slots:
    void nodeFilters_data();
    void nodeFilters();
    void neighbourFilters_data();
    void neighbourFilters() { nodeFilters(); }
    void scores_data();
    void scores();
    void messageSortsCountsAsText();
    void tieGoesToTheFirstNode();
    void loneNodeIsNotScored();
    void largeClusterIsSampled();
    void terminatingPodsHoldRoom();
    void oversizedPodIsToldNotToWait();
};

namespace {

QString plainNode(const QString& name, const QString& fields = {})
{
    return QString("{name: %1, %2 allocatable: {cpu: 2, memory: 4Gi}},").arg(name, fields);
}

QString zonedNode(const QString& name, const QString& zone)
{
    return plainNode(name, QString("labels: {topology.kubernetes.io/zone: %1},").arg(zone));
}

QString taintedNode(const QString& name, const QString& effect)
{
    return plainNode(name, QString("taints: [{key: team, value: ml, effect: %1}],").arg(effect));
}

QString asking(const QString& requests)
{
    return QString("resources: {requests: {%1}},").arg(requests);
}

QString podTerm(const QString& app, const QString& key = "kubernetes.io/hostname",
                const QString& fields = {})
{
    return QString("{%1 topologyKey: %2, labelSelector: {matchLabels: {app: %3}}}")
        .arg(fields, key, app);
}

QString requiring(const QString& kind, const QString& terms)
{
    return QString("affinity: {%1: {requiredDuringSchedulingIgnoredDuringExecution: %2}},")
        .arg(kind, terms);
}

QString preferring(const QString& kind, const QString& terms)
{
    return QString("affinity: {%1: {preferredDuringSchedulingIgnoredDuringExecution: [%2]}},")
        .arg(kind, terms);
}

QString zoneSpread(const QString& when, const QString& fields = {})
{
    return QString("topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: %1, %2 topologyKey:"
                   " topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: api}}}],")
        .arg(when, fields);
}

void pluginRow(const char* name, const ScaleUp& scaleUp, const QString& expected)
{
    QTest::newRow(name) << scaleUp << expected;
}

void addPluginColumns()
{
    QTest::addColumn<ScaleUp>("scaleUp");
    QTest::addColumn<QString>("expected");
}

const QString twoPlainNodes = plainNode("a") + plainNode("b");
const QString threeZonedNodes = zonedNode("a", "x") + zonedNode("b", "x") + zonedNode("c", "z");
const QString secondRevision = "{at: 50, run: 'kubectl set image deployment/api api=api:v2'}";

} // namespace

void TestSchedulerPlugins::nodeFilters_data()
{
    addPluginColumns();
    const QString cordoned = plainNode("a", "unschedulable: true,");
    pluginRow("a node that does not exist", {plainNode("a"), "nodeName: z,"},
              "Wrong name: the Pod asks for z");
    pluginRow("a cordon", {cordoned}, "Cordoned: it takes no new Pods");
    pluginRow("a tolerated cordon", {cordoned, "tolerations: [{operator: Exists}],"}, "fits");
    const QString tainted = taintedNode("a", "NoSchedule") + taintedNode("b", "NoExecute") +
                            taintedNode("c", "PreferNoSchedule");
    pluginRow(
        "only hard taints filter", {tainted},
        "Untolerated taint: team=ml:NoSchedule | Untolerated taint: team=ml:NoExecute | fits");
    pluginRow("a toleration is for one effect",
              {tainted, "tolerations: [{key: team, value: ml, effect: NoSchedule}],"},
              "fits | Untolerated taint: team=ml:NoExecute | fits");
    const QString disks =
        plainNode("a", "labels: {disk: ssd},") + plainNode("b", "labels: {disk: hdd},");
    pluginRow("a node selector", {disks + plainNode("c"), "nodeSelector: {disk: ssd},"},
              "fits | Wrong labels: needs disk=ssd, has hdd | "
              "Wrong labels: needs disk=ssd, has no such label");
    pluginRow("any one affinity term is enough",
              {disks, requiring("nodeAffinity",
                                "{nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In,"
                                " values: [ssd]}]}, {matchFields: [{key: metadata.name, operator:"
                                " In, values: [b]}]}]}")},
              "fits | fits");
    const QString port = "ports: [{containerPort: 80, hostPort: 80, %1}],";
    pluginRow("a host port is per protocol and address",
              {twoPlainNodes + plainNode("c"), "", port.arg("hostIP: 10.0.0.1"),
               tenant("web", "a", "", port.arg("protocol: TCP")) +
                   tenant("dns", "b", "", port.arg("protocol: UDP")) +
                   tenant("lan", "c", "", port.arg("hostIP: 10.0.0.2"))},
              "Host port taken: the Pod web holds 80/TCP | fits | fits");
    pluginRow("an exact fit passes",
              {twoPlainNodes, "", asking("cpu: 500m"),
               tenant("big", "a", "", asking("cpu: 1800m")) +
                   tenant("small", "b", "", asking("cpu: 1500m"))},
              "Insufficient cpu: needs 500m CPU, 200m free | fits");
    pluginRow("every lack is named", {plainNode("a"), "", asking("cpu: 3, memory: 5Gi")},
              "Insufficient cpu and memory: needs 3 CPU, 2 free; needs 5Gi memory, 4Gi free");
    pluginRow("a limit stands in for a request",
              {plainNode("a"), "", "resources: {limits: {nvidia.com/gpu: 1}},"},
              "Insufficient nvidia.com/gpu: needs 1 GPU, none free");
    pluginRow("an init container needs room too",
              {plainNode("a"), "initContainers: [{" + asking("cpu: 3") + " name: i, image: i}],"},
              "Insufficient cpu: needs 3 CPU, 2 free");
    pluginRow("the number of Pods is limited",
              {"{name: a, allocatable: {cpu: 2, memory: 4Gi, pods: 1}}", "", "", tenant("x", "a")},
              "Too many pods: is at its Pod limit");
    pluginRow("only the first failure is reported", {cordoned, "", asking("cpu: 3")},
              "Cordoned: it takes no new Pods");
}

void TestSchedulerPlugins::nodeFilters()
{
    QFETCH(ScaleUp, scaleUp);
    QFETCH(QString, expected);
    const std::vector<Cycle> cycles = cyclesOf(scaleUp);
    QVERIFY(!cycles.empty());
    // Of a rollout, the first new Pod's attempt.
    const Cycle& cycle = cycles.at(static_cast<std::size_t>(scaleUp.replicas) -
                                   (scaleUp.laterScript.isEmpty() ? 1 : 0));
    QStringList verdicts;
    for (const NodeVerdict& verdict : cycle.attempt.verdicts) {
        verdicts.append(QString::fromStdString(
            verdict.filterFailure ? filterFailureTitle(*verdict.filterFailure) + ": " +
                                        filterFailureText(cycle.before, *verdict.filterFailure)
                                  : "fits"));
    }
    QCOMPARE(verdicts.join(" | "), expected);
}

void TestSchedulerPlugins::neighbourFilters_data()
{
    addPluginColumns();
    const QString zone = "topology.kubernetes.io/zone";
    const QString mount = "volumes: [{name: d, persistentVolumeClaim: {claimName: data}}],";
    const QString claim = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data},"
                          " spec: {accessModes: [%1], resources: {requests: {storage: 1Gi}}}},";
    const QString inUse = "Volume in use: the Pod db holds the claim data";
    pluginRow("a single-Pod claim blocks every node",
              {twoPlainNodes, mount, "", claim.arg("ReadWriteOncePod") + tenant("db", "a", mount)},
              inUse + " | " + inUse);
    pluginRow("a single-node claim is no filter",
              {twoPlainNodes, mount, "", claim.arg("ReadWriteOnce") + tenant("db", "a", mount)},
              "fits | fits");

    const QString hard = zoneSpread("DoNotSchedule");
    const QString skewed = "Uneven spread: x would have 2 and the emptiest zone 0: over maxSkew 1";
    const QString oneZone = zonedNode("a", "x");
    pluginRow("spread counts the whole zone", {threeZonedNodes + plainNode("d"), hard, "", "", 2},
              skewed + " | " + skewed + " | fits | No topology label: it lacks " + zone);
    pluginRow("one domain is never skewed", {oneZone, hard, "", "", 2}, "fits");
    pluginRow("too few domains count as an empty one",
              {oneZone, zoneSpread("DoNotSchedule", "minDomains: 2,"), "", "", 2}, skewed);
    const QString withTaintedZone =
        oneZone +
        plainNode("b", "labels: {" + zone + ": z}, taints: [{key: k, effect: NoExecute}],");
    pluginRow("a tainted zone still counts", {withTaintedZone, hard, "", "", 2},
              skewed + " | Untolerated taint: k:NoExecute");
    pluginRow("unless taints are honoured",
              {withTaintedZone, zoneSpread("DoNotSchedule", "nodeTaintsPolicy: Honor,"), "", "", 2},
              "fits | Untolerated taint: k:NoExecute");
    pluginRow("spread counts old revisions", {threeZonedNodes, hard, "", "", 1, secondRevision},
              skewed + " | " + skewed + " | fits");
    pluginRow("matchLabelKeys counts one revision",
              {threeZonedNodes, zoneSpread("DoNotSchedule", "matchLabelKeys: [pod-template-hash],"),
               "", "", 1, secondRevision},
              "fits | fits | fits");

    pluginRow("affinity reaches the whole zone",
              {threeZonedNodes, requiring("podAffinity", "[" + podTerm("db", zone) + "]"), "",
               tenant("db", "a")},
              "fits | fits | Pod affinity: its zone has no Pod that matches app=db");
    const QString together = requiring("podAffinity", "[" + podTerm("api") + "]");
    pluginRow("the first of a group goes anywhere", {twoPlainNodes, together}, "fits | fits");
    pluginRow("the second follows it", {twoPlainNodes, together, "", "", 2},
              "fits | Pod affinity: its node has no Pod that matches app=api");
    const QString repelled = "Anti-affinity: the Pod db is in this zone";
    pluginRow("anti-affinity names the Pod",
              {threeZonedNodes, requiring("podAntiAffinity", "[" + podTerm("db", zone) + "]"), "",
               tenant("web", "a") + tenant("db", "b")},
              repelled + " | " + repelled + " | fits");
    pluginRow("a tenant has its own anti-affinity",
              {twoPlainNodes, "", "",
               tenant("db", "a", requiring("podAntiAffinity", "[" + podTerm("api") + "]"))},
              "Another Pod's anti-affinity: the Pod db keeps such Pods out of its node | fits");
    pluginRow("a term for another namespace misses",
              {twoPlainNodes,
               requiring("podAntiAffinity",
                         "[" + podTerm("db", hostnameLabel, "namespaces: [other],") + "]"),
               "", tenant("db", "a")},
              "fits | fits");
}

void TestSchedulerPlugins::scores_data()
{
    addPluginColumns();
    pluginRow("soft taints", {taintedNode("a", "PreferNoSchedule") + plainNode("b")},
              "TaintToleration 0 300");
    const QString wanting = "{weight: %1, preference: {matchExpressions: [{key: %2, operator: "
                            "Exists}]}},";
    pluginRow("preferred labels, against the best node",
              {plainNode("a", "labels: {ssd: a, new: a},") + plainNode("b", "labels: {ssd: a},") +
                   plainNode("c"),
               preferring("nodeAffinity", wanting.arg(10).arg("ssd") + wanting.arg(20).arg("new"))},
              "NodeAffinity 200 66 0");
    const ScaleUp loaded{twoPlainNodes, "", asking("cpu: 500m, memory: 512Mi"),
                         tenant("cache", "a", "", asking("cpu: 1, memory: 1Gi"))};
    pluginRow("room left", loaded, "NodeResourcesFit 43 81");
    pluginRow("balance", loaded, "NodeResourcesBalancedAllocation 81 93");
    const ScaleUp modest{twoPlainNodes, "", "", tenant("cache", "a")};
    pluginRow("an unset request counts 100m and 200Mi", modest, "NodeResourcesFit 90 95");
    pluginRow("no request, no balance", modest, "NodeResourcesBalancedAllocation");
    pluginRow("the default spread", {twoPlainNodes, "", "", "", 2}, "PodTopologySpread 132 200");
    pluginRow("the default spread is by zone too", {threeZonedNodes, "", "", "", 2},
              "PodTopologySpread 132 176 200");
    pluginRow("a node without the key of a soft constraint scores 0",
              {zonedNode("a", "x") + plainNode("b"), zoneSpread("ScheduleAnyway")},
              "PodTopologySpread 200 0");
    pluginRow("hard constraints alone skip spread", {threeZonedNodes, zoneSpread("DoNotSchedule")},
              "PodTopologySpread");
    const QString weighted = "{weight: %1, podAffinityTerm: %2},";
    pluginRow("preferred anti-affinity adds up",
              {twoPlainNodes + plainNode("c"),
               preferring("podAntiAffinity", weighted.arg(30).arg(podTerm("db")) +
                                                 weighted.arg(10).arg(podTerm("web"))),
               "", tenant("db", "a") + tenant("web", "b")},
              "InterPodAffinity 0 132 200");
    pluginRow("a tenant that requires the Pod draws it",
              {twoPlainNodes, "", "",
               tenant("db", "b", requiring("podAffinity", "[" + podTerm("api") + "]"))},
              "InterPodAffinity 0 200");
}

void TestSchedulerPlugins::scores()
{
    QFETCH(ScaleUp, scaleUp);
    QFETCH(QString, expected);
    const Attempt attempt = cyclesOf(scaleUp).back().attempt;
    const QString plugin = expected.section(' ', 0, 0);
    QString actual = plugin;
    for (std::size_t column = 0; column < attempt.columns.size(); ++column) {
        for (const NodeVerdict& verdict : attempt.verdicts) {
            const std::string points = std::to_string(verdict.parts[column].points);
            QCOMPARE(scoreCalculation(attempt, verdict.node, column).back().result, points);
            if (attempt.columns[column].name == plugin.toStdString()) {
                actual += ' ' + QString::fromStdString(points);
            }
        }
    }
    QCOMPARE(actual, expected);
}

void TestSchedulerPlugins::messageSortsCountsAsText()
{
    const ScaleUp scaleUp{plainNode("closed", "count: 2, unschedulable: true,") +
                              plainNode("open", "count: 10,"),
                          "", asking("cpu: 3, memory: 5Gi")};
    QCOMPARE(cyclesOf(scaleUp).back().attempt.decision.failure.message(),
             "0/12 nodes are available: 10 Insufficient cpu, 10 Insufficient memory, "
             "2 node(s) were unschedulable.");
}

void TestSchedulerPlugins::tieGoesToTheFirstNode()
{
    const auto [before, attempt] = cyclesOf({plainNode("b") + plainNode("a")}).back();
    QCOMPARE(attempt.decision.node, NodeId{0});
    QVERIFY(attempt.decision.tieBroken);
    QVERIFY(!attempt.decidingColumn);
    QVERIFY(explainScore(before, attempt).why.find("at random between b and a") !=
            std::string::npos);
}

void TestSchedulerPlugins::loneNodeIsNotScored()
{
    const auto [before, attempt] =
        cyclesOf({taintedNode("a", "NoSchedule") + plainNode("b")}).back();
    QCOMPARE(attempt.decision.node, NodeId{1});
    QVERIFY(attempt.columns.empty());
    QVERIFY(explainScore(before, attempt).headline.starts_with("b is the only node"));
}

void TestSchedulerPlugins::largeClusterIsSampled()
{
    // 48% of 250 nodes is 120.
    const std::vector<Cycle> cycles = cyclesOf({plainNode("node", "count: 250,"), "", "", "", 3});
    QCOMPARE(cycles.size(), 3U);
    QCOMPARE(cycles[0].attempt.decision.feasibleNodes, 120);
    QVERIFY(!cycles[0].attempt.verdicts[NodeId{120}].examined);
    QCOMPARE(cycles[1].attempt.decision.node, NodeId{120});
    // The third wraps round, and of the nodes that tie takes the first in file order.
    QCOMPARE(cycles[2].attempt.decision.node, NodeId{1});
    QCOMPARE(cycles[2].attempt.decision.resumeAt, NodeId{110});
}

void TestSchedulerPlugins::terminatingPodsHoldRoom()
{
    const std::vector<Cycle> cycles =
        cyclesOf({plainNode("a"), "", asking("cpu: 500m"), "", 4, secondRevision});
    const Explanation noFit = explainNoFit(cycles.at(5).before, cycles.at(5).attempt);
    QCOMPARE(noFit.headline, "Demand is 3 CPUs and the cluster has 2");
    QCOMPARE(noFit.why, "One v1 Pod no longer counts against maxSurge, but holds its CPU for "
                        "another 20 s. “0/1 nodes are available: 1 Insufficient cpu.”");
}

void TestSchedulerPlugins::oversizedPodIsToldNotToWait()
{
    const auto [before, attempt] = cyclesOf({twoPlainNodes, "", asking("memory: 5Gi")}).back();
    QVERIFY(explainNoFit(before, attempt).why.starts_with("It would not fit even on an empty one"));
}

ROLLSCOPE_SUITE(TestSchedulerPlugins)
#include "plugins_test.moc"
