#pragma once

#include <QCommandLineOption>
#include <QList>
#include <QString>

namespace rollscope::app {

class Arguments;

enum class ExitStatus { Done = 0, DoesNotFit = 1, BadInput = 2 };

/// One subcommand. It throws InputError or UsageError before it prints anything.
struct Subcommand {
    QString name;     ///< empty for the one that opens the window
    QString operands; ///< as the help shows them; empty if it reads no input
    QString summary;
    QList<QCommandLineOption> options; ///< beside those of the overlay
    ExitStatus (*run)(const Arguments& arguments) = nullptr;
};

Subcommand windowSubcommand();
Subcommand listSubcommand();
Subcommand runSubcommand();
Subcommand checkSubcommand();
Subcommand importSubcommand();
Subcommand planSubcommand();
Subcommand reviewSubcommand();
Subcommand exportSubcommand();

} // namespace rollscope::app
