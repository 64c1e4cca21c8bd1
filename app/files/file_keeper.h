#pragma once

#include "app/document/open_document.h"
#include "app/files/crash_copy.h"
#include "app/files/reloader.h"
#include "app/files/saver.h"
#include "app/widgets/look.h"

#include <QWidget>

namespace rollscope {

/// Sees that no work is lost unasked: every opening, saving and leaving goes through here.
class FileKeeper : public QObject {
    Q_OBJECT

public:
    FileKeeper(OpenDocument& document, const QString& recoveryFolder, QWidget* window);

    bool isModified() const { return m_saved.isModified(); }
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
    struct HeldWork {
        UnsavedWork work;
        Document saved;
        bool isSetAside = false;
    };

    UnsavedWork work() const;
    void reopenHeld();
    void openUnsaved(const UnsavedWork& unsaved, const Document& saved);
    void noteOpened();
    void noteChange();
    bool attempt(Saver::Outcome (Saver::*way)());

    OpenDocument& m_document;
    QWidget* m_window;
    SavedFiles m_saved;
    Saver m_saver;
    Reloader m_reloader;
    CrashCopy m_copy;
    std::function<void()> m_onOpened;
    bool m_isQuiet = false;
    std::optional<HeldWork> m_held; ///< what was unsaved when it fell quiet
};

} // namespace rollscope
