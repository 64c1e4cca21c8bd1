#pragma once

#include "app/common/document/open_document.h"
#include "app/stage/console/transcript_view.h"
#include "app/stage/playback/view_stack.h"
#include "model/editing/edits.h"
#include "model/kubernetes/kubectl/interventions.h"
#include "views/cluster/setting_change.h"

#include <deque>
#include <functional>

namespace rollscope::app {

/// Runs kubectl commands at the playhead, and turns changes, faults and forks into document edits.
/// Requests are queued: each runs after the previous edit has been simulated.
class PlayheadEdits : public QObject {
    Q_OBJECT

public:
    PlayheadEdits(OpenDocument& document, ViewStack& views, Playback& playback, QObject* parent);

    /// Runs the request once the earlier ones have run and their edits have been simulated.
    void enqueue(std::function<void()> request);
    /// Adds a kubectl line to the script at the playhead. Call it from a request.
    void addCommand(const std::string& line, CommandKind kind, TrackChoice track);
    /// "at 0:15", and the track if there are several.
    QString playheadText() const;
    void intervene(const Intervention& intervention, std::size_t track);
    /// Changes the manifest if the script has left that setting alone so far, and otherwise runs
    /// kubectl at the playhead.
    void changeSetting(const SettingChange& change, std::size_t track);
    /// Copies a track, and calls `change` with the copy. One undo takes both back.
    void changeCopy(std::size_t track, const std::function<void(std::size_t)>& change);
    /// Copies the track visible, and selects the copy.
    void fork(TrackChoice replaced);
    /// Removes the later changes that laterChangesRemain() reported from the script.
    void dropLaterChanges();
    /// Stops offering that, until another document opens.
    void keepScript() { m_mustKeepScript = true; }

signals:
    /// The waiting requests were dropped, because an edit failed or another came first.
    void abandoned();
    void laterChangesRemain(bool remain);
    void printed(rollscope::app::OutputKind kind, const QString& text, const QString& aside = {});

private:
    void abandonRequests();
    void runQueuedRequests();
    void runLine(const std::string& line, TrackChoice track);
    void addEntry(const ScriptEntry& entry, TrackChoice track, const QString& label);
    void edit(Document changed, const QString& label, std::function<void()> oncePlayed);
    void pointOutLaterChanges(Time at, int shown, TrackChoice track);
    void goToScriptEntry(Time at, int track);
    QString trackChoiceText(TrackChoice track) const;

    OpenDocument& m_document;
    ViewStack& m_views;
    Playback& m_playback;
    std::function<Document()> m_withoutLaterChanges; ///< set until the next edit
    bool m_mustKeepScript = false;
    bool m_isResuming = false;
    int m_undoIndex = 0;
    int m_copiesChanged = 0;
    QString m_mergeKey; ///< set from the fork of changeCopy until its change
    std::deque<std::function<void()>> m_requests;
    std::function<void()> m_oncePlayed; ///< set while an edit of ours is being played
};

/// Forks the track visible. If there is no room for another, it first asks which to replace.
void forkOrAsk(PlayheadEdits& edits, const Scene& scene, QWidget* parent);

} // namespace rollscope::app
