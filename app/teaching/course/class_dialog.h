#pragma once

#include "app/common/document/course_file.h"
#include "app/common/widgets/controls.h"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>

namespace rollscope::app {

/// Arranges built-in lessons and a teacher's own files into a class, and saves it as a course file.
class ClassDialog : public QDialog {
    Q_OBJECT

public:
    /// `path` is the file of `course`, or empty for a new class. `openFiles` are those of the open
    /// document, which saving must not replace.
    ClassDialog(const Course& course, QString path, QStringList openFiles, QWidget* parent);

    const QString& path() const { return m_path; }

    /// Saves, and stays open if that fails.
    void accept() override;
    /// Asks before it drops changes.
    void reject() override;

private:
    QLayout* makeBuiltInColumn();
    QLayout* makeClassColumn();
    void listBuiltInLessons();
    void addSelectedBuiltIn();
    void askForLessonFiles();
    void add(const CourseLesson& lesson);
    void moveBy(int offset);
    void remove();
    void showLessons(int chosen);
    void showButtons();
    void showProblem(const QString& problem);

    QString m_path;
    QStringList m_openFiles;
    std::vector<CourseLesson> m_lessons;
    std::vector<CourseLesson> m_offered;
    bool m_isChanged = false;

    QLineEdit* m_title = new QLineEdit;
    QLineEdit* m_search = new QLineEdit;
    QListWidget* m_offer = new QListWidget;
    QListWidget* m_order = new QListWidget;
    QLabel* m_length = plainLabel({}, "dim");
    QLabel* m_problem = plainLabel({}, "harm");
    Button* m_add = new Button("Add ›");
    Button* m_up = new Button("Move Up");
    Button* m_down = new Button("Move Down");
    Button* m_remove = new Button("Remove");
    Button* m_save = new Button("Save and Open", "primary");
};

} // namespace rollscope::app
