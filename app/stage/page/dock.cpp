#include "app/stage/page/dock.h"

#include <QAction>
#include <QVBoxLayout>

namespace rollscope::app {

Dock::Dock(ActionId id, const QString& title, const QKeySequence& key) : QDockWidget(title)
{
    setObjectName(title);
    setFeatures(DockWidgetClosable | DockWidgetMovable);
    withId(id, toggleViewAction())->setShortcut(key);
}

void Dock::setHeadedPanel(QWidget* panel)
{
    setWidget(panel);
    setTitleBarWidget(new QWidget(this));
    (new QVBoxLayout(titleBarWidget()))->setContentsMargins({});
}

} // namespace rollscope::app
