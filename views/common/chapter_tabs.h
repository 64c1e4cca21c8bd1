#pragma once

#include "views/common/scene.h"

namespace rollscope::views {

/// Reports the tab that a lesson chapter selects, only once, so that the user can then choose
/// another.
class ChapterTabs {
public:
    /// Returns the tab if the playhead has just entered a chapter that selects one.
    std::optional<ViewTab> askedBy(const Scene& scene);

private:
    std::optional<std::pair<std::size_t, ViewTab>> m_asked; ///< the last chapter and its tab
};

} // namespace rollscope::views
