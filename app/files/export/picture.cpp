#include "app/files/export/picture.h"

#include "app/common/widgets/look.h"
#include "app/stage/lesson/fitted_text.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

double pictureScale(const ExportRequest& request)
{
    const QSizeF size = request.size;
    if (request.deck.isByChapter) {
        return std::min(size.width() / chapterLayoutSize.width(),
                        size.height() / chapterLayoutSize.height());
    }
    // Below the minimum window size, the picture is scaled down instead of laid out more tightly.
    return std::min({scaleFor(request.size), size.width() / 1200, size.height() / 840});
}

/// Under a chapter, only the notes that could change its result.
std::vector<Note> notesUnder(const Deck& deck, Picture::Margins margins)
{
    std::vector<Note> notes = deck.notes;
    std::erase_if(notes, [&](const Note& note) {
        return margins == Picture::Margins::None || (deck.isByChapter && !note.decisive);
    });
    return notes;
}

void drawPictureTitle(const Canvas& canvas, QRectF area, const Deck& deck)
{
    const Theme& theme = canvas.theme;
    canvas.painter.fillRect(area, theme.card);
    canvas.painter.fillRect(cutBottom(area, 1), theme.line);
    QRectF row = inset(area, 24, 0);
    cutLeft(row, drawText(canvas, row, qt(deck.title), {textFont(20, QFont::Bold), theme.ink}));
    drawText(canvas, row.adjusted(24, 0, 0, 0), qt(deck.question),
             {textFont(15), theme.dim, Qt::AlignRight});
}

void drawShownQuestion(const Canvas& canvas, QRectF area, const ShownQuestion& shown)
{
    const Theme& theme = canvas.theme;
    const PlayedQuestion& question = *shown.question;
    canvas.painter.fillRect(area, theme.card);
    canvas.painter.fillRect(cutTop(area, 2), theme.accent);
    QRectF rest = inset(area, 32, 6);
    const bool saysWhy = shown.isAnswered && !question.why.empty();
    drawFittedParagraphs(canvas, cutTop(rest, 52),
                         qt(saysWhy ? question.why : question.ask.text).simplified(),
                         {28, 16, QFont::Bold}, theme.ink);
    const double pitch = (rest.width() + 10) / static_cast<double>(question.choices.size());
    for (std::size_t index = 0; index < question.choices.size(); ++index) {
        const bool isRight = shown.isAnswered && index == question.right;
        const QColor& colour = isRight ? theme.good : shown.isAnswered ? theme.dim : theme.accent;
        QRectF box(rest.left() + pitch * index, rest.top(), pitch - 10, rest.height());
        fillRounded(canvas, box, 9, isRight ? theme.tint(colour, 0.1) : theme.soft);
        strokeRounded(canvas, box, 9, isRight ? QPen(colour, 2.5) : QPen(theme.line));
        const QRectF badge = centred(cutLeft(box, 48), 30, 30);
        fillRounded(canvas, badge, 7, colour);
        drawText(canvas, badge, isRight ? "✓" : QString::number(index + 1),
                 {textFont(18, QFont::Bold), theme.onAccent, Qt::AlignHCenter});
        drawFittedParagraphs(canvas, box.adjusted(0, 0, -6, 0), qt(question.choices[index]),
                             {22, 16, QFont::DemiBold},
                             shown.isAnswered && !isRight ? theme.dim : theme.ink);
    }
}

} // namespace

Picture::Picture(const ExportRequest& request, std::function<void()> whileWaiting, Margins margins)
    : m_request(request), m_scale(pictureScale(request)),
      m_hasTitle(margins == Margins::TitleAndNotes && !request.deck.isByChapter),
      m_notes(m_hasTitle ? settingsOf(request.deck) : QString(), notesUnder(request.deck, margins),
              request.size.width() / m_scale),
      m_slides(std::move(whileWaiting))
{
}

void Picture::paint(QPainter& painter, const SlideMoment& moment, const ShownQuestion& shown)
{
    QRectF view(QPointF(), QSizeF(m_request.size) / m_scale);
    const QRectF title = cutTop(view, m_hasTitle ? 52 : 0);
    const QRectF notes = cutBottom(view, m_notes.height());
    const QRectF caption = cutBottom(view, captionBarHeight);
    const Canvas canvas{painter, *moment.scene.theme};
    painter.fillRect(QRect(QPoint(), m_request.size), canvas.theme.card);
    if (!moment.closing || moment.closingOpacity < 1) {
        const QRectF pixels(view.topLeft() * m_scale, view.size() * m_scale);
        m_slides.paintView(painter, moment, pixels.toRect(), m_scale);
    }

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(m_scale, m_scale);
    if (moment.closing && moment.closingOpacity > 0) {
        const ScopedOpacity fading(canvas, moment.closingOpacity);
        drawClosingPicture(canvas, *moment.closing, layOutClosingPicture(*moment.closing, view));
    }
    if (m_hasTitle) {
        drawPictureTitle(canvas, title, m_request.deck);
    }
    if (shown.question) {
        drawShownQuestion(canvas, caption, shown);
    } else {
        CaptionBar bar = moment.bar;
        bar.link.clear(); // nothing in a picture can be clicked
        drawCaptionBar(canvas, bar, layOutCaptionBar(bar, caption));
    }
    m_notes.draw(canvas, notes);
    painter.restore();
}

} // namespace rollscope::app
