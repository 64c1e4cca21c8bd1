#pragma once

#include "app/cli/subcommand.h"

#include <QStringList>

#include <vector>

namespace rollscope::app {

/// The first is the one that runs when none is named.
std::vector<Subcommand> allCommands();

/// Does what the words ask, the first of which is the program's own name.
ExitStatus runCommandLine(const QStringList& words);

} // namespace rollscope::app
