#include "views/cluster/cluster_pictures.h"

#include "views/cluster/track_content.h"
#include "views/common/boxes.h"
#include "views/common/text.h"

#include <algorithm>
#include <numeric>

namespace rollscope::views {
namespace {

/// The Pod of a scheduling attempt, and the node at which the scheduler began to look.
std::pair<PodId, NodeId> attemptOf(const Event& event)
{
    const auto* bound = event.as<PodBound>();
    return bound ? std::pair(bound->pod, bound->firstNode)
                 : std::pair(event.as<PodUnschedulable>()->pod, NodeId{});
}

void addTrack(ClusterPicture& picture, const Scene& scene, const Snapshot& snapshot, int track,
              const SlotPlan& plan, const ClusterLayout& layout, const ClusterParts& parts,
              const ChapterDisplay* chapter, bool isCompared)
{
    const TrackSnapshot trackSnapshot(*scene.story, snapshot, track);
    const StepCause cause =
        scene.hideCause ? StepCause() : causeOf(*scene.story, snapshot, trackSnapshot);
    const std::optional<SchedulingPhase> chosen =
        chapter && !scene.hideCause ? chapter->phase : std::nullopt;
    const bool showsVerdicts = chosen || parts.contains(ViewPart::Scheduler);

    std::optional<SchedulingPhase> phase;
    std::optional<Attempt> attempt;
    std::optional<Frame> beforeAttempt;
    if (cause.attempt) {
        phase = cause.attempt->as<PodBound>() ? chosen.value_or(SchedulingPhase::Bind)
                                              : SchedulingPhase::Filter;
        // The scores of one Pod would be misleading beside several that have been bound.
        if (showsVerdicts && (cause.boundPods <= 1 || phase != SchedulingPhase::Bind)) {
            const auto [pod, firstNode] = attemptOf(*cause.attempt);
            beforeAttempt = scene.story->track(track).trace.frameBefore(cause.attempt->id);
            beforeAttempt->now = snapshot.position.time;
            attempt = explainAttempt(*beforeAttempt, beforeAttempt->pods[pod], firstNode);
        }
    } else if (const Frame& frame = trackSnapshot.frame;
               chosen && showsVerdicts && !frame.pendingPods.empty()) {
        phase = SchedulingPhase::Filter;
        attempt = explainAttempt(frame, frame.pods[*frame.pendingPods.begin()], {});
    }
    const bool isBeforeBinding =
        beforeAttempt && cause.attempt->as<PodBound>() && phase != SchedulingPhase::Bind;
    const TrackContent content{
        scene,     trackSnapshot, isBeforeBinding ? *beforeAttempt : trackSnapshot.frame,
        plan,      layout,        parts,
        cause,     phase,         std::move(attempt),
        isCompared};
    addAutoscalerCard(picture, content);
    addControllerCards(picture, content);
    addNodeCards(picture, content);
    addServiceCard(picture, content);
    addAnnotations(picture, content, chapter);
}

/// A line to the left of each track that is beside another, and above each that is under another.
void addDividers(ClusterPicture& picture, const std::vector<ClusterLayout>& layouts,
                 const Theme& theme)
{
    const auto add = [&](std::size_t index, const QRectF& rect) {
        picture.boxes.push_back(
            {.key = itemKey(ClusterItem::Divider, 0, index, static_cast<int>(layouts.size())),
             .rect = rect,
             .radius = 0,
             .fill = theme.line});
    };
    for (std::size_t index = 1; index < layouts.size(); ++index) {
        const QRectF& before = layouts[index - 1].area;
        const QRectF& area = layouts[index].area;
        if (before.right() < area.left()) {
            add(index, {(before.right() + area.left()) / 2 - 1, area.top(), 2, area.height()});
        } else {
            add(index, {area.left(), (before.bottom() + area.top()) / 2 - 1,
                        before.right() - area.left(), 2});
        }
    }
}

/// Opens a lesson with its question, in the room that is kept above the nodes for later chapters.
void addLessonQuestion(ClusterPicture& picture, const QString& question, const Theme& theme,
                       const ClusterLayout& layout, const ClusterParts& shown)
{
    constexpr double leastHeight = 120;
    QRectF room = layout.area;
    room.setBottom(layout.gap.center().y());
    const bool isFree = std::ranges::none_of(shown, [](ViewPart part) {
        return part == ViewPart::Deployment || part == ViewPart::Bounds ||
               part == ViewPart::ReplicaSets || part == ViewPart::Scheduler;
    });
    if (!isFree || room.height() < leastHeight) {
        return;
    }
    PictureBox box{.key = itemKey(ClusterItem::Divider, 0, 0), .rect = inset(room, 0, 30)};
    for (int size = 44; size >= 20 && box.texts.empty(); size -= 4) {
        QRectF row = inset(box.rect, 20, 0);
        addPhrase(box, row, {{question}, textFont(size, QFont::Bold), theme.ink}, Qt::AlignHCenter);
    }
    picture.boxes.push_back(std::move(box));
}

void sortByKey(ClusterPicture& picture)
{
    std::ranges::stable_sort(picture.boxes, {}, &PictureBox::key);
    std::ranges::stable_sort(picture.callouts, {}, &PictureBox::key);
    std::ranges::stable_sort(picture.pods, {}, &PicturePod::key);
    std::ranges::stable_sort(picture.wires, {}, &PictureLine::key);
    std::ranges::stable_sort(picture.arrows, {}, &PictureLine::key);
}

} // namespace

ClusterMotion ClusterPictures::at(const Scene& scene, const QRectF& area)
{
    if (scene.story != m_story) {
        *this = {};
        m_story = scene.story;
    }
    const auto ofThisView = [](const std::shared_ptr<const ChapterDisplay>& display) {
        return display && display->view == ViewKind::Cluster ? display : nullptr;
    };
    const auto first = ofThisView(scene.displayFrom);
    const auto last = ofThisView(scene.display) ? scene.display : first;
    const Motion motion = motionOf(scene);
    const auto requestFor = [&](const Snapshot* snapshot) {
        const bool isNow = snapshot == scene.now.get();
        const bool isFirst = !isNow && first && scene.emphasisFrom > 0;
        return Request{.snapshot = isNow ? scene.now : scene.from,
                       .display = isFirst ? first : last,
                       .isAtRest =
                           isFirst || (isNow && last == scene.display && scene.emphasis > 0),
                       .area = area,
                       .theme = scene.theme,
                       .hideCause = scene.hideCause,
                       .hideBounds = scene.hideBounds};
    };
    const Request earlier = requestFor(motion.earlier);
    const Request later = requestFor(motion.later);
    ClusterMotion pictures{pictureFor(scene, earlier), pictureFor(scene, later), motion.share};
    m_recent = {{earlier, pictures.earlier}, {later, pictures.later}};
    return pictures;
}

std::shared_ptr<const ClusterPicture> ClusterPictures::pictureFor(const Scene& scene,
                                                                  const Request& request)
{
    for (const auto& [made, picture] : m_recent) {
        if (made == request) {
            return picture;
        }
    }
    const ChapterDisplay* display = request.display.get();
    std::vector<int> tracks(static_cast<std::size_t>(m_story->trackCount()));
    std::iota(tracks.begin(), tracks.end(), 0);
    if (display) {
        tracks = display->tracks;
    }
    std::vector<const SlotPlan*> plans;
    plans.reserve(tracks.size());
    for (const int track : tracks) {
        plans.push_back(&m_plans.try_emplace(track, m_story->track(track)).first->second);
    }
    ClusterParts defaults = defaultClusterParts(plans);
    if (scene.hideCause) {
        defaults.erase(ViewPart::Autoscaler);
        defaults.erase(ViewPart::Containers);
    }
    const ClusterParts shown = display && !display->parts.empty()
                                   ? ClusterParts(display->parts.begin(), display->parts.end())
                                   : defaults;
    ClusterParts reserved = shown;
    if (display) {
        reserved.insert(display->reservedParts.begin(), display->reservedParts.end());
        if (display->reservesDefaultParts) {
            reserved.insert(defaults.begin(), defaults.end());
        }
    }
    if (m_laidOut.tracks != tracks || m_laidOut.reserved != reserved ||
        m_laidOut.area != request.area) {
        m_laidOut = {tracks, reserved, request.area, layOutCluster(plans, reserved, request.area)};
    }

    auto picture = std::make_shared<ClusterPicture>();
    if (display && !display->question.empty() && tracks.size() == 1) {
        addLessonQuestion(*picture, qt(display->question), *scene.theme, m_laidOut.layouts.front(),
                          shown);
    }
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        addTrack(*picture, scene, *request.snapshot, tracks[index], *plans[index],
                 m_laidOut.layouts[index], shown, request.isAtRest ? display : nullptr,
                 tracks.size() > 1);
    }
    addDividers(*picture, m_laidOut.layouts, *scene.theme);
    sortByKey(*picture);
    m_recent.emplace_back(request, picture);
    return picture;
}

} // namespace rollscope::views
