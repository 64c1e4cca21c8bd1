#include "model/kubernetes/kubectl/exec.h"

#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/connection.h"
#include "model/kubernetes/kubectl/pod_choice.h"
#include "model/kubernetes/kubectl/shell.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

/// The container that a program runs in.
struct ExecTarget {
    Client client;
    std::string hostname;
    const Container* container = nullptr; ///< null in a temporary Pod
    std::vector<std::string> shellPrefix; ///< the kubectl words that run another program here
};

struct Url {
    std::string host;
    int port = 80;
    std::string path;
};

Url parseUrl(const std::string& program, const Arguments& arguments)
{
    std::string text = arguments.operands().empty() ? "" : arguments.operands().front();
    const bool isSecure = text.starts_with("https://");
    text.erase(0, text.find("://") == text.npos ? 0 : text.find("://") + 3);
    const std::string authority = text.substr(0, text.find('/'));
    const std::size_t colon = authority.find(':');
    const std::optional<int> port =
        colon == text.npos ? isSecure ? 443 : 80 : wholeNumber(authority.substr(colon + 1));
    if (authority.empty() || colon == 0 || !port) {
        throw Failure(program + ": the URL is missing or malformed");
    }
    return {authority.substr(0, colon), *port,
            authority == text ? "/" : text.substr(authority.size())};
}

/// A program in a container has failed.
struct ProgramFailure : std::runtime_error {
    ProgramFailure(int code, const std::string& message) : runtime_error(message), exitCode(code) {}

    int exitCode;
};

std::string statusLine(int status)
{
    return fmt::format("HTTP/1.1 {} {}", status,
                       status == 200   ? "OK"
                       : status == 500 ? "Internal Server Error"
                                       : "Service Unavailable");
}

void runCurl(const CommandCall& call, const ExecTarget& target, std::span<const std::string> words)
{
    const Arguments arguments(
        words, "curl",
        "silent,s show-error,S verbose,v include,i head,I fail,f insecure,k location,L output,o= "
        "write-out,w= max-time,m= connect-timeout= header,H= request,X= data,d=",
        Arguments::Of::OtherProgram);
    const Url url = parseUrl("curl", arguments);
    const Reply reply = sendRequest(call, target.client, url.host, url.port, url.path);
    const bool fails = reply.status >= 400 && arguments.isOn("fail");
    std::string& output = call.output.standardOutput;
    if (reply.outcome == Reply::Outcome::Answered && !fails &&
        arguments.text("output", "-") == "-") {
        if (arguments.isOn("verbose")) {
            output += fmt::format("* Connected to {} port {}\n> GET {} HTTP/1.1\n< {}\n", url.host,
                                  url.port, url.path, statusLine(reply.status));
        }
        output += arguments.isOn("include") || arguments.isOn("head")
                      ? statusLine(reply.status) + "\n\n"
                      : "";
        output += arguments.isOn("head") ? "" : reply.body;
    }
    std::string written = withEscapesApplied(arguments.text("write-out"));
    constexpr std::string_view statusVariable = "%{http_code}";
    for (std::size_t at = 0; (at = written.find(statusVariable, at)) != written.npos;) {
        written.replace(at, statusVariable.size(), fmt::format("{:03}", reply.status));
    }
    output += written;
    const auto failure = [&](int code, const std::string& message) {
        const bool isSilent =
            arguments.isOn("silent") && !arguments.isOn("show-error") && !arguments.isOn("verbose");
        return ProgramFailure(code, isSilent ? "" : fmt::format("curl: ({}) {}", code, message));
    };
    const std::string connecting =
        fmt::format("Failed to connect to {} port {}: ", url.host, url.port);
    switch (reply.outcome) {
    case Reply::Outcome::UnknownHost: throw failure(6, "Could not resolve host: " + url.host);
    case Reply::Outcome::Refused: throw failure(7, connecting + "Connection refused");
    case Reply::Outcome::TimedOut: throw failure(28, connecting + "Connection timed out");
    case Reply::Outcome::Unanswered: throw failure(28, "Operation timed out with 0 bytes received");
    case Reply::Outcome::Answered: break;
    }
    if (fails) {
        throw failure(22, fmt::format("The requested URL returned error: {}", reply.status));
    }
}

void runWget(const CommandCall& call, const ExecTarget& target, std::span<const std::string> words)
{
    const Arguments arguments(
        words, "wget", "quiet,q output-document,O= timeout,T= tries,t= server-response,S spider",
        Arguments::Of::OtherProgram);
    const Url url = parseUrl("wget", arguments);
    const Reply reply = sendRequest(call, target.client, url.host, url.port, url.path);
    switch (reply.outcome) {
    case Reply::Outcome::UnknownHost:
        throw ProgramFailure(1, fmt::format("wget: bad address '{}'", url.host));
    case Reply::Outcome::Refused:
        throw ProgramFailure(1, "wget: can't connect to remote host: Connection refused");
    case Reply::Outcome::TimedOut:
    case Reply::Outcome::Unanswered: throw ProgramFailure(1, "wget: download timed out");
    case Reply::Outcome::Answered: break;
    }
    if (reply.status >= 400) {
        throw ProgramFailure(1, "wget: server returned error: " + statusLine(reply.status));
    }
    if (arguments.isOn("server-response")) {
        call.print("  " + statusLine(reply.status));
    }
    call.output.standardOutput += arguments.isOn("spider") ? "" : reply.body;
}

void runNetcat(const CommandCall& call, const ExecTarget& target,
               std::span<const std::string> words)
{
    const Arguments arguments(words, "nc", "zero,z verbose,v wait,w=", Arguments::Of::OtherProgram);
    const std::vector<std::string>& operands = arguments.operands();
    if (operands.size() != 2 || !wholeNumber(operands[1])) {
        throw Failure("Usage: nc -zv HOST PORT");
    }
    const std::string peer = fmt::format("{} port {}", operands[0], operands[1]);
    switch (sendRequest(call, target.client, operands[0], *wholeNumber(operands[1]), "/").outcome) {
    case Reply::Outcome::UnknownHost:
        throw ProgramFailure(1, fmt::format("nc: bad address '{}'", operands[0]));
    case Reply::Outcome::Refused:
        throw ProgramFailure(1, "nc: connect to " + peer + " (tcp) failed: Connection refused");
    case Reply::Outcome::TimedOut:
        throw ProgramFailure(1, "nc: connect to " + peer + " (tcp) timed out");
    default: call.print("Connection to " + peer + " (tcp) succeeded!");
    }
}

void lookUpName(const CommandCall& call, const ExecTarget& target,
                std::span<const std::string> words)
{
    const auto name = std::ranges::find_if(
        words, [](const std::string& word) { return !word.starts_with('+') && word != "hosts"; });
    const std::string host = name == words.end() ? "" : *name;
    const Service* service = serviceCalled(call.frame, target.client, host);
    if (service == nullptr) {
        throw ProgramFailure(1, fmt::format("** server can't find {}: NXDOMAIN", host));
    }
    call.print(fmt::format("Name:\t{}.{}.svc.cluster.local\nAddress: {}", service->meta.name,
                           service->meta.namespaceName, addressOf(call.frame, *service)));
}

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

void runShellIn(const CommandCall& call, const ExecTarget& target,
                std::span<const std::string> words)
{
    if (words.size() >= 2 && words.front() == "-c") {
        ShellState inner = call.shell;
        inner.containerShell = target.shellPrefix;
        inner.variables = environmentIn(call, target);
        runNestedLine(call, words[1], std::move(inner));
        ++call.shell.requestsSent;
        if (call.output.failed) {
            throw ProgramFailure(call.output.exitCode, "");
        }
    } else if (call.shell.mayBlock) {
        call.shell.containerShell = target.shellPrefix;
        call.print("[simulated] This shell has curl, wget, nc, nslookup, netstat, env and "
                   "hostname. \"exit\" leaves it.");
    } else {
        throw notSimulated("a shell without a person", "; give the command after \"--\"");
    }
}

void runNamedProgram(const CommandCall& call, const ExecTarget& target)
{
    const std::vector<std::string>& all = call.arguments.trailing();
    const std::string program = all.empty() ? "sh" : all.front().substr(all.front().rfind('/') + 1);
    const std::span<const std::string> words = std::span(all).subspan(all.empty() ? 0 : 1);
    if (program == "curl") {
        runCurl(call, target, words);
    } else if (program == "wget") {
        runWget(call, target, words);
    } else if (program == "nc") {
        runNetcat(call, target, words);
    } else if (isListed("nslookup dig host getent", program)) {
        lookUpName(call, target, words);
    } else if (isListed("sh bash ash", program)) {
        runShellIn(call, target, words);
    } else if (program == "cat" && words.size() == 1 && words.front() == "/etc/resolv.conf") {
        call.print(fmt::format("search {}.svc.cluster.local svc.cluster.local "
                               "cluster.local\nnameserver 10.96.255.10\noptions ndots:5",
                               target.client.namespaceName));
    } else if (program == "ps" && target.container != nullptr) {
        call.print("PID   COMMAND\n1     [simulated] " + target.container->image);
    } else if (program == "hostname") {
        call.print(target.hostname);
    } else if (program == "env" || program == "printenv") {
        for (const auto& [name, value] : environmentIn(call, target)) {
            if (words.empty() || words.front() == name) {
                call.print(words.empty() ? fmt::format("{}={}", name, value) : value);
            }
        }
    } else if (program == "netstat" || program == "ss") {
        call.print("State    Local Address:Port");
        for (const int port : target.client.pod != nullptr
                                  ? openPorts(call.frame, *target.client.pod)
                                  : std::vector<int>()) {
            call.print(fmt::format("LISTEN   0.0.0.0:{}", port));
        }
    } else {
        throw notSimulated(fmt::format("\"{}\" in a container", program),
                           "; try curl, wget, nc, nslookup, netstat or env");
    }
}

void runProgram(const CommandCall& call, const ExecTarget& target)
{
    try {
        runNamedProgram(call, target);
    } catch (const ProgramFailure& failure) {
        call.output.failed = true;
        call.output.exitCode = failure.exitCode;
        if (!std::string_view(failure.what()).empty()) {
            call.warn(failure.what());
        }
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
