#pragma once

#include "app/common/widgets/controls.h"
#include "model/editing/path.h"
#include "model/teaching/lesson/lesson_edits.h"

#include <QFormLayout>

#include <functional>

class QComboBox;
class QLineEdit;
class QMenu;

namespace rollscope::app {

/// A lesson text as it is typed, however YAML has read it.
QString typedText(const Value& written);

/// The fields of one chapter, question or point to remember, or of the lesson's heading. It holds a
/// draft of the item's tree, and a field changes only its own key.
class ItemForm : public QWidget {
    Q_OBJECT

public:
    /// Without an item, the draft has the scenario's `title` and the lesson's `question`.
    ItemForm(const WrittenLesson& lesson, std::optional<LessonItem> item,
             std::shared_ptr<const Story> story);

    const Value& draft() const { return m_draft; }
    const std::shared_ptr<const Story>& story() const { return m_story; }
    /// Puts the cursor in the first field, with its text selected.
    void focusFirstField();
    /// Whether a field holds a formula, in which figures have no braces.
    static bool holdsFormula(const QWidget& field);

signals:
    /// Edits to one `field` in a row are undone together.
    void draftChanged(const QString& field);
    void directionChosen(const rollscope::teaching::InheritedDisplayKeys& direction);
    void positionChosen(const rollscope::input::LessonPosition& position);

private:
    using Setter = std::function<void(const QString&)>;

    void addChapterFields(const LessonPosition& position);
    void addQuestionFields(const LessonPosition& position);
    void addPosition(const QString& name, const LessonPosition& position);
    void addView(const LessonPosition& position);
    void showParts();
    void addTracks();
    void addHighlight();
    void showLabels();
    void addAnswer();
    void addCondition();
    void listSubjects(QMenu& menu, const QStringList& chosen, const Setter& choose) const;

    void addRow(const QString& name, QWidget* field);
    QLineEdit* makeLine(const QString& name, const QString& text, const QString& hint,
                        const Setter& set);
    QWidget* makeLines(const QString& name, const QString& text, const QString& hint,
                       const Setter& set);
    /// For a field whose text goes at a path in the draft. An empty text removes the key.
    Setter textSetter(const ValuePath& path);
    void change(const ValuePath& path, const Value& value, const QString& field = {});

    std::shared_ptr<const Story> m_story;
    Value m_draft;
    InheritedDisplayKeys m_direction;
    std::optional<ResolvedPosition> m_resolved;
    QFormLayout* m_rows = new QFormLayout(this);
    QWidget* m_first = nullptr;
    QGridLayout* m_parts = nullptr;
    QGridLayout* m_labels = nullptr;
};

} // namespace rollscope::app
