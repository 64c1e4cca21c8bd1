#include "model/kubernetes/api/validation.h"
#include "tests/model/kubectl/sample_cluster.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/documents.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

/// What the warnings say and where they appear. TestRecordedValidation covers when they are given.
class TestValidation : public QObject {
    Q_OBJECT

private slots:
    void says_data();
    void says();
    void warningStandsAtItsField();
    void reachesEveryWayIn_data();
    void reachesEveryWayIn();
    void commandWarnsAndGoesOn();
    void changes_data();
    void changes();
    void dumpIsNotHeldToWhatItsClusterWrote();
    void extensionsHaveKindsOfTheirOwn();
    void floodOfUnknownFieldsIsCut();
    void builtInScenariosAreAccepted_data() { addBuiltInRows(); }
    void builtInScenariosAreAccepted();
};

namespace {

QString refusalsIn(const std::vector<Problem>& warnings)
{
    QStringList lines;
    for (const Problem& warning : warnings) {
        if (warning.message.ends_with("kubectl would refuse this.")) {
            lines << QString::fromStdString(problemText(warning));
        }
    }
    return lines.join('\n');
}

} // namespace

void TestValidation::says_data()
{
    QTest::addColumn<QString>("manifest");
    QTest::addColumn<QString>("words");
    const auto inPod = [](const char* keys) { return sampleDeployment("api", {}, keys); };
    const auto inContainer = [](const char* keys) { return sampleDeployment("api", {}, {}, keys); };
    QTest::newRow("misspelt") << inContainer("env: [{name: A, vaule: b}],")
                              << "env[0].vaule: unknown field; did you mean \"value\"? kubectl";
    QTest::newRow("part of a name")
        << inPod("volumes: [{name: v, secret: {name: s}}],") << "did you mean \"secretName\"?";
    QTest::newRow("indented too far")
        << inContainer("readinessProbe: {httpGet: {port: 80, periodSeconds: 2}},")
        << "it belongs in spec.template.spec.containers[0].readinessProbe. kubectl";
    QTest::newRow("not indented enough")
        << inContainer("readinessProbe: {httpGet: {}, port: 80},")
        << "it belongs in spec.template.spec.containers[0].readinessProbe.httpGet. kubectl";
    QTest::newRow("the container's")
        << inPod("livenessProbe: {},") << "it belongs in spec.template.spec.containers[]. kubectl";
    QTest::newRow("the Pod's") << inContainer("securityContext: {fsGroup: 1},")
                               << "it belongs in spec.template.spec.securityContext. kubectl";
    QTest::newRow("the top level's")
        << "{apiVersion: v1, kind: Secret, metadata: {name: a, data: {}}}"
        << "it belongs at the top level. kubectl";
    QTest::newRow("nobody's") << inPod("colour: red,") << "colour: unknown field. kubectl";
    QTest::newRow("type") << inContainer("args: [1],") << "args[0]: must be a string (put it in";
    QTest::newRow("choice") << inPod("dnsPolicy: clusterFirst,")
                            << "did you mean \"ClusterFirst\"?";
    QTest::newRow("placeholder") << inPod("serviceAccountName: '${ACCOUNT}',")
                                 << "is a placeholder";
    QTest::newRow("a password is not quoted")
        << "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {key: hunter2}}"
        << "data.key: is not base64 text. kubectl";
    QTest::newRow("retired") << "{apiVersion: batch/v1beta1, kind: CronJob}"
                             << "serves CronJob as batch/v1, not as batch/v1beta1";
}

void TestValidation::says()
{
    QFETCH(QString, manifest);
    QFETCH(QString, words);
    const QString said = refusalsIn(validationWarnings(parsedTree(manifest)));
    QVERIFY2(said.contains(words), qPrintable(said));
}

void TestValidation::warningStandsAtItsField()
{
    const auto warnings = validationWarnings(parsedTree("apiVersion: v1\nkind: Service\n"
                                                        "metadata: {name: a}\nspec:\n"
                                                        "  selectr: {}\n"
                                                        "  sessionAffinity: Sticky\n"));
    QStringList places;
    for (const Problem& warning : warnings) {
        places << QString("%1 %2:%3")
                      .arg(QString::fromStdString(warning.message).section(':', 0, 0))
                      .arg(warning.place.line)
                      .arg(warning.place.column);
    }
    QCOMPARE(places,
             QStringList({"spec.selectr 5:3", "spec.ports 5:3", "spec.sessionAffinity 6:20"}));
}

void TestValidation::reachesEveryWayIn_data()
{
    QTest::addColumn<QString>("keys");
    QTest::addColumn<QString>("next");
    QTest::addColumn<QString>("place");
    const QString refused = sampleDeployment("api", {}, "dnsPolicy: Cluster,");
    QTest::newRow("--to") << "" << refused << "next.yaml:1:";
    QTest::newRow("files") << "files: {a.yaml: [" + refused +
                                  "]}\nscript: [{at: 1, run: kubectl apply -f a.yaml}]"
                           << "" << "test.yaml:3:";
    QTest::newRow("a track's patch")
        << "tracks: [{name: a, patch: {spec: {template: {spec: {dnsPolicy: Cluster}}}}}]" << ""
        << "test.yaml:3:";
}

void TestValidation::reachesEveryWayIn()
{
    QFETCH(QString, keys);
    QFETCH(QString, next);
    QFETCH(QString, place);
    Document document = documentOf(
        QString("format: 1\nobjects: [%1]\n%2").arg(sampleDeployment("api"), keys).toStdString());
    if (!next.isEmpty()) {
        document.overlay.rollTo = documentOf(next.toStdString(), "next.yaml").sources;
    }
    const QString said = refusalsIn(readScenario(document).warnings);
    QVERIFY2(said.startsWith(place) && said.count("dnsPolicy") == 1, qPrintable(said));
}

void TestValidation::commandWarnsAndGoesOn()
{
    const QString said = printed(
        clusterAfter(), R"(patch deploy/web -p '{"spec":{"template":{"spec":{"hostname":"A"}}}}')");
    QVERIFY2(said.contains("deployment.apps/web patched\n") &&
                 said.contains("Warning: spec.template.spec.hostname: \"A\" is not valid"),
             qPrintable(said));
}

void TestValidation::changes_data()
{
    QTest::addColumn<QString>("kind");
    QTest::addColumn<QString>("before");
    QTest::addColumn<QString>("after");
    QTest::addColumn<QString>("refused");
    QTest::newRow("to headless") << "Service" << "spec: {}" << "spec: {clusterIP: None}"
                                 << "spec.clusterIP";
    QTest::newRow("address kept") << "Service" << "spec: {clusterIP: 10.0.0.9}" << "spec: {}" << "";
    QTest::newRow("from a name") << "Service" << "spec: {type: ExternalName}"
                                 << "spec: {clusterIP: None}" << "";
    const QString size = "spec: {resources: {requests: {storage: %1}}}";
    QTest::newRow("shrinks") << "PersistentVolumeClaim" << size.arg("2Gi") << size.arg("1Gi")
                             << "spec.resources.requests.storage";
    QTest::newRow("grows") << "PersistentVolumeClaim" << size.arg("2Gi") << size.arg("3Gi") << "";
    QTest::newRow("immutable") << "Secret" << "immutable: true, data: {a: YQ==}"
                               << "immutable: true, data: {a: Yg==}" << "data";
    QTest::newRow("default written") << "Secret" << "data: {}" << "type: Opaque" << "";
    QTest::newRow("scopes") << "ResourceQuota" << "spec: {}" << "spec: {scopes: [BestEffort]}"
                            << "spec.scopes";
}

void TestValidation::changes()
{
    QFETCH(QString, kind);
    QFETCH(QString, before);
    QFETCH(QString, after);
    QFETCH(QString, refused);
    const QString object = "{apiVersion: v1, kind: %1, %2}";
    const auto warnings =
        updateWarnings(parsedTree(object.arg(kind, before)), parsedTree(object.arg(kind, after)));
    QCOMPARE(warnings.empty() ? "" : QString::fromStdString(warnings[0].message).section(':', 0, 0),
             refused);
}

void TestValidation::dumpIsNotHeldToWhatItsClusterWrote()
{
    const QString node = "{apiVersion: v1, kind: Node, metadata: {name: a%1}, status: {novel: 1}}";
    QCOMPARE(validationWarnings(parsedTree(node.arg(""))).size(), 1U);
    QVERIFY(validationWarnings(parsedTree(node.arg(", uid: b"))).empty());
    QVERIFY(validationWarnings(parsedTree("{apiVersion: v1, kind: Pod, spec: {novel: 1}, metadata: "
                                          "{name: a, uid: b, ownerReferences: [{kind: Job}]}}"))
                .empty());
}

void TestValidation::extensionsHaveKindsOfTheirOwn()
{
    QVERIFY(validationWarnings(parsedTree("{apiVersion: serving.knative.dev/v1, kind: Service, "
                                          "spec: {template: {}}}"))
                .empty());
}

void TestValidation::floodOfUnknownFieldsIsCut()
{
    QString keys;
    for (int number = 0; number < 300; ++number) {
        keys += QString("key%1: a,").arg(number);
    }
    const Value tree = parsedTree(sampleDeployment("api", keys));
    QCOMPARE(validationWarnings(tree).size(), 50U);
    QCOMPARE(unknownFields(tree).size(), 300U);
}

void TestValidation::builtInScenariosAreAccepted()
{
    QFETCH(QString, name);
    QCOMPARE(refusalsIn(readScenario(builtInDocument(name)).warnings), "");
}

ROLLSCOPE_SUITE(TestValidation)
#include "validation_test.moc"
