#pragma once

#include "model/input/lesson.h"
#include "model/input/read_lesson_text.h"

namespace rollscope::input {

/// Reads three keys of a map: `track`, `view`, and the position under `key`, which is `start`,
/// `end`, an event's name, or `{event, of, occurrence, track}`. The caller checks the map's other
/// keys.
Cue readCue(const FieldReader& map, std::string_view key, TrackNames tracks);

Lesson readLesson(const FieldReader& lesson, TrackNames tracks);

} // namespace rollscope::input
