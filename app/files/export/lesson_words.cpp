#include "app/files/export/lesson_words.h"

#include "app/stage/playback/pacing.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::app {

LessonWords::LessonWords(const Scene& scene)
    : m_story(scene.story), m_lesson(scene.hideCause ? PlayedLesson() : playLesson(*m_story)),
      m_isAtEnd(scene.now->step + 1 == m_story->steps().size()),
      m_hidesTheEnd(scene.hideFuture && !m_isAtEnd)
{
}

std::optional<ChapterWords> LessonWords::chapterOf(std::size_t step) const
{
    const ChapterStart* start = chapterAt(*m_story, step);
    if (!start || !hasChapters()) {
        return std::nullopt;
    }
    const auto chapter = std::ranges::find(m_lesson.chapters, start->index, &PlayedChapter::index);
    const auto place = static_cast<std::size_t>(chapter - m_lesson.chapters.begin());
    const QString title = qt(chapterHeading(m_lesson, place, m_hidesTheEnd));
    const QString text = qt(m_hidesTheEnd ? chapter->text.veiled : chapter->text.shown());
    return ChapterWords{title.simplified(), text.simplified(), start->step};
}

QStringList LessonWords::toRemember() const
{
    QStringList points;
    for (const FilledText& point : m_lesson.remember) {
        if (m_isAtEnd && point.applies()) {
            points << qt(point.text).simplified();
        }
    }
    return points;
}

} // namespace rollscope::app
