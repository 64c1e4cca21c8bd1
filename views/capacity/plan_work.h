#pragma once

#include "model/explanation/story/story.h"
#include "model/simulation/analysis/sweep.h"

#include <functional>
#include <mutex>
#include <thread>

namespace rollscope::views {

/// As much of a track's plan as is known so far.
struct PlanProgress {
    std::optional<Preflight> preflight;
    std::shared_ptr<const Sweep> sweep;
    int cellsPlayed = 0;
    std::string failure; ///< why there will be no more
};

/// Works out one track's budget and sweep on other threads, until it is destroyed.
class PlanWork {
public:
    /// `advanced` is called from those threads.
    PlanWork(std::shared_ptr<const Story> story, int track, std::function<void()> advanced);

    PlanProgress progress() const;
    bool isRunning() const;
    void finish();

private:
    void work(const std::stop_token& stop, const PlayedTrack& played);
    void note(const std::function<void(PlanProgress&)>& change);

    std::shared_ptr<const Story> m_story;
    std::function<void()> m_advanced;
    mutable std::mutex m_mutex;
    PlanProgress m_progress;
    std::jthread m_thread; ///< last, so that it stops first
};

} // namespace rollscope::views
