#include "app/cli/window_command.h"

#include "app/cli/application.h"
#include "app/cli/arguments.h"
#include "app/cli/subcommand.h"
#include "app/stage/lesson/lesson_guide.h"
#include "app/stage/page/stage.h"
#include "app/teaching/course/course_guide.h"
#include "app/window/main_window.h"

#include <QScreen>

namespace rollscope::app {

void goOnceOpened(MainWindow& window, std::optional<std::size_t> step, std::optional<ViewKind> view,
                  std::optional<std::size_t> chapter)
{
    OpenDocument& open = window.document();
    // The request applies to this file only: it is deleted once the file opens or fails to.
    auto* request = new QObject(&window);
    QObject::connect(&open, &OpenDocument::failed, request, &QObject::deleteLater);
    QObject::connect(&open, &OpenDocument::opened, request, [&, request, step, view, chapter] {
        Stage& stage = window.stage();
        if (step) {
            stage.playback().goToStep(*step);
            stage.lesson().showChapterViewAndTrack();
        } else if (chapter && !stage.playback().lesson().chapters.empty()) {
            stage.playback().goToChapter(*chapter);
        }
        if (view) {
            stage.views().showView(*view);
        }
        request->deleteLater();
    });
}

namespace {

ExitStatus showWindow(const Arguments& arguments)
{
    const Theme* theme = themeArgument(arguments);
    const std::optional<std::size_t> step = stepArgument(arguments, "step");
    const std::optional<std::size_t> chapter = stepArgument(arguments, "chapter");
    if (step && chapter) {
        throw UsageError("--step and --chapter cannot be used together");
    }
    const std::optional<ViewKind> view = viewArgument(arguments);
    const QStringList names = arguments.namesToRead(arguments.files());
    std::optional<Document> document;
    const bool isCourse = courseNamed(arguments.files()).has_value();
    if (!isCourse && (!arguments.files().isEmpty() || step || chapter || view)) {
        document = arguments.document();
    }

    const auto application = startApplication();
    QSettings settings("rollscope", "rollscope");
    MainWindow window(settings, theme);
    if (document) {
        goOnceOpened(window, step, view, chapter);
        window.document().open(names, std::move(*document));
    } else if (isCourse) {
        goOnceOpened(window, step, view, chapter);
        window.courses().open(arguments.files());
    }
    // On a small screen, the title bar would push the playback controls off the bottom.
    if (window.height() >= window.screen()->availableSize().height()) {
        window.showMaximized();
    } else {
        window.show();
    }
    QApplication::exec();
    return ExitStatus::Done;
}

} // namespace

Subcommand windowSubcommand()
{
    QList<QCommandLineOption> options = pictureOptions();
    options << QCommandLineOption("chapter", "The chapter to show, counted from 1.", "N|last");
    return {
        .operands = "[FILE]", .summary = "Open the window.", .options = options, .run = showWindow};
}

} // namespace rollscope::app
