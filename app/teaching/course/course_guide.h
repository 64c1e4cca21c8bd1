#pragma once

#include "app/common/document/course_file.h"
#include "app/common/widgets/controls.h"

#include <QMenu>

#include <set>

namespace rollscope::app {

class FileKeeper;
class OpenDocument;
class ViewStack;

/// Knows where the open lesson stands in its course, and leads to the next. The built-in courses
/// follow one another; a teacher's own stands alone.
class CourseGuide : public QObject {
    Q_OBJECT

public:
    CourseGuide(OpenDocument& document, FileKeeper& files, QWidget* window);

    /// Opens a course at its first lesson, and anything else as it is.
    void open(const QStringList& names);
    /// Nothing is open any more.
    void leave();

    QMenu* menu() const { return m_menu; }
    QAction* nextAction() const { return m_next; }
    /// The teacher's course file that is being followed; empty if none is.
    const QString& coursePath() const { return m_route.path; }
    /// "Rollouts · 3 of 12"; empty outside a course.
    QString placeText() const;
    /// "Next: Rounding" or "Next course: GPUs"; empty after the last lesson.
    QString nextText() const;

signals:
    void moved();
    void failed(const QString& headline, const QString& details);

private:
    struct Stop {
        QString course;
        CourseLesson lesson;
        int number = 0; ///< in its course, from 1
        int count = 0;
    };
    struct Route {
        QString path;
        std::vector<Stop> stops;
        int at = -1;

        const Stop* here() const { return at < 0 ? nullptr : &stops[at]; }
    };

    static Route routeThrough(const std::vector<Course>& courses);
    /// The nearest stop in a direction that has not just failed to open; -1 if there is none.
    int stopBeside(int direction) const;
    void goTo(Route route, int stop);
    void arrive(const QStringList& names);
    void update();

    OpenDocument& m_document;
    FileKeeper& m_files;
    Route m_route;
    Route m_sought;         ///< until its lesson has opened
    std::set<int> m_broken; ///< Next passes over these, so that one bad file does not end a class
    QMenu* m_menu;
    QAction* m_next;
    QAction* m_previous;
    QMenu* m_lessons;
};

/// The open lesson's place in its course and, at its last step, the way to the next lesson.
class CourseSign : public QWidget {
public:
    CourseSign(const CourseGuide& guide, const ViewStack& views);

private:
    void refresh();

    const CourseGuide& m_guide;
    const ViewStack& m_views;
    QLabel* m_place = plainLabel({}, "dim");
    Button* m_next = new Button({}, "primary");
};

} // namespace rollscope::app
