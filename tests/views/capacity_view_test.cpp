#include "model/simulation/analysis/run_notes.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "tests/views/pictures.h"
#include "views/capacity/capacity_view.h"
#include "views/common/text.h"

#include <QBuffer>
#include <QClipboard>
#include <QGuiApplication>
#include <QSignalSpy>
#include <QSvgGenerator>
#include <QTest>

using namespace rollscope;
using namespace rollscope::views;
using namespace rollscope::testing;

namespace {

Scene capacitySceneAt(const std::shared_ptr<const Story>& story, Time time)
{
    Scene scene = sceneAt(story, 0, Theme::light());
    scene.now = std::make_shared<const Snapshot>(*story, story->positionAt(time));
    return scene;
}

void showPlanned(CapacityView& view, Scene scene, QSize window = {1440, 900})
{
    if (view.scene().story == scene.story && view.scene().track == scene.track) {
        scene.plan = view.scene().plan;
    }
    if (!scene.plan) {
        const PlayedTrack& played = scene.story->track(scene.track);
        auto plan = std::make_shared<PlanProgress>();
        plan->preflight = checkCapacity(played.trace, played.summary,
                                        notesOf(scene.story->scenario(), played.trace), {});
        plan->sweep = std::make_shared<const BoundsSweep>(sweepOf(played.trace.track()));
        scene.plan = std::move(plan);
    }
    showIn(view, std::move(scene), window);
    view.controls();
}

void clickCapacity(CapacityView& view, const QPointF& point)
{
    QTest::mouseClick(&view, Qt::LeftButton, {}, (point * view.scene().scale).toPoint());
    view.controls();
}

/// Clicks the tab with this name, if the view has one.
void showCard(CapacityView& view, const QString& name)
{
    for (const SegmentedControl& tabs : std::vector(view.tabs())) {
        for (qsizetype index = 0; index < tabs.names.size(); ++index) {
            if (tabs.names[index].startsWith(name)) {
                clickCapacity(view, tabs.segments[index].center());
            }
        }
    }
}

} // namespace

class TestCapacityView : public QObject {
    Q_OBJECT

private slots:
    void aChartWithNoRoomForFiguresHasNone()
    {
        const auto story = builtInStory("gpu-free-but-unusable");
        std::vector<TrackUsage> uses;
        uses.reserve(static_cast<std::size_t>(story->trackCount()));
        for (int track = 0; track < story->trackCount(); ++track) {
            uses.emplace_back(story->track(track), "nvidia.com/gpu", Theme::light());
        }
        const UsageCard card =
            layOutUseCard(capacitySceneAt(story, 60s), uses, {"nvidia.com/gpu"}, {0, 0, 1200, 100});
        QVERIFY(card.strips.at(0).figures.empty());
    }

    void nothingOverlaps_data()
    {
        QTest::addColumn<int>("replicas");
        QTest::addColumn<int>("tracks");
        QTest::newRow("one replica") << 1 << 1;
        QTest::newRow("four tracks") << 4 << 4;
        QTest::newRow("many replicas") << 60 << 2;
    }

    void nothingOverlaps()
    {
        QFETCH(int, replicas);
        QFETCH(int, tracks);
        const Scene scene = capacitySceneAt(rolloutStory(replicas, tracks), 16s);
        CapacityView view;
        for (const QSize window : {QSize(1280, 720), QSize(1920, 1080)}) {
            showPlanned(view, scene, window);
            QCOMPARE(misplacedText(view), QString());
            QCOMPARE(std::ssize(view.usageCard().strips), tracks);
            for (const UsageChart& strip : view.usageCard().strips) {
                QVERIFY(strip.axis.plot.height() >= 56);
            }
        }
    }

    void itTellsTheStoryOfEightOnTen()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("gpu-8-on-10"), 245s), {1280, 720});
        QCOMPARE(misplacedText(view), QString());
        const QString words = wordsOf(view);
        for (const char* wanted :
             {"|GPUs: use and demand|", "|peak 12|", "|waits|", "|10 GPUs in the cluster|"}) {
            QVERIFY2(words.contains(wanted), wanted);
        }
        const TimeAxis& axis = view.usageCard().strips.front().axis;
        const QString reading =
            view.usageCard().valuesTextAt({axis.scale.x(290s), axis.plot.center().y()});
        QVERIFY(reading.contains("12 GPUs demanded and 10 occupied, of 10"));
        QVERIFY(reading.contains("v1 terminating: 2\nv2 waiting: 2"));

        showCard(view, "Each");
        showCard(view, "What if");
        QCOMPARE(misplacedText(view), QString());
        QVERIFY(wordsOf(view).contains("|gpu-5|") && wordsOf(view).contains("|20:30|"));
        QCOMPARE(view.lanesCard().laneBackgrounds.size(), 10U);
    }

    void theChartIsPlottedWhereTheAxisSays()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("gpu-8-on-10"), 1400s));
        const QImage picture = pictureOf(view);
        const UsageChart& strip = view.usageCard().strips.front();
        const auto colourAt = [&](Time time, double gpus) {
            const QPointF point(strip.axis.scale.x(time), chartY(strip.axis.plot, strip.top, gpus));
            return picture.pixelColor((point * view.scene().scale).toPoint());
        };
        QCOMPARE(colourAt(230s, 7), Theme::light().hue(0));
        QCOMPARE(colourAt(260s, 7), Theme::light().hue(1));
        QCOMPARE(colourAt(260s, 5), Theme::light().hue(0));
    }

    void aChartInAFileIsNoBitmap()
    {
        const auto story = builtInStory("gpu-8-on-10");
        const TrackUsage use(story->track(0), std::string(gpuResource), Theme::light());
        QBuffer file;
        QSvgGenerator svg;
        svg.setOutputDevice(&file);
        QPainter painter(&svg);
        use.chart.draw({painter, Theme::light()},
                       TimeAxis(capacitySceneAt(story, 0s), {0, 0, 600, 200}), 12);
        painter.end();
        QVERIFY(!file.data().contains("<image"));
        QVERIFY(file.data().contains("fill=\"" + Theme::light().hue(1).name().toUtf8()));
    }

    void aLongQueueLeavesRoomForTheGpus()
    {
        std::string text = fileText("scenarios/gpu-deadlock.scenario.yaml");
        text.replace(text.find("replicas: 8"), 11, "replicas: 300");
        const auto story = storyOf(text);
        const TrackUsage use(story->track(0), std::string(gpuResource), Theme::light());
        ScrollRegion rows;
        const LanesCard card =
            layOutLanesCard(capacitySceneAt(story, 9s), use, {0, 0, 900, 260}, rows);
        QCOMPARE(card.laneBackgrounds.size(), 8U);
        QCOMPARE(card.groups.front().name, "waiting");
        QVERIFY(card.groups.front().note.endsWith(" more"));
    }

    void aClickSelectsAWaitingPod()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("gpu-8-on-10"), 245s));
        showCard(view, "Each");
        std::optional<Selection> selected;
        connect(&view, &View::selectionRequested, [&](auto selection) { selected = selection; });
        const QSignalSpy seeks(&view, &View::timeRequested);
        clickCapacity(view, view.lanesCard().stays.front().rect.center());
        QCOMPARE(seeks.size(), 1);
        const PodId pod = std::get<PodId>(selected.value_or(Selection{0, NodeId{}}).object);
        QCOMPARE(view.scene().now->frames[0].pods[pod].stage(), PodStage::Pending);
    }

    void itSaysWhyFreeGpusAreOfNoUse()
    {
        Scene scene = capacitySceneAt(builtInStory("gpu-free-but-unusable"), 60s);
        scene.track = 1;
        CapacityView view;
        showPlanned(view, scene, {1280, 720});
        QCOMPARE(misplacedText(view), QString());
        QCOMPARE(wordsOf(view).count("|4|Free|0|Usable|"), 3);
        showCard(view, "Each");
        QVERIFY(wordsOf(view).contains("|4 free, 0 usable|"));
        QVERIFY(wordsOf(view).contains("|4 on L4 nodes, which the Pod does not select|"));
    }

    void aClusterThatWillShrinkIsNotCalledSmallYet()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("gpu-node-lost"), 60s));
        QVERIFY2(wordsOf(view).contains("|8 GPUs by then|"), qPrintable(wordsOf(view)));
    }

    void aCountOfSlicesStandsApartFromTheirProfile()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("gpu-free-but-unusable"), 60s));
        QVERIFY(wordsOf(view).contains("|8 slices of 3g.40gb in the cluster|"));
    }

    void theFiguresAreThoseOfTheStepInOneUnit()
    {
        // The first track has its new Pod; in the same instant, the second is yet to stop its own.
        CapacityView view;
        showPlanned(view, sceneAt(builtInStory("rolling-vs-recreate"), 3, Theme::light()));
        const auto valuesOf = [&](std::size_t track) {
            QStringList values;
            for (const UsageReadout& figure : view.usageCard().strips[track].figures) {
                values << figure.value;
            }
            return values.join(' ');
        };
        QCOMPARE(valuesOf(0), "1250m 1250m 1000m 6750m 6750m");
        QCOMPARE(valuesOf(1), "1000m 1000m 1000m 7000m 7000m");
    }

    void readyPodsThatCannotAnswerAreNotServing()
    {
        const auto story = builtInStory("ready-but-failing");
        const TrackUsage use(story->track(2), std::string(cpuResource), Theme::light());
        QCOMPARE(use.use.levelAt(0s).occupied, 1000);
        QCOMPARE(use.use.levelAt(0s).serving, 0);
    }

    void withNoRolloutTheSweepSaysSo()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("filter-score-bind"), 0s), {1280, 720});
        showCard(view, "What if");
        QVERIFY(view.sweepCard().cells.empty());
        QVERIFY(view.sweepCard().notice.contains("no rollout"));
        QCOMPARE(misplacedText(view), QString());
    }

    void besideADockThePlanIsAClickAway()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("gpu-8-on-10"), 245s));
        view.resize(800, 600);
        QCOMPARE(misplacedText(view), QString());
        QVERIFY(wordsOf(view).contains("|peak 12|"));

        showCard(view, "Budget");
        QVERIFY(wordsOf(view).contains("|waits|"));
        showCard(view, "What if");
        QCOMPARE(misplacedText(view), QString());
        QVERIFY(wordsOf(view).contains("|20:30|"));
        QVERIFY(view.usageCard().strips.empty());
    }

    void inALowViewEveryCardIsAClickAway_data()
    {
        QTest::addColumn<int>("width");
        QTest::newRow("two columns") << 1280;
        QTest::newRow("one column") << 1000;
    }

    void inALowViewEveryCardIsAClickAway()
    {
        QFETCH(int, width);
        CapacityView view;
        showPlanned(view, capacitySceneAt(rolloutStory(4, 4), 16s));
        view.resize(width, 380);
        QCOMPARE(view.drawnScale(), 1.0);
        QString words = wordsOf(view);
        for (const SegmentedControl& tabs : std::vector(view.tabs())) {
            for (const QRectF& tab : tabs.segments) {
                clickCapacity(view, tab.center());
                QCOMPARE(misplacedText(view), QString());
                words += wordsOf(view);
            }
        }
        for (const char* wanted : {"|Demanded|", "|node|", "|Steady replicas|", "|best|"}) {
            QVERIFY2(words.contains(wanted), wanted);
        }
    }

    void aClickOnATracksLineSelectsIt()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(rolloutStory(4, 4), 16s), {1280, 720});
        const QSignalSpy asked(&view, &View::trackRequested);
        clickCapacity(view, view.usageCard().strips[2].gutter.center());
        QCOMPARE(asked.size(), 1);
        QCOMPARE(asked.first().first().toInt(), 2);
    }

    void theLegendLosesNoVersion()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("four-strategies"), 5s), {1280, 720});
        QCOMPARE(view.usageCard().legend.front().word, "v1");
        QVERIFY(legendWidth(view.usageCard().legend) <= view.usageCard().legendBox.width());
    }

    void bandsAndBarsCarryTheirVersion()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("terminating-pile-up"), 35s), {1280, 720});
        const auto isWrittenIn = [&](const TimeAxis& axis, const QString& version) {
            return std::ranges::any_of(textsOf(view), [&](const DrawnText& drawn) {
                return drawn.text.startsWith(version) &&
                       axis.plot.contains(drawn.box.center() / view.drawnScale());
            });
        };
        for (const char* version : {"v1", "v2"}) {
            showCard(view, "Use");
            QVERIFY2(isWrittenIn(view.usageCard().strips.front().axis, version), version);
            showCard(view, "Each");
            QVERIFY2(isWrittenIn(view.lanesCard().axis, version), version);
        }
    }

    void theSweepSaysWhichRolloutsItTimes()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(rolloutStory(4, 1), 0s));
        showCard(view, "What if");
        QVERIFY(view.sweepCard().best.startsWith("Best with"));
        showPlanned(view,
                    capacitySceneAt(
                        rolloutStory(4, 1, scriptEntry(60, "rollout undo deployment/web")), 0s));
        QVERIFY(view.sweepCard().best.startsWith(
            "Times run from the first of two rollouts to the end of the last."));
    }

    void timesAreAskedForOnlyWhereTheyMatter()
    {
        Scene scene = capacitySceneAt(builtInStory("six-desired-four-ready"), 0s);
        CapacityView view;
        for (scene.track = 0; scene.track < scene.story->trackCount(); ++scene.track) {
            showPlanned(view, scene);
            QCOMPARE(view.budgetCard().ask, QString());
        }
    }

    void theHeatMapSpansItsColours()
    {
        for (const Theme* theme : {&Theme::light(), &Theme::dark()}) {
            const QColor hottest = heatColour(*theme, {.heat = 1});
            QVERIFY(contrastOf(hottest, heatColour(*theme, {.heat = 0})) >= 2);
            QVERIFY(contrastOf(hottest, theme->ink) >= 4.5);
        }
    }

    void aLargeClustersCpuIsInCores()
    {
        const CommonUnit large(cpuResource, {250, 160'000});
        QCOMPARE(large.quantity(175'250), "175.25");
        QCOMPARE(large.quantity(160'000), "160");
        QCOMPARE(CommonUnit(cpuResource, {250, 8000}).quantity(1250), "1250m");
    }

    void aScaleOfCpuIsNotCutShort()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("tour"), 60s), {1280, 720});
        QVERIFY(!wordsOf(view).contains("…"));
    }

    void aPodWithoutAReplicaSetIsPlainlyReady()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("tour"), 0s));
        showCard(view, "Each");
        QCOMPARE(view.lanesCard().bars.front().wordings.first(), "batch ready");
        QCOMPARE(view.lanesCard().bars.front().style.fill, PodFill::Ready);
    }

    void aLineDoesNotBreakBeforeAUnit()
    {
        const QFont font = textFont(14);
        QCOMPARE(wrapText("it waits 90 s", font, textWidth("it waits 90 ", font)),
                 (QStringList{"it waits", "90 s"}));
    }

    void theFutureCanBeHidden()
    {
        Scene scene = capacitySceneAt(builtInStory("gpu-8-on-10"), 100s);
        scene.hideFuture = true;
        CapacityView view;
        showPlanned(view, scene);
        const QString words = wordsOf(view);
        QVERIFY(words.contains("|peak 10|"));
        QVERIFY(!words.contains("peak 12") && !words.contains("20:30") && !words.contains("short"));
        showCard(view, "Each");
        QVERIFY(!view.lanesCard().bars.empty());
        for (const LifeBar& bar : view.lanesCard().bars) {
            QVERIFY(bar.rect.right() <= view.lanesCard().axis.scale.x(100s) + 0.01);
        }
    }

    void theFixForAWaitIsTightAndNotShort()
    {
        Scene scene = capacitySceneAt(builtInStory("gpu-8-on-10"), 245s);
        scene.track = 2;
        CapacityView view;
        showPlanned(view, scene, {1280, 720});
        const QString words = wordsOf(view);
        QVERIFY(words.contains("|tight|") && !words.contains("short") &&
                !words.contains("too many"));
    }

    void theControlsChangeThePlan()
    {
        CapacityView view;
        showPlanned(view, capacitySceneAt(builtInStory("gpu-8-on-10"), 0s));
        const auto minusOf = [](const SpinControl& stepper) {
            return QPointF(stepper.rect.left() + 8, stepper.rect.center().y());
        };
        clickCapacity(view, minusOf(view.budgetCard().recovery));
        QCOMPARE(view.budgetCard().preflight->budget.needed(), 12);

        showCard(view, "What if");
        QVERIFY(view.sweepCard().best.contains("8 Ready: maxSurge 2, maxUnavailable 0"));
        clickCapacity(view, minusOf(view.sweepCard().floor));
        QVERIFY(view.sweepCard().best.contains("7 Ready"));
        clickCapacity(view, view.sweepCard().copyButton.center());
        QVERIFY(QGuiApplication::clipboard()->text().contains("\"maxUnavailable\":1"));

        clickCapacity(view, view.usageCard().picker.segments.back().center());
        showCard(view, "Each");
        QCOMPARE(view.lanesCard().title, "The Pods on each node");
    }
};

ROLLSCOPE_SUITE(TestCapacityView)
#include "capacity_view_test.moc"
