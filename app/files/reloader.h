#pragma once

#include "app/files/saved_files.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <QWidget>

namespace rollscope {

/// Notices what other programs do to the open files, and takes it in as an edit.
class Reloader : public QObject {
    Q_OBJECT

public:
    Reloader(OpenDocument& document, SavedFiles& saved, QWidget* window);

    /// The files that are saved now, in place of those before.
    void watch();
    /// As if a file had changed.
    void lookSoon() { m_settling.start(); }
    /// Asks first if a file has been changed here too.
    void reload();

signals:
    /// The disk has been still for a moment since a change, and no dialog is open.
    void reloadDue();

private:
    OpenDocument& m_document;
    SavedFiles& m_saved;
    QWidget* m_window;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
};

} // namespace rollscope
