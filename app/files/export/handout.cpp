#include "app/files/export/handout.h"

#include "app/files/export/picture.h"
#include "app/files/export/request.h"
#include "app/stage/lesson/fitted_text.h"
#include "model/explanation/report/notes_report.h"
#include "model/simulation/analysis/run_notes.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <QPdfWriter>
#include <QScopeGuard>

#include <vector>

namespace rollscope::app {

namespace {

/// One line of a page that holds only words, in design units.
struct HandoutLine {
    QRectF box;
    QString text;
    TextStyle style;
    bool hasBullet = false;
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
        const double pitch = lineHeight(paragraph.style.font);
        const QRectF column = m_area.adjusted(paragraph.hasBullet ? bulletWidth : 0, 0, 0, 0);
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
            m_top += pitch;
        }
    }

    const std::vector<HandoutPage>& pages() const { return m_pages; }

private:
    QRectF m_area;
    double m_top;
    std::vector<HandoutPage> m_pages{1};
};

/// The title, the question, the settings and the notes; more than one page only if they need it.
std::vector<HandoutPage> openingPages(const Deck& deck, const Theme& theme, const QRectF& area)
{
    TextFlow flow(area);
    flow.add({.text = qt(deck.title), .style = {textFont(58, QFont::Bold), theme.ink}});
    if (!deck.question.empty()) {
        flow.skip(16);
        flow.add(
            {.text = qt(deck.question), .style = {textFont(32, QFont::DemiBold), theme.accent}});
    }
    if (!deck.description.empty()) {
        flow.skip(24);
        flow.add({.text = qt(deck.description), .style = {textFont(22), theme.dim}});
    }
    if (const QString settings = settingsOf(deck); !settings.isEmpty()) {
        flow.skip(28);
        flow.add({.text = "Settings", .style = {textFont(20, QFont::Bold), theme.dim}});
        flow.skip(6);
        flow.add({.text = settings, .style = {textFont(20), theme.ink}});
    }
    for (const auto& [heading, notes] : groupedNotes(deck.notes)) {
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
    return flow.pages();
}

/// A paragraph for each question that leads to a slide, and one for its choices.
QString questionsText(const Slide& slide)
{
    QStringList paragraphs;
    for (const PlayedQuestion& question : slide.questions) {
        QStringList choices;
        for (const std::string& choice : question.choices) {
            choices << QString("(%1) %2").arg(choices.size() + 1).arg(qt(choice).simplified());
        }
        if (!choices.isEmpty()) {
            paragraphs << "Before you turn the page: " + qt(question.ask.text).simplified()
                       << choices.join("      ");
        }
    }
    return paragraphs.join('\n');
}

QString answersText(const Slide& slide)
{
    QStringList paragraphs;
    for (const PlayedQuestion& question : slide.questions) {
        if (!question.choices.empty()) {
            QString right = qt(question.choices[question.right]);
            right += right.endsWith('.') ? " " : ". ";
            paragraphs << ("Answer: " + right + qt(question.why)).simplified();
        }
    }
    return paragraphs.join('\n');
}

// A4 on its side, in design units.
constexpr QRectF sheet(0, 0, 1540, 1089);
constexpr QRectF sheetBody(70, 36, 1400, 986);
constexpr QRectF sheetFoot(70, 1030, 1400, 24);
constexpr QRectF sheetText(170, 150, 1200, 830);

class HandoutPainter {
public:
    HandoutPainter(const ExportRequest& request, QPdfWriter& writer)
        : m_request(request), m_writer(writer), m_painter(&writer),
          m_canvas{m_painter, *request.theme},
          m_opening(openingPages(request.deck, *request.theme, sheetText))
    {
        const double scale = writer.width() / sheet.width();
        m_painter.scale(scale, scale);
    }

    bool paint(const ExportProgress& progress)
    {
        const std::vector<Slide>& slides = m_request.deck.slides;
        std::size_t index = 0;
        const auto report = [&] { progress(index, slides.size()); };
        Picture picture(m_request, report, Picture::Margins::None);

        for (const HandoutPage& page : m_opening) {
            beginPage();
            for (const HandoutLine& line : page) {
                drawTextLine(line);
            }
        }
        for (; index < slides.size(); ++index) {
            report();
            beginPage();
            QRectF rest = sheetBody;
            drawWords(cutTop(rest, 80), answersText(slides[index]), m_canvas.theme.good);
            drawWords(cutBottom(rest, 110),
                      index + 1 < slides.size() ? questionsText(slides[index + 1]) : QString(),
                      m_canvas.theme.accent);
            drawPicture(rest, picture, slides[index]);
        }
        return m_painter.end();
    }

private:
    void beginPage()
    {
        if (m_page++ > 0) {
            m_writer.newPage();
        }
        const Theme& theme = m_canvas.theme;
        const Deck& deck = m_request.deck;
        m_painter.fillRect(inset(sheet, -2), theme.card);
        const std::size_t pages = m_opening.size() + deck.slides.size();
        QRectF foot = sheetFoot;
        drawText(m_canvas, cutRight(foot, 200), QString("Page %1 of %2").arg(m_page).arg(pages),
                 {textFont(15), theme.dim, Qt::AlignRight});
        if (m_page > std::ssize(m_opening) && hasDecisiveNote(deck.notes)) {
            drawText(m_canvas, cutRight(foot, 720),
                     "Something that is not simulated could change this result. See the notes at "
                     "the front.",
                     {textFont(15, QFont::DemiBold), theme.harm, Qt::AlignRight});
        }
        drawText(m_canvas, foot, qt(deck.title), {textFont(15), theme.dim});
    }

    void drawTextLine(const HandoutLine& line)
    {
        drawText(m_canvas, line.box, line.text, line.style);
        if (line.hasBullet) {
            fillRounded(m_canvas, {sheetText.left() + 2, line.box.center().y() - 5, 12, 12}, 6,
                        m_canvas.theme.accent);
        }
    }

    void drawWords(const QRectF& box, const QString& text, const QColor& colour)
    {
        if (!text.isEmpty()) {
            drawFittedParagraphs(m_canvas, inset(box, 0, 4), text, {24, 10, QFont::DemiBold},
                                 colour);
        }
    }

    void drawPicture(const QRectF& room, Picture& picture, const Slide& slide)
    {
        const QSizeF size = QSizeF(m_request.size).scaled(room.size(), Qt::KeepAspectRatio);
        const QRectF box = centred(room, size.width(), size.height());
        const double scale = size.width() / m_request.size.width();
        {
            // A cancelled export throws from in here.
            m_painter.save();
            const auto restore = qScopeGuard([this] { m_painter.restore(); });
            m_painter.translate(box.topLeft());
            m_painter.scale(scale, scale);
            picture.paint(m_painter, picture.slides().momentOf(slide, m_canvas.theme));
        }
        strokeRounded(m_canvas, box, 0, QPen(m_canvas.theme.line));
    }

    const ExportRequest& m_request;
    QPdfWriter& m_writer;
    QPainter m_painter;
    Canvas m_canvas;
    std::vector<HandoutPage> m_opening;
    int m_page = 0;
};

} // namespace

std::size_t maxHandoutSlides(const ExportRequest& /*request*/)
{
    return 500;
}

bool writeHandout(const ExportRequest& request, QIODevice& file, const ExportProgress& progress)
{
    QPdfWriter writer(&file);
    writer.setResolution(96); // that of the widgets, so that their type keeps its size
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Landscape, QMarginsF()});
    writer.setTitle(qt(request.deck.title));
    writer.setCreator("Rollscope");
    return HandoutPainter(request, writer).paint(progress);
}

} // namespace rollscope::app
