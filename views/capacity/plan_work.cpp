#include "views/capacity/plan_work.h"

#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/engine/simulate.h"

namespace rollscope::views {

PlanWork::PlanWork(std::shared_ptr<const Story> story, int track, std::function<void()> advanced)
    : m_story(std::move(story)), m_advanced(std::move(advanced)),
      m_thread([this, track](const std::stop_token& stop) { work(stop, m_story->track(track)); })
{
}

PlanProgress PlanWork::progress() const
{
    const std::scoped_lock lock(m_mutex);
    return m_progress;
}

bool PlanWork::isRunning() const
{
    const PlanProgress now = progress();
    return !now.sweep && now.failure.empty();
}

void PlanWork::finish()
{
    if (m_thread.joinable()) {
        m_thread.join();
    }
}

void PlanWork::work(const std::stop_token& stop, const PlayedTrack& played)
{
    try {
        const Preflight preflight = preflightOf(played.trace, played.summary,
                                                notesOf(m_story->scenario(), played.trace), stop);
        note([&](PlanProgress& progress) { progress.preflight = preflight; });
        const auto sweep = std::make_shared<const Sweep>(
            sweepOf(played.trace.track(), stop, [this](std::size_t, const Trace&, const Summary&) {
                note([](PlanProgress& progress) { ++progress.cellsPlayed; });
            }));
        note([&](PlanProgress& progress) { progress.sweep = sweep; });
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        note([&](PlanProgress& progress) { progress.failure = error.what(); });
    }
}

void PlanWork::note(const std::function<void(PlanProgress&)>& change)
{
    {
        const std::scoped_lock lock(m_mutex);
        change(m_progress);
    }
    m_advanced();
}

} // namespace rollscope::views
