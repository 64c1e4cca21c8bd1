#include "model/editing/edits.h"
#include "model/editing/scenario_text.h"
#include "model/explanation/report/run_report.h"
#include "model/kubernetes/kubectl/event_log.h"
#include "model/kubernetes/kubectl/kubectl.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/load/read_scenario.h"
#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QRegularExpression>
#include <QTest>

#include <fmt/format.h>

#include <algorithm>
#include <random>

using namespace rollscope;
using namespace rollscope::testing;

namespace {

/// What kubectl would print of a simulated cluster at some time.
QString dumpAt(const Trace& trace, Time time,
               const std::string& kinds = "deploy,sts,ds,rs,pods,events,nodes")
{
    EventLog events(trace, trace.eventCountAt(time));
    return QString::fromStdString(
        runKubectl("kubectl get " + kinds + " -A -o yaml", frameAt(trace, time), &events)
            .command.output);
}

QString realDump(const QString& capture)
{
    return QString::fromStdString(fileText("tests/cases/captures/" + capture + "/during.yaml"));
}

QString withoutKinds(const QString& dump, const QStringList& kinds)
{
    QStringList items = dump.split("\n- ");
    items.removeIf([&](const QString& item) {
        return std::ranges::any_of(
            kinds, [&](const QString& kind) { return item.contains("\n  kind: " + kind + '\n'); });
    });
    return items.join("\n- ") + (items.back().contains("\nkind: List") ? "" : "\nkind: List\n");
}

Story storyOfDump(const QString& dump, const std::vector<std::string>& lines = {})
{
    Document document = documentOf(dump.toStdString());
    for (const std::string& line : lines) {
        document = withScriptEntry(document, {}, {2s, KubectlLine{line}});
    }
    return Story(readScenario(document));
}

/// Each Pod with its node, state and restarts.
QStringList podStates(const Frame& frame)
{
    QStringList states;
    for (const Pod* pod : podsOf(frame, frame.focused())) {
        states << QString::fromStdString(fmt::format(
            "{} revision {} on {}: {} {}, {} restarts", pod->name, frame.ownerOf(*pod)->number,
            pod->node ? frame.nodes[*pod->node].name() : "no node", static_cast<int>(pod->stage()),
            pod->available, pod->restarts()));
    }
    states.sort();
    return states;
}

QString notesOfKind(const Story& story, Note::Kind kind)
{
    QString text;
    for (const Note& note : story.notes()) {
        text += note.kind == kind ? QString::fromStdString(note.text) + '\n' : "";
    }
    return text;
}

Outcome outcomeOfFirst(const Story& story)
{
    return story.track(0).summary.figures.outcome;
}

} // namespace

class TestDumps : public QObject {
    Q_OBJECT

private slots:
    void opensAsTheClusterStood()
    {
        for (unsigned seed = 0; seed < 40; ++seed) {
            std::mt19937 random(seed);
            const QString fault =
                QStringList{"none", "none", "crash", "oom", "imagePull", "neverReady"}.at(
                    static_cast<int>(random() % 6));
            const Sketch sketch{
                .spec = QString("replicas: %1, %2")
                            .arg(1 + random() % 9)
                            .arg(random() % 4 == 0 ? "strategy: {type: Recreate}," : ""),
                .v1 = "drainSeconds: 8",
                .v2 = "fault: " + fault};
            const Trace trace = sketch.trace();
            const Time time = std::chrono::seconds(6 + random() % 60);
            const Story story = storyOfDump(dumpAt(trace, time));
            QVERIFY2(podStates(story.track(0).trace.firstFrame()) ==
                         podStates(frameAt(trace, time)),
                     qPrintable(QString("seed %1").arg(seed)));
        }
    }

    void otherKindsOpenAndGoOn_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("fault");
        for (const char* kind : {"StatefulSet", "DaemonSet"}) {
            for (const char* fault : {"none", "crash"}) {
                QTest::addRow("%s %s", kind, fault) << kind << fault;
            }
        }
    }

    void otherKindsOpenAndGoOn()
    {
        QFETCH(QString, kind);
        QFETCH(QString, fault);
        const QString scenario =
            QString(
                "format: 1\nnodes: [{name: node, count: 3, allocatable: {cpu: 4, memory: 8Gi}}]\n"
                "objects: [{apiVersion: apps/v1, kind: %1, metadata: {name: db}, spec: {%2 "
                "selector: {matchLabels: {app: db}},\n"
                "  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: main, "
                "image: 'db:v1', %3}]}}}}]\n"
                "images: {'db:v2': {fault: %4}}\nscript: [{at: 5, run: kubectl set image %1/db "
                "main=db:v2}]\n")
                .arg(kind, kind == "StatefulSet" ? "replicas: 3," : "", everySecond, fault);
        const Trace trace = traceOf(scenario.toStdString());
        const QString dump = dumpAt(trace, 20s);
        const Story story = storyOfDump(dump);
        QCOMPARE(podStates(story.track(0).trace.firstFrame()), podStates(frameAt(trace, 20s)));
        QCOMPARE(outcomeOfFirst(story), fault == "none" ? Outcome::Complete : Outcome::Running);
        QCOMPARE(causesAt(story.track(0).trace.lastFrame()), fault == "none" ? "" : "crashLoop");

        const Story undone =
            storyOfDump(dump, {"kubectl rollout undo " + kind.toStdString() + "/db",
                               "kubectl delete pod db-2"});
        const Frame& last = undone.track(0).trace.lastFrame();
        QCOMPARE(last.focused().object->podTemplate->mainContainer().image, "db:v1");
        QCOMPARE(outcomeOfFirst(undone), Outcome::Complete);
    }

    void aFailureGoesOnUntilItIsFixed_data()
    {
        QTest::addColumn<QString>("behaviour");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("fix");
        QTest::newRow("crash") << "fault: crash" << "crashLoop" << "set env deploy/api MODE=safe";
        QTest::newRow("oom") << "memory: 300Mi" << "oom"
                             << "set resources deploy/api --limits=memory=1Gi";
        QTest::newRow("pull") << "fault: imagePull" << "imagePull"
                              << "set image deploy/api main=api:v3";
        QTest::newRow("never ready")
            << "fault: neverReady" << "readiness" << "rollout undo deploy/api";
    }

    void aFailureGoesOnUntilItIsFixed()
    {
        QFETCH(QString, behaviour);
        QFETCH(QString, cause);
        QFETCH(QString, fix);
        const Sketch sketch{.container = everySecond + "resources: {limits: {memory: 256Mi}},",
                            .v2 = behaviour};
        const QString dump = dumpAt(sketch.trace(), 100s);
        const Story story = storyOfDump(dump);
        QCOMPARE(story.trackCount(), 1);
        QCOMPARE(causesAt(story.track(0).trace.firstFrame()), cause);
        QVERIFY(story.explain(0).isHarm);
        QCOMPARE(causesAt(story.track(0).trace.lastFrame()), cause);
        QCOMPARE(outcomeOfFirst(story), Outcome::Stalled);
        QVERIFY(notesOfKind(story, Note::Kind::Inferred).contains("api:v2"));

        QCOMPARE(outcomeOfFirst(storyOfDump(dump, {"kubectl rollout restart deploy/api"})),
                 Outcome::Stalled);
        QCOMPARE(outcomeOfFirst(storyOfDump(dump, {"kubectl " + fix.toStdString()})),
                 Outcome::Complete);
    }

    void theDeadlineKeepsItsClock()
    {
        // The last progress was at 30:45, the dump's last timestamp is 31:39, and the deadline is
        // 600 s.
        const Story story = storyOfDump(realDump("crash-loop-undo"));
        QCOMPARE(story.track(0).trace.firstFrame().focused().deadline(), Time(546s));
        QCOMPARE(story.steps()[stepOf(story, {"deadlineExceeded"})].position.time, Time(546s));
        QCOMPARE(story.explain(0).headline, "Two v2 Pods keep crashing");
        QVERIFY(
            notesOfKind(story, Note::Kind::Analysis).contains("a rollback to v1 now takes 8 s"));
    }

    void theDumpedPodsCountAfterAnUndoAtOnce()
    {
        const Document undone =
            withScriptEntry(documentOf(realDump("crash-loop-undo").toStdString()), {},
                            {0s, KubectlLine{"kubectl rollout undo deploy/api -n shop"}});
        QCOMPARE(Story(readScenario(undone)).track(0).summary.figures.peakPods, 5);
    }

    void anyPartOfADumpOpens_data()
    {
        QTest::addColumn<QStringList>("missing");
        QTest::addColumn<bool>("isDecisive");
        QTest::newRow("no Nodes") << QStringList{"Node"} << false;
        QTest::newRow("no ReplicaSets") << QStringList{"ReplicaSet", "Event"} << false;
        QTest::newRow("only Pods")
            << QStringList{"Deployment", "ReplicaSet", "Event", "Node"} << true;
    }

    void anyPartOfADumpOpens()
    {
        QFETCH(QStringList, missing);
        QFETCH(bool, isDecisive);
        for (const char* capture : {"crash-loop-undo", "pending-no-room", "rolling-slow-drain"}) {
            const Story whole = storyOfDump(realDump(capture));
            const Story part = storyOfDump(withoutKinds(realDump(capture), missing));
            QCOMPARE(podStates(part.track(0).trace.firstFrame()),
                     podStates(whole.track(0).trace.firstFrame()));
            QCOMPARE(outcomeOfFirst(part), outcomeOfFirst(whole));
            QCOMPARE(causesAt(part.track(0).trace.lastFrame()),
                     causesAt(whole.track(0).trace.lastFrame()));
            QCOMPARE(hasDecisiveNote(part.notes()), isDecisive);
        }
    }

    void aDumpWithoutPodsGivesNoVerdict()
    {
        const Story story = storyOfDump(withoutKinds(realDump("crash-loop-undo"), {"Pod"}));
        QCOMPARE(story.track(0).trace.firstFrame().focused().counts.ready, 3);
        QVERIFY(hasDecisiveNote(story.notes()));
        QVERIFY(hasDecisiveNote(
            storyOfDump(withoutKinds(realDump("crash-loop-undo"), {"Pod", "ReplicaSet"})).notes()));
    }

    void roomThatOtherPodsHoldStaysTaken()
    {
        const QString dump = realDump("pending-no-room").replace("cpu: \"2\"", "cpu: \"16\"");
        const Story story = storyOfDump(dump);
        QCOMPARE(causesAt(story.track(0).trace.lastFrame()), "insufficientResources");
        QVERIFY(notesOfKind(story, Note::Kind::Inferred).contains("too little CPU"));
        QCOMPARE(
            outcomeOfFirst(storyOfDump(
                dump,
                {R"(kubectl patch deploy/api -n shop -p '{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}}')"})),
            Outcome::Complete);
    }

    void aReasonThatTheModelLacksKeepsAPodPending()
    {
        const Story story =
            storyOfDump(realDump("pending-no-room")
                            .replace("cpu: \"2\"", "cpu: \"16\"")
                            .replace(QRegularExpression("2 Insufficient\\s+cpu"),
                                     "pod has unbound immediate PersistentVolumeClaims"));
        QCOMPARE(outcomeOfFirst(story), Outcome::Stalled);
        QCOMPARE(causesAt(story.track(0).trace.lastFrame()), "volume");
        QVERIFY(story.explain(0).why.find("unbound immediate") != std::string::npos);
    }

    void aMissingSecretHoldsPodsUntilItIsCreated()
    {
        const QString dump =
            dumpAt(Sketch{.v2 = "fault: imagePull"}.trace(), 30s, "deploy,rs,pods,nodes")
                .replace(QRegularExpression("( +)reason: ImagePullBackOff"),
                         "\\1reason: CreateContainerConfigError\n\\1message: secret \"token\" not "
                         "found");
        const Story story = storyOfDump(dump);
        QCOMPARE(causesAt(story.track(0).trace.lastFrame()), "config");
        QCOMPARE(outcomeOfFirst(
                     storyOfDump(dump, {"kubectl create secret generic token --from-literal=a=b"})),
                 Outcome::Complete);
    }

    void aQuotaIsInferredFromItsRefusal()
    {
        const Sketch sketch{.spec = "replicas: 3," + noneUnavailable,
                            .objects = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: "
                                       "team}, spec: {hard: {pods: 3}}},"};
        const Story story = storyOfDump(dumpAt(sketch.trace(), 30s));
        QCOMPARE(causesAt(story.track(0).trace.lastFrame()), "quota");
        QVERIFY(notesOfKind(story, Note::Kind::Inferred).contains("team allows pods=3"));
        QCOMPARE(causesAt(story.track(0).trace.firstFrame()), "quota");
    }

    void podsOnALostNodeAreEvictedOnTime()
    {
        const Trace trace = Sketch{.script = "{at: 5, event: {nodeLost: node-1}},"}.trace();
        const Story story = storyOfDump(dumpAt(trace, 100s));
        const NodeState& lost = *story.track(0).trace.firstFrame().findNode("node-1");
        QVERIFY(lost.unreachable);
        // It was noticed in the dump's last second, and a Pod tolerates that for 300 s.
        QCOMPARE(lost.healthSince, Time(-1s));
        QCOMPARE(story.steps()[stepOf(story, {"podCreated"})].position.time, Time(299s));
    }

    void aNodeThatIsNotReadyKeepsItsPodsUnready()
    {
        const Trace trace =
            Sketch{.spec = "replicas: 2,", .script = "{at: 5, event: {nodeLost: node-1}},"}.trace();
        const QString notReady = dumpAt(trace, 100s)
                                     .replace("status: Unknown", "status: \"False\"")
                                     .replace("/unreachable", "/not-ready");
        const QString withoutNodes = dumpAt(trace, 100s, "deploy,rs,pods")
                                         .replace("status: \"False\"\n      type: ContainersReady",
                                                  "status: \"True\"\n      type: ContainersReady");
        for (const QString& dump : {notReady, withoutNodes}) {
            const Story story = storyOfDump(dump);
            QCOMPARE(frameAt(story.track(0).trace, 200s).focused().counts.ready,
                     frameAt(trace, 100s).focused().counts.ready);
            QCOMPARE(story.steps()[stepOf(story, {"podCreated"})].position.time, Time(299s));
        }
    }

    void aPodThatIsNeverCreatedStaysSo()
    {
        const Trace trace = Sketch{.v2 = "pullSeconds: 3000"}.trace();
        const Story story = storyOfDump(dumpAt(trace, 700s, "deploy,rs,pods,nodes"));
        QCOMPARE(outcomeOfFirst(story), Outcome::Stalled);
        QVERIFY(hasDecisiveNote(story.notes()));
    }

    void anInjectedContainerThatCrashesIsShown()
    {
        const Sketch sketch{
            .pod = "initContainers: [{name: proxy, image: 'proxy:v1'}],",
            .images = "'proxy:v2': {fault: crash, startSeconds: 5},",
            .script = "{at: 5, run: kubectl set image deployment/api main=api:v2 proxy=proxy:v2},"};
        const Trace trace = sketch.trace();
        const QString templates =
            dumpAt(trace, 100s, "deploy,rs")
                .remove(QRegularExpression("\n        - image: proxy:v.(\n          .*)*"));
        QVERIFY(!templates.contains("proxy:"));
        const Story story = storyOfDump(templates + "\n---\n" + dumpAt(trace, 100s, "pods,nodes"));
        QCOMPARE(causesAt(story.track(0).trace.firstFrame()), "crashLoop");
        QVERIFY(story.explain(0).why.find("container proxy exits") != std::string::npos);
    }

    void aRealPullErrorIsQuoted()
    {
        const QString dump = dumpAt(Sketch{.v2 = "fault: imagePull"}.trace(), 30s)
                                 .replace(": not found", ": 401 Unauthorized");
        const std::string report = runTable(storyOfDump(dump), false);
        QVERIFY(report.find("401 Unauthorized") != std::string::npos);
        QVERIFY(report.find("not found") == std::string::npos);
    }

    void aPodThatWasReadyAgainIsNoMeasureOfItsStart()
    {
        QString dump = QString::fromStdString(fileText("tests/cases/captures/recreate/after.yaml"));
        const QRegularExpressionMatch ready =
            QRegularExpression("T01:(\\d\\d):\\d\\dZ\"\n +observedGeneration: 1\n +status: "
                               "\"True\"\n +type: Ready")
                .match(dump);
        QVERIFY(ready.hasMatch());
        dump.replace(ready.capturedStart(1), 2, "44");
        QCOMPARE(storyOfDump(dump).track(0).trace.track().image("api:v2").start, Duration(20s));
    }

    void aTagThatWasUndoneIsNotReleasedAgain()
    {
        const Story story = storyOfDump(
            QString::fromStdString(fileText("tests/cases/captures/crash-loop-undo/after.yaml")));
        QCOMPARE(
            story.track(0).trace.lastFrame().focused().object->podTemplate->mainContainer().image,
            "api:v3");
    }

    void aHealthyDumpGetsAReleaseWithItsMeasuredTimes()
    {
        const Story story = storyOfDump(
            QString::fromStdString(fileText("tests/cases/captures/recreate/after.yaml")));
        const Track& track = story.track(0).trace.track();
        QCOMPARE(track.image("api:v3").start, track.image("api:v2").start);
        QCOMPARE(track.image("api:v3").start, Duration(20s));
        QCOMPARE(story.track(0).trace.firstFrame().revisions.size(), 2U);
        QCOMPARE(outcomeOfFirst(story), Outcome::Complete);
    }

    void kubectlShowsRealEventsAndInventsNoLog()
    {
        const Story story =
            storyOfDump(realDump("crash-loop-undo"),
                        {"kubectl get events -n shop", "kubectl logs deploy/api -n shop"});
        const std::string report = runTable(story, false);
        QVERIFY(report.find("Container image \"api:v2\" already present") != std::string::npos);
        QVERIFY(report.find("a dump does not hold them") != std::string::npos);
    }

    void savedAsAScenarioItPlaysTheSame()
    {
        const Document dump = documentOf(realDump("crash-loop-undo").toStdString());
        const Story saved(readScenario(documentOf(scenarioText(dump))));
        const Story opened(readScenario(dump));
        QCOMPARE(podStates(saved.track(0).trace.firstFrame()),
                 podStates(opened.track(0).trace.firstFrame()));
        QCOMPARE(saved.track(0).summary.figures, opened.track(0).summary.figures);
    }
};

ROLLSCOPE_SUITE(TestDumps)
#include "dump_test.moc"
#include "model/kubernetes/kubectl/event_log.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/run_notes.h"
