#include "model/base/text.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/output_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace rollscope::kubernetes::kubectl {
namespace {

constexpr auto knownCommands = std::to_array<KnownCommand>({
    {CommandKind::Get, runGet, "TYPE[,TYPE...] [NAME...]",
     "selector,l= field-selector= all-namespaces,A output,o= show-labels label-columns,L= "
     "show-kind "
     "show-managed-fields no-headers watch,w watch-only sort-by= ignore-not-found filename,f="},
    {CommandKind::Describe, runDescribe, "TYPE [NAME...]",
     "selector,l= all-namespaces,A show-events"},
    {CommandKind::Logs, runLogs, "POD|deployment/NAME",
     "selector,l= container,c= previous,p tail= follow,f all-containers all-pods prefix "
     "timestamps since= ignore-errors max-log-requests="},
    {CommandKind::RolloutStatus, runRolloutStatus, "deployment/NAME",
     "selector,l= watch,w timeout= revision="},
    {CommandKind::RolloutHistory, runRolloutHistory, "deployment/NAME",
     "selector,l= revision= output,o="},
    {CommandKind::RolloutUndo, runRolloutUndo, "deployment/NAME",
     "selector,l= to-revision= dry-run"},
    {CommandKind::RolloutPause, runRolloutPause, "deployment/NAME", "selector,l="},
    {CommandKind::RolloutResume, runRolloutResume, "deployment/NAME", "selector,l="},
    {CommandKind::RolloutRestart, runRolloutRestart, "deployment/NAME", "selector,l="},
    {CommandKind::SetImage, runSetImage, "deployment/NAME CONTAINER=IMAGE...",
     "selector,l= all record dry-run output,o="},
    {CommandKind::SetEnv, runSetEnv, "deployment/NAME KEY=VALUE... KEY-...",
     "selector,l= all containers,c= env,e= from= prefix= list overwrite dry-run output,o="},
    {CommandKind::SetResources, runSetResources, "deployment/NAME",
     "selector,l= all containers,c= requests= limits= record dry-run output,o="},
    {CommandKind::SetSelector, runSetSelector, "service/NAME KEY=VALUE,...",
     "all record dry-run output,o="},
    {CommandKind::Scale, runScale, "deployment/NAME --replicas=COUNT",
     "selector,l= all replicas= current-replicas= timeout= record dry-run output,o="},
    {CommandKind::Autoscale, runAutoscale, "deployment/NAME --max=COUNT",
     "min= max= cpu= cpu-percent= name= save-config dry-run output,o="},
    {CommandKind::Annotate, runAnnotate, "TYPE/NAME KEY=VALUE... KEY-...",
     "selector,l= all overwrite record dry-run output,o="},
    {CommandKind::Label, runLabel, "TYPE/NAME KEY=VALUE... KEY-...",
     "selector,l= all overwrite record dry-run output,o="},
    {CommandKind::Patch, runPatch, "TYPE/NAME -p PATCH", "patch,p= type= record dry-run output,o="},
    {CommandKind::Apply, runApply, "-f NAME", "filename,f= validate wait record dry-run output,o="},
    {CommandKind::Diff, runDiff, "-f NAME", "filename,f="},
    {CommandKind::Delete, runDelete, "TYPE NAME...",
     "selector,l= field-selector= all all-namespaces,A ignore-not-found force now grace-period= "
     "wait timeout= filename,f= dry-run"},
    {CommandKind::Cordon, runCordon, "NODE", "selector,l= dry-run"},
    {CommandKind::Uncordon, runUncordon, "NODE", "selector,l= dry-run"},
    {CommandKind::Drain, runDrain, "NODE",
     "selector,l= force ignore-daemonsets delete-emptydir-data timeout= grace-period= dry-run"},
    {CommandKind::Taint, runTaint, "node NAME KEY=VALUE:EFFECT... KEY:EFFECT-...",
     "selector,l= all overwrite dry-run"},
    {CommandKind::Edit, runEdit, "TYPE/NAME", ""},
    {CommandKind::Create, runCreate,
     "deployment|configmap|secret|service|pdb|quota|namespace NAME | -f NAME",
     "filename,f= image= replicas,r= port= from-literal= tcp= selector= min-available= "
     "max-unavailable= hard= save-config validate dry-run output,o="},
    {CommandKind::Replace, runReplace, "-f NAME", "filename,f= validate dry-run output,o="},
    {CommandKind::Expose, runExpose, "deployment/NAME",
     "name= port= target-port= protocol= type= selector= dry-run output,o="},
    {CommandKind::Run, runRun, "NAME --image=IMAGE [--rm -it -- COMMAND]",
     "image= port= env= labels,l= restart= rm stdin,i tty,t quiet,q command dry-run output,o="},
    {CommandKind::Exec, runExec, "POD|deployment/NAME -- COMMAND",
     "container,c= stdin,i tty,t quiet,q"},
    {CommandKind::Debug, runDebug, "POD -it --image=IMAGE [-- COMMAND]",
     "image= target= stdin,i tty,t quiet,q"},
    {CommandKind::Unknown, runPortForward, "POD|deployment/NAME|service/NAME [LOCAL:]REMOTE... [&]",
     "address=", "port-forward"},
    {CommandKind::Wait, runWait, "TYPE/NAME --for=condition=TYPE|jsonpath=PATH=VALUE|create|delete",
     "for= timeout= selector,l= field-selector= all all-namespaces,A"},
    {CommandKind::Events, runEvents, "[--for TYPE/NAME]",
     "for= types= all-namespaces,A watch,w no-headers output,o="},
    {CommandKind::Top, runTop, "TYPE [NAME]",
     "selector,l= all-namespaces,A containers sort-by= no-headers"},
    {CommandKind::Explain, runExplain, "TYPE[.FIELD...]", "recursive"},
    {CommandKind::ApiResources, runApiResources, "", "no-headers namespaced output,o="},
    {CommandKind::Version, runVersion, "", "client"},
    {CommandKind::ClusterInfo, runClusterInfo, "", ""},
    {CommandKind::Unknown, runCompletion, "bash|zsh", "", "completion"},
    {CommandKind::Config, runConfig, "current-context|get-contexts|set-context|use-context|view",
     "current minify"},
    {CommandKind::Auth, runAuth, "can-i VERB TYPE", "all-namespaces,A"},
});

constexpr std::string_view otherRealCommands =
    "alpha api-versions attach certificate cp kustomize options plugin proxy";

std::string usageOf(const KnownCommand& command)
{
    return fmt::format("kubectl {} {}", command.words(), command.usage);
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

Failure unknownCommand(std::string_view family, const std::string& word)
{
    if (family == "set" && isListed("sa serviceaccount subject", word)) {
        return notSimulated(fmt::format("\"kubectl set {}\"", word));
    }
    if (!family.empty()) {
        return Failure(
            fmt::format("error: unknown command \"{}\"\nSee 'kubectl {} -h' for help and examples",
                        word, family));
    }
    if (isListed(otherRealCommands, word)) {
        return notSimulated(fmt::format("\"kubectl {}\"", word),
                            "\nSee 'kubectl help' for what is.");
    }
    std::vector<std::string_view> names;
    for (const KnownCommand& command : knownCommands) {
        const std::string_view words = command.words();
        names.push_back(words.substr(0, words.find(' ')));
    }
    const auto meant = closestName(word, names);
    return Failure(fmt::format("error: unknown command \"{}\" for \"kubectl\"{}", word,
                               meant ? fmt::format("\n\nDid you mean this?\n\t{}", *meant) : ""));
}

/// Removes the first word that is neither a flag nor a flag's value.
std::string takeCommandWord(std::vector<std::string>& words)
{
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (isListed("-n --namespace --context --kubeconfig --request-timeout -l -o", words[at])) {
            ++at;
        } else if (!words[at].starts_with('-')) {
            std::string word = std::move(words[at]);
            words.erase(words.begin() + static_cast<std::ptrdiff_t>(at));
            return word;
        }
    }
    return {};
}

/// Their flags are not known here, so this comes before the flags are read.
void refuseOtherSubcommands(CommandKind kind, std::vector<std::string> words)
{
    const std::string_view others =
        kind == CommandKind::Create
            ? "clusterrole clusterrolebinding cronjob cj ingress ing job priorityclass pc role "
              "rolebinding serviceaccount sa token"
        : kind == CommandKind::Apply ? "edit-last-applied set-last-applied view-last-applied"
                                     : "";
    const bool readsFile = std::ranges::count(words, "-f") > 0;
    const std::string word = takeCommandWord(words);
    if (!readsFile && !word.empty() && isListed(others, word)) {
        throw notSimulated(fmt::format("\"kubectl {} {}\"", commandWords(kind), word));
    }
    if (kind == CommandKind::Create && word == "secret" && takeCommandWord(words) != "generic") {
        throw notSimulated("A Secret that is not generic");
    }
}

} // namespace

std::span<const KnownCommand> simulatedCommands()
{
    return knownCommands;
}

std::string commandList(std::string_view family)
{
    std::string list = "Simulated commands:";
    for (const KnownCommand& command : knownCommands) {
        if (command.words().starts_with(family)) {
            list += "\n  " + usageOf(command);
        }
    }
    return family.empty() ? list + "\n\nAlso simulated: ; && || | > $(...) <(...) for while, and "
                                   "grep, head, tail, wc, sort, "
                                   "uniq, cut,\ntr, column, awk, sed, jq, diff, xargs, watch, "
                                   "sleep, echo, seq, cat, ls, vi, alias, export, "
                                   "curl,\njobs, kill, history and clear."
                          : list;
}

void runKubectlWords(const CommandCall& context, std::vector<std::string> words)
{
    std::string word = takeCommandWord(words);
    const std::string family = word == "rollout" || word == "set" ? word : "";
    if (!family.empty()) {
        word = takeCommandWord(words);
    }
    if (word.empty() || word == "help") {
        context.print(commandList(family));
        return;
    }
    const std::string name = family.empty() ? word : family + ' ' + word;
    const auto* command = std::ranges::find_if(
        knownCommands, [&](const KnownCommand& each) { return each.words() == name; });
    if (command == knownCommands.end()) {
        throw unknownCommand(family, word);
    }
    context.output.result.command.kind = command->kind;
    refuseOtherSubcommands(command->kind, words);
    const std::string flags =
        fmt::format("namespace,n= help,h context= request-timeout= {}", command->flags);
    const CommandCall call{
        context.frame, {words, name, flags}, context.output, context.events, context.shell};
    if (call.arguments.isOn("help")) {
        call.print(helpOn(*command));
        return;
    }
    if (call.arguments.has("context")) {
        requireContext(call.arguments.text("context"));
    }
    if (call.arguments.has("record")) {
        call.warn("Flag --record has been deprecated, --record will be removed in the future");
    }
    std::ignore = OutputFormat(call.arguments); // A bad one must fail before anything is written.
    call.output.result.command.isDryRun = call.isDryRun();
    command->run(call);
}

} // namespace rollscope::kubernetes::kubectl
