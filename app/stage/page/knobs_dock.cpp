#include "app/stage/page/knobs_dock.h"

#include "app/stage/knobs/knobs_panel.h"
#include "app/stage/playback/view_stack.h"

#include <QAction>
#include <QGuiApplication>
#include <QSlider>

namespace rollscope::app {

KnobsDock::KnobsDock(OpenDocument& document, ViewStack& views)
    : Dock(ActionId::KnobsDock, "Knobs", Qt::CTRL | Qt::Key_T), m_views(views),
      m_panel(new KnobsPanel(document, views))
{
    setHeadedPanel(m_panel);
    // Whoever opens them by key needs the keys there. After a click, the arrows still step.
    connect(toggleViewAction(), &QAction::triggered, this, [this](bool isShown) {
        if (!isShown) {
            m_views.view().setFocus();
        } else if (QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier)) {
            m_panel->findChild<QSlider*>()->setFocus(Qt::TabFocusReason);
        }
    });
    connect(m_panel, &KnobsPanel::closeRequested, this, &QWidget::close);
}

void KnobsDock::setLook(const Look& look)
{
    m_panel->setLook(look);
}

void KnobsDock::reveal(Knob knob)
{
    m_views.setEditedTrack({});
    show();
    m_panel->reveal(knob);
}

} // namespace rollscope::app
