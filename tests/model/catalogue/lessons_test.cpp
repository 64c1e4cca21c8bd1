#include "model/editing/knobs.h"
#include "model/teaching/lesson/played_lesson.h"
#include "tests/support/documents.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"

#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::teaching;
using namespace rollscope::testing;

class TestBuiltInLessons : public QObject {
    Q_OBJECT

    static PodCounts countsAt(const Story& story, Time time)
    {
        return story.frame(0, story.positionAt(time)).focused().counts;
    }

    static std::size_t replicaSetsAtEnd(const Story& story)
    {
        return story.track(0).trace.lastFrame().focused().revisions.size();
    }

private slots:
    void isWholeAndApplies_data() { addBuiltInRows(); }

    void isWholeAndApplies()
    {
        QFETCH(QString, name);
        const auto story = builtInStory(name);
        const PlayedLesson lesson = playLesson(*story);
        QVERIFY(story->scenario().warnings.empty());
        QVERIFY(lesson.chapters.size() >= 4 && lesson.chapters.size() <= 12);
        QVERIFY(!lesson.questions.empty() && lesson.remember.size() >= 2);
        for (std::size_t index = 0; index + 1 < lesson.chapters.size(); ++index) {
            QCOMPARE(lesson.chapters[index].index, index);
        }
    }

    void refutesAPopularClaim_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("figures");
        QTest::newRow("25% surge on 6 replicas gives 7 Pods")
            << "rounding" << "1.5, which becomes 2. So the rollout may run 8 Pods";
        QTest::newRow("readiness takes failureThreshold times the period")
            << "one-success" << "take 30 s. The other two took 10 s";
        QTest::newRow("a disruption budget can hold up a rollout")
            << "disruption-budget" << "The rollout is done, and the drain still waits";
        QTest::newRow("by default an old Pod goes only after a new one is Ready")
            << "surge-and-unavailable" << "3 old Pods serve, while 2 new Pods start";
        QTest::newRow("all the old Pods keep serving if the new version fails")
            << "crash-on-start" << "3 of 4 are left";
        QTest::newRow("undo is instant") << "no-history" << "Going back takes 40 s";
        QTest::newRow("undo keeps the old revision number")
            << "no-history" << "v1 comes back as revision 3";
        QTest::newRow("the progress deadline rolls back")
            << "stalled-v3" << "only reports ProgressDeadlineExceeded. Its image is still api:v3";
        QTest::newRow("maxSurge caps the Pods in existence")
            << "terminating-pile-up" << "The limit is 7, and 12 Pods exist";
    }

    void refutesAPopularClaim()
    {
        QFETCH(QString, name);
        QFETCH(QString, figures);
        QString captions;
        for (const PlayedChapter& chapter : playLesson(*builtInStory(name)).chapters) {
            captions += QString::fromStdString(chapter.title() + ". " + chapter.text() + '\n');
        }
        QVERIFY2(captions.contains(figures), qPrintable(captions));
    }

    void aReleaseThatWorksIsNotCalledBroken_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("chapter");
        QTest::newRow("never Ready") << "tour" << 8;
        QTest::newRow("stalls") << "stalled-v3" << 1;
        QTest::newRow("crashes") << "crash-on-start" << 0;
        QTest::newRow("fails requests") << "four-strategies" << 0;
        QTest::newRow("never answers") << "no-readiness-probe" << 0;
    }

    void aReleaseThatWorksIsNotCalledBroken()
    {
        QFETCH(QString, name);
        QFETCH(int, chapter);
        const Story story(
            readScenario(Knobs(builtInDocument(name)).documentWith(Knob::Fault, {}, {0})));
        const PlayedLesson lesson = playLesson(story);
        const auto found = std::ranges::find(lesson.chapters, static_cast<std::size_t>(chapter),
                                             &PlayedChapter::index);
        QVERIFY(found != lesson.chapters.end());
        const std::string& whyInapplicable = found->whyReplaced;
        QVERIFY2(whyInapplicable.starts_with("the fault of the v") &&
                     whyInapplicable.find(" is none") != std::string::npos,
                 whyInapplicable.c_str());
    }

    void onlyAnOwnedPodIsReplaced()
    {
        const auto story = builtInStory("pods-are-replaced");
        const auto created = [&](Time by) {
            return std::ranges::count_if(story->track(0).trace.events(), [by](const Event& event) {
                return event.as<PodCreated>() != nullptr && event.at <= by;
            });
        };
        QCOMPARE(created(14s), 0);
        QCOMPARE(created(15s), 1);
        QCOMPARE(countsAt(*story, 15s).ready, 2);
        QCOMPARE(countsAt(*story, 25s).ready, 3);
    }

    void scalingResizesOneReplicaSet()
    {
        const auto story = builtInStory("scaling");
        QCOMPARE(countsAt(*story, 15s).ready, 5);
        QCOMPARE(countsAt(*story, 25s).terminating, 2);
        QCOMPARE(replicaSetsAtEnd(*story), 1U);
    }

    void aNewTemplateMakesASecondReplicaSet()
    {
        const auto story = builtInStory("first-rollout");
        QCOMPARE(replicaSetsAtEnd(*story), 2U);
        QVERIFY(story->track(0).summary.figures.duration == 20s);
        QCOMPARE(story->track(0).summary.figures.minReady, 2);
    }

    void aStartUpSpikeScalesOnlyPodsThatAreReady()
    {
        const auto story = builtInStory("autoscaler-spike");
        QCOMPARE(countsAt(*story, 2min).ready, 12);
        QCOMPARE(story->track(0).trace.lastFrame().focused().desired(), 4);
        QCOMPARE(story->track(1).summary.figures.peakPods, 8);
        QVERIFY(std::ranges::any_of(story->steps(), [&](const Step& step) {
            return story->explain(step.position).why.ends_with("initialDelaySeconds of 60 s.");
        }));
    }

    void onlySuccessThresholdDelaysReadiness()
    {
        const auto story = builtInStory("one-success");
        QVERIFY(story->track(0).summary.figures.duration == 10s);
        QVERIFY(story->track(1).summary.figures.duration == 10s);
        QVERIFY(story->track(2).summary.figures.duration == 30s);
    }
};

ROLLSCOPE_SUITE(TestBuiltInLessons)
#include "lessons_test.moc"
