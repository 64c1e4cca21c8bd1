#include "model/explanation/story/markers.h"

#include "model/explanation/wording/rollout_words.h"
#include "model/kubernetes/cluster/autoscaling.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace rollscope::explanation {
namespace {

/// Compares ids, because names change with any change to the Pod template.
bool isSameEvent(const Event& one, const Event& other)
{
    if (one.at != other.at || eventKindName(one) != eventKindName(other) ||
        one.change.index() != other.change.index() || podOf(one) != podOf(other)) {
        return false;
    }
    if (const auto* ran = one.as<CommandRan>()) {
        return ran->command->line == other.as<CommandRan>()->command->line;
    }
    if (const auto* struck = one.as<FaultInjected>()) {
        return struck->fault == other.as<FaultInjected>()->fault;
    }
    if (const auto* resized = one.as<RevisionResized>()) {
        return resized->revision == other.as<RevisionResized>()->revision &&
               resized->to == other.as<RevisionResized>()->to;
    }
    const auto* bound = one.as<PodBound>();
    return bound == nullptr || bound->node == other.as<PodBound>()->node;
}

bool haveSameStart(const Frame& one, const Frame& other)
{
    return one.nodes.size() == other.nodes.size() &&
           std::ranges::equal(one.pods, other.pods, {}, &Pod::stage, &Pod::stage);
}

/// The first step that only one of two tracks takes part in, or nothing if there is none.
std::optional<std::size_t> divergenceStep(const Story& story, int one, int other)
{
    const Trace& ours = story.track(one).trace;
    const Trace& theirs = story.track(other).trace;
    if (!haveSameStart(ours.firstFrame(), theirs.firstFrame())) {
        return 0;
    }
    const std::span<const Step> steps = story.steps();
    const auto difference = std::ranges::mismatch(ours.events(), theirs.events(), isSameEvent);
    std::size_t step = steps.size();
    if (difference.in1 != ours.events().end()) {
        step = story.stepOf(one, difference.in1->id);
    }
    if (difference.in2 != theirs.events().end()) {
        step = std::min(step, story.stepOf(other, difference.in2->id));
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

struct Label {
    std::string text;
    bool isHarm = false;
};

std::string_view faultLabel(Fault::Kind kind)
{
    switch (kind) {
    case Fault::Kind::NodeLost: return "node lost";
    case Fault::Kind::NodeBack: return "node back";
    case Fault::Kind::DependencyAway: return "dependency down";
    case Fault::Kind::DependencyBack: return "dependency back";
    case Fault::Kind::PodHangs: return "Pod hangs";
    case Fault::Kind::ImageDeleted: return "image deleted";
    case Fault::Kind::Load: return "load changes";
    }
    return {};
}

std::optional<Label> commandLabel(const Command& command)
{
    if (onlyReads(command.kind) || command.kind == CommandKind::Unknown ||
        command.kind == CommandKind::Annotate || command.kind == CommandKind::Label) {
        return std::nullopt;
    }
    std::string_view words = commandWords(command.kind);
    if (words.starts_with("rollout ")) {
        words.remove_prefix(words.find(' ') + 1);
    }
    return Label{fmt::format("{}{}", words, command.ok ? "" : " fails"), !command.ok};
}

/// Follows which revision has each workload's template. This is much cheaper than a frame for
/// every rollout.
class CurrentVersions {
public:
    explicit CurrentVersions(const Trace& trace) : m_trace(trace), m_frame(trace.firstFrame()) {}

    /// `played` must not decrease from call to call.
    std::string labelAfter(std::size_t played, WorkloadId workload)
    {
        for (; m_played < played; ++m_played) {
            const Event& event = m_trace.events()[m_played];
            if (event.as<WorkloadWritten>() != nullptr || event.as<RevisionCreated>() != nullptr) {
                apply(m_frame, event);
            }
        }
        return newVersionName(m_frame, m_frame.workloads[workload]);
    }

private:
    const Trace& m_trace;
    Frame m_frame;
    std::size_t m_played = 0;
};

std::optional<Label> labelOf(const Story& story, const Step& step,
                             std::map<int, CurrentVersions>& versions)
{
    const Trace& trace = story.track(step.position.track).trace;
    const Event& subject = trace[*step.subject];
    if (const auto* ran = subject.as<CommandRan>()) {
        return commandLabel(*ran->command);
    }
    if (const auto* written = subject.as<WorkloadWritten>()) {
        return Label{!written->templateChanged ? "edit" : written->current ? "undo" : "release"};
    }

    if (const auto* struck = subject.as<FaultInjected>()) {
        return Label{std::string(faultLabel(struck->fault.kind))};
    }
    if (const auto* completed = subject.as<RolloutCompleted>()) {
        const int track = step.position.track;
        const std::string version =
            versions.try_emplace(track, trace)
                .first->second.labelAfter(step.position.played[track], completed->workload);
        const bool isOneOfSeveral = step.tracks.size() == 1 && story.trackCount() > 1;
        return Label{version + " done" +
                     (isOneOfSeveral ? " in “" + trace.track().name + "”" : "")};
    }
    if (const auto* changed = subject.as<ConditionsChanged>()) {
        return Label{changed->passesDeadline() ? "deadline" : "refused", true};
    }
    if (step.topic == StepTopic::Autoscale) {
        return Label{
            fmt::format("autoscaled to {}", subject.as<AutoscalerDecided>()->decision->to)};
    }
    if (step.topic == StepTopic::NodeAdded) {
        return Label{"node joins"};
    }
    if (subject.as<PodUnschedulable>() != nullptr) {
        return Label{"no node fits", true};
    }
    if (const auto* decided = subject.as<GuardDecided>();
        decided != nullptr && decided->decision->verdict > GuardDecision::Verdict::Resume) {
        return Label{"guard rollback", true};
    }
    return std::nullopt;
}

} // namespace

std::vector<std::size_t> divergenceSteps(const Story& story, std::span<const TimelineMarker> named)
{
    const std::size_t neverDiverges = story.steps().size();
    std::map<Time, std::size_t> firstAt;
    for (int track = 1; track < story.trackCount(); ++track) {
        std::size_t step = 0;
        for (int earlier = 0; earlier < track; ++earlier) {
            step = std::max(step, divergenceStep(story, earlier, track).value_or(neverDiverges));
        }
        if (step == neverDiverges) {
            continue;
        }
        const Time time = story.steps()[step].position.time;
        const bool isUnmarked =
            step > 0 && std::ranges::count(named, time, &TimelineMarker::time) == 0;
        if (isUnmarked || story.track(track).trace.track().isFork) {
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

std::vector<TimelineMarker> markersOf(const Story& story)
{
    std::vector<TimelineMarker> markers;
    std::map<int, CurrentVersions> versions; // by track
    bool hasNamedNoFit = false;
    for (std::size_t index = 0; index < story.steps().size(); ++index) {
        const Step& step = story.steps()[index];
        std::optional<Label> label = step.subject ? labelOf(story, step, versions) : std::nullopt;
        if (!label) {
            continue;
        }
        const Time time = step.position.time;
        const bool isNoFit =
            story.track(step.position.track).trace[*step.subject].as<PodUnschedulable>() != nullptr;
        const bool isRepeat =
            !markers.empty() && markers.back().time == time && markers.back().label == label->text;
        if (!isRepeat && !(isNoFit && std::exchange(hasNamedNoFit, true))) {
            markers.push_back({index, time, std::move(label->text), label->isHarm});
        }
    }
    std::set<Time> divergences;
    for (const std::size_t step : divergenceSteps(story, markers)) {
        if (const Time time = story.steps()[step].position.time; divergences.insert(time).second) {
            markers.insert(
                std::ranges::upper_bound(markers, step, {}, &TimelineMarker::step),
                {.step = step, .time = time, .label = "tracks differ", .isDivergence = true});
        }
    }
    return markers;
}

} // namespace rollscope::explanation
