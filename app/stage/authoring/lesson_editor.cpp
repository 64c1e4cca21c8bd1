#include "app/stage/authoring/lesson_editor.h"

#include "app/common/document/open_document.h"
#include "app/stage/authoring/figure_picker.h"
#include "app/stage/authoring/item_form.h"
#include "app/stage/playback/view_stack.h"
#include "model/editing/edits.h"
#include "model/explanation/wording/words.h"
#include "model/kubernetes/api/trees.h"
#include "model/teaching/lesson/lesson_checks.h"
#include "model/teaching/lesson/questions.h"
#include "views/common/text.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QScopedValueRollback>
#include <QVBoxLayout>

#include <algorithm>
#include <utility>

namespace rollscope::app {
namespace {

QString nameOfPart(LessonPart part)
{
    return part == LessonPart::Chapter    ? "Chapter"
           : part == LessonPart::Question ? "Question"
                                          : "Point";
}

bool isTextField(const QWidget* widget)
{
    return qobject_cast<const QLineEdit*>(widget) || qobject_cast<const QPlainTextEdit*>(widget);
}

/// Makes Tab go through a form's fields after `before`, however late they were made.
void orderTabs(QWidget* before, const QWidget& form)
{
    for (QWidget* field : form.findChildren<QWidget*>()) {
        if ((field->focusPolicy() & Qt::TabFocus) != 0 && !field->focusProxy() &&
            field->window() == form.window()) {
            QWidget::setTabOrder(std::exchange(before, field), field);
        }
    }
}

/// The question as a class will see it, or why it will not.
QString previewOf(const PlayedQuestion& question)
{
    if (!question.ask.applies()) {
        return "This question is not asked: " + qt(question.ask.whyInapplicable);
    }
    QStringList choices;
    for (const std::string& choice : question.choices) {
        choices << (std::cmp_equal(choices.size(), question.right) ? "✓ " : "") + qt(choice);
    }
    return qt(question.ask.text) + '\n' + choices.join("  ·  ");
}

} // namespace

LessonEditor::LessonEditor(OpenDocument& document, ViewStack& views, Playback& playback)
    : m_document(document), m_views(views), m_playback(playback), m_figures(new FigurePicker)
{
    setProperty("role", "card");
    m_outline->setAccessibleName("Outline");
    m_outline->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setProperty("role", "clear");
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_status->setWordWrap(true);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(this);
    column->addLayout(makeHeading());
    column->addWidget(m_outline, 2);
    column->addWidget(m_figures, 2);
    column->addLayout(makeItemButtons());
    column->addWidget(m_scroll, 5);
    column->addWidget(m_status);
    m_figures->hide();
    followLook(this, [this, column](const Look& look) {
        setMinimumWidth(look.px(470));
        column->setContentsMargins(look.margins(12, 8));
        column->setSpacing(look.px(6));
        setStyleSheet(
            QString("QCheckBox { font-family: Inter, sans-serif; font-size: %1px; color: %2; }"
                    "QListWidget { border: 1px solid %3; border-radius: 6px; }"
                    "QListWidget:focus { border-color: %4; }"
                    "QListWidget::item { padding: 2px 6px; }")
                .arg(look.px(14))
                .arg(look.theme->ink.name(), look.theme->line.name(), look.theme->accent.name()));
    });
    qApp->installEventFilter(this);

    connect(m_outline, &QListWidget::currentRowChanged, this, [this](int row) {
        select(row > 0 ? std::optional(m_items[static_cast<std::size_t>(row - 1)]) : std::nullopt);
        showOnStage();
    });
    connect(m_outline, &QListWidget::itemClicked, this, &LessonEditor::showOnStage);
    connect(m_figures, &FigurePicker::picked, this, [this](const QString& formula) {
        showFigures(false);
        replaceSelection([&](const QString& /*selected*/) {
            return ItemForm::holdsFormula(*m_lastField) ? formula : '{' + formula + '}';
        });
    });
    connect(&document, &OpenDocument::opened, this, [this] {
        m_item.reset();
        m_followedChapter.reset();
        m_awaitsRun = false;
        reload();
    });
    connect(&document, &OpenDocument::edited, this, [this] {
        if (!m_isEditing) {
            m_awaitsRun = false;
            reload();
        }
    });
    // Queued, so that the stage has taken in the new run.
    connect(
        &document, &OpenDocument::revised, this,
        [this] {
            if (m_awaitsRun) {
                if (!hasSameContent(m_document.played(), m_document.document())) {
                    return;
                }
                showOnStage();
                m_awaitsRun = false;
                showOutline();
                showStatus();
            } else if (m_form && m_form->story() != m_document.story() &&
                       !m_form->isAncestorOf(QApplication::focusWidget())) {
                reload();
            } else {
                showOutline();
                showStatus();
            }
        },
        Qt::QueuedConnection);
    connect(&playback, &Playback::changed, this, &LessonEditor::followPlayhead);
}

Button* LessonEditor::makeButton(const QString& text, const QString& tip,
                                 const std::function<void()>& run)
{
    auto* button = new Button(text, "inline");
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    connect(button, &Button::clicked, this, run);
    return button;
}

QLayout* LessonEditor::makeHeading()
{
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(plainLabel("Lesson", "title"), 1);
    row->addWidget(makeButton("+ Chapter", "Add a chapter at the playhead",
                              [this] { add(LessonPart::Chapter); }));
    row->addWidget(makeButton("+ Question", "Add a question before the playhead",
                              [this] { add(LessonPart::Question); }));
    row->addWidget(
        makeButton("+ Point", "Add a point to remember", [this] { add(LessonPart::Point); }));
    row->addWidget(makeButton("×", "Close the lesson panel", [this] { emit closeRequested(); }));
    return row;
}

QLayout* LessonEditor::makeItemButtons()
{
    const auto mover = [this](int direction) {
        return [this, direction] {
            move([&] { return m_lesson->withMovedBy(*m_document.story(), *m_item, direction); });
        };
    };
    m_earlier = makeButton("↑", "Move before the one above", mover(-1));
    m_later = makeButton("↓", "Move after the one below", mover(1));
    m_moveHere = makeButton("Move Here", "Move to the playhead", [this] {
        move([&] {
            return m_lesson->withMovedTo(*m_document.story(), *m_item, playheadPosition());
        });
    });
    m_remove = makeButton("Remove", "Remove from the lesson", [this] { remove(); });
    m_textButtons = {makeButton("Bold", "Bold (Ctrl+B)", [this] { toggleMarks("**"); }),
                     makeButton("Code", "Code", [this] { toggleMarks("`"); }),
                     makeButton("Figure…", "Insert a figure (Alt+F)",
                                [this] { showFigures(m_figures->isHidden()); })};
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    for (Button* button : {m_earlier, m_later, m_moveHere, m_remove}) {
        row->addWidget(button);
    }
    row->addStretch();
    for (Button* button : std::as_const(m_textButtons)) {
        row->addWidget(button);
    }
    return row;
}

void LessonEditor::showEvent(QShowEvent* event)
{
    if (!event->spontaneous()) {
        m_followedChapter.reset();
        reload();
        followPlayhead();
    }
}

void LessonEditor::reload()
{
    if (!isVisible() || !m_document.story()) {
        m_lesson.reset();
        m_item.reset();
        return;
    }
    try {
        m_lesson.emplace(m_document.document());
    } catch (const InputError&) {
        m_lesson.reset();
    }
    if (m_item && (!m_lesson || !m_lesson->tree(*m_item).isSet())) {
        m_item.reset();
    }
    showOutline();
    showForm();
}

void LessonEditor::select(std::optional<LessonItem> item)
{
    m_item = item;
    showForm();
    const QSignalBlocker blocker(m_outline);
    m_outline->setCurrentRow(
        item ? static_cast<int>(std::ranges::find(m_items, *item) - m_items.begin()) + 1 : 0);
    m_outline->scrollToItem(m_outline->currentItem());
}

void LessonEditor::showOutline()
{
    const QSignalBlocker blocker(m_outline);
    m_items = m_lesson ? m_lesson->outline(*m_document.story()) : std::vector<LessonItem>();
    const int rows = static_cast<int>(m_items.size()) + 1;
    while (m_outline->count() != rows) {
        if (m_outline->count() < rows) {
            m_outline->addItem(QString());
        } else {
            delete m_outline->takeItem(rows);
        }
    }
    m_outline->item(0)->setText("Title: " + qt(m_document.story()->scenario().title).simplified());
    int chosen = 0;
    for (int row = 1, chapters = 0; row < rows; ++row) {
        const LessonItem item = m_items[static_cast<std::size_t>(row - 1)];
        const Value tree = m_lesson->tree(item);
        const QString ask = typedText(tree["ask"]);
        const QString text = item.part == LessonPart::Chapter
                                 ? QString::number(++chapters) + ". " + typedText(tree["title"])
                             : item.part == LessonPart::Question
                                 ? "Ask: " + (ask.isEmpty() ? "What happens next?" : ask)
                                 : "Remember: " + typedText(tree);
        m_outline->item(row)->setText(text.simplified());
        chosen = item == m_item ? row : chosen;
    }
    m_outline->setCurrentRow(chosen);
    m_outline->scrollToItem(m_outline->currentItem());
}

void LessonEditor::showForm()
{
    // Undo replaces the form, and must not take the cursor away.
    const QWidget* focused = QApplication::focusWidget();
    const QString typedIn =
        m_form && m_form->isAncestorOf(focused) ? focused->accessibleName() : QString();
    if (m_form && m_form->isAncestorOf(focused)) {
        m_outline->setFocus();
    }
    if (QWidget* old = m_scroll->takeWidget()) {
        old->disconnect(this);
        old->deleteLater();
    }
    m_form = nullptr;
    m_lastField = nullptr;
    m_problem.clear();
    showFigures(false);
    if (m_lesson) {
        m_form = new ItemForm(*m_lesson, m_item, m_document.story());
        m_scroll->setWidget(m_form);
        m_form->setAutoFillBackground(false);
        connect(m_form, &ItemForm::draftChanged, this, &LessonEditor::writeDraft);
        connect(m_form, &ItemForm::directionChosen, this,
                [this](const InheritedDisplayKeys& wanted) {
                    edit("Change What the Chapter Shows",
                         [&] { return m_lesson->withDisplayKeys(m_item->index, wanted); });
                });
        connect(m_form, &ItemForm::positionChosen, this, [this](const LessonPosition& position) {
            move([&] { return m_lesson->withMovedTo(*m_document.story(), *m_item, position); });
        });
        const auto order = [this, form = m_form] {
            // A queued call may reach a form that has been replaced, and so is in no window.
            if (form == m_form) {
                orderTabs(m_textButtons.back(), *form);
            }
        };
        order();
        // Both can add fields.
        connect(m_form, &ItemForm::draftChanged, m_form, order, Qt::QueuedConnection);
        connect(m_form, &ItemForm::directionChosen, m_form, order);
        for (QWidget* field : m_form->findChildren<QWidget*>()) {
            if (!typedIn.isEmpty() && field->accessibleName() == typedIn) {
                field->setFocus();
            }
        }
    }
    showStatus();
}

void LessonEditor::showProblem(const QString& problem)
{
    m_problem = problem;
    showStatus();
}

void LessonEditor::showStatus()
{
    if (!isVisible() || !m_document.story()) {
        return;
    }
    const Story& story = *m_document.story();
    const auto enable = [this](Button* button, bool isEnabled) {
        // Qt would give the focus to the next control, which may be outside the panel.
        if (!isEnabled && button->hasFocus()) {
            m_outline->setFocus();
        }
        button->setEnabled(isEnabled);
    };
    enable(m_earlier, m_item && m_lesson->neighbour(story, *m_item, -1));
    enable(m_later, m_item && m_lesson->neighbour(story, *m_item, 1));
    enable(m_moveHere, m_item && m_item->part != LessonPart::Point);
    enable(m_remove, m_item.has_value());
    enableTextButtons();

    QString warning =
        m_lesson ? m_problem : "The text has a mistake. Fix it in the editor, or undo.";
    QString remark;
    if (warning.isEmpty() && !m_item && m_items.empty()) {
        remark = "Go to the moment that a chapter should show, and add it there.";
    } else if (warning.isEmpty() && m_item && m_document.problems().empty()) {
        LessonEvaluator evaluator(story);
        const Lesson& lesson = m_lesson->lesson();
        if (m_item->part == LessonPart::Chapter) {
            Chapter chapter = withInheritedDisplayKeys(lesson.chapters)[m_item->index];
            const std::vector<Problem> found = chapterWarnings({&chapter, 1}, evaluator);
            warning = found.empty() ? QString() : qt(sentenceCase(found.front().message));
        } else if (m_item->part == LessonPart::Question) {
            remark = previewOf(playQuestion(lesson.predict[m_item->index], evaluator));
        } else if (const FilledText point =
                       evaluator.fill(lesson.remember[m_item->index], resolvedEnd(story));
                   !point.applies()) {
            warning = "This point is not shown: " + qt(point.whyInapplicable);
        }
    }
    setRole(*m_status, warning.isEmpty() ? "dim" : "harm");
    m_status->setText(warning + remark);
    m_status->setVisible(!m_status->text().isEmpty());
}

void LessonEditor::showOnStage()
{
    const std::vector<PlayedChapter>& chapters = m_playback.lesson().chapters;
    if (!m_item || !m_lesson || chapters.empty()) {
        return;
    }
    std::optional<std::size_t> shown = chapters.size() - 1;
    if (m_item->part == LessonPart::Chapter) {
        const auto found = std::ranges::find(chapters, m_item->index, &PlayedChapter::index);
        shown = found == chapters.end()
                    ? std::nullopt
                    : std::optional(static_cast<std::size_t>(found - chapters.begin()));
    } else if (m_item->part == LessonPart::Question) {
        // It is asked on the picture of the chapter before.
        const std::optional<LessonItem> before =
            m_lesson->neighbour(*m_document.story(), *m_item, -1);
        const auto found =
            std::ranges::find(chapters, before ? before->index : 0, &PlayedChapter::index);
        shown = before && found != chapters.end()
                    ? static_cast<std::size_t>(found - chapters.begin())
                    : 0;
    }
    if (shown) {
        m_followedChapter = shown;
        m_playback.goToChapter(*shown);
    }
}

/// Chooses the chapter that the stage has moved to, unless that would drop unfinished typing.
void LessonEditor::followPlayhead()
{
    const std::optional<std::size_t> chapter = m_playback.chapter();
    if (!isVisible() || !m_lesson || m_awaitsRun ||
        std::exchange(m_followedChapter, chapter) == chapter || !chapter || !m_problem.isEmpty() ||
        (m_item && m_item->part != LessonPart::Chapter)) {
        return;
    }
    const std::optional<std::size_t> index = m_playback.lesson().chapters[*chapter].index;
    if (index && m_lesson->tree({LessonPart::Chapter, *index}).isSet()) {
        select(LessonItem{LessonPart::Chapter, *index});
    }
}

bool LessonEditor::edit(const QString& description, const std::function<Document()>& make,
                        const QString& field)
{
    if (!m_lesson || m_document.isOpening()) {
        return false;
    }
    try {
        const Document edited = make();
        WrittenLesson lesson(edited);
        const QScopedValueRollback isEditing(m_isEditing, true);
        m_awaitsRun = m_awaitsRun || !hasSameContent(edited, m_document.document());
        const QString mergeKey = QString("lesson %1 %2").arg(m_outline->currentRow()).arg(field);
        m_document.apply(edited,
                         {description, field.isEmpty() ? QString() : mergeKey, !field.isEmpty()});
        m_lesson = std::move(lesson);
        m_problem.clear();
        return true;
    } catch (const InputError& error) {
        // Without the path of the item, which the form does not show.
        const QString message = qt(error.problems().front().message);
        showProblem("Not in the lesson yet: " +
                    message.mid(message.indexOf("].") < 0 ? 0 : message.indexOf("].") + 2));
        return false;
    }
}

void LessonEditor::writeDraft(const QString& field)
{
    Value draft = m_form->draft();
    const auto make = [&] {
        if (!m_item) {
            return withScenarioKeys(m_document.document(),
                                    withValueAt(m_lesson->scenario().with("title", draft["title"]),
                                                ValuePath{"lesson", "question"},
                                                draft["question"]));
        }
        if (m_item->part == LessonPart::Chapter) {
            // These are written by withDisplayKeys, and the draft's may be out of date.
            const Value written = m_lesson->tree(*m_item);
            for (const char* key : {"view", "show", "tab", "tracks"}) {
                draft = draft.with(key, written[key]);
            }
        } else if (!draft.isSet()) {
            throw InputError({}, "a point needs some words");
        }
        return m_lesson->withChanged(*m_item, draft);
    };
    if (edit("Edit " + (m_item ? nameOfPart(m_item->part) : "Title"), make, field) &&
        !m_awaitsRun) {
        showStatus();
    }
}

LessonPosition LessonEditor::playheadPosition() const
{
    const Story& story = *m_views.scene().story;
    LessonPosition position = lessonPositionsOfStep(story, m_playback.step()).front();
    position.after = std::max<Duration>(0s, m_playback.position().time -
                                                story.steps()[m_playback.step()].position.time);
    if (m_views.kind() == ViewKind::Scheduler && m_playback.phase() != SchedulingPhase::Bind) {
        position.phase = m_playback.phase();
    }
    return position;
}

void LessonEditor::add(LessonPart part)
{
    m_playback.pause();
    const Scene scene = m_views.scene();
    InheritedDisplayKeys direction{.view = m_views.kind()};
    if (scene.display) {
        direction.parts = scene.display->parts;
        for (const int track : scene.display->tracks) {
            if (std::ssize(scene.display->tracks) < scene.story->trackCount()) {
                direction.tracks.push_back(scene.story->track(track).trace.track().name);
            }
        }
    }
    // A chapter starts with the step's own headline.
    const QString headline =
        qt(scene.story->explain(m_playback.step()).headline).replace("{", "{{").replace("}", "}}");
    Value tree = Value::string("A point to remember");
    if (part == LessonPart::Chapter) {
        tree = Value().with("title", Value::string(headline.toStdString()));
    } else if (part == LessonPart::Question) {
        tree = Value().with("ask", Value::string("What happens next?"));
    }
    LessonItem added;
    const auto make = [&] {
        const LessonEdit made =
            m_lesson->withAdded(*scene.story, part, tree, playheadPosition(), direction);
        added = made.item;
        return made.document;
    };
    if (edit("Add " + nameOfPart(part), make)) {
        m_item = added;
        showOutline();
        showForm();
        m_form->focusFirstField();
    }
}

void LessonEditor::move(const std::function<LessonEdit()>& make)
{
    LessonItem moved;
    const auto makeDocument = [&] {
        const LessonEdit made = make();
        moved = made.item;
        return made.document;
    };
    if (edit("Move " + nameOfPart(m_item->part), makeDocument)) {
        m_item = moved;
        showOutline();
        showForm();
    }
}

void LessonEditor::remove()
{
    const auto row = static_cast<std::size_t>(m_outline->currentRow());
    if (edit("Remove " + nameOfPart(m_item->part), [&] { return m_lesson->without(*m_item); })) {
        m_item.reset();
        showOutline();
        select(m_items.empty() ? std::nullopt
                               : std::optional(m_items[std::min(row, m_items.size()) - 1]));
    }
}

void LessonEditor::replaceSelection(const std::function<QString(const QString&)>& replacement)
{
    if (auto* line = qobject_cast<QLineEdit*>(m_lastField)) {
        line->insert(replacement(line->selectedText()));
    } else if (auto* lines = qobject_cast<QPlainTextEdit*>(m_lastField)) {
        lines->insertPlainText(replacement(lines->textCursor().selectedText()));
    }
}

/// Puts marks around the selection, or takes them away. Without one, the cursor ends between them.
/// A question is drawn in one style, so it takes figures only.
void LessonEditor::enableTextButtons()
{
    for (Button* button : std::as_const(m_textButtons)) {
        button->setEnabled(
            m_item && m_lastField &&
            (button == m_textButtons.back() || m_item->part != LessonPart::Question));
    }
}

void LessonEditor::toggleMarks(const QString& mark)
{
    bool wasEmpty = false;
    replaceSelection([&](const QString& selected) -> QString {
        wasEmpty = selected.isEmpty();
        const bool isMarked = selected.size() >= 2 * mark.size() && selected.startsWith(mark) &&
                              selected.endsWith(mark);
        return isMarked ? selected.mid(mark.size()).chopped(mark.size()) : mark + selected + mark;
    });
    for (qsizetype moved = 0; wasEmpty && moved < mark.size(); ++moved) {
        if (auto* line = qobject_cast<QLineEdit*>(m_lastField)) {
            line->cursorBackward(false);
        } else {
            static_cast<QPlainTextEdit*>(m_lastField.get())->moveCursor(QTextCursor::Left);
        }
    }
}

/// The list of figures takes the outline's place.
void LessonEditor::showFigures(bool isShown)
{
    if (isShown) {
        const Story& story = *m_document.story();
        LessonEvaluator evaluator(story);
        m_figures->showFigures(
            evaluator,
            resolvePosition(story, m_lesson->position(*m_item)).value_or(ResolvedPosition()));
    } else if (m_lastField) {
        m_lastField->setFocus();
    }
    m_outline->setVisible(!isShown);
    m_figures->setVisible(isShown);
    if (isShown) {
        m_figures->setFocus();
    }
}

bool LessonEditor::takesKey(const QWidget& focused, const QKeyEvent& press, bool acts)
{
    const QKeyCombination keys(press.modifiers() & ~Qt::KeypadModifier, Qt::Key(press.key()));
    const bool isTyping = m_item && &focused == m_lastField;
    std::function<void()> action;
    if (keys == (Qt::CTRL | Qt::Key_B) && isTyping && m_textButtons.front()->isEnabled()) {
        action = [this] { toggleMarks("**"); };
    } else if (keys == (Qt::ALT | Qt::Key_F) && isTyping) {
        action = [this] { showFigures(true); };
    } else if (keys == QKeyCombination(Qt::Key_Escape) && m_figures->isVisible()) {
        action = [this] { showFigures(false); };
    } else if (keys == QKeyCombination(Qt::Key_Escape) || keys == (Qt::CTRL | Qt::Key_Return)) {
        action = [this] {
            m_problem.isEmpty() ? m_views.view().setFocus() : raiseAlert(*m_status);
        };
    }
    if (action && acts) {
        action();
    }
    return action != nullptr;
}

bool LessonEditor::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type != QEvent::FocusIn && type != QEvent::ShortcutOverride && type != QEvent::KeyPress &&
        type != QEvent::Wheel) {
        return false;
    }
    auto* widget = qobject_cast<QWidget*>(watched);
    if (!widget || !isAncestorOf(widget)) {
        return false;
    }
    if (type == QEvent::Wheel) {
        // The wheel scrolls the form, and never changes the choice under the pointer.
        event->ignore();
        return qobject_cast<QComboBox*>(widget) != nullptr;
    }
    if (type == QEvent::FocusIn) {
        if (m_form && m_form->isAncestorOf(widget) && isTextField(widget)) {
            m_lastField = widget;
            enableTextButtons();
        }
        return false;
    }
    auto* press = static_cast<QKeyEvent*>(event);
    if (type == QEvent::KeyPress) {
        return takesKey(*widget, *press, true);
    }
    const bool isChoice = qobject_cast<QCheckBox*>(widget) || qobject_cast<QComboBox*>(widget);
    const bool isUpOrDown = press->key() == Qt::Key_Up || press->key() == Qt::Key_Down;
    if (takesKey(*widget, *press, false) || isUpOrDown ||
        (isChoice && press->key() == Qt::Key_Space)) {
        press->accept();
        return true;
    }
    // Undo is the document's, unless it would undo something other than the unfinished typing.
    return isUndoOrRedo(*press) && m_problem.isEmpty();
}

} // namespace rollscope::app
