#pragma once

#include "model/explanation/story/movement.h"
#include "model/teaching/lesson/played_lesson.h"
#include "views/common/scene.h"

#include <memory>
#include <vector>

namespace rollscope::views {

/// The scene of a chapter at rest. `base` gives the story, theme, scale, selection and plan. The
/// future is hidden unless it is the closing chapter.
Scene sceneOfChapter(Scene base, const PlayedChapter& chapter);

/// The scenes on the way between two scenes at rest of one story, with or without chapters.
class SceneMovement {
public:
    SceneMovement(Scene from, Scene to);

    WallTime duration() const { return m_movement.duration(); }
    /// `from` at 0 and `to` from duration() on. In between, whatever cannot be blended is that of
    /// the scene that is later in the lesson, so both directions show the same pictures.
    Scene at(WallTime elapsed) const;

private:
    std::shared_ptr<const Snapshot> snapshot(std::size_t index) const;

    bool m_isBackwards = false;
    Scene m_earlier;
    Scene m_later;
    Movement m_movement;
    mutable std::vector<std::shared_ptr<const Snapshot>> m_snapshots; ///< made when first needed
};

} // namespace rollscope::views
