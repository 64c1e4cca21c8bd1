#include "app/stage/page/inspector_dock.h"

#include "app/stage/page/dock_area.h"
#include "app/stage/page/editor_dock.h"
#include "app/stage/playback/view_stack.h"
#include "views/inspector/inspector_view.h"

#include <QAction>

namespace rollscope::app {

InspectorDock::InspectorDock(ViewStack& views, DockArea& area, EditorDock& editor)
    : Dock(ActionId::InspectorDock, "Inspector", Qt::CTRL | Qt::Key_I), m_views(views)
{
    auto* inspector = new InspectorView;
    setHeadedPanel(inspector);
    views.answer(*inspector);
    connect(&views, &ViewStack::sceneChanged, this, [this, &area, inspector](const Scene& scene) {
        const bool isRescaled = scene.scale != inspector->scene().scale;
        inspector->setScene(scene);
        if (isRescaled) {
            inspector->updateGeometry();
            area.resizeDocks({this}, {inspector->sizeHint().width()}, Qt::Horizontal);
        }
    });
    connect(&views, &ViewStack::selectionChanged, this,
            [this](const std::optional<Selection>& selection) {
                const bool mayOpen = toggleViewAction()->isVisible();
                setVisible((selection && mayOpen) || !isHidden());
            });
    connect(inspector, &InspectorView::fieldRequested, &editor, &EditorDock::showField);
    connect(inspector, &InspectorView::closeRequested, this, &QWidget::close);
}

void InspectorDock::showDiagnosis(int track)
{
    m_views.setTrack(track);
    m_views.setSelection(std::nullopt);
    show();
}

} // namespace rollscope::app
