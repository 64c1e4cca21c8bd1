#include "model/kubernetes/cluster/stateful_set.h"
#include "views/cluster/track_content.h"
#include "views/common/text.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

namespace rollscope::views {

namespace {

void addDisk(ClusterPicture& picture, const TrackContent& content, const StatefulSet& set,
             const PlaceLayout& place)
{
    const std::string name = set.claimName(set.claimTemplates.front(), place.ordinal);
    if (content.frame.find<VolumeClaim>(name, set.meta.namespaceName) == nullptr) {
        return;
    }
    const Theme& theme = content.theme();
    PictureBox disk{.key = content.key(ClusterItem::Disk, place.ordinal),
                    .rect = place.disk,
                    .radius = 8,
                    .fill = theme.soft,
                    .outline = theme.line};
    const QString more =
        set.claimTemplates.size() > 1 ? QString(" +%1").arg(set.claimTemplates.size() - 1) : "";
    QRectF row = inset(place.disk, 3, 0);
    addPhrase(
        disk, row,
        {{qt(name) + more, QString("disk %1").arg(place.ordinal), QString::number(place.ordinal)},
         textFont(place.disk.width() >= 180 ? 18 : clusterTextSize),
         theme.ink,
         Icon::Disk},
        Qt::AlignHCenter);
    picture.targets.push_back(
        {.rect = place.disk,
         .tip = "PersistentVolumeClaim " + qt(name) + "\nIt stays when the Pod is replaced.",
         .group = content.focusGroup(ClusterItem::Disk),
         .takesFocus = false});
    picture.boxes.push_back(std::move(disk));
}

void addPlace(ClusterPicture& picture, const TrackContent& content, const StatefulSet& set,
              const PlaceLayout& place, const Pod* pod)
{
    const Theme& theme = content.theme();
    const bool isWanted = place.ordinal >= set.firstOrdinal && place.ordinal < set.endOrdinal();
    PictureBox card = content.card(content.key(ClusterItem::Place, place.ordinal), place.card);
    card.isDashed = !isWanted;
    card.fill = isWanted ? card.fill : QColor(Qt::transparent);
    const QFont font = textFont(place.card.width() >= 150 ? 20 : clusterTextSize, QFont::Bold);
    QRectF header = place.header;
    addPhrase(card, header,
              {{qt(set.podName(place.ordinal)), QString::number(place.ordinal)},
               font,
               isWanted ? theme.ink : theme.dim});
    if (pod != nullptr && pod->node && content.frame.nodes.size() > 1 &&
        !content.frame.track().nodesAreGenerated) {
        const bool isDown = content.frame.isDown(*pod->node);
        const QString node = qt(content.frame.nodes[*pod->node].name());
        addPhrase(card, header,
                  {{isDown ? node + " is down" : "on " + node},
                   textFont(clusterTextSize),
                   isDown ? theme.harm : theme.dim},
                  Qt::AlignRight);
    }
    picture.boxes.push_back(std::move(card));
    if (pod != nullptr) {
        addPod(picture, content, *pod, ClusterItem::Place);
    }
    if (!place.disk.isEmpty() && !set.claimTemplates.empty()) {
        addDisk(picture, content, set, place);
    }
}

/// A line to the left of the lowest place that an update replaces.
void addPartition(ClusterPicture& picture, const TrackContent& content, const StatefulSet& set)
{
    const ClusterLayout& layout = content.layout;
    const QRectF& first = layout.places.front().card;
    const double pitch = first.width() + layout.nodeGap;
    const auto below = std::ranges::count_if(layout.places, [&](const PlaceLayout& place) {
        return place.ordinal < set.firstUpdatedOrdinal();
    });
    const double x = first.left() - layout.nodeGap / 2 + static_cast<double>(below) * pitch;
    const int partition = set.partition.value_or(0);
    const QColor colour =
        partition > 0 ? content.theme().accent : content.theme().tint(content.theme().dim, 0.45);
    const QRectF line(x - 2.5, first.top() - 8, 5, first.height() + 12);
    picture.boxes.push_back({.key = content.key(ClusterItem::Partition, 0, 1),
                             .parent = content.key(ClusterItem::Partition, 0),
                             .rect = line,
                             .radius = 2.5,
                             .fill = colour});

    const Phrase words{{QString("partition %1").arg(partition)},
                       textFont(clusterTextSize, QFont::DemiBold),
                       partition > 0 ? content.theme().onAccent : content.theme().dim};
    const double width = widthOf(words, words.wordings.first()) + 20;
    const double left =
        std::max(std::min(x - width / 2, layout.area.right() - width), layout.area.left());
    PictureBox label{.key = content.key(ClusterItem::Partition, 0),
                     .rect = {left, line.top() - 22, width, 26},
                     .radius = 8,
                     .fill = partition > 0 ? colour : content.theme().soft};
    QRectF row = label.rect;
    addPhrase(label, row, words, Qt::AlignHCenter);
    SettingHandle handle{content.snapshot.track,
                         content.frame.focus,
                         WorkloadSetting::Partition,
                         set.bounds(),
                         inset(line, -8, 0),
                         pitch,
                         true,
                         partition};
    handle.rect.setTop(label.rect.bottom());
    picture.handles.push_back(handle);
    handle.label = label.rect;
    picture.handles.push_back(handle);
    picture.boxes.push_back(std::move(label));
}

} // namespace

void addPlaceCards(ClusterPicture& picture, const TrackContent& content)
{
    if (content.layout.places.empty()) {
        return;
    }
    const auto& set = *content.frame.focused().object->as<StatefulSet>();
    const std::map<int, const Pod*> pods = podsByOrdinal(content.frame, content.frame.focused());
    for (const PlaceLayout& place : content.layout.places) {
        const auto pod = pods.find(place.ordinal);
        addPlace(picture, content, set, place, pod == pods.end() ? nullptr : pod->second);
    }
    const bool canBeDragged =
        content.isEditable() &&
        (content.shows(ViewPart::Bounds) || (content.isCompared && !content.scene.display));
    if ((set.partition > 0 || canBeDragged) && set.strategy == Strategy::RollingUpdate &&
        !content.scene.hideCause) {
        addPartition(picture, content, set);
    }
}

} // namespace rollscope::views
