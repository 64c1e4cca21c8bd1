#pragma once

#include "app/document/course_file.h"

#include <vector>

namespace rollscope {

/// The built-in scenarios in the order of teaching; a newcomer starts with the very first.
/// Nothing is simulated.
const std::vector<Course>& builtInCourses();

} // namespace rollscope
