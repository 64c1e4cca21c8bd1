#include "model/teaching/lesson/played_lesson.h"
#include "tests/support/scenarios.h"
#include "tests/support/suites.h"
#include "tests/views/pictures.h"
#include "views/cluster/cluster_view.h"
#include "views/cluster/pod_motion.h"
#include "views/common/boxes.h"
#include "views/common/chapter_scene.h"

#include <QDir>
#include <QTest>

#include <algorithm>
#include <map>
#include <set>

using namespace rollscope;
using namespace rollscope::views;
using namespace rollscope::testing;

namespace {

constexpr QSize presented{1280, 600};

const ClusterPicture& show(ClusterView& view, const Scene& scene, QSize size = presented)
{
    view.resize(size);
    view.setScene(scene);
    return view.picture();
}

Scene sceneOfEvent(const std::shared_ptr<const Story>& story, const EventKey& key, int track = 0)
{
    return sceneAt(story, stepOf(*story, key, track), Theme::light());
}

std::vector<PlacedText> textsIn(const ClusterPicture& picture)
{
    std::vector<PlacedText> texts;
    for (const auto* boxes : {&picture.boxes, &picture.callouts}) {
        for (const PictureBox& box : *boxes) {
            texts.insert(texts.end(), box.texts.begin(), box.texts.end());
        }
    }
    return texts;
}

bool crosses(const QPolygonF& path, const QRectF& rect)
{
    for (qsizetype index = 1; index < path.size(); ++index) {
        const QLineF line(path[index - 1], path[index]);
        const int points = 1 + static_cast<int>(line.length() / 3);
        for (int point = 0; point <= points; ++point) {
            if (rect.contains(line.pointAt(1.0 * point / points))) {
                return true;
            }
        }
    }
    return false;
}

/// The first thing that makes a picture hard to read; empty if there is none.
QString pictureFault(ClusterView& view)
{
    const ClusterPicture& picture = view.picture();
    for (const PlacedText& text : textsIn(picture)) {
        if (text.font.pixelSize() < clusterTextSize || text.text.contains(u'…')) {
            return '"' + text.text + "\" is small or cut";
        }
        if (std::ranges::any_of(picture.pods, [&](const PicturePod& pod) {
                return pod.rect.intersects(inset(text.box, 1));
            })) {
            return '"' + text.text + "\" touches a Pod";
        }
    }
    for (const auto* lines : {&picture.wires, &picture.arrows}) {
        for (const PictureLine& line : *lines) {
            for (const PictureBox& box : picture.boxes) {
                for (const PlacedText& text : box.texts) {
                    if (crosses(line.path, inset(text.box, 1))) {
                        return "a line crosses \"" + text.text + '"';
                    }
                }
            }
            if (std::ranges::any_of(picture.pods, [&](const PicturePod& pod) {
                    return !pod.titles.isEmpty() && crosses(line.path, inset(pod.rect, 3));
                })) {
                return "a line crosses a Pod";
            }
        }
    }
    return misplacedText(view);
}

/// The first step of each topic, and the two ends.
std::vector<std::size_t> variedSteps(const Story& story)
{
    std::vector<std::size_t> steps{story.steps().size() - 1};
    std::set<std::optional<StepTopic>> topics;
    for (std::size_t step = 0; step < story.steps().size(); ++step) {
        if (topics.insert(story.steps()[step].topic).second) {
            steps.push_back(step);
        }
    }
    return steps;
}

std::shared_ptr<const Story> manyNodesStory(int replicas, int nodes)
{
    return storyOf(QString(R"(
nodes: [{name: node, count: %2, allocatable: {cpu: 64, memory: 256Gi}}]
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: %1
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: web, image: "web:v1"}]}
script: [{at: 5, run: "kubectl scale deployment/web --replicas=%3"}]
)")
                       .arg(replicas)
                       .arg(nodes)
                       .arg(replicas - 1)
                       .toStdString());
}

/// A release on 30 nodes with room and 8 without, behind two Services.
std::shared_ptr<const Story> twoPoolStory(int maxUnavailable, const QString& script = {})
{
    return storyOf((R"(
nodes:
- {name: big, count: 30, allocatable: {cpu: 2, memory: 8Gi}}
- {name: small, count: 8, allocatable: {cpu: 400m, memory: 8Gi}}
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 4
    strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: %1}}
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - name: web
          image: web:v1
          ports: [{containerPort: 8080}]
          resources: {requests: {cpu: 500m}}
- apiVersion: v1
  kind: Service
  metadata: {name: inner}
  spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}
- apiVersion: v1
  kind: Service
  metadata: {name: outer}
  spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}
script:
- {at: 5, run: "kubectl set image deployment/web web=web:v2"}
)" + script)
                       .arg(maxUnavailable)
                       .toStdString());
}

/// The first text with too little contrast against the fill of its box; empty if there is none.
QString faintTextIn(const ClusterPicture& picture, const Theme& theme)
{
    for (const auto* boxes : {&picture.boxes, &picture.callouts}) {
        for (const PictureBox& box : *boxes) {
            for (const PlacedText& text : box.texts) {
                const QColor behind = box.fill.alpha() > 0 ? box.fill : theme.background;
                if (const double contrast = contrastOf(text.colour, behind); contrast < 4.5) {
                    return QString("%1 at %2:1").arg(text.text).arg(contrast);
                }
            }
        }
    }
    return {};
}

bool hasCallout(const ClusterPicture& picture, const QString& text)
{
    return std::ranges::any_of(
        picture.callouts, [&](const PictureBox& box) { return box.texts.front().text == text; });
}

} // namespace

class TestClusterView : public QObject {
    Q_OBJECT

    static void addBuiltIns()
    {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir("scenarios").entryInfoList({"*.scenario.yaml"})) {
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
        }
    }

private slots:
    void everyBuiltInIsLegible_data() { addBuiltIns(); }

    void everyBuiltInIsLegible()
    {
        QFETCH(QString, name);
        const auto story = builtInStory(name);
        ClusterView view;
        for (const auto& [size, scale] : {std::pair(presented, 1.0), {QSize(900, 450), 0.85}}) {
            for (const std::size_t step : variedSteps(*story)) {
                Scene scene = sceneAt(story, step, Theme::light());
                scene.scale = scale;
                show(view, scene, size);
                QCOMPARE(view.drawnScale(), scale);
                const QString fault = pictureFault(view);
                QVERIFY2(fault.isEmpty(), qPrintable(QString("step %1, %2 wide: %3")
                                                         .arg(step + 1)
                                                         .arg(size.width())
                                                         .arg(fault)));
            }
        }
    }

    void everyChapterIsLegibleAndHasItsLabels_data() { addBuiltIns(); }

    void everyChapterIsLegibleAndHasItsLabels()
    {
        QFETCH(QString, name);
        const auto story = builtInStory(name);
        ClusterView view;
        for (int number = 0; const PlayedChapter& chapter : playLesson(*story).chapters) {
            ++number;
            if (chapter.isClosing || chapter.display->view != ViewKind::Cluster) {
                continue;
            }
            const ClusterPicture& picture = show(view, sceneOfChapter({.story = story}, chapter));
            const QString fault = pictureFault(view);
            QVERIFY2(fault.isEmpty(), qPrintable(QString("chapter %1: %2").arg(number).arg(fault)));
            for (const PlayedLabel& label : chapter.display->labels) {
                QVERIFY2(hasCallout(picture, QString::fromStdString(label.text)),
                         label.text.c_str());
            }
        }
    }

    void anObjectKeepsItsPlace_data() { addBuiltIns(); }

    void anObjectKeepsItsPlace()
    {
        QFETCH(QString, name);
        const auto story = builtInStory(name);
        ClusterView view;
        std::map<ItemKey, QRectF> places;
        for (std::size_t step = 0; step < story->steps().size();
             step += story->steps().size() / 12 + 1) {
            const ClusterPicture& picture = show(view, sceneAt(story, step, Theme::light()));
            for (const PictureBox& box : picture.boxes) {
                using enum ClusterItem;
                if (const ClusterItem item = box.key.item;
                    item == Node || item == Revision || item == Service) {
                    QCOMPARE(places.try_emplace(box.key, box.rect).first->second, box.rect);
                }
            }
            for (const PicturePod& pod : picture.pods) {
                QVERIFY(!pod.isBound ||
                        places.try_emplace(pod.key, pod.rect).first->second == pod.rect);
                QVERIFY(std::ranges::none_of(picture.pods, [&](const PicturePod& other) {
                    return other.key != pod.key && other.rect.intersects(pod.rect);
                }));
            }
        }
    }

    void resizingKeepsTheArrangement()
    {
        const auto story = rolloutStory(12, 2);
        const Scene scene = sceneOfEvent(story, {"podReady", "v2"});
        const auto arrangementAt = [&](QSize size) {
            ClusterView view;
            const std::vector<PicturePod> pods = show(view, scene, size).pods;
            std::vector<std::pair<bool, bool>> order;
            for (const PicturePod& one : pods) {
                for (const PicturePod& other : pods) {
                    order.emplace_back(one.rect.right() < other.rect.left(),
                                       one.rect.bottom() < other.rect.top());
                }
            }
            return order;
        };
        QCOMPARE(arrangementAt({1000, 420}), arrangementAt(presented));
        QCOMPARE(arrangementAt({1900, 900}), arrangementAt(presented));
    }

    void theFutureIsNotDrawn()
    {
        ClusterView view;
        const auto story =
            rolloutStory(4, 2, scriptEntry(100, "set image deployment/web web=web:v3"));
        show(view, sceneAt(story, 0, Theme::light()));
        QVERIFY(wordsOf(view).contains("ReplicaSet v1"));
        QVERIFY(!wordsOf(view).contains("v2") && !wordsOf(view).contains("v3"));
    }

    void whoeverActsSendsAnArrow()
    {
        const auto story = rolloutStory(4, 1);
        ClusterView view;
        QVERIFY(hasCallout(show(view, sceneOfEvent(story, {"templateChanged"})),
                           "You: kubectl set image"));
        QVERIFY(wordsOf(view).contains("web:v1 → web:v2"));
        QVERIFY(hasCallout(show(view, sceneOfEvent(story, {"podBound"})), "bind"));
        QVERIFY(hasCallout(show(view, sceneOfEvent(story, {"podReady", "v2"})), "kubelet: Ready"));

        const ClusterPicture& picture = show(view, sceneOfEvent(story, {"scaledDown"}));
        QVERIFY(hasCallout(picture, "scale down"));
        const ItemKey old = itemKey(ClusterItem::Revision, 0, 0);
        const auto arrow = std::ranges::find(picture.arrows, old, &PictureLine::key);
        QVERIFY(arrow != picture.arrows.end());
        QCOMPARE(arrow->path.first().y(),
                 picture.findBox(itemKey(ClusterItem::Workload, 0, 0))->rect.bottom());
        QCOMPARE(arrow->path.last().y(), picture.findBox(old)->rect.top());
    }

    void aCommandPointsOnlyAtWhatItNames()
    {
        ClusterView view;
        const auto story = rolloutStory(4, 1, scriptEntry(1, "get nodes"));
        QVERIFY(show(view, sceneOfEvent(story, {"command"})).arrows.empty());
    }

    void onlyAReadyPodHasAWire()
    {
        const auto story = rolloutStory(4, 2);
        ClusterView view;
        for (const std::size_t step : variedSteps(*story)) {
            const ClusterPicture& picture = show(view, sceneAt(story, step, Theme::light()));
            for (const PicturePod& pod : picture.pods) {
                const Frame& frame =
                    view.scene().now->frames[static_cast<std::size_t>(pod.key.track)];
                QCOMPARE(std::ranges::count(picture.wires, pod.key, &PictureLine::key),
                         frame.pods[PodId{pod.key.id}].stage() == PodStage::Ready ? 1 : 0);
            }
        }
    }

    void aNewPodTravelsFromItsRevisionThroughTheQueue()
    {
        ClusterView view;
        const ClusterPicture& picture =
            show(view, sceneOfEvent(rolloutStory(4, 1), {"podReady", "v2"}));
        const PicturePod& pod = *picture.findPod(itemKey(ClusterItem::Pod, 0, 4));
        const auto passes = [&](ClusterItem item, int id, double share) {
            return inset(picture.findBox(itemKey(item, 0, id))->rect, -2)
                .contains(podInMotion(nullptr, &pod, share).rect.center());
        };
        QVERIFY(passes(ClusterItem::Revision, 1, 0));
        QVERIFY(passes(ClusterItem::Scheduler, 0, 0.35));
        QVERIFY(passes(ClusterItem::Node, 0, 1));
    }

    void aMovementIsTheSameBackwards()
    {
        const auto story = rolloutStory(4, 2);
        const Scene early = sceneAt(story, 1, Theme::light());
        const Scene late = sceneOfEvent(story, {"scaledDown", "", 2});
        ClusterView view;
        const auto between = [&](const Scene& from, Scene to, double blend) {
            to.from = from.now;
            to.blend = blend;
            show(view, to);
            return pictureOf(view);
        };
        QCOMPARE(between(early, late, 0.3), between(late, early, 0.7));
        QVERIFY(between(early, late, 0.3) != between(early, late, 0.6));
    }

    void aLostNodeLooksDeadAtOnce()
    {
        ClusterView view;
        const auto story = rolloutStory(4, 1, "- {at: 6, event: {nodeLost: node}}\n");
        const ClusterPicture& picture = show(view, sceneOfEvent(story, {"fault"}));
        const PictureBox& node = *picture.findBox(itemKey(ClusterItem::Node, 0, 0));
        QCOMPARE(node.outline, Theme::light().harm);
        QVERIFY(node.texts.front().text.startsWith("Down"));
        QVERIFY(std::ranges::all_of(picture.pods,
                                    [](const PicturePod& pod) { return pod.style.isHarm; }));
    }

    void aDimmedPodKeepsTheContrastOfItsText()
    {
        const auto story = rolloutStory(4, 1);
        ClusterView view;
        for (const Theme* theme : {&Theme::light(), &Theme::dark()}) {
            Scene scene = sceneOfEvent(story, {"podReady", "v2"});
            scene.theme = theme;
            scene.display = std::make_shared<const ChapterDisplay>(ChapterDisplay{
                .tracks = {0},
                .highlights = std::vector<PictureObject>{{0, SingletonObject::Service}}});
            for (const PicturePod& pod : show(view, scene).pods) {
                QVERIFY(pod.dimmedHue && *pod.dimmedHue != theme->hue(pod.style.hue));
                QVERIFY(contrastOf(*pod.dimmedHue, theme->onAccent) >= 4.5);
            }
        }
    }

    void aDimmedCardKeepsTheContrastOfItsText_data() { addBuiltIns(); }

    void aDimmedCardKeepsTheContrastOfItsText()
    {
        QFETCH(QString, name);
        const auto story = builtInStory(name);
        ClusterView view;
        for (const Theme* theme : {&Theme::light(), &Theme::dark()}) {
            for (const std::size_t step : variedSteps(*story)) {
                QCOMPARE(faintTextIn(show(view, sceneAt(story, step, *theme)), *theme), "");
            }
        }
    }

    void aPoolShowsTheSchedulersVerdicts()
    {
        const auto story = twoPoolStory(0);
        ClusterView view;
        Scene scene = sceneOfEvent(story, {"podBound", "v2"});
        QCOMPARE(show(view, scene).pools.size(), 2U);
        const Frame& last = story->track(0).trace.lastFrame();
        const QString winner = QString::fromStdString(last.nodes[*last.pods[PodId{4}].node].name());
        QVERIFY(wordsOf(view).contains(winner + " scores "));
        QVERIFY(wordsOf(view).contains("None fits: Insufficient cpu"));
        QCOMPARE(pictureFault(view), "");

        scene.display = std::make_shared<const ChapterDisplay>(
            ChapterDisplay{.tracks = {0}, .phase = SchedulingPhase::Filter});
        show(view, scene);
        QVERIFY(wordsOf(view).contains("30 of 30 fit"));
    }

    void theServiceWithTheFewestServingPodsIsTheOneNamed()
    {
        const auto story =
            twoPoolStory(0, "- {at: 100, run: \"kubectl set selector service outer app=none\"}\n");
        ClusterView view;
        const auto wiresIn = [](const ClusterPicture& picture) {
            return std::ranges::count(picture.wires, PictureLine::End::Request, &PictureLine::end);
        };
        QCOMPARE(wiresIn(show(view, sceneAt(story, 0, Theme::light()))), 4);
        QVERIFY(wordsOf(view).contains("Services inner, outer"));
        QCOMPARE(wiresIn(show(view, sceneAt(story, story->steps().size() - 1, Theme::light()))), 0);
        QVERIFY(wordsOf(view).contains("Service outer"));
        QVERIFY(wordsOf(view).contains("inner: 4 serving"));
    }

    void podsOfOneVersionAreToldApartByTheirDeployment()
    {
        const auto deployment = [](const QString& name) {
            return QString("- {apiVersion: apps/v1, kind: Deployment, metadata: {name: %1}, spec: "
                           "{selector: {matchLabels: {line: %1}}, template: {metadata: {labels: "
                           "{app: web, line: %1}}, spec: {containers: [{name: web, image: "
                           "'%1:v1'}]}}}}\n")
                .arg(name);
        };
        const QString service = "- {apiVersion: v1, kind: Service, metadata: {name: web}, spec: "
                                "{selector: {app: web}, ports: [{port: 80}]}}\n";
        const auto story = storyOf(
            ("objects:\n" + deployment("east") + deployment("west") + service).toStdString());
        ClusterView view;
        show(view, sceneAt(story, 0, Theme::light()));
        QVERIFY(wordsOf(view).contains("east v1") && wordsOf(view).contains("west v1"));
    }

    void theLabelOfAnArrowIsNotOnAnUnrelatedNode()
    {
        const auto story = twoPoolStory(1);
        ClusterView view;
        for (int height = 440; height <= 600; height += 20) {
            const Scene scene = sceneOfEvent(story, {"podCreated", "v2"});
            const ClusterPicture& picture = show(view, scene, {1280, height});
            QVERIFY(!picture.callouts.empty());
            for (const PictureBox& box : picture.boxes) {
                for (const PictureBox& label : picture.callouts) {
                    QVERIFY(box.key.item != ClusterItem::Node ||
                            !box.rect.contains(label.rect.center()));
                }
            }
        }
    }

    void aHealthyRolloutHasNoRed()
    {
        const auto story = rolloutStory(4, 1);
        ClusterView view;
        for (const std::size_t step : variedSteps(*story)) {
            show(view, sceneAt(story, step, Theme::light()));
            QVERIFY(std::ranges::none_of(textsOf(view), [](const DrawnText& text) {
                return text.colour == Theme::light().harm;
            }));
        }
    }

    void manyPodsBecomeDotsAndManyNodesAPool()
    {
        ClusterView view;
        for (const int tracks : {1, 4}) {
            const auto story = rolloutStory(200, tracks);
            QCOMPARE(std::ssize(show(view, sceneAt(story, 0, Theme::light())).pods), 200 * tracks);
            QCOMPARE(pictureFault(view), "");
        }
        QCOMPARE(show(view, sceneAt(manyNodesStory(1000, 200), 1, Theme::light())).pods.size(),
                 1000U);
        QVERIFY(wordsOf(view).contains("200 nodes") && wordsOf(view).contains("1,000 v1"));
        QCOMPARE(pictureFault(view), "");

        show(view, sceneAt(manyNodesStory(10'000, 5000), 1, Theme::light()));
        QVERIFY(wordsOf(view).contains("5,000 nodes") && wordsOf(view).contains("10,000 v1"));
        QCOMPARE(pictureFault(view), "");
    }

    void tracksOfDifferentKindsAreLevel()
    {
        ClusterView view;
        const ClusterPicture& picture =
            show(view, sceneAt(builtInStory("three-kinds"), 0, Theme::light()));
        std::set<int> tracks;
        std::set<double> tops;
        for (const PictureBox& box : picture.boxes) {
            if (box.key.item == ClusterItem::Node || box.key.item == ClusterItem::Place) {
                tracks.insert(box.key.track);
                tops.insert(box.rect.top());
            }
        }
        QCOMPARE(tracks.size(), 3U);
        QCOMPARE(tops.size(), 1U);
    }

    void withoutControlsNothingLooksAdjustable()
    {
        Scene scene = sceneAt(builtInStory("three-kinds"), 0, Theme::light());
        for (const bool showsControls : {true, false}) {
            ClusterView view;
            scene.showsControls = showsControls;
            const ClusterPicture& picture = show(view, scene);
            QCOMPARE(std::ranges::any_of(picture.boxes, &PictureBox::hasMenu), showsControls);
            QCOMPARE(std::ranges::any_of(textsIn(picture), &PlacedText::isAdjustable),
                     showsControls);
            QCOMPARE(!picture.handles.empty(), showsControls);
        }
    }

    void aLineSeparatesEachTrackFromTheNext()
    {
        ClusterView view;
        for (const int tracks : {1, 2, 3, 4}) {
            const ClusterPicture& picture =
                show(view, sceneAt(rolloutStory(4, tracks), 0, Theme::light()));
            QCOMPARE(std::ranges::count(picture.boxes, ClusterItem::Divider,
                                        [](const PictureBox& box) { return box.key.item; }),
                     tracks - 1);
        }
    }

    void whatElseActsOnARolloutIsDrawn_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("chapter");
        QTest::addColumn<QString>("words");
        QTest::newRow("a measurement") << "autoscaler-spike" << 3 << "CPU 150% of requests";
        QTest::newRow("a decision") << "autoscaler-spike" << 3 << "scale to 6";
        QTest::newRow("a node group") << "gpu-surge-buys-a-node" << 1 << "can add a node here";
        QTest::newRow("a new node") << "gpu-surge-buys-a-node" << 3 << "Provisioning, 3 min to go";
        QTest::newRow("a ReplicaSet's priority") << "preemption" << 2 << "priority 1000";
        QTest::newRow("a preemptor") << "preemption" << 4 << "Nominated";
        QTest::newRow("a container") << "sidecar-stops-first" << 3 << "proxy: exited";
        QTest::newRow("a load balancer") << "load-balancer-502s" << 3 << "3 registering";
        QTest::newRow("a gate") << "load-balancer-502s" << 5 << "Waiting for its gate";
    }

    void whatElseActsOnARolloutIsDrawn()
    {
        QFETCH(QString, name);
        QFETCH(int, chapter);
        QFETCH(QString, words);
        const auto story = builtInStory(name);
        ClusterView view;
        show(view, sceneOfChapter({.story = story}, playLesson(*story).chapters.at(chapter - 1)));
        QVERIFY2(wordsOf(view).contains(words), qPrintable(wordsOf(view)));
    }

    void aHiddenCauseOrBoundIsNotNamed()
    {
        const auto story = rolloutStory(4, 1, scriptEntry(6, "rollout pause deployment/web"));
        Scene scene = sceneAt(story, story->steps().size() - 1, Theme::light());
        ClusterView view;
        show(view, scene);
        QVERIFY(wordsOf(view).contains("Paused") && wordsOf(view).contains("at most 5"));
        scene.hideCause = scene.hideBounds = true;
        scene.now = std::make_shared<const Snapshot>(*story, scene.now->position, true);
        show(view, scene);
        for (const char* hidden : {"Paused", "web:v2", "at most 5"}) {
            QVERIFY2(!wordsOf(view).contains(hidden), hidden);
        }
    }
};

ROLLSCOPE_SUITE(TestClusterView)
#include "cluster_view_test.moc"
