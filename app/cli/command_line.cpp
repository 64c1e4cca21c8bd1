#include "app/cli/command_line.h"

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/common/document/sources.h"
#include "model/base/text.h"
#include "views/common/text.h"

#include <QCommandLineParser>
#include <QFileInfo>

#include <algorithm>
#include <new>
#include <ranges>

namespace rollscope::app {

namespace {

QString helpRow(const QString& term, const QString& meaning)
{
    constexpr int termWidth = 30;
    return "  " + term.leftJustified(termWidth) + " " + meaning + "\n";
}

QString optionsSection(const QString& title, const QList<QCommandLineOption>& options)
{
    QString rows;
    for (const QCommandLineOption& option : options) {
        rows += helpRow(usageOf(option), option.description());
    }
    return rows.isEmpty() ? rows : "\n" + title + ":\n" + rows;
}

QString inputSection()
{
    return optionsSection("Reading folders", folderOptions()) +
           optionsSection("What a manifest cannot say", overlayOptions()) +
           "\nFILE is a scenario, one or more manifests, a folder of them, a dump or a watch log\n"
           "from kubectl, - for standard input, or the name of a built-in scenario.\n";
}

std::string programHelp(std::span<const Subcommand> commands)
{
    QString text = "Rollscope shows how Kubernetes rolls out a release, step by step.\n\nUsage:\n";
    for (const Subcommand& command : commands) {
        text += helpRow(usageOf(command), command.summary);
    }
    text += optionsSection("Options", programOptions());
    for (const Subcommand& command : commands) {
        const QString name = command.name.isEmpty() ? "the window" : command.name;
        text += optionsSection("Options of " + name, command.options);
    }
    return (text + inputSection()).toStdString();
}

std::string commandHelp(const Subcommand& command)
{
    return ("Usage: " + usageOf(command) + "\n" + command.summary + "\n" +
            optionsSection("Options", command.options) +
            (command.operands.isEmpty() ? QString() : inputSection()))
        .toStdString();
}

void addOptionsOf(const Subcommand& command, QCommandLineParser& parser)
{
    parser.addOptions(programOptions() + folderOptions() + overlayOptions() + command.options);
}

/// Throws UsageError if the word names no file and is close to a command's name.
void checkForMisspeltCommand(const QString& word, const std::vector<Subcommand>& commands)
{
    if (QFileInfo::exists(word) || isBuiltInName(word)) {
        return;
    }
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const Subcommand& command : commands | std::views::drop(1)) {
        names.push_back(command.name.toStdString());
    }
    const std::vector<std::string_view> offered(names.begin(), names.end());
    if (const auto meant = closestName(word.toStdString(), offered)) {
        throw UsageError(QString("there is no command or file \"%1\". Did you mean \"%2\"?")
                             .arg(word, qt(*meant)));
    }
}

/// Options may precede the command's name, so this parses the line once to find it.
const Subcommand& commandNamedIn(const QStringList& words, const std::vector<Subcommand>& commands)
{
    QCommandLineParser parser;
    addOptionsOf(commands.front(), parser);
    parser.parse(words);
    const QString first = parser.positionalArguments().value(0);
    const auto named = std::ranges::find(commands, first, &Subcommand::name);
    if (named != commands.end()) {
        return *named;
    }
    checkForMisspeltCommand(first, commands);
    return commands.front();
}

ExitStatus dispatch(const QStringList& words)
{
    const std::vector<Subcommand> commands = allCommands();
    const Subcommand& command = commandNamedIn(words, commands);
    QCommandLineParser parser;
    addOptionsOf(command, parser);
    if (!parser.parse(words)) {
        throw UsageError(parser.errorText());
    }
    if (parser.isSet("help")) {
        printOutput(command.name.isEmpty() ? programHelp(commands) : commandHelp(command));
        return ExitStatus::Done;
    }
    if (parser.isSet("version")) {
        printOutput("rollscope " ROLLSCOPE_VERSION "\n");
        return ExitStatus::Done;
    }
    const QStringList files = parser.positionalArguments().mid(command.name.isEmpty() ? 0 : 1);
    if (command.operands.isEmpty() && !files.isEmpty()) {
        throw UsageError(QString("%1 takes no FILE.").arg(command.name));
    }
    return command.run(Arguments(parser, files));
}

} // namespace

QList<QCommandLineOption> programOptions()
{
    return {{{"h", "help"}, "Show this help; after a command, that command's."},
            {"version", "Show the version."}};
}

QString usageOf(const Subcommand& command)
{
    return QStringList{"rollscope", command.name, command.operands}.join(' ').simplified();
}

QString usageOf(const QCommandLineOption& option)
{
    QStringList spellings;
    for (const QString& name : option.names()) {
        spellings << (name.size() == 1 ? "-" : "--") + name;
    }
    return spellings.join(", ") + " " + option.valueName();
}

std::vector<Subcommand> allCommands()
{
    return {
        windowSubcommand(), listSubcommand(), runSubcommand(),    checkSubcommand(),
        importSubcommand(), planSubcommand(), reviewSubcommand(), exportSubcommand(),
    };
}

ExitStatus runCommandLine(const QStringList& words)
{
    try {
        return dispatch(words);
    } catch (const InputError& error) {
        printMessage(error.what());
    } catch (const UsageError& error) {
        printMessage(std::string("rollscope: ") + error.what() + "\nTry `rollscope --help`.");
    } catch (const std::bad_alloc&) {
        printMessage("rollscope: there is not enough memory for this input.");
    }
    return ExitStatus::BadInput;
}

} // namespace rollscope::app
