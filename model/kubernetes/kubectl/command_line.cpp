#include "model/kubernetes/kubectl/command_line.h"

#include "model/base/limits.h"
#include "model/base/parse_number.h"
#include "model/kubernetes/kubectl/output_format.h"
#include "model/kubernetes/kubectl/pod_labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

namespace rollscope::kubernetes::kubectl {

namespace {

/// Those that some command of the real kubectl takes.
constexpr std::string_view realFlags =
    "all all-containers all-namespaces all-pods allow-missing-template-keys annotations api-group "
    "api-version append-hash arguments-only as as-group as-uid attach cache-dir cached cascade "
    "categories certificate-authority chunk-size client-certificate client-key cluster cluster-ip "
    "clusterip command container containers context copy-to custom disable-compression "
    "disable-eviction dry-run edit env expose external-ip external-name field-manager "
    "field-selector filename flatten force force-conflicts from-env-file from-file grace-period "
    "ignore-errors ignore-not-found image-pull-policy insecure-skip-tls-verify "
    "insecure-skip-tls-verify-backend interactive keys kubeconfig kuberc kustomize label-columns "
    "labels leave-stdin-open limit-bytes list load-balancer-ip local log-flush-frequency "
    "match-server-version namespaced node-port openapi-patch output output-patch "
    "output-watch-events override-type overrides password patch-file pod-running-timeout "
    "pod-selector privileged profile profile-output prune prune-allowlist quiet raw recursive "
    "replace resolve resource-version same-node save-config scopes selector server server-print "
    "server-side session-affinity set-image share-processes show-capacity show-managed-fields "
    "show-swap since-time skip-wait-for-delete-timeout subresource sum template timeout "
    "tls-server-name token use-protocol-buffers user username v validate verbs vmodule wait "
    "warnings-as-errors windows-line-endings no-headers overwrite record sort-by "
    "keep-annotations keep-init-containers keep-labels keep-liveness keep-readiness keep-startup "
    "memory merge";
constexpr std::string_view realLetters = "ALRcefiklopqrstvw";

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

void checkOutputSize(const std::string& text)
{
    if (text.size() > limits::commandOutputBytes) {
        throw Failure(fmt::format("error: the output passes its limit of {} MiB",
                                  limits::commandOutputBytes >> 20));
    }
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

std::vector<std::string> splitAtBlanks(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    std::vector<std::string> words;
    for (std::size_t at = 0; (at = text.find_first_not_of(blanks, at)) != text.npos;) {
        at += words.emplace_back(text.substr(at, text.find_first_of(blanks, at) - at)).size();
    }
    return words;
}

bool isListed(std::string_view list, std::string_view word)
{
    return word.find(' ') == word.npos &&
           fmt::format(" {} ", list).find(fmt::format(" {} ", word)) != std::string::npos;
}

std::string_view withoutOuterSpaces(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string withEscapesApplied(std::string_view text)
{
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool isEscaped = text[at] == '\\' && at + 1 < text.size();
        const char character = text[isEscaped ? ++at : at];
        plain += isEscaped && character == 'n'   ? '\n'
                 : isEscaped && character == 't' ? '\t'
                                                 : character;
    }
    return plain;
}

std::optional<int> wholeNumber(std::string_view text)
{
    return parsedNumber<int>(text);
}

std::optional<Duration> parseDuration(std::string_view text)
{
    static const std::map<std::string_view, double> units{{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3},
                                                          {"s", 1},     {"m", 60},    {"h", 3600}};
    if (text == "0") {
        return 0s;
    }
    const bool isNegative = text.starts_with('-');
    text.remove_prefix(isNegative ? 1 : 0);
    double seconds = 0;
    do {
        const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
        const std::size_t end = std::min(text.find_first_of("0123456789.", digits), text.size());
        const auto unit = units.find(text.substr(digits, end - digits));
        const auto amount = parsedNumber<double>(text.substr(0, digits));
        if (unit == units.end() || !amount) {
            return std::nullopt;
        }
        seconds += *amount * unit->second;
        text.remove_prefix(end);
    } while (!text.empty());
    return seconds < 9e9 ? std::optional(fromSeconds(isNegative ? -seconds : seconds))
                         : std::nullopt;
}

std::vector<KnownFlag> knownFlags(std::string_view list)
{
    std::vector<KnownFlag> flags;
    for (const std::string& flag : splitAtBlanks(list)) {
        const std::size_t comma = flag.find(',');
        flags.push_back({flag.substr(0, flag.find_first_of(",=")),
                         comma == std::string::npos ? "" : flag.substr(comma + 1, 1),
                         flag.ends_with('=')});
    }
    return flags;
}

Arguments::Arguments(std::span<const std::string> words, std::string_view command,
                     std::string_view flags, Of program)
    : m_command(command), m_program(program)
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
        if (word == "--") {
            std::vector<std::string>& rest = program == Of::Kubectl ? m_trailing : m_operands;
            std::ranges::copy(words.subspan(at + 1), std::back_inserter(rest));
            break;
        }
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
        if (m_program == Of::OtherProgram || isListed(realFlags, name)) {
            throw flagNotSimulated(word.substr(0, equals));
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
            if (isAscii &&
                (m_program == Of::OtherProgram || realLetters.find(word[at]) != word.npos)) {
                throw flagNotSimulated(fmt::format("-{}", word[at]));
            }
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

std::optional<Duration> Arguments::duration(std::string_view flag) const
{
    const std::string value = text(flag);
    const std::optional<Duration> parsed = parseDuration(value);
    if (has(flag) && !parsed) {
        throw usageError(fmt::format(
            R"(invalid argument "{0}" for "--{1}" flag: time: {2} "{0}")", value, flag,
            parseDuration(value + 's') ? "missing unit in duration" : "invalid duration"));
    }
    return parsed;
}

Failure Arguments::usageError(std::string_view message) const
{
    return Failure(
        m_program == Of::Kubectl
            ? fmt::format("error: {}\nSee 'kubectl {} --help' for usage.", message, m_command)
            : fmt::format("{}: {}", m_command, message));
}

Failure Arguments::flagNotSimulated(std::string_view flag) const
{
    return notSimulated(fmt::format("the flag {} of \"{}{}\"", flag,
                                    m_program == Of::Kubectl ? "kubectl " : "", m_command));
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

Duration CommandCall::timeout(Duration fallback) const
{
    // Scripts that were saved with such a mistake still make their change.
    if (!shell.mayBlock && !onlyReads(output.result.command.kind) && arguments.has("timeout") &&
        !parseDuration(arguments.text("timeout"))) {
        warn("Warning: a real kubectl refuses this --timeout; write it with a unit, as in 60s");
        return never;
    }
    const Duration given = arguments.duration("timeout").value_or(fallback);
    return given <= 0s ? never : given;
}

void CommandCall::block(Watch watch) const
{
    if (shell.mayBlock && !isDryRun()) {
        watch.arguments = arguments;
        output.watch = std::move(watch);
    }
}

bool CommandCall::isDryRun() const
{
    return !dryRunRemark(arguments).empty();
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
    const OutputFormat format(arguments);
    if (format.kind == OutputFormat::Kind::Table) {
        print(fmt::format("{} {}{}", subject, done, dryRunRemark(arguments)));
    } else if (format.kind == OutputFormat::Kind::Name || !output.lastObject.isSet()) {
        print(subject);
    } else {
        const bool follows =
            format.kind == OutputFormat::Kind::Yaml && !output.standardOutput.empty();
        output.standardOutput +=
            (follows ? "---\n" : "") + format.textOf({&output.lastObject, 1}, true);
    }
}

void CommandCall::write(ApiWrite change) const
{
    if (!isDryRun()) {
        if (const auto* put = std::get_if<PutObject>(&change)) {
            refuseSelectorOnEditedLabels(frame, put->object);
        }
        output.result.writes.push_back(std::move(change));
    }
}

void CommandCall::recordRefusedWrite(const Value& tree, std::string reason,
                                     std::optional<WorkloadId> release) const
{
    if (!isDryRun()) {
        output.result.command.refusedWrites.push_back({tree["kind"].text(),
                                                       tree.at({"metadata", "name"}).text(),
                                                       std::move(reason), release});
    }
}

} // namespace rollscope::kubernetes::kubectl
