#include "app/files/export/picture.h"

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "app/files/export/export_notes.h"
#include "app/stage/playback/playback.h"
#include "model/input/lesson.h"
#include "views/caption/caption_bar.h"
#include "views/common/text.h"

#include <QBoxLayout>
#include <QStackedLayout>

#include <algorithm>

namespace rollscope::app {

ExportedLesson::ExportedLesson(const Scene& scene)
    : m_story(scene.story), m_lesson(playLesson(*m_story)),
      m_isAtEnd(scene.now->step + 1 == m_story->steps().size()),
      m_hidesOutcome(scene.hideFuture && !m_isAtEnd)
{
}

std::optional<ExportedChapter> ExportedLesson::chapterOf(std::size_t step) const
{
    const std::optional<std::size_t> index = chapterAt(m_lesson, m_story->steps()[step].position);
    if (!index) {
        return std::nullopt;
    }
    const PlayedChapter& chapter = m_lesson.chapters[*index];
    return ExportedChapter{qt(chapter.title()), qt(chapter.text()), chapter.step};
}

QStringList ExportedLesson::toRemember() const
{
    QStringList points;
    for (const FilledText& point : m_lesson.remember) {
        if (m_isAtEnd && point.applies()) {
            points << qt(point.text).simplified();
        }
    }
    return points;
}

namespace {

/// Below the minimum window size, the picture is scaled down instead of laid out more tightly.
double pictureScale(const QSize& size)
{
    return std::min({scaleFor(size), size.width() / 1200.0, size.height() / 840.0});
}

QWidget* pictureHeading(const std::string& words, ElidedLabel* subject, const Look& look)
{
    auto* title = new ElidedLabel("title");
    title->setLine(qt(words));
    subject->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto* bar = new QFrame;
    bar->setProperty("role", "bar");
    bar->setFixedHeight(look.px(52));
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(look.margins(24, 0));
    row->setSpacing(look.px(24));
    row->addWidget(title);
    row->addWidget(subject, 1);
    return bar;
}

} // namespace

class PaintedCaption : public QWidget {
public:
    void setBar(CaptionBar bar)
    {
        m_bar = std::move(bar);
        m_bar.link.clear(); // nothing in a picture can be clicked
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const LookPainter painter(*this);
        drawCaptionBar(painter.canvas(), m_bar, layOutCaptionBar(m_bar, painter.area()));
    }

private:
    CaptionBar m_bar;
};

Picture::Picture(const Scene& scene, const ViewEntry& entry, const QSize& size,
                 std::function<void()> whileWaiting)
    : m_scale(pictureScale(size)), m_lesson(scene), m_whileWaiting(std::move(whileWaiting)),
      m_subject(new ElidedLabel(m_lesson.hasChapters() ? "chapter" : "dim")),
      m_heading(pictureHeading(scene.story->scenario().title, m_subject, {scene.theme, m_scale})),
      m_stack(new QStackedLayout), m_caption(new PaintedCaption),
      m_notes(new NotesFooter(scene, size.width(), m_scale))
{
    const Look look{scene.theme, m_scale};
    setPalette(look.theme->palette());
    setWindowLook(*this, look);
    setAttribute(Qt::WA_DontShowOnScreen);
    setAttribute(Qt::WA_QuitOnClose, false);
    setFixedSize(size);
    m_caption->setFixedHeight(look.px(captionBarHeight));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_heading);
    column->addLayout(m_stack, 1);
    column->addWidget(m_caption);
    column->addWidget(m_notes);

    setScene(scene, entry.kind);
    show();
}

void Picture::setScene(Scene scene, ViewKind kind)
{
    scene.scale = m_scale;
    scene.hideBounds = false; // an export does not ask the lesson's questions
    const std::optional<ExportedChapter> chapter = m_lesson.chapterOf(scene.now->step);
    m_subject->setLine(chapter ? chapter->title : qt(scene.story->scenario().lesson->question));

    View& shown = view(kind);
    m_stack->setCurrentWidget(&shown);
    if (kind == ViewKind::Capacity) {
        m_planner.request(scene);
        m_planner.wait(m_whileWaiting);
        scene.plan = m_planner.request(scene);
    }
    shown.setScene(scene);
    const PlayedLesson& lesson = m_lesson.played();
    const bool isAtChapter = scene.display && scene.display->chapter < lesson.chapters.size();
    m_caption->setBar(isAtChapter ? barOfChapter(*scene.story, lesson, scene.display->chapter)
                                  : barOfStep(scene, lesson, explanationShownBy(shown)));
    layout()->activate();
}

void Picture::hideHeadingAndNotes()
{
    m_notes->hide();
    m_heading->hide();
    layout()->activate();
}

View& Picture::view(ViewKind kind)
{
    View*& made = m_views[kind];
    if (!made) {
        made = viewEntry(kind).make();
        m_stack->addWidget(made);
    }
    return *made;
}

QImage Picture::image()
{
    QImage drawn(size(), QImage::Format_RGB32);
    render(&drawn);
    return drawn;
}

} // namespace rollscope::app
