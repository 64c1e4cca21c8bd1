#include "app/stage/page/editor_dock.h"

#include "app/stage/editor/editor_panel.h"
#include "app/stage/playback/view_stack.h"

#include <QAction>

namespace rollscope::app {

EditorDock::EditorDock(OpenDocument& document, ViewStack& views)
    : Dock(ActionId::EditorDock, "Editor", Qt::CTRL | Qt::Key_E), m_views(views),
      m_panel(new EditorPanel(document))
{
    setHeadedPanel(m_panel);
    connect(toggleViewAction(), &QAction::triggered, this,
            [this](bool isShown) { isShown ? m_panel->setFocus() : m_views.view().setFocus(); });
    connect(m_panel, &EditorPanel::left, this, [this] { m_views.view().setFocus(); });
}

void EditorDock::setLook(const Look& look)
{
    m_panel->setLook(look);
}

void EditorDock::showField(const Field& field, int track)
{
    show();
    m_panel->showField(field, m_views.scene().story->track(track).trace.track());
}

void EditorDock::startFinding()
{
    show();
    m_panel->startFinding();
}

} // namespace rollscope::app
