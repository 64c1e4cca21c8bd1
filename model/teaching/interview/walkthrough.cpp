#include "model/teaching/interview/walkthrough.h"

#include "model/simulation/lesson/read_chapter.h"
#include "model/simulation/lesson/read_lesson.h"
#include "model/teaching/interview/exercise_file.h"
#include "model/teaching/lesson/narrator.h"

namespace rollscope::teaching {
namespace {

/// Makes the first sentence of the text the headline, if it is short enough for one.
void splitOffHeadline(Caption& caption)
{
    constexpr std::size_t longest = 80;
    std::size_t length = 0;
    for (auto run = caption.text.begin(); run != caption.text.end(); ++run) {
        const std::size_t stop = run->text.find(". ");
        if (stop != std::string::npos && length + stop <= longest) {
            caption.headline.assign(caption.text.begin(), run);
            caption.headline.push_back({run->text.substr(0, stop), run->style});
            run->text.erase(0, stop + 2);
            caption.text.erase(caption.text.begin(), run);
            return;
        }
        length += run->text.size();
    }
}

AnswerSentence readAnswerSentence(const FieldReader& line, const std::string& usualScenario,
                                  const StoryFinder& findStory)
{
    line.checkKeys({"ask", "title", "say", "scenario", "from", "track", "tracks", "view", "show",
                    "phase", "part", "highlight", "labels", "when"});
    const std::string scenario = line["scenario"].string().value_or(usualScenario);
    const Story& story = findStory(scenario);
    std::vector<std::string> tracks;
    tracks.reserve(story.scenario().tracks.size());
    for (const auto& track : story.scenario().tracks) {
        tracks.push_back(track->name);
    }
    Chapter chapter{readLessonText(line["title"], tracks), readLessonPosition(line, "from", tracks),
                    readLessonText(line["say"].required(), tracks)};
    chapter.text.when = readCondition(line["when"], tracks);
    readChapterDisplay(chapter, line, tracks);
    if (const std::optional<std::size_t> part = line["part"].oneOf(schedulingPartNames)) {
        chapter.lessonPosition.phase = static_cast<SchedulingPhase>(*part);
    }
    LessonEvaluator evaluator(story);
    std::optional<PlayedChapter> played =
        playChapter(withInheritedDisplayKeys({&chapter, 1}).front(), evaluator);
    if (!played) {
        line["from"].error("does not happen in " + scenario);
        return {};
    }
    if (!played->whyReplaced.empty()) {
        line["say"].error("is not true of " + scenario + ": " + played->whyReplaced);
    }
    const std::string title = played->title();
    const bool needsStop = !title.empty() && title.back() != '.' && title.back() != '?';
    std::string text = title + (needsStop ? ". " : title.empty() ? "" : " ") + played->text();
    if (title.empty() && line["ask"].isSet()) {
        played->caption.headline = {{line["ask"].string().value_or("")}};
    } else if (title.empty()) {
        splitOffHeadline(played->caption);
    }
    return {std::move(text), line["from"].isSet() ? scenario : "", std::move(*played)};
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
        if (PlayedChapter& added = walkthrough.answer.back().chapter; added.title().empty()) {
            added.caption.headline = {{walkthrough.question}};
        }
    }
    for (const FieldReader& followUp : file["followUps"].items()) {
        walkthrough.followUps.push_back({followUp["ask"].required().string().value_or(""),
                                         readAnswerSentence(followUp, scenario, findStory)});
    }
    throwIfAnyProblem(problems);
    return walkthrough;
}

AnswerSheetEntry sheetEntryOf(const Walkthrough& walkthrough)
{
    AnswerSheetEntry entry{.title = walkthrough.question};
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
