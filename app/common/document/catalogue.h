#pragma once

#include "app/common/document/course_file.h"

#include <vector>

namespace rollscope::app {

/// The built-in scenarios in the order of teaching; a newcomer starts with the very first.
/// Nothing is simulated.
const std::vector<Course>& builtInCourses();

} // namespace rollscope::app
