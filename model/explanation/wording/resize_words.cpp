#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rollscope::explanation {
namespace {

/// A ReplicaSet resize by the Deployment controller, and the step that it is in.
struct ResizeContext {
    const StepFacts& facts;
    const RevisionResized& resized;
    const Deployment& object;
    std::string label;
    bool isNewSet = false;

    int growth() const { return resized.to - resized.from; }
    std::vector<PodId> deleted() const { return facts.podsOf<PodDeleted>(); }
    std::string deletedText() const
    {
        const std::vector<PodId> pods = deleted();
        return pods.empty() ? versionPodsText(-growth(), label) : podsPhrase(facts.after, pods);
    }
    int deletedCount() const
    {
        return deleted().empty() ? -growth() : static_cast<int>(deleted().size());
    }
};

/// "25% of 6 is 1.5, rounded up to 2. ", if the bound is a percentage that needs rounding.
std::string roundingText(const CountOrPercent& bound, int replicas, int pods, std::string_view way)
{
    const double exact = static_cast<double>(bound.value) * replicas / 100;
    if (!bound.isPercent || exact == pods) {
        return {};
    }
    return fmt::format("{} of {} is {}, rounded {} to {}. ", bound.text(), replicas, exact, way,
                       pods);
}

/// Why the ReplicaSet chose this Pod to delete; empty if there was no choice.
std::string deletionOrderText(const StepFacts& facts)
{
    const auto* deleted = facts.first<PodDeleted>();
    switch (deleted != nullptr ? deleted->reason : DeleteReason::NoneKept) {
    case DeleteReason::Unbound: return "Pods without a node are deleted first.";
    case DeleteReason::NotRunning: return "Pods that have not started are deleted first.";
    case DeleteReason::NotReady: return "Pods that are not Ready are deleted first.";
    case DeleteReason::LowerCost: return "The lowest pod-deletion-cost is deleted first.";
    case DeleteReason::CrowdedNode: return "Pods on the most crowded node are deleted first.";
    case DeleteReason::ReadyForLessTime: return "Those Ready for the least time are deleted first.";
    case DeleteReason::MoreRestarts: return "Those with the most restarts are deleted first.";
    case DeleteReason::Newer: return "The newest are deleted first.";
    case DeleteReason::Tie: return "Kubernetes picks among equal Pods at random.";
    default: return {};
    }
}

std::string sentences(const std::string& first, const std::string& second)
{
    return second.empty() ? first : first + " " + second;
}

bool keepsTheImage(const ResizeContext& resize)
{
    return std::ranges::any_of(resize.facts.workload().revisions, [&](RevisionId id) {
        const Revision& other = resize.facts.after.revisions[id];
        return id != resize.resized.revision && other.desired > 0 &&
               other.podTemplate->mainContainer().image ==
                   resize.object.podTemplate->mainContainer().image;
    });
}

std::string surgeWhy(const ResizeContext& resize, const SurgeAllowance& room)
{
    const Bounds& bounds = room.bounds;
    const PodCounts& counts = resize.facts.workload().counts;
    if (resize.facts.workload().revisions.size() == 1) {
        return "There is no old version to replace, so the ReplicaSet goes straight to its full "
               "size.";
    }
    if (resize.isNewSet && keepsTheImage(resize)) {
        const Labels& labels =
            resize.facts.after.revisions[resize.resized.revision].podTemplate->labels;
        return fmt::format("Its Pods carry the label pod-template-hash={}. The main image is the "
                           "same, so that label distinguishes them from the old ones.",
                           labels.at(templateHashLabel));
    }
    if (resize.isNewSet && bounds.surge > 0 && room.oldDesired > 0) {
        const std::string rounding =
            roundingText(resize.object.maxSurge, bounds.replicas, bounds.surge, "up");
        return fmt::format("{}maxSurge allows {} over the {} that you asked for, so new Pods can "
                           "start before any old one stops.",
                           rounding, counted(bounds.surge, "Pod"), numberWord(bounds.replicas));
    }
    const bool passesCeiling = counts.existing() > bounds.ceiling();
    if (passesCeiling && counts.terminating > room.grant) {
        return fmt::format("Terminating Pods pile up, because maxSurge does not count them: {} "
                           "Pods exist with a limit of {}, and {} of them are terminating.",
                           counts.existing(), bounds.ceiling(), counts.terminating);
    }
    if (passesCeiling && room.newDesired <= bounds.surge + bounds.unavailable) {
        return fmt::format("Terminating Pods do not count against maxSurge, although they still "
                           "run: {} Pods now exist with a limit of {}.",
                           counts.existing(), bounds.ceiling());
    }
    if (resize.resized.to == bounds.replicas) {
        return fmt::format("The {} ReplicaSet is now at its full size of {}. {}", resize.label,
                           numberWord(bounds.replicas),
                           room.oldDesired > 0
                               ? "The remaining old Pods stop as new Pods become available."
                               : "The rollout ends when every new Pod is available.");
    }
    return fmt::format("The ReplicaSets asked for {} in total, and the limit is {}. The controller "
                       "fills the gap with the new version.",
                       counted(room.oldDesired + room.newDesired, "Pod"),
                       numberWord(bounds.ceiling()));
}

Explanation explainReason(const ResizeContext& resize, const SurgeAllowance& room)
{
    const Bounds& bounds = room.bounds;
    const int wanted = room.oldDesired + room.newDesired;
    const std::string pods =
        versionPodsText(room.grant, room.newDesired > 0 ? "more " + resize.label : resize.label);
    const std::string old = oldVersionName(
        resize.facts.before, resize.facts.before.workloads[resize.facts.workload().id]);
    const bool isCappedByReplicas = bounds.ceiling() - wanted > room.grant;
    return {
        .headline = resize.isNewSet
                        ? fmt::format("A new ReplicaSet asks for {}", pods)
                        : fmt::format("{} room for {}",
                                      bounds.surge > 0 && room.oldDesired > 0 ? "maxSurge leaves"
                                                                              : "There is",
                                      pods),
        .why = surgeWhy(resize, room),
        .arithmetic = {maxPodsLine(bounds),
                       countLine("desired",
                                 fmt::format("{} {} + {} {}", room.oldDesired, old, room.newDesired,
                                             resize.label),
                                 wanted),
                       countLine(
                           "can add",
                           isCappedByReplicas
                               ? fmt::format("replicas {} - {}", bounds.replicas, room.newDesired)
                               : fmt::format("{} - {}", bounds.ceiling(), wanted),
                           room.grant)},
    };
}

Explanation explainReason(const ResizeContext& resize, const AboveMinAvailable& surplus)
{
    const Bounds& bounds = surplus.bounds;
    const Workload& deployment = resize.facts.before.workloads[resize.facts.workload().id];
    const std::string fresh = newVersionName(resize.facts.before, deployment);
    const int available = surplus.oldAvailable + surplus.newAvailable;
    const bool isFirstScaleDown =
        std::ranges::none_of(deployment.revisions,
                             [&](RevisionId id) {
                                 return resize.facts.before.revisions[id].counts.terminating > 0;
                             }) &&
        surplus.newAvailable <= 1;

    Explanation result;
    if (surplus.newAvailable == 0) {
        result.headline = fmt::format("maxUnavailable lets {} stop at once", resize.deletedText());
        result.why = fmt::format(
            "{}Only {} must stay available, so this does not wait for any {} Pod to be Ready.",
            roundingText(resize.object.maxUnavailable, bounds.replicas, bounds.unavailable, "down"),
            counted(bounds.floor(), "Pod"), fresh);
        if (bounds.floor() == 0) {
            result.why = fmt::format(
                "No Pod has to stay available, so this does not wait for any {} Pod to be Ready.",
                fresh);
        }
    } else {
        result.headline = sentenceCase(fmt::format(
            "{} {} available, so {} can stop", versionPodsText(surplus.newAvailable, fresh),
            agree(surplus.newAvailable, "is", "are"), resize.deletedText()));
        const std::string margin =
            sentenceCase(fmt::format("{} {} available and the minimum is {}.",
                                     counted(available, "Pod"), agree(available, "is", "are"),
                                     bounds.floor() == 0 ? "zero" : numberWord(bounds.floor())));
        result.why =
            sentences(margin, isFirstScaleDown ? deletionOrderText(resize.facts) : std::string());
        if (resize.resized.to == 0) {
            result.why =
                fmt::format("{} The {} ReplicaSet is now down to zero.", margin, resize.label);
        } else if (result.why == margin) {
            result.why += fmt::format(" The {} ReplicaSet shrinks to {}.", resize.label,
                                      numberWord(resize.resized.to));
        }
    }
    result.arithmetic = {
        countLine("available",
                  fmt::format("{} {} + {} {}", surplus.oldAvailable,
                              oldVersionName(resize.facts.before, deployment), surplus.newAvailable,
                              fresh),
                  available),
        minAvailableLine(bounds),
        countLine("can stop", fmt::format("{} available - {} required", available, bounds.floor()),
                  surplus.allowance)};
    return result;
}

Explanation explainReason(const ResizeContext& resize, const UnhealthyCleanup& cleanup)
{
    const int count = resize.deletedCount();
    const int floor = cleanup.bounds.floor();
    std::string sum = fmt::format("{} desired - {} required", cleanup.totalDesired, floor);
    std::vector<CalculationLine> lines{
        minAvailableLine(cleanup.bounds),
        countLine("desired", "by all ReplicaSets", cleanup.totalDesired)};
    if (cleanup.newUnavailable > 0) {
        lines.push_back(countLine("waiting", "new, not available", cleanup.newUnavailable));
        sum += fmt::format(" - {}", cleanup.newUnavailable);
    }
    lines.push_back(countLine("can stop", sum, cleanup.allowance));
    return {
        .headline = sentenceCase(fmt::format("{} {} not available, so {} first",
                                             resize.deletedText(), agree(count, "is", "are"),
                                             agree(count, "it stops", "they stop"))),
        .why = "Stopping an unavailable old Pod does not reduce availability, so the controller "
               "deletes those before any healthy one.",
        .arithmetic = lines,
    };
}

Explanation explainReason(const ResizeContext& resize, const ProportionalShare& share)
{
    const int ceiling = share.bounds.ceiling();
    Explanation result{
        .headline = sentenceCase(
            fmt::format("{} {} split in proportion",
                        counted(std::abs(share.delta), share.delta > 0 ? "more Pod" : "fewer Pod"),
                        agree(std::abs(share.delta), "is", "are"))),
        .why =
            resize.object.paused
                ? "A paused Deployment does not roll out, but still scales its ReplicaSets to "
                  "replicas + maxSurge, in proportion to their sizes."
                : "Scaling during a rollout does not favour the new version, which may be broken. "
                  "Each ReplicaSet keeps its share, and the largest gets the remainder."};
    for (const RevisionResized* resized : resize.facts.all<RevisionResized>()) {
        const auto* own = std::get_if<ProportionalShare>(&resized->reason);
        if (own != nullptr && result.arithmetic.size() < 4) {
            const int fair = static_cast<int>(
                std::lround(1.0 * resized->from * ceiling / own->previousMaxReplicas));
            const std::string rest =
                resized->to == fair ? "" : fmt::format(", {:+}", resized->to - fair);
            result.arithmetic.push_back(
                countLine(resize.facts.after.revisions[resized->revision].version.label,
                          fmt::format("{} × {} / {}{}", resized->from, ceiling,
                                      own->previousMaxReplicas, rest),
                          resized->to));
        }
    }
    return result;
}

Explanation explainReason(const ResizeContext& resize, SimpleResizeReason reason)
{
    const int replicas = resize.object.replicas;
    switch (reason) {
    case SimpleResizeReason::RecreateDown:
        return {.headline = fmt::format("The Deployment first stops {}{}", resize.deletedText(),
                                        agree(resize.deletedCount(), "", ", all at once")),
                .why = "Recreate never runs two versions together, so no new Pod starts until the "
                       "last old one is gone. Until a new one is Ready, no Pod serves.",
                .isHarm = true};
    case SimpleResizeReason::RecreateUp:
        return {.headline = fmt::format("With no old Pod left, Recreate starts {}",
                                        versionPodsText(resize.growth(), resize.label)),
                .why = "maxSurge and maxUnavailable do not apply: the new ReplicaSet goes straight "
                       "to its full size."};
    case SimpleResizeReason::NewIsFull:
        return {.headline = fmt::format("The new version is complete, so {} can stop",
                                        resize.deletedText()),
                .why = fmt::format("The new ReplicaSet already has {} available, which is all that "
                                   "the Deployment asks for.",
                                   counted(replicas, "Pod"))};
    case SimpleResizeReason::FollowsReplicas: break;
    }
    const bool grows = resize.growth() > 0;
    return {
        .headline = grows ? fmt::format("The {} ReplicaSet adds {}", resize.label,
                                        counted(resize.growth(), "Pod"))
                          : fmt::format("The {} ReplicaSet removes {}", resize.label,
                                        counted(-resize.growth(), "Pod")),
        .why = grows ? "It uses the template that it already has. Scaling is not a rollout, so "
                       "maxSurge does not apply."
                     : sentences("Scaling is not a rollout, so maxUnavailable does not apply.",
                                 deletionOrderText(resize.facts)),
        .arithmetic = {countLine("replicas", "", replicas),
                       countLine("had", "", resize.resized.from),
                       countLine(grows ? "to add" : "to remove",
                                 fmt::format("{} - {}", std::max(replicas, resize.resized.from),
                                             std::min(replicas, resize.resized.from)),
                                 std::abs(resize.growth()))},
    };
}

Explanation explainEmptyReplicaSet(const StepFacts& facts, const Revision& replicaSet)
{
    const Deployment& object = asDeployment(*facts.workload().object);
    const Bounds bounds = object.bounds();
    const std::string headline =
        fmt::format("A ReplicaSet is created for {}, with no Pod yet", replicaSet.version.label);
    if (bounds.replicas == 0) {
        return {.headline = headline,
                .why = "The Deployment has zero replicas, so it stays empty."};
    }
    int wanted = 0;
    for (const RevisionId id : facts.workload().revisions) {
        wanted += facts.after.revisions[id].desired;
    }
    return {.headline = headline,
            .why = "The old Pods already reach replicas + maxSurge, so one must be deleted before "
                   "a new one can start.",
            .arithmetic = {maxPodsLine(bounds), countLine("desired", "by old ReplicaSets", wanted),
                           countLine("can add", fmt::format("{} - {}", bounds.ceiling(), wanted),
                                     std::max(bounds.ceiling() - wanted, 0))},
            .field = workloadField(object, {"spec", "strategy", "rollingUpdate", "maxSurge"})};
}

Explanation explainReason(const ResizeContext& resize, const ObservedResize& /*reason*/)
{
    return explainMinorEvent(resize.facts);
}

} // namespace

Explanation explainResize(const StepFacts& facts)
{
    const auto* created = facts.subject.as<RevisionCreated>();
    const Event* decision = created != nullptr ? &facts.subject + 1 : &facts.subject;
    if (decision > &facts.events.back() || decision->as<RevisionResized>() == nullptr) {
        return explainEmptyReplicaSet(facts, *created->revision);
    }
    const auto& resized = *decision->as<RevisionResized>();
    const ResizeContext resize{facts, resized, asDeployment(*facts.workload().object),
                               facts.after.revisions[resized.revision].version.label,
                               created != nullptr};
    // The controller also scales up from zero with its code for rollouts.
    const Workload& was = facts.before.workloads[facts.workload().id];
    const bool isScaleFromZero = created == nullptr && resized.from == 0 &&
                                 was.current == resized.revision &&
                                 (was.rolledOut || !was.templateChanged);
    Explanation result = std::visit(
        [&](const auto& reason) { return explainReason(resize, reason); },
        isScaleFromZero ? ResizeReason(SimpleResizeReason::FollowsReplicas) : resized.reason);
    result.field = isScaleFromZero ? workloadField(resize.object, {"spec", "replicas"})
                                   : decidingField(*decision, facts.after);
    return result;
}

} // namespace rollscope::explanation
