#pragma once

#include "app/widgets/view_list.h"

#include <QIODevice>

#include <span>

namespace rollscope {

struct ExportRequest {
    Scene scene;
    ViewKind view = ViewKind::Pods;
    QSize size;
};

struct ExportFormat {
    const char* suffix = ""; ///< "png"
    const char* name = "";   ///< "PNG image"
    bool (*write)(const ExportRequest& request, QIODevice& file) = nullptr;
};

std::span<const ExportFormat> exportFormats();

/// By the end of the file's name; null if no format has that.
const ExportFormat* exportFormatOf(const QString& path);

/// Writes the whole file or none of it. Throws InputError, saying why not.
void exportFile(const ExportRequest& request, const ExportFormat& format, const QString& path);

} // namespace rollscope
