#include "model/simulation/engine/simulate.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

class TestFittedCluster : public QObject {
    Q_OBJECT

private slots:
    void rollsToTheEnd_data();
    void rollsToTheEnd();
    void fitsWhatTheScriptReaches();
    void followsAJsonPatch();
    void fitsReleasesThatDrainSideBySide();
    void followsALineThatNamesNoNamespace();

    void holdsManyWorkloadsOfDifferentSizes();
    void anEmptyAffinityPlacesPodsAsNoneDoes();
    void hasExactlyTheGpusAskedFor_data();
    void hasExactlyTheGpusAskedFor();
};

namespace {

const QString probed = "readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 1},";

QString requesting(const QString& amounts)
{
    return probed + " resources: {limits: {" + amounts + "}},";
}

QString podRule(const QString& kind, const QString& app, const QString& key)
{
    return QString("affinity: {%1: {requiredDuringSchedulingIgnoredDuringExecution: "
                   "[{topologyKey: %3, labelSelector: {matchLabels: {app: %2}}}]}},")
        .arg(kind, app, key);
}

QString nodeRule(const QString& expressions)
{
    return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "
           "{nodeSelectorTerms: [{matchExpressions: [" +
           expressions + "]}]}}},";
}

QString spreadRule(const QString& key, const QString& extra = {})
{
    return QString(
               "topologySpreadConstraints: [{%2 maxSkew: 1, topologyKey: %1, whenUnsatisfiable: "
               "DoNotSchedule, labelSelector: {matchLabels: {app: api}}}],")
        .arg(key, extra);
}

/// Every track completes, and no Pod of any Deployment ever waits for a node.
void verifyNothingWaits(const Scenario& scenario)
{
    for (const auto& track : scenario.tracks) {
        const Trace trace = simulate(track);
        QCOMPARE(summarize(trace).figures.outcome, Outcome::Complete);
        std::size_t waiting = 0;
        forEachInstant(trace, [&](const Frame& frame) { waiting += frame.pendingPods.size(); });
        QCOMPARE(waiting, 0U);
    }
}

} // namespace

void TestFittedCluster::rollsToTheEnd_data()
{
    QTest::addColumn<QStringList>("objects");
    QTest::addColumn<int>("nodes");
    const auto row = [](const char* name, int nodes, int replicas, const QString& pod,
                        const QString& container = probed, const QStringList& others = {}) {
        const QString api =
            sampleDeployment("api", QString("replicas: %1,").arg(replicas), pod, container);
        QTest::newRow(name) << QStringList{api} + others << nodes;
    };
    row("nothing asked", 1, 4, "");
    row("more Pods than a node takes", 2, 60, "");
    row("large Pods", 3, 3, "", requesting("cpu: 48, memory: 300Gi, ephemeral-storage: 200Gi"));
    row("GPUs", 3, 3, "", requesting("nvidia.com/gpu: 3"));
    row("a selector", 1, 2, "nodeSelector: {pool: a},");
    row("selectors that agree share nodes", 1, 2, "nodeSelector: {pool: a},", probed,
        {sampleDeployment("b", "", "nodeSelector: {os: x},")});
    row("selectors that conflict do not", 2, 2, "nodeSelector: {pool: a},", probed,
        {sampleDeployment("b", "", "nodeSelector: {pool: b},")});
    row("every operator", 1, 2,
        nodeRule("{key: a, operator: In, values: [p, q]}, {key: a, operator: NotIn, values: [p]}, "
                 "{key: b, operator: Exists}, {key: c, operator: DoesNotExist}, {key: d, operator: "
                 "Gt, values: ['7']}"));
    row("a node by name", 1, 2, "nodeSelector: {kubernetes.io/hostname: edge},");
    row("a tenant on a named node", 2, 2, "", requesting("cpu: 2"),
        {"{apiVersion: v1, kind: Pod, metadata: {name: t}, spec: {nodeName: node-1, containers: "
         "[{name: c, image: i, resources: {requests: {cpu: 7}}}]}}"});
    row("spread over zones", 3, 5, spreadRule(zoneLabel), requesting("cpu: 2"));
    row("spread with minDomains", 5, 6, spreadRule(zoneLabel, "minDomains: 5,"));
    row("spread over named zones", 2, 4,
        spreadRule(zoneLabel) +
            nodeRule("{key: topology.kubernetes.io/zone, operator: In, values: [east, west]}"));
    row("one Pod a node", 5, 3, podRule("podAntiAffinity", "api", hostnameLabel));
    row("one Pod a node, with no probe to pace them", 6, 3,
        podRule("podAntiAffinity", "api", hostnameLabel), "");
    row("one Pod a zone", 5, 3, podRule("podAntiAffinity", "api", zoneLabel));
    row("one Pod a node, spread over zones", 6, 3,
        podRule("podAntiAffinity", "api", hostnameLabel) + spreadRule(zoneLabel));
    row("away from another Deployment", 3, 1, podRule("podAntiAffinity", "b", hostnameLabel),
        probed, {sampleDeployment("b")});
    row("a host port", 4, 2, "", probed + "ports: [{containerPort: 80, hostPort: 80}],");
    row("beside another Deployment", 1, 3, podRule("podAffinity", "b", zoneLabel), probed,
        {sampleDeployment("b")});
    row("beside a Pod that is not given", 1, 3, podRule("podAffinity", "cache", hostnameLabel));
    const auto nearNotBeside = [](const QString& near, const QString& apart) {
        return podRule("podAffinity", "db", near).chopped(2) + ", " +
               podRule("podAntiAffinity", "db", apart).section('{', 1);
    };
    row("in the zone of such a Pod, and not on its node", 2, 3,
        nearNotBeside(zoneLabel, hostnameLabel));
    row("in its region, and not in its zone", 2, 3,
        nearNotBeside("topology.kubernetes.io/region", zoneLabel));
    row("beside it, while another keeps away", 2, 1, podRule("podAffinity", "db", hostnameLabel),
        probed, {sampleDeployment("b", "", podRule("podAntiAffinity", "db", hostnameLabel))});
    row("in the zone of a Deployment on other nodes", 2, 1,
        podRule("podAffinity", "b", zoneLabel) + "nodeSelector: {pool: a},", probed,
        {sampleDeployment("b", "", "nodeSelector: {pool: b},")});
}

void TestFittedCluster::rollsToTheEnd()
{
    QFETCH(const QStringList, objects);
    QFETCH(const int, nodes);
    const Scenario scenario = readScenario(manifestsOf(objects));
    QCOMPARE(std::ssize(scenario.tracks.at(0)->nodes), nodes);
    verifyNothingWaits(scenario);
}

void TestFittedCluster::fitsWhatTheScriptReaches()
{
    const QString text = QString(R"(
objects: [%1]
files: {next.yaml: [%2]}
script:
  - {at: 5, run: kubectl apply -f next.yaml}
  - {at: 100, run: kubectl scale deployment api --replicas=9}
  - {at: 200, run: kubectl set resources deploy/api --limits=memory=40Gi}
  - at: 400
    run: |
      kubectl patch deploy/api -p '{"spec": {"template": {"spec": {"nodeSelector": {"disk": "ssd"}}}}}'
)")
                             .arg(sampleDeployment("api"),
                                  sampleDeployment("api", "", "", requesting("nvidia.com/gpu: 1")));
    const Scenario scenario = readScenario(documentOf(text.toStdString()));
    verifyNothingWaits(scenario);
    QCOMPARE(simulate(scenario.tracks.at(0)).lastFrame().revisions.size(), 4U);
}

void TestFittedCluster::followsAJsonPatch()
{
    const QString text = R"(
objects: [%1]
script:
  - at: 5
    run: |
      kubectl patch deploy/api --type=json -p '[{"op": "add", "path": "/spec/template/spec/nodeSelector", "value": {"disk": "ssd"}}]'
)";
    verifyNothingWaits(readScenario(documentOf(text.arg(sampleDeployment("api")).toStdString())));
}

void TestFittedCluster::fitsReleasesThatDrainSideBySide()
{
    QString text =
        "objects: [" +
        sampleDeployment("api", "", "terminationGracePeriodSeconds: 500,", requesting("cpu: 4")) +
        "]\nimages: {'api:v1': {drainSeconds: 500}}\nscript:\n";
    for (int release = 1; release <= 6; ++release) {
        text += QString("- {at: %1, run: kubectl rollout restart deploy/api}\n").arg(20 * release);
    }
    verifyNothingWaits(readScenario(documentOf(text.toStdString())));
}

void TestFittedCluster::holdsManyWorkloadsOfDifferentSizes()
{
    QStringList workloads;
    for (int index = 0; index < 120; ++index) {
        workloads << sampleDeployment(
            QString("app-%1").arg(index), "replicas: 3,", {},
            QString("resources: {requests: {cpu: %1}},").arg(1 + index % 7));
    }
    const Trace trace = simulate(readScenario(manifestsOf(workloads)).tracks.front());
    QVERIFY(trace.firstFrame().nodes.size() > 1);
    QVERIFY(trace.firstFrame().pendingPods.empty());
    for (const NodeState& node : trace.firstFrame().nodes) {
        QVERIFY(node.free(cpuResource) >= 0);
    }
    QVERIFY(trace.lastFrame().focused().rolledOut);
}

void TestFittedCluster::anEmptyAffinityPlacesPodsAsNoneDoes()
{
    const auto nodesWith = [](const QString& podSpec) {
        QStringList workloads;
        for (int index = 0; index < 120; ++index) {
            workloads << sampleDeployment(QString("app-%1").arg(index), "replicas: 3,", podSpec);
        }
        const Trace trace = simulate(readScenario(manifestsOf(workloads)).tracks.front());
        std::vector<std::optional<NodeId>> nodes;
        std::ranges::transform(trace.firstFrame().pods, std::back_inserter(nodes), &Pod::node);
        return nodes;
    };
    QCOMPARE(nodesWith("affinity: {},"), nodesWith(""));
}

void TestFittedCluster::followsALineThatNamesNoNamespace()
{
    const auto deployment = [](const std::string& name, const std::string& space) {
        return "- {apiVersion: apps/v1, kind: Deployment, metadata: {name: " + name +
               ", namespace: " + space +
               "}, spec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: "
               "a}}, spec: {containers: [{name: a, image: a, resources: {requests: {cpu: "
               "1}}}]}}}}\n";
    };
    for (const std::string name : {"api", "worker"}) {
        const Trace trace =
            traceOf("objects:\n" + deployment("api", "shop") + deployment("worker", "batch") +
                    "script: [{at: 5, run: kubectl scale deployment/" + name + " --replicas=20}]");
        QCOMPARE(trace.lastFrame().findWorkload(name)->counts.ready, 20);
    }
}

void TestFittedCluster::hasExactlyTheGpusAskedFor_data()
{
    QTest::addColumn<int>("gpus");
    QTest::addColumn<bool>("completes");
    QTest::newRow("none") << 0 << false;
    QTest::newRow("none spare") << 6 << false;
    QTest::newRow("too few spare for a Pod") << 7 << false;
    QTest::newRow("just enough to surge") << 8 << true;
    QTest::newRow("over several nodes") << 21 << true;
}

void TestFittedCluster::hasExactlyTheGpusAskedFor()
{
    QFETCH(const int, gpus);
    QFETCH(const bool, completes);
    Document document = manifestsOf(
        {sampleDeployment("api", "replicas: 3,", "", requesting("cpu: 12, nvidia.com/gpu: 2"))});
    document.overlay.gpus = gpus;
    const Scenario scenario = readScenario(document);
    Amount total = 0;
    for (const auto& node : scenario.tracks.at(0)->nodes) {
        total += node->allocatable.of(gpuResource);
    }
    QCOMPARE(total, gpus);
    QVERIFY(!scenario.tracks.at(0)->nodesAreGenerated);
    QCOMPARE(summarize(simulate(scenario.tracks.at(0))).figures.outcome == Outcome::Complete,
             completes);
}

ROLLSCOPE_SUITE(TestFittedCluster)
#include "fitted_cluster_test.moc"
