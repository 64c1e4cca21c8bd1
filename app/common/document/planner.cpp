#include "app/common/document/planner.h"

#include "model/simulation/analysis/run_notes.h"
#include "model/simulation/engine/simulate.h"

#include <QCoreApplication>
#include <QTimer>

namespace rollscope::app {

std::shared_ptr<const PlanProgress> Planner::request(const Scene& scene)
{
    if (scene.story != m_story) {
        cancel();
        m_plans.clear();
        m_story = scene.story;
    }
    if (!m_plans.contains(scene.track)) {
        cancel();
        m_runningTrack = scene.track;
        m_plans[scene.track] = std::make_shared<const PlanProgress>();
        m_job.start([this, story = m_story, track = scene.track](const std::stop_token& stop) {
            computePlan(*story, track, stop);
            return [this] { m_runningTrack.reset(); };
        });
    }
    return m_plans.at(scene.track);
}

void Planner::cancel()
{
    if (m_runningTrack) {
        m_job.cancel();
        m_plans.erase(*m_runningTrack);
        m_runningTrack.reset();
    }
}

void Planner::wait(const std::function<void()>& poll) const
{
    QTimer pollTimer;
    pollTimer.start(50ms);
    while (isRunning()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents |
                                        QEventLoop::ExcludeUserInputEvents);
        poll();
    }
}

/// Runs on the worker thread.
void Planner::computePlan(const Story& story, int track, const std::stop_token& stop)
{
    const auto report = [&](const std::function<void(PlanProgress&)>& change) {
        m_job.post(stop, [this, change] { update(change); });
    };
    const PlayedTrack& played = story.track(track);
    try {
        const CapacityCheck preflight = checkCapacity(
            played.trace, played.summary, notesOf(story.scenario(), played.trace), stop);
        report([preflight](PlanProgress& plan) { plan.preflight = preflight; });
        const auto sweep = std::make_shared<const BoundsSweep>(
            sweepOf(played.trace.track(), stop, [&](std::size_t, const Trace&, const Summary&) {
                report([](PlanProgress& plan) { ++plan.cellsPlayed; });
            }));
        report([sweep](PlanProgress& plan) { plan.sweep = sweep; });
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& error) {
        report([what = std::string(error.what())](PlanProgress& plan) { plan.failure = what; });
    }
}

void Planner::update(const std::function<void(PlanProgress&)>& change)
{
    auto plan = std::make_shared<PlanProgress>(*m_plans.at(*m_runningTrack));
    change(*plan);
    m_plans[*m_runningTrack] = std::move(plan);
    emit progressed();
}

} // namespace rollscope::app
