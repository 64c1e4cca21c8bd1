#include "model/kubernetes/kubectl/command_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace rollscope::kubernetes::kubectl {

namespace {

constexpr std::string_view otherRealFlags =
    "all-containers cascade context disable-eviction field-manager field-selector filename "
    "ignore-not-found kubeconfig kustomize label-columns local output patch-file pod-selector "
    "prune server-side since subresource timestamps";

bool isAnyOf(char character, std::string_view set)
{
    return set.find(character) != std::string_view::npos;
}

/// Removes quoted text from the front of `rest`. The opening quote has already been read.
std::string takeQuoted(std::string_view& rest, char quote)
{
    std::string text;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        if (rest[at] == quote) {
            rest.remove_prefix(at + 1);
            return text;
        }
        const bool escapes = quote == '"' && rest[at] == '\\' && at + 1 < rest.size() &&
                             isAnyOf(rest[at + 1], "\"\\$`");
        text += rest[escapes ? ++at : at];
    }
    throw Failure(fmt::format("error: the quote {} is never closed", quote));
}

std::string withoutSpaces(std::string_view text)
{
    std::string bare(text);
    std::erase(bare, ' ');
    return bare;
}

Requirement parseRequirement(std::string_view text)
{
    using enum Requirement::Operator;
    if (const std::size_t open = text.find('('); open != text.npos) {
        std::vector<std::string> words = splitAt(text.substr(0, open), ' ');
        std::erase(words, "");
        const std::string values = withoutSpaces(text.substr(open + 1));
        if (words.size() != 2 || (words[1] != "in" && words[1] != "notin") ||
            !values.ends_with(')')) {
            throw Failure(fmt::format("error: unable to parse requirement: \"{}\"", text));
        }
        return {words[0], words[1] == "in" ? In : NotIn,
                splitAt(values.substr(0, values.size() - 1), ',')};
    }
    const std::string bare = withoutSpaces(text);
    if (const std::size_t last = bare.rfind('='); last != bare.npos) {
        const std::size_t first = bare.find_first_of("!=");
        return {bare.substr(0, first), bare[first] == '!' ? NotIn : In, {bare.substr(last + 1)}};
    }
    return bare.starts_with('!') ? Requirement{bare.substr(1), DoesNotExist}
                                 : Requirement{bare, Exists};
}

/// Empty unless this is a dry run.
std::string_view dryRunRemark(const Arguments& arguments)
{
    const std::string mode = arguments.text("dry-run", "none");
    if (mode == "none" || mode == "false") {
        return "";
    }
    return mode == "server" ? " (server dry run)" : " (dry run)";
}

} // namespace

Failure notSimulated(std::string_view what, std::string_view hint)
{
    Failure failure(fmt::format("error: {} is not simulated{}", what, hint));
    failure.isNotSimulated = true;
    return failure;
}

std::vector<std::string> shellWords(std::string_view line)
{
    std::vector<std::string> words;
    bool inWord = false;
    const auto word = [&]() -> std::string& {
        return std::exchange(inWord, true) ? words.back() : words.emplace_back();
    };
    while (!line.empty() && (inWord || line.front() != '#')) {
        const char character = line.front();
        line.remove_prefix(1);
        if (isAnyOf(character, " \t\r\n")) {
            inWord = false;
        } else if (isAnyOf(character, "'\"")) {
            word() += takeQuoted(line, character);
        } else if (isAnyOf(character, "|;&<>`") || (character == '$' && line.starts_with('('))) {
            throw notSimulated(fmt::format("\"{}\" needs a shell, which", character),
                               "; give one kubectl command at a time");
        } else if (character != '\\') {
            word() += character;
        } else if (!line.empty() && !isAnyOf(line.front(), "\r\n")) {
            word() += line.front();
            line.remove_prefix(1);
        }
    }
    return words;
}

std::vector<std::string> splitAt(std::string_view text, char separator)
{
    std::vector<std::string> parts;
    while (!text.empty()) {
        const std::string& part = parts.emplace_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(part.size() + 1, text.size()));
    }
    return parts;
}

std::vector<KnownFlag> knownFlags(std::string_view list)
{
    std::vector<KnownFlag> flags;
    for (const std::string& flag : splitAt(list, ' ')) {
        const std::size_t comma = flag.find(',');
        flags.push_back({flag.substr(0, flag.find_first_of(",=")),
                         comma == std::string::npos ? "" : flag.substr(comma + 1, 1),
                         flag.ends_with('=')});
    }
    return flags;
}

Arguments::Arguments(std::span<const std::string> words, std::string_view command,
                     std::string_view flags)
    : m_command(command)
{
    for (const KnownFlag& flag : knownFlags(flags)) {
        m_needsValue[flag.name] = flag.takesValue;
        if (!flag.letter.empty()) {
            m_letters[flag.letter.front()] = flag.name;
        }
    }
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string& word = words[at];
        const std::string* next = at + 1 < words.size() ? &words[at + 1] : nullptr;
        if (word.size() < 2 || word.front() != '-') {
            m_operands.push_back(word);
        } else if (word[1] == '-' ? readLongFlag(word, next) : readLetters(word, next)) {
            ++at;
        }
    }
}

bool Arguments::readLongFlag(std::string_view word, const std::string* next)
{
    const std::size_t equals = word.find('=');
    const std::string_view name = word.substr(0, equals).substr(2);
    const auto known = m_needsValue.find(name);
    if (known == m_needsValue.end()) {
        if (std::ranges::count(splitAt(otherRealFlags, ' '), name) > 0) {
            throw notSimulated(fmt::format("the flag --{} of \"kubectl {}\"", name, m_command));
        }
        throw usageError(fmt::format("unknown flag: --{}", name));
    }
    if (equals != std::string_view::npos || !known->second) {
        m_flags.emplace(name, equals == std::string_view::npos ? "true" : word.substr(equals + 1));
        return false;
    }
    if (!next) {
        throw usageError(fmt::format("flag needs an argument: --{}", name));
    }
    m_flags.emplace(name, *next);
    return true;
}

bool Arguments::readLetters(std::string_view word, const std::string* next)
{
    for (std::size_t at = 1; at < word.size(); ++at) {
        const auto known = m_letters.find(word[at]);
        if (known == m_letters.end()) {
            const bool isAscii = static_cast<unsigned char>(word[at]) < 0x80;
            throw usageError(fmt::format("unknown shorthand flag: '{}' in -{}",
                                         isAscii ? word[at] : '?', word.substr(at)));
        }
        const std::string& name = known->second;
        const std::string_view rest = word.substr(at + 1);
        if (rest.starts_with('=') || (m_needsValue[name] && !rest.empty())) {
            m_flags.emplace(name, rest.substr(rest.starts_with('=') ? 1 : 0));
            return false;
        }
        if (m_needsValue[name] && !next) {
            throw usageError(fmt::format("flag needs an argument: '{0}' in -{0}", word[at]));
        }
        m_flags.emplace(name, m_needsValue[name] ? *next : "true");
        if (m_needsValue[name]) {
            return true;
        }
    }
    return false;
}

bool Arguments::isOn(std::string_view flag) const
{
    const std::string value = text(flag, "false");
    if (value == "true" || value == "True" || value == "1") {
        return true;
    }
    if (value == "false" || value == "False" || value == "0") {
        return false;
    }
    throw usageError(fmt::format("invalid argument \"{0}\" for \"--{1}\" flag: strconv.ParseBool: "
                                 "parsing \"{0}\": invalid syntax",
                                 value, flag));
}

std::string Arguments::text(std::string_view flag, std::string_view fallback) const
{
    return has(flag) ? every(flag).back() : std::string(fallback);
}

std::vector<std::string> Arguments::every(std::string_view flag) const
{
    std::vector<std::string> values;
    for (auto [each, end] = m_flags.equal_range(flag); each != end; ++each) {
        values.push_back(each->second);
    }
    return values;
}

std::optional<std::int64_t> Arguments::number(std::string_view flag) const
{
    if (!has(flag)) {
        return std::nullopt;
    }
    const std::string value = text(flag);
    const char* end = value.data() + value.size();
    std::int64_t parsed = 0;
    const auto [stop, error] = std::from_chars(value.data(), end, parsed);
    if (error != std::errc() || stop != end) {
        throw usageError(fmt::format(
            "invalid argument \"{0}\" for \"--{1}\" flag: strconv.ParseInt: parsing \"{0}\": {2}",
            value, flag,
            error == std::errc::result_out_of_range ? "value out of range" : "invalid syntax"));
    }
    return parsed;
}

Failure Arguments::usageError(std::string_view message) const
{
    return Failure(
        fmt::format("error: {}\nSee 'kubectl {} --help' for usage.", message, m_command));
}

Selector parseSelector(std::string_view text)
{
    Selector selector;
    while (!text.empty()) {
        const std::size_t comma = text.find(',');
        const std::size_t end = text.find('(') < comma ? text.find(',', text.find(')')) : comma;
        selector.requirements.push_back(parseRequirement(text.substr(0, end)));
        text.remove_prefix(end == text.npos ? text.size() : end + 1);
    }
    return selector;
}

std::string CommandCall::namespaceName() const
{
    return arguments.text("namespace", frame.focused().object->meta.namespaceName);
}

void CommandCall::print(std::string_view lines) const
{
    output.standardOutput.append(lines) += '\n';
}

void CommandCall::warn(std::string_view lines) const
{
    output.standardError.append(lines) += '\n';
}

void CommandCall::fail(std::string_view lines) const
{
    warn(lines);
    output.failed = true;
}

void CommandCall::report(std::string_view subject, std::string_view done) const
{
    print(fmt::format("{} {}{}", subject, done, dryRunRemark(arguments)));
}

void CommandCall::write(ApiWrite change) const
{
    if (dryRunRemark(arguments).empty()) {
        output.result.writes.push_back(std::move(change));
    }
}

void CommandCall::noteRefused(const Value& tree, std::string reason,
                              std::optional<WorkloadId> release) const
{
    if (dryRunRemark(arguments).empty()) {
        output.result.command.refusedWrites.push_back({tree["kind"].text(),
                                                       tree.at({"metadata", "name"}).text(),
                                                       std::move(reason), release});
    }
}

} // namespace rollscope::kubernetes::kubectl
