#pragma once

#include "model/base/yaml/value.h"

#include <string>

// Values as JSON or YAML text. Control characters are always escaped.

namespace rollscope {

enum class Syntax { Yaml, Json };

/// Whether the value is a non-empty map or list.
bool hasEntries(const Value& value);

/// One line with sorted keys: equal values give equal text.
std::string canonicalJson(const Value& value);

/// Sorted keys and an entry a line, as kubectl and jq print it.
std::string expandedJson(const Value& value, std::size_t indentStep);

/// Block style with sorted keys, as kubectl prints it.
std::string yamlText(const Value& value);

// The functions below produce text to insert into a user's file. Keys keep their order, and there
// is no final newline. The first line is not indented; later lines start at `indent`.

/// On one line, with brackets.
std::string flowText(const Value& value, Syntax syntax);

/// A key and its colon.
std::string keyText(const std::string& key, Syntax syntax);

/// YAML without brackets.
std::string blockText(const Value& value, std::size_t indent);

/// JSON, with a collection split over several lines only if it does not fit on one.
std::string indentedJson(const Value& value, std::size_t indent);

} // namespace rollscope
