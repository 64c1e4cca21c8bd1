#include "app/files/reloader.h"

#include "app/widgets/dialogs.h"
#include "views/common/text.h"

#include <QFileInfo>

namespace rollscope {

Reloader::Reloader(OpenDocument& document, SavedFiles& saved, QWidget* window)
    : m_document(document), m_saved(saved), m_window(window)
{
    m_settling.setSingleShot(true);
    m_settling.setInterval(200ms);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &Reloader::lookSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &Reloader::lookSoon);
    connect(&m_settling, &QTimer::timeout, this, [this] {
        if (isAsking() || m_document.isOpening()) {
            lookSoon();
        } else if (m_saved.areOnDisk()) {
            emit reloadDue();
        }
    });
}

/// Most programs save by replacing the file, which ends its watch: its folder tells of that.
void Reloader::watch()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories();
        !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    for (const auto& source : m_saved.areOnDisk() ? m_saved.contents()->sources : Sources()) {
        if (const QFileInfo file(qt(source->name)); file.isFile()) {
            m_watcher.addPath(file.filePath());
            m_watcher.addPath(file.path());
        }
    }
}

void Reloader::reload()
{
    Document reloaded = m_document.document();
    QStringList conflicts;
    const Sources known = m_saved.contents()->sources;
    for (const auto& saved : known) {
        const auto open = namesakeIn(reloaded.sources, *saved);
        const QString path = qt(saved->name);
        const Sources read = QFileInfo(path).isFile() ? sourcesOnDisk({path}) : Sources();
        if (read.empty() || open == reloaded.sources.end()) {
            continue;
        }
        m_watcher.addPath(path);
        if (const std::string& text = read.front()->text; text != saved->text) {
            const std::string& ours = (*open)->text;
            if (ours != saved->text && ours != text) {
                conflicts << shortName(path);
            }
            *open = read.front();
            m_saved.noteText({saved->name, text});
        }
    }
    if (conflicts.isEmpty() ||
        ask(m_window, "Another program has changed " + conflicts.join(", ") + ".",
            "You have changed it here too. Reloading can be undone.",
            {"&Keep Mine", "&Reload"}) == 1) {
        m_document.apply(reloaded, {"Reload"});
    }
}

} // namespace rollscope
