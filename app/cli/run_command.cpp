#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "model/edit/edits.h"
#include "model/report/run_report.h"

namespace rollscope {
namespace {

ExitStatus printRun(const Arguments& arguments)
{
    const Document document = arguments.document();
    const Story story(readAndWarn(document));
    const auto report = arguments.has("json") ? runJson : runTable;
    printOutput(report(story, arguments.has("scheduling")));
    if (!arguments.has("json") && !holdsScenario(document)) {
        printOutput(adviceReport(pitfallsOf(document, story.track(0).trace)));
    }
    return ExitStatus::Done;
}

} // namespace

Subcommand runSubcommand()
{
    return {.name = "run",
            .operands = "FILE",
            .summary = "Print the steps and the figures.",
            .options = {{"json", "Print states, commands and the summary as JSON."},
                        {"scheduling", "Add each Pod's first scheduling attempt."}},
            .run = printRun};
}

} // namespace rollscope
