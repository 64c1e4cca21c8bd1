#include "app/files/export/formats.h"

#include "app/common/document/saving.h"
#include "app/files/export/animation.h"
#include "app/files/export/handout.h"
#include "app/files/export/stills.h"
#include "app/files/web/lesson_data.h"
#include "app/files/web/web_page.h"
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

bool writeWebPage(const ExportRequest& request, QIODevice& file, const ExportProgress& progress)
{
    WebPage page;
    if (request.course) {
        page = pageOfCourse(*request.course, progress);
    } else {
        page.addLesson("lesson", request.deck, request.document, progress);
    }
    const QByteArray html = page.html();
    return file.write(html) == html.size();
}

constexpr std::array formatTable{
    ExportFormat{"png", "PNG image", "&PNG Image…", ExportSpan::OneSlide, writePng},
    ExportFormat{"svg", "SVG drawing", "&SVG Drawing…", ExportSpan::OneSlide, writeSvg},
    ExportFormat{"pdf", "PDF handout", "PDF &Handout…", ExportSpan::Slides, writeHandout,
                 maxHandoutSlides},
    ExportFormat{"gif", "GIF animation", "&GIF Animation…", ExportSpan::Slides, writeAnimation,
                 maxAnimationSlides, chapterLayoutSize},
    ExportFormat{"html", "web page", "&Web Page…", ExportSpan::Slides, writeWebPage,
                 [](const ExportRequest& request) { return maxWebSlides(request.deck); }},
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
    const std::size_t count = request.deck.slides.size();
    if (!format.maxSlides || request.course || count <= format.maxSlides(request)) {
        return {};
    }
    return QString("A %1 of this size has a limit of %2 %3, and this one would have %4.")
        .arg(format.name)
        .arg(format.maxSlides(request))
        .arg(request.deck.isByChapter ? "chapters" : "steps")
        .arg(count);
}

void exportFile(const ExportRequest& request, const ExportFormat& format, const QString& path,
                const ExportProgress& progress)
{
    if (const QString complaint = slideLimitError(request, format); !complaint.isEmpty()) {
        throw InputError({}, complaint.toStdString() + " Export a part of the run: " +
                                 optionsForPart(request.deck, format.maxSlides(request)) + '.');
    }
    replaceFile(path, [&](QIODevice& file) {
        const bool isWritten = format.write(request, file, progress);
        progress(1, 1); // the last chance to cancel
        return isWritten;
    });
}

} // namespace rollscope::app
