#include "model/explanation/wording/pitfall_words.h"
#include "model/simulation/analysis/summary.h"
#include "model/simulation/engine/simulate.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

namespace {

const QString portKey = "ports: [{containerPort: 3000}],";
const QString probeKey = "readinessProbe: {httpGet: {path: /, port: 3000}, periodSeconds: 1},";
const QString hookKey = "lifecycle: {preStop: {sleep: {seconds: 5}}},";

QString serviceFor(const QString& app, int targetPort)
{
    return QString("{apiVersion: v1, kind: Service, metadata: {name: %1}, spec: {selector: {app: "
                   "%1}, ports: [{port: 80, targetPort: %2}]}}")
        .arg(app)
        .arg(targetPort);
}

QString nodeWithCpus(int cpus)
{
    return QString("{apiVersion: v1, kind: Node, metadata: {name: one}, status: {allocatable: "
                   "{cpu: '%1', pods: '9'}}}")
        .arg(cpus);
}

QString nextVersion(QString deployment)
{
    return deployment.replace(":v1", ":v2");
}

Document timed(Document document, int start, int drain)
{
    document.overlay.start = std::chrono::seconds(start);
    document.overlay.drain = std::chrono::seconds(drain);
    return document;
}

Document rolling(const QStringList& from, const QStringList& to)
{
    Document document = manifestsOf(from);
    document.overlay.rollTo = manifestsOf(to).sources;
    return document;
}

Trace firstRunOf(const Document& document)
{
    return simulate(readScenario(document).tracks.front());
}

QString adviceText(const Pitfall& pitfall)
{
    return QString::fromStdString(adviceNote(pitfall).text);
}

QString headlinesOf(const std::vector<Pitfall>& pitfalls)
{
    QStringList headlines;
    for (const Pitfall& pitfall : pitfalls) {
        headlines << QString::fromStdString(adviceOn(pitfall).headline).remove("Deployment ");
    }
    return headlines.join("; ");
}

} // namespace

class TestAdvice : public QObject {
    Q_OBJECT

private slots:
    void eachPitfallIsFoundAndItsFixIsPlayed_data()
    {
        QTest::addColumn<QStringList>("objects");
        QTest::addColumn<int>("seconds");
        QTest::addColumn<QString>("said");
        const auto api = [](const QString& spec, const QString& pod, const QString& container) {
            return sampleDeployment("api", spec, pod, probeKey + container);
        };
        const QString claim = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: d}, "
                              "spec: {accessModes: [%1], resources: {requests: {storage: 1Gi}}}}";
        const QString hungry = api("", "", "resources: {requests: {cpu: 1}},");
        const QString probed = api("", "terminationGracePeriodSeconds: 90,",
                                   "livenessProbe: {tcpSocket: {port: 3000}},");
        const QString writer =
            api("", "volumes: [{name: d, persistentVolumeClaim: {claimName: d}}],", "");
        const QString unprobed = sampleDeployment("api", "", "", portKey + hookKey);
        const auto row = [](const char* name, const QStringList& objects, int seconds,
                            const QString& said) {
            QTest::newRow(name) << objects << seconds << said;
        };
        row("a sound Deployment", {api("", "", portKey + hookKey)}, 10, "");
        row("a worker", {sampleDeployment("api")}, 10, "");
        row("a port and no probe", {unprobed}, 10, "api has no readiness probe");
        row("a Service and no port",
            {sampleDeployment("api", "", "", hookKey), serviceFor("api", 8000)}, 10,
            "api has no readiness probe");
        row("no probe, but no start to wait for", {unprobed}, 0, "");
        row("no preStop", {api("replicas: 3,", "", portKey)}, 10, "api has no preStop hook");
        row("no preStop, and no grace for one", {api("replicas: 3,", "", portKey)}, 28,
            "api has no preStop hook");
        row("a full node", {hungry, nodeWithCpus(1)}, 10, "api has no room to surge");
        row("a node with room", {hungry, nodeWithCpus(2)}, 10, "");
        row("a slow start", {probed}, 60, "api has a liveness probe that kills a slow start");
        row("a start that the probe allows", {probed}, 10, "");
        row("a long shutdown", {api("", "", "")}, 40, "api has too short a grace period");
        row("one writer", {writer, claim.arg("ReadWriteOnce")}, 10,
            "api can hang on a volume with one writer");
        row("one writer on the only node", {writer, claim.arg("ReadWriteOnce"), nodeWithCpus(2)},
            10, "");
        row("many writers", {writer, claim.arg("ReadWriteMany")}, 10, "");
        row("no history", {api("revisionHistoryLimit: 0,", "", "")}, 10, "api keeps no history");
        row("a short deadline", {api("progressDeadlineSeconds: 15,", "", "")}, 20,
            "api passes its progress deadline");
    }

    void eachPitfallIsFoundAndItsFixIsPlayed()
    {
        QFETCH(QStringList, objects);
        QFETCH(int, seconds);
        QFETCH(QString, said);
        const Document document = timed(manifestsOf(objects), seconds, seconds);
        const std::vector<Pitfall> pitfalls = pitfallsOf(firstRunOf(document));
        QCOMPARE(headlinesOf(pitfalls), said);
        for (const Pitfall& pitfall : pitfalls) {
            QVERIFY(pitfall.comparison && pitfall.canBeShown);
            QVERIFY(pitfall.comparison->harmAsWritten > 0);
            QCOMPARE(pitfall.comparison->harmWithFix, 0);

            const Document shown = withComparisonTracks(document, pitfall);
            QCOMPARE(shown.sources.front()->text, document.sources.front()->text);
            const Scenario scenario = readScenario(shown);
            QCOMPARE(scenario.tracks.size(), std::size_t{2});
            const Trace fixed = simulate(scenario.tracks.back());
            QCOMPARE(summarize(fixed).figures.duration,
                     std::optional(pitfall.comparison->durationWithFix));
            QCOMPARE(headlinesOf(pitfallsOf(fixed)), "");
        }
    }

    void preStopAdviceStatesTheLagThatItAssumes()
    {
        const auto pitfalls = pitfallsOf(
            firstRunOf(manifestsOf({sampleDeployment("api", "", "", portKey + probeKey)})));
        QVERIFY(adviceText(pitfalls.at(0)).contains("endpoint lag is assumed to be 2 s"));
    }

    void aProxyNeedsItsOwnPreStop()
    {
        const QString api =
            sampleDeployment("api", "replicas: 3,", "", portKey + probeKey + hookKey)
                .replace("}]}}}}", "}, {name: proxy, image: proxy, ports: [{containerPort: 90}], "
                                   "readinessProbe: {tcpSocket: {port: 90}}}]}}}}");
        const auto pitfalls = pitfallsOf(firstRunOf(manifestsOf({api, serviceFor("api", 90)})));
        QCOMPARE(pitfalls.at(0).containers, std::vector<std::string>{"proxy"});
        QVERIFY(adviceText(pitfalls.at(0)).contains("no preStop hook in the container proxy."));
        QCOMPARE(pitfalls.at(0).comparison.value().harmWithFix, 0);
    }

    void adviceIsAboutTheTemplateThatIsReleased()
    {
        const QString sound =
            sampleDeployment("api", "replicas: 3,", "", portKey + probeKey + hookKey);
        const QString bare = sampleDeployment("api", "replicas: 3,", "", portKey);
        QCOMPARE(headlinesOf(pitfallsOf(firstRunOf(rolling({bare}, {nextVersion(sound)})))), "");
        const auto pitfalls = pitfallsOf(firstRunOf(rolling({sound}, {nextVersion(bare)})));
        QCOMPARE(headlinesOf(pitfalls), "api has no readiness probe; api has no preStop hook");
        QVERIFY(pitfalls[0].comparison && pitfalls[1].comparison);
    }

    void everyChangedDeploymentGetsAdviceWhicheverServiceIsFirst()
    {
        const auto server = [](const QString& name) {
            return sampleDeployment(name, "", "", portKey + hookKey);
        };
        const auto pitfalls = pitfallsOf(
            firstRunOf(rolling({server("db"), serviceFor("db", 3000), server("api"),
                                serviceFor("api", 3000), server("cart")},
                               {nextVersion(server("api")), nextVersion(server("cart"))})));
        QCOMPARE(headlinesOf(pitfalls), "api has no readiness probe; cart has no readiness probe");
        for (const Pitfall& pitfall : pitfalls) {
            QCOMPARE(pitfall.comparison.value().harmAsWritten, 100);
            QCOMPARE(pitfall.comparison.value().harmWithFix, 0);
        }
    }

    void aFixThatPassesTheDeadlineRaisesIt()
    {
        const QString hungry = sampleDeployment("api", "", "terminationGracePeriodSeconds: 400,",
                                                probeKey + "resources: {requests: {cpu: 1}},");
        const Document document = timed(manifestsOf({hungry, nodeWithCpus(1)}), 400, 300);
        const Pitfall pitfall = pitfallsOf(firstRunOf(document)).at(0);
        QVERIFY(adviceText(pitfall).contains("raise progressDeadlineSeconds to 900"));
        const Figures fixed =
            summarize(simulate(readScenario(withComparisonTracks(document, pitfall)).tracks.back()))
                .figures;
        QCOMPARE(fixed.duration, std::optional<Duration>(700s));
        QVERIFY(!fixed.deadlineExceeded);
    }

    void fixesAgreeAndCoverTheirDeadlineTogether()
    {
        const QString hungry = sampleDeployment(
            "api", "", "", portKey + probeKey + "resources: {requests: {cpu: 1}},");
        const auto pitfalls =
            pitfallsOf(firstRunOf(timed(manifestsOf({hungry, nodeWithCpus(1)}), 400, 300)));
        QCOMPARE(headlinesOf(pitfalls),
                 "api has no preStop hook; api has no room to surge; api has too short a grace "
                 "period; api needs a longer deadline after these changes");
        QVERIFY(pitfalls[0].fixed->podTemplate->gracePeriod == 310s);
        QVERIFY(pitfalls[2].fixed->podTemplate->gracePeriod == 310s);
        QVERIFY(adviceText(pitfalls[3]).endsWith("Raise progressDeadlineSeconds to 900."));
    }

    void aDiagnosisFixThatWouldPassTheDeadlineSaysSo()
    {
        const QString hungry = sampleDeployment("api", "", "terminationGracePeriodSeconds: 400,",
                                                probeKey + "resources: {requests: {cpu: 1}},");
        for (const int drain : {100, 300}) {
            const Trace trace =
                firstRunOf(timed(manifestsOf({hungry, nodeWithCpus(1)}), 400, drain));
            const Frame& last = trace.lastFrame();
            const QString fix =
                QString::fromStdString(adviceOn(last, diagnose(last).findings.at(0)).fix);
            QCOMPARE(fix.contains("progressDeadlineSeconds to 900"), drain == 300);
        }
    }

    void aRolloutTooLargeToCompareGetsAdviceWithoutFigures()
    {
        const Document document =
            timed(manifestsOf({sampleDeployment("api", "replicas: 1500,", "", portKey + hookKey)}),
                  700, 1);
        const Pitfall pitfall = pitfallsOf(firstRunOf(document)).at(0);
        QVERIFY(!pitfall.comparison && !pitfall.canBeShown);
        QVERIFY(adviceText(pitfall).endsWith(
            "Add a readinessProbe to the container main. Also raise progressDeadlineSeconds to "
            "900, or the rollout may pass its deadline."));
    }

    void aMissingProbeIsMentionedOnlyForWhatTakesRequests()
    {
        const auto textFor = [](const QString& container) {
            const Trace trace =
                firstRunOf(manifestsOf({sampleDeployment("api", "", "", container)}));
            return missingProbeText(trace.lastFrame(), trace.lastFrame().focus);
        };
        QCOMPARE(textFor(portKey),
                 "With no readiness probe, a Pod counts as Ready 10 s before it can serve.");
        QCOMPARE(textFor(portKey + probeKey), "");
        QCOMPARE(textFor(""), "");
    }
};

ROLLSCOPE_SUITE(TestAdvice)
#include "advice_test.moc"
