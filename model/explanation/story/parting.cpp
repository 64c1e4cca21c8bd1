#include "model/explanation/story/parting.h"

#include "model/editing/futures.h"
#include "model/kubernetes/trace/subjects.h"

#include <algorithm>
#include <map>

namespace rollscope::explanation {
namespace {

/// Compares ids, because names change with any change to the Pod template.
bool isSameDeed(const Event& one, const Event& other)
{
    if (one.at != other.at || eventKindName(one) != eventKindName(other) ||
        one.change.index() != other.change.index() || podOf(one) != podOf(other)) {
        return false;
    }
    if (const auto* ran = one.as<CommandRan>()) {
        return ran->command->line == other.as<CommandRan>()->command->line;
    }
    if (const auto* struck = one.as<FaultStruck>()) {
        return struck->fault == other.as<FaultStruck>()->fault;
    }
    if (const auto* resized = one.as<ReplicaSetResized>()) {
        return resized->replicaSet == other.as<ReplicaSetResized>()->replicaSet &&
               resized->to == other.as<ReplicaSetResized>()->to;
    }
    const auto* bound = one.as<PodBound>();
    return bound == nullptr || bound->node == other.as<PodBound>()->node;
}

bool startAlike(const Frame& one, const Frame& other)
{
    return one.nodes.size() == other.nodes.size() &&
           std::ranges::equal(one.pods, other.pods, {}, &Pod::stage, &Pod::stage);
}

} // namespace

std::optional<std::size_t> partingStep(const Story& story, int one, int other)
{
    const Trace& ours = story.track(one).trace;
    const Trace& theirs = story.track(other).trace;
    if (!startAlike(ours.firstFrame(), theirs.firstFrame())) {
        return 0;
    }
    const std::span<const Step> steps = story.steps();
    const auto unlike = std::ranges::mismatch(ours.events(), theirs.events(), isSameDeed);
    std::size_t step = steps.size();
    if (unlike.in1 != ours.events().end()) {
        step = story.stepOf(one, unlike.in1->id);
    }
    if (unlike.in2 != theirs.events().end()) {
        step = std::min(step, story.stepOf(other, unlike.in2->id));
    }
    // A difference in minor events only shows at the next step that just one of them takes.
    for (; step < steps.size(); ++step) {
        const std::vector<int>& actors = steps[step].tracks;
        if (std::ranges::count(actors, one) != std::ranges::count(actors, other)) {
            return step;
        }
    }
    return std::nullopt;
}

std::vector<std::size_t> partingSteps(const Story& story, std::span<const Moment> named)
{
    const std::size_t neverParts = story.steps().size();
    std::map<Time, std::size_t> firstAt;
    for (int track = 1; track < story.trackCount(); ++track) {
        std::size_t step = 0;
        for (int earlier = 0; earlier < track; ++earlier) {
            step = std::max(step, partingStep(story, earlier, track).value_or(neverParts));
        }
        if (step == neverParts) {
            continue;
        }
        const Time time = story.steps()[step].position.time;
        const bool isNews = step > 0 && std::ranges::count(named, time, &Moment::time) == 0;
        if (isNews || story.track(track).trace.track().name.starts_with(forkName)) {
            std::size_t& first = firstAt.try_emplace(time, step).first->second;
            first = std::min(first, step);
        }
    }
    std::vector<std::size_t> steps;
    steps.reserve(firstAt.size());
    for (const auto& [time, step] : firstAt) {
        steps.push_back(step);
    }
    return steps;
}

} // namespace rollscope::explanation
