#include "model/kubernetes/kubectl/kubectl.h"

#include "model/base/text.h"
#include "model/kubernetes/kubectl/commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace rollscope::kubernetes::kubectl {
namespace {

constexpr auto knownCommands = std::to_array<KnownCommand>({
    {CommandKind::Get, runGet, "TYPE[,TYPE...] [NAME...]",
     "selector,l= all-namespaces,A output,o= show-labels no-headers watch,w sort-by="},
    {CommandKind::Describe, runDescribe, "TYPE [NAME...]", "selector,l= all-namespaces,A"},
    {CommandKind::Logs, runLogs, "POD|deployment/NAME",
     "selector,l= container,c= previous,p tail= follow,f"},
    {CommandKind::RolloutStatus, runRolloutStatus, "deployment/NAME",
     "selector,l= watch,w timeout="},
    {CommandKind::RolloutHistory, runRolloutHistory, "deployment/NAME", "selector,l= revision="},
    {CommandKind::RolloutUndo, runRolloutUndo, "deployment/NAME",
     "selector,l= to-revision= dry-run"},
    {CommandKind::RolloutPause, runRolloutPause, "deployment/NAME", "selector,l="},
    {CommandKind::RolloutResume, runRolloutResume, "deployment/NAME", "selector,l="},
    {CommandKind::RolloutRestart, runRolloutRestart, "deployment/NAME", "selector,l="},
    {CommandKind::SetImage, runSetImage, "deployment/NAME CONTAINER=IMAGE...",
     "selector,l= all record dry-run"},
    {CommandKind::SetEnv, runSetEnv, "deployment/NAME KEY=VALUE... KEY-...",
     "selector,l= all containers,c= env,e= from= prefix= list overwrite dry-run"},
    {CommandKind::SetResources, runSetResources, "deployment/NAME",
     "selector,l= all containers,c= requests= limits= record dry-run"},
    {CommandKind::SetSelector, runSetSelector, "service/NAME KEY=VALUE,...", "all record dry-run"},
    {CommandKind::Scale, runScale, "deployment/NAME --replicas=COUNT",
     "selector,l= all replicas= current-replicas= timeout= record dry-run"},
    {CommandKind::Annotate, runAnnotate, "TYPE/NAME KEY=VALUE... KEY-...",
     "selector,l= all overwrite record dry-run"},
    {CommandKind::Label, runLabel, "TYPE/NAME KEY=VALUE... KEY-...",
     "selector,l= all overwrite record dry-run"},
    {CommandKind::Patch, runPatch, "TYPE/NAME -p PATCH", "patch,p= type= record dry-run"},
    {CommandKind::Apply, runApply, "-f NAME", "filename,f= validate wait record dry-run"},
    {CommandKind::Delete, runDelete, "pod NAME...",
     "selector,l= all force now grace-period= wait timeout= filename,f= dry-run"},
    {CommandKind::Cordon, runCordon, "NODE", "selector,l= dry-run"},
    {CommandKind::Uncordon, runUncordon, "NODE", "selector,l= dry-run"},
    {CommandKind::Drain, runDrain, "NODE",
     "selector,l= force ignore-daemonsets delete-emptydir-data timeout= grace-period= dry-run"},
    {CommandKind::Taint, runTaint, "node NAME KEY=VALUE:EFFECT... KEY:EFFECT-...",
     "selector,l= all overwrite dry-run"},
});

constexpr std::string_view otherRealCommands =
    "api-resources api-versions attach auth autoscale certificate cluster-info completion config "
    "cp create debug diff edit events exec explain expose kustomize plugin port-forward proxy "
    "replace run top version wait";

std::string usageOf(const KnownCommand& command)
{
    return fmt::format("kubectl {} {}", commandWords(command.kind), command.usage);
}

std::string helpOn(const KnownCommand& command)
{
    std::string help = fmt::format("Usage:\n  {}\n\nSimulated options:", usageOf(command));
    for (const KnownFlag& flag : knownFlags(fmt::format("namespace,n= {}", command.flags))) {
        help += fmt::format("\n  {}--{}{}", flag.letter.empty() ? "    " : "-" + flag.letter + ", ",
                            flag.name, flag.takesValue ? "=VALUE" : "");
    }
    return help;
}

std::string commandList(std::string_view family)
{
    std::string list = "Simulated commands:";
    for (const KnownCommand& command : knownCommands) {
        if (commandWords(command.kind).starts_with(family)) {
            list += "\n  " + usageOf(command);
        }
    }
    return list;
}

Failure unknownCommand(std::string_view family, const std::string& word)
{
    if (!family.empty()) {
        return Failure(
            fmt::format("error: unknown command \"{}\"\nSee 'kubectl {} -h' for help and examples",
                        word, family));
    }
    if (std::ranges::count(splitAt(otherRealCommands, ' '), word) > 0) {
        return notSimulated(fmt::format("\"kubectl {}\"", word),
                            "\nSee 'kubectl help' for what is.");
    }
    std::vector<std::string_view> names;
    for (const KnownCommand& command : knownCommands) {
        const std::string_view words = commandWords(command.kind);
        names.push_back(words.substr(0, words.find(' ')));
    }
    const auto meant = closestName(word, names);
    return Failure(fmt::format("error: unknown command \"{}\" for \"kubectl\"{}", word,
                               meant ? fmt::format("\n\nDid you mean this?\n\t{}", *meant) : ""));
}

/// Removes the first word that is neither a flag nor the value of `-n`.
std::string takeCommandWord(std::vector<std::string>& words)
{
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (words[at] == "-n" || words[at] == "--namespace") {
            ++at;
        } else if (!words[at].starts_with('-')) {
            std::string word = std::move(words[at]);
            words.erase(words.begin() + static_cast<std::ptrdiff_t>(at));
            return word;
        }
    }
    return {};
}

void dispatch(const Frame& frame, EventLog* events, CommandOutput& output)
{
    std::vector<std::string> words = shellWords(output.result.command.line);
    std::string word = takeCommandWord(words);
    if (word == "kubectl" || word == "k") {
        word = takeCommandWord(words);
    }
    const std::string family = word == "rollout" || word == "set" ? word : "";
    if (!family.empty()) {
        word = takeCommandWord(words);
    }
    if (word.empty() || word == "help") {
        output.standardOutput = commandList(family);
        return;
    }
    const std::string name = family.empty() ? word : family + ' ' + word;
    const auto* command = std::ranges::find_if(
        knownCommands, [&](const KnownCommand& each) { return commandWords(each.kind) == name; });
    if (command == knownCommands.end()) {
        throw unknownCommand(family, word);
    }
    output.result.command.kind = command->kind;
    const CommandCall call{frame,
                           {words, name, fmt::format("namespace,n= help,h {}", command->flags)},
                           output,
                           events};
    if (call.arguments.isOn("help")) {
        call.print(helpOn(*command));
        return;
    }
    if (call.arguments.has("record")) {
        call.warn("Flag --record has been deprecated, --record will be removed in the future");
    }
    command->run(call);
}

/// Whether a real kubectl could change the cluster with this command.
bool mayWrite(const Command& command)
{
    switch (command.kind) {
    case CommandKind::Get:
    case CommandKind::Describe:
    case CommandKind::Logs:
    case CommandKind::RolloutStatus:
    case CommandKind::RolloutHistory: return false;
    case CommandKind::Unknown: break;
    default: return true;
    }
    // The line may join several commands, of which one that writes is enough.
    const std::vector<std::string> words = splitAt(command.line, ' ');
    const auto hasAnyOf = [&](std::string_view verbs) {
        return std::ranges::find_first_of(words, splitAt(verbs, ' ')) != words.end();
    };
    return hasAnyOf("annotate apply autoscale cordon create delete drain edit expose label patch "
                    "pause replace restart resume scale set taint uncordon undo") ||
           !hasAnyOf("describe diff events explain get history logs port-forward status top "
                     "version wait");
}

std::string withoutTrailingBlanks(std::string_view text)
{
    std::string trimmed;
    for (const std::string& line : splitAt(text, '\n')) {
        trimmed.append(line, 0, line.find_last_not_of(" \t") + 1) += '\n';
    }
    return trimmed.erase(trimmed.find_last_not_of('\n') + 1);
}

} // namespace

std::span<const KnownCommand> simulatedCommands()
{
    return knownCommands;
}

} // namespace rollscope::kubernetes::kubectl

namespace rollscope::kubernetes {

KubectlResult runKubectl(const std::string& line, const Frame& frame, EventLog* events)
{
    kubectl::CommandOutput output;
    Command& command = output.result.command;
    command.line = line;
    try {
        kubectl::dispatch(frame, events, output);
    } catch (const kubectl::Failure& failure) {
        output.standardError += failure.what();
        output.failed = true;
        command.skipsChange = failure.isNotSimulated && kubectl::mayWrite(command);
    }
    command.ok = !output.failed;
    command.output = kubectl::withoutTrailingBlanks(output.standardOutput + output.standardError);
    return std::move(output.result);
}

} // namespace rollscope::kubernetes
