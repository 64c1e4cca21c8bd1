#pragma once

#include "model/base/yaml/value.h"
#include "model/kubernetes/api/metadata.h"

#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes {

/// Builds a map, leaving out absent values.
Value mapOf(std::vector<Member> members);
Value mapOfLabels(const Labels& labels);

/// The name of a file without its folders.
std::string baseName(std::string_view path);

/// "a, b and c"; of a long list, "a, b, c, d and 7 more".
std::string joinNames(const std::vector<std::string>& names, std::size_t most = 5);

/// Appends a name unless the list already contains it.
void addOnce(std::vector<std::string>& names, const std::string& name);

} // namespace rollscope::kubernetes
