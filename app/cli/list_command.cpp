#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "app/common/document/catalogue.h"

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

} // namespace rollscope::app
