#include "app/document/catalogue.h"

#include "app/document/sources.h"
#include "model/source/parse.h"

#include <QFileInfo>

namespace rollscope {
namespace {

Value resourceTree(const QString& path)
{
    Problems problems;
    return parseDocuments(readResource(path), problems).front();
}

QString textOf(const Value& value)
{
    return QString::fromStdString(value.text()).simplified();
}

} // namespace

std::vector<Course> builtInCourses()
{
    const Value index = resourceTree(":/scenarios/courses.json");
    std::vector<Course> courses;
    for (const Value& listed : index["courses"].items()) {
        Course course{.title = textOf(listed["title"])};
        for (const Value& name : listed["scenarios"].items()) {
            if (const QString path = builtInPath(textOf(name)); QFileInfo::exists(path)) {
                const Value tree = resourceTree(path);
                course.scenarios.push_back(
                    {textOf(name), textOf(tree["title"]), textOf(tree["lesson"]["question"])});
            }
        }
        if (!course.scenarios.empty()) {
            course.opensWithOverview = course.scenarios.front().name == textOf(index["start"]);
            courses.push_back(std::move(course));
        }
    }
    return courses;
}

} // namespace rollscope
