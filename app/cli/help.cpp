#include "app/cli/help.h"

#include "app/cli/arguments.h"

namespace rollscope::app {
namespace {

QString helpRow(const QString& term, const QString& meaning)
{
    constexpr int termWidth = 30;
    return "  " + term.leftJustified(termWidth) + " " + meaning + "\n";
}

QString usageOf(const Subcommand& command)
{
    return QStringList{"rollscope", command.name, command.operands}.join(' ').simplified();
}

QString optionsSection(const QString& title, const QList<QCommandLineOption>& options)
{
    QString rows;
    for (const QCommandLineOption& option : options) {
        QStringList spellings;
        for (const QString& name : option.names()) {
            spellings << (name.size() == 1 ? "-" : "--") + name;
        }
        rows += helpRow(spellings.join(", ") + " " + option.valueName(), option.description());
    }
    return rows.isEmpty() ? rows : "\n" + title + ":\n" + rows;
}

QString inputSection()
{
    return optionsSection("Reading folders", folderOptions()) +
           optionsSection("What a manifest cannot say", overlayOptions()) +
           "\nFILE is a scenario, one or more manifests, a folder of them, - for standard input,\n"
           "or the name of a built-in scenario.\n";
}

} // namespace

QList<QCommandLineOption> programOptions()
{
    return {{{"h", "help"}, "Show this help; after a command, that command's."},
            {"version", "Show the version."}};
}

std::string programHelp(std::span<const Subcommand> commands)
{
    QString text =
        "Rollscope shows how a Kubernetes Deployment rolls out, step by step.\n\nUsage:\n";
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

} // namespace rollscope::app
