#include "app/files/gallery/cards.h"

#include "app/files/gallery/thumbnail.h"
#include "views/common/boxes.h"
#include "views/common/shapes.h"
#include "views/common/text.h"

#include <algorithm>
#include <utility>

namespace rollscope::app {

int GalleryState::finishedIn(const Course& course) const
{
    return static_cast<int>(std::ranges::count_if(course.lessons, [&](const CourseLesson& lesson) {
        return finished.contains(lesson.name);
    }));
}

QString GalleryState::summaryOf(const Course& course) const
{
    const int done = finishedIn(course);
    return lengthText(course.lessons) + (done == 0 ? QString() : QString(" · %1 done").arg(done));
}

GalleryCard::GalleryCard(const GalleryState& state) : Button({}), m_state(state)
{
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
}

void GalleryCard::paintEvent(QPaintEvent* /*event*/)
{
    const LookPainter painter(*this);
    const Canvas& canvas = painter.canvas();
    drawCard(canvas, painter.area());
    if (hasFocus() || underMouse()) {
        strokeRounded(canvas, painter.area(), 12, QPen(canvas.theme.accent, hasFocus() ? 2.5 : 1));
    }
    drawContent(canvas, inset(painter.area(), 14, 12));
}

ScenarioCard::ScenarioCard(const GalleryState& state, CourseLesson lesson, int number, Form form)
    : GalleryCard(state), m_lesson(std::move(lesson)), m_number(number), m_form(form)
{
    setAccessibleName(m_lesson.title);
    setToolTip(plainTip(m_lesson.question + "\nrollscope " + m_lesson.name));
    followLook(this, [this](const Look& look) {
        setMinimumHeight(look.px(m_form == Form::Tile ? 220 : 226));
    });
    refresh();
}

void ScenarioCard::refresh()
{
    setAccessibleDescription(m_lesson.question + QString(" %1 min").arg(m_lesson.minutes) +
                             (isFinished() ? ", done" : ""));
    update();
}

void ScenarioCard::drawThumbnail(const Canvas& canvas, const QRectF& box) const
{
    fillRounded(canvas, box, 8, canvas.theme.background);
    if (const auto found = m_state.thumbnails.find(m_lesson.name);
        found != m_state.thumbnails.end()) {
        found->second->draw(canvas, inset(box, 7));
    }
}

void ScenarioCard::drawLength(const Canvas& canvas, QRectF row) const
{
    const Theme& theme = canvas.theme;
    const QString length = QString("Lesson %1 · %2 min").arg(m_number).arg(m_lesson.minutes);
    cutLeft(row, drawText(canvas, row, length, {textFont(14, QFont::DemiBold), theme.accent}) + 12);
    if (isFinished()) {
        const QColor good = colourOf(theme, Tone::Good);
        const QRectF icon = cutLeft(row, 20);
        drawIcon(canvas, {icon.left(), icon.center().y() - 8, 16, 16}, Icon::Tick, good);
        drawText(canvas, row, "Done", {textFont(14, QFont::DemiBold), good});
    }
}

void ScenarioCard::drawContent(const Canvas& canvas, QRectF rest) const
{
    if (m_form == Form::Banner) {
        drawBanner(canvas, rest);
        return;
    }
    const QFont titleFont = textFont(16, QFont::Bold);
    QRectF words = cutBottom(rest, 66 + wrappedHeight(m_lesson.title, titleFont, rest.width()));
    drawThumbnail(canvas, rest);
    cutTop(words, 6);
    drawLength(canvas, cutTop(words, 20));
    cutTop(words, 2 + drawWrapped(canvas, words, m_lesson.title, {titleFont, canvas.theme.ink}));
    drawWrapped(canvas, words.adjusted(0, 0, 0, 8), m_lesson.question,
                {textFont(14), canvas.theme.dim});
}

void ScenarioCard::drawBanner(const Canvas& canvas, QRectF rest) const
{
    const Theme& theme = canvas.theme;
    drawThumbnail(canvas, cutRight(rest, rest.width() * 0.6));
    rest = inset(rest, 20, 0);
    const QFont titleFont = textFont(30, QFont::Bold);
    const QFont questionFont = textFont(19);
    const double height = 28 + wrappedHeight(m_lesson.title, titleFont, rest.width()) + 6 +
                          wrappedHeight(m_lesson.question, questionFont, rest.width()) + 20 + 42;
    cutTop(rest, std::max(0.0, rest.height() - height) / 2);
    drawLength(canvas, cutTop(rest, 28));
    cutTop(rest, drawWrapped(canvas, rest, m_lesson.title, {titleFont, theme.ink}) + 6);
    cutTop(rest, drawWrapped(canvas, rest, m_lesson.question, {questionFont, theme.dim}) + 20);
    const QRectF button(rest.topLeft(), QSizeF(160, 42));
    fillRounded(canvas, button, 9, theme.accent);
    drawText(canvas, button, isFinished() ? "Play again ›" : "Start here ›",
             {textFont(17, QFont::DemiBold), theme.onAccent, Qt::AlignHCenter});
}

CourseCard::CourseCard(const GalleryState& state, const Course& course)
    : GalleryCard(state), m_course(course)
{
    setAccessibleName(course.title);
    setAccessibleDescription(lengthText(course.lessons));
    followLook(this, [this](const Look& look) { setFixedHeight(look.px(84)); });
}

void CourseCard::drawContent(const Canvas& canvas, QRectF rest) const
{
    const Theme& theme = canvas.theme;
    drawText(canvas, cutTop(rest, 24), m_course.title + " ›",
             {textFont(16, QFont::Bold), theme.ink});
    drawText(canvas, cutTop(rest, 22), lengthText(m_course.lessons), {textFont(14), theme.dim});
    QRectF bar = cutBottom(rest, 6).adjusted(0, 0, 3, 0);
    const double step = bar.width() / static_cast<double>(m_course.lessons.size());
    for (const CourseLesson& lesson : m_course.lessons) {
        fillRounded(canvas, cutLeft(bar, step).adjusted(0, 0, -3, 0), 3,
                    m_state.finished.contains(lesson.name) ? colourOf(theme, Tone::Good)
                                                           : theme.line);
    }
}

} // namespace rollscope::app
