#pragma once

#include "model/base/problem.h"
#include "model/base/yaml/value.h"

#include <functional>
#include <memory>
#include <string_view>

namespace rollscope::input {

/// Whether text begins as `kubectl get KIND -w -o json` prints it. A log without
/// --output-watch-events looks like any objects in a row, so it can only be told by reading it.
bool mayBeWatchLog(std::string_view text);

bool isWatchLog(const std::shared_ptr<const SourceText>& source);

/// Passes on each entry of a log. A last one that is cut off gives a warning, and any other error
/// of syntax throws InputError.
void readWatchLog(const std::shared_ptr<const SourceText>& source, Problems& problems,
                  const std::function<void(const Value&)>& take);

} // namespace rollscope::input
