#pragma once

#include "app/document/recovery.h"

#include <QTimer>
#include <QWidget>

#include <functional>

namespace rollscope {

/// Keeps a copy of unsaved work at most a second behind it, and offers what a crash left.
class CrashCopy : public QObject {
    Q_OBJECT

public:
    CrashCopy(const QString& folder, std::function<UnsavedWork()> work);

    const QString& folder() const { return m_recovery.folder(); }

    void keepSoon();
    void keepNow();
    void forget();
    /// Leaves the copy for another time.
    void abandon() { m_recovery.abandon(); }

    /// Asks about the copy of a window that has died. If the user wants it, it becomes this one.
    std::optional<UnsavedWork> offerAbandoned(QWidget* window);
    /// Removes the copy that would be offered next, if it holds just this.
    void forgetAbandoned(const Document& latest) const;

signals:
    void failed(const QString& headline, const QString& details);

private:
    Recovery m_recovery;
    std::function<UnsavedWork()> m_work;
    QTimer m_due;
    bool m_isFailing = false; ///< that is said once, not at every edit
};

} // namespace rollscope
