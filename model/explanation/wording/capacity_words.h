#pragma once

#include "model/explanation/wording/words.h"
#include "model/simulation/analysis/budget.h"
#include "model/simulation/analysis/sweep.h"

#include <array>
#include <string>

namespace rollscope::explanation {

/// A resource's name for a heading: "GPUs", "CPU", "Memory".
std::string resourceTitle(std::string_view resource);

struct BudgetTerm {
    std::string label; ///< "maxSurge 25%, rounded up"
    Amount amount = 0;
};

/// Steady, surge, terminating and recovery.
std::array<BudgetTerm, 4> budgetTerms(const CapacityCheck& check);
CommonUnit unitOf(const Budget& budget);

/// "It needs 8 + 2 + 2 + 1 = 13 GPUs, and 10 are schedulable."
std::string budgetText(const Budget& budget);
/// "tight", "fits, but ends down", "no verdict"
std::string verdictLabel(const CapacityCheck& check);
/// What happens to the rollout, and why. Without a verdict, says what input is missing.
std::string verdictText(const CapacityCheck& check);
/// How to end a deadlock, avoid a wait or cover the capacity budget; empty if the rollout fits.
/// Suggests other bounds only if `sweep` is given.
std::string remedyText(const CapacityCheck& check, const BoundsSweep* sweep);

/// "4 free, 0 usable"
std::string freeCapacityLabel(const FreeCapacity& room);
/// "4 on cordoned nodes"; empty if all that is free is usable.
std::string unusableCapacityText(const FreeCapacity& room);

/// "maxSurge 2, maxUnavailable 0"
std::string boundsText(const Bounds& bounds);
/// "deadlock", "stalled"; empty for one that completes.
std::string sweepFailureLabel(const SweepCell& cell);
/// One unit for the peaks of all cells, so that they compare at a glance.
CommonUnit peakUnit(const BoundsSweep& sweep, const std::string& resource);
/// "takes 20 min 30 s, keeps 8 of 8 Ready and peaks at 12 GPUs"
std::string sweepCellText(const SweepCell& cell, std::string_view resource);
/// The best settings that keep `fewestReady` Pods Ready, with any downtime or longer deadline that
/// they need, or a sentence saying that there are none.
std::string bestSettingsText(const BoundsSweep& sweep, int fewestReady, std::string_view resource);
/// The figures that bestSettingsText leaves out, as a sentence.
std::string bestFiguresText(const SweepCell& cell, std::string_view resource);
/// What a sweep's times cover, if the script starts several rollouts; else empty.
std::string sweepScopeText(const CapacityCheck& check);

/// The kubectl line that gives a Deployment a cell's bounds, and the deadline that they need.
std::string patchCommand(const WorkloadObject& workload, const SweepCell& cell);

} // namespace rollscope::explanation
