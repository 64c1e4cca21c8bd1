#pragma once

#include <QString>

#include <vector>

namespace rollscope {

struct BuiltIn {
    QString name;
    QString title;
    QString question;
};

struct Course {
    QString title;
    std::vector<BuiltIn> scenarios;
    bool opensWithOverview = false; ///< its first scenario is where a newcomer should start
};

/// The built-in scenarios in the order of teaching. Nothing is simulated.
std::vector<Course> builtInCourses();

} // namespace rollscope
