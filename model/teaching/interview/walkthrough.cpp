#include "model/teaching/interview/walkthrough.h"

#include "model/simulation/lesson/read_lesson.h"
#include "model/teaching/interview/exercise_file.h"
#include "model/teaching/lesson/narrator.h"

#include <array>

namespace rollscope::teaching {
namespace {

constexpr std::array<std::string_view, 3> schedulingParts{"filter", "score", "bind"};

AnswerSentence readAnswerSentence(const FieldReader& line, const std::string& usualScenario,
                                  const StoryFinder& findStory)
{
    line.checkKeys({"ask", "say", "scenario", "from", "track", "view", "part", "when"});
    const std::string scenario = line["scenario"].string().value_or(usualScenario);
    const Story& story = findStory(scenario);
    std::vector<std::string> tracks;
    tracks.reserve(story.scenario().tracks.size());
    for (const auto& track : story.scenario().tracks) {
        tracks.push_back(track->name);
    }
    LessonText text = readLessonText(line["say"].required(), tracks);
    text.when = readCondition(line["when"], tracks);
    const LessonPosition lessonPosition = readLessonPosition(line, "from", tracks);
    const std::optional<ResolvedPosition> resolved = resolvePosition(story, lessonPosition);
    if (!resolved) {
        line["from"].error("does not happen in " + scenario);
        return {};
    }
    FilledText filled = LessonEvaluator(story).fill(text, *resolved);
    if (!filled.applies()) {
        line["say"].error("is not true of " + scenario + ": " + filled.whyInapplicable);
    }
    AnswerSentence spoken{std::move(filled.text)};
    if (line["from"].isSet()) {
        spoken.demonstration = {scenario, resolved->step, resolved->track,
                                lessonPosition.view.value_or(ViewKind::Pods),
                                line["part"].oneOf(schedulingParts)};
    }
    return spoken;
}

} // namespace

Walkthrough readWalkthrough(const std::shared_ptr<const SourceText>& source,
                            const StoryFinder& findStory)
{
    Problems problems;
    const FieldReader file = readExerciseFile(source, problems);
    file.checkKeys({"format", "title", "summary", "scenario", "answer", "followUps", "traps"});
    const std::string scenario = file["scenario"].required().string().value_or("");
    Walkthrough walkthrough{.question = file["title"].string().value_or(""),
                            .traps = file["traps"].strings()};
    if (file["answer"].items().empty()) {
        file["answer"].error("needs a sentence");
    }
    problems.throwIfAnyError();
    for (const FieldReader& line : file["answer"].items()) {
        line["from"].required();
        walkthrough.answer.push_back(readAnswerSentence(line, scenario, findStory));
    }
    for (const FieldReader& followUp : file["followUps"].items()) {
        walkthrough.followUps.push_back({followUp["ask"].required().string().value_or(""),
                                         readAnswerSentence(followUp, scenario, findStory)});
    }
    throwIfAnyProblem(problems);
    return walkthrough;
}

SheetEntry sheetEntryOf(const Walkthrough& walkthrough)
{
    SheetEntry entry{.title = walkthrough.question};
    for (const AnswerSentence& line : walkthrough.answer) {
        entry.answer += (entry.answer.empty() ? "" : " ") + line.text;
    }
    for (const FollowUp& followUp : walkthrough.followUps) {
        entry.notes.push_back(followUp.question + ' ' + followUp.answer.text);
    }
    for (const std::string& trap : walkthrough.traps) {
        entry.notes.push_back("Often missed: " + trap);
    }
    return entry;
}

} // namespace rollscope::teaching
