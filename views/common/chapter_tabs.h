#pragma once

#include "views/common/scene.h"

namespace rollscope::views {

/// Tells a view of the tab that a chapter asks for, once, so that the user may then pick another.
class ChapterTabs {
public:
    /// Nothing unless the playhead has just come into that chapter.
    std::optional<ViewTab> askedBy(const Scene& scene);

private:
    std::optional<std::pair<std::size_t, ViewTab>> m_asked; ///< by which chapter, and for what
};

} // namespace rollscope::views
