#pragma once

#include "model/base/problem.h"
#include "model/base/yaml/value.h"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

// What to say about a file that is close to a manifest: what it is, and what to do.

namespace rollscope::input {

/// The keys at the top of a scenario.
inline constexpr auto scenarioKeyNames = std::to_array<std::string_view>(
    {"format", "title", "description", "nodes", "objects", "images", "script", "files", "tracks",
     "focus", "until", "traffic", "guards", "lesson", "linkGigabytesPerSecond"});

/// How to get from manifests to a file that takes those keys.
inline constexpr std::string_view makeScenarioAdvice =
    "Make a scenario with `rollscope import FILE -o my.scenario.yaml`";

/// Whether `kubectl apply` would take a document for an object, valid or not.
bool isMeantAsObject(const Value& document);

Problem explainNoObject(const Value& document);

/// `fallback` is the place to name if there are no documents at all.
Problem explainNoDeployment(const std::vector<Value>& documents, const Place& fallback);

/// Throws InputError if a Deployment's name or image is still a `{{ }}`, though it parses as YAML.
void checkIsRendered(const Value& tree);

/// Warns of each of a scenario's keys that was typed into an object, where it does nothing.
void warnOfScenarioKeys(const Value& object, bool hasScenario, Problems& problems);

/// What to do with a document of such keys that stands beside manifests. Nothing if it has none.
std::optional<Problem> explainLooseScenarioKeys(const Value& document, bool hasScenario);

/// What is wrong with a file that seems to have no bearing on a rollout. Nothing if it is sound,
/// or if it seems to hold a workload, a scenario or an object that takes part.
std::optional<Problem> problemOfUnrelatedFile(const std::shared_ptr<const SourceText>& source);

} // namespace rollscope::input
