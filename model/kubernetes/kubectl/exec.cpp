#include "model/kubernetes/kubectl/exec.h"

#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/container_files.h"
#include "model/kubernetes/kubectl/network_programs.h"
#include "model/kubernetes/kubectl/pod_choice.h"
#include "model/kubernetes/kubectl/shell.h"
#include "model/kubernetes/kubectl/shell_builtins.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace rollscope::kubernetes::kubectl {
namespace {

/// The variables of a container. Those from a ConfigMap have the values that it has now.
Labels environmentIn(const CommandCall& call, const ExecTarget& target)
{
    Labels variables{{"HOSTNAME", target.hostname}};
    for (const EnvVariable& variable :
         target.container != nullptr ? target.container->env : std::vector<EnvVariable>()) {
        if (!variable.from) {
            variables[variable.name.text()] = variable.value.text();
            continue;
        }
        const auto* source =
            call.frame.find<ConfigMap>(variable.from->configMap, target.client.namespaceName);
        for (const auto& [key, value] : source != nullptr ? source->data : Labels()) {
            if (variable.from->key.empty() || variable.from->key == key) {
                variables[variable.name.text() + (variable.from->key.empty() ? key : "")] = value;
            }
        }
    }
    return variables;
}

/// The state of a new shell in the container.
ShellState shellIn(const CommandCall& call, const ExecTarget& target)
{
    ShellState inner = call.shell;
    if (inner.containerShell.empty()) {
        inner.outerVariables = std::exchange(inner.variables, environmentIn(call, target));
    }
    inner.containerShell = target.shellPrefix;
    inner.containerHost = target.hostname;
    return inner;
}

/// `sh -c LINE`. Only a line that is one loop can let time pass.
void runLineIn(const CommandCall& call, const ExecTarget& target, const std::string& line)
{
    ShellState inner = shellIn(call, target);
    const std::vector<Pipeline> pipelines = pipelinesOf(line);
    const std::vector<ShellCommand>& commands = pipelines.front().commands;
    if (inner.mayBlock && pipelines.size() == 1 && commands.size() == 1 && commands[0].loopBody) {
        CommandOutput loop = runPipeline(pipelines.front(), call.frame, call.events, inner);
        call.output.standardOutput += loop.standardOutput;
        call.output.standardError += loop.standardError;
        call.output.failed = loop.failed;
        call.output.exitCode = loop.exitCode;
        call.output.watch = std::move(loop.watch);
        call.output.result.command.served = loop.result.command.served;
        call.shell.requestsSent = inner.requestsSent;
    } else {
        runNestedLine(call, line, std::move(inner));
    }
    if (call.output.failed) {
        throw ProgramFailure(call.output.exitCode, "");
    }
}

void runShellIn(const CommandCall& call, const ExecTarget& target,
                std::span<const std::string> words)
{
    if (words.size() >= 2 && words.front() == "-c") {
        runLineIn(call, target, words[1]);
    } else if (call.shell.mayBlock) {
        call.shell = shellIn(call, target);
        call.print("[simulated] This shell has curl, wget, nc, nslookup, netstat, env, ps, id, ls "
                   "and cat. \"exit\" leaves it.");
    } else {
        throw notSimulated("a shell without a person", "; give the command after \"--\"");
    }
}

/// A setting of the container's securityContext, or else of its Pod's. Empty if neither has it.
std::string securitySetting(const ExecTarget& target, std::string_view key)
{
    if (target.container == nullptr) {
        return {};
    }
    const Value& own = target.container->tree["securityContext"][key];
    return (own.isSet() ? own
                        : target.client.pod->podTemplate->tree["spec"]["securityContext"][key])
        .text();
}

/// `whoami` and `id`.
void printUser(const CommandCall& call, const ExecTarget& target, const std::string& program,
               std::span<const std::string> words)
{
    const auto named = [](const std::string& id) {
        return id.empty() || id == "0" ? "0(root)" : id;
    };
    const std::string user = securitySetting(target, "runAsUser");
    if (user.empty()) {
        call.warn("[simulated] The Pod sets no runAsUser, so the image is taken to run as root.");
    }
    if (program == "whoami") {
        call.print(named(user) == user ? user : "root");
    } else if (!words.empty() && words.front() == "-u") {
        call.print(user.empty() ? "0" : user);
    } else {
        call.print(fmt::format("uid={} gid={}", named(user),
                               named(securitySetting(target, "runAsGroup"))));
    }
}

/// `free` shows the node's memory, whatever the container's limit is.
void printMemory(const CommandCall& call, const ExecTarget& target,
                 std::span<const std::string> words)
{
    const Arguments arguments(words, "free", "bytes,b kibi,k mebi,m gibi,g human,h",
                              Arguments::Of::OtherProgram);
    if (target.client.pod == nullptr) {
        throw notSimulated("\"free\" in a temporary Pod");
    }
    const NodeState& node = call.frame.nodes[*target.client.pod->node];
    const Amount total = node.object->allocatable.of("memory");
    Amount used = 0;
    for (const PodId id : node.pods) {
        used += call.frame.pods[id].podTemplate->requests.of("memory");
    }
    const bool isHuman = arguments.isOn("human");
    const int shift = arguments.isOn("bytes")             ? 0
                      : arguments.isOn("gibi")            ? 30
                      : arguments.isOn("mebi") || isHuman ? 20
                                                          : 10;
    const auto cell = [&](Amount bytes) {
        return fmt::format("{}{}", bytes / (Amount{1} << shift), isHuman ? "Mi" : "");
    };
    call.print(fmt::format("{:>20}{:>12}{:>12}\nMem:{:>16}{:>12}{:>12}", "total", "used", "free",
                           cell(total), cell(used), cell(std::max<Amount>(total - used, 0))));
    call.warn("[simulated] This is the node's memory, with its Pods' requests as used. The "
              "container's limit is in /sys/fs/cgroup/memory.max.");
}

/// The programs that say what the container is. Returns false for any other.
bool describeContainer(const CommandCall& call, const ExecTarget& target,
                       const std::string& program, std::span<const std::string> words)
{
    if (program == "ps") {
        call.print("PID   COMMAND\n1     " +
                   (target.container != nullptr ? "[simulated] " + target.container->image : "sh"));
    } else if (program == "hostname") {
        const bool wantsAddress = !words.empty() && isListed("-i -I", words.front());
        call.print(wantsAddress && target.client.pod != nullptr ? addressOf(*target.client.pod)
                                                                : target.hostname);
    } else if (program == "whoami" || program == "id") {
        printUser(call, target, program, words);
    } else if (program == "free") {
        printMemory(call, target, words);
    } else if (program == "uname") {
        call.print(words.empty() ? "Linux" : "Linux " + target.hostname);
    } else if (program == "which" && !words.empty()) {
        if (!isListed("bash cat curl dig env grep ls nc netstat nslookup ps sh ss wget",
                      words[0])) {
            throw ProgramFailure(1, "");
        }
        call.print("/bin/" + words[0]);
    } else {
        return false;
    }
    return true;
}

void runNamedProgram(const CommandCall& call, const ExecTarget& target)
{
    std::vector<std::string> all = call.arguments.trailing();
    all.resize(std::max<std::size_t>(all.size(), 1), "sh");
    all.front().erase(0, all.front().rfind('/') + 1);
    const std::string& program = all.front();
    const std::span<const std::string> words = std::span(all).subspan(1);
    if (isListed("sh bash ash", program)) {
        runShellIn(call, target, words);
    } else if (isListed("date echo env false printenv sleep true", program)) {
        ShellState inner = shellIn(call, target);
        runBuiltIn({call.frame, call.arguments, call.output, call.events, inner}, all);
        if (call.output.failed) {
            throw ProgramFailure(1, "");
        }
    } else if (!runNetworkProgram(call, target.client, program, words) &&
               !runFileProgram(call, target, program, words) &&
               !describeContainer(call, target, program, words)) {
        throw notSimulated(fmt::format("\"{}\" in a container", program),
                           "; try curl, wget, nc, nslookup, netstat, env, ls or cat");
    }
}

void runProgram(const CommandCall& call, const ExecTarget& target)
{
    try {
        runNamedProgram(call, target);
    } catch (const ProgramFailure& failure) {
        failure.reportTo(call);
        // In a container's shell, kubectl itself has not ended.
        if (call.shell.containerShell.empty()) {
            call.warn(fmt::format("command terminated with exit code {}", failure.exitCode));
        }
    }
}

/// An ephemeral container of `kubectl debug` shares only the Pod's network.
void runInPod(const CommandCall& call, bool isEphemeral)
{
    if (call.arguments.operands().empty()) {
        throw Failure("error: pod, type/name or --filename must be specified");
    }
    for (const Resource& resource :
         findResources(call, std::vector{podOperand(call.arguments.operands().front())})) {
        if (resource.type == Type::Node) {
            throw notSimulated("a shell on a node");
        }
        const Pod& pod = chosenPod(call, resource);
        if (!pod.node) {
            throw Failure(fmt::format(
                "Error from server (BadRequest): pod {} does not have a host assigned", pod.name));
        }
        requireKubelet(call.frame, pod);
        const std::string& space = pod.podTemplate->namespaceName;
        ExecTarget target{{&pod, space}, pod.name, nullptr, {"debug", "-n", space, pod.name, "--"}};
        if (!isEphemeral) {
            const std::size_t index = chosenContainer(call, pod, call.arguments.text("container"));
            target.container = &pod.podTemplate->containers[index];
            target.shellPrefix = {"exec",   "-n", space, "-c", target.container->name,
                                  pod.name, "--"};
            if (!pod.containers[index].isRunning()) {
                throw Failure(fmt::format("error: Internal error occurred: unable to upgrade "
                                          "connection: container not found (\"{}\")",
                                          target.container->name));
            }
        }
        runProgram(call, target);
    }
}

} // namespace

void runExec(const CommandCall& call)
{
    if (call.arguments.operands().size() > 1) {
        throw Failure("error: exec [POD] [COMMAND] is not supported anymore. Use exec [POD] -- "
                      "[COMMAND] instead");
    }
    if (call.arguments.operands().size() == 1 && call.arguments.trailing().empty()) {
        throw Failure("error: you must specify at least one command for the container");
    }
    runInPod(call, false);
}

void runDebug(const CommandCall& call)
{
    runInPod(call, true);
}

void runInTemporaryPod(const CommandCall& call, const std::string& name)
{
    call.output.result.command.kind = CommandKind::Exec;
    const std::string space = call.namespaceName();
    runProgram(call, {{nullptr, space},
                      name,
                      nullptr,
                      {"run", "-n", space, name, "--rm", "--image=" + call.arguments.text("image"),
                       "--"}});
}

} // namespace rollscope::kubernetes::kubectl
