#pragma once

#include "app/common/widgets/controls.h"
#include "app/stage/lesson/fitted_text.h"
#include "model/teaching/lesson/played_lesson.h"
#include "views/common/scene.h"

#include <QFrame>

class QHBoxLayout;

namespace rollscope::app {

/// What the bar says. All of it is plain text.
struct LessonLine {
    QString place; ///< "Chapter 2 of 6"
    QString title;
    QString text;         ///< a paragraph a line
    bool isAside = false; ///< the text stands in for the chapter's own
};

/// The present chapter, what to look at, and the way to the other chapters.
class LessonBar : public QFrame {
public:
    struct Actions {
        QAction* previous = nullptr;
        QAction* next = nullptr;
        QMenu* chapters = nullptr;
        QAction* predict = nullptr;
        QAction* show = nullptr;
    };

    explicit LessonBar(const Actions& actions);

    void setLook(const Look& look);
    /// It keeps room for each of these, so that the picture stays still from chapter to chapter.
    void reserveFor(const QStringList& texts);
    void setLine(const LessonLine& line);
    void setScore(const QString& score);
    /// Before the Predict button, as for the way to the next lesson.
    void addTrailing(QWidget* widget);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fit();

    Look m_look;
    QStringList m_reserved;
    QMenu* m_chapters;
    Button* m_previous = new Button("‹", "bare");
    Button* m_next = new Button("›", "bare");
    Button* m_place = new Button({}, "inline");
    FittedText* m_title = new FittedText({19, 13, QFont::Bold});
    FittedText* m_text = new FittedText({17, 13});
    QLabel* m_score = plainLabel({}, "dim");
    QHBoxLayout* m_trailing;
};

/// The last chapter that has begun by a step; nothing before the first.
std::optional<std::size_t> lastChapterBegun(const PlayedLesson& lesson, std::size_t step);

/// What the bar says of a chapter, or with none, of the lesson. It keeps a hidden future hidden.
LessonLine lessonLineOf(const PlayedLesson& lesson, std::optional<std::size_t> chapter,
                        const Scene& scene);

/// A chapter in the list of all: its number and title, a tab, and its time or that it has lapsed.
QString chapterEntry(const PlayedLesson& lesson, std::size_t chapter, const Scene& scene);

} // namespace rollscope::app
