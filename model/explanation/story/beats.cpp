#include "model/explanation/story/beats.h"

#include "model/kubernetes/trace/subjects.h"

namespace rollscope::explanation {
namespace {

/// Whether two events of the same topic belong in one step.
bool areAlike(StepTopic topic, const Event& first, const Event& next, const Frame& frame)
{
    if (const auto* resized = next.as<ReplicaSetResized>()) {
        const auto& earlier = *first.as<ReplicaSetResized>();
        return topic != StepTopic::Grow && resized->reason.index() == earlier.reason.index() &&
               deploymentOf(first, frame) == deploymentOf(next, frame);
    }
    if (topic == StepTopic::Trim) {
        return true;
    }
    if (topic == StepTopic::Fault || !podOf(next) ||
        replicaSetOf(first, frame) != replicaSetOf(next, frame)) {
        return false;
    }
    if (const auto* exited = next.as<ContainerExited>()) {
        const auto& earlier = *first.as<ContainerExited>();
        return exited->restart == earlier.restart && exited->exit->cause == earlier.exit->cause;
    }
    return containerOf(first) == containerOf(next);
}

/// The index at which a step begins. It includes the kubelet's events for the same Pod just before
/// the subject, such as the probe that makes it Ready.
std::size_t leadInto(std::span<const Event> events, const Event& subject, std::size_t earliest)
{
    std::size_t begin = indexOf(subject.id);
    while (begin > earliest && podOf(subject) && podOf(events[begin - 1]) == podOf(subject) &&
           actorOf(events[begin - 1]) == Actor::Kubelet) {
        --begin;
    }
    return begin;
}

} // namespace

std::vector<Beat> beatsOf(const Trace& trace)
{
    std::vector<Beat> beats;
    Frame frame = trace.firstFrame();
    std::size_t instantBegin = 0;
    std::size_t lastTold = 0; ///< just past the last event that had a topic
    for (const Event& event : trace.events()) {
        const std::size_t index = indexOf(event.id);
        if (event.at > frame.now) {
            instantBegin = index;
        }
        const std::optional<StepTopic> topic = topicOf(trace, event, frame);
        apply(frame, event);

        Beat* open = !beats.empty() && beats.back().at == event.at ? &beats.back() : nullptr;
        if (topic == StepTopic::Complete && open != nullptr && open->topic == StepTopic::Ready) {
            open->topic = *topic;
            open->subject = event.id;
        } else if (topic && open == nullptr) {
            beats.push_back({event.at, instantBegin, index, *topic, event.id});
        } else if (topic && (open->topic != topic ||
                             !areAlike(*topic, trace[open->subject], event, frame))) {
            open->end = leadInto(trace.events(), event, lastTold);
            beats.push_back({event.at, open->end, index, *topic, event.id});
        }
        if (topic) {
            lastTold = index + 1;
        }
        if (!beats.empty() && beats.back().at == event.at) {
            beats.back().end = index + 1;
        }
    }
    return beats;
}

} // namespace rollscope::explanation
