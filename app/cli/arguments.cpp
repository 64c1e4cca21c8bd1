#include "app/cli/arguments.h"

#include "app/cli/console.h"
#include "app/common/document/course_file.h"
#include "app/common/document/saving.h"
#include "app/common/document/sources.h"
#include "app/common/widgets/view_list.h"
#include "model/base/time.h"
#include "model/simulation/load/read_scenario.h"

#include <limits>

namespace rollscope::app {

namespace {

constexpr int mostOverlaySeconds = static_cast<int>(limits::simulatedTime / 1s);
constexpr int mostOverlayGpus = 1'000'000;

} // namespace

QList<QCommandLineOption> folderOptions()
{
    return {{{"R", "recursive"}, "Read the subfolders of each folder too."}};
}

QList<QCommandLineOption> overlayOptions()
{
    return {{"deployment", "The workload to follow, where there are several.", "NAME"},
            {"start", "How long a main container takes until it can serve.", "SECONDS"},
            {"drain", "How long a container takes to exit after SIGTERM.", "SECONDS"},
            {"gpus", "How many GPUs the cluster has.", "N"},
            {"to", "Roll to this manifest instead of a new image tag.", "NEW"}};
}

Arguments::Arguments(const QCommandLineParser& parser, QStringList files)
    : m_parser(parser), m_files(std::move(files))
{
}

std::optional<QString> Arguments::text(const QString& option) const
{
    return has(option) ? std::optional(m_parser.value(option)) : std::nullopt;
}

std::optional<int> Arguments::wholeNumber(const QString& option, int least, int most) const
{
    if (!has(option)) {
        return std::nullopt;
    }
    bool isNumber = false;
    const int number = m_parser.value(option).toInt(&isNumber);
    if (!isNumber || number < least || number > most) {
        throw refusal(option, QString("a whole number from %1 to %2").arg(least).arg(most));
    }
    return number;
}

std::optional<Duration> Arguments::seconds(const QString& option) const
{
    if (!has(option)) {
        return std::nullopt;
    }
    bool isNumber = false;
    const double number = m_parser.value(option).toDouble(&isNumber);
    const bool isInRange = number >= 0 && number <= mostOverlaySeconds;
    if (!isNumber || !isInRange) {
        throw refusal(option, QString("a number of seconds from 0 to %1, the limit of 30 days")
                                  .arg(mostOverlaySeconds));
    }
    return fromSeconds(number);
}

UsageError Arguments::refusal(const QString& option, const QString& expected) const
{
    return UsageError(
        QString("--%1 takes %2, not \"%3\".").arg(option, expected, m_parser.value(option)));
}

Overlay Arguments::overlay() const
{
    Overlay options{.start = seconds("start"),
                    .drain = seconds("drain"),
                    .gpus = wholeNumber("gpus", 0, mostOverlayGpus)};
    if (const auto workload = text("deployment")) {
        options.workload = workload->toStdString();
    }
    return options;
}

Document Arguments::document() const
{
    if (m_files.isEmpty()) {
        throw UsageError("FILE is missing: name a scenario, a manifest or a folder, "
                         "or - for standard input.");
    }
    if (const std::optional<Course> course = courseNamed(m_files)) {
        throw courseGivenError(m_files.front(), *course);
    }
    Overlay options = overlay();
    Document document = readDocument(namesToRead(m_files), namesToRead(m_parser.values("to")));
    options.rollTo = std::move(document.overlay.rollTo);
    document.overlay = std::move(options);
    if (m_parser.optionNames().contains("o") || m_parser.optionNames().contains("output")) {
        checkIsNotInput(m_parser.value("output"), inputPaths(m_files, document));
    }
    return document;
}

QStringList Arguments::namesToRead(const QStringList& names) const
{
    return has("recursive") ? withSubfolders(names) : names;
}

Scenario Arguments::scenario() const
{
    return readAndWarn(document());
}

Scenario readAndWarn(const Document& document)
{
    Scenario read = readScenario(document);
    printWarnings(read.warnings);
    return read;
}

std::shared_ptr<const Story> Arguments::story() const
{
    return std::make_shared<const Story>(scenario());
}

namespace {

QString offeredViews()
{
    QStringList names;
    for (const ViewEntry& entry : viewList()) {
        names << entry.name();
    }
    return names.join(", ");
}

} // namespace

QList<QCommandLineOption> pictureOptions()
{
    return {{"view", "One of " + offeredViews() + ".", "VIEW"},
            {"step", "The step of the run to show, counted from 1.", "N|last"},
            {"theme", "The palette.", "light|dark"}};
}

std::optional<ViewKind> viewArgument(const Arguments& arguments)
{
    const std::optional<QString> name = arguments.text("view");
    if (!name) {
        return std::nullopt;
    }
    if (const std::optional<ViewKind> view = viewNamed(name->toStdString())) {
        return view;
    }
    throw arguments.refusal("view", "one of " + offeredViews());
}

std::optional<std::size_t> stepArgument(const Arguments& arguments, const QString& option)
{
    const std::optional<QString> text = arguments.text(option);
    if (!text) {
        return std::nullopt;
    }
    if (*text == "last") {
        return std::numeric_limits<std::size_t>::max();
    }
    if (text->toInt() < 1) {
        throw arguments.refusal(option, "a step counted from 1, or last");
    }
    return static_cast<std::size_t>(text->toInt()) - 1;
}

const Theme* themeArgument(const Arguments& arguments)
{
    const std::optional<QString> name = arguments.text("theme");
    if (!name) {
        return nullptr;
    }
    if (*name != "light" && *name != "dark") {
        throw arguments.refusal("theme", "light or dark");
    }
    return *name == "dark" ? &Theme::dark() : &Theme::light();
}

} // namespace rollscope::app
