#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "app/common/document/course_file.h"
#include "app/common/document/saving.h"
#include "model/base/yaml/parse.h"
#include "model/editing/scenario_text.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/report/plan_report.h"
#include "model/explanation/report/run_report.h"
#include "model/explanation/wording/pitfall_words.h"
#include "model/explanation/wording/summary_words.h"
#include "model/explanation/wording/words.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/teaching/lesson/lesson_checks.h"
#include "model/teaching/lesson/played_lesson.h"

#include <fmt/format.h>

#include <algorithm>

namespace rollscope::app {

namespace {

ExitStatus listBuiltIns(const Arguments& /*arguments*/)
{
    constexpr int nameWidth = 25;
    QString lines;
    for (const Course& course : builtInCourses()) {
        for (const CourseLesson& scenario : course.lessons) {
            lines += scenario.name.leftJustified(nameWidth) + " " + scenario.title + "\n";
        }
    }
    printOutput(lines.toStdString());
    return ExitStatus::Done;
}

} // namespace

Subcommand listSubcommand()
{
    return {.name = "list", .summary = "Name the built-in scenarios.", .run = listBuiltIns};
}

namespace {

ExitStatus printRun(const Arguments& arguments)
{
    const Story story(arguments.scenario());
    for (const Note& note : withoutReadingWarnings(story.notes(), story.scenario())) {
        if (note.kind == Note::Kind::Warning) {
            printMessage(noteLine(note));
        }
    }
    const bool withScheduling = arguments.has("scheduling");
    printOutput(arguments.has("json")
                    ? runJson(story, withScheduling, reportedChapters(playLesson(story)))
                    : runTable(story, withScheduling));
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
                    {"recovery", "How many spare Pods to keep room for (1).", "N"},
                    {"min-ready", "The fewest Ready Pods that the best bounds may leave.", "N"}},
        .run = printPlan};
}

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
        const std::string message = refusalText(trace.lastFrame(), summary.workload);
        if (std::ranges::count(refusals, message, &Problem::message) == 0) {
            const Value& tree = trace.lastFrame().workloads[summary.workload].object->tree;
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
    const std::vector<Problem> lapses = lessonWarnings(story);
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

/// Also simulates the input, so that a file that passes is within the limits of a run.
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

namespace {

/// A scenario keeps its own text, which may hold control characters outside quotes. Escaping them
/// there would change their meaning, so such a scenario is written afresh.
std::string withoutRawControls(const std::string& yaml)
{
    std::string withLineFeeds = yaml;
    std::erase(withLineFeeds, '\r');
    if (printable(yaml) == withLineFeeds) {
        return yaml;
    }
    Problems ignored;
    const auto source = makeSource("import.yaml", yaml);
    return blockText(parseDocuments(source, ignored).front(), 0) + '\n';
}

ExitStatus importManifests(const Arguments& arguments)
{
    const Document document = arguments.document();
    const QString path = arguments.text("output").value_or("-");
    const Story story(readAndWarn(document));
    const bool isJson = path.endsWith(".json", Qt::CaseInsensitive);
    const std::string text = scenarioText(document, isJson ? Syntax::Json : Syntax::Yaml);
    if (path == "-") {
        printOutput(withoutRawControls(text));
    } else {
        saveText(path, text);
    }
    for (const Note& note : withoutReadingWarnings(withAdvice(story.notes(), story.track(0).trace),
                                                   story.scenario())) {
        printMessage(noteLine(note));
    }
    return ExitStatus::Done;
}

} // namespace

Subcommand importSubcommand()
{
    const QCommandLineOption output(
        {"o", "output"}, "The file to write: JSON if it ends in .json, else YAML.", "OUT");
    return {.name = "import",
            .operands = "FILE [-o OUT]",
            .summary = "Make a scenario of manifests.",
            .options = {output},
            .run = importManifests};
}

} // namespace rollscope::app
