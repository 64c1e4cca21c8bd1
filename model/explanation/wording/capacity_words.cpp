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
    if (workload.recreates()) {
        return "Recreate has no surge";
    }
    return fmt::format("maxSurge {}{}", workload.rollingUpdate()->maxSurge.text(),
                       workload.rollingUpdate()->maxSurge.isPercent ? ", rounded up" : "");
}

std::string lackOfRoomText(const CapacityCheck& preflight)
{
    if (!preflight.roomAtEnd) {
        return "no node fits a new Pod";
    }
    const FreeCapacity& room = *preflight.roomAtEnd;
    const std::string needs = "a new Pod needs " + amountText(room.resource, room.each);
    if (room.nominal == 0) {
        return needs + " and none is free";
    }
    return room.unusable.empty() ? "no node fits a new Pod"
                                 : fmt::format("{}, and what is free cannot be used ({})", needs,
                                               unusableCapacityText(room));
}

/// How much of the resource the new Pods lack even after every old Pod is gone.
Amount shortfallAfterRollout(const CapacityCheck& preflight)
{
    const std::optional<FreeCapacity>& room = preflight.budget.room;
    return room ? room->each * preflight.workload->replicas - room->usable : 0;
}

/// `held` describes the old Pods. It is appended only if they can be what uses up the quota.
std::string creationRefusalText(const CapacityCheck& preflight, const std::string& held)
{
    const CreationRefusal* refusal = preflight.refusal.get();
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

std::string stallReasonText(const CapacityCheck& preflight)
{
    const WorkloadObject& workload = *preflight.workload;
    const Budget& budget = preflight.budget;
    std::string held = ".";
    if (const Amount lack = shortfallAfterRollout(preflight); lack > 0) {
        held = fmt::format(". No strategy helps: the replicas alone are {} short.",
                           amountText(budget.resource, lack));
    } else if (preflight.hasOldPodsLeft) {
        held = fmt::format(", while maxUnavailable {} lets no {}old Pod stop.",
                           workload.bounds().unavailable,
                           workload.bounds().unavailable > 0 ? "other " : "");
    }
    const std::string stuck =
        preflight.hasRelease ? "It never completes: " : "Not all of its Pods run: ";
    switch (preflight.stallReason) {
    case StallReason::Room: return stuck + lackOfRoomText(preflight) + held;
    case StallReason::Quota: return stuck + creationRefusalText(preflight, held);
    case StallReason::Volume: return stuck + "a new Pod waits for an old one's volume" + held;
    case StallReason::Lock: return stuck + "a new Pod waits for an old one's lock" + held;
    case StallReason::NeverReady: return stuck + "its new Pods do not become Ready.";
    case StallReason::OldPods: return stuck + "Recreate waits for old Pods that do not exit.";
    case StallReason::None: break;
    }
    return stuck + "it makes no progress.";
}

/// How the release fails, or else its downtime. Empty if there is neither.
std::string failureText(const CapacityCheck& preflight)
{
    switch (preflight.failure()) {
    case ReleaseFailure::Refused: return "The release is refused, so nothing rolls out.";
    case ReleaseFailure::Stalls: return stallReasonText(preflight);
    case ReleaseFailure::EndsDown: return "It ends down: no request can be answered.";
    case ReleaseFailure::Paused: return "The rollout is left paused.";
    case ReleaseFailure::Unfinished: return "The scenario ends before the rollout does.";
    case ReleaseFailure::PassesDeadline:
        return "It passes its progress deadline: raise progressDeadlineSeconds.";
    case ReleaseFailure::None: break;
    }
    if (!preflight.hasRelease) {
        return "The Pod template does not change, so no rollout was tried.";
    }
    const Duration downtime = preflight.figures.downtime;
    return downtime > 0s ? fmt::format("It is down for {}.", durationText(downtime)) : "";
}

std::string noVerdictText(const CapacityCheck& preflight)
{
    std::vector<std::string> sentences;
    if (const std::vector<Note>& notes = preflight.decisiveNotes; !notes.empty()) {
        sentences.push_back(notes.front().message());
        if (notes.size() > 1) {
            sentences.push_back(sentenceCase(counted(std::ssize(notes) - 1, "more note")) +
                                " could also change the result.");
        }
    }
    if (!preflight.budget.room) {
        sentences.push_back(
            fmt::format("The cluster was made to fit, so capacity was not checked. For a verdict, "
                        "{}add a file of your nodes from `kubectl get nodes -o yaml`.",
                        isExtendedResource(preflight.budget.resource)
                            ? "say how many GPUs you have with --gpus N, or "
                            : ""));
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

/// "It completes in 32 min"
std::string completionText(const CapacityCheck& preflight)
{
    if (!preflight.figures.duration) {
        return preflight.hasRelease ? "It goes ahead" : "It runs";
    }
    const std::string takes = durationText(*preflight.figures.duration);
    return preflight.rollouts > 1
               ? fmt::format("Its {} take {}", counted(preflight.rollouts, "rollout"), takes)
               : "It completes in " + takes;
}

std::string waitingText(const CapacityCheck& preflight)
{
    const Waits& waits = preflight.waits;
    if (!waits.any()) {
        return completionText(preflight) + ", but Pods of another Deployment wait for room.";
    }
    if (waits.pods == 0) {
        return completionText(preflight) +
               ", but a quota holds new Pods back until old ones have exited.";
    }
    return fmt::format("{}, but {} {} {} for room.", completionText(preflight),
                       counted(waits.pods, "Pod"), agree(waits.pods, "waits", "wait up to"),
                       durationText(waits.longest));
}

std::string tightText(const CapacityCheck& preflight)
{
    const Budget& budget = preflight.budget;
    if (!preflight.hasRelease) {
        return fmt::format("It is {} short.", amountText(budget.resource, budget.shortfall()));
    }
    const std::string noWait = completionText(preflight) + " and no Pod has to wait";
    if (preflight.workload->recreates()) {
        return noWait +
               ": under Recreate, the terminating Pods are gone before the new ones start.";
    }
    return noWait + ", but there is too little room for the recovery margin.";
}

std::string fitsText(const Budget& budget)
{
    return budget.shortfall() == 0 ? "It fits exactly, margin included."
                                   : fmt::format("It fits, with {} to spare.",
                                                 amountText(budget.resource, -budget.shortfall()));
}

/// Suggests more of whatever is the limit: the resource, the quota or the number of nodes.
std::string moreRoomText(const CapacityCheck& preflight, const FreeCapacity& room)
{
    const auto podsIn = [&](Amount amount) { return (amount + room.each - 1) / room.each; };
    const auto isLimitedBy = [&](UnusableReason why) {
        return std::ranges::count(room.unusable, why, &UnusableCapacity::why) > 0;
    };
    const bool isQuota = isLimitedBy(UnusableReason::OverQuota);
    const bool isInPods = isQuota || isLimitedBy(UnusableReason::KeptApart);
    const auto more = [&](Amount amount) {
        return isInPods ? counted(podsIn(amount), "more Pod")
                        : amountText(room.resource, podsIn(amount) * room.each);
    };
    const Budget& budget = preflight.budget;
    // The least that ends the deadlock, or the wait.
    Amount enough = preflight.waits.any() ? budget.shortfall() - budget.recovery() : 0;
    if (isDeadlock(preflight.stallReason)) {
        enough = minReadyAllowed(*preflight.workload) < preflight.workload->replicas
                     ? shortfallAfterRollout(preflight)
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
std::string otherBoundsText(const CapacityCheck& preflight, const BoundsSweep& sweep)
{
    const std::string& resource = preflight.budget.resource;
    if (isDeadlock(preflight.stallReason)) {
        const SweepCell* cell = sweep.safest(resource);
        return cell == nullptr ? ""
                               : fmt::format("{}, which {}", settingsText(*cell), costOf(*cell));
    }
    const SweepCell* cell = sweep.bestWithoutWaits(minReadyAllowed(*preflight.workload), resource);
    if (cell == nullptr || !preflight.waits.any()) {
        return {};
    }
    return fmt::format("{}, which takes {}{}", settingsText(*cell),
                       durationText(cell->figures.duration.value_or(0s)),
                       hasDowntime(*cell) ? " and " + costOf(*cell) : "");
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

std::array<BudgetTerm, 4> budgetTerms(const CapacityCheck& preflight)
{
    const Budget& budget = preflight.budget;
    return {{{"Steady replicas", budget.steady},
             {surgeLabel(*preflight.workload), budget.surge},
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

std::string verdictLabel(const CapacityCheck& preflight)
{
    const std::optional<Verdict> verdict = preflight.verdict();
    if (!verdict) {
        return "no verdict";
    }
    std::string name(verdictName(*verdict));
    if (preflight.failsElsewhere()) {
        return name;
    }
    const std::string joint = name + (verdict == Verdict::Waits ? ", and " : ", but ");
    switch (preflight.failure()) {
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

std::string verdictText(const CapacityCheck& preflight)
{
    const std::optional<Verdict> verdict = preflight.verdict();
    std::string failure = failureText(preflight);
    if (!verdict) {
        const bool fails = isCertainProblem(preflight.failure(), preflight.decisiveNotes);
        return (fails ? failure + ' ' : "") + noVerdictText(preflight);
    }
    const std::string rest = failure.empty() ? failure : ' ' + failure;
    if (preflight.failsElsewhere()) {
        return fmt::format("This Deployment goes ahead, but {}.{}",
                           verdict == Verdict::Refused ? "a part of the release is refused"
                                                       : "the release as a whole never completes",
                           rest);
    }
    switch (*verdict) {
    case Verdict::Fits: return fitsText(preflight.budget) + rest;
    case Verdict::Tight: return tightText(preflight) + rest;
    case Verdict::Waits: return waitingText(preflight) + rest;
    case Verdict::Deadlocks:
    case Verdict::Refused: break;
    }
    return failure;
}

std::string remedyText(const CapacityCheck& preflight, const BoundsSweep* sweep)
{
    const std::optional<Verdict> verdict = preflight.verdict();
    const bool isAboutRoom = verdict == Verdict::Tight ||
                             (verdict == Verdict::Waits && preflight.waits.any()) ||
                             (verdict == Verdict::Deadlocks && isDeadlock(preflight.stallReason));
    if (!isAboutRoom) {
        return {};
    }
    std::vector<std::string> ways;
    if (std::string bounds = sweep != nullptr ? otherBoundsText(preflight, *sweep) : "";
        !bounds.empty()) {
        ways.push_back(std::move(bounds));
    }
    const bool roomHelps = verdict == Verdict::Deadlocks
                               ? preflight.stallReason == StallReason::Room ||
                                     preflight.stallReason == StallReason::Quota
                               : verdict == Verdict::Waits || !preflight.workload->recreates();
    if (roomHelps && preflight.budget.shortfall() > 0) {
        ways.push_back(moreRoomText(preflight, *preflight.budget.room));
        if (preflight.deadlineWithMoreRoom) {
            ways.back() += fmt::format(", with progressDeadlineSeconds raised to {}",
                                       toSeconds(*preflight.deadlineWithMoreRoom));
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

std::string sweepScopeText(const CapacityCheck& preflight)
{
    return preflight.rollouts > 1
               ? fmt::format("Times run from the first of {} to the end of the last.",
                             counted(preflight.rollouts, "rollout"))
               : "";
}

std::string patchCommand(const WorkloadObject& workload, const SweepCell& cell)
{
    return fmt::format("kubectl patch deployment/{}{} -p '{}'", workload.meta.name,
                       namespaceFlag(workload.meta.namespaceName),
                       canonicalJson(boundsPatch(cell.bounds, cell.raisedDeadline)));
}

} // namespace rollscope::explanation
