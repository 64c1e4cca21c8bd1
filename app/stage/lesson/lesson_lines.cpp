#include "app/stage/lesson/lesson_lines.h"

#include "model/input/lesson.h"

#include <algorithm>

namespace rollscope::app {
namespace {

bool isAtLastStep(const Scene& scene)
{
    return scene.now->step + 1 == scene.story->steps().size();
}

bool hidesTheEnd(const Scene& scene)
{
    return scene.hideFuture && !isAtLastStep(scene);
}

QString chapterTitle(const PlayedLesson& lesson, std::size_t index, const Scene& scene)
{
    const PlayedChapter& chapter = lesson.chapters[index];
    const bool isReached = chapter.step && *chapter.step <= scene.now->step;
    return hidesTheEnd(scene) && !isReached
               ? QString("Chapter %1").arg(index + 1)
               : qt(chapterHeading(lesson, index, hidesTheEnd(scene))).simplified();
}

QStringList pointsToRemember(const PlayedLesson& lesson)
{
    QStringList points;
    for (const FilledText& point : lesson.remember) {
        points << "• " + qt(point.applies() ? point.text
                                            : "One point no longer applies: " + point.lapse + '.')
                             .simplified();
    }
    return points;
}

} // namespace

std::optional<std::size_t> lastChapterBegun(const PlayedLesson& lesson, std::size_t step)
{
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < lesson.chapters.size(); ++index) {
        if (lesson.chapters[index].step.value_or(step + 1) <= step) {
            found = index;
        }
    }
    return found;
}

LessonLine lessonLineOf(const PlayedLesson& lesson, std::optional<std::size_t> chapter,
                        const Scene& scene)
{
    const std::size_t count = lesson.chapters.size();
    const QString question = qt(scene.story->scenario().lesson->question);
    LessonLine line{QString(count == 1 ? "%1 chapter" : "%1 chapters").arg(count), "The question",
                    question};
    if (question.isEmpty()) {
        line.title = qt(scene.story->scenario().title);
    }
    if (hidesTheEnd(scene)) {
        // The lesson's question often takes the ending for granted, and a title may tell it.
        line.title = "Before the first chapter";
        line.text.clear();
    }
    if (chapter) {
        const FilledText& text = lesson.chapters[*chapter].text;
        line = {QString("Chapter %1 of %2").arg(*chapter + 1).arg(count),
                chapterTitle(lesson, *chapter, scene),
                qt(hidesTheEnd(scene) ? text.veiled : text.shown()).simplified(),
                !text.applies() && !hidesTheEnd(scene)};
        if (line.text.isEmpty()) {
            line.text = hidesTheEnd(scene) ? QString() : question;
            line.isAside = true;
        }
    }
    if (isAtLastStep(scene) && !lesson.remember.empty() &&
        chapter == lastChapterBegun(lesson, scene.now->step)) {
        QStringList paragraphs = pointsToRemember(lesson);
        if (chapter && lesson.chapters[*chapter].step == scene.now->step) {
            paragraphs.prepend(qt(lesson.chapters[*chapter].text.shown()).simplified());
        } else {
            line.place = "The end";
            line.title = "What to remember";
        }
        line.text = paragraphs.join('\n');
        line.isAside = false;
    }
    const auto lapsed = std::ranges::count_if(
        lesson.chapters, [](const PlayedChapter& each) { return !each.text.applies(); });
    if (lapsed > 0 && !hidesTheEnd(scene)) {
        line.place +=
            QString(" · %1 %2 set aside").arg(lapsed).arg(lapsed == 1 ? "chapter" : "chapters");
    }
    return line;
}

QString chapterEntry(const PlayedLesson& lesson, std::size_t chapter, const Scene& scene)
{
    constexpr qsizetype longest = 80;
    const PlayedChapter& played = lesson.chapters[chapter];
    QString entry =
        QString("%1. %2")
            .arg(chapter + 1)
            .arg(withLiteralAmpersands(chapterTitle(lesson, chapter, scene).left(longest)));
    if (hidesTheEnd(scene) && played.step.value_or(scene.now->step + 1) > scene.now->step) {
        return entry;
    }
    return entry + '\t' +
           (played.text.applies() || hidesTheEnd(scene)
                ? qt(clockText(scene.story->steps()[*played.step].position.time))
                : "no longer applies");
}

} // namespace rollscope::app
