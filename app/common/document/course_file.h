#pragma once

#include "model/base/problem.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace rollscope::app {

struct CourseLesson {
    QString name; ///< a built-in scenario's name, or an absolute path
    QString title;
    QString question;
    Place listedAt;
};

struct Course {
    QString title;
    std::vector<CourseLesson> lessons; ///< never empty
    std::vector<Problem> warnings;
};

/// Paths are relative to the source's folder. Nothing is simulated. Throws InputError with all
/// errors.
Course readCourse(const std::shared_ptr<const SourceText>& source);

/// The course, if the names are those of one course file: NAME.course.yaml, or any with `lessons`.
/// Throws InputError for a course with mistakes.
std::optional<Course> courseNamed(const QStringList& names);

/// Simulates every lesson and returns all warnings. Throws InputError with all errors.
std::vector<Problem> checkCourse(const Course& course);

/// The error for a course given to a command that takes one scenario. It lists the lessons.
InputError courseGivenError(const QString& path, const Course& course);

/// The built-in courses, in teaching order. Nothing is simulated.
const std::vector<Course>& builtInCourses();

} // namespace rollscope::app
