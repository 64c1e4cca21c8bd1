#pragma once

#include "app/common/widgets/controls.h"
#include "app/stage/lesson/fitted_text.h"
#include "model/teaching/lesson/played_lesson.h"
#include "views/common/scene.h"

#include <QFrame>

class QHBoxLayout;

namespace rollscope::app {

/// The contents of the lesson bar, as plain text.
struct LessonLine {
    QString place; ///< "Chapter 2 of 6"
    QString title;
    QString text;         ///< a paragraph a line
    bool isAside = false; ///< dimmed: not the chapter's own text
};

/// Shows the current chapter's title and text, with buttons to move between chapters.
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

    /// Reserves height for the longest of these texts, so that the view does not move between
    /// chapters.
    void reserveFor(const QStringList& texts);
    void setLine(const LessonLine& line);
    void setScore(const QString& score);
    /// Adds a widget before the Predict button.
    void addTrailing(QWidget* widget);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fit();

    QStringList m_reserved;
    QMenu* m_chapters;
    Button* m_previous = new Button("‹", "bare");
    Button* m_next = new Button("›", "bare");
    Button* m_position = new Button({}, "inline");
    FittedText* m_title = new FittedText({19, 13, QFont::Bold});
    FittedText* m_text = new FittedText({17, 13});
    QLabel* m_score = plainLabel({}, "dim");
    QHBoxLayout* m_trailing;
};

/// The last chapter that has begun by a step; nothing before the first.
std::optional<std::size_t> lastChapterBegun(const PlayedLesson& lesson, std::size_t step);

/// The bar's contents for a chapter, or for the lesson if there is none. Respects hideFuture.
LessonLine lessonLineOf(const PlayedLesson& lesson, std::optional<std::size_t> chapter,
                        const Scene& scene);

/// A chapter's menu text: its number and title, a tab, and its time or "no longer applies".
QString chapterEntry(const PlayedLesson& lesson, std::size_t chapter, const Scene& scene);

} // namespace rollscope::app
