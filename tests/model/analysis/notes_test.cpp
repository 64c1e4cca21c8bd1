#include "model/explanation/report/notes_report.h"
#include "model/simulation/analysis/run_notes.h"
#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QTest>

#include <map>

using namespace rollscope;
using namespace rollscope::teaching;
using testing::everySecond;
using testing::sampleDeployment;
using testing::Sketch;

namespace {

const QString knownTimes = "startSeconds: 1, drainSeconds: 1";
const QString someCpu = "resources: {requests: {cpu: 1}},";
const QString cpuPod = "template: {spec: {containers: [{name: c, image: c, " + someCpu + "}]}}";

QString objectOf(const QString& version, const QString& kind, const QString& rest = {},
                 const QString& metadata = "name: x")
{
    return QString("{apiVersion: %1, kind: %2, metadata: {%3}, %4},")
        .arg(version, kind, metadata, rest);
}

QString autoscalerOf(const QString& target, int least, int most)
{
    return objectOf("autoscaling/v2", "HorizontalPodAutoscaler",
                    QString("spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: "
                            "%1}, minReplicas: %2, maxReplicas: %3}")
                        .arg(target)
                        .arg(least)
                        .arg(most));
}

QString webhookOn(const QString& group, const QString& resource)
{
    return objectOf(
        "admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration",
        QString("webhooks: [{name: a.b.c, rules: [{apiGroups: ['%1'], resources: [%2]}]}]")
            .arg(group, resource));
}

QString serviceOf(const QString& app, const QString& more = {})
{
    return objectOf("v1", "Service",
                    QString("spec: {selector: {app: %1}, ports: [{port: 80}], %2}").arg(app, more),
                    "name: " + app);
}

QString patchOfTemplate(const QString& json)
{
    return QString(R"({at: 5, run: "kubectl patch deployment/api -p '%1'"},)")
        .arg(QString(R"({"spec":{"template":%1}})").arg(json).replace('"', "\\\""));
}

Sketch applying(const QString& objects, Sketch sketch = {})
{
    sketch.script = "{at: 5, run: kubectl apply -f next.yaml},";
    sketch.more = "files: {next.yaml: [" + objects + "]}";
    return sketch;
}

std::vector<Note> sketchNotes(Sketch sketch)
{
    sketch.v1 += knownTimes;
    sketch.v2 += knownTimes;
    return testing::storyOf(sketch.text())->notes();
}

/// How the notes tell of a word: "decisive", "noted" or "silent".
QString standingOf(const std::vector<Note>& notes, const QString& word)
{
    for (const Note& note : notes) {
        if (QString::fromStdString(note.text).contains(word)) {
            return note.decisive ? "decisive" : "noted";
        }
    }
    return "silent";
}

void noteRow(const char* name, const Sketch& sketch, const QString& word, const QString& standing)
{
    const std::vector<Note> notes = sketchNotes(sketch);
    QTest::newRow(name) << standingOf(notes, word) << standing << hasDecisiveNote(notes)
                        << QString::fromStdString(notesText(notes));
}

void addNoteColumns()
{
    QTest::addColumn<QString>("actual");
    QTest::addColumn<QString>("expected");
    QTest::addColumn<bool>("isAnyDecisive");
    QTest::addColumn<QString>("text");
}

void checkNoteRow()
{
    QFETCH(QString, actual);
    QFETCH(QString, expected);
    QFETCH(bool, isAnyDecisive);
    QFETCH(QString, text);
    QVERIFY2(actual == expected, qPrintable(actual + text));
    QVERIFY2(isAnyDecisive == (expected == "decisive"), qPrintable(text));
    QCOMPARE(text.simplified().contains("For a verdict"), isAnyDecisive);
}

} // namespace

class TestNotes : public QObject {
    Q_OBJECT

private slots:
    void fields_data();
    void fields() { checkNoteRow(); }
    void kinds_data();
    void kinds() { checkNoteRow(); }
    void whatTheRunWrites_data();
    void whatTheRunWrites() { checkNoteRow(); }
    void whatKubectlRefuses_data();
    void whatKubectlRefuses() { checkNoteRow(); }
    void containersThatCannotStart_data();
    void containersThatCannotStart() { checkNoteRow(); }
    void aClaimForOneNode_data();
    void aClaimForOneNode() { checkNoteRow(); }
    void aWarningPointsAtTheAppliedFile();
    void aPausedReleaseIsSaidToBeResumed();
    void anOrdinaryManifestHasOneNote();
    void aTrackHasOnlyItsOwnNotes();
    void aServiceThatSelectsNoPodIsAWarning();
    void nodesWithoutTheirPodsAreAnAssumption();
    void aHookOfUnknownLengthIsAnAssumption();
    void aStatusOfAnUnfinishedRolloutWithoutItsPodsIsDecisive();
    void manyObjectsGiveFewNotes();
    void builtInScenariosLeaveNothingOut();
};

void TestNotes::fields_data()
{
    addNoteColumns();
    for (const char* field :
         {"schedulerName: volcano", "runtimeClassName: kata", "schedulingGates: [{name: a}]",
          "resourceClaims: [{name: a, resourceClaimName: a}]"}) {
        const QString name = QString(field).section(':', 0, 0);
        noteRow(field, {.pod = field + QString(',')}, name, "decisive");
        noteRow(qPrintable(name + " of a bystander"),
                {.objects = sampleDeployment("web", "", field + QString(',')) + ',',
                 .more = "focus: api"},
                name, "noted");
    }
    noteRow("the default", {.pod = "schedulerName: default-scheduler, schedulingGates: [],"},
            "schedul", "silent");
    noteRow("postStart", {.container = "lifecycle: {postStart: {exec: {command: [warm]}}},"},
            "postStart", "decisive");
    noteRow("postStart that sleeps",
            {.container = "lifecycle: {postStart: {sleep: {seconds: 5}}},"}, "postStart", "silent");
    noteRow("on no list", {.pod = "volumes: [{name: a, photonPersistentDisk: {pdID: a}}],"},
            "photonPersistentDisk", "decisive");
    noteRow("minor", {.pod = "volumes: [{name: a, hostPath: {path: /a}}],"}, "hostPath", "noted");
    noteRow("unknown, so only a warning", {.pod = "colour: red,"}, "not simulated", "silent");
    noteRow("overhead beside the rollout",
            {.objects = sampleDeployment("web", "", "runtimeClassName: kata,", someCpu) + ',',
             .more = "focus: api"},
            "runtimeClassName", "decisive");
    noteRow("priority where no Pod waits", {.pod = "priorityClassName: high,"}, "priorityClassName",
            "noted");
    noteRow("a built-in class", {.pod = "priorityClassName: system-node-critical,"}, "priority",
            "silent");
    noteRow("priority beside a Pod that waits",
            {.container = "resources: {requests: {cpu: 100}},",
             .objects = sampleDeployment("web", "", "priorityClassName: low,") + ',',
             .more = "focus: api"},
            "priorityClassName", "decisive");
    noteRow("its Service", {.objects = serviceOf("api", "publishNotReadyAddresses: true")},
            "publishNotReadyAddresses", "decisive");
    noteRow("affinity", {.objects = serviceOf("api", "sessionAffinity: ClientIP")},
            "sessionAffinity", "noted");
    const QString meshed = "name: %1, labels: {istio-injection: enabled}";
    noteRow("its namespace", {.objects = objectOf("v1", "Namespace", "", meshed.arg("default"))},
            "istio-injection", "decisive");
    noteRow("another namespace", {.objects = objectOf("v1", "Namespace", "", meshed.arg("other"))},
            "istio-injection", "noted");
}

void TestNotes::kinds_data()
{
    addNoteColumns();
    const QString replicas = "replicas: 3,";
    noteRow("autoscaler", {.spec = replicas, .objects = autoscalerOf("api", 3, 9)},
            "HorizontalPodAutoscaler", "decisive");
    const QString load = "load: [{at: 0, cpu: 1}]";
    noteRow("autoscaler with a load",
            {.spec = replicas, .objects = autoscalerOf("api", 3, 9), .more = load}, "not simulated",
            "silent");
    noteRow("autoscaler on memory",
            {.objects = autoscalerOf("api", 3, 9)
                            .replace("minReplicas",
                                     "metrics: [{type: Resource, resource: {name: memory, target: "
                                     "{type: Utilization, averageUtilization: 70}}}], minReplicas"),
             .more = load},
            "The metric memory", "decisive");
    for (const auto& [metric, words] :
         {std::pair(
              "Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 1}}",
              "The absolute CPU target of HorizontalPodAutoscaler"),
          {"ContainerResource, containerResource: {name: cpu, container: main, target: {type: "
           "Utilization, averageUtilization: 70}}",
           "The per-container CPU target of HorizontalPodAutoscaler"}}) {
        noteRow(
            words,
            {.objects = autoscalerOf("api", 3, 9)
                            .replace("minReplicas",
                                     QString("metrics: [{type: %1}], minReplicas").arg(metric))},
            words, "decisive");
    }
    noteRow("autoscaler without a CPU request",
            {.spec = replicas, .objects = autoscalerOf("api", 3, 9), .more = load},
            "main has no CPU request", "noted");
    noteRow("autoscaler with a CPU request",
            {.spec = replicas,
             .container = "resources: {requests: {cpu: 1}},",
             .objects = autoscalerOf("api", 3, 9),
             .more = load},
            "has no CPU request", "silent");
    noteRow("node group", {.nodes = "{name: node, maxCount: 3, allocatable: {cpu: 4}},"},
            "own simple model", "noted");
    noteRow("fixed autoscaler", {.spec = replicas, .objects = autoscalerOf("api", 3, 3)},
            "not simulated", "silent");
    noteRow("another's autoscaler", {.objects = autoscalerOf("web", 3, 9)},
            "HorizontalPodAutoscaler", "noted");
    noteRow("canary",
            {.objects = objectOf("flagger.app/v1beta1", "Canary",
                                 "spec: {targetRef: {kind: Deployment, name: api}}")},
            "Canary", "decisive");
    noteRow("webhook", {.objects = webhookOn("", "pods")}, "MutatingWebhook", "decisive");
    noteRow("another's webhook", {.objects = webhookOn("cert-manager.io", "'*'")},
            "MutatingWebhook", "silent");
    noteRow("node autoscaler", {.objects = objectOf("karpenter.sh/v1", "NodePool")},
            "maxCount and provisionSeconds", "decisive");
    noteRow("custom", {.objects = objectOf("example.com/v1", "Widget")}, "Widget", "noted");
    noteRow("custom, with Pods",
            {.objects = objectOf("example.com/v1", "Database", "spec: {instances: 3}")}, "Database",
            "decisive");

    noteRow("a valid DaemonSet",
            {.objects =
                 sampleDeployment("web", "", "", someCpu).replace("Deployment", "DaemonSet") + ','},
            "DaemonSet", "silent");
    // Without a selector it is invalid, and so left out.
    const QString agent = objectOf("apps/v1", "DaemonSet", "spec: {" + cpuPod + "}");
    noteRow("on the nodes", {.objects = agent}, "DaemonSet", "decisive");
    noteRow("with no nodes", {.objects = agent, .nodes = ""}, "DaemonSet", "noted");
    noteRow("on other nodes",
            {.objects = QString(agent).replace("containers", "nodeSelector: {a: b}, containers")},
            "DaemonSet", "noted");
    noteRow(
        "with its Pods",
        {.objects = agent + objectOf("v1", "Pod",
                                     "spec: {nodeName: node-1, containers: [{name: c, image: c}]}",
                                     "name: x-1, ownerReferences: [{apiVersion: apps/v1, kind: "
                                     "DaemonSet, name: x, uid: a}]")},
        "DaemonSet", "noted");
    noteRow("under the quota",
            {.objects = agent + objectOf("v1", "ResourceQuota", "spec: {hard: {pods: 9}}"),
             .nodes = ""},
            "DaemonSet", "decisive");
    const QString quota = "spec: {hard: {pods: 9}}, status: {used: {pods: '%1'}}";
    noteRow("quota used by others", {.objects = objectOf("v1", "ResourceQuota", quota.arg(8))},
            "status.used", "decisive");
    noteRow("quota used by its own", {.objects = objectOf("v1", "ResourceQuota", quota.arg(1))},
            "status.used", "silent");
    noteRow("scaled to zero",
            {.objects = objectOf("apps/v1", "StatefulSet", "spec: {replicas: 0, " + cpuPod + "}")},
            "StatefulSet", "noted");
}

void TestNotes::whatTheRunWrites_data()
{
    addNoteColumns();
    noteRow("patch", {.script = patchOfTemplate(R"({"spec":{"schedulerName":"volcano"}})")},
            "schedulerName", "decisive");
    const QString injection = R"({"metadata":{"annotations":{"linkerd.io/inject":"%1"}}})";
    noteRow("injection", {.script = patchOfTemplate(injection.arg("enabled"))}, "linkerd.io/inject",
            "decisive");
    noteRow("no injection", {.script = patchOfTemplate(injection.arg("disabled"))},
            "linkerd.io/inject", "silent");
    noteRow("reference",
            {.script = patchOfTemplate(R"({"spec":{"imagePullSecrets":[{"name":"registry"}]}})")},
            "Secret registry", "noted");
    const QString files = "files: {next.yaml: [" + autoscalerOf("api", 1, 9) + "]}";
    noteRow("apply", {.script = "{at: 5, run: kubectl apply -f next.yaml},", .more = files},
            "HorizontalPodAutoscaler", "decisive");
    noteRow("never applied", {.more = files}, "HorizontalPodAutoscaler", "silent");
    noteRow("a line that is not simulated",
            {.script = "{at: 5, run: kubectl set serviceaccount deployment api x},"},
            "set serviceaccount", "decisive");
    noteRow("a released StatefulSet",
            applying(objectOf("apps/v1", "StatefulSet",
                              "spec: {template: {spec: {containers: [{name: db, image: db}]}}}"),
                     {.nodes = ""}),
            "StatefulSet", "decisive");
    noteRow("a released NetworkPolicy", applying(objectOf("networking.k8s.io/v1", "NetworkPolicy")),
            "NetworkPolicy", "decisive");
    const auto serviceOnPort = [](int port) {
        return objectOf(
            "v1", "Service",
            QString("spec: {selector: {app: api}, ports: [{port: %1, targetPort: 80}]}").arg(port));
    };
    noteRow("a Service that loses its port",
            applying(serviceOnPort(81), {.objects = serviceOnPort(80)}), "its port 80/TCP",
            "noted");
    const QString misspelt = sampleDeployment("api", "", "colour: red,");
    noteRow("a field that kubectl would refuse", applying(misspelt), "colour", "decisive");
    noteRow("one that was there before", applying(misspelt, {.pod = "colour: red,"}), "colour",
            "noted");
    noteRow("one in an unrelated object", applying(objectOf("v1", "ConfigMap", "colour: red")),
            "colour", "noted");
    noteRow(
        "replicas that apply resets",
        applying(
            sampleDeployment("api", "replicas: 1,"),
            {.objects = objectOf(
                 "keda.sh/v1alpha1", "ScaledObject",
                 "spec: {scaleTargetRef: {name: api}, minReplicaCount: 4, maxReplicaCount: 4}")}),
        "outside its bounds", "decisive");
    const QString fixed = objectOf("v1", "ConfigMap", "immutable: true, data: {a: %1}");
    noteRow("an object that apply cannot change",
            applying(fixed.arg("b"), {.objects = fixed.arg("a")}), "field is immutable",
            "decisive");
    const QString named = "ports: [{containerPort: 80}, {name: %1, containerPort: 90}],";
    noteRow(
        "one of a Service's ports is renamed",
        applying(sampleDeployment("api", "", "", named.arg("rpc")),
                 {.container = named.arg("grpc"),
                  .objects = serviceOf("api").replace(
                      "{port: 80}", "{name: a, port: 80}, {name: b, port: 90, targetPort: grpc}")}),
        "port 90 of the Service api", "noted");
    const QString declared = "ports: [{containerPort: 80}],";
    const QString moved = everySecond + "ports: [{containerPort: 81}],";
    noteRow("a probe left on the old port",
            applying(sampleDeployment("api", "", "", moved), {.container = everySecond + declared}),
            "port 80 in api", "decisive");
    noteRow("a probe that has long been on that port", {.container = moved}, "port 80 in api",
            "noted");
    noteRow("one that only reads", {.script = "{at: 5, run: kubectl top pods},"}, "top", "silent");
}

void TestNotes::whatKubectlRefuses_data()
{
    addNoteColumns();
    const QString mounts = "volumes: [{name: x, persistentVolumeClaim: {claimName: x}}],";
    const std::map<QString, QString> objects{
        {"Service", serviceOf("api", "%1")},
        {"claim",
         objectOf(
             "v1", "PersistentVolumeClaim",
             "spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}, %1}")},
        {"quota", objectOf("v1", "ResourceQuota", "spec: {hard: {pods: 9}, %1}")}};
    for (const auto& [kind, object] : objects) {
        const QString misspelt = object.arg("colour: red");
        noteRow(qPrintable("a new " + kind), applying(misspelt, {.pod = mounts}), "colour",
                "decisive");
        noteRow(qPrintable("a changed " + kind),
                applying(misspelt, {.pod = mounts, .objects = object.arg("")}), "colour",
                "decisive");
        noteRow(qPrintable("an unchanged " + kind),
                applying(misspelt, {.pod = mounts, .objects = misspelt}), "colour", "noted");
    }
    noteRow("another workload's Service", applying(serviceOf("web", "colour: red")), "colour",
            "noted");
    const QString fixed = objectOf("v1", "ConfigMap", "immutable: true, data: {a: %1}");
    noteRow("one of several reasons",
            applying(fixed.arg("b").replace("name: x", "name: x, labels: {a: '!'}"),
                     {.objects = fixed.arg("a")}),
            "field is immutable", "decisive");
    Sketch dryRun = applying(fixed.arg("b"), {.objects = fixed.arg("a")});
    dryRun.script.replace("apply", "apply --dry-run=server");
    noteRow("a dry run", dryRun, "field is immutable", "silent");
    Sketch beside =
        applying(fixed.arg("b") + sampleDeployment("web").replace("app: web", "app: other"),
                 {.objects = fixed.arg("a") + sampleDeployment("web") + ','});
    beside.more += "\nfocus: api";
    noteRow("beside another workload's refused release", beside, "ConfigMap x", "decisive");
    noteRow("a refused patch",
            {.objects = fixed.arg("a"),
             .script = R"({at: 5, run: "kubectl patch configmap x -p '{\"data\":null}'"},)"},
            "kubectl patch fails for the ConfigMap x", "noted");

    const auto running = [](const QString& line) {
        return Sketch{.script = "{at: 5, run: '" + line + "'},"};
    };
    noteRow("a pipe that only reads", running("kubectl get pods | grep api"), "grep", "silent");
    noteRow("a simulated pipe that writes",
            running("kubectl get deploy -o yaml | kubectl apply -f -"), "kubectl get deploy",
            "silent");
    noteRow("another pipe that writes",
            running("kubectl get deploy -o yaml | kubectl set serviceaccount -f - x"),
            "kubectl get deploy", "decisive");
    noteRow("a name like a command", running("kubectl set serviceaccount deployment api top"),
            "set serviceaccount", "decisive");
}

void TestNotes::containersThatCannotStart_data()
{
    addNoteColumns();
    const auto reading = [](const QString& key, const QString& data) {
        return Sketch{.container =
                          "env: [{name: A, valueFrom: {secretKeyRef: {name: x, " + key + "}}}],",
                      .objects = objectOf("v1", "Secret", data)};
    };
    const QString said = "would not on a cluster";
    noteRow("a missing key", reading("key: b", "data: {a: eA==}"), "Secret x has no key b",
            "decisive");
    noteRow("a key that is there", reading("key: a", "stringData: {a: ''}"), said, "silent");
    noteRow("an optional key", reading("key: b, optional: true", "stringData: {a: x}"), said,
            "silent");
    noteRow("a Secret yet to be filled", reading("key: b", ""), said, "silent");
    const QString volume =
        "volumes: [{name: v, configMap: {name: x, items: [{key: b, path: b}]}}],";
    const QString settings = objectOf("v1", "ConfigMap", "data: {a: x}");
    noteRow("a volume's key",
            {.pod = volume,
             .container = "volumeMounts: [{name: v, mountPath: /v}],",
             .objects = settings},
            "ConfigMap x has no key b", "decisive");
    noteRow("a volume that is not mounted", {.pod = volume, .objects = settings}, said, "silent");
    const QString nonRoot = "securityContext: {runAsNonRoot: true},";
    noteRow("root", {.pod = nonRoot, .container = "securityContext: {runAsUser: 0},"},
            "runAsNonRoot", "decisive");
    noteRow("root, allowed",
            {.pod = nonRoot, .container = "securityContext: {runAsUser: 0, runAsNonRoot: false},"},
            said, "silent");
    noteRow("millibytes", {.container = "resources: {limits: {memory: 512m}},"}, "512m",
            "decisive");
    noteRow("megabytes", {.container = "resources: {limits: {memory: 512M}},"}, said, "silent");
}

void TestNotes::aClaimForOneNode_data()
{
    addNoteColumns();
    const auto mounting = [](const QString& mode, const QString& spec) {
        return Sketch{.spec = spec,
                      .pod = "volumes: [{name: x, persistentVolumeClaim: {claimName: x}}],",
                      .objects = objectOf("v1", "PersistentVolumeClaim",
                                          "spec: {accessModes: [" + mode +
                                              "], resources: {requests: {storage: 1Gi}}}"),
                      .nodes = ""};
    };
    const QString word = "second node";
    const QString recreate = "strategy: {type: Recreate},";
    noteRow("a surge Pod", mounting("ReadWriteOnce", "replicas: 1,"), word, "decisive");
    noteRow("two replicas", mounting("ReadWriteOnce", "replicas: 2," + recreate), word, "decisive");
    noteRow("one at a time", mounting("ReadWriteOnce", "replicas: 1," + recreate), word, "silent");
    noteRow("many nodes", mounting("ReadWriteMany", "replicas: 2,"), word, "silent");
    Sketch given = mounting("ReadWriteOnce", "replicas: 2,");
    given.nodes = "{name: node, allocatable: {cpu: 4, memory: 8Gi}},";
    noteRow("a given node", given, word, "silent");
}

void TestNotes::aWarningPointsAtTheAppliedFile()
{
    const Sketch sketch =
        applying(serviceOf("api").replace("app: api", "app: other"), {.objects = serviceOf("api")});
    const std::vector<Note> notes = sketchNotes(sketch);
    const auto warning = std::ranges::find(notes, Note::Kind::Warning, &Note::kind);
    QVERIFY(warning != notes.end());
    const QString text = QString::fromStdString(sketch.text());
    QCOMPARE(warning->field.place.line, text.left(text.indexOf("app: other")).count('\n') + 1);
}

void TestNotes::aPausedReleaseIsSaidToBeResumed()
{
    Document document = testing::manifestsOf({sampleDeployment("api")});
    document.overlay.rollTo =
        testing::manifestsOf({sampleDeployment("api", "paused: true,")}).sources;
    QCOMPARE(standingOf(readScenario(document).notes, "resumes it at 10 s"), "noted");
}

void TestNotes::anOrdinaryManifestHasOneNote()
{
    const auto notes = sketchNotes(
        {.pod = "serviceAccountName: x, securityContext: {runAsNonRoot: true}, restartPolicy: "
                "Always, volumes: [{name: tmp, emptyDir: {}}],",
         .container = everySecond + "args: [serve], imagePullPolicy: Always,",
         .objects = objectOf("v1", "ServiceAccount") + serviceOf("api", "type: LoadBalancer") +
                    objectOf("networking.k8s.io/v1", "Ingress")});
    QCOMPARE(notesText(notes), "\nNot simulated\n- Objects of kind Ingress are not simulated.\n");
}

void TestNotes::aTrackHasOnlyItsOwnNotes()
{
    const auto story = testing::storyOf(
        Sketch{.more = "tracks: [{name: a}, {name: b, patch: {spec: {template: {spec: "
                       "{schedulerName: volcano}}}}}]"}
            .text());
    QVERIFY(!hasDecisiveNote(notesOf(story->scenario(), story->track(0).trace)));
    QVERIFY(hasDecisiveNote(notesOf(story->scenario(), story->track(1).trace)));
    QCOMPARE(story->notes().front().field.path, "spec.template.spec.schedulerName");
}

void TestNotes::aServiceThatSelectsNoPodIsAWarning()
{
    const auto notes = sketchNotes({.objects = serviceOf("apy")});
    QCOMPARE(notes.size(), 1U);
    QCOMPARE(notes[0].kind, Note::Kind::Warning);
    QVERIFY(noteLine(notes[0]).starts_with("test.yaml:3:"));
    QCOMPARE(standingOf(notes, "Service apy selects no Pod"), "noted");

    // One that waits for the next version, and one of a workload that is not simulated.
    QCOMPARE(
        standingOf(
            sketchNotes({.objects = QString(serviceOf("api")).replace("{app:", "{next:"),
                         .script = patchOfTemplate(R"({"metadata":{"labels":{"next":"api"}}})")}),
            "selects no Pod"),
        "silent");
    const QString database =
        objectOf("apps/v1", "StatefulSet",
                 "spec: {template: {metadata: {labels: {app: db}}, spec: {containers: []}}}");
    QCOMPARE(standingOf(sketchNotes({.objects = serviceOf("db") + database}), "selects no Pod"),
             "silent");
}

void TestNotes::nodesWithoutTheirPodsAreAnAssumption()
{
    const QString node = objectOf("v1", "Node", "status: {allocatable: {cpu: 4}}");
    const QString pod =
        objectOf("v1", "Pod", "spec: {nodeName: x, containers: [{name: c, image: c}]}");
    QCOMPARE(standingOf(sketchNotes({.objects = node, .nodes = ""}), "No other Pods"), "noted");
    QCOMPARE(standingOf(sketchNotes({.objects = node + pod, .nodes = ""}), "No other Pods"),
             "silent");
}

void TestNotes::aHookOfUnknownLengthIsAnAssumption()
{
    const QString hook = "lifecycle: {preStop: {httpGet: {path: /stop, port: 80}}},";
    QCOMPARE(standingOf(sketchNotes({.container = hook}), "set preStopSeconds"), "noted");
    const QString stated = "preStopSeconds: 4, ";
    QCOMPARE(standingOf(sketchNotes({.container = hook, .v1 = stated, .v2 = stated}), "preStop"),
             "silent");
}

void TestNotes::aStatusOfAnUnfinishedRolloutWithoutItsPodsIsDecisive()
{
    const QString dump = sampleDeployment("api").chopped(1) +
                         ", status: {replicas: 1, updatedReplicas: %1, availableReplicas: 1}}";
    const auto standing = [&](int updated) {
        return standingOf(testing::storyOf(dump.arg(updated).toStdString())->notes(),
                          "api fully rolled out");
    };
    QCOMPARE(standing(0), "decisive");
    QCOMPARE(standing(1), "silent");
}

void TestNotes::manyObjectsGiveFewNotes()
{
    Sketch sketch{.more = "focus: api"};
    for (int index = 0; index < 100; ++index) {
        const QString name = QString("w%1").arg(index);
        sketch.objects += sampleDeployment(name, "replicas: 0,", "priorityClassName: low,") + ',' +
                          serviceOf("no" + name) +
                          autoscalerOf(name, 1, 2).replace("name: x", "name: " + name) +
                          objectOf("example.com/v1", "K" + name);
    }
    const auto notes = sketchNotes(sketch);
    QCOMPARE(notes.size(), 36U);
    QCOMPARE(standingOf(notes, "70 more warnings"), "noted");
    QCOMPARE(standingOf(notes, "Kw27 and 72 more"), "noted");
}

void TestNotes::builtInScenariosLeaveNothingOut()
{
    const QStringList files = QDir("scenarios").entryList({"*.scenario.yaml"});
    QVERIFY(!files.isEmpty());
    for (const QString& file : files) {
        const auto story = testing::builtInStory(file.section('.', 0, 0));
        // A node group is always said to be Rollscope's own model, and a claim to mount anywhere.
        const auto& tracks = story->scenario().tracks;
        const bool hasClaims = std::ranges::any_of(tracks, [](const auto& track) {
            return track->focus->tree.at({"spec", "volumeClaimTemplates"}).isSet();
        });
        const std::size_t expected =
            (tracks.front()->nodeGroups.empty() ? 0 : 1) + (hasClaims ? 1 : 0);
        QVERIFY2(story->notes().size() == expected,
                 qPrintable(file + notesText(story->notes()).c_str()));
    }
}

ROLLSCOPE_SUITE(TestNotes)
#include "notes_test.moc"
