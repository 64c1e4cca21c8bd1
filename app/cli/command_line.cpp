#include "app/cli/command_line.h"

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/help.h"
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

void addOptionsOf(const Subcommand& command, QCommandLineParser& parser)
{
    parser.addOptions(programOptions() + folderOptions() + overlayOptions() + command.options);
}

/// A first word that names nothing to read, and is nearly a command, was meant as that command.
void refuseMisspeltCommand(const QString& word, const std::vector<Subcommand>& commands)
{
    if (QFileInfo::exists(word) || namesBuiltIn(word)) {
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

/// Options may come first, so it takes a first reading to find the command's name.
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
    refuseMisspeltCommand(first, commands);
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

std::vector<Subcommand> allCommands()
{
    return {
        windowSubcommand(), listSubcommand(), runSubcommand(),    checkSubcommand(),
        importSubcommand(), planSubcommand(), exportSubcommand(),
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
