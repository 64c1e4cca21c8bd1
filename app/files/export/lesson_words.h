#pragma once

#include "model/teaching/lesson/played_lesson.h"
#include "views/common/scene.h"

#include <QStringList>

namespace rollscope::app {

struct ChapterWords {
    QString title;
    QString text;         ///< what to look at
    std::size_t step = 0; ///< where it begins, and its figures are true
};

/// As much of a story's lesson as an export may tell of a scene, given what that hides.
class LessonWords {
public:
    explicit LessonWords(const Scene& scene);

    bool hasChapters() const { return !m_lesson.chapters.empty(); }
    /// That which a step lies in; nothing before the first.
    std::optional<ChapterWords> chapterOf(std::size_t step) const;
    /// Those points that hold in this run, once the scene has reached its end.
    QStringList toRemember() const;

private:
    std::shared_ptr<const Story> m_story;
    PlayedLesson m_lesson;
    bool m_isAtEnd;
    bool m_hidesTheEnd;
};

} // namespace rollscope::app
