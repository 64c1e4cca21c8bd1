#include "model/teaching/lesson/played_lesson.h"

#include "model/teaching/lesson/questions.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::teaching {
namespace {

PlayedChapter playChapter(const Chapter& chapter, std::size_t index, Narrator& narrator)
{
    const std::optional<CueSpot> resolved = findCue(narrator.story(), chapter.cue);
    PlayedChapter played{.index = index,
                         .step = resolved ? std::optional(resolved->step) : std::nullopt,
                         .text = narrator.fill(chapter.text, chapter.cue),
                         .view = chapter.cue.view,
                         .track = trackNamed(narrator.story(), chapter.cue.track)};
    played.titleForetells = played.text.veiled.empty() && revealsEnding(chapter.text.when);
    for (const auto& piece : chapter.title.pieces) {
        if (const auto* words = std::get_if<std::string>(&piece)) {
            played.title += *words;
            continue;
        }
        const FilledText filled = narrator.fill({.pieces = {piece}}, chapter.cue);
        played.title += filled.applies() ? filled.text : "…";
        played.titleForetells = played.titleForetells || filled.veiled.empty();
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

std::string chapterHeading(const PlayedLesson& lesson, std::size_t chapter, bool hidesTheEnd)
{
    const PlayedChapter& played = lesson.chapters[chapter];
    if (hidesTheEnd && played.titleForetells) {
        return fmt::format("Chapter {}", chapter + 1);
    }
    // If the reason depends on the ending, hide it while the ending is hidden.
    const bool showsReason =
        !played.text.applies() && (!hidesTheEnd || played.text.veiled == played.text.shown());
    return showsReason ? fmt::format("Does not apply: “{}”", played.title) : played.title;
}

PlayedLesson playLesson(const Story& story, const std::stop_token& stop)
{
    Narrator narrator(story, stop);
    return playLesson(*story.scenario().lesson, narrator);
}

PlayedLesson playLesson(const Lesson& lesson, Narrator& narrator)
{
    PlayedLesson played;
    for (const Chapter& chapter : lesson.chapters) {
        played.chapters.push_back(playChapter(chapter, played.chapters.size(), narrator));
    }
    for (const LessonQuestion& question : lesson.predict) {
        played.questions.push_back(playQuestion(question, narrator));
    }
    for (const LessonText& point : lesson.remember) {
        played.remember.push_back(narrator.fill(point, spotOfEnd(narrator.story())));
    }
    sortByStep(played.chapters);
    sortByStep(played.questions);
    return played;
}

std::vector<Problem> lessonLapses(const Story& story)
{
    std::vector<Problem> warnings;
    const auto check = [&](const char* part, const LessonText& written, const FilledText& filled) {
        if (!filled.applies()) {
            warnings.push_back(
                {written.place, fmt::format("this {} does not apply: {}", part, filled.lapse)});
        }
    };
    const Lesson& lesson = *story.scenario().lesson;
    Narrator narrator(story);
    for (const Chapter& chapter : lesson.chapters) {
        check("chapter", chapter.title,
              playLesson({.chapters = {chapter}}, narrator).chapters.front().text);
    }
    for (const LessonQuestion& question : lesson.predict) {
        check("question", question.ask, playQuestion(question, narrator).ask);
    }
    for (const LessonText& point : lesson.remember) {
        check("point to remember", point, narrator.fill(point, spotOfEnd(story)));
    }
    return warnings;
}

} // namespace rollscope::teaching
