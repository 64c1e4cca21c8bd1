#pragma once

#include "model/base/problem.h"
#include "model/base/yaml/value.h"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

// Error messages for files that are not usable manifests: what the file is, and how to fix it.

namespace rollscope::input {

/// The keys at the top of a scenario.
inline constexpr auto scenarioKeyNames = std::to_array<std::string_view>(
    {"format", "title", "description", "nodes", "objects", "images", "script", "files", "tracks",
     "focus", "until", "load", "traffic", "gates", "guards", "lesson", "linkGigabytesPerSecond"});

/// Advice for a user who put those keys into a manifest.
inline constexpr std::string_view makeScenarioAdvice =
    "Make a scenario with `rollscope import FILE -o my.scenario.yaml`";

/// Whether `kubectl apply` would treat a document as an object, valid or not.
bool isMeantAsObject(const Value& document);

Problem explainNoObject(const Value& document);

/// The error is reported at `fallback` if there are no documents.
Problem explainNoWorkload(const std::vector<Value>& documents, const Place& fallback);

/// Throws InputError if a Deployment's name or image is still a `{{ }}`, though it parses as YAML.
void checkIsRendered(const Value& tree);

/// Warns about scenario keys inside a Kubernetes object, where they have no effect.
void warnOfScenarioKeys(const Value& object, bool hasScenario, Problems& problems);

/// The error for a separate YAML document of scenario keys. Nothing for any other document.
std::optional<Problem> explainLooseScenarioKeys(const Value& document, bool hasScenario);

/// The first error in a file that seems unrelated to the rollout, so that the caller can skip it.
/// Nothing if the file is valid, or may hold a workload, a scenario or a related object.
std::optional<Problem> errorInSkippableFile(const std::shared_ptr<const SourceText>& source);

} // namespace rollscope::input
