#include "app/files/export/stills.h"

#include "app/files/export/export_notes.h"
#include "app/files/export/picture.h"
#include "model/explanation/report/notes_report.h"
#include "views/common/text.h"

#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include <algorithm>

namespace rollscope::app {

namespace {

Picture stillPicture(const ExportRequest& request, const ExportProgress& progress)
{
    Scene scene = request.scene;
    scene.from.reset();
    scene.blend = 1;
    return {scene, viewEntry(request.viewAt(scene.now->step)), request.size,
            [&progress] { progress(0, 1); }};
}

/// In full, for the file's metadata: the picture may have room for only some.
QString stillDescription(const Scene& scene)
{
    return qt(notesText(notesToExport(scene))).trimmed();
}

/// Works around faults in QSvgGenerator's output.
QString finishedSvg(QString svg, const QString& title, const QString& description)
{
    // It writes a group for each change of the painter's state, and most stay empty.
    svg.remove(QRegularExpression(R"(<g [^>]*>\s*</g>\s*)"));
    // It names only the first of a font's families, which the reader may not have.
    for (const QFont& font : {textFont(1), monoFont(1)}) {
        svg.replace(QString("font-family=\"%1\"").arg(font.family()),
                    QString("font-family=\"%1\"").arg(font.families().join(", ")));
    }
    // A reader's contextual forms would put a multiplication sign in the Pod name "9x7b5".
    svg.replace("<svg ", "<svg style=\"font-feature-settings: 'calt' 0\" ");
    // It would not escape a title.
    const auto own = QRegularExpression(R"(<title>[^<]*</title>\s*<desc>[^<]*</desc>)").match(svg);
    svg.replace(own.capturedStart(), own.capturedLength(),
                "<title>" + title.toHtmlEscaped() + "</title>" +
                    (description.isEmpty() ? QString()
                                           : "<desc>" + description.toHtmlEscaped() + "</desc>"));
    // It lets through the characters that XML forbids.
    return svg.remove(QRegularExpression(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])"));
}

} // namespace

QImage stillImage(const ExportRequest& request, const ExportProgress& progress)
{
    return stillPicture(request, progress).image();
}

bool writePng(const ExportRequest& request, QIODevice& file, const ExportProgress& progress)
{
    QImage image = stillImage(request, progress);
    image.setText("Description", stillDescription(request.scene));
    return image.save(&file, "PNG");
}

bool writeSvg(const ExportRequest& request, QIODevice& file, const ExportProgress& progress)
{
    constexpr int cssPixelsPerInch = 96;
    Picture picture = stillPicture(request, progress);
    QBuffer drawn;
    QSvgGenerator generator;
    generator.setOutputDevice(&drawn);
    generator.setResolution(cssPixelsPerInch);
    generator.setSize(request.size);
    generator.setViewBox(picture.rect());
    generator.setTitle("-");
    generator.setDescription("-");
    QPainter painter(&generator);
    picture.render(&painter);
    painter.end();

    const QString title = qt(request.scene.story->scenario().title);
    const QByteArray bytes =
        finishedSvg(QString::fromUtf8(drawn.data()), title, stillDescription(request.scene))
            .toUtf8();
    return file.write(bytes) == bytes.size();
}

std::size_t defaultExportStep(const Story& story, ViewKind view)
{
    const std::size_t last = story.steps().size() - 1;
    if (view == ViewKind::History) {
        return last; // it shows only the past
    }
    // A third of the way in, both old and new Pods exist. Prefer a step that shows a calculation.
    constexpr std::size_t reach = 8;
    const std::size_t third = (last + 2) / 3;
    for (std::size_t step = third; step <= std::min(third + reach, last); ++step) {
        if (!story.explain(step).arithmetic.empty()) {
            return step;
        }
    }
    return third;
}

} // namespace rollscope::app
