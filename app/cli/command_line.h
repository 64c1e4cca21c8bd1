#pragma once

#include "app/cli/subcommand.h"

#include <QStringList>

#include <vector>

namespace rollscope::app {

/// --help and --version.
QList<QCommandLineOption> programOptions();

// As the help and the manual show them: "rollscope run FILE", "-o, --output OUT".
QString usageOf(const Subcommand& command);
QString usageOf(const QCommandLineOption& option);

/// The first is the default command.
std::vector<Subcommand> allCommands();

/// Runs a command line. The first word is the program's name.
ExitStatus runCommandLine(const QStringList& words);

} // namespace rollscope::app
