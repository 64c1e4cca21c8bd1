#include "app/stage/page/dock_area.h"

#include <QAction>

#include <algorithm>
#include <utility>

namespace rollscope::app {

DockArea::DockArea()
{
    setWindowFlags(Qt::Widget);
    setCentralWidget(new QWidget);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
}

void DockArea::add(QDockWidget* dock, Qt::DockWidgetArea area)
{
    addDockWidget(area, dock);
    dock->hide();
    m_docks << dock;
    // Two on one side would leave one of them no height, so they take turns.
    connect(dock->toggleViewAction(), &QAction::toggled, dock, [this, dock](bool isShown) {
        for (QDockWidget* other : m_docks) {
            if (isShown && other != dock && dockWidgetArea(other) == dockWidgetArea(dock)) {
                other->hide();
            }
        }
    });
}

bool DockArea::isAnyOpen() const
{
    return !std::ranges::all_of(m_docks, &QWidget::isHidden);
}

void DockArea::closeAll()
{
    std::ranges::for_each(m_docks, &QWidget::hide);
}

QByteArray DockArea::arrangement() const
{
    return m_awaited.isEmpty() ? saveState() : m_awaited;
}

void DockArea::arrange(const QByteArray& arrangement)
{
    m_awaited = isVisible() ? QByteArray() : arrangement;
    restoreState(arrangement);
}

void DockArea::showEvent(QShowEvent* /*event*/)
{
    restoreState(std::exchange(m_awaited, {}));
}

} // namespace rollscope::app
