#include "model/base/limits.h"
#include "model/kubernetes/kubectl/api_server.h"
#include "model/kubernetes/kubectl/commands.h"

#include <fmt/format.h>

namespace rollscope::kubernetes::kubectl {

void runScale(const Invocation& call)
{
    const auto replicas = call.arguments.number("replicas");
    const auto expected = call.arguments.number("current-replicas").value_or(-1);
    if (!replicas) {
        throw Failure("error: required flag(s) \"replicas\" not set");
    }
    if (*replicas < 0) {
        throw Failure("error: The --replicas=COUNT flag is required, and COUNT must be greater "
                      "than or equal to 0");
    }
    for (const Resource& resource : findResources(call, call.arguments.operands())) {
        const Value tree = editableTree(resource);
        if (resource.type != Type::Deployment) {
            throw Failure(
                "Error from server (NotFound): the server could not find the requested resource");
        }
        const int present = resource.as<DeploymentState>().object->replicas;
        if (expected != -1 && expected != present) {
            throw Failure(
                fmt::format("error: Expected replicas to be {}, was {}", expected, present));
        }
        call.transcript.result.command.scalesPastLimit = *replicas > limits::replicas;
        const Value count = fromCommand(Value::number(static_cast<double>(*replicas)));
        if (update(call, resource, tree.withAt({"spec", "replicas"}, count)) != Update::Refused) {
            call.report(resource.reference(), "scaled");
        }
    }
}

} // namespace rollscope::kubernetes::kubectl
