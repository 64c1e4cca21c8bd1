#include "views/capacity/plan_job.h"

#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/engine/simulate.h"

namespace rollscope::views {

PlanJob::PlanJob(std::shared_ptr<const Story> story, int track, std::function<void()> onProgress)
    : m_story(std::move(story)), m_onProgress(std::move(onProgress)),
      m_thread([this, track](const std::stop_token& stop) { work(stop, m_story->track(track)); })
{
}

PlanProgress PlanJob::progress() const
{
    const std::scoped_lock lock(m_mutex);
    return m_progress;
}

bool PlanJob::isRunning() const
{
    const PlanProgress now = progress();
    return !now.sweep && now.failure.empty();
}

void PlanJob::finish()
{
    if (m_thread.joinable()) {
        m_thread.join();
    }
}

void PlanJob::work(const std::stop_token& stop, const PlayedTrack& played)
{
    try {
        const Preflight preflight = preflightOf(played.trace, played.summary,
                                                notesOf(m_story->scenario(), played.trace), stop);
        update([&](PlanProgress& progress) { progress.preflight = preflight; });
        const auto sweep = std::make_shared<const Sweep>(
            sweepOf(played.trace.track(), stop, [this](std::size_t, const Trace&, const Summary&) {
                update([](PlanProgress& progress) { ++progress.cellsPlayed; });
            }));
        update([&](PlanProgress& progress) { progress.sweep = sweep; });
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        update([&](PlanProgress& progress) { progress.failure = error.what(); });
    }
}

void PlanJob::update(const std::function<void(PlanProgress&)>& change)
{
    {
        const std::scoped_lock lock(m_mutex);
        change(m_progress);
    }
    m_onProgress();
}

} // namespace rollscope::views
