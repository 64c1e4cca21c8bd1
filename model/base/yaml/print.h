#pragma once

#include "model/base/yaml/value.h"

#include <string>

// Values as JSON or YAML text. Control characters are always escaped.

namespace rollscope {

enum class Syntax { Yaml, Json };

/// A map or a list with something in it.
bool hasEntries(const Value& value);

/// One line with sorted keys: equal values give equal text.
std::string canonicalJson(const Value& value);

/// Block style with sorted keys, as kubectl prints it.
std::string yamlText(const Value& value);

// The rest write as a person would type: keys stay in their order, and the last line has no end.
// Each text goes on from the middle of a line, and its further lines start at `indent`.

/// On one line, with brackets.
std::string flowText(const Value& value, Syntax syntax);

/// A key and its colon.
std::string keyText(const std::string& key, Syntax syntax);

/// YAML without brackets.
std::string blockText(const Value& value, std::size_t indent);

/// JSON that takes more lines only for what would not fit on one.
std::string indentedJson(const Value& value, std::size_t indent);

} // namespace rollscope
