#pragma once

#include "model/base/problem.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace rollscope::app {

struct CourseLesson {
    QString name; ///< what opens it: a built-in scenario's name, or an absolute path
    QString title;
    QString question;
    Place listedAt;
};

struct Course {
    QString title;
    std::vector<CourseLesson> lessons; ///< never empty
    std::vector<Problem> warnings;
};

/// Paths count from the folder of the source's name. Nothing is simulated.
/// Throws InputError with every mistake.
Course readCourse(const std::shared_ptr<const SourceText>& source);

/// The course, if the names are those of one course file: NAME.course.yaml, or any with `lessons`.
/// Throws InputError for a course with mistakes.
std::optional<Course> courseNamed(const QStringList& names);

/// Plays every lesson, and gives the warnings of all. Throws InputError with every mistake.
std::vector<Problem> checkCourse(const Course& course);

/// For a command that takes one scenario: what the file is, and what it holds.
InputError notAScenario(const QString& path, const Course& course);

/// The built-in scenarios in the order of teaching; a newcomer starts with the very first.
/// Nothing is simulated.
const std::vector<Course>& builtInCourses();

} // namespace rollscope::app
