#include "model/base/yaml/print.h"
#include "model/kubernetes/api/patch.h"
#include "model/kubernetes/api/pre_stop.h"
#include "model/kubernetes/api/read_object.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/documents.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

class TestApi : public QObject {
    Q_OBJECT

private slots:
    void quantity_data();
    void quantity();
    void badQuantities();
    void selectors();
    void bounds_data();
    void bounds();
    void refuses_data();
    void refuses();
    void errorStandsAtItsValue();
    void retiredVersionIsReadWithWarnings();
    void podNeedsItsHungriestMoment();
    void preStop_data();
    void preStop();
    void hugeTimesStayOnTheClock();
    void identity_data();
    void identity();
    void merges_data();
    void merges();
    void otherKinds();
};

namespace {

template <typename Kind = Deployment>
Kind readAs(const QString& text)
{
    Problems problems;
    const auto object = readObject(parsedTree(text), problems);
    problems.throwIfAnyError();
    return *std::get<std::shared_ptr<const Kind>>(*object);
}

QString withSpec(const QString& keys)
{
    return sampleDeployment("api", keys + ',');
}

QString withPod(const QString& keys)
{
    return sampleDeployment("api", {}, keys + ',');
}

QString withContainer(const QString& keys)
{
    return sampleDeployment("api", {}, {}, keys + ',');
}

QString withBounds(const QString& surge, const QString& unavailable, int replicas = 4)
{
    return withSpec(
        QString("replicas: %1, strategy: {rollingUpdate: {maxSurge: %2, maxUnavailable: %3}}")
            .arg(QString::number(replicas), surge, unavailable));
}

QString coreObject(const QString& kind, const QString& keys)
{
    return QString("{apiVersion: v1, kind: %1, metadata: {name: a}, %2}").arg(kind, keys);
}

} // namespace

void TestApi::quantity_data()
{
    QTest::addColumn<QString>("resource");
    QTest::addColumn<QString>("text");
    QTest::addColumn<qint64>("amount");
    QTest::addColumn<QString>("canonical");
    QTest::newRow("cores") << "cpu" << "2.0" << 2000LL << "2";
    QTest::newRow("a fraction is exact") << "cpu" << ".07" << 70LL << "70m";
    QTest::newRow("less than a millicore rounds up") << "cpu" << "100u" << 1LL << "1m";
    QTest::newRow("binary") << "memory" << "1.5Gi" << 1610612736LL << "1536Mi";
    QTest::newRow("decimal stays decimal") << "memory" << "2G" << 2000000000LL << "2G";
    QTest::newRow("an exponent") << "memory" << "129e6" << 129000000LL << "129M";
    QTest::newRow("millibytes round up") << "memory" << "400m" << 1LL << "1";
    QTest::newRow("zero") << "memory" << "0Gi" << 0LL << "0";
    QTest::newRow("devices") << "nvidia.com/gpu" << "1k" << 1000LL << "1000";
}

void TestApi::quantity()
{
    QFETCH(QString, resource);
    QFETCH(QString, text);
    QFETCH(qint64, amount);
    QFETCH(QString, canonical);
    QCOMPARE(parseQuantity(resource.toStdString(), text.toStdString()).value_or(-1), amount);
    QCOMPARE(quantityText(resource.toStdString(), amount), canonical.toStdString());
}

void TestApi::badQuantities()
{
    for (const char* text : {"", ".", "Gi", "1GB", "1gi", "1K", "1 Gi", "-1", "1.2.3", "1e", "8Ei",
                             "1e999", "99999999999999999999"}) {
        QVERIFY2(!parseQuantity(memoryResource, text), text);
    }
}

void TestApi::selectors()
{
    using enum Requirement::Operator;
    const Selector selector{{{"tier", In, {"b", "a"}},
                             {"app", In, {"web"}},
                             {"zone", NotIn, {"x"}},
                             {"old", DoesNotExist}}};
    QCOMPARE(selector.text(), "app=web,!old,tier in (a,b),zone notin (x)");
    QVERIFY(selector.matches({{"app", "web"}, {"tier", "a"}}));
    QVERIFY(!selector.matches({{"app", "web"}, {"tier", "a"}, {"zone", "x"}}));
    const Requirement many{"gpus", Gt, {"9"}};
    QVERIFY(many.matches({{"gpus", "10"}}));
    QVERIFY(!many.matches({{"gpus", "ten"}}));
}

void TestApi::bounds_data()
{
    QTest::addColumn<QString>("manifest");
    QTest::addColumn<int>("surge");
    QTest::addColumn<int>("unavailable");
    QTest::newRow("surge rounds up, unavailable down") << withSpec("replicas: 6") << 2 << 1;
    QTest::newRow("null is unset") << withBounds("null", "null") << 1 << 1;
    QTest::newRow("both round to zero") << withBounds("0", "10%") << 0 << 1;
    QTest::newRow("unavailable is capped") << withBounds("200%", "9") << 8 << 4;
    QTest::newRow("no replicas") << withBounds("25%", "25%", 0) << 0 << 0;
    QTest::newRow("Recreate") << withSpec("strategy: {type: Recreate}") << 0 << 0;
    QTest::newRow("a huge surge does not overflow")
        << withBounds("99999999999%", "0", 10000) << 1000000000 << 0;
}

void TestApi::bounds()
{
    QFETCH(QString, manifest);
    const Bounds bounds = readAs(manifest).bounds();
    QTEST(bounds.surge, "surge");
    QTEST(bounds.unavailable, "unavailable");
}

void TestApi::refuses_data()
{
    QTest::addColumn<QString>("manifest");
    QTest::addColumn<QString>("says");
    const QString plain = sampleDeployment("api");
    const auto row = [](const char* name, const QString& manifest, const char* says) {
        QTest::newRow(name) << manifest << says;
    };
    row("another strategy", withSpec("strategy: {type: Canary}"), "type: Unsupported value");
    row("bounds under Recreate", withSpec("strategy: {type: Recreate, rollingUpdate: {}}"),
        "spec.strategy.rollingUpdate: Forbidden");
    row("a negative bound", withBounds("-1", "1"), "maxSurge: Invalid value: -1");
    row("a quoted count", withBounds("'1'", "1"), "a valid percent string");
    row("over 100% unavailable", withBounds("1", "101%"), "not be greater than 100%");
    row("both zero", withBounds("0%", "0"), "maxUnavailable: Invalid value: 0: may not be 0");
    row("fractional replicas", withSpec("replicas: 1.5"), "spec.replicas: must be a whole");
    row("too many replicas", withSpec("replicas: 1e12"), "limit of 10,000 replicas");
    row("a placeholder", withSpec("replicas: '${COUNT}'"), "${COUNT} is a placeholder");
    row("the deadline", withSpec("minReadySeconds: 600"), "greater than minReadySeconds");
    row("no selector", QString(plain).remove("selector: {matchLabels: {app: api}},"),
        "kubectl kustomize");
    row("an empty selector", QString(plain).remove("matchLabels: {app: api}"), "empty selector");
    row("a selector that misses", QString(plain).replace("{labels: {app: api", "{labels: {a: b"),
        "does not match template");
    row("a bad name", QString(plain).replace("name: api", "name: My_Api"), "RFC 1123 subdomain");
    row("a future version", QString(plain).replace("apps/v1", "apps/v2"), "is in apps/v1");
    row("restartPolicy", withPod("restartPolicy: Never"), "supported values: \"Always\"");
    row("one name twice", withPod("initContainers: [{name: main, image: a}]"), "Duplicate value");
    row("a request over its limit",
        withContainer("resources: {requests: {cpu: 2}, limits: {cpu: 1}}"),
        "less than or equal to cpu limit of 1");
    row("a GPU without a limit", withContainer("resources: {requests: {nvidia.com/gpu: 1}}"),
        "Limit must be set");
    row("half a GPU", withContainer("resources: {limits: {nvidia.com/gpu: 0.5}}"), "an integer");
    row("a bare gpu", withContainer("resources: {limits: {gpu: 1}}"), "fully qualified");
    row("a bad quantity", withContainer("resources: {limits: {memory: 1GB}}"), "a quantity");
    row("a port", withContainer("ports: [{containerPort: 70000}]"), "between 1 and 65535");
    row("no handler", withContainer("readinessProbe: {periodSeconds: 1}"), "a handler type");
    row("liveness twice", withContainer("livenessProbe: {grpc: {port: 1}, successThreshold: 2}"),
        "successThreshold: Invalid value: 2: must be 1");
    row("a sleep past the grace", withContainer("lifecycle: {preStop: {sleep: {seconds: 31}}}"),
        "terminationGracePeriodSeconds (30)");
    row("a number as a variable", withContainer("env: [{name: A, value: 1}]"), "in quotes");
    row("an unknown volume", withContainer("volumeMounts: [{name: a, mountPath: /a}]"),
        "Not found");
    row("a toleration", withPod("tolerations: [{effect: NoSchedule}]"), "must be Exists");
    row("a claim with no mode", coreObject("PersistentVolumeClaim", "spec: {}"), "access mode");
}

void TestApi::refuses()
{
    QFETCH(QString, manifest);
    QFETCH(QString, says);
    Problems problems;
    QVERIFY(!readObject(parsedTree(manifest), problems));
    const QString all = InputError(problems.errors).what();
    QVERIFY2(all.contains(says) && problems.errors.size() == 1, qPrintable(all));
    QCOMPARE(problems.errors[0].place.line, 1);
}

void TestApi::errorStandsAtItsValue()
{
    Problems problems;
    readObject(parsedTree(withSpec("\n  replicas: -2")), problems);
    QCOMPARE(
        problemText(problems.errors.at(0)),
        "test.yaml:2:13: spec.replicas: Invalid value: -2: must be greater than or equal to 0");
}

void TestApi::retiredVersionIsReadWithWarnings()
{
    const QString old = sampleDeployment("api")
                            .replace("apps/v1", "extensions/v1beta1, status: {replicas: 1}")
                            .remove("selector: {matchLabels: {app: api}},");
    Problems problems;
    const Value tree = treeOf(readObject(parsedTree(old), problems).value());
    QCOMPARE(problems.warnings.size(), 2U);
    QVERIFY(tree == readAs(sampleDeployment("api")).tree);
    QCOMPARE(tree.at({"spec", "strategy", "rollingUpdate", "maxSurge"}).origin(), Origin::Default);
}

void TestApi::podNeedsItsHungriestMoment()
{
    const auto pod = readAs(sampleDeployment("api", {}, R"(overhead: {cpu: 10m}, initContainers: [
        {name: a, image: a, restartPolicy: Always, resources: {requests: {cpu: 1, memory: 1Gi}}},
        {name: b, image: b, resources: {requests: {cpu: 4, memory: 1Gi}}}],)",
                                             "resources: {limits: {cpu: 2, memory: 2Gi}},"))
                         .podTemplate;
    QCOMPARE(pod->requests.of(cpuResource), 5010);
    QCOMPARE(pod->requests.of(memoryResource), Amount{3} << 30);
    QCOMPARE(pod->mainContainerIndex(), 2);
}

void TestApi::preStop_data()
{
    QTest::addColumn<QString>("hook");
    QTest::addColumn<double>("seconds");
    QTest::addColumn<bool>("isStated");
    const auto script = [](const char* name, const QString& text, double seconds, bool isStated) {
        QTest::newRow(name) << "exec: {command: [/bin/sh, -ec, \"" + text + "\"]}" << seconds
                            << isStated;
    };
    QTest::newRow("the sleep action") << "sleep: {seconds: 5}" << 5.0 << true;
    QTest::newRow("as words") << "exec: {command: [/bin/sleep, '45']}" << 45.0 << true;
    QTest::newRow("in minutes") << "exec: {command: [sleep, 2m, 5s]}" << 125.0 << true;
    QTest::newRow("another program") << "exec: {command: [nosleep, '3']}" << 0.0 << false;
    QTest::newRow("a request") << "httpGet: {port: 80}" << 0.0 << false;
    script("in a script", "touch a;sleep 2.5; b", 2.5, true);
    script("several", "sleep 5 && nginx -s quit >a 2>&1 || true\\nsleep '20'", 25, true);
    script("only mentioned", "echo 'sleep 9; while' # sleep 8\\nsleep 1", 1, true);
    script("a variable", "sleep $N", 0, false);
    script("a loop", "sleep 5; while [ -e a ]; do sleep 1; done", 6, false);
    script("a conditional", "if [ -e a ]; then sleep 5; fi", 5, false);
    script("a short conditional", "[ -e a ] && sleep 5", 5, false);
    script("in the background", "sleep 5 &", 5, false);
}

void TestApi::preStop()
{
    QFETCH(QString, hook);
    const Deployment read = readAs(withContainer("lifecycle: {preStop: {" + hook + "}}"));
    QTEST(toSeconds(read.podTemplate->mainContainer().preStop), "seconds");
    QTEST(statedHookLength(parsedTree("{" + hook + "}")).has_value(), "isStated");
}

void TestApi::hugeTimesStayOnTheClock()
{
    const Deployment read = readAs(sampleDeployment(
        "api", "progressDeadlineSeconds: 2147483647,", "terminationGracePeriodSeconds: 9e18,",
        "livenessProbe: {grpc: {port: 1}, periodSeconds: 2e9, failureThreshold: 2e9},"));
    QVERIFY(!read.progressDeadline);
    QVERIFY(read.podTemplate->gracePeriod == std::chrono::years(10));
    const Probe probe = *read.podTemplate->mainContainer().livenessProbe;
    QVERIFY(probe.period < never / 2 / probe.failureThreshold);
}

void TestApi::identity_data()
{
    QTest::addColumn<QString>("one");
    QTest::addColumn<QString>("other");
    QTest::addColumn<bool>("same");
    const QString plain = sampleDeployment("api");
    QTest::newRow("defaults written out")
        << plain << withPod("restartPolicy: Always, terminationGracePeriodSeconds: 30") << true;
    QTest::newRow("empty is unset")
        << plain << withContainer("env: [], resources: {limits: {}}") << true;
    QTest::newRow("a quantity respelt")
        << withContainer("resources: {limits: {cpu: 0.5}}")
        << withContainer("resources: {limits: {cpu: 500m}}") << true;
    QTest::newRow("the template hash")
        << plain << QString(plain).replace("{labels: {", "{labels: {pod-template-hash: a, ")
        << true;
    QTest::newRow("a grace of 0 is set")
        << plain << withPod("terminationGracePeriodSeconds: 0") << false;
    QTest::newRow("another pull policy")
        << plain << withContainer("imagePullPolicy: Always") << false;
    QTest::newRow("variables in another order")
        << withContainer("env: [{name: A}, {name: B}]")
        << withContainer("env: [{name: B}, {name: A}]") << false;
}

void TestApi::identity()
{
    QFETCH(QString, one);
    QFETCH(QString, other);
    QTEST(templateIdentity(*readAs(one).podTemplate) ==
              templateIdentity(*readAs(other).podTemplate),
          "same");
}

void TestApi::merges_data()
{
    QTest::addColumn<QString>("patch");
    QTest::addColumn<QString>("result");
    QTest::newRow("null removes") << "{env: null}" << "{args: [x]}";
    QTest::newRow("a plain list is replaced") << "{env: null, args: [z]}" << "{args: [z]}";
    QTest::newRow("items merge by name") << "{args: null, env: [{name: b, value: 2}]}"
                                         << "{env: [{name: a}, {name: b, value: 2}]}";
    QTest::newRow("a new item goes first")
        << "{args: null, env: [{name: c}]}" << "{env: [{name: c}, {name: a}, {name: b}]}";
    QTest::newRow("an item is deleted")
        << "{args: null, env: [{name: a, $patch: delete}]}" << "{env: [{name: b}]}";
    QTest::newRow("a list is replaced on request")
        << "{args: null, env: [{name: c}, {$patch: replace}]}" << "{env: [{name: c}]}";
    QTest::newRow("only some keys are retained") << "{$retainKeys: [args]}" << "{args: [x]}";
}

void TestApi::merges()
{
    QFETCH(QString, patch);
    QFETCH(QString, result);
    const Value original = parsedTree("{args: [x], env: [{name: a}, {name: b}]}");
    QCOMPARE(canonicalJson(strategicMerge(original, parsedTree(patch), Origin::Patch)),
             canonicalJson(parsedTree(result)));
}

void TestApi::otherKinds()
{
    const auto node = readAs<Node>(coreObject(
        "Node", "spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, "
                "effect: NoSchedule}]}"));
    QCOMPARE(node.allocatable.of(podsResource), 110);
    QCOMPARE(node.meta.labels.at(hostnameLabel), "a");
    QVERIFY(node.taints.empty());

    const auto quota = readAs<ResourceQuota>(coreObject(
        "ResourceQuota", "spec: {hard: {services: 1, requests.storage: 1Gi, pods: 3, cpu: 2}}"));
    QCOMPARE(quota.limits.size(), 4U);
    QCOMPARE(quota.limits[0].hard, 2000);

    const QString knative =
        coreObject("Service", "spec: 1").replace("v1", "serving.knative.dev/v1");
    QCOMPARE(readAs<OtherObject>(knative).meta.name, "a");
}

ROLLSCOPE_SUITE(TestApi)
#include "api_test.moc"
