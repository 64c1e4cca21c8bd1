#pragma once

#include "model/teaching/lesson/played_lesson.h"

#include <optional>

namespace rollscope::views {

/// Maps the places of a story to shares of the progress bar, from 0 to 1. With a lesson, each
/// chapter has an equal segment and rests at its end. The story and the lesson must outlive it.
class ProgressScale {
public:
    /// With `hidesLength` and no chapters, each step takes a share of what is left, however many
    /// are to come.
    ProgressScale(const Story& story, const PlayedLesson& lesson, bool hidesLength);

    int segments() const;
    double ofChapter(std::size_t chapter) const;
    double ofStep(std::size_t step) const;
    /// At a step, or in the idle time after it.
    double ofTime(std::size_t step, Time time) const;

    /// The chapter whose segment holds a share; nothing without chapters.
    std::optional<std::size_t> chapterAt(double share) const;
    std::size_t nearestStep(double share) const;
    /// In whole seconds.
    Time timeAt(double share) const;

private:
    std::size_t stepBefore(double share) const;

    std::span<const Step> m_steps;
    std::span<const PlayedChapter> m_chapters;
    bool m_hidesLength = false;
};

} // namespace rollscope::views
