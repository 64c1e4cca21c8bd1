#pragma once

#include "views/common/scene.h"

#include <QWidget>

#include <optional>

namespace rollscope::views {

/// Draws a Scene, and only asks for changes to it. An export renders the same widget.
class View : public QWidget {
    Q_OBJECT

public:
    explicit View(QWidget* parent = nullptr);

    void setScene(Scene scene);
    /// Has no story until the first setScene.
    const Scene& scene() const { return m_scene; }

    /// The parts that Step walks through at a step, in order; most views have none.
    virtual std::vector<SchedulingPart> partsOf(const Story& story, std::size_t step) const;
    /// The track to turn to as a step is entered, if the selected one would not show it.
    virtual std::optional<int> trackFor(const Story& story, std::size_t step) const;
    /// What to say in place of the step's own explanation, if the view has something better.
    virtual std::optional<Explanation> explanation() const;
    /// Blocks until whatever the view computes in the background is drawn. For exports and tests.
    virtual void finishWork();
    /// Whether finishWork would have to wait.
    virtual bool isWorking();

signals:
    void timeRequested(rollscope::Time time);
    void stepRequested(std::size_t step);
    void partRequested(rollscope::views::SchedulingPart part);
    void trackRequested(int track);
    void zoomRequested(std::optional<rollscope::simulation::Interval> zoom);
    void selectionRequested(std::optional<rollscope::views::Selection> selection);
    void explanationChanged();

protected:
    /// Lays out again. The base repaints.
    virtual void sceneChanged();

private:
    Scene m_scene;
};

} // namespace rollscope::views
