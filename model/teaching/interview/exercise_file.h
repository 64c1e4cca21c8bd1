#pragma once

#include "model/base/yaml/field_reader.h"

#include <memory>

namespace rollscope::teaching {

/// Parses a walkthrough or challenge file and checks their common keys. Throws InputError.
FieldReader readExerciseFile(const std::shared_ptr<const SourceText>& source, Problems& problems);

/// Throws InputError for warnings too, since these files ship with the program.
void throwIfAnyProblem(const Problems& problems);

} // namespace rollscope::teaching
