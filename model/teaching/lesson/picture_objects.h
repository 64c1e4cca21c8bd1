#pragma once

#include "model/teaching/lesson/chapter_display.h"
#include "model/teaching/lesson/narrator.h"

#include <span>
#include <vector>

namespace rollscope::teaching {

/// The objects that a subject names at a position, in those of `tracks` that it applies to.
std::vector<PictureObject> objectsOf(const PictureObjectQuery& subject, const Story& story,
                                     const ResolvedPosition& resolved, std::span<const int> tracks);

/// A label in the track that it names, or else in the chapter's own. Nothing if it matches no
/// object in a drawn track, or if its words do not apply.
std::optional<PlayedLabel> playLabel(const ChapterLabel& label, LessonEvaluator& evaluator,
                                     const ResolvedPosition& resolved, std::span<const int> tracks);

} // namespace rollscope::teaching
