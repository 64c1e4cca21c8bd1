#include "model/explanation/story/parting.h"
#include "model/explanation/story/steps.h"
#include "model/explanation/wording/rollout_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::explanation {
namespace {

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
    switch (command.kind) {
    case CommandKind::Unknown:
    case CommandKind::Get:
    case CommandKind::Describe:
    case CommandKind::Logs:
    case CommandKind::RolloutStatus:
    case CommandKind::RolloutHistory:
    case CommandKind::Annotate:
    case CommandKind::Label: return std::nullopt;
    default: break;
    }
    std::string_view words = commandWords(command.kind);
    if (words.starts_with("rollout ")) {
        words.remove_prefix(words.find(' ') + 1);
    }
    return Label{fmt::format("{}{}", words, command.ok ? "" : " fails"), !command.ok};
}

std::optional<Label> labelOf(const Story& story, const Step& step)
{
    const Trace& trace = story.track(step.position.track).trace;
    const Event& subject = trace[*step.subject];
    if (const auto* ran = subject.as<CommandRan>()) {
        return commandLabel(*ran->command);
    }
    if (const auto* struck = subject.as<FaultStruck>()) {
        return Label{std::string(faultLabel(struck->fault.kind))};
    }
    if (const auto* completed = subject.as<RolloutCompleted>()) {
        const Frame frame = story.frame(step.position.track, step.position);
        const bool isOneOfSeveral = step.tracks.size() == 1 && story.trackCount() > 1;
        return Label{newLabel(frame, frame.deployments[completed->deployment]) + " done" +
                     (isOneOfSeveral ? " in “" + trace.track().name + "”" : "")};
    }
    if (const auto* changed = subject.as<ConditionsChanged>()) {
        return Label{changed->passesDeadline() ? "deadline" : "refused", true};
    }
    if (subject.as<PodUnschedulable>() != nullptr) {
        return Label{"no node fits", true};
    }
    if (const auto* decided = subject.as<GuardDecided>();
        decided != nullptr && decided->decision->verdict > GuardDecision::Verdict::GoOn) {
        return Label{"guard rollback", true};
    }
    return std::nullopt;
}

} // namespace

std::vector<Moment> momentsOf(const Story& story)
{
    std::vector<Moment> moments;
    bool hasNamedNoFit = false;
    for (std::size_t index = 0; index < story.steps().size(); ++index) {
        const Step& step = story.steps()[index];
        std::optional<Label> label = step.subject ? labelOf(story, step) : std::nullopt;
        if (!label) {
            continue;
        }
        const Time time = step.position.time;
        const bool isNoFit =
            story.track(step.position.track).trace[*step.subject].as<PodUnschedulable>() != nullptr;
        const bool isRepeat =
            !moments.empty() && moments.back().time == time && moments.back().label == label->text;
        if (!isRepeat && !(isNoFit && std::exchange(hasNamedNoFit, true))) {
            moments.push_back({index, time, std::move(label->text), label->isHarm});
        }
    }
    std::set<Time> partings;
    for (const std::size_t step : partingSteps(story, moments)) {
        if (const Time time = story.steps()[step].position.time; partings.insert(time).second) {
            moments.insert(std::ranges::upper_bound(moments, step, {}, &Moment::step),
                           {step, time, std::string(partingLabel)});
        }
    }
    return moments;
}

} // namespace rollscope::explanation
