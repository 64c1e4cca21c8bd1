#include "app/stage/console/picture_menus.h"

#include "app/common/widgets/action_id.h"
#include "app/common/widgets/controls.h"
#include "views/cluster/cluster_view.h"
#include "views/common/text.h"

#include <QMenu>
#include <QWidgetAction>

#include <algorithm>
#include <functional>
#include <ranges>

namespace rollscope::app {
namespace {

/// One item of a menu: a change that can be made in a track or in its copy.
struct MenuChange {
    QString label;
    std::function<void(std::size_t track)> make;
    bool isPossible = true;
};

std::vector<MenuChange> menuChangesOf(PlayheadEdits& edits,
                                      const std::vector<Intervention>& offered)
{
    std::vector<MenuChange> changes;
    changes.reserve(offered.size());
    for (const Intervention& each : offered) {
        changes.push_back(
            {qt(each.label), [&edits, each](std::size_t track) { edits.intervene(each, track); }});
    }
    return changes;
}

/// The frame in which a change at the playhead would be made.
Frame frameForChange(const Scene& scene, int track)
{
    return scene.story->frame(track, scene.story->positionAt(scene.now->position.time));
}

/// A line that cannot be chosen. It is a label, because a disabled item is too faint to read.
void addMenuRemark(QMenu& menu, const QString& text, const char* role, const Look& look)
{
    QLabel* label = plainLabel(text.simplified(), role);
    label->setContentsMargins(look.margins(12, 5));
    auto* line = new QWidgetAction(&menu);
    line->setText(withLiteralAmpersands(label->text()));
    line->setDefaultWidget(label);
    line->setEnabled(false);
    menu.addAction(line);
}

QMenu* menuWithHeading(PaintedView& view, int track, QString heading)
{
    const Story& story = *view.scene().story;
    if (story.trackCount() > 1) {
        heading += " in “" + qt(story.track(track).trace.track().name) + "”";
    }
    auto* menu = new QMenu(view.window());
    menu->setObjectName("interventions");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addMenuRemark(*menu, heading, "strong", lookOf(view));
    menu->addSeparator();
    return menu;
}

/// Lists the changes, and lists them again in a submenu that makes them in a copy of the track.
void addMenuChanges(QMenu& menu, const Scene& scene, PlayheadEdits& edits, int track,
                    const std::vector<MenuChange>& changes)
{
    const auto original = static_cast<std::size_t>(track);
    for (const MenuChange& change : changes) {
        withId(ActionId::Intervene, menu.addAction(withLiteralAmpersands(change.label), &edits,
                                                   [change, original] { change.make(original); }))
            ->setEnabled(change.isPossible);
    }
    if (changes.empty() || scene.hideCause) {
        return;
    }
    menu.addSeparator();
    QMenu* beside =
        withId(ActionId::InterveneBesideMenu, menu.addMenu("Keep the old result &beside it"));
    beside->setEnabled(scene.story->trackCount() < limits::tracks);
    for (const MenuChange& change : changes) {
        withId(ActionId::InterveneBeside,
               beside->addAction(
                   withLiteralAmpersands(change.label), &edits,
                   [&edits, change, original] { edits.changeCopy(original, change.make); }))
            ->setEnabled(change.isPossible);
    }
}

QMenu* changeMenu(PaintedView& view, PlayheadEdits& edits, int track, const QString& heading,
                  const std::vector<MenuChange>& changes)
{
    QMenu* menu = menuWithHeading(view, track, heading);
    addMenuChanges(*menu, view.scene(), edits, track, changes);
    return menu;
}

void addInspectItem(QMenu& menu, ViewStack& views, const Selection& subject)
{
    withId(ActionId::Inspect,
           menu.addAction("&Inspect", &views, [&views, subject] { views.setSelection(subject); }));
}

/// Null for a revision, which has no menu.
QMenu* objectMenu(PaintedView& view, PlayheadEdits& edits, const Selection& subject)
{
    const Frame& names = view.scene().story->track(subject.track).trace.lastFrame();
    const Frame frame = frameForChange(view.scene(), subject.track);
    std::string heading;
    std::vector<Intervention> offered;
    if (const auto* pod = std::get_if<PodId>(&subject.object)) {
        heading = names.pods[*pod].name;
        offered = possibleInterventions(frame, *pod);
    } else if (const auto* node = std::get_if<NodeId>(&subject.object)) {
        heading = names.nodes[*node].name();
        offered = possibleInterventions(frame, *node);
    } else {
        return nullptr;
    }
    heading += (offered.empty() ? " is not there at " : " at ") + clockText(frame.now);
    return changeMenu(view, edits, subject.track, qt(heading), menuChangesOf(edits, offered));
}

/// A submenu for each of a pool's nodes: first those that are down or cordoned, then the fullest.
QMenu* poolMenu(PaintedView& view, PlayheadEdits& edits, ViewStack& views, NodePool pool)
{
    constexpr std::ptrdiff_t mostListed = 10;
    const int track = pool.first.track;
    const Frame frame = frameForChange(view.scene(), track);
    const auto stateOf = [&](NodeId node) -> QString {
        const bool isCordoned = frame.nodes[node].object->unschedulable && !view.scene().hideCause;
        return frame.isDown(node) ? ", down" : (isCordoned ? ", cordoned" : "");
    };
    std::ranges::stable_sort(pool.nodes, std::greater(), [&](NodeId node) {
        return std::pair(!stateOf(node).isEmpty(), frame.nodes[node].pods.size());
    });
    const std::ptrdiff_t count = std::ssize(pool.nodes);
    QMenu* menu =
        menuWithHeading(view, track, formatCount(count) + " nodes at " + qt(clockText(frame.now)));
    for (const NodeId node : pool.nodes | std::views::take(mostListed)) {
        const std::ptrdiff_t pods = std::ssize(frame.nodes[node].pods);
        QMenu* ofNode =
            menu->addMenu(withLiteralAmpersands(qt(frame.nodes[node].name())) + " (" +
                          formatCount(pods) + (pods == 1 ? " Pod" : " Pods") + stateOf(node) + ')');
        addMenuChanges(*ofNode, view.scene(), edits, track,
                       menuChangesOf(edits, possibleInterventions(frame, node)));
        addInspectItem(*ofNode, views, {track, node});
    }
    if (count > mostListed) {
        addMenuRemark(*menu, "The Scheduler view has the rest", "dim", lookOf(view));
    }
    return menu;
}

/// The menu of a Pod, a node or a pool in the Cluster view, where a click does not select.
QMenu* clusterMenu(ClusterView& view, PlayheadEdits& edits, ViewStack& views,
                   const Selection& subject)
{
    const std::vector<NodePool>& pools = view.picture().pools;
    if (const auto pool = std::ranges::find(pools, subject, &NodePool::first);
        pool != pools.end()) {
        return poolMenu(view, edits, views, *pool);
    }
    QMenu* menu = objectMenu(view, edits, subject);
    if (menu) {
        addInspectItem(*menu, views, subject);
    }
    return menu;
}

QMenu* settingMenu(PaintedView& view, PlayheadEdits& edits, const SettingHandle& handle)
{
    std::vector<MenuChange> changes;
    for (const int by : {1, -1}) {
        const SettingChange change = SettingChange::of(handle, by);
        const QString refusal = change.refusal();
        changes.push_back(
            {refusal.isEmpty() ? change.text() : refusal,
             [&edits, change](std::size_t track) { edits.changeSetting(change, track); },
             refusal.isEmpty()});
    }
    return changeMenu(view, edits, handle.track, SettingChange::of(handle, 0).text(), changes);
}

void connectClusterControls(ClusterView& view, PlayheadEdits& edits, Playback& playback)
{
    QObject::connect(&view, &ClusterView::settingRequested, &edits,
                     [&edits](const SettingChange& change, bool isBeside) {
                         const auto make = [&edits, change](std::size_t track) {
                             edits.changeSetting(change, track);
                         };
                         const auto track = static_cast<std::size_t>(change.track);
                         isBeside ? edits.changeCopy(track, make) : make(track);
                     });
    QObject::connect(
        &view, &ClusterView::settingMenuRequested, &edits,
        [&view, &edits, &playback](const SettingHandle& handle, const QPoint& onScreen) {
            playback.pause();
            settingMenu(view, edits, handle)->popup(onScreen);
        });
    QObject::connect(
        &view, &ClusterView::imageMenuRequested, &edits,
        [&view, &edits, &playback](int track, WorkloadId workload, const QPoint& onScreen) {
            playback.pause();
            const Frame frame = frameForChange(view.scene(), track);
            const Frame& names = view.scene().story->track(track).trace.lastFrame();
            changeMenu(view, edits, track,
                       qt(names.workloads[workload].name() + " at " + clockText(frame.now)),
                       menuChangesOf(edits, possibleInterventions(frame, workload)))
                ->popup(onScreen);
        });
}

} // namespace

void connectPictureMenus(PaintedView& view, PlayheadEdits& edits, ViewStack& views,
                         Playback& playback)
{
    auto* cluster = qobject_cast<ClusterView*>(&view);
    QObject::connect(&view, &PaintedView::menuRequested, &edits,
                     [&view, &edits, &views, &playback, cluster](const Selection& subject,
                                                                 const QPoint& onScreen) {
                         playback.pause();
                         QMenu* menu = cluster ? clusterMenu(*cluster, edits, views, subject)
                                               : objectMenu(view, edits, subject);
                         if (menu) {
                             menu->popup(onScreen);
                         }
                     });
    if (cluster) {
        connectClusterControls(*cluster, edits, playback);
    }
}

} // namespace rollscope::app
