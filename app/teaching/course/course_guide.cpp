#include "app/teaching/course/course_guide.h"

#include "app/common/document/course_file.h"
#include "app/common/document/sources.h"
#include "app/common/widgets/action_id.h"
#include "app/common/widgets/controls.h"
#include "app/files/saving/file_controller.h"
#include "app/stage/playback/playback.h"
#include "app/teaching/course/class_dialog.h"
#include "views/common/text.h"

#include <QHBoxLayout>

#include <algorithm>
#include <utility>

namespace rollscope::app {

CourseGuide::CourseGuide(OpenDocument& document, FileController& files, QWidget* window)
    : QObject(window), m_document(document), m_files(files),
      m_menu(withId(ActionId::CourseMenu, new QMenu("&Course", window))),
      m_next(withId(ActionId::NextLesson,
                    m_menu->addAction("&Next Lesson", Qt::Key_N, this,
                                      [this] { goTo(m_sequence, adjacentLesson(1)); }))),
      m_previous(withId(ActionId::PreviousLesson,
                        m_menu->addAction("&Previous Lesson", Qt::SHIFT | Qt::Key_N, this,
                                          [this] { goTo(m_sequence, adjacentLesson(-1)); }))),
      m_lessons(withId(ActionId::LessonsMenu, m_menu->addMenu("&Go to Lesson")))
{
    m_menu->addSeparator();
    withId(ActionId::NewClass,
           m_menu->addAction("New &Class…", this, [this] { openClassDialog({}); }));
    m_edit = withId(ActionId::EditClass, m_menu->addAction("&Edit This Class…", this, [this] {
        openClassDialog(QString(coursePath()));
    }));
    connect(&document, &OpenDocument::opened, this,
            [this, &document] { onOpened(document.names()); });
    connect(&document, &OpenDocument::failed, this, [this] {
        if (const LessonSequence pending = std::exchange(m_pending, {});
            pending.current() && pending.path == m_sequence.path) {
            m_broken.insert(pending.at);
            update();
        }
    });
    update();
}

CourseGuide::LessonSequence CourseGuide::sequenceOf(const std::vector<Course>& courses)
{
    LessonSequence sequence;
    for (const Course& course : courses) {
        for (int number = 0; const CourseLesson& lesson : course.lessons) {
            sequence.items.push_back(
                {course.title, lesson, ++number, static_cast<int>(course.lessons.size())});
        }
    }
    return sequence;
}

void CourseGuide::open(const QStringList& names)
{
    try {
        if (const std::optional<Course> course = courseNamed(names)) {
            LessonSequence sequence = sequenceOf({*course});
            sequence.path = names.front();
            goTo(std::move(sequence), 0);
            return;
        }
    } catch (const InputError& error) {
        emit failed("That course could not be opened.", error.what());
        return;
    }
    m_pending = {};
    m_files.open(names);
}

void CourseGuide::openShortPath(int lesson)
{
    goTo(sequenceOf({shortPath()}), lesson);
}

void CourseGuide::openClassDialog(const QString& path)
{
    try {
        const Course course = path.isEmpty() ? Course() : readCourse(readSources({path}).front());
        ClassDialog dialog(course, path, m_document.inputPaths(), m_menu->parentWidget());
        if (dialog.exec() == QDialog::Accepted) {
            open({dialog.path()});
        }
    } catch (const InputError& error) {
        emit failed("That course could not be opened.", error.what());
    }
}

void CourseGuide::leave()
{
    m_sequence = {};
    update();
}

void CourseGuide::goTo(LessonSequence sequence, int item)
{
    sequence.at = item;
    m_pending = std::move(sequence);
    m_files.open({m_pending.current()->lesson.name});
}

void CourseGuide::onOpened(const QStringList& names)
{
    m_sequence = std::exchange(m_pending, {});
    m_broken.clear();
    const auto isOpen = [&](const Item& item) { return names == QStringList(item.lesson.name); };
    if (!m_sequence.current() || !isOpen(*m_sequence.current())) {
        m_sequence = sequenceOf(builtInCourses());
        const auto found = std::ranges::find_if(m_sequence.items, isOpen);
        m_sequence.at = found == m_sequence.items.end()
                            ? -1
                            : static_cast<int>(found - m_sequence.items.begin());
    }
    update();
}

int CourseGuide::adjacentLesson(int direction) const
{
    int item = m_sequence.at + direction;
    while (m_broken.contains(item)) {
        item += direction;
    }
    return m_sequence.current() && item < std::ssize(m_sequence.items) ? item : -1;
}

QString CourseGuide::positionText() const
{
    const Item* current = m_sequence.current();
    return current
               ? current->course + QString(" · %1 of %2").arg(current->number).arg(current->count)
               : QString();
}

QString CourseGuide::nextText() const
{
    const int next = adjacentLesson(1);
    if (next < 0) {
        return {};
    }
    const Item& item = m_sequence.items[next];
    return item.number == 1 ? "Next course: " + item.course : "Next: " + item.lesson.title;
}

void CourseGuide::update()
{
    const Item* current = m_sequence.current();
    m_next->setEnabled(adjacentLesson(1) >= 0);
    m_previous->setEnabled(adjacentLesson(-1) >= 0);
    m_lessons->setEnabled(current != nullptr);
    m_edit->setEnabled(!m_sequence.path.isEmpty());
    m_lessons->clear();
    for (int number = 1; current && number <= current->count; ++number) {
        const int item = m_sequence.at - current->number + number;
        QAction* action = withId(
            ActionId::GoToLesson,
            m_lessons->addAction(QString::number(number) + ". " +
                                     withLiteralAmpersands(m_sequence.items[item].lesson.title),
                                 this, [this, item] { goTo(m_sequence, item); }));
        // In bold, since a tick would move to a lesson whose opening is then cancelled.
        if (item == m_sequence.at) {
            m_lessons->setDefaultAction(action);
        }
    }
    QStringList paths;
    if (!m_sequence.path.isEmpty()) {
        paths << m_sequence.path;
        for (const Item& item : m_sequence.items) {
            paths << item.lesson.name;
        }
    }
    m_document.setCoursePaths(paths);
    emit moved();
}

CourseIndicator::CourseIndicator(const CourseGuide& guide, const Playback& playback)
    : m_guide(guide), m_playback(playback)
{
    m_next->follow(guide.nextAction());
    m_next->hide();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_position);
    row->addWidget(m_next);

    connect(&guide, &CourseGuide::moved, this, &CourseIndicator::refresh);
    connect(&playback, &Playback::changed, this, &CourseIndicator::refresh);
}

void CourseIndicator::refresh()
{
    // The widget scales with the font, so one width suits every scale.
    const QFontMetrics letters(textFont(14));
    const Playback::PlayheadState& state = m_playback.targetState();
    const bool isAtEnd =
        state.scene.story && (state.chapter ? state.isClosing : m_playback.isAtEnd());
    const QString next = m_guide.nextText();
    m_position->setText(letters.elidedText(m_guide.positionText(), Qt::ElideMiddle, 190));
    m_next->setText(withLiteralAmpersands(letters.elidedText(next, Qt::ElideRight, 290)) + " ›");
    m_next->setAccessibleDescription(next);
    m_next->setVisible(isAtEnd && !next.isEmpty());
    m_position->setVisible(m_next->isHidden());
    setVisible(!m_position->text().isEmpty());
}

} // namespace rollscope::app
