#pragma once

#include "model/base/yaml/value.h"

#include <QString>

#include <memory>

namespace rollscope::testing {

using namespace teaching;

/// The first document of a JSON or YAML text.
Value parsedTree(const std::shared_ptr<const SourceText>& source);
Value parsedTree(const QString& text);

/// For a `_data` function: a column `name`, and a row for each file of `scenarios/`.
void addBuiltInRows();

} // namespace rollscope::testing
