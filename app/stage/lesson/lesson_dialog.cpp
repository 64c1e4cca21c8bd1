#include "app/stage/lesson/lesson_dialog.h"

#include "app/common/document/open_document.h"
#include "app/common/widgets/controls.h"
#include "app/common/widgets/view_list.h"
#include "app/stage/lesson/figure_picker.h"
#include "app/stage/playback/view_stack.h"
#include "model/explanation/wording/words.h"
#include "model/teaching/lesson/played_lesson.h"
#include "model/teaching/lesson/position_words.h"
#include "model/teaching/lesson/questions.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QShortcut>
#include <QVBoxLayout>

#include <array>
#include <utility>

namespace rollscope::app {
namespace {

QString previewOfChoices(const PlayedQuestion& question)
{
    QStringList choices;
    for (const std::string& choice : question.choices) {
        choices << (std::cmp_equal(choices.size(), question.right) ? "✓ " : "") + qt(choice);
    }
    return choices.join("  ·  ") + '\n' + qt(question.why);
}

} // namespace

LessonDialog::LessonDialog(LessonPart part, OpenDocument& document, const ViewStack& views,
                           QWidget* parent)
    : QDialog(parent), m_part(part), m_document(document), m_story(views.scene().story),
      m_view(views.kind()), m_look{views.scene().theme, views.scene().scale},
      m_cues(lessonPositionsOfStep(*m_story, views.scene().now->step)), m_evaluator(*m_story),
      m_cueChoice(new QComboBox), m_heading(new QLineEdit), m_answer(new QLineEdit(this)),
      m_text(new QPlainTextEdit), m_when(new QLineEdit), m_showsView(new QCheckBox),
      m_lastField(m_heading), m_figures(new FigurePicker),
      m_add(new Button(part == LessonPart::Chapter ? "Add Chapter" : "Add Question", "primary"))
{
    setWindowTitle(m_add->text() + " Here");
    auto* form = new QVBoxLayout;
    form->setSpacing(m_look.px(4));
    auto* columns = new QHBoxLayout;
    columns->setSpacing(m_look.px(22));
    columns->addLayout(form, 3);
    columns->addWidget(m_figures, 2);
    auto* page = new QVBoxLayout(this);
    page->setContentsMargins(m_look.margins(22, 18));
    page->setSpacing(m_look.px(14));
    page->addLayout(columns, 1);
    addFields(*form);
    page->addWidget(makePreview());
    auto* cancel = new Button("Cancel");
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_add);
    page->addLayout(buttons);
    cancel->setAutoDefault(false);
    m_add->setDefault(true);
    m_add->setToolTip("Ctrl+Return");
    setTabOrder(m_showsView, m_figures);
    resize(m_look.px(980), m_look.px(part == LessonPart::Chapter ? 560 : 640));

    connect(cancel, &Button::clicked, this, &QDialog::reject);
    connect(m_add, &Button::clicked, this, &LessonDialog::accept);
    new QShortcut(Qt::CTRL | Qt::Key_Return, this, [this] { m_add->click(); });
    new QShortcut(Qt::ALT | Qt::Key_F, this, [this] { m_figures->setFocus(); });
    connect(m_figures, &FigurePicker::picked, this, &LessonDialog::insertFigure);
    connect(qApp, &QApplication::focusChanged, &m_lifetime, [this](QWidget* /*old*/, QWidget* now) {
        if (now == m_heading || now == m_answer || now == m_text || now == m_when) {
            m_lastField = now;
        }
    });
    showFigures();
    m_heading->setFocus();
}

void LessonDialog::addFields(QVBoxLayout& form)
{
    const bool isChapter = m_part == LessonPart::Chapter;
    const auto add = [&](const QString& caption, QWidget* field, int stretch = 0) {
        QLabel* label = plainLabel(caption, "strong");
        label->setBuddy(field);
        field->setAccessibleName(QString(caption).remove('&'));
        form.addWidget(label);
        form.addWidget(field, stretch);
        form.addSpacing(m_look.px(8));
    };
    for (const LessonPosition& lessonPosition : m_cues) {
        m_cueChoice->addItem(
            qt(lessonPositionText(lessonPosition) +
               (lessonPosition.track.empty() ? "" : " in “" + lessonPosition.track + "”")));
    }
    m_cueChoice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    add(isChapter ? "&Begins at" : "Stops &before", m_cueChoice);
    add(isChapter ? "&Title" : "&Question", m_heading);
    m_answer->setVisible(!isChapter);
    if (!isChapter) {
        m_heading->setPlaceholderText("What happens next?");
        m_answer->setPlaceholderText("This step. Or a figure, or for yes or no: downtime > 0");
        add("&Answer", m_answer);
    }
    m_text->setPlaceholderText(isChapter ? "Figures go in braces: {ready|Pod is|Pods are} Ready."
                                         : "This step's own explanation");
    m_text->setTabChangesFocus(true);
    m_text->setProperty("role", "field");
    add(isChapter ? "&What to look at" : "&Why", m_text, 1);
    m_when->setPlaceholderText("Always. Or a condition: outcome = complete");
    add("&Only when", m_when);
    m_showsView->setText("&Show the " + viewEntry(m_view).title() + " view");
    m_showsView->setChecked(isChapter);
    form.addWidget(m_showsView);
    const std::array<QWidget*, 6> order{m_cueChoice, m_heading, m_answer,
                                        m_text,      m_when,    m_showsView};
    for (std::size_t index = 1; index < order.size(); ++index) {
        setTabOrder(order[index - 1], order[index]);
    }

    connect(m_cueChoice, &QComboBox::currentIndexChanged, this, &LessonDialog::showFigures);
    connect(m_text, &QPlainTextEdit::textChanged, this, &LessonDialog::showPreview);
    for (const QLineEdit* field : {m_heading, m_answer, m_when}) {
        connect(field, &QLineEdit::textChanged, this, &LessonDialog::showPreview);
    }
}

QWidget* LessonDialog::makePreview()
{
    auto* card = new QFrame;
    card->setProperty("role", "card");
    card->setAccessibleName("Preview");
    card->setFixedHeight(m_look.px(m_part == LessonPart::Chapter ? 104 : 140));
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(m_look.margins(16, 8));
    column->setSpacing(0);
    m_previewTitle->setFixedHeight(m_look.px(30));
    for (FittedText* text : {m_previewTitle, m_previewText}) {
        column->addWidget(text);
    }
    return card;
}

void LessonDialog::insertFigure(const QString& formula)
{
    if (m_lastField == m_text) {
        m_text->insertPlainText('{' + formula + '}');
    } else {
        auto* line = static_cast<QLineEdit*>(m_lastField);
        line->insert(line == m_heading ? '{' + formula + '}' : formula);
    }
    m_lastField->setFocus(Qt::OtherFocusReason);
}

LessonDraft LessonDialog::draft() const
{
    const auto typed = [](const QString& text) { return text.simplified().toStdString(); };
    LessonPosition lessonPosition = m_cues[static_cast<std::size_t>(m_cueChoice->currentIndex())];
    lessonPosition.view = m_showsView->isChecked() ? std::optional(m_view) : std::nullopt;
    return {m_part,
            lessonPosition,
            typed(m_heading->text()),
            typed(m_text->toPlainText()),
            typed(m_answer->text()),
            typed(m_when->text())};
}

void LessonDialog::showFigures()
{
    m_figures->showFigures(
        m_evaluator,
        resolvePosition(*m_story, draft().lessonPosition).value_or(ResolvedPosition()));
    showPreview();
}

void LessonDialog::showPreview()
{
    const LessonDraft typed = draft();
    const bool isChapter = m_part == LessonPart::Chapter;
    if (typed.heading.empty() && (isChapter || !typed.answer.empty())) {
        m_previewTitle->setContent(isChapter ? "Give it a title" : "Write the question",
                                   &Theme::dim);
        m_previewText->setContent(
            "It shows here as a class will see it, with its figures filled in.", &Theme::dim);
        m_add->setEnabled(false);
        return;
    }
    Problems problems;
    const Lesson lesson = lessonOfDraft(typed, *m_story, problems);
    if (const auto& found = problems.errors.empty() ? problems.warnings : problems.errors;
        !found.empty()) {
        showProblem(qt(found.front().message).section(": ", 1));
        return;
    }
    std::string why;
    if (isChapter) {
        const PlayedChapter played = *playChapter(lesson.chapters.front(), m_evaluator);
        why = played.whyReplaced;
        m_previewTitle->setContent(qt(played.title()));
        m_previewText->setContent(qt(played.text()));
    } else {
        const PlayedQuestion played = playQuestion(lesson.predict.front(), m_evaluator);
        why = played.ask.whyInapplicable;
        m_previewTitle->setContent(qt(played.ask.text));
        m_previewText->setContent(why.empty() ? previewOfChoices(played) : QString());
    }
    if (!why.empty()) {
        showProblem("it does not apply to this run: " + qt(why));
        return;
    }
    m_add->setEnabled(true);
}

void LessonDialog::showProblem(const QString& problem)
{
    m_previewTitle->setContent("This cannot be added yet", &Theme::harm);
    m_previewText->setContent(qt(sentenceCase(problem.toStdString())));
    m_add->setEnabled(false);
}

void LessonDialog::accept()
{
    try {
        m_document.apply(withLessonPart(m_document.baseForEdit(), *m_story, draft()),
                         {m_add->text()});
        QDialog::accept();
    } catch (const InputError& error) {
        showProblem(error.what());
    }
}

} // namespace rollscope::app
