#include "model/explanation/wording/capacity_words.h"

#include "model/base/yaml/print.h"
#include "model/kubernetes/api/metadata.h"
#include "model/kubernetes/cluster/quota.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope::explanation {
namespace {

std::string unusableReasonText(const UnusableCapacity& part)
{
    switch (part.why) {
    case UnusableReason::Fragmented: return "scattered in pieces too small for a Pod";
    case UnusableReason::OtherLabel:
        return part.detail.empty()
                   ? "on nodes that the Pod does not select"
                   : fmt::format("on {} nodes, which the Pod does not select", part.detail);
    case UnusableReason::OtherProfile:
        return fmt::format("of another profile, the {}", resourceNoun(part.detail));
    case UnusableReason::Tainted: return fmt::format("on nodes with the taint {}", part.detail);
    case UnusableReason::Cordoned: return "on cordoned nodes";
    case UnusableReason::NodeLost: return "on lost nodes";
    case UnusableReason::ShortOfOther:
        return fmt::format("on nodes with no {} left", resourceNoun(part.detail));
    case UnusableReason::KeptApart: return "on nodes that the Pod's placement rules exclude";
    case UnusableReason::OverQuota: return fmt::format("beyond the quota {}", part.detail);
    }
    return {};
}

std::string surgeLabel(const WorkloadObject& workload)
{
    if (!workload.rollingUpdate()) {
        return fmt::format("{} has no surge",
                           hasBounds(workload) ? workload.strategyType() : workload.kind());
    }
    return fmt::format("maxSurge {}{}", workload.rollingUpdate()->maxSurge.text(),
                       workload.rollingUpdate()->maxSurge.isPercent ? ", rounded up" : "");
}

std::string lackOfRoomText(const CapacityCheck& check)
{
    if (!check.roomAtEnd) {
        return "no node fits a new Pod";
    }
    const FreeCapacity& room = *check.roomAtEnd;
    const std::string needs = "a new Pod needs " + amountText(room.resource, room.each);
    if (room.nominal == 0) {
        return needs + " and none is free";
    }
    return room.unusable.empty() ? "no node fits a new Pod"
                                 : fmt::format("{}, and what is free cannot be used ({})", needs,
                                               unusableCapacityText(room));
}

/// How much of the resource the new Pods lack even after every old Pod is gone.
Amount shortfallAfterRollout(const CapacityCheck& check)
{
    const std::optional<FreeCapacity>& room = check.budget.room;
    return room ? room->each * check.workload->replicas - room->usable : 0;
}

/// `held` describes the old Pods. It is appended only if they can be what uses up the quota.
std::string creationRefusalText(const CapacityCheck& check, const std::string& held)
{
    const CreationRefusal* refusal = check.refusal.get();
    if (refusal == nullptr) {
        return "a quota refuses the new Pod" + held;
    }
    if (std::ranges::count(refusal->exceeded, replicaSetCountKey, &CreationRefusal::Excess::key) >
        0) {
        return fmt::format("the {} allows no more ReplicaSets.", refusal->source());
    }
    if (!refusal->violations.empty()) {
        return fmt::format("the {} refuses the new Pod ({}).", refusal->source(),
                           refusal->violations.front());
    }
    if (!refusal->unspecified.empty()) {
        return fmt::format("the {} refuses the new Pod, which must set {}.", refusal->source(),
                           refusal->unspecified.front());
    }
    return "a quota refuses the new Pod" + held;
}

std::string stallReasonText(const CapacityCheck& check)
{
    const WorkloadObject& workload = *check.workload;
    const Budget& budget = check.budget;
    std::string held = ".";
    if (const Amount lack = shortfallAfterRollout(check); lack > 0) {
        held = fmt::format(". No strategy helps: the {} alone are {} short.",
                           workload.isScalable() ? "replicas" : "new Pods",
                           amountText(budget.resource, lack));
    } else if (check.hasOldPodsLeft && !workload.hasReplicaSets()) {
        held =
            workload.bounds().surge > 0 ? ", while maxSurge keeps the old Pod on its node." : ".";
    } else if (check.hasOldPodsLeft) {
        held = fmt::format(", while maxUnavailable {} lets no {}old Pod stop.",
                           workload.bounds().unavailable,
                           workload.bounds().unavailable > 0 ? "other " : "");
    }
    const std::string stuck =
        check.hasRelease ? "It never completes: " : "Not all of its Pods run: ";
    switch (check.stallReason) {
    case StallReason::Room: return stuck + lackOfRoomText(check) + held;
    case StallReason::Quota: return stuck + creationRefusalText(check, held);
    case StallReason::Volume: return stuck + "a new Pod waits for an old one's volume" + held;
    case StallReason::Lock: return stuck + "a new Pod waits for an old one's lock" + held;
    case StallReason::NeverReady: return stuck + "its new Pods do not become Ready.";
    case StallReason::OldPods: return stuck + "Recreate waits for old Pods that do not exit.";
    case StallReason::None: break;
    }
    return stuck + "it makes no progress.";
}

/// How the release fails, or else its downtime. Empty if there is neither.
std::string failureText(const CapacityCheck& check)
{
    switch (check.failure()) {
    case ReleaseFailure::Refused: return "The release is refused, so nothing rolls out.";
    case ReleaseFailure::Stalls: return stallReasonText(check);
    case ReleaseFailure::EndsDown: return "It ends down: no request can be answered.";
    case ReleaseFailure::Paused:
        return check.workload->hasReplicaSets()
                   ? "The rollout is left paused."
                   : "Its updateStrategy leaves some Pods as they are.";
    case ReleaseFailure::Unfinished: return "The scenario ends before the rollout does.";
    case ReleaseFailure::PassesDeadline:
        return "It passes its progress deadline: raise progressDeadlineSeconds.";
    case ReleaseFailure::None: break;
    }
    if (!check.hasRelease) {
        return "The Pod template does not change, so no rollout was tried.";
    }
    const Duration downtime = check.figures.downtime;
    return downtime > 0s ? fmt::format("It is down for {}.", durationText(downtime)) : "";
}

std::string noVerdictText(const CapacityCheck& check)
{
    std::vector<std::string> sentences;
    if (const std::vector<Note>& notes = check.decisiveNotes; !notes.empty()) {
        sentences.push_back(notes.front().message());
        if (notes.size() > 1) {
            sentences.push_back(sentenceCase(counted(std::ssize(notes) - 1, "more note")) +
                                " could also change the result.");
        }
    }
    if (!check.budget.room) {
        sentences.push_back(
            fmt::format("The cluster was made to fit, so capacity was not checked. For a verdict, "
                        "{}add a file of your nodes from `kubectl get nodes -o yaml`.",
                        isExtendedResource(check.budget.resource)
                            ? "say how many GPUs you have with --gpus N, or "
                            : ""));
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

/// "It completes in 32 min"
std::string completionText(const CapacityCheck& check)
{
    if (!check.figures.duration) {
        return check.hasRelease ? "It goes ahead" : "It runs";
    }
    const std::string takes = durationText(*check.figures.duration);
    return check.rollouts > 1
               ? fmt::format("Its {} take {}", counted(check.rollouts, "rollout"), takes)
               : "It completes in " + takes;
}

std::string waitingText(const CapacityCheck& check)
{
    const PodWaits& waits = check.waits;
    if (!waits.any()) {
        return completionText(check) + ", but Pods of another workload wait for room.";
    }
    if (waits.pods == 0) {
        return completionText(check) +
               ", but a quota holds new Pods back until old ones have exited.";
    }
    if (waits.stillPending > 0) {
        return fmt::format("{}, but {} still {} for room when the run ends.", completionText(check),
                           counted(waits.stillPending, "Pod"),
                           agree(waits.stillPending, "waits", "wait"));
    }
    return fmt::format("{}, but {} {} {} for room.", completionText(check),
                       counted(waits.pods, "Pod"), agree(waits.pods, "waits", "wait up to"),
                       durationText(waits.longest));
}

std::string tightText(const CapacityCheck& check)
{
    const Budget& budget = check.budget;
    if (!check.hasRelease) {
        return fmt::format("It is {} short.", amountText(budget.resource, budget.shortfall()));
    }
    const std::string noWait = completionText(check) + " and no Pod has to wait";
    if (check.workload->recreates()) {
        return noWait +
               ": under Recreate, the terminating Pods are gone before the new ones start.";
    }
    return noWait + ", but there is too little room for " +
           (check.workload->isScalable() ? "the recovery margin." : "the whole budget.");
}

std::string fitsText(const Budget& budget)
{
    if (budget.shortfall() == 0) {
        return budget.recoveryPods > 0 ? "It fits exactly, margin included." : "It fits exactly.";
    }
    return fmt::format("It fits, with {} to spare.",
                       amountText(budget.resource, -budget.shortfall()));
}

/// Suggests more of whatever is the limit: the resource, the quota or the number of nodes.
std::string moreRoomText(const CapacityCheck& check, const FreeCapacity& room)
{
    const auto podsIn = [&](Amount amount) { return (amount + room.each - 1) / room.each; };
    const auto isLimitedBy = [&](UnusableReason why) {
        return std::ranges::count(room.unusable, why, &UnusableCapacity::why) > 0;
    };
    const bool isQuota = isLimitedBy(UnusableReason::OverQuota);
    if (!isQuota && !check.workload->isScalable()) {
        return fmt::format("keeping {} free for a new Pod on every node",
                           amountText(room.resource, room.each));
    }
    const bool isInPods = isQuota || isLimitedBy(UnusableReason::KeptApart);
    const auto more = [&](Amount amount) {
        return isInPods ? counted(podsIn(amount), "more Pod")
                        : amountText(room.resource, podsIn(amount) * room.each);
    };
    const Budget& budget = check.budget;
    // The least that ends the deadlock, or the wait.
    Amount enough = check.waits.any() ? budget.shortfall() - budget.recovery() : 0;
    if (isDeadlock(check.stallReason)) {
        enough = minReadyAllowed(*check.workload) < check.workload->replicas
                     ? shortfallAfterRollout(check)
                     : budget.steady + room.each - room.usable;
    }
    const bool hasLesser = enough > 0 && podsIn(enough) < podsIn(budget.shortfall());
    const std::string least = more(hasLesser ? enough : budget.shortfall());
    std::string text = fmt::format("adding {} that its Pods can use", least);
    if (isInPods) {
        text = (isQuota ? "a quota that allows " : "other nodes for ") + least;
    }
    return hasLesser ? fmt::format("{} ({} for the whole budget)", text, more(budget.shortfall()))
                     : text;
}

std::string costOf(const SweepCell& cell)
{
    if (cell.figures.downAtEnd) {
        return "ends down";
    }
    if (cell.figures.downtime > 0s) {
        return "is down for " + durationText(cell.figures.downtime);
    }
    return fmt::format("keeps {} Ready", cell.figures.minReady);
}

/// A cell's bounds, with the deadline that they need.
std::string settingsText(const SweepCell& cell)
{
    const std::string bounds = boundsText(cell.bounds);
    if (cell.raisedDeadline) {
        return fmt::format("{}, with progressDeadlineSeconds raised to {}", bounds,
                           toSeconds(*cell.raisedDeadline));
    }
    return cell.figures.deadlineExceeded ? bounds + ", with a longer progressDeadlineSeconds"
                                         : bounds;
}

bool hasDowntime(const SweepCell& cell)
{
    return cell.figures.downAtEnd || cell.figures.downtime > 0s;
}

/// Other bounds that end a deadlock or avoid every wait; empty if there are none.
std::string otherBoundsText(const CapacityCheck& check, const BoundsSweep& sweep)
{
    const std::string& resource = check.budget.resource;
    if (isDeadlock(check.stallReason)) {
        const SweepCell* cell = sweep.safest(resource);
        return cell == nullptr ? ""
                               : fmt::format("{}, which {}", settingsText(*cell), costOf(*cell));
    }
    const SweepCell* cell = sweep.bestWithoutWaits(minReadyAllowed(*check.workload), resource);
    if (cell == nullptr || !check.waits.any()) {
        return {};
    }
    return fmt::format("{}, which takes {}{}", settingsText(*cell),
                       durationText(cell->figures.duration.value_or(0s)),
                       hasDowntime(*cell) ? " and " + costOf(*cell) : "");
}

/// With a leading space; empty if no Pod was preempted.
std::string preemptionText(int pods)
{
    return pods == 0 ? std::string()
                     : fmt::format(
                           " The scheduler preempts {} of its Pods, whatever maxUnavailable says.",
                           numberWord(pods));
}

/// With a leading space; empty if no node was added.
std::string addedNodesText(const AddedNodes& added)
{
    return added.count == 0
               ? std::string()
               : fmt::format(" Node groups add {}, which is {:.1f} extra node-minutes by the end "
                             "of the run.",
                             counted(added.count, "node"), toSeconds(added.nodeTime) / 60);
}

} // namespace

std::string resourceTitle(std::string_view resource)
{
    const std::string noun = resourceNoun(resource);
    const bool isCounted = resource == podsResource || isExtendedResource(resource);
    if (isCounted) {
        return noun == resource ? noun : noun + 's';
    }
    return sentenceCase(noun);
}

std::array<BudgetTerm, 4> budgetTerms(const CapacityCheck& check)
{
    const Budget& budget = check.budget;
    return {{{check.workload->isScalable() ? "Steady replicas" : "Steady Pods", budget.steady},
             {surgeLabel(*check.workload), budget.surge},
             {"Terminating at once", budget.terminating},
             {"Recovery margin", budget.recovery()}}};
}

CommonUnit unitOf(const Budget& budget)
{
    return {budget.resource,
            {budget.steady, budget.surge, budget.terminating, budget.largerPod,
             budget.room ? budget.room->usable : 0}};
}

std::string budgetText(const Budget& budget)
{
    const CommonUnit unit = unitOf(budget);
    const bool isCounted = unit.quantity(budget.needed()) == unit.number(budget.needed());
    const std::string needs = fmt::format(
        "It needs {} + {} + {} + {} = {}", unit.number(budget.steady), unit.number(budget.surge),
        unit.number(budget.terminating), unit.number(budget.recovery()),
        isCounted ? amountText(budget.resource, budget.needed())
                  : unit.quantity(budget.needed()) + " of " + resourceNoun(budget.resource));
    if (!budget.room) {
        return needs + '.';
    }
    return fmt::format("{}, and {} {} schedulable.", needs, unit.quantity(budget.room->usable),
                       isCounted ? agree(budget.room->usable, "is", "are") : "is");
}

std::string verdictLabel(const CapacityCheck& check)
{
    const std::optional<Verdict> verdict = check.verdict();
    if (!verdict) {
        return "no verdict";
    }
    std::string name(verdictName(*verdict));
    if (check.failsDueToOtherWorkload()) {
        return name;
    }
    const std::string joint = name + (verdict == Verdict::Waits ? ", and " : ", but ");
    switch (check.failure()) {
    case ReleaseFailure::EndsDown: return joint + "ends down";
    case ReleaseFailure::Paused: return joint + "is paused";
    case ReleaseFailure::Unfinished: return joint + "is not done";
    case ReleaseFailure::PassesDeadline: return joint + "is overdue";
    case ReleaseFailure::None:
    case ReleaseFailure::Refused:
    case ReleaseFailure::Stalls: break;
    }
    return name;
}

std::string verdictText(const CapacityCheck& check)
{
    const std::optional<Verdict> verdict = check.verdict();
    std::string failure = failureText(check);
    if (!verdict) {
        const bool fails = isCertainProblem(check.failure(), check.decisiveNotes);
        return (fails ? failure + ' ' : "") + noVerdictText(check);
    }
    const std::string rest = preemptionText(check.preemptedPods) +
                             addedNodesText(check.addedNodes) +
                             (failure.empty() ? failure : ' ' + failure);
    if (check.failsDueToOtherWorkload()) {
        return fmt::format("This {} goes ahead, but {}.{}", check.workload->kind(),
                           verdict == Verdict::Refused ? "a part of the release is refused"
                                                       : "the release as a whole never completes",
                           rest);
    }
    switch (*verdict) {
    case Verdict::Fits: return fitsText(check.budget) + rest;
    case Verdict::Tight: return tightText(check) + rest;
    case Verdict::Waits: return waitingText(check) + rest;
    case Verdict::Deadlocks:
    case Verdict::Refused: break;
    }
    return failure;
}

std::string remedyText(const CapacityCheck& check, const BoundsSweep* sweep)
{
    const std::optional<Verdict> verdict = check.verdict();
    const bool isAboutRoom = verdict == Verdict::Tight ||
                             (verdict == Verdict::Waits && check.waits.any()) ||
                             (verdict == Verdict::Deadlocks && isDeadlock(check.stallReason));
    if (!isAboutRoom) {
        return {};
    }
    std::vector<std::string> ways;
    if (std::string bounds = sweep != nullptr ? otherBoundsText(check, *sweep) : "";
        !bounds.empty()) {
        ways.push_back(std::move(bounds));
    }
    const bool roomHelps =
        verdict == Verdict::Deadlocks
            ? check.stallReason == StallReason::Room || check.stallReason == StallReason::Quota
            : verdict == Verdict::Waits || !check.workload->recreates();
    if (roomHelps && check.budget.shortfall() > 0) {
        ways.push_back(moreRoomText(check, *check.budget.room));
        if (check.deadlineWithMoreRoom) {
            ways.back() += fmt::format(", with progressDeadlineSeconds raised to {}",
                                       toSeconds(*check.deadlineWithMoreRoom));
        }
    }
    std::string_view goal = "What would work";
    if (verdict != Verdict::Deadlocks) {
        goal = verdict == Verdict::Waits ? "What would avoid the wait" : "What would cover it";
    }
    return ways.empty() ? "" : fmt::format("{}: {}.", goal, fmt::join(ways, "; or "));
}

std::string freeCapacityLabel(const FreeCapacity& room)
{
    const CommonUnit unit(room.resource, {room.nominal, room.usable});
    return fmt::format("{} free, {} usable", unit.quantity(room.nominal),
                       unit.quantity(room.usable));
}

std::string unusableCapacityText(const FreeCapacity& room)
{
    constexpr std::size_t most = 3;
    std::vector<std::string> parts;
    parts.reserve(room.unusable.size());
    for (const UnusableCapacity& part : room.unusable) {
        parts.push_back(fmt::format("{} {}",
                                    CommonUnit(room.resource, {part.amount}).quantity(part.amount),
                                    unusableReasonText(part)));
    }
    if (parts.size() > most) {
        parts.resize(most);
        parts.emplace_back("and more");
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

std::string boundsText(const Bounds& bounds)
{
    return fmt::format("maxSurge {}, maxUnavailable {}", bounds.surge, bounds.unavailable);
}

CommonUnit peakUnit(const BoundsSweep& sweep, const std::string& resource)
{
    std::vector<Amount> peaks;
    peaks.reserve(sweep.cells.size());
    for (const SweepCell& cell : sweep.cells) {
        peaks.push_back(cell.peakDemand(resource));
    }
    return {resource, peaks};
}

std::string sweepFailureLabel(const SweepCell& cell)
{
    if (!cell.wasPlayed) {
        return "too long";
    }
    if (cell.completes()) {
        return {};
    }
    if (isDeadlock(cell.stallReason)) {
        return "deadlock";
    }
    if (cell.figures.outcome == Outcome::Running) {
        return "not done";
    }
    return cell.figures.outcome == Outcome::Complete
               ? "no rollout"
               : std::string(outcomeName(cell.figures.outcome));
}

std::string sweepCellText(const SweepCell& cell, std::string_view resource)
{
    if (!cell.wasPlayed) {
        return "is too long to simulate";
    }
    std::string ends = isDeadlock(cell.stallReason) ? "deadlocks" : "completes no rollout";
    if (cell.figures.duration) {
        ends = "takes " + durationText(*cell.figures.duration) +
               (cell.figures.deadlineExceeded ? ", passes the progress deadline" : "");
    }
    return fmt::format("{}, {} and asks for up to {}", ends, costOf(cell),
                       amountText(resource, cell.peakDemand(resource)));
}

std::string bestSettingsText(const BoundsSweep& sweep, int fewestReady, std::string_view resource)
{
    const auto named = [](const SweepCell& cell) {
        return settingsText(cell) + (hasDowntime(cell) ? ", which " + costOf(cell) : "");
    };
    if (const SweepCell* best = sweep.best(fewestReady, resource)) {
        return fmt::format("Best with at least {} Ready: {}.", fewestReady, named(*best));
    }
    if (const SweepCell* safest = sweep.safest(resource)) {
        return fmt::format("None completes with {} Ready. The nearest is {}.", fewestReady,
                           named(*safest));
    }
    return "No rollout completes under any of these settings.";
}

std::string bestFiguresText(const SweepCell& cell, std::string_view resource)
{
    return fmt::format("It takes {}{} and asks for up to {}.",
                       durationText(cell.figures.duration.value_or(0s)),
                       hasDowntime(cell) ? "" : ", " + costOf(cell),
                       amountText(resource, cell.peakDemand(resource)));
}

std::string sweepScopeText(const CapacityCheck& check)
{
    return check.rollouts > 1
               ? fmt::format("Times run from the first of {} to the end of the last.",
                             counted(check.rollouts, "rollout"))
               : "";
}

std::string patchCommand(const WorkloadObject& workload, const SweepCell& cell)
{
    return fmt::format("kubectl patch {}{} -p '{}'", workload.reference(),
                       namespaceFlag(workload.meta.namespaceName),
                       canonicalJson(boundsPatch(workload, cell.bounds, cell.raisedDeadline)));
}

} // namespace rollscope::explanation
