#pragma once

#include "model/explanation/story/story.h"
#include "model/simulation/analysis/sweep.h"

#include <functional>
#include <mutex>
#include <thread>

namespace rollscope::views {

/// The results of a PlanJob so far.
struct PlanProgress {
    std::optional<Preflight> preflight;
    std::shared_ptr<const Sweep> sweep;
    int cellsPlayed = 0;
    std::string failure; ///< the error that stopped the job, if any
};

/// Computes one track's capacity budget and sweep in the background. Destroying it cancels the
/// work.
class PlanJob {
public:
    /// `onProgress` is called from the worker threads.
    PlanJob(std::shared_ptr<const Story> story, int track, std::function<void()> onProgress);

    PlanProgress progress() const;
    bool isRunning() const;
    void finish();

private:
    void work(const std::stop_token& stop, const PlayedTrack& played);
    void update(const std::function<void(PlanProgress&)>& change);

    std::shared_ptr<const Story> m_story;
    std::function<void()> m_onProgress;
    mutable std::mutex m_mutex;
    PlanProgress m_progress;
    std::jthread m_thread; ///< last, so that it stops first
};

} // namespace rollscope::views
