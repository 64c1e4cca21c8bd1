#include "model/teaching/lesson/picture_objects.h"

#include "model/kubernetes/trace/subjects.h"

#include <algorithm>
#include <array>

namespace rollscope::teaching {
namespace {

bool isInState(const Frame& frame, const Pod& pod, PictureObjectQuery::State state)
{
    switch (state) {
    case PictureObjectQuery::State::Pending: return pod.stage() == PodStage::Pending;
    case PictureObjectQuery::State::Starting: return pod.stage() == PodStage::Starting;
    case PictureObjectQuery::State::Ready: return pod.stage() == PodStage::Ready;
    case PictureObjectQuery::State::Terminating: return pod.stage() == PodStage::Terminating;
    case PictureObjectQuery::State::Failing: return isFailing(frame, pod);
    }
    return false;
}

/// Finds the objects of one track that a subject names.
class ObjectFinder {
public:
    ObjectFinder(const PictureObjectQuery& subject, const Story& story,
                 const ResolvedPosition& resolved, int track)
        : m_subject(subject), m_story(story), m_track(track),
          m_frame(story.frame(track, positionOf(story, resolved)))
    {
        if (resolved.event && resolved.eventTrack == track) {
            m_event = &story.track(track).trace[*resolved.event];
        }
    }

    void addTo(std::vector<PictureObject>& objects) const
    {
        const auto add = [&](const auto& ids) {
            for (const auto id : ids) {
                objects.push_back({m_track, id});
            }
        };
        switch (m_subject.kind) {
        case PictureObjectQuery::Kind::Deployment:
            add(std::array{SingletonObject::Deployment});
            break;
        case PictureObjectQuery::Kind::Image: add(std::array{SingletonObject::Image}); break;
        case PictureObjectQuery::Kind::Bounds: add(std::array{SingletonObject::Bounds}); break;
        case PictureObjectQuery::Kind::Scheduler:
            add(std::array{SingletonObject::Scheduler});
            break;
        case PictureObjectQuery::Kind::Service: add(std::array{SingletonObject::Service}); break;
        case PictureObjectQuery::Kind::Autoscaler:
            add(std::array{SingletonObject::Autoscaler});
            break;
        case PictureObjectQuery::Kind::NodeAutoscaler:
            add(std::array{SingletonObject::NodeAutoscaler});
            break;
        case PictureObjectQuery::Kind::ReplicaSet: add(revisions()); break;
        case PictureObjectQuery::Kind::Node: add(nodes()); break;
        case PictureObjectQuery::Kind::Pods: add(pods(m_subject.name, m_subject.state)); break;
        case PictureObjectQuery::Kind::Pod: add(singlePods()); break;
        }
    }

private:
    std::size_t stepOfEvent() const { return m_story.stepOf(m_track, m_event->id); }

    /// The focus, or another workload that the script changes.
    bool isReleased(WorkloadId workload) const
    {
        return workload == m_frame.focus ||
               std::ranges::count(m_story.track(m_track).others, workload, &Summary::workload) > 0;
    }

    std::vector<RevisionId> revisions() const
    {
        std::vector<RevisionId> found;
        if (m_subject.name.empty()) {
            const auto own = m_event ? revisionOf(*m_event, m_frame) : std::nullopt;
            if (const auto id = own ? own : m_frame.focused().current) {
                found.push_back(*id);
            }
            return found;
        }
        for (const Revision& set : m_frame.revisions) {
            if (!set.deleted && set.version.label == m_subject.name && isReleased(set.owner)) {
                found.push_back(set.id);
            }
        }
        return found;
    }

    std::vector<PodId> pods(const std::string& version,
                            std::optional<PictureObjectQuery::State> state) const
    {
        std::vector<PodId> found;
        for (const Pod& pod : m_frame.pods) {
            const Revision* owner = m_frame.ownerOf(pod);
            if (!pod.gone && owner && isReleased(owner->owner) &&
                (version.empty() || owner->version.label == version) &&
                (!state || isInState(m_frame, pod, *state))) {
                found.push_back(pod.id);
            }
        }
        return found;
    }

    /// The event's Pod or, if it is about none, those that its step creates or deletes.
    std::vector<PodId> podsOfEvent() const
    {
        if (!m_event) {
            return {};
        }
        const std::optional<PodId> own = podOf(*m_event);
        return own ? std::vector{*own} : m_story.highlight(stepOfEvent(), m_track).pods;
    }

    std::vector<PodId> singlePods() const
    {
        std::vector<PodId> found;
        if (m_subject.name.empty()) {
            found = podsOfEvent();
        }
        for (const Pod& pod : m_frame.pods) {
            if (pod.name == m_subject.name) {
                found.push_back(pod.id);
            }
        }
        std::erase_if(found, [&](PodId id) { return m_frame.pods[id].gone; });
        return found;
    }

    std::vector<NodeId> nodes() const
    {
        std::vector<NodeId> found;
        if (!m_subject.name.empty()) {
            if (const NodeState* node = m_frame.findNode(m_subject.name)) {
                found.push_back(node->id);
            }
            return found;
        }
        for (const PodId pod : podsOfEvent()) {
            if (const std::optional<NodeId> node = m_frame.pods[pod].node) {
                found.push_back(*node);
            }
        }
        if (m_event && !podOf(*m_event)) {
            for (const Event& event : m_story.eventsOf(stepOfEvent(), m_track)) {
                if (const std::optional<NodeId> node = nodeOf(event)) {
                    return {*node};
                }
            }
        }
        return found;
    }

    static std::optional<NodeId> nodeOf(const Event& event)
    {
        const auto node = [](const auto& change) -> std::optional<NodeId> {
            if constexpr (requires { NodeId{change.node}; }) {
                return change.node;
            } else {
                return std::nullopt;
            }
        };
        return std::visit(node, event.change);
    }

    const PictureObjectQuery& m_subject;
    const Story& m_story;
    int m_track = 0;
    Frame m_frame;
    const Event* m_event = nullptr; ///< the position's, if it is in this track
};

} // namespace

std::vector<PictureObject> objectsOf(const PictureObjectQuery& subject, const Story& story,
                                     const ResolvedPosition& resolved, std::span<const int> tracks)
{
    std::vector<PictureObject> objects;
    for (const int track : tracks) {
        if (subject.track.empty() || trackNamed(story, subject.track) == track) {
            ObjectFinder(subject, story, resolved, track).addTo(objects);
        }
    }
    return objects;
}

std::optional<PlayedLabel> playLabel(const ChapterLabel& label, LessonEvaluator& evaluator,
                                     const ResolvedPosition& resolved, std::span<const int> tracks)
{
    ResolvedPosition own = resolved;
    own.track = trackNamed(evaluator.story(), label.on.track).value_or(resolved.track);
    const FilledText text = evaluator.fill(label.text, own);
    const FilledText note = evaluator.fill(label.note, own);
    PlayedLabel played{objectsOf(label.on, evaluator.story(), own, std::span(&own.track, 1)),
                       text.text, note.text};
    const bool isShown = std::ranges::count(tracks, own.track) > 0 && !played.objects.empty();
    return isShown && text.applies() && note.applies() ? std::optional(played) : std::nullopt;
}

} // namespace rollscope::teaching
