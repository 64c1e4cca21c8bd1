#pragma once

#include "app/common/document/open_document.h"
#include "app/common/widgets/session_mode.h"
#include "app/files/saving/recovery.h"

#include <QFileSystemWatcher>
#include <QWidget>

#include <map>

namespace rollscope::app {

/// Opens, saves, reloads and recovers the window's document. It asks before anything would lose
/// the user's edits, or another program's changes to the same files.
class FileController : public QObject {
    Q_OBJECT

public:
    FileController(OpenDocument& document, const SessionMode& mode, const QString& recoveryFolder,
                   QWidget* window);

    bool isModified() const;
    bool canRevert() const;
    /// Offers to save unsaved work. Returns false if the document must stay open.
    bool maybeSave();
    /// Stops tracking the document: its edits are no longer asked about or copied for recovery.
    void stopTrackingDocument();
    /// Whether a document opened while presenting has replaced unsaved work.
    bool hasWorkSetAside() const { return m_isSetAside; }

    void open(const QStringList& names);
    /// Returns false if the user cancels.
    bool openNew();
    void openPasted(const QString& text);
    /// Lets the user fix the text that failed to open, and opens the result as unsaved work.
    void editInvalidFile();
    void offerRecovery();

    // False if cancelled, or after failed().
    bool save();
    bool saveAs();
    /// Restores the saved text, as an undoable edit.
    void revert();

signals:
    void stateChanged();
    void written();
    void savedAs();
    void failed(const QString& headline, const QString& details);

private:
    enum class SaveForm { Text, Scenario, Cancelled };

    UnsavedWork unsavedWork() const;
    bool hasFiles() const;
    void openUnsaved(const UnsavedWork& unsaved);
    void onOpened();
    void onChanged();
    /// While presenting, nothing is asked or reloaded. Work that was unsaved before keeps its
    /// recovery copy, and is reopened afterwards if another document has replaced it.
    void followPresenting();

    // These return false if the user cancels, and throw InputError if a file cannot be written.
    bool saveInPlace();
    bool saveToNewFile(SaveForm form);
    bool confirmOverwriting(const Document& document);
    SaveForm askForForm(bool canSaveText);
    bool trySaving(const std::function<bool()>& write);

    void watchFiles();
    void reloadChangedFiles();

    OpenDocument& m_document;
    const Mode& m_mode;
    QWidget* m_window;
    /// What the files held when last read or written. Empty while no document is tracked, and
    /// without sources if the text never had a file.
    std::optional<Document> m_saved;
    /// False after restoring work that did not record which version of the files it began from.
    bool m_knowsSavedVersion = true;

    QFileSystemWatcher m_watcher;
    QTimer m_reloadDelay{this};
    /// By file name, the text on disk for which the user cancelled the question about reloading.
    std::map<std::string, std::string> m_postponed;

    CrashRecovery m_recovery;
    std::optional<UnsavedWork> m_opening;      ///< applied once its `played` version has opened
    std::optional<UnsavedWork> m_failedToOpen; ///< unsaved work that the last failure was about

    std::optional<UnsavedWork> m_beforePresenting;
    bool m_isSetAside = false; ///< another document has replaced m_beforePresenting
};

} // namespace rollscope::app
