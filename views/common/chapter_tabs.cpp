#include "views/common/chapter_tabs.h"

#include <utility>

namespace rollscope::views {

std::optional<ViewTab> ChapterTabs::askedBy(const Scene& scene)
{
    const ChapterStart* chapter = chapterAt(*scene.story, scene.now->step);
    if (chapter == nullptr || !chapter->tab) {
        m_asked.reset();
        return std::nullopt;
    }
    const std::pair asked(chapter->index, *chapter->tab);
    return std::exchange(m_asked, asked) == asked ? std::nullopt : chapter->tab;
}

} // namespace rollscope::views
