#pragma once

#include "model/base/problem.h"

#include <optional>
#include <string_view>
#include <vector>

// Recognises text that is often copied from a terminal along with manifests: the rest of Helm's
// output, and shell prompts.

namespace rollscope {

/// The lines that Helm printed around the manifests, in order: its log, the release's status, the
/// values, the headings and the notes. Each is a view into the source, without its line end.
/// Warns of YAML in the notes that looks as if it were meant to be read.
std::vector<std::string_view> helmReportLines(const std::shared_ptr<const SourceText>& source,
                                              Problems& problems);

/// The first shell prompt or command on the lines that hold the offsets `from` to `to`.
std::optional<Problem> findShellPrompt(const std::shared_ptr<const SourceText>& source,
                                       std::size_t from, std::size_t to);

} // namespace rollscope
