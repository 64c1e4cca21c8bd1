#pragma once

#include "app/common/document/background_job.h"
#include "views/common/scene.h"

#include <QObject>

#include <functional>
#include <map>
#include <memory>
#include <optional>

namespace rollscope::app {

/// Computes capacity budgets and sweeps for Scene::plan in the background, one track at a time.
class Planner : public QObject {
    Q_OBJECT

public:
    /// The results so far for the scene's track. Starts the work, unless it is running or done.
    std::shared_ptr<const PlanProgress> request(const Scene& scene);
    /// Discards the unfinished plan. Finished ones are kept until the story changes.
    void cancel();
    bool isRunning() const { return m_runningTrack.has_value(); }
    /// Processes events until the plan is finished. `poll` is called regularly, and may throw.
    void wait(const std::function<void()>& poll = [] {}) const;

signals:
    void progressed();

private:
    void computePlan(const Story& story, int track, const std::stop_token& stop);
    void update(const std::function<void(PlanProgress&)>& change);

    std::shared_ptr<const Story> m_story;
    std::map<int, std::shared_ptr<const PlanProgress>> m_plans; ///< by track
    std::optional<int> m_runningTrack;
    BackgroundJob m_job;
};

} // namespace rollscope::app
