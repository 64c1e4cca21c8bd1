#pragma once

#include "app/files/export/request.h"

#include <QIODevice>

namespace rollscope::app {

std::size_t maxHandoutSlides(const ExportRequest& request);

/// A PDF: a title page and a page for each slide. A question's answer is on the page after it.
bool writeHandout(const ExportRequest& request, QIODevice& file, const ExportProgress& progress);

} // namespace rollscope::app
