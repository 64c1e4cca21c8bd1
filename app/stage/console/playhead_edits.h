#pragma once

#include "app/common/document/open_document.h"
#include "app/stage/console/transcript_view.h"
#include "app/stage/playback/view_stack.h"
#include "model/editing/edits.h"
#include "model/kubernetes/kubectl/interventions.h"

#include <deque>
#include <functional>

namespace rollscope::app {

/// Runs kubectl lines at the playhead, and makes edits of changes, faults and forks.
/// Each request waits until the one before it has been played, so that it sees what came of it.
class PlayheadEdits : public QObject {
    Q_OBJECT

public:
    PlayheadEdits(OpenDocument& document, ViewStack& views, Playback& playback, QObject* parent);

    /// For the track that is selected for editing, or all.
    void run(const QString& line);
    void intervene(const Intervention& intervention, std::size_t track);
    /// Copies the track in sight, and selects the copy.
    void fork(TrackChoice replaced);
    /// Takes out of the script the changes that were said to follow the last typed one.
    void dropLaterChanges();

signals:
    void laterChangesRemain(bool remain);
    void said(rollscope::app::Voice voice, const QString& text, const QString& aside = {});

private:
    void enqueue(std::function<void()> request);
    void resume();
    void runLine(const std::string& line, TrackChoice track);
    void reportMissingFile(const Command& command, const Track& track);
    void addEntry(const ScriptEntry& entry, TrackChoice track, const QString& label);
    void edit(Document changed, const QString& label, std::function<void()> oncePlayed);
    void pointOutLaterChanges(Time at, int shown, TrackChoice track);
    void followEntry(Time at, int track);
    QString whereText(TrackChoice track) const;

    OpenDocument& m_document;
    ViewStack& m_views;
    Playback& m_playback;
    std::function<Document()> m_withoutLaterChanges; ///< set until the next edit
    int m_undoIndex = 0;
    std::deque<std::function<void()>> m_requests;
    std::function<void()> m_oncePlayed; ///< set while an edit of ours is being played
};

/// Pops up what can be done to a Pod or a node at the playhead, in the track where it was picked.
void showInterventions(PlayheadEdits& edits, const Scene& scene, const Selection& subject,
                       const QPoint& onScreen, QWidget* parent);

/// Forks the track in sight. If there is no room for another, it first asks which to replace.
void forkOrAsk(PlayheadEdits& edits, const Scene& scene, QWidget* parent);

} // namespace rollscope::app
