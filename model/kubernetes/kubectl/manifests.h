#pragma once

#include "model/kubernetes/kubectl/resource.h"

#include <optional>
#include <string>
#include <vector>

namespace rollscope::kubernetes::kubectl {

/// The documents of a YAML or JSON text, as coming from a command. Throws Failure.
std::vector<Value> parseManifests(const std::string& text, const std::string& name);

/// The objects that `-f` names: in a file of the scenario or of the shell, or on standard input.
/// Fails the command for a file that is not there.
std::vector<Value> manifestsOf(const CommandCall& call);

/// The operands, or with `-f`, "TYPE/NAME" for each of its objects.
std::vector<std::string> operandsOrFiles(const CommandCall& call);

/// The resource that a manifest describes, if it exists and is of a simulated kind.
std::optional<Resource> findLive(const Frame& frame, const Value& wanted);

/// The manifest in the namespace that `-n` names. If it names another, fails the command.
std::optional<Value> inGivenNamespace(const CommandCall& call, const Value& wanted);

/// "deployment.apps/web", for any kind.
std::string referenceTo(const Value& tree);

} // namespace rollscope::kubernetes::kubectl
