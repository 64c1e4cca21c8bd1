#pragma once

#include "app/cli/subcommand.h"

#include <QStringList>

namespace rollscope {

/// Does what the words ask, the first of which is the program's own name.
ExitStatus runCommandLine(const QStringList& words);

} // namespace rollscope
