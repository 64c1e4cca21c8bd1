#include "views/caption/progress_scale.h"

#include <algorithm>
#include <cmath>

namespace rollscope::views {

ProgressScale::ProgressScale(const Story& story, const PlayedLesson& lesson, bool hidesLength)
    : m_steps(story.steps()), m_chapters(lesson.chapters), m_hidesLength(hidesLength)
{
}

int ProgressScale::segments() const
{
    return std::max(1, static_cast<int>(m_chapters.size()));
}

double ProgressScale::ofChapter(std::size_t chapter) const
{
    return static_cast<double>(chapter + 1) / segments();
}

double ProgressScale::ofStep(std::size_t step) const
{
    const auto taken = static_cast<double>(step);
    if (!m_chapters.empty()) {
        const auto next = std::ranges::find_if(
            m_chapters, [step](const PlayedChapter& chapter) { return chapter.step >= step; });
        if (next == m_chapters.end()) {
            return 1;
        }
        const double from = next == m_chapters.begin() ? -1.0 : double(std::prev(next)->step);
        const double within = (taken - from) / (static_cast<double>(next->step) - from);
        return (static_cast<double>(next - m_chapters.begin()) + within) / segments();
    }
    if (m_hidesLength) {
        constexpr double stepsToHalfway = 25;
        return taken / (taken + stepsToHalfway);
    }
    if (m_steps.size() < 2) {
        return 0;
    }
    // Partly by time, so that a wait looks long, and partly by index, so that simultaneous steps
    // stay apart.
    constexpr double shareOfTime = 0.4;
    const double byStep = taken / static_cast<double>(m_steps.size() - 1);
    const double length = toSeconds(m_steps.back().position.time);
    const double byTime = length > 0 ? toSeconds(m_steps[step].position.time) / length : byStep;
    return std::lerp(byStep, byTime, shareOfTime);
}

double ProgressScale::ofTime(std::size_t step, Time time) const
{
    const Time reached = m_steps[step].position.time;
    if (time <= reached || step + 1 == m_steps.size()) {
        return ofStep(step);
    }
    const Time next = std::max(time, m_steps[step + 1].position.time);
    return std::lerp(ofStep(step), ofStep(step + 1),
                     toSeconds(time - reached) / toSeconds(next - reached));
}

std::optional<std::size_t> ProgressScale::chapterAt(double share) const
{
    if (m_chapters.empty()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(std::clamp(share * segments(), 0.0, segments() - 1.0));
}

std::size_t ProgressScale::stepBefore(double share) const
{
    const auto after =
        std::partition_point(m_steps.begin() + 1, m_steps.end(), [&](const Step& step) {
            return ofStep(static_cast<std::size_t>(&step - m_steps.data())) <= share;
        });
    return static_cast<std::size_t>(after - m_steps.begin()) - 1;
}

std::size_t ProgressScale::nearestStep(double share) const
{
    const std::size_t before = stepBefore(share);
    const bool isNextNearer =
        before + 1 < m_steps.size() && ofStep(before + 1) - share < share - ofStep(before);
    return isNextNearer ? before + 1 : before;
}

Time ProgressScale::timeAt(double share) const
{
    const std::size_t before = stepBefore(share);
    const Time reached = m_steps[before].position.time;
    if (before + 1 == m_steps.size() || share <= ofStep(before)) {
        return reached;
    }
    const double within = (share - ofStep(before)) / (ofStep(before + 1) - ofStep(before));
    const Duration idle = m_steps[before + 1].position.time - reached;
    return reached + std::chrono::floor<std::chrono::seconds>(idle * within);
}

} // namespace rollscope::views
