#include "app/stage/authoring/item_form.h"

#include "app/common/widgets/view_list.h"
#include "model/kubernetes/api/trees.h"
#include "model/simulation/lesson/read_lesson_text.h"
#include "model/teaching/lesson/position_words.h"
#include "views/cluster/cluster_layout.h"
#include "views/common/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QRegularExpression>

#include <algorithm>
#include <list>

namespace rollscope::app {
namespace {

constexpr const char* formulaProperty = "holdsFormula";

/// A button that looks like a combo box, for a menu in which several entries can be ticked.
class MenuField : public QComboBox {
public:
    MenuField(const QString& text, std::function<void(QMenu&)> fill) : m_fill(std::move(fill))
    {
        addItem(text);
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    }

    void showPopup() override
    {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        m_fill(*menu);
        menu->popup(mapToGlobal(rect().bottomLeft()));
        hidePopup();
    }

private:
    std::function<void(QMenu&)> m_fill;
};

QComboBox* makeChoice(const QStringList& choices, int chosen)
{
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(6);
    box->addItems(choices);
    box->setCurrentIndex(chosen);
    return box;
}

QGridLayout* makeGrid()
{
    auto* grid = new QGridLayout(new QWidget);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    return grid;
}

void clearGrid(QGridLayout& grid)
{
    while (const std::unique_ptr<QLayoutItem> item{grid.takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

QStringList typedTexts(const Value& list)
{
    QStringList texts;
    for (const Value& item : listedValues(list)) {
        texts << typedText(item);
    }
    return texts;
}

Value listOfTexts(const QStringList& texts)
{
    std::vector<Value> items;
    for (const QString& text : texts) {
        if (const QString line = text.simplified(); !line.isEmpty()) {
            items.push_back(Value::string(line.toStdString()));
        }
    }
    return items.empty() ? Value() : Value::list(items);
}

/// The path of the words in a text that may be written as `{text, when}`.
ValuePath pathOfWords(const Value& draft, const ValuePath& path)
{
    return valueAt(draft, path)["text"].isSet() ? joined(path, {"text"}) : path;
}

/// "firstToken" gives "First token".
QString partTitle(const ViewPartEntry& entry, ViewPart part)
{
    QString words = qt(entry.name);
    if (part != ViewPart::ReplicaSets) {
        words = words.replace(QRegularExpression("([A-Z])"), " \\1").toLower();
    }
    return words.left(1).toUpper() + words.mid(1);
}

/// The parts that a chapter shows. Without a list of its own, those that the Cluster view chooses.
std::vector<ViewPart> tickedParts(const Story& story, const InheritedDisplayKeys& direction)
{
    if (direction.view != ViewKind::Cluster || !direction.parts.empty()) {
        return direction.parts;
    }
    std::list<SlotPlan> plans;
    std::vector<const SlotPlan*> drawn;
    for (int track = 0; track < story.trackCount(); ++track) {
        const std::string& name = story.track(track).trace.track().name;
        if (direction.tracks.empty() || std::ranges::count(direction.tracks, name) > 0) {
            drawn.push_back(&plans.emplace_back(story.track(track)));
        }
    }
    const ClusterParts parts = defaultClusterParts(drawn);
    return {parts.begin(), parts.end()};
}

bool isComputedAnswer(const Value& answer)
{
    Problems ignored;
    return answer.isSet() && isFormula(FieldReader(answer, "", ignored), {});
}

} // namespace

QString typedText(const Value& written)
{
    if (written["text"].isSet()) {
        return typedText(written["text"]);
    }
    if (written.members().size() == 1) {
        return '{' + qt(written.members().front().key) + '}';
    }
    if (written.kind() == Value::Kind::Bool) {
        return written.asBool() ? "Yes" : "No";
    }
    return written.isList() ? typedTexts(written).join(" and ") : qt(written.text()).trimmed();
}

ItemForm::ItemForm(const WrittenLesson& lesson, std::optional<LessonItem> item,
                   std::shared_ptr<const Story> story)
    : m_story(std::move(story))
{
    m_rows->setContentsMargins(0, 0, 4, 0);
    m_rows->setVerticalSpacing(5);
    m_rows->setFormAlignment(Qt::AlignLeft | Qt::AlignTop);
    m_rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    if (!item) {
        m_draft = mapOf({{"title", lesson.scenario()["title"]},
                         {"question", lesson.scenario()["lesson"]["question"]}});
        addRow("Title", makeLine("Title", typedText(m_draft["title"]),
                                 qt(m_story->scenario().title), textSetter({"title"})));
        addRow(
            "Question",
            makeLines(
                "Question", typedText(m_draft["question"]),
                "What does the lesson answer? It is the heading while a question is still to come.",
                textSetter({"question"})));
        return;
    }
    m_draft = lesson.tree(*item);
    const LessonPosition position = lesson.position(*item);
    m_resolved = resolvePosition(*m_story, position);
    switch (item->part) {
    case LessonPart::Chapter:
        m_direction = lesson.direction(item->index);
        addChapterFields(position);
        break;
    case LessonPart::Question: addQuestionFields(position); break;
    case LessonPart::Point:
        addRow("Point",
               makeLines("Point", typedText(m_draft), "One sentence, for the closing chapter",
                         textSetter(pathOfWords(m_draft, {}))));
        break;
    }
}

void ItemForm::focusFirstField()
{
    m_first->setFocus();
    QMetaObject::invokeMethod(m_first, "selectAll");
}

bool ItemForm::holdsFormula(const QWidget& field)
{
    return field.property(formulaProperty).toBool();
}

void ItemForm::addChapterFields(const LessonPosition& position)
{
    addRow("Headline", makeLine("Headline", typedText(m_draft["title"]),
                                "The one point of this chapter", textSetter({"title"})));
    addRow(
        "Text",
        makeLines("Text", typedText(m_draft["text"]),
                  "Two short sentences. **Bold**, `code` and figures such as {ready} are allowed.",
                  textSetter({"text"})));
    addPosition("Rests at", position);
    addView(position);
    addTracks();
    addHighlight();
    m_labels = makeGrid();
    addRow("Labels", m_labels->parentWidget());
    showLabels();
    addRow("Notes", makeLines("Notes", typedText(m_draft["notes"]),
                              "For the speaker only, on the second screen", textSetter({"notes"})));
    addCondition();
}

void ItemForm::addQuestionFields(const LessonPosition& position)
{
    addRow("Question", makeLine("Question", typedText(m_draft["ask"]), "What happens next?",
                                textSetter({"ask"})));
    addAnswer();
    addRow("Why", makeLines("Why", typedText(m_draft["why"]), "Shown with the answer",
                            textSetter(pathOfWords(m_draft, {"why"}))));
    addPosition("Before", position);
    addCondition();
}

/// Offers the other ways to name the same step.
void ItemForm::addPosition(const QString& name, const LessonPosition& position)
{
    const auto wordsOf = [](const LessonPosition& each) {
        const QString words = qt(lessonPositionText(each));
        return each.after > 0s ? QString("%1 s after %2").arg(toSeconds(each.after)).arg(words)
                               : words;
    };
    std::vector<LessonPosition> positions{position};
    QStringList choices{wordsOf(position)};
    if (m_resolved) {
        for (const LessonPosition& other : lessonPositionsOfStep(*m_story, m_resolved->step)) {
            if (!choices.contains(wordsOf(other))) {
                positions.push_back(other);
                choices << wordsOf(other);
            }
        }
    }
    QComboBox* box = makeChoice(choices, 0);
    box->setToolTip(plainTip(choices.front()));
    addRow(name, box);
    connect(box, &QComboBox::activated, this, [this, positions](int row) {
        if (row > 0) {
            emit positionChosen(positions[static_cast<std::size_t>(row)]);
        }
    });
}

void ItemForm::addView(const LessonPosition& position)
{
    QComboBox* views = makeChoice({}, 0);
    for (const ViewEntry& entry : viewList()) {
        views->addItem(entry.title(), static_cast<int>(entry.kind));
    }
    views->setCurrentIndex(views->findData(static_cast<int>(m_direction.view)));
    addRow("View", views);
    connect(views, &QComboBox::currentIndexChanged, this, [this, views] {
        m_direction.view = static_cast<ViewKind>(views->currentData().toInt());
        m_direction.parts.clear();
        showParts();
        emit directionChosen(m_direction);
    });
    m_parts = makeGrid();
    addRow("Only show", m_parts->parentWidget());
    showParts();

    const bool isAttempt =
        m_resolved && m_resolved->event &&
        isSchedulingAttempt(m_story->track(m_resolved->eventTrack).trace[*m_resolved->event]);
    if (isAttempt || position.phase) {
        QComboBox* phases = makeChoice({"After the decision", "Filter", "Score", "Bind"},
                                       position.phase ? static_cast<int>(*position.phase) + 1 : 0);
        addRow("Phase", phases);
        connect(phases, &QComboBox::currentIndexChanged, this, [this](int row) {
            change({"phase"}, row == 0
                                  ? Value()
                                  : Value::string(std::string(
                                        schedulingPartNames[static_cast<std::size_t>(row - 1)])));
        });
    }
}

void ItemForm::showParts()
{
    constexpr int columns = 3;
    clearGrid(*m_parts);
    const std::vector<ViewPart> ticked = tickedParts(*m_story, m_direction);
    for (std::size_t index = 0; index < viewParts.size(); ++index) {
        const auto part = static_cast<ViewPart>(index);
        if (entryOf(part).view != m_direction.view) {
            continue;
        }
        auto* box = new QCheckBox(partTitle(entryOf(part), part));
        box->setToolTip("With none ticked, the view chooses its parts");
        box->setChecked(std::ranges::count(ticked, part) > 0);
        const int cell = m_parts->count();
        m_parts->addWidget(box, cell / columns, cell % columns);
        connect(box, &QCheckBox::toggled, this, [this, part](bool isShown) {
            m_direction.parts = tickedParts(*m_story, m_direction);
            std::erase(m_direction.parts, part);
            if (isShown) {
                m_direction.parts.push_back(part);
                std::ranges::sort(m_direction.parts);
            } else if (m_direction.parts.empty() && m_direction.view == ViewKind::Cluster) {
                showParts();
            }
            emit directionChosen(m_direction);
        });
    }
    const bool hasParts = m_parts->count() > 0;
    m_parts->parentWidget()->setVisible(hasParts);
    m_rows->labelForField(m_parts->parentWidget())->setVisible(hasParts);
}

void ItemForm::addTracks()
{
    if (m_story->trackCount() == 1) {
        return;
    }
    QGridLayout* grid = makeGrid();
    QStringList names;
    for (const auto& track : m_story->scenario().tracks) {
        names << qt(track->name);
        auto* box = new QCheckBox(withLiteralAmpersands(names.back().simplified()));
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        box->setChecked(m_direction.tracks.empty() ||
                        std::ranges::count(m_direction.tracks, track->name) > 0);
        const int cell = grid->count();
        grid->addWidget(box, cell / 2, cell % 2);
        connect(box, &QCheckBox::clicked, this, [this, grid, box] {
            std::vector<std::string> drawn;
            for (int index = 0; index < grid->count(); ++index) {
                if (static_cast<QCheckBox*>(grid->itemAt(index)->widget())->isChecked()) {
                    drawn.push_back(m_story->track(index).trace.track().name);
                }
            }
            if (drawn.empty()) {
                box->setChecked(true); // one track is always drawn
                return;
            }
            m_direction.tracks =
                std::ssize(drawn) == grid->count() ? std::vector<std::string>() : drawn;
            showParts();
            emit directionChosen(m_direction);
        });
    }
    addRow("Tracks", grid->parentWidget());
    QComboBox* read = makeChoice(QStringList("The event's track") + names,
                                 static_cast<int>(names.indexOf(qt(m_draft["track"].text()))) + 1);
    read->setToolTip("The track that figures are read from, and that a view of one track shows");
    addRow("Figures of", read);
    connect(read, &QComboBox::currentIndexChanged, this, [this, names](int row) {
        // The event stays in its own track.
        const Value from = m_draft["from"];
        if (m_resolved && m_resolved->event) {
            m_draft = m_draft.with(
                "from",
                (from.isMap() ? from : mapOf({{"event", from}}))
                    .with("track", Value::string(names[m_resolved->eventTrack].toStdString())));
        }
        change({"track"}, row == 0 ? Value() : Value::string(names[row - 1].toStdString()));
    });
}

void ItemForm::listSubjects(QMenu& menu, const QStringList& chosen, const Setter& choose) const
{
    QStringList listed;
    const auto list = [&](QMenu& into, const QString& subject) {
        QAction* entry = into.addAction(withLiteralAmpersands(subject), &menu,
                                        [choose, subject] { choose(subject); });
        entry->setCheckable(true);
        entry->setChecked(chosen.contains(subject));
        listed << subject;
    };
    if (m_resolved) {
        for (const std::string& subject : subjectsAt(*m_story, *m_resolved, m_resolved->track)) {
            list(menu, qt(subject));
        }
        for (int track = 0; m_story->trackCount() > 1 && track < m_story->trackCount(); ++track) {
            const QString name = qt(m_story->track(track).trace.track().name);
            QMenu* ofTrack = menu.addMenu("Only in " + withLiteralAmpersands(name));
            for (const std::string& subject : subjectsAt(*m_story, *m_resolved, track)) {
                list(*ofTrack, qt(subject) + " of " + name);
            }
        }
    }
    for (const QString& subject : chosen) {
        if (!listed.contains(subject)) {
            list(menu, subject);
        }
    }
}

void ItemForm::addHighlight()
{
    const auto wordsOf = [](const Value& lit) {
        return !lit.isSet()                ? "What the step changes"
               : listedValues(lit).empty() ? "Nothing"
                                           : typedTexts(lit).join(", ");
    };
    auto* field = new MenuField(wordsOf(m_draft["highlight"]), [this, wordsOf](QMenu& menu) {
        for (const Value& lit : {Value(), Value::list({})}) {
            menu.addAction(wordsOf(lit), this, [this, lit] { change({"highlight"}, lit); });
        }
        menu.addSeparator();
        listSubjects(menu, typedTexts(m_draft["highlight"]), [this](const QString& subject) {
            QStringList lit = typedTexts(m_draft["highlight"]);
            if (lit.removeAll(subject) == 0) {
                lit << subject;
            }
            change({"highlight"}, listOfTexts(lit));
        });
    });
    addRow("Highlight", field);
    connect(this, &ItemForm::draftChanged, field,
            [this, field, wordsOf] { field->setItemText(0, wordsOf(m_draft["highlight"])); });
}

void ItemForm::showLabels()
{
    clearGrid(*m_labels);
    const std::vector<Value> labels = listedValues(m_draft["labels"]);
    m_draft = m_draft.with("labels", labels.empty() ? Value() : Value::list(labels));
    int row = 0;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const QString on = typedText(labels[index]["on"]);
        auto* subject = new MenuField("On " + on, [this, index, on](QMenu& menu) {
            listSubjects(menu, {on}, [this, index](const QString& chosen) {
                textSetter({"labels", index, "on"})(chosen);
                showLabels();
            });
        });
        subject->setAccessibleName("Subject of the label");
        auto* remove = new Button("Remove", "small");
        remove->setAccessibleName("Remove the label");
        connect(remove, &Button::clicked, this, [this, index, isLast = labels.size() == 1] {
            change(isLast ? ValuePath{"labels"} : ValuePath{"labels", index}, {});
            showLabels();
        });
        m_labels->addWidget(subject, row, 0);
        m_labels->addWidget(remove, row++, 1);
        m_labels->addWidget(makeLine("Label", typedText(labels[index]["text"]),
                                     "Words in the picture", textSetter({"labels", index, "text"})),
                            row++, 0, 1, 2);
        m_labels->addWidget(makeLine("Second line", typedText(labels[index]["note"]),
                                     "A second, quieter line",
                                     textSetter({"labels", index, "note"})),
                            row++, 0, 1, 2);
    }
    auto* add = new MenuField("Add a label on…", [this](QMenu& menu) {
        listSubjects(menu, {}, [this](const QString& chosen) {
            const Value words = Value::string(chosen.toStdString());
            std::vector<Value> more = listedValues(m_draft["labels"]);
            more.push_back(mapOf({{"on", words}, {"text", words}}));
            change({"labels"}, Value::list(more));
            showLabels();
            auto* text = static_cast<QLineEdit*>(m_labels->itemAt(m_labels->count() - 3)->widget());
            text->show();
            text->setFocus();
            text->selectAll();
        });
    });
    add->setAccessibleName("Add a label");
    m_labels->addWidget(add, row, 0, 1, 2);
    m_labels->setColumnStretch(0, 1);
}

void ItemForm::addAnswer()
{
    auto* computed = new QCheckBox("Compute the answer from the run");
    computed->setChecked(isComputedAnswer(m_draft["answer"]));
    const auto setAnswer = [this, computed](const QString& typed) {
        const Value words = typed.isEmpty() ? Value() : Value::string(typed.toStdString());
        const bool needsTextKey = !computed->isChecked() && isComputedAnswer(words);
        change({"answer"}, needsTextKey ? mapOf({{"text", words}}) : words, "answer");
    };
    QLineEdit* answer = makeLine("Answer", typedText(m_draft["answer"]), {}, setAnswer);
    QWidget* wrong =
        makeLines("Wrong answers", typedTexts(m_draft["wrong"]).join('\n'),
                  "One on each line. Yes and No need none.", [this](const QString& typed) {
                      change({"wrong"}, listOfTexts(typed.split('\n')), "wrong");
                  });
    const auto showKind = [answer, wrong](bool isComputed) {
        answer->setPlaceholderText(isComputed ? "A figure, or for yes or no: downtime > 0"
                                              : "Your own words; if empty, the next step");
        answer->setProperty(formulaProperty, isComputed);
        wrong->setProperty(formulaProperty, isComputed);
    };
    showKind(computed->isChecked());
    connect(computed, &QCheckBox::toggled, this, [showKind, setAnswer, answer](bool isComputed) {
        showKind(isComputed);
        setAnswer(answer->text().trimmed());
    });
    addRow("Answer", answer);
    addRow("Wrong", wrong);
    m_rows->addRow(QString(), computed);
}

void ItemForm::addCondition()
{
    QLineEdit* when = makeLine("Only when", typedText(m_draft["when"]),
                               "Always, or for example: outcome = complete", textSetter({"when"}));
    when->setProperty(formulaProperty, true);
    addRow("Only when", when);
}

void ItemForm::addRow(const QString& name, QWidget* field)
{
    if (field->accessibleName().isEmpty()) {
        field->setAccessibleName(name);
    }
    m_rows->addRow(plainLabel(name, "dim"), field);
    m_first = m_first ? m_first : field;
}

QLineEdit* ItemForm::makeLine(const QString& name, const QString& text, const QString& hint,
                              const Setter& set)
{
    auto* line = new QLineEdit(text);
    line->setAccessibleName(name);
    line->setPlaceholderText(hint);
    line->setCursorPosition(0);
    connect(line, &QLineEdit::textChanged, this,
            [set](const QString& typed) { set(typed.trimmed()); });
    return line;
}

QWidget* ItemForm::makeLines(const QString& name, const QString& text, const QString& hint,
                             const Setter& set)
{
    auto* lines = new QPlainTextEdit(text);
    lines->setAccessibleName(name);
    lines->setPlaceholderText(hint);
    lines->setTabChangesFocus(true);
    lines->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    lines->setProperty("role", "field");
    followLook(lines, [lines](const Look& look) { lines->setFixedHeight(look.px(70)); });
    connect(lines, &QPlainTextEdit::textChanged, this,
            [set, lines] { set(lines->toPlainText().trimmed()); });
    return lines;
}

ItemForm::Setter ItemForm::textSetter(const ValuePath& path)
{
    return [this, path](const QString& typed) {
        QString field = "text";
        for (const PathStep& step : path) {
            field += '/' + (step.index ? QString::number(*step.index) : qt(step.key));
        }
        change(path, typed.isEmpty() ? Value() : Value::string(typed.toStdString()), field);
    };
}

void ItemForm::change(const ValuePath& path, const Value& value, const QString& field)
{
    m_draft = withValueAt(m_draft, path, value);
    emit draftChanged(field);
}

} // namespace rollscope::app
