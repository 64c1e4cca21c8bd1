#include "model/kubernetes/kubectl/shell_files.h"

#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/shell_builtins.h"
#include "model/kubernetes/kubectl/shell_syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rollscope::kubernetes::kubectl {
namespace {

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

std::string requiredFileText(const CommandCall& call, std::string_view program,
                             const std::string& name)
{
    const std::optional<std::string> text = name == "-" ? call.output.input : fileText(call, name);
    if (!text) {
        throw Failure(fmt::format("{}: {}: No such file or directory", program, name));
    }
    return *text;
}

void compareFiles(const CommandCall& call, std::span<const std::string> operands)
{
    const Arguments arguments(operands, "diff", "unified,u brief,q color",
                              Arguments::Of::OtherProgram);
    const std::vector<std::string>& names = arguments.operands();
    if (names.size() != 2) {
        throw Failure("Usage: diff [-u] FILE1 FILE2");
    }
    const std::string before = requiredFileText(call, "diff", names[0]);
    const std::string after = requiredFileText(call, "diff", names[1]);
    const bool isUnified = arguments.has("unified");
    const std::string changes = (isUnified ? unifiedDiffHunks : normalFormatDiff)(before, after);
    if (changes.empty()) {
        return;
    }
    call.output.failed = true;
    call.output.standardOutput +=
        arguments.has("brief") ? fmt::format("Files {} and {} differ\n", names[0], names[1])
        : isUnified            ? fmt::format("--- {}\n+++ {}\n{}", names[0], names[1], changes)
                               : changes;
}

void removeFile(const CommandCall& call, std::string_view program, const std::string& name)
{
    requiredFileText(call, program, name);
    if (call.shell.files.erase(plainFileName(name)) == 0) {
        throw Failure(
            fmt::format("{}: cannot remove '{}': it belongs to the scenario", program, name));
    }
}

/// `cp`, `mv`, `rm`, `touch` and `tee`.
void changeFiles(const CommandCall& call, const std::string& program,
                 std::span<const std::string> operands)
{
    const Arguments arguments(operands, program, "force,f recursive,r append,a",
                              Arguments::Of::OtherProgram);
    const std::vector<std::string>& names = arguments.operands();
    if (program == "cp" || program == "mv") {
        if (names.size() != 2) {
            throw Failure(fmt::format("Usage: {} SOURCE DEST", program));
        }
        const std::string text = requiredFileText(call, program, names[0]);
        if (program == "mv") {
            removeFile(call, program, names[0]);
        }
        call.shell.files[plainFileName(names[1])] = text;
        return;
    }
    for (const std::string& name : names) {
        const std::optional<std::string> old = fileText(call, name);
        if (program != "rm") {
            const bool keeps = program == "touch" || arguments.has("append");
            checkOutputSize(call.shell.files[plainFileName(name)] =
                                (keeps ? old.value_or("") : "") +
                                (program == "tee" ? call.output.input : ""));
        } else if (old || !arguments.has("force")) {
            removeFile(call, program, name);
        }
    }
    call.output.standardOutput += program == "tee" ? call.output.input : "";
}

/// Only a file of comments, as `kubectl completion` prints here, can be read.
void sourceFile(const CommandCall& call, std::span<const std::string> operands)
{
    const std::string text = requiredFileText(call, "source", operands.empty() ? "" : operands[0]);
    if (!std::ranges::all_of(splitAt(text, '\n'), [](const std::string& line) {
            return line.empty() || line.starts_with('#');
        })) {
        throw notSimulated("running the commands of a file");
    }
}

} // namespace

bool runFileBuiltIn(const CommandCall& call, const std::string& program,
                    std::span<const std::string> operands)
{
    // Without the word "kubectl", `diff -f` is still its command.
    const bool isForKubectl = std::ranges::any_of(operands, [](const std::string& word) {
        return word.starts_with("-f") || word.starts_with("--filename") || word == "--help";
    });
    if (program == "ls" || program == "ll") {
        listFiles(call);
    } else if (isListed("vi vim nano emacs", program)) {
        editFile(call, operands);
    } else if (program == "diff" && !isForKubectl) {
        compareFiles(call, operands);
    } else if (isListed("cp mv rm touch tee", program)) {
        changeFiles(call, program, operands);
    } else if (program == "source" || program == ".") {
        sourceFile(call, operands);
    } else {
        return false;
    }
    return true;
}

} // namespace rollscope::kubernetes::kubectl
