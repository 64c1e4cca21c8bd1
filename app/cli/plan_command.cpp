#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "model/explanation/report/plan_report.h"

namespace rollscope::app {
namespace {

ExitStatus printPlan(const Arguments& arguments)
{
    const PlanRequest request{
        arguments.wholeNumber("recovery", 0, limits::replicas).value_or(usualRecoveryPods),
        arguments.wholeNumber("min-ready", 0, limits::replicas), arguments.has("json")};
    const PlanReport report = planReport(arguments.scenario(), request);
    printOutput(report.text);
    return report.passes ? ExitStatus::Done : ExitStatus::DoesNotFit;
}

} // namespace

Subcommand planSubcommand()
{
    return {
        .name = "plan",
        .operands = "FILE",
        .summary = "Check that the rollout has room, and try other bounds.",
        .options = {{"json", "Print the budget, the verdict and the sweep as JSON."},
                    {"recovery", "How many Pods to keep room for as a margin (1).", "N"},
                    {"min-ready", "The fewest Ready Pods that the best bounds may leave.", "N"}},
        .run = printPlan};
}

} // namespace rollscope::app
