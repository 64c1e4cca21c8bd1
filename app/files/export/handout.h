#pragma once

#include "app/files/export/request.h"

#include <QIODevice>

namespace rollscope::app {

std::size_t maxHandoutSteps(const QSize& size);

/// A PDF: a title page, a page for each step, and at the end of a lesson what to remember.
bool writeHandout(const ExportRequest& request, QIODevice& file, const ExportProgress& progress);

} // namespace rollscope::app
