#include "model/base/overloaded.h"
#include "views/cluster/free_space.h"
#include "views/cluster/track_content.h"
#include "views/common/boxes.h"
#include "views/common/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace rollscope::views {
namespace {

constexpr std::size_t maxArrowsPerAction = 3;
constexpr std::size_t maxActions = 4;
constexpr std::size_t maxRingedDots = 6;
constexpr double ringRoom = 5; ///< around a Pod that is lit

/// The relative luminance of WCAG, plus the 0.05 that its contrast ratio adds.
double flaredLuminance(const QColor& colour)
{
    const auto linear = [](double part) {
        return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
           0.0722 * linear(colour.blueF()) + 0.05;
}

/// A hue turned a little grey, and faded as far as the text on it keeps its contrast.
QColor dimmedHueOf(const Theme& theme, int hue)
{
    constexpr double leastContrast = 4.7;
    const QColor greyed = blendColours(theme.hue(hue), theme.dim, 0.2);
    const double text = flaredLuminance(theme.onAccent);
    for (int percent = 70; percent < 100; percent += 2) {
        const QColor faded = theme.tint(greyed, percent / 100.0);
        const double fill = flaredLuminance(faded);
        if (std::max(text / fill, fill / text) >= leastContrast) {
            return faded;
        }
    }
    return greyed;
}

ItemKey keyOfObject(const TrackContent& content, const PictureObject& object)
{
    const WorkloadId focus = content.frame.focus;
    const auto ofSingleton = [&](SingletonObject fixture) {
        switch (fixture) {
        case SingletonObject::Deployment: break;
        case SingletonObject::Autoscaler: return content.key(ClusterItem::Autoscaler, 0);
        case SingletonObject::NodeAutoscaler: return content.nextNodeKey();
        case SingletonObject::Image: return content.key(ClusterItem::Image, focus);
        case SingletonObject::Bounds:
            if (content.shows(ViewPart::Bounds) && !content.layout.gauge.isEmpty()) {
                return content.key(ClusterItem::Gauge, 0);
            }
            if (!content.layout.places.empty()) {
                return content.key(ClusterItem::Partition, 0);
            }
            break;
        case SingletonObject::Scheduler: return content.key(ClusterItem::Scheduler, 0);
        case SingletonObject::Service: return content.key(ClusterItem::Service, 0);
        }
        return content.key(ClusterItem::Workload, focus);
    };
    return std::visit(
        Overloaded{ofSingleton, [&](PodId pod) { return content.key(ClusterItem::Pod, pod); },
                   [&](RevisionId id) { return content.key(ClusterItem::Revision, id); },
                   [&](NodeId node) { return content.cardKey(node); }},
        object.object);
}

/// Adds the arrows, labels, lighting and dimming of one track.
class Annotator {
public:
    Annotator(ClusterPicture& picture, const TrackContent& content)
        : m_picture(picture), m_content(content), m_theme(content.theme()),
          m_space(inset(content.layout.area, -4, -8))
    {
        for (const PictureBox& box : picture.boxes) {
            if (isInTrack(box.key)) {
                occupy(box);
            }
        }
        const bool hasDots = !content.layout.nodes.empty() &&
                             content.layout.nodes.front().pods.detail() < PodDetail::Version;
        std::map<int, QRectF> dotsByCard;
        for (const PicturePod& pod : picture.pods) {
            if (!isInTrack(pod.key)) {
                continue;
            }
            if (pod.key.id >= 0 && (hasDots || !pod.isBound)) {
                const std::optional<NodeId> node = podOf(pod.key).node;
                dotsByCard[node ? content.cardKey(*node).id : -1] |= pod.rect;
            } else {
                m_space.block(pod.rect);
            }
        }
        for (const auto& [card, rect] : dotsByCard) {
            m_space.block(rect);
        }
        m_dots = std::move(dotsByCard);
        for (const PictureLine& wire : picture.wires) {
            if (isInTrack(wire.key)) {
                m_space.addLine(wire.path);
            }
        }
    }

    /// The step's actions, with each node replaced by its card, and the scheduler's by its phase.
    std::vector<StepAction> actions() const
    {
        std::vector<StepAction> shown = m_content.cause.actions;
        shown.resize(std::min(shown.size(), maxActions));
        const std::optional<Attempt>& attempt = m_content.attempt;
        if (attempt && m_content.phase != SchedulingPhase::Bind) {
            shown = {{m_content.key(ClusterItem::Scheduler, 0),
                      {m_content.key(ClusterItem::Pod, attempt->pod)},
                      attempt->decision.node ? QStringList() : QStringList{"no node fits"},
                      !attempt->decision.node}};
        }
        for (StepAction& action : shown) {
            for (ItemKey& to : action.to) {
                to = to.item == ClusterItem::Node         ? m_content.cardKey(NodeId{to.id})
                     : to.item == ClusterItem::AbsentNode ? m_content.nextNodeKey()
                                                          : to;
            }
        }
        return shown;
    }

    /// The card of the node that scores best, while the scheduler shows its scores.
    std::optional<ItemKey> winner() const
    {
        const std::optional<Attempt>& attempt = m_content.attempt;
        if (!attempt || !attempt->decision.node || m_content.phase == SchedulingPhase::Filter) {
            return std::nullopt;
        }
        return m_content.cardKey(*attempt->decision.node);
    }

    void addWinnerArrow()
    {
        const PictureBox* card = winner() ? m_picture.findBox(*winner()) : nullptr;
        if (card && m_content.phase == SchedulingPhase::Score) {
            const QRectF pod = rectOf(m_content.key(ClusterItem::Pod, m_content.attempt->pod));
            if (const auto path =
                    m_space.route(inset(pod, -ringRoom), card->rect, m_content.layout.gap)) {
                addArrow(card->key, *path, m_theme.accent, false);
            }
        }
    }

    void addAction(const StepAction& action)
    {
        const QColor colour = action.isHarm ? m_theme.harm : m_theme.accent;
        const PictureBox* actor = action.from ? m_picture.findBox(*action.from) : nullptr;
        const bool isScheduler = action.from && action.from->item == ClusterItem::Scheduler;
        if (action.wordings.isEmpty() || (actor && isScheduler && action.isHarm)) {
            return;
        }
        std::optional<QPolygonF> labelled;
        std::set<int> cardsReached;
        for (const ItemKey& to : action.to) {
            const bool isNewCard = cardsReached.size() < maxArrowsPerAction &&
                                   cardsReached.insert(cardIdOf(to)).second;
            if (const auto path = actor && isNewCard ? pathFrom(*actor, to) : std::nullopt) {
                addArrow(to, *path, colour, actor->key.item == ClusterItem::Revision);
                labelled = labelled ? labelled : path;
            }
        }
        if (labelled) {
            addPill(action.to.front(), action.wordings, colour, labelSubject(*labelled), false);
            return;
        }
        QStringList wordings = action.wordings;
        for (const QString& wording : action.from && !actor ? action.wordings : QStringList()) {
            wordings.insert(wordings.size() - action.wordings.size(),
                            actorName(*action.from) + ": " + wording);
        }
        for (std::size_t index = 0; index < std::min(action.to.size(), maxArrowsPerAction);
             ++index) {
            const QRectF subject = subjectOf(action.to[action.to.size() - 1 - index]);
            if (!subject.isEmpty() && addPill(action.to.front(), wordings, colour, subject, true)) {
                return;
            }
        }
    }

    void addLabel(const PlayedLabel& label, int number)
    {
        const Phrase text{{qt(label.text).simplified()},
                          textFont(18, QFont::Bold),
                          m_theme.ink,
                          std::nullopt,
                          true};
        const Phrase note{{qt(label.note).simplified()},
                          textFont(clusterTextSize),
                          m_theme.dim,
                          std::nullopt,
                          true};
        const double width =
            std::max(widthOf(text, text.wordings.first()), widthOf(note, note.wordings.first()));
        const QSizeF size(std::min(width + 26, m_content.layout.area.width()),
                          label.note.empty() ? 34 : 54);

        std::optional<CalloutPlace> best;
        for (std::size_t index = 0; index < std::min<std::size_t>(label.objects.size(), 6);
             ++index) {
            const ItemKey key = keyOfObject(m_content, label.objects[index]);
            const QRectF subject = subjectOf(key);
            if (subject.isEmpty()) {
                continue;
            }
            if (const auto inside = key.item == ClusterItem::Pod
                                        ? std::nullopt
                                        : m_space.placeInside(size, subject)) {
                best = CalloutPlace{.rect = *inside};
                break;
            }
            const CalloutPlace place = m_space.place(size, subject, true);
            if (!best || faultsOf(place) < faultsOf(*best)) {
                best = place;
            }
        }
        if (!best) {
            return;
        }
        PictureBox box{.key = m_content.key(ClusterItem::Callout, -1, number),
                       .rect = best->rect,
                       .radius = 10,
                       .fill = m_theme.card,
                       .outline = m_theme.ink,
                       .outlineWidth = 2};
        QRectF lower = inset(box.rect, 12, 5);
        QRectF upper = cutTop(lower, 24);
        addPhrase(box, upper, text);
        addPhrase(box, lower, note);
        removeTextUnder(box.rect);
        addCallout(std::move(box), best->leader, m_theme.ink);
    }

    /// Lights these shapes and dims the other cards. With `dimsAll`, it also dims the other Pods,
    /// and does so even if nothing in this track is lit.
    void emphasize(const std::set<ItemKey>& lit, bool dimsAll)
    {
        std::set<ItemKey> undimmed = lit;
        bool lightsPods = false;
        for (PicturePod& pod : m_picture.pods) {
            if (lit.contains(pod.key)) {
                // Many rings around small dots would hide them.
                pod.isLit = lit.size() <= maxRingedDots ||
                            podDetailFor(pod.rect.size()) >= PodDetail::Version;
                lightsPods = true;
                const std::optional<NodeId> node = podOf(pod.key).node;
                undimmed.insert(node ? m_content.cardKey(*node)
                                     : m_content.key(ClusterItem::Scheduler, 0));
            }
        }
        bool lightsBoxes = false;
        for (PictureBox& box : m_picture.boxes) {
            if (lit.contains(box.key)) {
                lightsBoxes = true;
                light(box);
                undimmed.insert(box.parent.value_or(box.key));
            }
            if (box.key.item == ClusterItem::Node && m_content.attempt) {
                undimmed.insert(box.key);
            }
        }
        if (!lightsPods && !lightsBoxes && !dimsAll) {
            return;
        }
        for (PictureBox& box : m_picture.boxes) {
            if (isInTrack(box.key) && !box.isHarm && box.key.item != ClusterItem::Partition &&
                !undimmed.contains(box.parent.value_or(box.key))) {
                dim(box);
            }
        }
        std::map<int, QColor> hues;
        for (PicturePod& pod : m_picture.pods) {
            if (dimsAll && isInTrack(pod.key) && !lit.contains(pod.key) && !pod.style.isHarm) {
                const int hue = pod.style.hue;
                pod.dimmedHue =
                    hues.contains(hue) ? hues[hue] : hues[hue] = dimmedHueOf(m_theme, hue);
            }
        }
    }

private:
    bool isInTrack(const ItemKey& key) const { return key.track == m_content.snapshot.track; }
    const Pod& podOf(const ItemKey& key) const { return m_content.frame.pods[PodId{key.id}]; }

    static std::pair<bool, double> faultsOf(const CalloutPlace& place)
    {
        return {place.coversSomething,
                place.leader.isEmpty()
                    ? 1000
                    : QLineF(place.leader.first(), place.leader.last()).length()};
    }

    QString actorName(const ItemKey& actor) const
    {
        if (actor.item == ClusterItem::Workload) {
            return qt(m_content.frame.workloads[WorkloadId{actor.id}].object->kind());
        }
        if (actor.item == ClusterItem::Autoscaler) {
            return "Autoscaler";
        }
        return actor.item == ClusterItem::Revision ? "ReplicaSet" : "Scheduler";
    }

    void occupy(const PictureBox& box)
    {
        for (const PlacedText& text : box.texts) {
            m_space.block(inset(text.box, -5, -1));
        }
        using enum ClusterItem;
        const ClusterItem item = box.key.item;
        if (item == Image || item == GaugeCell || item == GaugeBound || item == PodCount ||
            item == GonePod || item == Callout) {
            m_space.block(box.rect);
        } else if (box.parent) {
            m_space.addLine(QPolygonF(box.rect));
        } else if (box.fill.alpha() > 0) {
            m_space.addCard(box.rect);
        }
    }

    /// Pods on one card share an arrow. Anything else has its own.
    int cardIdOf(const ItemKey& key) const
    {
        if (key.item != ClusterItem::Pod) {
            return key.id;
        }
        const std::optional<NodeId> node = drawnNodeOf(podOf(key));
        return node ? m_content.cardKey(*node).id : -1;
    }

    /// Where a shape is. A Pod that has gone gives the slot that it had. Empty if it is not drawn.
    QRectF rectOf(const ItemKey& key) const
    {
        if (key.item != ClusterItem::Pod) {
            const PictureBox* box = m_picture.findBox(key);
            return box ? box->rect : QRectF();
        }
        if (!m_content.frame.pods.contains(PodId{key.id})) {
            return {};
        }
        return m_content.layout.rectOf(podOf(key), m_content.plan);
    }

    /// What an arrow points at: the shape or, for a small Pod, all the Pods of its card.
    QRectF subjectOf(const ItemKey& key) const
    {
        const QRectF rect = rectOf(key);
        if (key.item != ClusterItem::Pod || rect.isNull()) {
            return rect;
        }
        const PodDetail detail = podDetailFor(rect.size());
        if (detail >= PodDetail::Version) {
            return inset(rect, -ringRoom);
        }
        const auto dots = m_dots.find(cardIdOf(key));
        if (dots != m_dots.end()) {
            return inset(dots->second, -3);
        }
        return m_content.layout.roomOf(podOf(key), m_content.plan);
    }

    std::optional<QPolygonF> pathFrom(const PictureBox& actor, const ItemKey& to) const
    {
        const QRectF subject = subjectOf(to);
        const QRectF& gap = m_content.layout.gap;
        if (subject.isEmpty()) {
            return std::nullopt;
        }
        if (to.item == ClusterItem::Revision || to.item == ClusterItem::Workload) {
            const double x = subject.center().x();
            return QPolygonF{{QPointF(x, actor.rect.bottom()), QPointF(x, subject.top())}};
        }
        QRectF from = actor.rect;
        if (actor.key.item == ClusterItem::Scheduler) {
            const QRectF slot =
                m_content.layout.queue.rect(m_content.plan.queueSlotOfPod[PodId{to.id}]);
            from = {slot.center().x() - 10, from.top(), 20, from.height()};
        }
        if (drawnNodeOf(podOf(to)) || !m_content.layout.places.empty()) {
            const std::optional<QPolygonF> path = m_space.route(from, subject, gap);
            return path ? path
                        : m_space.route(from, m_content.layout.roomOf(podOf(to), m_content.plan),
                                        gap);
        }
        if (subject.top() >= from.bottom()) {
            const double bottom = std::min(subject.top(), m_content.layout.queue.room.top());
            return m_space.route(from, subject, {0, from.bottom(), 1, bottom - from.bottom()});
        }
        // The scheduler is beside the revisions, so the arrow passes under them.
        const double low = gap.top() + gap.height() * 0.8;
        const QPointF end(subject.center().x(), subject.bottom());
        return verticalCurve({from.center().x(), from.bottom()}, low, low, end + QPointF(0, 12))
               << end;
    }

    /// A small box at the middle of an arrow, for its label to go beside.
    static QRectF labelSubject(const QPolygonF& path)
    {
        return centred({pathUpTo(path, 0.5).last(), QSizeF(0, 0)}, 12, 6);
    }

    void addArrow(const ItemKey& to, const QPolygonF& path, const QColor& colour, bool isDashed)
    {
        m_picture.arrows.push_back(
            {to, path, colour, isDashed ? 3 : 3.5, PictureLine::End::Arrow, isDashed});
        m_space.addLine(path);
    }

    /// Adds the longest wording for which there is room, and returns whether there was any.
    bool addPill(const ItemKey& about, const QStringList& wordings, const QColor& colour,
                 const QRectF& subject, bool hasLeader)
    {
        const QFont font = textFont(17, QFont::DemiBold);
        for (const QString& wording : wordings) {
            const QSizeF size(textWidth(wording, font) + 26, 28);
            const CalloutPlace place = m_space.place(size, subject, hasLeader);
            const bool isAdrift =
                hasLeader ? place.leader.isEmpty() : !inset(place.rect, -60).intersects(subject);
            if (place.coversSomething || isAdrift || size.width() > m_content.layout.area.width()) {
                continue;
            }
            PictureBox box{
                .key = m_content.key(ClusterItem::Callout, about.id, static_cast<int>(about.item)),
                .rect = place.rect,
                .radius = 14,
                .fill = colour};
            QRectF row = box.rect;
            addPhrase(box, row, {{wording}, font, m_theme.onAccent}, Qt::AlignHCenter);
            addCallout(std::move(box), place.leader, colour);
            return true;
        }
        return false;
    }

    void addCallout(PictureBox box, const QPolygonF& leader, const QColor& colour)
    {
        if (!leader.isEmpty()) {
            m_picture.arrows.push_back({box.key, leader, colour, 3, PictureLine::End::Arrow});
            m_space.addLine(leader);
        }
        occupy(box);
        m_picture.callouts.push_back(std::move(box));
    }

    /// A chapter's label is drawn even where there is no room, and then replaces what it covers.
    void removeTextUnder(const QRectF& rect)
    {
        for (PictureBox& box : m_picture.boxes) {
            std::erase_if(box.texts,
                          [&](const PlacedText& text) { return text.box.intersects(rect); });
        }
        for (PicturePod& pod : m_picture.pods) {
            if (inset(pod.rect, 4).intersects(rect)) {
                pod.titles = pod.status = {};
                pod.name.clear();
            }
        }
    }

    void light(PictureBox& box) const
    {
        const bool hasOwnColour = box.isHarm || box.key.item == ClusterItem::Revision ||
                                  box.key.item == ClusterItem::Image;
        box.outline = hasOwnColour ? box.outline : m_theme.accent;
        box.outlineWidth =
            box.key.item == ClusterItem::Revision || box.key.item == ClusterItem::Image ? 3.5 : 2.5;
    }

    /// Text keeps its contrast: only the darkest turns grey.
    void dim(PictureBox& box) const
    {
        if (!box.parent && box.fill.alpha() > 0) {
            box.fill = blendColours(box.fill, m_theme.background, 0.4);
        }
        if (box.outline.alpha() > 0) {
            box.outline = blendColours(box.outline, m_theme.background, 0.45);
        }
        for (PlacedText& text : box.texts) {
            text.colour = text.colour == m_theme.ink ? m_theme.dim : text.colour;
        }
    }

    ClusterPicture& m_picture;
    const TrackContent& m_content;
    const Theme& m_theme;
    FreeSpace m_space;
    std::map<int, QRectF> m_dots; ///< around the small Pods of each card; -1 is the queue
};

} // namespace

void addAnnotations(ClusterPicture& picture, const TrackContent& content,
                    const ChapterDisplay* chapter)
{
    Annotator annotator(picture, content);
    std::vector<StepAction> actions = annotator.actions();
    std::set<ItemKey> lit;
    const bool chapterChooses = chapter && chapter->highlights;
    if (chapterChooses) {
        for (const PictureObject& object : *chapter->highlights) {
            if (object.track == content.snapshot.track) {
                lit.insert(keyOfObject(content, object));
            }
        }
        const auto isLit = [&](const ItemKey& key) { return lit.contains(key); };
        std::erase_if(actions, [&](const StepAction& action) {
            return std::ranges::none_of(action.to, isLit) && !(action.from && isLit(*action.from));
        });
    } else {
        for (const StepAction& action : actions) {
            lit.insert(action.to.begin(), action.to.end());
            if (action.from) {
                lit.insert(*action.from);
            }
        }
        if (const std::optional<ItemKey> winner = annotator.winner()) {
            lit.insert(*winner);
        }
    }
    annotator.emphasize(lit, chapterChooses && !chapter->highlights->empty());

    // The author's labels get the best places, and replace the step's own label on their subject.
    annotator.addWinnerArrow();
    std::set<ItemKey> labelled;
    for (const PlayedLabel& label :
         chapter ? std::span(chapter->labels) : std::span<const PlayedLabel>()) {
        for (const PictureObject& object : label.objects) {
            if (object.track == content.snapshot.track) {
                labelled.insert(keyOfObject(content, object));
            }
        }
    }
    for (const StepAction& action : actions) {
        if (action.from && picture.findBox(*action.from)) {
            annotator.addAction(action);
        }
    }
    for (int number = 0; chapter && number < std::ssize(chapter->labels); ++number) {
        const PlayedLabel& label = chapter->labels[static_cast<std::size_t>(number)];
        if (label.objects.front().track == content.snapshot.track) {
            annotator.addLabel(label, number);
        }
    }
    for (const StepAction& action : actions) {
        if (!(action.from && picture.findBox(*action.from)) &&
            !labelled.contains(action.to.front())) {
            annotator.addAction(action);
        }
    }
}

} // namespace rollscope::views
