#include "model/simulation/analysis/run_notes.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "tests/views/pictures.h"
#include "views/capacity/capacity_view.h"
#include "views/common/chapter_scene.h"
#include "views/common/pod_glyph.h"
#include "views/history/history_view.h"
#include "views/pods/pods_view.h"
#include "views/scheduler/scheduler_view.h"
#include "views/traffic/traffic_view.h"

#include <QDir>
#include <QTest>

using namespace rollscope;
using namespace rollscope::views;
using namespace rollscope::testing;

namespace {

constexpr std::array directedKinds{ViewKind::Pods, ViewKind::Scheduler, ViewKind::Capacity,
                                   ViewKind::Traffic, ViewKind::History};

std::unique_ptr<PaintedView> makeDirectedView(ViewKind kind)
{
    switch (kind) {
    case ViewKind::Scheduler: return std::make_unique<SchedulerView>();
    case ViewKind::Capacity: return std::make_unique<CapacityView>();
    case ViewKind::Traffic: return std::make_unique<TrafficView>();
    case ViewKind::History: return std::make_unique<HistoryView>();
    default: return std::make_unique<PodsView>();
    }
}

/// The view of a scene's chapter, as a class sees it.
std::unique_ptr<PaintedView> classView(Scene scene)
{
    const std::vector<ViewPart>& parts = scene.nearestDisplay()->parts;
    const bool hasSweep = std::ranges::count(parts, ViewPart::WhatIf) > 0;
    if (hasSweep || std::ranges::count(parts, ViewPart::Budget) > 0) {
        const PlayedTrack& played = scene.story->track(scene.track);
        scene.plan = std::make_shared<const PlanProgress>(PlanProgress{
            checkCapacity(played.trace, played.summary,
                          notesOf(scene.story->scenario(), played.trace), {}),
            hasSweep ? std::make_shared<const BoundsSweep>(sweepOf(played.trace.track()))
                     : nullptr});
    }
    auto view = makeDirectedView(scene.nearestDisplay()->view);
    view->resize(1280, 600);
    view->setScene(std::move(scene));
    return view;
}

Scene directedScene(const std::shared_ptr<const Story>& story, Time time, ChapterDisplay display)
{
    if (display.tracks.empty()) {
        display.tracks = Scene{.story = story}.drawnTracks();
    }
    return sceneOfChapter({.story = story},
                          {.position = story->positionAt(time),
                           .display = std::make_shared<const ChapterDisplay>(std::move(display))});
}

/// Names something that the back row could not see; empty if there is nothing.
QString hardToSee(PaintedView& view)
{
    for (const DrawnText& drawn : textsOf(view)) {
        if (drawn.size < minFontPixelSize) {
            return QString("\"%1\" has %2 px").arg(drawn.text).arg(drawn.size);
        }
    }
    for (const QRectF& bar : barsOf(view)) {
        if (bar.width() > 2 * bar.height() && bar.height() < thinnestBar - 0.01) {
            return QString("the bar at %1, %2 has %3 px")
                .arg(bar.x())
                .arg(bar.y())
                .arg(bar.height());
        }
    }
    return misplacedText(view);
}

QRectF boxOfText(PaintedView& view, const QString& text)
{
    const std::vector<DrawnText> texts = textsOf(view);
    const auto found = std::ranges::find(texts, text, &DrawnText::text);
    return found == texts.end() ? QRectF() : found->box;
}

std::vector<PictureObject> podsIn(const Frame& frame, PodStage stage)
{
    std::vector<PictureObject> pods;
    for (const Pod& pod : frame.pods) {
        if (pod.stage() == stage) {
            pods.push_back({0, pod.id});
        }
    }
    return pods;
}

} // namespace

class TestDirectedViews : public QObject {
    Q_OBJECT

private slots:
    void theBackRowSeesEveryBuiltInChapter_data()
    {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir("scenarios").entryInfoList({"*.scenario.yaml"})) {
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
        }
    }

    void theBackRowSeesEveryBuiltInChapter()
    {
        QFETCH(QString, name);
        const auto story = builtInStory(name);
        for (const PlayedChapter& chapter : playLesson(*story).chapters) {
            if (chapter.isClosing || chapter.display->view == ViewKind::Cluster) {
                continue;
            }
            const auto view = classView(sceneOfChapter({.story = story}, chapter));
            const QString place = " in " + qt(chapter.title());
            QCOMPARE(hardToSee(*view) + place, place);
            const QString words = wordsOf(*view).replace('|', ' ');
            for (const PlayedLabel& label : chapter.display->labels) {
                QVERIFY2(words.contains(qt(label.text)) && words.contains(qt(label.note)),
                         label.text.c_str());
            }
        }
    }

    void theBackRowSeesEveryPart_data()
    {
        QTest::addColumn<int>("replicas");
        QTest::addColumn<int>("tracks");
        for (const auto& [replicas, tracks] :
             {std::pair(1, 1), {4, 2}, {4, 3}, {12, 4}, {200, 2}}) {
            QTest::addRow("%d replicas, %d tracks", replicas, tracks) << replicas << tracks;
        }
    }

    void theBackRowSeesEveryPart()
    {
        QFETCH(int, replicas);
        QFETCH(int, tracks);
        const auto story = rolloutStory(replicas, tracks);
        for (const ViewKind kind : directedKinds) {
            std::vector<std::vector<ViewPart>> choices{{}};
            for (std::size_t index = 0; index < viewParts.size(); ++index) {
                const auto part = static_cast<ViewPart>(index);
                if (entryOf(part).view == kind && (part != ViewPart::WhatIf || replicas <= 4)) {
                    choices.push_back({part});
                }
            }
            for (const std::vector<ViewPart>& parts : choices) {
                const auto view =
                    classView(directedScene(story, 17s, {.view = kind, .parts = parts}));
                const QString place =
                    " in " + qt(parts.empty() ? viewNames[static_cast<std::size_t>(kind)]
                                              : entryOf(parts[0]).name);
                QCOMPARE(hardToSee(*view) + place, place);
            }
        }
    }

    void lanesFillThePictureWithLabelsBesideThePlayhead()
    {
        const auto story = builtInStory("gpu-8-on-10");
        const Frame frame = story->frame(0, story->positionAt(300s));
        const std::vector<PictureObject> pending = podsIn(frame, PodStage::Pending);
        const auto shown = classView(
            directedScene(story, 300s,
                          {.view = ViewKind::Capacity,
                           .parts = {ViewPart::Lanes},
                           .highlights = pending,
                           .labels = {{pending, "Two Pods are Pending", "no GPU is free"}}}));
        auto& view = static_cast<CapacityView&>(*shown);
        QCOMPARE(hardToSee(view), QString());
        QVERIFY(wordsOf(view).contains("|12 wanted, 10 exist|Who holds each GPU|"));
        const LanesCard& card = view.lanesCard();
        QCOMPARE(card.rect, QRectF(20, 14, 1240, 572));
        const QRectF label = boxOfText(view, "Two Pods are Pending");
        QVERIFY(label.left() > card.axis.future().left() &&
                label.left() < card.axis.future().left() + 30);
        QVERIFY(card.groups.front().rect.contains(card.axis.plot.center().x(), label.bottom()));

        const QPoint onServingPod = (card.groups.at(1).rect.topLeft() + QPointF(300, 12)).toPoint();
        const QColor dimmed = pictureOf(view).pixelColor(onServingPod);
        QVERIFY(dimmed != Theme::light().hue(0) && contrastOf(dimmed, Theme::light().ink) >= 4.5);
    }

    void aChapterChoosesItsTracks()
    {
        for (const ViewKind kind : {ViewKind::Pods, ViewKind::Capacity, ViewKind::Traffic}) {
            const QString words = wordsOf(*classView(directedScene(
                rolloutStory(4, 3), 17s, {.view = kind, .track = 1, .tracks = {1, 2}})));
            QVERIFY(words.contains("|Recreate|") && words.contains("|Defaults|"));
            QVERIFY(!words.contains("One at a time"));
        }
    }

    void aStateIsSeenInTheMomentThatItBegins()
    {
        const auto story = rolloutStory(4, 1);
        const Timeline atStart = layOutTimeline(directedScene(story, 0s, {.view = ViewKind::Pods}),
                                                0, {0, 0, 1200, 400});
        QCOMPARE(atStart.bars.size(), 4U);
        QVERIFY(atStart.bars.front().rect.width() > 800);
        const Timeline later = layOutTimeline(directedScene(story, 15s, {.view = ViewKind::Pods}),
                                              0, {0, 0, 1200, 400});
        QVERIFY(std::ranges::any_of(later.bars, [](const LifeBar& bar) {
            return bar.isCurrent && bar.style.fill == PodFill::Terminating &&
                   bar.rect.width() >= 10;
        }));
    }

    void aPictureDependsOnlyOnItsMoment()
    {
        const auto story = rolloutStory(4, 2);
        for (const ViewKind kind : directedKinds) {
            const SceneMovement movement(directedScene(story, 5s, {.view = kind}),
                                         directedScene(story, 36s, {.chapter = 1, .view = kind}));
            const auto played = classView(movement.at(0s));
            for (const double share : {0.9, 0.1, 0.45, 0.7}) {
                const Scene scene = movement.at(movement.duration() * share);
                played->setScene(scene);
                QCOMPARE(pictureOf(*played), pictureOf(*classView(scene)));
            }
        }
    }

    void aLostNodeLooksDeadAtOnce()
    {
        const auto story = builtInStory("gpu-node-lost");
        const auto lost = std::ranges::find_if(story->steps(), [&](const Step& step) {
            const Frame frame = story->frame(0, step.position);
            return std::ranges::any_of(
                frame.nodes, [&](const NodeState& node) { return frame.isDown(node.id); });
        });
        QVERIFY(lost != story->steps().end());
        const auto wordsIn = [&](const ChapterDisplay& display, Duration after) {
            return wordsOf(*classView(directedScene(story, lost->position.time + after, display)));
        };
        const QString scheduler = wordsIn({.view = ViewKind::Scheduler}, 0s);
        QVERIFY2(scheduler.contains("|Node lost|") && !scheduler.contains("|Fits|"),
                 qPrintable(scheduler));
        QVERIFY(wordsIn({.view = ViewKind::Capacity, .parts = {ViewPart::Lanes}}, 0s)
                    .contains("|lost|"));
        QVERIFY(wordsIn({.view = ViewKind::Pods, .tracks = {0}}, 0s).contains("lost|"));
    }

    void aFinishedTrackDoesNotFallToZero()
    {
        const auto story = rolloutStory(8, 2, "traffic: {requestsPerSecond: 20}\n");
        QVERIFY(story->track(1).trace.end() < story->end() * 2 / 3);
        const auto view =
            classView(directedScene(story, story->end(), {.view = ViewKind::Traffic}));
        QCOMPARE(wordsOf(*view).count("|this run has ended|"), 1);
    }

    void nothingIsGreenAfterRequestsHaveFailed()
    {
        const auto story = builtInStory("no-readiness-probe");
        QVERIFY(story->track(1).trace.requests()->failed > 0);
        for (const ViewKind kind : {ViewKind::Pods, ViewKind::Traffic, ViewKind::History}) {
            const auto view = classView(
                directedScene(story, story->end(), {.view = kind, .track = 1, .tracks = {1}}));
            QCOMPARE(std::ranges::count(textsOf(*view), Theme::light().good, &DrawnText::colour),
                     0);
        }
    }

    void aVersionIsNeverCutToItsLastDigit()
    {
        struct Sample : QWidget {
            void paintEvent(QPaintEvent* /*event*/) override
            {
                QPainter painter(this);
                drawPod({painter, Theme::light()}, rect(),
                        {.version = "v1.27.0", .status = {"Ready"}});
            }
        } sample;
        for (int width = 40; width <= 120; width += 4) {
            sample.resize(width, 30);
            QVERIFY2(wordsOf(sample) == "|v1.27.0|" || (wordsOf(sample) == "|" && width < 90),
                     qPrintable(wordsOf(sample)));
        }
    }

    void codeHasNoLigatures()
    {
        const auto pictureOfText = [](const QStringList& pieces) {
            QImage image(80, 40, QImage::Format_RGB32);
            image.fill(Qt::white);
            QPainter painter(&image);
            painter.setFont(monoFont(20));
            double x = 4;
            for (const QString& piece : pieces) {
                painter.drawText(QPointF(x, 26), piece);
                x += textWidth(piece, monoFont(20));
            }
            return image;
        };
        QCOMPARE(pictureOfText({"!="}), pictureOfText({"!", "="}));
    }
};

ROLLSCOPE_SUITE(TestDirectedViews)
#include "directed_views_test.moc"
