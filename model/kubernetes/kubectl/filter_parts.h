#pragma once

#include "model/kubernetes/kubectl/command_line.h"
#include "model/kubernetes/kubectl/text_filters.h"

#include <regex.h>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What the text filters share.
namespace rollscope::kubernetes::kubectl {

using Words = std::span<const std::string>;
using Lines = std::vector<std::string>;

/// A POSIX regular expression.
class Regex {
public:
    /// The offsets of the whole match, and of each group.
    using Match = std::array<regmatch_t, 10>;

    /// Throws Failure for a pattern that is malformed, or could take exponential time.
    Regex(std::string_view program, const std::string& pattern, int flags);
    ~Regex() { regfree(&m_compiled); }
    Regex(const Regex&) = delete;
    Regex& operator=(const Regex&) = delete;

    /// The offsets count from `from`.
    std::optional<Match> find(const std::string& line, std::size_t from = 0) const;
    /// The text of the whole match and of each group; none if it does not match.
    Lines groupsIn(const std::string& line) const;

private:
    regex_t m_compiled{};
};

/// `words` begin with the program. An operand past `mostOperands` is a file that is not there.
Arguments filterArguments(Words words, std::string_view flags, std::size_t mostOperands);
std::string joinedLines(std::span<const std::string> lines);

/// `CONDITION {print $1, $NF}`, where either part is optional.
FilteredText runAwk(Words words, std::string_view input);
/// jq, and yq as jq with YAML.
FilteredText runJq(Words words, std::string_view input);
/// `s/OLD/NEW/`, `p` and `d`, each for all lines, or after an address or a range.
FilteredText runSed(Words words, std::string_view input);

} // namespace rollscope::kubernetes::kubectl
