#pragma once

#include "model/base/layers.h"
#include "model/input/lesson.h"
#include "model/simulation/lesson/read_lesson_text.h"

#include <string_view>

namespace rollscope::simulation {

/// Reads four keys of a map: `track`, `view`, `phase`, and the position under `key`, which is
/// `start`, `end`, an event's name, or `{event, of, occurrence, track, after}`. The caller checks
/// the map's other keys.
LessonPosition readLessonPosition(const FieldReader& map, std::string_view key, TrackNames tracks);

Lesson readLesson(const FieldReader& lesson, TrackNames tracks);

} // namespace rollscope::simulation
