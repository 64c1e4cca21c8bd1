#include "model/teaching/interview/challenge.h"

#include "model/base/yaml/print.h"
#include "model/editing/edits.h"
#include "model/simulation/lesson/read_lesson_text.h"
#include "model/teaching/interview/exercise_file.h"

#include <cctype>
#include <sstream>

namespace rollscope::teaching {
namespace {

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

Solution readSolution(const FieldReader& solution)
{
    solution.checkKeys({"text", "set", "run"});
    const std::span<const Member> settings = solution["set"].value().members();
    return {requiredText(solution["text"]),
            {settings.begin(), settings.end()},
            solution["run"].strings()};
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

Challenge readChallenge(const std::shared_ptr<const SourceText>& source, Document scenario)
{
    Problems problems;
    const FieldReader file = readExerciseFile(source, problems);
    file.checkKeys({"format", "title", "summary", "brief", "hidesCause", "view", "ships", "shipsAs",
                    "needsEnv", "goal", "hints", "solution", "remember"});
    const std::string requiredImage = file["ships"].string().value_or("");
    Challenge challenge{.title = file["title"].string().value_or(""),
                        .brief = requiredText(file["brief"]),
                        .document = std::move(scenario),
                        .hidesCause = file["hidesCause"].boolean().value_or(false),
                        .view = static_cast<ViewKind>(file["view"].oneOf(viewNames).value_or(0)),
                        .requiredImage = requiredImage,
                        .requiredImageText = file["shipsAs"].string().value_or(
                            requiredImage + " serves on every replica"),
                        .neededEnv = file["needsEnv"].strings(),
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

Document solvedDocument(const Challenge& challenge, const Solution& solution, const Story& given)
{
    Document document = challenge.document;
    for (const Member& setting : solution.settings) {
        document =
            withWorkloadValue(document, std::nullopt, dottedPath(setting.key), setting.value);
    }
    for (const std::string& command : solution.commands) {
        document = withScriptEntry(document, std::nullopt, {given.end(), KubectlLine{command}});
    }
    return document;
}

std::vector<std::string> solutionLines(const Solution& solution)
{
    std::vector<std::string> lines;
    for (const Member& setting : solution.settings) {
        const std::string name = dottedPath(setting.key).back().key;
        std::string yaml = yamlText(Value::map({{name, setting.value}}));
        yaml.erase(yaml.find_last_not_of('\n') + 1);
        lines.push_back(std::move(yaml));
    }
    lines.insert(lines.end(), solution.commands.begin(), solution.commands.end());
    return lines;
}

SheetEntry sheetEntryOf(const Challenge& challenge)
{
    SheetEntry entry{.title = challenge.title,
                     .question = challenge.brief,
                     .answer = challenge.solution.text,
                     .notes = solutionLines(challenge.solution)};
    entry.notes.push_back(challenge.remember);
    return entry;
}

} // namespace rollscope::teaching
