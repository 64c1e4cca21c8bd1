#include "app/common/document/catalogue.h"

#include "app/common/document/sources.h"

#include <QDir>

namespace rollscope::app {

const std::vector<Course>& builtInCourses()
{
    static const std::vector<Course> courses = [] {
        std::vector<Course> read;
        for (const QFileInfo& file : QDir(":/scenarios").entryInfoList({"*.course.yaml"})) {
            read.push_back(readCourse(readSources({file.filePath()}).front()));
        }
        return read;
    }();
    return courses;
}

} // namespace rollscope::app
