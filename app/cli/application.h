#pragma once

#include <QApplication>

#include <memory>

namespace rollscope::app {

/// Creates the application for a subcommand that draws. Without a display, prints a message and
/// exits with ExitStatus::BadInput.
std::unique_ptr<QApplication> startApplication();

} // namespace rollscope::app
