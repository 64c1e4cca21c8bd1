#pragma once

#include "app/files/export/request.h"

#include <QIODevice>
#include <QImage>

namespace rollscope::app {

// One picture of the request's scene, at rest.

QImage stillImage(const ExportRequest& request, const ExportProgress& progress);

bool writePng(const ExportRequest& request, QIODevice& file, const ExportProgress& progress);
bool writeSvg(const ExportRequest& request, QIODevice& file, const ExportProgress& progress);

} // namespace rollscope::app
