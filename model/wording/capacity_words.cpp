#include "model/wording/capacity_words.h"

#include "model/api/namespaces.h"
#include "model/source/print.h"
#include "model/wording/durations.h"
#include "model/wording/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace rollscope {
namespace {

std::string strandingPhrase(const StrandedRoom& part)
{
    switch (part.why) {
    case Stranding::Scattered: return "scattered in pieces too small for a Pod";
    case Stranding::OtherLabel:
        return part.detail.empty()
                   ? "on nodes that the Pod does not select"
                   : fmt::format("on {} nodes, which the Pod does not select", part.detail);
    case Stranding::OtherProfile:
        return fmt::format("of another profile, the {}", resourceNoun(part.detail));
    case Stranding::Tainted: return fmt::format("behind the taint {}", part.detail);
    case Stranding::Cordoned: return "on cordoned nodes";
    case Stranding::NodeLost: return "on lost nodes";
    case Stranding::ShortOfOther:
        return fmt::format("on nodes with no {} left", resourceNoun(part.detail));
    case Stranding::KeptApart: return "on nodes that the Pod's own rules keep it from";
    case Stranding::OverQuota: return fmt::format("beyond the quota {}", part.detail);
    }
    return {};
}

std::string surgeLabel(const Deployment& deployment)
{
    if (deployment.strategy == Strategy::Recreate) {
        return "Recreate has no surge";
    }
    return fmt::format("maxSurge {}{}", deployment.maxSurge.text(),
                       deployment.maxSurge.isPercent ? ", rounded up" : "");
}

std::string lackOfRoomText(const Preflight& preflight)
{
    if (!preflight.roomAtEnd) {
        return "no node takes a new Pod";
    }
    const FreeRoom& room = *preflight.roomAtEnd;
    const std::string needs = "a new Pod needs " + amountText(room.resource, room.each);
    if (room.nominal == 0) {
        return needs + " and none is free";
    }
    return room.stranded.empty()
               ? "no node takes a new Pod"
               : fmt::format("{}, and what is free is of no use ({})", needs, strandedText(room));
}

/// How much the new Pods lack even once every old one has gone.
Amount lackWhenSettled(const Preflight& preflight)
{
    const std::optional<FreeRoom>& room = preflight.budget.room;
    return room ? room->each * preflight.deployment->replicas - room->usable : 0;
}

std::string obstacleText(const Preflight& preflight)
{
    const Deployment& deployment = *preflight.deployment;
    const Budget& budget = preflight.budget;
    std::string held = ".";
    if (const Amount lack = lackWhenSettled(preflight); lack > 0) {
        held = fmt::format(". No strategy helps: the replicas alone are {} short.",
                           amountText(budget.resource, lack));
    } else if (preflight.hasOldPodsLeft) {
        held = fmt::format(", while maxUnavailable {} lets no {}old Pod go.",
                           deployment.bounds().unavailable,
                           deployment.bounds().unavailable > 0 ? "other " : "");
    }
    const std::string stuck =
        preflight.hasRelease ? "It never completes: " : "Not all of its Pods run: ";
    switch (preflight.obstacle) {
    case Obstacle::Room: return stuck + lackOfRoomText(preflight) + held;
    case Obstacle::Quota: return stuck + "a quota refuses the new Pod" + held;
    case Obstacle::Volume: return stuck + "a new Pod waits for an old one's volume" + held;
    case Obstacle::Lock: return stuck + "a new Pod waits for an old one's lock" + held;
    case Obstacle::NeverReady: return stuck + "its new Pods do not become Ready.";
    case Obstacle::None: break;
    }
    return {};
}

/// Why the run says nothing of how a rollout goes; empty if it does.
std::string unplayedText(const Preflight& preflight)
{
    if (!preflight.hasRelease) {
        return "That is at 0:00: the script starts no rollout, so none was tried.";
    }
    return preflight.figures.outcome == Outcome::Paused ? "The rollout is left paused." : "";
}

std::string waitingText(const Preflight& preflight)
{
    const std::optional<Duration> takes = preflight.figures.duration;
    const std::string completes =
        preflight.rollouts > 1 ? fmt::format("Its {} take ", counted(preflight.rollouts, "rollout"))
                               : "It completes in ";
    const std::string goes = takes ? completes + durationText(*takes) : "It goes ahead";
    const Waits& waits = preflight.waits;
    if (waits.pods > 0) {
        return fmt::format("{}, but {} {} {} for room.", goes, counted(waits.pods, "Pod"),
                           agree(waits.pods, "waits", "wait up to"), durationText(waits.longest));
    }
    if (waits.forQuota) {
        return goes + ", but a quota holds new Pods back until old ones have gone.";
    }
    if (preflight.deployment->strategy == Strategy::Recreate) {
        return goes + " and no Pod has to wait: under Recreate, the terminating Pods are gone "
                      "before the new ones start.";
    }
    return goes + " and no Pod has to wait, but it is short of its margin.";
}

/// More room, named for what limits it: more of a resource is no help against a quota or a rule.
std::string moreRoomText(const Preflight& preflight, const FreeRoom& room)
{
    const auto podsIn = [&](Amount amount) { return (amount + room.each - 1) / room.each; };
    const auto isLimitedBy = [&](Stranding why) {
        return std::ranges::count(room.stranded, why, &StrandedRoom::why) > 0;
    };
    const bool isQuota = isLimitedBy(Stranding::OverQuota);
    const bool isInPods = isQuota || isLimitedBy(Stranding::KeptApart);
    const auto more = [&](Amount amount) {
        return isInPods ? counted(podsIn(amount), "more Pod")
                        : amountText(room.resource, podsIn(amount) * room.each);
    };
    const Budget& budget = preflight.budget;
    const Amount toComplete = acceptedReady(*preflight.deployment) < preflight.deployment->replicas
                                  ? lackWhenSettled(preflight)
                                  : budget.steady + room.each - room.usable;
    const bool hasLesser = isDeadlock(preflight.obstacle) && toComplete > 0 &&
                           podsIn(toComplete) < podsIn(budget.shortfall());
    const std::string least = more(hasLesser ? toComplete : budget.shortfall());
    std::string text = fmt::format("adding {} that its Pods can use", least);
    if (isInPods) {
        text = (isQuota ? "a quota that allows " : "other nodes for ") + least;
    }
    return hasLesser ? fmt::format("{} ({} for the whole budget)", text, more(budget.shortfall()))
                     : text;
}

std::string costOf(const SweepCell& cell)
{
    if (cell.figures.downtime > 0s) {
        return (cell.bounds.replicas > 0 ? "is down for " : "has no Ready Pod for ") +
               durationText(cell.figures.downtime);
    }
    return fmt::format("keeps {} Ready", cell.figures.minReady);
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

std::array<BudgetTerm, 4> budgetTerms(const Preflight& preflight)
{
    const Budget& budget = preflight.budget;
    return {{{"Steady replicas", budget.steady},
             {surgeLabel(*preflight.deployment), budget.surge},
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

std::string verdictLabel(const Preflight& preflight)
{
    const std::optional<Verdict> verdict = preflight.verdict();
    if (verdict == Verdict::Waits) {
        return unitOf(preflight.budget).quantity(preflight.budget.shortfall()) + " short";
    }
    return verdict ? std::string(verdictName(*verdict)) : "no verdict";
}

std::string verdictText(const Preflight& preflight)
{
    const Budget& budget = preflight.budget;
    if (!budget.room) {
        return "The cluster was made to fit, so it proves nothing about room.";
    }
    std::string obstacle = obstacleText(preflight);
    if (preflight.verdict() == Verdict::Deadlocks) {
        return obstacle;
    }
    const std::string unplayed = unplayedText(preflight);
    if (budget.shortfall() > 0) {
        return unplayed.empty()
                   ? waitingText(preflight)
                   : fmt::format("It is {} short. {}",
                                 amountText(budget.resource, budget.shortfall()), unplayed);
    }
    const std::string fits = budget.shortfall() == 0
                                 ? "It fits exactly, margin included."
                                 : fmt::format("It fits, with {} to spare.",
                                               amountText(budget.resource, -budget.shortfall()));
    const std::string& caveat = obstacle.empty() ? unplayed : obstacle;
    return caveat.empty() ? fits : fits + ' ' + caveat;
}

std::string remedyText(const Preflight& preflight, const Sweep* sweep)
{
    const Budget& budget = preflight.budget;
    if (preflight.obstacle == Obstacle::NeverReady || !budget.room) {
        return {};
    }
    std::vector<std::string> ways;
    if (isDeadlock(preflight.obstacle) && sweep != nullptr) {
        if (const SweepCell* cell = sweep->safest(budget.resource)) {
            ways.push_back(fmt::format("{}, which {}", boundsText(cell->bounds), costOf(*cell)));
        }
    }
    if (preflight.obstacle == Obstacle::None && preflight.waits.any() && sweep != nullptr) {
        const int fewestReady = acceptedReady(*preflight.deployment);
        if (const SweepCell* cell = sweep->bestWithoutWaits(fewestReady, budget.resource)) {
            ways.push_back(fmt::format("{}, which takes {} with no wait", boundsText(cell->bounds),
                                       durationText(cell->figures.duration.value_or(0s))));
        }
    }
    const bool isRecreatedAtOnce =
        preflight.deployment->strategy == Strategy::Recreate && !preflight.waits.any();
    const bool roomHelps = preflight.obstacle != Obstacle::Volume &&
                           preflight.obstacle != Obstacle::Lock && !isRecreatedAtOnce;
    if (roomHelps && budget.shortfall() > 0) {
        ways.push_back(moreRoomText(preflight, *budget.room));
    }
    return ways.empty() ? "" : fmt::format("What would work: {}.", fmt::join(ways, "; or "));
}

std::string unprobedText(const Track& track)
{
    const Container& container = track.focus->podTemplate->mainContainer();
    const Duration start = track.image(container.image).start;
    if (container.readinessProbe || container.startupProbe || start == 0s) {
        return {};
    }
    return fmt::format("With no readiness probe, a Pod counts as Ready {} before it can serve.",
                       secondsText(start));
}

std::string freeRoomLabel(const FreeRoom& room)
{
    const CommonUnit unit(room.resource, {room.nominal, room.usable});
    return fmt::format("{} free, {} usable", unit.quantity(room.nominal),
                       unit.quantity(room.usable));
}

std::string strandedText(const FreeRoom& room)
{
    constexpr std::size_t most = 3;
    std::vector<std::string> parts;
    parts.reserve(room.stranded.size());
    for (const StrandedRoom& part : room.stranded) {
        parts.push_back(fmt::format("{} {}",
                                    CommonUnit(room.resource, {part.amount}).quantity(part.amount),
                                    strandingPhrase(part)));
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

CommonUnit peakUnit(const Sweep& sweep, const std::string& resource)
{
    std::vector<Amount> peaks;
    peaks.reserve(sweep.cells.size());
    for (const SweepCell& cell : sweep.cells) {
        peaks.push_back(cell.peakDemand(resource));
    }
    return {resource, peaks};
}

std::string failureWord(const SweepCell& cell)
{
    if (!cell.wasPlayed) {
        return "too long";
    }
    if (cell.completes()) {
        return {};
    }
    if (isDeadlock(cell.obstacle)) {
        return "deadlock";
    }
    if (cell.figures.outcome == Outcome::Running) {
        return "not done";
    }
    return cell.figures.outcome == Outcome::Complete
               ? "no rollout"
               : std::string(outcomeName(cell.figures.outcome));
}

std::string cellText(const SweepCell& cell, std::string_view resource)
{
    if (!cell.wasPlayed) {
        return "is too long a run to play";
    }
    std::string ends = isDeadlock(cell.obstacle) ? "deadlocks" : "completes no rollout";
    if (cell.figures.duration) {
        ends = "takes " + durationText(*cell.figures.duration);
    }
    return fmt::format("{}, {} and asks for up to {}", ends, costOf(cell),
                       amountText(resource, cell.peakDemand(resource)));
}

std::string bestText(const Sweep& sweep, int fewestReady, std::string_view resource)
{
    if (const SweepCell* best = sweep.best(fewestReady, resource)) {
        return fmt::format("Best with at least {} Ready: {}.", fewestReady,
                           boundsText(best->bounds));
    }
    if (const SweepCell* safest = sweep.safest(resource)) {
        return fmt::format("None completes with {} Ready. The nearest is {}.", fewestReady,
                           boundsText(safest->bounds));
    }
    return "No rollout completes under any of these settings.";
}

std::string spanText(const Preflight& preflight)
{
    return preflight.rollouts > 1
               ? fmt::format("Times run from the first of {} to the end of the last.",
                             counted(preflight.rollouts, "rollout"))
               : "";
}

std::string patchCommand(const Deployment& deployment, const Bounds& bounds)
{
    return fmt::format("kubectl patch deployment/{}{} -p '{}'", deployment.meta.name,
                       namespaceFlag(deployment.meta.namespaceName),
                       canonicalJson(boundsPatch(bounds)));
}

} // namespace rollscope
