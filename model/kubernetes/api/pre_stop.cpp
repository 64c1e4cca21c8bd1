#include "model/kubernetes/api/pre_stop.h"

#include "model/kubernetes/api/field_rules.h"

#include <algorithm>
#include <charconv>
#include <span>
#include <string>
#include <vector>

namespace rollscope::kubernetes {
namespace {

/// One command of a shell script, and the operator before it: ";", "&&", "||", "|", "&", "(".
struct ShellCommand {
    std::string after;
    std::vector<std::string> words;
};

struct HookSleeps {
    double seconds = 0;
    int count = 0;
    bool isPlain = true;
};

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::count(words, word) > 0;
}

std::string_view programOf(std::string_view path)
{
    return path.substr(path.rfind('/') + 1);
}

/// Splits at blanks and operators, minding quotes and comments. It expands nothing.
std::vector<ShellCommand> shellCommands(std::string_view script)
{
    std::vector<ShellCommand> commands(1);
    std::string word;
    const auto endWord = [&] {
        if (!word.empty()) {
            commands.back().words.push_back(word);
            word.clear();
        }
    };
    char quote = 0;
    for (std::size_t at = 0; at < script.size(); ++at) {
        const char character = script[at];
        const char next = at + 1 < script.size() ? script[at + 1] : '\n';
        const bool redirects = character == '&' && (word.ends_with('>') || next == '>');
        if (character == '\\' && quote != '\'') {
            word.append(next == '\n' ? 0 : 1, next);
            ++at;
        } else if (quote == 0 ? character == '"' || character == '\'' : character == quote) {
            quote = quote == 0 ? character : '\0';
        } else if (quote == 0 && character == '#' && word.empty()) {
            at = std::min(script.find('\n', at), script.size()) - 1;
        } else if (quote != 0 || redirects ||
                   std::string_view(" \t\r\n;&|()`").find(character) == std::string_view::npos) {
            word += character;
        } else {
            endWord();
            const bool continuesLine = character == '\n' && commands.back().words.empty();
            if (character != ' ' && character != '\t' && character != '\r' && !continuesLine) {
                const std::size_t length = next == character && next != '\n' ? 2 : 1;
                commands.push_back({character == '\n' ? ";" : std::string(length, character)});
                at += length - 1;
            }
        }
    }
    endWord();
    return commands;
}

/// An argument of `sleep`: "15", "0.5", "2m".
std::optional<double> sleepSeconds(std::string_view text)
{
    double number = 0;
    const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
    const std::string_view unit(rest, text.end());
    if (text.find_first_of("0123456789.") != 0 || error != std::errc() ||
        !isOneOf(unit, {"", "s", "m", "h"})) {
        return std::nullopt;
    }
    return number * (unit == "m" ? 60 : unit == "h" ? 3600 : 1);
}

void addSleeps(HookSleeps& sleeps, std::span<const std::string> words, int depth);

void addScript(HookSleeps& sleeps, std::string_view script, int depth)
{
    bool followsTest = false;
    for (const ShellCommand& command : shellCommands(script)) {
        const std::string_view first =
            command.words.empty() ? std::string_view() : programOf(command.words.front());
        const bool ignoresFailure = command.after == "||" && isOneOf(first, {"true", ":"});
        if (!ignoresFailure && !isOneOf(command.after, {"", ";"}) &&
            (command.after != "&&" || followsTest)) {
            sleeps.isPlain = false;
        }
        followsTest = isOneOf(first, {"[", "[[", "!", "test", "grep", "pgrep", "pidof"});
        addSleeps(sleeps, command.words, depth);
    }
}

void addSleeps(HookSleeps& sleeps, std::span<const std::string> words, int depth)
{
    constexpr int deepestShell = 3;
    for (; !words.empty(); words = words.subspan(1)) {
        const std::string_view program = programOf(words.front());
        if (isOneOf(program, {"echo", "printf"})) {
            return;
        }
        if (program == "sleep") {
            ++sleeps.count;
            sleeps.isPlain = sleeps.isPlain && words.size() > 1;
            for (const std::string& argument : words.subspan(1)) {
                const std::optional<double> seconds = sleepSeconds(argument);
                sleeps.seconds += seconds.value_or(0);
                sleeps.isPlain =
                    sleeps.isPlain && (seconds || argument.find('>') != std::string::npos);
            }
            return;
        }
        if (isOneOf(program, {"sh", "bash", "ash", "dash", "zsh"})) {
            const auto option = std::ranges::find_if(words, [](const std::string& word) {
                return word.starts_with('-') && !word.starts_with("--") &&
                       word.find('c') != std::string::npos;
            });
            if (depth < deepestShell && words.end() - option > 1) {
                addScript(sleeps, option[1], depth + 1);
            }
            return;
        }
        const bool isKeyword = isOneOf(program, {"while", "until", "for", "if", "case", "wait",
                                                 "do", "then", "else", "timeout"});
        if (!isKeyword && !isOneOf(program, {"exec", "env", "busybox"})) {
            return;
        }
        sleeps.isPlain = sleeps.isPlain && !isKeyword;
    }
}

HookSleeps sleepsOf(const Value& hook)
{
    if (hook["sleep"].isSet()) {
        return {hook.at({"sleep", "seconds"}).asNumber(), 1};
    }
    std::vector<std::string> words;
    for (const Value& word : hook.at({"exec", "command"}).items()) {
        words.push_back(word.text());
    }
    HookSleeps sleeps;
    addSleeps(sleeps, words, 0);
    return sleeps;
}

} // namespace

std::optional<Duration> statedHookLength(const Value& hook)
{
    const HookSleeps sleeps = sleepsOf(hook);
    return sleeps.isPlain && sleeps.count > 0 ? std::optional(clampedSeconds(sleeps.seconds))
                                              : std::nullopt;
}

Duration assumedHookLength(const Value& hook)
{
    return clampedSeconds(sleepsOf(hook).seconds);
}

} // namespace rollscope::kubernetes
