#include "model/teaching/lesson/wrong_answers.h"

#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace rollscope::teaching {
namespace {

/// Wrong histories, as if undo kept its number, removed a revision or left no gap.
std::vector<std::string> otherHistories(const Frame& frame)
{
    int newest = 1;
    for (const ReplicaSetId id : frame.focused().replicaSets) {
        newest = std::max(newest, frame.replicaSets[id].revision);
    }
    std::vector<std::string> histories;
    for (const int last : {newest, newest - 1, newest - 2, newest + 1}) {
        std::string history = "1";
        for (int revision = 2; revision <= last; ++revision) {
            history += fmt::format(", {}", revision);
        }
        histories.push_back(history);
    }
    return histories;
}

/// The topics of this step, and of those that its track goes on to in the same instant.
std::set<StepTopic> topicsOfInstant(const Story& story, std::size_t step)
{
    const Position& position = story.steps()[step].position;
    std::set<StepTopic> topics;
    for (std::size_t index = step;
         index < story.steps().size() && story.steps()[index].position.time == position.time;
         ++index) {
        const auto topic = std::ranges::count(story.steps()[index].tracks, position.track) > 0
                               ? topicOfStep(story, index)
                               : std::nullopt;
        if (topic) {
            topics.insert(*topic);
        }
    }
    return topics;
}

/// The same headline with another count at its end, or another node at its start.
std::optional<std::string> nearMissOf(const std::string& headline, const Frame& frame)
{
    const int replicas = frame.focused().object->replicas;
    const std::string label = newLabel(frame, frame.focused());
    for (int count = 1; count <= replicas; ++count) {
        if (const std::string pods = ' ' + versionPods(count, label); headline.ends_with(pods)) {
            const int other = count < replicas ? replicas : count > 1 ? 1 : 2;
            return headline.substr(0, headline.size() - pods.size() + 1) +
                   versionPods(other, label);
        }
    }
    for (const NodeState& node : frame.nodes) {
        if (headline.starts_with(node.name() + ' ') && frame.nodes.size() > 1) {
            const auto other = static_cast<NodeId>((indexOf(node.id) + 1) % frame.nodes.size());
            return frame.nodes[other].name() + headline.substr(node.name().size());
        }
    }
    return std::nullopt;
}

struct Expectation {
    std::string headline;
    bool isPlausible = true;
    std::vector<StepTopic> trueOf; ///< it is not offered where one of these happens
};

std::vector<Expectation> expectationsAt(const Frame& before, const Frame& after)
{
    using enum StepTopic;
    const DeploymentState& deployment = before.focused();
    const std::string fresh = newLabel(after, after.focused());
    const std::string old = oldLabel(after, after.focused());
    const PodCounts& pods = deployment.counts;
    const bool isRolling = deployment.templateChanged && !deployment.rolledOut;
    const bool isAmiss =
        std::ranges::any_of(after.pods, &Pod::isFailing) ||
        after.focused().conditions.progressing == Progress::ProgressDeadlineExceeded;
    const std::string rollsBack = fmt::format("Kubernetes rolls back to {} by itself",
                                              old == "old" ? "the old version" : old);
    return {
        {rollsBack, isRolling && isAmiss, {Guard}},
        {fmt::format("One {} Pod starts to terminate", old),
         isRolling,
         {Shrink, Evicted, Sigterm, Command}},
        {fmt::format("One {} Pod becomes Ready", fresh),
         pods.starting + pods.pending > 0,
         {Ready, Complete}},
        {fmt::format("One more {} Pod is created", fresh),
         isRolling,
         {NewSet, Grow, Share, Replace, Refused}},
        {fmt::format("The {} Pods restart in place with the new template", old),
         isRolling && !deployment.current,
         {}},
        {fmt::format("One {} Pod has shut down and is gone", old),
         pods.terminating > 0,
         {Gone, Exited}},
        {fmt::format("The rollout to {} is complete", fresh), isRolling, {Complete}},
        {"The kubelet restarts a container", true, {Restarted, ProbeKill, Exited}},
        {"The scheduler moves a running Pod to another node", true, {}},
        {"The Deployment controller deletes every Pod and starts again", true, {Shrink}},
        {"Kubernetes adds a node to the cluster", true, {}},
        {"The Deployment controller pauses the rollout", true, {Guard, Command}},
    };
}

} // namespace

std::vector<FigureValue> temptingValues(const LessonQuestion& question, Narrator& narrator,
                                        const CueSpot& spot)
{
    std::vector<Formula> formulas = question.wrong;
    for (const auto& track : narrator.story().scenario().tracks) {
        Formula& elsewhere = formulas.emplace_back(std::get<Placeholder>(question.answer).formula);
        for (FormulaTerm& term : elsewhere.terms) {
            term.track = track->name;
        }
    }
    std::vector<FigureValue> values;
    for (const Formula& formula : formulas) {
        try {
            values.push_back(narrator.value(formula, spot));
        } catch (const NoFigure&) {
            continue; // skip an answer that has no value
        }
    }
    return values;
}

std::vector<double> nearbyNumbers(const FigureValue& right, std::size_t seed)
{
    const bool isTime = right.unit == Figure::Unit::Seconds || right.unit == Figure::Unit::Clock;
    const double size = std::abs(right.number);
    double stride = isTime || size > 16 ? std::max(std::round(size / 4), 1.0) : 1;
    if (isTime && size == 0) {
        stride = 5;
    }
    std::vector<double> numbers;
    for (int below = 1; below <= static_cast<int>(seed % 4); ++below) {
        if (const double number = right.number - below * stride; number >= 0) {
            numbers.push_back(std::round(number));
        }
    }
    for (const int above : {1, 2, 3}) {
        numbers.push_back(std::round(right.number + above * stride));
    }
    return numbers;
}

std::vector<std::string> otherWords(const Formula& formula, const std::string& right,
                                    const Story& story, const CueSpot& spot)
{
    const Figure& figure = *formula.terms.front().figure;
    if (!figure.words.empty()) {
        return {figure.words.begin(), figure.words.end()};
    }
    const Frame frame = story.frame(spot.track, story.steps()[spot.step].position);
    if (figure.name == "history") {
        return otherHistories(frame);
    }
    std::array<std::vector<std::string>, 5> kinds;
    auto& [tracks, nodes, versions, replicaSets, pods] = kinds;
    for (const auto& track : story.scenario().tracks) {
        tracks.push_back(track->name);
    }
    for (const NodeState& node : frame.nodes) {
        nodes.push_back(node.name());
    }
    for (const ReplicaSet& set : frame.replicaSets) {
        versions.push_back(set.version.label);
        replicaSets.push_back(set.name);
    }
    for (const Pod& pod : frame.pods) {
        if (pod.owner && !pod.gone) {
            pods.push_back(pod.name);
        }
    }
    for (const std::vector<std::string>& names : kinds) {
        if (std::ranges::count(names, right) > 0) {
            return names;
        }
    }
    return figure.name == "podStatus"
               ? std::vector<std::string>{"Running", "Pending", "CrashLoopBackOff", "Terminating"}
               : std::vector<std::string>{};
}

std::vector<std::string> wrongHeadlines(const Story& story, std::size_t step,
                                        const std::string& right)
{
    const int track = story.steps()[step].position.track;
    const Frame before = story.frame(track, story.steps()[step - 1].position);
    const Frame after = story.frame(track, story.steps()[step].position);
    std::vector<std::string> headlines;
    if (const auto nearMiss = nearMissOf(right, after)) {
        headlines.push_back(*nearMiss);
    }
    const std::set<StepTopic> topics = topicsOfInstant(story, step);
    for (const Expectation& each : expectationsAt(before, after)) {
        if (each.isPlausible && std::ranges::none_of(each.trueOf, [&](StepTopic topic) {
                return topics.contains(topic);
            })) {
            headlines.push_back(each.headline);
        }
    }
    return headlines;
}

std::optional<StepTopic> topicOfStep(const Story& story, std::size_t step)
{
    const Step& told = story.steps()[step];
    if (!told.subject) {
        return std::nullopt;
    }
    const Trace& trace = story.track(told.position.track).trace;
    return topicOf(trace, trace[*told.subject], trace.frameBefore(*told.subject));
}

} // namespace rollscope::teaching
