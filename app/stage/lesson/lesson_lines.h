#pragma once

#include "app/stage/lesson/lesson_bar.h"
#include "model/teaching/lesson/played_lesson.h"
#include "views/common/scene.h"

namespace rollscope::app {

/// The last chapter that has begun by a step; nothing before the first.
std::optional<std::size_t> lastChapterBegun(const PlayedLesson& lesson, std::size_t step);

/// What the bar says of a chapter, or with none, of the lesson. It keeps a hidden future hidden.
LessonLine lessonLineOf(const PlayedLesson& lesson, std::optional<std::size_t> chapter,
                        const Scene& scene);

/// A chapter in the list of all: its number and title, a tab, and its time or that it has lapsed.
QString chapterEntry(const PlayedLesson& lesson, std::size_t chapter, const Scene& scene);

} // namespace rollscope::app
