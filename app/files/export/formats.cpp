#include "app/files/export/formats.h"

#include "app/common/document/saving.h"
#include "app/files/export/animation.h"
#include "app/files/export/handout.h"
#include "app/files/export/stills.h"
#include "model/explanation/report/run_report.h"

#include <QFileInfo>

#include <algorithm>
#include <array>

namespace rollscope::app {
namespace {

bool writeCsv(const ExportRequest& request, QIODevice& file, const ExportProgress& /*progress*/)
{
    const std::string text = statesCsv(*request.scene.story, request.scene.now->position);
    return file.write(text.data(), std::ssize(text)) == std::ssize(text);
}

constexpr std::array formatTable{
    ExportFormat{"png", "PNG image", "&PNG Image…", ExportSpan::OneStep, writePng},
    ExportFormat{"svg", "SVG drawing", "&SVG Drawing…", ExportSpan::OneStep, writeSvg},
    ExportFormat{"pdf", "PDF handout", "PDF &Handout…", ExportSpan::Steps, writeHandout,
                 maxHandoutSteps},
    ExportFormat{"gif", "GIF animation", "&GIF Animation…", ExportSpan::Steps, writeAnimation,
                 maxAnimationSteps, QSize(1280, 720)},
    ExportFormat{"csv", "CSV table", "&CSV of the States…", ExportSpan::States, writeCsv},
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

QString stepLimitError(const ExportRequest& request, const ExportFormat& format)
{
    if (!format.maxSteps || request.stepCount() <= format.maxSteps(request.size)) {
        return {};
    }
    const bool isForItsSize = format.maxSteps(request.size) < format.maxSteps(format.defaultSize);
    return QString("A %1%2 has a limit of %3 steps, and this one would have %4.")
        .arg(format.name, isForItsSize ? " of this size" : "")
        .arg(format.maxSteps(request.size))
        .arg(request.stepCount());
}

void exportFile(const ExportRequest& request, const ExportFormat& format, const QString& path,
                const ExportProgress& progress)
{
    if (const QString complaint = stepLimitError(request, format); !complaint.isEmpty()) {
        const QString advice = QString("Export a part of the run: --first-step %1 --step %2.")
                                   .arg(request.firstStep + 1)
                                   .arg(request.firstStep + format.maxSteps(request.size));
        throw InputError({}, (complaint + " " + advice).toStdString());
    }
    replaceFile(path, [&](QIODevice& file) {
        const bool isWritten = format.write(request, file, progress);
        progress(1, 1); // the last chance to cancel
        return isWritten;
    });
}

} // namespace rollscope::app
