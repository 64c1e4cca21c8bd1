#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/scheduler/daemon_placement.h"
#include "model/kubernetes/scheduler/default_plugins.h"
#include "model/simulation/analysis/resource_use.h"
#include "views/cluster/track_content.h"
#include "views/common/boxes.h"
#include "views/common/pod_glyph.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace rollscope::views {
namespace {

QStringList rejectionWordings(const FilterFailure& failure)
{
    QStringList wordings{qt(filterFailureTitle(failure))};
    if (const auto* room = std::get_if<InsufficientResources>(&failure)) {
        const std::string& resource = room->lacks.front().resource;
        wordings.append(resource == podsResource ? "Full" : "No " + qt(resourceNoun(resource)));
        wordings.append("Full");
    } else if (std::holds_alternative<UntoleratedTaint>(failure)) {
        wordings.append("Taint");
    } else if (std::holds_alternative<AntiAffinityConflict>(failure)) {
        wordings.append({"Anti-affinity", "Affinity"});
    }
    return wordings;
}

std::optional<Phrase> verdictOf(const TrackContent& content, NodeId node, const QFont& font)
{
    if (!content.attempt || !content.attempt->verdicts[node].examined) {
        return std::nullopt;
    }
    const Theme& theme = content.theme();
    const NodeVerdict& verdict = content.attempt->verdicts[node];
    if (verdict.filterFailure) {
        return Phrase{rejectionWordings(*verdict.filterFailure), font, theme.harm, Icon::Cross};
    }
    if (content.phase == SchedulingPhase::Filter || verdict.parts.empty()) {
        return Phrase{{"fits"}, font, theme.good, Icon::Tick};
    }
    const QString total = QString::number(verdict.total);
    return Phrase{{"score " + total, total},
                  font,
                  content.attempt->decision.node == node ? theme.accent : theme.dim};
}

/// The most important thing to say about a node. That it is down comes before any verdict.
std::optional<Phrase> nodeStatusOf(const TrackContent& content, const NodeState& node,
                                   const QFont& font)
{
    const Theme& theme = content.theme();
    if (node.unreachable) {
        return Phrase{{"Unreachable", "Down"}, font, theme.harm, Icon::Cross};
    }
    if (content.frame.isDown(node.id)) {
        return Phrase{{"Down, not noticed yet", "Down"}, font, theme.harm, Icon::Cross};
    }
    if (std::optional<Phrase> verdict = verdictOf(content, node.id, font)) {
        return verdict;
    }
    if (content.scene.hideCause) {
        return std::nullopt;
    }
    if (const auto* set = content.frame.focused().object->as<DaemonSet>();
        set != nullptr && eligibilityOf(daemonPodTemplate(*set->podTemplate)->placement,
                                        *node.object) == Eligibility::None) {
        return Phrase{{"Not selected"}, font, theme.dim};
    }
    if (node.draining || node.object->unschedulable) {
        return Phrase{{node.draining ? "Draining" : "Cordoned"}, font, theme.dim, Icon::Warning};
    }
    if (content.frame.nominatedPods.contains(node.id)) {
        return Phrase{{"Nominated"}, font, theme.accent};
    }
    if (!node.object->taints.empty()) {
        return Phrase{{"Tainted"}, font, theme.dim, Icon::Warning};
    }
    return std::nullopt;
}

/// The winner's score if it is in the pool, or else how many of the nodes that were tried fit.
std::optional<Phrase> poolVerdictOf(const TrackContent& content, const NodeGroup& pool,
                                    const QFont& font)
{
    if (!content.attempt) {
        return std::nullopt;
    }
    const Theme& theme = content.theme();
    int tried = 0;
    int fitting = 0;
    std::set<QString> reasons;
    for (const NodeId node : pool.nodes) {
        const NodeVerdict& verdict = content.attempt->verdicts[node];
        if (content.phase != SchedulingPhase::Filter && content.attempt->decision.node == node) {
            const QString name = qt(content.frame.nodes[node].name());
            const QString score = verdict.parts.empty()
                                      ? name + " fits"
                                      : name + " scores " + QString::number(verdict.total);
            return Phrase{{score, name}, font, theme.accent};
        }
        tried += verdict.examined ? 1 : 0;
        fitting += verdict.passed() ? 1 : 0;
        if (verdict.filterFailure) {
            reasons.insert(qt(filterFailureTitle(*verdict.filterFailure)));
        }
    }
    if (tried == 0) {
        return std::nullopt;
    }
    const bool triedAll = tried == std::ssize(pool.nodes);
    if (fitting == 0) {
        const QString none =
            triedAll ? "None fits" : "None of " + formatCount(tried) + " tried fits";
        const QString why = QStringList(reasons.begin(), reasons.end()).join(", ");
        return Phrase{{none + ": " + why, none}, font, theme.harm, Icon::Cross};
    }
    const QString verb = fitting == 1 ? " fits" : " fit";
    return Phrase{
        {formatCount(fitting) + " of " + formatCount(tried) + (triedAll ? "" : " tried") + verb,
         formatCount(fitting) + verb},
        font,
        theme.good,
        Icon::Tick};
}

/// As for a single node, nodes that are down come before any verdict.
std::optional<Phrase> poolStatusOf(const TrackContent& content, const NodeGroup& pool,
                                   const QFont& font)
{
    std::vector<NodeId> down;
    std::vector<NodeId> cordoned;
    for (const NodeId node : pool.nodes) {
        if (content.frame.isDown(node)) {
            down.push_back(node);
        } else if (content.frame.nodes[node].object->unschedulable) {
            cordoned.push_back(node);
        }
    }
    const auto wordings = [&](const std::vector<NodeId>& nodes, const QString& state) {
        QStringList words{formatCount(std::ssize(nodes)) + state};
        if (nodes.size() == 1) {
            words.prepend(qt(content.frame.nodes[nodes.front()].name()) + " is" + state);
        }
        return words;
    };
    if (!down.empty()) {
        return Phrase{wordings(down, " down"), font, content.theme().harm, Icon::Cross};
    }
    if (std::optional<Phrase> verdict = poolVerdictOf(content, pool, font)) {
        return verdict;
    }
    if (const auto coming = std::ranges::count_if(
            content.frame.upcomingNodes,
            [&](const UpcomingNode& node) {
                return node.object->allocatable ==
                       content.frame.nodes[pool.nodes.front()].object->allocatable;
            });
        coming > 0) {
        return Phrase{{formatCount(coming) + " more provisioning", '+' + formatCount(coming)},
                      font,
                      content.theme().accent};
    }
    if (!cordoned.empty() && !content.scene.hideCause) {
        return Phrase{wordings(cordoned, " cordoned"), font, content.theme().dim, Icon::Warning};
    }
    return std::nullopt;
}

/// The claims of the focus whose volumes this node can mount and some other node cannot.
QStringList claimsTiedTo(const Frame& frame, const NodeState& node)
{
    QStringList claims;
    for (const RevisionId id : frame.focused().revisions) {
        const PodTemplate& pod = *frame.revisions[id].podTemplate;
        for (const std::string& claim : pod.claims) {
            const PersistentVolume* volume = volumeOf(frame, claim, pod.namespaceName);
            const auto mounts = [&](const NodeState& each) {
                return canMount(*each.object, *volume);
            };
            if (volume && mounts(node) && !std::ranges::all_of(frame.nodes, mounts)) {
                claims << qt(claim);
            }
        }
    }
    claims.removeDuplicates();
    return claims;
}

/// What the Pod that is being scheduled would add to a node; 0 once it is bound.
Amount pendingRequest(const TrackContent& content, const std::string& resource)
{
    if (!content.attempt || content.frame.pods[content.attempt->pod].node) {
        return 0;
    }
    return requestOf(*content.frame.pods[content.attempt->pod].podTemplate, resource);
}

/// CPU is in millicores on a small node, as requests are, and otherwise in cores.
QString freeText(const std::string& resource, Amount free, Amount capacity)
{
    constexpr Amount smallNode = 8000;
    if (resource != cpuResource || free == 0) {
        return qt(quantityText(resource, free));
    }
    return capacity <= smallNode || free < 1000
               ? QString("%1m").arg(free)
               : QString::number(std::floor(inWholeUnits(resource, free) * 10) / 10);
}

/// A cell for each device, filled like the Pod that holds it.
void addDevices(ClusterPicture& picture, const TrackContent& content, const NodeState& node,
                const QRectF& bar, int devices)
{
    std::map<int, PodStyle> holders;
    for (const PodId id : node.pods) {
        const Pod& pod = content.frame.pods[id];
        for (const int device : content.plan.devicesOfPod[id]) {
            holders[device] =
                content.plan.isOwn(content.frame, pod) ? styleOf(content.frame, pod) : PodStyle();
        }
    }
    const double pitch = std::min((bar.width() + 3) / devices, 46.0);
    for (int device = 0; device < devices; ++device) {
        const auto holder = holders.find(device);
        picture.boxes.push_back(
            {.key = content.key(ClusterItem::Bar, node.id, 100 + device),
             .parent = content.cardKey(node.id),
             .rect = {bar.left() + device * pitch, bar.top(), pitch - 3, bar.height()},
             .radius = 4,
             .fill = content.theme().soft,
             .outline = content.theme().tint(content.theme().dim, 0.35),
             .style = holder == holders.end() ? std::nullopt : std::optional(holder->second)});
    }
}

void addResourceBar(ClusterPicture& picture, PictureBox& card, const TrackContent& content,
                    const NodeGroup& group, std::size_t index, QRectF row)
{
    const Theme& theme = content.theme();
    const std::string& resource = content.plan.resources[index];
    Amount capacity = 0;
    Amount used = 0;
    for (const NodeId id : group.nodes) {
        capacity += content.frame.nodes[id].object->allocatable.of(resource);
        used += content.frame.nodes[id].used(resource);
    }
    const QFont font = textFont(clusterTextSize);
    const double width = row.width();
    const auto labelOf = [](const std::string& name) {
        return name.starts_with(migPrefix)
                   ? "MIG"
                   : (name == podsResource ? "Pods" : qt(resourceNoun(name)));
    };
    double labelWidth = 0;
    for (const std::string& each : content.plan.resources) {
        labelWidth = std::max(labelWidth, textWidth(labelOf(each), font) + 8);
    }
    if (labelWidth + 34 <= width) {
        QRectF label = cutLeft(row, labelWidth);
        addPhrase(card, label, {{labelOf(resource)}, font, theme.dim});
    }
    if (width >= 330 || (capacity == 0 && row.width() >= 40)) {
        const Amount free = std::max<Amount>(capacity - used, 0);
        QRectF end = cutRight(row, capacity == 0 ? row.width() : 104);
        const QString amount = freeText(resource, free, capacity);
        addPhrase(card, end,
                  {capacity == 0 ? QStringList{"none"} : QStringList{amount + " free", amount},
                   font, theme.dim},
                  capacity == 0 ? Qt::AlignLeft : Qt::AlignRight);
    }
    if (capacity == 0) {
        return;
    }
    QRectF bar = centred(row, row.width(), 16);
    const NodeId first = group.nodes.front();
    if (index == 0 && isExtendedResource(resource) && group.nodes.size() == 1 &&
        capacity <= maxDrawnDevices && bar.width() / static_cast<double>(capacity) >= 12) {
        addDevices(picture, content, content.frame.nodes[first], bar, static_cast<int>(capacity));
        return;
    }
    // The bar leaves room on its right for a request that does not fit.
    const double limit = bar.right();
    bar.setWidth(bar.width() * 0.85);
    const auto x = [&](Amount amount) {
        return std::min(bar.left() + bar.width() * static_cast<double>(amount) /
                                         static_cast<double>(capacity),
                        limit);
    };
    const auto add = [&](ClusterItem item, Amount from, Amount to,
                         const QColor& fill) -> PictureBox& {
        return picture.boxes.emplace_back(
            PictureBox{.key = content.key(item, first, static_cast<int>(index)),
                       .parent = card.key,
                       .rect = {x(from), bar.top(), x(to) - x(from), bar.height()},
                       .radius = 4,
                       .fill = fill});
    };
    add(ClusterItem::Bar, 0, capacity, theme.soft);
    add(ClusterItem::BarUsed, 0, used, theme.tint(theme.dim, 0.62));
    // A Pod has to fit on one node, so the sum over a pool says nothing about its request.
    if (const Amount request = pendingRequest(content, resource);
        request > 0 && group.nodes.size() == 1) {
        PictureBox& box = add(ClusterItem::BarRequest, used, used + request, Qt::transparent);
        const Pod& pod = content.frame.pods[content.attempt->pod];
        box.isHarm = used + request > capacity;
        box.outline = box.isHarm ? theme.harm : theme.hue(hueOf(content.frame, pod));
        box.outlineWidth = 2;
        box.isDashed = true;
    }
}

/// Whether another workload in the picture has a revision with the same label.
bool isVersionShared(const TrackContent& content, const Revision& revision)
{
    const Frame& frame = content.frame;
    return std::ranges::any_of(content.plan.workloads, [&](const RevisionColumns& other) {
        return other.workload != revision.owner && frame.workloads.contains(other.workload) &&
               std::ranges::any_of(frame.workloads[other.workload].revisions, [&](RevisionId id) {
                   return frame.revisions[id].version.label == revision.version.label;
               });
    });
}

/// Makes a Pod's shape. Its words are worked out only if they can be seen.
PicturePod picturePodOf(const TrackContent& content, const Pod& pod)
{
    const Frame& frame = content.frame;
    const ClusterLayout& layout = content.layout;
    PicturePod shape{.key = content.key(ClusterItem::Pod, pod.id),
                     .rect = layout.rectOf(pod, content.plan),
                     .queued = layout.queue.rect(content.plan.queueSlotOfPod[pod.id]),
                     .isBound = pod.node.has_value(),
                     .isOther = !content.plan.isOwn(frame, pod)};
    shape.origin = centred(shape.queued, 0, 0);
    const std::optional<NodeId> node = drawnNodeOf(pod);
    if (pod.slot.node || !layout.places.empty()) {
        shape.queued = shape.rect;
    }
    const double gap = !layout.places.empty()
                           ? layout.nodeGap
                           : (node ? layout.cardOf(*node).pods : layout.queue).gap;
    shape.ringOffset = std::clamp(gap / 2 - 1.5, 1.5, 4.5);
    if (podDetailFor(shape.rect.size()) < PodDetail::Version) {
        shape.style = styleOf(frame, pod);
    } else {
        const PodLook look = lookOf(frame, pod, frame.now);
        shape.style = look.style;
        shape.details = podDetailLines(content, pod);
        shape.progress = look.progress.value_or(0);
        shape.status = look.status;
        shape.status.append(look.style.isHarm                         ? "Failing"
                            : look.style.fill == PodFill::Terminating ? "Stopping"
                                                                      : look.status.last());
        if (pod.node && frame.isDown(*pod.node) && pod.isActive()) {
            shape.status = {pod.ready ? "Ready, but lost" : "Not Ready", "Lost"};
        } else if (pod.stage() == PodStage::Ready &&
                   requestResultOf(frame, pod) == Answer::Errors) {
            shape.status = {"Ready, but failing", "Ready, failing", "Failing"};
        } else if (look.style.isHarm && pod.restarts() > 0 && look.status.size() > 1) {
            const QString restarts =
                QString(pod.restarts() == 1 ? "%1 restart" : "%1 restarts").arg(pod.restarts());
            shape.status.insert(1, restarts);
        }
        if (shape.isOther) {
            shape.titles = {pod.owner ? qt(frame.workloads[frame.ownerOf(pod)->owner].name())
                                      : look.name,
                            "other"};
            if (look.style.fill == PodFill::Ready && !look.style.isHarm) {
                shape.status = {"other Pod", "other"};
            }
        } else {
            const int number = frame.ownerOf(pod)->number;
            shape.titles = {look.version, QString("rev %1").arg(number),
                            QString("r%1").arg(number)};
            if (isVersionShared(content, *frame.ownerOf(pod))) {
                const QString owner = qt(frame.workloads[frame.ownerOf(pod)->owner].name());
                shape.titles = QStringList{owner + ' ' + look.version, owner} + shape.titles;
            }
            if (pod.slot.ordinal && layout.places.empty()) {
                shape.titles.prepend(look.name + ' ' + look.version);
            }
            shape.name =
                content.shows(ViewPart::Names) && !pod.slot.ordinal ? look.name : QString();
        }
    }
    if (pod.node && frame.isDown(*pod.node) && pod.isActive()) {
        shape.style.isHarm = true;
    }
    if (shape.isOther) {
        shape.style.hue = -1;
    }
    return shape;
}

struct StyleCount {
    int pods = 0;
    QString version;
};

using StyleCounts = std::map<PodStyle, StyleCount>;

/// "750 v1 ready", "250 v2 starting" and so on, with shorter words if they do not all fit.
void addPodCounts(PictureBox& card, const TrackContent& content, const StyleCounts& counts,
                  QRectF row)
{
    const QFont font = textFont(clusterTextSize, QFont::DemiBold);
    std::vector<Phrase> phrases;
    double width = 0;
    for (const auto& [style, count] : counts) {
        const QString number = formatCount(count.pods) + ' ';
        phrases.push_back(
            {{number + count.version + ' ' + podStateLabel(style),
              number + (style == PodStyle{style.hue} ? count.version : podStateLabel(style))},
             font,
             style.isHarm ? content.theme().harm : content.theme().hue(style.hue)});
        width += widthOf(phrases.back(), phrases.back().wordings.first()) + 20;
    }
    for (Phrase& phrase : phrases) {
        if (width > row.width() + 20) {
            phrase.wordings.removeFirst();
        }
        addPhrase(card, row, phrase);
        cutLeft(row, 10);
    }
}

/// For Pods that are too many to draw: a bar with a part for each style.
void addCountBar(ClusterPicture& picture, const TrackContent& content, const ItemKey& card,
                 const StyleCounts& counts, const PodGrid& grid)
{
    QRectF rest = grid.room;
    rest.setTop(std::max(rest.top(), rest.bottom() - 64));
    const double unit = rest.width() / (grid.columns * grid.rows);
    for (const auto& [style, count] : counts) {
        const int index =
            style.hue * 10 + static_cast<int>(style.fill) * 2 + (style.isHarm ? 1 : 0);
        picture.boxes.push_back({.key = content.key(ClusterItem::PodCount, card.id, index),
                                 .parent = card,
                                 .rect = cutLeft(rest, count.pods * unit),
                                 .radius = 3,
                                 .style = style});
    }
}

/// The room in a card's header between its title and its status.
QRectF freePartOf(const QRectF& header, const PictureBox& card)
{
    constexpr double spacing = 16;
    QRectF free = header;
    for (const PlacedText& text : card.texts) {
        if (!header.contains(text.box.center())) {
            continue;
        }
        if (text.box.left() < header.left() + 1) {
            free.setLeft(text.box.right() + spacing);
        } else {
            free.setRight(text.box.left() - spacing);
        }
    }
    return free;
}

void addPodsOf(ClusterPicture& picture, PictureBox& card, const TrackContent& content,
               const NodeGroup& group, const NodeLayout& layout)
{
    const Frame& frame = content.frame;
    const bool isCounted = layout.pods.detail() == PodDetail::Counted;
    // A single node's status line is for its status first.
    const bool hasCounts =
        content.layout.isPooled || (layout.pods.detail() < PodDetail::Version &&
                                    std::ranges::none_of(card.texts, [&](const PlacedText& text) {
                                        return layout.statusLine.contains(text.box.center());
                                    }));
    StyleCounts counts;
    int others = 0;
    for (const NodeId node : group.nodes) {
        for (const PodId id : frame.nodes[node].pods) {
            const Pod& pod = frame.pods[id];
            const bool isOwn = content.plan.isOwn(frame, pod);
            if (!isOwn && content.layout.grouping->mergesOthers) {
                ++others;
                continue;
            }
            if (!isCounted) {
                addPod(picture, content, pod, ClusterItem::Node);
            }
            if (isOwn && hasCounts) {
                StyleCount& count =
                    counts[isCounted ? styleOf(frame, pod) : picture.pods.back().style];
                if (++count.pods == 1) {
                    count.version = qt(versionOf(frame, pod));
                }
            }
        }
    }
    if (isCounted) {
        addCountBar(picture, content, card.key, counts, layout.pods);
    } else if (others > 0) {
        const QRectF rect = layout.pods.rect(0);
        picture.pods.push_back({.key = content.key(ClusterItem::Pod, -1, card.key.id),
                                .rect = rect,
                                .origin = centred(rect, 0, 0),
                                .queued = rect,
                                .isBound = true,
                                .isOther = true,
                                .titles = {formatCount(others)},
                                .status = {others == 1 ? "other Pod" : "other Pods", "other"}});
    }
    if (layout.pods.detail() < PodDetail::ShortStatus) {
        addPodCounts(card, content, counts,
                     layout.statusLine.isEmpty() && content.layout.isPooled
                         ? freePartOf(layout.header, card)
                         : layout.statusLine);
    }
}

void addNodeCard(ClusterPicture& picture, const TrackContent& content, const NodeGroup& group,
                 const NodeLayout& layout)
{
    const Theme& theme = content.theme();
    const NodeState& first = content.frame.nodes[group.nodes.front()];
    const bool isSingle = group.nodes.size() == 1;
    PictureBox card{.key = content.cardKey(first.id), .rect = layout.card};
    if (content.shows(ViewPart::Nodes)) {
        card = content.card(card.key, layout.card);
        const double size =
            layout.header.height() >= 30 && layout.card.width() >= 220 ? 18 : clusterTextSize;
        const QFont font = textFont(size, QFont::DemiBold);
        const QString count = formatCount(std::ssize(group.nodes)) + " nodes";
        QStringList titles{qt(group.name), qt(group.name).section('.', 0, 0)};
        if (!isSingle) {
            titles = group.name.empty() || content.layout.nodes.size() == 1
                         ? QStringList{count}
                         : QStringList{qt(group.name) + " · " + count, count};
        }
        const std::optional<Phrase> status =
            isSingle ? nodeStatusOf(content, first, font) : poolStatusOf(content, group, font);
        QRectF header = layout.header;
        QRectF statusLine = content.layout.isPooled ? QRectF() : layout.statusLine;
        if (status && !statusLine.isEmpty()) {
            addPhrase(card, statusLine, *status);
        } else if (status) {
            QRectF end = header;
            cutLeft(end,
                    std::min(textWidth(titles.last(), font) + 8, end.width() - iconAdvance(font)));
            if (!addPhrase(card, end, *status, Qt::AlignRight).isEmpty()) {
                header.setRight(card.texts.back().box.left() - 2);
            }
        }
        if (const QStringList words = qt(group.name).split('-');
            isSingle && words.size() == 2 && words.last().toInt() > 0) {
            titles << words.last();
        }
        addPhrase(card, header, {titles, font, theme.ink, std::nullopt, true});
        if (const QString claims = claimsTiedTo(content.frame, first).join(", ");
            isSingle && !claims.isEmpty() && !content.scene.hideCause) {
            addPhrase(card, header,
                      {{"can mount " + claims, claims}, textFont(clusterTextSize), theme.dim});
        }
        if (isSingle && content.frame.isDown(first.id)) {
            card.fill = theme.tint(theme.harm, 0.07);
            card.outline = theme.harm;
            card.outlineWidth = 2;
            card.isDashed = card.isHarm = true;
        }
        for (std::size_t index = 0; index < layout.bars.size(); ++index) {
            if (content.shows(ViewPart::Resources) && !content.scene.hideCause) {
                addResourceBar(picture, card, content, group, index, layout.bars[index]);
            }
        }
        HitArea target{.rect = layout.card,
                       .selection = Selection{content.snapshot.track, first.id},
                       .tip = (isSingle ? "Node " : "") + titles.first() +
                              (status ? '\n' + status->wordings.first() : QString()),
                       .group = content.focusGroup(ClusterItem::Node)};
        if (!isSingle) {
            picture.pools.push_back({*target.selection, group.nodes});
        }
        picture.targets.push_back(std::move(target));
    }
    addPodsOf(picture, card, content, group, layout);
    picture.boxes.push_back(std::move(card));
}

/// Outlines the slots of the Pods that have gone in this step, so that its arrow points at
/// something.
void addGonePods(ClusterPicture& picture, const TrackContent& content)
{
    for (const StepAction& action : content.cause.actions) {
        for (const ItemKey& key : action.to) {
            const PodId id{key.id};
            if (key.item != ClusterItem::Pod || !content.frame.pods.contains(id) ||
                !content.frame.pods[id].gone) {
                continue;
            }
            const Pod& pod = content.frame.pods[id];
            const QRectF rect = content.layout.rectOf(pod, content.plan);
            if (podDetailFor(rect.size()) < PodDetail::Version ||
                std::ranges::count(picture.pods, rect, &PicturePod::rect) > 0) {
                continue;
            }
            PictureBox box{.key = content.key(ClusterItem::GonePod, id),
                           .parent = key,
                           .rect = rect,
                           .radius = podRadius(rect),
                           .outline = content.theme().tint(content.theme().dim, 0.35),
                           .outlineWidth = 1.5};
            QRectF row = inset(rect, 3, 0);
            const QString title = qt(pod.owner ? versionOf(content.frame, pod) : pod.name);
            addPhrase(box, row,
                      {{title + " has gone", title + " gone", "gone"},
                       textFont(clusterTextSize),
                       content.theme().dim},
                      Qt::AlignHCenter);
            picture.boxes.push_back(std::move(box));
        }
    }
}

} // namespace

void addPod(ClusterPicture& picture, const TrackContent& content, const Pod& pod, ClusterItem row)
{
    PicturePod shape = picturePodOf(content, pod);
    if (const Revision* revision = content.frame.ownerOf(pod)) {
        if (const PictureBox* owner = picture.findBox(
                revision->isReplicaSet ? content.key(ClusterItem::Revision, revision->id)
                                       : content.key(ClusterItem::Workload, revision->owner))) {
            shape.origin = centred(owner->rect, 0, 0).translated(0, owner->rect.height() / 2);
        }
    }
    picture.targets.push_back(
        {.rect = shape.rect,
         .selection = Selection{content.snapshot.track, pod.id},
         .group = content.focusGroup(row),
         .takesFocus = podDetailFor(shape.rect.size()) >= PodDetail::Version});
    picture.pods.push_back(std::move(shape));
}

void addNodeCards(ClusterPicture& picture, const TrackContent& content)
{
    const Frame& frame = content.frame;
    const ClusterLayout& layout = content.layout;
    // A Pod that was deleted while Pending has left the queue, but has not gone yet.
    for (const Pod& pod : frame.pods) {
        if (!pod.gone && !pod.node && layout.places.empty() &&
            (pod.slot.node ? layout.cardOf(*pod.slot.node).pods : layout.queue).detail() >
                PodDetail::Counted &&
            (!pod.slot.node || content.plan.isOwn(frame, pod) || !layout.grouping->mergesOthers)) {
            addPod(picture, content, pod, ClusterItem::Scheduler);
        }
    }
    for (std::size_t index = 0; index < layout.nodes.size(); ++index) {
        const NodeGroup& group = layout.grouping->groups[index];
        if (const NodeGroup present = group.presentIn(frame); present.nodes.empty()) {
            addAbsentNodeCard(picture, content, group.nodes.front(), layout.nodes[index].card);
        } else {
            addNodeCard(picture, content, present, layout.nodes[index]);
        }
    }
    addPlaceCards(picture, content);
    addGonePods(picture, content);
}

} // namespace rollscope::views
