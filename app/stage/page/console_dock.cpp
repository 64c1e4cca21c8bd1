#include "app/stage/page/console_dock.h"

#include "app/common/widgets/action_id.h"
#include "app/stage/console/kubectl_console.h"
#include "app/stage/console/playhead_menus.h"
#include "app/stage/playback/playback.h"
#include "app/stage/playback/view_stack.h"
#include "views/common/painted_view.h"

#include <QAction>

namespace rollscope::app {

ConsoleDock::ConsoleDock(OpenDocument& document, ViewStack& views, Playback& playback)
    : Dock(ActionId::ConsoleDock, "kubectl", Qt::CTRL | Qt::Key_K), m_views(views),
      m_playback(playback), m_edits(new PlayheadEdits(document, views, playback, this)),
      m_fork(withId(ActionId::Fork, new QAction("For&k Here", this)))
{
    m_fork->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_K);
    auto* console = new KubectlConsole(*m_edits, views, m_fork);
    setHeadedPanel(console);

    connect(m_fork, &QAction::triggered, this,
            [this] { forkOrAsk(*m_edits, m_views.scene(), window()); });
    connect(&document, &OpenDocument::opened, console, &KubectlConsole::begin);
    connect(toggleViewAction(), &QAction::triggered, this, [this, console](bool isShown) {
        isShown ? console->setFocus() : m_views.view().setFocus();
    });
    connect(m_edits, &PlayheadEdits::said, this,
            [this](Voice voice) { setVisible(voice == Voice::Error || !isHidden()); });
}

void ConsoleDock::offerInterventions(const PaintedView& view)
{
    connect(&view, &PaintedView::menuRequested, this,
            [this](const Selection& subject, const QPoint& onScreen) {
                m_playback.pause();
                showInterventions(*m_edits, m_views.scene(), subject, onScreen, window());
            });
}

} // namespace rollscope::app
