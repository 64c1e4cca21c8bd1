#include "app/stage/lesson/lesson_bar.h"

#include "app/common/widgets/look.h"
#include "model/input/lesson.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QMenu>

#include <algorithm>

namespace rollscope::app {

LessonBar::LessonBar(const Actions& actions)
    : m_chapters(actions.chapters), m_trailing(new QHBoxLayout)
{
    setProperty("role", "bar");
    setAccessibleName("Lesson");
    m_previous->follow(actions.previous);
    m_next->follow(actions.next);
    m_position->setAccessibleName("All Chapters");
    m_position->setMenu(m_chapters);
    m_text->installEventFilter(this);
    auto* predict = new Button("Predict");
    predict->follow(actions.predict);
    auto* hide = new Button("×", "small");
    hide->setAccessibleName("Hide the Lesson");
    hide->setToolTip("Hide the Lesson");
    connect(hide, &Button::clicked, actions.show, &QAction::trigger);

    auto* heading = new QVBoxLayout;
    heading->setSpacing(0);
    heading->addStretch();
    heading->addWidget(m_position);
    m_position->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    heading->addWidget(m_title);
    heading->addStretch();
    auto* row = new QHBoxLayout(this);
    auto* arrows = new QHBoxLayout;
    arrows->setSpacing(0);
    arrows->addWidget(m_previous);
    arrows->addWidget(m_next);
    row->addLayout(arrows);
    row->addLayout(heading, 3);
    row->addWidget(m_text, 7);
    row->addWidget(m_score);
    row->addLayout(m_trailing);
    row->addWidget(predict);
    row->addWidget(hide);
    followLook(this, [this](const Look& look) {
        layout()->setContentsMargins(look.px(18), look.px(3), look.px(14), look.px(3));
        layout()->setSpacing(look.px(8));
        m_title->setFixedHeight(look.px(27));
        m_position->setStyleSheet("padding: 0; text-align: left;");
        for (Button* arrow : {m_previous, m_next}) {
            arrow->setStyleSheet(QString("font-size: %1px; padding: 0;").arg(look.px(26)));
            arrow->setFixedSize(look.px(32), look.px(40));
        }
        fit();
    });
}

void LessonBar::reserveFor(const QStringList& texts)
{
    m_reserved = texts;
    fit();
}

void LessonBar::setLine(const LessonLine& line)
{
    const bool hasChapters = m_chapters->menuAction()->isEnabled();
    m_previous->setVisible(hasChapters);
    m_next->setVisible(hasChapters);
    m_position->setVisible(hasChapters);
    m_position->setText(withLiteralAmpersands(line.place) + " ▾");
    m_title->setContent(line.title.simplified());
    const bool isNew = m_text->text() != line.text;
    m_text->setContent(line.text, line.isAside ? &Theme::dim : &Theme::ink);
    if (isNew) {
        fit();
    }
}

void LessonBar::setScore(const QString& score)
{
    m_score->setText(QString(score).replace(", ", "\n"));
    m_score->setVisible(!score.isEmpty());
}

void LessonBar::addTrailing(QWidget* widget)
{
    m_trailing->addWidget(widget);
}

bool LessonBar::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        fit();
    }
    return false;
}

/// Sets the bar's height, up to a maximum. The font shrinks a little before the bar grows.
void LessonBar::fit()
{
    constexpr double least = 48;
    constexpr double mostForChapters = 68;
    constexpr double most = 132;
    const double width = std::max(m_text->width() / lookOf(*this).scale, 200.0);
    double height = least;
    for (const QString& text : m_reserved) {
        height = std::max(height, heightOfParagraphs(text, textFont(15), width));
    }
    height = std::min(height, mostForChapters);
    if (m_text->text().contains('\n')) {
        height = std::clamp(heightOfParagraphs(m_text->text(), textFont(16), width), height, most);
    }
    setFixedHeight(lookOf(*this).px(height + 7) + 2);
}

namespace {

bool isAtLastStep(const Scene& scene)
{
    return scene.now->step + 1 == scene.story->steps().size();
}

bool hidesOutcome(const Scene& scene)
{
    return scene.hideFuture && !isAtLastStep(scene);
}

QString chapterTitle(const PlayedLesson& lesson, std::size_t index, const Scene& scene)
{
    const PlayedChapter& chapter = lesson.chapters[index];
    const bool isReached = chapter.step <= scene.now->step;
    return hidesOutcome(scene) && !isReached ? QString("Chapter %1").arg(index + 1)
                                             : qt(chapter.title());
}

QStringList pointsToRemember(const PlayedLesson& lesson)
{
    QStringList points;
    for (const FilledText& point : lesson.remember) {
        points << "• " + qt(point.applies()
                                ? point.text
                                : "One point no longer applies: " + point.whyInapplicable + '.')
                             .simplified();
    }
    return points;
}

} // namespace

std::optional<std::size_t> lastChapterBegun(const PlayedLesson& lesson, std::size_t step)
{
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < lesson.chapters.size(); ++index) {
        if (lesson.chapters[index].step <= step) {
            found = index;
        }
    }
    return found;
}

LessonLine lessonLineOf(const PlayedLesson& lesson, std::optional<std::size_t> chapter,
                        const Scene& scene)
{
    const std::size_t count = lesson.chapters.size();
    const QString question = qt(scene.story->scenario().lesson->question);
    LessonLine line{QString(count == 1 ? "%1 chapter" : "%1 chapters").arg(count), "The question",
                    question};
    if (question.isEmpty()) {
        line.title = qt(scene.story->scenario().title);
    }
    if (hidesOutcome(scene)) {
        // The lesson's question and title often reveal the outcome.
        line.title = "Before the first chapter";
        line.text.clear();
    }
    if (chapter) {
        line = {QString("Chapter %1 of %2").arg(*chapter + 1).arg(count),
                chapterTitle(lesson, *chapter, scene), qt(lesson.chapters[*chapter].text())};
        if (line.text.isEmpty()) {
            line.text = hidesOutcome(scene) ? QString() : question;
            line.isAside = true;
        }
    }
    if (isAtLastStep(scene) && !lesson.remember.empty() &&
        chapter == lastChapterBegun(lesson, scene.now->step)) {
        QStringList paragraphs = pointsToRemember(lesson);
        if (chapter && lesson.chapters[*chapter].step == scene.now->step) {
            paragraphs.prepend(qt(lesson.chapters[*chapter].text()));
        } else {
            line.place = "The end";
            line.title = "What to remember";
        }
        line.text = paragraphs.join('\n');
        line.isAside = false;
    }
    return line;
}

QString chapterEntry(const PlayedLesson& lesson, std::size_t chapter, const Scene& scene)
{
    constexpr qsizetype longest = 80;
    const PlayedChapter& played = lesson.chapters[chapter];
    QString entry =
        QString("%1. %2")
            .arg(chapter + 1)
            .arg(withLiteralAmpersands(chapterTitle(lesson, chapter, scene).left(longest)));
    if (hidesOutcome(scene) && played.step > scene.now->step) {
        return entry;
    }
    return entry + '\t' + qt(clockText(played.position.time));
}

} // namespace rollscope::app
