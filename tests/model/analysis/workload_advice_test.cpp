#include "model/editing/pitfalls.h"
#include "model/explanation/report/plan_report.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using testing::Sketch;

namespace {

const QString daemonSurge = "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}},";
const QString mostOfANode = testing::everySecond + "resources: {requests: {cpu: 3}},";
const QString mountsData = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],";
const QString oneNodeClaim = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: "
                             "data}, spec: {accessModes: [ReadWriteOnce]}},";

QString sketchOfKind(const QString& kind, const Sketch& sketch)
{
    return QString::fromStdString(sketch.text())
        .replace("kind: Deployment", "kind: " + kind)
        .replace("deployment/api", kind.toLower() + "/api");
}

void addKindAdviceRow(const char* name, const QString& kind, const Sketch& sketch,
                      const QString& words)
{
    QTest::newRow(name) << sketchOfKind(kind, sketch) << words;
}

} // namespace

/// Advice on a StatefulSet or a DaemonSet offers only what that kind can do.
class TestWorkloadAdvice : public QObject {
    Q_OBJECT

private slots:
    void aFindingIsInItsOwnTerms_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("words");
        addKindAdviceRow("no room to surge", "DaemonSet",
                         {.spec = daemonSurge, .container = mostOfANode}, "Set maxSurge to 0");
        addKindAdviceRow("too large for its node", "DaemonSet",
                         {.container = "resources: {requests: {cpu: 5}},"}, "nodeSelector");
        addKindAdviceRow("a node that another fills", "DaemonSet",
                         {.container = mostOfANode,
                          .objects = "{apiVersion: v1, kind: Pod, metadata: {name: job}, spec: "
                                     "{nodeName: node-2, containers: [{name: c, image: c, "
                                     "resources: {requests: {cpu: 2}}}]}},"},
                         "move other Pods off node-2");
        addKindAdviceRow(
            "a host port", "DaemonSet",
            {.spec = daemonSurge, .container = "ports: [{containerPort: 80, hostPort: 80}],"},
            "kept off its node");
        addKindAdviceRow("one volume for every node", "DaemonSet",
                         {.pod = mountsData, .objects = oneNodeClaim}, "hostPath");
        addKindAdviceRow("one lock for every node", "DaemonSet",
                         {.v1 = "exclusive: leader", .script = ""}, "on one node");
        addKindAdviceRow("a lost node", "DaemonSet",
                         {.script = "{at: 1, event: {nodeLost: node-1}},"},
                         "kubectl delete node node-1");
        addKindAdviceRow("a fix that needs a deletion", "StatefulSet",
                         {.spec = "replicas: 2,",
                          .pod = "nodeSelector: {a: b},",
                          .nodes = "{name: node, allocatable: {cpu: 4}},",
                          .script = ""},
                         "delete this Pod too");
        addKindAdviceRow("one volume for every ordinal", "StatefulSet",
                         {.spec = "replicas: 2,",
                          .pod = mountsData,
                          .container = mostOfANode,
                          .objects = oneNodeClaim},
                         "volumeClaimTemplates");
    }

    void aFindingIsInItsOwnTerms()
    {
        QFETCH(QString, text);
        QFETCH(QString, words);
        const Trace trace = testing::traceOf(text.toStdString());
        QString said;
        for (const Finding& finding : diagnose(trace.lastFrame()).findings) {
            const Advice advice = adviceOn(trace.lastFrame(), finding);
            said += QString::fromStdString(advice.headline + ". " + advice.why + ' ' + advice.fix);
        }
        QVERIFY2(said.contains(words), qPrintable(said));
        if (text.contains("DaemonSet")) {
            QVERIFY2(!said.contains("add a node", Qt::CaseInsensitive), qPrintable(said));
        }
        for (const char* foreign : {"Deployment", "Recreate", "replica", "deadline"}) {
            QVERIFY2(!said.contains(foreign, Qt::CaseInsensitive), qPrintable(said));
        }
    }

    void aDaemonSetWithoutRoomIsToldToDropItsSurge()
    {
        const std::string text =
            sketchOfKind("DaemonSet", {.spec = daemonSurge, .container = mostOfANode})
                .toStdString();
        const std::vector<Pitfall> pitfalls = pitfallsOf(testing::traceOf(text), {});
        const auto found =
            std::ranges::find(pitfalls, Pitfall::Kind::NoRoomToSurge, &Pitfall::kind);
        QVERIFY(found != pitfalls.end() && found->comparison);
        QCOMPARE(found->fixed->bounds(), (Bounds{2, 0, 1}));
        const QString plan =
            QString::fromStdString(planReport(readScenario(testing::documentOf(text)), {}).text);
        QVERIFY2(plan.simplified().contains("3 CPUs free for a new Pod on every node"),
                 qPrintable(plan));
    }

    void claimsAreAssumedToMountOnAnyNode()
    {
        const auto saysSo = [](const QString& spec) {
            const auto story =
                testing::storyOf(sketchOfKind("StatefulSet", {.spec = spec}).toStdString());
            return std::ranges::any_of(story->notes(), [](const Note& note) {
                return note.field.path == "spec.volumeClaimTemplates" && !note.decisive;
            });
        };
        QVERIFY(!saysSo(""));
        QVERIFY(saysSo("volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: "
                       "[ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}],"));
    }
};

ROLLSCOPE_SUITE(TestWorkloadAdvice)
#include "workload_advice_test.moc"
