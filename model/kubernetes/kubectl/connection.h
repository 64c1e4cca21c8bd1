#pragma once

#include "model/kubernetes/kubectl/command_line.h"

#include <optional>
#include <string>

namespace rollscope::kubernetes::kubectl {

/// Where a request is sent from.
struct Client {
    const Pod* pod = nullptr; ///< null for a temporary Pod
    std::string namespaceName{};
    bool isOutside = false; ///< the user's own machine, which reaches only forwarded ports
};

/// What a client sees of one request.
struct Reply {
    enum class Outcome { UnknownHost, Refused, Closed, TimedOut, Unanswered, Answered };

    Outcome outcome = Outcome::UnknownHost;
    int status = 0;
    std::string body{};
};

/// The Service that a name or an address leads to; null if none.
const Service* serviceForHost(const Frame& frame, const Client& client, const std::string& host);

/// Sends a request to a Pod, a Service or a dependency. Throws Failure for any other host that may
/// exist.
Reply sendRequest(const CommandCall& call, const Client& client, const std::string& host, int port,
                  const std::string& path);

/// The ports that a Pod is known or taken to listen on now.
std::vector<int> openPorts(const Frame& frame, const Pod& pod);

} // namespace rollscope::kubernetes::kubectl
