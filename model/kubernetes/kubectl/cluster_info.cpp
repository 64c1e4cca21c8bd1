#include "model/kubernetes/cluster/cpu_usage.h"
#include "model/kubernetes/kubectl/commands.h"
#include "model/kubernetes/kubectl/layout.h"
#include "model/kubernetes/kubectl/resource.h"
#include "model/kubernetes/kubectl/status.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::kubernetes::kubectl {
namespace {

constexpr std::string_view contextName = "rollscope";

/// What a container uses: its requests, unless the scenario says otherwise.
Resources usageOf(const Frame& frame, const CpuUsage& cpu, const Pod& pod, std::size_t container)
{
    if (!pod.containers[container].isRunning()) {
        return {};
    }
    const Container& spec = pod.podTemplate->containers[container];
    Resources usage = spec.requests;
    if (const Amount needed = frame.programOf(pod, container).image->memory; needed > 0) {
        const Amount limit = spec.limits.of(memoryResource);
        usage.set(memoryResource, limit > 0 ? std::min(needed, limit) : needed);
    }
    if (pod.owner && CpuUsage::isKnown(frame, frame.workloads[frame.ownerOf(pod)->owner])) {
        usage.set(cpuResource, cpu.of(pod, container));
    }
    return usage;
}

Resources usageOf(const Frame& frame, const CpuUsage& cpu, const Pod& pod)
{
    Resources sum;
    for (std::size_t index = 0; index < pod.containers.size(); ++index) {
        sum += usageOf(frame, cpu, pod, index);
    }
    return sum;
}

struct UsageRow {
    Resources usage;
    std::string text;
};

std::string cpuText(const Resources& usage)
{
    return fmt::format("{}m", usage.of(cpuResource));
}

std::string memoryText(const Resources& usage)
{
    return fmt::format("{}Mi", usage.of(memoryResource) >> 20);
}

UsageRow nodeUsageRow(const Frame& frame, const CpuUsage& cpu, const NodeState& node)
{
    Resources usage;
    for (const PodId pod : node.pods) {
        usage += usageOf(frame, cpu, frame.pods[pod]);
    }
    if (frame.isDown(node.id)) {
        return {{}, node.name() + "\t<unknown>\t<unknown>\t<unknown>\t<unknown>\n"};
    }
    const auto percent = [&](std::string_view resource) {
        return static_cast<std::int64_t>(
            100 * static_cast<double>(usage.of(resource)) /
            static_cast<double>(std::max<Amount>(node.object->allocatable.of(resource), 1)));
    };
    return {usage, fmt::format("{}\t{}\t{}%\t{}\t{}%\n", node.name(), cpuText(usage),
                               percent(cpuResource), memoryText(usage), percent(memoryResource))};
}

void addPodUsageRows(const CommandCall& call, const CpuUsage& cpu, const Pod& pod,
                     std::vector<UsageRow>& rows)
{
    const auto add = [&](const std::string& name, const Resources& usage) {
        const std::string space =
            call.arguments.isOn("all-namespaces") ? pod.podTemplate->namespaceName + '\t' : "";
        rows.push_back(
            {usage, fmt::format("{}{}\t{}\t{}\n", space, name, cpuText(usage), memoryText(usage))});
    };
    if (!call.arguments.isOn("containers") && pod.hasRunningContainer()) {
        add(pod.name, usageOf(call.frame, cpu, pod));
    }
    for (std::size_t index = 0; call.arguments.isOn("containers") && index < pod.containers.size();
         ++index) {
        if (pod.containers[index].isRunning()) {
            add(pod.name + '\t' + pod.podTemplate->containers[index].name,
                usageOf(call.frame, cpu, pod, index));
        }
    }
}

} // namespace

void runTop(const CommandCall& call)
{
    const std::vector<std::string>& operands = call.arguments.operands();
    const std::optional<Type> type =
        operands.empty() ? std::nullopt : kindsNamed(operands.front()).front()->type;
    if ((type != Type::Pod && type != Type::Node) || kindsNamed(operands.front()).size() > 1) {
        throw Failure("error: use \"kubectl top pod\" or \"kubectl top node\"");
    }
    const CpuUsage cpu(call.frame, call.frame.now);
    std::vector<UsageRow> rows;
    for (const Resource& resource : findResources(call, operands, TypeWithoutName::MeansAll)) {
        if (type == Type::Node) {
            rows.push_back(nodeUsageRow(call.frame, cpu, resource.as<NodeState>()));
        } else {
            addPodUsageRows(call, cpu, resource.as<Pod>(), rows);
        }
    }
    if (call.arguments.has("sort-by")) {
        const std::string key = call.arguments.text("sort-by");
        if (key != cpuResource && key != memoryResource) {
            throw Failure("error: --sort-by accepts only cpu or memory");
        }
        std::ranges::stable_sort(rows, std::greater(),
                                 [&](const UsageRow& row) { return row.usage.of(key); });
    }
    std::string table =
        call.arguments.isOn("no-headers") ? ""
        : type == Type::Node
            ? "NAME\tCPU(cores)\tCPU(%)\tMEMORY(bytes)\tMEMORY(%)\n"
            : fmt::format("{}{}NAME\tCPU(cores)\tMEMORY(bytes)\n",
                          call.arguments.isOn("all-namespaces") ? "NAMESPACE\t" : "",
                          call.arguments.isOn("containers") ? "POD\t" : "");
    for (const UsageRow& row : rows) {
        table += row.text;
    }
    call.output.standardOutput += rows.empty() ? "" : alignedTable(table);
    call.warn(
        CpuUsage::isKnown(call.frame, call.frame.focused())
            ? "[simulated] CPU comes from the scenario's load. Other usage is not measured."
            : "[simulated] Usage is not measured: these are requests, or the memory that an image "
              "is known to need.");
}

void runApiResources(const CommandCall& call)
{
    const Arguments& arguments = call.arguments;
    const bool showsNames = arguments.text("output") == "name";
    std::vector<std::string> rows;
    for (const ApiKind& kind : apiKinds()) {
        if (!kind.type ||
            (arguments.has("namespaced") && arguments.isOn("namespaced") != isNamespaced(kind))) {
            continue;
        }
        if (showsNames) {
            rows.push_back(fmt::format("{}{}\n", kind.plural(), kind.group));
        } else {
            rows.push_back(fmt::format(
                "{}\t{}\t{}{}\t{}\t{}\n", kind.plural(), kind.shortName,
                kind.group.empty() ? "" : std::string(kind.group.substr(1)) + '/',
                kind.type == Type::Autoscaler ? "v2" : "v1", isNamespaced(kind), kind.name));
        }
    }
    std::ranges::sort(rows);
    std::string table = showsNames || arguments.isOn("no-headers")
                            ? ""
                            : "NAME\tSHORTNAMES\tAPIVERSION\tNAMESPACED\tKIND\n";
    for (const std::string& row : rows) {
        table += row;
    }
    call.output.standardOutput += alignedTable(table);
}

void runVersion(const CommandCall& call)
{
    call.print(fmt::format("Client Version: {}", kubeletVersion));
    if (!call.arguments.isOn("client")) {
        call.print(fmt::format("Server Version: {}", kubeletVersion));
    }
}

void runClusterInfo(const CommandCall& call)
{
    if (!call.arguments.operands().empty()) {
        throw notSimulated("\"kubectl cluster-info dump\"");
    }
    call.print("[simulated] The Kubernetes control plane is running.");
}

void runCompletion(const CommandCall& call)
{
    call.print("# [simulated] Tab already completes commands, flags and names.");
}

void requireContext(const std::string& name)
{
    if (name != contextName) {
        throw Failure(fmt::format("error: context \"{}\" does not exist", name));
    }
}

void runConfig(const CommandCall& call)
{
    const std::string action =
        call.arguments.operands().empty() ? "view" : call.arguments.operands().front();
    if (action == "current-context") {
        call.print(contextName);
    } else if (action == "get-contexts") {
        call.output.standardOutput += alignedTable(
            fmt::format("CURRENT\tNAME\tCLUSTER\tAUTHINFO\tNAMESPACE\n*\t{0}\t{0}\tadmin\t{1}\n",
                        contextName, call.namespaceName()));
    } else if (action == "set-context") {
        call.shell.namespaceName = call.arguments.text("namespace");
        call.print(fmt::format("Context \"{}\" modified.", contextName));
    } else if (action == "use-context" && call.arguments.operands().size() == 2) {
        requireContext(call.arguments.operands().back());
        call.print(fmt::format("Switched to context \"{}\".", contextName));
    } else if (action == "view") {
        call.print(fmt::format("apiVersion: v1\ncontexts:\n- context:\n    cluster: {0}\n    "
                               "namespace: {1}\n    user: admin\n  name: {0}\n"
                               "current-context: {0}\nkind: Config",
                               contextName, call.namespaceName()));
    } else {
        throw notSimulated(fmt::format("\"kubectl config {}\"", action), "; there is one cluster");
    }
}

void runAuth(const CommandCall& call)
{
    const std::vector<std::string>& operands = call.arguments.operands();
    if (operands.size() < 3 || operands.front() != "can-i") {
        throw notSimulated("anything of \"kubectl auth\" but \"can-i VERB TYPE\"");
    }
    call.print("yes");
}

} // namespace rollscope::kubernetes::kubectl
