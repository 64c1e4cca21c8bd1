#pragma once

#include "model/base/problem.h"
#include "model/source/value.h"

#include <vector>

// What to say about a file that is close to a manifest: what it is, and what to do.

namespace rollscope {

/// Whether `kubectl apply` would take a document for an object, valid or not.
bool isMeantAsObject(const Value& document);

Problem explainNoObject(const Value& document);

/// `fallback` is the place to name if there are no documents at all.
Problem explainNoDeployment(const std::vector<Value>& documents, const Place& fallback);

/// Throws InputError if a Deployment's name or image is still a `{{ }}`, though it parses as YAML.
void checkIsRendered(const Value& tree);

} // namespace rollscope
