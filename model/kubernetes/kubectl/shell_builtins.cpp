#include "model/kubernetes/kubectl/shell_builtins.h"

#include "model/base/limits.h"
#include "model/base/yaml/print.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/shell.h"
#include "model/kubernetes/kubectl/text_filters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

constexpr std::string_view otherPrograms =
    "argocd aws az base64 bash cd chmod crictl ctr dig dmesg docker gcloud git helm "
    "journalctl k9s kubeadm kubectx kubens man mv nc nslookup ping printf ps python python3 rm "
    "sh source ssh stern sudo systemctl tee telnet time timeout touch which";

constexpr std::size_t mostCommandsInLoop = 200;

Failure longLoop()
{
    return notSimulated(fmt::format("a loop of more than {} commands", mostCommandsInLoop));
}

std::vector<std::string> numbersBetween(std::int64_t first, std::int64_t last)
{
    if (std::cmp_greater_equal(last - first, mostCommandsInLoop)) {
        throw longLoop();
    }
    std::vector<std::string> numbers;
    for (; first <= last; ++first) {
        numbers.push_back(std::to_string(first));
    }
    return numbers;
}

void runSeq(const CommandCall& call, std::span<const std::string> operands)
{
    const std::optional<int> first = operands.size() == 2 ? wholeNumber(operands.front()) : 1;
    const std::optional<int> last = operands.empty() ? std::nullopt : wholeNumber(operands.back());
    if (operands.size() > 2 || !first || !last) {
        throw notSimulated("anything of seq but \"seq [FIRST] LAST\"");
    }
    for (const std::string& number : numbersBetween(*first, *last)) {
        call.print(number);
    }
}

/// The numbers of "{1..5}", or else the word itself.
std::vector<std::string> loopValuesOf(const std::string& word)
{
    const std::size_t dots = word.find("..");
    if (word.starts_with('{') && word.ends_with('}') && dots != word.npos) {
        const std::optional<int> first = wholeNumber(word.substr(1, dots - 1));
        const std::optional<int> last = wholeNumber(word.substr(dots + 2, word.size() - dots - 3));
        if (first && last) {
            return numbersBetween(*first, *last);
        }
    }
    return {word};
}

/// Runs one of the `commands` that a loop runs in all.
void runInLoop(const CommandCall& call, const std::string& line, std::size_t commands)
{
    if (call.shell.isInLoop) {
        throw notSimulated("a loop inside a loop");
    }
    if (commands > mostCommandsInLoop) {
        throw longLoop();
    }
    ShellState inner = call.shell;
    inner.isInLoop = true;
    runNestedLine(call, line, std::move(inner));
    checkOutputSize(call.output.standardOutput);
    ++call.shell.requestsSent;
}

Duration secondsOperand(const std::string& program, const std::string& text)
{
    const bool hasUnit =
        !text.empty() && std::isalpha(static_cast<unsigned char>(text.back())) != 0;
    const std::optional<Duration> duration = parseDuration(hasUnit ? text : text + 's');
    if (!duration || *duration < 0s) {
        throw Failure(fmt::format("{}: invalid time interval '{}'", program, text));
    }
    return *duration;
}

void runSleep(const CommandCall& call, std::span<const std::string> operands)
{
    const Duration duration = secondsOperand("sleep", operands.empty() ? "" : operands.front());
    if (call.shell.depth > 0) {
        throw notSimulated("sleep inside another command", "; to repeat a command, use \"watch\"");
    }
    if (!call.shell.mayBlock) {
        throw notSimulated("sleep in a script", "; give the next command a later \"at\"");
    }
    call.block({.poll = [end = call.frame.now + duration](
                            const CommandCall& later) { return later.frame.now >= end; },
                .timeout = duration,
                .timeoutError = ""});
}

void runWatch(const CommandCall& call, std::span<const std::string> operands)
{
    Duration period = 2s;
    for (; !operands.empty() && operands.front().starts_with('-'); operands = operands.subspan(1)) {
        const std::string& flag = operands.front();
        if ((flag == "-n" || flag == "--interval") && operands.size() > 1) {
            operands = operands.subspan(1);
            period = secondsOperand("watch", operands.front());
        } else if (flag.starts_with("-n") || flag.starts_with("--interval=")) {
            period = secondsOperand("watch", flag.substr(flag[1] == 'n' ? 2 : flag.find('=') + 1));
        }
    }
    if (operands.empty()) {
        throw Failure("Usage: watch [-n SECONDS] COMMAND");
    }
    period = std::max<Duration>(period, 1s);
    const std::string line = operands.size() == 1 ? operands.front() : shellLine(operands);
    const auto show = [line, period](const CommandCall& now) {
        now.print(fmt::format("Every {:.1f}s: {}\n", toSeconds(period), line));
        runNestedLine(now, line, now.shell);
        now.output.standardOutput += std::exchange(now.output.standardError, {});
        now.output.failed = false;
        return false;
    };
    show(call);
    call.block({.poll = show, .period = period, .polls = Watch::Polls::ByPeriod, .redraws = true});
}

void runEcho(const CommandCall& call, std::span<const std::string> operands)
{
    const std::string flag = operands.empty() ? "" : operands.front();
    const bool hasFlag = flag == "-n" || flag == "-e";
    const std::string text = fmt::format("{}", fmt::join(operands.subspan(hasFlag ? 1 : 0), " "));
    call.output.standardOutput +=
        (flag == "-e" ? withEscapesApplied(text) : text) + (flag == "-n" ? "" : "\n");
}

void listFiles(const CommandCall& call)
{
    std::set<std::string> names;
    for (const auto& [name, objects] : call.frame.track().files) {
        names.insert(name);
    }
    for (const auto& [name, text] : call.shell.files) {
        names.insert(name);
    }
    std::ranges::for_each(names, [&](const std::string& name) { call.print(name); });
}

void editFile(const CommandCall& call, std::span<const std::string> operands)
{
    if (operands.size() != 1 || !call.shell.mayBlock) {
        throw notSimulated("an editor without one file name and a person");
    }
    const std::string command = "cat > " + shellLine(operands);
    call.output.edit = {.title = operands.front(),
                        .text = fileText(call, operands.front()).value_or(""),
                        .lineFor = [command](const std::string& saved) {
                            return withHereDocument(command, saved);
                        }};
}

void assignVariables(const CommandCall& call, std::span<const std::string> words)
{
    for (const std::string& word : words) {
        if (!isAssignment(word)) {
            throw notSimulated("a variable for one command");
        }
        call.shell.variables[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    }
}

void compareFiles(const CommandCall& call, std::span<const std::string> names)
{
    std::vector<std::string> texts;
    for (const std::string& name : names) {
        const std::optional<std::string> text = fileText(call, name);
        if (!text) {
            throw Failure(fmt::format("diff: {}: No such file or directory", name));
        }
        texts.push_back(*text);
    }
    if (const std::string hunks = differenceOf(texts[0], texts[1]); !hunks.empty()) {
        call.output.standardOutput += fmt::format("--- {}\n+++ {}\n{}", names[0], names[1], hunks);
        call.output.failed = true;
    }
}

/// Those that act on the user's own machine, and so not in a container's shell.
bool runLocalBuiltIn(const CommandCall& call, const std::string& program,
                     std::span<const std::string> operands)
{
    if (program == "ls") {
        listFiles(call);
    } else if (isListed("vi vim nano emacs", program)) {
        editFile(call, operands);
    } else if (program == "diff" &&
               operands.size() == (!operands.empty() && operands[0] == "-u" ? 3U : 2U) &&
               !operands[operands.size() - 2].starts_with('-')) {
        compareFiles(call, operands.last(2));
    } else if (program == "alias") {
        if (operands.size() != 1 || operands.front() != "k=kubectl") {
            throw notSimulated("an alias other than k=kubectl");
        }
    } else if (program == "curl" || program == "wget") {
        throw notSimulated("a request from outside the cluster",
                           "; try \"kubectl exec POD -- curl SERVICE\"");
    } else if (isListed(otherPrograms, program)) {
        throw notSimulated(fmt::format("the program \"{}\"", program));
    } else {
        return false;
    }
    return true;
}

} // namespace

bool runBuiltIn(const CommandCall& call, std::span<const std::string> words)
{
    const std::string& program = words.front();
    const std::span<const std::string> operands = words.subspan(1);
    if (program == "export" || isAssignment(program)) {
        assignVariables(call, program == "export" ? operands : words);
    } else if (program == "echo") {
        runEcho(call, operands);
    } else if (program == "seq") {
        runSeq(call, operands);
    } else if (program == "sleep") {
        runSleep(call, operands);
    } else if (program == "watch") {
        runWatch(call, operands);
    } else if (program == "date") {
        call.print(dateText(call.frame.now));
    } else if (program == "true" || program == "false") {
        call.output.failed = program == "false";
    } else if (program == "clear" || program == "reset") {
        call.output.clearsScreen = true;
    } else if (program == "exit") {
        call.shell.containerShell.clear();
    } else if (program == "history") {
        int number = 0;
        for (const std::string& line : call.shell.history) {
            call.print(fmt::format("{:5}  {}", ++number, line));
        }
    } else {
        return call.shell.containerShell.empty() && runLocalBuiltIn(call, program, operands);
    }
    return true;
}

void runFilter(const CommandCall& call, std::span<const std::string> words)
{
    std::string input;
    std::vector<std::string> command(words.begin(), words.end());
    const bool editsInPlace = command.front() == "sed" && std::erase(command, "-i") > 0;
    const bool takesOnlyFiles = isListed("cat less more", command.front());
    const std::size_t leastWords = command.front() == "tr" ? command.size()
                                   : isListed("awk egrep fgrep grep jq sed yq", command.front())
                                       ? 2
                                       : 1;
    std::string file;
    while (command.size() > leastWords) {
        const std::optional<std::string> text = fileText(call, command.back());
        if (!text && takesOnlyFiles && !command.back().starts_with('-')) {
            throw Failure(
                fmt::format("{}: {}: No such file or directory", command.front(), command.back()));
        }
        if (!text) {
            break;
        }
        checkOutputSize(input.insert(0, *text));
        file = plainFileName(command.back());
        command.pop_back();
    }
    FilteredText result = filterText(command, file.empty() ? call.output.input : input);
    (editsInPlace && !file.empty() ? call.shell.files[file] : call.output.standardOutput) =
        std::move(result.text);
    call.output.failed = !result.ok;
}

void runLoop(const CommandCall& call, std::span<const std::string> words, const std::string& body)
{
    if (words.size() < 3) {
        throw Failure("error: the loop has no variable");
    }
    std::vector<std::string> values;
    for (const std::string& word : words.subspan(3)) {
        std::ranges::move(loopValuesOf(word), std::back_inserter(values));
        if (values.size() > mostCommandsInLoop) {
            throw longLoop();
        }
    }
    const std::size_t commands = values.size() * pipelinesOf(body).size();
    for (const std::string& value : values) {
        call.shell.variables[words[1]] = value;
        runInLoop(call, body, commands);
    }
}

std::vector<std::string> runXargs(const CommandCall& call, std::span<const std::string> words)
{
    auto program = words.begin() + 1;
    while (program != words.end() && program->starts_with('-')) {
        program += isListed("-n -I", *program) && program + 1 != words.end() ? 2 : 1;
    }
    const Arguments arguments(
        {words.begin() + 1, program}, "xargs",
        "no-run-if-empty,r max-args,n= replace,I=", Arguments::Of::OtherProgram);
    const std::string input = std::exchange(call.output.input, {});
    const std::string marker = arguments.text("replace");
    const std::vector<std::string> items =
        marker.empty() ? splitAtBlanks(input) : splitAt(input, '\n');
    const std::int64_t share =
        marker.empty()
            ? std::max<std::int64_t>(arguments.number("max-args").value_or(std::ssize(items)), 1)
            : 1;
    const auto commandFor = [&](std::span<const std::string> some) {
        std::vector<std::string> command(program, words.end());
        if (command.empty()) {
            command.emplace_back("echo");
        }
        if (marker.empty()) {
            command.insert(command.end(), some.begin(), some.end());
            return command;
        }
        for (std::string& word : command) {
            for (std::size_t at = 0; (at = word.find(marker, at)) != word.npos;
                 at += some.front().size()) {
                checkOutputSize(word.replace(at, marker.size(), some.front()));
            }
        }
        return command;
    };
    if (items.empty() && (arguments.isOn("no-run-if-empty") || !marker.empty())) {
        return {};
    }
    if (std::ssize(items) <= share) {
        return commandFor(items);
    }
    for (std::span rest(items); !rest.empty();) {
        const std::span some = rest.first(std::min<std::size_t>(share, rest.size()));
        runInLoop(call, shellLine(commandFor(some)), items.size() / share);
        rest = rest.subspan(some.size());
    }
    return {};
}

bool isAssignment(std::string_view word)
{
    const std::string_view name = word.substr(0, word.find('='));
    return !name.empty() && name.size() < word.size() &&
           std::ranges::all_of(
               name, [](unsigned char each) { return std::isalnum(each) != 0 || each == '_'; });
}

std::string plainFileName(std::string_view name)
{
    return std::string(name.substr(name.starts_with("./") ? 2 : 0));
}

std::optional<std::string> fileText(const CommandCall& call, std::string_view name)
{
    if (const auto own = call.shell.files.find(plainFileName(name));
        own != call.shell.files.end()) {
        return own->second;
    }
    const auto& files = call.frame.track().files;
    const auto given = files.contains(name) ? files.find(name) : files.find(plainFileName(name));
    if (given == files.end()) {
        return std::nullopt;
    }
    std::vector<std::string> documents;
    std::ranges::transform(given->second, std::back_inserter(documents), yamlText);
    return fmt::format("{}", fmt::join(documents, "---\n"));
}

} // namespace rollscope::kubernetes::kubectl
