#include "model/simulation/analysis/cause_chain.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"

#include <QRegularExpression>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using testing::builtInStory;
using testing::causesAt;
using testing::frameAt;

namespace {

/// What a track's command at this time printed.
QString printedAt(const Trace& trace, Time time)
{
    for (const Event& event : trace.events()) {
        if (const auto* ran = event.as<CommandRan>(); ran != nullptr && event.at == time) {
            return QString::fromStdString(ran->command->output);
        }
    }
    return {};
}

int unreadyIn(const Frame& frame)
{
    return frame.focused().counts.pending + frame.focused().counts.starting;
}

} // namespace

class TestBadReleases : public QObject {
    Q_OBJECT

private slots:
    void onlyRecreateGetsThrough_data();
    void onlyRecreateGetsThrough();
    void disruptionBudget();
    void configChange();
    void slowStart();
    void livenessOnADependency();
    void sixDesiredFourReady_data();
    void sixDesiredFourReady();
};

void TestBadReleases::onlyRecreateGetsThrough_data()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("cause");
    QTest::addColumn<int>("findingKind");
    QTest::newRow("stalls on Multi-Attach")
        << "single-writer-volume" << "volume" << static_cast<int>(FindingKind::MultiAttach);
    QTest::newRow("each Pod waits for the other")
        << "leader-lock" << "lock" << static_cast<int>(FindingKind::AwaitsLock);
}

void TestBadReleases::onlyRecreateGetsThrough()
{
    QFETCH(QString, name);
    QFETCH(QString, cause);
    QFETCH(int, findingKind);
    const auto story = builtInStory(name);
    const Frame& stalled = story->track(0).trace.lastFrame();
    QCOMPARE(story->track(0).summary.figures.outcome, Outcome::Stalled);
    QCOMPARE(causesAt(stalled), cause);
    QCOMPARE(static_cast<int>(diagnose(stalled).findings.front().kind), findingKind);
    QCOMPARE(std::get<Deadlock>(causeChain(stalled, PodId{1}).back()).cycle,
             (std::vector{PodId{1}, PodId{0}}));
    QCOMPARE(story->track(1).summary.figures.outcome, Outcome::Complete);
}

void TestBadReleases::disruptionBudget()
{
    const auto story = builtInStory("disruption-budget");
    QCOMPARE(story->track(0).summary.figures.duration, 40s);
    const Frame& drained = story->track(1).trace.lastFrame();
    QVERIFY(drained.findNode("node-1")->draining);
    QVERIFY(std::ranges::all_of(drained.pods, &Pod::isActive));
    QCOMPARE(diagnose(drained).findings.at(0).kind, FindingKind::EvictionBlocked);
}

void TestBadReleases::configChange()
{
    const auto story = builtInStory("config-change");
    const Trace& trace = story->track(0).trace;
    const Frame edited = frameAt(trace, 29s);
    QCOMPARE(edited.revisions.size(), 1U);
    QVERIFY(diagnose(edited).findings.empty());

    const Frame restarted = frameAt(trace, 99s);
    QCOMPARE(deploymentStatus(restarted.focused()).conditions.progressing,
             Progress::ProgressDeadlineExceeded);
    QCOMPARE(causesAt(restarted), "config");

    const std::vector<Finding> undone = diagnose(trace.lastFrame()).findings;
    QCOMPARE(undone.size(), 1U);
    QCOMPARE(undone.front().kind, FindingKind::RejectsConfig);
    QCOMPARE(undone.front().revision, RevisionId{0});
}

void TestBadReleases::slowStart()
{
    const auto story = builtInStory("slow-start");
    QCOMPARE(story->track(0).summary.figures.outcome, Outcome::Stalled);
    QVERIFY(story->track(0).summary.figures.restarts >= 5);
    QCOMPARE(causesAt(story->track(0).trace.lastFrame()), "liveness");
    QCOMPARE(story->track(1).summary.figures.duration, 360s);
    QCOMPARE(story->track(1).summary.figures.restarts, 0);
}

void TestBadReleases::livenessOnADependency()
{
    const auto story = builtInStory("liveness-on-a-dependency");
    for (const Pod& pod : story->track(0).trace.lastFrame().pods) {
        QVERIFY(pod.restarts() > 0);
    }
    QCOMPARE(story->track(1).summary.figures.restarts, 0);
    QCOMPARE(causesAt(frameAt(story->track(1).trace, 40s)), "readiness");
    for (const int track : {0, 1}) {
        QVERIFY(diagnose(story->track(track).trace.lastFrame()).findings.empty());
    }
}

void TestBadReleases::sixDesiredFourReady_data()
{
    QTest::addColumn<int>("track");
    QTest::addColumn<QString>("causes");
    QTest::addColumn<QString>("get");
    QTest::addColumn<QString>("describe");
    QTest::addColumn<QString>("logs");
    QTest::newRow("no CPU") << 0 << "insufficientResources" << "Pending" << "2 Insufficient cpu"
                            << "^$";
    QTest::newRow("a tainted node")
        << 1 << "insufficientResources placement" << "Pending" << "untolerated taint" << "^$";
    QTest::newRow("cannot be pulled")
        << 2 << "imagePull" << "ImagePullBackOff" << "Failed to pull image" << "waiting to start";
    QTest::newRow("out of memory") << 3 << "oom" << "CrashLoopBackOff" << "OOMKilled" << "api:v2";
}

void TestBadReleases::sixDesiredFourReady()
{
    QFETCH(int, track);
    QFETCH(QString, causes);
    QFETCH(QString, get);
    QFETCH(QString, describe);
    QFETCH(QString, logs);
    const auto story = builtInStory("six-desired-four-ready");
    const Trace& trace = story->track(track).trace;
    const Frame before = frameAt(trace, 39s);
    QCOMPARE(before.focused().object->replicas, 6);
    QCOMPARE(before.focused().counts.ready, 4);
    QCOMPARE(causesAt(before), causes);
    QCOMPARE(printedAt(trace, 20s).count(get), 2);
    QVERIFY2(printedAt(trace, 25s).contains(describe), qPrintable(printedAt(trace, 25s)));
    QVERIFY2(printedAt(trace, 30s).contains(QRegularExpression(logs)),
             qPrintable(printedAt(trace, 30s)));

    QCOMPARE(trace.lastFrame().focused().object->replicas, 12);
    QCOMPARE(causesAt(trace.lastFrame()), causes);
    QVERIFY(unreadyIn(trace.lastFrame()) > unreadyIn(before));
}

ROLLSCOPE_SUITE(TestBadReleases)
#include "bad_releases_test.moc"
