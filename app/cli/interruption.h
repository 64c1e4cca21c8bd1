#pragma once

#include "app/files/export/request.h"

#include <functional>

namespace rollscope::app {

/// Shows the work's progress if standard error is a terminal. On Ctrl+C or SIGTERM the work is
/// unwound, so that it tidies up, and then the program ends by that signal, as a shell expects.
void runInterruptibly(const std::function<void(const ExportProgress&)>& work);

} // namespace rollscope::app
