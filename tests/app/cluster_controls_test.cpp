#include "app/stage/page/stage.h"
#include "tests/app/sample_files.h"
#include "tests/app/window_fixture.h"
#include "tests/model/scenario/sample_manifests.h"
#include "tests/support/drawn_text.h"
#include "tests/support/suites.h"
#include "views/cluster/cluster_view.h"

#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::app;
using namespace rollscope::testing;

namespace {

constexpr const char* twoNodeRollout = R"(
nodes: [{name: node, count: 2, allocatable: {cpu: 8, memory: 32Gi}}]
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 4
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: web, image: "web:v1"}]}
script:
  - {at: 5, run: "kubectl set image deployment/web web=web:v2"}
  - {at: 100, run: "kubectl scale deployment/web --replicas=6"}
)";

} // namespace

class TestClusterControls : public WindowFixture {
    Q_OBJECT

    ClusterView& view() const { return only<ClusterView>(); }
    Bounds boundsOf(int track) const { return story().track(track).trace.track().focus->bounds(); }
    QPoint pointOf(const QRectF& rect) const
    {
        return (rect.center() * view().drawnScale()).toPoint();
    }

    [[nodiscard]] bool openRollout() const
    {
        const bool isOpen = open(writeFile(*m_folder, "web.scenario.yaml", twoNodeRollout));
        playback().setReducedMotion(true);
        return isOpen;
    }

    void drag(WorkloadSetting setting, int units, Qt::KeyboardModifiers modifiers = {}) const
    {
        const SettingHandle handle =
            *std::ranges::find(view().picture().handles, setting, &SettingHandle::setting);
        const QPoint end = pointOf(handle.rect.translated(units * handle.unit, 0));
        QTest::mousePress(&view(), Qt::LeftButton, modifiers, pointOf(handle.rect));
        QTest::mouseMove(&view(), end);
        QTest::mouseRelease(&view(), Qt::LeftButton, modifiers, end);
    }

private slots:
    void aDraggedBoundIsOneUndoableEdit()
    {
        QVERIFY(openRollout());
        QCOMPARE(views().kind(), ViewKind::Cluster);
        const QByteArray written = text();
        drag(WorkloadSetting::MinAvailable, -2);
        QVERIFY(hasPlayed());
        QCOMPARE(boundsOf(0), (Bounds{4, 1, 2}));
        trigger(ActionId::Undo);
        QCOMPARE(text(), written);
    }

    void aDraggedPartitionHoldsTheLowerOrdinals()
    {
        const QString set =
            testing::sampleDeployment("db", "replicas: 4,").replace("Deployment", "StatefulSet");
        QVERIFY(open(writeFile(*m_folder, "db.yaml", set.toUtf8())));
        drag(WorkloadSetting::Partition, 3);
        QTRY_VERIFY(story().track(0).summary.figures.outcome == Outcome::Paused);
        const Frame& last = story().track(0).trace.lastFrame();
        QCOMPARE(last.revisions[*last.focused().current].counts.ready, 1);
    }

    void thePartitionIsDraggedByItsLabelToo()
    {
        const QString set =
            testing::sampleDeployment("db", "replicas: 4,").replace("Deployment", "StatefulSet");
        QVERIFY(open(writeFile(*m_folder, "db.yaml", set.toUtf8())));
        const QRectF label =
            std::ranges::find(view().picture().boxes, itemKey(ClusterItem::Partition, 0, 0),
                              &PictureBox::key)
                ->rect;
        const QPoint start = pointOf(label.translated(label.width() * 0.4, 0));
        const QPoint end(view().width() / 2, start.y());
        QTest::mousePress(&view(), Qt::LeftButton, {}, start);
        QTest::mouseMove(&view(), end);
        QTest::mouseRelease(&view(), Qt::LeftButton, {}, end);
        QTRY_VERIFY(story().track(0).summary.figures.outcome == Outcome::Paused);
    }

    void aRefusedDragSaysWhyAndChangesNothing()
    {
        QVERIFY(openRollout());
        const QByteArray written = text();
        drag(WorkloadSetting::MaxPods, -1);
        QVERIFY(wordsOf(view()).contains("The bounds cannot meet"));
        QCOMPARE(text(), written);
        press(Qt::Key_Escape);
        QVERIFY(!wordsOf(view()).contains("The bounds cannot meet"));
    }

    void shiftKeepsTheOldResultBesideTheNew()
    {
        QVERIFY(openRollout());
        const QByteArray written = text();
        drag(WorkloadSetting::MaxPods, 1, Qt::ShiftModifier);
        QTRY_VERIFY(story().trackCount() == 2 && boundsOf(1).surge == 2);
        QCOMPARE(boundsOf(0).surge, 1);
        trigger(ActionId::Undo);
        QCOMPARE(text(), written);
    }

    void theKeyboardChangesTheReplicasWhilePresenting()
    {
        QVERIFY(openRollout());
        trigger(ActionId::Present);
        press(Qt::Key_Tab);
        press(Qt::Key_Right);
        QVERIFY(hasPlayed());
        QCOMPARE(boundsOf(0).replicas, 5);
        QCOMPARE(playback().position().time, 0s);
    }

    void replicasThatTheScriptHasChangedAreScaledAtThePlayhead()
    {
        QVERIFY(openRollout());
        playback().goToTime(100s);
        drag(WorkloadSetting::Replicas, 2);
        QVERIFY(hasPlayed());
        QCOMPARE(boundsOf(0).replicas, 4);
        QCOMPARE(story().track(0).trace.lastFrame().focused().desired(), 8);
    }

    void aClickOnTheImageReleasesAnother()
    {
        QVERIFY(openRollout());
        playback().goToTime(50s);
        QTest::mouseClick(&view(), Qt::LeftButton, {},
                          pointOf(view().picture().imageButtons.front().rect));
        trigger(ActionId::Intervene);
        QVERIFY(hasPlayed());
        QVERIFY(text().contains("kubectl set image deployment/web web=web:v3"));
        QCOMPARE(playback().position().time, 50s);
    }

    void aClickOnANodeCanFailItInACopy()
    {
        QVERIFY(openRollout());
        const PictureBox& node = *view().picture().findBox(itemKey(ClusterItem::Node, 0, 1));
        QTest::mouseClick(&view(), Qt::LeftButton, {}, pointOf(node.texts.front().box));
        trigger(ActionId::InterveneBeside);
        QTRY_VERIFY(story().trackCount() == 2 &&
                    story().track(1).trace.lastFrame().isDown(NodeId{1}));
        QVERIFY(!story().track(0).trace.lastFrame().isDown(NodeId{1}));
    }

    void aPoolsMenuListsItsFullestNodesFirst()
    {
        const QByteArray pooled = QByteArray(twoNodeRollout).replace("count: 2", "count: 40");
        QVERIFY(open(writeFile(*m_folder, "web.scenario.yaml", pooled)));
        playback().setReducedMotion(true);
        const Frame& first = story().track(0).trace.firstFrame();
        const NodeId fullest = std::ranges::max_element(first.nodes, {}, [](const NodeState& node) {
                                   return node.pods.size();
                               })->id;
        const PictureBox& pool = *view().picture().findBox(itemKey(ClusterItem::Node, 0, 0));
        QTest::mouseClick(&view(), Qt::LeftButton, {}, pointOf(pool.texts.front().box));
        trigger(ActionId::Intervene);
        QVERIFY(hasPlayed());
        QVERIFY(story().track(0).trace.lastFrame().isDown(fullest));
    }

    void theReplicasCanBeDraggedToZeroWithinTheWindow()
    {
        QVERIFY(openRollout());
        const QPoint start = pointOf(view().picture().handles.front().rect);
        QTest::mousePress(&view(), Qt::LeftButton, {}, start);
        QTest::mouseMove(&view(), {1, start.y()});
        QTest::mouseRelease(&view(), Qt::LeftButton, {}, {1, start.y()});
        QVERIFY(hasPlayed());
        QCOMPARE(boundsOf(0).replicas, 0);
    }

    void aPodsMenuCanSelectIt()
    {
        QVERIFY(openRollout());
        QTest::mouseClick(&view(), Qt::LeftButton, {}, pointOf(view().picture().pods.front().rect));
        trigger(ActionId::Inspect);
        QVERIFY(views().scene().selection == (Selection{0, PodId{}}));
    }
};

ROLLSCOPE_SUITE(TestClusterControls)
#include "cluster_controls_test.moc"
