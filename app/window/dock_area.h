#pragma once

#include <QDockWidget>
#include <QMainWindow>

namespace rollscope {

/// The picture with the docks around it.
class DockArea : public QMainWindow {
public:
    DockArea();

    /// Closed until wanted. Its title is also its name in a saved state.
    QDockWidget* add(const QString& title, Qt::DockWidgetArea area, QWidget* content);
    bool isAnyOpen() const;
    void closeAll();

private:
    QList<QDockWidget*> m_docks;
};

} // namespace rollscope
