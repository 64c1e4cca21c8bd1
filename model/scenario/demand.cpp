#include "model/scenario/demand.h"

#include "model/api/namespaces.h"
#include "model/api/pod_resources.h"
#include "model/api/read_object.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/scenario/script_reach.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope {
namespace {

/// How many batches of old Pods can be draining at once: one more for each start that a drain
/// outlasts.
std::int64_t drainingBatches(const Track& track, const Reach& reach, const PodTemplate& podTemplate)
{
    Duration start = never;
    Duration drain = 0s;
    for (const std::string& image : reach.images) {
        start = std::min(start, track.image(image).start);
        drain = std::max(drain, track.image(image).drain);
    }
    Duration preStop = 0s;
    for (const Container& container : podTemplate.containers) {
        preStop = std::max(preStop, track.image(container.image).preStopOf(container));
    }
    if (!waitsForAProbe(podTemplate) || start == 0s) {
        return reach.replicas;
    }
    return std::min(preStop + drain, podTemplate.gracePeriod) / start + 1;
}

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

Demand demandOf(const Track& track, const Reach& reach,
                const std::vector<std::vector<Object>>& limitRanges)
{
    // A second release can catch the first still draining.
    const int generations = reach.releases > 1 ? 3 : 2;
    Demand demand{.replicas = reach.replicas,
                  .mostPods = generations * reach.replicas,
                  .likelyPods = reach.replicas};
    for (const auto& version : reach.versions) {
        for (const std::vector<Object>& ranges : limitRanges) {
            demand.templates.push_back(withLimitDefaults(version->podTemplate, ranges));
        }
        Deployment largest = *version;
        largest.replicas = reach.replicas;
        const Bounds bounds = largest.bounds();
        const std::int64_t surge = std::min(bounds.surge, reach.replicas);
        const std::int64_t draining =
            (surge + bounds.unavailable) * drainingBatches(track, reach, *version->podTemplate);
        demand.likelyPods = std::clamp<std::int64_t>(
            reach.replicas + surge + draining, demand.likelyPods, std::int64_t{2} * reach.replicas);
    }
    return demand;
}

} // namespace

Demands demandsOf(const Track& track, Problems& problems)
{
    Demands demands;
    std::int64_t replicas = 0;
    const auto limitRanges = limitRangeSets(track);
    for (const auto& [name, reach] : reachOf(track, problems)) {
        if (reach.replicas > limits::replicas) {
            continue;
        }
        demands["Deployment/" + name] = demandOf(track, reach, limitRanges);
        const bool wasWithin = replicas <= limits::replicas;
        replicas += reach.versions.front()->replicas;
        if (wasWithin && replicas > limits::replicas) {
            problems.error(
                reach.versions.front()->tree.place(),
                fmt::format("With this one, the Deployments pass the limit of {} replicas in all.",
                            groupedDigits(limits::replicas)));
        }
    }
    for (const Object& object : track.objects) {
        if (const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object)) {
            demands["Pod/" + qualifiedName((*pod)->meta)].templates.push_back((*pod)->podTemplate);
        }
    }
    return demands;
}

bool waitsForAProbe(const PodTemplate& podTemplate)
{
    return std::ranges::any_of(podTemplate.containers, [](const Container& each) {
        return each.readinessProbe || each.startupProbe;
    });
}

void mergeDemands(Demands& demands, const Demands& more)
{
    for (const auto& [name, other] : more) {
        Demand& demand = demands.try_emplace(name, other).first->second;
        demand.replicas = std::max(demand.replicas, other.replicas);
        demand.mostPods = std::max(demand.mostPods, other.mostPods);
        demand.likelyPods = std::max(demand.likelyPods, other.likelyPods);
        for (const auto& podTemplate : other.templates) {
            if (std::ranges::count(demand.templates, podTemplate) == 0) {
                demand.templates.push_back(podTemplate);
            }
        }
    }
}

} // namespace rollscope
