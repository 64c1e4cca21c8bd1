#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/report/run_report.h"
#include "model/simulation/analysis/run_notes.h"

namespace rollscope::app {
namespace {

ExitStatus printRun(const Arguments& arguments)
{
    const Story story(arguments.scenario());
    for (const Note& note : withoutReadingWarnings(story.notes(), story.scenario())) {
        if (note.kind == Note::Kind::Warning) {
            printMessage(noteLine(note));
        }
    }
    const auto report = arguments.has("json") ? runJson : runTable;
    printOutput(report(story, arguments.has("scheduling")));
    return ExitStatus::Done;
}

} // namespace

Subcommand runSubcommand()
{
    return {.name = "run",
            .operands = "FILE",
            .summary = "Print the result, the notes and the steps.",
            .options = {{"json", "Print states, commands and the summary as JSON."},
                        {"scheduling", "Add each Pod's first scheduling attempt."}},
            .run = printRun};
}

} // namespace rollscope::app
