#pragma once

#include "app/cli/subcommand.h"

#include <QStringList>

#include <span>
#include <string>
#include <vector>

namespace rollscope::app {

/// --help and --version.
QList<QCommandLineOption> programOptions();

std::string programHelp(std::span<const Subcommand> commands);
std::string commandHelp(const Subcommand& command);

/// The first is the default command.
std::vector<Subcommand> allCommands();

/// Runs a command line. The first word is the program's name.
ExitStatus runCommandLine(const QStringList& words);

} // namespace rollscope::app
