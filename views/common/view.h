#pragma once

#include "views/common/scene.h"

#include <QWidget>

#include <optional>

namespace rollscope::views {

/// A widget that draws a Scene. It never changes the scene itself, but requests changes through
/// signals. Exports render the same widget.
class View : public QWidget {
    Q_OBJECT

public:
    explicit View(QWidget* parent = nullptr);

    void setScene(Scene scene);
    /// Has no story until the first setScene.
    const Scene& scene() const { return m_scene; }

    /// The phases that the Step action goes through within a step, in order. Most views have none.
    virtual std::vector<SchedulingPhase> phasesOf(const Story& story, std::size_t step) const;
    /// The track to switch to on entering a step, if the selected track would not show that step.
    virtual std::optional<int> trackFor(const Story& story, std::size_t step) const;
    /// An explanation that replaces the step's own, if this view has a more specific one.
    virtual std::optional<Explanation> explanation() const;

signals:
    void timeRequested(rollscope::Time time);
    void stepRequested(std::size_t step);
    void phaseRequested(rollscope::views::SchedulingPhase phase);
    void trackRequested(int track);
    void zoomRequested(std::optional<rollscope::simulation::Interval> zoom);
    void selectionRequested(std::optional<rollscope::views::Selection> selection);
    void explanationChanged();

protected:
    /// Called after setScene. By default it repaints.
    virtual void sceneChanged();

private:
    Scene m_scene;
};

} // namespace rollscope::views
