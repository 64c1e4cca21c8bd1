#include "app/stage/page/notes_list.h"

#include "app/common/widgets/controls.h"
#include "app/common/widgets/look.h"
#include "model/explanation/report/notes_report.h"
#include "model/explanation/wording/pitfall_words.h"
#include "views/common/text.h"

#include <algorithm>

namespace rollscope::app {

NotesList::NotesList()
{
    setAccessibleName("Advice, what was assumed, and what is not simulated");
    setProperty("role", "notes");
    setWidgetResizable(true);
    setFocusPolicy(Qt::TabFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    followLook(this, [this](const Look& /*look*/) {
        // Queued, because the labels get their new font after this.
        QMetaObject::invokeMethod(this, &NotesList::fitToRows, Qt::QueuedConnection);
    });
}

void NotesList::showNotes(std::span<const Note> notes, const std::vector<Pitfall>& pitfalls)
{
    // deleteLater, because this may have been called from one of its links.
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    auto* content = new QWidget;
    m_grid = new QGridLayout(content);
    m_grid->setColumnStretch(1, 1);
    m_rows = 0;
    m_comparisonLinks.clear();
    const auto others = std::ranges::find(notes, false, &Note::decisive);
    std::ranges::for_each(notes.begin(), others, [this](const Note& note) { addNote(note); });
    for (const Pitfall& pitfall : pitfalls) {
        const Note note = adviceNote(pitfall);
        addRow("Advice", "harm", note.text);
        if (pitfall.canBeShown) {
            m_comparisonLinks << addLink("Show me", "Show me: " + adviceOn(pitfall).headline,
                                         [this, pitfall] { emit comparisonRequested(pitfall); });
        } else {
            addLinkToText(note.text, note.field);
        }
    }
    std::ranges::for_each(others, notes.end(), [this](const Note& note) { addNote(note); });
    setWidget(content);
    content->setAutoFillBackground(false);
    fitToRows();
}

void NotesList::disableAdviceLinks()
{
    for (QWidget* link : std::as_const(m_comparisonLinks)) {
        link->setEnabled(false);
    }
}

void NotesList::resizeEvent(QResizeEvent* event)
{
    QScrollArea::resizeEvent(event);
    // Queued, since a scroll area that is resized from here leaves its viewport as it was.
    QMetaObject::invokeMethod(this, &NotesList::fitToRows, Qt::QueuedConnection);
}

void NotesList::addNote(const Note& note)
{
    const bool isWarning = note.kind == Note::Kind::Warning;
    addRow(qt(noteHeading(note)), note.decisive || isWarning ? "harm" : "dim",
           isWarning ? problemText({note.field.place, note.text}) : note.message());
    if (const std::optional<Knob> knob = knobFor(note)) {
        addLink("Change", "Change: " + knobSpec(*knob).label,
                [this, knob] { emit knobRequested(*knob); });
    } else if (note.field.path == "nodes") {
        addLink("Change", "Change: " + note.text, [this] { emit knobRequested(Knob::Nodes); });
    } else {
        addLinkToText(note.text, note.field);
    }
}

void NotesList::addRow(const QString& kind, const char* role, const std::string& text)
{
    QLabel* sentence = plainLabel(qt(text));
    sentence->setWordWrap(true);
    sentence->setMinimumWidth(1); // a long path must not push the link out of sight
    m_grid->addWidget(plainLabel(kind, role), m_rows, 0, Qt::AlignTop);
    m_grid->addWidget(sentence, m_rows++, 1);
}

QWidget* NotesList::addLink(const QString& text, const std::string& name,
                            const std::function<void()>& act)
{
    auto* link = new Button(text, "inline");
    link->setAccessibleName(qt(name));
    connect(link, &Button::clicked, this, act);
    m_grid->addWidget(link, m_rows - 1, 2, Qt::AlignTop);
    return link;
}

void NotesList::addLinkToText(const std::string& subject, const Field& field)
{
    if (field.place.line > 0) {
        // Omit the path, which would be looked up in the focus Deployment.
        addLink("Show", "Show in the text: " + subject,
                [this, place = field.place] { emit fieldRequested({"", place}); });
    }
}

void NotesList::fitToRows()
{
    if (m_grid) {
        m_grid->setContentsMargins(lookOf(*this).margins(5, 0));
        m_grid->setHorizontalSpacing(lookOf(*this).px(14));
        m_grid->setVerticalSpacing(lookOf(*this).px(3));
        const int frame = 2 * frameWidth();
        setFixedHeight(std::clamp(m_grid->totalHeightForWidth(width() - frame) + frame, 0,
                                  lookOf(*this).px(120)));
    }
}

} // namespace rollscope::app
