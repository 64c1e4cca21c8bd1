#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "app/document/course_file.h"
#include "model/lesson/lapses.h"
#include "model/wording/words.h"

#include <fmt/format.h>

namespace rollscope {
namespace {

std::int64_t warningsOfCourse(const Course& course)
{
    const std::vector<Problem> warnings = checkCourse(course);
    printWarnings(warnings);
    return std::ssize(warnings);
}

std::int64_t warningsOfStory(const Story& story)
{
    const std::vector<Problem> lapses = lessonLapses(story);
    printWarnings(lapses);
    return std::ssize(story.scenario().warnings) + std::ssize(lapses);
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
            .summary = "Report every problem as file:line:column: message.",
            .run = checkInput};
}

} // namespace rollscope
