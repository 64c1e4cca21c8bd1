#pragma once

#include "app/common/document/background_job.h"
#include "model/explanation/story/story.h"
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
    QString description;   ///< shown after "Undo" in the menu
    QString mergeKey;      ///< consecutive edits with one key are undone together
    bool debounce = false; ///< delay slow runs and errors until typing pauses
};

/// The window's document, with its undo stack and its story. Reading and simulating run on a worker
/// thread, and a new request cancels the previous one. A file that fails to open changes nothing.
/// An invalid edit is kept, and so is the last valid story.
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
    /// Opens a document that was already read from `names`.
    void open(const QStringList& names, Document document);
    /// Makes one undoable edit and simulates the result. Every edit goes through here.
    void apply(Document document, const EditOptions& options);
    /// After Save As: makes `path` the document's only file.
    void moveTo(const QString& path, Document document);
    /// Plain manifests open with one track. This adds the other strategy, or takes it away.
    void setComparesStrategies(bool compares);
    void cancel();

    /// Whether another document is being opened. An edit would cancel that.
    bool isOpening() const { return m_isOpening; }
    /// The names that were passed to open().
    const QStringList& names() const { return m_names; }
    /// The files that no export or Save As may replace: the document's own, and its course's.
    QStringList inputPaths() const;
    void setCoursePaths(const QStringList& paths) { m_coursePaths = paths; }
    /// Includes the latest edit, even if that is invalid or not yet simulated.
    const Document& document() const { return m_document; }
    /// The last good run; null until something has been opened.
    const std::shared_ptr<const Story>& story() const { return m_story; }
    /// The lesson, evaluated for story(). It can be slow, so the worker thread computes it too.
    const PlayedLesson& lesson() const { return *m_lesson; }
    /// The version of the document that story() was simulated from.
    const Document& played() const { return m_played; }
    /// played(), as the base for an edit made in a view. Throws InputError if there is a later
    /// edit, which would be lost.
    const Document& baseForEdit() const;
    /// The errors in the latest edit; empty if it is valid.
    const std::vector<Problem>& problems() const { return m_problems; }
    /// The last document that could be read but failed to open.
    const std::optional<Refused>& refused() const { return m_refused; }
    /// The progress of the latest simulation.
    const StoryProgress& progress() const { return *m_progress; }
    QUndoStack& undoStack() { return m_undoStack; }

signals:
    void started();
    void opened();
    /// Opening failed. `problems` has one `file:line:column: message` per line.
    void failed(const QString& problems);
    /// Emitted immediately, also on undo and redo. Either revised() or rejected() follows.
    void edited();
    void revised();
    void rejected();

private:
    class Edit;

    void openWith(const QStringList& names, std::function<Document()> read);
    void setDocument(Document document, const EditOptions& options);
    void simulateLatestEdit();
    void reject(const InputError& error);
    void readAndSimulate(std::function<Document()> read, std::function<void()> succeed,
                         std::function<void(const InputError&, const Document&)> fail);

    QStringList m_names;
    QStringList m_coursePaths;
    std::string m_movedTo;
    std::set<std::string> m_formerNames; ///< the file's earlier names, still in the undo stack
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
    QTimer m_debounceTimer;
    std::function<void()> m_afterDebounce;
    std::shared_ptr<StoryProgress> m_progress = std::make_shared<StoryProgress>();
    BackgroundJob m_job;
};

/// Whether two documents have the same texts and overlay. File names are ignored.
bool hasSameContent(const Document& left, const Document& right);

} // namespace rollscope::app
