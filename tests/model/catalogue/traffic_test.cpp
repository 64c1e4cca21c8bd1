#include "model/explanation/report/run_report.h"
#include "model/explanation/story/story.h"
#include "model/kubernetes/cluster/services.h"
#include "tests/model/traffic/traffic_facts.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

class TestTrafficScenarios : public QObject {
    Q_OBJECT

private slots:
    void fourStrategies();
    void crashOnStart();
    void noReadinessProbe();
    void wedgedProcess();
    void readyButFailing();
    void sidecarStopsFirst();
    void loadBalancer502s();
    void gpuUnderLoad();
    void gpuDrainTimers();
    void gpuWarmUp();
    void gpuGuarded();
    void stepsTellWhatRequestsMeet_data();
    void stepsTellWhatRequestsMeet();
    void aReadyPodThatCannotServeIsFailing();
};

namespace {

QStringList comparedColumn(const Story& story, std::string_view title)
{
    const ComparisonTable table = compareTracks(story);
    QStringList texts;
    for (const auto& cell :
         std::ranges::find(table.columns, title, &ComparisonTable::Column::title)->cells) {
        texts << QString::fromStdString(cell.text);
    }
    return texts;
}

const RequestTotals& requestsIn(const Story& story, int track)
{
    return story.track(track).trace.requests().value();
}

ServicePodCounts levelAtTheEnd(const Story& story, int track)
{
    const Trace& trace = story.track(track).trace;
    return servicePodCounts(trace.lastFrame(), trace.lastFrame().focus);
}

int longestQueue(const Story& story, int track)
{
    return std::ranges::max(story.track(track).trace.traffic()->marks, {}, &TrafficSample::queued)
        .queued;
}

} // namespace

void TestTrafficScenarios::fourStrategies()
{
    const auto story = builtInStory("four-strategies");
    QCOMPARE(comparedColumn(*story, "Downtime"), QStringList({"0 s", "28 s", "0 s", "0 s"}));
    QCOMPARE(comparedColumn(*story, "Extra capacity"),
             QStringList({"5 Pods + 10 terminating", "none", "20 Pods", "1 Pod"}));
    QCOMPARE(comparedColumn(*story, "Time to roll out"),
             QStringList({"20 s", "14 s", "15 s", "rolled back first"}));
    // Recreate stops v2 at once, but nothing serves until v1 has started.
    QCOMPARE(comparedColumn(*story, "Time to roll back"),
             QStringList({"20 s", "14 s", "0 s", "0 s"}));
    // Half of what reaches v2 fails: 55 s of all the traffic, against 60 s of a twentieth.
    QVERIFY(std::abs(requestsIn(*story, 2).harmed() - 2750) <= 2);
    QVERIFY(std::abs(requestsIn(*story, 3).harmed() - 150) <= 2);
    QVERIFY(requestsIn(*story, 1).harmed() > requestsIn(*story, 0).harmed());
    QVERIFY(requestsIn(*story, 0).harmed() > requestsIn(*story, 2).harmed());
}

void TestTrafficScenarios::crashOnStart()
{
    const auto story = builtInStory("crash-on-start");
    for (int track = 0; const int fewest : {4, 3, 0}) {
        const PlayedTrack& played = story->track(track);
        QCOMPARE(played.summary.figures.minReady, fewest);
        QCOMPARE(requestsIn(*story, track).harmed() == 0, track == 0);
        QCOMPARE(levelAtTheEnd(*story, track).serving, 4);
        for (const Event& event : played.trace.events()) {
            QVERIFY(event.at < 60s || event.as<PullStarted>() == nullptr);
        }
        ++track;
    }
}

void TestTrafficScenarios::noReadinessProbe()
{
    const auto story = builtInStory("no-readiness-probe");
    QCOMPARE(story->track(0).summary.figures.outcome, Outcome::Stalled);
    QCOMPARE(requestsIn(*story, 0).harmed(), 0);
    QCOMPARE(story->track(1).summary.figures.outcome, Outcome::Complete);
    QCOMPARE(levelAtTheEnd(*story, 1), (ServicePodCounts{4, 4, 0}));
    QCOMPARE(requestsIn(*story, 1).failed, 75 * 20);
}

void TestTrafficScenarios::wedgedProcess()
{
    const auto story = builtInStory("wedged-process");
    QCOMPARE(story->track(0).summary.figures.restarts, 0);
    QCOMPARE(levelAtTheEnd(*story, 0), (ServicePodCounts{4, 3, 3}));
    QVERIFY(comparedColumn(*story, "Failed requests").first().endsWith(", 10 hung"));
    QCOMPARE(story->track(1).summary.figures.restarts, 1);
    QCOMPARE(levelAtTheEnd(*story, 1), (ServicePodCounts{4, 4, 4}));
    QVERIFY(requestsIn(*story, 1).harmed() < requestsIn(*story, 0).harmed());
}

void TestTrafficScenarios::readyButFailing()
{
    const auto story = builtInStory("ready-but-failing");
    QCOMPARE(comparedColumn(*story, "Failed requests"),
             QStringList({"60 of 1209", "0 of 1209", "1200 of 1200"}));
    for (int track = 0; track < 3; ++track) {
        QCOMPARE(story->track(track).summary.figures.minReady, 4);
    }
}

void TestTrafficScenarios::sidecarStopsFirst()
{
    const auto story = builtInStory("sidecar-stops-first");
    // Each of two Pods takes 2 requests a second, and loses those of its last 10 s - 2 s.
    QVERIFY(requestsIn(*story, 0).cut >= 30 && requestsIn(*story, 0).cut <= 32);
    QCOMPARE(requestsIn(*story, 0).failed, 0);
    QCOMPARE(requestsIn(*story, 1).harmed(), 0);
}

void TestTrafficScenarios::loadBalancer502s()
{
    const auto story = builtInStory("load-balancer-502s");
    // No Pod is registered from 0:27 to 0:41.
    QCOMPARE(requestsIn(*story, 1).failed, 14 * 20);
    QVERIFY(requestsIn(*story, 0).failed > requestsIn(*story, 1).failed);
    // Each of three old Pods has a quarter of the requests for 4 s after SIGTERM.
    QCOMPARE(requestsIn(*story, 2).failed, 3 * 4 * 20 / 4);
    QCOMPARE(requestsIn(*story, 3).harmed(), 0);
    QCOMPARE(story->track(3).summary.figures.duration, Duration(3 * 36s));
}

void TestTrafficScenarios::gpuUnderLoad()
{
    const auto story = builtInStory("gpu-under-load");
    QVERIFY(longestQueue(*story, 0) <= 4);
    // Six Pods serve 3 a second of the 3.4 that arrive.
    const TrafficLog& log = *story->track(1).trace.traffic();
    QCOMPARE(log.sampleAt(600s).queued - log.sampleAt(400s).queued, 80);
    QVERIFY(log.sampleAt(1200s).queued > log.sampleAt(600s).queued);
}

void TestTrafficScenarios::gpuDrainTimers()
{
    const auto story = builtInStory("gpu-drain-timers");
    QCOMPARE(story->track(0).trace.traffic()->interruptions.size(), 8U);
    QVERIFY(requestsIn(*story, 0).retries > 0);
    QVERIFY(longestQueue(*story, 0) > 0);
    QCOMPARE(requestsIn(*story, 1).retries + requestsIn(*story, 1).harmed(), 0);
    QCOMPARE(longestQueue(*story, 1), 0);
    QVERIFY(std::ranges::any_of(story->steps(), [&](const Step& step) {
        return story->explain(step.position).why.find("cut and retried") != std::string::npos;
    }));
}

void TestTrafficScenarios::gpuWarmUp()
{
    const auto story = builtInStory("gpu-warm-up");
    const auto meanLatency = [&](int track) {
        const RequestCounts counts = countsOver(story->track(track).trace);
        return counts.latency / static_cast<double>(counts.served);
    };
    QVERIFY(requestsIn(*story, 0).failed > 0);
    QCOMPARE(requestsIn(*story, 1).harmed() + requestsIn(*story, 2).harmed(), 0);
    QVERIFY(meanLatency(1) > 8);
    QCOMPARE(meanLatency(2), 8.0);
    QCOMPARE(comparedColumn(*story, "Time to roll out"),
             QStringList({"5 min 10 s", "20 min 30 s", "24 min 30 s"}));
}

void TestTrafficScenarios::gpuGuarded()
{
    using enum GuardDecision::Verdict;
    const auto story = builtInStory("gpu-guarded");
    QVERIFY(decisionsIn(story->track(0).trace).empty());
    QCOMPARE(story->track(0).summary.figures.outcome, Outcome::Complete);
    QCOMPARE(levelAtTheEnd(*story, 0), (ServicePodCounts{8, 8, 0}));
    int track = 1;
    for (const auto& [verdict, at, field] :
         {std::tuple{RollBackErrors, 305s, "guards.errorTolerance"},
          {RollBackSlowStart, 365s, "guards.maxReadySeconds"},
          {RollBackSlowShutdown, 431s, "guards.graceShare"}}) {
        const Trace& trace = story->track(track).trace;
        const Event& last = *decisionsIn(trace).back();
        QCOMPARE(last.as<GuardDecided>()->decision->verdict, verdict);
        QCOMPARE(last.at, Time(at));
        const Explanation said = story->explain(story->stepOf(track, last.id));
        QCOMPARE(said.field.value().path, field);
        QVERIFY(!said.arithmetic.empty());
        QCOMPARE(trace.lastFrame().focused().current, RevisionId{0});
        QCOMPARE(levelAtTheEnd(*story, track), (ServicePodCounts{8, 8, 8}));
        ++track;
    }
}

void TestTrafficScenarios::stepsTellWhatRequestsMeet_data()
{
    QTest::addColumn<QString>("scenario");
    QTest::addColumn<QString>("said");
    QTest::addColumn<QString>("unsaid");
    QTest::newRow("requests are slow only during the warm-up")
        << "gpu-warm-up" << "for 60 s requests took" << "for 4 min 50 s requests took";
    QTest::newRow("a Ready Pod waits for the gateway")
        << "ready-but-failing" << "requests after the gateway's lag of 3 s"
        << "requests from now on";
    QTest::newRow("overload shows as a queue")
        << "gpu-under-load" << "the queue has grown from 0 to" << "have failed";
}

void TestTrafficScenarios::stepsTellWhatRequestsMeet()
{
    QFETCH(QString, scenario);
    QFETCH(QString, said);
    QFETCH(QString, unsaid);
    const auto story = builtInStory(scenario);
    QString told;
    for (std::size_t step = 0; step < story->steps().size(); ++step) {
        told += QString::fromStdString(story->explain(step).why);
    }
    QVERIFY(told.contains(said));
    QVERIFY(!told.contains(unsaid));
}

void TestTrafficScenarios::aReadyPodThatCannotServeIsFailing()
{
    for (const char* name :
         {"no-readiness-probe", "liveness-on-a-dependency", "ready-but-failing"}) {
        const auto story = builtInStory(name);
        for (int index = 0; index < story->trackCount(); ++index) {
            const PlayedTrack& track = story->track(index);
            for (const Time time : {6s, 20s, 50s}) {
                int serving = 0;
                for (const PodLife& life : track.lives) {
                    serving += static_cast<int>(
                        std::ranges::count_if(life.spans, [&](const PodSpan& span) {
                            return span.from <= time && time < span.to &&
                                   span.stage == PodStage::Ready && !span.failing;
                        }));
                }
                const Frame frame = track.trace.frameAfter(track.trace.eventCountAt(time));
                QCOMPARE(serving, servicePodCounts(frame, frame.focus).serving);
            }
        }
    }
}

ROLLSCOPE_SUITE(TestTrafficScenarios)
#include "traffic_test.moc"
