#include "model/kubernetes/cluster/disruption.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/resource.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace rollscope::kubernetes::kubectl {
namespace {

/// The grace period that the flags ask for, or nullopt for the Pod's own. Only `--force` allows 0.
std::optional<Duration> deletionGrace(const Arguments& arguments)
{
    const std::int64_t given = arguments.number("grace-period").value_or(-1);
    const bool forces = arguments.isOn("force");
    if (arguments.isOn("now") || (given == 0 && !forces)) {
        return 1s;
    }
    if (given < 0) {
        return forces ? std::optional<Duration>(0s) : std::nullopt;
    }
    return std::chrono::seconds(std::min<std::int64_t>(given, std::numeric_limits<int>::max()));
}

} // namespace

void runDelete(const CommandCall& call)
{
    if (call.arguments.has("filename")) {
        throw notSimulated("deleting the objects of a file");
    }
    const std::optional<Duration> grace = deletionGrace(call.arguments);
    if (grace == 0s) {
        call.warn("Warning: Immediate deletion does not wait for confirmation that the running "
                  "resource has been terminated. The resource may continue to run on the cluster "
                  "indefinitely.");
    }
    for (const Resource& resource : findResources(call, call.arguments.operands())) {
        if (resource.type != Type::Pod) {
            throw notSimulated(fmt::format("deleting {}", kindOf(resource.type).plural()));
        }
        // The kubelet puts a static Pod's object back, and its containers never stop.
        if (!isStaticPod(call.frame, resource.as<Pod>())) {
            call.write(DeletePod{resource.as<Pod>().id, grace});
        }
        call.report(fmt::format("pod \"{}\"", resource.name),
                    fmt::format("{}deleted from {} namespace", grace == 0s ? "force " : "",
                                resource.namespaceName));
    }
}

} // namespace rollscope::kubernetes::kubectl
