#pragma once

#include "model/input/document.h"

#include <QLockFile>
#include <QStringList>
#include <QTimer>

#include <memory>
#include <optional>

namespace rollscope::app {

struct UnsavedWork {
    QStringList names;
    Document played; ///< the last version that could be simulated
    Document latest; ///< may have errors
    /// What the files held when they were last read or written, if that is known.
    std::optional<Document> saved;
};

/// One window's copy of its unsaved work, for recovery after a crash. The copy is locked while
/// the window runs, so a copy without a lock has been abandoned.
class CrashRecovery : public QObject {
    Q_OBJECT

public:
    explicit CrashRecovery(QString folder);

    const QString& folder() const { return m_folder; }

    void write(const UnsavedWork& work);
    /// Within a second, so that typing does not write a copy for every key.
    void writeSoon(UnsavedWork work);
    void remove();

    /// Makes the newest abandoned copy this window's own.
    std::optional<UnsavedWork> adoptAbandoned();
    void takeOver(CrashRecovery& other);
    /// Leaves the copy on disk, to be offered at the next start.
    void unlock() { m_lock.reset(); }

signals:
    /// Once, until a write succeeds again.
    void failed(const QString& headline, const QString& details);

private:
    void lockNewCopy();

    QString m_folder;
    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
    UnsavedWork m_pending;
    QTimer m_delay;
    bool m_isFailing = false;
};

} // namespace rollscope::app
