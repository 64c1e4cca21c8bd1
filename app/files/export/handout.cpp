#include "app/files/export/handout.h"

#include "app/files/export/export_notes.h"
#include "app/files/export/picture.h"
#include "app/files/export/request.h"
#include "app/stage/playback/playback.h"
#include "model/explanation/report/notes_report.h"
#include "model/input/lesson.h"
#include "model/simulation/analysis/run_notes.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QPdfWriter>

#include <vector>

namespace rollscope::app {

namespace {

/// One line of a page that holds only words, in design units.
struct HandoutLine {
    QRectF box;
    QString text;
    TextStyle style;
    bool hasBullet = false;
    std::optional<std::size_t> leadsTo; ///< in the contents: the step whose page it names
};

using HandoutPage = std::vector<HandoutLine>;

/// Lays out paragraphs from top to bottom, and starts a new page when one is full.
class TextFlow {
public:
    explicit TextFlow(const QRectF& area) : m_area(area), m_top(area.top()) {}

    void skip(double height) { m_top += height; }

    /// `paragraph` has all of the text, and no box.
    void add(HandoutLine paragraph)
    {
        constexpr qsizetype longest = 4000;
        constexpr double bulletWidth = 36;
        constexpr double numberWidth = 90;
        const double pitch = lineHeight(paragraph.style.font);
        const QRectF column = m_area.adjusted(paragraph.hasBullet ? bulletWidth : 0, 0,
                                              paragraph.leadsTo ? -numberWidth : 0, 0);
        QString text = paragraph.text.trimmed();
        text = text.size() > longest ? text.left(longest) + "…" : text;
        for (const QString& line : wrapText(text, paragraph.style.font, column.width())) {
            if (m_top + pitch > m_area.bottom()) {
                m_pages.emplace_back();
                m_top = m_area.top();
            }
            paragraph.text = line;
            // A line that just fits must not be elided for a rounding.
            paragraph.box = {column.left(), m_top, column.width() + 1, pitch};
            m_pages.back().push_back(paragraph);
            paragraph.hasBullet = false;
            paragraph.leadsTo.reset();
            m_top += pitch;
        }
    }

    const std::vector<HandoutPage>& pages() const { return m_pages; }

private:
    QRectF m_area;
    double m_top;
    std::vector<HandoutPage> m_pages{1};
};

void addContents(TextFlow& flow, const ExportRequest& request, const ExportedLesson& lesson)
{
    const Story& story = *request.scene.story;
    const Theme& theme = *request.scene.theme;
    const ChapterStart* listed = nullptr;
    for (std::size_t step = request.firstStep; step <= request.lastStep(); ++step) {
        const ChapterStart* chapter = chapterAt(story, step);
        if (chapter == listed) {
            continue;
        }
        if (!listed) {
            flow.skip(40);
            flow.add({.text = "Chapters", .style = {textFont(20, QFont::Bold), theme.dim}});
        }
        listed = chapter;
        flow.skip(12);
        flow.add({.text = lesson.chapterOf(step)->title,
                  .style = {textFont(24), theme.ink},
                  .leadsTo = step});
    }
}

void addHandoutNotes(TextFlow& flow, const Scene& scene)
{
    const Theme& theme = *scene.theme;
    for (const auto& [heading, notes] : groupedNotes(notesToExport(scene))) {
        flow.skip(28);
        flow.add({.text = qt(heading),
                  .style = {textFont(20, QFont::Bold),
                            notes.front().decisive ? theme.harm : theme.dim}});
        for (const Note& note : notes) {
            flow.skip(6);
            flow.add({.text = qt(note.message()),
                      .style = {textFont(20), theme.ink},
                      .hasBullet = true});
        }
    }
}

/// The title, the question, the chapters and the notes; more than one page only if they need it.
std::vector<HandoutPage> openingPages(const ExportRequest& request, const ExportedLesson& lesson,
                                      const QRectF& area)
{
    const Scene& scene = request.scene;
    const Scenario& scenario = scene.story->scenario();
    const Theme& theme = *scene.theme;
    TextFlow flow(area);
    flow.add({.text = qt(scenario.title), .style = {textFont(58, QFont::Bold), theme.ink}});
    if (!scenario.lesson->question.empty()) {
        flow.skip(16);
        flow.add({.text = qt(scenario.lesson->question),
                  .style = {textFont(32, QFont::DemiBold), theme.accent}});
    }
    // A description often reveals the outcome and its cause.
    if (!scenario.description.empty() && !scene.hideFuture) {
        flow.skip(24);
        flow.add({.text = qt(scenario.description), .style = {textFont(22), theme.dim}});
    }
    if (lesson.hasChapters()) {
        addContents(flow, request, lesson);
    }
    addHandoutNotes(flow, scene);
    return flow.pages();
}

/// None if there is nothing to remember.
std::vector<HandoutPage> closingPages(const QStringList& toRemember, const Theme& theme,
                                      const QRectF& area)
{
    if (toRemember.isEmpty()) {
        return {};
    }
    TextFlow flow(area);
    flow.add({.text = "What to remember", .style = {textFont(46, QFont::Bold), theme.ink}});
    for (const QString& point : toRemember) {
        flow.skip(28);
        flow.add({.text = point, .style = {textFont(30), theme.ink}, .hasBullet = true});
    }
    return flow.pages();
}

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
        const ExportedChapter chapter =
            m_lesson.chapterOf(step).value_or(ExportedChapter{qt(scenario.title)});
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
    ExportedLesson m_lesson;
    std::vector<HandoutPage> m_opening;
    std::vector<HandoutPage> m_closing;
    int m_page = 0;
};

} // namespace

std::size_t maxHandoutSteps(const QSize& /*size*/)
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
