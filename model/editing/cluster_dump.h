#pragma once

#include "model/simulation/load/read_scenario.h"

namespace rollscope::editing {

/// Adds the Nodes and Pods of `kubectl get nodes,pods -A -o yaml`. Its Nodes replace `nodes`. For a
/// scenario the objects are written into its text; for manifests the dump becomes another source.
/// Throws InputError if it has neither Nodes nor Pods, or the result cannot be read.
Document withClusterDump(const Document& document, const std::shared_ptr<const SourceText>& dump);

} // namespace rollscope::editing
