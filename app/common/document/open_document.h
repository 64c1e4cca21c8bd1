#pragma once

#include "app/common/document/latest_job.h"
#include "model/explanation/story/story.h"
#include "model/explanation/story/story_progress.h"
#include "model/input/document.h"
#include "model/teaching/lesson/played_lesson.h"

#include <QObject>
#include <QStringList>
#include <QTimer>
#include <QUndoStack>

#include <functional>
#include <memory>
#include <optional>
#include <set>

namespace rollscope::app {

struct EditOptions {
    QString description;      ///< as it reads after "Undo"
    QString mergeKey;         ///< edits in a row with one key are undone together
    bool awaitsPause = false; ///< as typing does: half a word is worth no slow run, and no error
};

/// What is open in the window, with its undo stack and its story. Reading and simulating run on
/// another thread, and a newer request cancels an older one. A file that cannot be played leaves
/// everything as it was; an edit that cannot be played is kept, beside the last good story.
class OpenDocument : public QObject {
    Q_OBJECT

public:
    struct Refused {
        QStringList names;
        Document document;
    };

    explicit OpenDocument(QObject* parent = nullptr);

    /// Opens files, folders or a built-in scenario.
    void open(const QStringList& names);
    /// Opens what has been read from them already.
    void open(const QStringList& names, Document document);
    /// Makes one undoable edit, and plays it. Every edit goes through here.
    void apply(Document document, const EditOptions& options);
    /// Goes on with the same work as the one file that it has been saved to.
    void moveTo(const QString& path, Document document);
    void cancel();

    /// Whether something else is on its way, which an edit would cancel.
    bool isOpening() const { return m_isOpening; }
    /// What was asked for when it was opened.
    const QStringList& names() const { return m_names; }
    /// The files that no export or Save As may replace: the document's own, and its course's.
    QStringList inputPaths() const;
    void setCoursePaths(const QStringList& paths) { m_coursePaths = paths; }
    /// With the latest edit, whether or not that has been played.
    const Document& document() const { return m_document; }
    /// The last good run; null until something has been opened.
    const std::shared_ptr<const Story>& story() const { return m_story; }
    /// As that story tells it. It comes with the story, since its figures can take as long.
    const PlayedLesson& lesson() const { return *m_lesson; }
    /// The document that the story is of.
    const Document& played() const { return m_played; }
    /// The same, for an edit that starts from the picture. Throws InputError if that would drop a
    /// later edit.
    const Document& playedAsLatest() const;
    /// Why the story is not that of the document; empty if nothing is wrong.
    const std::vector<Problem>& problems() const { return m_problems; }
    /// What was last asked for, if it could be read but not played.
    const std::optional<Refused>& refused() const { return m_refused; }
    /// Of the newest run.
    const StoryProgress& progress() const { return *m_progress; }
    QUndoStack& undoStack() { return m_undoStack; }

signals:
    void started();
    void opened();
    /// Of opening. One `file:line:column: message` a line.
    void failed(const QString& problems);
    /// At once, also on undo and redo. Either revised() or rejected() follows.
    void edited();
    void revised();
    void rejected();

private:
    class Edit;

    void openWith(const QStringList& names, std::function<Document()> read);
    void setDocument(Document document, const EditOptions& options);
    void replay();
    void reject(const InputError& error);
    void play(std::function<Document()> read, std::function<void()> succeed,
              std::function<void(const InputError&, const Document&)> fail);

    QStringList m_names;
    QStringList m_coursePaths;
    std::string m_movedTo;
    std::set<std::string> m_formerNames; ///< which the undo history still has for that file
    Document m_document;
    Document m_played;
    std::shared_ptr<const Story> m_story;
    std::shared_ptr<const PlayedLesson> m_lesson;
    std::vector<Problem> m_problems;
    bool m_isOpening = false;
    bool m_isReplaying = false;
    QUndoStack m_undoStack;
    std::optional<Refused> m_refused;
    bool m_playsQuickly = true;
    QTimer m_pause;
    std::function<void()> m_afterPause;
    std::shared_ptr<StoryProgress> m_progress = std::make_shared<StoryProgress>();
    LatestJob m_job;
};

/// The same texts and the same overlay.
bool saysTheSame(const Document& left, const Document& right);

} // namespace rollscope::app
