#include "model/teaching/lesson/lesson_checks.h"

#include "model/base/text.h"
#include "model/teaching/lesson/lesson_knobs.h"
#include "model/teaching/lesson/picture_objects.h"
#include "model/teaching/lesson/played_lesson.h"
#include "model/teaching/lesson/position_words.h"
#include "model/teaching/lesson/questions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace rollscope::teaching {
namespace {

Problem notApplicable(std::string_view part, const LessonText& written, const std::string& why)
{
    return {written.place, fmt::format("this {} does not apply: {}", part, why)};
}

void checkCaptionLength(const Chapter& chapter, const PlayedChapter& played,
                        std::vector<Problem>& warnings)
{
    const Place& place = (chapter.text.written.empty() ? chapter.title : chapter.text).place;
    if (const std::size_t count = characterCount(played.caption); count > mostCaptionCharacters) {
        warnings.push_back(
            {place, fmt::format("the title and text have {} characters, and a caption has room for "
                                "{}; move the rest to notes",
                                count, mostCaptionCharacters)});
    }
    if (const std::size_t count = sentencesOf(played.text()).size(); count > mostCaptionSentences) {
        warnings.push_back(
            {place, fmt::format("the text has {} sentences, and a caption should have at most {}; "
                                "move the rest to notes",
                                count, mostCaptionSentences)});
    }
}

/// The part that a chapter must show for a subject to be drawn, if it leaves that part out.
std::optional<ViewPart> hiddenPartOf(const PictureObjectQuery& subject,
                                     const ChapterDisplay& display)
{
    using enum PictureObjectQuery::Kind;
    static const std::map<PictureObjectQuery::Kind, ViewPart> parts{
        {Deployment, ViewPart::Deployment},
        {Image, ViewPart::Deployment},
        {Bounds, ViewPart::Bounds},
        {Scheduler, ViewPart::Scheduler},
        {Service, ViewPart::Service},
        {ReplicaSet, ViewPart::ReplicaSets},
        {Node, ViewPart::Nodes}};
    const auto found = parts.find(subject.kind);
    if (found == parts.end() || display.view != ViewKind::Cluster || display.parts.empty() ||
        std::ranges::count(display.parts, found->second) > 0) {
        return std::nullopt;
    }
    return found->second;
}

void checkPicture(const Chapter& chapter, const ChapterDisplay& display, LessonEvaluator& evaluator,
                  std::vector<Problem>& warnings)
{
    const Story& story = evaluator.story();
    const ResolvedPosition resolved = *resolvePosition(story, chapter.lessonPosition);
    const auto matchesNothing = [&](const PictureObjectQuery& subject) {
        warnings.push_back(
            {subject.place,
             fmt::format("\"{}\" matches nothing in the picture at {}", excerpt(subject.written),
                         clockText(positionOf(story, resolved).time))});
    };
    const auto checkIsShown = [&](const PictureObjectQuery& subject) {
        if (const std::optional<ViewPart> part = hiddenPartOf(subject, display)) {
            warnings.push_back(
                {subject.place, fmt::format("\"{}\" is not drawn in this chapter; add {} to show",
                                            excerpt(subject.written), entryOf(*part).name)});
        }
    };
    for (const PictureObjectQuery& subject :
         chapter.highlight.value_or(std::vector<PictureObjectQuery>())) {
        checkIsShown(subject);
        if (objectsOf(subject, story, resolved, display.tracks).empty()) {
            matchesNothing(subject);
        }
    }
    for (const ChapterLabel& label : chapter.labels) {
        checkIsShown(label.on);
        if (!playLabel({.on = label.on}, evaluator, resolved, display.tracks)) {
            matchesNothing(label.on);
        } else if (!playLabel(label, evaluator, resolved, display.tracks)) {
            warnings.push_back(notApplicable("label", label.text,
                                             "its condition fails, or a figure has no value"));
        }
    }
    if (const FilledText notes = evaluator.fill(chapter.notes, resolved); !notes.applies()) {
        warnings.push_back(notApplicable("note", chapter.notes, notes.whyInapplicable));
    }
    if (chapter.lessonPosition.phase && !display.phase) {
        warnings.push_back({chapter.title.place, "phase is ignored, since this chapter is not at "
                                                 "a podBound or podUnschedulable event"});
    }
}

} // namespace

std::vector<Problem> chapterWarnings(std::span<const Chapter> chapters, LessonEvaluator& evaluator)
{
    std::vector<Problem> warnings;
    const bool isDirected = usesDisplayKeys(chapters);
    for (const Chapter& chapter : withInheritedDisplayKeys(chapters)) {
        const std::optional<PlayedChapter> played = playChapter(chapter, evaluator);
        if (!played || !played->whyReplaced.empty()) {
            warnings.push_back(notApplicable(
                "chapter", chapter.title,
                played ? played->whyReplaced
                       : missingPositionText(evaluator.story(), chapter.lessonPosition)));
        } else if (isDirected) {
            checkCaptionLength(chapter, *played, warnings);
            checkPicture(chapter, *played->display, evaluator, warnings);
        }
    }
    return warnings;
}

std::vector<Problem> lessonWarnings(const Story& story)
{
    const Lesson& lesson = *story.scenario().lesson;
    LessonEvaluator evaluator(story);
    std::vector<Problem> warnings = chapterWarnings(lesson.chapters, evaluator);
    for (const LessonQuestion& question : lesson.predict) {
        if (const FilledText ask = playQuestion(question, evaluator).ask; !ask.applies()) {
            warnings.push_back(notApplicable("question", question.ask, ask.whyInapplicable));
        }
    }
    for (const LessonText& point : lesson.remember) {
        if (const FilledText text = evaluator.fill(point, resolvedEnd(story)); !text.applies()) {
            warnings.push_back(notApplicable("point to remember", point, text.whyInapplicable));
        }
    }
    std::ranges::move(knobProblems(lesson), std::back_inserter(warnings));
    return warnings;
}

} // namespace rollscope::teaching
