#include "model/teaching/interview/exercise_file.h"

#include "model/base/yaml/parse.h"

namespace rollscope::teaching {

FieldReader readExerciseFile(const std::shared_ptr<const SourceText>& source, Problems& problems)
{
    const std::vector<Value> documents = parseDocuments(source, problems);
    if (documents.size() != 1) {
        throw InputError(Place{source}, "must hold one document");
    }
    FieldReader file(documents.front(), "", problems);
    file["format"].required().integer(1, 1);
    file["title"].required().string();
    file["summary"].required().string();
    return file;
}

void throwIfAnyProblem(const Problems& problems)
{
    problems.throwIfAnyError();
    if (!problems.warnings.empty()) {
        throw InputError(problems.warnings);
    }
}

} // namespace rollscope::teaching
