#pragma once

#include "app/files/export/request.h"

#include <QIODevice>

#include <span>

namespace rollscope::app {

/// How much of a run a file holds.
enum class ExportSpan {
    OneSlide,
    Slides,
    States ///< from the start until the last slide
};

struct ExportFormat {
    const char* suffix = "";   ///< "png"
    const char* name = "";     ///< "PNG image"
    const char* menuText = ""; ///< "&PNG Image…"
    ExportSpan span = ExportSpan::OneSlide;
    bool (*write)(const ExportRequest& request, QIODevice& file,
                  const ExportProgress& progress) = nullptr;
    /// The limit on slides, for a format that holds several.
    std::size_t (*maxSlides)(const ExportRequest& request) = nullptr;
    QSize defaultSize{1440, 900}; ///< unless it shows chapters
};

std::span<const ExportFormat> exportFormats();

/// The format for the file's suffix; null if there is none.
const ExportFormat* exportFormatOf(const QString& path);

/// The error message if the request exceeds the format's limit on slides; otherwise empty.
QString slideLimitError(const ExportRequest& request, const ExportFormat& format);

/// Writes the whole file or none of it. Throws InputError, saying why not, and whatever
/// `progress` throws.
void exportFile(const ExportRequest& request, const ExportFormat& format, const QString& path,
                const ExportProgress& progress);

} // namespace rollscope::app
