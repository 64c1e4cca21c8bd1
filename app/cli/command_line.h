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

/// The first is the one that runs when none is named.
std::vector<Subcommand> allCommands();

/// Does what the words ask, the first of which is the program's own name.
ExitStatus runCommandLine(const QStringList& words);

} // namespace rollscope::app
