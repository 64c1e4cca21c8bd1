#include "tests/support/sketch.h"
#include "tests/support/suites.h"
#include "tests/views/pictures.h"
#include "views/inspector/inspector_view.h"
#include "views/inspector/probe_timeline.h"

#include <QTest>

using namespace rollscope;
using namespace rollscope::views;

namespace {

/// An inspector that gets what it asks for, as in the window.
class Inspection {
public:
    Inspection(const std::shared_ptr<const Story>& story, Time time,
               std::optional<Selection> selection)
        : m_scene{.story = story,
                  .now = std::make_shared<const Snapshot>(*story, story->positionAt(time)),
                  .selection = selection}
    {
        QObject::connect(&view, &View::selectionRequested,
                         [this](const std::optional<Selection>& chosen) {
                             m_scene.selection = chosen;
                             view.setScene(m_scene);
                         });
        QObject::connect(&view, &View::stepRequested,
                         [this](std::size_t step) { wantedStep = step; });
        view.setScene(m_scene);
        view.resize(view.sizeHint().width(), 1400);
    }

    void hideFuture()
    {
        m_scene.hideFuture = true;
        view.setScene(m_scene);
    }

    /// The whole page, with its wrapped lines joined again.
    QString text()
    {
        QStringList lines;
        for (const PageItem& item : view.page().items) {
            if (const auto* line = std::get_if<TextItem>(&item.content)) {
                lines << line->text;
            } else if (const auto* pill = std::get_if<PillItem>(&item.content)) {
                lines << pill->text;
            }
        }
        return lines.join(' ').simplified();
    }

    bool click(const QString& tip)
    {
        for (const HitArea& target : view.controls().targets) {
            if (target.tip.contains(tip)) {
                QTest::mouseClick(&view, Qt::LeftButton, {}, target.rect.center().toPoint());
                return true;
            }
        }
        return false;
    }

    InspectorView view;
    std::optional<std::size_t> wantedStep;

private:
    Scene m_scene;
};

/// At 0:20 the new Pod waits for room that the old one holds until 0:30.
std::shared_ptr<const Story> drainingStory()
{
    return testing::storyOf(
        testing::Sketch{.spec = "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}},",
                        .container = testing::everySecond + "resources: {requests: {cpu: 3}},",
                        .v1 = "drainSeconds: 25",
                        .nodes = "{name: node, allocatable: {cpu: 4, memory: 8Gi}},",
                        .more = "traffic: {requestsPerSecond: 1, endpointLagSeconds: 3}"}
            .text());
}

} // namespace

class TestInspector : public QObject {
    Q_OBJECT

private slots:
    void diagnosisWithNothingSelected();
    void aNeededContainerThatHasExitedIsNamed();
    void aPodThatIsNotRegisteredIsNotServing();
    void linksLeadToAStepAFieldAndAPod();
    void terminationStandsOnOneRuler();
    void hiddenFutureIsNotTold();
    void keyboardReachesTheLastLink();
    void ticksFollowTheZoom();
    void everyPageFits_data();
    void everyPageFits();
};

void TestInspector::diagnosisWithNothingSelected()
{
    Inspection inspection(testing::builtInStory("config-change"), 90s, std::nullopt);
    const QString text = inspection.text();
    for (const char* words : {"4 desired 3 ready 3 serving", "exit on a bad setting",
                              "Fix: Correct MODE", "data.MODE", "fatal: invalid configuration"}) {
        QVERIFY2(text.contains(words), qPrintable(text));
    }
}

void TestInspector::aNeededContainerThatHasExitedIsNamed()
{
    const auto story = testing::builtInStory("sidecar-stops-first");
    const Trace& trace = story->track(0).trace;
    const auto deletion = std::ranges::find_if(
        trace.events(), [](const Event& event) { return event.as<PodDeleted>() != nullptr; });
    const Selection pod{0, deletion->as<PodDeleted>()->pod};
    for (const auto& selection : {std::optional<Selection>(), std::optional(pod)}) {
        QVERIFY(!Inspection(story, deletion->at + 1s, selection).text().contains("exited first"));
        const QString text = Inspection(story, deletion->at + 3s, selection).text();
        QVERIFY2(text.contains("The container proxy of") && text.contains("Fix: Move proxy") &&
                     !text.contains("Nothing is wrong"),
                 qPrintable(text));
    }
}

void TestInspector::aPodThatIsNotRegisteredIsNotServing()
{
    const auto story = testing::storyOf(
        testing::Sketch{.more = "traffic: {requestsPerSecond: 1, registrationSeconds: 20}"}.text());
    const QString text = Inspection(story, 25s, std::nullopt).text();
    QVERIFY2(text.contains("1 ready 0 serving The load balancer has not registered"),
             qPrintable(text));
    QVERIFY(
        Inspection(story, 25s, Selection{0, PodId{1}}).text().contains("Ready, not registered"));
    QVERIFY(Inspection(story, 35s, std::nullopt).text().contains("1 ready 1 serving"));
}

void TestInspector::linksLeadToAStepAFieldAndAPod()
{
    const auto story = drainingStory();
    Inspection inspection(story, 20s, Selection{0, PodId{1}});
    QVERIFY2(inspection.text().contains("holds 3 CPUs on node until 0:30"),
             qPrintable(inspection.text()));

    QVERIFY(inspection.click("Go to step"));
    QCOMPARE(story->steps()[inspection.wantedStep.value()].position.time, 5s);

    Field wanted;
    connect(&inspection.view, &InspectorView::fieldRequested, this,
            [&](const Field& field) { wanted = field; });
    QVERIFY(inspection.click("images.api:v1.drainSeconds\ntest.yaml:4"));
    QCOMPARE(wanted.path, "images.api:v1.drainSeconds");
    QCOMPARE(wanted.place.line, 4);

    QTest::mouseClick(&inspection.view, Qt::LeftButton, {}, {200, 1380});
    QVERIFY(inspection.click(
        "Inspect " +
        QString::fromStdString(story->track(0).trace.lastFrame().pods[PodId{0}].name)));
    QVERIFY((inspection.view.scene().selection == Selection{0, PodId{0}}));
}

void TestInspector::terminationStandsOnOneRuler()
{
    Inspection inspection(drainingStory(), 20s, Selection{0, PodId{0}});
    const QString words = testing::wordsOf(inspection.view);
    for (const char* part : {"|endpoint removed|", "|3 s|gateway lag|", "|0 s|preStop|",
                             "|SIGTERM|", "|25 s|shutdown|", "|30 s|grace period|", "|SIGKILL|"}) {
        QVERIFY2(words.contains(part), qPrintable(words));
    }
    QVERIFY(inspection.text().contains("sends requests for 3 s after SIGTERM"));
}

void TestInspector::hiddenFutureIsNotTold()
{
    Inspection inspection(drainingStory(), 20s, Selection{0, PodId{1}});
    QVERIFY(inspection.text().contains("0:40 Ready"));
    inspection.hideFuture();
    QVERIFY(!inspection.text().contains("0:40"));

    Inspection unborn(drainingStory(), 1s, Selection{0, PodId{1}});
    QCOMPARE(unborn.text(), "It does not exist yet at this step.");
}

void TestInspector::keyboardReachesTheLastLink()
{
    Inspection inspection(testing::builtInStory("slow-start"), 200s, Selection{0, PodId{4}});
    inspection.view.resize(420, 450);
    const std::size_t last =
        std::get<StepNumber>(inspection.view.page().links.back().destination).step;
    for (int press = 0; press < 300; ++press) {
        QTest::keyClick(&inspection.view, Qt::Key_Down);
    }
    QTest::keyClick(&inspection.view, Qt::Key_Return);
    QCOMPARE(inspection.wantedStep, last);
}

void TestInspector::ticksFollowTheZoom()
{
    const std::vector<ProbeRun> runs{{0s, 3, false}, {30s, 1000, true}};
    TimeAxis axis;
    axis.scale = {{15s, 45s}, 0, 300};
    const auto near = tickMarks(runs, 10s, axis);
    QCOMPARE(near.size(), 3U);
    QCOMPARE(near[0].left, 50);
    QVERIFY(!near[0].passed && near[1].passed);

    axis.horizon = 30s;
    QCOMPARE(tickMarks(runs, 10s, axis).size(), 2U);

    axis.horizon = never;
    axis.scale.window = {0s, 3000s};
    const auto far = tickMarks(runs, 10s, axis);
    QCOMPARE(far.size(), 2U);
    QCOMPARE(far[1].right, 300);
}

void TestInspector::everyPageFits_data()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<int>("seconds");
    QTest::newRow("four tracks") << "six-desired-four-ready" << 30;
    QTest::newRow("a deadlock") << "leader-lock" << 6;
    QTest::newRow("restarts") << "slow-start" << 97;
    QTest::newRow("a blocked drain") << "disruption-budget" << 16;
}

void TestInspector::everyPageFits()
{
    QFETCH(QString, name);
    QFETCH(int, seconds);
    const auto story = testing::builtInStory(name);
    for (int track = 0; track < story->trackCount(); ++track) {
        const std::vector<std::optional<Selection>> selections{
            std::nullopt, Selection{track, NodeId{0}}, Selection{track, RevisionId{0}},
            Selection{track, PodId{0}},
            Selection{track, static_cast<PodId>(story->track(track).lives.size() - 1)}};
        for (const std::optional<Selection>& selection : selections) {
            Inspection inspection(story, std::chrono::seconds(seconds), selection);
            inspection.view.resize(inspection.view.minimumSizeHint().width(), 3000);
            QCOMPARE(testing::misplacedText(inspection.view), "");
        }
    }
}

ROLLSCOPE_SUITE(TestInspector)
#include "inspector_test.moc"
