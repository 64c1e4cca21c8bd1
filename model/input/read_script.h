#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/input/scenario.h"

namespace rollscope::input {

std::vector<ScriptEntry> readScript(const FieldReader& script);
/// The inverse of readScript, for one entry.
Value scriptEntryTree(const ScriptEntry& entry);

/// Reads `files`. The objects stay trees, since the API server checks them when they are applied.
std::map<std::string, std::vector<Value>, std::less<>> readFiles(const FieldReader& files);

/// Reports faults whose subject is not in the track, and traffic that must exceed the request
/// limit.
void checkScript(const Track& track, Problems& problems);

} // namespace rollscope::input
