#pragma once

#include "app/common/widgets/controls.h"
#include "model/teaching/lesson/lesson_edits.h"

#include <QListWidget>
#include <QPointer>
#include <QScrollArea>

#include <functional>

namespace rollscope::app {

class FigurePicker;
class ItemForm;
class OpenDocument;
class Playback;
class ViewStack;

/// The panel in which a lesson is written: its outline, and the fields of the item chosen there.
/// Each change is at once an edit of the document, so the stage is its preview.
class LessonEditor : public QFrame {
    Q_OBJECT

public:
    LessonEditor(OpenDocument& document, ViewStack& views, Playback& playback);

    /// Adds an item at the playhead, and puts the cursor in its first field.
    void add(LessonPart part);

signals:
    void closeRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeHeading();
    QLayout* makeItemButtons();
    Button* makeButton(const QString& text, const QString& tip, const std::function<void()>& run);

    /// Reads the lesson again, after a change that did not come from the form.
    void reload();
    void showOutline();
    void showForm();
    void showStatus();
    void showProblem(const QString& problem);
    void showOnStage();
    void followPlayhead();
    void select(std::optional<LessonItem> item);

    /// Applies an edit and returns true, or shows why it cannot be made.
    bool edit(const QString& description, const std::function<Document()>& make,
              const QString& field = {});
    void move(const std::function<LessonEdit()>& make);
    void writeDraft(const QString& field);
    void remove();
    LessonPosition playheadPosition() const;

    /// Returns whether a key is the panel's own, and if `acts`, handles it.
    bool takesKey(const QWidget& focused, const QKeyEvent& press, bool acts);
    /// Replaces the selection in the field that was last typed in.
    void replaceSelection(const std::function<QString(const QString&)>& replacement);
    void enableTextButtons();
    void toggleMarks(const QString& mark);
    void showFigures(bool isShown);

    OpenDocument& m_document;
    ViewStack& m_views;
    Playback& m_playback;
    std::optional<WrittenLesson> m_lesson; ///< nothing while the text cannot be read
    std::vector<LessonItem> m_items;       ///< the outline's rows after the first
    std::optional<LessonItem> m_item;      ///< nothing for the lesson's heading
    std::optional<std::size_t> m_followedChapter;
    bool m_isEditing = false;
    bool m_awaitsRun = false; ///< the stage does not show the panel's last edit yet
    QString m_problem;        ///< why the form's draft is not in the document

    QListWidget* m_outline = new QListWidget;
    FigurePicker* m_figures;
    QScrollArea* m_scroll = new QScrollArea;
    ItemForm* m_form = nullptr;
    QPointer<QWidget> m_lastField;
    QLabel* m_status = plainLabel({}, "dim");
    Button* m_earlier = nullptr;
    Button* m_later = nullptr;
    Button* m_moveHere = nullptr;
    Button* m_remove = nullptr;
    QList<Button*> m_textButtons;
};

} // namespace rollscope::app
