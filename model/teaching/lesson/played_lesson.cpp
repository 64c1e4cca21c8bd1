#include "model/teaching/lesson/played_lesson.h"

#include "model/teaching/lesson/questions.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::teaching {
namespace {

PlayedChapter playChapter(const Chapter& chapter, std::size_t index, LessonEvaluator& evaluator)
{
    const std::optional<ResolvedPosition> resolved =
        resolvePosition(evaluator.story(), chapter.lessonPosition);
    PlayedChapter played{.index = index,
                         .step = resolved ? std::optional(resolved->step) : std::nullopt,
                         .text = evaluator.fill(chapter.text, chapter.lessonPosition),
                         .view = chapter.lessonPosition.view,
                         .track = trackNamed(evaluator.story(), chapter.lessonPosition.track)};
    played.titleRevealsEnding = played.text.spoilerFree.empty() && revealsEnding(chapter.text.when);
    for (const auto& piece : chapter.title.pieces) {
        if (const auto* words = std::get_if<std::string>(&piece)) {
            played.title += *words;
            continue;
        }
        const FilledText filled = evaluator.fill({.pieces = {piece}}, chapter.lessonPosition);
        played.title += filled.applies() ? filled.text : "…";
        played.titleRevealsEnding = played.titleRevealsEnding || filled.spoilerFree.empty();
        if (!filled.applies() && played.text.applies()) {
            played.text = filled;
        }
    }
    return played;
}

template <typename Played>
void sortByStep(std::vector<Played>& parts)
{
    std::vector<std::pair<std::size_t, Played>> placed;
    placed.reserve(parts.size());
    for (Played& part : parts) {
        const std::size_t step = part.step.value_or(placed.empty() ? 0 : placed.back().first);
        placed.emplace_back(step, std::move(part));
    }
    std::ranges::stable_sort(placed, {}, &std::pair<std::size_t, Played>::first);
    std::ranges::transform(placed, parts.begin(),
                           [](auto& each) { return std::move(each.second); });
}

} // namespace

std::string chapterHeading(const PlayedLesson& lesson, std::size_t chapter, bool hidesOutcome)
{
    const PlayedChapter& played = lesson.chapters[chapter];
    if (hidesOutcome && played.titleRevealsEnding) {
        return fmt::format("Chapter {}", chapter + 1);
    }
    // If the reason depends on the ending, hide it while the ending is hidden.
    const bool showsReason =
        !played.text.applies() && (!hidesOutcome || played.text.spoilerFree == played.text.shown());
    return showsReason ? fmt::format("Does not apply: “{}”", played.title) : played.title;
}

PlayedLesson playLesson(const Story& story, const std::stop_token& stop)
{
    LessonEvaluator evaluator(story, stop);
    return playLesson(*story.scenario().lesson, evaluator);
}

PlayedLesson playLesson(const Lesson& lesson, LessonEvaluator& evaluator)
{
    PlayedLesson played;
    for (const Chapter& chapter : lesson.chapters) {
        played.chapters.push_back(playChapter(chapter, played.chapters.size(), evaluator));
    }
    for (const LessonQuestion& question : lesson.predict) {
        played.questions.push_back(playQuestion(question, evaluator));
    }
    for (const LessonText& point : lesson.remember) {
        played.remember.push_back(evaluator.fill(point, resolvedEnd(evaluator.story())));
    }
    sortByStep(played.chapters);
    sortByStep(played.questions);
    return played;
}

std::vector<Problem> inapplicableLessonParts(const Story& story)
{
    std::vector<Problem> warnings;
    const auto check = [&](const char* part, const LessonText& written, const FilledText& filled) {
        if (!filled.applies()) {
            warnings.push_back({written.place, fmt::format("this {} does not apply: {}", part,
                                                           filled.whyInapplicable)});
        }
    };
    const Lesson& lesson = *story.scenario().lesson;
    LessonEvaluator evaluator(story);
    for (const Chapter& chapter : lesson.chapters) {
        check("chapter", chapter.title,
              playLesson({.chapters = {chapter}}, evaluator).chapters.front().text);
    }
    for (const LessonQuestion& question : lesson.predict) {
        check("question", question.ask, playQuestion(question, evaluator).ask);
    }
    for (const LessonText& point : lesson.remember) {
        check("point to remember", point, evaluator.fill(point, resolvedEnd(story)));
    }
    return warnings;
}

} // namespace rollscope::teaching
