#pragma once

#include "model/editing/knob_table.h"
#include "model/editing/pitfalls.h"

#include <QGridLayout>
#include <QScrollArea>

namespace rollscope::app {

/// Advice, warnings, assumptions and what is not simulated, each with a way to act on it.
class NotesList : public QScrollArea {
    Q_OBJECT

public:
    NotesList();

    void showNotes(std::span<const Note> notes, const std::vector<Pitfall>& pitfalls);
    /// Disables the links of outdated advice, which stays visible until it is replaced.
    void disableAdviceLinks();
    int count() const { return m_rows; }

signals:
    void knobRequested(rollscope::editing::Knob knob);
    void fieldRequested(const rollscope::Field& field);
    void comparisonRequested(const rollscope::editing::Pitfall& pitfall);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addNote(const Note& note);
    void addRow(const QString& kind, const char* role, const std::string& text);
    /// Adds a link to the last row.
    QWidget* addLink(const QString& text, const std::string& name,
                     const std::function<void()>& act);
    void addLinkToText(const std::string& subject, const Field& field);
    void fitToRows();

    QGridLayout* m_grid = nullptr;
    QList<QWidget*> m_comparisonLinks;
    int m_rows = 0;
};

} // namespace rollscope::app
