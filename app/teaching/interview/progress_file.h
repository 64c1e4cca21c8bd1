#pragma once

#include "model/teaching/drills/progress.h"

#include <QString>

#include <functional>
#include <vector>

namespace rollscope::app {

/// The progress on disk, which several windows may share. A file that cannot be read is left as it
/// is, and results are then kept only until the window closes.
class ProgressFile {
public:
    explicit ProgressFile(const QString& folder);

    const InterviewProgress& progress() const { return m_progress; }
    /// Why results are not being saved; empty if they are.
    const QString& saveError() const { return m_saveError; }

    void reload();
    void add(const Exercise& exercise, ExerciseResult result);
    /// Also replaces a file that cannot be read.
    void reset();

private:
    struct Unsaved {
        Exercise exercise;
        ExerciseResult result = ExerciseResult::Missed;
    };

    void whileLocked(const std::function<void()>& change);
    void read();
    void write();

    QString m_path;
    InterviewProgress m_progress;
    std::vector<Unsaved> m_unsaved;
    QString m_saveError;
};

} // namespace rollscope::app
