#include "model/input/lesson.h"
#include "model/input/release.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

class TestReadScenario : public QObject {
    Q_OBJECT

private slots:
    void readsEveryKey();
    void tracksOverrideTheScenario();
    void refusesScenario_data();
    void refusesScenario();
    void unknownKeyOnlyWarns();
    void manifestRollsBesideTheOtherStrategy();
    void pausedManifestIsResumedInItsNamespace();
    void nextTag_data();
    void nextTag();
    void rollsToASecondManifest();
    void overlaySetsFocusTimesAndKeys();
    void theFocusTakesAKindAsKubectlDoes();
    void gpusResizeAGivenCluster();
    void dumpBecomesTheCluster();
    void repeatedObjectWarnsAndTheLastWins();
    void notesSayWhatWasAssumed();
    void nearMiss_data();
    void nearMiss();
};

namespace {

/// Its own keys start on line 1.
Document scenarioWith(const QString& keys)
{
    return documentOf(
        (keys + "\nobjects:\n- " + sampleDeployment("api", "replicas: 2,")).toStdString(),
        "dir/test.yaml");
}

QString refusalOf(const Document& document)
{
    try {
        readScenario(document);
    } catch (const InputError& error) {
        return error.what();
    }
    return "It was accepted.";
}

QStringList scriptLines(const Track& track)
{
    QStringList lines;
    for (const ScriptEntry& entry : track.script) {
        lines << QString::fromStdString(secondsText(entry.at) + ": " +
                                        std::get<KubectlLine>(entry.action).text);
    }
    return lines;
}

QStringList noteTexts(const Story& story)
{
    QStringList texts;
    for (const Note& note : story.notes()) {
        texts << QString::fromStdString(note.text);
    }
    return texts;
}

void readingRow(const char* name, const QString& text, const QString& expected)
{
    QTest::newRow(name) << text << expected;
}

void addReadingColumns()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
}

} // namespace

void TestReadScenario::readsEveryKey()
{
    const Scenario scenario = readScenario(scenarioWith(R"(
nodes: [{name: gpu, count: 2, allocatable: {cpu: 4}, labels: {a: b}, taints: [{key: k, effect: NoSchedule}]}]
images:
  api:v1: {startSeconds: 0.25, fault: oom, dependency: db, rejectsEnv: {MODE: bad}, probePaths: {/up: listening}}
script:
  - {at: 9, event: {load: 20}}
  - {at: 1, event: {nodeLost: gpu-2}}
  - {at: 1, run: kubectl get pods}
traffic: {requestsPerSecond: 5, podConcurrency: 3}
guards: {maxQueue: 7}
until: 99
linkGigabytesPerSecond: 2.5
lesson: {question: Why, chapters: [{title: Ready, from: {event: podReady, of: v2, occurrence: 2}, view: history}]})"));
    QVERIFY(scenario.warnings.empty());
    QCOMPARE(scenario.title, "test.yaml");
    const Track& track = *scenario.tracks.at(0);
    QCOMPARE(track.nodes.at(1)->meta.labels, (Labels{{"a", "b"}, {hostnameLabel, "gpu-2"}}));
    QCOMPARE(track.nodes.at(1)->allocatable.of(podsResource), 110);
    QCOMPARE(track.nodes.at(1)->taints.size(), 1U);
    QVERIFY(!track.nodesAreGenerated);
    QCOMPARE(track.image("api:v1").start, 250ms);
    QCOMPARE(track.image("api:v1").fault, ImageFault::Oom);
    QCOMPARE(track.image("api:v1").probePaths.at("/up"), ProbeCriterion::Listening);
    QCOMPARE(track.image("api:v1").rejectsEnv.at("MODE"), "bad");
    QCOMPARE(track.image("other").start, 10s);
    QCOMPARE(std::get<Fault>(track.script.at(0).action), (Fault{Fault::Kind::NodeLost, "gpu-2"}));
    QCOMPARE(std::get<KubectlLine>(track.script.at(1).action).text, "kubectl get pods");
    QCOMPARE(std::get<Fault>(track.script.at(2).action).requestsPerSecond, 20.0);
    QCOMPARE(track.traffic->podConcurrency, 3);
    QCOMPARE(track.guards->maxQueue, 7);
    QCOMPARE(track.until, 99s);
    QCOMPARE(track.linkGigabytesPerSecond, 2.5);
    QCOMPARE(scenario.lesson->chapters.at(0).lessonPosition.event, (EventKey{"podReady", "v2", 2}));
    QCOMPARE(scenario.lesson->chapters.at(0).lessonPosition.view, viewNamed("history"));
}

void TestReadScenario::tracksOverrideTheScenario()
{
    const Scenario scenario = readScenario(scenarioWith(QString(R"(
images: {a: {startSeconds: 1}}
traffic: {requestsPerSecond: 5}
tracks:
  - {patch: {spec: {strategy: {type: Recreate}, template: {spec: {containers: [{name: main, image: b}]}}}}}
  - {name: 4, images: {b: {}}, traffic: null, focus: web, objects: [%1, {kind: Deployment, metadata: {name: api}, spec: {replicas: 7}}]}
)")
                                                            .arg(sampleDeployment("web"))));
    const Track& first = *scenario.tracks.at(0);
    QCOMPARE(first.name, "Track 1");
    QCOMPARE(asDeployment(*first.focus).strategy, Strategy::Recreate);
    QCOMPARE(first.focus->podTemplate->mainContainer().image, "b");
    QCOMPARE(first.objects, std::vector<Object>{objectOf(first.focus)});
    QVERIFY(first.traffic);

    const Track& second = *scenario.tracks.at(1);
    QCOMPARE(second.name, "4");
    QCOMPARE(second.focus->meta.name, "web");
    QCOMPARE(std::get<std::shared_ptr<const Deployment>>(second.objects.at(0))->replicas, 7);
    QCOMPARE(second.image("a").start, 10s);
    QVERIFY(!second.traffic);
    QCOMPARE(second.nodes, first.nodes);
}

void TestReadScenario::refusesScenario_data()
{
    addReadingColumns();
    readingRow("a later format", "format: 2", ":1:9: This scenario was made by a newer Rollscope");
    readingRow("a misspelt key", "scirpt: []",
               ":1:1: scirpt: unknown key; did you mean \"script\"?");
    readingRow("a misspelt fault", "images: {a: {fault: neverready}}",
               "did you mean \"neverReady\"?");
    readingRow("a negative time", "script: [{at: -1, run: x}]",
               ":1:15: script[0].at: must be 0 seconds or more");
    readingRow("past thirty days", "until: 2592001", "limit of 30 simulated days");
    readingRow("an entry that does nothing", "script: [{at: 1}]", "script[0]: needs either run");
    readingRow("an unknown event", "script: [{at: 1, event: {flood: x}}]",
               "one of nodeLost, nodeBack");
    readingRow("a lost node that is not there", "script: [{at: 1, event: {nodeLost: x}}]",
               ":1:10: nodeLost: there is no node named \"x\", only node-1");
    readingRow("a hang of nothing", "script: [{at: 1, event: {podHangs: x}}]",
               "no workload or Pod named \"x\"");
    readingRow("a focus that is not there", "focus: apo",
               ":1:8: focus: there is no workload named \"apo\"; did you mean \"api\"?");
    readingRow("a chapter from an unknown event",
               "lesson: {chapters: [{title: a, from: {event: podRedy}}]}",
               "did you mean \"podReady\"?");
    readingRow("five tracks", "tracks: [{}, {}, {}, {}, {}]", "limit is 1 to 4 tracks");
    readingRow("a patch that breaks a rule", "tracks: [{patch: {spec: {replicas: -1}}}]",
               ":1:36: spec.replicas");
    readingRow("a patch that renames", "tracks: [{patch: {metadata: {name: b}}}]", "cannot change");
    readingRow("a node twice", "nodes: [{name: a, allocatable: {}}, {name: a, allocatable: {}}]",
               "already a node named \"a\"");
    readingRow("too many nodes", "nodes: [{name: a, count: 5001, allocatable: {}}]",
               "limit of 5,000 nodes");
    readingRow("too many entries", "script: [" + QString("1,").repeated(10'001) + "]",
               "limit of 10,000 script entries");
    readingRow("a scale past the limit",
               "script: [{at: 1, run: kubectl scale deploy/api --replicas 10001}]",
               "limit of 10,000 replicas");
}

void TestReadScenario::refusesScenario()
{
    QFETCH(const QString, text);
    QFETCH(const QString, expected);
    const QString refusal = refusalOf(scenarioWith(text));
    QVERIFY2(refusal.contains(expected) && !refusal.contains('\n'), qPrintable(refusal));
}

void TestReadScenario::unknownKeyOnlyWarns()
{
    const Scenario scenario = readScenario(scenarioWith("author: me"));
    QCOMPARE(problemText(scenario.warnings.at(0)),
             "dir/test.yaml:1:1: author: unknown key, which is ignored");
}

void TestReadScenario::manifestRollsBesideTheOtherStrategy()
{
    const Scenario rolling = readScenario(
        manifestsOf({sampleDeployment("api", "strategy: {rollingUpdate: {maxSurge: 2}},")}));
    QCOMPARE(rolling.title, "api");
    QCOMPARE(rolling.tracks.at(0)->name, "RollingUpdate (as written)");
    QCOMPARE(asDeployment(*rolling.tracks.at(1)->focus).strategy, Strategy::Recreate);
    QCOMPARE(scriptLines(*rolling.tracks.at(1)),
             QStringList{"5 s: kubectl set image deployment/api main=api:v2"});
    QVERIFY(rolling.tracks.at(0)->nodesAreGenerated);

    const Scenario recreate =
        readScenario(manifestsOf({sampleDeployment("api", "strategy: {type: Recreate},")}));
    QCOMPARE(recreate.tracks.at(1)->name, "RollingUpdate");
    QCOMPARE(recreate.tracks.at(1)->focus->bounds().surge, 1);
}

void TestReadScenario::pausedManifestIsResumedInItsNamespace()
{
    const QString paused = sampleDeployment("api", "paused: true,")
                               .replace("{name: api}", "{name: api, namespace: shop}");
    QCOMPARE(scriptLines(*readScenario(manifestsOf({paused})).tracks.at(0)),
             (QStringList{"5 s: kubectl set image deployment/api main=api:v2 -n shop",
                          "10 s: kubectl rollout resume deployment/api -n shop"}));
}

void TestReadScenario::nextTag_data()
{
    addReadingColumns();
    readingRow("a version", "a/b:v1.2.27", "a/b:v1.2.28");
    readingRow("a carry", "a:1.99", "a:1.100");
    readingRow("a variant stays", "nginx:1.25-alpine3.19", "nginx:1.26-alpine3.19");
    readingRow("latest", "a:latest", "a:v2");
    readingRow("a registry port is no tag", "host:5000/a", "host:5000/a:v2");
    readingRow("a digest", "a@sha256:0123", "a:v2");
    readingRow("a tag and a digest", "a:v2@sha256:0123", "a:v3");
    readingRow("a commit", "a:3f9c2ab", "a:v2");
}

void TestReadScenario::nextTag()
{
    QFETCH(const QString, text);
    QFETCH(const QString, expected);
    QCOMPARE(QString::fromStdString(withNextTag(text.toStdString())), expected);
}

void TestReadScenario::rollsToASecondManifest()
{
    Document document = manifestsOf({sampleDeployment("web"), sampleDeployment("api")});
    document.overlay.rollTo =
        documentOf(sampleDeployment("api", "replicas: 3,").toStdString(), "dir/new one.yaml")
            .sources;
    const Scenario scenario = readScenario(document);
    QCOMPARE(scenario.tracks.at(0)->focus->meta.name, "api");
    QCOMPARE(scriptLines(*scenario.tracks.at(0)),
             QStringList{"5 s: kubectl apply -f 'new one.yaml'"});
    const Value& applied = scenario.tracks.at(1)->files.at("new one.yaml").at(0);
    QCOMPARE(applied.at({"spec", "strategy", "type"}).text(), "Recreate");

    document.overlay.workload = "web";
    QVERIFY(refusalOf(document).contains("nothing to roll to"));
}

void TestReadScenario::theFocusTakesAKindAsKubectlDoes()
{
    Document document = manifestsOf({sampleDeployment("web"), sampleDeployment("api")});
    for (const char* name : {"Deployment/api", "deployments/api", "deployment.apps/api",
                             "deploy/api", "default/api", "default/Deployment/api"}) {
        document.overlay.workload = name;
        QCOMPARE(readScenario(document).tracks.at(0)->focus->meta.name, "api");
    }
    for (const char* name : {"sts/api", "shop/deploy/api", "deploy.apps/shop/api", "/api"}) {
        document.overlay.workload = name;
        QVERIFY2(refusalOf(document).contains("no workload named"), name);
    }
    document = manifestsOf(
        {sampleDeployment("api"),
         sampleDeployment("api").replace("name: api}", "name: api, namespace: deploy}")});
    document.overlay.workload = "deploy/api";
    QCOMPARE(readScenario(document).tracks.at(0)->focus->meta.namespaceName, "deploy");
}

void TestReadScenario::overlaySetsFocusTimesAndKeys()
{
    Document document = manifestsOf({sampleDeployment("web"), sampleDeployment("api")});
    document.overlay = {.workload = "api", .start = 3s, .drain = 2s};
    document.overlay.scenario =
        Value().withAt({"images", "api:v2", "startSeconds"}, Value::number(50));
    const Scenario scenario = readScenario(document);
    QCOMPARE(scenario.workloads, (std::vector<std::string>{"web", "api"}));
    const Track& track = *scenario.tracks.at(1);
    QCOMPARE(track.focus->meta.name, "api");
    QCOMPARE(track.image("api:v2").start, 3s);
    QCOMPARE(track.image("api:v1").drain, 2s);
    QCOMPARE(scenario.notes.front().topic, Note::Topic::Cluster);
}

void TestReadScenario::gpusResizeAGivenCluster()
{
    Document document = scenarioWith("nodes: [{name: cpu, allocatable: {}}, {name: g, count: 2, "
                                     "allocatable: {nvidia.com/gpu: 2}}]");
    const auto gpusByNode = [&](int gpus) {
        document.overlay.gpus = gpus;
        const Scenario scenario = readScenario(document);
        QList<Amount> amounts;
        for (const auto& node : scenario.tracks.at(0)->nodes) {
            amounts << node->allocatable.of(gpuResource);
        }
        return amounts;
    };
    QCOMPARE(gpusByNode(1), (QList<Amount>{0, 1, 0}));
    QCOMPARE(gpusByNode(7), (QList<Amount>{0, 2, 2, 2, 1}));
}

void TestReadScenario::dumpBecomesTheCluster()
{
    const QString pod = "{apiVersion: v1, kind: Pod, metadata: {name: %1}, status: {phase: %2}, "
                        "spec: {nodeName: %3, containers: [{name: c, image: i}]}}";
    const QStringList items{
        sampleDeployment("api"),
        pod.arg("api-5d-x, ownerReferences: [{kind: ReplicaSet, name: api-5d}]", "Running", "big"),
        pod.arg("api-5d-z, labels: {pod-template-hash: 5d}", "Running", "big"),
        pod.arg("api-docs-5d-x, uid: a, ownerReferences: [{kind: ReplicaSet, name: api-docs-5d}]",
                "Running", "big"),
        pod.arg("job", "Succeeded", "big"),
        pod.arg("lost", "Running", "gone")};
    const Scenario scenario = readScenario(
        manifestsOf({"{apiVersion: v1, kind: NodeList, items: [{metadata: {name: big}, status: "
                     "{allocatable: {cpu: 8}}}]}",
                     "{apiVersion: v1, kind: List, items: [" + items.join(", ") + "]}"}));
    const Track& track = *scenario.tracks.at(0);
    QVERIFY(!track.nodesAreGenerated);
    QCOMPARE(track.nodes.at(0)->meta.name, "big");
    QCOMPARE(track.objects.size(), 2U);
    QCOMPARE(metadataOf(track.objects.at(1)).name, "api-docs-5d-x");
    QCOMPARE(scenario.warnings.size(), 1U);
}

void TestReadScenario::repeatedObjectWarnsAndTheLastWins()
{
    const Scenario scenario = readScenario(
        manifestsOf({sampleDeployment("api"), sampleDeployment("api", "replicas: 5,")}));
    QCOMPARE(scenario.tracks.at(0)->focus->replicas, 5);
    QCOMPARE(scenario.warnings.size(), 1U);
    QCOMPARE(scenario.warnings.front().place.line, 4);
}

void TestReadScenario::notesSayWhatWasAssumed()
{
    const Story story(readScenario(manifestsOf(
        {sampleDeployment("api", "paused: true,", "imagePullSecrets: [{name: a}, {name: given}],",
                          "envFrom: [{secretRef: {name: b}}, {configMapRef: {name: c}}],"),
         "{apiVersion: v1, kind: Secret, metadata: {name: given}}"})));
    QCOMPARE(
        noteTexts(story),
        (QStringList{("Each container takes 10 s to start, but with no readiness probe a Pod "
                      "counts as Ready at once."),
                     "Each container takes 1 s to exit after SIGTERM.",
                     "The cluster is made to fit: one node of 4 CPUs and 16Gi.",
                     "The release is a new tag, api:v2, that works as the old one does.",
                     "The Deployment api had rolled out before it was paused.",
                     "The ConfigMap c exists and works.", "The Secrets b and a exist and work."}));
    QCOMPARE(noteTexts(*builtInStory("rolling-vs-recreate")), QStringList());
}

void TestReadScenario::nearMiss_data()
{
    addReadingColumns();
    readingRow("nothing", "# only a comment", "This is empty");
    readingRow("prose", "Hello there", "This is plain text");
    readingRow("Helm values", "replicaCount: 2\nimage: {tag: x}", "helm template CHART -f VALUES");
    readingRow("a chart", "apiVersion: v2\nname: a\nversion: 1.0.0", "Helm Chart.yaml");
    readingRow("a template that parses",
               "---\n" + sampleDeployment("a").replace("a:v1", "{{ .Values.image }}"),
               "helm template");
    readingRow("a kustomization", "resources: [a.yaml]", "kubectl kustomize");
    readingRow("a Kustomize patch",
               "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\nspec: {replicas: 2}",
               "kubectl kustomize");
    readingRow("a placeholder", "---\n" + sampleDeployment("a", "replicas: $COUNT,"),
               "spec.replicas: $COUNT is a placeholder");
    readingRow("Docker Compose", "services: {web: {image: a}}", "Docker Compose");
    readingRow("another controller", "apiVersion: apps/v1\nkind: ReplicaSet",
               "no Deployment, StatefulSet or DaemonSet here, only ReplicaSet");
    readingRow("a StatefulSet without a spec",
               "apiVersion: apps/v1\nkind: StatefulSet\nmetadata: {name: db}",
               "spec.selector: Required value");
    readingRow("an Argo Rollout", "apiVersion: argoproj.io/v1alpha1\nkind: Rollout",
               "two apps/v1 Deployments");
    readingRow("only nodes", "apiVersion: v1\nkind: Node", "open it together with a workload");
    readingRow("a kind in lower case", "apiVersion: apps/v1\nkind: deployment",
               "did you mean \"Deployment\"?");
    readingRow("a Deployment of an extension", "apiVersion: a.io/v1\nkind: Deployment",
               "is in apps/v1");
    readingRow("a scenario with no objects", "format: 1", "objects: Required value");
    readingRow("a scenario with no Deployment", "objects: [{apiVersion: v1, kind: Secret}]",
               "DaemonSet here, only Secret");
}

void TestReadScenario::nearMiss()
{
    QFETCH(const QString, text);
    QFETCH(const QString, expected);
    const QString refusal = refusalOf(documentOf(text.toStdString()));
    QVERIFY2(refusal.startsWith("test.yaml:") && refusal.contains(expected), qPrintable(refusal));
}

ROLLSCOPE_SUITE(TestReadScenario)
#include "read_scenario_test.moc"
