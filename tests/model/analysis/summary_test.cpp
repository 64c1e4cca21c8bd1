#include "model/explanation/report/run_report.h"
#include "model/kubernetes/cluster/services.h"
#include "tests/support/documents.h"
#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QTest>

#include <nlohmann/json.hpp>

using namespace rollscope;
using namespace rollscope::teaching;
using testing::Sketch;

namespace {

const QString withHttpPort = "ports: [{name: http, containerPort: 80}]," + testing::everySecond;

QString serviceText(const QString& name, const QString& selector, const QString& targetPort)
{
    return QString("{apiVersion: v1, kind: Service, metadata: {name: %1}, "
                   "spec: {selector: {%2}, ports: [{port: 80, targetPort: %3}]}},")
        .arg(name, selector, targetPort);
}

QString kubectlAt(int time, const QString& arguments)
{
    return QString("{at: %1, run: \"kubectl %2\"},")
        .arg(time)
        .arg(QString(arguments).replace('"', "\\\""));
}

nlohmann::json firstTrackJson(const Sketch& sketch)
{
    return nlohmann::json::parse(runJson(*testing::storyOf(sketch.text()), false))["tracks"][0];
}

} // namespace

/// The expected values are model-labelled.
class TestSummary : public QObject {
    Q_OBJECT

private slots:
    void downMeansThatNoRequestCanBeAnswered_data();
    void downMeansThatNoRequestCanBeAnswered();
    void aRefusedReleaseIsNotComplete_data();
    void aRefusedReleaseIsNotComplete();
    void aPassedDeadlineStaysInTheSummary();
    void everyChangedDeploymentIsJudged();
    void theFocusOfAReleaseIsTheDeploymentThatItChanges();
    void terminatingPodsOutliveTheirReplicaSet();
    void theTextStartsWithTheResultAndEndsWithTheSteps();
    void theSummaryAgreesWithEveryFrame_data() { testing::addBuiltInRows(); }
    void theSummaryAgreesWithEveryFrame();
};

void TestSummary::downMeansThatNoRequestCanBeAnswered_data()
{
    QTest::addColumn<std::string>("text");
    QTest::addColumn<int>("downtime");
    QTest::addColumn<bool>("endsDown");
    QTest::addColumn<QString>("causes");
    const auto row = [](const char* name, Sketch sketch, int downtime, bool endsDown,
                        const QString& causes = "") {
        sketch.spec = "replicas: 1," + sketch.spec;
        sketch.more += "until: 60";
        QTest::newRow(name) << sketch.text() << downtime << endsDown << causes;
    };
    const QString web = serviceText("web", "app: api", "http");
    const QString renamePort =
        kubectlAt(5, R"(patch deploy api --type=json -p '[{"op":"replace","value":"web",)"
                     R"("path":"/spec/template/spec/containers/0/ports/0/name"}]')");
    const QString missSelector =
        kubectlAt(20, R"(patch service web -p '{"spec":{"selector":{"app":"apl"}}}')");

    row("a probe keeps the old Pod until the new one answers", {}, 0, false);
    row("without a probe it goes too soon", {.container = ""}, 10, false);
    row("every request gets an error", {.v2 = "fault: errors"}, 45, true);
    row("some requests get an answer", {.v2 = "fault: errors, errorRate: 0.5"}, 0, false);
    row("a renamed port", {.container = withHttpPort, .objects = web, .script = renamePort}, 45,
        true, "service");
    row("the selector misses", {.container = withHttpPort, .objects = web, .script = missSelector},
        40, true, "service");
    row("the Service becomes an ExternalName",
        {.container = withHttpPort,
         .objects = web,
         .script = kubectlAt(
             20,
             R"(patch service web -p '{"spec":{"type":"ExternalName","externalName":"a.b"}}')")},
        40, true, "service");
    row("a named port with another protocol",
        {.container = withHttpPort,
         .objects = web,
         .script = kubectlAt(20, R"(patch service web --type=json -p '[{"op":"add",)"
                                 R"("path":"/spec/ports/0/protocol","value":"UDP"}]')")},
        40, true, "service");
    row("the second of two Services loses its endpoints",
        {.container = withHttpPort,
         .objects = serviceText("other", "app: api", "80") + web,
         .script = missSelector},
        40, true, "service");
    row("a Service for a port that was never there",
        {.container = withHttpPort, .objects = serviceText("stats", "app: api", "stats") + web}, 0,
        false);
    row("a worker that shares the server's labels",
        {.container = withHttpPort,
         .objects = web +
                    "{apiVersion: apps/v1, kind: Deployment, metadata: {name: worker}, spec: "
                    "{selector: {matchLabels: {role: worker}}, template: {metadata: {labels: "
                    "{app: api, role: worker}}, spec: {containers: [{name: w, image: w}]}}}},",
         .more = "focus: worker\n"},
        0, false);
    row("no replicas are wanted", {.script = kubectlAt(5, "scale deploy/api --replicas=0")}, 0,
        false);
    row("another Deployment takes over the Service",
        {.objects = serviceText("web", "app: api", "80") +
                    testing::sampleDeployment("green", "", "", testing::everySecond) + ',',
         .script = kubectlAt(5, "set selector service web app=green") +
                   kubectlAt(6, "scale deploy/api --replicas=0"),
         .more = "focus: api\n"},
        0, false);
}

void TestSummary::downMeansThatNoRequestCanBeAnswered()
{
    QFETCH(std::string, text);
    QFETCH(int, downtime);
    const Trace trace = testing::traceOf(text);
    const Figures figures = summarize(trace).figures;
    QCOMPARE(figures.downtime, Duration(downtime * 1s));
    QTEST(figures.downAtEnd, "endsDown");
    QCOMPARE(figures.noReady, Duration(0s));
    QTEST(testing::causesAt(trace.lastFrame()), "causes");
}

void TestSummary::aRefusedReleaseIsNotComplete_data()
{
    QTest::addColumn<QString>("script");
    QTest::addColumn<QString>("outcome");
    const QString release = "set image deployment/api main=api:v2";
    const QString badRelease =
        R"(patch deploy api -p '{"spec":{"template":{"spec":{"restartPolicy":"Never"}}}}')";
    QTest::newRow("alone") << kubectlAt(5, badRelease) << "refused";
    QTest::newRow("after a good one")
        << kubectlAt(5, release) + kubectlAt(99, badRelease) << "refused";
    QTest::newRow("before a good one")
        << kubectlAt(5, badRelease) + kubectlAt(6, release) << "complete";
    QTest::newRow("a dry run") << kubectlAt(5, badRelease + " --dry-run=server") << "complete";
    QTest::newRow("a refusal that is no release")
        << kubectlAt(5, release) +
               kubectlAt(99, R"(patch deploy api -p '{"spec":{"minReadySeconds":-1}}')")
        << "complete";
}

void TestSummary::aRefusedReleaseIsNotComplete()
{
    QFETCH(QString, script);
    QFETCH(QString, outcome);
    const nlohmann::json summary = firstTrackJson({.script = script})["summary"];
    QCOMPARE(summary["outcome"].get<std::string>(), outcome.toStdString());
    QVERIFY(outcome != "refused" || summary["durationSeconds"].is_null());
}

void TestSummary::aPassedDeadlineStaysInTheSummary()
{
    const auto story = testing::storyOf(Sketch{.v2 = "startSeconds: 700"}.text());
    const Summary& summary = story->track(0).summary;
    QCOMPARE(summary.figures.outcome, Outcome::Complete);
    QVERIFY(summary.figures.deadlineExceeded);
    QVERIFY(!summary.figuresUntil(604s).deadlineExceeded);
    QVERIFY(QString::fromStdString(runTable(*story, false)).contains("passed at 10:05"));
}

void TestSummary::everyChangedDeploymentIsJudged()
{
    const auto other = [](const QString& name) {
        return testing::sampleDeployment(name, "strategy: {type: Recreate},", "",
                                         testing::everySecond) +
               ',';
    };
    const Sketch sketch{.objects = other("cart") + other("idle") + other("shop") +
                                   serviceText("shop", "app: shop", "80"),
                        .script = kubectlAt(5, "set image deployment/cart main=api:v2") +
                                  kubectlAt(5, "set selector service shop app=none"),
                        .more = "focus: api"};
    const nlohmann::json summaries = firstTrackJson(sketch)["summaries"];
    QCOMPARE(summaries.size(), 2U);
    QVERIFY(summaries[0]["deployment"] == "cart" && summaries[0]["downtimeSeconds"] == 11);
    QVERIFY(summaries[1]["deployment"] == "shop" && summaries[1]["downAtEnd"] == true);
    const auto story = testing::storyOf(sketch.text());
    QVERIFY(story->explain(story->steps().size() - 1)
                .why.ends_with("cart is down for 11 s and shop ends down."));
}

void TestSummary::theFocusOfAReleaseIsTheDeploymentThatItChanges()
{
    const auto both = [](const QString& cartPod) {
        const QString text = '[' + testing::sampleDeployment("api") + ',' +
                             testing::sampleDeployment("cart", "", cartPod) + ']';
        return testing::documentOf(text.toStdString());
    };
    Document document = both("");
    document.overlay.rollTo = both("terminationGracePeriodSeconds: 5,").sources;
    QCOMPARE(readScenario(document).tracks.front()->focus->meta.name, "cart");
}

void TestSummary::terminatingPodsOutliveTheirReplicaSet()
{
    const Sketch sketch{.spec = "replicas: 1, revisionHistoryLimit: 0,", .v1 = "drainSeconds: 4"};
    const nlohmann::json states = firstTrackJson(sketch)["states"];
    const nlohmann::json& completed = states[states.size() - 2];
    QCOMPARE(completed["replicaSets"].size(), 1U);
    QVERIFY(completed["t"] == 15 && completed["terminating"] == 1);
    QVERIFY(completed["deletedReplicaSets"][0]["terminating"] == 1);
    QVERIFY(states.back()["t"] == 19 && states.back()["terminating"] == 0);

    const auto story = testing::storyOf(sketch.text());
    const QString csv = QString::fromStdString(statesCsv(*story, story->positionAt(15s)));
    QVERIFY2(csv.contains(",api:v1,0,0,0,0,0,1,"), qPrintable(csv));
}

void TestSummary::theTextStartsWithTheResultAndEndsWithTheSteps()
{
    const QString text =
        QString::fromStdString(runTable(*testing::builtInStory("one-replica"), false));
    QVERIFY(text.section("\n\n", 1, 1).startsWith("TRACK"));
    QVERIFY(text.section("\n\n", -1).startsWith("STEP"));
    QCOMPARE(text.count("DOWN"), 1);
}

/// The summary counts endpoints event by event, and the window counts them in a frame.
void TestSummary::theSummaryAgreesWithEveryFrame()
{
    QFETCH(QString, name);
    const auto story = testing::builtInStory(name);
    for (int index = 0; index < story->trackCount(); ++index) {
        const PlayedTrack& track = story->track(index);
        int fewest = std::numeric_limits<int>::max();
        bool isDownWhileServing = false;
        forEachInstant(track.trace, [&](const Frame& frame) {
            const int serving = servicePodCounts(frame, frame.focus).serving;
            fewest = std::min(fewest, serving);
            isDownWhileServing |= serving > 0 && track.summary.figuresUntil(frame.now).downAtEnd;
        });
        QCOMPARE(track.summary.figures.minServing, fewest);
        QVERIFY(!isDownWhileServing);
    }
}

ROLLSCOPE_SUITE(TestSummary)
#include "summary_test.moc"
