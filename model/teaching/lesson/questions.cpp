#include "model/teaching/lesson/questions.h"

#include "model/explanation/wording/words.h"
#include "model/teaching/lesson/cue_words.h"
#include "model/teaching/lesson/wrong_answers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace rollscope::teaching {
namespace {

/// A hash that picks the right answer's position, the same on every machine.
std::size_t placeAmongChoices(const PlayedQuestion& question, std::string_view right)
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
    question.right = placeAmongChoices(question, right) % (question.choices.size() + 1);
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
    static constexpr auto names =
        std::to_array<std::string_view>({"maxSurge", "maxUnavailable", "floor", "ceiling",
                                         "fewestReady", "fewestServing", "peakPods", "extraPods"});
    return term.figure && std::ranges::count(names, term.figure->name) > 0;
}

void askForFigure(PlayedQuestion& played, const LessonQuestion& question, Narrator& narrator,
                  const CueSpot& spot)
{
    const auto& answer = std::get<Placeholder>(question.answer);
    const FigureValue right = narrator.value(answer.formula, spot);
    played.asksForBounds = std::ranges::any_of(answer.formula.terms, isBoundedCount);
    std::vector<std::string> words;
    std::vector<double> numbers;
    for (const FigureValue& wrong : temptingValues(question, narrator, spot)) {
        words.push_back(wrong.words);
        numbers.push_back(wrong.number);
    }
    if (right.unit == Figure::Unit::Words) {
        std::ranges::copy(otherWords(answer.formula, right.words, narrator.story(), spot),
                          std::back_inserter(words));
        offerWords(played, right.words, words);
    } else {
        std::ranges::copy(nearbyNumbers(right, placeAmongChoices(played, question.ask.written)),
                          std::back_inserter(numbers));
        offerNumbers(played, answer, right, numbers);
    }
    if (played.choices.size() < 2) {
        throw NoFigure("there is only one possible answer");
    }
    if (const Figure* figure = answer.formula.terms.front().figure;
        answer.formula.terms.size() == 1 && foretells(answer.formula)) {
        played.why = fmt::format("{}: {}. Keep playing to see why.", figure->meaning, right.text());
    }
}

void askWhether(PlayedQuestion& played, const Condition& condition, Narrator& narrator,
                const CueSpot& spot)
{
    played.choices = {"Yes", "No"};
    std::vector<std::string> findings;
    findings.reserve(condition.size());
    for (const Claim& claim : condition) {
        const ClaimResult result = narrator.judge(claim, spot);
        played.right = result.holds ? played.right : 1;
        findings.push_back(result.finding);
    }
    played.why = fmt::format("In this run, {}.", listed(findings));
}

void askWhatIsNext(PlayedQuestion& played, const Story& story)
{
    const Step& step = story.steps()[*played.step];
    if (!step.subject) {
        throw NoFigure("nothing more happens");
    }
    if (played.ask.text.empty()) {
        const bool isInAll = std::ssize(step.tracks) == story.trackCount();
        played.ask.text = played.ask.veiled = fmt::format(
            "What happens next{}?", isInAll ? "" : inTrackText(story, step.position.track));
    }
    const Explanation said = story.explain(*played.step);
    offerWords(played, said.headline, wrongHeadlines(story, *played.step, said.headline));
    played.why = said.why;
}

bool isKeyTopic(StepTopic topic)
{
    using enum StepTopic;
    static constexpr std::array keys{NewSet, Shrink,     Share,         Deadline,  Refused,
                                     NoFit,  VolumeBusy, PullFailed,    LockWait,  ProbeKill,
                                     Exited, Unready,    ConfigMissing, Available, Replace,
                                     Guard,  Evicted,    Unreachable,   Complete,  EvictionRefused};
    return std::ranges::count(keys, topic) > 0;
}

} // namespace

PlayedQuestion playQuestion(const LessonQuestion& question, Narrator& narrator)
{
    const Story& story = narrator.story();
    PlayedQuestion played{.view = question.cue.view,
                          .track = trackNamed(story, question.cue.track)};
    const std::optional<CueSpot> spot = findCue(story, question.cue);
    if (!spot || story.steps().size() == 1) {
        played.ask.lapse = spot ? "nothing happens" : missingCueText(story, question.cue);
        return played;
    }
    played.step = std::max<std::size_t>(spot->step, 1);
    // The text is filled in at the step before; the condition is checked at the step itself.
    played.ask = narrator.fill({.when = question.ask.when}, *spot);
    if (played.ask.applies()) {
        played.ask =
            narrator.fill({.pieces = question.ask.pieces}, CueSpot{*played.step - 1, spot->track});
    }
    if (!played.ask.applies()) {
        return played;
    }
    try {
        if (const auto* condition = std::get_if<Condition>(&question.answer)) {
            askWhether(played, *condition, narrator, *spot);
        } else if (std::holds_alternative<Placeholder>(question.answer)) {
            askForFigure(played, question, narrator, *spot);
        } else {
            askWhatIsNext(played, story);
        }
    } catch (const NoFigure& none) {
        return {.step = played.step, .ask = {.lapse = none.what()}};
    }
    if (const FilledText why = narrator.fill(question.why, *spot); !why.text.empty()) {
        played.why = why.text;
    } else if (played.why.empty()) {
        const Explanation said = story.explain(*played.step);
        played.why = fmt::format("{}. {}", said.headline, said.why);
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
        const std::optional<StepTopic> topic = topicOfStep(story, index);
        if (topic && isKeyTopic(*topic) &&
            asked.emplace(*topic, story.steps()[index].position.track).second) {
            askWhatIsNext(questions.emplace_back(PlayedQuestion{.step = index}), story);
        }
    }
    return questions;
}

} // namespace rollscope::teaching
