#include "model/explanation/story/story.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "tests/views/pictures.h"
#include "views/common/text.h"
#include "views/pods/readout_row.h"
#include "views/traffic/traffic_view.h"

#include <QSignalSpy>
#include <QTest>

using namespace rollscope;
using namespace rollscope::views;
using namespace rollscope::testing;

class TestTrafficView : public QObject {
    Q_OBJECT

private slots:
    void noTextIsMisplaced_data();
    void noTextIsMisplaced();
    void showsThreeNumbersWithoutTraffic();
    void aLongScaleIsInMinutes();
    void anEmptyChartSaysWhy();
    void aCrashingPodIsNotCalledLoading();
    void podsHaveOneSizeInBothLanes();
    void plotsAddUpToTheTotals();
    void hoverReadsValues();
    void hidesTheFuture();
    void aTabBringsItsChartForward();
    void aGuardsMarkerLeadsToItsStep();
    void aLinkLeadsToTheTimersOfADrain();
    void figuresOfBlueGreenCoverBothDeployments();
};

namespace {

Scene trafficSceneAt(const std::shared_ptr<const Story>& story, Time time)
{
    Scene scene = sceneAt(story, 0, Theme::light());
    scene.now = std::make_shared<const Snapshot>(*story, story->positionAt(time));
    return scene;
}

void clickDesignPoint(TrafficView& view, const QPointF& point)
{
    QTest::mouseClick(&view, Qt::LeftButton, {}, (point * view.scene().scale).toPoint());
}

constexpr QSize smallestTrafficWindow{1280, 720};

} // namespace

void TestTrafficView::noTextIsMisplaced_data()
{
    QTest::addColumn<QString>("scenario");
    QTest::newRow("one track, no traffic") << "stalled-v3";
    QTest::newRow("two tracks of streams") << "gpu-drain-timers";
    QTest::newRow("three tracks") << "ready-but-failing";
    QTest::newRow("four tracks with guards") << "gpu-guarded";
    QTest::newRow("four tracks of twenty") << "four-strategies";
    QTest::newRow("four tracks, no traffic") << "surge-and-unavailable";
}

void TestTrafficView::noTextIsMisplaced()
{
    QFETCH(QString, scenario);
    const auto story = builtInStory(scenario);
    TrafficView view;
    for (const QSize window : {smallestTrafficWindow, QSize(1920, 1080)}) {
        for (const int fifths : {1, 2, 5}) {
            showIn(view, trafficSceneAt(story, story->end() * fifths / 5), window);
            QCOMPARE(misplacedText(view), QString());
            QVERIFY2(!wordsOf(view).contains(QChar(u'…')), qPrintable(wordsOf(view)));
        }
    }
}

void TestTrafficView::showsThreeNumbersWithoutTraffic()
{
    TrafficView view;
    showIn(view, trafficSceneAt(builtInStory("rolling-vs-recreate"), 10s), smallestTrafficWindow);
    const QString words = wordsOf(view);
    QVERIFY(words.contains("|4|desired|4|ready|4|serving|"));
    QVERIFY(words.contains("|4|desired|0|ready|0|serving|"));
    QVERIFY(words.contains("|No requests to chart|"));
}

void TestTrafficView::aLongScaleIsInMinutes()
{
    QCOMPARE(plotValueText(PlotKind::Ages, plotAxisMaximum(PlotKind::Ages, 601)), "12 min");
    QCOMPARE(plotValueText(PlotKind::Ages, plotAxisMaximum(PlotKind::Ages, 70)), "80 s");
    QCOMPARE(plotValueText(PlotKind::Load, plotAxisMaximum(PlotKind::Load, 601)), "800");
}

void TestTrafficView::anEmptyChartSaysWhy()
{
    TrafficView view;
    showIn(view, trafficSceneAt(builtInStory("gpu-deadlock"), 60s), smallestTrafficWindow);
    QCOMPARE(wordsOf(view).count("|No Pod has started or stopped"), 1);
    showIn(view, trafficSceneAt(builtInStory("ready-but-failing"), 30s), smallestTrafficWindow);
    view.resize(1280, 900); // high enough for the latency chart
    QCOMPARE(wordsOf(view).count("|No request has been answered"), 1);
}

void TestTrafficView::aCrashingPodIsNotCalledLoading()
{
    TrafficView view;
    showIn(view, trafficSceneAt(builtInStory("config-change"), 64s), smallestTrafficWindow);
    QVERIFY(wordsOf(view).contains("|2 not routed · unready 34 s|"));
    const TimeAxis& axis = view.panels().front().plots.front().axis;
    QVERIFY(view.tipAt({axis.scale.x(60s), axis.plot.center().y()}).contains("v1b unready"));
}

void TestTrafficView::podsHaveOneSizeInBothLanes()
{
    TrafficView view;
    showIn(view, trafficSceneAt(builtInStory("no-readiness-probe"), 8s), smallestTrafficWindow);
    view.controls();
    const FlowLayout& flow = view.panels().front().later;
    const QRectF other = flow.others.pods.glyphs.at(0).rect;
    QCOMPARE(other.size(), flow.endpoints.pods.glyphs.at(0).rect.size());
    QVERIFY(other.top() >= flow.others.caption.bottom() + 3.99);
}

void TestTrafficView::plotsAddUpToTheTotals()
{
    const auto story = builtInStory("crash-on-start");
    const PlayedTrack& track = story->track(2);
    const TrafficPlot plot = plotOf(track, PlotKind::Requests, 3s);
    std::map<PlotMeasure, double> sums;
    for (const PlotSeries& series : plot.series) {
        for (const double rate : series.values) {
            sums[series.measure] += rate * toSeconds(plot.bin);
        }
    }
    QCOMPARE(qRound64(sums[PlotMeasure::Served]), track.trace.requests()->completed);
    QCOMPARE(qRound64(sums[PlotMeasure::Failed]), track.trace.requests()->failed);
    QCOMPARE(plotOf(story->track(0), PlotKind::Ages, 1s).peakUntil(never), 55.0);
}

void TestTrafficView::hoverReadsValues()
{
    TrafficView view;
    showIn(view, trafficSceneAt(builtInStory("no-readiness-probe"), 30s), smallestTrafficWindow);
    view.controls();
    const TimeAxis& axis = view.panels()[1].plots.front().axis;
    QCOMPARE(view.tipAt({axis.scale.x(40500ms), axis.plot.center().y()}),
             "Requests per second, 0:40 to 0:41\nv2 failed: 20/s");
}

void TestTrafficView::hidesTheFuture()
{
    Scene scene = trafficSceneAt(builtInStory("gpu-guarded"), 200s);
    TrafficView view;
    showIn(view, scene, smallestTrafficWindow);
    QVERIFY(wordsOf(view).contains("|roll back|"));
    QVERIFY(wordsOf(view).contains("|failed|"));

    scene.hideFuture = true;
    showIn(view, scene, smallestTrafficWindow);
    QVERIFY(!wordsOf(view).contains("roll back"));
    QVERIFY(!wordsOf(view).contains("|failed|"));
    QVERIFY(wordsOf(view).contains("|No fail"));
    const TimeAxis& axis = view.panels().front().plots.front().axis;
    QCOMPARE(view.tipAt({axis.scale.x(900s), axis.plot.center().y()}), QString());
}

void TestTrafficView::aTabBringsItsChartForward()
{
    TrafficView view;
    showIn(view, trafficSceneAt(builtInStory("gpu-drain-timers"), 400s), smallestTrafficWindow);
    view.controls();
    clickDesignPoint(view, view.panels().front().plots.back().tabs.back().rect.center());
    view.controls();
    for (const TrafficView::Panel& panel : view.panels()) {
        QCOMPARE(panel.plots.back().kind, PlotKind::Ages);
    }
}

void TestTrafficView::aGuardsMarkerLeadsToItsStep()
{
    const auto story = builtInStory("gpu-guarded");
    TrafficView view;
    showIn(view, trafficSceneAt(story, 0s), smallestTrafficWindow);
    view.controls();
    const QPointF marker = view.panels()[2].guards.markers.back().rect.center();
    QVERIFY(view.tipAt(marker).contains("limit: maxReadySeconds = 360 s"));
    const QSignalSpy asked(&view, &View::stepRequested);
    clickDesignPoint(view, marker);
    QCOMPARE(story->steps()[asked.at(0).at(0).value<std::size_t>()].position.time, Time(365s));
}

void TestTrafficView::aLinkLeadsToTheTimersOfADrain()
{
    const auto story = builtInStory("gpu-drain-timers");
    TrafficView view;
    showIn(view, trafficSceneAt(story, 280s), smallestTrafficWindow);
    view.controls();
    QVERIFY(!view.panels()[0].later.timers);
    const FlowLayout::TimersLink link = view.panels()[1].later.timers.value();
    QCOMPARE(view.scene().now->frames[1].pods[link.pod].deleted, std::optional<Time>(245s));
    std::optional<Selection> asked;
    connect(&view, &View::selectionRequested,
            [&](const std::optional<Selection>& selection) { asked = selection; });
    clickDesignPoint(view, link.rect.center());
    QVERIFY((asked == Selection{1, link.pod}));
}

void TestTrafficView::figuresOfBlueGreenCoverBothDeployments()
{
    const auto story = builtInStory("four-strategies");
    const auto valuesOf = [&](int track) {
        QStringList values;
        for (const Readout& figure : finalFigures(story->track(track))) {
            values << figure.value + ' ' + figure.label.first();
        }
        return values.join(", ");
    };
    QCOMPARE(valuesOf(2), "15 s to finish, 0 s down, +20 extra Pods, 40 on nodes at peak");
    QCOMPARE(valuesOf(3), "– rolled back, 0 s down, +1 extra Pod, 21 on nodes at peak");
}

ROLLSCOPE_SUITE(TestTrafficView)
#include "traffic_view_test.moc"
