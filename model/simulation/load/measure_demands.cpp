#include "model/simulation/load/measure_demands.h"

#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/kubernetes/api/namespaces.h"
#include "model/kubernetes/api/pod_resources.h"
#include "model/kubernetes/api/read_object.h"
#include "model/simulation/engine/api_server.h"
#include "model/simulation/engine/simulate.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::simulation {
namespace {

/// The LimitRanges at t = 0, and then each that the script may apply.
std::vector<std::vector<Object>> limitRangeSets(const Track& track)
{
    std::vector<std::vector<Object>> sets(1);
    std::ranges::copy_if(track.objects, std::back_inserter(sets.front()),
                         [](const Object& object) { return kindOf(object) == "LimitRange"; });
    for (const auto& [name, trees] : track.files) {
        for (const Value& tree : trees) {
            Problems ignored;
            if (const auto range = tree["kind"].text() == "LimitRange" ? readObject(tree, ignored)
                                                                       : std::nullopt) {
                sets.push_back({*range});
            }
        }
    }
    return sets;
}

/// Runs the script's kubectl lines on the Deployments alone, with no controller and so no Pod.
Trace runCommandsOnly(const Track& track, Problems& problems)
{
    Simulation simulation(std::make_shared<const Track>(track), {});
    ApiServer api(simulation);
    std::int64_t replicas = 0;
    for (const Object& object : track.objects) {
        if (const auto* deployment = std::get_if<std::shared_ptr<const Deployment>>(&object)) {
            api.put({object, treeOf(object)}, std::nullopt);
            replicas += (*deployment)->replicas;
        }
        if (replicas > limits::replicas) {
            throw InputError(
                treeOf(object).place(),
                fmt::format("With this one, the Deployments pass the limit of {} replicas in all.",
                            groupedDigits(limits::replicas)));
        }
    }
    simulation.beginAtZero();
    for (const ScriptEntry& entry : track.script) {
        if (const auto* line = std::get_if<KubectlLine>(&entry.action)) {
            simulation.advanceTo(entry.at);
            api.run(line->text, entry.place);
        }
    }
    for (const Event& event : simulation.trace().events()) {
        if (const auto* ran = event.as<CommandRan>(); ran && ran->command->scalesPastLimit) {
            problems.error(ran->place, fmt::format("This scales past the limit of {} replicas.",
                                                   groupedDigits(limits::replicas)));
        }
    }
    return std::move(simulation.trace());
}

Trace runWithUnlimitedRoom(Track track)
{
    track.nodes = {std::make_shared<const Node>()};
    track.hasUnlimitedRoom = true;
    track.traffic.reset();
    track.guards.reset();
    return simulate(std::make_shared<const Track>(std::move(track)));
}

/// Each Deployment's templates and replicas, and room for all its Pods to be replaced at once.
Demands demandsIn(const Trace& trace)
{
    const auto limitRanges = limitRangeSets(trace.track());
    Demands demands;
    const auto add = [&](const Deployment& deployment, bool hasNewTemplate) {
        Demand& demand =
            demands.try_emplace(demandKey(deployment), Demand{{}, 0, 0, 0}).first->second;
        demand.replicas = std::max(demand.replicas, deployment.replicas);
        demand.mostPods = demand.likelyPods = 2 * demand.replicas;
        if (hasNewTemplate || demand.templates.empty()) {
            for (const std::vector<Object>& ranges : limitRanges) {
                demand.templates.push_back(withLimitDefaults(deployment.podTemplate, ranges));
            }
        }
    };
    for (const DeploymentState& deployment : trace.firstFrame().deployments) {
        add(*deployment.object, true);
    }
    for (const Event& event : trace.events()) {
        if (const auto* written = event.as<DeploymentWritten>()) {
            add(*written->object, written->templateChanged);
        }
    }
    return demands;
}

/// The most Pods that each Deployment has at the end of an instant, terminating ones too.
std::vector<int> peakPodsIn(const Trace& trace)
{
    std::vector<int> peaks(trace.lastFrame().deployments.size());
    forEachInstant(trace, [&](const Frame& frame) {
        for (const DeploymentState& deployment : frame.deployments) {
            int& peak = peaks[indexOf(deployment.id)];
            peak = std::max(peak, deployment.counts.existing());
        }
    });
    return peaks;
}

/// Whether its Pods each need their own node or zone. Then the exact peak is needed, not a bound.
bool keepsPodsApart(const Demands::value_type& entry)
{
    return std::ranges::any_of(entry.second.templates,
                               [](const auto& podTemplate) {
                                   return !podTemplate->placement.podAntiAffinity.required.empty();
                               }) ||
           !hostPortsOf(entry.second).empty();
}

} // namespace

Demands measureDemands(const Track& track, Problems& problems)
{
    Demands demands = demandsIn(runCommandsOnly(track, problems));
    // One release has at most twice the replicas, but a second can start while those still
    // terminate.
    if (track.nodes.empty() && problems.errors.empty() &&
        (track.script.size() > 1 || std::ranges::any_of(demands, keepsPodsApart))) {
        const Trace trace = runWithUnlimitedRoom(track);
        demands = demandsIn(trace);
        const std::vector<int> peaks = peakPodsIn(trace);
        for (const DeploymentState& deployment : trace.lastFrame().deployments) {
            const int peak = peaks[indexOf(deployment.id)];
            Demand& demand = demands.at(demandKey(*deployment.object));
            demand.likelyPods = std::max(demand.replicas, peak);
            demand.mostPods = std::max(demand.mostPods, peak);
        }
    }
    for (const Object& object : track.objects) {
        if (const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object)) {
            demands["Pod/" + qualifiedName((*pod)->meta)].templates.push_back((*pod)->podTemplate);
        }
    }
    return demands;
}

} // namespace rollscope::simulation
