#include "app/teaching/course/course_guide.h"

#include "app/common/document/course_file.h"
#include "app/common/widgets/action_id.h"
#include "app/common/widgets/controls.h"
#include "app/files/saving/file_keeper.h"
#include "app/stage/playback/view_stack.h"
#include "views/common/text.h"

#include <QVBoxLayout>

#include <algorithm>
#include <utility>

namespace rollscope::app {

CourseGuide::CourseGuide(OpenDocument& document, FileKeeper& files, QWidget* window)
    : QObject(window), m_document(document), m_files(files),
      m_menu(withId(ActionId::CourseMenu, new QMenu("&Course", window))),
      m_next(withId(ActionId::NextLesson,
                    m_menu->addAction("&Next Lesson", Qt::Key_N, this,
                                      [this] { goTo(m_route, stopBeside(1)); }))),
      m_previous(withId(ActionId::PreviousLesson,
                        m_menu->addAction("&Previous Lesson", Qt::SHIFT | Qt::Key_N, this,
                                          [this] { goTo(m_route, stopBeside(-1)); }))),
      m_lessons(withId(ActionId::LessonsMenu, m_menu->addMenu("&Go to Lesson")))
{
    connect(&document, &OpenDocument::opened, this,
            [this, &document] { arrive(document.names()); });
    connect(&document, &OpenDocument::failed, this, [this] {
        if (const Route sought = std::exchange(m_sought, {});
            sought.here() && sought.path == m_route.path) {
            m_broken.insert(sought.at);
            update();
        }
    });
    update();
}

CourseGuide::Route CourseGuide::routeThrough(const std::vector<Course>& courses)
{
    Route route;
    for (const Course& course : courses) {
        for (int number = 0; const CourseLesson& lesson : course.lessons) {
            route.stops.push_back(
                {course.title, lesson, ++number, static_cast<int>(course.lessons.size())});
        }
    }
    return route;
}

void CourseGuide::open(const QStringList& names)
{
    try {
        if (const std::optional<Course> course = courseNamed(names)) {
            Route route = routeThrough({*course});
            route.path = names.front();
            goTo(std::move(route), 0);
            return;
        }
    } catch (const InputError& error) {
        emit failed("That course could not be opened.", error.what());
        return;
    }
    m_sought = {};
    m_files.open(names);
}

void CourseGuide::leave()
{
    m_route = {};
    update();
}

void CourseGuide::goTo(Route route, int stop)
{
    route.at = stop;
    m_sought = std::move(route);
    m_files.open({m_sought.here()->lesson.name});
}

void CourseGuide::arrive(const QStringList& names)
{
    m_route = std::exchange(m_sought, {});
    m_broken.clear();
    const auto isOpen = [&](const Stop& stop) { return names == QStringList(stop.lesson.name); };
    if (!m_route.here() || !isOpen(*m_route.here())) {
        m_route = routeThrough(builtInCourses());
        const auto found = std::ranges::find_if(m_route.stops, isOpen);
        m_route.at =
            found == m_route.stops.end() ? -1 : static_cast<int>(found - m_route.stops.begin());
    }
    update();
}

int CourseGuide::stopBeside(int direction) const
{
    int stop = m_route.at + direction;
    while (m_broken.contains(stop)) {
        stop += direction;
    }
    return m_route.here() && stop < std::ssize(m_route.stops) ? stop : -1;
}

QString CourseGuide::placeText() const
{
    const Stop* here = m_route.here();
    return here ? here->course + QString(" · %1 of %2").arg(here->number).arg(here->count)
                : QString();
}

QString CourseGuide::nextText() const
{
    const int next = stopBeside(1);
    if (next < 0) {
        return {};
    }
    const Stop& stop = m_route.stops[next];
    return stop.number == 1 ? "Next course: " + stop.course : "Next: " + stop.lesson.title;
}

void CourseGuide::update()
{
    const Stop* here = m_route.here();
    m_next->setEnabled(stopBeside(1) >= 0);
    m_previous->setEnabled(stopBeside(-1) >= 0);
    m_lessons->setEnabled(here != nullptr);
    m_lessons->clear();
    for (int number = 1; here && number <= here->count; ++number) {
        const int stop = m_route.at - here->number + number;
        QAction* action =
            withId(ActionId::GoToLesson,
                   m_lessons->addAction(QString::number(number) + ". " +
                                            withLiteralAmpersands(m_route.stops[stop].lesson.title),
                                        this, [this, stop] { goTo(m_route, stop); }));
        // In bold, since a tick would move to a lesson whose opening is then cancelled.
        if (stop == m_route.at) {
            m_lessons->setDefaultAction(action);
        }
    }
    QStringList paths;
    if (!m_route.path.isEmpty()) {
        paths << m_route.path;
        for (const Stop& stop : m_route.stops) {
            paths << stop.lesson.name;
        }
    }
    m_document.setCoursePaths(paths);
    emit moved();
}

CourseSign::CourseSign(const CourseGuide& guide, const ViewStack& views)
    : m_guide(guide), m_views(views)
{
    m_next->follow(guide.nextAction());
    m_next->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->setAlignment(Qt::AlignVCenter);
    column->addWidget(m_place, 0, Qt::AlignHCenter);
    column->addWidget(m_next);

    connect(&guide, &CourseGuide::moved, this, &CourseSign::refresh);
    connect(&views, &ViewStack::sceneChanged, this, &CourseSign::refresh);
}

void CourseSign::refresh()
{
    // The widget scales with the font, so one width suits every scale.
    const QFontMetrics letters(textFont(14));
    const Scene& scene = m_views.scene();
    const bool isAtEnd = scene.story && scene.now->step + 1 == scene.story->steps().size();
    const QString next = m_guide.nextText();
    m_place->setText(letters.elidedText(m_guide.placeText(), Qt::ElideMiddle, 190));
    m_next->setText(withLiteralAmpersands(letters.elidedText(next, Qt::ElideRight, 290)) + " ›");
    m_next->setAccessibleDescription(next);
    m_next->setVisible(isAtEnd && !next.isEmpty());
    setVisible(!m_place->text().isEmpty());
}

} // namespace rollscope::app
