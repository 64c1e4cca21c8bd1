#include "model/kubernetes/kubectl/network_programs.h"

#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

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

std::string statusLine(int status)
{
    return fmt::format("HTTP/1.1 {} {}", status,
                       status == 200   ? "OK"
                       : status == 500 ? "Internal Server Error"
                                       : "Service Unavailable");
}

/// What `curl -v` says about the connection.
std::string verboseLines(const Url& url, const Reply& reply)
{
    using enum Reply::Outcome;
    if (reply.outcome == UnknownHost) {
        return fmt::format("* Could not resolve host: {}\n", url.host);
    }
    const std::string trying = fmt::format("*   Trying {}:{}...\n", url.host, url.port);
    if (reply.outcome == Refused || reply.outcome == TimedOut) {
        return fmt::format("{}* connect to {} port {} failed: Connection {}\n", trying, url.host,
                           url.port, reply.outcome == Refused ? "refused" : "timed out");
    }
    return fmt::format("{}* Connected to {} port {}\n> GET {} HTTP/1.1\n{}", trying, url.host,
                       url.port, url.path,
                       reply.outcome == Answered ? "< " + statusLine(reply.status) + '\n' : "");
}

void runCurl(const CommandCall& call, const Client& client, std::span<const std::string> words)
{
    const Arguments arguments(
        words, "curl",
        "silent,s show-error,S verbose,v include,i head,I fail,f insecure,k location,L output,o= "
        "write-out,w= max-time,m= connect-timeout= header,H= request,X= data,d= user-agent,A= "
        "ipv4,4",
        Arguments::Of::OtherProgram);
    const Url url = parseUrl("curl", arguments);
    const Reply reply = sendRequest(call, client, url.host, url.port, url.path);
    const bool fails = reply.status >= 400 && arguments.isOn("fail");
    std::string& output = call.output.standardOutput;
    output += arguments.isOn("verbose") ? verboseLines(url, reply) : "";
    if (reply.outcome == Reply::Outcome::Answered && !fails &&
        arguments.text("output", "-") == "-") {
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
    case Reply::Outcome::Closed: throw failure(52, "Empty reply from server");
    case Reply::Outcome::TimedOut: throw failure(28, connecting + "Connection timed out");
    case Reply::Outcome::Unanswered: throw failure(28, "Operation timed out with 0 bytes received");
    case Reply::Outcome::Answered: break;
    }
    if (fails) {
        throw failure(22, fmt::format("The requested URL returned error: {}", reply.status));
    }
}

void runWget(const CommandCall& call, const Client& client, std::span<const std::string> words)
{
    const Arguments arguments(
        words, "wget", "quiet,q output-document,O= timeout,T= tries,t= server-response,S spider",
        Arguments::Of::OtherProgram);
    const Url url = parseUrl("wget", arguments);
    const Reply reply = sendRequest(call, client, url.host, url.port, url.path);
    switch (reply.outcome) {
    case Reply::Outcome::UnknownHost:
        throw ProgramFailure(1, fmt::format("wget: bad address '{}'", url.host));
    case Reply::Outcome::Refused:
        throw ProgramFailure(1, "wget: can't connect to remote host: Connection refused");
    case Reply::Outcome::Closed: throw ProgramFailure(1, "wget: error getting response");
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

void runNetcat(const CommandCall& call, const Client& client, std::span<const std::string> words)
{
    const Arguments arguments(words, "nc", "zero,z verbose,v wait,w=", Arguments::Of::OtherProgram);
    const std::vector<std::string>& operands = arguments.operands();
    if (operands.size() != 2 || !wholeNumber(operands[1])) {
        throw Failure("Usage: nc -zv HOST PORT");
    }
    const std::string peer = fmt::format("{} port {}", operands[0], operands[1]);
    switch (sendRequest(call, client, operands[0], *wholeNumber(operands[1]), "/").outcome) {
    case Reply::Outcome::UnknownHost:
        throw ProgramFailure(1, fmt::format("nc: bad address '{}'", operands[0]));
    case Reply::Outcome::Refused:
        throw ProgramFailure(1, "nc: connect to " + peer + " (tcp) failed: Connection refused");
    case Reply::Outcome::TimedOut:
        throw ProgramFailure(1, "nc: connect to " + peer + " (tcp) timed out");
    default: call.print("Connection to " + peer + " (tcp) succeeded!");
    }
}

void lookUpName(const CommandCall& call, const Client& client, std::span<const std::string> words)
{
    const auto name = std::ranges::find_if(
        words, [](const std::string& word) { return !word.starts_with('+') && word != "hosts"; });
    const std::string host = name == words.end() ? "" : *name;
    const Service* service = serviceForHost(call.frame, client, host);
    // Every cluster has this name, although its Service is not simulated.
    if (service == nullptr &&
        (isListed("kubernetes.default kubernetes.default.svc kubernetes.default.svc.cluster.local",
                  host) ||
         (host == "kubernetes" && client.namespaceName == "default"))) {
        call.print("Name:\tkubernetes.default.svc.cluster.local\nAddress: 10.96.255.1");
        return;
    }
    if (service == nullptr) {
        throw ProgramFailure(1, fmt::format("** server can't find {}: NXDOMAIN", host));
    }
    call.print(fmt::format("Name:\t{}.{}.svc.cluster.local\nAddress: {}", service->meta.name,
                           service->meta.namespaceName, addressOf(call.frame, *service)));
}

/// A Pod answers while its node is up. A Service's address never does, since it only has ports.
void runPing(const CommandCall& call, const Client& client, std::span<const std::string> words)
{
    const Arguments arguments(words, "ping",
                              "count,c= timeout,W= deadline,w=", Arguments::Of::OtherProgram);
    if (arguments.operands().size() != 1) {
        throw Failure("Usage: ping [-c COUNT] HOST");
    }
    const std::string& host = arguments.operands().front();
    const bool isService = serviceForHost(call.frame, client, host) != nullptr;
    const Reply::Outcome outcome =
        isService ? Reply::Outcome::TimedOut : sendRequest(call, client, host, 1, "/").outcome;
    if (outcome == Reply::Outcome::UnknownHost) {
        throw ProgramFailure(1, fmt::format("ping: bad address '{}'", host));
    }
    const bool answers = outcome != Reply::Outcome::TimedOut;
    const std::int64_t count = std::max<std::int64_t>(arguments.number("count").value_or(1), 1);
    call.print(fmt::format("--- {} ping statistics ---\n{} packets transmitted, {} packets "
                           "received, {}% packet loss",
                           host, count, answers ? count : 0, answers ? 0 : 100));
    if (!answers) {
        throw ProgramFailure(1, isService ? "[simulated] A Service's address does not answer ping."
                                          : "");
    }
}

} // namespace

bool runNetworkProgram(const CommandCall& call, const Client& client, const std::string& program,
                       std::span<const std::string> words)
{
    if (program == "curl") {
        runCurl(call, client, words);
    } else if (program == "wget") {
        runWget(call, client, words);
    } else if (program == "nc" || program == "telnet") {
        runNetcat(call, client, words);
    } else if (isListed("nslookup dig host getent", program)) {
        lookUpName(call, client, words);
    } else if (program == "ping") {
        runPing(call, client, words);
    } else if (program == "netstat" || program == "ss") {
        call.print("State    Local Address:Port");
        for (const int port :
             client.pod != nullptr ? openPorts(call.frame, *client.pod) : std::vector<int>()) {
            call.print(fmt::format("LISTEN   0.0.0.0:{}", port));
        }
    } else {
        return false;
    }
    return true;
}

} // namespace rollscope::kubernetes::kubectl
