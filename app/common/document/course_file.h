#pragma once

#include "model/base/problem.h"

#include <QStringList>

#include <optional>
#include <span>
#include <vector>

namespace rollscope::app {

struct CourseLesson {
    QString name; ///< a built-in scenario's name, or an absolute path
    QString title;
    QString question;
    Place listedAt;
    int minutes = 0; ///< 0 if it has no chapters
    QString topics;  ///< its points to remember, for searching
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

/// A file as a lesson of a course. Throws InputError if it cannot be one.
CourseLesson lessonInFile(const QString& path);

enum class CourseSave { Replace, Edit };

/// Writes a course, with paths relative to its folder. An edit keeps the file's comments, each
/// with its lesson. Throws InputError, and then leaves the file as it was.
void saveCourse(const QString& path, const Course& course, CourseSave how);

/// "4 lessons · 20 min"
QString lengthText(std::span<const CourseLesson> lessons);

/// Whether each word is in the lesson's name, title, question or topics, or in the title of its
/// course.
bool matchesSearch(const Course& course, const CourseLesson& lesson, const QString& words);

/// The few built-in lessons to start with. Each is also in a built-in course.
const Course& shortPath();

/// The built-in courses, in teaching order. Nothing is simulated.
const std::vector<Course>& builtInCourses();

} // namespace rollscope::app
