#include "model/kubernetes/kubectl/shell_builtins.h"

#include "model/base/yaml/print.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/network_programs.h"
#include "model/kubernetes/kubectl/port_forward.h"
#include "model/kubernetes/kubectl/shell_files.h"
#include "model/kubernetes/kubectl/shell_loops.h"
#include "model/kubernetes/kubectl/shell_syntax.h"
#include "model/kubernetes/kubectl/text_filters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

constexpr std::string_view otherPrograms =
    "argocd aws az bash cd chmod crictl ctr dig dmesg docker gcloud git helm journalctl k9s "
    "kubeadm kubectx kubens man nslookup ping ps python python3 sh ssh stern sudo systemctl time "
    "timeout which";

void runEcho(const CommandCall& call, std::span<const std::string> operands)
{
    const std::string flag = operands.empty() ? "" : operands.front();
    const bool hasFlag = flag == "-n" || flag == "-e";
    const std::string text = fmt::format("{}", fmt::join(operands.subspan(hasFlag ? 1 : 0), " "));
    call.output.standardOutput +=
        (flag == "-e" ? withEscapesApplied(text) : text) + (flag == "-n" ? "" : "\n");
}

/// Each of `%s` and `%d` takes an operand, and the format is used again while any is left.
void runPrintf(const CommandCall& call, std::span<const std::string> operands)
{
    if (operands.empty()) {
        throw Failure("Usage: printf FORMAT [ARGUMENT...]");
    }
    const std::string format = withEscapesApplied(operands.front());
    std::string& output = call.output.standardOutput;
    std::size_t next = 1;
    do {
        for (std::size_t at = 0; at < format.size(); ++at) {
            const bool isPlain = format[at] != '%';
            at += isPlain ? 0 : 1;
            if (isPlain || format[at] == '%') {
                output += format[at];
            } else if (format[at] != 's' && format[at] != 'd') {
                throw notSimulated("a format of printf other than %s and %d");
            } else {
                output += next < operands.size() ? operands[next] : "";
                ++next;
            }
        }
        checkOutputSize(output);
    } while (next > 1 && next < operands.size());
}

void assignVariables(const CommandCall& call, std::span<const std::string> words)
{
    for (const std::string& word : words) {
        if (isAssignment(word)) {
            call.shell.variables[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
        }
    }
}

/// All of them, or the value of the one that is named.
void printVariables(const CommandCall& call, std::span<const std::string> names)
{
    for (const auto& [name, value] : call.shell.variables) {
        if (!isListed("? !", name) && (names.empty() || names.front() == name)) {
            call.print(names.empty() ? fmt::format("{}={}", name, value) : value);
        }
    }
}

void runAlias(const CommandCall& call, std::span<const std::string> operands)
{
    Labels& aliases = call.shell.aliases;
    const auto show = [&](const Labels::value_type& alias) {
        call.print(fmt::format("alias {}='{}'", alias.first, alias.second));
    };
    if (operands.empty()) {
        std::ranges::for_each(aliases, show);
    }
    for (const std::string& word : operands) {
        if (const std::size_t equals = word.find('='); equals != word.npos && equals > 0) {
            aliases[word.substr(0, equals)] = word.substr(equals + 1);
        } else if (aliases.contains(word)) {
            show(*aliases.find(word));
        } else {
            call.fail(fmt::format("alias: {}: not found", word));
        }
    }
}

void runUnalias(const CommandCall& call, std::span<const std::string> operands)
{
    for (const std::string& word : operands) {
        if (word == "-a") {
            call.shell.aliases.clear();
        } else if (call.shell.aliases.erase(word) == 0) {
            call.fail(fmt::format("unalias: {}: not found", word));
        }
    }
}

void leaveContainerShell(ShellState& shell)
{
    if (!shell.containerShell.empty()) {
        shell.containerShell.clear();
        shell.containerFolder.clear();
        shell.variables = std::exchange(shell.outerVariables, {});
    }
}

void runLocalRequest(const CommandCall& call, const std::string& program,
                     std::span<const std::string> operands)
{
    call.output.result.command.kind = CommandKind::Exec;
    try {
        runNetworkProgram(call, {.isOutside = true}, program, operands);
    } catch (const ProgramFailure& failure) {
        failure.reportTo(call);
    }
}

/// Those that act on the user's own machine, and so not in a container's shell.
bool runLocalBuiltIn(const CommandCall& call, const std::string& program,
                     std::span<const std::string> operands)
{
    if (program == "alias") {
        runAlias(call, operands);
    } else if (program == "unalias") {
        runUnalias(call, operands);
    } else if (program == "pwd" || program == "whoami") {
        call.print(program == "pwd" ? "/home/admin" : "admin");
    } else if (program == "complete") {
        call.print("[simulated] Tab already completes after \"k\" and \"kubectl\".");
    } else if (isListed("curl wget nc telnet", program)) {
        runLocalRequest(call, program, operands);
    } else if (isListed(otherPrograms, program)) {
        throw notSimulated(fmt::format("the program \"{}\"", program));
    } else {
        return runFileBuiltIn(call, program, operands) || runJobCommand(call, program, operands);
    }
    return true;
}

} // namespace

bool runBuiltIn(const CommandCall& call, std::span<const std::string> words)
{
    const std::string& program = words.front();
    const std::span<const std::string> operands = words.subspan(1);
    if (isListed("env printenv", program) || (program == "export" && operands.empty())) {
        printVariables(call, operands);
    } else if (program == "export" || isAssignment(program)) {
        assignVariables(call, program == "export" ? operands : words);
    } else if (program == "unset") {
        for (const std::string& name : operands) {
            call.shell.variables.erase(name);
        }
    } else if (program == "echo") {
        runEcho(call, operands);
    } else if (program == "printf") {
        runPrintf(call, operands);
    } else if (program == "date") {
        call.print(dateText(call.frame.now));
    } else if (program == "true" || program == "false") {
        call.output.failed = program == "false";
    } else if (program == "clear" || program == "reset") {
        call.output.clearsScreen = true;
    } else if (program == "exit") {
        leaveContainerShell(call.shell);
    } else if (program == "history") {
        int number = 0;
        for (const std::string& line : call.shell.history) {
            call.print(fmt::format("{:5}  {}", ++number, line));
        }
    } else {
        return runTimingBuiltIn(call, program, operands) ||
               (call.shell.containerShell.empty() && runLocalBuiltIn(call, program, operands));
    }
    return true;
}

void runFilter(const CommandCall& call, std::span<const std::string> words)
{
    std::vector<std::string> command(words.begin(), words.end());
    const bool editsInPlace = command.front() == "sed" && std::erase(command, "-i") > 0;
    std::vector<NamedText> files;
    for (const std::string& name : takeFileNames(command)) {
        const std::optional<std::string> text = fileText(call, name);
        if (!text) {
            throw Failure(fmt::format("{}: {}: No such file or directory", command.front(), name));
        }
        files.push_back({name, *text});
    }
    if (editsInPlace && !files.empty()) {
        for (const auto& [name, text] : files) {
            call.shell.files[plainFileName(name)] = filterText(command, text).text;
        }
        return;
    }
    const FilteredText result =
        files.empty() ? filterText(command, call.output.input) : filterFiles(command, files);
    call.output.standardOutput = result.text;
    call.output.failed = !result.ok;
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
