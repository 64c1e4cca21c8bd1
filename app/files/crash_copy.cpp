#include "app/files/crash_copy.h"

#include "app/files/saved_files.h"
#include "app/widgets/dialogs.h"

#include <utility>

namespace rollscope {

CrashCopy::CrashCopy(const QString& folder, std::function<UnsavedWork()> work)
    : m_recovery(folder), m_work(std::move(work))
{
    m_due.setSingleShot(true);
    m_due.setInterval(1s);
    connect(&m_due, &QTimer::timeout, this, &CrashCopy::keepNow);
}

void CrashCopy::keepSoon()
{
    if (!m_due.isActive()) {
        m_due.start();
    }
}

void CrashCopy::keepNow()
{
    m_due.stop();
    try {
        m_recovery.keep(m_work());
        m_isFailing = false;
    } catch (const InputError& error) {
        if (!std::exchange(m_isFailing, true)) {
            emit failed("Unsaved changes would not survive a crash.", error.what());
        }
    }
}

void CrashCopy::forget()
{
    m_due.stop();
    m_recovery.forget();
}

std::optional<UnsavedWork> CrashCopy::offerAbandoned(QWidget* window)
{
    Recovery found(folder());
    std::optional<UnsavedWork> work = found.adoptAbandoned();
    if (!work) {
        return std::nullopt;
    }
    const auto answer =
        ask(window, "Restore the unsaved changes to " + shortName(work->names.first()) + "?",
            "Rollscope ended before they were saved. Cancel keeps them for next time.",
            {"&Restore", "&Discard"});
    if (answer == 0) {
        m_recovery = std::move(found);
        return work;
    }
    if (answer == 1) {
        found.forget();
    }
    return std::nullopt;
}

void CrashCopy::forgetAbandoned(const Document& latest) const
{
    Recovery found(folder());
    if (const auto work = found.adoptAbandoned(); work && saysTheSame(work->latest, latest)) {
        found.forget();
    }
}

} // namespace rollscope
