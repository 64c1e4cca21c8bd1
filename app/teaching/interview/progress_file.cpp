#include "app/teaching/interview/progress_file.h"

#include "app/common/document/saving.h"
#include "app/common/document/sources.h"
#include "model/base/time.h"

#include <QDir>
#include <QFileInfo>
#include <QLockFile>

namespace rollscope::app {

ProgressFile::ProgressFile(const QString& folder)
    : m_path(QDir(folder).absoluteFilePath("interview-progress.json"))
{
}

void ProgressFile::read()
{
    const QFileInfo file(m_path);
    if (file.exists() && !file.isFile()) {
        throw InputError({}, m_path.toStdString() + ": is not a file");
    }
    m_progress = file.exists() ? readProgress(readSources({m_path}).front()) : InterviewProgress();
    for (const Unsaved& unsaved : m_unsaved) {
        m_progress.add(unsaved.exercise.kind, unsaved.exercise.id, unsaved.result);
    }
}

void ProgressFile::write()
{
    replaceFile(m_path, QByteArray::fromStdString(progressText(m_progress)));
    m_unsaved.clear();
}

void ProgressFile::reload()
{
    try {
        read();
        if (m_unsaved.empty()) {
            m_saveError.clear();
        }
    } catch (const InputError& error) {
        m_saveError = QString::fromStdString(problemText(error.problems().front()));
    }
}

void ProgressFile::add(const Exercise& exercise, ExerciseResult result)
{
    m_progress.add(exercise.kind, exercise.id, result);
    m_unsaved.push_back({exercise, result});
    whileLocked([this] {
        read();
        write();
    });
}

void ProgressFile::reset()
{
    m_progress = {};
    m_unsaved.clear();
    whileLocked([this] { write(); });
}

void ProgressFile::whileLocked(const std::function<void()>& change)
{
    QDir().mkpath(QFileInfo(m_path).path());
    QLockFile lock(m_path + ".lock");
    try {
        if (!lock.tryLock(1s)) {
            const bool isHeld = lock.error() == QLockFile::LockFailedError;
            throw InputError({}, m_path.toStdString() + (isHeld ? ": another window is writing it"
                                                                : ": cannot be written"));
        }
        change();
        m_saveError.clear();
    } catch (const InputError& error) {
        m_saveError = QString::fromStdString(problemText(error.problems().front()));
    }
}

} // namespace rollscope::app
