#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/input/scenario.h"

namespace rollscope::input {

std::vector<ScriptEntry> readScript(const FieldReader& script);
/// An entry as a scenario writes it.
Value scriptEntryTree(const ScriptEntry& entry);

/// The objects stay trees: the API server judges them when they are applied.
std::map<std::string, std::vector<Value>, std::less<>> readFiles(const FieldReader& files);

/// Reports faults that name nothing in the track, and traffic that is sure to pass its budget.
void checkScript(const Track& track, Problems& problems);

} // namespace rollscope::input
