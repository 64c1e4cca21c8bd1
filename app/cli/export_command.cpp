#include "app/cli/application.h"
#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "app/common/document/saving.h"
#include "app/common/document/sources.h"
#include "app/files/export/formats.h"
#include "app/files/export/request.h"
#include "app/files/export/stills.h"
#include "app/files/web/web_page.h"
#include "app/teaching/challenges/exercise_files.h"
#include "model/explanation/report/notes_report.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/engine/simulate.h"

#include <QDir>
#include <QFileInfo>

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <functional>
#include <iostream>

namespace rollscope::app {

namespace {

std::atomic<int> caughtSignal = 0;

void noteSignal(int number)
{
    caughtSignal = number;
}

/// A terminal line that is overwritten in place, and cleared at the end.
class ProgressLine {
public:
    ProgressLine() = default;
    ~ProgressLine() { replaceWith(""); }
    Q_DISABLE_COPY_MOVE(ProgressLine)

    void replaceWith(const std::string& text)
    {
        if (m_isTerminal && text != m_text) {
            std::cerr << "\r\x1b[K" << text << std::flush;
            m_text = text;
        }
    }

private:
    bool m_isTerminal = isatty(STDERR_FILENO) != 0;
    std::string m_text;
};

/// Shows progress if standard error is a terminal. Ctrl+C or SIGTERM cancels the work, lets it
/// clean up, and then ends the program with that signal, as a shell expects.
void runInterruptibly(const std::function<void(const ExportProgress&)>& work)
{
    std::signal(SIGINT, noteSignal);
    std::signal(SIGTERM, noteSignal);
    try {
        ProgressLine line;
        work([&](std::size_t done, std::size_t total) {
            if (caughtSignal != 0) {
                throw Cancelled();
            }
            line.replaceWith("Exporting: " + std::to_string(100 * done / total) + "%");
        });
    } catch (const Cancelled&) {
        printMessage("rollscope: interrupted; nothing was written.");
        std::signal(caughtSignal, SIG_DFL);
        std::raise(caughtSignal);
    }
}

auto startOffscreen()
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    return startApplication();
}

QString offeredSuffixes()
{
    QStringList suffixes;
    for (const ExportFormat& format : exportFormats()) {
        suffixes << QString(".") + format.suffix;
    }
    return suffixes.join(", ");
}

QSize sizeArgument(const Arguments& arguments, const QSize& usual)
{
    if (!arguments.has("size")) {
        return usual;
    }
    constexpr QSize smallest(320, 180);
    constexpr QSize largest(8192, 8192);
    const QStringList sides = arguments.text("size")->toLower().split('x');
    const QSize size(sides.value(0).toInt(), sides.value(1).toInt());
    if (sides.size() != 2 || size != size.expandedTo(smallest).boundedTo(largest)) {
        throw arguments.refusal("size", QString("WxH in pixels, from %1x%2 to %3x%4")
                                            .arg(smallest.width())
                                            .arg(smallest.height())
                                            .arg(largest.width())
                                            .arg(largest.height()));
    }
    return size;
}

const ExportFormat& formatArgument(const Arguments& arguments)
{
    const std::optional<QString> path = arguments.text("output");
    if (!path) {
        throw UsageError("export needs -o OUT, the file to write.");
    }
    const ExportFormat* format = exportFormatOf(*path);
    if (!format) {
        throw arguments.refusal("output", "a file whose name ends in " + offeredSuffixes());
    }
    if (arguments.has("first-step") && format->span != ExportSpan::Slides) {
        throw UsageError("--first-step is for .html, .pdf and .gif, which hold several steps.");
    }
    if (arguments.has("chapter") && (arguments.has("step") || arguments.has("first-step"))) {
        throw UsageError("--step and --chapter cannot be used together.");
    }
    return *format;
}

/// Counted from 0, and no later than `last`.
std::optional<std::size_t> stepUpTo(std::size_t last, const Arguments& arguments,
                                    const QString& option)
{
    const std::optional<std::size_t> asked = stepArgument(arguments, option);
    if (asked <= last) {
        return asked;
    }
    if (arguments.text(option) != "last") {
        throw arguments.refusal(option, QString("1 to %1 for this run, or last").arg(last + 1));
    }
    return last;
}

/// The chapters that --chapter names: N, M-N, last or all.
Deck chaptersArgument(const Arguments& arguments, const Deck& whole)
{
    if (!whole.isByChapter) {
        throw UsageError("--chapter needs a lesson with chapters, and this run has none. "
                         "Use --step.");
    }
    const QString text = *arguments.text("chapter");
    const QStringList ends = text == "all" ? QStringList{"1", "last"} : text.split('-');
    const std::size_t count = whole.slides.size();
    const auto numberOf = [count](const QString& end) {
        return end == "last" ? count : std::size_t{end.toUInt()};
    };
    const std::size_t first = numberOf(ends.front());
    const std::size_t last = numberOf(ends.back());
    if (ends.size() > 2 || first < 1 || first > last || last > count) {
        throw arguments.refusal(
            "chapter",
            QString("1 to %1 for this lesson, a range such as 1-%1, last or all").arg(count));
    }
    return whole.part(first - 1, last - 1);
}

/// `walkthroughs/NAME`, or the name alone if it is not a scenario's. A file comes first.
std::optional<std::string> walkthroughNamed(const QStringList& names)
{
    if (names.size() != 1 || QFileInfo::exists(names.front()) || isBuiltInName(names.front())) {
        return std::nullopt;
    }
    const std::string name = names.front().toStdString();
    for (const Exercise& exercise : listedExercises(ExerciseKind::Walkthrough)) {
        if (name == exercise.id || name == "walkthroughs/" + exercise.id) {
            return exercise.id;
        }
    }
    return std::nullopt;
}

ExportRequest requestOfWalkthrough(const Arguments& arguments, const ExportFormat& format,
                                   const std::string& id)
{
    if (arguments.has("step") || arguments.has("first-step") || format.span == ExportSpan::States) {
        throw UsageError("A walkthrough has chapters, but no steps or states of its own.");
    }
    const Deck whole = deckOf(loadWalkthrough(id));
    if (arguments.has("chapter")) {
        return {chaptersArgument(arguments, whole)};
    }
    return {format.span == ExportSpan::OneSlide ? whole.part(0, 0) : whole};
}

ExportRequest requestOfRun(const Arguments& arguments, const ExportFormat& format)
{
    Document document = arguments.document();
    // A web page shows a manifest as the window opens it.
    document.omitsOtherStrategy = &format == exportFormatOf(".html");
    const auto story = std::make_shared<const Story>(readAndWarn(document));
    if (arguments.has("chapter")) {
        return {chaptersArgument(arguments, deckOf(story, playLesson(*story)))};
    }
    const bool hasSlides = format.span == ExportSpan::Slides;
    if (hasSlides && !arguments.has("step") && !arguments.has("first-step")) {
        return {.deck = deckOf(story, playLesson(*story)), .document = std::move(document)};
    }
    const std::size_t end = story->steps().size() - 1;
    const ViewKind view = viewArgument(arguments).value_or(ViewKind::Cluster);
    const std::size_t last =
        stepUpTo(end, arguments, "step")
            .value_or(format.span == ExportSpan::OneSlide ? defaultExportStep(*story, view) : end);
    return {deckOfSteps(
        story, stepUpTo(last, arguments, "first-step").value_or(hasSlides ? 0 : last), last)};
}

/// Writes a picture for each chapter: "out-01.png", "out-02.png".
void exportNumbered(const Arguments& arguments, const ExportRequest& request,
                    const ExportFormat& format, const ExportProgress& progress)
{
    const QFileInfo named(*arguments.text("output"));
    const std::size_t count = request.deck.slides.size();
    for (std::size_t index = 0; index < count; ++index) {
        const ExportRequest one{request.deck.part(index, index), request.theme, request.size};
        const QString number = QString::number(one.deck.firstChapter + 1).rightJustified(2, '0');
        exportFile(
            one, format,
            named.dir().filePath(named.completeBaseName() + '-' + number + '.' + named.suffix()),
            [&](std::size_t /*done*/, std::size_t /*total*/) { progress(index, count); });
    }
}

/// Throws if the command line chooses part of a lesson, which has no meaning for several.
void checkWholeLessons(const Arguments& arguments, const QString& what)
{
    for (const char* option :
         {"chapter", "step", "first-step", "view", "deployment", "start", "drain", "gpus", "to"}) {
        if (arguments.has(option)) {
            throw UsageError(QString("--%1 cannot be used with %2.").arg(option, what));
        }
    }
}

ExitStatus exportCourse(const Arguments& arguments, const Course& course)
{
    checkWholeLessons(arguments, "a course");
    const QString path = *arguments.text("output");
    checkIsNotInput(path, arguments.files());
    printWarnings(course.warnings);
    const auto application = startOffscreen();
    runInterruptibly([&](const ExportProgress& progress) {
        replaceFile(path, pageOfCourse(course, progress).html());
    });
    return ExitStatus::Done;
}

/// A page for each built-in course, and one for the walkthroughs.
std::vector<WebPage> builtInPages(const ExportProgress& progress)
{
    const std::vector<Course>& courses = builtInCourses();
    std::vector<WebPage> pages;
    pages.reserve(courses.size() + 1);
    const auto report = [&](std::size_t done, std::size_t total) {
        progress(pages.size() * total + done, (courses.size() + 1) * total);
    };
    for (const Course& course : courses) {
        pages.push_back(pageOfCourse(course, report));
    }
    WebPage page("Interview walkthroughs");
    const std::vector<Exercise> walkthroughs = listedExercises(ExerciseKind::Walkthrough);
    for (const Exercise& exercise : walkthroughs) {
        page.addLesson(QString::fromStdString(exercise.id), deckOf(loadWalkthrough(exercise.id)),
                       std::nullopt, [&](std::size_t /*done*/, std::size_t /*total*/) {
                           report(page.lessonTitles().size(), walkthroughs.size());
                       });
    }
    pages.push_back(std::move(page));
    return pages;
}

ExitStatus exportSite(const Arguments& arguments)
{
    checkWholeLessons(arguments, "--all");
    const std::optional<QString> folder = arguments.text("output");
    if (!folder || !arguments.files().isEmpty()) {
        throw UsageError("--all takes no FILE, and needs -o OUT, the folder to write.");
    }
    if (!QDir().mkpath(*folder)) {
        throw InputError({}, folder->toStdString() + ": the folder cannot be made.");
    }
    const auto application = startOffscreen();
    runInterruptibly([&](const ExportProgress& progress) {
        for (const auto& [name, html] : siteOf(builtInPages(progress))) {
            replaceFile(QDir(*folder).filePath(name), html);
        }
    });
    return ExitStatus::Done;
}

ExitStatus exportRun(const Arguments& arguments)
{
    if (arguments.has("all")) {
        return exportSite(arguments);
    }
    const ExportFormat& format = formatArgument(arguments);
    if (&format == exportFormatOf(".html")) {
        if (const std::optional<Course> course = courseNamed(arguments.files())) {
            return exportCourse(arguments, *course);
        }
    }
    const Theme* theme = themeArgument(arguments);
    const std::optional<ViewKind> view = viewArgument(arguments);
    const std::optional<std::string> walkthrough = walkthroughNamed(arguments.files());
    ExportRequest request = walkthrough ? requestOfWalkthrough(arguments, format, *walkthrough)
                                        : requestOfRun(arguments, format);
    request.theme = theme ? theme : &Theme::light();
    request.size =
        sizeArgument(arguments, request.deck.isByChapter ? chapterLayoutSize : format.defaultSize);
    if (view) {
        request.deck.setView(*view);
        request.document.reset(); // the knobs' runs would be in the lesson's own views
    }

    const auto application = startOffscreen();
    runInterruptibly([&](const ExportProgress& progress) {
        if (format.span == ExportSpan::OneSlide && request.deck.slides.size() > 1) {
            exportNumbered(arguments, request, format, progress);
        } else {
            exportFile(request, format, *arguments.text("output"), progress);
        }
    });
    const Scenario& scenario = request.deck.slides.front().scene.story->scenario();
    for (const Note& note : withoutReadingWarnings(request.deck.notes, scenario)) {
        printMessage(noteLine(note));
    }
    return ExitStatus::Done;
}

} // namespace

Subcommand exportSubcommand()
{
    const QList<QCommandLineOption> own{
        {{"o", "output"}, "The file to write: " + offeredSuffixes() + ".", "OUT"},
        {"size", "In pixels; 1280x720 for chapters or a GIF, otherwise 1440x900.", "WxH"},
        {"chapter", "A lesson's chapter, counted from 1; also last, all, or a range: 2-5.", "N"},
        {"first-step", "Where a PDF, a GIF or a page begins; it ends at --step.", "N"},
        {"all", "Write every built-in course as web pages, in the folder OUT."}};
    return {.name = "export",
            .operands = "FILE -o OUT",
            .summary = "Save a picture, a handout, a GIF, a web page or a CSV.",
            .options = own + pictureOptions(),
            .run = exportRun};
}

} // namespace rollscope::app
