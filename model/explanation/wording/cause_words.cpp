#include "model/explanation/wording/cause_words.h"

#include "model/explanation/wording/finding_context.h"
#include "model/explanation/wording/verdict_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/cluster/frame.h"
#include "model/kubernetes/trace/subjects.h"
#include "model/simulation/analysis/resource_use.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace rollscope::explanation {
namespace {

/// A visitor with one overload for each kind of CauseLink.
class CauseVisitor {
public:
    explicit CauseVisitor(const Frame& frame) : m_frame(frame) {}

    CauseSentence operator()(const Finding& finding) const
    {
        const FindingContext context{m_frame, finding};
        const Advice advice = adviceOn(m_frame, finding);
        if (finding.pods.empty()) {
            return {finding.kind == FindingKind::AwaitsOldPods ? advice.why : advice.headline + ".",
                    advice.field};
        }
        const std::string name = subject(context.pod().id);
        if (context.pod().isRejected()) {
            return {fmt::format("{} cannot run. {}", name, advice.why), advice.field};
        }
        switch (finding.kind) {
        case FindingKind::InsufficientResources: {
            const auto& lack =
                std::get<InsufficientResources>(finding.rejection->filterFailure).lacks.front();
            return {fmt::format("{} is Pending: no node that could take it has {} free.", name,
                                amountText(lack.resource, lack.needed)),
                    containerField(context.spec(), "resources")};
        }
        case FindingKind::PlacementRules:
            return {fmt::format("{} is Pending. {}", name, advice.why),
                    context.replacesOldPods() && advice.field &&
                            advice.field->path == context.maxUnavailableField().path
                        ? std::nullopt
                        : advice.field};
        case FindingKind::ClaimInUse:
        case FindingKind::MultiAttach:
            return {name + " waits for a volume that it cannot share.",
                    podSpecField(context.podTemplate(), "volumes")};
        case FindingKind::AwaitsLock:
            return {name + " cannot start without a lock.",
                    imageField(m_frame, context.spec().image, "exclusive")};
        case FindingKind::Starting: {
            const auto [activity, field] = startingActivity(m_frame, context.pod());
            return {fmt::format("{} {}.", name, activity), field};
        }
        default: return {adviceOn({m_frame, finding, name}).message(), advice.field, true};
        }
    }

    CauseSentence operator()(const HeldByPod& held) const
    {
        const Pod& holder = m_frame.pods[held.holder];
        const Time exit = expectedExit(m_frame, holder);
        return {fmt::format("{} {}{}{}.", subject(held.holder), holding(held),
                            holder.node && held.what != HeldByPod::What::Quota
                                ? " on " + m_frame.nodes[*holder.node].name()
                                : "",
                            exit == never ? "" : " until " + clockText(exit))};
    }

    CauseSentence operator()(const Stopping& stopping) const
    {
        const Pod& pod = m_frame.pods[stopping.pod];
        const auto index = static_cast<std::size_t>(stopping.container);
        const Container& spec = pod.podTemplate->containers[index];
        const std::optional<StopPlan>& plan = m_frame.programOf(pod, index).stop;
        if (!plan && m_frame.isSimulated()) {
            return {subject(pod.id) + " has been deleted, and the kubelet " +
                    (std::ranges::any_of(pod.containers, &ContainerStatus::isBeingStarted)
                         ? "first finishes starting it."
                         : "is about to act.")};
        }
        const std::string start = fmt::format("{} has been terminating since {}.", subject(pod.id),
                                              clockText(*pod.deleted));
        if (!plan) {
            return {start};
        }
        if (plan->unforcedExit > plan->sigkill) {
            return {fmt::format("{} It will not have shut down by {}, when it gets SIGKILL.", start,
                                clockText(plan->sigkill)),
                    podSpecField(*pod.podTemplate, "terminationGracePeriodSeconds")};
        }
        if (plan->sigterm > plan->began + plan->preStop) {
            return {fmt::format("{} Its sidecar {} stops after the other containers, at {}.", start,
                                spec.name, clockText(plan->unforcedExit)),
                    imageField(m_frame, spec.image, "drainSeconds")};
        }
        const Duration hook = plan->preStop;
        const Duration drain = plan->unforcedExit - plan->sigterm;
        return {
            fmt::format("{} It {}shuts down for {}, until {}.", start,
                        hook > 0s ? fmt::format("runs preStop for {} and ", secondsText(hook)) : "",
                        secondsText(drain), clockText(plan->unforcedExit)),
            hook > drain ? containerField(spec, "lifecycle")
                         : imageField(m_frame, spec.image, "drainSeconds")};
    }

    CauseSentence operator()(const HolderNotDeleted& notDeleted) const
    {
        const Revision* owner = m_frame.ownerOf(m_frame.pods[notDeleted.pod]);
        if (owner == nullptr) {
            return {"No rollout removes that Pod, so waiting will not help."};
        }
        const WorkloadObject& workload = *m_frame.workloads[owner->owner].object;
        return {fmt::format("That Pod stays: {} asks for {}, so waiting will not help.",
                            workload.meta.name,
                            workload.isScalable() ? counted(workload.replicas, "replica")
                                                  : "one on each node"),
                workloadField(workload, {"spec", "replicas"})};
    }

    CauseSentence operator()(const WaitingForMinReady& notYetAvailable) const
    {
        const Pod& pod = m_frame.pods[notYetAvailable.pod];
        const Revision& owner = *m_frame.ownerOf(pod);
        return {fmt::format("{} has been Ready since {}, and counts as available after {}, at {}.",
                            subject(pod.id), clockText(pod.readySince), secondsText(owner.minReady),
                            clockText(notYetAvailable.available)),
                workloadField(*m_frame.workloads[owner.owner].object, {"spec", "minReadySeconds"})};
    }

    CauseSentence operator()(const AtMaxSurge& ceiling) const
    {
        const WorkloadObject& workload = *m_frame.workloads[ceiling.workload].object;
        if (!workload.hasReplicaSets()) {
            return {
                fmt::format(
                    "No other node gets its new Pod yet: maxSurge allows two Pods on {} at a time.",
                    counted(workload.bounds().surge, "node")),
                workloadField(workload, {"spec", "updateStrategy", "rollingUpdate", "maxSurge"})};
        }
        const Bounds bounds = workload.bounds();
        return {fmt::format("No new Pod can be added until an old one is deleted: the limit is {} "
                            "+ maxSurge {} = {}.",
                            bounds.replicas, bounds.surge, bounds.ceiling()),
                workloadField(workload, {"spec", "strategy", "rollingUpdate", "maxSurge"})};
    }

    CauseSentence operator()(const AtMaxUnavailable& floor) const
    {
        const Workload& state = m_frame.workloads[floor.workload];
        const Bounds bounds = state.bounds();
        return {fmt::format("No old Pod can stop until another new one is available: the minimum "
                            "is {} - maxUnavailable {} = {}, and {} {} available.",
                            bounds.replicas, bounds.unavailable, bounds.floor(),
                            state.counts.available, agree(state.counts.available, "is", "are")),
                workloadField(*state.object, {"spec", state.object->strategyKey(), "rollingUpdate",
                                              "maxUnavailable"})};
    }

    CauseSentence operator()(const AwaitsOrdinal& awaits) const
    {
        const Pod& pod = m_frame.pods[awaits.pod];
        return {fmt::format("The StatefulSet takes one Pod at a time, and waits for {} to {}.",
                            pod.name, pod.deleted ? "go" : "be available"),
                workloadField(*m_frame.workloads[m_frame.ownerOf(pod)->owner].object,
                              {"spec", "podManagementPolicy"})};
    }

    CauseSentence operator()(const Deadlock& deadlock) const
    {
        std::vector<std::string> names;
        if (deadlock.throughQuota) {
            names.emplace_back("the refused Pod");
        }
        for (const PodId pod : deadlock.cycle) {
            names.emplace_back(m_frame.pods[pod].shortName());
        }
        const std::string first = names.front();
        names.erase(names.begin());
        names.push_back(first);
        return {fmt::format("This is a deadlock: {} waits for {}. It will not resolve by itself.",
                            first, fmt::join(names, ", which waits for ")),
                std::nullopt, true};
    }

private:
    std::string subject(PodId pod) const
    {
        return sentenceCase(namedPod(m_frame, m_frame.pods[pod]));
    }

    std::string holding(const HeldByPod& held) const
    {
        switch (held.what) {
        case HeldByPod::What::Room:
            return "holds " +
                   amountText(held.name,
                              requestOf(*m_frame.pods[held.holder].podTemplate, held.name));
        case HeldByPod::What::HostPort: return "holds host port " + held.name;
        case HeldByPod::What::Domain: return "excludes it by anti-affinity";
        case HeldByPod::What::Claim: return "holds the claim " + held.name;
        case HeldByPod::What::Lock: return "holds the lock " + held.name;
        case HeldByPod::What::Quota: break;
        }
        return "holds a share of the quota " + held.name;
    }

    const Frame& m_frame;
};

} // namespace

CauseSentence sentenceOf(const Frame& frame, const CauseLink& link)
{
    return std::visit(CauseVisitor(frame), link);
}

} // namespace rollscope::explanation
