#include "app/files/export/stills.h"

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

void paintStill(QPainter& painter, const ExportRequest& request, const ExportProgress& progress)
{
    Picture picture(request, [&progress] { progress(0, 1); });
    picture.paint(painter, picture.slides().momentOf(request.deck.slides.back(), *request.theme));
}

/// In full, for the file's metadata: the picture may have room for only some.
QString stillDescription(const Deck& deck)
{
    const QString settings = settingsOf(deck);
    return ((settings.isEmpty() ? settings : "Settings\n" + settings + '\n') +
            qt(notesText(deck.notes)))
        .trimmed();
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
    QImage image(request.size, QImage::Format_RGB32);
    QPainter painter(&image);
    paintStill(painter, request, progress);
    painter.end();
    return image;
}

bool writePng(const ExportRequest& request, QIODevice& file, const ExportProgress& progress)
{
    QImage image = stillImage(request, progress);
    image.setText("Description", stillDescription(request.deck));
    return image.save(&file, "PNG");
}

bool writeSvg(const ExportRequest& request, QIODevice& file, const ExportProgress& progress)
{
    constexpr int cssPixelsPerInch = 96;
    QBuffer drawn;
    QSvgGenerator generator;
    generator.setOutputDevice(&drawn);
    generator.setResolution(cssPixelsPerInch);
    generator.setSize(request.size);
    generator.setViewBox(QRect(QPoint(), request.size));
    generator.setTitle("-");
    generator.setDescription("-");
    QPainter painter(&generator);
    paintStill(painter, request, progress);
    painter.end();

    const QString title = qt(request.deck.title);
    const QByteArray bytes =
        finishedSvg(QString::fromUtf8(drawn.data()), title, stillDescription(request.deck))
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
