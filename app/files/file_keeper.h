#pragma once

#include "app/document/open_document.h"
#include "app/document/recovery.h"
#include "app/widgets/look.h"

#include <QFileSystemWatcher>
#include <QWidget>

namespace rollscope {

/// Keeps the open document and its files in step, and sees that no work is lost unasked.
class FileKeeper : public QObject {
    Q_OBJECT

public:
    FileKeeper(OpenDocument& document, const QString& recoveryFolder, QWidget* window);

    bool isModified() const;
    bool canRevert() const;
    /// Asks about unsaved work, if there is any. False if the user would rather stay.
    bool mayLeave();
    /// Nothing is open any more, as far as the user can see.
    void release();
    /// While quiet it asks nothing and reloads nothing. Work that was unsaved before
    /// keeps its copy, and is opened again afterwards if something else has taken its place.
    void setQuiet(bool isQuiet);
    bool hasWorkSetAside() const { return m_held && m_held->isSetAside; }

    void open(const QStringList& names);
    /// False if the user would rather stay.
    bool openNew();
    void openPasted(const QString& text);
    /// Lets the user mend what could not be opened, and opens that as unsaved work.
    void mendRefused(const Look& look);
    void offerRecovery();

    // False if cancelled, or after failed().
    bool save();
    bool saveAs();
    /// It can be undone.
    void revert();

signals:
    void stateChanged();
    void written();
    void savedAs();
    void failed(const QString& headline, const QString& details);

private:
    enum class Form { AsWritten, Scenario, Cancelled };

    struct HeldWork {
        UnsavedWork work;
        Document saved;
        bool isSetAside = false;
    };

    void reopenHeld();
    void openUnsaved(const UnsavedWork& work, const Document& saved);
    void noteOpened();
    void noteChange();
    void keepCopy();
    bool isOnDisk() const;
    Form askForForm(bool canStayAsWritten);
    bool saveToNewFile(Form form);
    bool attempt(const std::function<void()>& write);
    void watch();
    void lookAtDisk();

    OpenDocument& m_document;
    QWidget* m_window;
    std::optional<Document> m_saved; ///< what the files hold; nothing while none is open
    std::function<void()> m_onOpened;
    bool m_isQuiet = false;
    std::optional<HeldWork> m_held; ///< what was unsaved when it fell quiet
    Recovery m_recovery;
    QTimer m_copyDue;
    bool m_isCopyFailing = false; ///< that is said once, not at every edit
    QFileSystemWatcher m_watcher;
    QTimer m_diskSettled;
};

} // namespace rollscope
