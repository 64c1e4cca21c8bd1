#include "model/kubernetes/kubectl/jq_pattern.h"

#include "model/kubernetes/kubectl/filter_parts.h"

#include <fmt/format.h>

#include <cctype>

namespace rollscope::kubernetes::kubectl {
namespace {

/// What stands in a POSIX pattern for a backslash and this character.
std::string posixEscapeOf(char character, bool isInBrackets)
{
    const auto letter = static_cast<unsigned char>(character);
    const int lower = std::tolower(letter);
    const std::string_view set = lower == 'd'   ? "0-9"
                                 : lower == 'w' ? "[:alnum:]_"
                                 : lower == 's' ? "[:space:]"
                                                : "";
    if (!set.empty() && (lower == letter || !isInBrackets)) {
        return isInBrackets ? std::string(set)
                            : fmt::format("[{}{}]", lower == letter ? "" : "^", set);
    }
    if (character == 'n' || character == 't') {
        return character == 'n' ? "\n" : "\t";
    }
    if (!isInBrackets && lower == 'b') {
        return {'\\', character};
    }
    if (!isInBrackets && (character == 'A' || character == 'z')) {
        return character == 'A' ? "^" : "$";
    }
    if (std::isalnum(letter) != 0) {
        throw notSimulated(fmt::format("\\{} in a pattern of jq", character));
    }
    return fmt::format("{}[.{}.]{}", isInBrackets ? "" : "[", character, isInBrackets ? "" : "]");
}

/// An extended pattern that matches the same texts, although not always the same part of them.
std::string posixPatternOf(std::string_view rest)
{
    std::string pattern;
    bool isInBrackets = false;
    while (!rest.empty()) {
        std::size_t length = 1;
        if (rest.starts_with('\\') && rest.size() > 1) {
            pattern += posixEscapeOf(rest[length++], isInBrackets);
        } else if (isInBrackets) {
            const std::size_t classEnd = rest.starts_with("[:") ? rest.find(":]") : rest.npos;
            length = classEnd == rest.npos ? 1 : classEnd + 2;
            pattern += rest.substr(0, length);
            isInBrackets = !rest.starts_with(']');
        } else if (rest.starts_with("(?")) {
            if (!rest.starts_with("(?:")) {
                throw notSimulated("a group with \"(?\" in a pattern of jq");
            }
            pattern += '(';
            length = 3;
        } else {
            const bool repeats = std::string_view("*+?}").find(rest.front()) != rest.npos;
            length = repeats && rest.substr(1).starts_with('?') ? 2 : 1;
            pattern += rest.front();
            isInBrackets = rest.starts_with('[');
        }
        rest.remove_prefix(length);
    }
    return pattern;
}

} // namespace

bool matchesJqPattern(const std::string& text, const std::string& pattern, const std::string& flags)
{
    if (flags.find_first_not_of("gi") != flags.npos) {
        throw notSimulated("a flag of jq's test other than \"i\" and \"g\"");
    }
    const bool setsFlag = pattern.starts_with("(?i)");
    const bool ignoresCase = setsFlag || flags.find('i') != flags.npos;
    return Regex("jq", posixPatternOf(std::string_view(pattern).substr(setsFlag ? 4 : 0)),
                 REG_EXTENDED | (ignoresCase ? REG_ICASE : 0))
        .find(text)
        .has_value();
}

} // namespace rollscope::kubernetes::kubectl
