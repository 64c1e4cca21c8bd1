#include "model/kubernetes/kubectl/shell_builtins.h"

#include "model/base/limits.h"
#include "model/base/yaml/print.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/shell.h"
#include "model/kubernetes/kubectl/text_filters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace rollscope::kubernetes::kubectl {
namespace {

constexpr std::string_view otherPrograms =
    "argocd aws az base64 bash cd chmod column crictl ctr dig dmesg docker gcloud git helm "
    "journalctl k9s kubeadm kubectx kubens man mv nc nslookup ping printf ps python python3 rm seq "
    "sh source ssh stern sudo systemctl tee telnet time timeout touch tr which";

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

/// Those that act on the user's own machine, and so not in a container's shell.
bool runLocalBuiltIn(const CommandCall& call, const std::string& program,
                     std::span<const std::string> operands)
{
    if (program == "ls") {
        listFiles(call);
    } else if (isListed("vi vim nano emacs", program)) {
        editFile(call, operands);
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
    } else if (isListed("for while until if do done then else fi", program)) {
        throw notSimulated(fmt::format("the shell's \"{}\"", program),
                           "; to repeat a command, use \"watch\"");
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
    const std::size_t leastWords =
        isListed("awk egrep fgrep grep jq sed yq", command.front()) ? 2 : 1;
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

std::vector<std::string> commandOfXargs(std::span<const std::string> words, std::string_view input)
{
    const std::vector<std::string> items = splitAtBlanks(input);
    const bool needsItems = words.size() > 1 && words[1] == "-r";
    std::vector<std::string> command(words.begin() + (needsItems ? 2 : 1), words.end());
    if (command.empty()) {
        command.emplace_back("echo");
    }
    if (command.front().starts_with('-')) {
        throw notSimulated(fmt::format("the option {} of xargs", command.front()));
    }
    command.insert(command.end(), items.begin(), items.end());
    return needsItems && items.empty() ? std::vector<std::string>() : command;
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
