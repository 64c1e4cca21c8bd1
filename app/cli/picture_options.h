#pragma once

#include "app/cli/arguments.h"
#include "views/common/theme.h"

namespace rollscope::app {

/// --view, --step and --theme, which the window and `export` share.
QList<QCommandLineOption> pictureOptions();

std::optional<ViewKind> viewArgument(const Arguments& arguments);

/// Counted from 0; `last` is a step past the end of any story.
std::optional<std::size_t> stepArgument(const Arguments& arguments, const QString& option);

/// Null if none is named.
const Theme* themeArgument(const Arguments& arguments);

} // namespace rollscope::app
