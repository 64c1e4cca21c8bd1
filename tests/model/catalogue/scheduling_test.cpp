#include "model/explanation/wording/diagnosis_words.h"
#include "model/explanation/wording/scheduling_words.h"
#include "model/input/lesson.h"
#include "tests/model/scheduler/cycles.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

class TestSchedulingCatalogue : public QObject {
    Q_OBJECT

private slots:
    void filterScoreBind();
    void filterScoreBindIsExplained();
    void noRoomToSurge();
    void eachStallHasItsOwnFix();
    void aPodThatFitsNowhereNamesTheSettingBehindIt();
};

void TestSchedulingCatalogue::filterScoreBind()
{
    const auto story = builtInStory("filter-score-bind");
    const std::vector<Cycle> cycles = cyclesOf(story->track(0).trace);
    QCOMPARE(cycles.size(), 6U);

    const Attempt& first = cycles.front().attempt;
    QVERIFY(!first.verdicts[NodeId{0}].passed());
    QCOMPARE(first.verdicts[NodeId{1}].total, 624);
    QCOMPARE(first.verdicts[NodeId{2}].total, 665);
    QCOMPARE(first.decision.node, NodeId{2});
    QCOMPARE(cycles.back().attempt.decision.failure.message(),
             "0/3 nodes are available: 3 Insufficient cpu.");
}

void TestSchedulingCatalogue::filterScoreBindIsExplained()
{
    const auto story = builtInStory("filter-score-bind");
    const std::vector<Cycle> cycles = cyclesOf(story->track(0).trace);
    const auto scoreOf = [&](std::size_t index) {
        return explainScore(cycles.at(index).before, cycles.at(index).attempt);
    };
    QCOMPARE(scoreOf(0).arithmetic.front().sum, "1300 of 2000m");
    QCOMPARE(scoreOf(0).arithmetic.back().sum, "(65 + 75) / 2");
    QCOMPARE(scoreOf(0).arithmetic.back().result, "70");
    QCOMPARE(cycles.at(1).attempt.decision.node, NodeId{1});
    QVERIFY(scoreOf(4).headline.starts_with("node-3 is the only node"));
}

void TestSchedulingCatalogue::noRoomToSurge()
{
    const auto story = builtInStory("no-room-to-surge");
    QCOMPARE(story->trackCount(), 3);
    for (int track = 0; track < story->trackCount(); ++track) {
        const Workload& api = story->track(track).trace.lastFrame().focused();
        QCOMPARE(deploymentStatus(api).conditions.progressing, Progress::ProgressDeadlineExceeded);
        QCOMPARE(api.counts.ready, 3);
    }
    QCOMPARE(cyclesOf(story->track(0).trace).at(0).attempt.decision.failure.message(),
             "0/3 nodes are available: 3 Insufficient cpu.");
    QCOMPARE(cyclesOf(story->track(1).trace).at(0).attempt.decision.failure.message(),
             "0/3 nodes are available: 3 node(s) didn't match pod anti-affinity rules.");

    const Trace& underQuota = story->track(2).trace;
    QVERIFY(cyclesOf(underQuota).empty());
    const auto& refusal = underQuota.lastFrame().revisions[RevisionId{1}].refusal;
    QVERIFY(refusal);
    QCOMPARE(refusal->message(),
             "exceeded quota: team, requested: pods=1, used: pods=3, limited: pods=3");
}

void TestSchedulingCatalogue::eachStallHasItsOwnFix()
{
    const auto story = builtInStory("no-room-to-surge");
    std::vector<std::string_view> causes;
    std::set<std::string> fixes;
    for (int track = 0; track < story->trackCount(); ++track) {
        const Frame& end = story->track(track).trace.lastFrame();
        const Finding finding = diagnose(end).findings.at(0);
        causes.push_back(causeName(end, finding));
        fixes.insert(adviceOn(end, finding).fix);
    }
    QCOMPARE(causes,
             (std::vector<std::string_view>{"insufficientResources", "placement", "quota"}));
    QCOMPARE(fixes.size(), 3U);
}

void TestSchedulingCatalogue::aPodThatFitsNowhereNamesTheSettingBehindIt()
{
    const auto story = builtInStory("no-room-to-surge");
    const auto fieldIn = [&](int track) {
        const auto events = story->track(track).trace.events();
        const auto unfit = std::ranges::find_if(
            events, [](const Event& event) { return event.as<PodUnschedulable>() != nullptr; });
        return story->explain(story->stepOf(track, unfit->id)).field.value().path;
    };
    QCOMPARE(fieldIn(0), "containers[api].resources");
    QCOMPARE(fieldIn(1), "affinity");
}

ROLLSCOPE_SUITE(TestSchedulingCatalogue)
#include "scheduling_test.moc"
