#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/health.h"
#include "model/kubernetes/cluster/services.h"
#include "model/kubernetes/traffic/traffic_log.h"
#include "views/cluster/track_content.h"
#include "views/common/boxes.h"
#include "views/common/text.h"

#include <algorithm>
#include <set>

namespace rollscope::views {
namespace {

/// Whether the Service sends requests to a Pod. With traffic, that lags behind its readiness.
bool isWired(const TrackContent& content, const Pod& pod, const Service* service)
{
    const Frame& frame = content.frame;
    if (frame.track().traffic && service == entryService(frame)) {
        return frame.isRouted(pod);
    }
    return pod.stage() == PodStage::Ready && isServiceBackend(frame, pod, service, frame.focus);
}

/// Whether requests come through a load balancer that keeps its own list of Pods.
bool hasLoadBalancer(const TrackContent& content, const Service* service)
{
    const std::optional<TrafficSettings>& traffic = content.frame.track().traffic;
    return traffic && traffic->registration && service == entryService(content.frame);
}

bool isRegistering(const TrackContent& content, const Pod& pod, const Service* service)
{
    return hasLoadBalancer(content, service) && pod.isActive() && !content.frame.isRouted(pod) &&
           (pod.ready || pod.containersReadySince) &&
           isServiceBackend(content.frame, pod, service, content.frame.focus);
}

/// A wire goes straight down from the bottom row. From any other, it goes down between the columns.
QPolygonF wirePath(const QRectF& from, int row, double gap, double serviceTop, double offset)
{
    if (row == 0) {
        const double x = from.center().x() + offset;
        return {{QPointF(x, from.bottom()), QPointF(x, serviceTop)}};
    }
    const double x = from.right() + gap / 2 + std::clamp(offset / 4, -gap / 4, gap / 4);
    const double y = from.bottom() - std::min(from.height() / 2, 18 - offset / 2);
    return {{QPointF(from.right(), y), QPointF(x, y), QPointF(x, serviceTop)}};
}

/// How a Pod's wire ends; nothing if it has none. One without a mark is being registered.
std::optional<PictureLine::End> wireEndOf(const TrackContent& content, const Pod& pod,
                                          const Service* service)
{
    using enum PictureLine::End;
    if (isWired(content, pod, service)) {
        return requestResultOf(content.frame, pod, service) == Answer::Served ? Request : Cross;
    }
    return isRegistering(content, pod, service) ? std::optional(Plain) : std::nullopt;
}

void addWire(ClusterPicture& picture, const Theme& theme, const ItemKey& key, QPolygonF path,
             int hue, PictureLine::End end)
{
    picture.wires.push_back({key, std::move(path),
                             end == PictureLine::End::Cross ? theme.harm : theme.hue(hue), 3, end,
                             end == PictureLine::End::Plain});
}

void addPlaceWires(ClusterPicture& picture, const TrackContent& content, const Service* service)
{
    for (const Pod* pod : podsOf(content.frame, content.frame.focused())) {
        if (const auto end = wireEndOf(content, *pod, service)) {
            addWire(picture, content.theme(), content.key(ClusterItem::Pod, pod->id),
                    wirePath(content.layout.roomOf(*pod, content.plan), 0, 0,
                             content.layout.service.top(), 0),
                    hueOf(content.frame, *pod), *end);
        }
    }
}

/// One wire for each Pod if they are large and few, and otherwise one for each version on a card.
void addWires(ClusterPicture& picture, const TrackContent& content, const Service* service,
              const NodeGroup& group, const NodeLayout& layout)
{
    const Frame& frame = content.frame;
    const double serviceTop = content.layout.service.top();
    const bool isPerPod = layout.pods.detail() >= PodDetail::Version && layout.pods.rows <= 3 &&
                          content.layout.nodes.front().row == 0;
    using enum PictureLine::End;

    std::set<std::pair<int, PictureLine::End>> bundles;
    for (const NodeId node : group.nodes) {
        for (const PodId id : frame.nodes[node].pods) {
            const Pod& pod = frame.pods[id];
            const std::optional<PictureLine::End> end = wireEndOf(content, pod, service);
            if (!end) {
                continue;
            }
            const int hue = content.plan.isOwn(frame, pod) ? hueOf(frame, pod) : -1;
            const int row = content.layout.grouping->slotOfPod[id] / layout.pods.columns;
            if (const QRectF rect = content.layout.rectOf(pod, content.plan); isPerPod) {
                addWire(picture, content.theme(), content.key(ClusterItem::Pod, id),
                        wirePath(rect, row,
                                 std::min(layout.pods.gap, layout.card.right() - rect.right()),
                                 serviceTop, row == 0 ? 0 : (row - 1.5) * 12),
                        hue, *end);
            } else {
                bundles.insert({hue, *end});
            }
        }
    }
    for (const auto& [hue, end] : bundles) {
        const double offset = ((hue + 4) % 4 - 1.5) * 16 + (end == Request ? 0 : 8);
        addWire(
            picture, content.theme(),
            content.key(ClusterItem::Node, group.nodes.front(), hue * 4 + static_cast<int>(end)),
            wirePath(layout.card, layout.row, content.layout.nodeGap, serviceTop, offset), hue,
            end);
    }
}

/// The Services of the focus, and the one whose wires and Pods are drawn: the first of those with
/// the fewest serving Pods.
struct DrawnServices {
    struct Entry {
        const Service* service = nullptr;
        ServicePodCounts level;
    };

    explicit DrawnServices(const Frame& frame)
    {
        for (const Service* service : servicesOf(frame.focused())) {
            all.push_back({service, servicePodCounts(frame, service, frame.focus)});
        }
        worst = std::ranges::min(all, {}, [](const Entry& entry) { return entry.level.serving; });
    }

    /// Names the Services whose counts are those of the worst.
    QStringList titles(const Track& track) const
    {
        if (!worst.service) {
            // A dump may just leave its Services out.
            return {track.observed ? "Clients" : "Clients (no Service)", "Clients"};
        }
        QStringList names;
        for (const Entry& entry : all) {
            if (entry.level == worst.level) {
                names << qt(entry.service->meta.name);
            }
        }
        if (names.size() == 1) {
            return {"Service " + names.front(), "Service"};
        }
        return {"Services " + names.join(", "), formatCount(names.size()) + " Services"};
    }

    /// How many Pods serve behind each of the rest; empty if there are none.
    QString others() const
    {
        QStringList counts;
        for (const Entry& entry : all) {
            if (entry.level != worst.level) {
                counts << qt(entry.service->meta.name) + ": " + formatCount(entry.level.serving) +
                              " serving";
            }
        }
        return counts.join(" · ");
    }

    std::vector<Entry> all;
    Entry worst;
};

Phrase servingPhrase(const TrackContent& content, const ServicePodCounts& level, const QFont& font)
{
    const Frame& frame = content.frame;
    const Theme& theme = content.theme();
    const Summary& summary = content.played().summary;
    const QString serving = formatCount(level.serving);
    const QString state = frame.isSimulated() ? " serving" : " Ready";
    if (level.serving >= level.desired) {
        return {{serving + (level.serving == 1 ? " Pod" : " Pods") + state, serving + state},
                font,
                level.serving > 0 ? theme.good : theme.dim};
    }
    if (level.serving > 0 || summary.sampleAt(frame.now - 1ms).isFirstStart) {
        const QString share = serving + " of " + formatCount(level.desired);
        return {{share + " Pods" + state, share + state, share}, font, theme.ink};
    }
    QStringList wordings{"Down"};
    if (level.ready > 0) {
        wordings = {formatCount(level.ready) + " Ready, all failing", "All failing"};
    }
    for (const Interval& outage : summary.outages) {
        if (outage.from < frame.now && frame.now <= outage.to) {
            const QString down =
                "Down for " +
                qt(durationText(std::chrono::round<std::chrono::duration<std::int64_t, std::deci>>(
                    frame.now - outage.from)));
            wordings = {level.ready > 0 ? down + ", with " + formatCount(level.ready) + " Ready"
                                        : down,
                        down, "Down"};
        }
    }
    return {wordings, font, theme.harm, Icon::Cross};
}

/// Ready Pods serve nothing until the load balancer has them, so its card counts its own list.
Phrase registeredPhrase(const TrackContent& content, const Service* service, const QFont& font)
{
    int registered = 0;
    int registering = 0;
    for (const Pod& pod : content.frame.pods) {
        registered += !pod.gone && content.frame.isRouted(pod) ? 1 : 0;
        registering += isRegistering(content, pod, service) ? 1 : 0;
    }
    const QString count = registered == 0 ? "None" : formatCount(registered);
    QStringList wordings{count + " registered"};
    if (registering > 0) {
        wordings.prepend(wordings.first() + ", " + formatCount(registering) + " registering");
    }
    return registered == 0 ? Phrase{wordings, font, content.theme().harm, Icon::Cross}
                           : Phrase{wordings, font, content.theme().good};
}

void addService(ClusterPicture& picture, const TrackContent& content, const DrawnServices& services)
{
    const Theme& theme = content.theme();
    const QRectF& rect = content.layout.service;
    const QFont font =
        textFont(rect.width() < 500 || rect.height() < 38 ? clusterTextSize : 18, QFont::Bold);
    Phrase serving = servingPhrase(content, services.worst.level, font);
    const bool isLoadBalancer = hasLoadBalancer(content, services.worst.service);
    if (isLoadBalancer && !serving.icon) {
        serving = registeredPhrase(content, services.worst.service, font);
    }
    const TrafficLog* traffic = content.played().trace.traffic();
    const std::int64_t failed = traffic && content.frame.isSimulated()
                                    ? traffic->sampleAt(content.frame.now).totals.harmed()
                                    : 0;
    if (failed > 0 && !serving.icon) {
        serving.colour = theme.ink;
    }
    PictureBox box = content.card(content.key(ClusterItem::Service, 0), rect);
    box.isHarm = serving.icon.has_value();
    if (box.isHarm || serving.colour == theme.good) {
        box.fill = theme.tint(serving.colour, 0.11);
        box.outline = theme.tint(serving.colour, 0.25);
    }
    const QStringList titles =
        isLoadBalancer ? QStringList{"Load balancer"} : services.titles(content.frame.track());
    QRectF row = inset(rect, rect.width() < 400 ? 12 : 18, 0);
    QRectF end = row;
    cutLeft(end, textWidth(titles.last(), font) + 12);
    const Phrase lost{{formatCount(failed) + (failed == 1 ? " request failed" : " requests failed"),
                       formatCount(failed) + " failed"},
                      font,
                      theme.harm};
    if (failed > 0) {
        QRectF room = end;
        cutLeft(room, widthOf(serving, serving.wordings.first()) + 10);
        addPhrase(box, end,
                  room.width() >= widthOf(lost, lost.wordings.first()) + 40
                      ? lost
                      : Phrase{{lost.wordings.last()}, font, theme.harm},
                  Qt::AlignRight);
        cutRight(end, 8);
    }
    addPhrase(box, end, serving, Qt::AlignRight);
    row.setRight(std::max(end.right(), row.left() + textWidth(titles.last(), font)));
    addPhrase(box, row, {titles, font, theme.ink});
    const QString others = services.others();
    if (!others.isEmpty()) {
        addPhrase(box, row, {{others}, textFont(clusterTextSize), theme.ink}, Qt::AlignHCenter);
    }
    picture.targets.push_back({.rect = rect,
                               .tip = titles.first() + '\n' + serving.wordings.first() +
                                      (failed > 0 ? '\n' + lost.wordings.first() : QString()) +
                                      (others.isEmpty() ? others : '\n' + others),
                               .group = content.focusGroup(ClusterItem::Service)});
    picture.boxes.push_back(std::move(box));
}

} // namespace

void addServiceCard(ClusterPicture& picture, const TrackContent& content)
{
    const ClusterLayout& layout = content.layout;
    if (!content.shows(ViewPart::Service) || layout.service.isEmpty()) {
        return;
    }
    const DrawnServices services(content.frame);
    for (std::size_t index = 0; index < layout.nodes.size(); ++index) {
        addWires(picture, content, services.worst.service,
                 layout.grouping->groups[index].presentIn(content.frame), layout.nodes[index]);
    }
    if (!layout.places.empty()) {
        addPlaceWires(picture, content, services.worst.service);
    }
    addService(picture, content, services);
}

} // namespace rollscope::views
