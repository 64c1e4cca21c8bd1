#include "app/teaching/course/class_dialog.h"

#include "app/common/document/saving.h"
#include "app/common/widgets/dialogs.h"

#include <QBoxLayout>

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

QString rowOfLesson(const CourseLesson& lesson)
{
    return lesson.title +
           (lesson.minutes == 0 ? QString() : QString(" · %1 min").arg(lesson.minutes));
}

} // namespace

ClassDialog::ClassDialog(const Course& course, QString path, QStringList openFiles, QWidget* parent)
    : QDialog(parent), m_path(std::move(path)), m_openFiles(std::move(openFiles)),
      m_lessons(course.lessons)
{
    const Look look = lookOf(*parent);
    setWindowTitle(m_path.isEmpty() ? "New Class" : "Edit Class");
    m_title->setText(course.title);
    m_title->setAccessibleName("Title of the class");
    m_title->setPlaceholderText("Week 1, rollouts");
    m_problem->setWordWrap(true);
    auto* cancel = new Button("Cancel");

    auto* heading = new QHBoxLayout;
    heading->addWidget(plainLabel("Title", "strong"));
    heading->addWidget(m_title);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_problem, 1);
    buttons->addWidget(cancel);
    buttons->addWidget(m_save);
    auto* page = new QVBoxLayout(this);
    page->setContentsMargins(look.margins(22, 18));
    page->setSpacing(look.px(12));
    page->addLayout(heading);
    auto* columns = new QHBoxLayout;
    page->addLayout(columns, 1);
    columns->setSpacing(look.px(22));
    columns->addLayout(makeBuiltInColumn(), 1);
    columns->addLayout(makeClassColumn(), 1);
    page->addLayout(buttons);
    for (Button* button : findChildren<Button*>()) {
        button->setAutoDefault(false);
        button->setAccessibleName(button->text());
    }
    for (QListWidget* list : {m_offer, m_order}) {
        list->setStyleSheet(QString("QListWidget { border: 1px solid %1; border-radius: 6px; }"
                                    "QListWidget:focus { border-color: %2; }")
                                .arg(look.theme->line.name(), look.theme->accent.name()));
        list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(list, &QListWidget::currentRowChanged, this, &ClassDialog::showButtons);
    }
    resize(look.px(940), look.px(600));

    connect(m_title, &QLineEdit::textChanged, this, [this] { m_isChanged = true; });
    connect(cancel, &Button::clicked, this, &ClassDialog::reject);
    connect(m_save, &Button::clicked, this, &ClassDialog::accept);
    listBuiltInLessons();
    showLessons(0);
    m_title->setFocus();
}

QLayout* ClassDialog::makeBuiltInColumn()
{
    m_search->setAccessibleName("Search the built-in lessons");
    m_search->setPlaceholderText("Search");
    m_offer->setAccessibleName("Built-in lessons");
    auto* files = new Button("Add Your Files…");
    auto* heading = new QHBoxLayout;
    heading->addWidget(plainLabel("Built-in lessons", "strong"), 1);
    heading->addWidget(m_search, 1);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(6);
    buttons->addWidget(files);
    buttons->addStretch();
    buttons->addWidget(m_add);
    auto* column = new QVBoxLayout;
    column->setSpacing(6);
    column->addLayout(heading);
    column->addWidget(m_offer);
    column->addLayout(buttons);

    connect(m_search, &QLineEdit::textChanged, this, &ClassDialog::listBuiltInLessons);
    connect(m_search, &QLineEdit::returnPressed, this, &ClassDialog::addSelectedBuiltIn);
    connect(m_offer, &QListWidget::itemActivated, this, &ClassDialog::addSelectedBuiltIn);
    connect(m_add, &Button::clicked, this, &ClassDialog::addSelectedBuiltIn);
    connect(files, &Button::clicked, this, &ClassDialog::askForLessonFiles);
    return column;
}

QLayout* ClassDialog::makeClassColumn()
{
    m_order->setAccessibleName("Lessons of the class");
    m_search->ensurePolished();
    m_length->setMinimumHeight(m_search->sizeHint().height());
    auto* heading = new QHBoxLayout;
    heading->addWidget(plainLabel("This class", "strong"), 1);
    heading->addWidget(m_length);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(6);
    buttons->addWidget(m_up);
    buttons->addWidget(m_down);
    buttons->addStretch();
    buttons->addWidget(m_remove);
    auto* column = new QVBoxLayout;
    column->setSpacing(6);
    column->addLayout(heading);
    column->addWidget(m_order);
    column->addLayout(buttons);

    connect(m_up, &Button::clicked, this, [this] { moveBy(-1); });
    connect(m_down, &Button::clicked, this, [this] { moveBy(1); });
    connect(m_remove, &Button::clicked, this, &ClassDialog::remove);
    return column;
}

void ClassDialog::listBuiltInLessons()
{
    m_offer->clear();
    m_offered.clear();
    for (const Course& course : builtInCourses()) {
        for (const CourseLesson& lesson : course.lessons) {
            if (matchesSearch(course, lesson, m_search->text())) {
                m_offered.push_back(lesson);
                m_offer->addItem(rowOfLesson(lesson));
            }
        }
    }
    m_offer->setCurrentRow(0);
}

void ClassDialog::addSelectedBuiltIn()
{
    if (m_offer->currentRow() >= 0) {
        add(m_offered[static_cast<std::size_t>(m_offer->currentRow())]);
        m_search->selectAll();
    }
}

void ClassDialog::askForLessonFiles()
{
    try {
        for (const QString& file : askForFiles(this)) {
            add(lessonInFile(file));
        }
    } catch (const InputError& error) {
        showProblem(error.what());
    }
}

void ClassDialog::add(const CourseLesson& lesson)
{
    m_lessons.push_back(lesson);
    m_isChanged = true;
    showLessons(m_order->count());
}

void ClassDialog::moveBy(int offset)
{
    const auto chosen = m_lessons.begin() + m_order->currentRow();
    std::iter_swap(chosen, chosen + offset);
    m_isChanged = true;
    showLessons(m_order->currentRow() + offset);
}

void ClassDialog::remove()
{
    m_lessons.erase(m_lessons.begin() + m_order->currentRow());
    m_isChanged = true;
    showLessons(m_order->currentRow());
}

void ClassDialog::showLessons(int chosen)
{
    m_order->clear();
    for (const CourseLesson& lesson : m_lessons) {
        m_order->addItem(QString::number(m_order->count() + 1) + ". " + rowOfLesson(lesson));
    }
    m_order->setCurrentRow(std::min(chosen, m_order->count() - 1));
    m_length->setText(m_lessons.empty() ? "No lessons yet" : lengthText(m_lessons));
    m_problem->clear();
    showButtons();
}

void ClassDialog::showButtons()
{
    const int row = m_order->currentRow();
    m_add->setEnabled(m_offer->currentRow() >= 0);
    m_up->setEnabled(row > 0);
    m_down->setEnabled(row >= 0 && row + 1 < m_order->count());
    m_remove->setEnabled(row >= 0);
    m_save->setEnabled(!m_lessons.empty());
}

void ClassDialog::showProblem(const QString& problem)
{
    m_problem->setText(problem);
    raiseAlert(*m_problem);
}

void ClassDialog::accept()
{
    const QString path = m_path.isEmpty() ? askWhereToSave(this, "class.course.yaml") : m_path;
    if (path.isEmpty()) {
        return;
    }
    try {
        QStringList inputs = m_path.isEmpty() ? m_openFiles : QStringList();
        for (const CourseLesson& lesson : m_lessons) {
            inputs << lesson.name;
        }
        checkIsNotInput(path, inputs);
        saveCourse(path, {m_title->text().simplified(), m_lessons},
                   m_path.isEmpty() ? CourseSave::Replace : CourseSave::Edit);
        m_path = path;
        QDialog::accept();
    } catch (const InputError& error) {
        showProblem(error.what());
    }
}

void ClassDialog::reject()
{
    if (!m_isChanged || ask(this, "Discard the changes to this class?", "They have not been saved.",
                            {"Discard"}, AnswerByDefault::Cancel)) {
        QDialog::reject();
    }
}

} // namespace rollscope::app
