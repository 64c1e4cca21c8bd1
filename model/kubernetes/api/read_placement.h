#pragma once

#include "model/base/yaml/field_reader.h"
#include "model/kubernetes/api/pod_template.h"

#include <optional>
#include <vector>

namespace rollscope::kubernetes {

/// matchLabels and matchExpressions. Nothing if the field is unset.
std::optional<Selector> readSelector(const FieldReader& field);

std::vector<Taint> readTaints(const FieldReader& field);

/// The nodeSelectorTerms of a required node affinity.
std::vector<NodeSelectorTerm> readNodeTerms(const FieldReader& required);

Placement readPlacement(const FieldReader& podSpec);

} // namespace rollscope::kubernetes
