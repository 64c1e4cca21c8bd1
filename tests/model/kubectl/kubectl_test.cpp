#include "model/base/yaml/print.h"
#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/shell_syntax.h"
#include "tests/model/kubectl/sample_cluster.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/suites.h"

#include <QRegularExpression>
#include <QTest>

#include <random>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

class TestKubectl : public QObject {
    Q_OBJECT

private slots:
    void printsAsRecorded_data();
    void printsAsRecorded();
    void splitsLikeAShell();
    void spellingsAgree_data();
    void spellingsAgree();
    void changes_data();
    void changes();
    void failsWithoutWriting_data();
    void failsWithoutWriting();
    void undoBringsBackTemplateAndCause();
    void everyRestartIsANewRevision();
    void applyIsThreeWay();
    void applyIsThreeWayForEveryKind();
    void anUnknownFieldStartsNoRollout();
    void deleteSetsTheGracePeriod();
    void drainSaysWhatBlocksIt();
    void showsTrouble_data();
    void showsTrouble();
    void eventsNameAHeldVolumeAndAFailedProbe();
    void listsTheRest();
    void ages();
    void anyLineGivesAnAnswer();
};

namespace {

/// Hides what differs between two clusters: generated names, dates and ages.
QString withoutChance(QString text)
{
    return text.replace(QRegularExpression(R"((web-|hash=)[a-z0-9]{8,10}(-[a-z0-9]{5})?)"), "\\1X")
        .replace(QRegularExpression(R"(NAME {14,})"), "NAME ")
        .replace(QRegularExpression(R"(\w{3}, \d\d \w{3} .*)"), "DATE")
        .replace(QRegularExpression(R"((?<=   )(\ds |10d))"), "AGE")
        .section("\nEvents:", 0, 0);
}

QString focusJson(const Frame& frame)
{
    return QString::fromStdString(canonicalJson(frame.focused().object->tree));
}

QString newestPod(const Frame& frame)
{
    return QString::fromStdString(std::prev(frame.pods.end())->name);
}

} // namespace

#define VERIFY_HAS(text, part) QVERIFY2((text).contains(part), qPrintable(text))

void TestKubectl::printsAsRecorded_data()
{
    QTest::addColumn<QString>("command");
    QTest::addColumn<bool>("ok");
    QTest::addColumn<QString>("output");
    const QStringList entries = QString::fromStdString(fileText("tests/model/kubectl/recorded.txt"))
                                    .split(QRegularExpression("\n(?=[$!] kubectl )"));
    QVERIFY(entries.size() > 1);
    for (const QString& entry : entries.mid(1)) {
        const QString command = entry.section('\n', 0, 0).mid(2);
        QTest::newRow(qPrintable(command))
            << command << entry.startsWith('$') << entry.section('\n', 1).trimmed();
    }
}

void TestKubectl::printsAsRecorded()
{
    QFETCH(QString, command);
    QFETCH(bool, ok);
    QFETCH(QString, output);
    const Command ran = runKubectl(command.toStdString(), clusterAfter()).command;
    const QStringList lines = withoutChance(QString::fromStdString(ran.output)).split('\n');
    QCOMPARE(lines, withoutChance(output).split('\n'));
    QCOMPARE(ran.ok, ok);
}

void TestKubectl::splitsLikeAShell()
{
    const std::vector<std::string> words{"a b", "c\"d", "e=f g", "", "h i", "j#k", "l"};
    QCOMPARE(kubectl::shellWords("'a b' \"c\\\"d\" e='f g' '' h\\ i j#k \\\n l # rest"), words);
}

void TestKubectl::spellingsAgree_data()
{
    QTest::addColumn<QString>("line");
    QTest::newRow("k and a short name") << "k scale deploy/web --replicas=3";
    QTest::newRow("type and name apart") << "kubectl scale deployment web --replicas 3";
    QTest::newRow("namespace first") << "kubectl -n default scale --replicas=3 deployments/web";
    QTest::newRow("version and group") << "kubectl scale Deployment.v1.apps/web --replicas=3";
    QTest::newRow("by label") << "kubectl scale deploy -lapp=web --replicas=3";
    QTest::newRow("by a set") << "kubectl scale deploy -l 'app in (web, x),!b' --replicas=3";
}

void TestKubectl::spellingsAgree()
{
    QFETCH(QString, line);
    const Frame frame = clusterAfter();
    const KubectlResult result = runKubectl(line.toStdString(), frame);
    QCOMPARE(result.command.output, "deployment.apps/web scaled");
    QCOMPARE(result.command.kind, CommandKind::Scale);
    QVERIFY(result.command.workload == frame.focus);
    QCOMPARE(result.writes.size(), 1U);
    const Value& count = treeOf(std::get<PutObject>(result.writes[0]).object)["spec"]["replicas"];
    QCOMPARE(count.asNumber(), 3);
    QCOMPARE(count.origin(), Origin::Command);
}

void TestKubectl::changes_data()
{
    QTest::addColumn<QString>("command");
    QTest::addColumn<QString>("look");
    QTest::addColumn<QString>("shows");
    const QString yaml = "get deploy web -o yaml";
    const QString env = "set env deploy/web --list";
    QTest::newRow("a star names every container") << "set image deploy/web *=w:2" << yaml << "w:2";
    QTest::newRow("a variable keeps its position")
        << "set env deploy/web Z=1 A=c MODE-" << env << "web\nA=c\nZ=1";
    QTest::newRow("variables from a ConfigMap")
        << "set env deploy/web --from=cm/settings --prefix P_" << env
        << "# P_MODE from configmap settings";
    QTest::newRow("other requests stay") << "set resources deploy/web --requests=cpu=1" << yaml
                                         << "cpu: \"1\"\n            memory: 256Mi";
    QTest::newRow("a new selector empties the endpoints")
        << "set selector svc web app=green" << "get ep" << "web    <none>";
    QTest::newRow("Recreate with its null")
        << R"(patch deploy web -p '{"spec":{"strategy":{"type":"Recreate","rollingUpdate":null}}}')"
        << yaml << "strategy:\n    type: Recreate";
    QTest::newRow("a merge patch replaces the list")
        << "patch deploy web --type merge -p 'spec: {template: {spec: {containers: [{name: b, "
           "image: c}]}}}'"
        << "get deploy -o wide" << " b            c ";
    QTest::newRow("a json patch reaches through a default")
        << "patch deploy web --type json -p '[{op: add, path: "
           "/spec/template/spec/securityContext/runAsUser, value: 7}]'"
        << yaml << "runAsUser: 7";
    QTest::newRow("a json patch unescapes its path")
        << "patch node node-1 --type json -p '[{op: copy, from: /metadata/name, path: "
           "/metadata/labels/a~1b}]'"
        << "get no --show-labels" << "a/b=node-1";
    QTest::newRow("a ConfigMap") << "patch cm settings -p 'data: {MODE: slow}'"
                                 << "get cm settings -o yaml" << "MODE: slow";
    QTest::newRow("a quota") << "patch quota team -p 'spec: {hard: {pods: 9}}'" << "get quota"
                             << "pods: 2/9";
    QTest::newRow("a budget") << "patch pdb web -p 'spec: {minAvailable: 1}'" << "get pdb"
                              << "web    1               N/A               1 ";
    QTest::newRow("a Service has logs") << "get svc" << "logs svc/web" << "Found 2 pods, using";
    QTest::newRow("cordon") << "cordon node-1" << "get nodes" << "Ready,SchedulingDisabled";
    QTest::newRow("taint") << "taint node node-1 a=b:NoSchedule" << "describe node"
                           << "Taints:             a=b:NoSchedule";
    QTest::newRow("record names the command")
        << "set image deploy/web web=w:2 --record" << "rollout history deploy/web"
        << "2         kubectl set image deploy/web web=w:2 --record";
    QTest::newRow("a dry run changes nothing")
        << "scale deploy/web --replicas=1 --dry-run=client" << "get deploy" << "2/2";
}

void TestKubectl::changes()
{
    QFETCH(QString, command);
    QFETCH(QString, look);
    QFETCH(QString, shows);
    VERIFY_HAS(printed(clusterAfter({command}), look), shows);
}

void TestKubectl::failsWithoutWriting_data()
{
    QTest::addColumn<QString>("command");
    QTest::addColumn<QString>("says");
    QTest::newRow("an open quote") << "patch deploy web -p '{" << "never closed";
    QTest::newRow("a broken patch") << "patch deploy web -p '{'" << "BadRequest";
    QTest::newRow("a patch that is not YAML")
        << "patch deploy web -p 'a: b: c'" << "unable to parse";
    QTest::newRow("logs of a Pod and a selector") << "logs a -l b=c" << "only a selector (-l) or";
    QTest::newRow("logs of two containers") << "logs a b -c c" << "only one of -c or an inline";
    QTest::newRow("logs with a tail below -1") << "logs a --tail=-2" << "or equal to -1";
    QTest::newRow("in the background") << "get pods -w &" << "not simulated";
    QTest::newRow("a slip") << "scael deploy/web" << "Did you mean this?\n\tscale";
    QTest::newRow("a real command") << "attach web" << "not simulated";
    QTest::newRow("a real type") << "delete jobs --all" << "not simulated";
    QTest::newRow("a real flag") << "get pods --chunk-size 5" << "not simulated";
    QTest::newRow("a real letter") << "apply -k ." << "not simulated";
    QTest::newRow("another namespace") << "scale deploy/web --replicas=1 -n x" << "not found";
    QTest::newRow("too many replicas") << "scale deploy/web --replicas=99999999999" << "10,000";
    QTest::newRow("a plural in -ies") << "delete networkpolicies --all" << "is not simulated";
    QTest::newRow("a plural in -es") << "delete storageclasses --all" << "is not simulated";
    QTest::newRow("another kind's short name") << "delete crds --all" << "is not simulated";
    QTest::newRow("a bad label") << "label deploy/web 'a=b c'" << "a valid label must";
    QTest::newRow("a patch that copies without end")
        << "patch deploy web --type json -p '[" +
               QString(
                   "{op: copy, from: /spec, path: /spec/a},{op: copy, from: /spec, path: /spec/b},")
                   .repeated(40) +
               "]'"
        << "The request is invalid";
}

void TestKubectl::failsWithoutWriting()
{
    QFETCH(QString, command);
    QFETCH(QString, says);
    const KubectlResult result = runKubectl("kubectl " + command.toStdString(), clusterAfter());
    VERIFY_HAS(QString::fromStdString(result.command.output), says);
    QVERIFY(!result.command.ok);
    QVERIFY(result.writes.empty());
}

void TestKubectl::undoBringsBackTemplateAndCause()
{
    const Frame frame = clusterAfter({"annotate deploy/web kubernetes.io/change-cause=first",
                                      "set image deploy/web web=web:v2 --record",
                                      "scale deploy/web --replicas=1", "rollout undo deploy/web"});
    const Deployment& web = asDeployment(*frame.focused().object);
    QCOMPARE(web.podTemplate->mainContainer().image, "web:v1");
    QVERIFY(!web.podTemplate->labels.contains(templateHashLabel));
    QCOMPARE(web.replicas, 1);
    QCOMPARE(frame.revisions.size(), 2U);
    VERIFY_HAS(printed(frame, "rollout history deploy/web"), "3         first");
}

void TestKubectl::everyRestartIsANewRevision()
{
    QCOMPARE(clusterAfter(QStringList(3, "rollout restart deploy/web")).revisions.size(), 4U);
}

void TestKubectl::applyIsThreeWay()
{
    const QString files = R"(files:
  next.yaml:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: more}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {MODE: fast}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      strategy: {type: Recreate}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - {name: web, image: "web:v2", env: [{name: A, value: b}]})";
    const QString byHand = "set env deploy/web KEPT=1";
    QCOMPARE(printed(clusterAfter({byHand}, 1, files), "apply -f next.yaml"),
             "configmap/more created\nconfigmap/settings unchanged\n"
             "deployment.apps/web configured");
    const Frame applied = clusterAfter({byHand, "apply -f next.yaml"}, 1, files);
    VERIFY_HAS(focusJson(applied), "KEPT");
    QVERIFY(!focusJson(applied).contains("MODE"));
    QVERIFY(!focusJson(applied).contains("readinessProbe"));
    QCOMPARE(asDeployment(*applied.focused().object).strategy, Strategy::Recreate);
    QCOMPARE(applied.focused().object->replicas, 1);
    QVERIFY(runKubectl("kubectl apply -f ./next.yaml", applied).writes.empty());
}

void TestKubectl::applyIsThreeWayForEveryKind()
{
    const QString files = R"(files:
  same: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {MODE: fast}}]
  next: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {C: c}}])";
    QStringList commands{"patch cm settings -p 'data: {B: b}'"};
    const auto answer = [&](const QString& line) {
        return printed(clusterAfter(commands, 1, files), line);
    };
    QCOMPARE(answer("apply -f same"), "configmap/settings unchanged");
    commands << "apply -f next";
    VERIFY_HAS(answer("get cm settings -o yaml"), "data:\n  B: b\n  C: c\nkind");
    QCOMPARE(answer("apply -f next"), "configmap/settings unchanged");
    commands << "apply -f same";
    VERIFY_HAS(answer("get cm settings -o yaml"), "data:\n  B: b\n  MODE: fast\nkind");
}

void TestKubectl::anUnknownFieldStartsNoRollout()
{
    const Frame frame = clusterAfter(
        {"patch deploy web -p 'spec: {replicas: 3, template: {spec: {colour: red}}}'"});
    QCOMPARE(frame.focused().object->replicas, 3);
    QCOMPARE(frame.revisions.size(), 1U);
    QVERIFY(!focusJson(frame).contains("colour"));
}

void TestKubectl::deleteSetsTheGracePeriod()
{
    const Frame frame = clusterAfter();
    const QString pod = newestPod(frame);
    const auto graceWith = [&](const std::string& flags) {
        const auto result = runKubectl("k delete po " + pod.toStdString() + flags, frame);
        return std::get<DeletePod>(result.writes.at(0)).gracePeriod;
    };
    QVERIFY(!graceWith(""));
    QVERIFY(graceWith(" --grace-period=7") == 7s);
    QVERIFY(graceWith(" --grace-period=0") == 1s);
    QVERIFY(graceWith(" --force") == 0s);
    QCOMPARE(printed(frame, "delete pod " + pod),
             "pod \"" + pod + "\" deleted from default namespace");
}

void TestKubectl::drainSaysWhatBlocksIt()
{
    const QString blocked = printed(clusterAfter(), "drain node-1");
    QVERIFY(blocked.startsWith("node/node-1 cordoned\nevicting pod default/web-"));
    QCOMPARE(blocked.count("would violate the pod's disruption budget."), 2);

    const Frame frame = clusterAfter(
        {"apply -f bare"}, 1,
        "files: {bare: [{apiVersion: v1, kind: Pod, metadata: {name: bare}, spec: {nodeName: "
        "node-1, containers: [{name: a, image: a, resources: {limits: {cpu: 1, memory: 1}}}]}}]}");
    const KubectlResult refused = runKubectl("kubectl drain node-1", frame);
    QVERIFY(!refused.command.ok);
    QVERIFY(refused.command.output.ends_with("(use --force to override): default/bare"));
    QCOMPARE(refused.writes.size(), 1U);
    const KubectlResult forced = runKubectl("kubectl drain node-1 --force", frame);
    QVERIFY(std::holds_alternative<DrainNode>(forced.writes.back()));
}

void TestKubectl::showsTrouble_data()
{
    QTest::addColumn<QString>("change");
    QTest::addColumn<QString>("image");
    QTest::addColumn<QString>("look");
    QTest::addColumn<QString>("shows");
    const QString roll = "set image deploy/web web=bad";
    const QString describe = "describe pod POD";
    QTest::newRow("no room") << "set resources deploy/web --requests=cpu=9" << "" << describe
                             << "default-scheduler  0/1 nodes are available: 1 Insufficient cpu.";
    QTest::newRow("quota") << "scale deploy/web --replicas=5" << "" << "describe rs"
                           << "is forbidden: exceeded quota: team, requested: pods=1";
    QTest::newRow("a failed pull") << roll << "fault: imagePull" << "get events"
                                   << "Back-off pulling image \"bad\"";
    QTest::newRow("no log before a pull") << roll << "fault: imagePull" << "logs POD"
                                          << "waiting to start: trying and failing to pull image";
    QTest::newRow("a crash loop") << roll << "fault: crash" << "get pods"
                                  << "0/1     CrashLoopBackOff   2 (";
    QTest::newRow("the log of a crash") << roll << "fault: crash" << "logs POD --previous"
                                        << "[simulated] fatal: crashed after 1 s";
    QTest::newRow("out of memory")
        << roll << "fault: oom" << describe << "Reason:       OOMKilled\n      Exit Code:    137";
    QTest::newRow("never ready") << roll << "fault: neverReady" << describe
                                 << "Readiness probe failed: ";
    QTest::newRow("still loading")
        << roll << "startSeconds: 99" << describe << ":8080: connect: connection refused";
    QTest::newRow("no previous log") << roll << "" << "logs -p POD" << "previous terminated";
    QTest::newRow("a rejected setting") << roll << "rejectsEnv: {MODE: fast}" << "logs POD"
                                        << "invalid configuration: MODE=fast";
}

void TestKubectl::showsTrouble()
{
    QFETCH(QString, change);
    QFETCH(QString, image);
    QFETCH(QString, look);
    QFETCH(QString, shows);
    const Trace trace = traceAfter({change}, 22, "images: {bad: {" + image + "}}");
    VERIFY_HAS(printed(trace, look.replace("POD", newestPod(trace.lastFrame()))), shows);
}

void TestKubectl::eventsNameAHeldVolumeAndAFailedProbe()
{
    const Trace probed = traceAfter(
        {"patch deploy web -p 'spec: {template: {spec: {containers: [{name: web, livenessProbe: "
         "{httpGet: {port: http}, periodSeconds: 2}}]}}}'"},
        8);
    VERIFY_HAS(printed(probed, "get events"), "web failed liveness probe, will be restarted");

    const QString twoNodes = R"(
nodes: [{name: node, count: 2, allocatable: {cpu: 4, memory: 8Gi}}]
script: [{at: 1, run: kubectl rollout restart deploy/db}]
objects:
- {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce]}}
- )" + sampleDeployment("db", {},
                        "volumes: [{name: a, persistentVolumeClaim: {claimName: data}}],");
    const Trace held = traceOf(twoNodes.toStdString());
    const Frame& last = held.lastFrame();
    const ApiEvent event = EventLog(held, held.events().size()).eventsOf(last, PodId{1}).back();
    QCOMPARE(std::string(event.reason), "FailedAttachVolume");
    QVERIFY(event.message.ends_with("already used by pod(s) " + last.pods[PodId{0}].name));
}

void TestKubectl::listsTheRest()
{
    const Frame frame = clusterAfter();
    QCOMPARE(
        printed(frame, "get pdb,quota,cm"),
        "NAME                             MIN AVAILABLE   MAX UNAVAILABLE   ALLOWED DISRUPTIONS"
        "   AGE\n"
        "poddisruptionbudget.policy/web   2               N/A               0                  "
        "   10d\n\n"
        "NAME                 REQUEST                         LIMIT                    AGE\n"
        "resourcequota/team   pods: 2/4, requests.cpu: 1/40   limits.memory: 1Gi/8Gi   10d\n\n"
        "NAME                 DATA   AGE\n"
        "configmap/settings   1      10d");
    VERIFY_HAS(printed(frame, "describe node node-1"),
               "  Resource           Requests    Limits\n"
               "  --------           --------    ------\n"
               "  cpu                1 (25%)     0 (0%)\n"
               "  memory             512Mi (6%)  1Gi (12%)\n"
               "  ephemeral-storage  0 (0%)      0 (0%)\n"
               "  nvidia.com/gpu     0           0\n"
               "Events:              <none>");
    QCOMPARE(printed(frame, "get all").count("NAME "), 4);
    QCOMPARE(printed(frame, "get ep").count(":8080"), 2);
    QVERIFY(printed(frame, "get pods -A").startsWith("NAMESPACE   NAME"));
}

void TestKubectl::ages()
{
    QCOMPARE(kubectl::ageText(119s), "119s");
    QCOMPARE(kubectl::ageText(200s), "3m20s");
    QCOMPARE(kubectl::ageText(179min), "179m");
    QCOMPARE(kubectl::ageText(185min), "3h5m");
    QCOMPARE(kubectl::ageText(50h), "2d2h");
}

void TestKubectl::anyLineGivesAnAnswer()
{
    const Frame frame = clusterAfter({"set image deploy/web web=web:v2"});
    const QStringList operands =
        QString(
            "deploy/web deploy web pods po/ / rs nodes node-1 svc/web ep events all , '' - -- -l "
            "-o yaml -A -n = a=b a- *=x web= a:NoSchedule -p {} [] '{spec: 1}' '{metadata: null}' "
            "| grep ; $( ) < > curl sh -c --for=delete -w ojson -ojsonpath={..*} --image=a ns -f "
            "--port=1 "
            "--type=json --all --replicas=1 '(' --from=cm/ -c é -é")
            .split(QRegularExpression(" (?![1n]\\w*\\})"));
    std::mt19937 random(7);
    for (int round = 0; round < 4000; ++round) {
        const auto kind =
            static_cast<CommandKind>(random() % (static_cast<int>(CommandKind::Auth) + 1));
        std::string line = "kubectl " + std::string(commandWords(kind));
        for (auto count = random() % 5; count > 0; --count) {
            line +=
                ' ' + operands[static_cast<qsizetype>(random() % operands.size())].toStdString();
        }
        const Command ran = runKubectl(line, frame).command;
        QVERIFY2(ran.ok || !ran.output.empty() || line.find("grep") != line.npos ||
                     line.find('>') != line.npos,
                 line.c_str());
    }
}

ROLLSCOPE_SUITE(TestKubectl)
#include "kubectl_test.moc"
