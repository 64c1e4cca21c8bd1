#pragma once

#include <QApplication>

#include <memory>

namespace rollscope::app {

/// For a subcommand that draws. If Qt finds no display, this says so and exits as for bad usage.
std::unique_ptr<QApplication> startApplication();

} // namespace rollscope::app
