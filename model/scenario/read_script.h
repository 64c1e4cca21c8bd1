#pragma once

#include "model/scenario/scenario.h"
#include "model/source/field_reader.h"

namespace rollscope {

std::vector<ScriptEntry> readScript(const FieldReader& script);
/// An entry as a scenario writes it.
Value scriptEntryTree(const ScriptEntry& entry);

/// The objects stay trees: the API server judges them when they are applied.
std::map<std::string, std::vector<Value>, std::less<>> readFiles(const FieldReader& files);

/// Reports faults that name nothing in the track, and traffic that is sure to pass its budget.
void checkScript(const Track& track, Problems& problems);

} // namespace rollscope
