#include "views/common/view.h"

#include <utility>

namespace rollscope::views {

View::View(QWidget* parent) : QWidget(parent) {}

void View::setScene(Scene scene)
{
    m_scene = std::move(scene);
    sceneChanged();
}

std::vector<SchedulingPhase> View::phasesOf(const Story& /*story*/, std::size_t /*step*/) const
{
    return {};
}

std::optional<int> View::trackFor(const Story& /*story*/, std::size_t /*step*/) const
{
    return std::nullopt;
}

std::optional<Explanation> View::explanation() const
{
    return std::nullopt;
}

void View::sceneChanged()
{
    update();
}

} // namespace rollscope::views
