#pragma once

#include "model/base/time.h"
#include "model/kubernetes/api/metadata.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes::kubectl {

/// Aligns tab-separated lines in columns, as `kubectl get` does.
std::string alignedTable(std::string_view text);
/// Aligns tab-separated lines in columns, as `kubectl describe` does.
std::string alignedDescription(std::string_view text);

std::string orNone(std::string text);
/// "app=web", "tier=db"
std::vector<std::string> pairsOf(const Labels& labels, std::string_view joiner = "=");
/// "a,b", or "<none>".
std::string commaList(const std::vector<std::string>& items);
/// A line of `describe` with each further item on a line of its own.
std::string listField(std::string_view title, const std::vector<std::string>& items);

/// The AGE column (HumanDuration): "45s", "3m20s", "10d".
std::string ageText(Duration age);
/// "2025-12-15T09:00:05Z". The clock has no date of its own, so t = 0 is given one.
std::string timestampText(Time time);
/// "Mon, 15 Dec 2025 09:00:05 +0000"
std::string dateText(Time time);

} // namespace rollscope::kubernetes::kubectl
