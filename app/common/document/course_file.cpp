#include "app/common/document/course_file.h"

#include "app/common/document/saving.h"
#include "app/common/document/sources.h"
#include "model/base/text.h"
#include "model/base/yaml/field_reader.h"
#include "model/base/yaml/parse.h"
#include "model/base/yaml/print.h"
#include "model/editing/list_order.h"
#include "model/editing/rewrite.h"
#include "model/explanation/story/story.h"
#include "model/simulation/lesson/read_lesson.h"
#include "model/simulation/load/read_scenario.h"
#include "model/teaching/lesson/lesson_checks.h"
#include "model/teaching/lesson/played_lesson.h"
#include "views/common/text.h"

#include <QDir>
#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace rollscope::app {

namespace {

constexpr int courseFormat = 1;
constexpr std::size_t mostLessons = 200;

/// The first document of a small file, or an unset value. Errors are reported when it is opened.
Value peekDocument(const QFileInfo& file)
{
    constexpr qint64 small = 256 << 10;
    if (!file.isFile() || file.size() > small) {
        return {};
    }
    try {
        Problems ignored;
        const auto documents = parseDocuments(readSources({file.filePath()}).front(), ignored);
        return documents.empty() ? Value() : documents.front();
    } catch (const InputError&) {
        return {};
    }
}

bool isCourse(const QFileInfo& file, const Value& tree)
{
    return file.isFile() &&
           (file.completeBaseName().endsWith(".course") ||
            (tree["lessons"].isSet() && !tree["objects"].isSet() && !tree["kind"].isSet()));
}

QString oneLine(const Value& value, const QString& otherwise = {})
{
    const QString line = qt(value.text()).simplified();
    return line.isEmpty() ? otherwise : line;
}

/// Suggests a similar name from the built-in scenarios and the files in the same folder.
std::string suggestionFor(const QString& entry, const QFileInfo& missing)
{
    std::vector<std::string> names;
    for (const QFileInfo& file : QDir(":/scenarios").entryInfoList({"*.scenario.yaml"})) {
        names.push_back(file.baseName().toStdString());
    }
    for (const QString& file : missing.dir().entryList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        names.push_back((entry.left(entry.lastIndexOf('/') + 1) + file).toStdString());
    }
    const std::vector<std::string_view> views(names.begin(), names.end());
    const auto meant = closestName(entry.toStdString(), views);
    return meant ? fmt::format("did you mean \"{}\"?", *meant)
                 : "paths are relative to the course's folder, and `rollscope list` names the "
                   "built-in "
                   "scenarios";
}

std::optional<CourseLesson> readCourseLesson(const FieldReader& item, const QDir& folder)
{
    const QString entry = item.value().isString() ? qt(item.value().text()).trimmed() : QString();
    if (entry.isEmpty()) {
        item.refuse("the name of a built-in scenario or the path of a file");
        return std::nullopt;
    }
    QString name = QDir::cleanPath(folder.absoluteFilePath(entry));
    QFileInfo file(name);
    if (!file.exists() && QFileInfo::exists(builtInPath(entry))) {
        name = entry;
        file.setFile(builtInPath(entry));
    }
    if (!file.isFile() && !file.isDir()) {
        item.error(fmt::format("there is no built-in scenario \"{}\" and no file {}; {}",
                               excerpt(entry.toStdString()), name.toStdString(),
                               suggestionFor(entry, file)));
        return std::nullopt;
    }
    const Value tree = peekDocument(file);
    if (isCourse(file, tree)) {
        item.error("this is a course, and a course cannot hold another; list its lessons instead");
    }
    Problems ignored;
    const Lesson lesson = readLesson(FieldReader(tree["lesson"], "", ignored), {});
    std::string topics;
    for (const LessonText& point : lesson.remember) {
        topics += point.written + ' ';
    }
    return CourseLesson{name,
                        oneLine(tree["title"], file.fileName()),
                        oneLine(tree["lesson"]["question"]),
                        item.place(),
                        lessonMinutes(lesson),
                        qt(topics)};
}

Value entryOfLesson(const CourseLesson& lesson, const QDir& folder)
{
    const bool isFile = QDir::isAbsolutePath(lesson.name);
    return Value::string(
        (isFile ? folder.relativeFilePath(lesson.name) : lesson.name).toStdString());
}

Value courseTree(const std::shared_ptr<const SourceText>& source)
{
    Problems ignored;
    return parseDocuments(source, ignored).at(0);
}

/// Changes the list in steps that each keep the comments with their lessons: add, move, remove.
std::shared_ptr<const SourceText> withLessonsListed(std::shared_ptr<const SourceText> source,
                                                    std::span<const CourseLesson> lessons)
{
    const QDir folder = QFileInfo(qt(source->name)).absoluteDir();
    std::vector<CourseLesson> listed = readCourse(source).lessons;
    const auto change = [&](const auto& edit) {
        const Value tree = courseTree(source);
        std::vector<Value> items(tree["lessons"].items().begin(), tree["lessons"].items().end());
        edit(items);
        source = rewritten(tree, tree.with("lessons", Value::list(items)));
    };
    for (std::ptrdiff_t to = 0; const CourseLesson& lesson : lessons) {
        const auto from =
            std::ranges::find(listed.begin() + to, listed.end(), lesson.name, &CourseLesson::name) -
            listed.begin();
        const auto bringForward = [&](auto& list) {
            std::rotate(list.begin() + to, list.begin() + from, list.begin() + from + 1);
        };
        if (from == std::ssize(listed)) {
            change(
                [&](std::vector<Value>& items) { items.push_back(entryOfLesson(lesson, folder)); });
            listed.push_back(lesson);
        }
        if (from != to) {
            if (const auto moved = withItemLinesMoved(courseTree(source)["lessons"],
                                                      static_cast<std::size_t>(from),
                                                      static_cast<std::size_t>(to))) {
                source = moved;
            } else {
                change(bringForward);
            }
            bringForward(listed);
        }
        ++to;
    }
    change([&](std::vector<Value>& items) { items.resize(lessons.size()); });
    return source;
}

} // namespace

Course readCourse(const std::shared_ptr<const SourceText>& source)
{
    Problems problems;
    const std::vector<Value> documents = parseDocuments(source, problems);
    if (documents.size() != 1 || !documents.front().isMap()) {
        throw InputError(documents.empty() ? Place{source} : documents.back().place(),
                         "A course is one map, with a title and a list of lessons.");
    }
    const FieldReader keys(documents.front(), "", problems);
    if (keys["format"].value().asNumber() > courseFormat) {
        throw InputError(keys["format"].place(),
                         fmt::format("This course was made by a newer Rollscope: it has format {}, "
                                     "and this version reads format {}.",
                                     excerpt(keys["format"].value().text()), courseFormat));
    }
    keys["format"].integer(courseFormat);
    keys.checkKeys({"format", "title", "lessons"});
    if (const FieldReader title = keys["title"]; title.value().isMap() || title.value().isList()) {
        title.refuse("a line of text");
    }
    const std::vector<FieldReader> items = keys["lessons"].items();
    problems.throwIfAnyError();
    if (items.empty() || items.size() > mostLessons) {
        keys["lessons"].error(fmt::format("must list from 1 to {} scenarios", mostLessons));
        problems.throwIfAnyError();
    }

    const QFileInfo file(qt(source->name));
    Course course{.title = oneLine(keys["title"].value(), file.baseName())};
    for (const FieldReader& item : items) {
        if (auto lesson = readCourseLesson(item, file.absoluteDir())) {
            course.lessons.push_back(std::move(*lesson));
        }
    }
    problems.throwIfAnyError();
    course.warnings = std::move(problems.warnings);
    return course;
}

std::optional<Course> courseNamed(const QStringList& names)
{
    const QFileInfo file(names.size() == 1 ? names.front() : QString());
    if (!isCourse(file, peekDocument(file))) {
        return std::nullopt;
    }
    return readCourse(readSources(names).front());
}

std::vector<Problem> checkCourse(const Course& course)
{
    Problems problems{.warnings = course.warnings};
    for (const CourseLesson& lesson : course.lessons) {
        try {
            const Story story(readScenario({readSources({lesson.name})}));
            std::ranges::copy(story.scenario().warnings, std::back_inserter(problems.warnings));
            std::ranges::copy(lessonWarnings(story), std::back_inserter(problems.warnings));
        } catch (const InputError& error) {
            for (const auto& [place, message] : error.problems()) {
                problems.error(place.source ? place : lesson.listedAt, message);
            }
        }
    }
    problems.throwIfAnyError();
    return problems.warnings;
}

InputError courseGivenError(const QString& path, const Course& course)
{
    std::string message = fmt::format(
        "{}: this is the course “{}”, not a scenario. Open it in the window with `rollscope "
        "FILE`, or name one of its lessons:",
        path.toStdString(), course.title.toStdString());
    for (const CourseLesson& lesson : course.lessons) {
        message +=
            fmt::format("\n  {}  ({})", lesson.name.toStdString(), lesson.title.toStdString());
    }
    return {Place(), message};
}

CourseLesson lessonInFile(const QString& path)
{
    Problems problems;
    const Value entry = Value::string(path.toStdString());
    const std::optional<CourseLesson> lesson =
        readCourseLesson(FieldReader(entry, path.toStdString(), problems), {});
    problems.throwIfAnyError();
    return *lesson;
}

void saveCourse(const QString& path, const Course& course, CourseSave how)
{
    const Value title =
        course.title.isEmpty() ? Value() : Value::string(course.title.toStdString());
    std::shared_ptr<const SourceText> source;
    if (how == CourseSave::Edit) {
        source = withLessonsListed(readSources({path}).front(), course.lessons);
        if (const Value tree = courseTree(source); readCourse(source).title != course.title) {
            source = rewritten(tree, tree.with("title", title));
        }
    } else {
        std::vector<Value> entries;
        entries.reserve(course.lessons.size());
        for (const CourseLesson& lesson : course.lessons) {
            entries.push_back(entryOfLesson(lesson, QFileInfo(path).absoluteDir()));
        }
        const Value tree = Value::map({{"format", Value::number(courseFormat)}})
                               .with("title", title)
                               .with("lessons", Value::list(entries));
        source = makeSource(path.toStdString(),
                            (path.endsWith(".json") ? indentedJson(tree, 0) : blockText(tree, 0)) +
                                '\n');
    }
    readCourse(source); // what could not be opened again is not saved
    saveText(path, source->text);
}

QString lengthText(std::span<const CourseLesson> lessons)
{
    int minutes = 0;
    for (const CourseLesson& lesson : lessons) {
        minutes += lesson.minutes;
    }
    return QString::number(lessons.size()) + (lessons.size() == 1 ? " lesson" : " lessons") +
           (minutes == 0 ? QString() : QString(" · %1 min").arg(minutes));
}

bool matchesSearch(const Course& course, const CourseLesson& lesson, const QString& words)
{
    const QString text =
        QStringList{lesson.name, lesson.title, lesson.question, course.title, lesson.topics}.join(
            ' ');
    return std::ranges::all_of(words.simplified().split(' '), [&](const QString& word) {
        return text.contains(word, Qt::CaseInsensitive);
    });
}

const Course& shortPath()
{
    static const Course course = readCourse(readSources({":/scenarios/start.course.yaml"}).front());
    return course;
}

const std::vector<Course>& builtInCourses()
{
    static const std::vector<Course> courses = [] {
        std::vector<Course> read;
        for (const QFileInfo& file : QDir(":/scenarios").entryInfoList({"[0-9]*.course.yaml"})) {
            read.push_back(readCourse(readSources({file.filePath()}).front()));
        }
        return read;
    }();
    return courses;
}

} // namespace rollscope::app
