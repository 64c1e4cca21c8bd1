#pragma once

#include "app/files/export/request.h"
#include "model/explanation/story/story.h"

#include <QIODevice>
#include <QImage>

namespace rollscope::app {

// These render the deck's last slide as one picture.

QImage stillImage(const ExportRequest& request, const ExportProgress& progress);

bool writePng(const ExportRequest& request, QIODevice& file, const ExportProgress& progress);
bool writeSvg(const ExportRequest& request, QIODevice& file, const ExportProgress& progress);

/// The most informative step for a view, which is exported when no step is given.
std::size_t defaultExportStep(const Story& story, ViewKind view);

} // namespace rollscope::app
