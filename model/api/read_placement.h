#pragma once

#include "model/api/placement.h"
#include "model/source/field_reader.h"

#include <optional>
#include <vector>

namespace rollscope {

/// matchLabels and matchExpressions. Nothing if the field is unset.
std::optional<Selector> readSelector(const FieldReader& field);

std::vector<Taint> readTaints(const FieldReader& field);

Placement readPlacement(const FieldReader& podSpec);

} // namespace rollscope
