#include "model/explanation/wording/rollout_words.h"
#include "model/explanation/wording/step_words.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/trace/subjects.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rollscope::explanation {
namespace {

/// One decision of the Deployment controller, with what came of it.
struct Resizing {
    const StepFacts& facts;
    const ReplicaSetResized& resized;
    const Deployment& object;
    std::string label;
    bool isNewSet = false;

    int growth() const { return resized.to - resized.from; }
    std::vector<PodId> deleted() const { return facts.podsOf<PodDeleted>(); }
    std::string deletedText() const
    {
        const std::vector<PodId> pods = deleted();
        return pods.empty() ? versionPods(-growth(), label) : podsPhrase(facts.after, pods);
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

/// Why this Pod and not another; empty if there was no choice worth telling.
std::string victimText(const StepFacts& facts)
{
    const auto* deleted = facts.first<PodDeleted>();
    switch (deleted != nullptr ? deleted->reason : DeleteReason::NoneKept) {
    case DeleteReason::Unbound: return "Pods without a node go first.";
    case DeleteReason::NotRunning: return "Pods that have not started go first.";
    case DeleteReason::NotReady: return "Pods that are not Ready go first.";
    case DeleteReason::CrowdedNode: return "Pods on the most crowded node go first.";
    case DeleteReason::ReadyForLessTime: return "Those Ready for the least time go first.";
    case DeleteReason::MoreRestarts: return "Those with the most restarts go first.";
    case DeleteReason::Newer: return "The newest go first.";
    case DeleteReason::Lot:
        return fmt::format(
            "Here {} goes; among equals Kubernetes draws lots, and may pick another.",
            facts.after.pods[deleted->pod].shortName());
    default: return {};
    }
}

std::string sentences(const std::string& first, const std::string& second)
{
    return second.empty() ? first : first + " " + second;
}

bool keepsTheImage(const Resizing& it)
{
    return std::ranges::any_of(it.facts.deployment().replicaSets, [&](ReplicaSetId id) {
        const ReplicaSet& other = it.facts.after.replicaSets[id];
        return id != it.resized.replicaSet && other.desired > 0 &&
               other.podTemplate->mainContainer().image ==
                   it.object.podTemplate->mainContainer().image;
    });
}

std::string surgeWhy(const Resizing& it, const SurgeRoom& room)
{
    const Bounds& bounds = room.bounds;
    const PodCounts& counts = it.facts.deployment().counts;
    if (it.facts.deployment().replicaSets.size() == 1) {
        return "There is no old version to replace, so the ReplicaSet goes straight to its full "
               "size.";
    }
    if (it.isNewSet && keepsTheImage(it)) {
        const Labels& labels =
            it.facts.after.replicaSets[it.resized.replicaSet].podTemplate->labels;
        return fmt::format(
            "Its Pods carry the label pod-template-hash={}. The main image is the same, so "
            "that label is what tells them from the old ones.",
            labels.at(templateHashLabel));
    }
    if (it.isNewSet && bounds.surge > 0) {
        const std::string rounding =
            roundingText(it.object.maxSurge, bounds.replicas, bounds.surge, "up");
        return fmt::format("{}maxSurge allows {} over the {} that you asked for, so new Pods can "
                           "start before any old one stops.",
                           rounding, counted(bounds.surge, "Pod"), numberWord(bounds.replicas));
    }
    const bool passesCeiling = counts.existing() > bounds.ceiling();
    if (passesCeiling && counts.terminating > room.grant) {
        return fmt::format("Terminating Pods pile up, because the ceiling does not count them: {} "
                           "Pods exist under a ceiling of {}, and {} of them are terminating.",
                           counts.existing(), bounds.ceiling(), counts.terminating);
    }
    if (passesCeiling && room.newWanted <= bounds.surge + bounds.unavailable) {
        return fmt::format("Terminating Pods no longer count against the ceiling, although they "
                           "still run: {} Pods now exist under a ceiling of {}.",
                           counts.existing(), bounds.ceiling());
    }
    if (it.resized.to == bounds.replicas) {
        return fmt::format("The {} ReplicaSet is now at its full size of {}. {}", it.label,
                           numberWord(bounds.replicas),
                           room.oldWanted > 0
                               ? "The rest of the old version goes as new Pods become available."
                               : "The rollout ends when every new Pod is available.");
    }
    return fmt::format("The ReplicaSets together wanted {} and may want {}. The controller always "
                       "fills that room with the new version.",
                       counted(room.oldWanted + room.newWanted, "Pod"),
                       numberWord(bounds.ceiling()));
}

Explanation explainReason(const Resizing& it, const SurgeRoom& room)
{
    const Bounds& bounds = room.bounds;
    const int wanted = room.oldWanted + room.newWanted;
    const std::string pods =
        versionPods(room.grant, room.newWanted > 0 ? "more " + it.label : it.label);
    const std::string old =
        oldLabel(it.facts.before, it.facts.before.deployments[it.facts.deployment().id]);
    const bool isCappedByReplicas = bounds.ceiling() - wanted > room.grant;
    return {
        .headline = it.isNewSet ? fmt::format("A new ReplicaSet asks for {}", pods)
                                : fmt::format("There is room under the ceiling for {}", pods),
        .why = surgeWhy(it, room),
        .arithmetic =
            {ceilingWorking(bounds),
             working("wanted",
                     fmt::format("{} {} + {} {}", room.oldWanted, old, room.newWanted, it.label),
                     wanted),
             working("may add",
                     isCappedByReplicas
                         ? fmt::format("replicas {} - {}", bounds.replicas, room.newWanted)
                         : fmt::format("{} - {}", bounds.ceiling(), wanted),
                     room.grant)},
    };
}

Explanation explainReason(const Resizing& it, const AboveFloor& surplus)
{
    const Bounds& bounds = surplus.bounds;
    const DeploymentState& deployment = it.facts.before.deployments[it.facts.deployment().id];
    const std::string fresh = newLabel(it.facts.before, deployment);
    const int available = surplus.oldAvailable + surplus.newAvailable;
    const bool isFirstCut =
        std::ranges::none_of(deployment.replicaSets,
                             [&](ReplicaSetId id) {
                                 return it.facts.before.replicaSets[id].counts.terminating > 0;
                             }) &&
        surplus.newAvailable <= 1;

    Explanation said;
    if (surplus.newAvailable == 0) {
        said.headline = fmt::format("maxUnavailable lets {} go at once", it.deletedText());
        said.why = fmt::format(
            "{}Only {} must stay available, so this does not wait for any {} Pod to be Ready.",
            roundingText(it.object.maxUnavailable, bounds.replicas, bounds.unavailable, "down"),
            counted(bounds.floor(), "Pod"), fresh);
        if (bounds.floor() == 0) {
            said.why = fmt::format("The floor is zero, so nothing has to stay available, and this "
                                   "does not wait for any {} Pod to be Ready.",
                                   fresh);
        }
    } else {
        said.headline = sentenceCase(
            fmt::format("{} {} available, so {} may go", versionPods(surplus.newAvailable, fresh),
                        agree(surplus.newAvailable, "is", "are"), it.deletedText()));
        const std::string margin =
            sentenceCase(fmt::format("{} {} available and the floor is {}.",
                                     counted(available, "Pod"), agree(available, "is", "are"),
                                     bounds.floor() == 0 ? "zero" : numberWord(bounds.floor())));
        said.why = sentences(margin, isFirstCut ? victimText(it.facts) : std::string());
        if (it.resized.to == 0) {
            said.why = fmt::format("{} The {} ReplicaSet is now down to zero.", margin, it.label);
        } else if (said.why == margin) {
            said.why += fmt::format(" The {} ReplicaSet shrinks to {}.", it.label,
                                    numberWord(it.resized.to));
        }
    }
    said.arithmetic = {
        working("available",
                fmt::format("{} {} + {} {}", surplus.oldAvailable,
                            oldLabel(it.facts.before, deployment), surplus.newAvailable, fresh),
                available),
        floorWorking(bounds),
        working("may remove", fmt::format("{} - {}", available, bounds.floor()),
                surplus.allowance)};
    return said;
}

Explanation explainReason(const Resizing& it, const UnavailableFirst& cleanup)
{
    const int count = it.deletedCount();
    const int floor = cleanup.bounds.floor();
    return {
        .headline = sentenceCase(fmt::format("{} {} not available, so {} first", it.deletedText(),
                                             agree(count, "is", "are"),
                                             agree(count, "it goes", "they go"))),
        .why = "Removing an old Pod that is not available costs nothing against the floor, so the "
               "controller clears such Pods out before it touches a healthy one.",
        .arithmetic = {floorWorking(cleanup.bounds),
                       working("wanted", "by all ReplicaSets", cleanup.allWanted),
                       working("may remove",
                               fmt::format("{} - {} - {} new unready", cleanup.allWanted, floor,
                                           cleanup.newUnavailable),
                               cleanup.allowance)},
    };
}

Explanation explainReason(const Resizing& it, const ProportionalShare& share)
{
    const int ceiling = share.bounds.ceiling();
    Explanation said{
        .headline = sentenceCase(
            fmt::format("{} {} shared out by size",
                        counted(std::abs(share.delta), share.delta > 0 ? "more Pod" : "fewer Pod"),
                        agree(std::abs(share.delta), "is", "are"))),
        .why =
            it.object.paused
                ? "A paused Deployment rolls no further, but it still keeps its ReplicaSets "
                  "filled to the ceiling, each in proportion to its size."
                : "Scaling in mid-rollout does not favour the new version, which may be broken. "
                  "Each ReplicaSet keeps its share, and the largest takes what rounding leaves."};
    for (const ReplicaSetResized* resized : it.facts.all<ReplicaSetResized>()) {
        const auto* own = std::get_if<ProportionalShare>(&resized->reason);
        if (own != nullptr && said.arithmetic.size() < 4) {
            const int fair =
                static_cast<int>(std::lround(1.0 * resized->from * ceiling / own->formerCeiling));
            const std::string rest =
                resized->to == fair ? "" : fmt::format(", {:+}", resized->to - fair);
            said.arithmetic.push_back(working(
                it.facts.after.replicaSets[resized->replicaSet].version.label,
                fmt::format("{} × {} / {}{}", resized->from, ceiling, own->formerCeiling, rest),
                resized->to));
        }
    }
    return said;
}

Explanation explainReason(const Resizing& it, PlainResize reason)
{
    const int replicas = it.object.replicas;
    switch (reason) {
    case PlainResize::RecreateDown:
        return {.headline = fmt::format("Recreate first stops {}{}", it.deletedText(),
                                        agree(it.deletedCount(), "", ", all at once")),
                .why =
                    "It never runs two versions together, so no new Pod may start until the last "
                    "old one has gone. Until a new one is Ready, nobody serves.",
                .isHarm = true};
    case PlainResize::RecreateUp:
        return {.headline = fmt::format("With no old Pod left, Recreate starts {}",
                                        versionPods(it.growth(), it.label)),
                .why =
                    "There is no surge and no floor to keep: the new ReplicaSet goes straight to "
                    "its full size."};
    case PlainResize::NewIsFull:
        return {.headline =
                    fmt::format("The new version is complete, so {} can go", it.deletedText()),
                .why = fmt::format("The new ReplicaSet already has {} available, which is all that "
                                   "the Deployment now wants.",
                                   counted(replicas, "Pod"))};
    case PlainResize::FollowsReplicas: break;
    }
    const bool grows = it.growth() > 0;
    return {
        .headline =
            grows
                ? fmt::format("The {} ReplicaSet adds {}", it.label, counted(it.growth(), "Pod"))
                : fmt::format("The {} ReplicaSet drops {}", it.label, counted(-it.growth(), "Pod")),
        .why = grows ? "It uses the template that it already has. Scaling is no rollout, so "
                       "maxSurge plays no part."
                     : sentences("Scaling is no rollout, so maxUnavailable does not hold it back.",
                                 victimText(it.facts)),
        .arithmetic = {working("replicas", "", replicas), working("had", "", it.resized.from),
                       working(grows ? "to add" : "to remove",
                               fmt::format("{} - {}", std::max(replicas, it.resized.from),
                                           std::min(replicas, it.resized.from)),
                               std::abs(it.growth()))},
    };
}

Explanation explainEmptySet(const StepFacts& facts, const ReplicaSet& replicaSet)
{
    const Deployment& object = *facts.deployment().object;
    const Bounds bounds = object.bounds();
    const std::string headline =
        fmt::format("A ReplicaSet is made for {}, with no Pod yet", replicaSet.version.label);
    if (bounds.replicas == 0) {
        return {.headline = headline,
                .why = "The Deployment wants no replicas, so it stays empty."};
    }
    int wanted = 0;
    for (const ReplicaSetId id : facts.deployment().replicaSets) {
        wanted += facts.after.replicaSets[id].desired;
    }
    return {.headline = headline,
            .why = "The old Pods already reach the ceiling, so one of them has to go before a new "
                   "one may start.",
            .arithmetic = {ceilingWorking(bounds), working("wanted", "by old ReplicaSets", wanted),
                           working("may add", fmt::format("{} - {}", bounds.ceiling(), wanted),
                                   std::max(bounds.ceiling() - wanted, 0))},
            .field = deploymentField(object, {"spec", "strategy", "rollingUpdate", "maxSurge"})};
}

} // namespace

Explanation explainResize(const StepFacts& facts)
{
    const auto* created = facts.subject.as<ReplicaSetCreated>();
    const Event* decision = created != nullptr ? &facts.subject + 1 : &facts.subject;
    if (decision > &facts.events.back() || decision->as<ReplicaSetResized>() == nullptr) {
        return explainEmptySet(facts, *created->replicaSet);
    }
    const auto& resized = *decision->as<ReplicaSetResized>();
    const Resizing it{facts, resized, *facts.deployment().object,
                      facts.after.replicaSets[resized.replicaSet].version.label,
                      created != nullptr};
    Explanation said =
        std::visit([&](const auto& reason) { return explainReason(it, reason); }, resized.reason);
    said.field = decidingField(*decision, facts.after);
    return said;
}

} // namespace rollscope::explanation
