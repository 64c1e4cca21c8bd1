#include "model/teaching/lesson/questions.h"

#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/step_topic.h"
#include "model/explanation/wording/words.h"
#include "model/teaching/lesson/narrator.h"
#include "model/teaching/lesson/position_words.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

namespace rollscope::teaching {
namespace {

/// Wrong histories, as if undo kept its number, removed a revision or left no gap.
std::vector<std::string> otherHistories(const Frame& frame)
{
    const int newest = std::max(latestRevisionNumber(frame, frame.focused()), 1);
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

/// The topics in a step's track, from after `shownStep` to the end of that step's instant.
std::set<StepTopic> topicsUpTo(const Story& story, std::size_t shownStep, std::size_t step)
{
    const Position& position = story.steps()[step].position;
    std::set<StepTopic> topics;
    for (const Step& each : story.steps().subspan(shownStep + 1)) {
        if (each.position.time <= position.time && each.topic &&
            std::ranges::count(each.tracks, position.track) > 0) {
            topics.insert(*each.topic);
        }
    }
    return topics;
}

/// The same headline with another count at its end, or another node at its start.
std::optional<std::string> nearMissOf(const std::string& headline, const Frame& frame)
{
    const int replicas = frame.focused().desired();
    const std::string label = newVersionName(frame, frame.focused());
    for (int count = 1; count <= replicas; ++count) {
        if (const std::string pods = ' ' + versionPodsText(count, label);
            headline.ends_with(pods)) {
            const int other = count < replicas ? replicas : count > 1 ? 1 : 2;
            return headline.substr(0, headline.size() - pods.size() + 1) +
                   versionPodsText(other, label);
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
    const Workload& workload = before.focused();
    const std::string fresh = newVersionName(after, after.focused());
    const std::string old = oldVersionName(after, after.focused());
    const PodCounts& pods = workload.counts;
    const bool isRolling = workload.templateChanged && !workload.rolledOut;
    const bool hasTrouble = hasFailingPod(after) || after.focused().isPastDeadline();
    const std::string rollsBack = fmt::format("Kubernetes rolls back to {} by itself",
                                              old == "old" ? "the old version" : old);
    return {
        {rollsBack, isRolling && hasTrouble, {Guard}},
        {fmt::format("One {} Pod starts to terminate", old),
         isRolling,
         {ScaleDown, Evicted, Sigterm, Command}},
        {fmt::format("One {} Pod becomes Ready", fresh),
         pods.starting + pods.pending > 0,
         {Ready, Complete}},
        {fmt::format("One more {} Pod is created", fresh),
         isRolling,
         {NewRevision, ScaleUp, ProportionalScale, Replace, Refused}},
        {fmt::format("The {} Pods restart in place with the new template", old),
         isRolling && !workload.current,
         {}},
        {fmt::format("One {} Pod has shut down and is gone", old),
         pods.terminating > 0,
         {Gone, Exited}},
        {fmt::format("The rollout to {} is complete", fresh), isRolling, {Complete}},
        {"The kubelet restarts a container", true, {Restarted, ProbeKill, Exited}},
        {"The scheduler moves a running Pod to another node", true, {}},
        {"The Deployment controller deletes every Pod and starts again", true, {ScaleDown}},
        {"Kubernetes adds a node to the cluster", true, {}},
        {"The Deployment controller pauses the rollout", true, {Guard, Command}},
    };
}

/// Wrong answers: those that the question lists, then its own formula in the other tracks. May
/// include duplicates or the right answer.
std::vector<FigureValue> wrongValues(const LessonQuestion& question, LessonEvaluator& evaluator,
                                     const ResolvedPosition& resolved)
{
    std::vector<LessonFormula> formulas = question.wrong;
    for (const auto& track : evaluator.story().scenario().tracks) {
        LessonFormula& elsewhere =
            formulas.emplace_back(std::get<Placeholder>(question.answer).formula);
        for (FormulaTerm& term : elsewhere.terms) {
            term.track = track->name;
        }
    }
    std::vector<FigureValue> values;
    for (const LessonFormula& formula : formulas) {
        try {
            values.push_back(evaluator.value(formula, resolved));
        } catch (const NoFigure&) {
            continue; // skip an answer that has no value
        }
    }
    return values;
}

/// Numbers near the right answer. `seed` decides how many of the first three are smaller.
std::vector<double> nearbyNumbers(const FigureValue& right, std::size_t seed)
{
    const bool isTime = right.unit == FigurePlaceholder::Unit::Seconds ||
                        right.unit == FigurePlaceholder::Unit::Clock;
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

/// Other possible values of a text figure: other nodes, versions, outcomes or histories.
std::vector<std::string> otherWords(const LessonFormula& formula, const std::string& right,
                                    const Story& story, const ResolvedPosition& resolved)
{
    const FigurePlaceholder& figure = *formula.terms.front().figure;
    if (!figure.words.empty()) {
        return {figure.words.begin(), figure.words.end()};
    }
    const Frame frame = story.frame(resolved.track, story.steps()[resolved.step].position);
    if (figure.question == FigurePlaceholder::Question::AboutHistory) {
        return otherHistories(frame);
    }
    std::array<std::vector<std::string>, 5> kinds;
    auto& [tracks, nodes, versions, revisions, pods] = kinds;
    for (const auto& track : story.scenario().tracks) {
        tracks.push_back(track->name);
    }
    for (const NodeState& node : frame.nodes) {
        nodes.push_back(node.name());
    }
    for (const Revision& set : frame.revisions) {
        versions.push_back(set.version.label);
        revisions.push_back(set.name);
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
    return figure.question == FigurePlaceholder::Question::AboutPodStatus
               ? std::vector<std::string>{"Running", "Pending", "CrashLoopBackOff", "Terminating"}
               : std::vector<std::string>{};
}

/// Plausible headlines that are not true on the way to this step, the most plausible first.
std::vector<std::string> wrongHeadlines(const Story& story, std::size_t shownStep, std::size_t step,
                                        const std::string& right)
{
    const int track = story.steps()[step].position.track;
    const Frame before = story.frame(track, story.steps()[step - 1].position);
    const Frame after = story.frame(track, story.steps()[step].position);
    std::vector<std::string> headlines;
    if (const auto nearMiss = nearMissOf(right, after); nearMiss && shownStep + 1 == step) {
        headlines.push_back(*nearMiss);
    }
    const std::set<StepTopic> topics = topicsUpTo(story, shownStep, step);
    for (const Expectation& each : expectationsAt(before, after)) {
        if (each.isPlausible && std::ranges::none_of(each.trueOf, [&](StepTopic topic) {
                return topics.contains(topic);
            })) {
            headlines.push_back(each.headline);
        }
    }
    return headlines;
}

/// A hash that picks the right answer's position, the same on every machine.
std::size_t choiceHash(const PlayedQuestion& question, std::string_view right)
{
    return std::accumulate(
        right.begin(), right.end(), *question.step,
        [](std::size_t sum, unsigned char letter) { return (sum * 31 + letter) % 1009; });
}

void offerWords(PlayedQuestion& question, const std::string& right,
                const std::vector<std::string>& wrong)
{
    for (const std::string& each : wrong) {
        if (each != right && question.choices.size() + 1 < mostChoices &&
            std::ranges::count(question.choices, each) == 0) {
            question.choices.push_back(each);
        }
    }
    question.right = choiceHash(question, right) % (question.choices.size() + 1);
    question.choices.insert(question.choices.begin() + static_cast<std::ptrdiff_t>(question.right),
                            right);
}

void offerNumbers(PlayedQuestion& question, const Placeholder& form, const FigureValue& right,
                  const std::vector<double>& wrong)
{
    std::map<double, std::string> offered{{right.number, right.text(form)}};
    for (const double number : wrong) {
        const std::string text = FigureValue{right.unit, number, right.words}.text(form);
        if (offered.size() < mostChoices &&
            std::ranges::none_of(offered, [&](const auto& each) { return each.second == text; })) {
            offered.emplace(number, text);
        }
    }
    for (const auto& [number, text] : offered) {
        question.right += number < right.number ? 1 : 0;
        question.choices.push_back(text);
    }
}

bool isBoundedCount(const FormulaTerm& term)
{
    return term.figure && term.figure->question == FigurePlaceholder::Question::AboutLimits;
}

void askForFigure(PlayedQuestion& played, const LessonQuestion& question,
                  LessonEvaluator& evaluator, const ResolvedPosition& resolved)
{
    const auto& answer = std::get<Placeholder>(question.answer);
    const FigureValue right = evaluator.value(answer.formula, resolved);
    played.asksForBounds = std::ranges::any_of(answer.formula.terms, isBoundedCount);
    std::vector<std::string> words;
    std::vector<double> numbers;
    for (const FigureValue& wrong : wrongValues(question, evaluator, resolved)) {
        words.push_back(wrong.words);
        numbers.push_back(wrong.number);
    }
    if (right.unit == FigurePlaceholder::Unit::Words) {
        std::ranges::copy(otherWords(answer.formula, right.words, evaluator.story(), resolved),
                          std::back_inserter(words));
        offerWords(played, right.words, words);
    } else {
        std::ranges::copy(nearbyNumbers(right, choiceHash(played, question.ask.written)),
                          std::back_inserter(numbers));
        offerNumbers(played, answer, right, numbers);
    }
    if (played.choices.size() < 2) {
        throw NoFigure("there is only one possible answer");
    }
    if (const FigurePlaceholder* figure = answer.formula.terms.front().figure;
        answer.formula.terms.size() == 1 && revealsEnding(answer.formula)) {
        played.why = fmt::format("{}: {}. Keep playing to see why.", figure->meaning, right.text());
    }
}

void askWhether(PlayedQuestion& played, const Condition& condition, LessonEvaluator& evaluator,
                const ResolvedPosition& resolved)
{
    played.choices = {"Yes", "No"};
    std::vector<std::string> findings;
    findings.reserve(condition.size());
    for (const Assertion& claim : condition) {
        const AssertionResult result = evaluator.checkAssertion(claim, resolved);
        played.right = result.holds ? played.right : 1;
        findings.push_back(result.finding);
    }
    played.why = fmt::format("In this run, {}.", listed(findings));
}

void askWithOwnAnswer(PlayedQuestion& played, const LessonQuestion::OwnAnswer& answer,
                      LessonEvaluator& evaluator, const ResolvedPosition& resolved)
{
    const FilledText right = evaluator.fill(answer.right, resolved);
    if (!right.applies()) {
        throw NoFigure(right.whyInapplicable);
    }
    std::vector<std::string> wrong;
    for (const LessonText& choice : answer.wrong) {
        if (const FilledText filled = evaluator.fill(choice, resolved); !filled.text.empty()) {
            wrong.push_back(filled.text);
        }
    }
    offerWords(played, right.text, wrong);
    if (played.choices.size() < 2) {
        throw NoFigure("there is only one possible answer");
    }
    if (played.choices == std::vector<std::string>{"No", "Yes"}) {
        std::swap(played.choices.front(), played.choices.back());
        played.right = 1 - played.right;
    }
}

void askWhatIsNext(PlayedQuestion& played, const Story& story, std::size_t shownStep)
{
    const Step& step = story.steps()[*played.step];
    if (!step.subject) {
        throw NoFigure("nothing more happens");
    }
    if (played.ask.text.empty()) {
        const bool isInAll = std::ssize(step.tracks) == story.trackCount();
        played.ask.text = fmt::format("{}{}?",
                                      shownStep + 1 == *played.step ? "What happens next"
                                                                    : "Which of these will happen",
                                      isInAll ? "" : inTrackText(story, step.position.track));
        played.ask.styled = {{played.ask.text}};
    }
    const Explanation explained = story.explain(*played.step);
    offerWords(played, explained.headline,
               wrongHeadlines(story, shownStep, *played.step, explained.headline));
    played.why = explained.why;
}

bool isKeyTopic(StepTopic topic)
{
    using enum StepTopic;
    static constexpr std::array keys{
        NewRevision,   ScaleDown,  ProportionalScale, Deadline,  Refused,
        Unschedulable, VolumeBusy, PullFailed,        LockWait,  ProbeKill,
        Exited,        Unready,    ConfigMissing,     Available, Replace,
        Guard,         Evicted,    Unreachable,       Complete,  EvictionRefused};
    return std::ranges::count(keys, topic) > 0;
}

} // namespace

PlayedQuestion playQuestion(const LessonQuestion& question, LessonEvaluator& evaluator,
                            std::optional<std::size_t> shownStep)
{
    const Story& story = evaluator.story();
    PlayedQuestion played{.view = question.lessonPosition.view,
                          .track = trackNamed(story, question.lessonPosition.track)};
    const std::optional<ResolvedPosition> resolved =
        resolvePosition(story, question.lessonPosition);
    if (!resolved || story.steps().size() == 1) {
        played.ask.whyInapplicable =
            resolved ? "nothing happens" : missingPositionText(story, question.lessonPosition);
        return played;
    }
    played.step = std::max<std::size_t>(resolved->step, 1);
    // The text is filled in at the step before; the condition is checked at the step itself.
    played.ask = evaluator.fill({.when = question.ask.when}, *resolved);
    if (played.ask.applies()) {
        played.ask = evaluator.fill({.pieces = question.ask.pieces},
                                    ResolvedPosition{*played.step - 1, resolved->track});
    }
    if (!played.ask.applies()) {
        return played;
    }
    try {
        if (const auto* condition = std::get_if<Condition>(&question.answer)) {
            askWhether(played, *condition, evaluator, *resolved);
        } else if (std::holds_alternative<Placeholder>(question.answer)) {
            askForFigure(played, question, evaluator, *resolved);
        } else if (const auto* own = std::get_if<LessonQuestion::OwnAnswer>(&question.answer)) {
            askWithOwnAnswer(played, *own, evaluator, *resolved);
        } else {
            askWhatIsNext(played, story,
                          std::min(shownStep.value_or(*played.step), *played.step - 1));
        }
    } catch (const NoFigure& none) {
        return {.step = played.step, .ask = {.whyInapplicable = none.what()}};
    }
    if (const FilledText why = evaluator.fill(question.why, *resolved); !why.text.empty()) {
        played.why = why.text;
    } else if (played.why.empty() &&
               !std::holds_alternative<LessonQuestion::OwnAnswer>(question.answer)) {
        const Explanation explained = story.explain(*played.step);
        played.why = fmt::format("{}. {}", explained.headline, explained.why);
    }
    return played;
}

std::vector<PlayedQuestion> questionsAtKeySteps(const Story& story)
{
    constexpr std::size_t most = 6;
    constexpr std::size_t furthest = 400; // later steps only repeat earlier ones
    std::vector<PlayedQuestion> questions;
    std::set<std::pair<StepTopic, int>> asked;
    for (std::size_t index = 1;
         index < std::min(story.steps().size(), furthest) && questions.size() < most; ++index) {
        const std::optional<StepTopic> topic = story.steps()[index].topic;
        if (topic && isKeyTopic(*topic) &&
            asked.emplace(*topic, story.steps()[index].position.track).second) {
            askWhatIsNext(questions.emplace_back(PlayedQuestion{.step = index}), story, index - 1);
        }
    }
    return questions;
}

} // namespace rollscope::teaching
