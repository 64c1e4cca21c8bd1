#pragma once

#include "model/base/problem.h"

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace rollscope {

/// The position and message of a parser's error.
struct SyntaxError {
    std::size_t offset = 0;
    std::string message;
    std::size_t lastGoodOffset = 0; ///< of the last token that was parsed
    std::string context;            ///< what it was reading, as "while parsing a flow mapping"
};

inline constexpr std::string_view noBreakSpace = "\xC2\xA0";

/// What to tell someone who opened a template with `{{ }}` in it.
inline constexpr std::string_view unrenderedTemplateAdvice =
    "This is a Helm template, or another with {{ }} to fill in, and not a manifest yet. "
    "Render it first: helm template CHART > manifest.yaml";

/// Throws InputError at the first control character outside `ignoredLines`, which are views into
/// the source, in order.
void checkIsText(const std::shared_ptr<const SourceText>& source,
                 std::span<const std::string_view> ignoredLines);

// Each turns a parser's error into a message that names the likely cause.
Problem explainJsonError(const std::shared_ptr<const SourceText>& source, const SyntaxError& error);
Problem explainYamlError(const std::shared_ptr<const SourceText>& source, const SyntaxError& error,
                         std::span<const std::string_view> ignoredLines);

} // namespace rollscope
