#include "app/cli/application.h"
#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/subcommand.h"
#include "app/common/widgets/view_list.h"
#include "app/files/export/export_notes.h"
#include "app/files/export/formats.h"
#include "app/files/export/request.h"
#include "app/files/export/stills.h"
#include "app/stage/playback/playback.h"
#include "model/explanation/report/notes_report.h"
#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/engine/simulate.h"

#include <unistd.h>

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
    if (arguments.has("first-step") && format->span != ExportSpan::Steps) {
        throw UsageError("--first-step is for .pdf and .gif, which hold several steps.");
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

ExitStatus exportRun(const Arguments& arguments)
{
    const ExportFormat& format = formatArgument(arguments);
    const Theme* theme = themeArgument(arguments);
    ExportRequest request{.view = viewArgument(arguments),
                          .size = sizeArgument(arguments, format.defaultSize)};

    const std::shared_ptr<const Story> story = arguments.story();
    const bool isOneStep = format.span == ExportSpan::OneStep;
    const std::size_t last = story->steps().size() - 1;
    if (isOneStep && !request.view) {
        request.view = ViewKind::Pods;
    }
    const std::size_t step =
        stepUpTo(last, arguments, "step")
            .value_or(isOneStep ? defaultExportStep(*story, *request.view) : last);
    request.firstStep = stepUpTo(step, arguments, "first-step").value_or(0);

    qputenv("QT_QPA_PLATFORM", "offscreen");
    const auto application = startApplication();
    request.scene = sceneAt(story, step, theme ? *theme : Theme::light());
    if (isOneStep) {
        request.scene.part =
            lastPartOf(*std::unique_ptr<View>(viewEntry(*request.view).make()), *story, step);
    }
    runInterruptibly([&](const ExportProgress& progress) {
        exportFile(request, format, *arguments.text("output"), progress);
    });
    for (const Note& note :
         withoutReadingWarnings(notesToExport(request.scene), story->scenario())) {
        printMessage(noteLine(note));
    }
    return ExitStatus::Done;
}

} // namespace

Subcommand exportSubcommand()
{
    const QList<QCommandLineOption> own{
        {{"o", "output"}, "The file to write: " + offeredSuffixes() + ".", "OUT"},
        {"size", "In pixels; 1440x900 unless given, or 1280x720 for a GIF.", "WxH"},
        {"first-step", "Where a PDF or a GIF begins; it ends at --step.", "N"}};
    return {.name = "export",
            .operands = "FILE -o OUT",
            .summary = "Save a picture, a handout, an animation or a CSV.",
            .options = own + pictureOptions(),
            .run = exportRun};
}

} // namespace rollscope::app
