#include "model/explanation/report/run_report.h"
#include "model/explanation/wording/cause_words.h"
#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/evidence.h"
#include "model/kubernetes/cluster/health.h"
#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QDir>
#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using testing::everySecond;
using testing::frameAt;
using testing::Sketch;

Q_DECLARE_METATYPE(Sketch)
Q_DECLARE_METATYPE(FindingKind)

namespace {

const QString threeCpus = everySecond + "resources: {requests: {cpu: 3}},";
const QString oneNode = "{name: node, allocatable: {cpu: 4, memory: 8Gi}},";
const QString oldFirst = "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}},";
const QString liveness = "livenessProbe: {httpGet: {path: /live, port: 80}},";
const QString dataVolume = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}],";
const QString onePodQuota =
    "{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 1}}},";
const QString fullBudget =
    "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: api}, "
    "spec: {minAvailable: 1, selector: {matchLabels: {app: api}}}},";
const QString someTraffic = "traffic: {requestsPerSecond: 1}";

QString claimOf(const QString& mode)
{
    return "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: "
           "{accessModes: [" +
           mode + "]}},";
}

QString serviceOf(const QString& app, int targetPort)
{
    return QString(
               "{apiVersion: v1, kind: Service, metadata: {name: api}, spec: {selector: {app: %1}, "
               "ports: [{port: 80, targetPort: %2}]}},")
        .arg(app)
        .arg(targetPort);
}

QString evidenceText(const Frame& frame, const Finding& finding, EventLog events)
{
    QStringList lines;
    for (const KubectlEvidence& evidence : evidenceOf(frame, finding, events)) {
        for (const std::string& line : evidence.lines) {
            lines << QString::fromStdString(line);
        }
    }
    return lines.join('\n');
}

/// "wait:1 held:0 floor circle": each link's kind, and the Pod that it is about.
QString shapeOf(const std::vector<CauseLink>& chain)
{
    constexpr std::array kinds{"wait",    "held",  "stopping", "staying", "maturing",
                               "ceiling", "floor", "ordinal",  "circle"};
    static_assert(kinds.size() == std::variant_size_v<CauseLink>);
    QStringList words;
    for (const CauseLink& link : chain) {
        const std::optional<PodId> pod = podOf(link);
        words << kinds[link.index()] + (pod ? ":" + QString::number(indexOf(*pod)) : QString());
    }
    return words.join(' ');
}

void addRowsForPodsThatRun()
{
    using enum FindingKind;
    QTest::newRow("errors") << Sketch{.v2 = "fault: errors"} << FailsRequests << ""
                            << "containers[main].image" << "1/1";
    QTest::newRow("wrong port") << Sketch{.objects = serviceOf("api", 81),
                                          .script = "",
                                          .more = someTraffic}
                                << WrongPort << "service" << "spec.ports[0].targetPort" << ":81";
    QTest::newRow("wrong selector")
        << Sketch{.objects = serviceOf("web", 80), .script = "", .more = someTraffic}
        << NothingSelected << "service" << "spec.selector" << "<none>";
    QTest::newRow("hung") << Sketch{.script = "{at: 5, event: {podHangs: api}}"} << Hung
                          << "readiness"
                          << "containers[main].livenessProbe" << "Readiness probe failed";
    QTest::newRow("dependency") << Sketch{.v1 = "dependency: db",
                                          .script = "{at: 5, event: {dependencyAway: db}}"}
                                << DependencyAway << "" << "images.api:v1.dependency" << "db";
    QTest::newRow("lost node") << Sketch{.script = "{at: 5, event: {nodeLost: node-1}}"} << NodeLost
                               << ""
                               << "tolerations" << "NotReady";
    QTest::newRow("budget") << Sketch{.objects = fullBudget,
                                      .script = "{at: 5, run: kubectl drain node-1}"}
                            << EvictionBlocked << "" << "spec.minAvailable"
                            << "ALLOWED DISRUPTIONS";
    QTest::newRow("still starting") << Sketch{.v2 = "startSeconds: 90"} << Starting << ""
                                    << "images.api:v2.startSeconds" << "0/1";
    QTest::newRow("starting past the deadline")
        << Sketch{.spec = "progressDeadlineSeconds: 30,", .v2 = "startSeconds: 90"} << Starting
        << "readiness"
        << "spec.progressDeadlineSeconds" << "0/1";
}

} // namespace

class TestDiagnosis : public QObject {
    Q_OBJECT

private slots:
    void findsTheTrouble_data();
    void findsTheTrouble();
    void faultIsNotNamedBeforeItShows();
    void healedPodIsNotBlamed();
    void aReadyPodIsNotShownWithTheWarningsOfItsStart();
    void likePodsAreOneFinding();
    void ruleIsNamedOnlyWhereThereIsRoom();
    void maxUnavailableIsSuggestedOnlyIfTheReplicasFit();
    void deadlineStepAndTableNameTheCause();
    void commandInAFixNamesTheNamespace();
    void tableHasNoKubectlHeadingWithoutCommands();
    void chain_data();
    void chain();
    void eachWaiterHasItsOwnHolder();
    void holdsAtEveryEventOfEveryScenario();
};

void TestDiagnosis::findsTheTrouble_data()
{
    QTest::addColumn<Sketch>("sketch");
    QTest::addColumn<FindingKind>("findingKind");
    QTest::addColumn<QString>("cause");
    QTest::addColumn<QString>("field");
    QTest::addColumn<QString>("evidence");
    using enum FindingKind;
    const QString unavailable = "spec.strategy.rollingUpdate.maxUnavailable";
    QTest::newRow("no room to surge")
        << Sketch{.container = threeCpus, .nodes = oneNode} << InsufficientResources
        << "insufficientResources" << unavailable << "Insufficient cpu";
    QTest::newRow("larger than any node")
        << Sketch{.container = "resources: {requests: {cpu: 9}},", .script = ""}
        << InsufficientResources << "insufficientResources" << "containers[main].resources"
        << "Pending";
    QTest::newRow("a selector that no node matches")
        << Sketch{.pod = "nodeSelector: {disk: ssd},", .script = ""} << PlacementRules
        << "placement"
        << "nodeSelector" << "node affinity/selector";
    QTest::newRow("quota") << Sketch{.objects = onePodQuota} << OverQuota << "quota"
                           << "spec.hard.pods" << "exceeded quota: team";
    QTest::newRow("ReadWriteOnce")
        << Sketch{.pod = dataVolume, .objects = claimOf("ReadWriteOnce")} << MultiAttach << "volume"
        << "spec.strategy.type" << "Multi-Attach";
    QTest::newRow("ReadWriteOncePod")
        << Sketch{.pod = dataVolume, .objects = claimOf("ReadWriteOncePod")} << ClaimInUse
        << "volume" << "spec.strategy.type" << "ReadWriteOncePod";
    QTest::newRow("pull") << Sketch{.v2 = "fault: imagePull"} << PullFails << "imagePull"
                          << "containers[main].image" << "ImagePullBackOff";
    QTest::newRow("crash") << Sketch{.v2 = "fault: crash"} << Crashes << "crashLoop"
                           << "containers[main].image" << "CrashLoopBackOff";
    QTest::newRow("an init container crashes")
        << Sketch{.pod = "initContainers: [{name: setup, image: setup}],",
                  .images = "bad: {fault: crash},",
                  .script = "{at: 5, run: kubectl set image deployment/api setup=bad}"}
        << Crashes << "crashLoop" << "containers[setup].image" << "Init:CrashLoopBackOff";
    QTest::newRow("an init container never ends")
        << Sketch{.pod = "initContainers: [{name: setup, image: setup}],",
                  .images = "bad: {fault: neverReady},",
                  .script = "{at: 5, run: kubectl set image deployment/api setup=bad}"}
        << NeverServes << "readiness" << "containers[setup].image" << "Init:0/1";
    QTest::newRow("an init container waits for the lock of the old Pod")
        << Sketch{.pod = "initContainers: [{name: setup, image: setup}],",
                  .v1 = "exclusive: db",
                  .images = "setup: {exclusive: db},"}
        << AwaitsLock << "lock" << "spec.strategy.type" << "Init:0/1";
    QTest::newRow("memory") << Sketch{.v2 = "fault: oom"} << OutOfMemory << "oom"
                            << "containers[main].resources" << "BackOff";
    QTest::newRow("liveness, while it loads again")
        << Sketch{.container = everySecond + liveness, .v2 = "startSeconds: 90"} << KilledByProbe
        << "liveness"
        << "containers[main].livenessProbe" << "Liveness probe failed";
    QTest::newRow("never ready") << Sketch{.v2 = "fault: neverReady"} << NeverServes << "readiness"
                                 << "containers[main].readinessProbe" << "Readiness probe failed";
    QTest::newRow("never serves, with no probe")
        << Sketch{.container = "", .v2 = "fault: neverReady"} << NeverServes << ""
        << "containers[main].readinessProbe" << "1/1";
    QTest::newRow("lock") << Sketch{.v1 = "exclusive: db", .v2 = "exclusive: db"} << AwaitsLock
                          << "lock"
                          << "spec.strategy.type" << "db";
    QTest::newRow("a value from a ConfigMap")
        << Sketch{.container = everySecond + "envFrom: [{configMapRef: {name: settings}}],",
                  .v2 = "rejectsEnv: {MODE: old}",
                  .objects = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: "
                             "{MODE: old}},"}
        << RejectsConfig << "config" << "data.MODE" << "MODE";
    QTest::newRow("paused") << Sketch{.spec = "paused: true,"} << Paused << "paused"
                            << "spec.paused" << "Waiting for deployment";
    addRowsForPodsThatRun();
}

void TestDiagnosis::findsTheTrouble()
{
    QFETCH(Sketch, sketch);
    QFETCH(FindingKind, findingKind);
    QFETCH(QString, cause);
    QFETCH(QString, field);
    QFETCH(QString, evidence);
    const Trace trace = sketch.trace();
    const Frame frame = frameAt(trace, 60s);
    const std::vector<Finding> findings = diagnose(frame).findings;
    QCOMPARE(findings.size(), 1U);
    QCOMPARE(findings.front().kind, findingKind);
    QCOMPARE(testing::causesAt(frame), cause);
    QCOMPARE(QString::fromStdString(adviceOn(frame, findings.front()).field->path), field);
    const QString shown = evidenceText(frame, findings.front(), {trace, trace.eventCountAt(60s)});
    QVERIFY2(shown.contains(evidence), qPrintable(shown));
}

void TestDiagnosis::faultIsNotNamedBeforeItShows()
{
    for (const char* image :
         {"fault: crash, faultAfterSeconds: 8", "fault: neverReady", "fault: errors"}) {
        const Frame frame = frameAt(Sketch{.v2 = image}.trace(), 12s);
        QCOMPARE(diagnose(frame).findings.at(0).kind, FindingKind::Starting);
        QCOMPARE(diagnosisSummary(frame, diagnose(frame)), "");
    }
}

void TestDiagnosis::healedPodIsNotBlamed()
{
    const Trace trace =
        Sketch{.container = everySecond + liveness, .script = "{at: 5, event: {podHangs: api}}"}
            .trace();
    QCOMPARE(testing::causesAt(frameAt(trace, 65s)), "liveness");
    QVERIFY(diagnose(frameAt(trace, 70s)).findings.empty());
}

void TestDiagnosis::aReadyPodIsNotShownWithTheWarningsOfItsStart()
{
    const Trace trace = Sketch{.v2 = "fault: errors"}.trace();
    const auto warnsAt = [&](Time time) {
        const Frame frame = frameAt(trace, time);
        return evidenceText(frame, diagnose(frame).findings.at(0),
                            {trace, trace.eventCountAt(time)})
            .contains("Readiness probe failed");
    };
    QVERIFY(warnsAt(12s));
    QVERIFY(!warnsAt(60s));
}

void TestDiagnosis::likePodsAreOneFinding()
{
    const Frame frame = frameAt(Sketch{.spec = "replicas: 8,", .v2 = "fault: oom"}.trace(), 60s);
    const Diagnosis diagnosis = diagnose(frame);
    QCOMPARE(diagnosis.findings.size(), 1U);
    QCOMPARE(adviceOn(frame, diagnosis.findings.front()).headline,
             "Four v2 Pods run out of memory");
    QCOMPARE(diagnosisSummary(frame, diagnosis), "4 Pods not serving");
}

void TestDiagnosis::ruleIsNamedOnlyWhereThereIsRoom()
{
    const auto besideTainted = [](int cpus) {
        const QString tainted = QString("{name: kept, allocatable: {cpu: %1, memory: 8Gi}, taints: "
                                        "[{key: a, effect: NoSchedule}]},")
                                    .arg(cpus);
        return Sketch{.container = threeCpus, .nodes = oneNode + tainted}.trace().lastFrame();
    };
    QCOMPARE(testing::causesAt(besideTainted(2)), "insufficientResources");
    QCOMPARE(testing::causesAt(besideTainted(4)), "insufficientResources placement");
    QCOMPARE(diagnose(besideTainted(4)).notServing, 1);
}

void TestDiagnosis::maxUnavailableIsSuggestedOnlyIfTheReplicasFit()
{
    const auto adviceFor = [](const QString& cpus) {
        const Frame frame = frameAt(
            Sketch{.spec = "replicas: 2," + testing::noneUnavailable,
                   .container = everySecond + "resources: {requests: {cpu: 2}},",
                   .nodes = oneNode,
                   .script = "{at: 5, run: kubectl set resources deploy/api --requests=cpu=" +
                             cpus + "},"}
                .trace(),
            20s);
        const Advice advice = adviceOn(frame, diagnose(frame).findings.at(0));
        return QString::fromStdString(advice.why + advice.fix);
    };
    QVERIFY(adviceFor("1").contains("maxUnavailable"));
    const QString tooLarge = adviceFor("3");
    QVERIFY2(!tooLarge.contains("maxUnavailable") &&
                 tooLarge.contains("only 1 of the 2 replicas") &&
                 tooLarge.contains("fewer replicas"),
             qPrintable(tooLarge));

    const Frame withoutOldPods =
        frameAt(Sketch{.spec = "replicas: 2, strategy: {type: Recreate},",
                       .container = everySecond + "resources: {requests: {cpu: 2}},",
                       .nodes = oneNode,
                       .script = "{at: 5, run: kubectl set resources deploy/api --requests=cpu=3},"}
                    .trace(),
                60s);
    QVERIFY(adviceOn(withoutOldPods, diagnose(withoutOldPods).findings.at(0))
                .why.ends_with("Only 1 of the 2 replicas fits."));
}

void TestDiagnosis::deadlineStepAndTableNameTheCause()
{
    const auto story = testing::storyOf(Sketch{.v2 = "fault: neverReady"}.text());
    const std::string why = story->explain(story->stepAt(story->positionAt(605s)) - 1).why +
                            story->explain(story->stepAt(story->positionAt(605s))).why;
    QVERIFY2(why.find("One v2 Pod fails its readiness probe. The condition") != std::string::npos,
             why.c_str());
    const QString table = QString::fromStdString(runTable(*story, false));
    QVERIFY(table.contains("Diagnosis at the end\n- One v2 Pod fails its readiness probe."));
    QVERIFY(table.contains("Field: test.yaml:3:"));
}

void TestDiagnosis::commandInAFixNamesTheNamespace()
{
    const auto fixAfter = [](const std::string& script) {
        const Trace trace = testing::traceOf(
            "objects: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: "
            "shop}, spec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: "
            "a}}, spec: {containers: [{name: a, image: good}]}}}}]\n"
            "images: {bad: {fault: imagePull}}\n"
            "script: [" +
            script + "]");
        const Frame& last = trace.lastFrame();
        return QString::fromStdString(adviceOn(last, diagnose(last).findings.at(0)).fix);
    };
    const std::string release = "{at: 5, run: kubectl set image deployment/api a=bad}";
    QVERIFY(fixAfter(release).endsWith("kubectl rollout undo deployment/api -n shop"));
    QVERIFY(fixAfter(release + ", {at: 1, run: kubectl rollout pause deployment/api}")
                .endsWith("kubectl rollout resume deployment/api -n shop"));
    QVERIFY(fixAfter("{at: 5, event: {podHangs: api}}").endsWith(" -n shop"));
}

void TestDiagnosis::tableHasNoKubectlHeadingWithoutCommands()
{
    const auto hasHeading = [](const Sketch& sketch) {
        return runTable(*testing::storyOf(sketch.text()), false).find("\nkubectl\n") !=
               std::string::npos;
    };
    QVERIFY(hasHeading({}));
    QVERIFY(!hasHeading({.script = "{at: 5, event: {podHangs: api}}"}));
}

void TestDiagnosis::chain_data()
{
    QTest::addColumn<Sketch>("sketch");
    QTest::addColumn<int>("pod"); // negative for the rollout
    QTest::addColumn<QString>("shape");
    QTest::addColumn<QString>("field");
    QTest::addColumn<QString>("words");
    const QString slowDrain = "drainSeconds: 25";
    QTest::newRow("room that a draining Pod holds")
        << Sketch{.spec = oldFirst, .container = threeCpus, .v1 = slowDrain, .nodes = oneNode} << 1
        << "wait:1 held:0 stopping:0" << "images.api:v1.drainSeconds"
        << "holds 3 CPUs on node until 0:30";
    QTest::newRow("until SIGKILL")
        << Sketch{.spec = oldFirst,
                  .container = threeCpus,
                  .v1 = "drainSeconds: 99",
                  .nodes = oneNode}
        << 1 << "wait:1 held:0 stopping:0" << "terminationGracePeriodSeconds" << "until 0:35";
    const QString unavailable = "spec.strategy.rollingUpdate.maxUnavailable";
    QTest::newRow("room: a circle") << Sketch{.container = threeCpus, .nodes = oneNode} << 1
                                    << "wait:1 held:0 floor circle" << unavailable << "deadlock";
    QTest::newRow("the same circle from the old Pod")
        << Sketch{.container = threeCpus, .nodes = oneNode} << 0 << "floor wait:1 held:0 circle"
        << "containers[main].resources" << "which waits for";
    QTest::newRow("room that nobody gives up")
        << Sketch{.spec = "replicas: 2,", .container = threeCpus, .nodes = oneNode, .script = ""}
        << 1 << "wait:1 held:0 staying:0" << "spec.replicas" << "waiting will not help";
    QTest::newRow("host port") << Sketch{.container = everySecond +
                                                      "ports: [{containerPort: 80, hostPort: 80}],",
                                         .nodes = oneNode}
                               << 1 << "wait:1 held:0 floor circle" << unavailable
                               << "holds host port 80";
    QTest::newRow("volume") << Sketch{.pod = dataVolume, .objects = claimOf("ReadWriteOnce")} << 1
                            << "wait:1 held:0 floor circle" << unavailable
                            << "holds the claim data";
    QTest::newRow("lock") << Sketch{.v1 = "exclusive: db", .v2 = "exclusive: db"} << 1
                          << "wait:1 held:0 floor circle" << unavailable << "holds the lock db";
    QTest::newRow("quota: a circle")
        << Sketch{.objects = onePodQuota} << 0 << "floor wait held:0 circle"
        << "spec.hard.pods" << "the refused Pod";
    QTest::newRow("quota that a draining Pod holds")
        << Sketch{.spec = oldFirst, .v1 = slowDrain, .objects = onePodQuota} << -1
        << "wait held:0 stopping:0"
        << "images.api:v1.drainSeconds" << "quota team until 0:30";
    QTest::newRow("pull") << Sketch{.v2 = "pullSeconds: 40"} << 1 << "wait:1"
                          << "images.api:v2.pullSeconds" << "until 0:45";
    QTest::newRow("the next readiness probe")
        << Sketch{.container = "readinessProbe: {httpGet: {path: /, port: 80}, periodSeconds: 30},"}
        << 1 << "wait:1"
        << "containers[main].readinessProbe" << "can serve";
    QTest::newRow("the ceiling, the floor and minReadySeconds")
        << Sketch{.spec = "replicas: 2, minReadySeconds: 30,"} << -1 << "ceiling floor maturing:2"
        << "spec.minReadySeconds" << "at 0:45";
    QTest::newRow("Recreate") << Sketch{.spec = "strategy: {type: Recreate},", .v1 = slowDrain}
                              << -1 << "wait stopping:0" << "images.api:v1.drainSeconds"
                              << "Recreate creates no new Pod";
    QTest::newRow("a pause") << Sketch{.spec = "paused: true,"} << 0 << "wait" << "spec.paused"
                             << "paused";
    QTest::newRow("a budget, and the replacement that it waits for")
        << Sketch{.spec = "replicas: 2,",
                  .pod = "nodeSelector: {a: b},",
                  .v1 = "startSeconds: 40",
                  .objects = fullBudget,
                  .nodes = "{name: big, labels: {a: b}, allocatable: {cpu: 4, memory: 8Gi}}, "
                           "{name: spare, labels: {a: b}, unschedulable: true, allocatable: {cpu: "
                           "4, memory: 8Gi}}",
                  .script = "{at: 4, run: kubectl uncordon spare}, {at: 5, run: kubectl drain big}"}
        << 1 << "wait:1 wait:2" << "images.api:v1.startSeconds"
        << "The budget api requires one Ready Pod";
}

void TestDiagnosis::chain()
{
    QFETCH(Sketch, sketch);
    QFETCH(int, pod);
    QFETCH(QString, shape);
    QFETCH(QString, field);
    QFETCH(QString, words);
    const Frame frame = frameAt(sketch.trace(), 20s);
    const auto links = pod < 0 ? causeChain(frame, frame.focus) : causeChain(frame, PodId{pod});
    QCOMPARE(shapeOf(links), shape);
    QString text;
    QString lastField;
    for (const CauseLink& link : links) {
        const CauseSentence sentence = sentenceOf(frame, link);
        text += QString::fromStdString(sentence.text + " ");
        lastField = sentence.field ? QString::fromStdString(sentence.field->path) : lastField;
    }
    QCOMPARE(lastField, field);
    QVERIFY2(text.contains(words), qPrintable(text));
}

void TestDiagnosis::eachWaiterHasItsOwnHolder()
{
    const Trace trace =
        Sketch{.spec = "replicas: 2, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 2}},",
               .container = threeCpus,
               .v1 = "drainSeconds: 25"}
            .trace();
    const Frame frame = frameAt(trace, 20s);
    const auto first = causeChain(frame, PodId{2});
    QCOMPARE(shapeOf(first), "wait:2 held:0 stopping:0");
    QCOMPARE(shapeOf(causeChain(frame, PodId{3})), "wait:3 held:1 stopping:1");

    QVERIFY(trace[*causingEvent(first[0], frame)].as<PodUnschedulable>());
    QVERIFY(!causingEvent(first[1], frame));
    QVERIFY(trace[*causingEvent(first[2], frame)].as<PodDeleted>());
}

/// Also in the middle of a step, where the cluster has not come to rest.
void TestDiagnosis::holdsAtEveryEventOfEveryScenario()
{
    for (const QFileInfo& file : QDir("scenarios").entryInfoList({"*.scenario.yaml"})) {
        const auto story = testing::builtInStory(file.baseName());
        for (int track = 0; track < story->trackCount(); ++track) {
            const Trace& trace = story->track(track).trace;
            Frame frame = trace.firstFrame();
            for (const Event& event :
                 trace.events().first(std::min<std::size_t>(trace.events().size(), 150))) {
                apply(frame, event);
                const std::string where =
                    file.baseName().toStdString() + " at " + clockText(frame.now);
                std::set<PodId> named;
                for (const Finding& finding : diagnose(frame).findings) {
                    const Advice advice = adviceOn(frame, finding);
                    QVERIFY2(!advice.why.empty() && !advice.fix.empty(), where.c_str());
                    named.insert(finding.pods.begin(), finding.pods.end());
                }
                for (const Pod& pod : frame.pods) {
                    QVERIFY2(!pod.owner || !pod.isActive() || isServing(frame, pod) ||
                                 named.contains(pod.id),
                             where.c_str());
                }
                for (const CauseLink& link : causeChain(frame, frame.focus)) {
                    QVERIFY2(sentenceOf(frame, link).text.ends_with('.'), where.c_str());
                    // A deadlock that is named must be real.
                    if (std::holds_alternative<Deadlock>(link) &&
                        trace.track().script.back().at <= event.at) {
                        QVERIFY2(!trace.lastFrame().focused().rolledOut, where.c_str());
                    }
                }
            }
        }
    }
}

ROLLSCOPE_SUITE(TestDiagnosis)
#include "diagnosis_test.moc"
