#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/limit_range.h"
#include "views/cluster/track_content.h"
#include "views/common/boxes.h"
#include "views/common/text.h"

#include <algorithm>
#include <map>

namespace rollscope::views {
namespace {

constexpr double twoLineHeight = 56;

QFont cardTitleFont(const QRectF& card)
{
    return textFont(card.width() < 400 || card.height() < twoLineHeight ? 18 : 20, QFont::Bold);
}

/// The upper and lower line of a card, around its middle.
std::pair<QRectF, QRectF> twoLinesIn(const QRectF& room)
{
    const double pitch = std::clamp(room.height() / 2 - 6, 19.0, 28.0);
    QRectF rest = centred(room, room.width(), 2 * pitch);
    const QRectF upper = cutTop(rest, pitch);
    return {upper, rest};
}

/// "api:v2" of "registry.example/team/api:v2".
QString shortImage(const WorkloadObject& object)
{
    return qt(object.podTemplate->mainContainer().image).section('/', -1);
}

/// The hue of a workload's template. Just after a change, that of the revision about to be made.
int templateHue(const TrackContent& content, const Workload& workload)
{
    if (workload.current) {
        return content.frame.revisions[*workload.current].version.hue;
    }
    for (const Revision& revision : content.played().trace.lastFrame().revisions) {
        if (revision.owner == workload.id && !content.frame.revisions.contains(revision.id)) {
            return revision.version.hue;
        }
    }
    return -1;
}

QStringList imageWordings(const TrackContent& content, const Workload& workload)
{
    if (content.scene.hideCause) {
        return {"template"};
    }
    const QString image = shortImage(*workload.object);
    const QString tag = image.section(':', -1);
    QStringList wordings{"image: " + image, image, tag};
    const WorkloadWritten* release = content.cause.release;
    if (release && release->workload == workload.id && release->previous) {
        if (const QString former = shortImage(*release->previous); former != image) {
            wordings = {former + " → " + image, former.section(':', -1) + " → " + tag, tag};
        }
    }
    return wordings;
}

/// Adds the image at the right of a row, as a button, and removes its room from the row. It is
/// shortened, down to its tag, to leave room for the title.
void addImage(ClusterPicture& picture, const TrackContent& content, const Workload& workload,
              QRectF& row, double titleWidth)
{
    constexpr double padding = 11;
    constexpr double menuArrowRoom = 14;
    const QColor hue = content.theme().hue(templateHue(content, workload));
    const Phrase phrase{imageWordings(content, workload),
                        monoFont(row.width() < 450 ? clusterTextSize : 17, QFont::DemiBold),
                        content.theme().ink, std::nullopt, true};
    const bool hasMenu = content.isEditable();
    const double arrowRoom = hasMenu ? menuArrowRoom : 0;
    const double frame = 2 * padding + arrowRoom;
    const double least = std::min(widthOf(phrase, phrase.wordings.last()), row.width() * 0.3);
    const double most =
        std::max(std::min(row.width() * 0.5, row.width() - titleWidth - 12) - frame, least);
    const double width =
        std::min(widthOf(phrase, firstThatFits(phrase.wordings, phrase.font, most)), most);
    const QRectF slot = cutRight(row, std::max(width, 0.0) + frame);
    cutRight(row, 10);
    PictureBox box{.key = content.key(ClusterItem::Image, workload.id),
                   .parent = content.key(ClusterItem::Workload, workload.id),
                   .rect = centred(slot, slot.width(), std::clamp(slot.height() - 12, 26.0, 42.0)),
                   .radius = 9,
                   .fill = paleFill(content.theme(), hue, 0.14),
                   .outline = hue,
                   .outlineWidth = 2,
                   .hasMenu = hasMenu};
    QRectF inside = inset(box.rect, padding - 1, 0);
    cutRight(inside, arrowRoom);
    addPhrase(box, inside, phrase, Qt::AlignHCenter);
    if (hasMenu) {
        picture.imageButtons.push_back({content.snapshot.track, workload.id, box.rect,
                                        qt(workload.object->podTemplate->mainContainer().image)});
    }
    picture.boxes.push_back(std::move(box));
}

std::optional<Phrase> alertOf(const TrackContent& content, const Workload& workload)
{
    const Theme& theme = content.theme();
    const QFont font = textFont(clusterTextSize, QFont::DemiBold);
    if (workload.isPastDeadline()) {
        return Phrase{{"Deadline exceeded", "Stalled"}, font, theme.harm, Icon::Cross};
    }
    if (content.scene.hideCause) {
        return std::nullopt;
    }
    if (workload.refusedRelease || workload.revisionRefusal()) {
        return Phrase{{"Release refused", "Refused"}, font, theme.harm, Icon::Cross};
    }
    if (workload.isHeld() && !workload.object->paused) {
        return Phrase{{workload.wait == RolloutWait::Partition ? "Held at the partition"
                                                               : "Waits for deletions",
                       "Held"},
                      font,
                      theme.accent};
    }
    if (workload.object->paused) {
        return Phrase{{"Paused"}, font, theme.accent};
    }
    return std::nullopt;
}

/// One part of the line under a workload's name.
struct SettingText {
    QString text;
    std::optional<WorkloadSetting> setting;
};

/// For a StatefulSet or a DaemonSet.
std::vector<std::vector<SettingText>> updateLines(const TrackContent& content,
                                                  const WorkloadObject& object, SettingText size)
{
    const Bounds bounds = object.bounds();
    if (!object.isScalable()) {
        size = {QString(bounds.replicas == 1 ? "%1 node" : "%1 nodes").arg(bounds.replicas)};
    }
    const SettingText strategy{qt(object.strategyType())};
    if (object.strategy == Strategy::OnDelete || content.scene.hideBounds ||
        content.scene.hideCause) {
        return {{size, strategy}, {size}};
    }
    SettingText rule{bounds.surge > 0 ? QString("maxSurge %1").arg(bounds.surge)
                                      : QString("maxUnavailable %1").arg(bounds.unavailable)};
    if (const auto* set = object.as<StatefulSet>()) {
        rule = content.layout.places.empty()
                   ? SettingText{QString("partition %1").arg(set->partition.value_or(0)),
                                 WorkloadSetting::Partition}
                   : SettingText{set->isParallel ? "Parallel" : "OrderedReady"};
    }
    return {{size, strategy, rule}, {size, rule}, {size}};
}

/// The versions of that line, longest first.
std::vector<std::vector<SettingText>> settingLines(const TrackContent& content,
                                                   const Workload& workload, bool hasGauge)
{
    const Bounds bounds = workload.bounds();
    const SettingText replicas{
        QString(bounds.replicas == 1 ? "%1 replica" : "%1 replicas").arg(bounds.replicas),
        WorkloadSetting::Replicas};
    if (!workload.object->hasReplicaSets()) {
        return updateLines(content, *workload.object, replicas);
    }
    const SettingText strategy{qt(workload.object->strategyType())};
    if (hasGauge || !content.isCompared || content.scene.hideBounds) {
        return {{replicas, strategy}, {replicas}};
    }
    if (!workload.object->rollingUpdate()) {
        const SettingText rule{"all old Pods stop first"};
        return {{replicas, rule}, {replicas, strategy}, {replicas}};
    }
    const auto floor = [&](const char* pattern) {
        return SettingText{QString(pattern).arg(bounds.floor()), WorkloadSetting::MinAvailable};
    };
    const auto ceiling = [&](const char* pattern) {
        return SettingText{QString(pattern).arg(bounds.ceiling()), WorkloadSetting::MaxPods};
    };
    const char* mostPods = bounds.ceiling() == 1 ? "at most %1 Pod" : "at most %1 Pods";
    return {{replicas, floor("at least %1 available"), ceiling(mostPods)},
            {replicas, floor("at least %1"), ceiling("at most %1")},
            {floor("at least %1"), ceiling("at most %1")},
            {replicas}};
}

void addSettings(ClusterPicture& picture, PictureBox& box, const TrackContent& content,
                 const Workload& workload, QRectF row)
{
    const QFont font = textFont(clusterTextSize);
    const QString separator = "·";
    const double separatorWidth = textWidth(separator, font) + 12;
    const bool hasGauge = content.shows(ViewPart::Bounds) && !content.layout.gauge.isEmpty();
    for (const std::vector<SettingText>& line : settingLines(content, workload, hasGauge)) {
        double width = -separatorWidth;
        for (const SettingText& part : line) {
            width += separatorWidth + textWidth(part.text, font);
        }
        if (width > row.width()) {
            continue;
        }
        for (const SettingText& part : line) {
            if (&part != &line.front()) {
                QRectF between = cutLeft(row, separatorWidth);
                addPhrase(box, between, {{separator}, font, content.theme().dim}, Qt::AlignHCenter);
            }
            QRectF room = cutLeft(row, textWidth(part.text, font));
            const QRectF place = addPhrase(box, room, {{part.text}, font, content.theme().dim});
            if (part.setting && !place.isEmpty() && content.isEditable()) {
                box.texts.back().isAdjustable = true;
                SettingHandle handle{content.snapshot.track, workload.id, *part.setting,
                                     workload.bounds(), inset(place, -3)};
                if (const auto* set = workload.object->as<StatefulSet>()) {
                    handle.partition = set->partition.value_or(0);
                }
                // With many replicas, 20 of the usual steps double them.
                handle.unit /= std::max(handle.bounds.replicas / 20.0, 1.0);
                picture.handles.push_back(handle);
            }
        }
        return;
    }
}

/// If there are several tracks, the first card of each begins with the track's name.
QStringList workloadTitles(const TrackContent& content, const Workload& workload)
{
    const QString name = qt(workload.name());
    const QString full = qt(workload.object->kind()) + ' ' + name;
    const QString track = qt(content.played().trace.track().name).simplified();
    if (content.scene.story->trackCount() == 1 || workload.id != content.frame.focus) {
        return {full, name};
    }
    if (content.plan.workloads.size() > 1) {
        return {track + " · " + full, track + " · " + name, track};
    }
    if (content.isCompared) {
        return {track};
    }
    const bool namesStrategy =
        track == qt(workload.object->strategyType()) || track == qt(workload.object->kind());
    return namesStrategy ? QStringList{full, name} : QStringList{full + " · " + track, track};
}

void addWorkload(ClusterPicture& picture, const TrackContent& content, const Workload& workload,
                 const WorkloadLayout& layout)
{
    const Theme& theme = content.theme();
    const ItemKey key = content.key(ClusterItem::Workload, workload.id);
    QRectF room = inset(layout.heading, layout.card.width() < 400 ? 12 : 18, 0);
    const QFont titleFont = cardTitleFont(layout.heading);
    if (!content.shows(ViewPart::Deployment)) {
        if (content.scene.story->trackCount() > 1 && workload.id == content.frame.focus) {
            PictureBox name{.key = key, .rect = layout.heading};
            const QString track = qt(content.played().trace.track().name).simplified();
            addPhrase(name, room, {{track}, titleFont, theme.ink, std::nullopt, true});
            picture.boxes.push_back(std::move(name));
        }
        return;
    }
    PictureBox box =
        content.card(key, content.shows(ViewPart::Bounds) ? layout.card : layout.heading);
    const bool hasTwoLines = room.height() >= twoLineHeight;
    const Phrase title{workloadTitles(content, workload), titleFont, theme.ink, std::nullopt, true};
    const double titleWidth = widthOf(title, title.wordings.last());
    const std::optional<Phrase> alert = alertOf(content, workload);
    const double alertWidth = alert ? widthOf(*alert, alert->wordings.last()) + 10 : 0;
    const bool isImageOnTop = hasTwoLines && room.width() < 540;
    if (!isImageOnTop) {
        addImage(picture, content, workload, room, titleWidth + alertWidth);
    }
    auto [upper, lower] = hasTwoLines ? twoLinesIn(room) : std::pair(room, room);
    if (isImageOnTop) {
        lower.translate(0, 2);
        addImage(picture, content, workload, upper, titleWidth);
    }

    QRectF& alertRow = isImageOnTop ? lower : upper;
    if (alert) {
        QRectF spare = alertRow;
        cutLeft(spare, std::min(isImageOnTop ? 100 : titleWidth + 10, spare.width() - alertWidth));
        addPhrase(box, spare, *alert, Qt::AlignRight);
        alertRow.setRight(spare.right());
        box.isHarm = alert->icon.has_value();
        box.outline = box.isHarm ? theme.harm : box.outline;
    }
    addPhrase(box, upper, title);
    if (const QString kind = qt(workload.object->kind()); content.isCompared && hasTwoLines &&
                                                          content.plan.workloads.size() == 1 &&
                                                          title.wordings.last() != kind) {
        addPhrase(box, upper,
                  {{kind + ' ' + qt(workload.name()), kind}, textFont(clusterTextSize), theme.dim});
    }
    addSettings(picture, box, content, workload, hasTwoLines ? lower : upper);

    QStringList tip{
        qt(workload.object->kind()) + ' ' + qt(workload.name()),
        QString("%1 of %2 Pods available").arg(workload.counts.available).arg(workload.desired())};
    if (alert) {
        tip.append(alert->wordings.first());
    }
    picture.targets.push_back({.rect = box.rect,
                               .tip = tip.join('\n'),
                               .group = content.focusGroup(ClusterItem::Workload)});
    picture.boxes.push_back(std::move(box));
}

/// A cell for each Pod that counts towards the bounds, available ones first. Narrow cells merge.
void addGaugeCells(ClusterPicture& picture, const TrackContent& content, const QRectF& bar,
                   double unit, int length)
{
    std::map<PodStyle, int> counts;
    for (const RevisionId revision : content.frame.focused().revisions) {
        for (const PodId id : content.frame.revisions[revision].pods) {
            if (const Pod& pod = content.frame.pods[id]; pod.isActive()) {
                ++counts[styleOf(content.frame, pod)];
            }
        }
    }
    const bool hasCells = unit >= 14;
    int next = 0;
    const auto add = [&](int count, const std::optional<PodStyle>& style) {
        const int size = hasCells ? 1 : count;
        for (const int end = next + count; next < end; next += size) {
            const int run =
                style ? style->hue * 10 + static_cast<int>(style->fill) * 2 + style->isHarm : -20;
            const QRectF cell(bar.left() + next * unit, bar.top(), size * unit, bar.height());
            picture.boxes.push_back(
                {.key = content.key(ClusterItem::GaugeCell, hasCells, hasCells ? next : run),
                 .parent = content.key(ClusterItem::Gauge, 0),
                 .rect = inset(cell, hasCells ? std::min(unit * 0.08, 3.0) : 0, 0),
                 .radius = hasCells ? 5.0 : 2.0,
                 .fill = content.theme().soft,
                 .style = style});
        }
    };
    for (const auto& [style, count] : counts) {
        add(count, style);
    }
    add(length - next, std::nullopt);
}

void addGaugeBounds(ClusterPicture& picture, PictureBox& box, const TrackContent& content,
                    const QRectF& bar, double unit, QRectF labels)
{
    const Workload& workload = content.frame.focused();
    const Bounds bounds = workload.bounds();
    const QFont font = textFont(clusterTextSize, QFont::DemiBold);
    const double floorX = bar.left() + bounds.floor() * unit;
    const double ceilingX = bar.left() + bounds.ceiling() * unit;
    for (const auto& [setting, x] : {std::pair(WorkloadSetting::MinAvailable, floorX),
                                     std::pair(WorkloadSetting::MaxPods, ceilingX)}) {
        const QRectF grip(x - 4.5, bar.top() - 5, 9, bar.height() + 10);
        picture.boxes.push_back({.key = content.key(ClusterItem::GaugeBound, setting),
                                 .parent = box.key,
                                 .rect = grip,
                                 .radius = 4.5,
                                 .fill = content.theme().card,
                                 .outline = content.theme().ink,
                                 .outlineWidth = 2});
        if (content.isEditable()) {
            picture.handles.push_back({content.snapshot.track, workload.id, setting, bounds,
                                       inset(grip, -7, -2), unit, true});
        }
    }
    // The lower label ends at its bound, and the upper one begins after it, as far as they can.
    const QString pods = bounds.ceiling() == 1 ? " Pod" : " Pods";
    for (const auto& [lower, upper] :
         {std::pair<QString, QString>{"at least %1 available", "at most %1" + pods},
          {"at least %1 available", "at most %1"},
          {"at least %1", "at most %1"},
          {"min %1", "max %1"}}) {
        const Phrase floor{{lower.arg(bounds.floor())}, font, content.theme().ink};
        const Phrase ceiling{{upper.arg(bounds.ceiling())}, font, content.theme().ink};
        const double floorWidth = widthOf(floor, floor.wordings.first());
        const double ceilingWidth = widthOf(ceiling, ceiling.wordings.first());
        if (floorWidth + ceilingWidth + 16 > labels.width()) {
            continue;
        }
        const double floorEnd =
            std::clamp(floorX + 4, labels.left() + floorWidth, labels.right() - ceilingWidth - 16);
        QRectF left = cutLeft(labels, floorEnd - labels.left());
        labels.setLeft(std::clamp(ceilingX - ceilingWidth / 2, floorEnd + 15.9,
                                  labels.right() - ceilingWidth));
        addPhrase(box, left, floor, Qt::AlignRight);
        addPhrase(box, labels, ceiling);
        return;
    }
}

void addGauge(ClusterPicture& picture, const TrackContent& content)
{
    const ClusterLayout& layout = content.layout;
    const Workload& workload = content.frame.focused();
    const ItemKey key = content.key(ClusterItem::Gauge, 0);
    PictureBox box = layout.gaugeHasCard ? content.card(key, layout.gauge)
                                         : PictureBox{.key = key, .rect = layout.gauge};
    QRectF rest = inset(layout.gauge, 16, 0);
    rest = centred(rest, rest.width(), std::min(rest.height() - 8, 56.0)).translated(0, 1);
    QRectF labels = cutBottom(rest, 20);
    const QRectF bar = inset(rest, 0, 5);

    const Bounds bounds = workload.bounds();
    const bool hasBounds = workload.object->rollingUpdate() && !content.scene.hideBounds;
    const int length =
        std::max({hasBounds ? bounds.ceiling() : bounds.replicas, workload.counts.active(), 1});
    const double spare = std::max(1.0, length * 0.12); // room to drag the upper bound into
    const double unit = std::min(bar.width() / (length + spare), 120.0);
    addGaugeCells(picture, content, bar, unit, length);
    QString tip = "The Pods of this Deployment, without terminating ones";
    if (hasBounds) {
        addGaugeBounds(picture, box, content, bar, unit, labels);
    } else {
        const QStringList words =
            workload.object->rollingUpdate()
                ? QStringList{"at least ? available · at most ? Pods", "at least ? · at most ?"}
                : QStringList{"no bounds: all old Pods stop first", "no bounds"};
        addPhrase(box, labels, {words, textFont(clusterTextSize), content.theme().dim});
    }
    picture.targets.push_back({.rect = layout.gauge,
                               .tip = std::move(tip),
                               .group = content.focusGroup(ClusterItem::Workload)});
    picture.boxes.push_back(std::move(box));
}

std::optional<Phrase> revisionNote(const TrackContent& content, const Revision& revision)
{
    const QFont font = textFont(clusterTextSize);
    if (revision.refusal && !content.scene.hideCause) {
        const QString source = revision.refusal->quota.empty() ? "LimitRange" : "quota";
        return Phrase{
            {"a " + source + " refuses its Pods", source}, font, content.theme().harm, Icon::Cross};
    }
    if (!revision.formerNumbers.empty()) {
        const QString change =
            QString("%1 → %2").arg(revision.formerNumbers.back()).arg(revision.number);
        return Phrase{{"revision " + change}, font, content.theme().dim};
    }
    if (content.plan.prioritiesDiffer && !content.scene.hideCause) {
        return Phrase{{"priority " +
                       QString::number(
                           admittedTemplate(content.frame, revision.podTemplate)->priority.value)},
                      font,
                      content.theme().dim};
    }
    return std::nullopt;
}

void addRevisionTexts(PictureBox& box, const TrackContent& content, const Revision& revision)
{
    const Theme& theme = content.theme();
    const double size = box.rect.width() >= 250 ? 18 : clusterTextSize;
    const QString label = qt(revision.version.label);
    const QString kind = "ReplicaSet";
    const Phrase title{{kind + ' ' + label, label, QString("rev %1").arg(revision.number)},
                       textFont(size, QFont::Bold),
                       revision.deleted ? theme.dim : theme.hue(revision.version.hue)};
    const Phrase count{
        revision.deleted ? QStringList{"deleted"} : content.snapshot.desiredWordings(revision),
        textFont(size, QFont::DemiBold),
        revision.desired == 0 && !content.snapshot.previousSize(revision) ? theme.dim : theme.ink};
    const std::optional<Phrase> note = revisionNote(content, revision);
    box.isHarm = note && note->icon;

    QRectF room = inset(box.rect, box.rect.width() < 200 ? 10 : 16, 0);
    const bool fitsOneLine = widthOf(title, title.wordings.first()) +
                                 widthOf(count, "0 → " + QString::number(revision.desired)) + 40 <=
                             room.width();
    if (room.height() < 44 || (fitsOneLine && !note)) {
        QRectF end = room;
        cutLeft(end, std::min(widthOf(title, title.wordings.first()) + 10, room.width() * 0.6));
        addPhrase(box, end, box.isHarm ? *note : count, Qt::AlignRight);
        room.setRight(end.right());
        addPhrase(box, room, title);
        return;
    }
    auto [upper, lower] = twoLinesIn(room);
    addPhrase(box, upper, title);
    if (fitsOneLine) {
        addPhrase(box, upper, count, Qt::AlignRight);
        addPhrase(box, lower, *note);
        return;
    }
    addPhrase(box, lower, count);
    if (note) {
        addPhrase(box, lower, *note, Qt::AlignRight);
    }
}

void addRevision(ClusterPicture& picture, const TrackContent& content, const Revision& revision,
                 const QRectF& rect, const QRectF& workloadCard)
{
    const ItemKey key = content.key(ClusterItem::Revision, revision.id);
    const bool isNamed = std::ranges::any_of(content.cause.actions, [&](const StepAction& action) {
        return std::ranges::count(action.to, key) > 0;
    });
    if (revision.deleted && revision.pods.empty() && !isNamed) {
        return;
    }
    const Theme& theme = content.theme();
    const bool isEmpty = revision.desired == 0 && revision.pods.empty();
    PictureBox box = content.card(key, rect);
    box.radius = 10;
    box.outline = theme.tint(theme.hue(revision.version.hue), isEmpty ? 0.45 : 1);
    box.outlineWidth = 2;
    box.isDashed = revision.deleted;
    addRevisionTexts(box, content, revision);
    if (content.shows(ViewPart::Deployment) && !revision.deleted) {
        const double x = rect.center().x();
        const bool isCurrent = content.frame.workloads[revision.owner].current == revision.id;
        picture.wires.push_back(
            {.key = key,
             .path = {{QPointF(x, workloadCard.bottom()), QPointF(x, rect.top())}},
             .colour = theme.tint(theme.dim, isCurrent ? 0.7 : 0.3)});
    }
    picture.targets.push_back({.rect = rect,
                               .selection = Selection{content.snapshot.track, revision.id},
                               .group = content.focusGroup(ClusterItem::Revision)});
    picture.boxes.push_back(std::move(box));
}

/// What the scheduler has to say about the Pods that wait, as up to two lines.
std::vector<Phrase> schedulerNotes(const TrackContent& content)
{
    const Frame& frame = content.frame;
    const QFont font = textFont(clusterTextSize);
    if (frame.pendingPods.empty()) {
        return {};
    }
    const Pod& pod = frame.pods[content.attempt && !frame.pods[content.attempt->pod].node
                                    ? content.attempt->pod
                                    : *frame.pendingPods.begin()];
    std::vector<Phrase> notes;
    if (pod.nominatedNode && !content.scene.hideCause) {
        notes.push_back({{"preempts on " + qt(frame.nodes[*pod.nominatedNode].name()), "preempts"},
                         textFont(clusterTextSize, QFont::DemiBold),
                         content.theme().accent});
    } else if (pod.unschedulable && !content.scene.hideCause) {
        notes.push_back({{pod.isRejected() ? "node refuses it" : "no node fits"},
                         textFont(clusterTextSize, QFont::DemiBold),
                         content.theme().harm,
                         Icon::Cross});
    }
    if (content.layout.queue.detail() < PodDetail::Version) {
        notes.push_back(
            {{QString("%1 Pending").arg(frame.pendingPods.size())}, font, content.theme().ink});
    } else if (!content.plan.resources.empty() && !content.scene.hideCause) {
        const std::string& resource = content.plan.resources.front();
        if (const Amount amount = pod.podTemplate->requests.of(resource); amount > 0) {
            const QString need =
                qt(quantityText(resource, amount) +
                   (resource.starts_with(migPrefix) ? " × " : " ") + resourceNoun(resource)) +
                (isExtendedResource(resource) && amount > 1 ? "s" : "");
            notes.push_back({{"needs " + need, need}, font, content.theme().ink});
        }
    }
    return notes;
}

/// "filter › score › bind", with the present phase underlined.
void addPhases(ClusterPicture& picture, PictureBox& box, const TrackContent& content, QRectF row)
{
    const Theme& theme = content.theme();
    const QFont font = textFont(clusterTextSize);
    const bool hasRoomForAll = textWidth("filter score bind", font) + 34 <= row.width();
    for (std::size_t index = 0; index < schedulingPartNames.size(); ++index) {
        const bool isPresent = content.phase == static_cast<SchedulingPhase>(index);
        if (!hasRoomForAll && !isPresent) {
            continue;
        }
        if (index > 0 && hasRoomForAll) {
            QRectF between = cutLeft(row, 20);
            addPhrase(box, between, {{"›"}, font, theme.dim}, Qt::AlignHCenter);
        }
        const QString name = qt(schedulingPartNames[index]);
        QRectF room = cutLeft(row, textWidth(name, font));
        const QRectF place =
            addPhrase(box, room, {{name}, font, isPresent ? theme.accent : theme.dim});
        if (isPresent) {
            picture.boxes.push_back({.key = content.key(ClusterItem::Phase, 0),
                                     .parent = box.key,
                                     .rect = {place.left(), place.bottom() + 1, place.width(), 3},
                                     .radius = 1.5,
                                     .fill = theme.accent});
        }
    }
}

void addScheduler(ClusterPicture& picture, const TrackContent& content)
{
    const ClusterLayout& layout = content.layout;
    PictureBox box = content.card(content.key(ClusterItem::Scheduler, 0), layout.scheduler);
    const std::vector<Phrase> notes = schedulerNotes(content);
    const bool hasTwoLines = layout.scheduler.height() >= twoLineHeight;
    const auto linesOf = [&](QRectF room, bool two) {
        room.setTop(layout.scheduler.top());
        room.setBottom(layout.scheduler.bottom());
        return two ? twoLinesIn(room) : std::pair(room, QRectF());
    };
    auto [upper, lower] = linesOf(layout.schedulerTitle, hasTwoLines);
    addPhrase(box, upper, {{"Scheduler"}, cardTitleFont(layout.scheduler), content.theme().ink});
    if (layout.schedulerNote.isEmpty() && !notes.empty() && (!content.phase || notes[0].icon)) {
        addPhrase(box, hasTwoLines ? lower : upper, notes.front());
    } else if (hasTwoLines) {
        addPhases(picture, box, content, lower);
    } else if (!notes.empty() && layout.queue.detail() < PodDetail::Version) {
        addPhrase(box, upper,
                  {{QString("%1 wait").arg(content.frame.pendingPods.size())},
                   textFont(clusterTextSize),
                   content.theme().ink});
    }
    if (!layout.schedulerNote.isEmpty() && !notes.empty()) {
        auto [first, second] = linesOf(layout.schedulerNote, hasTwoLines && notes.size() > 1);
        addPhrase(box, first, notes.front());
        addPhrase(box, second, notes.back());
    }
    QStringList tip{"Scheduler", qt(sentenceCase(counted(std::ssize(content.frame.pendingPods),
                                                         "Pending Pod")))};
    for (const PodId pod : content.frame.pendingPods) {
        if (const auto& failure = content.frame.pods[pod].unschedulable) {
            tip.append(content.scene.hideCause ? QString() : qt(failure->message()));
            break;
        }
    }
    picture.targets.push_back({.rect = box.rect,
                               .tip = tip.join('\n').trimmed(),
                               .group = content.focusGroup(ClusterItem::Scheduler)});
    picture.boxes.push_back(std::move(box));
}

} // namespace

void addControllerCards(ClusterPicture& picture, const TrackContent& content)
{
    const Frame& frame = content.frame;
    for (std::size_t index = 0; const RevisionColumns& columns : content.plan.workloads) {
        const WorkloadLayout& layout = content.layout.workloads[index++];
        if (!frame.workloads.contains(columns.workload)) {
            continue;
        }
        addWorkload(picture, content, frame.workloads[columns.workload], layout);
        if (columns.workload == frame.focus && content.shows(ViewPart::Bounds) &&
            !content.layout.gauge.isEmpty()) {
            addGauge(picture, content);
        }
        const auto held = columns.at(content.snapshot.past.size());
        for (std::size_t column = 0; column < layout.revisions.size(); ++column) {
            if (content.shows(ViewPart::ReplicaSets) && held[column] &&
                frame.revisions.contains(*held[column]) &&
                frame.revisions[*held[column]].isReplicaSet) {
                addRevision(picture, content, frame.revisions[*held[column]],
                            layout.revisions[column],
                            content.shows(ViewPart::Bounds) ? layout.card : layout.heading);
            }
        }
    }
    if (content.shows(ViewPart::Scheduler) && !content.layout.scheduler.isEmpty()) {
        addScheduler(picture, content);
    }
}

} // namespace rollscope::views
