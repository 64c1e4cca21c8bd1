#pragma once

#include "model/input/lesson.h"
#include "model/simulation/lesson/read_lesson_text.h"

namespace rollscope::simulation {

/// Reads the keys that say what a chapter shows: `tracks`, `show`, `tab`, `highlight`, `labels` and
/// `notes`. Its position must have been read. The caller checks the map's other keys.
void readChapterDisplay(Chapter& chapter, const FieldReader& map, TrackNames tracks);

} // namespace rollscope::simulation
