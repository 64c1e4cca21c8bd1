#pragma once

#include "model/explanation/story/resolved_position.h"

namespace rollscope::teaching {

/// "the second time that a v2 Pod becomes Ready", "the end"
std::string lessonPositionText(const LessonPosition& lessonPosition);

/// Why resolvePosition failed, as a clause.
std::string missingPositionText(const Story& story, const LessonPosition& lessonPosition);
std::string missingTrackText(std::string_view name);

/// " in “Recreate”"; nothing in a story of one track.
std::string inTrackText(const Story& story, int track);

} // namespace rollscope::teaching
