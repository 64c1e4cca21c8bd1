#include "app/cli/command_line.h"

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/cli/help.h"

#include <QCommandLineParser>

#include <algorithm>
#include <new>

namespace rollscope {
namespace {

/// The first is the one that runs when none is named.
std::vector<Subcommand> allCommands()
{
    return {
        windowSubcommand(), listSubcommand(), runSubcommand(),    checkSubcommand(),
        importSubcommand(), planSubcommand(), exportSubcommand(),
    };
}

void addOptionsOf(const Subcommand& command, QCommandLineParser& parser)
{
    parser.addOptions(programOptions() + overlayOptions() + command.options);
}

/// Options may come first, so it takes a first reading to find the command's name.
const Subcommand& commandNamedIn(const QStringList& words, const std::vector<Subcommand>& commands)
{
    QCommandLineParser parser;
    addOptionsOf(commands.front(), parser);
    parser.parse(words);
    const auto named =
        std::ranges::find(commands, parser.positionalArguments().value(0), &Subcommand::name);
    return named == commands.end() ? commands.front() : *named;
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

} // namespace rollscope
