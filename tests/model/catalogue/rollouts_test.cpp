#include "model/input/lesson.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

class TestRolloutScenarios : public QObject {
    Q_OBJECT

private slots:
    void eachAsksAQuestionAndAssumesNothing();
    void oneReplica();
    void rollingAgainstRecreate();
    void surgeAndUnavailable();
    void rounding();
    void rolloutTime();
    void minReady();
    void terminatingPileUp();
    void whatStartsARollout();
    void stalledV3();
    void noHistory();
};

namespace {

using FigureList = QList<double>;

/// One figure of each track, with times in seconds.
template <typename FigureType>
FigureList figureByTrack(const Story& story, FigureType Figures::* figure)
{
    FigureList figures;
    for (int track = 0; track < story.trackCount(); ++track) {
        const FigureType& value = story.track(track).summary.figures.*figure;
        if constexpr (std::is_same_v<FigureType, int>) {
            figures << value;
        } else {
            figures << toSeconds(std::optional<Duration>(value).value_or(-1s));
        }
    }
    return figures;
}

/// "revision:image" of the ReplicaSets that are left at the end.
QStringList revisionsLeft(const Trace& trace)
{
    QStringList revisions;
    for (const Revision& set : trace.lastFrame().revisions) {
        if (!set.deleted) {
            revisions << QString("%1:%2")
                             .arg(set.number)
                             .arg(set.podTemplate->mainContainer().image.c_str());
        }
    }
    revisions.sort();
    return revisions;
}

} // namespace

void TestRolloutScenarios::eachAsksAQuestionAndAssumesNothing()
{
    for (const char* name : {"one-replica", "rolling-vs-recreate", "surge-and-unavailable",
                             "rounding", "rollout-time", "min-ready", "terminating-pile-up",
                             "what-starts-a-rollout", "stalled-v3", "no-history"}) {
        const Scenario scenario = readScenario(builtInDocument(name));
        QVERIFY2(scenario.lesson->question.ends_with('?') && !scenario.description.empty(), name);
        QVERIFY2(scenario.notes.empty() && scenario.warnings.empty(), name);
    }
}

void TestRolloutScenarios::oneReplica()
{
    const auto story = builtInStory("one-replica");
    QCOMPARE(figureByTrack(*story, &Figures::downtime), (FigureList{0, 14}));
    QCOMPARE(figureByTrack(*story, &Figures::overlap), (FigureList{14, 0}));
    QCOMPARE(story->steps().size(), 14U);
}

void TestRolloutScenarios::rollingAgainstRecreate()
{
    const auto story = builtInStory("rolling-vs-recreate");
    QCOMPARE(figureByTrack(*story, &Figures::duration), (FigureList{40, 14}));
    QCOMPARE(figureByTrack(*story, &Figures::downtime), (FigureList{0, 14}));
    QCOMPARE(figureByTrack(*story, &Figures::peakPods), (FigureList{6, 4}));
}

void TestRolloutScenarios::surgeAndUnavailable()
{
    const auto story = builtInStory("surge-and-unavailable");
    QCOMPARE(figureByTrack(*story, &Figures::duration), (FigureList{40, 20, 40, 10}));
    QCOMPARE(figureByTrack(*story, &Figures::minReady), (FigureList{4, 3, 3, 4}));
    QCOMPARE(story->track(1).summary.figuresUntil(5s).minReady, 3);
}

void TestRolloutScenarios::rounding()
{
    const auto story = builtInStory("rounding");
    std::vector<Bounds> bounds;
    for (const auto& track : story->scenario().tracks) {
        bounds.push_back(track->focus->bounds());
    }
    QCOMPARE(bounds, (std::vector<Bounds>{{1, 1, 0}, {4, 1, 1}, {6, 2, 1}, {10, 3, 2}}));
    QCOMPARE(figureByTrack(*story, &Figures::minReady), (FigureList{1, 3, 5, 8}));
}

void TestRolloutScenarios::rolloutTime()
{
    const auto story = builtInStory("rollout-time");
    QCOMPARE(figureByTrack(*story, &Figures::duration), (FigureList{150, 75}));
    QCOMPARE(story->scenario().tracks.at(1)->focus->bounds().ceiling(), 8);
}

void TestRolloutScenarios::minReady()
{
    QCOMPARE(figureByTrack(*builtInStory("min-ready"), &Figures::duration), (FigureList{40, 100}));
}

void TestRolloutScenarios::terminatingPileUp()
{
    const auto story = builtInStory("terminating-pile-up");
    QCOMPARE(figureByTrack(*story, &Figures::peakPods), FigureList{12});
    QCOMPARE(story->scenario().tracks.at(0)->focus->bounds().ceiling(), 7);
}

void TestRolloutScenarios::whatStartsARollout()
{
    const auto story = builtInStory("what-starts-a-rollout");
    FigureList revisions;
    for (const ScriptEntry& entry : story->scenario().tracks.at(0)->script) {
        revisions << story->frame(0, story->positionAt(entry.at)).revisions.size();
    }
    QCOMPARE(revisions, (FigureList{1, 2, 2}));
    std::set<std::string> hashes;
    for (const Revision& set : story->track(0).trace.lastFrame().revisions) {
        hashes.insert(set.podTemplate->labels.at(templateHashLabel));
    }
    QCOMPARE(hashes.size(), 2U);
}

void TestRolloutScenarios::stalledV3()
{
    const auto story = builtInStory("stalled-v3");
    const Summary& summary = story->track(0).summary;
    QCOMPARE(summary.figures.minReady, 4);
    QCOMPARE(summary.figuresUntil(659s).outcome, Outcome::Running);
    QCOMPARE(summary.figuresUntil(660s).outcome, Outcome::Stalled);
    QCOMPARE(summary.figuresUntil(709s).outcome, Outcome::Stalled);
    QCOMPARE(summary.figures.outcome, Outcome::Complete);
    QCOMPARE(revisionsLeft(story->track(0).trace),
             (QStringList{"1:api:v1", "3:api:v3", "4:api:v2"}));
}

void TestRolloutScenarios::noHistory()
{
    const auto story = builtInStory("no-history");
    QCOMPARE(revisionsLeft(story->track(0).trace), (QStringList{"2:api:v2", "3:api:v1"}));
    QCOMPARE(revisionsLeft(story->track(1).trace), QStringList{"2:api:v2"});
}

ROLLSCOPE_SUITE(TestRolloutScenarios)
#include "rollouts_test.moc"
