#include "tests/support/scenarios.h"
#include "tests/support/sketch.h"
#include "tests/support/suites.h"
#include "tests/views/pictures.h"
#include "views/common/chapter_scene.h"
#include "views/history/undo_path.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::testing;

class TestChapterScene : public QObject {
    Q_OBJECT

    static std::vector<Scene> scenesOf(const QString& chapters)
    {
        const auto story = storyOf(Sketch{.more = "lesson: {chapters: [" + chapters + "]}"}.text());
        std::vector<Scene> scenes;
        for (const PlayedChapter& chapter : playLesson(*story).chapters) {
            scenes.push_back(sceneOfChapter({.story = story}, chapter));
        }
        return scenes;
    }

private slots:
    void aChapterChoosesPartsAndHighlights()
    {
        const std::vector<Scene> scenes =
            scenesOf("{title: a, show: nodes, highlight: image}, {title: b, show: [nodes, names]}");
        QVERIFY(scenes[0].hideFuture && !scenes.back().hideFuture);
        QCOMPARE(scenes[0].visibility(ViewPart::Service, true), 0);
        QCOMPARE(scenes[0].visibility(ViewPart::Lives, true), 1);
        QVERIFY(scenes[0].reserves(ViewPart::Names, false));
        QVERIFY(!scenes[0].reserves(ViewPart::Service, true));
        QCOMPARE(scenes[0].lighting({0, SingletonObject::Image}), 1);
        QCOMPARE(scenes[0].dimming({0, SingletonObject::Service}), 1);
        QCOMPARE(scenes[1].dimming({0, SingletonObject::Service}), 0);

        const SceneMovement fade(scenes[0], scenes[1]);
        const Scene halfway = fade.at(fade.duration() / 2);
        QCOMPARE(halfway.visibility(ViewPart::Names, false), 0.5);
        QCOMPARE(halfway.lighting({0, SingletonObject::Image}), 0.5);
    }

    void labelsShowOnlyWhereTheyAreTrue()
    {
        const std::vector<Scene> scenes =
            scenesOf("{title: a, labels: [{on: pods, text: c}]},"
                     "{title: b, from: rolloutComplete, labels: [{on: pods, text: d}]}");
        const SceneMovement forth(scenes[0], scenes[1]);
        const SceneMovement back(scenes[1], scenes[0]);
        QVERIFY(forth.duration() >= 1s && forth.duration() == back.duration());
        QVERIFY(forth.at(forth.duration() / 2).labels().empty());
        QCOMPARE(forth.at(forth.duration()).labels().at(0).label->text, "d");
        QCOMPARE(back.at(back.duration()).labels().at(0).label->text, "c");
        QCOMPARE(forth.at(forth.duration() * 0.25).playhead(),
                 back.at(back.duration() * 0.75).playhead());
    }

    void theSchedulerViewComesOnlyWithItsDecision()
    {
        const std::vector<Scene> scenes =
            scenesOf("{title: a}, {title: b, from: podBound, view: scheduler}");
        const SceneMovement movement(scenes[0], scenes[1]);
        QCOMPARE(movement.at(movement.duration() / 2).nearestDisplay()->view, ViewKind::Cluster);
        QCOMPARE(movement.at(movement.duration() - 10ms).nearestDisplay()->view,
                 ViewKind::Scheduler);
    }

    void theLastPictureStaysUntilTheClosingCoversIt()
    {
        const std::vector<Scene> scenes = scenesOf("{title: a, view: pods}");
        const SceneMovement movement(scenes[0], scenes[1]);
        for (const double share : {0.01, 0.5, 0.99}) {
            QCOMPARE(movement.at(movement.duration() * share).nearestDisplay()->view,
                     ViewKind::Pods);
        }
    }

    void aScaleUpIsNotTheUndoPathsWorstMoment()
    {
        const auto availabilityAfter = [](const QString& spec, int scaleTime) {
            Sketch sketch{.spec = "replicas: 3," + spec};
            sketch.script = QString("{at: %1, run: kubectl scale deployment/api --replicas=4},"
                                    "{at: 50, run: kubectl set image deployment/api main=api:v2},")
                                .arg(scaleTime);
            const auto story = storyOf(sketch.text());
            const Snapshot end(*story, story->steps().back().position);
            return revisionHistoryOf(story->track(0), {*story, end, 0}).availability;
        };
        QCOMPARE(availabilityAfter(noneUnavailable, 5), "4 of 4 ready throughout");
        QCOMPARE(availabilityAfter(noneUnavailable, 200), "4 of 4 ready");
        QCOMPARE(availabilityAfter("", 5), "At worst 3 of 4 ready");
    }
};

ROLLSCOPE_SUITE(TestChapterScene)
#include "chapter_scene_test.moc"
