#pragma once

#include "app/files/export/request.h"
#include "model/explanation/story/story.h"

#include <QIODevice>
#include <QImage>

namespace rollscope::app {

// One picture of the request's scene, at rest.

QImage stillImage(const ExportRequest& request, const ExportProgress& progress);

bool writePng(const ExportRequest& request, QIODevice& file, const ExportProgress& progress);
bool writeSvg(const ExportRequest& request, QIODevice& file, const ExportProgress& progress);

/// The step that says most on its own in a view, for a picture that names none.
std::size_t tellingStep(const Story& story, ViewKind view);

} // namespace rollscope::app
