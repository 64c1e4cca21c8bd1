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
    const Slide& last = request.deck.slides.back();
    const std::string text = statesCsv(*last.scene.story, last.position);
    return file.write(text.data(), std::ssize(text)) == std::ssize(text);
}

constexpr std::array formatTable{
    ExportFormat{"png", "PNG image", "&PNG Image…", ExportSpan::OneSlide, writePng},
    ExportFormat{"svg", "SVG drawing", "&SVG Drawing…", ExportSpan::OneSlide, writeSvg},
    ExportFormat{"pdf", "PDF handout", "PDF &Handout…", ExportSpan::Slides, writeHandout,
                 maxHandoutSlides},
    ExportFormat{"gif", "GIF animation", "&GIF Animation…", ExportSpan::Slides, writeAnimation,
                 maxAnimationSlides, classScreen},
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

QString slideLimitError(const ExportRequest& request, const ExportFormat& format)
{
    if (!format.maxSlides || request.deck.slides.size() <= format.maxSlides(request.size)) {
        return {};
    }
    const bool isForItsSize = format.maxSlides(request.size) < format.maxSlides(format.defaultSize);
    return QString("A %1%2 has a limit of %3 %5, and this one would have %4.")
        .arg(format.name, isForItsSize ? " of this size" : "")
        .arg(format.maxSlides(request.size))
        .arg(request.deck.slides.size())
        .arg(request.deck.isByChapter ? "chapters" : "steps");
}

void exportFile(const ExportRequest& request, const ExportFormat& format, const QString& path,
                const ExportProgress& progress)
{
    if (const QString complaint = slideLimitError(request, format); !complaint.isEmpty()) {
        throw InputError({}, complaint.toStdString() + " Export a part of the run: " +
                                 optionsForPart(request.deck, format.maxSlides(request.size)) +
                                 '.');
    }
    replaceFile(path, [&](QIODevice& file) {
        const bool isWritten = format.write(request, file, progress);
        progress(1, 1); // the last chance to cancel
        return isWritten;
    });
}

} // namespace rollscope::app
