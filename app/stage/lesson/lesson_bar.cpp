#include "app/stage/lesson/lesson_bar.h"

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
    m_place->setAccessibleName("All Chapters");
    m_place->setMenu(m_chapters);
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
    heading->addWidget(m_place);
    m_place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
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
}

void LessonBar::setLook(const Look& look)
{
    m_look = look;
    layout()->setContentsMargins(look.px(18), look.px(3), look.px(14), look.px(3));
    layout()->setSpacing(look.px(8));
    m_title->setLook(look);
    m_title->setFixedHeight(look.px(27));
    m_text->setLook(look);
    m_place->setStyleSheet("padding: 0; text-align: left;");
    for (Button* arrow : {m_previous, m_next}) {
        arrow->setStyleSheet(QString("font-size: %1px; padding: 0;").arg(look.px(26)));
        arrow->setFixedSize(look.px(32), look.px(40));
    }
    fit();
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
    m_place->setVisible(hasChapters);
    m_place->setText(withLiteralAmpersands(line.place) + " ▾");
    m_title->setWords(line.title.simplified());
    const bool isNew = m_text->text() != line.text;
    m_text->setWords(line.text, line.isAside ? &Theme::dim : &Theme::ink);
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

/// The type shrinks a little before the bar grows, and the bar grows only so far.
void LessonBar::fit()
{
    constexpr double least = 48;
    constexpr double mostForChapters = 68;
    constexpr double most = 132;
    const double width = std::max(m_text->width() / m_look.scale, 200.0);
    double height = least;
    for (const QString& text : m_reserved) {
        height = std::max(height, heightOfParagraphs(text, textFont(15), width));
    }
    height = std::min(height, mostForChapters);
    if (m_text->text().contains('\n')) {
        height = std::clamp(heightOfParagraphs(m_text->text(), textFont(16), width), height, most);
    }
    setFixedHeight(m_look.px(height + 7) + 2);
}

} // namespace rollscope::app
