#pragma once

#include "model/scenario/document.h"

#include <QLockFile>
#include <QStringList>

namespace rollscope {

struct UnsavedWork {
    QStringList names;
    Document played; ///< the last that could be, since the latest may be broken
    Document latest;
};

/// One window's copy of its unsaved work. A lock tells it from that of a window that has died.
class Recovery {
public:
    explicit Recovery(const QString& folder);

    const QString& folder() const { return m_folder; }

    /// Throws InputError if the copy cannot be written.
    void keep(const UnsavedWork& work);
    void forget();

    /// Takes over the newest copy that no living window holds, as this window's own.
    std::optional<UnsavedWork> adoptAbandoned();
    /// Leaves the present copy for another time.
    void abandon();

private:
    QString m_folder;
    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace rollscope
