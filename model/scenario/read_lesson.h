#pragma once

#include "model/scenario/lesson.h"
#include "model/scenario/read_lesson_text.h"

namespace rollscope {

/// Reads three keys of a map: `track`, `view`, and the place under `key`, which is `start`, `end`,
/// an event's name, or `{event, of, occurrence, track}`. The caller checks the map's other keys.
Cue readCue(const FieldReader& map, std::string_view key, TrackNames tracks);

Lesson readLesson(const FieldReader& lesson, TrackNames tracks);

} // namespace rollscope
