#include "model/editing/knobs.h"
#include "model/explanation/wording/cause_words.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/kubectl/kubectl.h"
#include "model/simulation/analysis/budget.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/analysis/summary.h"
#include "tests/model/kubectl/sample_cluster.h"
#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using testing::causesAt;
using testing::everySecond;
using testing::frameAt;
using testing::noneUnavailable;
using testing::sampleDeployment;
using testing::Sketch;

// The expected values are model-labelled, from Kubernetes' source.

namespace {

const QString releaseOfV2 = "{at: 5, run: kubectl set image deployment/api main=api:v2},";
const QString applyOfNext = "{at: 5, run: kubectl apply -f next},";
const QString nodeA = "{name: a, allocatable: {cpu: 4, memory: 8Gi}},";

QString objectText(const QString& version, const QString& kind, const QString& name,
                   const QString& spec)
{
    return QString("{apiVersion: %1, kind: %2, metadata: {name: %3}, spec: {%4}},")
        .arg(version, kind, name, spec);
}

QString quotaText(const QString& spec)
{
    return objectText("v1", "ResourceQuota", "team", spec);
}

QString rangeText(const QString& item)
{
    return objectText("v1", "LimitRange", "sizes", "limits: [{" + item + "}]");
}

QString budgetText(const QString& spec, const QString& name = "keep")
{
    return objectText("policy/v1", "PodDisruptionBudget", name,
                      spec + " selector: {matchLabels: {app: api}}");
}

QString autoscalerText(const QString& bounds, const QString& version = "autoscaling/v2")
{
    return objectText(version, "HorizontalPodAutoscaler", "api",
                      "scaleTargetRef: {kind: Deployment, name: api}, " + bounds);
}

QString podText(const QString& metadata, const QString& spec, const QString& container = {})
{
    return QString("{apiVersion: v1, kind: Pod, metadata: {%1}, spec: {%2 containers: [{%3 name: "
                   "main, image: tool}]}},")
        .arg(metadata, spec, container);
}

QString cpuRequest(const QString& amount)
{
    return "resources: {requests: {cpu: " + amount + "}},";
}

QString nextFile(const QString& objects)
{
    return "files: {next: [" + objects + "]}";
}

QString printedBy(const std::string& line, const Frame& frame)
{
    return QString::fromStdString(runKubectl(line, frame).command.output);
}

const Command& firstCommand(const Trace& trace)
{
    return *std::ranges::find_if(
                trace.events(),
                [](const Event& event) { return event.as<CommandRan>() != nullptr; })
                ->as<CommandRan>()
                ->command;
}

QString notesText(const Scenario& scenario)
{
    QString text;
    for (const Note& note : scenario.notes) {
        text += note.kind == Note::Kind::Assumed ? QString::fromStdString(note.text) + '\n' : "";
    }
    return text;
}

/// Every step's explanation, and the advice on every finding at the end.
QString allThatIsSaid(const Sketch& sketch)
{
    const auto story = testing::storyOf(sketch.text());
    std::string text;
    for (std::size_t step = 0; step < story->steps().size(); ++step) {
        const Explanation said = story->explain(step);
        text += said.headline + ". " + said.why + '\n';
    }
    const Frame& last = story->track(0).trace.lastFrame();
    for (const Finding& finding : diagnose(last).findings) {
        const Advice advice = adviceOn(last, finding);
        text += advice.message() + ' ' + advice.fix + '\n';
    }
    return QString::fromStdString(text);
}

/// The Deployment `api` as `kubectl get` prints it, with 8 replicas and a variable.
QString dumpedDeployment(const QString& annotations)
{
    return sampleDeployment("api", "replicas: 8,", "", "env: [{name: A, value: b}],")
        .replace("metadata: {name: api}",
                 "metadata: {name: api, uid: '1', annotations: {" + annotations + "}}");
}

} // namespace

class TestAdmission : public QObject {
    Q_OBJECT

private slots:
    void anAutoscalerBoundsTheReplicasAtTheStart_data()
    {
        QTest::addColumn<QString>("replicas");
        QTest::addColumn<QString>("autoscaler");
        QTest::addColumn<int>("expected");
        const QString bounds = "minReplicas: 3, maxReplicas: 5";
        const auto keda = [](const QString& counts) {
            return objectText("keda.sh/v1alpha1", "ScaledObject", "api",
                              "scaleTargetRef: {name: api}, " + counts);
        };
        QTest::newRow("absent") << "" << autoscalerText(bounds) << 3;
        QTest::newRow("too few") << "replicas: 2," << autoscalerText(bounds, "autoscaling/v1") << 3;
        QTest::newRow("within") << "replicas: 4," << autoscalerText(bounds) << 4;
        QTest::newRow("too many") << "replicas: 9," << autoscalerText(bounds) << 5;
        QTest::newRow("zero") << "replicas: 0," << autoscalerText(bounds) << 0;
        QTest::newRow("no minimum") << "" << autoscalerText("maxReplicas: 5") << 1;
        QTest::newRow("KEDA") << "replicas: 0," << keda("minReplicaCount: 2") << 2;
    }

    void anAutoscalerBoundsTheReplicasAtTheStart()
    {
        QFETCH(QString, replicas);
        QFETCH(QString, autoscaler);
        QFETCH(int, expected);
        const Sketch sketch{.spec = replicas, .objects = autoscaler};
        QCOMPARE(sketch.trace().firstFrame().focused().counts.ready, expected);
        QVERIFY(notesText(readScenario(testing::documentOf(sketch.text())))
                    .contains(autoscaler.contains("keda") ? "ScaledObject api"
                                                          : "HorizontalPodAutoscaler api"));
    }

    void anAutoscalerOfSomethingElseChangesNothing()
    {
        const QString autoscaler = autoscalerText("minReplicas: 3, maxReplicas: 5");
        for (const QString& other :
             {QString(autoscaler).replace("kind: Deployment", "kind: StatefulSet"),
              QString(autoscaler).replace("{name: api}", "{name: api, namespace: other}"),
              autoscalerText("minReplicas: 5, maxReplicas: 3")}) {
            QCOMPARE(Sketch{.objects = other}.trace().firstFrame().focused().counts.ready, 1);
        }
    }

    void applyMergesWithWhatWasWrittenAndNotWithTheScaledCount()
    {
        const auto replicasAfter = [](const QString& before, const QString& after) {
            const Sketch sketch{.spec = before,
                                .objects = autoscalerText("minReplicas: 4, maxReplicas: 9"),
                                .script = applyOfNext,
                                .more = nextFile(sampleDeployment("api", after))};
            // Before the autoscaler's next sync
            return testing::frameAt(sketch.trace(), 14s).focused().object->replicas;
        };
        QCOMPARE(replicasAfter("", ""), 4);
        QCOMPARE(replicasAfter("replicas: 2,", "replicas: 2,"), 2);
        QCOMPARE(replicasAfter("replicas: 2,", ""), 1);
    }

    void theReplicasKnobTurnsWithinAnAutoscalersBounds()
    {
        const Sketch sketch{.objects = autoscalerText("minReplicas: 3, maxReplicas: 5")};
        const Knobs knobs(testing::documentOf(sketch.text()));
        const KnobState reading = *knobs.read(Knob::Replicas, {});
        QCOMPARE(reading.value.number, 3);
        QCOMPARE(reading.least, 3);
        QCOMPARE(reading.most, 5);
        QCOMPARE(Knobs(knobs.documentWith(Knob::Replicas, {}, {4})).track({}).focus->replicas, 4);
    }

    void applyReadsTheLastAppliedAnnotation()
    {
        const auto applied = [](const QString& noted) {
            const QString key = "kubectl.kubernetes.io/last-applied-configuration: ";
            return testing::traceOf(
                QString("format: 1\nobjects: [%1]\nscript: [%2]\n%3")
                    .arg(dumpedDeployment(noted.isEmpty() ? "" : key + "'" + noted + "'"),
                         applyOfNext, nextFile(sampleDeployment("api").replace("api:v1", "api:v2")))
                    .toStdString());
        };
        const auto liveOf = [](const Trace& trace) { return trace.lastFrame().focused().object; };

        QCOMPARE(liveOf(applied(R"({"spec":{}})"))->replicas, 8);
        QCOMPARE(liveOf(applied(R"({"spec":{"replicas":3}})"))->replicas, 1);

        const Trace without = applied("");
        QCOMPARE(liveOf(without)->replicas, 8);
        QCOMPARE(liveOf(without)->podTemplate->mainContainer().env.size(), 1U);
        QVERIFY(firstCommand(without).output.find("is missing the") != std::string::npos);

        const Trace malformed = applied(R"({"spec":)");
        QVERIFY(!firstCommand(malformed).ok);
        QCOMPARE(summarize(malformed).figures.outcome, Outcome::Refused);
    }

    void helmHooksAreNeitherThereNorApplied()
    {
        const QString hook = podText("name: smoke, annotations: {helm.sh/hook: test}", "");
        const QString migration =
            sampleDeployment("migrate").replace(
                "{name: migrate}", "{name: migrate, annotations: {helm.sh/hook: pre-upgrade}}") +
            ',';
        const Sketch sketch{
            .objects = hook + migration, .script = applyOfNext, .more = nextFile(hook)};
        const Trace trace = sketch.trace();
        QCOMPARE(trace.lastFrame().pods.size(), 1U);
        QCOMPARE(trace.lastFrame().focused().object->meta.name, "api");
        QVERIFY(notesText(readScenario(testing::documentOf(sketch.text())))
                    .contains("Pod smoke and Deployment migrate"));
    }

    void aLimitRangeFillsInPodsAndNotTemplates()
    {
        const Frame frame =
            Sketch{.container = "resources: {limits: {memory: 1Gi}},",
                   .objects = podText("name: tool", "") +
                              rangeText("type: Container, max: {cpu: 2}, defaultRequest: {memory: "
                                        "64Mi}")}
                .trace()
                .firstFrame();
        const PodTemplate& tool = *frame.pods[PodId{0}].podTemplate;
        const PodTemplate& api = *frame.pods[PodId{1}].podTemplate;
        QCOMPARE(tool.requests.of(memoryResource), 64 << 20);
        QCOMPARE(api.requests.of(memoryResource), 1 << 30);
        QCOMPARE(api.requests.of(cpuResource), 2000);
        QCOMPARE(api.limits.of(cpuResource), 2000);
        QVERIFY(!printedBy("kubectl get rs -o yaml", frame).contains("cpu"));
        QVERIFY(printedBy("kubectl get pods -l app=api -o yaml", frame).contains("cpu"));
    }

    void theBudgetAndTheClusterMadeToFitCountALimitRangesDefaults()
    {
        Sketch sketch{.spec = "replicas: 2," + noneUnavailable,
                      .objects = rangeText("type: Container, default: {cpu: 40}"),
                      .nodes = ""};
        QCOMPARE(summarize(sketch.trace()).figures.duration, Duration(20s));

        sketch.nodes = "{name: a, allocatable: {cpu: 100, memory: 8Gi}},";
        const Trace trace = sketch.trace();
        const Budget budget = checkCapacity(trace, summarize(trace), {}).budget;
        QCOMPARE(budget.resource, "cpu");
        QCOMPARE(budget.steady, 80'000);
        QCOMPARE(budget.room->usable, 80'000);
    }

    void aLimitRangeRefusesPods_data()
    {
        QTest::addColumn<QString>("item");
        QTest::addColumn<QString>("resources");
        QTest::addColumn<QString>("message");
        QTest::newRow("min") << "type: Container, min: {cpu: 1}" << "requests: {cpu: 500m}"
                             << "minimum cpu usage per Container is 1, but request is 500m";
        QTest::newRow("max") << "type: Container, max: {cpu: 1}" << "limits: {cpu: 2}"
                             << "maximum cpu usage per Container is 1, but limit is 2";
        QTest::newRow("Pod") << "type: Pod, max: {memory: 1Gi}" << ""
                             << "maximum memory usage per Pod is 1Gi.  No limit is specified";
        QTest::newRow("ratio")
            << "type: Container, maxLimitRequestRatio: {cpu: 2}"
            << "requests: {cpu: 1}, limits: {cpu: 3}"
            << "cpu max limit to request ratio per Container is 2, but provided ratio is 3.000000";
        QTest::newRow("default") << "type: Container, default: {cpu: 500m}" << "requests: {cpu: 1}"
                                 << "must be less than or equal to cpu limit of 500m";
    }

    void aLimitRangeRefusesPods()
    {
        QFETCH(QString, item);
        QFETCH(QString, resources);
        QFETCH(QString, message);
        const Sketch sketch{.container = "resources: {" + resources + "},",
                            .objects = rangeText(item)};
        const Frame frame = sketch.trace().lastFrame();
        QCOMPARE(frame.pods.size(), 0U);
        QCOMPARE(causesAt(frame), "quota");
        QVERIFY(testing::printed(sketch.trace(), "describe rs").contains(message));
        QVERIFY(allThatIsSaid(sketch).contains("The LimitRange sizes refuses the next v2 Pod"));
    }

    void aQuotaCountsOnlyThePodsInItsScopes_data()
    {
        QTest::addColumn<QString>("scopes");
        QTest::addColumn<QString>("pod");
        QTest::addColumn<int>("created");
        const auto priority = [](const QString& rule) {
            return "scopeSelector: {matchExpressions: [{scopeName: PriorityClass, " + rule + "}]}";
        };
        const QString high = "priorityClassName: high,";
        QTest::newRow("NotTerminating") << "scopes: [NotTerminating]" << "" << 1;
        QTest::newRow("Terminating") << "scopes: [Terminating]" << "" << 2;
        QTest::newRow("BestEffort") << "scopes: [BestEffort]" << "" << 1;
        QTest::newRow("not BestEffort") << "scopes: [BestEffort]" << cpuRequest("1") << 2;
        QTest::newRow("all must hold") << "scopes: [NotTerminating, NotBestEffort]" << "" << 2;
        QTest::newRow("In") << priority("operator: In, values: [high]") << high << 1;
        QTest::newRow("not In") << priority("operator: In, values: [low]") << high << 2;
        QTest::newRow("NotIn") << priority("operator: NotIn, values: [high]") << "" << 1;
        QTest::newRow("Exists") << priority("operator: Exists") << "" << 2;
        QTest::newRow("other namespaces")
            << "scopes: [CrossNamespacePodAffinity]"
            << "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "
               "[{topologyKey: zone, namespaces: [other]}]}},"
            << 1;
    }

    void aQuotaCountsOnlyThePodsInItsScopes()
    {
        QFETCH(QString, scopes);
        QFETCH(QString, pod);
        QFETCH(int, created);
        const Sketch sketch{.spec = "replicas: 2,",
                            .pod = pod,
                            .objects = quotaText("hard: {pods: 1}, " + scopes),
                            .script = ""};
        QCOMPARE(sketch.trace().firstFrame().focused().counts.existing(), created);
    }

    void aQuotaOnReplicaSetsStopsARolloutUntilItIsRaised()
    {
        Sketch sketch{.objects = quotaText("hard: {count/replicasets.apps: 1}")};
        const Trace stopped = sketch.trace();
        const Frame& last = stopped.lastFrame();
        QCOMPARE(deploymentStatus(last.focused()).conditions.progressing,
                 Progress::ReplicaSetCreateError);
        QCOMPARE(last.focused().counts.ready, 1);
        QCOMPARE(causesAt(last), "quota");
        QCOMPARE(checkCapacity(stopped, summarize(stopped), {}).stallReason, StallReason::Quota);
        QVERIFY(printedBy("kubectl get quota", last).contains("count/replicasets.apps: 1/1"));
        QVERIFY(allThatIsSaid(sketch).contains("Raise the quota's count/replicasets.apps to 2"));

        sketch.spec = "strategy: {type: Recreate},";
        QVERIFY(summarize(sketch.trace()).figures.downAtEnd);

        sketch.script += "{at: 900, run: kubectl apply -f next},";
        sketch.more = nextFile(quotaText("hard: {count/replicasets.apps: 2}"));
        const Figures figures = summarize(sketch.trace()).figures;
        QCOMPARE(figures.duration, Duration(905s));
        QVERIFY(!figures.deadlineExceeded);
        QVERIFY(waitsOf(sketch.trace()).forQuota);
    }

    void applyIsRefusedPastALimit_data()
    {
        QTest::addColumn<QString>("limit");
        QTest::addColumn<QString>("objects");
        QTest::addColumn<QString>("message");
        const auto hard = [](const QString& limit) { return quotaText("hard: {" + limit + "}"); };
        const auto service = [](const QString& name, const QString& type) {
            return objectText("v1", "Service", name, "ports: [{port: 80}], type: " + type);
        };
        const QString claim =
            objectText("v1", "PersistentVolumeClaim", "data",
                       "accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}");
        QTest::newRow("Deployments")
            << hard("count/deployments.apps: 1") << sampleDeployment("web")
            << "deployments.apps \"web\" is forbidden: exceeded quota: team";
        QTest::newRow("two in one file")
            << hard("services: 1") << service("one", "ClusterIP") + service("two", "ClusterIP")
            << "services \"two\" is forbidden: exceeded quota: team, requested: services=1, used: "
               "services=1, limited: services=1";
        QTest::newRow("a change of type")
            << hard("services.loadbalancers: 0") + service("one", "ClusterIP")
            << service("one", "LoadBalancer") << "requested: services.loadbalancers=1";
        QTest::newRow("ConfigMaps")
            << hard("configmaps: 0") << "{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}"
            << "requested: configmaps=1";
        QTest::newRow("storage") << hard("requests.storage: 1Gi") << claim
                                 << "requested: requests.storage=2Gi";
        QTest::newRow("a large claim")
            << rangeText("type: PersistentVolumeClaim, max: {storage: 1Gi}") << claim
            << "per PersistentVolumeClaim is 1Gi, but request is 2Gi";
        QTest::newRow("a Pod") << hard("pods: 1") << podText("name: tool", "")
                               << "pods \"tool\" is forbidden";
    }

    void applyIsRefusedPastALimit()
    {
        QFETCH(QString, limit);
        QFETCH(QString, objects);
        QFETCH(QString, message);
        const Trace trace =
            Sketch{.objects = limit, .script = applyOfNext, .more = nextFile(objects)}.trace();
        const QString output = QString::fromStdString(firstCommand(trace).output);
        QVERIFY(!firstCommand(trace).ok);
        QVERIFY2(output.contains(message), qPrintable(output));
    }

    void aCountThatMayStopTheReleaseLeavesNoVerdict()
    {
        const auto isUndecided = [](const Sketch& sketch) {
            return hasDecisiveNote(testing::storyOf(sketch.text())->notes());
        };
        const auto usedOfFive = [](const QString& used) {
            return quotaText("hard: {count/replicasets.apps: 5}}, status: {used: "
                             "{count/replicasets.apps: " +
                             used + "}");
        };
        QVERIFY(!isUndecided({.objects = usedOfFive("4")}));
        QVERIFY(isUndecided({.objects = usedOfFive("5")}));
        QVERIFY(isUndecided(
            {.objects = quotaText("hard: {configmaps: 0}"),
             .script = applyOfNext,
             .more = nextFile("{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}")}));
    }

    void podLevelResourcesReplaceTheContainersTotal()
    {
        const auto requestsOf = [](const QString& pod, const QString& container) {
            const Sketch sketch{.pod = pod, .container = container, .script = ""};
            return sketch.trace().track().focus->podTemplate->requests.of(cpuResource);
        };
        const QString limit = "resources: {limits: {cpu: 3}},";
        QCOMPARE(requestsOf(cpuRequest("3"), cpuRequest("1")), 3000);
        QCOMPARE(requestsOf(limit, cpuRequest("1")), 1000);
        QCOMPARE(requestsOf(limit, ""), 3000);

        Sketch sketch{.spec = noneUnavailable, .pod = cpuRequest("3"), .nodes = nodeA};
        QCOMPARE(causesAt(sketch.trace().lastFrame()), "insufficientResources");
        sketch.objects = quotaText("hard: {requests.cpu: 5}");
        QVERIFY(allThatIsSaid(sketch).contains("3 + 3 is over that"));
    }

    void podLevelResourcesCountInTheScores()
    {
        const Sketch sketch{.objects =
                                podText("name: tool", "nodeName: node-1," + cpuRequest("3")) +
                                podText("name: small", "nodeName: node-2,", cpuRequest("1")),
                            .script = ""};
        QCOMPARE(sketch.trace().firstFrame().findNode("node-2")->pods.size(), 2U);
    }

    void aPodThatADumpShowsRunningStaysOnItsNode()
    {
        const QString pod = podText("name: tool", "nodeName: a,", cpuRequest("5"));
        const auto isBound = [](const QString& objects) {
            const Sketch sketch{.objects = objects, .nodes = nodeA, .script = ""};
            return sketch.trace().firstFrame().pods[PodId{0}].node.has_value();
        };
        QVERIFY(!isBound(pod));
        QVERIFY(
            isBound(QString(pod).replace("kind: Pod,", "kind: Pod, status: {phase: Running},")));
    }

    void evictionFollowsTheBudgets_data()
    {
        QTest::addColumn<QString>("objects");
        QTest::addColumn<bool>("isReady");
        QTest::addColumn<QString>("refusal");
        const QString loose = podText("name: loose, labels: {app: api}", "nodeName: b,");
        QTest::newRow("room") << budgetText("maxUnavailable: 1,") << true << "";
        QTest::newRow("no bound") << budgetText("") << true << "neither minAvailable nor";
        QTest::newRow("two budgets")
            << budgetText("minAvailable: 0,") + budgetText("minAvailable: 0,", "other") << true
            << "keep and other both select it";
        QTest::newRow("unready, none required")
            << budgetText("maxUnavailable: 1,") << false << "AlwaysAllow";
        QTest::newRow("unready, budget met")
            << budgetText("minAvailable: 1,") + loose << false << "";
        QTest::newRow("AlwaysAllow")
            << budgetText("minAvailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow,") << false
            << "";
        QTest::newRow("a loose Pod is healthy, and no replica")
            << budgetText("minAvailable: 100%,") + loose << true << "";
    }

    void evictionFollowsTheBudgets()
    {
        QFETCH(QString, objects);
        QFETCH(bool, isReady);
        QFETCH(QString, refusal);
        const Sketch sketch{.pod = "nodeSelector: {kubernetes.io/hostname: a},",
                            .v1 = isReady ? "" : "fault: neverReady",
                            .objects = objects,
                            .nodes = nodeA + "{name: b, allocatable: {cpu: 4}},",
                            .script = "{at: 5, run: kubectl drain a},"};
        const Trace trace = sketch.trace();
        QCOMPARE(trace.lastFrame().findNode("a")->pods.empty(), refusal.isEmpty());
        QCOMPARE(firstCommand(trace).ok, !refusal.contains("both"));
        QVERIFY(allThatIsSaid(sketch).contains(refusal));
    }

    void aBudgetOfLoosePodsAloneKnowsNoTotal()
    {
        const Frame frame = Sketch{.spec = "replicas: 0,",
                                   .objects = budgetText("maxUnavailable: 1,") +
                                              podText("name: loose, labels: {app: api}", "")}
                                .trace()
                                .firstFrame();
        QCOMPARE(disruptionStatus(frame, *frame.all<DisruptionBudget>().front()).allowed(), 0);
    }

    void aStaticPodOutlastsDrainDeleteAndTaint()
    {
        const Sketch sketch{
            .spec = "replicas: 0,",
            .objects = podText("name: etcd, annotations: {kubernetes.io/config.mirror: x}",
                               "nodeName: a,"),
            .nodes = nodeA,
            .script = "{at: 5, run: kubectl drain a}, {at: 6, run: kubectl delete pod etcd},"
                      "{at: 7, run: 'kubectl taint node a out=yes:NoExecute'},"};
        const Trace trace = sketch.trace();
        QCOMPARE(firstCommand(trace).output, "node/a cordoned\nnode/a drained");
        QCOMPARE(trace.lastFrame().pods[PodId{0}].stage(), PodStage::Ready);
        QVERIFY(allThatIsSaid(sketch).contains("static Pod"));
    }

    void aKubeletRejectsAPodThatNamesItAndDoesNotFit_data()
    {
        QTest::addColumn<QString>("pod");
        QTest::addColumn<QString>("container");
        QTest::addColumn<QString>("reason");
        QTest::newRow("cpu") << "" << cpuRequest("3") << "OutOfcpu";
        QTest::newRow("port") << "" << "ports: [{containerPort: 80, hostPort: 80}]," << "NodePorts";
        QTest::newRow("labels") << "nodeSelector: {disk: ssd}," << "" << "NodeAffinity";
    }

    void aKubeletRejectsAPodThatNamesItAndDoesNotFit()
    {
        QFETCH(QString, pod);
        QFETCH(QString, container);
        QFETCH(QString, reason);
        const Sketch sketch{
            .spec = noneUnavailable, .pod = "nodeName: node-1," + pod, .container = container};
        const Frame frame = sketch.trace().lastFrame();
        QCOMPARE(outcomeOf(frame.focused()), Outcome::Stalled);
        QCOMPARE(frame.pods.size(), 2U);
        QVERIFY(causesAt(frame).startsWith(reason == "OutOfcpu" ? "insufficientResources"
                                                                : "placement"));
        QVERIFY(!frame.pods[PodId{1}].node);
        QVERIFY(printedBy("kubectl get pods", frame).contains(reason));
        QVERIFY(testing::printed(sketch.trace(), "get events").contains("Pod was rejected"));
        QVERIFY(allThatIsSaid(sketch).contains("node-1 rejects one v2 Pod: " + reason));
    }

    void aPodThatNamesItsNodeIgnoresACordonAndNotANoExecuteTaint()
    {
        Sketch sketch{.pod = "nodeName: a,",
                      .nodes = nodeA,
                      .script = "{at: 1, run: kubectl cordon a}," + releaseOfV2};
        QCOMPARE(summarize(sketch.trace()).figures.outcome, Outcome::Complete);

        sketch.script = "{at: 5, run: 'kubectl taint node a out=yes:NoExecute'},";
        const Frame tainted = sketch.trace().lastFrame();
        QCOMPARE(tainted.pods.size(), 2U);
        QCOMPARE(podStatusText(tainted.pods[PodId{1}], tainted.now), "TaintToleration");
    }

    void theClusterMadeToFitHasRoomOnANamedNode()
    {
        const Sketch sketch{.spec = "replicas: 6," + noneUnavailable,
                            .pod = "nodeName: big,",
                            .container = everySecond + cpuRequest("20"),
                            .objects = podText("name: tool", "nodeName: big,", cpuRequest("30")),
                            .nodes = ""};
        QCOMPARE(summarize(sketch.trace()).figures.duration, Duration(60s));
    }

    void aRejectedPodWithoutAControllerStaysFailed()
    {
        const Sketch sketch{
            .container = cpuRequest("3"),
            .nodes = nodeA,
            .script = applyOfNext + "{at: 9, run: kubectl scale deploy/api --replicas=0},",
            .more = nextFile(podText("name: tool", "nodeName: a,", cpuRequest("2")))};
        const Frame frame = sketch.trace().lastFrame();
        QVERIFY(frame.findNode("a")->pods.empty());
        QVERIFY(printedBy("kubectl describe pod tool", frame)
                    .contains("resource: cpu, requested: 2000, used: 3000, capacity: 4000"));
    }

    void aForcedDeletionRemovesTheObjectAndNotTheProcess()
    {
        const QString force =
            "{at: 5, run: kubectl delete pod -l app=api --force --grace-period=0},";
        Sketch sketch{.container = everySecond + cpuRequest("3"),
                      .v1 = "drainSeconds: 20, exclusive: db",
                      .nodes = nodeA,
                      .script = force};
        const Trace trace = sketch.trace();
        const Frame during = frameAt(trace, 6s);
        QVERIFY(during.pods[PodId{0}].gone);
        QVERIFY(during.pods[PodId{1}].node);
        QCOMPARE(during.focused().counts.terminating, 0);
        QCOMPARE(during.focused().counts.running, 2);
        QCOMPARE(during.simulator.locks.at("db"), PodId{0});
        QCOMPARE(frameAt(trace, 7s).simulator.locks.at("db"), PodId{1});
        QVERIFY(allThatIsSaid(sketch).contains("removed at once while its process"));

        sketch.v1 = "drainSeconds: 20";
        sketch.pod = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],";
        sketch.objects =
            objectText("v1", "PersistentVolumeClaim", "data", "accessModes: [ReadWriteOncePod]");
        const Trace withVolume = sketch.trace();
        QVERIFY(frameAt(withVolume, 6s).pods[PodId{1}].volumeWait);
        QVERIFY(frameAt(withVolume, 7s).pods[PodId{1}].hasVolumes());
    }

    void aForcedDeletionLetsRequestsInFlightFinish()
    {
        const Sketch sketch{
            .spec = "replicas: 2,",
            .v1 = "drainSeconds: 20",
            .script = "{at: 5, run: kubectl delete pod -l app=api --force --grace-period=0},",
            .more = "traffic: {requestsPerSecond: 10, requestSeconds: 1}\nuntil: 30"};
        QCOMPARE(sketch.trace().requests()->cut, 0);
    }

    void aForcedDeletionMakesRecreateOverlap()
    {
        const Sketch sketch{.spec = "strategy: {type: Recreate},",
                            .v1 = "drainSeconds: 20",
                            .script = releaseOfV2 +
                                      "{at: 8, run: kubectl delete pod -l app=api --force},"};
        QCOMPARE(summarize(sketch.trace()).figures.overlap, Duration(17s));
    }
};

ROLLSCOPE_SUITE(TestAdmission)
#include "admission_test.moc"
