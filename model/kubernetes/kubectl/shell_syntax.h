#pragma once

#include "model/base/layers.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rollscope::kubernetes::kubectl {

/// Plain text, `$NAME`, `$(COMMAND)`, or `<(COMMAND)`.
struct WordPart {
    enum class Kind { Text, Variable, Substitution, OutputAsFile };

    Kind kind = Kind::Text;
    std::string text;
    bool isQuoted = false;
    std::string source{}; ///< as it is written, unless it is plain text
};

using ShellWord = std::vector<WordPart>;

/// One program with its arguments and redirections.
struct ShellCommand {
    enum class Errors { Shown, Merged, Dropped };

    std::vector<ShellWord> words;
    /// With this, the command is a loop, and its words are `for NAME in VALUE...` or
    /// `while true`.
    std::optional<std::string> loopBody;
    std::optional<std::string> hereDocument;
    std::optional<ShellWord> inputFile;
    std::optional<ShellWord> outputFile;
    bool appends = false;
    Errors errors = Errors::Shown;
};

/// Commands joined by `|`.
struct Pipeline {
    enum class RunsAfter { Anything, Success, Failure };

    RunsAfter runsAfter = RunsAfter::Anything;
    std::string text;
    std::vector<ShellCommand> commands;
    bool isInBackground = false;

    bool isSkipped(bool previousSucceeded) const
    {
        return runsAfter == (previousSucceeded ? RunsAfter::Failure : RunsAfter::Success);
    }
};

/// Splits a line at `;`, `&`, `&&` and `||`. A line break separates words, unless a here-document
/// or another kubectl command follows. Throws Failure.
std::vector<Pipeline> parseShell(std::string_view line);

/// Whether the line ends in a backslash, an operator or an open here-document.
bool needsMoreLines(std::string_view line);

/// The words of a line's first command, with nothing expanded.
std::vector<std::string> shellWords(std::string_view line);

/// Joins words into a line, with quotes where a shell needs them.
std::string shellLine(std::span<const std::string> words);

/// Appends a here-document with this text to a command.
std::string withHereDocument(std::string_view command, std::string_view text);

} // namespace rollscope::kubernetes::kubectl
