#pragma once

#include "app/common/widgets/look.h"
#include "app/stage/lesson/fitted_text.h"
#include "model/teaching/lesson/lesson_edits.h"
#include "model/teaching/lesson/narrator.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QVBoxLayout;

namespace rollscope::app {

class FigurePicker;
class OpenDocument;
class ViewStack;

/// Add Chapter Here and Add Question Here: one undoable edit, tied to the event at the playhead.
class LessonDialog : public QDialog {
    Q_OBJECT

public:
    LessonDialog(LessonPart part, OpenDocument& document, const ViewStack& views, QWidget* parent);

    void accept() override;

private:
    void addFields(QVBoxLayout& form);
    QWidget* makePreview();
    void insertFigure(const QString& formula);
    LessonDraft draft() const;
    void showFigures();
    void showPreview();
    void showProblem(const QString& problem);

    LessonPart m_part;
    OpenDocument& m_document;
    std::shared_ptr<const Story> m_story;
    ViewKind m_view;
    Look m_look;
    std::vector<LessonPosition> m_cues;
    LessonEvaluator m_evaluator;

    QComboBox* m_cueChoice;
    QLineEdit* m_heading;
    QLineEdit* m_answer;
    QPlainTextEdit* m_text;
    QLineEdit* m_when;
    QCheckBox* m_showsView;
    QWidget* m_lastField; ///< the field that was last written in
    FigurePicker* m_figures;
    FittedText* m_previewTitle = new FittedText({19, 13, QFont::Bold});
    FittedText* m_previewText = new FittedText({16, 12});
    QPushButton* m_add;
    QObject m_lifetime; ///< ends before ~QWidget, which moves the focus
};

} // namespace rollscope::app
