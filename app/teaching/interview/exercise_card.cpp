#include "app/teaching/interview/exercise_card.h"

#include "views/common/boxes.h"
#include "views/common/text.h"

#include <array>

namespace rollscope::app {
namespace {

/// A digit is a Ready Pod of that version, `o` a starting Pod, `/` a terminating Pod, `.` a free
/// slot and `-` a limit.
void drawSketchCell(const Canvas& canvas, const QRectF& cell, QChar sign)
{
    const Theme& theme = canvas.theme;
    const QRectF pod = inset(cell, 1.5);
    if (sign.isDigit()) {
        fillRounded(canvas, pod, 3.5, theme.hue(sign.digitValue() - 1));
    } else if (sign == 'o') {
        fillRounded(canvas, pod, 3.5, theme.tint(theme.hue(1), 0.2));
        strokeRounded(canvas, pod, 3.5, QPen(theme.hue(1), 1.2));
    } else if (sign == '/') {
        drawHatching(canvas, pod, 3.5, theme.hue(0));
        strokeRounded(canvas, pod, 3.5, QPen(theme.hue(0), 1.2));
    } else if (sign == '.') {
        strokeRounded(canvas, pod, 3.5, QPen(theme.tint(theme.dim, 0.45), 1));
    } else if (sign == '-') {
        const double middle = cell.center().y();
        drawLine(canvas, {cell.left() + 3, middle, cell.right() - 3, middle}, theme.dim, 1.5);
    }
}

void drawSketch(const Canvas& canvas, const QRectF& box, const QStringList& rows)
{
    constexpr double cell = 15;
    drawPanel(canvas, box);
    const QRectF all = centred(box, cell * rows.front().size(), cell * rows.size());
    for (int row = 0; row < rows.size(); ++row) {
        for (int column = 0; column < rows[row].size(); ++column) {
            drawSketchCell(canvas, {all.x() + column * cell, all.y() + row * cell, cell, cell},
                           rows[row][column]);
        }
    }
}

} // namespace

QStringList drillThumbnail(std::optional<DrillTopic> topic)
{
    static const std::array<QStringList, drillTopics.size()> sketches{{
        {"---------------", " oo oo oo oo   ", " 11 12 22 22 22", "-11-11-11-22-22"},
        {"      //       ", "   oo oo //    ", "11 11 22 22 22 ", "11 11 11 22 22 "},
        {"ooo22222222222", "111ooo22222222", "111111ooo22222", "111111111ooo22"},
        {"111  ...  ..1", "111  .o.  111", "111  .11  111"},
        {"1111//oooo2222", "1111//oooo2222", "..oooo22222222", "..oooo22222222"},
        {"..  22  33  11", "..--22--33--11", "..  22  33  11"},
    }};
    return topic ? sketches[static_cast<std::size_t>(*topic)]
                 : QStringList{"oo  //  .o.  33", "11  o2  111  22", "11  22  111  11"};
}

ExerciseCard::ExerciseCard() : Button({})
{
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    followLook(this, &ExerciseCard::restyle);
}

void ExerciseCard::setContent(Content content)
{
    m_content = std::move(content);
    setAccessibleName(m_content.title);
    setAccessibleDescription(m_content.summary + " " + m_content.status);
    setToolTip(plainTip(m_content.title + "\n" + m_content.summary));
    restyle(lookOf(*this));
}

void ExerciseCard::restyle(const Look& look)
{
    setFixedHeight(look.px(m_content.sketch.isEmpty() ? 150 : 190));
}

void ExerciseCard::paintEvent(QPaintEvent* /*event*/)
{
    const LookPainter painter(*this);
    const Theme& theme = painter.canvas().theme;
    const Canvas& canvas = painter.canvas();
    const QRectF& card = painter.area();
    drawCard(canvas, card);
    if (hasFocus() || underMouse()) {
        strokeRounded(canvas, card, 12, QPen(theme.accent, hasFocus() ? 2.5 : 1));
    }
    QRectF rest = inset(card, 16, 14);
    if (!m_content.sketch.isEmpty()) {
        drawSketch(canvas, cutTop(rest, 78), m_content.sketch);
        cutTop(rest, 8);
    }
    QRectF foot = cutBottom(rest, pillHeight);
    drawPill(canvas, cutLeft(foot, pillWidth(m_content.status)), m_content.status, m_content.tone);
    const double titleHeight =
        drawWrapped(canvas, rest, m_content.title, {textFont(15, QFont::Bold), theme.ink});
    cutTop(rest, titleHeight + 3);
    drawWrapped(canvas, rest, m_content.summary, {textFont(13), theme.dim});
}

} // namespace rollscope::app
