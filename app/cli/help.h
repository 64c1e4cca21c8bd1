#pragma once

#include "app/cli/subcommand.h"

#include <span>
#include <string>

namespace rollscope::app {

/// --help and --version.
QList<QCommandLineOption> programOptions();

std::string programHelp(std::span<const Subcommand> commands);
std::string commandHelp(const Subcommand& command);

} // namespace rollscope::app
