#pragma once

#include "model/base/yaml/field_reader.h"

#include <memory>

namespace rollscope::teaching {

/// The root of a walkthrough or a challenge, with the keys that both have checked.
FieldReader readExerciseFile(const std::shared_ptr<const SourceText>& source, Problems& problems);

/// These files are part of the program, so a warning is as bad as an error.
void throwIfAnyProblem(const Problems& problems);

} // namespace rollscope::teaching
