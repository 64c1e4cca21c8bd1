#pragma once

#include "app/common/document/course_file.h"
#include "app/common/widgets/controls.h"

#include <QMenu>

#include <set>

namespace rollscope::app {

class FileController;
class OpenDocument;
class Playback;

/// Tracks the open lesson's position in its course, and opens the next or previous one. The
/// built-in courses form one sequence; a course file is a sequence of its own.
class CourseGuide : public QObject {
    Q_OBJECT

public:
    CourseGuide(OpenDocument& document, FileController& files, QWidget* window);

    /// Opens a course at its first lesson, and anything else as it is.
    void open(const QStringList& names);
    /// Opens a lesson of the short path, and follows that path from there.
    void openShortPath(int lesson);
    /// Call when the document is closed.
    void leave();

    QMenu* menu() const { return m_menu; }
    QAction* nextAction() const { return m_next; }
    /// The teacher's course file that is being followed; empty if none is.
    const QString& coursePath() const { return m_sequence.path; }
    /// "Rollouts · 3 of 12"; empty outside a course.
    QString positionText() const;
    /// "Next: Rounding" or "Next course: GPUs"; empty after the last lesson.
    QString nextText() const;

signals:
    void moved();
    void failed(const QString& headline, const QString& details);

private:
    struct Item {
        QString course;
        CourseLesson lesson;
        int number = 0; ///< in its course, from 1
        int count = 0;
    };
    struct LessonSequence {
        QString path;
        std::vector<Item> items;
        int at = -1;

        const Item* current() const { return at < 0 ? nullptr : &items[at]; }
    };

    static LessonSequence sequenceOf(const std::vector<Course>& courses);
    /// The nearest lesson in a direction, skipping those that just failed to open; -1 if there is
    /// none.
    int adjacentLesson(int direction) const;
    void goTo(LessonSequence sequence, int item);
    void onOpened(const QStringList& names);
    void update();
    /// Edits the course file at `path`, or a new one if that is empty, and opens what is saved.
    void openClassDialog(const QString& path);

    OpenDocument& m_document;
    FileController& m_files;
    LessonSequence m_sequence;
    LessonSequence m_pending; ///< until its lesson has opened
    std::set<int> m_broken;   ///< lessons that failed to open, which Next and Previous skip
    QMenu* m_menu;
    QAction* m_next;
    QAction* m_previous;
    QMenu* m_lessons;
    QAction* m_edit = nullptr;
};

/// Shows the lesson's position in its course and, at its end, a button for the next lesson.
class CourseIndicator : public QWidget {
public:
    CourseIndicator(const CourseGuide& guide, const Playback& playback);

private:
    void refresh();

    const CourseGuide& m_guide;
    const Playback& m_playback;
    QLabel* m_position = plainLabel({}, "dim");
    Button* m_next = new Button({}, "inline");
};

} // namespace rollscope::app
