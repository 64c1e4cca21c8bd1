#include "tests/model/scheduler/cycles.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "tests/views/pictures.h"
#include "views/common/chapter_scene.h"
#include "views/scheduler/scheduler_view.h"

#include <QSignalSpy>
#include <QTest>

#include <algorithm>

using namespace rollscope;
using namespace rollscope::views;
using namespace rollscope::testing;

class TestSchedulerView : public QObject {
    Q_OBJECT

private slots:
    void nothingOverlapsOrLeavesItsCard_data();
    void nothingOverlapsOrLeavesItsCard();
    void manyNodesAreGroupedByVerdict();
    void scoresAreDrawnToScale();
    void anEarlierAttemptSaysWhenItWas();
    void stepWalksThroughThreeParts();
    void clickingAnAttemptGoesToItsStep();
    void clickingAHeadingRequestsItsPart();
    void podSlidesToItsNodeTheSameBothWays();
    void selectedPodShowsItsAttempt();
    void hiddenFutureListsOnlyPastAttempts();
    void podPendingFromTheStartIsExplained();
};

namespace {

/// A quarter of the nodes are cordoned, and the Pod asks for three resources.
std::shared_ptr<const Story> storyOnNodes(int nodes)
{
    const QString group = "{name: %1, count: %2, unschedulable: %3,"
                          " allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}},";
    ScaleUp scaleUp{nodes >= 4 ? group.arg("closed").arg(nodes / 4).arg("true") : QString()};
    scaleUp.nodes += group.arg("a-node-with-a-long-name").arg(nodes - nodes / 4).arg("false");
    scaleUp.container =
        "resources: {requests: {cpu: 1500m, memory: 3Gi}, limits: {nvidia.com/gpu: 1}},";
    scaleUp.replicas = 4;
    return storyOf(scaleUp.text());
}

/// Empty boxes are those that a layout leaves out.
bool liesApartWithin(const QRectF& outer, std::vector<QRectF> boxes)
{
    constexpr double slack = 0.01;
    std::erase_if(boxes, [](const QRectF& box) { return box.width() < 1 || box.height() < 1; });
    for (auto box = boxes.begin(); box != boxes.end(); ++box) {
        const QRectF core = box->adjusted(slack, slack, -slack, -slack);
        if (!outer.contains(core) || std::any_of(boxes.begin(), box, [&](const QRectF& other) {
                return other.intersects(core);
            })) {
            return false;
        }
    }
    return true;
}

bool isTidyNodeRow(const NodeRow& row)
{
    std::vector<QRectF> boxes{row.name, row.verdict, row.score, row.slot};
    for (const ResourceGauge& gauge : row.gauges) {
        boxes.insert(boxes.end(), {gauge.label, gauge.sum, gauge.reach});
    }
    std::vector<QRectF> stack{row.total};
    for (const ScoreSegment& segment : row.segments) {
        stack.push_back(segment.rect);
    }
    return liesApartWithin(row.panel, boxes) && liesApartWithin(row.score, stack);
}

void verifySchedulerLayout(const SchedulerLayout& layout, const QRectF& area)
{
    QVERIFY(liesApartWithin(area, {layout.podCard, layout.nodesCard}));
    std::vector<QRectF> left{layout.podTitle, layout.podGlyph, layout.podFacts, layout.listTitle};
    for (const AttemptRow& row : layout.attempts) {
        left.push_back(row.rect);
    }
    QVERIFY(liesApartWithin(layout.podCard, left));

    std::vector<QRectF> right = layout.groupChips;
    right.insert(right.end(), layout.headings.begin(), layout.headings.end());
    right.insert(right.end(),
                 {layout.trackSwitch.rect, layout.nodesTitle, layout.belowRows, layout.footer});
    QVERIFY(!layout.rows.empty());
    for (const NodeRow& row : layout.rows) {
        right.push_back(row.panel);
        QVERIFY(isTidyNodeRow(row));
    }
    QVERIFY(liesApartWithin(layout.nodesCard, right));
}

Scene sceneOfAttempt(const std::shared_ptr<const Story>& story, std::size_t index)
{
    const AttemptLog log(story->track(0).trace);
    return sceneAt(story, stepOfAttempt(*story, 0, log[index]), Theme::light());
}

std::vector<QPoint> pointsTipped(SchedulerView& view, const QString& words)
{
    std::vector<QPoint> points;
    for (const HitArea& target : view.controls().targets) {
        if (target.tip.contains(words)) {
            points.push_back(target.rect.center().toPoint());
        }
    }
    return points;
}

struct ShownSchedulerView : SchedulerView {
    explicit ShownSchedulerView(const Scene& first)
    {
        resize(1440, 660);
        setScene(first);
    }

    std::string headline() const { return explanation().value_or(Explanation()).headline; }
};

} // namespace

void TestSchedulerView::nothingOverlapsOrLeavesItsCard_data()
{
    QTest::addColumn<int>("nodes");
    for (const int nodes : {1, 2, 3, 5, 8, 40, 5000}) {
        QTest::addRow("%d nodes", nodes) << nodes;
    }
}

void TestSchedulerView::nothingOverlapsOrLeavesItsCard()
{
    QFETCH(int, nodes);
    const auto story = storyOnNodes(nodes);
    const Trace& trace = story->track(0).trace;
    const AttemptLog log(trace);
    const Scene scene = sceneOfAttempt(story, 0);
    for (const NodeTable& table : {NodeTable(trace.lastFrame()), NodeTable(trace, log[1]),
                                   NodeTable(trace, log[log.size() - 1])}) {
        for (const QSizeF size : {QSizeF(700, 380), QSizeF(1400, 520), QSizeF(1900, 900)}) {
            SchedulerScroll scroll;
            const QRectF area(QPointF(20, 14), size);
            verifySchedulerLayout(layOutScheduler(scene, table, log.size(), area, scroll), area);
        }
    }
}

void TestSchedulerView::manyNodesAreGroupedByVerdict()
{
    ShownSchedulerView view(sceneOfAttempt(storyOnNodes(400), 0));
    QCOMPARE(pointsTipped(view, "188 fit").size(), 1U);
    QCOMPARE(pointsTipped(view, "112 not tried").size(), 1U);
    QVERIFY(pointsTipped(view, "Node closed").empty());
    QTest::mouseClick(&view, Qt::LeftButton, {}, pointsTipped(view, "100 Cordoned").at(0));
    QVERIFY(!pointsTipped(view, "Node closed").empty());
}

void TestSchedulerView::scoresAreDrawnToScale()
{
    const Scene scene = sceneOfAttempt(builtInStory("filter-score-bind"), 0);
    const Trace& trace = scene.story->track(0).trace;
    const NodeTable table(trace, AttemptLog(trace)[0]);
    SchedulerScroll scroll;
    std::vector<double> scales;
    for (const NodeRow& row : layOutScheduler(scene, table, 1, {0, 0, 1240, 570}, scroll).rows) {
        for (const ScoreSegment& segment : row.segments) {
            scales.push_back(segment.rect.width() /
                             table.verdictOn(row.node)->parts[segment.column].points);
        }
    }
    QVERIFY(scales.size() >= 8);
    QCOMPARE(std::ranges::min(scales), std::ranges::max(scales));
}

void TestSchedulerView::anEarlierAttemptSaysWhenItWas()
{
    const auto story = builtInStory("tour");
    SchedulerView view;
    showIn(view, sceneOfAttempt(story, 0), {1280, 720});
    QVERIFY(wordsOf(view).contains("|Nodes|"));
    showIn(view, sceneAt(story, story->steps().size() - 1, Theme::light()), {1280, 720});
    QVERIFY(wordsOf(view).contains("|Earlier decision, at "));
    QVERIFY(!wordsOf(view).contains("|Fits|"));
}

void TestSchedulerView::stepWalksThroughThreeParts()
{
    const auto story = builtInStory("filter-score-bind");
    Scene scene = sceneOfAttempt(story, 0);
    ShownSchedulerView view(scene);
    QVERIFY(view.phasesOf(*story, 0).empty());
    QVERIFY(view.phasesOf(*story, sceneOfAttempt(story, 5).now->step).empty());

    std::vector<std::string> actors;
    for (const SchedulingPhase phase : view.phasesOf(*story, scene.now->step)) {
        scene.phase = phase;
        view.setScene(scene);
        actors.push_back(view.explanation().value_or(Explanation()).actor);
        QCOMPARE(pointsTipped(view, "(65 + 75) / 2 = 70").empty(),
                 phase == SchedulingPhase::Filter);
    }
    QCOMPARE(actors, (std::vector<std::string>{"Scheduler · filter", "Scheduler · score",
                                               "Scheduler · bind"}));
}

void TestSchedulerView::clickingAnAttemptGoesToItsStep()
{
    const auto story = builtInStory("filter-score-bind");
    ShownSchedulerView view(sceneAt(story, 0, Theme::light()));
    connect(&view, &View::stepRequested, &view,
            [&](std::size_t step) { view.setScene(sceneAt(story, step, Theme::light())); });
    QTest::mouseClick(&view, Qt::LeftButton, {}, pointsTipped(view, "At 0:20").at(0));
    QCOMPARE(view.scene().now->position.time, 20s);
    QVERIFY(view.headline().ends_with("is bound to node-2"));
}

void TestSchedulerView::clickingAHeadingRequestsItsPart()
{
    ShownSchedulerView view(sceneOfAttempt(builtInStory("filter-score-bind"), 0));
    const QSignalSpy requests(&view, &View::phaseRequested);
    QTest::mouseClick(&view, Qt::LeftButton, {}, pointsTipped(view, "Score: rank").at(0));
    QCOMPARE(requests.size(), 1);
    QCOMPARE(requests[0][0].value<SchedulingPhase>(), SchedulingPhase::Score);
}

void TestSchedulerView::podSlidesToItsNodeTheSameBothWays()
{
    const Scene still = sceneOfAttempt(builtInStory("filter-score-bind"), 0);
    const auto podAt = [&](SchedulingPhase from, SchedulingPhase to, double blend) {
        Scene start = still;
        Scene end = still;
        start.phase = from;
        end.phase = to;
        const SceneMovement movement(start, end);
        ShownSchedulerView view(movement.at(movement.duration() * blend));
        const std::vector<DrawnText> texts = textsOf(view);
        const auto found = std::ranges::find(texts, QString("Bound"), &DrawnText::text);
        return found == texts.end() ? -1 : found->box.x();
    };
    const double halfway = podAt(SchedulingPhase::Score, SchedulingPhase::Bind, 0.75);
    QVERIFY(halfway > 0 && halfway < podAt(SchedulingPhase::Score, SchedulingPhase::Bind, 1));
    QCOMPARE(podAt(SchedulingPhase::Bind, SchedulingPhase::Score, 0.25), halfway);
}

void TestSchedulerView::selectedPodShowsItsAttempt()
{
    const auto story = builtInStory("filter-score-bind");
    Scene scene = sceneOfAttempt(story, 5);
    ShownSchedulerView view(scene);
    QVERIFY(pointsTipped(view, "= 665").empty());
    scene.selection = Selection{0, AttemptLog(story->track(0).trace)[0].pod};
    view.setScene(scene);
    QCOMPARE(pointsTipped(view, "= 665").size(), 1U);
}

void TestSchedulerView::hiddenFutureListsOnlyPastAttempts()
{
    Scene scene = sceneOfAttempt(builtInStory("filter-score-bind"), 1);
    ShownSchedulerView view(scene);
    QCOMPARE(pointsTipped(view, "\nAt ").size(), 6U);
    scene.hideFuture = true;
    view.setScene(scene);
    QCOMPARE(pointsTipped(view, "\nAt ").size(), 2U);
}

void TestSchedulerView::podPendingFromTheStartIsExplained()
{
    ScaleUp scaleUp{"{name: a, unschedulable: true, allocatable: {cpu: 1, memory: 1Gi}}"};
    scaleUp.objects = "{apiVersion: v1, kind: Pod, metadata: {name: early},"
                      " spec: {containers: [{name: main, image: other}]}},";
    ShownSchedulerView view(sceneAt(storyOf(scaleUp.text()), 0, Theme::light()));
    QCOMPARE(pointsTipped(view, "node(s) were unschedulable").size(), 1U);
    QTest::mouseClick(&view, Qt::LeftButton, {}, pointsTipped(view, "From the start").at(0));
    QCOMPARE(view.headline(), "No node can take the Pod early");
}

ROLLSCOPE_SUITE(TestSchedulerView)
#include "scheduler_view_test.moc"
