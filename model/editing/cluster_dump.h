#pragma once

#include "model/simulation/load/read_scenario.h"

namespace rollscope::editing {

/// Merges in the Nodes and Pods of `kubectl get nodes,pods -A -o yaml`. Its Nodes take the place of
/// `nodes`. A scenario takes the objects into its text; manifests gain the dump as one more file.
/// Throws InputError if it has neither Nodes nor Pods, or the result cannot be read.
Document withClusterDump(const Document& document, const std::shared_ptr<const SourceText>& dump);

} // namespace rollscope::editing
