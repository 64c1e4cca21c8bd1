#include "app/export/formats.h"

#include "app/document/saving.h"
#include "app/export/picture.h"

#include <QFileInfo>

#include <algorithm>
#include <array>

namespace rollscope {
namespace {

bool writePng(const ExportRequest& request, QIODevice& file)
{
    QImage image(request.size, QImage::Format_RGB32);
    Picture(request.scene, viewEntry(request.view), request.size).render(&image);
    return image.save(&file, "PNG");
}

constexpr std::array formatTable{
    ExportFormat{"png", "PNG image", writePng},
};

} // namespace

std::span<const ExportFormat> exportFormats()
{
    return formatTable;
}

const ExportFormat* exportFormatOf(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    const auto* found = std::ranges::find_if(
        formatTable, [&](const ExportFormat& format) { return suffix == format.suffix; });
    return found == formatTable.end() ? nullptr : found;
}

void exportFile(const ExportRequest& request, const ExportFormat& format, const QString& path)
{
    replaceFile(path, [&](QIODevice& file) { return format.write(request, file); });
}

} // namespace rollscope
