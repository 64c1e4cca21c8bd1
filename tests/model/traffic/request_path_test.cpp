#include "model/editing/knobs.h"
#include "model/editing/scenario_text.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/ports.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/engine/simulate.h"
#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

/// Ports, proxies and the times of a Pod's other containers. The values are model-labelled.
class TestRequestPath : public QObject {
    Q_OBJECT

private slots:
    void servicePorts_data();
    void servicePorts();
    void aPortThatMovesIsWrong();
    void aManagementPortIsNoEvidence();
    void aPortTakenOnTrustGetsANote();
    void containersInThePath_data();
    void containersInThePath();
    void probePorts_data();
    void probePorts();
    void aProbeAnsweredByALaterContainerPassesOnTime();
    void requestsAreInFlightAtTheStart();
    void startIsOnlyForMainContainers();
    void aHookCanBeGivenItsLength();
};

namespace {

QString servicePortsOf(const QString& ports)
{
    return "{apiVersion: v1, kind: Service, metadata: {name: api}, spec: {selector: {app: api}, "
           "ports: [" +
           ports + "]}},";
}

QString probeOn(const QString& kind, const QString& port)
{
    return QString("%1Probe: {httpGet: {port: %2}, periodSeconds: 1},").arg(kind, port);
}

/// Adds a container named `proxy`, with these fields.
Trace traceWithSecondContainer(const Sketch& sketch, const QString& fields)
{
    return traceOf(
        QString::fromStdString(sketch.text())
            .replace("name: main, image: 'api:v1'}",
                     "name: main, image: 'api:v1'}, {" + fields + " name: proxy, image: proxy}")
            .toStdString());
}

Answer lastAnswer(const Trace& trace)
{
    const Frame& frame = trace.lastFrame();
    return requestResultOf(frame,
                           frame.pods[frame.revisions[*frame.focused().current].pods.front()]);
}

std::optional<double> readyAt(const Trace& trace)
{
    const Pod& pod = trace.lastFrame().pods[PodId{1}];
    return pod.ready ? std::optional(toSeconds(pod.readySince)) : std::nullopt;
}

} // namespace

void TestRequestPath::servicePorts_data()
{
    QTest::addColumn<QString>("service");
    QTest::addColumn<QString>("container");
    QTest::addColumn<QString>("image");
    QTest::addColumn<bool>("isServed");
    const auto row = [](const char* name, const QString& service, const QString& container,
                        bool isServed, const QString& image = {}) {
        QTest::newRow(name) << service << container << image << isServed;
    };
    const QString http = "ports: [{name: http, containerPort: 80}],";
    const QString metrics = "ports: [{name: metrics, containerPort: 80}],";
    row("by name", "{port: 1, targetPort: http}", http, true);
    row("by a name that the Pod lacks", "{port: 1, targetPort: web}", http, false);
    row("nothing is declared", "{port: 81}", "", true);
    row("another is only declared", "{port: 81}", http, true);
    row("another is only probed", "{port: 81}", everySecond, true);
    row("another is declared and probed", "{port: 81}", http + everySecond, true);
    row("only a metrics port is declared", "{port: 81}", metrics + everySecond, true);
    row("the image states another", "{port: 80}", http, false, "port: 81");
    row("the image states several", "{port: 82}", http, true, "port: [81, 82]");
    row("one of two ports works", "{name: a, port: 81}, {name: b, port: 80}", http + everySecond,
        true);
    row("only the metrics port works",
        "{name: metrics, port: 80}, {name: b, port: 1, targetPort: web}", metrics, false);
}

void TestRequestPath::servicePorts()
{
    QFETCH(const QString, service);
    QFETCH(const QString, container);
    QFETCH(const QString, image);
    QFETCH(const bool, isServed);
    const Sketch sketch{
        .container = container, .v1 = image, .objects = servicePortsOf(service), .script = ""};
    QCOMPARE(lastAnswer(sketch.trace()), isServed ? Answer::Served : Answer::WrongPort);
}

void TestRequestPath::aPortThatMovesIsWrong()
{
    for (
        const QString line :
        {R"(deploy/api --type=json -p ''[{"op": "replace", "path": "/spec/template/spec/containers/0/ports/0/containerPort", "value": 81}]'')",
         R"(service/api -p ''{"spec": {"ports": [{"port": 80, "targetPort": 81}]}}'')"}) {
        const Sketch sketch{.container = "ports: [{containerPort: 80}],",
                            .objects = servicePortsOf("{port: 80}"),
                            .script = "{at: 5, run: 'kubectl patch " + line + "'}"};
        QCOMPARE(lastAnswer(sketch.trace()), Answer::WrongPort);
    }
}

void TestRequestPath::aManagementPortIsNoEvidence()
{
    const QString service = servicePortsOf("{port: 80}");
    Sketch sketch{.container = "ports: [{containerPort: 81}]," + probeOn("readiness", "81"),
                  .objects = service};
    const auto story = storyOf(sketch.text());
    QVERIFY(!story->track(0).summary.figures.downAtEnd);
    QVERIFY(std::ranges::any_of(story->notes(), [](const Note& note) {
        return note.kind == Note::Kind::Assumed &&
               note.text.find("port 80 in api") != std::string::npos;
    }));

    // A Service that the run adds has never been seen to work.
    sketch.objects.clear();
    sketch.script = "{at: 5, run: kubectl apply -f next.yaml},";
    sketch.more = "files: {next.yaml: [" + service + "]}";
    const Trace trace = sketch.trace();
    const Frame& last = trace.lastFrame();
    QVERIFY(!entryContainer(last, last.pods[PodId{0}], last.find<Service>("api", "default")));
}

void TestRequestPath::aPortTakenOnTrustGetsANote()
{
    const auto hasNote = [](const Sketch& sketch) {
        const Scenario scenario = readScenario(documentOf(sketch.text()));
        return std::ranges::any_of(
            notesOf(scenario, simulate(scenario.tracks.at(0))),
            [](const Note& note) { return note.text.find("port 80 in api") != std::string::npos; });
    };
    QVERIFY(hasNote({.container = "", .objects = servicePortsOf("{port: 80}")}));
    QVERIFY(hasNote({.container = everySecond + "ports: [{containerPort: 81}],"}));
    QVERIFY(!hasNote({.container = everySecond + "ports: [{containerPort: 80}],",
                      .objects = servicePortsOf("{port: 80}")}));
}

void TestRequestPath::containersInThePath_data()
{
    QTest::addColumn<int>("target");
    QTest::addColumn<QString>("proxy");
    QTest::addColumn<QString>("image");
    QTest::addColumn<QString>("harm");
    // The old Pod is deleted at 15 s, and is sent requests until 18 s. Each takes 4 s.
    const QString hook = "lifecycle: {preStop: {sleep: {seconds: 10}}},";
    QTest::newRow("a proxy without a hook") << 90 << "" << "" << "3 failed, 2 cut";
    QTest::newRow("a proxy with a hook") << 90 << hook << "" << "0 failed, 0 cut";
    QTest::newRow("a helper outside the path") << 80 << "" << "" << "0 failed, 0 cut";
    QTest::newRow("a helper that is needed") << 80 << "" << "needs: [proxy]" << "3 failed, 2 cut";
}

void TestRequestPath::containersInThePath()
{
    QFETCH(const int, target);
    QFETCH(const QString, proxy);
    QFETCH(const QString, image);
    const Sketch sketch{
        .container = everySecond + "lifecycle: {preStop: {sleep: {seconds: 10}}},",
        .v1 = image,
        .objects = servicePortsOf(QString("{port: %1}").arg(target)),
        .more = "traffic: {requestsPerSecond: 1, requestSeconds: 4, endpointLagSeconds: 3}"};
    const RequestTotals totals =
        *traceWithSecondContainer(sketch, proxy + "ports: [{containerPort: 90}],").requests();
    QTEST(QString("%1 failed, %2 cut").arg(totals.failed).arg(totals.cut), "harm");
}

void TestRequestPath::probePorts_data()
{
    QTest::addColumn<QString>("probes");
    QTest::addColumn<bool>("everReady");
    QTest::addColumn<bool>("restarts");
    QTest::addColumn<QString>("causes");
    const QString ready = probeOn("readiness", "80");
    const QString late = "livenessProbe: {tcpSocket: {port: %1}, initialDelaySeconds: 20},";
    QTest::newRow("readiness on its port") << ready << true << false << "";
    QTest::newRow("readiness elsewhere")
        << probeOn("readiness", "81") << false << false << "readiness";
    QTest::newRow("readiness by the name of another")
        << probeOn("readiness", "old") << false << false << "readiness";
    QTest::newRow("readiness by an unknown name")
        << probeOn("readiness", "web") << false << false << "readiness";
    QTest::newRow("readiness on the proxy's") << probeOn("readiness", "90") << true << false << "";
    QTest::newRow("readiness by the proxy's name")
        << probeOn("readiness", "proxy") << false << false << "readiness";
    QTest::newRow("liveness elsewhere") << ready + late.arg(81) << true << true << "liveness";
    QTest::newRow("liveness by an unknown name") << ready + late.arg("web") << true << false << "";
    QTest::newRow("startup elsewhere") << probeOn("startup", "81") << false << true << "liveness";
    QTest::newRow("startup by an unknown name")
        << probeOn("startup", "web") << false << false << "readiness";
}

void TestRequestPath::probePorts()
{
    QFETCH(const QString, probes);
    const Sketch sketch{.container = probes + "ports: [{name: old, containerPort: 81}],",
                        .v2 = "port: 80",
                        .more = "until: 100"};
    const Trace trace =
        traceWithSecondContainer(sketch, "ports: [{name: proxy, containerPort: 90}],");
    const Pod& pod = trace.lastFrame().pods[PodId{1}];
    QTEST(pod.wasEverReady, "everReady");
    QTEST(pod.restarts() > 0, "restarts");
    QTEST(causesAt(trace.lastFrame()), "causes");
    for (const Finding& finding : diagnose(trace.lastFrame(), pod)) {
        QCOMPARE(finding.kind, FindingKind::ProbePort);
        QVERIFY(adviceOn(trace.lastFrame(), finding).field->path.ends_with("Probe"));
    }
}

void TestRequestPath::aProbeAnsweredByALaterContainerPassesOnTime()
{
    const Sketch sketch{.container = probeOn("readiness", "90"),
                        .images = "proxy: {startSeconds: 20}"};
    QCOMPARE(readyAt(traceWithSecondContainer(sketch, "ports: [{containerPort: 90}],")), 25);
}

void TestRequestPath::requestsAreInFlightAtTheStart()
{
    const Sketch sketch{
        .v1 = "drainSeconds: 10",
        .script = "{at: 0, run: kubectl scale deploy/api --replicas=0}",
        .more = "traffic: {requestsPerSecond: 1, requestSeconds: 60, retries: 1}\nuntil: 20"};
    // Those of -59 s to -1 s are in flight, and ten of them end within the drain.
    const RequestTotals totals = *sketch.trace().requests();
    QCOMPARE(totals.arrived, 59 + 20);
    QCOMPARE(totals.completed, 10);
    QCOMPARE(totals.interrupted, 49);
    QCOMPARE(totals.cut, 0);
    QCOMPARE(totals.failed, 49 + 20);
}

void TestRequestPath::startIsOnlyForMainContainers()
{
    const Sketch sketch{.pod =
                            "initContainers: [{name: a, image: tool}, {name: b, image: 'api:v1'}],",
                        .v1 = "startSeconds: 3",
                        .script = "{at: 5, run: kubectl rollout restart deploy/api}"};
    Document document = documentOf(sketch.text());
    document.overlay.start = 100s;
    QCOMPARE(readyAt(simulate(readScenario(document).tracks.at(0))), 5 + 10 + 3 + 100);
    QCOMPARE(readyAt(traceOf(scenarioText(document, Syntax::Yaml))), 5 + 10 + 3 + 100);

    const Document written = documentOf(sketch.text());
    const Document turned = Knobs(written).documentWith(Knob::StartTime, {}, {100});
    QCOMPARE(readyAt(simulate(readScenario(turned).tracks.at(0))), 5 + 10 + 3 + 100);
    QCOMPARE(Knobs(turned).documentWith(Knob::StartTime, {}, {3}).sources.at(0)->text,
             sketch.text());
}

void TestRequestPath::aHookCanBeGivenItsLength()
{
    const auto hookLength = [](const QString& hook) {
        const Sketch sketch{
            .container = everySecond + hook, .v1 = "preStopSeconds: 12", .more = "until: 15"};
        const Frame stopping = sketch.trace().lastFrame();
        const StopPlan plan = *stopping.mainProgramOf(stopping.pods[PodId{0}]).stop;
        return toSeconds(plan.sigterm - plan.began);
    };
    QCOMPARE(hookLength("lifecycle: {preStop: {exec: {command: [/drain]}}},"), 12);
    QCOMPARE(hookLength("lifecycle: {preStop: {sleep: {seconds: 5}}},"), 5);
    QCOMPARE(hookLength(""), 0);
}

ROLLSCOPE_SUITE(TestRequestPath)
#include "request_path_test.moc"
