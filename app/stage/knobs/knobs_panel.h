#pragma once

#include "app/common/document/open_document.h"
#include "app/stage/knobs/knob_row.h"
#include "app/stage/knobs/list_editors.h"
#include "model/editing/knobs.h"

#include <QFrame>
#include <QPointer>
#include <QScrollArea>
#include <QTimer>

namespace rollscope::app {

class ViewStack;

/// The "What if" card: every knob, the tracks and the script. Each change is one undoable edit.
class KnobsPanel : public QWidget {
    Q_OBJECT

public:
    KnobsPanel(OpenDocument& document, ViewStack& views);

    /// Scrolls to a knob and focuses it.
    void reveal(Knob knob);
    QSize sizeHint() const override;

signals:
    void closeRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    using Change = std::function<Document(const Knobs&)>;
    /// Receives the knobs, or null and an error message.
    using Finish = std::function<void(const std::shared_ptr<const Knobs>&, const QString&)>;

    /// A slider drag. Each value is applied to the document as it was when the drag began.
    struct Drag {
        std::shared_ptr<const Knobs> start;
        Knob knob = Knob::Replicas;
        std::optional<KnobValue> waiting;
    };

    void addHeader(QVBoxLayout& card);
    void addKnobs();
    void addLists();
    void addHeading(const QString& text);

    void readDocument();
    void enableControls();
    void showKnobs();
    void showProblem(const QString& problem);
    QString remarkOn(Knob knob, const KnobState& reading) const;
    TrackChoice chosenTrack() const;

    void turn(Knob knob, const KnobValue& value);
    void followDrag();
    void addTrack();
    void applyTrack();
    void copyTrackDiff();
    /// Applies an edit, or shows why it failed. `make` may run later, on a worker thread.
    void change(const QString& label, const Change& make, TrackChoice added = {});
    /// Reads a small document immediately, and a large one on a worker thread with the panel
    /// disabled.
    void read(const std::function<Document()>& make, const Finish& finish);
    void setWaiting(bool isWaiting);

    OpenDocument& m_document;
    ViewStack& m_views;
    std::shared_ptr<const Knobs> m_knobs; ///< null while the text is broken
    TrackChoice m_shownTrack;
    TrackChoice m_awaitedTrack; ///< a new one, to select once it has been played
    std::optional<Drag> m_drag;
    QTimer m_dragTimer;
    int m_gesture = 0;
    bool m_isWaiting = false;
    QPointer<QWidget> m_focusBeforeWait;
    BackgroundJob m_job;

    QFrame* m_card = new QFrame;
    QWidget* m_header = new QWidget;
    Button* m_addTrack = new Button("+ Track", "link");
    Button* m_applyTrack = new Button("Apply to manifest", "link");
    Button* m_copyDiff = new Button("Copy as diff", "link");
    QLabel* m_copied = plainLabel("Copied", "dim");
    QLabel* m_wait = plainLabel("Reading a large text…", "dim");
    QLabel* m_problem = plainLabel({}, "harm");
    QScrollArea* m_scroll = new QScrollArea;
    QVBoxLayout* m_column = nullptr;
    std::vector<KnobRow*> m_rows; ///< in the order of knobTable()
    TrackList* m_tracks = new TrackList;
    ScriptList* m_script = new ScriptList;
};

} // namespace rollscope::app
