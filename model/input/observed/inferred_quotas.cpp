#include "model/input/observed/inferred_quotas.h"

#include "model/kubernetes/api/read_object.h"
#include "model/kubernetes/api/trees.h"
#include "model/kubernetes/cluster/quota.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace rollscope::input {

namespace {

/// The word after `lead`, in "exceeded quota: team, requested: pods=1, used: pods=3, limited:
/// pods=3".
std::string wordAfter(const std::string& message, std::string_view lead)
{
    const std::size_t at = message.find(lead);
    const std::string rest = at == std::string::npos ? "" : message.substr(at + lead.size());
    return rest.substr(0, std::min(rest.find(", "), rest.find(' ')));
}

/// "pods=3,requests.cpu=2" as a map.
Labels amountsIn(std::string_view list)
{
    Labels amounts;
    while (!list.empty()) {
        const std::string_view pair = list.substr(0, list.find(','));
        amounts[std::string(pair.substr(0, pair.find('=')))] = pair.substr(pair.find('=') + 1);
        list.remove_prefix(std::min(pair.size() + 1, list.size()));
    }
    return amounts;
}

Amount usedByGivenPods(const Track& track, const ResourceQuota& quota,
                       const ResourceQuota::Limit& limit, Time at)
{
    Amount used = 0;
    const auto count = [&](const PodTemplate& pod) {
        used += quotaCovers(quota, pod) ? quotaUsage(pod, limit) : 0;
    };
    for (const auto& [key, workload] : track.observed->workloads) {
        for (const ObservedPod& pod : workload.pods) {
            if (pod.created <= at && at < pod.gone.value_or(never)) {
                count(*workload.revisions[pod.revision].podTemplate);
            }
        }
    }
    for (const Object& object : track.objects) {
        if (const auto* pod = std::get_if<std::shared_ptr<const BarePod>>(&object)) {
            count(*(*pod)->podTemplate);
        }
    }
    return used;
}

} // namespace

std::vector<Note> inferQuotas(Track& track)
{
    std::vector<Note> notes;
    for (const auto& [key, workload] : track.observed->workloads) {
        const std::string message = workload.refusal ? workload.refusal->fact : "";
        const std::string name = wordAfter(message, "exceeded quota: ");
        const Labels hard = amountsIn(wordAfter(message, "limited: "));
        Labels used = amountsIn(wordAfter(message, "used: "));
        Problems ignored;
        const std::optional<Object> stated =
            hard.empty()
                ? std::nullopt
                : readObject(
                      mapOfLabels({{"apiVersion", "v1"}, {"kind", "ResourceQuota"}})
                          .with("metadata",
                                mapOfLabels({{"name", name},
                                             {"namespace", workload.object().meta.namespaceName}}))
                          .withAt({"spec", "hard"}, mapOfLabels(hard)),
                      ignored);
        if (!stated || std::ranges::any_of(track.objects, [&](const Object& given) {
                return isSameObject(given, *stated);
            })) {
            continue;
        }
        const auto quota = std::make_shared<ResourceQuota>(
            *std::get<std::shared_ptr<const ResourceQuota>>(*stated));
        for (ResourceQuota::Limit& limit : quota->limits) {
            const Amount given =
                usedByGivenPods(track, *quota, limit,
                                track.observed->isLog ? workload.refusal->at : track.observed->end);
            limit.usedByOthers = std::max<Amount>(
                parseQuantity(limit.resource, used[limit.key]).value_or(limit.hard) - given, 0);
        }
        track.objects.insert(track.objects.begin(), quota);
        notes.push_back(
            {.kind = Note::Kind::Inferred,
             .text = fmt::format("Inferred from the {}: the ResourceQuota {} allows {}, and other "
                                 "Pods keep what they use of it.",
                                 track.observed->noun(), name, Selector::of(hard).text())});
    }
    return notes;
}

} // namespace rollscope::input
