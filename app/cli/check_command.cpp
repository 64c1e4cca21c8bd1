#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "app/common/document/course_file.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/words.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/teaching/lesson/lapses.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::app {
namespace {

std::int64_t warningsOfCourse(const Course& course)
{
    const std::vector<Problem> warnings = checkCourse(course);
    printWarnings(warnings);
    return std::ssize(warnings);
}

/// The releases that the API server refuses, each once however many tracks try it.
std::vector<Problem> refusedReleases(const Story& story)
{
    std::vector<Problem> refusals;
    const auto search = [&](const Trace& trace, const Summary& summary) {
        if (summary.figures.outcome != Outcome::Refused) {
            return;
        }
        const std::string message = refusalText(trace.lastFrame(), summary.deployment);
        if (std::ranges::count(refusals, message, &Problem::message) == 0) {
            const Value& tree = trace.lastFrame().deployments[summary.deployment].object->tree;
            refusals.push_back({tree.at({"metadata", "name"}).place(), message});
        }
    };
    for (int index = 0; index < story.trackCount(); ++index) {
        const PlayedTrack& played = story.track(index);
        search(played.trace, played.summary);
        for (const Summary& other : played.others) {
            search(played.trace, other);
        }
    }
    return refusals;
}

/// Warnings go to standard error, and the other notes to standard output.
std::int64_t warningsOfStory(const Story& story)
{
    const std::vector<Problem> lapses = lessonLapses(story);
    const std::vector<Problem> refusals = refusedReleases(story);
    printWarnings(lapses);
    printWarnings(refusals);
    for (const Note& note : withoutReadingWarnings(withAdvice(story.notes(), story.track(0).trace),
                                                   story.scenario())) {
        if (note.kind == Note::Kind::Warning) {
            printMessage(noteLine(note));
        } else {
            printOutput(noteLine(note) + '\n');
        }
    }
    return std::ranges::count(story.notes(), Note::Kind::Warning, &Note::kind) +
           std::ssize(lapses) + std::ssize(refusals);
}

/// It plays the input too, so that what passes here is also within the budgets of a run.
ExitStatus checkInput(const Arguments& arguments)
{
    const std::optional<Course> course = courseNamed(arguments.files());
    const std::int64_t warnings =
        course ? warningsOfCourse(*course) : warningsOfStory(*arguments.story());
    printOutput(fmt::format("{}: no errors, {}\n", arguments.files().join(", ").toStdString(),
                            counted(warnings, "warning")));
    return ExitStatus::Done;
}

} // namespace

Subcommand checkSubcommand()
{
    return {.name = "check",
            .operands = "FILE",
            .summary = "Report every problem and note as file:line:column: message.",
            .run = checkInput};
}

} // namespace rollscope::app
