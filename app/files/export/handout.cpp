#include "app/files/export/handout.h"

#include "app/files/export/handout_text.h"
#include "app/files/export/picture.h"
#include "app/stage/playback/playback.h"
#include "model/input/lesson.h"
#include "model/simulation/analysis/run_notes.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"

#include <QPdfWriter>

namespace rollscope::app {
namespace {

// A4 on its side, in design units.
constexpr QRectF sheet(0, 0, 1540, 1089);
constexpr QRectF sheetBody(50, 46, 1440, 972);
constexpr QRectF sheetFoot(70, 1030, 1400, 24);
constexpr QRectF sheetText(170, 150, 1200, 830);

class HandoutPainter {
public:
    HandoutPainter(const ExportRequest& request, QPdfWriter& writer)
        : m_request(request), m_writer(writer), m_painter(&writer),
          m_canvas{m_painter, *request.scene.theme}, m_lesson(request.scene),
          m_opening(openingPages(request, m_lesson, sheetText)),
          m_closing(closingPages(m_lesson.toRemember(), m_canvas.theme, sheetText))
    {
        const double scale = writer.width() / sheet.width();
        m_painter.scale(scale, scale);
    }

    bool paint(const ExportProgress& progress)
    {
        std::size_t step = m_request.firstStep;
        const auto report = [&] { progress(step - m_request.firstStep, m_request.stepCount()); };
        Picture picture(m_request.sceneOf(step), viewEntry(m_request.viewAt(step)), m_request.size,
                        report);
        picture.hideHeadingAndNotes();

        drawTextPages(m_opening);
        for (; step <= m_request.lastStep(); ++step) {
            report();
            Scene scene = m_request.sceneOf(step);
            const ViewKind view = m_request.viewAt(step);
            scene.part = lastPartOf(picture.view(view), *scene.story, step);
            picture.setScene(scene, view);

            beginPage();
            QRectF rest = sheetBody;
            drawHeading(inset(cutTop(rest, 94), 20, 0), step);
            drawPicture(rest, picture);
        }
        drawTextPages(m_closing);
        return m_painter.end();
    }

private:
    const Story& story() const { return *m_request.scene.story; }

    void beginPage()
    {
        if (m_page++ > 0) {
            m_writer.newPage();
        }
        const Theme& theme = m_canvas.theme;
        m_painter.fillRect(inset(sheet, -2), theme.card);
        const std::size_t pages = m_opening.size() + m_request.stepCount() + m_closing.size();
        QRectF foot = sheetFoot;
        drawText(m_canvas, cutRight(foot, 200), QString("Page %1 of %2").arg(m_page).arg(pages),
                 {textFont(15), theme.dim, Qt::AlignRight});
        if (m_page > std::ssize(m_opening) && hasDecisive(story().notes())) {
            drawText(m_canvas, cutRight(foot, 720),
                     "Something that is not simulated could change this result. See the notes at "
                     "the front.",
                     {textFont(15, QFont::DemiBold), theme.harm, Qt::AlignRight});
        }
        drawText(m_canvas, foot, qt(story().scenario().title), {textFont(15), theme.dim});
    }

    void drawTextPages(const std::vector<HandoutPage>& pages)
    {
        for (const HandoutPage& page : pages) {
            beginPage();
            for (const HandoutLine& line : page) {
                drawTextLine(line);
            }
        }
    }

    void drawTextLine(const HandoutLine& line)
    {
        const Theme& theme = m_canvas.theme;
        const double width = drawText(m_canvas, line.box, line.text, line.style);
        const QRectF row(sheetText.left(), line.box.top(), sheetText.width(), line.box.height());
        if (line.hasBullet) {
            fillRounded(m_canvas, {row.left() + 2, row.center().y() - 5, 12, 12}, 6, theme.accent);
        }
        if (line.leadsTo) {
            const std::size_t page = m_opening.size() + *line.leadsTo - m_request.firstStep + 1;
            const double numberWidth = drawText(m_canvas, row, QString::number(page),
                                                {line.style.font, theme.dim, Qt::AlignRight});
            const double y = row.center().y() + 8;
            drawLine(m_canvas, {row.left() + width + 14, y, row.right() - numberWidth - 14, y},
                     theme.line);
        }
    }

    void drawHeading(QRectF box, std::size_t step)
    {
        const Theme& theme = m_canvas.theme;
        const Scenario& scenario = story().scenario();
        const ChapterWords chapter =
            m_lesson.chapterOf(step).value_or(ChapterWords{qt(scenario.title)});
        drawFitted(m_canvas, cutTop(box, 36), chapter.title, {textFont(26, QFont::Bold), theme.ink},
                   16);
        QString text = chapter.text;
        const bool begins = chapter.step == step;
        if (text.isEmpty()) {
            text = qt(scenario.lesson->question);
        } else if (!begins) {
            text.prepend(QString("At step %1: ").arg(chapter.step + 1));
        }
        const bool isLong = wrapText(text, textFont(19), box.width()).size() > 2;
        drawWrapped(m_canvas, box, text,
                    {textFont(isLong ? 14 : 19), begins ? theme.ink : theme.dim});
    }

    void drawPicture(const QRectF& room, Picture& picture)
    {
        const QSizeF size = QSizeF(picture.size()).scaled(room.size(), Qt::KeepAspectRatio);
        const double scale = size.width() / picture.width();
        m_painter.save();
        m_painter.translate(centred(room, size.width(), size.height()).topLeft());
        m_painter.scale(scale, scale);
        picture.render(&m_painter);
        m_painter.restore();
    }

    const ExportRequest& m_request;
    QPdfWriter& m_writer;
    QPainter m_painter;
    Canvas m_canvas;
    LessonWords m_lesson;
    std::vector<HandoutPage> m_opening;
    std::vector<HandoutPage> m_closing;
    int m_page = 0;
};

} // namespace

std::size_t mostHandoutSteps(const QSize& /*size*/)
{
    return 500;
}

bool writeHandout(const ExportRequest& request, QIODevice& file, const ExportProgress& progress)
{
    QPdfWriter writer(&file);
    writer.setResolution(96); // that of the widgets, so that their type keeps its size
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Landscape, QMarginsF()});
    writer.setTitle(qt(request.scene.story->scenario().title));
    writer.setCreator("Rollscope");
    return HandoutPainter(request, writer).paint(progress);
}

} // namespace rollscope::app
