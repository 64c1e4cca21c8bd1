#pragma once

#include "app/common/document/open_document.h"
#include "app/common/widgets/controls.h"
#include "app/stage/page/notes_list.h"
#include "model/editing/pitfalls.h"

#include <QComboBox>
#include <QFrame>
#include <QHBoxLayout>
#include <QLineEdit>

#include <functional>

namespace rollscope::app {

/// Advice, the run's notes, and fields for what a manifest cannot say. A decisive note is shown in
/// full even while the list is closed.
class AssumptionsBar : public QFrame {
    Q_OBJECT

public:
    explicit AssumptionsBar(OpenDocument& document);

    const NotesList& notes() const { return *m_notes; }

    /// Advice reveals the outcome, so it is hidden while the future is.
    void setHidesAdvice(bool hides);
    void setExercise(bool isExercise);
    /// Puts the cursor in the first field that is still empty.
    void askForValues();

private:
    QLineEdit* addField(const QString& caption, const QString& name, const QString& pattern);
    void showDocument();
    void findPitfalls();
    void showNotes();
    void showFields(const Scenario& scenario);
    void showExpansion();
    void applyFieldToOverlay(const QLineEdit* field);
    void changeOverlay(const std::function<void(Overlay&)>& change);

    OpenDocument& m_document;
    QString m_counts;
    QString m_line; ///< the notes in short, while their list is closed
    std::vector<Pitfall> m_pitfalls;
    bool m_isExercise = false;
    bool m_hidesAdvice = false;
    BackgroundJob m_adviceJob;

    QWidget* m_controls = new QWidget;
    QHBoxLayout* m_row = new QHBoxLayout(m_controls);
    Button* m_expand = new Button({}, "link");
    ElidedLabel* m_summary = new ElidedLabel("dim");
    QComboBox* m_workload = new QComboBox;
    QLineEdit* m_start = nullptr;
    QLineEdit* m_drain = nullptr;
    QLineEdit* m_gpus = nullptr;
    QWidget* m_decisive = new QWidget;
    QLabel* m_decisiveHeading = plainLabel({}, "harm");
    QLabel* m_decisiveText = plainLabel({});
    NotesList* m_notes = new NotesList;
};

} // namespace rollscope::app
