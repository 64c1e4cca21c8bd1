#include "model/teaching/interview/challenge.h"

#include "model/base/yaml/print.h"
#include "model/editing/edits.h"
#include "model/kubernetes/kubectl/shell.h"
#include "model/simulation/lesson/read_lesson_text.h"
#include "model/teaching/interview/exercise_file.h"

#include <algorithm>
#include <cctype>
#include <sstream>

namespace rollscope::teaching {
namespace {

constexpr Time usualHandOver = 3min;
/// How long the cluster can be watched before the first change.
constexpr Duration timeToInvestigate = 20min;

std::string requiredText(const FieldReader& field)
{
    return field.required().string().value_or("");
}

std::vector<ChallengeGoal> readGoal(const FieldReader& goal)
{
    std::vector<ChallengeGoal> terms;
    for (const FieldReader& term : goal.items()) {
        term.checkKeys({"say", "when"});
        const Condition claims = readCondition(term["when"], {});
        if (claims.size() == 1) {
            terms.push_back({requiredText(term["say"]), claims.front()});
        } else {
            term["when"].error("must be one comparison");
        }
    }
    return terms;
}

Solution readSolution(const FieldReader& field)
{
    field.checkKeys({"text", "set", "look", "fix", "verify"});
    const std::span<const Member> settings = field["set"].value().members();
    Solution solution{requiredText(field["text"]), {settings.begin(), settings.end()}, {}};
    using enum SolutionStep::Purpose;
    for (const auto& [key, purpose] :
         {std::pair("look", Look), std::pair("fix", Fix), std::pair("verify", Verify)}) {
        for (const FieldReader& step : field[key].items()) {
            step.checkKeys({"run", "why", "shows", "from", "to"});
            solution.steps.push_back(
                {purpose, requiredText(step["run"]), requiredText(step["why"]),
                 (purpose == Look ? step["shows"].required() : step["shows"]).strings(),
                 step["from"].string().value_or(""), step["to"].string().value_or("")});
        }
    }
    return solution;
}

Frame frameAtHandOver(const Challenge& challenge, const Story& given)
{
    return given.frame(0, given.positionAt(challenge.handOver));
}

/// A script has no editor, so an edit becomes the patch that the console would make of it.
std::string scriptLineOf(const SolutionStep& step, const Challenge& challenge, const Story& given)
{
    if (step.from.empty()) {
        return typedLineOf(step, challenge, given);
    }
    kubectl::ShellState shell;
    shell.mayBlock = true;
    const kubectl::EditRequest edit =
        kubectl::runPipeline(kubectl::pipelinesOf(step.line).front(),
                             frameAtHandOver(challenge, given), nullptr, shell)
            .edit.value();
    return edit.lineFor(step.edited(edit.text));
}

/// "spec.template.spec.containers.0.image"
ValuePath dottedPath(const std::string& text)
{
    ValuePath path;
    std::istringstream steps(text);
    for (std::string step; std::getline(steps, step, '.');) {
        const bool isIndex = step.size() == 1 && std::isdigit(step.front()) != 0;
        path.push_back(isIndex ? PathStep(step.front() - '0') : PathStep(step));
    }
    return path;
}

} // namespace

std::string SolutionStep::edited(std::string text) const
{
    const std::size_t at = text.find(from);
    if (at == std::string::npos) {
        return text;
    }
    const std::string indent(at - (text.rfind('\n', at) + 1), ' ');
    std::string replacement;
    for (const char character : to) {
        replacement.append(1, character).append(character == '\n' ? indent : "");
    }
    return text.replace(at, from.size(), replacement);
}

Challenge readChallenge(const std::shared_ptr<const SourceText>& source, Document scenario)
{
    Problems problems;
    const FieldReader file = readExerciseFile(source, problems);
    file.checkKeys({"format", "title", "summary", "brief", "hidesCause", "view", "ships", "shipsAs",
                    "handOverSeconds", "goal", "hints", "solution", "remember"});
    const std::string requiredImage = file["ships"].string().value_or("");
    const bool hidesCause = file["hidesCause"].boolean().value_or(false);
    const Time handOver =
        hidesCause ? file["handOverSeconds"].seconds().value_or(usualHandOver) : 0s;
    if (hidesCause) {
        scenario = withScenarioValue(scenario, {"until"},
                                     Value::number(toSeconds(handOver + timeToInvestigate)));
    }
    Challenge challenge{.title = file["title"].string().value_or(""),
                        .brief = requiredText(file["brief"]),
                        .document = std::move(scenario),
                        .hidesCause = hidesCause,
                        .handOver = handOver,
                        .view = static_cast<ViewKind>(file["view"].oneOf(viewNames).value_or(
                            static_cast<std::size_t>(ViewKind::Cluster))),
                        .requiredImage = requiredImage,
                        .requiredImageText = file["shipsAs"].string().value_or(
                            requiredImage + " serves on every replica"),
                        .goal = readGoal(file["goal"]),
                        .hints = file["hints"].strings(),
                        .solution = readSolution(file["solution"].required()),
                        .remember = requiredText(file["remember"])};
    if (challenge.hints.empty()) {
        file["hints"].error("needs a hint");
    }
    if (requiredImage.empty() && challenge.goal.empty()) {
        file["goal"].error("needs a term, unless an image ships");
    }
    throwIfAnyProblem(problems);
    return challenge;
}

std::string typedLineOf(const SolutionStep& step, const Challenge& challenge, const Story& given)
{
    constexpr std::string_view placeholder = "POD";
    std::string line = step.line;
    if (const std::size_t at = line.find(placeholder); at != std::string::npos) {
        std::string newest;
        for (const Frame frame = frameAtHandOver(challenge, given); const Pod& pod : frame.pods) {
            newest = pod.isActive() ? pod.name : newest;
        }
        line.replace(at, placeholder.size(), newest);
    }
    return line;
}

Document solvedDocument(const Challenge& challenge, const Solution& solution, const Story& given)
{
    Document document = challenge.document;
    for (const Member& setting : solution.settings) {
        document =
            withWorkloadValue(document, std::nullopt, dottedPath(setting.key), setting.value);
    }
    for (const SolutionStep& step : solution.steps) {
        if (step.purpose == SolutionStep::Purpose::Fix) {
            const KubectlLine line{scriptLineOf(step, challenge, given)};
            document = withIntervention(document, given.scenario(), std::nullopt,
                                        {challenge.handOver, line});
        }
    }
    return document;
}

std::vector<std::string> solutionLines(const Solution& solution)
{
    std::vector<std::string> lines;
    lines.reserve(solution.settings.size() + solution.steps.size());
    for (const Member& setting : solution.settings) {
        const std::string name = dottedPath(setting.key).back().key;
        std::string yaml = yamlText(Value::map({{name, setting.value}}));
        yaml.erase(yaml.find_last_not_of('\n') + 1);
        lines.push_back(std::move(yaml));
    }
    for (const SolutionStep& step : solution.steps) {
        lines.push_back(step.line + "  # " + step.why);
    }
    return lines;
}

AnswerSheetEntry sheetEntryOf(const Challenge& challenge)
{
    AnswerSheetEntry entry{.title = challenge.title,
                           .question = challenge.brief,
                           .answer = challenge.solution.text,
                           .notes = solutionLines(challenge.solution)};
    entry.notes.push_back(challenge.remember);
    return entry;
}

} // namespace rollscope::teaching
