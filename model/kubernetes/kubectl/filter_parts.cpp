#include "model/kubernetes/kubectl/filter_parts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

namespace rollscope::kubernetes::kubectl {
namespace {

/// Whether compiling or matching could take exponential time or memory.
bool isCostlyPattern(const std::string& pattern)
{
    double copies = 1;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const char next = pattern[at + 1];
        if (pattern[at] == '\\' && next >= '1' && next <= '9') {
            return true;
        }
        if (pattern[at] == '{') {
            char* end = nullptr;
            const double least = std::strtod(&pattern[at + 1], &end);
            copies *= std::max({least, *end == ',' ? std::strtod(end + 1, nullptr) : 0, 2.0});
        }
        copies *= pattern[at] == '+' ? 2 : 1;
    }
    return pattern.size() > 500 || !(copies <= 4096);
}

} // namespace

Regex::Regex(std::string_view program, const std::string& pattern, int flags)
{
    if (isCostlyPattern(pattern)) {
        throw notSimulated("a pattern with back-references or this many repetitions");
    }
    if (const int code = regcomp(&m_compiled, pattern.c_str(), flags); code != 0) {
        std::array<char, 100> message{};
        regerror(code, &m_compiled, message.data(), message.size());
        throw Failure(fmt::format("{}: {}", program, message.data()));
    }
}

std::optional<Regex::Match> Regex::find(const std::string& line, std::size_t from) const
{
    Match match{};
    const int flags = from > 0 ? REG_NOTBOL : 0;
    return regexec(&m_compiled, line.c_str() + from, match.size(), match.data(), flags) == 0
               ? std::optional(match)
               : std::nullopt;
}

Lines Regex::groupsIn(const std::string& line) const
{
    Lines groups;
    if (const std::optional<Match> match = find(line)) {
        for (const auto [begin, end] : *match) {
            groups.push_back(begin < 0 ? "" : line.substr(begin, end - begin));
        }
    }
    return groups;
}

Arguments filterArguments(Words words, std::string_view flags, std::size_t mostOperands)
{
    // "-5" is short for "-n 5", or for grep's "-C 5".
    Lines spelt;
    for (const std::string& word : words.subspan(1)) {
        const bool isCount =
            word.starts_with('-') && wholeNumber(word) && (spelt.empty() || spelt.back() != "-n");
        spelt.push_back(isCount ? (words[0].ends_with("grep") ? "-C" : "-n") + word.substr(1)
                                : word);
    }
    Arguments arguments(spelt, words.front(), flags, Arguments::Of::OtherProgram);
    if (arguments.operands().size() > mostOperands) {
        throw Failure(fmt::format("{}: {}: No such file or directory", words.front(),
                                  arguments.operands()[mostOperands]));
    }
    return arguments;
}

std::string joinedLines(std::span<const std::string> lines)
{
    return lines.empty() ? "" : fmt::format("{}\n", fmt::join(lines, "\n"));
}

} // namespace rollscope::kubernetes::kubectl
